//! Changes to an adventure's graph. None leaves a reference that it has itself broken.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Document, Node};
use crate::model::{
    Card, Destination, Direction, Ending, EndingId, EndingKind, Exit, Location, LocationId,
};

const LARGEST_ID: u32 = i32::MAX.unsigned_abs();

/// Whether a link also gets the exit that leads back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkMode {
    OneWay,
    TwoWay,
}

impl Document {
    /// An adventure of one location.
    pub fn new_adventure() -> Self {
        let mut document = Self::default();
        let start = document.add_location(Card::default());
        document.outline_mut().start = Some(start);
        document
    }

    pub fn add_location(&mut self, card: Card) -> LocationId {
        let id = self.unused_location();
        self.declare(Node::Location(id), card);
        id
    }

    pub fn add_ending(&mut self, kind: EndingKind, card: Card) -> EndingId {
        let id = self.unused_ending();
        let ending = Ending { id, kind, card: Some(card), ..Ending::default() };
        self.outline_mut().endings.push(ending);
        id
    }

    /// Makes a node with this very id, such as one that an exit leads to in vain.
    pub fn declare(&mut self, node: Node, card: Card) {
        let card = Some(card);
        match node {
            _ if self.has(node) => {}
            Node::Location(id) => {
                let location = Location { id, card, ..Location::default() };
                self.change_locations(|list| list.push(Arc::new(location)));
            }
            Node::Ending(id) => {
                self.outline_mut().endings.push(Ending { id, card, ..Ending::default() });
            }
        }
    }

    /// A copy of a node without its exits. A location gets copies of its map and its rules.
    pub fn duplicate(
        &mut self,
        node: Node,
        card: Card,
        on_disk: &dyn Fn(&str) -> bool,
    ) -> Option<Node> {
        let card = Some(card);
        match node {
            Node::Location(original) => {
                let id = self.unused_location();
                let copy =
                    Location { id, card, exits: Vec::new(), ..self.location(original)?.clone() };
                self.change_locations(|list| list.push(Arc::new(copy)));
                if let Some(map) = self.map_of(original).cloned() {
                    self.give_map(id, Arc::unwrap_or_clone(map), on_disk);
                }
                self.copy_rules(original, id);
                Some(Node::Location(id))
            }
            Node::Ending(original) => {
                let id = self.unused_ending();
                let copy = Ending { id, card, ..self.outline().ending(original)?.clone() };
                self.outline_mut().endings.push(copy);
                Some(Node::Ending(id))
            }
        }
    }

    /// Removes nodes, the exits to them and the rules played in them. Things that lay there go to the start.
    pub fn remove(&mut self, nodes: &BTreeSet<Node>) {
        let leads_there =
            |exit: &Exit| Node::of(exit.destination).is_some_and(|node| nodes.contains(&node));
        self.change_locations(|list| {
            list.retain(|location| !nodes.contains(&Node::Location(location.id)));
            for location in list.iter_mut().filter(|it| it.exits.iter().any(leads_there)) {
                Arc::make_mut(location).exits.retain(|exit| !leads_there(exit));
            }
        });
        let gone =
            |id: Option<LocationId>| id.is_some_and(|id| nodes.contains(&Node::Location(id)));
        if gone(self.outline().start) {
            self.outline_mut().start = None;
        }
        self.outline_mut().endings.retain(|ending| !nodes.contains(&Node::Ending(ending.id)));
        nodes.iter().for_each(|node| self.remove_rules_about(node.mention()));
        for index in 0..self.outline().items.len() {
            if gone(self.outline().items[index].location) {
                self.move_item(index, self.start());
            }
        }
    }

    /// Points an exit at `to`, keeping its words. The way back never replaces an exit.
    pub fn link(&mut self, from: LocationId, direction: Direction, to: Node, mode: LinkMode) {
        self.change_location(from, |location| {
            match location.exits.iter_mut().find(|exit| exit.direction == direction) {
                Some(exit) => exit.destination = to.destination(),
                None => location.exits.push(Exit::new(direction, to.destination())),
            }
        });
        let is_free = |id: &LocationId| {
            let back = self.location(*id).and_then(|location| location.exit(direction.opposite()));
            back.is_none_or(|exit| exit.destination == Destination::Nowhere)
        };
        if let Some(to) =
            to.location().filter(|&to| mode == LinkMode::TwoWay && to != from).filter(is_free)
        {
            self.link(to, direction.opposite(), Node::Location(from), LinkMode::OneWay);
        }
    }

