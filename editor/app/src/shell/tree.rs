//! The project tree.

use egui::{Response, ScrollArea, Ui, UiBuilder};
use lucide_icons::Icon;
use tilesaga_project::{Keyword, Kind, Name, Site};

use super::tabs::{Page, Tabs, plural};
use crate::database::TABLES;
use crate::desk::{Desk, Request};
use crate::theme::{ROW, colours};
use crate::widgets::{ListRow, definition_menu, icon_button, kind_icon};

const FOLDERS: [Kind; 4] = [Kind::Map, Kind::Conversation, Kind::Encounters, Kind::Tileset];

enum Row {
    Folder(Kind),
    File(Kind, Name),
    Database,
    Page(Page),
    Gap,
}

pub struct Tree {
    closed: Vec<Kind>,
    is_database_closed: bool,
}

impl Default for Tree {
    fn default() -> Self {
        Self { closed: Kind::ASSETS.into(), is_database_closed: false }
    }
}

/// A row that folds those beneath it.
fn heading(ui: &mut Ui, label: &str, is_closed: bool) -> Response {
    let symbol = if is_closed { Icon::ChevronRight } else { Icon::ChevronDown };
    ListRow { label, icon: Some((symbol, colours(ui).weak)), ..ListRow::default() }.show(ui)
}

impl Tree {
    fn rows(&self, desk: &Desk<'_>) -> Vec<Row> {
        let (project, mut rows) = (desk.project(), Vec::new());
        for kind in FOLDERS.into_iter().chain(Kind::ASSETS) {
            rows.push(Row::Folder(kind));
            if !self.closed.contains(&kind) {
                rows.extend(project.names(kind).into_iter().map(|name| Row::File(kind, name)));
            }
        }
        rows.push(Row::Database);
        if !self.is_database_closed {
            rows.extend(TABLES.map(|kind| Row::Page(Page::Table(kind))));
        }
        rows.push(Row::Gap);
        rows.extend(
            [Page::World, Page::Search, Page::Words, Page::Tests, Page::Settings].map(Row::Page),
        );
        rows
    }

    fn folder(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, kind: Kind) {
        let is_closed = self.closed.contains(&kind);
        let row = heading(ui, &plural(kind), is_closed);
        if row.clicked() {
            self.closed.retain(|each| *each != kind);
            self.closed.extend((!is_closed).then_some(kind));
        }
        let mut corner = ui.new_child(
            UiBuilder::new().max_rect(row.rect.with_min_x(row.rect.right() - ROW - 4.0)),
        );
        let verb = if kind.extensions().is_empty() { "New" } else { "Import" };
        if icon_button(&mut corner, Icon::Plus, &format!("{verb} {}", kind.label())).clicked() {
            self.closed.retain(|each| *each != kind);
            desk.ask(Request::Create(kind));
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, tabs: &mut Tabs) {
        let (rows, colours) = (self.rows(desk), colours(ui));
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, shown| {
            for row in &rows[shown] {
                match row {
                    Row::Folder(kind) => self.folder(ui, desk, *kind),
                    Row::Gap => _ = ui.add(egui::Separator::default().spacing(ROW)),
                    Row::Database => {
                        let row = heading(ui, "Database", self.is_database_closed);
                        self.is_database_closed ^= row.accessible_name("Database tables").clicked();
                    }
                    Row::Page(page) => {
                        let table = if let Page::Table(kind) = page { Some(*kind) } else { None };
                        let worst = table.and_then(|kind| desk.checked.worst_in(kind));
                        let row = ListRow {
                            label: &page.title(),
                            icon: Some((page.icon(), colours.weak)),
                            badge: worst.map(|severity| colours.of_severity(severity)),
                            indent: if table.is_some() { 14.0 } else { 0.0 },
                            is_selected: tabs.page() == Some(page),
                            ..ListRow::default()
                        };
                        if row.show(ui).clicked() {
                            tabs.open(page.clone());
                        }
                    }
                    Row::File(kind, name) => {
                        let site = Site::Definition(*kind, name.clone());
                        let badge = desk
                            .checked
                            .at(&site)
                            .next()
                            .map(|finding| colours.of_severity(finding.severity()));
                        let is_selected =
                            tabs.page() == Some(&Page::Definition(*kind, name.clone()));
                        let row = ListRow {
                            label: name,
                            icon: Some((kind_icon(*kind), colours.accent)),
                            badge,
                            indent: 14.0,
                            is_selected,
                            ..ListRow::default()
                        }
                        .show(ui);
                        let row = row.accessible_name(site.to_string());
                        definition_menu(&row, desk, *kind, name);
                        if row.clicked() {
                            desk.go(site);
                        }
                    }
                }
            }
        });
    }
}
