//! Fields that name a definition. They show its picture, lead to it, and can make a new one.

use egui::{Color32, Rect, Ui};
use lucide_icons::Icon;
use tilesaga_player::canvas::Batch;
use tilesaga_project::map::Flip;
use tilesaga_project::{ItemCount, Keyword, Kind, MAX_ITEMS, Name, Named, Point, Site};
use tilesaga_scene::Quad;

use super::{Picker, Reorder, form, hint, icon_button, section};
use crate::database::{MapSize, create};
use crate::desk::{Desk, Request};
use crate::theme::{ROW, swatch};

pub fn has_portrait(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Sprite | Creature | Item | Button | Terrain | Effect | Speaker | Image)
}

/// Paints a definition's sprite, image or colour, if it has one.
pub fn portrait(ui: &Ui, desk: &mut Desk<'_>, kind: Kind, name: &str, rect: Rect) {
    let project = desk.project();
    let sprite = match kind {
        Kind::Sprite => Some(name),
        Kind::Creature => project.creatures.get(name).and_then(|each| each.sprite.as_deref()),
        Kind::Item => project.items.get(name).and_then(|each| each.sprite.as_deref()),
        Kind::Button => project.buttons.get(name).and_then(|each| each.sprite.as_deref()),
        _ => None,
    };
    let colour = match kind {
        Kind::Terrain => project.terrains.get(name).map(|each| each.colour),
        Kind::Effect => project.effects.get(name).map(|each| each.colour),
        _ => None,
    };
    let image = match kind {
        Kind::Image => Some(name.into()),
        Kind::Speaker => project.speakers.get(name).and_then(|each| each.portrait("").cloned()),
        _ => None,
    };
    if let Some(source) = image.and_then(|image| desk.art.whole(&image)) {
        let quad = Quad::standing(&source, Flip::default(), Point::default());
        Batch::new(ui.painter(), desk.textures).add_fitted(quad, rect, Color32::WHITE);
    } else if let Some(sprite) = sprite.and_then(|sprite| project.sprites.get(sprite)) {
        Batch::new(ui.painter(), desk.textures).add_portrait(desk.art, sprite, rect);
    } else if let Some(colour) = colour {
        ui.painter().rect_filled(rect.shrink(rect.width() * 0.2), 4, swatch(colour));
    }
}

