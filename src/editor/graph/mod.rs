//! The graph workspace: a list on the left, cards in the middle, the inspector on the right.
//! All that takes a pass over the adventure is done once for each revision, in `layout`.

mod card;
mod commands;
mod layout;
mod link;
mod list;
mod mouse;
mod paint;
mod selection;

use egui::{Context, Pos2, SidePanel};

use super::pan_zoom::PanZoom;
use super::panel::PanelContext;
use super::pointer::Pointer;
use super::rules::Page;
use super::{inspector, problems, widgets};
use crate::document::{History, Node, Revision};
use crate::model::Direction;
pub use card::CardKind;
pub use commands::{GraphMessage, link_cards};
use layout::GraphLayout;
use list::CardList;
use mouse::{DroppedLink, GraphDrag};
pub use selection::Selection;

const ZOOMS: std::ops::RangeInclusive<f32> = 0.08..=2.0;

pub struct GraphWorkspace {
    pub selection: Selection,
    /// The exit that the walkthrough is at.
    pub lit_exit: Option<(Node, Direction)>,
    layout: GraphLayout,
    view: PanZoom,
    wants_fitting: bool,
    pointer: Pointer,
    drag: Option<GraphDrag>,
    dropped_link: Option<DroppedLink>,
    /// When and where the last press was, to tell a double click.
    last_press: Option<(f64, Pos2)>,
    list: CardList,
    /// The revision that made the newest card, which has only its stock name until the next.
    made_at: Option<Revision>,
}

impl Default for GraphWorkspace {
    fn default() -> Self {
        Self {
            selection: Selection::default(),
            lit_exit: None,
            layout: GraphLayout::default(),
            view: PanZoom::default(),
            wants_fitting: true,
            pointer: Pointer::default(),
            drag: None,
            dropped_link: None,
            last_press: None,
            list: CardList::default(),
            made_at: None,
        }
    }
}

impl GraphWorkspace {
    pub fn refresh(&mut self, history: &History) {
        if self.layout.refresh(history) {
            self.selection.cards.retain(|&node| self.layout.find(node).is_some());
            self.selection.item =
                self.selection.item.filter(|&item| item < history.document().outline().items.len());
            let document = history.document();
            let is_gone = match &self.selection.page {
                Some(Page::Rule(id)) => id.0 >= document.rules().len(),
                Some(Page::Memory(it)) => !document.mentions().any(|other| other == it.mention()),
                Some(Page::List) | None => false,
            };
            if is_gone {
                self.selection.close_page();
            }
        }
    }

    /// Selects a card, and moves the view if it can't be read where it is.
    pub fn reveal(&mut self, node: Node) {
        const LEGIBLE: f32 = 0.45;
        self.selection.select(Some(node));
        if let Some(placed) = self.layout.find(node)
            && (self.view.scale < LEGIBLE
                || !self.view.in_view().contains_rect(card::rect(placed.at).expand(20.0)))
        {
            (self.view.centre, self.view.scale) = (placed.at, self.view.scale.max(0.8));
            self.wants_fitting = false;
        }
    }

    /// As [`Self::reveal`], with the card in the middle, so that its neighbours show.
    pub fn follow(&mut self, node: Node) {
        self.reveal(node);
        if let Some(placed) = self.layout.find(node) {
            (self.view.centre, self.wants_fitting) = (placed.at, false);
        }
    }

    pub fn centre_view(&mut self) {
        (self.view.centre, self.wants_fitting) = (self.layout.middle(), false);
    }

    /// Selects a card that has just been made, ready to be named.
    pub fn name_new_card(&mut self, history: &History, node: Node) {
        self.refresh(history);
        self.reveal(node);
        (self.selection.wants_naming, self.made_at) = (true, Some(history.revision()));
    }

    /// Whether the newest card is still as it was made, so that no typing is under way.
    pub fn is_unnamed(&self, history: &History) -> bool {
        self.made_at == Some(history.revision())
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some() || self.selection.spot_drag.is_under_way()
    }

    pub fn cancel_drag(&mut self) {
        self.drag = None;
        self.selection.spot_drag.cancel();
    }

    pub fn begin_search(&mut self) {
        self.list.wants_focus = true;
    }

    /// The zoom, and a line about what the mouse can do.
    pub fn status(&self) -> (f32, String) {
        let hint = match self.drag {
            Some(GraphDrag::Link { .. }) => {
                tr!(
                    "Drop on a card to link it, or on empty space for a new one. With Shift there is no way back."
                )
            }
            _ => {
                tr!(
                    "Drag from a port to link   ·   Ctrl+arrow makes a neighbour   ·   Double-click a card for its map, or empty space for a new card"
                )
            }
        };
        (self.view.scale, hint.to_owned())
    }

    /// Where a card's middle, or one of its ports, is on the screen.
    #[cfg(test)]
    pub fn place_of(&self, node: Node, port: Option<Direction>) -> Pos2 {
        let at = self.layout.find(node).expect("it has a card").at;
        self.view.on_screen(port.map_or(at, |direction| card::port(at, direction)))
    }

    pub fn list_panel(&mut self, ctx: &Context, cx: &mut PanelContext) {
        panel(SidePanel::left("list"), 206.0)
            .show(ctx, |ui| self.list.show(ui, &mut self.selection, cx));
    }

    pub fn inspector_panel(&mut self, ctx: &Context, cx: &mut PanelContext) {
        let width = if self.selection.page.is_some() { 515.0 } else { 320.0 };
        panel(SidePanel::right("inspector"), width).show(ctx, |ui| {
            problems::show(ui, cx);
            inspector::show(&mut self.selection, ui, cx);
        });
    }
}

fn panel(side: SidePanel, width: f32) -> SidePanel {
    side.exact_width(width).resizable(false).frame(widgets::panel_frame())
}
