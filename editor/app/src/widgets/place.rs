//! Fields that name a place: from a list, or by a click on the map.

use egui::{Response, Ui, vec2};
use lucide_icons::Icon;
use tilesaga_project::{Kind, Name, Named, Object, ObjectKind, Place, Point, unused_name};

use super::map_popup::{likely_map, pick_tile};
use super::{Picker, form, icon_button, reference};
use crate::desk::Desk;
use crate::theme::ROW;

/// The object on a tile, a bare place before any other. If there is none, a place is made.
fn place_at(desk: &mut Desk<'_>, map: Name, tile: Point, wanted: &str) -> Option<Place> {
    let project = desk.project();
    let objects = &project.maps.get(&map)?.objects;
    let there = objects.iter().filter(|(_, object)| object.position == tile);
    if let Some((name, _)) = there.min_by_key(|(_, object)| object.kind != ObjectKind::Place) {
        return Some(Place::new(map, name.clone()));
    }
    let name = unused_name(if wanted.is_empty() { "place" } else { wanted }, |name| {
        objects.contains(name)
    });
    let named = Named::Object { map: map.clone(), object: Name::default() };
    project.check_name(&named, &name).map_err(|error| desk.notice(error.to_string())).ok()?;
    let object = Object::new(ObjectKind::Place, tile, Vec::new());
    desk.edit("New place", |project| {
        project.maps.get_mut(&map).map(|map| map.objects.insert(name.clone(), object))
    })?;
    Some(Place::new(map, name))
}

fn from_the_map(opener: &Response, desk: &mut Desk<'_>, current: &Place) -> Option<Place> {
    let memory = opener.id.with("name");
    let kept = opener.ctx.data(|data| data.get_temp::<Name>(memory));
    let mut name = kept.filter(|_| !opener.clicked()).unwrap_or_default();
    let marked = desk.project().object(current).map(|object| object.position);
    let picked = pick_tile(opener, desk, (&current.map, marked), |ui| {
        ui.label("Click an object, or an empty tile to make a place called");
        let field = ui.allocate_ui(vec2(160.0, ROW), |ui| {
            form::name_field(ui, "Name of a new place", &mut name, "place")
        });
        if ui.memory(|memory| memory.focused().is_none_or(|id| id == opener.id)) {
            field.inner.request_focus();
        }
        ui.data_mut(|data| data.insert_temp(memory, name.clone()));
    });
    picked.and_then(|(map, tile)| place_at(desk, map, tile, name.trim()))
}

/// Gives what is picked. Picking `none`, if that is offered, gives a place without a name.
fn choose(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    label: &str,
    none: Option<&str>,
    place: &Place,
) -> Option<Place> {
    let project = desk.project();
    let map = likely_map(ui.ctx(), &project, &place.map);
    let objects =
        || project.maps.get(&map).iter().flat_map(|map| map.objects.keys().cloned()).collect();
    form::row(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let picker = Picker::new(label, &place.place)
            .missing(project.object(place).is_none())
            .width(ui.available_width() - ROW - 2.0);
        let listed = none.into_iter().fold(picker, Picker::or_none).show(ui, objects);
        let opener = icon_button(ui, Icon::MapPin, &format!("{label}: pick on the map"));
        from_the_map(&opener, desk, place).or(listed.map(|name| Place::new(map.clone(), name)))
    })
}

pub fn required(ui: &mut Ui, desk: &mut Desk<'_>, label: &str, place: &mut Place) {
    if let Some(picked) = choose(ui, desk, label, None, place) {
        (place.map, place.place) = (picked.map, picked.place);
    }
}

/// A place that can be left out, in which case it reads as `none`.
pub fn optional(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    label: &str,
    none: &str,
    place: &mut Option<Place>,
) {
    if let Some(picked) = choose(ui, desk, label, Some(none), &place.clone().unwrap_or_default()) {
        *place = Some(picked).filter(|picked| !picked.place.is_empty());
    }
}

/// Where a teleport leads.
pub fn place_form(ui: &mut Ui, desk: &mut Desk<'_>, place: &mut Place) {
    reference::required(ui, desk, "To map", Kind::Map, &mut place.map);
    required(ui, desk, "To place", place);
}
