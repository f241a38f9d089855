//! The line that an exit is drawn as. One that is long or would pass behind a card is only a named
//! stub until either end is pointed at, which keeps a tangled cave readable and a frame's work local.

use egui::epaint::CubicBezierShape;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::GraphWorkspace;
use super::card::{self, CardKind};
use super::layout::{Link, PlacedCard, Reach};
use crate::document::{Node, PITCH};
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, Glyph, colour};
use crate::model::{Direction, LocationId};
use crate::view::sprite::Sprite;

/// Cards that are further apart than this on either axis are distant.
pub const NEAR: Vec2 = vec2(PITCH.x as f32 * 3.2, PITCH.y as f32 * 3.2);

/// Below this zoom, lines carry no words.
pub const WORDS_ZOOM: f32 = 0.55;

const STUB: f32 = 26.0;
const WIDEST_HEAD: f32 = 14.0;

/// What is drawn over the cards once they are down.
#[derive(Default)]
pub struct Labels {
    pub tags: Vec<(Pos2, Align2, String, Color32)>,
    pub padlocks: Vec<Pos2>,
    /// Where rules guard exits.
    pub bolts: Vec<Pos2>,
}

impl GraphWorkspace {
    /// Draws the exits of `placed_cards`, but for those that touch a card in `focus`.
    pub(super) fn paint_links(
        &self,
        painter: &Painter,
        placed_cards: &[&PlacedCard],
        focus: &[Node],
        cx: &PanelContext,
    ) -> Labels {
        let mut labels = Labels::default();
        for from in placed_cards.iter().filter(|placed| !focus.contains(&placed.node)) {
            for link in from.exits.iter().filter(|link| !focus.contains(&link.to)) {
                self.paint_link(painter, from, *link, false, &mut labels, cx);
            }
        }
        labels
    }

    /// Draws in full every exit from or to a card in `focus`.
    pub(super) fn paint_lit_links(
        &self,
        painter: &Painter,
        focus: &[Node],
        labels: &mut Labels,
        cx: &PanelContext,
    ) {
        const MOST_ENTRANCES: usize = 64;
        let layout = &self.layout;
        for placed in focus.iter().filter_map(|&node| layout.find(node)) {
            for link in &placed.exits {
                self.paint_link(painter, placed, *link, true, labels, cx);
            }
            for &(from, direction) in placed.entrances.iter().take(MOST_ENTRANCES) {
                if let Some(from) = layout.find(from)
                    && let Some(link) = from.exits.iter().find(|link| link.direction == direction)
                {
                    self.paint_link(painter, from, *link, true, labels, cx);
                }
            }
        }
    }

    fn paint_link(
        &self,
        painter: &Painter,
        from: &PlacedCard,
        link: Link,
        lit: bool,
        labels: &mut Labels,
        cx: &PanelContext,
    ) {
        let view = &self.view;
        let Some(to) = self.layout.find(link.to) else { return };
        let (here, there) = (self.place(from), self.place(to));
        let (start, out) = (card::port(here, link.direction), card::outwards(link.direction));
        let is_walked = lit && self.lit_exit == Some((from.node, link.direction));
        let ink = match to.kind {
            _ if is_walked => colour::GOLD,
            CardKind::Death | CardKind::End | CardKind::Missing => to.kind.ink(),
            _ if link.direction.compass().is_none() => colour::VIOLET,
            _ if lit => colour::TEXT,
            _ => colour::DIM,
        };
        let ink = if lit {
            ink
        } else {
            ink.gamma_multiply(if link.back.is_some() { 0.8 } else { 0.55 })
        };
        let stroke = Stroke::new((view.scale * if lit { 3.0 } else { 2.0 }).clamp(1.0, 3.5), ink);
        let head = (12.0 * view.scale).clamp(4.0, WIDEST_HEAD);
        if link.gated {
            labels.padlocks.push(view.on_screen(start + out * 16.0));
        }
        if link.ruled {
            labels.bolts.push(view.on_screen(start + out * if link.gated { 36.0 } else { 18.0 }));
        }
        if link.to == from.node {
            painter.circle_stroke(view.on_screen(start + out * 9.0), 9.0 * view.scale, stroke);
            return;
        }
        if !lit && self.is_a_stub(link, there - here) {
            let tip = view.on_screen(start + out * STUB);
            painter.line_segment([view.on_screen(start), tip], stroke);
            painter.add(widgets::arrowhead(tip + out * head / 2.0, out, head, ink));
            if view.scale >= WORDS_ZOOM {
                let name = widgets::shortened(&cx.name(link.to), 11);
                labels.tags.push((tip + out * 14.0, Align2::CENTER_CENTER, name, colour::DIM));
            }
            return;
        }
        if link.back.is_some() && link.to < from.node && !lit {
            return;
        }
        if let Some((line, inward)) = self.course(from, link, to) {
            let tip = line.last().copied().filter(|_| link.back.is_none() || is_walked);
            painter.add(Shape::line(line, stroke));
            painter.extend(tip.map(|tip| widgets::arrowhead(tip, inward, head, ink)));
        }
    }

