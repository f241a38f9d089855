//! What is selected in the graph. The list, the canvas and the inspector share it.

use std::collections::BTreeSet;

use crate::document::Node;
use crate::model::{Direction, LocationId};

#[derive(Default)]
pub struct Selection {
    pub cards: BTreeSet<Node>,
    /// An item, by its place in the adventure's list.
    pub item: Option<usize>,
    /// The exit that the inspector has unfolded.
    pub open_exit: Option<(LocationId, Direction)>,
    /// Whether the inspector should put the keyboard in the name.
    pub wants_naming: bool,
}

impl Selection {
    pub fn is_empty(&self) -> bool {
        self.cards.is_empty() && self.item.is_none()
    }

    /// The selected card, if there is just one.
    pub fn only(&self) -> Option<Node> {
        self.cards.first().copied().filter(|_| self.cards.len() == 1)
    }

    pub fn select(&mut self, cards: impl IntoIterator<Item = Node>) {
        (self.cards, self.item) = (cards.into_iter().collect(), None);
    }

    pub fn select_item(&mut self, index: usize) {
        (self.cards, self.item) = (BTreeSet::new(), Some(index));
    }
}
