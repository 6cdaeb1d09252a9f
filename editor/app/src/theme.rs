//! Every colour, font and measure of the window, in a dark and a light theme.

use std::sync::Arc;

use egui::{
    Color32, Context, FontData, FontFamily, FontId, Frame, Margin, Shadow, Stroke, TextStyle,
    Theme, Ui, Visuals, vec2,
};
use tilesaga_analysis::Severity;
use tilesaga_player::fonts;

pub const ROW: f32 = 24.0;
/// The height of a row that shows a picture.
pub const PICTURE_ROW: f32 = 36.0;
const ICONS: &str = "icons";

pub struct Colours {
    pub bar: Color32,
    pub panel: Color32,
    pub canvas: Color32,
    pub card: Color32,
    pub field: Color32,
    pub control: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub selected: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub condition: Color32,
    pub event: Color32,
    pub note: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Colours = Colours {
    bar: rgb(0x17191f),
    panel: rgb(0x1f222a),
    canvas: rgb(0x121419),
    card: rgb(0x2a2e39),
    field: rgb(0x15171d),
    control: rgb(0x323744),
    hover: rgb(0x3e4555),
    line: rgb(0x353a47),
    text: rgb(0xdfe2ea),
    weak: rgb(0x969db0),
    accent: rgb(0x6c9cff),
    on_accent: rgb(0x0d1424),
    selected: rgb(0x30436e),
    good: rgb(0x5cc98a),
    warning: rgb(0xf0b74f),
    error: rgb(0xff7472),
    condition: rgb(0xc3a2ff),
    event: rgb(0x5fcfd0),
    note: rgb(0x4a4226),
};

const LIGHT: Colours = Colours {
    bar: rgb(0xe7e9ef),
    panel: rgb(0xf6f7fa),
    canvas: rgb(0xdcdfe7),
    card: rgb(0xffffff),
    field: rgb(0xffffff),
    control: rgb(0xe3e6ed),
    hover: rgb(0xd4d9e4),
    line: rgb(0xc9ceda),
    text: rgb(0x1d212b),
    weak: rgb(0x5d6578),
    accent: rgb(0x2b62d9),
    on_accent: rgb(0xffffff),
    selected: rgb(0xcddcfb),
    good: rgb(0x18834a),
    warning: rgb(0xa36800),
    error: rgb(0xcc2f32),
    condition: rgb(0x6d3bcc),
    event: rgb(0x0b7a80),
    note: rgb(0xfff3c2),
};

/// What is drawn over a map's own art, which looks the same in both themes.
pub mod on_map {
    use egui::Color32;

    use super::rgb;

    pub const GRID: Color32 = Color32::from_black_alpha(46);
    pub const CURSOR: Color32 = Color32::WHITE;
    pub const SELECTION: Color32 = rgb(0x4f8cff);
    pub const LABEL: Color32 = Color32::from_black_alpha(200);
    pub const SOLID: Color32 = rgb(0xff5a4f);
    pub const WALL: Color32 = rgb(0x9c1230);
    pub const FOG: Color32 = rgb(0x9a6bff);
    pub const OPEN: Color32 = rgb(0x3fe07c);
    pub const ROAD: Color32 = rgb(0xffd23f);
    pub const ESCAPE: Color32 = rgb(0x29d6e8);
    pub const DENSITY: Color32 = rgb(0xff3fb4);
    pub const MARKER: Color32 = rgb(0x2f5fd0);
    pub const START: Color32 = rgb(0x1c9a55);
    pub const TELEPORT: Color32 = rgb(0x8a45e0);
}

impl Colours {
    pub fn of_severity(&self, severity: Severity) -> Color32 {
        match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
            Severity::Note => self.accent,
        }
    }
}

pub fn colours(ui: &Ui) -> &'static Colours {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

/// A colour that the project gives, as 0xRRGGBB.
pub fn swatch(colour: u32) -> Color32 {
    rgb(colour)
}

