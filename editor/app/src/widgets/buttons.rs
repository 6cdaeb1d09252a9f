//! Buttons and rows with icons. Each has a name for screen readers.

use egui::{
    Align2, Button, Color32, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;
use tilesaga_player::fonts;
use tilesaga_project::{Kind, Name, Named};

use super::one_line;
use crate::Command;
use crate::desk::{Desk, Request};
use crate::theme::{PICTURE_ROW, ROW, colours, icon_font};

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(icon_font(14.0))
}

pub fn kind_icon(kind: Kind) -> Icon {
    match kind {
        Kind::Map => Icon::Map,
        Kind::Conversation => Icon::MessagesSquare,
        Kind::Encounters => Icon::Swords,
        Kind::Tileset => Icon::Grid3x3,
        Kind::Test => Icon::FlaskConical,
        Kind::Image => Icon::Image,
        Kind::Sound => Icon::Music,
        Kind::Flag => Icon::Flag,
        Kind::Item => Icon::Package,
        Kind::Creature => Icon::Ghost,
        Kind::Brain => Icon::Brain,
        Kind::Attack => Icon::Sword,
        Kind::Effect => Icon::Sparkles,
        Kind::Button => Icon::MousePointerClick,
        Kind::Routine => Icon::ListOrdered,
        Kind::Font => Icon::Type,
        Kind::Shop => Icon::Store,
        Kind::Speaker => Icon::SquareUser,
        Kind::Template => Icon::Stamp,
        Kind::Faction => Icon::Shield,
        Kind::Terrain => Icon::Mountain,
        Kind::Sprite => Icon::PersonStanding,
    }
}

fn square(ui: &mut Ui, side: f32, symbol: Icon, name: &str, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, name));
    let colours = colours(ui);
    if is_on || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 5, if is_on { colours.selected } else { colours.hover });
    }
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        symbol.unicode(),
        icon_font((side * 0.6).round()),
        colours.text,
    );
    response
}

/// An icon that shows whether something is on.
pub fn toggle(ui: &mut Ui, symbol: Icon, name: &str, is_on: bool) -> Response {
    square(ui, ROW, symbol, name, is_on).on_hover_text(name)
}

pub fn icon_button(ui: &mut Ui, symbol: Icon, name: &str) -> Response {
    toggle(ui, symbol, name, false)
}

pub fn command_button(ui: &mut Ui, desk: &mut Desk<'_>, command: Command, is_on: bool) {
    if square(ui, 28.0, command.icon(), command.label(), is_on)
        .on_hover_ui(|ui| _ = ui.label(command.hint(ui.ctx())))
        .clicked()
    {
        desk.ask(Request::Run(command));
    }
}

pub fn zoom_buttons(ui: &mut Ui, desk: &mut Desk<'_>) {
    for command in [Command::ZoomIn, Command::ZoomOut, Command::ZoomToFit] {
        command_button(ui, desk, command, false);
    }
}

pub fn button(ui: &mut Ui, symbol: Icon, label: &str) -> Response {
    ui.add(Button::new((icon(symbol), label))).accessible_name(label)
}

pub fn primary_button(ui: &mut Ui, symbol: Icon, label: &str) -> Response {
    let colours = colours(ui);
    let text = RichText::new(label).font(fonts::strong(13.0)).color(colours.on_accent);
    ui.add(Button::new((icon(symbol).color(colours.on_accent), text)).fill(colours.accent))
        .accessible_name(label)
}

/// The buttons that duplicate and delete a definition.
pub fn definition_actions(ui: &mut Ui, desk: &mut Desk<'_>, kind: Kind, name: &Name) {
    for (symbol, label, request) in [
        (Icon::Copy, "Duplicate", Request::Duplicate(kind, name.clone())),
        (Icon::Trash2, "Delete", Request::Delete(kind, name.clone())),
    ] {
        if button(ui, symbol, label).clicked() {
            desk.ask(request);
        }
    }
}

/// What a right-click on a definition's row offers.
pub fn definition_menu(row: &Response, desk: &mut Desk<'_>, kind: Kind, name: &Name) {
    row.context_menu(|ui| {
        if button(ui, Icon::Pencil, "Rename…").clicked() {
            desk.ask(Request::Rename(Named::Definition(kind, name.clone())));
        }
        definition_actions(ui, desk, kind, name);
    });
}

/// A row of choices of which one is on. Tells whether one was clicked.
pub fn segments<T: PartialEq + Copy>(ui: &mut Ui, current: &mut T, choices: &[(T, &str)]) -> bool {
    let mut clicked = false;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &(choice, label) in choices {
            clicked |= ui.selectable_value(current, choice, label).clicked();
        }
    });
    clicked
}

/// A row of a list, as wide as the list.
#[derive(Default)]
pub struct ListRow<'a> {
    pub label: &'a str,
    pub icon: Option<(Icon, Color32)>,
    /// Shown weakly at the right.
    pub detail: &'a str,
    pub badge: Option<Color32>,
    pub indent: f32,
    pub is_selected: bool,
    /// The row is taller, and leaves a square at its left for the caller to paint.
    pub has_picture: bool,
}

impl ListRow<'_> {
    pub fn show(self, ui: &mut Ui) -> Response {
        let (height, picture) =
            if self.has_picture { (PICTURE_ROW, PICTURE_ROW) } else { (ROW, 0.0) };
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        response
            .widget_info(|| WidgetInfo::selected(Role::Button, true, self.is_selected, self.label));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let (colours, painter, middle) = (colours(ui), ui.painter(), rect.center().y);
        if self.is_selected || response.hovered() || response.has_focus() {
            painter.rect_filled(
                rect,
                5,
                if self.is_selected { colours.selected } else { colours.control },
            );
        }
        let mut room = Rect::from_x_y_ranges(
            rect.left() + 6.0 + self.indent + picture..=rect.right() - 6.0,
            rect.y_range(),
        );
        if let Some((symbol, colour)) = self.icon {
            painter.text(
                room.left_center(),
                Align2::LEFT_CENTER,
                symbol.unicode(),
                icon_font(14.0),
                colour,
            );
            room.min.x += 21.0;
        }
        if let Some(colour) = self.badge {
            painter.circle_filled(pos2(room.right() - 4.0, middle), 3.5, colour);
            room.max.x -= 14.0;
        }
        if !self.detail.is_empty() {
            let detail = one_line(
                painter,
                self.detail,
                fonts::regular(12.0),
                colours.weak,
                room.width() * 0.45,
            );
            room.max.x -= detail.size().x;
            painter.galley(
                pos2(room.right(), middle - detail.size().y / 2.0),
                detail,
                colours.weak,
            );
            room.max.x -= 10.0;
        }
        let label = one_line(painter, self.label, fonts::regular(13.0), colours.text, room.width());
        let is_cut = label.elided;
        painter.galley(pos2(room.left(), middle - label.size().y / 2.0), label, colours.text);
        if is_cut { response.on_hover_text(self.label) } else { response }
    }
}
