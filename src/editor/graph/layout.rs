//! The graph made ready to draw: cards, the links at each, and an index of both by place.
//! It is rebuilt once for each revision, so a frame touches only what is in view.

use std::collections::{BTreeSet, HashMap};

use egui::{Pos2, Rect};

use super::card::{self, CardKind};
use crate::document::{Cards, Document, History, Node, Revision, guarded};
use crate::model::rule::Effect;
use crate::model::{Destination, Direction, Icon, LocationId};

/// The side of a square of the index.
const SQUARE: f32 = 512.0;

#[derive(Default)]
pub struct GraphLayout {
    pub cards: Cards,
    pub reaches: BTreeSet<Reach>,
    placed_cards: Vec<PlacedCard>,
    index: HashMap<Node, usize>,
    squares: HashMap<(i32, i32), Vec<usize>>,
    revision: Option<Revision>,
}

pub struct PlacedCard {
    pub node: Node,
    pub kind: CardKind,
    pub at: Pos2,
    pub exits: Vec<Link>,
    /// The exits that lead here and have no partner leading back, by their card and direction.
    pub entrances: Vec<(Node, Direction)>,
    pub items: Vec<Icon>,
    /// Whether any rule is played here.
    pub has_rules: bool,
}

/// A rule that is played on one card and sends the party to another, or changes it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reach {
    pub from: Node,
    pub to: Node,
    pub moves_party: bool,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub direction: Direction,
    pub to: Node,
    /// The exit at the far end that leads back, and shares this line.
    pub back: Option<Direction>,
    pub gated: bool,
    /// Whether a rule may answer in its place.
    pub ruled: bool,
    /// Whether another card lies in its way.
    pub hidden: bool,
}

impl GraphLayout {
    /// Returns whether anything had changed.
    pub fn refresh(&mut self, history: &History) -> bool {
        if self.revision.replace(history.revision()) == Some(history.revision()) {
            return false;
        }
        let document = history.document();
        self.cards.update(document);
        let placed = |(node, card): (Node, _)| PlacedCard {
            node,
            kind: CardKind::of(document, node),
            at: card::place(card),
            exits: node.location().map_or_else(Vec::new, |id| links(document, id)),
            entrances: Vec::new(),
            items: Vec::new(),
            has_rules: false,
        };
        self.placed_cards = self.cards.iter().map(placed).collect();
        self.index = self
            .placed_cards
            .iter()
            .enumerate()
            .map(|(index, placed)| (placed.node, index))
            .collect();
        self.squares.clear();
        for index in 0..self.placed_cards.len() {
            let from = self.placed_cards[index].node;
            self.squares.entry(square(self.placed_cards[index].at)).or_default().push(index);
            for link in self.placed_cards[index]
                .exits
                .clone()
                .into_iter()
                .filter(|link| link.back.is_none())
            {
                self.placed_cards[self.index[&link.to]].entrances.push((from, link.direction));
            }
        }
        for index in 0..self.placed_cards.len() {
            let placed = &self.placed_cards[index];
            let marked =
                |link: &Link| Link { hidden: self.is_obstructed(placed, link.to), ..*link };
            self.placed_cards[index].exits = placed.exits.iter().map(marked).collect();
        }
        for item in &document.outline().items {
            if let Some(&index) = item.location.and_then(|id| self.index.get(&Node::Location(id))) {
                self.placed_cards[index].items.push(item.shown_icon());
            }
        }
        self.mark_rules(document);
        true
    }