    fn is_a_stub(&self, link: Link, apart: Vec2) -> bool {
        let is_distant = apart.x.abs() > NEAR.x || apart.y.abs() > NEAR.y;
        is_distant || (link.hidden && self.view.scale >= WORDS_ZOOM)
    }

    /// A link's whole line on the screen and its heading at the far end, unless it is out of view.
    fn course(&self, from: &PlacedCard, link: Link, to: &PlacedCard) -> Option<(Vec<Pos2>, Vec2)> {
        let (view, here, there) = (&self.view, self.place(from), self.place(to));
        let (start, out) = (card::port(here, link.direction), card::outwards(link.direction));
        let (end, inward) = match link.back {
            Some(back) => (card::port(there, back), -card::outwards(back)),
            None => landing(
                card::rect(there),
                start + out * 30.0,
                to.kind.has_ports().then_some(link.direction),
            ),
        };
        let pull = (start.distance(end) * 0.4).clamp(12.0, 70.0);
        let points =
            [start, start + out * pull, end - inward * pull, end].map(|it| view.on_screen(it));
        if !Rect::from_points(&points).expand(WIDEST_HEAD).intersects(view.frame) {
            return None;
        }
        let line = if out.dot(end - start) < 0.0 || inward.dot(end - start) < 0.0 {
            let corners = detour(here, (start, out), (end, inward)).map(|it| view.on_screen(it));
            rounded(&corners, 14.0 * view.scale)
        } else {
            let unseen = Color32::TRANSPARENT;
            CubicBezierShape::from_points_stroke(points, false, unseen, Stroke::NONE)
                .flatten(Some(0.1))
        };
        Some((line, inward))
    }

