//! The questions that the editor asks in a box over the window.

use egui::{Align, Align2, Id, Key, Layout, Modal, Modifiers, RichText, TextEdit, Ui};
use lucide_icons::Icon;
use tilesaga_project::{Keyword, Kind, Name, Named, Project, Site};

use super::Editor;
use super::files::{Leaving, Purpose};
use super::palette::keys_sheet;
use crate::database::{MapSize, create};
use crate::desk::Request;
use crate::map::Resize;
use crate::theme::colours;
use crate::widgets::{Chooser, form, hint, primary_button, site_links};

pub enum Prompt {
    Message(String, String),
    Palette(Chooser),
    Keys,
    Create(Kind, String, MapSize),
    Rename(Named, String),
    Delete(Named, Vec<Site>),
    Resize(Name, Resize),
    Unsaved(Leaving),
    Comments(Vec<String>, Option<Leaving>),
    SaveFailed(String),
    /// Stands in for a file dialog where the desktop has none.
    Path(&'static str, Purpose, String),
}

impl Prompt {
    pub fn create(project: &Project, kind: Kind) -> Self {
        let stem = kind.label().split(' ').next().unwrap_or_default();
        Self::Create(kind, project.free_name(kind, stem).to_string(), MapSize::usual(project))
    }

    pub fn rename(named: Named) -> Self {
        let name = named.name().to_string();
        Self::Rename(named, name)
    }

    pub fn resize(project: &Project, map: Name) -> Option<Self> {
        Some(Self::Resize(map.clone(), Resize::new(project.maps.get(&map)?)))
    }
}

/// The buttons of a prompt, of which Enter presses the first. Gives the label of the one that is pressed.
fn answer<'l>(ui: &mut Ui, is_ready: bool, labels: &[&'l str]) -> Option<&'l str> {
    ui.add_space(8.0);
    let buttons = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let first = ui
                .add_enabled_ui(is_ready, |ui| primary_button(ui, Icon::Check, labels[0]))
                .inner
                .clicked();
            let other =
                labels[1..].iter().copied().filter(|label| ui.button(*label).clicked()).last();
            other.or((first
                || (is_ready
                    && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))))
            .then_some(labels[0]))
        })
    });
    buttons.inner.inner
}

/// A field that has the keyboard from the start.
fn first_field(ui: &mut Ui, name: &str, text: &mut String) {
    let id = Id::unique("prompt field");
    if ui.ctx().read_response(id).is_none() || ui.memory(|memory| memory.focused().is_none()) {
        form::focus(ui, id, text, true);
    }
    form::add_field(ui, name, TextEdit::singleline(text).id(id).return_key(None));
}

impl Editor {
    /// Shows why a name will not do. Tells whether it will.
    fn vet(&self, ui: &mut Ui, named: &Named, name: &str) -> bool {
        let fault =
            self.document.project().check_name(named, name).err().map(|error| error.to_string());
        ui.label(
            RichText::new(fault.as_deref().unwrap_or(" ")).size(12.0).color(colours(ui).error),
        );
        fault.is_none()
    }

