//! Labelled fields.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{
    Align, Button, DragValue, Frame, Label, Layout, Margin, Response, RichText, Stroke, TextEdit,
    TextWrapMode, Ui, vec2,
};
use lucide_icons::Icon;
use tilesaga_project::{Keyword, Name, Point, Ticks};

use super::{Picker, icon, icon_button};
use crate::theme::{ROW, colours};

const LABEL_WIDTH: f32 = 92.0;
const NUMBER_WIDTH: f32 = 50.0;
/// How much a number changes for each point that it is dragged.
const SLOWEST_DRAG: f64 = 0.2;
const MOST_TICKS: u32 = 100_000_000;

pub fn row<T>(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui) -> T) -> T {
    let shown = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(
            vec2(LABEL_WIDTH, ROW),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.add(Label::new(RichText::new(label).weak()).truncate());
            },
        );
        ui.push_id(label, add).inner
    });
    shown.inner
}

/// A text field in the editor's style, as wide as there is room.
pub fn field<'t>(ui: &Ui, edit: TextEdit<'t>) -> TextEdit<'t> {
    let frame = Frame::new()
        .fill(colours(ui).field)
        .stroke(Stroke::new(1.0, colours(ui).line))
        .corner_radius(5)
        .inner_margin(Margin::symmetric(6, 3));
    edit.frame(frame).desired_width(f32::INFINITY)
}

/// Adds a text field, ringed while it has the keyboard.
pub fn add_field(ui: &mut Ui, name: &str, edit: TextEdit<'_>) -> Response {
    let response = ui.add(field(ui, edit)).accessible_name(name);
    ring(ui, &response);
    response
}

pub fn ring(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            5,
            Stroke::new(1.0, colours(ui).accent),
            egui::StrokeKind::Inside,
        );
    }
}

/// Gives a text field the keyboard, with its text selected or the cursor at the end.
pub fn focus(ui: &Ui, id: egui::Id, text: &str, select: bool) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let end = text.chars().count();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(if select { 0 } else { end }),
        CCursor::new(end),
    )));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}

/// Keeps this frame's Tab or arrow from moving the keyboard to another control.
///
/// A field's own filter does that only from its second frame with the keyboard, which is too late for a fast typist.
pub fn keep_focus(ui: &Ui) {
    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
}

pub fn text(ui: &mut Ui, label: &str, value: &mut String) -> Response {
    row(ui, label, |ui| add_field(ui, label, TextEdit::singleline(value)))
}

pub fn paragraph(ui: &mut Ui, name: &str, value: &mut String, rows: usize) -> Response {
    add_field(ui, name, TextEdit::multiline(value).desired_rows(rows).hint_text(name.to_owned()))
}

pub fn name_field(ui: &mut Ui, label: &str, value: &mut Name, hint: &str) -> Response {
    let mut text = value.to_string();
    let response = add_field(ui, label, TextEdit::singleline(&mut text).hint_text(hint.to_owned()));
    *value = text.into();
    response
}

/// A number without a label. One that a file put out of range stays as it is until it is changed.
pub fn drag<T: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    range: RangeInclusive<T>,
) -> Response {
    drag_at(ui, name, value, range, SLOWEST_DRAG)
}

fn drag_at<T: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    range: RangeInclusive<T>,
    speed: f64,
) -> Response {
    let mut draft = *value;
    let response = ui
        .add(DragValue::new(&mut draft).range(range).clamp_existing_to_range(false).speed(speed))
        .accessible_name(name);
    if response.changed() {
        *value = draft;
    }
    response
}

/// A number as wide as those above and below it. The larger it is, the faster it drags.
pub fn aligned<T: Numeric>(ui: &mut Ui, name: &str, value: &mut T, range: RangeInclusive<T>) {
    let usual = std::mem::replace(&mut ui.spacing_mut().interact_size.x, NUMBER_WIDTH);
    drag_at(ui, name, value, range, (value.to_f64().abs() / 100.0).max(SLOWEST_DRAG));
    ui.spacing_mut().interact_size.x = usual;
}

pub fn number<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    range: RangeInclusive<T>,
    unit: &str,
) {
    row(ui, label, |ui| {
        aligned(ui, label, value, range);
        ui.add(Label::new(RichText::new(unit).weak()).wrap());
    });
}

/// A span of game time, with what it comes to in turns.
pub fn ticks(ui: &mut Ui, label: &str, value: &mut Ticks, least: u32) {
    let unit = match *value {
        Ticks(0) => "ticks: no time".into(),
        Ticks::TURN => "ticks: 1 turn".into(),
        Ticks(ticks) => format!("ticks: {} turns", f64::from(ticks) / f64::from(Ticks::TURN.0)),
    };
    number(ui, label, &mut value.0, least..=MOST_TICKS, &unit);
}

/// A checkbox in line with the fields.
pub fn check(ui: &mut Ui, label: &str, value: &mut bool) -> Response {
    row(ui, "", |ui| ui.checkbox(value, label))
}

