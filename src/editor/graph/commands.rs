//! The actions, messages and edits that work on the graph.

use std::collections::BTreeSet;

use egui::{Vec2, vec2};

use super::{GraphWorkspace, card};
use crate::document::{LinkMode, Node};
use crate::editor::actions::Action;
use crate::editor::message::Message;
use crate::editor::panel::PanelContext;
use crate::editor::rules::Page;
use crate::model::rule::RuleId;
use crate::model::{Card, Direction, EndingKind, LocationId, Text};

/// What other panels, and edits once they are made, ask of the graph.
pub enum GraphMessage {
    Select(BTreeSet<Node>),
    /// Selects a card that has just been made, ready to be named.
    NameCard(Node),
    /// Likewise for an item, by its place in the list.
    NameItem(usize),
    Open(Page),
    /// Opens a rule that has just been made, ready for its words.
    WriteRule(RuleId),
    /// Adds a location, or with a kind an ending, in a free place beyond an exit that leads to it.
    AddNeighbour(LocationId, Direction, Option<EndingKind>),
    /// Makes a card for an id that an exit leads to in vain.
    Declare(Node),
}

impl GraphWorkspace {
    pub fn receive(&mut self, message: GraphMessage, cx: &mut PanelContext) {
        let history = &cx.project.history;
        self.refresh(history);
        match message {
            GraphMessage::Select(cards) => self.selection.select(cards),
            GraphMessage::NameCard(node) => self.name_new_card(history, node),
            GraphMessage::NameItem(index) => {
                self.selection.select_item(index);
                self.selection.wants_naming = true;
            }
            GraphMessage::Open(page) => self.selection.page = Some(page),
            GraphMessage::WriteRule(id) => {
                (self.selection.page, self.selection.wants_naming) = (Some(Page::Rule(id)), true);
            }
            GraphMessage::AddNeighbour(from, direction, ending) => {
                let card = self.layout.cards.beyond(Node::Location(from), direction);
                add_card(ending, card, Some((from, direction, LinkMode::TwoWay)), cx);
            }
            GraphMessage::Declare(node) => {
                let card = self.layout.cards.get(node).unwrap_or_default();
                cx.edit(phrase!("Create"), move |document| document.declare(node, card));
                cx.send(Message::GoTo { node, into_map: false });
            }
        }
    }

