//! The one table of commands. Menus, toolbars, the palette and the keyboard are all drawn from it.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

/// Where a command means something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Anywhere,
    /// On a map or a conversation's graph, unless text is being typed.
    Canvas,
    /// On a canvas, the world view or a tileset, unless text is being typed.
    Zoomable,
    Map,
    /// In either view of a conversation.
    Conversation,
    Graph,
    Outline,
}

impl Scope {
    /// Whether a command of this scope applies in `active`, which is a map, a graph, an outline or elsewhere.
    pub fn covers(self, active: Self) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Canvas => matches!(active, Self::Map | Self::Graph),
            Self::Zoomable => matches!(active, Self::Map | Self::Graph | Self::Zoomable),
            Self::Conversation => {
                matches!(active, Self::Graph | Self::Outline | Self::Conversation)
            }
            Self::Map | Self::Graph | Self::Outline => self == active,
        }
    }
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// Each menu holds groups, and each group `Name "Label" Icon Scope [MODIFIERS Key]…;`.
macro_rules! commands {
    ($($menu:literal { $({ $($name:ident $label:literal $icon:ident $scope:ident $([$modifiers:ident $key:ident])*;)* })* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Command {
            $($($($name,)*)*)*
        }

        impl Command {
            pub const ALL: &[Self] = &[$($($(Self::$name,)*)*)*];
            pub(crate) const MENUS: &[(&str, &[&[Self]])] = &[$(($menu, &[$(&[$(Self::$name),*]),*])),*];

            pub fn label(self) -> &'static str {
                match self { $($($(Self::$name => $label,)*)*)* }
            }

            pub(crate) fn icon(self) -> Icon {
                match self { $($($(Self::$name => Icon::$icon,)*)*)* }
            }

            pub(crate) fn scope(self) -> Scope {
                match self { $($($(Self::$name => Scope::$scope,)*)*)* }
            }

            /// The first is the one shown.
            pub fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self {
                    $($($(Self::$name => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] },)*)*)*
                }
            }
        }
    };
}

