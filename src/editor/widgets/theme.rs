//! A dark theme in the colours of the game's own palette.

use egui::{Color32, Context, CornerRadius, FontId, Frame, Margin, Stroke, Style, TextStyle, vec2};

pub mod colour {
    use egui::Color32;

    use crate::model::Severity;

    pub const INK: Color32 = Color32::from_rgb(0x0d, 0x0a, 0x14);
    pub const BAR: Color32 = Color32::from_rgb(0x13, 0x11, 0x1e);
    pub const PANEL: Color32 = Color32::from_rgb(0x1a, 0x19, 0x29);
    pub const RAISED: Color32 = Color32::from_rgb(0x29, 0x2a, 0x3c);
    pub const EDGE: Color32 = Color32::from_rgb(0x39, 0x3c, 0x4e);
    pub const FAINT: Color32 = Color32::from_rgb(0x5d, 0x63, 0x7a);
    pub const DIM: Color32 = Color32::from_rgb(0xa0, 0xaa, 0xbb);
    pub const TEXT: Color32 = Color32::from_rgb(0xe2, 0xe8, 0xee);
    pub const GOLD: Color32 = Color32::from_rgb(0xf5, 0xad, 0x2e);
    /// Behind whatever is switched on.
    pub const CHOSEN: Color32 = Color32::from_rgb(0x4d, 0x38, 0x2b);
    pub const GOOD: Color32 = Color32::from_rgb(0x8f, 0xd0, 0x5c);
    pub const BAD: Color32 = Color32::from_rgb(0xf0, 0x6e, 0x58);
    pub const TEAL: Color32 = Color32::from_rgb(0x86, 0xf0, 0xd4);
    pub const BLUE: Color32 = Color32::from_rgb(0x66, 0xa8, 0xe3);
    /// Whatever has to do with rules.
    pub const PINK: Color32 = Color32::from_rgb(0xf4, 0x8c, 0xba);
    pub const VIOLET: Color32 = Color32::from_rgb(0xb2, 0x7c, 0xd4);

    pub const fn of_severity(severity: Severity) -> Color32 {
        match severity {
            Severity::Error => BAD,
            Severity::Warning => GOLD,
        }
    }
}

/// Applies the theme, and the author's scale in percent as far as the window has room for it.
pub fn apply_theme(ctx: &Context, percent: u16) {
    const LEAST_ROOM: egui::Vec2 = vec2(900.0, 500.0);
    if ctx.style().visuals.panel_fill != colour::PANEL {
        ctx.all_styles_mut(restyle);
        ctx.set_fonts(fonts());
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
    }
    let room = (ctx.screen_rect().size() * ctx.zoom_factor() / LEAST_ROOM).min_elem();
    let zoom = (f32::from(percent) / 100.0).min((room * 20.0 + 0.1).floor() / 20.0).max(0.5);
    if (zoom - ctx.zoom_factor()).abs() > 0.01 {
        ctx.set_zoom_factor(zoom);
    }
}

/// egui's usual face has Latin, Greek and Cyrillic. Its monospaced one adds Armenian and Georgian.
fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    fonts.families.entry(egui::FontFamily::Proportional).or_default().push("Hack".to_owned());
    fonts
}

fn restyle(style: &mut Style) {
    use colour::*;
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(13.5)),
        (TextStyle::Button, FontId::proportional(13.5)),
        (TextStyle::Heading, FontId::proportional(18.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    // Whatever moves by itself keeps an idle editor drawing.
    style.animation_time = 0.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size.y = 22.0;
    style.spacing.tooltip_width = 300.0;
    style.spacing.combo_height = 340.0;
    style.spacing.scroll = egui::style::ScrollStyle {
        bar_width: 6.0,
        bar_inner_margin: 3.0,
        ..egui::style::ScrollStyle::solid()
    };

    let visuals = &mut style.visuals;
    *visuals = egui::Visuals::dark();
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = GOLD;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, INK);
    visuals.window_stroke = Stroke::new(1.0, EDGE);
    visuals.selection.bg_fill = Color32::from_rgb(0x71, 0x4d, 0x33);
    visuals.selection.stroke = Stroke::new(1.0, GOLD);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    for (widget, fill, rim, ink) in [
        (&mut widgets.noninteractive, PANEL, RAISED, TEXT),
        (&mut widgets.inactive, RAISED, Color32::TRANSPARENT, TEXT),
        (&mut widgets.hovered, EDGE, FAINT, Color32::WHITE),
        (&mut widgets.active, FAINT, GOLD, Color32::WHITE),
        (&mut widgets.open, EDGE, FAINT, TEXT),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        (widget.bg_stroke, widget.fg_stroke) = (Stroke::new(1.0, rim), Stroke::new(1.0, ink));
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(4), 0.0);
    }
}

pub fn bar_frame() -> Frame {
    Frame::NONE.fill(colour::BAR).inner_margin(Margin::symmetric(6, 2))
}

pub fn panel_frame() -> Frame {
    Frame::NONE.fill(colour::PANEL).inner_margin(Margin::symmetric(8, 6))
}

pub fn canvas_frame() -> Frame {
    Frame::NONE.fill(colour::INK)
}

pub fn dialog_frame(ctx: &Context) -> Frame {
    Frame::popup(&ctx.style()).inner_margin(16).corner_radius(8)
}
