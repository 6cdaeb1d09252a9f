//! The list of a map's layers, and the settings of the current one.

use egui::{Popup, PopupCloseBehavior, ScrollArea, Slider, Ui, UiBuilder};
use lucide_icons::Icon;
use tilesaga_project::map::{Layer, MAX_LAYERS, MAX_SIDE};
use tilesaga_project::{Area, Kind, Map, Point, unused_name};

use super::editor::Bench;
use crate::desk::Desk;
use crate::theme::{ROW, colours};
use crate::widgets::{
    ListRow, Picker, Reorder, conditions, form, hint, icon_button, reference, section,
};

pub fn ui(ui: &mut Ui, bench: &mut Bench<'_, '_>, current: &mut usize) {
    let (name, map) = (bench.name, bench.map.clone());
    let form = |desk: &mut Desk<'_>, map: &mut Map| {
        section(ui, "Layers", |ui| buttons(ui, desk, map, current));
        list(ui, desk, map, current);
    };
    bench.desk.revise("Change layers", &*map, form, |project, map| {
        project.maps.insert(name.clone(), map)
    });
}

fn buttons(ui: &mut Ui, desk: &Desk<'_>, map: &mut Map, current: &mut usize) {
    // The list shows the top layer first, so its "up" is toward the end.
    let (mut asked, count) = (None, map.layers.len());
    if count > 0 {
        Reorder::buttons(ui, "layer", count - 1 - *current, count, &mut asked);
    }
    map.layers.reverse();
    Reorder::apply(asked, &mut map.layers);
    map.layers.reverse();
    if let Some(Reorder::Move { to, .. }) = asked {
        *current = count - 1 - to;
    }
    ui.add_enabled_ui(count < MAX_LAYERS, |ui| {
        if let Some(mut copy) = map
            .layers
            .get(*current)
            .filter(|_| icon_button(ui, Icon::Copy, "Duplicate layer").clicked())
            .cloned()
        {
            copy.name =
                unused_name(&copy.name, |name| map.layers.iter().any(|layer| layer.name == name));
            *current += 1;
            map.layers.insert(*current, copy);
        }
        let image = Picker::new("Image", "")
            .under(&icon_button(ui, Icon::ImagePlus, "Add an image layer"), || {
                desk.project().names(Kind::Image)
            });
        if icon_button(ui, Icon::Plus, "Add a tile layer").clicked() || image.is_some() {
            let name = unused_name(image.as_deref().unwrap_or("Layer"), |name| {
                map.layers.iter().any(|layer| layer.name == name)
            });
            let mut layer = Layer::new(name, map);
            layer.image = image;
            *current = (*current + 1).min(map.layers.len());
            map.layers.insert(*current, layer);
        }
    });
}

fn list(ui: &mut Ui, desk: &mut Desk<'_>, map: &mut Map, current: &mut usize) {
    if map.layers.is_empty() {
        return hint(ui, "Add a layer to paint on.");
    }
    let height = ROW * map.layers.len().min(6) as f32;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        for (index, layer) in map.layers.iter_mut().enumerate().rev() {
            let symbol = match (&layer.image, layer.above_creatures) {
                _ if !layer.conditions.is_empty() => Icon::Flag,
                (Some(_), _) => Icon::Image,
                (None, true) => Icon::Trees,
                (None, false) => Icon::Grid2x2,
            };
            let row = ListRow {
                label: &layer.name,
                icon: Some((symbol, colours(ui).weak)),
                is_selected: index == *current,
                ..ListRow::default()
            }
            .show(ui);
            if row.clicked() {
                *current = index;
            }
            let ui = &mut ui.new_child(
                UiBuilder::new()
                    .id_salt(index)
                    .max_rect(row.rect)
                    .layout(egui::Layout::right_to_left(egui::Align::Center)),
            );
            let more = icon_button(ui, Icon::Ellipsis, &format!("Settings of {}", layer.name));
            layer.locked ^= icon_button(
                ui,
                if layer.locked { Icon::Lock } else { Icon::LockOpen },
                &format!("Lock {}", layer.name),
            )
            .clicked();
            layer.hidden ^= icon_button(
                ui,
                if layer.hidden { Icon::EyeOff } else { Icon::Eye },
                &format!("Hide {}", layer.name),
            )
            .clicked();
            // Its own flag, because the pickers within it take the one popup that egui remembers.
            let id = more.id.with("is open");
            let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false)
                ^ (more.clicked() || row.double_clicked());
            let closing = if Popup::is_any_open(ui.ctx()) {
                PopupCloseBehavior::IgnoreClicks
            } else {
                PopupCloseBehavior::CloseOnClickOutside
            };
            Popup::from_response(&more)
                .open_bool(&mut is_open)
                .close_behavior(closing)
                .accessible_name("Layer settings")
                .show(|ui| settings(ui, desk, layer));
            ui.data_mut(|data| data.insert_temp(id, is_open));
        }
    });
}

fn settings(ui: &mut Ui, desk: &mut Desk<'_>, layer: &mut Layer) {
    ui.set_width(310.0);
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 5.0);
    form::row(ui, "Name", |ui| form::name_field(ui, "Layer name", &mut layer.name, ""));
    form::row(ui, "Opacity", |ui| {
        ui.add(Slider::new(&mut layer.opacity, 0..=100).show_value(false))
            .accessible_name("Opacity slider");
        form::drag(ui, "Opacity", &mut layer.opacity, 0..=100);
        ui.weak("%");
    });
    if let Some(image) = &mut layer.image {
        reference::required(ui, desk, "Image", Kind::Image, image);
        form::point(
            ui,
            "Offset",
            &mut layer.image_offset,
            Area::around(Point::default(), i32::from(MAX_SIDE).pow(2)),
        );
    }
    ui.checkbox(&mut layer.above_creatures, "Drawn above creatures");
    conditions(ui, desk, "Exists if", &mut layer.conditions);
}
