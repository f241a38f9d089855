//! What the mouse does to the graph. Nothing changes until the button comes up, so a drag is one
//! step of the history.

use egui::{Area, Context, Frame, Id, Key, Modifiers, Order, PointerButton, Pos2, Rect, Ui, Vec2};

use super::card::{self, CardKind};
use super::commands::{add_card, link_cards};
use super::layout::PlacedCard;
use super::{GraphWorkspace, ZOOMS};
use crate::document::{LinkMode, Node};
use crate::editor::actions::Action;
use crate::editor::panel::PanelContext;
use crate::editor::pointer::MouseEvent;
use crate::editor::widgets;
use crate::model::{Card, Direction, EndingKind, ItemKind, LocationId};

/// Below this zoom, ports are too small to show or to hit.
pub const PORTS_ZOOM: f32 = 0.4;

/// Places are in the graph, not on the screen.
#[derive(Clone, Copy)]
pub enum GraphDrag {
    Cards {
        from: Pos2,
        to: Pos2,
    },
    Link {
        from: LocationId,
        direction: Direction,
        to: Pos2,
    },
    Box {
        from: Pos2,
        to: Pos2,
    },
    /// The view, from this point of the screen.
    View(Pos2),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Card(Node),
    Port(LocationId, Direction),
}

/// A link that was dropped on nothing, and waits to be told what to make there.
#[derive(Clone, Copy)]
pub struct DroppedLink {
    pub from: LocationId,
    pub direction: Direction,
    pub card: Card,
    mode: LinkMode,
    at: Pos2,
}

impl Target {
    pub const fn node(self) -> Node {
        match self {
            Self::Card(node) => node,
            Self::Port(id, _) => Node::Location(id),
        }
    }
}

impl GraphWorkspace {
    /// Where a card is, or is being dragged to.
    pub(super) fn place(&self, placed: &PlacedCard) -> Pos2 {
        let by = self.shift();
        if by != Vec2::ZERO && self.selection.cards.contains(&placed.node) {
            placed.at + by
        } else {
            placed.at
        }
    }

    /// The cards that touch `area`, counting those that are being dragged into it.
    pub(super) fn near(&self, area: Rect) -> Vec<&PlacedCard> {
        self.layout.within(area.union(area.translate(-self.shift())))
    }

    pub(super) fn target(&self, at: Pos2) -> Option<Target> {
        const PORT_REACH: f32 = 11.0;
        let place = self.view.place_at(at);
        let placed_cards =
            self.layout.within(Rect::from_center_size(place, Vec2::splat(2.0 * PORT_REACH)));
        placed_cards.into_iter().rev().find_map(|placed| {
            let has_ports =
                placed.kind.has_ports() && self.view.scale >= PORTS_ZOOM && self.drag.is_none();
            let port = Direction::ALL.into_iter().find(|&direction| {
                has_ports && card::port(placed.at, direction).distance(place) <= PORT_REACH
            });
            let port =
                placed.node.location().zip(port).map(|(id, direction)| Target::Port(id, direction));
            port.or(card::rect(placed.at)
                .expand(PORT_REACH)
                .contains(place)
                .then_some(Target::Card(placed.node)))
        })
    }

    pub(super) fn zoom_by(&mut self, steps: i32, pivot: Pos2) {
        self.view.zoom(
            (self.view.scale * 1.2f32.powi(steps)).clamp(*ZOOMS.start(), *ZOOMS.end()),
            pivot,
        );
    }

    fn shift(&self) -> Vec2 {
        match self.drag {
            Some(GraphDrag::Cards { from, to }) => {
                card::place(card::snapped((to - from).to_pos2())).to_vec2()
            }
            _ => Vec2::ZERO,
        }
    }

    pub(super) fn handle_mouse(&mut self, event: MouseEvent, now: f64, cx: &mut PanelContext) {
        match event {
            MouseEvent::Press { at, button: PointerButton::Primary, held } => {
                self.press(at, held, now, cx)
            }
            MouseEvent::Press { at, .. } => {
                let node = self.target(at).map(Target::node);
                if !node.is_some_and(|node| self.selection.cards.contains(&node)) {
                    self.selection.select(node);
                }
            }
            MouseEvent::Move(at) => {
                if let Some(
                    GraphDrag::Cards { to, .. }
                    | GraphDrag::Link { to, .. }
                    | GraphDrag::Box { to, .. },
                ) = &mut self.drag
                {
                    *to = self.view.place_at(at);
                }
                if let Some(GraphDrag::View(from)) =
                    self.drag.filter(|_| !self.pointer.is_panning())
                    && from.distance(at) > 3.0
                {
                    self.view.pan(at - from);
                    self.drag = None;
                    self.pointer.pan();
                }
            }
            MouseEvent::Release { at, held } => self.release(at, held, cx),
            MouseEvent::Pan(by) => self.view.pan(by),
            MouseEvent::Wheel { at, steps } => self.zoom_by(steps, at),
        }
    }

