//! The open editors.

use egui::{
    Align2, Context, Panel, Rect, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};
use lucide_icons::Icon;
use tilesaga_player::fonts;
use tilesaga_project::{Keyword, Kind, Name, Named, Point, Project, Site};
use tilesaga_tasks::TestResult;

use crate::command::Scope;
use crate::database::{self, TableEditor};
use crate::desk::Desk;
use crate::dialog::{self, DialogEditor};
use crate::encounters::EncounterEditor;
use crate::map::{Kit, MapEditor, WorldView};
use crate::playtest::{self, Playtest};
use crate::text::{SearchPage, WordsPage};
use crate::theme::{self, colours, icon_font};
use crate::tileset::TilesetEditor;
use crate::widgets::{centre, empty_state, icon_button, kind_icon, one_line, remember_map};
use crate::{Command, image};

/// What a tab shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    /// Something with a file of its own.
    Definition(Kind, Name),
    Table(Kind),
    Settings,
    World,
    Search,
    Words,
    Tests,
    Play,
}

pub fn plural(kind: Kind) -> String {
    let label = if kind == Kind::Encounters { "encounter" } else { kind.label() };
    format!("{}{}s", label[..1].to_uppercase(), &label[1..])
}

impl Page {
    pub fn title(&self) -> String {
        match self {
            Self::Definition(_, name) => name.to_string(),
            Self::Table(kind) => plural(*kind),
            Self::Settings => "Game settings".into(),
            Self::World => "World".into(),
            Self::Search => "Search".into(),
            Self::Words => "Word counts".into(),
            Self::Tests => plural(Kind::Test),
            Self::Play => "Playing".into(),
        }
    }

    pub fn icon(&self) -> Icon {
        match self {
            Self::Definition(kind, _) | Self::Table(kind) => kind_icon(*kind),
            Self::Settings => Icon::Settings,
            Self::World => Icon::Globe,
            Self::Search => Icon::Search,
            Self::Words => Icon::Type,
            Self::Tests => kind_icon(Kind::Test),
            Self::Play => Icon::Play,
        }
    }
}

/// The state of a tab that is no part of the project.
pub enum View {
    Map(Box<MapEditor>),
    Conversation(Box<DialogEditor>),
    Encounters(EncounterEditor),
    Tileset(Box<TilesetEditor>),
    Table(TableEditor),
    World(Box<WorldView>),
    Search(Box<SearchPage>),
    Words(WordsPage),
    Play(Box<Playtest>),
    Stateless,
}

/// What is carried from tab to tab.
#[derive(Default)]
pub struct Shared {
    pub kit: Kit,
    pub copied_nodes: dialog::Copied,
    /// With the revision that they are for.
    pub test_results: (u64, Vec<TestResult>),
}

#[derive(Default)]
pub struct Tabs {
    open: Vec<(Page, View)>,
    current: usize,
    /// The tab that the bar has scrolled to, and the one to go back to when the current one closes.
    shown: Option<Page>,
    previous: Option<Page>,
    project: Project,
}

impl Tabs {
    pub fn page(&self) -> Option<&Page> {
        self.open.get(self.current).map(|(page, _)| page)
    }

    pub fn view(&self) -> Option<&View> {
        self.open.get(self.current).map(|(_, view)| view)
    }

    fn index_of(&self, page: &Page) -> Option<usize> {
        self.open.iter().position(|(each, _)| each == page)
    }

    pub fn has(&self, page: &Page) -> bool {
        self.index_of(page).is_some()
    }

    fn select(&mut self, index: usize) {
        if index != self.current {
            self.previous = self.page().cloned();
        }
        self.current = index;
    }

    /// Shows a page in a new view.
    pub fn show(&mut self, page: Page, view: View) {
        self.select(self.index_of(&page).unwrap_or(self.open.len()));
        self.open.splice(self.current..self.open.len().min(self.current + 1), [(page, view)]);
    }

    pub fn open(&mut self, page: Page) -> Option<&mut View> {
        match self.index_of(&page) {
            Some(index) => self.select(index),
            None => {
                let view = match page {
                    Page::Definition(Kind::Map, _) => View::Map(Box::default()),
                    Page::Definition(Kind::Conversation, _) => View::Conversation(Box::default()),
                    Page::Definition(Kind::Encounters, _) => {
                        View::Encounters(EncounterEditor::default())
                    }
                    Page::Definition(Kind::Tileset, _) => View::Tileset(Box::default()),
                    Page::Table(_) => View::Table(TableEditor::default()),
                    Page::World => View::World(Box::default()),
                    Page::Search => View::Search(Box::default()),
                    Page::Words => View::Words(WordsPage::default()),
                    _ => View::Stateless,
                };
                self.show(page, view);
            }
        }
        self.open.get_mut(self.current).map(|(_, view)| view)
    }

