//! The actions that work on the graph.

use egui::{Vec2, vec2};

use super::card;
use crate::document::{Node, Ways};
use crate::editor::Editor;
use crate::editor::actions::Action;
use crate::model::{Card, Direction, EndingKind, LocationId};

impl Editor {
    pub fn perform_on_graph(&mut self, action: Action) {
        let (location, on_disk) = (self.location(), self.project.map_exists());
        let (desk, history) = (&mut self.graph, &mut self.project.history);
        let spare = desk.scene.cards.free_near(card::snapped(desk.lens.centre));
        match (action, location) {
            (Action::ZoomIn, _) => desk.zoom_by(1, desk.lens.frame.center()),
            (Action::ZoomOut, _) => desk.zoom_by(-1, desk.lens.frame.center()),
            (Action::Fit, _) => desk.wants_fitting = true,
            (Action::SelectAll, _) => {
                (desk.selected, desk.item) = (history.document().nodes().collect(), None)
            }
            (Action::Deselect, _) if desk.drag.is_some() => desk.drag = None,
            (Action::Deselect, _) => desk.select(None),
            (Action::Rename, _) => desk.wants_naming = true,
            (Action::Delete, _) => {
                let (nodes, item) = (std::mem::take(&mut desk.selected), desk.item.take());
                history.change("Delete", |document| match item {
                    Some(item) => document.remove_item(item),
                    None => document.remove(&nodes),
                });
            }
            (Action::Duplicate, _) => {
                desk.selected = history.change("Duplicate", |document| {
                    let copy = |&node: &Node| {
                        let card = desk.scene.cards.beyond(node, Direction::East);
                        let copy = document.duplicate(node, card, &on_disk)?;
                        desk.scene.cards.put(copy, card);
                        Some(copy)
                    };
                    desk.selected.iter().filter_map(copy).collect()
                });
            }
            (Action::Nudge(way), _) => {
                let (x, y) = way.compass().unwrap_or_default();
                self.move_cards(vec2(x as f32, y as f32) * card::SNAP as f32);
            }
            (Action::Arrange, _) => {
                history.change("Arrange", |document| {
                    desk.scene.all().iter().for_each(|face| document.place(face.node, None))
                });
                desk.scene.forget();
                desk.wants_fitting = true;
            }
            (Action::AddLocation, _) => self.add_card(None, spare, None),
            (Action::AddEnding(kind), _) => self.add_card(Some(kind), spare, None),
            (Action::AddItem, _) => {
                let item = history.change("Add an item", |document| {
                    document.add_item(location.or(document.start()))
                });
                desk.select(None);
                (desk.item, desk.wants_naming) = (Some(item), true);
            }
            (Action::MakeStart, Some(id)) => {
                history.change("Move the start", |it| it.outline_mut().start = Some(id))
            }
            (Action::OpenMap, Some(id)) => {
                if history.document().map_of(id).is_none() {
                    history.change("Make a map", |document| document.make_map(id, &on_disk));
                }
                self.go_to(Node::Location(id), true);
            }
            (Action::Grow(way), Some(id)) => {
                let exit = history.document().location(id).and_then(|location| location.exit(way));
                match exit.and_then(|exit| Node::of(exit.destination)) {
                    Some(neighbour) => desk.reveal(neighbour),
                    None => {
                        let card = desk.scene.cards.beyond(Node::Location(id), way);
                        self.add_card(None, card, Some((id, way, Ways::Both)));
                    }
                }
            }
            _ => {}
        }
    }

    /// Adds a location, or with a kind an ending, and perhaps an exit that leads to it.
    pub fn add_card(
        &mut self,
        ending: Option<EndingKind>,
        card: Card,
        from: Option<(LocationId, Direction, Ways)>,
    ) {
        let label = ending.map_or(Action::AddLocation, Action::AddEnding).row().label;
        let node = self.project.history.change(label, |document| {
            let node = match ending {
                Some(kind) => Node::Ending(document.add_ending(kind, card)),
                None => Node::Location(document.add_location(card)),
            };
            if let Some((from, way, ways)) = from {
                document.link(from, way, node, ways);
                document.add_exit_cells(from);
            }
            node
        });
        self.graph.welcome(&self.project.history, node);
    }

    /// Links two cards. A dungeon at either end gets a cell for its new exit.
    pub fn link(&mut self, from: LocationId, way: Direction, to: Node, ways: Ways) {
        self.project.history.change("Link", |document| {
            document.link(from, way, to, ways);
            [from].into_iter().chain(to.location()).for_each(|id| document.add_exit_cells(id));
        });
        if ways == Ways::Both
            && to.location().is_some_and(|to| to != from)
            && self.document().leads_back(from, way).is_none()
        {
            self.toast
                .say(format!("No way back was added: its {} exit is in use.", way.opposite()));
        }
    }

    /// Makes a card for an id that an exit leads to in vain.
    pub fn declare(&mut self, node: Node) {
        let card = self.graph.scene.cards.get(node).unwrap_or_default();
        self.project.history.change("Create", |document| document.declare(node, card));
        self.graph.welcome(&self.project.history, node);
    }

    /// A free place for a new card that an exit leads to.
    pub fn place_beyond(&mut self, from: LocationId, way: Direction) -> Card {
        self.graph.catch_up(&self.project.history);
        self.graph.scene.cards.beyond(Node::Location(from), way)
    }

    pub(super) fn move_cards(&mut self, by: Vec2) {
        let desk = &self.graph;
        self.project.history.change("Move cards", |document| {
            for face in desk.selected.iter().filter_map(|&node| desk.scene.find(node)) {
                document.place(face.node, Some(card::snapped(face.at + by)));
            }
        });
    }
}
