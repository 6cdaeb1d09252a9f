//! Divides input into gestures, and keeps fast typing in order.

use egui::{Context, Event, InputState, Key, RawInput};

/// A key that does something other than edit the word being typed.
fn is_order(event: &Event) -> bool {
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            matches!(key, Key::Enter | Key::Tab | Key::Escape | Key::ArrowUp | Key::ArrowDown)
                || modifiers.command
                || modifiers.alt
        }
        Event::Cut | Event::Paste(_) => true,
        _ => false,
    }
}

/// Whether this frame's edits begin a new undo step: a stroke, a drag, a command or a typed word.
pub fn begins_gesture(input: &InputState) -> bool {
    let begins_word =
        |event: &Event| matches!(event, Event::Text(text) if text.starts_with(char::is_whitespace));
    input.pointer.any_pressed()
        || input.events.iter().any(|event| is_order(event) || begins_word(event))
}

pub fn ends_gesture(input: &InputState) -> bool {
    input.pointer.any_released() || input.events.iter().any(is_order)
}

/// Events that wait for a later frame.
///
/// A key such as Enter, or a click, changes which field has the keyboard. Were it handled in one frame with
/// the letters around it, they would land in the wrong field.
#[derive(Default)]
pub struct HeldBack(Vec<Event>);

impl HeldBack {
    pub fn pace(&mut self, context: &Context, input: &mut RawInput) {
        self.0.append(&mut input.events);
        let stands_alone = |event: &Event| {
            is_order(event)
                || matches!(
                    event,
                    Event::PointerButton { .. }
                        | Event::Key { key: Key::Backspace, pressed: true, .. }
                )
        };
        let is_typing =
            |event: &Event| matches!(event, Event::Text(_) | Event::Key { pressed: true, .. });
        let taken = match self.0.iter().position(stands_alone) {
            Some(index) if self.0[..index].iter().any(is_typing) => index,
            Some(index) => index + 1,
            None => self.0.len(),
        };
        input.events = self.0.drain(..taken).collect();
        if !self.0.is_empty() {
            context.request_repaint();
        }
    }
}
