//! What is selected in the graph. The list, the canvas and the inspector share it.

use std::collections::BTreeSet;

use crate::document::Node;
use crate::editor::inspector::SpotDrag;
use crate::editor::rules::Page;
use crate::model::rule::RuleId;
use crate::model::{Direction, LocationId};

#[derive(Default)]
pub struct Selection {
    pub cards: BTreeSet<Node>,
    /// An item, by its place in the adventure's list.
    pub item: Option<usize>,
    /// A page about rules, which the inspector shows in place of the rest.
    pub page: Option<Page>,
    /// The exit that the inspector has unfolded.
    pub open_exit: Option<(LocationId, Direction)>,
    /// Whether the inspector should put the keyboard in its first field.
    pub wants_naming: bool,
    pub spot_drag: SpotDrag,
}

impl Selection {
    pub fn is_empty(&self) -> bool {
        self.cards.is_empty() && self.item.is_none() && self.page.is_none()
    }

    /// The selected card, if there is just one.
    pub fn only(&self) -> Option<Node> {
        self.cards.first().copied().filter(|_| self.cards.len() == 1)
    }

    pub fn select(&mut self, cards: impl IntoIterator<Item = Node>) {
        (self.cards, self.item, self.page) = (cards.into_iter().collect(), None, None);
        self.spot_drag.cancel();
    }

    pub fn select_item(&mut self, index: usize) {
        self.select(None);
        self.item = Some(index);
    }

    pub fn select_rules(&mut self) {
        self.select(None);
        (self.page, self.wants_naming) = (Some(Page::List), true);
    }

    pub fn rule(&self) -> Option<RuleId> {
        if let Some(Page::Rule(id)) = self.page { Some(id) } else { None }
    }

    /// Goes back to the form under a page, or with none to the list of rules.
    pub fn close_page(&mut self) {
        let is_covering = self.item.is_some() || !self.cards.is_empty();
        self.page =
            self.page.take().filter(|it| *it != Page::List && !is_covering).map(|_| Page::List);
    }
}
