//! Draws the part of the graph that is in view, with less on each card as the zoom goes out.

use egui::{
    Align2, Color32, CursorIcon, FontId, Mesh, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui,
    Vec2, pos2, vec2,
};

use super::ZOOMS;
use super::card::{self, Kind};
use super::hand::{Drag, PORTS_ZOOM, Target};
use super::link::{NEAR, WORDS_ZOOM};
use super::scene::Face;
use crate::document::{Node, PITCH};
use crate::editor::Editor;
use crate::editor::look::{self, Glyph, colour};
use crate::model::{Direction, LocationId};
use crate::view::sprite::Sprite;

/// Below this zoom a card has a name or a picture, but no room for both.
const FULL_ZOOM: f32 = 0.5;
const NAMES_ZOOM: f32 = 0.22;

impl Editor {
    pub(super) fn graph_canvas(&mut self, ui: &mut Ui) {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let desk = &mut self.graph;
        let is_first_sight = std::mem::replace(&mut desk.lens.frame, response.rect) == Rect::ZERO;
        if std::mem::take(&mut desk.wants_fitting) {
            let bounds = desk.scene.bounds().expand(40.0);
            desk.lens.scale =
                (response.rect.size() / bounds.size()).min_elem().clamp(*ZOOMS.start(), 1.0);
            desk.lens.centre = if desk.lens.scale > *ZOOMS.start() {
                bounds.center()
            } else {
                desk.scene.middle()
            };
            let start = self
                .project
                .history
                .document()
                .start()
                .and_then(|id| desk.scene.find(Node::Location(id)));
            if let Some(start) = start.filter(|_| is_first_sight && desk.lens.scale < WORDS_ZOOM) {
                (desk.lens.centre, desk.lens.scale) = (start.at, WORDS_ZOOM);
            }
            ui.ctx().request_repaint();
        }
        for touch in desk.pointer.touches(ui, response.rect, self.covered) {
            self.touch_graph(touch, ui.input(|input| input.time));
        }
        response.context_menu(|ui| self.card_menu(ui));
        self.offer_menu(ui.ctx());
        self.graph.catch_up(&self.project.history);

        let desk = &self.graph;
        let pointer = desk.pointer.over(response.rect).filter(|_| !self.covered);
        let target = pointer.and_then(|at| desk.target(at));
        match target {
            _ if desk.pointer.is_panning() => ui.ctx().set_cursor_icon(CursorIcon::Move),
            Some(Target::Port(..)) => ui.ctx().set_cursor_icon(CursorIcon::Crosshair),
            _ => {}
        }
        let mut focus: Vec<_> = target.map(Target::node).into_iter().chain(desk.only()).collect();
        focus.dedup();
        self.paint_dots(&painter);
        let view = desk.lens.in_view();
        let mut labels = self.paint_links(&painter, &desk.near(view.expand2(NEAR)), &focus);
        let nodes: Vec<_> = desk.near(view).iter().map(|face| face.node).collect();
        for &node in &nodes {
            self.paint_card(&painter, node, target.map(Target::node) == Some(node));
        }
        self.paint_lit_links(&painter, &focus, &mut labels);
        self.paint_labels(&painter, labels);
        for face in nodes.iter().filter_map(|&node| self.graph.scene.find(node)) {
            self.paint_ports(&painter, face, focus.contains(&face.node), target);
        }
        if let Some(Target::Port(id, way)) = target {
            self.name_port(&painter, id, way);
        }
        self.paint_drag(&painter, target);
    }

    fn paint_dots(&self, painter: &Painter) {
        let lens = &self.graph.lens;
        let step =
            vec2(PITCH.x as f32, PITCH.y as f32) / if lens.scale > WORDS_ZOOM { 4.0 } else { 1.0 };
        let first = (lens.in_view().min.to_vec2() / step).floor() * step;
        let count = (lens.in_view().size() / step).ceil();
        let mut dots = Mesh::default();
        for (x, y) in (0..=count.y as u16).flat_map(|y| (0..=count.x as u16).map(move |x| (x, y))) {
            let at = lens.on_screen((first + vec2(x.into(), y.into()) * step).to_pos2());
            dots.add_colored_rect(Rect::from_min_size(at.round(), Vec2::splat(2.0)), colour::PANEL);
        }
        painter.add(dots);
    }

