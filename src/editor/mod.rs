//! The editor's panels, wholly in egui. A panel changes only its own state: it reads the rest from
//! a `PanelContext`, and sends a `Message` for the `controller` to carry out.

mod actions;
mod bars;
mod controller;
mod dialogs;
mod fields;
mod files;
mod graph;
mod inspector;
mod keyboard;
mod map;
mod message;
mod names;
mod pan_zoom;
mod panel;
mod pictures;
mod playtest;
mod pointer;
mod problems;
mod proof;
mod rules;
mod walkthrough;
mod widgets;
mod worker;

use std::sync::Arc;

use crate::dungeon::Class;
use crate::format::Source;
use crate::locale::Locale;
use crate::model::{Bundle, LocationId, Map, Pos};
use crate::session::Recording;
use crate::story::Progress;
pub use controller::Editor;

/// What the editor starts with.
pub enum Opening {
    /// The built-in adventure, under an offer of other things to open or begin.
    Blank,
    /// A map or an adventure. One that doesn't exist yet is made on saving.
    Source(Source),
    /// What is being played, at the place where the party is.
    Playing { source: Source, location: LocationId },
    /// A map that has no file.
    Map(Box<Map>),
    /// An adventure that has no files, on the graph at full size.
    Bundle(Box<Bundle>),
}

/// What only the rest of the program can do.
pub enum Request {
    Playtest {
        bundle: Arc<Bundle>,
        source: Option<Source>,
        from: Option<LocationId>,
        cell: Option<Pos>,
        class: Class,
        /// What has been done before it, unless it is a new game.
        progress: Option<Box<Progress>>,
    },
    Watch(Recording),
    /// As `Watch`, with the pictures of the adventure that is being edited.
    WatchAdventure {
        recording: Recording,
        source: Option<Source>,
    },
    /// Makes this the language of the whole program.
    Language(Locale),
    Leave,
    Quit,
}

/// What fills the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Workspace {
    Graph,
    Map,
}
