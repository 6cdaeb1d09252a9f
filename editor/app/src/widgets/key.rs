//! A key, chosen by pressing it.

use egui::{Event, Key, RichText, Ui};
use lucide_icons::Icon;

use tilesaga_player::is_game_key;
use tilesaga_project::Name;

use super::{form, icon_button};
use crate::theme::colours;

/// The field waits for a key for as long as it has the keyboard.
#[derive(Clone, Default)]
struct Waiting {
    refusal: String,
}

fn is_modifier(key: Key) -> bool {
    use Key::*;
    [ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight]
        .contains(&key)
}

/// Takes this frame's keys from the rest of the window. Gives the first, or why it will not do.
fn take_key(ui: &Ui) -> Option<Result<Key, String>> {
    form::keep_focus(ui);
    let is_press = |event: &mut Event| matches!(event, Event::Key { pressed: true, .. });
    let presses: Vec<_> = ui.input_mut(|input| input.events.extract_if(.., is_press).collect());
    presses.into_iter().find_map(|event| match event {
        Event::Key { key, repeat: false, modifiers, .. } if !is_modifier(key) => {
            Some(if modifiers.any() {
                Err("A button takes one key, without Ctrl, Alt or Shift.".into())
            } else if is_game_key(key) {
                Err(format!("The game itself uses {}. Press another key.", key.name()))
            } else {
                Ok(key)
            })
        }
        _ => None,
    })
}

pub fn key_field(ui: &mut Ui, label: &str, value: &mut Name) {
    let memory = ui.scope_id().with(label);
    let kept: Option<(egui::Id, Waiting)> = ui.data_mut(|data| {
        let kept = data.get_temp(memory);
        data.remove::<(egui::Id, Waiting)>(memory);
        kept
    });
    let has_keyboard = |(id, _): &(egui::Id, _)| ui.memory(|memory| memory.has_focus(*id));
    let mut waiting = kept.filter(has_keyboard).map(|(_, waiting)| waiting);
    match waiting.as_ref().and_then(|_| take_key(ui)) {
        Some(Ok(key)) => (*value, waiting) = (key.name().into(), None),
        Some(Err(refusal)) => waiting = Some(Waiting { refusal }),
        None => {}
    }
    let face = form::row(ui, label, |ui| {
        let shown = match (&waiting, value.as_str()) {
            (Some(_), _) => "Press a key, or Escape",
            (None, "") => "Choose a key…",
            (None, key) => key,
        };
        let face = egui::Button::new((super::icon(Icon::Keyboard), shown));
        let face = ui.add(face.selected(waiting.is_some())).accessible_name(label);
        if !value.is_empty() && icon_button(ui, Icon::X, "Remove the key").clicked() {
            *value = Name::default();
        }
        face
    });
    if face.clicked() {
        face.request_focus();
        waiting = Some(Waiting::default());
    }
    let fault = match (&waiting, Key::from_name(value)) {
        (Some(waiting), _) => waiting.refusal.clone(),
        (None, Some(key)) if is_game_key(key) => format!("The game itself uses {value}."),
        (None, None) if !value.is_empty() => format!("There is no key called {value}."),
        (None, _) => String::new(),
    };
    if !fault.is_empty() {
        ui.label(RichText::new(fault).size(12.0).color(colours(ui).error));
    }
    if let Some(waiting) = waiting {
        ui.data_mut(|data| data.insert_temp(memory, (face.id, waiting)));
    }
}