    pub fn unlink(&mut self, from: LocationId, direction: Direction, mode: LinkMode) {
        if let Some(to) = self.leads_back(from, direction).filter(|_| mode == LinkMode::TwoWay) {
            self.unlink(to, direction.opposite(), LinkMode::OneWay);
        }
        self.change_location(from, |location| {
            location.exits.retain(|exit| exit.direction != direction)
        });
    }

    /// Where an exit leads, if the opposite exit there leads back.
    pub fn leads_back(&self, from: LocationId, direction: Direction) -> Option<LocationId> {
        let to = Node::of(self.location(from)?.exit(direction)?.destination)?.location()?;
        let back = self.location(to)?.exit(direction.opposite())?;
        (back.destination == Destination::Location(from)).then_some(to)
    }

    /// Pins a card, or with `None` leaves it to the compass.
    pub fn place(&mut self, node: Node, card: Option<Card>) {
        match node {
            _ if self.card(node) == card => {}
            Node::Location(id) => self.change_location(id, |location| location.card = card),
            Node::Ending(id) => self.change_ending(id, |ending| ending.card = card),
        }
    }

    /// Gives a node an id that nothing has yet, everywhere that it is named.
    pub fn renumber(&mut self, old: Node, number: u32) -> Option<Node> {
        let new = match old {
            Node::Location(_) => Node::Location(LocationId(number)),
            Node::Ending(_) => Node::Ending(EndingId(number)),
        };
        if !(1..=LARGEST_ID).contains(&number) || self.has(new) || !self.has(old) {
            return None;
        }
        let start = self.start();
        self.change_exits(
            |exit| exit.destination == old.destination(),
            |exit| exit.destination = new.destination(),
        );
        self.rename_in_rules(old.mention(), new.mention());
        match old {
            Node::Ending(id) => self.change_ending(id, |ending| ending.id = EndingId(number)),
            Node::Location(id) => {
                self.change_locations(|list| {
                    if let Some(location) = list.iter_mut().find(|location| location.id == id) {
                        Arc::make_mut(location).id = LocationId(number);
                    }
                });
                let follow = |named| if named == Some(id) { new.location() } else { named };
                // An adventure that starts at its lowest id must not start somewhere else now.
                if self.start() != follow(start) {
                    self.outline_mut().start = follow(start);
                }
                for item in &mut self.outline_mut().items {
                    item.location = follow(item.location);
                }
            }
        }
        Some(new)
    }

    /// Gives a new id to every location and ending that repeats an earlier one.
    pub fn renumber_duplicates(&mut self) {
        let mut seen = BTreeSet::new();
        let mut next = self.unused_location();
        self.change_locations(|list| {
            for duplicate in list.iter_mut().filter(|it| !seen.insert(Node::Location(it.id))) {
                Arc::make_mut(duplicate).id = next;
                next.0 = next.0.saturating_add(1);
            }
        });
        for index in 0..self.outline().endings.len() {
            if !seen.insert(Node::Ending(self.outline().endings[index].id)) {
                self.outline_mut().endings[index].id = self.unused_ending();
            }
        }
    }

    pub(super) fn change_exits(
        &mut self,
        chosen: impl Fn(&Exit) -> bool,
        change: impl Fn(&mut Exit),
    ) {
        self.change_locations(|list| {
            for location in list.iter_mut().filter(|it| it.exits.iter().any(&chosen)) {
                let exits = Arc::make_mut(location).exits.iter_mut();
                exits.filter(|exit| chosen(exit)).for_each(&change);
            }
        });
    }

    fn unused_location(&self) -> LocationId {
        let highest = self.highest_location().map(|id| id.0);
        LocationId(self.unused(highest, |number| Node::Location(LocationId(number))))
    }

    pub fn unused_ending(&self) -> EndingId {
        let highest = self.outline().endings.iter().map(|ending| ending.id.0).max();
        EndingId(self.unused(highest, |number| Node::Ending(EndingId(number))))
    }

    /// The next number that no node has, and that no dangling exit or rule would mistake for its own.
    fn unused(&self, highest: Option<u32>, node: impl Fn(u32) -> Node) -> u32 {
        let exits = self.locations().flat_map(|location| &location.exits);
        let led_to = exits.filter_map(|exit| Node::of(exit.destination)).map(Node::mention);
        let named: BTreeSet<_> = led_to.chain(self.mentions()).collect();
        let mut numbers =
            (highest.unwrap_or(0).saturating_add(1)..=LARGEST_ID).chain(1..=LARGEST_ID);
        numbers
            .find(|&n| !self.has(node(n)) && !named.contains(&node(n).mention()))
            .unwrap_or(LARGEST_ID)
    }
}
