//! The bars at the top and bottom of the window.

use egui::{Align, Button, Label, Layout, MenuBar, RichText, Ui};
use lucide_icons::Icon;
use tilesaga_analysis::Severity;

use super::Editor;
use super::files::Leaving;
use crate::Command;
use crate::command::Scope;
use crate::desk::Request;
use crate::theme::colours;
use crate::widgets::{button, command_button, icon, primary_button, severity_icon};

impl Editor {
    fn menu_item(&mut self, ui: &mut Ui, command: Command) {
        let step = match command {
            Command::Undo => self.document.undo_label(),
            Command::Redo => self.document.redo_label(),
            _ => None,
        };
        let label =
            step.map_or(command.label().into(), |step| format!("{}: {step}", command.label()));
        let item = Button::new((icon(command.icon()).weak(), label))
            .shortcut_text(command.shortcut_text(ui.ctx()));
        if ui.add_enabled(self.can_run(command), item).accessible_name(command.label()).clicked() {
            self.requests.push(Request::Run(command));
        }
    }

    fn recent_menu(&mut self, ui: &mut Ui) {
        let menu = ui.menu_button((icon(Icon::History).weak(), "Recent"), |ui| {
            if self.preferences.recent.is_empty() {
                ui.weak("Projects that you save or open are listed here.");
            }
            for path in self.preferences.recent.clone() {
                if ui.button(path.display().to_string()).clicked() {
                    self.leave(Leaving::For(path));
                }
            }
        });
        menu.response.accessible_name("Recent");
    }

    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.set_min_height(28.0);
            for (name, groups) in Command::MENUS {
                let is_for_another_editor =
                    groups.iter().copied().flatten().all(|command| {
                        command.scope() != Scope::Anywhere && !self.can_run(*command)
                    });
                if is_for_another_editor {
                    continue;
                }
                ui.menu_button(*name, |ui| {
                    ui.set_min_width(250.0);
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for (index, group) in groups.iter().enumerate() {
                        if index > 0 {
                            ui.separator();
                        }
                        for &command in *group {
                            self.menu_item(ui, command);
                            if command == Command::OpenFile {
                                self.recent_menu(ui);
                            }
                        }
                    }
                });
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.scope(|ui| {
                    ui.style_mut().spacing.button_padding = egui::vec2(12.0, 4.0);
                    if primary_button(ui, Icon::Play, "Play")
                        .on_hover_text(Command::Play.hint(ui.ctx()))
                        .clicked()
                    {
                        self.requests.push(Request::Run(Command::Play));
                    }
                });
                ui.add_space(8.0);
                for command in [
                    Command::ToggleTheme,
                    Command::Palette,
                    Command::Save,
                    Command::Redo,
                    Command::Undo,
                ] {
                    let can_run = self.can_run(command);
                    ui.add_enabled_ui(can_run, |ui| {
                        command_button(ui, &mut self.desk().0, command, false)
                    });
                }
            });
        });
    }

    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let (report, colours) = (self.report(), colours(ui));
            let mut counts = egui::Atoms::default();
            for severity in [Severity::Error, Severity::Warning, Severity::Note] {
                let count = report.count(severity);
                counts.push_right(icon(severity_icon(severity)).color(if count > 0 {
                    colours.of_severity(severity)
                } else {
                    colours.weak
                }));
                counts.push_right(format!("{count} "));
            }
            let findings = ui
                .add(Button::selectable(self.findings.is_open, counts))
                .accessible_name("Findings");
            if findings.on_hover_text(Command::ToggleFindings.hint(ui.ctx())).clicked() {
                self.requests.push(Request::Run(Command::ToggleFindings));
            }
            if let Some(label) = self.jobs.last().map(|job| job.label) {
                ui.weak(format!("{label}…"));
                if label == "Fixing" && button(ui, Icon::X, "Cancel").clicked() {
                    self.jobs.pop();
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.weak(match (self.document.location(), self.is_unsaved()) {
                    (_, true) => "Unsaved changes",
                    (None, false) => "Not saved to a folder yet",
                    (Some(_), false) => "Saved",
                });
                let message = if self.notice.is_empty() {
                    RichText::new(self.tabs.hint(&self.shared)).weak()
                } else {
                    RichText::new(&self.notice)
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(message).truncate())
                });
            });
        });
        if ui.input(|input| input.pointer.any_pressed()) {
            self.notice.clear();
        }
    }
}