    /// Shows a prompt and acts on its answer. Tells whether it is done with.
    fn ask(&mut self, ui: &mut Ui, prompt: &mut Prompt) -> Option<()> {
        match prompt {
            Prompt::Palette(chooser) => self.palette(ui, chooser).then_some(())?,
            Prompt::Keys => {
                ui.heading("Keyboard shortcuts");
                keys_sheet(ui);
                answer(ui, true, &["Close"])?;
            }
            Prompt::Message(title, message) => {
                ui.heading(&*title);
                ui.add(egui::Label::new(&*message).selectable(true));
                answer(ui, true, &["OK"])?;
            }
            Prompt::Create(kind, name, size) => {
                ui.heading(format!("New {}", kind.label()));
                first_field(ui, "Name", name);
                let (kind, name) = (*kind, Name::from(name.trim()));
                let is_ready = self.vet(ui, &Named::Definition(kind, Name::default()), &name);
                if kind == Kind::Map {
                    size.form(ui);
                }
                if answer(ui, is_ready, &["Create", "Cancel"])? == "Create" {
                    self.edit(&format!("New {}", kind.label()), |project| {
                        create(project, kind, &name, *size)
                    });
                    self.requests.push(Request::Go(Site::Definition(kind, name), None));
                }
            }
            Prompt::Rename(named, name) => {
                ui.heading(format!("Rename {}", named.name()));
                hint(ui, "Every use of it changes too, in one undo step.");
                first_field(ui, "Name", name);
                let name = Name::from(name.trim());
                let is_ready = self.vet(ui, named, &name);
                if answer(ui, is_ready, &["Rename", "Cancel"])? == "Rename" && name != *named.name()
                {
                    self.edit("Rename", |project| project.rename(named, &name));
                    self.tabs.renamed(named, &name);
                }
            }
            Prompt::Delete(named, uses) => {
                ui.heading(format!("Delete {}?", named.name()));
                ui.label("It is still used here. These uses will become errors.");
                site_links(ui, &mut self.desk().0, "uses", uses);
                if self.requests.is_empty() && answer(ui, true, &["Keep it", "Delete"])? == "Delete"
                {
                    self.delete(named);
                }
            }
            Prompt::Resize(name, resize) => {
                ui.heading(format!("Resize {name}"));
                resize.form(ui);
                if answer(ui, true, &["Resize", "Cancel"])? == "Resize" {
                    self.edit("Resize map", |project| {
                        project
                            .maps
                            .get_mut(name)
                            .into_iter()
                            .for_each(|map| map.resize(resize.area()))
                    });
                }
            }
            Prompt::Unsaved(leaving) => {
                ui.heading(format!("Save the changes to {}?", self.project_title()));
                ui.label("They are lost if you don't.");
                match answer(ui, true, &["Save", "Cancel", "Don't save"])? {
                    "Save" => self.save(Some(leaving.clone())),
                    "Don't save" => self.leave_now(leaving.clone()),
                    _ => {}
                }
            }
            Prompt::Comments(files, then) => {
                ui.heading("Saving drops comments");
                ui.label(format!("These files have comments, which cannot be kept when they are written again: {}.", files.join(", ")));
                hint(ui, "To keep what they say, cancel and copy it into notes on the graph.");
                if answer(ui, true, &["Cancel", "Save without them"])? != "Cancel" {
                    self.save_now(then.clone());
                }
            }
            Prompt::SaveFailed(message) => {
                ui.heading("The project was not saved");
                ui.label(&*message);
                hint(ui, "Your edits are still here.");
                if answer(ui, true, &["Save as…", "Cancel"])? != "Cancel" {
                    self.ask_for_files(Purpose::SaveAs(None));
                }
            }
            Prompt::Path(title, purpose, path) => {
                ui.heading(*title);
                hint(
                    ui,
                    "This desktop offers no file dialog (xdg-desktop-portal or zenity would bring one), so type the path.",
                );
                first_field(ui, "Path", path);
                if answer(ui, !path.trim().is_empty(), &["OK", "Cancel"])? == "OK" {
                    self.use_files(purpose.clone(), vec![path.trim().into()]);
                }
            }
        }
        Some(())
    }

    pub(super) fn show_prompt(&mut self, ui: &Ui) {
        if let Some(job) = self.jobs.iter().find(|job| job.is_exclusive) {
            Modal::new(Id::unique("waiting"))
                .show(ui.ctx(), |ui| ui.add(egui::Label::new(format!("{}…", job.label)).extend()));
            return;
        }
        let Some(mut prompt) = self.prompt.take() else { return };
        let id = Id::unique(("prompt", std::mem::discriminant(&prompt)));
        let frame = egui::Frame::popup(ui.style()).inner_margin(16).corner_radius(10);
        let shown = Modal::new(id)
            .area(Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 110.0]))
            .frame(frame)
            .show(ui.ctx(), |ui| {
                ui.set_width(if matches!(prompt, Prompt::Palette(_) | Prompt::Keys) {
                    520.0
                } else {
                    400.0
                });
                self.ask(ui, &mut prompt)
            });
        if shown.inner.is_none() && !shown.should_close() {
            self.prompt = Some(prompt);
        } else {
            ui.ctx().request_repaint();
        }
    }
}
