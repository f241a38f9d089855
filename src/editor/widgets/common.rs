//! The small widgets that the panels share. Each has a name that a screen reader or a test can find.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Button, Color32, FontId, Galley, Painter, Pos2, Rect, Response, RichText, Sense, Shape,
    Stroke, StrokeKind, TextFormat, Ui, Vec2, Widget, WidgetInfo, WidgetType, vec2,
};

use super::{Glyph, colour};

/// The height of a [`list_row`].
pub const ROW: f32 = 22.0;

pub struct IconButton<'a> {
    pub glyph: Glyph,
    pub name: &'a str,
    pub on: bool,
    pub side: f32,
}

impl Widget for IconButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (rect, response) = swatch(ui, Vec2::splat(self.side), self.name);
        if self.on || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(
                rect,
                4.0,
                if self.on { colour::CHOSEN } else { colour::RAISED },
            );
        }
        let place = Rect::from_center_size(rect.center(), Vec2::splat(16.0));
        self.glyph.paint(ui.painter(), place, ink(true, self.on));
        response
    }
}

/// A small icon beside a field. It says `name` when pointed at.
pub fn small_button(ui: &mut Ui, glyph: Glyph, name: &str) -> bool {
    ui.add(IconButton { glyph, name, on: false, side: ROW }).on_hover_text(name).clicked()
}

pub const fn ink(enabled: bool, on: bool) -> Color32 {
    match (enabled, on) {
        (false, _) => colour::FAINT,
        (true, false) => colour::DIM,
        (true, true) => colour::GOLD,
    }
}

/// Room for a button that the caller paints.
pub fn swatch(ui: &mut Ui, size: Vec2, name: &str) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    (rect, response)
}

pub fn swatch_rim(ui: &Ui, response: &Response, chosen: bool) {
    if chosen || response.hovered() || response.has_focus() {
        let stroke =
            if chosen { Stroke::new(2.0, colour::GOLD) } else { Stroke::new(1.0, colour::TEXT) };
        ui.painter().rect_stroke(response.rect, 3.0, stroke, StrokeKind::Inside);
    }
}

/// Words with room for an icon before them.
pub fn indented(words: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.append(words, 22.0, TextFormat::simple(FontId::proportional(13.5), Color32::PLACEHOLDER));
    job
}

/// The icon before an entry of a menu, whose words are [`indented`].
pub fn menu_glyph(ui: &Ui, entry: &Response, glyph: Glyph, ink: Color32) {
    let place =
        Rect::from_center_size(entry.rect.left_center() + vec2(12.0, 0.0), Vec2::splat(14.0));
    glyph.paint(ui.painter(), place, ink);
}

pub fn button(ui: &mut Ui, glyph: Option<Glyph>, name: &str) -> Response {
    with_glyph(ui, glyph, name, colour::DIM, |button| button)
}

/// A row of buttons that wraps.
pub fn buttons(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        add(ui);
    });
}

/// The button that most people want.
pub fn primary(ui: &mut Ui, glyph: Option<Glyph>, name: &str) -> Response {
    let scope = ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        let bright = Color32::from_rgb(0xfd, 0xdc, 0x55);
        for (widget, fill) in [
            (&mut widgets.inactive, colour::GOLD),
            (&mut widgets.hovered, bright),
            (&mut widgets.active, bright),
        ] {
            (widget.weak_bg_fill, widget.fg_stroke.color) = (fill, colour::INK);
        }
        with_glyph(ui, glyph, name, colour::INK, |button| button)
    });
    scope.inner
}

pub fn tab(ui: &mut Ui, glyph: Option<Glyph>, name: &str, open: bool) -> Response {
    let fill = if open { colour::RAISED } else { Color32::TRANSPARENT };
    let response = with_glyph(ui, glyph, name, ink(true, open), |button| button.fill(fill));
    if open {
        let rect = response.rect.shrink2(vec2(3.0, 1.0));
        ui.painter().hline(rect.x_range(), rect.bottom(), Stroke::new(2.0, colour::GOLD));
    }
    response
}

fn with_glyph(
    ui: &mut Ui,
    glyph: Option<Glyph>,
    name: &str,
    ink: Color32,
    finish: impl FnOnce(Button) -> Button,
) -> Response {
    let Some(glyph) = glyph else { return ui.add(finish(Button::new(name))) };
    let response = ui.add(finish(Button::new(indented(name))));
    let middle = response.rect.left_center() + vec2(ui.spacing().button_padding.x + 8.0, 0.0);
    glyph.paint(ui.painter(), Rect::from_center_size(middle, Vec2::splat(14.0)), ink);
    response
}

