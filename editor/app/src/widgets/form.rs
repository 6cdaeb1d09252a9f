//! Labelled fields.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{
    Align, DragValue, Frame, Label, Layout, Margin, Response, RichText, Stroke, TextEdit, Ui, vec2,
};
use tilesaga_project::{Keyword, Kind, Name, Point, Project};

use super::Picker;
use crate::theme::{ROW, colours};

const LABEL_WIDTH: f32 = 92.0;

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
    let mut draft = *value;
    let response = ui
        .add(DragValue::new(&mut draft).range(range).clamp_existing_to_range(false).speed(0.2))
        .accessible_name(name);
    if response.changed() {
        *value = draft;
    }
    response
}

pub fn number<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    range: RangeInclusive<T>,
    unit: &str,
) {
    row(ui, label, |ui| {
        drag(ui, label, value, range);
        ui.add(Label::new(RichText::new(unit).weak()).truncate());
    });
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

pub fn reference_field(ui: &mut Ui, name: &str, project: &Project, kind: Kind, value: &mut Name) {
    if let Some(picked) =
        Picker::new(name, value).missing(!project.has(kind, value)).show(ui, || project.names(kind))
    {
        *value = picked;
    }
}

pub fn reference(ui: &mut Ui, label: &str, project: &Project, kind: Kind, value: &mut Name) {
    row(ui, label, |ui| reference_field(ui, label, project, kind, value));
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

pub fn optional(ui: &mut Ui, label: &str, project: &Project, kind: Kind, value: &mut Option<Name>) {
    optional_among(ui, label, value, "None", || project.names(kind));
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
