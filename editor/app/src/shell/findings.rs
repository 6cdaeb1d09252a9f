//! The panel that lists every finding.

use egui::{Panel, ScrollArea, Ui};
use lucide_icons::Icon;
use tilesaga_analysis::{Code, Finding};

use crate::desk::{Desk, Request};
use crate::theme::{self, ROW, colours};
use crate::widgets::{ListRow, finding_actions, icon, icon_button, section, severity_icon};

pub struct FindingsPanel {
    pub is_open: bool,
    selected: Option<Finding>,
}

impl Default for FindingsPanel {
    fn default() -> Self {
        Self { is_open: true, selected: None }
    }
}

fn place(desk: &Desk<'_>, finding: &Finding) -> String {
    match (finding.code, finding.line) {
        (_, Some(line)) => format!("{}:{line}", desk.document.file_name(&finding.site.part())),
        (Code::Unreadable | Code::DoubledKey, None) => {
            desk.document.file_name(&finding.site.part())
        }
        _ => finding.site.to_string(),
    }
}

impl FindingsPanel {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        if !self.is_open {
            return;
        }
        let frame =
            theme::panel(ui).inner_margin(egui::Margin { left: 10, right: 10, top: 0, bottom: 4 });
        Panel::bottom("findings")
            .frame(frame)
            .resizable(true)
            .default_size(112.0)
            .size_range(84.0..=480.0)
            .show(ui, |ui| {
                let findings = &desk.checked.report.findings;
                let selected = self.selected.as_ref().and_then(|selected| {
                    desk.checked.at(&selected.site).find(|each| *each == selected)
                });
                section(ui, "Findings", |ui| {
                    self.is_open &= !icon_button(ui, Icon::X, "Hide findings").clicked();
                    ui.spacing_mut().item_spacing.x = 4.0;
                    selected.into_iter().for_each(|finding| finding_actions(ui, desk, finding));
                });
                if findings.is_empty() {
                    ui.horizontal(|ui| {
                        ui.label(icon(Icon::CircleCheck).color(colours(ui).good));
                        ui.weak("Nothing is wrong. The project is checked as you work.");
                    });
                }
                ui.spacing_mut().item_spacing.y = 0.0;
                ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
                    ui,
                    ROW,
                    findings.len(),
                    |ui, rows| {
                        for finding in &findings[rows] {
                            let row = ListRow {
                                label: &finding.message,
                                detail: &format!(
                                    "{}  ·  {}",
                                    place(desk, finding),
                                    finding.code.word()
                                ),
                                icon: Some((
                                    severity_icon(finding.severity()),
                                    colours(ui).of_severity(finding.severity()),
                                )),
                                is_selected: selected == Some(finding),
                                ..ListRow::default()
                            };
                            if row.show(ui).clicked() {
                                self.selected = Some(finding.clone());
                                desk.ask(Request::Go(finding.site.clone(), finding.tile));
                            }
                        }
                    },
                );
            });
    }
}
