//! A sortable table of one kind of definition, with an inspector.

use std::sync::Arc;

use egui::{Align, Button, Layout, Sense, TextEdit, Ui, vec2};
use egui_extras::{Column, TableBuilder};
use lucide_icons::Icon;
use tilesaga_player::canvas::Batch;
use tilesaga_project::{Keyword, Kind, Name, Named, Project, Site, natural_order};

use super::{flags, forms};
use crate::desk::{Checked, Desk, Request};
use crate::theme::{ROW, colours, terrain_colour};
use crate::widgets::{
    button, centre, finding_cards, form, hint, icon, inspector, kind_icon, section, site_links,
    title,
};

/// Where something is used. The answer is kept until the project changes.
pub fn uses(ui: &Ui, desk: &Desk<'_>, named: &Named) -> Arc<Vec<Site>> {
    let (id, key) = (ui.scope_id().with("uses"), (named.clone(), desk.revision()));
    let kept = ui
        .data(|data| data.get_temp::<((Named, u64), Arc<Vec<Site>>)>(id))
        .filter(|(old, _)| *old == key);
    let (_, uses) = kept.unwrap_or_else(|| (key.clone(), Arc::new(desk.project().uses_of(named))));
    ui.data_mut(|data| data.insert_temp(id, (key, uses.clone())));
    uses
}

/// What the rows were made from.
#[derive(Clone, Default)]
struct Listing {
    revision: u64,
    checked: Arc<Checked>,
    filter: String,
    /// The column, and whether it goes downward.
    order: (usize, bool),
}

#[derive(Default)]
pub struct TableEditor {
    selected: Option<Name>,
    scrolls_to_selected: bool,
    filter: String,
    order: (usize, bool),
    listed: Option<Listing>,
    /// The cells of each row, its name first.
    rows: Vec<Vec<String>>,
}

fn headings(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Flag => &["Name", "Type", "Starts as", "Read", "Set"],
        Kind::Creature => &["Name", "Faction", "Brain", "Health", "Strength"],
        Kind::Item => &["Name", "Description"],
        Kind::Faction => &["Name", "Hostile to"],
        Kind::Terrain => &["Name", "Order"],
        _ => &["Name", "Image"],
    }
}

fn cells(project: &Project, kind: Kind, name: &Name) -> Option<Vec<String>> {
    Some(match kind {
        Kind::Creature => {
            let creature = project.creatures.get(name)?;
            vec![
                creature.faction.clone().unwrap_or_default().to_string(),
                creature.brain.clone().unwrap_or_default().to_string(),
                creature.health.to_string(),
                creature.strength.to_string(),
            ]
        }
        Kind::Item => vec![project.items.get(name)?.description.replace('\n', " ")],
        Kind::Faction => vec![
            project
                .factions
                .get(name)?
                .hostile_to
                .iter()
                .map(Name::as_str)
                .collect::<Vec<_>>()
                .join(", "),
        ],
        Kind::Terrain => vec![project.terrains.get(name)?.order.to_string()],
        _ => vec![project.sprites.get(name)?.image.to_string()],
    })
}

fn portrait(ui: &mut Ui, desk: &mut Desk<'_>, project: &Project, kind: Kind, name: &str) {
    let sprite = match kind {
        Kind::Sprite => Some(name),
        Kind::Creature => {
            project.creatures.get(name).and_then(|creature| creature.sprite.as_deref())
        }
        Kind::Item => project.items.get(name).and_then(|item| item.sprite.as_deref()),
        Kind::Terrain => None,
        _ => return,
    };
    let (rect, _) = ui.allocate_exact_size(vec2(32.0, 32.0), Sense::hover());
    if let Some(sprite) = sprite.and_then(|sprite| project.sprites.get(sprite)) {
        Batch::new(ui.painter(), desk.textures).add_portrait(desk.art, sprite, rect);
    } else if let Some(terrain) = project.terrains.get(name).filter(|_| kind == Kind::Terrain) {
        ui.painter().rect_filled(rect.shrink(7.0), 4, terrain_colour(terrain));
    }
}

impl TableEditor {
    pub fn selected(&self) -> Option<&Name> {
        self.selected.as_ref()
    }

    pub fn reveal(&mut self, name: Name) {
        (self.selected, self.scrolls_to_selected) = (Some(name), true);
        self.filter.clear();
    }

