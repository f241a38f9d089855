//! The line that an exit is drawn as. One that is long or would pass behind a card is only a named
//! stub until either end is pointed at, which keeps a tangled cave readable and a frame's work local.

use egui::epaint::CubicBezierShape;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::card::{self, Kind};
use super::scene::{Face, Link};
use crate::document::{Node, PITCH};
use crate::editor::Editor;
use crate::editor::look::{self, colour};
use crate::model::Direction;
use crate::view::sprite::Sprite;

/// Cards that are further apart than this on either axis are distant.
pub const NEAR: Vec2 = vec2(PITCH.x as f32 * 3.2, PITCH.y as f32 * 3.2);

/// Below this zoom, lines carry no words.
pub const WORDS_ZOOM: f32 = 0.55;

/// What is drawn over the cards once they are down.
#[derive(Default)]
pub struct Labels {
    pub tags: Vec<(Pos2, Align2, String, Color32)>,
    pub padlocks: Vec<Pos2>,
}

impl Editor {
    /// Draws the exits of `faces`, but for those that touch a card in `focus`.
    pub(super) fn paint_links(&self, painter: &Painter, faces: &[&Face], focus: &[Node]) -> Labels {
        let mut labels = Labels::default();
        for from in faces.iter().filter(|face| !focus.contains(&face.node)) {
            for link in from.exits.iter().filter(|link| !focus.contains(&link.to)) {
                self.paint_link(painter, from, *link, false, &mut labels);
            }
        }
        labels
    }

    /// Draws in full every exit from or to a card in `focus`.
    pub(super) fn paint_lit_links(&self, painter: &Painter, focus: &[Node], labels: &mut Labels) {
        const MOST_ENTRANCES: usize = 64;
        let scene = &self.graph.scene;
        for face in focus.iter().filter_map(|&node| scene.find(node)) {
            for link in &face.exits {
                self.paint_link(painter, face, *link, true, labels);
            }
            for &(from, way) in face.entrances.iter().take(MOST_ENTRANCES) {
                if let Some(from) = scene.find(from)
                    && let Some(link) = from.exits.iter().find(|link| link.way == way)
                {
                    self.paint_link(painter, from, *link, true, labels);
                }
            }
        }
    }

    fn paint_link(
        &self,
        painter: &Painter,
        from: &Face,
        link: Link,
        lit: bool,
        labels: &mut Labels,
    ) {
        let (desk, lens) = (&self.graph, &self.graph.lens);
        let Some(to) = desk.scene.find(link.to) else { return };
        let (here, there) = (desk.place(from), desk.place(to));
        let (start, out) = (card::port(here, link.way), card::outwards(link.way));
        let ink = match to.kind {
            Kind::Death | Kind::End | Kind::Missing => to.kind.ink(),
            _ if link.way.compass().is_none() => colour::VIOLET,
            _ if lit => colour::TEXT,
            _ => colour::DIM,
        };
        let ink = if lit {
            ink
        } else {
            ink.gamma_multiply(if link.back.is_some() { 0.8 } else { 0.55 })
        };
        let stroke = Stroke::new((lens.scale * if lit { 3.0 } else { 2.0 }).clamp(1.0, 3.5), ink);
        let head = (12.0 * lens.scale).clamp(4.0, 14.0);
        if link.gated {
            labels.padlocks.push(lens.on_screen(start + out * 16.0));
        }
        if link.to == from.node {
            painter.circle_stroke(lens.on_screen(start + out * 9.0), 9.0 * lens.scale, stroke);
            return;
        }
        let apart = (there - here).abs();
        let is_distant = apart.x > NEAR.x || apart.y > NEAR.y;
        if !lit && (is_distant || (link.hidden && lens.scale >= WORDS_ZOOM)) {
            let tip = lens.on_screen(start + out * 26.0);
            painter.line_segment([lens.on_screen(start), tip], stroke);
            painter.add(look::arrowhead(tip + out * head / 2.0, out, head, ink));
            if lens.scale >= WORDS_ZOOM {
                let name = look::shortened(&desk.name(self.document(), link.to), 11);
                labels.tags.push((tip + out * 14.0, Align2::CENTER_CENTER, name, colour::DIM));
            }
            return;
        }
        if link.back.is_some() && link.to < from.node && !lit {
            return;
        }
        let (end, inward) = match link.back {
            Some(back) => (card::port(there, back), -card::outwards(back)),
            None => landing(
                card::rect(there),
                start + out * 30.0,
                to.kind.has_ports().then_some(link.way),
            ),
        };
        let pull = (start.distance(end) * 0.4).clamp(12.0, 70.0);
        let points =
            [start, start + out * pull, end - inward * pull, end].map(|it| lens.on_screen(it));
        if Rect::from_points(&points).expand(head).intersects(lens.frame) {
            if out.dot(end - start) < 0.0 || inward.dot(end - start) < 0.0 {
                let corners =
                    detour(here, (start, out), (end, inward)).map(|it| lens.on_screen(it));
                painter.add(Shape::line(rounded(&corners, 14.0 * lens.scale), stroke));
            } else {
                painter.add(CubicBezierShape::from_points_stroke(
                    points,
                    false,
                    Color32::TRANSPARENT,
                    stroke,
                ));
            }
            if link.back.is_none() {
                painter.add(look::arrowhead(points[3], inward, head, ink));
            }
        }
    }

