//! Instances of templates: making one of an object, and the form in which it differs from its template.

use egui::{TextEdit, Ui};
use lucide_icons::Icon;
use tilesaga_project::*;

use super::short_form;
use super::states::{self, Setting};
use crate::desk::Desk;
use crate::theme::ROW;
use crate::widgets::{button, form, hint, icon_button, place_form, reference, section};

/// Moves what an object is into a new template, of which it becomes the first instance.
pub fn make_template(desk: &mut Desk<'_>, stem: &Name, object: &mut Object) {
    // "chest2" is only the second on its map, and makes the template "chest".
    let stem = Some(stem.trim_end_matches(|c: char| c.is_ascii_digit()).trim())
        .filter(|stem| !stem.is_empty());
    let name = desk.project().free_name(Kind::Template, stem.unwrap_or("template"));
    let template = Object {
        id: Some(Id::random()),
        position: Point::default(),
        stops: Vec::new(),
        owner: None,
        ..object.clone()
    };
    if desk
        .edit("Make a template", |project| project.templates.insert(name.clone(), template))
        .is_some()
    {
        desk.notice(format!("The template {name} is now among the things to place."));
        *object = Object {
            id: object.id.take(),
            owner: object.owner.take(),
            stops: std::mem::take(&mut object.stops),
            template: Some(name),
            ..Object::new(object.kind, object.position, Vec::new())
        };
    }
}

fn sort_of(field: &Filling) -> String {
    match field {
        Filling::Name(kind, _) => kind.label()[..1].to_uppercase() + &kind.label()[1..],
        Filling::Place(_) => "Place".into(),
        Filling::Neighbour(_) => "Object".into(),
        Filling::Text(_) => "Text".into(),
    }
}

/// When an edit to a template replaces a field, hands the overrides of the old one to the new.
pub fn carry_overrides(
    desk: &mut Desk<'_>,
    template: &Name,
    before: &[Filling],
    after: &[Filling],
) {
    let [new] = Vec::from_iter(after.iter().filter(|field| !before.contains(field)))[..] else {
        return;
    };
    for (map, objects) in desk.project().maps.iter().map(|(name, map)| (name, &map.objects)) {
        for (name, object) in
            objects.iter().filter(|(_, it)| it.template.as_ref() == Some(template))
        {
            let is_stranded = |each: &Override| {
                !after.contains(&each.field) && sort_of(&each.field) == sort_of(new)
            };
            if let Some(index) = object.overrides.iter().position(is_stranded) {
                desk.edit(&format!("Change {template}"), |project| {
                    let object = project.maps.get_mut(map)?.objects.get_mut(name)?;
                    object.overrides.get_mut(index).map(|each| each.field = new.clone())
                });
            }
        }
    }
}

fn filling(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    setting: &Setting<'_>,
    label: &str,
    value: &mut Filling,
) {
    match value {
        Filling::Name(kind, name) => reference::required(ui, desk, label, *kind, name),
        Filling::Place(place) => place_form(ui, desk, place),
        Filling::Neighbour(name) => {
            let mut picked = Some(name.clone());
            states::neighbour(ui, label, "Keep it", setting, |_| true, &mut picked);
            *name = picked.unwrap_or(name.clone());
        }
        Filling::Text(text) => {
            form::row(ui, label, |ui| {
                form::add_field(ui, label, TextEdit::multiline(text).desired_rows(1))
            });
        }
    }
}

fn overrides(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    setting: &Setting<'_>,
    fields: &[Filling],
    overrides: &mut Vec<Override>,
) {
    for (index, field) in fields.iter().enumerate() {
        let sort = sort_of(field);
        let label = match fields[..index].iter().filter(|each| sort_of(each) == sort).count() {
            0 => sort,
            earlier => format!("{sort} {}", earlier + 1),
        };
        let own = overrides.iter().position(|each| each.field == *field);
        let mut value = own.map_or(field, |own| &overrides[own].value).clone();
        let row = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - ROW - ui.spacing().item_spacing.x);
                filling(ui, desk, setting, &label, &mut value);
            });
            if own.is_some()
                && icon_button(ui, Icon::RotateCcw, &format!("Reset {label}")).clicked()
            {
                value = field.clone();
            }
        };
        ui.push_id(&label, |ui| ui.horizontal_top(row));
        match (own, value == *field) {
            (Some(own), true) => _ = overrides.remove(own),
            (Some(own), false) => overrides[own].value = value,
            (None, false) => {
                overrides.push(Override { field: field.clone(), value, ..Override::default() })
            }
            (None, true) => {}
        }
    }
}

pub fn ui(ui: &mut Ui, desk: &mut Desk<'_>, setting: &Setting<'_>, object: &mut Object) {
    let project = &desk.project();
    let Some(name) = &mut object.template else { return };
    reference::required(ui, desk, "Template", Kind::Template, name);
    let name = name.clone();
    let Some(template) = project.templates.get(&name) else {
        return hint(ui, "There is no such template. Choose another.");
    };
    ui.horizontal(|ui| {
        if button(ui, Icon::Pencil, "Edit the template").clicked() {
            desk.go(Site::Definition(Kind::Template, name));
        }
        let differs = !object.overrides.is_empty() || !object.contents.is_empty();
        if ui.add_enabled_ui(differs, |ui| button(ui, Icon::RotateCcw, "Reset")).inner.clicked() {
            (object.overrides, object.contents) = Default::default();
        }
        let detach = button(ui, Icon::Unlink, "Detach");
        if detach.on_hover_text("Keeps it as it is, no longer following the template").clicked() {
            *object = Object { template: None, ..object.expanded(project).into_owned() };
        }
    });
    if object.template.is_none() {
        return;
    }
    let before = object.expanded(project).into_owned();
    let mut whole = before.clone();
    short_form::contents(ui, desk, setting, &mut whole);
    if whole.contents != before.contents {
        object.contents =
            if whole.contents == template.contents { Vec::new() } else { whole.contents };
    }
    if whole.owner != before.owner {
        object.owner = whole.owner;
    }
    let fields = template.fields();
    if !fields.is_empty() {
        section(ui, "In this one", |_| ());
        overrides(ui, desk, setting, &fields, &mut object.overrides);
    }
}