    fn mark_rules(&mut self, document: &Document) {
        self.reaches.clear();
        for rule in document.rules() {
            let Some(from) = document.home_of(rule).map(Node::Location) else { continue };
            let Some(&index) = self.index.get(&from) else { continue };
            let placed = &mut self.placed_cards[index];
            placed.has_rules = true;
            for link in &mut placed.exits {
                link.ruled |= guarded(rule).is_some_and(|(_, way)| way == link.direction);
            }
            let reaches = rule.effects.iter().filter_map(|effect| match *effect {
                Effect::Go(to) => Some(Reach { from, to: Node::of(to)?, moves_party: true }),
                Effect::Change(_, at) => {
                    Some(Reach { from, to: Node::Location(at?), moves_party: false })
                }
                _ => None,
            });
            self.reaches.extend(reaches.filter(|reach| reach.to != from));
        }
    }

    fn is_obstructed(&self, from: &PlacedCard, to: Node) -> bool {
        let Some(to) = self.find(to).filter(|to| to.at.distance(from.at) > 1.6 * card::SIZE.x)
        else {
            return false;
        };
        let is_other = |placed: &&PlacedCard| placed.node != from.node && placed.node != to.node;
        let points = [1.0, 2.0, 3.0, 4.0, 5.0].map(|sixths| from.at.lerp(to.at, sixths / 6.0));
        points.into_iter().any(|point| self.within(Rect::from_pos(point)).iter().any(is_other))
    }

    /// Forgets where the compass put the loose cards.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    pub fn find(&self, node: Node) -> Option<&PlacedCard> {
        self.placed_cards.get(*self.index.get(&node)?)
    }

    pub fn all(&self) -> &[PlacedCard] {
        &self.placed_cards
    }

    /// The cards that touch `area`, always in the same order.
    pub fn within(&self, area: Rect) -> Vec<&PlacedCard> {
        let area = area.expand2(card::SIZE / 2.0);
        let (least, most) = (square(area.min), square(area.max));
        let squares = (least.1..=most.1).flat_map(|y| (least.0..=most.0).map(move |x| (x, y)));
        let mut found: Vec<_> =
            squares.filter_map(|square| self.squares.get(&square)).flatten().copied().collect();
        found.sort_unstable();
        found
            .into_iter()
            .map(|index| &self.placed_cards[index])
            .filter(|placed| area.contains(placed.at))
            .collect()
    }

    pub fn bounds(&self) -> Rect {
        let rects = self.placed_cards.iter().map(|placed| card::rect(placed.at));
        rects.reduce(Rect::union).unwrap_or(card::rect(Pos2::ZERO))
    }

    /// The card that is nearest the middle of them all.
    pub fn middle(&self) -> Pos2 {
        let middle = self.bounds().center();
        let places = self.placed_cards.iter().map(|placed| placed.at);
        places
            .min_by(|a, b| a.distance_sq(middle).total_cmp(&b.distance_sq(middle)))
            .unwrap_or(middle)
    }
}

fn square(place: Pos2) -> (i32, i32) {
    ((place.x / SQUARE).floor() as i32, (place.y / SQUARE).floor() as i32)
}

/// Pairs each exit with one that leads back: its opposite if that does, and otherwise the next
/// spare one. Both ends come to the same pairs.
fn links(document: &Document, id: LocationId) -> Vec<Link> {
    let spare = |from: LocationId, to: LocationId| {
        Direction::ALL.into_iter().filter(move |&direction| {
            let exit = document.location(from).and_then(|location| location.exit(direction));
            exit.is_some_and(|exit| exit.destination == Destination::Location(to))
                && document.leads_back(from, direction).is_none()
        })
    };
    let link = |direction: Direction| {
        let exit = document.location(id)?.exit(direction)?;
        let to = Node::of(exit.destination)?;
        let back = to.location().filter(|&other| other != id).and_then(|other| {
            match document.leads_back(id, direction) {
                Some(_) => Some(direction.opposite()),
                None => spare(other, id).nth(spare(id, other).position(|it| it == direction)?),
            }
        });
        Some(Link {
            direction,
            to,
            back,
            gated: exit.requires.is_some(),
            ruled: false,
            hidden: false,
        })
    };
    Direction::ALL.into_iter().filter_map(link).collect()
}
