//! The table of templates.

use egui::Ui;
use tilesaga_project::{Keyword, Name, Object, Project, Table};

use super::sheet::Heading::{self, Number, Text};
use super::sheet::Record;
use crate::desk::Desk;
use crate::map::template_form;
use crate::widgets::joined;

impl Record for Object {
    const PURPOSE: &str =
        "A template is one object that is placed many times. Any object on a map can become one.";
    const HEADINGS: &[Heading] = &[Text("Kind"), Text("Holds"), Number("States"), Number("Placed")];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.templates
    }

    fn cells(&self, project: &Project, name: &Name) -> Vec<String> {
        let objects = project.maps.iter().flat_map(|(_, map)| map.objects.iter());
        let placed = objects.filter(|(_, object)| object.template.as_ref() == Some(name));
        vec![
            self.kind.label().into(),
            joined(self.contents.iter().map(|each| &each.item)),
            self.states.len().to_string(),
            placed.count().to_string(),
        ]
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, name: &Name) {
        template_form(ui, desk, name, self);
    }
}
