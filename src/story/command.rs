//! All that a player can ask of the story, whether by typing or by pressing a button.

use super::Act;
use crate::model::rule::Verb;
use crate::model::{Direction, ItemId, LocationId};

/// One thing to do, with every name already resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Go(Direction),
    /// Travels to a visited place over exits that the party has used.
    GoTo(LocationId),
    /// Returns to the place before this one.
    Back,
    Look,
    LookTowards(Direction),
    Exits,
    /// Lists the visited places: the automap, in words.
    Places,
    /// Anything that a rule could answer, but for going and looking.
    Act(Act),
    Inventory,
    Help,
    /// Asks what to do next, which changes nothing.
    Hint,
    Undo,
    /// Goes back to the last arrival, with a fair minimum of health.
    TryAgain,
    /// Resets this dungeon to its map.
    RestartDungeon,
    Restart,
    /// Saves in the slot with this name, or else in the quick slot.
    Save(Option<String>),
    /// Loads the slot with this name, or else the latest that the player saved.
    Load(Option<String>),
    /// Lists the slots.
    Saves,
    Quit,
}

impl Command {
    pub fn on(verb: Verb, thing: ItemId) -> Self {
        Self::Act(Act::on(verb, thing))
    }

    /// The thing that it acts on.
    pub fn item(&self) -> Option<&ItemId> {
        if let Self::Act(act) = self { act.thing.as_ref() } else { None }
    }
}
