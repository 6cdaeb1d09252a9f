//! The parts that the game's screens are built from. None takes the keyboard's focus: the game's own keys
//! work them.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, CursorIcon, FontId, Frame, Galley, InnerResponse, Layout, Margin,
    Painter, Pos2, Rect, Response, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2, WidgetInfo, vec2,
};

use crate::prose::{Lettering, Prose};
use crate::skin;

/// The gap between the screen's edge and what stands by it.
pub const MARGIN: f32 = 14.0;

/// A part of the screen that is laid out from the top down, and that clicks do not pass through.
pub fn region(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    let builder =
        UiBuilder::new().id_salt(name).max_rect(rect).layout(Layout::top_down(Align::Min));
    let mut ui = ui.new_child(builder.sense(Sense::CLICK));
    ui.style_mut().interaction.selectable_labels = false;
    ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
    ui.spacing_mut().interact_size.y = 0.0;
    let scroll = &mut ui.spacing_mut().scroll;
    (scroll.dormant_handle_opacity, scroll.bar_width, scroll.foreground_color) = (0.8, 6.0, true);
    let looks = &mut ui.visuals_mut().widgets;
    for look in [&mut looks.inactive, &mut looks.hovered, &mut looks.active] {
        look.fg_stroke.color = skin::palette().trim;
    }
    ui.visuals_mut().extreme_bg_color = skin::palette().well;
    ui
}

/// A framed panel of a given width at one side of `room`. It scrolls if it would not fit.
pub fn panel<T>(
    ui: &mut Ui,
    name: &str,
    room: Rect,
    (anchor, width): (Align2, f32),
    add: impl FnOnce(&mut Ui) -> T,
) -> InnerResponse<T> {
    let (id, padding) = (ui.scope_id().with(name), Margin::from(skin::padding()));
    let height = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    let width = skin::scaled(width).max(width) + 2.0 * (skin::padding().x - 14.0);
    let rect = anchor.align_size_within_rect(vec2(width.min(room.width()), height), room);
    let mut ui = region(ui, name, rect.with_max_y(rect.top() + room.height()));
    let plate = ui.painter().add(Shape::Noop);
    let shown = Frame::new().inner_margin(padding).show(&mut ui, |ui| {
        ui.set_width(ui.available_width());
        ScrollArea::vertical().min_scrolled_height(0.0).show(ui, add).inner
    });
    ui.painter().set(plate, skin::plate(shown.response.rect));
    if (shown.response.rect.height() - height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, shown.response.rect.height()));
        ui.ctx().request_discard("a panel of the game changed its height");
    }
    shown
}

/// Dims what is behind, and takes its clicks.
pub fn veil(ui: &Ui, screen: Rect, strength: f32) -> Response {
    ui.painter().rect_filled(screen, 0, skin::NIGHT.gamma_multiply(strength));
    ui.interact(screen, ui.scope_id().with("veil"), Sense::CLICK)
}

/// Tells screen readers of painted words.
pub fn announce(ui: &Ui, rect: Rect, text: &str) {
    let id = ui.scope_id().with((text, rect.min.x.to_bits(), rect.min.y.to_bits()));
    ui.interact(rect, id, Sense::HOVER)
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}

/// Makes a response that of a button.
pub fn named(response: Response, name: &str, is_enabled: bool) -> Response {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, name));
    if is_enabled { response.on_hover_cursor(CursorIcon::PointingHand) } else { response }
}

/// Whether the pointer has just come to, or moved on, something.
pub fn is_pointed_at(response: &Response) -> bool {
    response.hovered() && response.ctx.input(|input| input.pointer.delta() != Vec2::ZERO)
}

/// One line of text, cut short if it is too wide.
pub fn line(
    painter: &Painter,
    text: &str,
    font: FontId,
    colour: Color32,
    width: f32,
) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.into(), font, colour);
    job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
    painter.layout_job(job)
}

/// Paints laid-out text, and tells where.
pub fn put(painter: &Painter, anchor: Align2, at: Pos2, galley: Arc<Galley>) -> Rect {
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, skin::palette().ink);
    rect
}

/// A few words on a dark ground, kept on the screen.
pub fn caption(ui: &Ui, anchor: Align2, at: Pos2, text: &str, size: f32) {
    let room = ui.clip_rect().shrink(4.0);
    let width = (room.width() - 30.0).min(520.0);
    let galley = ui.painter().layout(text.into(), skin::regular(size), skin::palette().ink, width);
    let rect =
        kept_within(anchor.anchor_size(at, galley.size() + vec2(size * 1.2, size * 0.6)), room);
    ui.painter().rect(
        rect,
        4,
        skin::palette().paper,
        Stroke::new(1.0, skin::palette().trim),
        StrokeKind::Inside,
    );
    put(ui.painter(), Align2::CENTER_CENTER, rect.center(), galley);
    announce(ui, rect, text);
}

/// Moves a rectangle as little as brings it into `room`.
pub fn kept_within(rect: Rect, room: Rect) -> Rect {
    Rect::from_min_size(rect.min.min(room.max - rect.size()).max(room.min), rect.size())
}

