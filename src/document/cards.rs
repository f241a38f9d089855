//! Where every card of the graph lies. One that the author hasn't pinned is placed by the compass
//! when it first appears, and then holds still, so that an edit never shuffles the others.

use std::collections::{BTreeMap, HashSet};

use super::{Document, Node};
use crate::model::{Card, Direction, layout};

/// From the middle of one card to the middle of the next.
pub const PITCH: Card = Card { x: 260, y: 160 };

/// Cards are kept within this of the origin, whatever a file says.
const FARTHEST: i32 = 4_000_000;

#[derive(Clone, Debug, Default)]
pub struct Cards {
    /// Every node, and every missing one that an exit leads to.
    placed: BTreeMap<Node, Card>,
    /// Where the compass put those that weren't pinned.
    loose: BTreeMap<Node, Card>,
    taken: HashSet<(i32, i32)>,
}

impl Cards {
    /// Follows a change to the document.
    pub fn update(&mut self, document: &Document) {
        let exits = || {
            document.locations().flat_map(|location| {
                let from = Node::Location(location.id);
                let exits = location.exits.iter();
                exits.filter_map(move |it| Some((from, it.direction, Node::of(it.destination)?)))
            })
        };
        self.placed.clear();
        self.taken.clear();
        for node in document.nodes().chain(exits().map(|(.., to)| to)) {
            if let Some(card) = document.card(node).or_else(|| self.loose.get(&node).copied()) {
                self.put(node, card);
            }
        }
        let lacks_a_place = |node| !self.placed.contains_key(&node);
        if document.locations().any(|location| lacks_a_place(Node::Location(location.id))) {
            for (id, (x, y)) in layout::by_compass(&document.adventure(), |_| true) {
                let card = Card { x: x.saturating_mul(PITCH.x), y: y.saturating_mul(PITCH.y) };
                self.place_loose(Node::Location(id), card);
            }
        }
        for (from, direction, to) in exits() {
            if !self.placed.contains_key(&to) {
                self.place_loose(to, self.beyond(from, direction));
            }
        }
        document.nodes().for_each(|node| self.place_loose(node, Card::default()));
    }

    pub fn get(&self, node: Node) -> Option<Card> {
        self.placed.get(&node).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Node, Card)> {
        self.placed.iter().map(|(&node, &card)| (node, card))
    }

    /// A free place for a card that lies in direction `direction` from another.
    pub fn beyond(&self, from: Node, direction: Direction) -> Card {
        let from = self.get(from).unwrap_or_default();
        let (x, y) = direction.compass().unwrap_or(match direction {
            Direction::Up => (1, -1),
            Direction::Down => (1, 1),
            Direction::Enter => (-1, -1),
            _ => (-1, 1),
        });
        self.free_near(Card { x: from.x + x * PITCH.x, y: from.y + y * PITCH.y })
    }

    /// `wish`, or a free place near it. In a great crowd it gives up and overlaps.
    pub fn free_near(&self, wish: Card) -> Card {
        const REACH: i32 = 24;
        let nearest_first = (0..=REACH).flat_map(|radius| {
            let mut steps: Vec<_> = layout::ring(radius).collect();
            steps.sort_by_key(|&(x, y)| (x.abs() + y.abs(), -y, -x));
            steps
        });
        nearest_first
            .map(|(x, y)| Card { x: wish.x + x * PITCH.x, y: wish.y + y * PITCH.y })
            .find(|&card| !self.taken.contains(&slot(card)))
            .unwrap_or(wish)
    }

    fn place_loose(&mut self, node: Node, wish: Card) {
        if !self.placed.contains_key(&node) {
            let card = self.free_near(bounded(wish));
            self.loose.insert(node, card);
            self.put(node, card);
        }
    }

    /// Takes a place for a card before the next [`Self::update`].
    pub fn put(&mut self, node: Node, card: Card) {
        self.placed.insert(node, bounded(card));
        self.taken.insert(slot(bounded(card)));
    }
}

fn bounded(card: Card) -> Card {
    Card { x: card.x.clamp(-FARTHEST, FARTHEST), y: card.y.clamp(-FARTHEST, FARTHEST) }
}

fn slot(card: Card) -> (i32, i32) {
    ((card.x + PITCH.x / 2).div_euclid(PITCH.x), (card.y + PITCH.y / 2).div_euclid(PITCH.y))
}
