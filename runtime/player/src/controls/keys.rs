//! The game's keys. The action bar, the help screen and the editor's check of buttons all read this table.

use egui::{Event, InputState, Key};
use lucide_icons::Icon;
use tilesaga_project::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Walk(Direction),
    Interact,
    PickUp,
    Wait,
    Block,
    Attack,
    Shoot,
    Throw,
    Pack,
    Journal,
    Help,
    Menu,
    ZoomIn,
    ZoomOut,
}

const WALKING: [(Key, Direction); 12] = [
    (Key::ArrowUp, Direction::North),
    (Key::W, Direction::North),
    (Key::ArrowRight, Direction::East),
    (Key::D, Direction::East),
    (Key::ArrowDown, Direction::South),
    (Key::S, Direction::South),
    (Key::ArrowLeft, Direction::West),
    (Key::A, Direction::West),
    (Key::Home, Direction::NorthWest),
    (Key::PageUp, Direction::NorthEast),
    (Key::End, Direction::SouthWest),
    (Key::PageDown, Direction::SouthEast),
];

/// Skips a cutscene. It is free for a project's buttons, which cannot be pressed meanwhile.
pub const SKIP: Key = Key::Backspace;

pub struct Binding {
    pub order: Order,
    /// The first is the one that is shown.
    pub keys: &'static [Key],
    pub label: &'static str,
    /// With one, it stands on the action bar.
    pub icon: Option<Icon>,
}

const fn bind(
    order: Order,
    keys: &'static [Key],
    label: &'static str,
    icon: Option<Icon>,
) -> Binding {
    Binding { order, keys, label, icon }
}

pub const BINDINGS: [Binding; 13] = [
    bind(Order::Interact, &[Key::E, Key::Enter], "Talk, use or open", Some(Icon::MessageCircle)),
    bind(Order::PickUp, &[Key::G], "Pick up", Some(Icon::Hand)),
    bind(Order::Wait, &[Key::Space, Key::Period], "Wait", Some(Icon::Hourglass)),
    bind(Order::Block, &[Key::B], "Block", Some(Icon::Shield)),
    bind(Order::Attack, &[Key::X], "Attack", Some(Icon::Sword)),
    bind(Order::Shoot, &[Key::F], "Shoot", Some(Icon::Crosshair)),
    bind(Order::Throw, &[Key::T], "Throw", Some(Icon::Bomb)),
    bind(Order::Pack, &[Key::I], "Open the pack", Some(Icon::Backpack)),
    bind(Order::Journal, &[Key::J], "Journal and log", Some(Icon::BookOpen)),
    bind(Order::Menu, &[Key::Escape], "Menu", Some(Icon::Menu)),
    bind(Order::Help, &[Key::H, Key::Questionmark], "Controls", None),
    bind(Order::ZoomIn, &[Key::Plus, Key::Equals], "Zoom in", None),
    bind(Order::ZoomOut, &[Key::Minus], "Zoom out", None),
];

pub fn order(key: Key) -> Option<Order> {
    let walk = WALKING.iter().find(|(each, _)| *each == key).map(|(_, way)| Order::Walk(*way));
    walk.or_else(|| BINDINGS.iter().find(|each| each.keys.contains(&key)).map(|each| each.order))
}

/// Whether the game itself uses a key, so that a project's button cannot.
pub fn is_game_key(key: Key) -> bool {
    // Tab moves the focus of the window around the game.
    key == Key::Tab || order(key).is_some()
}

/// What is written on a key.
pub fn legend(key: Key) -> &'static str {
    match key {
        Key::Escape => "Esc",
        Key::Period => ".",
        Key::Questionmark => "?",
        Key::Plus => "+",
        Key::Equals => "=",
        Key::Minus => "−",
        _ => key.name(),
    }
}

/// A key going down, or repeating.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub key: Key,
    pub is_repeat: bool,
    pub has_shift: bool,
}

impl Press {
    /// The way that it moves a cursor.
    pub fn way(self) -> Option<Direction> {
        if let Some(Order::Walk(way)) = order(self.key) { Some(way) } else { None }
    }

    pub fn is(self, key: Key) -> bool {
        !self.is_repeat && self.key == key
    }

    pub fn orders(self, wanted: Order) -> bool {
        !self.is_repeat && order(self.key) == Some(wanted)
    }

    /// Whether it takes what the cursor is on.
    pub fn confirms(self) -> bool {
        self.orders(Order::Interact) || self.is(Key::Space)
    }
}

pub enum Stroke {
    Down(Press),
    Up(Key),
}

/// This frame's keys in order, without shortcuts.
pub fn strokes(input: &InputState) -> Vec<Stroke> {
    let stroke = |event: &Event| match *event {
        Event::Key { key, pressed: false, .. } => Some(Stroke::Up(key)),
        Event::Key { key, repeat, modifiers, .. } if !modifiers.command && !modifiers.alt => {
            Some(Stroke::Down(Press { key, is_repeat: repeat, has_shift: modifiers.shift }))
        }
        _ => None,
    };
    input.events.iter().filter_map(stroke).collect()
}
