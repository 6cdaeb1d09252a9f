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

/// A box that a click or a shortcut opens is asked for in one frame and measured in the next. Only then
/// can its field take letters.
const FRAMES_TO_OPEN: u8 = 2;

/// Events that wait for a later frame.
///
/// A key such as Enter, or a click, changes which field has the keyboard. Were it handled in one frame with
/// the letters around it, they would land in the wrong field, or in none.
#[derive(Default)]
pub struct HeldBack {
    events: Vec<Event>,
    /// The frames for which letters still wait, unless a field has the keyboard.
    opening: u8,
}

fn may_open_a_field(event: &Event) -> bool {
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            modifiers.command || matches!(key, Key::Enter | Key::F2)
        }
        Event::PointerButton { pressed, .. } => !pressed,
        _ => false,
    }
}

impl HeldBack {
    /// The place of the first letter, or of the key that types it.
    fn first_letter(&self) -> Option<usize> {
        let text = self.events.iter().position(|event| matches!(event, Event::Text(_)))?;
        let has_key = matches!(self.events[..text].last(), Some(Event::Key { pressed: true, .. }));
        Some(text - usize::from(has_key))
    }

    pub fn pace(&mut self, context: &Context, input: &mut RawInput) {
        self.events.append(&mut input.events);
        let stands_alone = |event: &Event| {
            is_order(event)
                || matches!(
                    event,
                    Event::PointerButton { .. }
                        | Event::Key { key: Key::Backspace | Key::F2, pressed: true, .. }
                )
        };
        let is_typing =
            |event: &Event| matches!(event, Event::Text(_) | Event::Key { pressed: true, .. });
        let mut taken = match self.events.iter().position(stands_alone) {
            Some(index) if self.events[..index].iter().any(is_typing) => index,
            Some(index) => index + 1,
            None => self.events.len(),
        };
        if self.opening > 0 && !context.text_edit_focused() {
            taken = self.first_letter().map_or(taken, |letter| letter.min(taken));
        }
        input.events = self.events.drain(..taken).collect();
        self.opening = match input.events.iter().any(may_open_a_field) {
            true => FRAMES_TO_OPEN,
            false => self.opening.saturating_sub(1),
        };
        if !self.events.is_empty() {
            context.request_repaint();
        }
    }
}