/// A line of a list: an icon, a name that is cut to fit, and a note on the right.
pub fn list_row(
    ui: &mut Ui,
    icon: Option<(Glyph, Color32)>,
    name: &str,
    note: &str,
    chosen: bool,
) -> Response {
    let (rect, response) = swatch(ui, vec2(ui.available_width(), ROW), name);
    let painter = ui.painter();
    if chosen || response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 4.0, if chosen { colour::CHOSEN } else { colour::RAISED });
    }
    if let Some((glyph, ink)) = icon {
        glyph.paint(
            painter,
            Rect::from_center_size(rect.left_center() + vec2(12.0, 0.0), Vec2::splat(13.0)),
            ink,
        );
    }
    let note = painter.text(
        rect.right_center() - vec2(6.0, 0.0),
        Align2::RIGHT_CENTER,
        note,
        FontId::proportional(11.5),
        colour::DIM,
    );
    let words =
        wrapped(painter, name, FontId::proportional(13.5), note.left() - rect.left() - 30.0, 1);
    painter.galley(rect.left_center() + vec2(25.0, -words.size().y / 2.0), words, colour::TEXT);
    response
}

pub fn heading(ui: &mut Ui, words: &str) {
    ui.add_space(4.0);
    ui.label(
        RichText::new(words.to_uppercase()).size(10.5).extra_letter_spacing(1.0).color(colour::DIM),
    );
}

/// A row of a form, with its name on the left.
pub fn labelled<T>(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        // Rows line up on the longest of the usual names, and a longer one takes what it needs.
        let font = FontId::proportional(12.5);
        let width =
            widest(ui, &[name, tr!("Direction"), tr!("Difficulty"), tr!("Starts in")], &font)
                .max(62.0);
        let (rect, _) = ui.allocate_exact_size(vec2(width, ROW), Sense::hover());
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, name, font, colour::DIM);
        ui.push_id(name, add).inner
    });
    row.inner
}

/// The width of a column that holds any of `names`.
pub fn widest(ui: &Ui, names: &[&str], font: &FontId) -> f32 {
    let width = |name: &&str| {
        ui.painter().layout_no_wrap((*name).to_owned(), font.clone(), colour::DIM).size().x
    };
    names.iter().map(width).fold(0.0, f32::max).ceil()
}

/// In its first pass a tooltip is measured unseen, and may lie under the pointer, where it would
/// take the next frame's click. So that pass is done again.
pub fn settle_tips(ctx: &egui::Context) {
    let has_new_tip = ctx.memory(|memory| {
        let areas = memory.areas();
        let mut layers = areas.visible_layer_ids().into_iter();
        layers.any(|it| it.order == egui::Order::Tooltip && !areas.visible_last_frame(&it))
    });
    if has_new_tip {
        ctx.request_discard("tooltip");
    }
}

pub fn note(ui: &mut Ui, words: &str) {
    ui.label(RichText::new(words).size(12.0).color(colour::DIM));
}

pub fn tip(ui: &mut Ui, name: &str, keys: &str, help: &str) {
    ui.horizontal(|ui| {
        ui.strong(name);
        ui.label(RichText::new(keys).color(colour::GOLD));
    });
    note(ui, help);
}

/// Words laid out in at most `rows` rows, with an ellipsis if they don't fit.
pub fn wrapped(
    painter: &Painter,
    words: &str,
    font: FontId,
    width: f32,
    rows: usize,
) -> Arc<Galley> {
    let mut job = LayoutJob::simple(shortened(words, 400), font, Color32::PLACEHOLDER, width);
    job.wrap = TextWrapping {
        max_width: width.max(1.0),
        max_rows: rows,
        break_anywhere: rows == 1,
        ..TextWrapping::default()
    };
    painter.layout_job(job)
}

pub fn shortened(words: &str, most: usize) -> String {
    match words.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words.to_owned(),
    }
}

/// Words on a dark plate, legible over any picture, and kept within the painter's area.
pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, words: &str, ink: Color32) {
    let words = painter.layout_no_wrap(shortened(words, 32), FontId::proportional(11.5), ink);
    let (plate, area) =
        (anchor.anchor_size(at, words.size() + vec2(10.0, 4.0)), painter.clip_rect());
    let inwards = (area.min - plate.min).max(Vec2::ZERO) + (area.max - plate.max).min(Vec2::ZERO);
    let plate = if area.contains(at) { plate.translate(inwards) } else { plate };
    painter.rect(
        plate,
        4.0,
        colour::INK.gamma_multiply(0.88),
        Stroke::new(1.0, ink.gamma_multiply(0.5)),
        StrokeKind::Inside,
    );
    painter.galley(plate.min + vec2(5.0, 2.0), words, ink);
}

/// The head of an arrow that arrives at `tip` travelling along `heading`.
pub fn arrowhead(tip: Pos2, heading: Vec2, size: f32, ink: Color32) -> Shape {
    let back = heading.normalized() * size;
    let side = back.rot90() * 0.55;
    Shape::convex_polygon(vec![tip, tip - back - side, tip - back + side], ink, Stroke::NONE)
}

/// Gives a text field the keyboard, so that typing replaces its `text`.
pub fn focus_and_select(ctx: &egui::Context, field: egui::Id, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::TextEdit::load_state(ctx, field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(text.chars().count()),
    )));
    state.store(ctx, field);
    ctx.memory_mut(|memory| memory.request_focus(field));
}
