//! Choosing from a list by mouse, or by typing part of a name.

use egui::{
    Align2, Id, Key, Modifiers, Popup, PopupCloseBehavior, Rect, Response, Role, ScrollArea, Sense,
    TextEdit, Ui, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;
use tilesaga_player::fonts;
use tilesaga_project::Name;

use super::{ListRow, form, one_line, section};
use crate::theme::{PICTURE_ROW, ROW, colours, icon_font};

/// A search field over a list, worked with the arrow keys and Enter.
#[derive(Clone, Debug, Default)]
pub struct Chooser {
    pub query: String,
    current: usize,
    /// Whether an arrow key has asked for one list in place of groups.
    is_stepping: bool,
}

impl Chooser {
    /// The entries whose text has every word of the query, the closest first.
    pub fn filter<T>(
        &self,
        entries: impl IntoIterator<Item = T>,
        text: impl Fn(&T) -> &str,
    ) -> Vec<T> {
        let query = self.query.trim().to_lowercase();
        let rank = |entry: &T| {
            let text = text(entry).to_lowercase();
            query
                .split_whitespace()
                .all(|word| text.contains(word))
                .then(|| (text != query, !text.starts_with(&query)))
        };
        let mut ranked: Vec<_> =
            entries.into_iter().filter_map(|entry| Some((rank(&entry)?, entry))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, entry)| entry).collect()
    }

    pub fn field(&mut self, ui: &mut Ui, hint: &str) {
        let id = ui.scope_id().with("query");
        if !ui.memory(|memory| memory.has_focus(id)) {
            form::focus(ui, id, &self.query, false);
        }
        let edit = TextEdit::singleline(&mut self.query)
            .id(id)
            .hint_text(hint.to_owned())
            .return_key(None);
        if form::add_field(ui, hint, edit).changed() {
            self.current = 0;
        }
    }

    /// Shows `count` rows, and gives the index of the one that is chosen.
    pub fn list(
        &mut self,
        ui: &mut Ui,
        count: usize,
        row: impl FnMut(&mut Ui, usize, bool) -> Response,
    ) -> Option<usize> {
        self.list_of(ui, ROW, count, row)
    }

    fn list_of(
        &mut self,
        ui: &mut Ui,
        row_height: f32,
        count: usize,
        mut row: impl FnMut(&mut Ui, usize, bool) -> Response,
    ) -> Option<usize> {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (down, up, enter) =
            (pressed(Key::ArrowDown), pressed(Key::ArrowUp), pressed(Key::Enter));
        if count == 0 {
            ui.weak("Nothing matches.");
            return None;
        }
        self.current =
            (self.current.min(count - 1) + count + usize::from(down) - usize::from(up)) % count;
        let mut chosen = enter.then_some(self.current);
        ui.spacing_mut().item_spacing.y = 0.0;
        let shown = (12.0 * ROW / row_height) as usize;
        let height = row_height * count.min(shown) as f32;
        let mut area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        if down || up {
            area = area.vertical_scroll_offset(
                row_height
                    * self.current.saturating_sub(shown / 2).min(count.saturating_sub(shown))
                        as f32,
            );
        }
        area.show_rows(ui, row_height, count, |ui, rows| {
            for index in rows {
                if row(ui, index, index == self.current).clicked() {
                    chosen = Some(index);
                }
            }
        });
        chosen
    }
}

/// Paints the picture of a name.
type Pictures<'a> = &'a dyn Fn(&Ui, &str, Rect);

/// Gives the heading of each name, in their order.
type Headings<'a> = &'a dyn Fn() -> Vec<&'static str>;

/// Shows names in columns, under their headings. Gives the index of the one that is clicked.
fn groups(ui: &mut Ui, headings: &[&str], entries: &[(Name, String)]) -> Option<usize> {
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.columns(3, |columns| {
        let firsts = headings.iter().enumerate().filter(|(at, it)| !headings[..*at].contains(it));
        for (_, heading) in firsts {
            let shortest = columns.iter_mut().min_by_key(|ui| ui.cursor().top() as i32);
            let Some(ui) = shortest else { return };
            section(ui, heading, |_| ());
            for (index, (_, label)) in entries.iter().enumerate() {
                let row = ListRow { label, ..ListRow::default() };
                if headings.get(index) == Some(heading) && row.show(ui).clicked() {
                    chosen = Some(index);
                }
            }
        }
    });
    chosen
}

/// A button that shows a name, and opens a list of others.
pub struct Picker<'a> {
    name: &'a str,
    current: &'a str,
    none: Option<&'a str>,
    allows_new: bool,
    is_missing: bool,
    width: Option<f32>,
    pictures: Option<Pictures<'a>>,
    headings: Option<Headings<'a>>,
}

impl<'a> Picker<'a> {
    pub fn new(name: &'a str, current: &'a str) -> Self {
        Self {
            name,
            current,
            none: None,
            allows_new: false,
            is_missing: false,
            width: None,
            pictures: None,
            headings: None,
        }
    }

