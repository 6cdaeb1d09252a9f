//! The editor of one encounter table.

use egui::{Align, Layout, ScrollArea, Sense, Ui};
use egui_extras::{Column, TableBuilder};
use lucide_icons::Icon;
use tilesaga_project::{EncounterRow, EncounterRules, EncounterTable, Kind, Name, Named, Site};

use crate::desk::Desk;
use crate::theme::ROW;
use crate::widgets::{
    button, centre, conditions, finding_cards, form, hint, icon_button, inspector, reference,
    section, title,
};

#[derive(Default)]
pub struct EncounterEditor {
    /// The row whose conditions the inspector shows.
    row: usize,
}

fn range<T: egui::emath::Numeric>(
    ui: &mut Ui,
    names: [String; 2],
    [low, high]: [&mut T; 2],
    limits: std::ops::RangeInclusive<T>,
) {
    ui.spacing_mut().item_spacing.x = 3.0;
    if form::drag(ui, &names[0], low, limits.clone()).changed() && *low > *high {
        *high = *low;
    }
    ui.weak("–");
    if form::drag(ui, &names[1], high, limits).changed() && *low > *high {
        *low = *high;
    }
}

impl EncounterEditor {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, name: &Name) {
        let project = &desk.project();
        let Some(table) = project.encounters.get(name) else { return };
        let form = |desk: &mut Desk<'_>, table: &mut EncounterTable| {
            inspector(ui, |ui| self.settings(ui, desk, name, table));
            centre(ui, |ui| {
                self.adder(ui, desk, table);
                ScrollArea::horizontal()
                    .auto_shrink(false)
                    .show(ui, |ui| self.rows(ui, desk, table));
            });
        };
        desk.revise("Change the encounter table", table, form, |project, table| {
            project.encounters.insert(name.clone(), table)
        });
    }

    fn settings(&self, ui: &mut Ui, desk: &mut Desk<'_>, name: &Name, table: &mut EncounterTable) {
        title(ui, desk, Icon::Swords, Named::Definition(Kind::Encounters, name.clone()));
        reference::optional(ui, desk, "Terrain", Kind::Terrain, &mut table.terrain);
        reference::optional_or(ui, desk, "On the map", Kind::Map, "Every map", &mut table.map);
        section(ui, "Steps between encounters", |_| ());
        form::number(ui, "Fewest", &mut table.fewest_steps, 1..=9999, "steps");
        form::number(
            ui,
            "On average",
            &mut table.mean_steps,
            table.fewest_steps.min(9999)..=9999,
            "steps",
        );
        if let Some(row) = table.rows.get_mut(self.row) {
            section(ui, &format!("Row {}: {}", self.row + 1, row.creature), |_| ());
            ui.push_id(self.row, |ui| conditions(ui, desk, "Appears if", &mut row.conditions));
        }
        let checked = desk.checked;
        finding_cards(ui, desk, checked.at(&Site::Definition(Kind::Encounters, name.clone())));
    }

    fn adder(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, table: &mut EncounterTable) {
        ui.horizontal(|ui| {
            let opener = button(ui, Icon::Plus, "Add a creature");
            if let Some(creature) = reference::under(&opener, desk, "Add a creature", Kind::Creature) {
                self.row = table.rows.len();
                table.rows.push(EncounterRow { creature, ..EncounterRow::default() });
            }
            let EncounterRules { nearest, farthest, .. } = desk.project().settings.encounters;
            hint(ui, format!("Creatures appear out of sight, {nearest} to {farthest} tiles from a player who walks in this terrain."));
        });
    }

    fn rows(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, table: &mut EncounterTable) {
        let (total, mut removed) =
            (table.rows.iter().map(|row| f32::from(row.weight)).sum::<f32>().max(1.0), None);
        let widths = [56.0, 50.0, 78.0, 70.0, 84.0, 26.0];
        let builder = TableBuilder::new(ui)
            .striped(true)
            .sense(Sense::CLICK)
            .cell_layout(Layout::left_to_right(Align::Center))
            .column(Column::remainder().at_least(150.0).clip(true));
        let header = widths
            .into_iter()
            .fold(builder, |builder, width| builder.column(Column::exact(width)))
            .header(ROW, |mut header| {
                for heading in ["Creature", "Weight", "Share", "Group", "Most alive", "Levels", ""]
                {
                    header.col(|ui| _ = ui.weak(heading));
                }
            });
        header.body(|body| {
            body.rows(38.0, table.rows.len(), |mut line| {
                let index = line.index();
                let (row, named) =
                    (&mut table.rows[index], |what: &str| format!("{what} of row {}", index + 1));
                line.set_selected(index == self.row);
                line.col(|ui| {
                    let creature = &mut row.creature;
                    reference::field(ui, desk, &named("Creature"), Kind::Creature, creature, 0.0);
                });
                line.col(|ui| _ = form::drag(ui, &named("Weight"), &mut row.weight, 0..=9999));
                line.col(|ui| {
                    _ = ui
                        .label(format!("{:.0}%", 100.0 * f32::from(row.weight) / total))
                        .on_hover_text("Its share while every row applies")
                });
                line.col(|ui| {
                    range(
                        ui,
                        ["Smallest group", "Largest group"].map(named),
                        [&mut row.smallest_group, &mut row.largest_group],
                        1..=99,
                    )
                });
                line.col(|ui| {
                    _ = form::drag(ui, &named("Most alive"), &mut row.most_alive, 0..=999)
                });
                line.col(|ui| {
                    range(
                        ui,
                        ["Lowest level", "Highest level"].map(named),
                        [&mut row.lowest_level, &mut row.highest_level],
                        1..=999,
                    )
                });
                line.col(|ui| {
                    removed =
                        removed.or(icon_button(ui, Icon::X, &format!("Remove row {}", index + 1))
                            .clicked()
                            .then_some(index))
                });
                let response = line.response();
                if response.contains_pointer()
                    && response.ctx.input(|input| input.pointer.any_pressed())
                {
                    self.row = index;
                }
            });
        });
        removed.into_iter().for_each(|index| _ = table.rows.remove(index));
    }
}