pub fn keycap_size(painter: &Painter, key: &str) -> Vec2 {
    let width =
        painter.layout_no_wrap(key.into(), skin::fixed(11.0), skin::palette().accent).size().x;
    vec2((width + 9.0).max(18.0).round(), 18.0)
}

/// The picture of a key.
pub fn keycap(painter: &Painter, anchor: Align2, at: Pos2, key: &str) -> Rect {
    let rect = anchor.anchor_size(at, keycap_size(painter, key));
    painter.rect(
        rect,
        3,
        skin::palette().well,
        Stroke::new(1.0, skin::palette().trim),
        StrokeKind::Inside,
    );
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        key,
        skin::fixed(11.0),
        skin::palette().accent,
    );
    rect
}

/// The ground of something that can be pressed.
pub fn button_face(ui: &Ui, response: &Response, is_enabled: bool, is_lit: bool) {
    let is_lit = is_enabled && (is_lit || response.hovered());
    if let Some(slices) = skin::button() {
        let tint = if is_enabled { skin::UNTINTED } else { Color32::from_gray(150) };
        ui.painter().add(slices.shape(response.rect, tint));
        if is_lit {
            ui.painter().add(slices.shape(response.rect, Color32::from_additive_luminance(56)));
        }
        return;
    }
    let (fill, rim) = match (is_enabled, is_lit) {
        (_, true) => (skin::palette().raised, skin::palette().accent),
        (true, _) => (skin::palette().paper, skin::palette().trim),
        (false, _) => (skin::palette().paper, skin::palette().raised),
    };
    ui.painter().rect_filled(response.rect.expand(1.0), 5, skin::NIGHT);
    ui.painter().rect(response.rect, 4, fill, Stroke::new(1.5, rim), StrokeKind::Inside);
}

pub fn chip_height() -> f32 {
    skin::scaled(22.0).max(28.0)
}

/// A small button that shows its key.
pub fn chip(ui: &mut Ui, key: &str, label: &str) -> Response {
    let galley = ui.painter().layout_no_wrap(
        label.into(),
        skin::regular(13.0),
        skin::on_button(skin::palette().ink),
    );
    let size = vec2(keycap_size(ui.painter(), key).x + galley.size().x + 20.0, chip_height());
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    button_face(ui, &response, true, false);
    keycap(ui.painter(), Align2::LEFT_CENTER, rect.left_center() + vec2(5.0, 0.0), key);
    put(ui.painter(), Align2::RIGHT_CENTER, rect.right_center() - vec2(9.0, 0.0), galley);
    named(response, label, true)
}

/// The ground of the row of a list that the keys are on.
pub fn highlight(painter: &Painter, rect: Rect) {
    painter.rect(
        rect,
        3,
        skin::palette().raised,
        Stroke::new(1.0, skin::palette().trim),
        StrokeKind::Inside,
    );
}

/// One of a list of choices. `detail` stands at its right.
pub fn row(ui: &mut Ui, label: &str, detail: &str, is_current: bool, is_enabled: bool) -> Response {
    let palette = skin::palette();
    let face = skin::button().filter(|_| is_current);
    let ground = face.and_then(|face| face.ground).unwrap_or(palette.paper);
    let fitted = |colour| if face.is_some() { skin::on_button(colour) } else { colour };
    let ink = fitted(match (is_enabled, is_current) {
        (false, _) => palette.dull,
        (true, true) => palette.accent,
        (true, false) => palette.ink,
    });
    let (width, lettering) = (ui.available_width(), Lettering { size: 16.0, ink, ground });
    let prose = Prose::new(ui.painter(), label, lettering, width - 38.0);
    let (rect, response) = ui.allocate_exact_size(vec2(width, prose.size().y + 12.0), Sense::CLICK);
    let painter = ui.painter();
    if is_current {
        match face {
            Some(face) => _ = painter.add(face.shape(rect, skin::UNTINTED)),
            None => highlight(painter, rect),
        }
        painter.add(skin::diamond(
            rect.left_center() + vec2(16.0, 0.0),
            4.5,
            fitted(palette.accent),
        ));
    }
    let taken = Rect::from_min_size(rect.min + vec2(28.0, 6.0), prose.size());
    prose.paint(painter, taken.min);
    if !detail.is_empty() {
        let room = rect.right() - taken.right() - 24.0;
        let galley = line(painter, detail, skin::regular(13.0), fitted(palette.faint), room);
        announce(
            ui,
            put(painter, Align2::RIGHT_CENTER, rect.right_center() - vec2(10.0, 0.0), galley),
            detail,
        );
    }
    if ui.is_visible() { named(response, prose.plain(), is_enabled) } else { response }
}

/// A line across a panel, with a stud in its middle.
pub fn rule(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 9.0), Sense::HOVER);
    ui.painter().hline(rect.x_range(), rect.center().y, Stroke::new(1.0, skin::palette().raised));
    ui.painter().add(skin::diamond(rect.center(), 3.5, skin::palette().trim));
}

/// The place so many on in a list that wraps round.
pub fn cycled(place: usize, by: i32, count: usize) -> usize {
    (place as i64 + i64::from(by)).rem_euclid(count.max(1) as i64) as usize
}
