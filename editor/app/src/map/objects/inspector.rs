//! An object's short form, and beneath it the states and hooks that the form stands for.

use egui::style::ScrollAnimation;
use egui::{Align, CollapsingHeader, Ui};
use lucide_icons::Icon;
use tilesaga_project::*;

use super::kinds::{fresh, kind_symbol};
use super::states::{self, Setting};
use super::{Placing, instance, short_form};
use crate::Command;
use crate::desk::{Desk, Request};
use crate::map::editor::Bench;
use crate::widgets::{button, finding_cards, form, hint, title};

/// The form of an object that is no instance, on a map or as a template.
fn definition(ui: &mut Ui, desk: &mut Desk<'_>, setting: &Setting<'_>, object: &mut Object) {
    ui.push_id("short form", |ui| short_form::ui(ui, desk, setting, object));
    if matches!(object.kind, ObjectKind::Place | ObjectKind::Route) && object.states.is_empty() {
        return;
    }
    ui.add_space(4.0);
    let count = object.states.len();
    let shown = CollapsingHeader::new("States and hooks")
        .default_open(short_form::is_plain(object.kind) && object.states.len() != 1)
        .show_unindented(ui, |ui| states::ui(ui, desk, setting, object));
    // Unfolding the states would happen out of sight, and a second state takes the short form away.
    let (header, layout) = (&shown.header_response, (count, shown.openness));
    let memory = header.id.with("layout");
    if ui.data(|data| data.get_temp(memory)).is_some_and(|before: (usize, f32)| before != layout) {
        header.scroll_to_me_animation(Some(Align::TOP), ScrollAnimation::none());
    }
    ui.data_mut(|data| data.insert_temp(memory, layout));
    if shown.fully_closed() && setting.neighbours.is_some() {
        let findings = desk.checked.at(&setting.site);
        finding_cards(ui, desk, findings.filter(|each| each.state.is_some()));
    }
}

pub fn template_form(ui: &mut Ui, desk: &mut Desk<'_>, name: &Name, template: &mut Object) {
    let (mut kind, fields) = (template.kind, template.fields());
    form::keyword(ui, "Kind", &mut kind);
    if kind != template.kind {
        *template =
            Object { id: template.id.take(), ..fresh(&desk.project(), kind, Point::default()) };
        return;
    }
    let site = Site::Definition(Kind::Template, name.clone());
    let setting = &Setting { name, site, neighbours: None, applying: None };
    definition(ui, desk, setting, template);
    instance::carry_overrides(desk, name, &fields, &template.fields());
}

fn stops(ui: &mut Ui, route: &mut Object, placing: &mut Option<Placing>) {
    ui.horizontal(|ui| {
        ui.label(format!("{} stops", route.stops.len() + 1));
        if button(ui, Icon::Plus, "Add stops").clicked() {
            *placing = Some(Placing::Stops);
        }
        if button(ui, Icon::X, "Remove the last").clicked() {
            route.stops.pop();
        }
    });
}

fn verdict(object: &Object, applying: Option<usize>, is_supposing: bool) -> String {
    let when = if is_supposing { "With these values" } else { "In a new game" };
    match (applying, object.states.len()) {
        (None, _) => format!("{when}, it is absent."),
        (Some(_), 1) => format!("{when}, it is present."),
        (Some(index), count) => format!("{when}, state {} of {count} applies.", index + 1),
    }
}

pub fn ui(ui: &mut Ui, bench: &mut Bench<'_, '_>, name: &Name) {
    let (cast, map, map_name) = (bench.cast(), bench.map.clone(), bench.name);
    let Some((object, whole)) = map.objects.get(name).zip(cast.objects.get(name)) else { return };
    let named = Named::Object { map: map_name.clone(), object: name.clone() };
    title(ui, bench.desk, kind_symbol(whole.kind), named);
    let applying = cast.figure(name, whole).applying;
    if !whole.states.is_empty() {
        hint(ui, verdict(whole, applying, bench.kit.is_supposing));
    }
    let site = Site::Object { map: map_name.clone(), object: name.clone() };
    // Those about one of its own states are shown on that state.
    let findings = bench.desk.checked.at(&site);
    let general = findings.filter(|each| object.template.is_some() || each.state.is_none());
    finding_cards(ui, bench.desk, general);
    let (neighbours, placing) = (Some(&cast.objects), &mut bench.kit.placing);
    let setting = &Setting { name, site, neighbours, applying };
    let form = |desk: &mut Desk<'_>, object: &mut Object| {
        form::point(ui, "Position", &mut object.position, map.area());
        match object.template {
            Some(_) => instance::ui(ui, desk, setting, object),
            None => definition(ui, desk, setting, object),
        }
        if whole.kind == ObjectKind::Route {
            stops(ui, object, placing);
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            if object.template.is_none() && button(ui, Icon::Stamp, "Make a template").clicked() {
                instance::make_template(desk, name, object);
            }
            if button(ui, Icon::Trash2, "Delete object").clicked() {
                desk.ask(Request::Run(Command::Delete));
            }
        });
    };
    let store = |project: &mut Project, object| {
        if let Some(map) = project.maps.get_mut(map_name) {
            map.objects.insert(name.clone(), object);
        }
    };
    bench.desk.revise("Change an object", object, form, store);
}