commands! {
    "File" {
        {
            NewProject "New project" FilePlus Anywhere [CTRL N];
            Open "Open project…" FolderOpen Anywhere [CTRL O];
            OpenFile "Open conversation file…" MessageSquare Anywhere;
            OpenSample "Open the sample" Gem Anywhere;
        }
        {
            Save "Save" Save Anywhere [CTRL S];
            SaveAs "Save as…" Save Anywhere [CTRL_SHIFT S];
        }
        {
            Import "Import…" Download Anywhere [CTRL_SHIFT I];
            ExportBundle "Export bundle…" Upload Anywhere [CTRL_SHIFT E];
            ExportMap "Export map as PNG…" Image Map;
        }
        {
            CloseTab "Close tab" X Anywhere [CTRL W];
            Quit "Quit" LogOut Anywhere [CTRL Q];
        }
    }
    "Edit" {
        {
            Undo "Undo" Undo2 Anywhere [CTRL Z];
            Redo "Redo" Redo2 Anywhere [CTRL_SHIFT Z] [CTRL Y];
        }
        {
            Cut "Cut" Scissors Canvas [CTRL X];
            Copy "Copy" Copy Canvas [CTRL C];
            Paste "Paste" ClipboardPaste Canvas [CTRL V];
            Delete "Delete" Trash2 Canvas [PLAIN Delete] [PLAIN Backspace];
        }
        {
            SelectAll "Select all" Scan Canvas [CTRL A];
            SelectNone "Select none" SquareDashed Canvas [CTRL_SHIFT A] [PLAIN Escape];
            InvertSelection "Invert selection" Contrast Map [CTRL I];
        }
        {
            Find "Search and replace" Search Anywhere [CTRL F];
            Rename "Rename…" Pencil Anywhere [PLAIN F2];
        }
    }
    "View" {
        {
            Palette "Command palette" Command Anywhere [CTRL P] [CTRL_SHIFT P] [CTRL K];
            NextTab "Next tab" ArrowRight Anywhere [CTRL PageDown];
            PreviousTab "Previous tab" ArrowLeft Anywhere [CTRL PageUp];
            ToggleFindings "Findings" ListChecks Anywhere [CTRL_SHIFT M];
        }
        {
            ZoomIn "Zoom in" ZoomIn Zoomable [PLAIN Plus] [PLAIN Equals];
            ZoomOut "Zoom out" ZoomOut Zoomable [PLAIN Minus];
            ZoomActual "Actual size" Locate Zoomable [PLAIN Num0];
            ZoomToFit "Zoom to fit" Maximize Zoomable [PLAIN Home] [CTRL Slash];
        }
        {
            ToggleTheme "Switch light and dark" Sun Anywhere;
            ShowKeys "Keyboard shortcuts" Keyboard Anywhere [PLAIN F1];
        }
    }
    "Project" {
        {
            NewMap "New map…" Map Anywhere;
            NewConversation "New conversation…" MessagesSquare Anywhere;
            NewEncounters "New encounter table…" Swords Anywhere;
            NewTileset "New tileset…" Grid3x3 Anywhere;
        }
        {
            ShowWorld "World view" Globe Anywhere;
            ShowWords "Word counts" Type Anywhere;
            ShowSettings "Game settings" Settings Anywhere;
        }
        {
            Play "Play" Play Anywhere [PLAIN F5];
            Stop "Stop" Square Anywhere [SHIFT F5];
            RunTests "Run play-tests" FlaskConical Anywhere [PLAIN F6];
        }
    }
    "Database" {
        {
            ShowCreatures "Creatures" Ghost Anywhere;
            ShowBrains "Brains" Brain Anywhere;
            ShowAttacks "Attacks" Sword Anywhere;
            ShowEffects "Effects" Sparkles Anywhere;
            ShowItems "Items" Package Anywhere;
            ShowShops "Shops" Store Anywhere;
            ShowSpeakers "Speakers" SquareUser Anywhere;
            ShowFactions "Factions" Shield Anywhere;
            ShowTerrains "Terrains" Mountain Anywhere;
        }
        {
            ShowButtons "Buttons" MousePointerClick Anywhere;
            ShowRoutines "Routines" ListOrdered Anywhere;
            ShowTemplates "Templates" Stamp Anywhere;
            ShowFlags "Flags" Flag Anywhere;
            ShowSprites "Sprites" PersonStanding Anywhere;
        }
    }
    "Map" {
        {
            StampBrush "Stamp brush" Stamp Map [PLAIN B];
            TerrainBrush "Terrain brush" Blend Map [PLAIN T];
            Bucket "Bucket fill" PaintBucket Map [PLAIN F];
            ShapeFill "Shape fill" Shapes Map [PLAIN P];
            Eraser "Eraser" Eraser Map [PLAIN E];
        }
        {
            RectangleSelect "Rectangle select" SquareDashed Map [PLAIN R];
            MagicWand "Magic wand" WandSparkles Map [PLAIN W];
            SelectSame "Select same tile" SquareDashedMousePointer Map [PLAIN S];
            ObjectTool "Objects" MousePointer2 Map [PLAIN O];
        }
        {
            TagTerrain "Tag terrain" Mountain Map [PLAIN G];
            TagCollision "Tag collision" BrickWall Map [PLAIN C];
            RoadBrush "Road brush" Route Map [PLAIN K];
            DensityBrush "Density brush" Users Map [PLAIN N];
        }
        {
            RandomMode "Random mode" Dices Map [PLAIN D];
            FlipHorizontally "Flip horizontally" FlipVertical2 Map [PLAIN X];
            FlipVertically "Flip vertically" FlipHorizontal2 Map [PLAIN Y];
            RotateRight "Rotate right" RotateCw Map [PLAIN Z];
            RotateLeft "Rotate left" RotateCcw Map [SHIFT Z];
        }
        {
            ToggleGrid "Grid" Grid3x3 Map [CTRL G];
            ToggleSampler "Encounter overlay" Radar Map [PLAIN V];
            ToggleFlags "Show under flags" Flag Map [PLAIN U];
            ResizeMap "Resize map…" Scaling Map;
            CropMap "Crop to selection" Crop Map;
        }
    }
    "Layer" {
        {
            LayerAbove "Go to the layer above" ArrowUp Map [PLAIN PageUp];
            LayerBelow "Go to the layer below" ArrowDown Map [PLAIN PageDown];
        }
        {
            AllLayers "Pick from all layers" Layers Map [PLAIN A];
            HighlightLayer "Highlight current layer" Highlighter Map [PLAIN H];
        }
    }
    "Conversation" {
        {
            SwitchView "Switch graph and outline" ListTree Conversation [CTRL L];
            NewEntryPoint "New entry point" LogIn Conversation [CTRL E];
            ToggleOtherwise "Switch “otherwise”" ListEnd Conversation [CTRL_SHIFT O];
            SetCondition "Type a condition" Funnel Conversation [CTRL I];
            AddEvent "Type events" Zap Conversation [CTRL T];
            SetSpeaker "Set the speaker" User Conversation [CTRL R];
            AddBranch "Add a branch" GitBranch Conversation [CTRL B];
            ToSidePanel "To the side panel and back" PanelRight Conversation [PLAIN F4];
        }
        {
            Preview "Preview from here" Eye Conversation [CTRL Enter];
            PreviewFromStart "Preview from the entry points" Eye Conversation [CTRL_SHIFT Enter];
            ToggleStage "Preview on the map" Clapperboard Conversation [PLAIN F9];
            PreviewWitness "Preview a witness" Eye Conversation [PLAIN F7];
            NextFinding "Next node with a finding" TriangleAlert Conversation [PLAIN F8];
            FixByOtherwise "Fix overlaps by otherwise" Wrench Conversation;
            FixByConditions "Fix overlaps by conditions" Wrench Conversation;
        }
        {
            NewNode "New node" Plus Graph [PLAIN N];
            NewNote "New note" StickyNote Graph [SHIFT N];
            GroupNodes "Group nodes" Group Graph [CTRL G];
            ArrangeNodes "Lay out nodes" Workflow Graph [PLAIN L];
        }
        {
            JumpTo "Link to another line" CornerDownRight Outline [CTRL J];
            FollowLink "Follow the link" ArrowRightToLine Outline [CTRL G];
            RemoveRow "Remove the row" Trash2 Outline [CTRL_SHIFT K];
            MoveUp "Move up" ArrowUp Outline [ALT ArrowUp];
            MoveDown "Move down" ArrowDown Outline [ALT ArrowDown];
        }
    }
}

