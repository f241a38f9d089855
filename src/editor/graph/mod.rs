//! The graph workspace: a list on the left, cards in the middle, the inspector on the right.
//! All that takes a pass over the adventure is done once for each revision, in `scene`.

mod card;
mod commands;
mod hand;
mod link;
mod list;
mod paint;
mod scene;

use std::collections::BTreeSet;

use egui::{CentralPanel, Context, Pos2, SidePanel};

use super::lens::Lens;
use super::pointer::Pointer;
use super::{Editor, look};
use crate::document::{Document, History, Node, Revision};
use crate::model::{Direction, LocationId};
pub use card::Kind;
use hand::{Drag, Offer};
use list::Search;
use scene::Scene;

const ZOOMS: std::ops::RangeInclusive<f32> = 0.08..=2.0;

pub struct Desk {
    /// The code of the language in which texts are shown and edited.
    pub language: String,
    /// The item that the inspector shows, by its place in the list.
    pub item: Option<usize>,
    /// The exit that the inspector has unfolded.
    pub open_exit: Option<(LocationId, Direction)>,
    /// Whether the inspector should put the keyboard in the name.
    pub wants_naming: bool,
    selected: BTreeSet<Node>,
    scene: Scene,
    lens: Lens,
    wants_fitting: bool,
    pointer: Pointer,
    drag: Option<Drag>,
    offer: Option<Offer>,
    /// When and where the last press was, to tell a double click.
    last_press: Option<(f64, Pos2)>,
    search: Search,
    /// The revision that made the newest card, which has only its stock name until the next.
    made_at: Option<Revision>,
}

impl Default for Desk {
    fn default() -> Self {
        Self {
            language: "en".to_owned(),
            item: None,
            open_exit: None,
            wants_naming: false,
            selected: BTreeSet::new(),
            scene: Scene::default(),
            lens: Lens::default(),
            wants_fitting: true,
            pointer: Pointer::default(),
            drag: None,
            offer: None,
            last_press: None,
            search: Search::default(),
            made_at: None,
        }
    }
}

impl Desk {
    pub fn catch_up(&mut self, history: &History) {
        if self.scene.catch_up(history) {
            self.selected.retain(|&node| self.scene.find(node).is_some());
            self.item = self.item.filter(|&item| item < history.document().outline().items.len());
        }
    }

    pub fn has_selection(&self) -> bool {
        !self.selected.is_empty() || self.item.is_some()
    }

    pub fn selected_count(&self) -> usize {
        self.selected.len()
    }

    /// The selected card, if there is just one.
    pub fn only(&self) -> Option<Node> {
        self.selected.first().copied().filter(|_| self.selected.len() == 1)
    }

    pub fn select(&mut self, node: Option<Node>) {
        (self.selected, self.item) = (node.into_iter().collect(), None);
    }

    /// Selects a card, and moves the view if it can't be read where it is.
    pub fn reveal(&mut self, node: Node) {
        const LEGIBLE: f32 = 0.45;
        self.select(Some(node));
        if let Some(face) = self.scene.find(node)
            && (self.lens.scale < LEGIBLE
                || !self.lens.in_view().contains_rect(card::rect(face.at).expand(20.0)))
        {
            (self.lens.centre, self.lens.scale) = (face.at, self.lens.scale.max(0.8));
            self.wants_fitting = false;
        }
    }

    pub fn look_at_the_middle(&mut self) {
        (self.lens.centre, self.wants_fitting) = (self.scene.middle(), false);
    }

    /// Selects a card that has just been made, ready to be named.
    pub fn welcome(&mut self, history: &History, node: Node) {
        self.catch_up(history);
        self.reveal(node);
        (self.wants_naming, self.made_at) = (true, Some(history.revision()));
    }

    /// Whether the newest card is still as it was made, so that no typing is under way.
    pub fn is_unnamed(&self, history: &History) -> bool {
        self.made_at == Some(history.revision())
    }

    pub fn begin_search(&mut self) {
        self.search.wants_focus = true;
    }

    /// What a card is called, whether or not anything has its id.
    pub fn name(&self, document: &Document, node: Node) -> String {
        let (text, kind, id) = match node {
            Node::Location(id) => {
                (document.location(id).map(|it| &it.name), "location", id.to_string())
            }
            Node::Ending(id) => {
                (document.outline().ending(id).map(|it| &it.title), "ending", id.to_string())
            }
        };
        match text.map(|text| text.get(&self.language).trim()) {
            None if node.location().is_none() => format!("Stock death {id}"),
            None => format!("Missing {kind} {id}"),
            Some("") => format!("Unnamed {kind} {id}"),
            Some(name) => look::shortened(name, 120),
        }
    }

    /// The zoom, and a line about what the mouse can do.
    pub fn status(&self) -> (f32, String) {
        let hint = match self.drag {
            Some(Drag::Link { .. }) => {
                "Drop on a card to link it, or on empty space for a new one. With Shift there is no way back."
            }
            _ => {
                "Drag from a port to link   ·   Ctrl+arrow makes a neighbour   ·   Double-click a card for its map, or empty space for a new card"
            }
        };
        (self.lens.scale, hint.to_owned())
    }

    /// Where a card's middle, or one of its ports, is on the screen.
    #[cfg(test)]
    pub fn place_of(&self, node: Node, port: Option<Direction>) -> Pos2 {
        let at = self.scene.find(node).expect("it has a card").at;
        self.lens.on_screen(port.map_or(at, |way| card::port(at, way)))
    }
}

impl Editor {
    pub(super) fn graph_workspace(&mut self, ctx: &Context) {
        let panel = |side: SidePanel, width| {
            side.exact_width(width).resizable(false).frame(look::panel_frame())
        };
        panel(SidePanel::left("list"), 206.0).show(ctx, |ui| self.card_list(ui));
        panel(SidePanel::right("inspector"), 320.0).show(ctx, |ui| {
            self.problem_list(ui);
            self.inspector(ui);
        });
        self.graph.catch_up(&self.project.history);
        CentralPanel::default().frame(look::canvas_frame()).show(ctx, |ui| self.graph_canvas(ui));
    }
}
