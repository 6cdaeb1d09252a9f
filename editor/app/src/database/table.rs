//! A sortable table of one kind of definition, with an inspector.

use std::sync::Arc;

use egui::{
    Align, Button, CollapsingHeader, Key, Label, Layout, RichText, ScrollArea, Sense, TextEdit,
    TextStyle, Ui, vec2,
};
use egui_extras::{Column, TableBuilder, TableRow};
use lucide_icons::Icon;
use tilesaga_project::{Keyword, Kind, Name, Named, Site, natural_order};

use super::sheet::{Heading, Sheet};
use super::{flags, sprites};
use crate::desk::{Checked, Desk, Request};
use crate::map::SheetView;
use crate::theme::{PICTURE_ROW, ROW, colours};
use crate::widgets::reference::{has_portrait, portrait};
use crate::widgets::{
    button, centre, definition_actions, definition_menu, empty_state, finding_cards, form, icon,
    kind_icon, one_line, severity_icon, site_links, title, wide_inspector,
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
    sprite_sheet: SheetView,
}

/// A column of numbers is as wide as its heading and the arrow beside it.
fn column(ui: &Ui, heading: &Heading) -> Column {
    let column = match heading {
        Heading::Text(_) => Column::remainder().at_least(80.0),
        Heading::Number(title) => {
            let font = TextStyle::Button.resolve(ui.style());
            let title = one_line(ui.painter(), title, font, colours(ui).weak, f32::INFINITY);
            Column::exact((title.size().x.ceil() + 18.0).max(54.0))
        }
    };
    column.clip(true)
}

/// A row's picture, name and worst finding.
fn name_cell(ui: &mut Ui, desk: &mut Desk<'_>, kind: Kind, name: &str) {
    if has_portrait(kind) {
        let (rect, _) = ui.allocate_exact_size(vec2(32.0, 32.0), Sense::hover());
        portrait(ui, desk, kind, name, rect);
    }
    if let Some(finding) = desk.checked.at(&Site::Definition(kind, name.into())).next() {
        let severity = finding.severity();
        ui.label(icon(severity_icon(severity)).color(colours(ui).of_severity(severity)));
    }
    ui.add(Label::new(name).truncate());
}

impl TableEditor {
    pub fn selected(&self) -> Option<&Name> {
        self.selected.as_ref()
    }

    pub fn reveal(&mut self, name: Name) {
        (self.selected, self.scrolls_to_selected) = (Some(name), true);
        self.filter.clear();
    }

    fn list(&mut self, desk: &Desk<'_>, sheet: &Sheet) {
        let is_fresh = |old: &Listing| {
            old.revision == desk.revision()
                && Arc::ptr_eq(&old.checked, desk.checked)
                && old.filter == self.filter
                && old.order == self.order
        };
        if self.listed.as_ref().is_some_and(is_fresh) {
            return;
        }
        let (filter, (column, is_downward)) = (self.filter.to_lowercase(), self.order);
        self.rows = (sheet.rows)(desk);
        self.rows.retain(|row| {
            let text = row.join(" ").to_lowercase();
            filter.split_whitespace().all(|word| text.contains(word))
        });
        self.rows.sort_by(|a, b| {
            let (a, b) = (a[column].to_lowercase(), b[column].to_lowercase());
            let order = if is_downward { natural_order(&b, &a) } else { natural_order(&a, &b) };
            a.is_empty().cmp(&b.is_empty()).then(order)
        });
        self.listed = Some(Listing {
            revision: desk.revision(),
            checked: desk.checked.clone(),
            filter: self.filter.clone(),
            order: self.order,
        });
    }

    fn selected_row(&self) -> Option<usize> {
        self.rows.iter().position(|row| self.selected.as_deref() == Some(&row[0]))
    }