    fn list(&mut self, desk: &Desk<'_>, kind: Kind) {
        let is_fresh = |old: &Listing| {
            old.revision == desk.revision()
                && Arc::ptr_eq(&old.checked, desk.checked)
                && old.filter == self.filter
                && old.order == self.order
        };
        if self.listed.as_ref().is_some_and(is_fresh) {
            return;
        }
        let (project, filter, (column, is_downward)) =
            (desk.project(), self.filter.to_lowercase(), self.order);
        let row =
            |name: Name| Some([vec![name.to_string()], cells(&project, kind, &name)?].concat());
        self.rows = if kind == Kind::Flag {
            flags::rows(desk)
        } else {
            project.names(kind).into_iter().filter_map(row).collect()
        };
        self.rows.retain(|row| row[0].to_lowercase().contains(&filter));
        self.rows.sort_by(|a, b| {
            if is_downward {
                natural_order(&b[column], &a[column])
            } else {
                natural_order(&a[column], &b[column])
            }
        });
        self.listed = Some(Listing {
            revision: desk.revision(),
            checked: desk.checked.clone(),
            filter: self.filter.clone(),
            order: self.order,
        });
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, kind: Kind) {
        self.list(desk, kind);
        let exists = |name: &Name| {
            desk.project().has(kind, name)
                || (kind == Kind::Flag && desk.schema().flag(name).is_some())
        };
        self.selected = self
            .selected
            .take()
            .filter(exists)
            .or(self.rows.first().map(|row| row[0].as_str().into()));
        inspector(ui, |ui| match self.selected.clone() {
            Some(name) => _ = ui.push_id(&name, |ui| details(ui, desk, kind, &name)),
            None => hint(ui, format!("There is no {} yet. Make one with “New”.", kind.label())),
        });
        centre(ui, |ui| {
            ui.horizontal(|ui| {
                if button(ui, Icon::Plus, &format!("New {}", kind.label())).clicked() {
                    desk.ask(Request::Create(kind));
                }
                if kind == Kind::Flag {
                    flags::declare_all_button(ui, desk);
                }
                ui.allocate_ui(vec2(220.0, ROW), |ui| {
                    form::add_field(
                        ui,
                        "Filter",
                        TextEdit::singleline(&mut self.filter).hint_text("Filter"),
                    )
                });
            });
            self.table(ui, desk, kind);
        });
    }

    fn table(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, kind: Kind) {
        let (project, headings, colours) = (desk.project(), headings(kind), colours(ui));
        let mut table = TableBuilder::new(ui)
            .striped(true)
            .sense(Sense::CLICK)
            .cell_layout(Layout::left_to_right(Align::Center));
        table = table
            .column(Column::initial(190.0).clip(true))
            .columns(Column::remainder().clip(true), headings.len() - 1);
        if let Some(row) = self
            .rows
            .iter()
            .position(|row| self.selected.as_deref() == Some(&row[0]))
            .filter(|_| std::mem::take(&mut self.scrolls_to_selected))
        {
            table = table.scroll_to_row(row, None);
        }
        let table = table.header(ROW + 4.0, |mut header| {
            for (column, heading) in headings.iter().enumerate() {
                header.col(|ui| {
                    let arrow =
                        icon(if self.order.1 { Icon::ChevronDown } else { Icon::ChevronUp }).color(
                            if self.order.0 == column {
                                colours.weak
                            } else {
                                egui::Color32::TRANSPARENT
                            },
                        );
                    if ui
                        .add(
                            Button::new((egui::RichText::new(*heading).weak(), arrow)).frame(false),
                        )
                        .accessible_name(format!("Sort by {heading}"))
                        .clicked()
                    {
                        self.order = (column, self.order == (column, false));
                    }
                });
            }
        });
        table.body(|body| {
            body.rows(
                if matches!(kind, Kind::Flag | Kind::Faction) { 28.0 } else { 36.0 },
                self.rows.len(),
                |mut row| {
                    let cells = &self.rows[row.index()];
                    row.set_selected(self.selected.as_deref() == Some(&cells[0]));
                    for (column, cell) in cells.iter().enumerate() {
                        row.col(|ui| {
                            if column == 0 {
                                portrait(ui, desk, &project, kind, cell);
                            }
                            let colour = if cell == flags::UNDECLARED && column == 1 {
                                colours.warning
                            } else {
                                colours.text
                            };
                            ui.add(
                                egui::Label::new(egui::RichText::new(cell).color(colour))
                                    .truncate(),
                            );
                        });
                    }
                    if row.response().clicked() {
                        self.selected = Some(cells[0].as_str().into());
                    }
                },
            );
        });
    }
}

fn details(ui: &mut Ui, desk: &mut Desk<'_>, kind: Kind, name: &Name) {
    let (named, checked) = (Named::Definition(kind, name.clone()), desk.checked);
    title(ui, desk, kind_icon(kind), named.clone());
    finding_cards(ui, desk, checked.at(&Site::Definition(kind, name.clone())));
    if kind == Kind::Flag {
        flags::details(ui, desk, name);
    } else {
        forms::ui(ui, desk, kind, name);
        section(ui, "Used by", |_| ());
        let uses = uses(ui, desk, &named);
        site_links(ui, desk, "uses", &uses);
    }
    ui.add_space(6.0);
    if desk.project().has(kind, name) {
        ui.horizontal(|ui| {
            for (symbol, label, request) in [
                (Icon::Copy, "Duplicate", Request::Duplicate(kind, name.clone())),
                (Icon::Trash2, "Delete", Request::Delete(kind, name.clone())),
            ] {
                if button(ui, symbol, label).clicked() {
                    desk.ask(request);
                }
            }
        });
    }
}
