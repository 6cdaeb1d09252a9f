//! The panel beside the object tool: what to place, and the selected object or else the map itself.

use egui::{Atom, Button, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;
use tilesaga_project::map::MAX_SIDE;
use tilesaga_project::{Keyword, Kind, Map, Name, Named, ObjectKind, Site};

use super::templates::kind_symbol;
use super::{Placing, crowds, inspector};
use crate::Command;
use crate::desk::{Desk, Request};
use crate::map::editor::Bench;
use crate::theme::{ROW, colours};
use crate::widgets::{ListRow, button, form, hint, icon, reference, section, title};

pub fn panel(ui: &mut Ui, bench: &mut Bench<'_, '_>, selected: &mut Option<Name>) {
    let special =
        [(Placing::Start, Icon::Flag, "Start"), (Placing::Link, Icon::Link, "Two-way link")];
    let kinds =
        ObjectKind::ALL.iter().map(|&kind| (Placing::Kind(kind), kind_symbol(kind), kind.label()));
    let choices: Vec<_> = special.into_iter().chain(kinds).collect();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding.x = 5.0;
        let columns = ((ui.available_width() / 104.0) as usize).max(1);
        let size = vec2((ui.available_width() + 3.0) / columns as f32 - 3.0, ROW);
        for row in choices.chunks(columns) {
            ui.horizontal(|ui| {
                for &(placing, symbol, label) in row {
                    let is_on = bench.kit.placing == Some(placing);
                    let face = (icon(symbol), RichText::new(label).size(12.0), Atom::grow());
                    let choice = Button::new(face).gap(3.0).truncate().selected(is_on);
                    if ui
                        .add_sized(size, choice)
                        .accessible_name(format!("Place: {label}"))
                        .clicked()
                    {
                        (bench.kit.placing, bench.kit.link_from) =
                            (Some(placing).filter(|_| !is_on), None);
                    }
                }
            });
        }
    });
    ui.separator();
    ScrollArea::vertical().id_salt(&*selected).auto_shrink(false).show(ui, |ui| match selected {
        Some(object) => inspector::ui(ui, bench, object),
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
    let list = ScrollArea::vertical().min_scrolled_height(8.0 * ROW);
    list.show_rows(ui, ROW, map.objects.len(), |ui, rows| {
        for (key, object) in map.objects.iter().skip(rows.start).take(rows.len()) {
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