    fn press(&mut self, at: Pos2, held: Modifiers, now: f64, cx: &mut PanelContext) {
        let is_double = self
            .last_press
            .take()
            .is_some_and(|(then, there)| now - then < 0.4 && there.distance(at) < 6.0);
        self.last_press = (!is_double).then_some((now, at));
        let place = self.view.place_at(at);
        let adds = held.shift || held.command;
        match self.target(at) {
            Some(Target::Port(from, direction)) => {
                self.drag = Some(GraphDrag::Link { from, direction, to: place })
            }
            Some(Target::Card(node)) if adds => {
                (self.selection.item, self.selection.page) = (None, None);
                if !self.selection.cards.remove(&node) {
                    self.selection.cards.insert(node);
                }
            }
            Some(Target::Card(node)) if is_double => {
                cx.send(if node.location().is_some() { Action::OpenMap } else { Action::Rename })
            }
            Some(Target::Card(node)) => {
                if !self.selection.cards.contains(&node) {
                    self.selection.select(Some(node));
                }
                self.drag = Some(GraphDrag::Cards { from: place, to: place });
            }
            None if adds => self.drag = Some(GraphDrag::Box { from: place, to: place }),
            None if is_double => add_card(None, card::snapped(place), None, cx),
            None => self.drag = Some(GraphDrag::View(at)),
        }
    }

    fn release(&mut self, at: Pos2, held: Modifiers, cx: &mut PanelContext) {
        let (by, target) = (self.shift(), self.target(at).map(Target::node));
        let mode = if held.shift { LinkMode::OneWay } else { LinkMode::TwoWay };
        match self.drag.take() {
            Some(GraphDrag::Cards { .. }) if by == Vec2::ZERO => self.selection.select(target),
            Some(GraphDrag::Cards { .. }) => self.move_cards(by, cx),
            Some(GraphDrag::Box { from, to }) => {
                (self.selection.item, self.selection.page) = (None, None);
                self.selection.cards.extend(
                    self.layout
                        .within(Rect::from_two_pos(from, to))
                        .iter()
                        .map(|placed| placed.node),
                );
            }
            Some(GraphDrag::View(_)) => {
                let exit = self.link_at(at);
                self.selection.select(exit.map(|(from, _)| Node::Location(from)));
                self.selection.open_exit = exit;
            }
            Some(GraphDrag::Link { from, direction, to }) => {
                let is_used =
                    cx.document.location(from).is_some_and(|it| it.exit(direction).is_some());
                self.selection.select(Some(Node::Location(from)));
                self.selection.open_exit = Some((from, direction));
                let card = match target {
                    Some(node) if node != Node::Location(from) => {
                        return link_cards(from, direction, node, mode, cx);
                    }
                    Some(_) if is_used => return,
                    Some(node) => self.layout.cards.beyond(node, direction),
                    None => card::snapped(to),
                };
                self.dropped_link = Some(DroppedLink { from, direction, card, mode, at });
            }
            None => {}
        }
    }

    pub(super) fn new_card_menu(&mut self, ctx: &Context, cx: &mut PanelContext) {
        let Some(dropped_link) = self.dropped_link else { return };
        let mut chosen = None;
        let area = Area::new(Id::new("new card menu"))
            .order(Order::Foreground)
            .fixed_pos(dropped_link.at)
            .show(ctx, |ui| {
                Frame::menu(ui.style()).show(ui, |ui| {
                    ui.set_width(170.0);
                    ui.spacing_mut().item_spacing.y = 1.0;
                    widgets::heading(ui, &tr!("{0} leads to", dropped_link.direction.said()));
                    for (kind, name, ending) in [
                        (CardKind::Scene, tr!("A new location"), None),
                        (CardKind::Death, tr!("A new death"), Some(EndingKind::Death)),
                        (CardKind::End, tr!("A new ending"), Some(EndingKind::End)),
                    ] {
                        if widgets::list_row(ui, Some((kind.glyph(), kind.ink())), name, "", false)
                            .clicked()
                        {
                            chosen = Some(ending);
                        }
                    }
                });
            });
        let is_dismissed = ctx.input(|input| {
            let is_outside = input
                .pointer
                .interact_pos()
                .is_some_and(|at| !area.response.rect.expand(2.0).contains(at));
            input.key_pressed(Key::Escape)
                || (cx.covered && input.pointer.any_pressed() && is_outside)
        });
        if let Some(ending) = chosen {
            add_card(
                ending,
                dropped_link.card,
                Some((dropped_link.from, dropped_link.direction, dropped_link.mode)),
                cx,
            );
        }
        if chosen.is_some() || is_dismissed {
            self.dropped_link = None;
        }
    }

    pub(super) fn context_menu(&self, ui: &mut Ui, cx: &mut PanelContext) {
        use Action::*;
        ui.set_min_width(200.0);
        let actions: &[_] = if !self.selection.is_empty() {
            &[
                OpenMap,
                Play,
                Rename,
                MakeStart,
                AddItem(ItemKind::Person),
                AddItem(ItemKind::Scenery),
                AddItem(ItemKind::Item),
                Duplicate,
                Delete,
            ]
        } else {
            &[AddLocation, AddEnding(EndingKind::Death), AddEnding(EndingKind::End), Arrange, Fit]
        };
        actions.iter().for_each(|&action| cx.menu_entry(ui, action));
    }
}
