//! One playthrough: the only place where the story and the dungeon meet. It changes only through
//! `Session::apply`, so a recording is its inputs, and its language changes nothing but its words.

mod checksum;
mod commands;
mod envelope;
mod epilogue;
mod explored;
mod game;
mod history;
mod protocol;
mod queries;
mod replay;
mod saves;
mod scores;
mod sharing;
mod snapshot;
#[cfg(test)]
mod tests;
mod travel;
mod turn;

use std::sync::Arc;

use checksum::Coverage;
pub use epilogue::{Epilogue, Tally};
use explored::Explored;
pub use game::Game;
use history::{History, Mark};
pub use protocol::*;
pub use replay::{Playback, Recorder, Recording};
pub use saves::{Damaged, Listing, Saved, Slot, Slots, age};
pub use scores::{HighScore, HighScores};
pub use sharing::Reading;
pub use snapshot::Save;
use snapshot::Snapshot;

use crate::dungeon::{Balance, Edition};
use crate::format::{Error, Result};
use crate::locale::Locale;
use crate::model::{Bundle, Destination};
use crate::story::{Book, Dialect, Outcome, Parser, Progress, Story};

#[derive(Clone, Debug)]
pub struct Session {
    setup: Setup,
    locale: Locale,
    /// The story before anything was done.
    beginning: Story,
    now: Snapshot,
    history: History,
    figures: Figures,
    explored: Explored,
    ticks: u64,
    parser: Parser,
    /// The rest of a line that waits for a load.
    after_load: Option<String>,
    /// What came of the last turn.
    last_outcome: Arc<Outcome>,
    /// What the present input has led to so far.
    happenings: Vec<Happening>,
}

impl Session {
    /// Fails only if there is no location to start at.
    pub fn new(bundle: Arc<Bundle>, setup: Setup, locale: Locale) -> Result<Self> {
        Self::midway(bundle, setup, None, locale)
    }

    /// A game that begins with the party's arriving where `progress` has it. A recording holds only
    /// the setup, so none can be made of a game that begins with progress.
    pub fn midway(
        bundle: Arc<Bundle>,
        setup: Setup,
        progress: Option<&Progress>,
        locale: Locale,
    ) -> Result<Self> {
        let start = setup.from.or_else(|| bundle.adventure.first_location());
        let start = start.ok_or_else(|| Error::new(tr!("the adventure has no locations")))?;
        let mut book = Book::new(bundle);
        book.loses_unlit_lamps = setup.rules.edition == Edition::First;
        let beginning = Story::begin(Arc::new(book), start)
            .ok_or_else(|| Error::new(tr!("there is no location {0} to start at", start)))?;
        let beginning = progress.map(|it| beginning.resumed(it)).unwrap_or(beginning);
        let now = Snapshot::new(beginning.clone(), setup.party);
        let is_first = setup.rules.edition == Edition::First;
        let dialect = if is_first { Dialect::Plain } else { Dialect::Full };
        let mut session = Self {
            setup,
            locale,
            beginning,
            history: History::default(),
            now,
            figures: Figures::default(),
            explored: Explored::default(),
            ticks: 0,
            parser: Parser::new(dialect),
            after_load: None,
            last_outcome: Arc::default(),
            happenings: Vec::new(),
        };
        session.start();
        session.happenings.clear();
        Ok(session)
    }

    /// A tick in which nothing happens to the story allocates nothing.
    pub fn apply(&mut self, input: Input) -> Vec<Happening> {
        let after_load = self.after_load.take();
        match input {
            Input::Tick(intents) => self.tick(&intents),
            Input::Line(line) => self.read(&line),
            Input::Command(command) => self.press(command),
            Input::Join(seat, class) => self.now.join(seat, class, self.balance()),
            Input::Difficulty(difficulty) => self.setup.rules.difficulty = difficulty,
            Input::Load(save) => {
                self.load(&save);
                after_load.inspect(|rest| self.read(rest));
            }
        }
        std::mem::take(&mut self.happenings)
    }

    pub const fn set_locale(&mut self, locale: Locale) {
        self.locale = locale;
    }

    /// Words about the present place, or about the ending for a death or an end.
    pub fn reply(&self, kind: ReplyKind, text: impl Into<String>) -> Reply {
        let place = match (kind, self.now.fate) {
            (ReplyKind::Death | ReplyKind::End, Some(Fate::Ending(id))) => Destination::Ending(id),
            _ => Destination::Location(self.location().id),
        };
        Reply { kind, place, text: text.into() }
    }

    const fn balance(&self) -> &'static Balance {
        self.setup.rules.edition.balance()
    }

    /// Whether this is a recording of the release in which a party could heal, loot again and leave
    /// a fight by typing, and skipped the dungeons on a route.
    const fn is_lenient(&self) -> bool {
        matches!(self.setup.rules.edition, Edition::First)
    }

    /// The game as it is now.
    fn to_save(&self) -> Save {
        self.now.save(self.figures, self.explored.clone())
    }

    fn start(&mut self) {
        let turn = self.arrive(self.setup.cell, true);
        self.conclude_as(ReplyKind::Start, "", turn);
    }

    fn say(&mut self, kind: ReplyKind, text: impl Into<String>) {
        self.happenings.push(Happening::Said(self.reply(kind, text)));
    }
}