    /// The arrow keys go from row to row, unless a control has the keyboard.
    fn read_keys(&mut self, ui: &Ui) {
        if ui.memory(|memory| memory.focused().is_some()) || ui.ctx().any_popup_open() {
            return;
        }
        let presses = |key| ui.input(|input| input.num_presses(key)) as isize;
        let by = presses(Key::ArrowDown) - presses(Key::ArrowUp);
        let next = || self.selected_row().map_or(Some(0), |row| row.checked_add_signed(by));
        if let Some(row) = (by != 0).then(next).flatten().and_then(|row| self.rows.get(row)) {
            (self.selected, self.scrolls_to_selected) = (Some(row[0].as_str().into()), true);
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, kind: Kind, has_keyboard: bool) {
        let Some(sheet) = &Sheet::of_kind(kind) else { return };
        self.list(desk, sheet);
        let exists = |name: &Name| {
            desk.project().has(kind, name)
                || (kind == Kind::Flag && desk.schema().flag(name).is_some())
        };
        self.selected = self
            .selected
            .take()
            .filter(exists)
            .or(self.rows.first().map(|row| row[0].as_str().into()));
        if has_keyboard {
            self.read_keys(ui);
        }
        if let Some(name) = self.selected.clone() {
            wide_inspector(ui, |ui| {
                _ = ui.push_id(&name, |ui| details(ui, desk, kind, sheet, &name))
            });
            if kind == Kind::Sprite {
                sprites::sheet_panel(ui, desk, &mut self.sprite_sheet, &name);
            }
        }
        centre(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.toolbar(ui, desk, kind));
            if !self.rows.is_empty() {
                let area = ScrollArea::horizontal().auto_shrink(false);
                area.show(ui, |ui| self.table(ui, desk, kind, sheet));
            } else if self.filter.is_empty() {
                empty_state(ui, kind_icon(kind), sheet.purpose);
            } else {
                empty_state(ui, Icon::Search, "Nothing matches.");
            }
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, kind: Kind) {
        if button(ui, Icon::Plus, &format!("New {}", kind.label())).clicked() {
            desk.ask(Request::Create(kind));
        }
        ui.allocate_ui(vec2(180.0, ROW), |ui| {
            let id = ui.scope_id().with("filter");
            let field = TextEdit::singleline(&mut self.filter).id(id).hint_text("Filter");
            form::add_field(ui, "Filter", field)
        });
        if let Some(name) = self.selected.as_ref().filter(|name| desk.project().has(kind, name)) {
            definition_actions(ui, desk, kind, name);
        }
        if kind == Kind::Flag {
            flags::declare_all_button(ui, desk);
        }
    }

    fn header(&mut self, mut header: TableRow<'_, '_>, sheet: &Sheet) {
        let headings = [Heading::Text("Name")].iter().chain(sheet.headings);
        for (column, Heading::Text(title) | Heading::Number(title)) in headings.enumerate() {
            header.col(|ui| {
                let arrow = icon(if self.order.1 { Icon::ChevronDown } else { Icon::ChevronUp });
                let is_sorted = self.order.0 == column;
                let ink = if is_sorted { colours(ui).weak } else { egui::Color32::TRANSPARENT };
                let face = Button::new((RichText::new(*title).weak(), arrow.color(ink)));
                let face = ui.add(face.frame(false).gap(2.0));
                if face.accessible_name(format!("Sort by {title}")).clicked() {
                    self.order = (column, self.order == (column, false));
                }
            });
        }
    }

    fn table(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, kind: Kind, sheet: &Sheet) {
        let colours = colours(ui);
        let columns: Vec<_> = sheet.headings.iter().map(|heading| column(ui, heading)).collect();
        let table = TableBuilder::new(ui)
            .striped(true)
            .sense(Sense::CLICK)
            .cell_layout(Layout::left_to_right(Align::Center))
            .column(Column::exact(170.0).clip(true));
        let mut table = columns.into_iter().fold(table, TableBuilder::column);
        if let Some(row) =
            self.selected_row().filter(|_| std::mem::take(&mut self.scrolls_to_selected))
        {
            table = table.scroll_to_row(row, None);
        }
        let height = if has_portrait(kind) { PICTURE_ROW } else { 28.0 };
        table.header(ROW + 4.0, |header| self.header(header, sheet)).body(|body| {
            body.rows(height, self.rows.len(), |mut row| {
                let cells = &self.rows[row.index()];
                let name = Name::from(cells[0].as_str());
                row.set_selected(self.selected.as_ref() == Some(&name));
                row.col(|ui| name_cell(ui, desk, kind, &name));
                for cell in &cells[1..] {
                    let is_undeclared = kind == Kind::Flag && cell == flags::UNDECLARED;
                    let colour = if is_undeclared { colours.warning } else { colours.text };
                    row.col(|ui| {
                        _ = ui.add(Label::new(RichText::new(cell).color(colour)).truncate())
                    });
                }
                let response = row.response();
                if desk.project().has(kind, &name) {
                    definition_menu(&response, desk, kind, &name);
                }
                if response.clicked() || response.secondary_clicked() {
                    self.selected = Some(name);
                }
            });
        });
    }
}

fn used_by(ui: &mut Ui, desk: &mut Desk<'_>, kind: Kind, named: &Named) {
    let uses = uses(ui, desk, named);
    let heading = match uses.len() {
        // The player's screen is what uses a button.
        0 if kind == Kind::Button => return,
        0 => {
            ui.horizontal(|ui| ui.weak("Nothing uses it yet."));
            return;
        }
        1 => "Used in 1 place".into(),
        count => format!("Used in {count} places"),
    };
    CollapsingHeader::new(RichText::new(heading).weak())
        .id_salt("uses")
        .show_unindented(ui, |ui| site_links(ui, desk, "uses", &uses));
}

fn details(ui: &mut Ui, desk: &mut Desk<'_>, kind: Kind, sheet: &Sheet, name: &Name) {
    let (named, checked) = (Named::Definition(kind, name.clone()), desk.checked);
    title(ui, desk, kind_icon(kind), named.clone());
    // Flags tell reading from setting, in lists of their own.
    if kind != Kind::Flag {
        ui.push_id("used by", |ui| used_by(ui, desk, kind, &named));
    }
    finding_cards(ui, desk, checked.at(&Site::Definition(kind, name.clone())));
    (sheet.form)(ui, desk, name);
}