    pub fn close(&mut self, page: &Page) {
        let next =
            if self.page() == Some(page) { self.previous.take() } else { self.page().cloned() };
        self.open.retain(|(each, _)| each != page);
        self.current = next
            .and_then(|next| self.index_of(&next))
            .unwrap_or(self.current.min(self.open.len().saturating_sub(1)));
    }

    pub fn close_current(&mut self) {
        self.page().cloned().into_iter().for_each(|page| self.close(&page));
    }

    pub fn cycle(&mut self, by: isize) {
        self.select(
            (self.current as isize + by).rem_euclid(self.open.len().max(1) as isize) as usize
        );
    }

    pub fn go(&mut self, project: &Project, shared: &mut Shared, site: &Site, tile: Option<Point>) {
        let page = match site.owner() {
            None => Page::Settings,
            Some((Kind::Test, _)) => Page::Tests,
            Some((kind, _)) if !kind.has_folder() => Page::Table(kind),
            Some((kind, name)) if project.has(kind, name) => Page::Definition(kind, name.clone()),
            Some(_) => return,
        };
        match (self.open(page), site) {
            (Some(View::Map(editor)), _) => editor.reveal(project, &mut shared.kit, site, tile),
            (Some(View::Conversation(editor)), Site::Node { node, .. }) => {
                editor.reveal(node.clone())
            }
            (Some(View::Table(editor)), Site::Definition(_, name)) => editor.reveal(name.clone()),
            _ => {}
        }
    }

    /// Closes the tabs of what is gone, unless it has only been renamed, or its renaming undone.
    pub fn follow(&mut self, project: &Project) {
        let before = std::mem::replace(&mut self.project, project.clone());
        let mut gone = Vec::new();
        for (page, _) in &mut self.open {
            if let Page::Definition(kind, name) = page
                && !project.has(*kind, name)
            {
                let mut added = project.changed_since(&before, *kind);
                added.retain(|name| !before.has(*kind, name));
                match &added[..] {
                    [successor] => *name = successor.clone(),
                    _ => gone.push(page.clone()),
                }
            }
        }
        gone.iter().for_each(|page| self.close(page));
    }

    /// Keeps what has been renamed selected.
    pub fn renamed(&mut self, named: &Named, new: &Name) {
        match (self.open.get_mut(self.current), named) {
            (Some((_, View::Map(editor))), Named::Object { .. }) => {
                editor.select_object(new.clone())
            }
            (Some((Page::Table(shown), View::Table(editor))), Named::Definition(kind, _))
                if shown == kind =>
            {
                editor.reveal(new.clone())
            }
            _ => {}
        }
    }

    /// What the Rename command would rename.
    pub fn subject(&self) -> Option<Named> {
        match self.open.get(self.current)? {
            (Page::Definition(_, map), View::Map(editor))
                if let Some(object) = editor.selected_object() =>
            {
                Some(Named::Object { map: map.clone(), object: object.clone() })
            }
            (Page::Definition(kind, name), _) => Some(Named::Definition(*kind, name.clone())),
            (Page::Table(kind), View::Table(editor)) => {
                Some(Named::Definition(*kind, editor.selected()?.clone()))
            }
            _ => None,
        }
    }

    pub fn scope(&self) -> Scope {
        match self.view() {
            Some(View::Map(_)) => Scope::Map,
            Some(View::Conversation(editor)) => editor.scope(),
            Some(View::World(_) | View::Tileset(_)) => Scope::Zoomable,
            _ => Scope::Anywhere,
        }
    }