    pub(super) fn paint_labels(&mut self, painter: &Painter, labels: Labels) {
        let side = if self.graph.lens.scale >= WORDS_ZOOM { 20.0 } else { 12.0 };
        for at in labels.padlocks.into_iter().filter(|_| self.graph.lens.scale > 0.2) {
            self.sheets.sprite(
                painter,
                Sprite::PADLOCK,
                Rect::from_center_size(at, Vec2::splat(side)),
            );
        }
        for (at, anchor, words, ink) in
            labels.tags.into_iter().filter(|tag| painter.clip_rect().contains(tag.0))
        {
            look::tag(painter, at, anchor, &words, ink);
        }
    }
}

/// The corners of a way round, through the gaps between cards, for a link that leaves the card
/// at `here` heading away from its far end. A curve would pass behind the cards.
fn detour(here: Pos2, (start, out): (Pos2, Vec2), (end, inward): (Pos2, Vec2)) -> [Pos2; 6] {
    const CLEAR: f32 = 22.0;
    let (first, last) = (start + out * CLEAR, end - inward * CLEAR);
    let gap = here
        + vec2((last.x - here.x).signum(), (last.y - here.y).signum())
            * (card::SIZE / 2.0 + Vec2::splat(CLEAR + 10.0));
    let turns = if out.y == 0.0 {
        [Pos2::new(first.x, gap.y), Pos2::new(last.x, gap.y)]
    } else {
        [Pos2::new(gap.x, first.y), Pos2::new(gap.x, last.y)]
    };
    [start, first, turns[0], turns[1], last, end]
}

/// A line through `corners`, each cut off by up to `radius`.
fn rounded(corners: &[Pos2], radius: f32) -> Vec<Pos2> {
    let bends = corners.windows(3).flat_map(|three| {
        let towards = |other: Pos2| {
            (other - three[1]).normalized() * radius.min(other.distance(three[1]) / 2.0)
        };
        let (before, after) = (towards(three[0]), towards(three[2]));
        [three[1] + before, three[1] + (before + after) / 4.0, three[1] + after]
    });
    let mut line: Vec<_> =
        corners.first().copied().into_iter().chain(bends).chain(corners.last().copied()).collect();
    line.dedup_by(|a, b| a.distance(*b) < 0.5);
    line
}

/// Where a one-way exit that comes from `origin` meets a card, and its heading there. Given its
/// `way`, it keeps clear of the ports, so that it doesn't look like one of the card's own exits.
fn landing(card: Rect, origin: Pos2, way: Option<Direction>) -> (Pos2, Vec2) {
    let offset = (origin - card.center()) / card.size();
    let aside = way.map_or(0.0, |way| 14.0 + f32::from(way.code() % 3) * 8.0);
    if offset.x.abs() > offset.y.abs() {
        let x = if offset.x > 0.0 { card.right() } else { card.left() };
        (Pos2::new(x, card.center().y - aside), vec2(-offset.x.signum(), 0.0))
    } else {
        let y = if offset.y > 0.0 { card.bottom() } else { card.top() };
        (Pos2::new(card.center().x - aside * 2.0, y), vec2(0.0, -offset.y.signum()))
    }
}
