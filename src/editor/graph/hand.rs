//! What the mouse does to the graph. Nothing changes until the button comes up, so a drag is one
//! step of the history.

use egui::{Area, Context, Frame, Id, Key, Modifiers, Order, PointerButton, Pos2, Rect, Ui, Vec2};

use super::card::{self, Kind};
use super::scene::Face;
use super::{Desk, ZOOMS};
use crate::document::{Node, Ways};
use crate::editor::actions::Action;
use crate::editor::pointer::Touch;
use crate::editor::{Editor, look};
use crate::model::{Card, Direction, EndingKind, LocationId};

/// Below this zoom, ports are too small to show or to hit.
pub const PORTS_ZOOM: f32 = 0.4;

/// Places are in the graph, not on the screen.
#[derive(Clone, Copy)]
pub enum Drag {
    Cards {
        from: Pos2,
        to: Pos2,
    },
    Link {
        from: LocationId,
        way: Direction,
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

/// A link that was dropped on nothing, and waits to hear what to make there.
#[derive(Clone, Copy)]
pub struct Offer {
    pub from: LocationId,
    pub way: Direction,
    pub card: Card,
    ways: Ways,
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

impl Desk {
    /// Where a card is, or is being dragged to.
    pub(super) fn place(&self, face: &Face) -> Pos2 {
        let by = self.shift();
        if by != Vec2::ZERO && self.selected.contains(&face.node) { face.at + by } else { face.at }
    }

    /// The cards that touch `area`, counting those that are being dragged into it.
    pub(super) fn near(&self, area: Rect) -> Vec<&Face> {
        self.scene.within(area.union(area.translate(-self.shift())))
    }

    pub(super) fn target(&self, at: Pos2) -> Option<Target> {
        const PORT_REACH: f32 = 11.0;
        let place = self.lens.place_at(at);
        let faces = self.scene.within(Rect::from_center_size(place, Vec2::splat(2.0 * PORT_REACH)));
        faces.into_iter().rev().find_map(|face| {
            let has_ports =
                face.kind.has_ports() && self.lens.scale >= PORTS_ZOOM && self.drag.is_none();
            let port = Direction::ALL
                .into_iter()
                .find(|&way| has_ports && card::port(face.at, way).distance(place) <= PORT_REACH);
            let port = face.node.location().zip(port).map(|(id, way)| Target::Port(id, way));
            port.or(card::rect(face.at)
                .expand(PORT_REACH)
                .contains(place)
                .then_some(Target::Card(face.node)))
        })
    }

    pub(super) fn zoom_by(&mut self, steps: i32, pivot: Pos2) {
        self.lens.zoom(
            (self.lens.scale * 1.2f32.powi(steps)).clamp(*ZOOMS.start(), *ZOOMS.end()),
            pivot,
        );
    }

    fn shift(&self) -> Vec2 {
        match self.drag {
            Some(Drag::Cards { from, to }) => {
                card::place(card::snapped((to - from).to_pos2())).to_vec2()
            }
            _ => Vec2::ZERO,
        }
    }
}

impl Editor {
    pub(super) fn touch_graph(&mut self, touch: Touch, now: f64) {
        let desk = &mut self.graph;
        match touch {
            Touch::Press { at, button: PointerButton::Primary, held } => {
                self.press_graph(at, held, now)
            }
            Touch::Press { at, .. } => {
                let node = desk.target(at).map(Target::node);
                if !node.is_some_and(|node| desk.selected.contains(&node)) {
                    desk.select(node);
                }
            }
            Touch::Move(at) => {
                if let Some(Drag::Cards { to, .. } | Drag::Link { to, .. } | Drag::Box { to, .. }) =
                    &mut desk.drag
                {
                    *to = desk.lens.place_at(at);
                }
                if let Some(Drag::View(from)) = desk.drag.filter(|_| !desk.pointer.is_panning())
                    && from.distance(at) > 3.0
                {
                    desk.lens.pan(at - from);
                    desk.drag = None;
                    desk.pointer.pan();
                }
            }
            Touch::Release { at, held } => self.release_graph(at, held),
            Touch::Pan(by) => desk.lens.pan(by),
            Touch::Wheel { at, steps } => desk.zoom_by(steps, at),
        }
    }

    fn press_graph(&mut self, at: Pos2, held: Modifiers, now: f64) {
        let desk = &mut self.graph;
        let is_double = desk
            .last_press
            .take()
            .is_some_and(|(then, there)| now - then < 0.4 && there.distance(at) < 6.0);
        desk.last_press = (!is_double).then_some((now, at));
        let place = desk.lens.place_at(at);
        let adds = held.shift || held.command;
        match desk.target(at) {
            Some(Target::Port(from, way)) => desk.drag = Some(Drag::Link { from, way, to: place }),
            Some(Target::Card(node)) if adds => {
                desk.item = None;
                if !desk.selected.remove(&node) {
                    desk.selected.insert(node);
                }
            }
            Some(Target::Card(node)) if is_double => self
                .chosen
                .push(if node.location().is_some() { Action::OpenMap } else { Action::Rename }),
            Some(Target::Card(node)) => {
                if !desk.selected.contains(&node) {
                    desk.select(Some(node));
                }
                desk.drag = Some(Drag::Cards { from: place, to: place });
            }
            None if adds => desk.drag = Some(Drag::Box { from: place, to: place }),
            None if is_double => self.add_card(None, card::snapped(place), None),
            None => desk.drag = Some(Drag::View(at)),
        }
    }

    fn release_graph(&mut self, at: Pos2, held: Modifiers) {
        let desk = &mut self.graph;
        let (by, target) = (desk.shift(), desk.target(at).map(Target::node));
        let ways = if held.shift { Ways::One } else { Ways::Both };
        match desk.drag.take() {
            Some(Drag::Cards { .. }) if by == Vec2::ZERO => desk.select(target),
            Some(Drag::Cards { .. }) => self.move_cards(by),
            Some(Drag::Box { from, to }) => {
                desk.item = None;
                desk.selected.extend(
                    desk.scene.within(Rect::from_two_pos(from, to)).iter().map(|face| face.node),
                );
            }
            Some(Drag::View(_)) => desk.select(None),
            Some(Drag::Link { from, way, to }) => {
                let is_used = self
                    .project
                    .history
                    .document()
                    .location(from)
                    .is_some_and(|it| it.exit(way).is_some());
                desk.select(Some(Node::Location(from)));
                desk.open_exit = Some((from, way));
                let card = match target {
                    Some(node) if node != Node::Location(from) => {
                        return self.link(from, way, node, ways);
                    }
                    Some(_) if is_used => return,
                    Some(node) => desk.scene.cards.beyond(node, way),
                    None => card::snapped(to),
                };
                desk.offer = Some(Offer { from, way, card, ways, at });
            }
            None => {}
        }
    }

    pub(super) fn offer_menu(&mut self, ctx: &Context) {
        let Some(offer) = self.graph.offer else { return };
        let mut chosen = None;
        let area = Area::new(Id::new("offer")).order(Order::Foreground).fixed_pos(offer.at).show(
            ctx,
            |ui| {
                Frame::menu(ui.style()).show(ui, |ui| {
                    ui.set_width(170.0);
                    ui.spacing_mut().item_spacing.y = 1.0;
                    look::heading(ui, &format!("{} leads to", offer.way));
                    for (kind, name, ending) in [
                        (Kind::Scene, "A new location", None),
                        (Kind::Death, "A new death", Some(EndingKind::Death)),
                        (Kind::End, "A new ending", Some(EndingKind::End)),
                    ] {
                        if look::list_row(ui, Some((kind.glyph(), kind.ink())), name, "", false)
                            .clicked()
                        {
                            chosen = Some(ending);
                        }
                    }
                });
            },
        );
        let is_dismissed = ctx.input(|input| {
            let is_outside = input
                .pointer
                .interact_pos()
                .is_some_and(|at| !area.response.rect.expand(2.0).contains(at));
            input.key_pressed(Key::Escape)
                || (self.covered && input.pointer.any_pressed() && is_outside)
        });
        if let Some(ending) = chosen {
            self.add_card(ending, offer.card, Some((offer.from, offer.way, offer.ways)));
        }
        if chosen.is_some() || is_dismissed {
            self.graph.offer = None;
        }
    }

    pub(super) fn card_menu(&mut self, ui: &mut Ui) {
        use Action::*;
        ui.set_min_width(200.0);
        let actions: &[_] = if self.graph.has_selection() {
            &[OpenMap, Play, Rename, MakeStart, AddItem, Duplicate, Delete]
        } else {
            &[AddLocation, AddEnding(EndingKind::Death), AddEnding(EndingKind::End), Arrange, Fit]
        };
        actions.iter().for_each(|&action| self.menu_entry(ui, action));
    }
}
