//! The picture on a thing's form, where a drag draws the box that players can point at.

use egui::emath::RectTransform;
use egui::{
    Align, Align2, CursorIcon, Layout, Painter, PointerButton, Pos2, Rect, Sense, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::editor::panel::PanelContext;
use crate::editor::pointer::{MouseEvent, Pointer};
use crate::editor::widgets::{self, Glyph, colour};
use crate::model::{Item, LocationId, Spot};

const TALLEST: f32 = 240.0;

/// The box that is being drawn. The document hears of it only when the button comes up.
#[derive(Default)]
pub struct SpotDrag {
    pointer: Pointer,
    /// Where it began and where it is, on the screen.
    corners: Option<[Pos2; 2]>,
}

impl SpotDrag {
    pub const fn is_under_way(&self) -> bool {
        self.corners.is_some()
    }

    pub const fn cancel(&mut self) {
        self.corners = None;
    }

    /// Follows the mouse, and returns the corners of a drag that has just ended.
    fn follow(&mut self, ui: &Ui, picture: Rect, covered: bool) -> Option<[Pos2; 2]> {
        let canvas = picture.expand(2.0).intersect(ui.clip_rect());
        let mut ended = None;
        for event in self.pointer.events(ui, canvas, covered) {
            match event {
                MouseEvent::Press { at, button: PointerButton::Primary, .. } => {
                    self.corners = Some([at, at]);
                }
                MouseEvent::Move(at) => self.corners = self.corners.map(|[from, _]| [from, at]),
                MouseEvent::Release { .. } => ended = self.corners.take(),
                _ => {}
            }
        }
        ended
    }
}

pub fn spot_field(
    ui: &mut Ui,
    index: usize,
    item: &Item,
    drag: &mut SpotDrag,
    cx: &mut PanelContext,
) {
    let scene = cx.document.scene_of(item);
    let scene = scene.and_then(|(id, name)| Some((id, name, cx.textures.size_of(ui.ctx(), name)?)));
    if scene.is_none() && item.spot.is_none() {
        return;
    }
    let set = |label, spot, cx: &mut PanelContext| {
        cx.edit(label, move |document| document.set_spot(index, spot));
    };
    ui.horizontal(|ui| {
        // The picture stays still when the button comes.
        ui.set_min_height(widgets::ROW);
        ui.vertical(|ui| widgets::heading(ui, tr!("In the picture")));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let name = tr!("Remove the box");
            if item.spot.is_some() && widgets::button(ui, Some(Glyph::Cross), name).clicked() {
                set(phrase!("Remove the box"), None, cx);
            }
        });
    });
    let Some((id, name, size)) = scene else {
        return widgets::note(ui, tr!("It has a box, but no scene's picture shows it."));
    };
    let shown = size * (vec2(ui.available_width(), TALLEST) / size).min_elem();
    let (rect, response) = ui.allocate_exact_size(shown, Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr!("In the picture")));
    let response = response.on_hover_cursor(CursorIcon::Crosshair);
    let to_screen = RectTransform::from_to(Rect::from_min_size(Pos2::ZERO, size), rect);
    let spot_between = |corners| spot_between(corners, to_screen.inverse());
    if let Some(spot) = drag.follow(ui, rect, cx.covered).and_then(spot_between) {
        set(phrase!("Draw a thing's box"), Some(spot), cx);
    }

    let painter = ui.painter_at(rect);
    cx.textures.picture(&painter, rect, name);
    let pointer = response.hover_pos().filter(|_| !drag.is_under_way());
    let own = drag.corners.and_then(spot_between).or(item.spot).map(|it| area_of(it, to_screen));
    own.into_iter().for_each(|area| highlight(&painter, rect, area));
    paint_others(&painter, index, id, to_screen, pointer, cx);
    if own.is_none() && pointer.is_none() && !drag.is_under_way() {
        let (at, words) = (rect.center_top() + vec2(0.0, 6.0), tr!("Drag a box round it"));
        widgets::tag(&painter, at, Align2::CENTER_TOP, words, colour::GOLD);
    }
    widgets::note(
        ui,
        match item.spot {
            Some(_) => tr!("Players can point at it here. Drag to redraw."),
            None => tr!("If it is painted here, players can point at it."),
        },
    );
}

/// The boxes of the scene's other things, and the name of the one that players would pick there.
fn paint_others(
    painter: &Painter,
    index: usize,
    scene: LocationId,
    to_screen: RectTransform,
    pointer: Option<Pos2>,
    cx: &PanelContext,
) {
    let things = cx.document.items_of(scene);
    let boxes = things.filter_map(|(at, it)| Some((at, it, area_of(it.spot?, to_screen))));
    let boxes = Vec::from_iter(boxes);
    for (_, _, area) in boxes.iter().filter(|(other, ..)| *other != index) {
        outline(painter, *area, Stroke::new(1.0, colour::TEXT.gamma_multiply(0.45)));
    }
    let under = boxes.iter().filter(|(.., area)| pointer.is_some_and(|at| area.contains(at)));
    if let Some((_, item, area)) = under.min_by_key(|(.., area)| area.area() as u32) {
        let name = cx.thing_name(item);
        widgets::tag(painter, area.center_top(), Align2::CENTER_BOTTOM, &name, colour::TEXT);
    }
}

/// Outlines `area`, and dims the rest of the picture.
fn highlight(painter: &Painter, picture: Rect, area: Rect) {
    let band = Rect::from_x_y_ranges(picture.x_range(), area.y_range());
    for part in [
        picture.with_max_y(area.top()),
        picture.with_min_y(area.bottom()),
        band.with_max_x(area.left()),
        band.with_min_x(area.right()),
    ] {
        painter.rect_filled(part, 0.0, colour::INK.gamma_multiply(0.4));
    }
    outline(painter, area, Stroke::new(2.0, colour::GOLD));
}

/// It has a dark edge, to show on any picture.
fn outline(painter: &Painter, area: Rect, stroke: Stroke) {
    let shade = colour::INK.gamma_multiply_u8(stroke.color.a());
    painter.rect_stroke(area, 0.0, Stroke::new(1.0, shade), StrokeKind::Outside);
    painter.rect_stroke(area, 0.0, stroke, StrokeKind::Inside);
}

fn area_of(Spot { x, y, w, h }: Spot, to_screen: RectTransform) -> Rect {
    to_screen
        .transform_rect(Rect::from_min_size(pos2(x.into(), y.into()), vec2(w.into(), h.into())))
}

/// The pixels between two points of the screen, unless that is only a click or a line.
fn spot_between([from, to]: [Pos2; 2], to_pixels: RectTransform) -> Option<Spot> {
    const CLICK: f32 = 4.0;
    let pixel = |at| to_pixels.transform_pos_clamped(at).round();
    let area = Rect::from_two_pos(pixel(from), pixel(to));
    let (Pos2 { x, y }, Vec2 { x: w, y: h }) = (area.min, area.size());
    let spot = Spot { x: x as u16, y: y as u16, w: w as u16, h: h as u16 };
    (from.distance(to) > CLICK && area.is_positive()).then_some(spot)
}