/// Lets `show` open a picker on the definitions of a kind. A name that is new to its table is defined.
fn pick(
    desk: &mut Desk<'_>,
    kind: Kind,
    picker: Picker<'_>,
    show: impl FnOnce(Picker<'_>, &dyn Fn() -> Vec<Name>) -> Option<Name>,
) -> Option<Name> {
    let project = desk.project();
    // The others need an image, a file or a size before they are of any use.
    let can_be_made = !kind.has_folder() && kind != Kind::Sprite;
    let paint =
        std::cell::RefCell::new(|ui: &Ui, name: &str, rect| portrait(ui, desk, kind, name, rect));
    let paint = |ui: &Ui, name: &str, rect| paint.borrow_mut()(ui, name, rect);
    let picker = picker.or_new(can_be_made);
    let picker = if has_portrait(kind) { picker.pictured(&paint) } else { picker };
    let picked = show(picker, &|| project.names(kind))?;
    if !picked.is_empty() {
        define(desk, kind, &picked)?;
    }
    Some(picked)
}

/// Makes a definition, unless it exists. Gives nothing if that is refused.
pub fn define(desk: &mut Desk<'_>, kind: Kind, name: &Name) -> Option<()> {
    let project = desk.project();
    if project.has(kind, name) {
        return Some(());
    }
    let checked = project.check_name(&Named::Definition(kind, Name::default()), name);
    checked.map_err(|error| desk.notice(error.to_string())).ok()?;
    desk.edit(&format!("New {}", kind.label()), |project| {
        create(project, kind, name, MapSize::usual(project))
    })
}

/// A button of the caller's own opens the list.
pub fn under(button: &egui::Response, desk: &mut Desk<'_>, name: &str, kind: Kind) -> Option<Name> {
    pick(desk, kind, Picker::new(name, ""), |picker, names| picker.under(button, names))
}

/// A picker and the button that leads to what it names, with `spare` points left after them.
fn choose(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    kind: Kind,
    picker: Picker<'_>,
    spare: f32,
) -> Option<Name> {
    let current = Name::from(picker.current());
    let exists = desk.project().has(kind, &current);
    ui.spacing_mut().item_spacing.x = 2.0;
    let picker = picker.missing(!exists).width(ui.available_width() - ROW - 2.0 - spare);
    let picked = pick(desk, kind, picker, |picker, names| picker.show(ui, names));
    let label = kind.label();
    if exists {
        if icon_button(ui, Icon::ArrowUpRight, &format!("Go to {label} {current}")).clicked() {
            desk.go(Site::Definition(kind, current));
        }
    } else if kind.extensions().is_empty() {
        ui.add_space(ROW);
    } else if icon_button(ui, Icon::Download, &format!("Import {label}s…")).clicked() {
        desk.ask(Request::Create(kind));
    }
    picked
}

/// A reference without a label, with `spare` points left after it.
pub fn field(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    name: &str,
    kind: Kind,
    value: &mut Name,
    spare: f32,
) {
    if let Some(picked) = choose(ui, desk, kind, Picker::new(name, value), spare) {
        *value = picked;
    }
}

pub fn required(ui: &mut Ui, desk: &mut Desk<'_>, label: &str, kind: Kind, value: &mut Name) {
    form::row(ui, label, |ui| field(ui, desk, label, kind, value, 0.0));
}

/// A reference that can be left out, in which case it reads as `none`.
pub fn optional_or(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    label: &str,
    kind: Kind,
    none: &str,
    value: &mut Option<Name>,
) {
    let picker = Picker::new(label, value.as_deref().unwrap_or_default()).or_none(none);
    if let Some(picked) = form::row(ui, label, |ui| choose(ui, desk, kind, picker, 0.0)) {
        *value = Some(picked).filter(|name| !name.is_empty());
    }
}

pub fn optional(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    label: &str,
    kind: Kind,
    value: &mut Option<Name>,
) {
    optional_or(ui, desk, label, kind, "None", value);
}

/// A heading whose button picks something to add beneath it.
fn adding_section(ui: &mut Ui, desk: &mut Desk<'_>, heading: &str, kind: Kind) -> Option<Name> {
    let (name, mut added) = (format!("Add to {heading}"), None);
    section(ui, heading, |ui| {
        added = under(&icon_button(ui, Icon::Plus, &name), desk, &name, kind)
    });
    added
}

/// References in order. `empty` says what having none means.
pub fn list(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    heading: &str,
    kind: Kind,
    empty: &str,
    names: &mut Vec<Name>,
) {
    let added = adding_section(ui, desk, heading, kind);
    let (mut asked, count) = (None, names.len());
    let spare = (ROW + 2.0) * if count > 1 { 3.0 } else { 1.0 };
    ui.push_id(heading, |ui| {
        for (index, name) in names.iter_mut().enumerate() {
            let what = format!("{} {}", kind.label(), index + 1);
            ui.horizontal(|ui| {
                field(ui, desk, &what, kind, name, spare);
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    Reorder::buttons(ui, &what, index, count, &mut asked)
                });
            });
        }
        if count == 0 {
            hint(ui, empty);
        }
    });
    Reorder::apply(asked, names);
    names.extend(added);
}

/// Items, each with a count.
pub fn goods(ui: &mut Ui, desk: &mut Desk<'_>, heading: &str, goods: &mut Vec<ItemCount>) {
    let added = adding_section(ui, desk, heading, Kind::Item);
    ui.push_id(heading, |ui| {
        let mut number = 0;
        goods.retain_mut(|each| {
            number += 1;
            let line = ui.horizontal(|ui| {
                form::aligned(ui, &format!("Count {number}"), &mut each.count, 1..=MAX_ITEMS);
                field(ui, desk, &format!("Item {number}"), Kind::Item, &mut each.item, ROW + 2.0);
                !icon_button(ui, Icon::X, &format!("Remove item {number}")).clicked()
            });
            line.inner
        });
        if goods.is_empty() {
            hint(ui, "Nothing.");
        }
    });
    if let Some(item) = added {
        match goods.iter_mut().find(|each| each.item == item) {
            Some(same) => same.count = same.count.saturating_add(1).min(MAX_ITEMS),
            None => goods.push(ItemCount { item, ..ItemCount::default() }),
        }
    }
}
