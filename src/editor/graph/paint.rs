//! Draws the part of the graph that is in view, with less on each card as the zoom goes out.

use egui::{
    Align2, CentralPanel, Color32, Context, CursorIcon, FontId, Mesh, Painter, Pos2, Rect, Sense,
    Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};

use super::card::{self, CardKind};
use super::layout::PlacedCard;
use super::link::{NEAR, WORDS_ZOOM};
use super::mouse::{GraphDrag, PORTS_ZOOM, Target};
use super::{GraphWorkspace, ZOOMS};
use crate::document::{Node, PITCH};
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, Glyph, colour};
use crate::model::{Direction, LocationId};
use crate::view::sprite::Sprite;

/// Below this zoom a card has a name or a picture, but no room for both.
const FULL_ZOOM: f32 = 0.5;
const NAMES_ZOOM: f32 = 0.22;

impl GraphWorkspace {
    /// Follows the mouse. [`Self::paint`] draws with the result, once the edits have been made.
    pub fn canvas(&mut self, ctx: &Context, cx: &mut PanelContext) -> Painter {
        let panel = CentralPanel::default().frame(widgets::canvas_frame());
        panel.show(ctx, |ui| self.interact(ui, cx)).inner
    }

    fn interact(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> Painter {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let is_first_sight = std::mem::replace(&mut self.view.frame, response.rect) == Rect::ZERO;
        if std::mem::take(&mut self.wants_fitting) {
            let bounds = self.layout.bounds().expand(40.0);
            self.view.scale =
                (response.rect.size() / bounds.size()).min_elem().clamp(*ZOOMS.start(), 1.0);
            self.view.centre = if self.view.scale > *ZOOMS.start() {
                bounds.center()
            } else {
                self.layout.middle()
            };
            let start = cx.document.start().and_then(|id| self.layout.find(Node::Location(id)));
            if let Some(start) = start.filter(|_| is_first_sight && self.view.scale < WORDS_ZOOM) {
                (self.view.centre, self.view.scale) = (start.at, WORDS_ZOOM);
            }
            ui.ctx().request_repaint();
        }
        for event in self.pointer.events(ui, response.rect, cx.covered) {
            self.handle_mouse(event, ui.input(|input| input.time), cx);
        }
        response.context_menu(|ui| self.context_menu(ui, cx));
        self.new_card_menu(ui.ctx(), cx);
        painter
    }

    pub fn paint(&self, painter: &Painter, cx: &mut PanelContext) {
        let pointer = self.pointer.over(self.view.frame).filter(|_| !cx.covered);
        let target = pointer.and_then(|at| self.target(at));
        match target {
            _ if self.pointer.is_panning() => painter.ctx().set_cursor_icon(CursorIcon::Move),
            Some(Target::Port(..)) => painter.ctx().set_cursor_icon(CursorIcon::Crosshair),
            _ => {}
        }
        let mut focus: Vec<_> =
            target.map(Target::node).into_iter().chain(self.selection.only()).collect();
        focus.dedup();
        self.paint_dots(painter);
        let area = self.view.in_view();
        let mut labels = self.paint_links(painter, &self.near(area.expand2(NEAR)), &focus, cx);
        self.paint_reaches(painter, &focus, false);
        let visible = self.near(area);
        for placed in &visible {
            self.paint_card(painter, placed, target.map(Target::node) == Some(placed.node), cx);
        }
        self.paint_lit_links(painter, &focus, &mut labels, cx);
        self.paint_reaches(painter, &focus, true);
        self.paint_labels(painter, labels, cx);
        for placed in visible {
            self.paint_ports(painter, placed, focus.contains(&placed.node), target);
        }
        if let Some(Target::Port(id, direction)) = target {
            self.name_port(painter, id, direction, cx);
        }
        self.paint_drag(painter, target);
    }

    fn paint_dots(&self, painter: &Painter) {
        let view = &self.view;
        let step =
            vec2(PITCH.x as f32, PITCH.y as f32) / if view.scale > WORDS_ZOOM { 4.0 } else { 1.0 };
        let first = (view.in_view().min.to_vec2() / step).floor() * step;
        let count = (view.in_view().size() / step).ceil();
        let mut dots = Mesh::default();
        for (x, y) in (0..=count.y as u16).flat_map(|y| (0..=count.x as u16).map(move |x| (x, y))) {
            let at = view.on_screen((first + vec2(x.into(), y.into()) * step).to_pos2());
            dots.add_colored_rect(Rect::from_min_size(at.round(), Vec2::splat(2.0)), colour::PANEL);
        }
        painter.add(dots);
    }

    fn paint_card(
        &self,
        painter: &Painter,
        placed: &PlacedCard,
        is_pointed_at: bool,
        cx: &mut PanelContext,
    ) {
        let (node, document) = (placed.node, cx.document);
        let zoom = self.view.scale;
        let rect =
            Rect::from_center_size(self.view.on_screen(self.place(placed)), card::SIZE * zoom);
        let ink = placed.kind.ink();
        let tint = if placed.kind.has_ports() && zoom >= NAMES_ZOOM { 0.04 } else { 0.22 };
        let rim = match (self.selection.cards.contains(&node), is_pointed_at) {
            (true, _) => Stroke::new(2.0, colour::GOLD),
            (false, true) => Stroke::new(1.0, colour::TEXT),
            (false, false) => Stroke::new(1.0, colour::EDGE.lerp_to_gamma(ink, 0.35)),
        };
        let fill = if placed.kind == CardKind::Missing {
            colour::INK
        } else {
            colour::RAISED.lerp_to_gamma(ink, tint)
        };
        painter.rect(rect, 7.0 * zoom, fill, rim, StrokeKind::Outside);

        let inner = rect.shrink(6.0 * zoom);
        let square = Rect::from_min_size(inner.min, Vec2::splat(inner.height()));
        let mut words = inner.shrink2(vec2(2.0 * zoom, 0.0));
        if zoom >= FULL_ZOOM {
            let picture = match node {
                Node::Location(id) => {
                    document.location(id).and_then(|it| it.appearance(it.ambient_light).1)
                }
                Node::Ending(id) => {
                    document.outline().ending(id).and_then(|it| it.picture.as_deref())
                }
            };
            let has_picture = match node.location().and_then(|id| document.map_of(id)) {
                Some(map) => {
                    cx.textures.thumbnail(painter, square, map);
                    true
                }
                None => picture.is_some_and(|name| cx.textures.picture(painter, square, name)),
            };
            let icon = Rect::from_center_size(
                inner.left_center() + vec2(16.0 * zoom, 0.0),
                Vec2::splat(22.0 * zoom),
            );
            if !has_picture {
                placed.kind.glyph().paint(painter, icon, ink);
            }
            words.min.x = if has_picture { square.right() } else { icon.right() } + 8.0 * zoom;
        }
        // Whole sizes keep a smooth zoom from filling the font atlas.
        let font = |size: f32| FontId::proportional((size * zoom).round().max(10.0));
        if zoom >= NAMES_ZOOM {
            let has_foot = zoom >= 0.7;
            let room = if has_foot { inner.height() - 16.0 * zoom } else { rect.height() };
            let rows = (room / (font(15.0).size * 1.15)).max(1.0) as usize;
            let name = widgets::wrapped(painter, &cx.name(node), font(15.0), words.width(), rows);
            let place = match (has_foot, zoom >= FULL_ZOOM) {
                (true, _) => words.min,
                (false, true) => Align2::LEFT_CENTER.align_size_within_rect(name.size(), words).min,
                (false, false) => words.center() - name.size() / 2.0,
            };
            painter.galley(place, name, colour::TEXT);
            if has_foot {
                let foot = format!("{} {}", placed.kind.name(), number(node));
                painter.text(
                    words.left_bottom(),
                    Align2::LEFT_BOTTOM,
                    foot,
                    font(11.0),
                    ink.gamma_multiply(0.8),
                );
                for (index, &icon) in (0u8..2).zip(&placed.items) {
                    let corner =
                        inner.right_bottom() - vec2(16.0 * f32::from(index + 1), 16.0) * zoom;
                    cx.textures.sprite(
                        painter,
                        Sprite::item(icon),
                        Rect::from_min_size(corner, Vec2::splat(16.0 * zoom)),
                    );
                }
            }
        }
        let badge = |share: f32, glyph: Glyph, ink: Color32| {
            let (at, radius) = (
                pos2(rect.left() + rect.width() * share, rect.top() - 2.0),
                (11.0 * zoom).clamp(4.0, 13.0),
            );
            painter.circle_filled(at, radius, ink);
            glyph.paint(
                painter,
                Rect::from_center_size(at, Vec2::splat(radius * 1.25)),
                colour::INK,
            );
        };
        if node.location().is_some() && node.location() == document.start() {
            badge(0.15, Glyph::Flag, colour::GOOD);
        }
        if placed.has_rules {
            badge(0.3, Glyph::Bolt, colour::PINK);
        }
        if let Some(severity) = cx.problems.worst(node) {
            badge(0.875, Glyph::Warning, colour::of_severity(severity));
        }
        if self.list.leaves_out(node) {
            painter.rect_filled(rect.expand(2.0), 7.0 * zoom, colour::INK.gamma_multiply(0.7));
        }
    }

    /// A card in focus shows all twelve. The others name only exits that no compass explains.
    fn paint_ports(
        &self,
        painter: &Painter,
        placed: &PlacedCard,
        in_focus: bool,
        target: Option<Target>,
    ) {
        let zoom = self.view.scale;
        if !placed.kind.has_ports() || zoom < PORTS_ZOOM {
            return;
        }
        for direction in Direction::ALL {
            let is_used = placed.exits.iter().any(|link| link.direction == direction);
            let at = self.view.on_screen(card::port(self.place(placed), direction));
            let ink = if direction.compass().is_some() { colour::DIM } else { colour::VIOLET };
            let is_pointed_at = matches!(target, Some(Target::Port(id, pointed)) if Node::Location(id) == placed.node && pointed == direction);
            if in_focus || (is_used && direction.compass().is_none() && zoom >= WORDS_ZOOM) {
                let (fill, words) = match (is_pointed_at, is_used) {
                    (true, _) => (colour::GOLD, colour::INK),
                    (false, true) => (ink, colour::INK),
                    (false, false) => (colour::PANEL, ink),
                };
                let radius = (9.5 * zoom).min(11.0);
                painter.circle(at, radius, fill, Stroke::new(1.0, ink));
                if zoom >= WORDS_ZOOM {
                    let font = FontId::monospace((radius * 0.95).round().max(7.0));
                    painter.text(at, Align2::CENTER_CENTER, card::initials(direction), font, words);
                }
            } else if is_used {
                painter.circle_filled(at, 3.5 * zoom, ink);
            }
        }
    }

    fn name_port(
        &self,
        painter: &Painter,
        id: LocationId,
        direction: Direction,
        cx: &PanelContext,
    ) {
        let Some(placed) = self.layout.find(Node::Location(id)) else { return };
        let leads = placed.exits.iter().find(|link| link.direction == direction);
        let way = direction.said();
        let words = leads
            .map_or(tr!("{0}: drag to link", way), |link| format!("{way}: {}", cx.name(link.to)));
        let at = self.view.on_screen(card::port(placed.at, direction)) - vec2(0.0, 14.0);
        widgets::tag(painter, at, Align2::CENTER_BOTTOM, &words, colour::GOLD);
    }

    fn paint_drag(&self, painter: &Painter, target: Option<Target>) {
        let view = &self.view;
        let wire = |from, direction, to: Pos2| {
            let Some(placed) = self.layout.find(Node::Location(from)) else { return };
            let (start, end) =
                (view.on_screen(card::port(placed.at, direction)), view.on_screen(to));
            painter.line_segment([start, end], Stroke::new(2.0, colour::GOLD));
            painter.add(widgets::arrowhead(end, end - start, 11.0, colour::GOLD));
        };
        match self.drag {
            Some(GraphDrag::Link { from, direction, to }) => {
                wire(from, direction, to);
                if target.is_none() {
                    let ghost = Rect::from_center_size(view.on_screen(to), card::SIZE * view.scale);
                    painter.rect_stroke(
                        ghost,
                        7.0 * view.scale,
                        Stroke::new(1.0, colour::FAINT),
                        StrokeKind::Outside,
                    );
                }
            }
            Some(GraphDrag::Box { from, to }) => {
                let rect = Rect::from_two_pos(view.on_screen(from), view.on_screen(to));
                painter.rect(
                    rect,
                    2.0,
                    colour::BLUE.gamma_multiply(0.12),
                    Stroke::new(1.0, colour::BLUE),
                    StrokeKind::Inside,
                );
            }
            _ => {}
        }
        if let Some(dropped_link) = self.dropped_link {
            wire(dropped_link.from, dropped_link.direction, card::place(dropped_link.card));
        }
    }
}

pub fn number(node: Node) -> String {
    match node {
        Node::Location(id) => id.to_string(),
        Node::Ending(id) => id.to_string(),
    }
}