    /// What to do next, for the status bar.
    pub fn hint(&self, shared: &Shared) -> &'static str {
        match self.view() {
            Some(View::Map(_)) => shared.kit.hint(),
            Some(View::Conversation(editor)) => editor.hint(),
            Some(View::Tileset(editor)) => editor.hint(),
            Some(View::World(_)) => {
                "Drag from a tile of one map to a tile of another to link them both ways. Double-click a map to open it."
            }
            Some(View::Play(_)) => {
                "Arrow keys or WASD walk · Enter talks and uses · Space waits · + and − zoom · Shift+F5 stops"
            }
            _ => "",
        }
    }

    pub fn run(
        &mut self,
        command: Command,
        context: &Context,
        desk: &mut Desk<'_>,
        shared: &mut Shared,
    ) {
        match self.open.get_mut(self.current) {
            Some((Page::Definition(_, name), View::Map(editor))) => {
                editor.run(command, context, desk, name, &mut shared.kit)
            }
            Some((Page::Definition(_, name), View::Conversation(editor))) => {
                editor.run(command, context, desk, name, &mut shared.copied_nodes)
            }
            Some((_, View::World(view))) => view.run(command),
            Some((_, View::Tileset(editor))) => editor.run(command),
            _ => {}
        }
    }

    fn bar(&mut self, ui: &mut Ui) {
        let (colours, mut chosen, mut closed) = (colours(ui), None, None);
        ui.spacing_mut().item_spacing.x = 1.0;
        for (index, (page, _)) in self.open.iter().enumerate() {
            let (is_current, title) = (index == self.current, page.title());
            let label = one_line(
                ui.painter(),
                &title,
                fonts::regular(13.0),
                if is_current { colours.text } else { colours.weak },
                180.0,
            );
            let (rect, tab) =
                ui.allocate_exact_size(vec2(label.size().x + 62.0, 32.0), Sense::click());
            tab.widget_info(|| {
                WidgetInfo::selected(Role::Tab, true, is_current, format!("{title} tab"))
            });
            if is_current {
                ui.painter().rect_filled(rect, 0, colours.panel);
                ui.painter().rect_filled(rect.with_max_y(rect.top() + 2.0), 0, colours.accent);
                if self.shown.replace(page.clone()).as_ref() != Some(page) {
                    tab.scroll_to_me(None);
                }
            }
            let tint = if is_current { colours.accent } else { colours.weak };
            ui.painter().text(
                rect.left_center() + vec2(10.0, 0.0),
                Align2::LEFT_CENTER,
                page.icon().unicode(),
                icon_font(14.0),
                tint,
            );
            ui.painter().galley(
                rect.left_center() + vec2(31.0, -label.size().y / 2.0),
                label,
                colours.text,
            );
            let mut corner = ui.new_child(UiBuilder::new().max_rect(Rect::from_center_size(
                rect.right_center() - vec2(16.0, 0.0),
                vec2(24.0, 24.0),
            )));
            corner.set_opacity(if is_current || tab.contains_pointer() { 0.8 } else { 0.0 });
            if icon_button(&mut corner, Icon::X, &format!("Close {title}")).clicked()
                || tab.middle_clicked()
            {
                closed = Some(page.clone());
            }
            chosen = chosen.or(tab.clicked().then_some(index));
        }
        chosen.into_iter().for_each(|index| self.select(index));
        closed.into_iter().for_each(|page| self.close(&page));
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        shared: &mut Shared,
        has_keyboard: bool,
    ) {
        Panel::top("tabs").frame(theme::bar(ui).inner_margin(0)).show_separator_line(false).show(
            ui,
            |ui| {
                ui.set_min_height(32.0);
                ScrollArea::horizontal().show(ui, |ui| ui.horizontal(|ui| self.bar(ui)));
            },
        );
        let Some((page, view)) = self.open.get_mut(self.current) else {
            return centre(ui, |ui| {
                empty_state(
                    ui,
                    Icon::Map,
                    "Choose a map or a conversation at the left, or make one with its + button.",
                )
            });
        };
        ui.push_id(&*page, |ui| match (&*page, view) {
            (Page::Definition(_, name), View::Map(editor)) => {
                remember_map(ui.ctx(), name);
                editor.ui(ui, desk, name, &mut shared.kit)
            }
            (Page::Definition(_, name), View::Conversation(editor)) => {
                editor.ui(ui, desk, name, has_keyboard)
            }
            (Page::Definition(_, name), View::Encounters(editor)) => editor.ui(ui, desk, name),
            (Page::Definition(_, name), View::Tileset(editor)) => editor.ui(ui, desk, name),
            (Page::Definition(kind, name), _) => image::asset_page(ui, desk, *kind, name),
            (Page::Table(kind), View::Table(editor)) => editor.ui(ui, desk, *kind, has_keyboard),
            (_, View::World(view)) => view.ui(ui, desk),
            (_, View::Search(page)) => page.ui(ui, desk),
            (_, View::Words(page)) => page.ui(ui, desk),
            (_, View::Play(playtest)) => playtest.ui(ui, desk, has_keyboard),
            (Page::Tests, _) => playtest::tests_page(ui, desk, &shared.test_results),
            _ => database::settings_page(ui, desk),
        });
    }
}