/// A colour held as 0xRRGGBB.
pub fn colour(ui: &mut Ui, label: &str, value: &mut u32) {
    row(ui, label, |ui| colour_button(ui, label, value));
}

/// A colour that can be left to the game.
pub fn optional_colour(ui: &mut Ui, label: &str, value: &mut Option<u32>) {
    const FIRST: u32 = 0xe0b050;
    row(ui, label, |ui| {
        let mut is_own = value.is_some();
        ui.checkbox(&mut is_own, "Its own").accessible_name(format!("{label}: its own"));
        *value = is_own.then_some(value.unwrap_or(FIRST));
        value.iter_mut().for_each(|colour| colour_button(ui, label, colour));
    });
}

fn colour_button(ui: &mut Ui, name: &str, value: &mut u32) {
    let [_, mut colour @ ..] = value.to_be_bytes();
    if ui.color_edit_button_srgb(&mut colour).accessible_name(name).changed() {
        *value = u32::from_be_bytes([0, colour[0], colour[1], colour[2]]);
    }
}

pub fn size<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    [width, height]: [&mut T; 2],
    range: RangeInclusive<T>,
    unit: &str,
) {
    row(ui, label, |ui| {
        drag(ui, &format!("{label} across"), width, range.clone());
        ui.weak("×");
        drag(ui, &format!("{label} down"), height, range);
        ui.weak(unit);
    });
}

pub fn point(ui: &mut Ui, label: &str, value: &mut Point, within: tilesaga_project::Area) {
    row(ui, label, |ui| {
        drag(ui, &format!("{label} x"), &mut value.x, within.min.x..=within.end.x - 1);
        drag(ui, &format!("{label} y"), &mut value.y, within.min.y..=within.end.y - 1);
    });
}

pub fn keyword_field<T: Keyword>(ui: &mut Ui, name: &str, value: &mut T, choices: &[T]) {
    let labels = || choices.iter().map(|choice| choice.label().into()).collect();
    if let Some(picked) = Picker::new(name, value.label()).show(ui, labels) {
        *value = choices.iter().copied().find(|choice| picked == choice.label()).unwrap_or(*value);
    }
}

pub fn keyword<T: Keyword>(ui: &mut Ui, label: &str, value: &mut T) {
    row(ui, label, |ui| keyword_field(ui, label, value, T::ALL));
}

/// A keyword, or none.
pub fn optional_keyword<T: Keyword>(ui: &mut Ui, label: &str, none: &str, value: &mut Option<T>) {
    let mut name = value.map(|value| Name::from(value.label()));
    let labels = || T::ALL.iter().map(|choice| choice.label().into()).collect();
    optional_among(ui, label, &mut name, none, labels);
    *value = T::ALL.iter().copied().find(|choice| name.as_deref() == Some(choice.label()));
}

/// One of some names, or none.
pub fn optional_among(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<Name>,
    none: &str,
    names: impl FnOnce() -> Vec<Name>,
) {
    let picked = row(ui, label, |ui| {
        Picker::new(label, value.as_deref().unwrap_or_default()).or_none(none).show(ui, names)
    });
    if let Some(picked) = picked {
        *value = Some(picked).filter(|name| !name.is_empty());
    }
}

/// Names that need no definition, picked from those in use or typed. `none` says what having none means.
pub fn tags(
    ui: &mut Ui,
    label: &str,
    none: &str,
    tags: &mut Vec<Name>,
    names: impl FnOnce() -> Vec<Name>,
) {
    let add = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        if tags.is_empty() {
            ui.weak(none);
        }
        tags.retain(|tag| {
            let chip = Button::new((tag.as_str(), icon(Icon::X).size(11.0).weak()));
            let chip = ui.add(chip.wrap_mode(TextWrapMode::Extend));
            !chip.accessible_name(format!("Remove {tag} from {label}")).clicked()
        });
        let name = format!("Add to {label}");
        let others = || names().into_iter().filter(|name| !tags.contains(name)).collect();
        let opener = icon_button(ui, Icon::Plus, &name);
        let picked = Picker::new(&name, "").or_new(true).under(&opener, others);
        let picked = picked.filter(|picked| !tags.contains(picked));
        tags.extend(picked);
    };
    row(ui, label, |ui| ui.vertical(|ui| ui.horizontal_wrapped(add)));
}

/// Any number of a table's names.
pub fn several(ui: &mut Ui, label: &str, names: Vec<Name>, value: &mut Vec<Name>) {
    super::section(ui, label, |_| ());
    let unknown: Vec<_> = value.iter().filter(|name| !names.contains(name)).cloned().collect();
    ui.horizontal_wrapped(|ui| {
        for name in names.into_iter().chain(unknown) {
            let mut is_on = value.contains(&name);
            if ui.checkbox(&mut is_on, name.as_str()).changed() {
                value.retain(|each| *each != name);
                value.extend(is_on.then_some(name));
            }
        }
    });
}