impl Command {
    pub(crate) fn shortcut_text(self, context: &Context) -> String {
        self.shortcuts()
            .first()
            .map(|shortcut| context.format_shortcut(shortcut))
            .unwrap_or_default()
    }

    /// The label with its key.
    pub(crate) fn hint(self, context: &Context) -> String {
        match self.shortcut_text(context) {
            key if key.is_empty() => self.label().into(),
            key => format!("{} ({key})", self.label()),
        }
    }

    /// The command that an input event asks for. While text is typed, only chords and function keys ask.
    pub(crate) fn asked_by(event: &Event, active: Scope, is_typing: bool) -> Option<Self> {
        let applies = |command: &Self| {
            command.scope().covers(active)
                && !(is_typing && matches!(command.scope(), Scope::Canvas | Scope::Zoomable))
        };
        let (key, held) = match event {
            Event::Cut => (Key::X, CTRL),
            Event::Copy => (Key::C, CTRL),
            Event::Paste(_) => (Key::V, CTRL),
            // Many keyboards need Shift for the plus sign.
            Event::Key { key: Key::Plus, pressed: true, modifiers, .. } => {
                (Key::Plus, Modifiers { shift: false, ..*modifiers })
            }
            Event::Key { key, pressed: true, modifiers, .. } => (*key, *modifiers),
            _ => return None,
        };
        let is_text = !held.command && !held.alt && !(Key::F1..=Key::F12).contains(&key);
        let matches = |shortcut: &KeyboardShortcut| {
            shortcut.logical_key == key && held.matches_exact(shortcut.modifiers)
        };
        Self::ALL
            .iter()
            .copied()
            .filter(applies)
            .find(|command| !(is_typing && is_text) && command.shortcuts().iter().any(matches))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_shortcut_in_any_editor() {
        for active in [Scope::Anywhere, Scope::Zoomable, Scope::Map, Scope::Graph, Scope::Outline] {
            let mut taken = Vec::new();
            for command in Command::ALL.iter().filter(|command| command.scope().covers(active)) {
                for shortcut in command.shortcuts() {
                    assert!(!taken.contains(shortcut), "{command:?} clashes in {active:?}");
                    taken.push(*shortcut);
                }
            }
        }
    }
}