    pub fn current(&self) -> &'a str {
        self.current
    }

    pub fn pictured(self, pictures: Pictures<'a>) -> Self {
        Self { pictures: Some(pictures), ..self }
    }

    /// Shows every name at once, in groups, until something is typed.
    pub fn grouped(self, headings: Headings<'a>) -> Self {
        Self { headings: Some(headings), ..self }
    }

    /// Offers no name at all, under this label. Picking that gives an empty name.
    pub fn or_none(self, label: &'a str) -> Self {
        Self { none: Some(label), ..self }
    }

    /// Offers whatever is typed, too.
    pub fn or_new(self, allows_new: bool) -> Self {
        Self { allows_new, ..self }
    }

    pub fn missing(self, is_missing: bool) -> Self {
        Self { is_missing, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    fn face(&self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(
            vec2(self.width.unwrap_or(ui.available_width()).max(44.0), ROW),
            Sense::click(),
        );
        let shown =
            if self.current.is_empty() { self.none.unwrap_or("Choose…") } else { self.current };
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(shown.into()),
            ..WidgetInfo::labeled(Role::ComboBox, true, self.name)
        });
        let colours = colours(ui);
        let colour = match (self.current.is_empty(), self.is_missing) {
            (true, _) => colours.weak,
            (false, true) => colours.error,
            (false, false) => colours.text,
        };
        ui.painter().rect_filled(rect, 5, ui.style().interact(&response).weak_bg_fill);
        let mut left = rect.left() + 7.0;
        if let Some(paint) = self.pictures.filter(|_| !self.current.is_empty()) {
            paint(ui, self.current, Rect::from_min_size(rect.min + vec2(3.0, 0.0), vec2(ROW, ROW)));
            left += ROW;
        }
        let room = rect.right() - left - 19.0;
        let text = one_line(ui.painter(), shown, fonts::regular(13.0), colour, room);
        ui.painter().galley(pos2(left, rect.center().y - text.size().y / 2.0), text, colour);
        ui.painter().text(
            rect.right_center() - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            Icon::ChevronDown.unicode(),
            icon_font(13.0),
            colours.weak,
        );
        response
    }

    pub fn show(self, ui: &mut Ui, names: impl FnOnce() -> Vec<Name>) -> Option<Name> {
        let face = self.face(ui);
        self.under(&face, names)
    }

    /// Opens the list from a button of the caller's own.
    pub fn under(self, button: &Response, names: impl FnOnce() -> Vec<Name>) -> Option<Name> {
        let memory: Id = button.id.with("chooser");
        let popup = Popup::from_toggle_button_response(button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.accessible_name(format!("{} choices", self.name)).show(|ui| {
            ui.set_width(self.headings.map_or(button.rect.width().clamp(200.0, 380.0), |_| 450.0));
            let mut chooser: Chooser = ui
                .data(|data| data.get_temp(memory))
                .filter(|_| !button.clicked())
                .unwrap_or_default();
            if button.clicked() {
                // The Enter that opened the list must not choose from it.
                ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            }
            let hint = if self.allows_new { "Search, or type a new name" } else { "Search" };
            // Typing asks to have the cursor in view, which would scroll the form behind the list.
            ScrollArea::neither().id_salt("search").show(ui, |ui| chooser.field(ui, hint));
            let none = self.none.map(|label| (Name::default(), label.to_owned()));
            let mut entries = chooser.filter(
                none.into_iter()
                    .chain(names().into_iter().map(|name| (name.clone(), name.to_string()))),
                |entry| &entry.1,
            );
            let typed = chooser.query.trim();
            if self.allows_new
                && !typed.is_empty()
                && entries.iter().all(|(name, _)| *name != typed)
            {
                entries.push((typed.into(), format!("New: {typed}")));
            }
            let has_picture = self.pictures.is_some();
            let height = if has_picture { PICTURE_ROW } else { ROW };
            let row = |ui: &mut Ui, index: usize, is_selected| {
                let (name, label) = &entries[index];
                let badge = (*name == self.current).then_some(colours(ui).accent);
                let row = ListRow { label, badge, is_selected, has_picture, ..ListRow::default() };
                let row = row.show(ui);
                let square = Rect::from_min_size(row.rect.min, vec2(height, height)).shrink(2.0);
                self.pictures.iter().for_each(|paint| paint(ui, name, square));
                row
            };
            let headings = self.headings.filter(|_| typed.is_empty() && !chooser.is_stepping);
            let chosen = match headings {
                Some(headings) => {
                    chooser.is_stepping = ui.input(|input| input.key_pressed(Key::ArrowDown));
                    groups(ui, &headings(), &entries)
                }
                None => chooser.list_of(ui, height, entries.len(), row),
            };
            ui.data_mut(|data| data.insert_temp(memory, chooser));
            chosen.map(|index| {
                ui.close();
                entries.swap_remove(index).0
            })
        });
        let picked = shown?.inner;
        if picked.is_some() && button.ctx.input(|input| !input.pointer.any_released()) {
            button.request_focus();
        }
        picked
    }
}
