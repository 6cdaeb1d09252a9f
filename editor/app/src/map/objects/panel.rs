//! The panel beside the object tool: what to place, and the selected object or else the map itself.

use egui::{Atom, Button, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;
use tilesaga_project::map::MAX_SIDE;
use tilesaga_project::{Keyword, Kind, Map, Name, Named, ObjectKind, Project, Site};

use super::kinds::kind_symbol;
use super::{Placing, crowds, inspector};
use crate::Command;
use crate::desk::{Desk, Request};
use crate::map::Kit;
use crate::map::editor::Bench;
use crate::theme::{ROW, colours};
use crate::widgets::{ListRow, button, form, hint, icon, reference, section, title};

/// More rows of templates than this scroll.
const TEMPLATE_ROWS: f32 = 2.5;
const GAP: f32 = 3.0;
/// The least width of a button with a label.
const LABELLED: f32 = 102.0;

type Choice<'a> = (Placing, Icon, &'a str);

fn palette_row<'a>(
    ui: &mut Ui,
    kit: &mut Kit,
    width: f32,
    choices: impl Iterator<Item = Choice<'a>>,
) {
    ui.horizontal(|ui| {
        for (placing, symbol, label) in choices {
            let is_on = kit.placing.as_ref() == Some(&placing);
            let verb =
                if matches!(placing, Placing::Template(_)) { "Place template" } else { "Place" };
            let choice = match width < LABELLED {
                true => Button::new(icon(symbol)),
                false => Button::new((icon(symbol), RichText::new(label).size(11.5), Atom::grow())),
            };
            let choice = ui.add_sized(vec2(width, ROW), choice.gap(2.0).truncate().selected(is_on));
            if choice.accessible_name(format!("{verb}: {label}")).on_hover_text(label).clicked() {
                (kit.placing, kit.link_from) = (Some(placing).filter(|_| !is_on), None);
            }
        }
    });
}

/// A compact palette shows the kinds as icons, to leave room for a form.
fn palette(ui: &mut Ui, project: &Project, kit: &mut Kit, is_compact: bool) {
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    ui.spacing_mut().button_padding.x = 3.0;
    ui.spacing_mut().interact_size.x = ROW;
    let room = ui.available_width() + GAP;
    let width = |columns: usize| room / columns as f32 - GAP;
    let columns = ((room / (LABELLED + GAP)) as usize).max(1);
    let special =
        [(Placing::Start, Icon::Flag, "Start"), (Placing::Link, Icon::Link, "Two-way link")];
    let kinds =
        ObjectKind::ALL.iter().map(|&kind| (Placing::Kind(kind), kind_symbol(kind), kind.label()));
    let choices = Vec::from_iter(special.into_iter().chain(kinds));
    let across = if is_compact { choices.len().div_ceil(2) } else { columns };
    for row in choices.chunks(across) {
        palette_row(ui, kit, width(across), row.iter().cloned());
    }
    let rows = project.templates.len().div_ceil(columns);
    if rows > 0 {
        ui.separator();
        let area = ScrollArea::vertical().id_salt("templates").min_scrolled_height(0.0);
        area.max_height(TEMPLATE_ROWS * (ROW + GAP)).show_rows(ui, ROW, rows, |ui, rows| {
            let mut names = project.templates.keys().skip(rows.start * columns);
            for _ in rows {
                let row = names.by_ref().take(columns);
                let choices =
                    row.map(|name| (Placing::Template(name.clone()), Icon::Stamp, &**name));
                palette_row(ui, kit, width(columns), choices);
            }
        });
    }
}

pub fn panel(ui: &mut Ui, bench: &mut Bench<'_, '_>, selected: &mut Option<Name>) {
    ui.scope(|ui| palette(ui, &bench.desk.project(), bench.kit, selected.is_some()));
    ui.separator();
    ScrollArea::vertical().id_salt(&*selected).auto_shrink(false).show(ui, |ui| match selected {
        Some(object) => _ = ui.push_id(&*object, |ui| inspector::ui(ui, bench, object)),
        None => map_settings(ui, bench),
    });
}

fn map_settings(ui: &mut Ui, bench: &mut Bench<'_, '_>) {
    let (name, map) = (bench.name, bench.map.clone());
    title(ui, bench.desk, Icon::Map, Named::Definition(Kind::Map, name.clone()));
    let form = |desk: &mut Desk<'_>, map: &mut Map| {
        form::row(ui, "Size", |ui| {
            ui.label(format!("{} × {} tiles", map.area().width(), map.area().height()));
            if button(ui, Icon::Scaling, "Resize…").clicked() {
                desk.ask(Request::Run(Command::ResizeMap));
            }
        });
        form::size(
            ui,
            "Tile size",
            [&mut map.tile_width, &mut map.tile_height],
            1..=MAX_SIDE,
            "pixels",
        );
        ui.checkbox(&mut map.fog, "The player sees only what is in view");
        if map.fog {
            form::number(ui, "Ambient light", &mut map.ambient, 0..=100, "%");
        }
        reference::optional_or(
            ui,
            desk,
            "Music",
            Kind::Sound,
            "Whatever is playing",
            &mut map.music,
        );
        crowds::ui(ui, desk, &mut map.crowds);
    };
    bench.desk.revise("Change the map's settings", &*map, form, |project, map| {
        project.maps.insert(name.clone(), map)
    });
    section(ui, "Objects", |_| ());
    if map.objects.is_empty() {
        hint(ui, "Choose a kind above, then click the map.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let objects = bench.cast().objects;
    let list = ScrollArea::vertical().min_scrolled_height(8.0 * ROW);
    list.show_rows(ui, ROW, objects.len(), |ui, rows| {
        for (key, object) in objects.iter().skip(rows.start).take(rows.len()) {
            let icon = Some((kind_symbol(object.kind), colours(ui).weak));
            if (ListRow {
                label: key,
                detail: &object.position.to_string(),
                icon,
                ..ListRow::default()
            })
            .show(ui)
            .clicked()
            {
                bench.desk.go(Site::Object { map: name.clone(), object: key.clone() });
            }
        }
    });
}
