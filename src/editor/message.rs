//! What a panel can ask of the editor.

use super::Request;
use super::actions::Action;
use super::files::FileMessage;
use super::graph::GraphMessage;
use crate::document::{Document, Node};
use crate::model::speech::Phrase;
use crate::model::{Cell, LocationId, Problem};

pub enum Message {
    /// A row of the table of actions. It is performed at the end of the frame.
    Action(Action),
    Edit(Edit),
    /// Undoes or redoes until this step of the history is the present.
    GoToStep(usize),
    /// Selects a card and brings it into view, or with `into_map` opens its map if it has one.
    GoTo {
        node: Node,
        into_map: bool,
    },
    /// Selects a card, and puts it in the middle of the view.
    Follow(Node),
    /// Goes to the cell, the card or the exit that a problem is about.
    GoToProblem(Problem),
    /// Goes back to the map that was last open.
    ShowMap,
    /// Opens a location's map, with this cell in hand.
    Paint(LocationId, Cell),
    SetLanguage(String),
    Toast(String),
    Graph(GraphMessage),
    File(FileMessage),
    Request(Request),
}

/// A change to the document, not yet made.
pub struct Edit {
    /// What the history calls it.
    pub label: Phrase,
    /// Whether it undoes as one with the others made in the field that is being typed in or dragged.
    pub joins_field: bool,
    pub change: Change,
}

/// It may return what to do next, such as selecting the card that it made.
type Change = Box<dyn FnOnce(&mut Document) -> Option<Message>>;

impl Edit {
    pub fn new(label: Phrase, change: impl FnOnce(&mut Document) + 'static) -> Self {
        let change = Box::new(|document: &mut Document| {
            change(document);
            None
        });
        Self { label, joins_field: false, change }
    }
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

impl From<GraphMessage> for Message {
    fn from(message: GraphMessage) -> Self {
        Self::Graph(message)
    }
}

impl From<FileMessage> for Message {
    fn from(message: FileMessage) -> Self {
        Self::File(message)
    }
}