pub fn terrain_colour(terrain: &tilesaga_project::Terrain) -> Color32 {
    swatch(terrain.colour)
}

pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICONS.into()))
}

pub fn bar(ui: &Ui) -> Frame {
    Frame::new().fill(colours(ui).bar).inner_margin(Margin::symmetric(8, 4))
}

pub fn toolbar(ui: &Ui) -> Frame {
    bar(ui).fill(colours(ui).panel)
}

pub fn panel(ui: &Ui) -> Frame {
    Frame::new().fill(colours(ui).panel).inner_margin(10)
}

pub fn canvas(ui: &Ui) -> Frame {
    Frame::new().fill(colours(ui).canvas)
}

pub fn card(ui: &Ui) -> Frame {
    Frame::new()
        .fill(colours(ui).card)
        .stroke(Stroke::new(1.0, colours(ui).line))
        .corner_radius(6)
        .inner_margin(8)
}

fn visuals(mut visuals: Visuals, colours: &Colours) -> Visuals {
    let line = Stroke::new(1.0, colours.line);
    let widgets = &mut visuals.widgets;
    for (state, fill, stroke) in [
        (&mut widgets.noninteractive, colours.panel, line),
        (&mut widgets.inactive, colours.control, Stroke::NONE),
        (&mut widgets.hovered, colours.hover, Stroke::NONE),
        (&mut widgets.active, colours.selected, Stroke::NONE),
        (&mut widgets.open, colours.hover, Stroke::NONE),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, stroke);
        (state.fg_stroke, state.corner_radius, state.expansion) =
            (Stroke::new(1.3, colours.text), 5.into(), 0.0);
    }
    // An empty checkbox must show on cards and tints too.
    widgets.inactive.bg_fill = colours.hover;
    visuals.selection.bg_fill = colours.selected;
    visuals.selection.stroke = Stroke::new(1.0, colours.text);
    visuals.text_cursor.stroke.color = colours.accent;
    // A blinking cursor would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    visuals.table.header_fill = colours.bar;
    let shadow =
        Shadow { offset: [0, 6], blur: 20, spread: 0, color: Color32::from_black_alpha(70) };
    Visuals {
        panel_fill: colours.panel,
        window_fill: colours.panel,
        window_stroke: line,
        window_corner_radius: 10.into(),
        menu_corner_radius: 8.into(),
        window_shadow: shadow,
        popup_shadow: shadow,
        extreme_bg_color: colours.field,
        faint_bg_color: colours.control.gamma_multiply(0.3),
        weak_text_color: Some(colours.weak),
        hyperlink_color: colours.accent,
        warn_fg_color: colours.warning,
        error_fg_color: colours.error,
        slider_trailing_fill: true,
        ..visuals
    }
}

/// Gives a context the editor's fonts and themes. Call it before the first frame.
pub fn install(context: &Context) {
    let mut definitions = fonts::definitions();
    definitions
        .font_data
        .insert(ICONS.into(), Arc::new(FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES)));
    definitions
        .families
        .insert(FontFamily::Name(ICONS.into()), vec![ICONS.into(), "regular".into()]);
    context.set_fonts(definitions);
    // A field that a click opens would otherwise lose the keyboard to that same click's release.
    context.options_mut(|options| {
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses
    });
    context.set_visuals_of(Theme::Dark, visuals(Visuals::dark(), &DARK));
    context.set_visuals_of(Theme::Light, visuals(Visuals::light(), &LIGHT));
    context.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Body, fonts::regular(13.0)),
            (TextStyle::Button, fonts::regular(13.0)),
            (TextStyle::Small, fonts::regular(11.5)),
        ];
        style
            .text_styles
            .extend(sizes.into_iter().chain([(TextStyle::Heading, fonts::strong(16.0))]));
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size = vec2(ROW, ROW);
        style.spacing.menu_margin = 6.into();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
    });
}
