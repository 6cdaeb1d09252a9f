//! A field in which a value is typed in a small language, with completion.

use egui::text::{CCursor, CCursorRange};
use egui::{
    Area, Color32, EventFilter, Frame, Id, Key, Modifiers, Order, Rect, RichText, TextEdit, Ui,
};
use tilesaga_analysis::typed::Completions;

use super::{ListRow, form};
use crate::theme::{Colours, colours};

const MOST_COMPLETIONS: usize = 7;

pub trait Language {
    type Value: Clone + Default + PartialEq + Send + Sync + 'static;
    const EXAMPLE: &str;

    /// What an empty field shows.
    fn hint(&self) -> &str;
    fn colour(colours: &Colours) -> Color32;
    fn print(&self, value: &Self::Value) -> String;
    /// What `text` makes of a value, or else why it makes no sense.
    fn parse(&self, text: &str, before: &Self::Value) -> Result<Self::Value, String>;
    /// The words that can stand at the end of `text`.
    fn complete(&self, text: &str) -> Completions;
}

/// A language whose empty field shows another hint.
pub(super) struct Hinted<'h, L>(pub L, pub &'h str);

impl<L: Language> Language for Hinted<'_, L> {
    type Value = L::Value;
    const EXAMPLE: &'static str = L::EXAMPLE;

    fn hint(&self) -> &str {
        self.1
    }

    fn colour(colours: &Colours) -> Color32 {
        L::colour(colours)
    }

    fn print(&self, value: &Self::Value) -> String {
        self.0.print(value)
    }

    fn parse(&self, text: &str, before: &Self::Value) -> Result<Self::Value, String> {
        self.0.parse(text, before)
    }

    fn complete(&self, text: &str) -> Completions {
        self.0.complete(text)
    }
}

/// What is being typed. It lasts while it is unfinished, or until the value changes by other means.
#[derive(Clone, Default)]
struct Draft<T> {
    text: String,
    stands_for: T,
    error: Option<String>,
    completions: Completions,
    /// The completion that the arrow keys have reached.
    current: Option<usize>,
    list: Option<Rect>,
}

impl<T> Draft<T> {
    fn accept(&mut self, ui: &Ui, id: Id, index: usize) -> Option<usize> {
        let Completions { replaces, words } = std::mem::take(&mut self.completions);
        let word = format!("{} ", words.get(index)?);
        self.text.get(replaces.clone())?;
        self.text.replace_range(replaces.clone(), &word);
        let cursor = self.text[..replaces.start + word.len()].chars().count();
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(cursor))));
        state.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
        Some(cursor)
    }

    /// The completion that a key takes: Tab the first, Enter only one that was moved to.
    fn read_keys(&mut self, ui: &Ui) -> Option<usize> {
        let count = self.completions.words.len();
        if count > 0 {
            form::keep_focus(ui);
        }
        let pressed =
            |key| count > 0 && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if pressed(Key::ArrowDown) {
            self.current = Some(self.current.map_or(0, |current| (current + 1) % count));
        } else if pressed(Key::ArrowUp) {
            self.current = Some((self.current.unwrap_or(0) + count - 1) % count);
        }
        let by_tab = pressed(Key::Tab).then(|| self.current.unwrap_or(0));
        by_tab.or_else(|| self.current.filter(|_| pressed(Key::Enter)))
    }

    fn show_list(&mut self, ui: &Ui, id: Id, field: Rect) -> Option<usize> {
        let area = Area::new(id.with("completions"))
            .order(Order::Foreground)
            .fixed_pos(field.left_bottom() + egui::vec2(0.0, 22.0));
        let shown = area.show(ui.ctx(), |ui| {
            let rows = Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(200.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                let row = |(index, word): (usize, &String)| {
                    let is_selected = index == self.current.unwrap_or(0);
                    let row = ListRow {
                        label: word,
                        detail: if is_selected { "Tab" } else { "" },
                        is_selected,
                        ..ListRow::default()
                    };
                    row.show(ui).clicked().then_some(index)
                };
                self.completions.words.iter().enumerate().filter_map(row).last()
            });
            rows.inner
        });
        self.list = Some(shown.response.rect);
        shown.inner
    }
}

/// Gives the field the keyboard, and forgets whatever was left unfinished in it.
pub fn begin_typing<L: Language>(ui: &Ui, id: Id, language: &L, value: &L::Value, selects: bool) {
    ui.data_mut(|data| data.remove::<Draft<L::Value>>(id));
    form::focus(ui, id, &language.print(value), selects);
}

/// The value changes as soon as the text makes sense. Tells whether it does.
pub fn typed<L: Language>(
    ui: &mut Ui,
    id: Id,
    name: &str,
    language: &L,
    value: &mut L::Value,
) -> bool {
    let draft: Option<Draft<L::Value>> = ui.data_mut(|data| data.remove_temp(id));
    let mut draft = draft
        .filter(|draft| draft.stands_for == *value)
        .unwrap_or_else(|| Draft { text: language.print(value), ..Draft::default() });
    let by_key = ui.memory(|memory| memory.has_focus(id)).then(|| draft.read_keys(ui)).flatten();
    let is_over_list = draft
        .list
        .take()
        .is_some_and(|list| ui.ctx().pointer_interact_pos().is_some_and(|at| list.contains(at)));
    let mut completed = by_key.and_then(|index| draft.accept(ui, id, index));

    let filter = EventFilter {
        tab: !draft.completions.words.is_empty(),
        horizontal_arrows: true,
        vertical_arrows: true,
        escape: false,
    };
    let edit = TextEdit::multiline(&mut draft.text)
        .id(id)
        .desired_rows(1)
        .return_key(None)
        .event_filter(filter);
    let output = form::field(
        ui,
        edit.hint_text(language.hint().to_owned()).text_color(L::colour(colours(ui))),
    )
    .show(ui);
    let response = output.response.response.accessible_name(name).on_hover_text(L::EXAMPLE);
    form::ring(ui, &response);
    if !response.has_focus() && !is_over_list {
        draft.completions = Completions::default();
    }
    if !draft.completions.words.is_empty()
        && let Some(index) = draft.show_list(ui, id, response.rect)
    {
        completed = draft.accept(ui, id, index);
    }
    let cursor = completed
        .or(output.cursor_range.filter(|_| response.changed()).map(|range| range.primary.index.0));
    if let Some(cursor) = cursor {
        draft.error = language.parse(&draft.text, value).map(|parsed| *value = parsed).err();
        let typed: String = draft.text.chars().take(cursor).collect();
        draft.completions =
            if typed.is_empty() { Completions::default() } else { language.complete(&typed) };
        draft.completions.words.truncate(MOST_COMPLETIONS);
        draft.current = None;
        ui.ctx().request_repaint();
    }
    if let Some(error) = &draft.error {
        let colour = if response.has_focus() { colours(ui).weak } else { colours(ui).error };
        ui.label(RichText::new(error).size(12.0).color(colour));
    }
    let makes_sense = draft.error.is_none();
    if response.has_focus() || is_over_list || draft.error.is_some() {
        draft.stands_for = value.clone();
        ui.data_mut(|data| data.insert_temp(id, draft));
    }
    makes_sense
}