    /// The exit whose line passes by this point of the screen. Of a pair, the one that starts nearer.
    pub(super) fn link_at(&self, at: Pos2) -> Option<(LocationId, Direction)> {
        const REACH: f32 = 7.0;
        let cards = self.near(self.view.in_view().expand2(NEAR));
        let links = cards.into_iter().flat_map(|from| from.exits.iter().map(move |&it| (from, it)));
        let touched = links.filter_map(|(from, link)| {
            let (to, port) = (self.layout.find(link.to)?, card::port(from.at, link.direction));
            let line = if self.is_a_stub(link, to.at - from.at) {
                let tip = port + card::outwards(link.direction) * STUB;
                vec![self.view.on_screen(port), self.view.on_screen(tip)]
            } else {
                self.course(from, link, to)?.0
            };
            let is_touched = line.windows(2).any(|ends| distance(at, ends[0], ends[1]) <= REACH);
            let exit = (from.node.location()?, link.direction);
            is_touched.then(|| (exit, line[0].distance(at)))
        });
        touched.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(exit, _)| exit)
    }

    /// A dashed arrow to where a rule sends the party, and a dotted one to a place that it changes.
    /// It draws either those that are `lit`, with an end in `focus`, or the short ones that aren't.
    pub(super) fn paint_reaches(&self, painter: &Painter, focus: &[Node], lit: bool) {
        let view = &self.view;
        let is_lit = |it: &Reach| focus.contains(&it.from) || focus.contains(&it.to);
        for reach in self.layout.reaches.iter().filter(|it| is_lit(it) == lit) {
            let Some((from, to)) = self.layout.find(reach.from).zip(self.layout.find(reach.to))
            else {
                continue;
            };
            let (here, there) = (self.place(from), self.place(to));
            let apart = there - here;
            if !lit && (apart.x.abs() > NEAR.x || apart.y.abs() > NEAR.y) {
                continue;
            }
            // To one side, so that it doesn't lie on an exit between the same cards.
            let aside = apart.normalized().rot90() * 24.0;
            let rim = |middle: Pos2, towards: Vec2| {
                let room = card::SIZE / 2.0 + Vec2::splat(3.0)
                    - aside * vec2(towards.x.signum(), towards.y.signum());
                view.on_screen(middle + aside + towards * (room / towards.abs()).min_elem())
            };
            let (start, end) = (rim(here, apart), rim(there, -apart));
            let span = Rect::from_two_pos(start, end);
            if !(start.is_finite() && end.is_finite() && span.intersects(view.frame)) {
                continue;
            }
            let ink = colour::PINK.gamma_multiply(if lit { 1.0 } else { 0.7 });
            let dash = (if reach.moves_party { 8.0 } else { 2.0 })
                * (start.distance(end) / 2000.0).max(1.0);
            let stroke = Stroke::new((2.0 * view.scale).clamp(1.0, 3.0), ink);
            painter.extend(Shape::dashed_line(&[start, end], stroke, dash, dash.max(4.0) * 0.7));
            painter.add(widgets::arrowhead(end, apart, (11.0 * view.scale).clamp(4.0, 13.0), ink));
        }
    }

    pub(super) fn paint_labels(&self, painter: &Painter, labels: Labels, cx: &mut PanelContext) {
        let side = if self.view.scale >= WORDS_ZOOM { 20.0 } else { 12.0 };
        for at in labels.padlocks.into_iter().filter(|_| self.view.scale > 0.2) {
            cx.textures.sprite(
                painter,
                Sprite::PADLOCK,
                Rect::from_center_size(at, Vec2::splat(side)),
            );
        }
        for at in labels.bolts.into_iter().filter(|_| self.view.scale > 0.2) {
            painter.circle_filled(at, side * 0.45, colour::PINK);
            let mark = Rect::from_center_size(at, Vec2::splat(side * 0.6));
            Glyph::Bolt.paint(painter, mark, colour::INK);
        }
        for (at, anchor, words, ink) in
            labels.tags.into_iter().filter(|tag| painter.clip_rect().contains(tag.0))
        {
            widgets::tag(painter, at, anchor, &words, ink);
        }
    }
}

/// From a point to the segment between two others.
fn distance(at: Pos2, start: Pos2, end: Pos2) -> f32 {
    let along = (at - start).dot(end - start) / start.distance_sq(end).max(f32::EPSILON);
    at.distance(start.lerp(end, along.clamp(0.0, 1.0)))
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
/// `direction`, it keeps clear of the ports, so that it doesn't look like one of the card's own exits.
fn landing(card: Rect, origin: Pos2, direction: Option<Direction>) -> (Pos2, Vec2) {
    let offset = (origin - card.center()) / card.size();
    let aside = direction.map_or(0.0, |direction| 14.0 + f32::from(direction.code() % 3) * 8.0);
    if offset.x.abs() > offset.y.abs() {
        let x = if offset.x > 0.0 { card.right() } else { card.left() };
        (Pos2::new(x, card.center().y - aside), vec2(-offset.x.signum(), 0.0))
    } else {
        let y = if offset.y > 0.0 { card.bottom() } else { card.top() };
        (Pos2::new(card.center().x - aside * 2.0, y), vec2(0.0, -offset.y.signum()))
    }
}