    fn paint_card(&mut self, painter: &Painter, node: Node, is_pointed_at: bool) {
        let (desk, document) = (&self.graph, self.project.history.document());
        let Some(face) = desk.scene.find(node) else { return };
        let zoom = desk.lens.scale;
        let rect = Rect::from_center_size(desk.lens.on_screen(desk.place(face)), card::SIZE * zoom);
        let ink = face.kind.ink();
        let tint = if face.kind.has_ports() && zoom >= NAMES_ZOOM { 0.04 } else { 0.22 };
        let rim = match (desk.selected.contains(&node), is_pointed_at) {
            (true, _) => Stroke::new(2.0, colour::GOLD),
            (false, true) => Stroke::new(1.0, colour::TEXT),
            (false, false) => Stroke::new(1.0, colour::EDGE.lerp_to_gamma(ink, 0.35)),
        };
        let fill = if face.kind == Kind::Missing {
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
                    self.sheets.thumbnail(painter, square, map);
                    true
                }
                None => picture.is_some_and(|name| self.sheets.picture(painter, square, name)),
            };
            let icon = Rect::from_center_size(
                inner.left_center() + vec2(16.0 * zoom, 0.0),
                Vec2::splat(22.0 * zoom),
            );
            if !has_picture {
                face.kind.glyph().paint(painter, icon, ink);
            }
            words.min.x = if has_picture { square.right() } else { icon.right() } + 8.0 * zoom;
        }
        // Whole sizes keep a smooth zoom from filling the font atlas.
        let font = |size: f32| FontId::proportional((size * zoom).round().max(10.0));
        if zoom >= NAMES_ZOOM {
            let has_foot = zoom >= 0.7;
            let room = if has_foot { inner.height() - 16.0 * zoom } else { rect.height() };
            let rows = (room / (font(15.0).size * 1.15)).max(1.0) as usize;
            let name =
                look::wrapped(painter, &desk.name(document, node), font(15.0), words.width(), rows);
            let place = match (has_foot, zoom >= FULL_ZOOM) {
                (true, _) => words.min,
                (false, true) => Align2::LEFT_CENTER.align_size_within_rect(name.size(), words).min,
                (false, false) => words.center() - name.size() / 2.0,
            };
            painter.galley(place, name, colour::TEXT);
            if has_foot {
                let foot = format!("{} {}", face.kind.name(), number(node));
                painter.text(
                    words.left_bottom(),
                    Align2::LEFT_BOTTOM,
                    foot,
                    font(11.0),
                    ink.gamma_multiply(0.8),
                );
                for (index, &icon) in (0u8..2).zip(&face.items) {
                    let corner =
                        inner.right_bottom() - vec2(16.0 * f32::from(index + 1), 16.0) * zoom;
                    self.sheets.sprite(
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
        if let Some(severity) = self.problems.worst(node) {
            badge(0.875, Glyph::Warning, colour::of_severity(severity));
        }
        if desk.search.leaves_out(node) {
            painter.rect_filled(rect.expand(2.0), 7.0 * zoom, colour::INK.gamma_multiply(0.7));
        }
    }

    /// A card in focus shows all twelve. The others name only exits that no compass explains.
    fn paint_ports(&self, painter: &Painter, face: &Face, in_focus: bool, target: Option<Target>) {
        let (desk, zoom) = (&self.graph, self.graph.lens.scale);
        if !face.kind.has_ports() || zoom < PORTS_ZOOM {
            return;
        }
        for way in Direction::ALL {
            let is_used = face.exits.iter().any(|link| link.way == way);
            let at = desk.lens.on_screen(card::port(desk.place(face), way));
            let ink = if way.compass().is_some() { colour::DIM } else { colour::VIOLET };
            let is_pointed_at = matches!(target, Some(Target::Port(id, pointed)) if Node::Location(id) == face.node && pointed == way);
            if in_focus || (is_used && way.compass().is_none() && zoom >= WORDS_ZOOM) {
                let (fill, words) = match (is_pointed_at, is_used) {
                    (true, _) => (colour::GOLD, colour::INK),
                    (false, true) => (ink, colour::INK),
                    (false, false) => (colour::PANEL, ink),
                };
                let radius = (9.5 * zoom).min(11.0);
                painter.circle(at, radius, fill, Stroke::new(1.0, ink));
                if zoom >= WORDS_ZOOM {
                    let font = FontId::monospace((radius * 0.95).round().max(7.0));
                    painter.text(at, Align2::CENTER_CENTER, card::initials(way), font, words);
                }
            } else if is_used {
                painter.circle_filled(at, 3.5 * zoom, ink);
            }
        }
    }

    fn name_port(&self, painter: &Painter, id: LocationId, way: Direction) {
        let (desk, document) = (&self.graph, self.document());
        let Some(face) = desk.scene.find(Node::Location(id)) else { return };
        let leads = face.exits.iter().find(|link| link.way == way);
        let words = leads.map_or(format!("{way}: drag to link"), |link| {
            format!("{way}: {}", desk.name(document, link.to))
        });
        let at = desk.lens.on_screen(card::port(face.at, way)) - vec2(0.0, 14.0);
        look::tag(painter, at, Align2::CENTER_BOTTOM, &words, colour::GOLD);
    }

    fn paint_drag(&self, painter: &Painter, target: Option<Target>) {
        let (desk, lens) = (&self.graph, &self.graph.lens);
        let wire = |from, way, to: Pos2| {
            let Some(face) = desk.scene.find(Node::Location(from)) else { return };
            let (start, end) = (lens.on_screen(card::port(face.at, way)), lens.on_screen(to));
            painter.line_segment([start, end], Stroke::new(2.0, colour::GOLD));
            painter.add(look::arrowhead(end, end - start, 11.0, colour::GOLD));
        };
        match desk.drag {
            Some(Drag::Link { from, way, to }) => {
                wire(from, way, to);
                if target.is_none() {
                    let ghost = Rect::from_center_size(lens.on_screen(to), card::SIZE * lens.scale);
                    painter.rect_stroke(
                        ghost,
                        7.0 * lens.scale,
                        Stroke::new(1.0, colour::FAINT),
                        StrokeKind::Outside,
                    );
                }
            }
            Some(Drag::Box { from, to }) => {
                let rect = Rect::from_two_pos(lens.on_screen(from), lens.on_screen(to));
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
        if let Some(offer) = desk.offer {
            wire(offer.from, offer.way, card::place(offer.card));
        }
    }
}

pub fn number(node: Node) -> String {
    match node {
        Node::Location(id) => id.to_string(),
        Node::Ending(id) => id.to_string(),
    }
}
