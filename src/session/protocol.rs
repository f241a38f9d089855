//! What goes into a session and what comes out of it.

use strum::IntoStaticStr;

use super::Save;
use crate::dungeon::{Class, Difficulty, Intents, Party, Rules, Seat};
use crate::model::{Destination, EndingId, ItemId, LocationId, Pickup, Pos};
use crate::story::Command;

/// The most bytes of a typed line. A longer one isn't understood.
pub const LONGEST_LINE: usize = 4096;

/// How a playthrough begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    pub seed: u64,
    pub rules: Rules,
    pub party: Party,
    /// A location to start at instead of the adventure's own.
    pub from: Option<LocationId>,
    /// A cell of the first dungeon to start on.
    pub cell: Option<Pos>,
    /// Whether dungeons count as walked, and so play as scenes.
    pub walked: bool,
}

/// Everything that can change a session.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A sixtieth of a second. It does nothing outside a dungeon.
    Tick(Intents),
    /// A typed line, which may hold several commands.
    Line(String),
    Command(Command),
    /// Seats a newcomer, or brings a fallen hero back at a cost in score.
    Join(Seat, Class),
    /// Takes effect from the next dungeon on.
    Difficulty(Difficulty),
    Load(Box<Save>),
}

/// What an input led to. The session touches no file, so it asks for what needs one.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// Each typed command gives exactly one of these, or else one request.
    Said(Reply),
    /// The party is somewhere else, or at another time: any world is a new one.
    Arrived,
    /// The game is over.
    Ended,
    /// A hero stepped on this item.
    Found(ItemId),
    /// A rule gave each hero one of these.
    Rewarded(Pickup),
    WantsAutosave(Box<Save>),
    /// The slot's name, if one was given, and the game at the moment of asking.
    WantsSave(Option<String>, Box<Save>),
    WantsLoad(Option<String>),
    WantsSaveList,
    /// The proof answers this, and it lies above the session.
    WantsHint,
    WantsQuit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub kind: ReplyKind,
    /// Where the party then was: for a death or an end, that ending.
    pub place: Destination,
    pub text: String,
}

/// Its name in lower case is the `outcome` that `play --text --json` prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ReplyKind {
    Start,
    /// The text describes the new place.
    Moved,
    Blocked,
    Said,
    Unknown,
    Death,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Scene,
    Dungeon,
    Over(Fate),
}

/// Why the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Ending(EndingId),
    Fallen,
    TimeUp,
}

/// The totals of a run. Undo doesn't take them back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    /// Time spent in dungeons.
    pub ticks: u64,
    pub moves: u64,
    pub deaths: u64,
    pub monsters: u64,
    pub generators: u64,
    pub treasures: u64,
}