    pub fn perform(&mut self, action: Action, cx: &mut PanelContext) {
        let (location, on_disk) = (cx.location, cx.project.map_exists());
        let spare = self.layout.cards.free_near(card::snapped(self.view.centre));
        if let (Some(id), Action::Delete | Action::Duplicate) = (self.selection.rule(), action) {
            self.selection.close_page();
            return match action {
                Action::Delete => cx.edit(phrase!("Delete a rule"), move |it| it.remove_rule(id)),
                _ => cx.edit_then(phrase!("Duplicate"), move |document| {
                    Some(GraphMessage::Open(Page::Rule(document.duplicate_rule(id)?)).into())
                }),
            };
        }
        match (action, location) {
            (Action::ZoomIn, _) => self.zoom_by(1, self.view.frame.center()),
            (Action::ZoomOut, _) => self.zoom_by(-1, self.view.frame.center()),
            (Action::Fit, _) => self.wants_fitting = true,
            (Action::SelectAll, _) => self.selection.select(cx.document.nodes()),
            (Action::Deselect, _) if self.drag.is_some() => self.drag = None,
            (Action::Deselect, _) if self.selection.page.is_some() => self.selection.close_page(),
            (Action::Deselect, _) => self.selection.select(None),
            (Action::Rename, _) => self.selection.wants_naming = true,
            (Action::Delete, _) => {
                let nodes = std::mem::take(&mut self.selection.cards);
                let item = self.selection.item.take();
                cx.edit(phrase!("Delete"), move |document| match item {
                    Some(item) => document.remove_item(item),
                    None => document.remove(&nodes),
                });
            }
            (Action::Duplicate, _) => {
                let (nodes, mut cards) = (self.selection.cards.clone(), self.layout.cards.clone());
                cx.edit_then(phrase!("Duplicate"), move |document| {
                    let copy = |node: Node| {
                        let card = cards.beyond(node, Direction::East);
                        let copy = document.duplicate(node, card, &on_disk)?;
                        cards.put(copy, card);
                        Some(copy)
                    };
                    Some(GraphMessage::Select(nodes.into_iter().filter_map(copy).collect()).into())
                });
            }
            (Action::Nudge(direction), _) => {
                let (x, y) = direction.compass().unwrap_or_default();
                self.move_cards(vec2(x as f32, y as f32) * card::SNAP as f32, cx);
            }
            (Action::Arrange, _) => {
                let nodes: Vec<_> = self.layout.all().iter().map(|placed| placed.node).collect();
                cx.edit(phrase!("Arrange"), |document| {
                    nodes.into_iter().for_each(|node| document.place(node, None))
                });
                self.layout.forget();
                self.wants_fitting = true;
            }
            (Action::AddLocation, _) => add_card(None, spare, None, cx),
            (Action::AddEnding(kind), _) => add_card(Some(kind), spare, None, cx),
            (Action::AddItem(kind), _) => {
                let item = self.selection.item.and_then(|it| cx.document.outline().items.get(it));
                let beside = item
                    .and_then(|it| it.location.filter(|&id| cx.document.location(id).is_some()));
                cx.edit_then(action.row().label, move |document| {
                    let place = location.or(beside).or(document.start());
                    Some(
                        GraphMessage::NameItem(document.add_item(kind, Text::default(), place))
                            .into(),
                    )
                });
            }
            (Action::MakeStart, Some(id)) => {
                cx.edit(phrase!("Move the start"), move |it| it.outline_mut().start = Some(id));
            }
            (Action::OpenMap, Some(id)) => {
                if cx.document.map_of(id).is_none() {
                    cx.edit(phrase!("Make a map"), move |document| document.make_map(id, &on_disk));
                }
                cx.send(Message::GoTo { node: Node::Location(id), into_map: true });
            }
            (Action::Grow(direction), Some(id)) => {
                let exit = cx.document.location(id).and_then(|location| location.exit(direction));
                match exit.and_then(|exit| Node::of(exit.destination)) {
                    Some(neighbour) => self.reveal(neighbour),
                    None => cx.send(GraphMessage::AddNeighbour(id, direction, None)),
                }
            }
            _ => {}
        }
    }

    pub(super) fn move_cards(&self, by: Vec2, cx: &mut PanelContext) {
        let selected = self.selection.cards.iter().filter_map(|&node| self.layout.find(node));
        let places: Vec<_> =
            selected.map(|placed| (placed.node, card::snapped(placed.at + by))).collect();
        cx.edit(phrase!("Move cards"), |document| {
            places.into_iter().for_each(|(node, card)| document.place(node, Some(card)));
        });
    }
}

/// Adds a location, or with a kind an ending, and perhaps an exit that leads to it.
pub fn add_card(
    ending: Option<EndingKind>,
    card: Card,
    from: Option<(LocationId, Direction, LinkMode)>,
    cx: &mut PanelContext,
) {
    let label = ending.map_or(Action::AddLocation, Action::AddEnding).row().label;
    cx.edit_then(label, move |document| {
        let node = match ending {
            Some(kind) => Node::Ending(document.add_ending(kind, card)),
            None => Node::Location(document.add_location(card)),
        };
        if let Some((from, direction, mode)) = from {
            document.link(from, direction, node, mode);
            document.add_exit_cells(from);
        }
        Some(GraphMessage::NameCard(node).into())
    });
}

/// Links two cards. A dungeon at either end gets a cell for its new exit.
pub fn link_cards(
    from: LocationId,
    direction: Direction,
    to: Node,
    mode: LinkMode,
    cx: &mut PanelContext,
) {
    cx.edit_then(phrase!("Link"), move |document| {
        document.link(from, direction, to, mode);
        [from].into_iter().chain(to.location()).for_each(|id| document.add_exit_cells(id));
        let is_refused = mode == LinkMode::TwoWay
            && to.location().is_some_and(|to| to != from)
            && document.leads_back(from, direction).is_none();
        let back = direction.opposite().said();
        is_refused
            .then(|| Message::Toast(tr!("No way back was added: its {0} exit is in use.", back)))
    });
}
