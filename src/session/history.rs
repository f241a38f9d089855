//! Going back: one stack of snapshots serves undo, trying again and restarting. Its top is the
//! last arrival or typed change, and its bottom is an arrival.

use rpds::StackSync;

use super::{Happening, ReplyKind, Save, Session, Snapshot};
use crate::dungeon::{Party, Player, stats};
use crate::model::Pos;
use crate::story::{Phrase, lines};

/// Play that is shorter than this isn't worth an undo of its own, so that closing and opening the
/// prompt between two undos doesn't keep returning to one snapshot.
const IDLE_TICKS: u32 = 2 * stats::SECOND;

/// Its stack is persistent, so a copy costs the same however long the game has been.
#[derive(Clone, Debug, Default)]
pub(super) struct History(StackSync<(Mark, Snapshot)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Arrival,
    Change,
}

impl History {
    pub fn push(&mut self, mark: Mark, snapshot: &Snapshot) {
        self.0.push_mut((mark, snapshot.clone()));
    }

    /// Keeps the game as it is before a typed change, if the party has played on since the last snapshot.
    pub fn catch_up(&mut self, before: &Snapshot) {
        if before.fate.is_none() && self.ticks_behind(before) > 0 {
            self.push(Mark::Change, before);
        }
    }

    pub fn can_undo(&self, now: &Snapshot) -> bool {
        self.0.size() > 1 || self.has_moved_on(now)
    }

    fn has_moved_on(&self, now: &Snapshot) -> bool {
        now.fate.is_some() || self.ticks_behind(now) >= IDLE_TICKS
    }

    fn ticks_behind(&self, now: &Snapshot) -> u32 {
        let tick = |snapshot: &Snapshot| snapshot.world.as_ref().map_or(0, |world| world.tick());
        tick(now).saturating_sub(self.top().map_or(0, tick))
    }

    pub fn top(&self) -> Option<&Snapshot> {
        self.0.peek().map(|(_, snapshot)| snapshot)
    }

    /// Takes off the last arrival, and all that is above it.
    fn pop_to_arrival(&mut self) -> Option<Snapshot> {
        loop {
            let (mark, snapshot) = self.0.peek()?.clone();
            self.0.pop_mut();
            if mark == Mark::Arrival {
                return Some(snapshot);
            }
        }
    }
}

impl Session {
    pub(super) fn undo(&mut self) {
        if !self.history.can_undo(&self.now) {
            return self.say(ReplyKind::Said, self.locale.say(Phrase::NothingToUndo));
        }
        if !self.history.has_moved_on(&self.now) {
            self.history.0.pop_mut();
        }
        let Some(top) = self.history.top() else { return };
        let later = std::mem::replace(&mut self.now, top.clone());
        // Going back in time doesn't send anybody's friend home.
        for (seat, player) in later.party().players() {
            if self.now.party().0[seat.index()].is_none() {
                self.now.join(seat, player.class, self.balance());
            }
        }
        let stayed = later.fate.is_none() && later.story.location().id == self.location().id;
        self.last_outcome = Default::default();
        self.happenings.push(Happening::Arrived);
        let text = lines([self.locale.say(Phrase::Undone), &self.look()]);
        self.say(if stayed { ReplyKind::Said } else { ReplyKind::Moved }, text);
    }

    /// Returns to the last arrival. After a death in a scene, what was done there is kept.
    pub(super) fn try_again(&mut self) {
        let (later, has_fallen) = (self.party(), self.has_fallen());
        if self.now.world.is_none() && self.now.fate.take().is_some() {
            self.rally(later, has_fallen);
            self.happenings.push(Happening::Arrived);
            return self.say(ReplyKind::Moved, self.look());
        }
        self.now = self.history.pop_to_arrival().unwrap_or_else(|| self.now.clone());
        self.rally(later, has_fallen);
        self.return_to(self.now.landing, "");
    }

    /// Resets the dungeon to its map, and the party to how it came in. Items stay as they are.
    pub(super) fn restart_dungeon(&mut self) {
        if self.now.world.is_none() {
            return self.say(ReplyKind::Said, self.locale.say(Phrase::NotADungeon));
        }
        self.history.catch_up(&self.now);
        self.rally(self.party(), self.has_fallen());
        if self.is_lenient() {
            self.now.dungeons.remove_mut(&self.now.story.location().id);
        }
        self.now.restart_dungeon();
        self.return_to(None, "");
    }

    /// A new game for the same players. It can be undone, since one typed word does it.
    pub(super) fn restart(&mut self) {
        self.history.catch_up(&self.now);
        let party = Party(self.party().0.map(|seated| Some(Player::new(seated?.class))));
        self.now = Snapshot::new(self.beginning.clone(), party);
        (self.figures, self.explored) = Default::default();
        self.start();
    }

    pub(super) fn load(&mut self, save: &Save) {
        self.history.catch_up(&self.now);
        self.now = Snapshot::resumed(&self.beginning, save);
        self.figures = save.figures;
        self.recall(&save.explored);
        let moved = self.location().id != save.location();
        let gone = if moved { self.locale.say(Phrase::PlaceIsGone) } else { "" };
        self.return_to(self.now.landing, &lines([self.locale.say(Phrase::Loaded), gone]));
    }

    /// Takes up play where the story is. That is no arrival, so no `enter` rule fires.
    fn return_to(&mut self, landing: Option<Pos>, preface: &str) {
        let turn = self.arrive(landing, false);
        self.conclude_as(ReplyKind::Moved, preface, turn);
    }

    /// Seats whoever of the `later` party has joined since. One that has fallen is made fit for
    /// another try.
    fn rally(&mut self, later: Party, has_fallen: bool) {
        for (seat, player) in later.players() {
            self.now.party.0[seat.index()].get_or_insert(Player::new(player.class));
        }
        if has_fallen || self.is_lenient() {
            self.now.party.rally(self.balance());
        }
    }

    pub(super) fn has_fallen(&self) -> bool {
        !self.party().players().any(|(_, player)| player.is_alive())
    }
}
