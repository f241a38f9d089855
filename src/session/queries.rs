//! What screens and the bot can see of a session, in its language.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Epilogue, Figures, Phase, Reply, ReplyKind, Session, Setup};
use crate::dungeon::{Party, Remains, World};
use crate::locale::Locale;
use crate::model::{Bundle, EndingKind, Item, Light, Location, LocationId};
use crate::story::{self, Outcome, Phrase, Story, Way, lines};

impl Session {
    pub fn bundle(&self) -> &Arc<Bundle> {
        self.now.story.book().bundle()
    }

    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    pub const fn locale(&self) -> Locale {
        self.locale
    }

    /// For questions that the getters here don't answer, such as where an exit leads now.
    pub const fn story(&self) -> &Story {
        &self.now.story
    }

    pub const fn phase(&self) -> Phase {
        match (self.now.fate, &self.now.world) {
            (Some(fate), _) => Phase::Over(fate),
            (None, Some(_)) => Phase::Dungeon,
            (None, None) => Phase::Scene,
        }
    }

    /// The dungeon being played, or the one in which the game ended.
    pub fn world(&self) -> Option<&World> {
        self.now.world.as_deref()
    }

    /// A dungeon as play has left it, if the party has been there.
    pub fn remains_of(&self, id: LocationId) -> Option<Remains> {
        let present = self.world().filter(|_| id == self.location().id).map(World::remains);
        present.or_else(|| Some(self.now.dungeons.get(&id)?.remains.clone()))
    }

    pub fn party(&self) -> Party {
        self.now.party()
    }

    /// Where the party is, or last was.
    pub fn location(&self) -> &Location {
        self.now.story.location()
    }

    pub fn place_name(&self) -> Cow<'_, str> {
        self.now.story.book().place_name(self.location().id, self.locale)
    }

    pub fn light(&self) -> Light {
        self.now.story.light()
    }

    pub fn description(&self) -> Cow<'_, str> {
        self.now.story.description(self.locale)
    }

    pub fn picture(&self) -> Option<&str> {
        self.now.story.picture()
    }

    /// Why a location with a map is playing as a scene.
    pub fn notice(&self) -> Option<String> {
        let name = self.location().map.as_ref()?;
        let is_missing = !self.setup.walked && self.now.map().is_none();
        is_missing.then(|| self.locale.fill(Phrase::MissingMap, &[name]))
    }

    pub fn exits(&self) -> Vec<Way> {
        self.now.story.ways(self.locale)
    }

    pub fn things_here(&self) -> Vec<&Item> {
        self.now.story.things_here()
    }

    pub fn carried(&self) -> Vec<&Item> {
        self.now.story.carried()
    }

    /// The visited locations, by id.
    pub fn visited(&self) -> impl Iterator<Item = LocationId> + '_ {
        self.now.story.visited()
    }

    /// The dungeon ticks that this session has played. Nothing turns them back.
    pub const fn ticks(&self) -> u64 {
        self.ticks
    }

    pub const fn figures(&self) -> Figures {
        self.figures
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo(&self.now)
    }

    /// `line` with its last word finished in each way that fits.
    pub fn completions(&self, line: &str) -> Vec<String> {
        story::completions(line, &self.now.story, self.locale)
    }

    /// What to say before the first input, or after loading a game instead.
    pub fn opening(&self) -> Reply {
        let told = lines([self.last_words(), self.notice().unwrap_or_default()]);
        self.closing(&told).unwrap_or_else(|| self.reply(ReplyKind::Start, told))
    }

    /// What the last turn said, such as the words of the rule that ended the game.
    pub fn last_words(&self) -> String {
        self.now.story.tell(&self.now.story, &self.last_outcome, self.locale)
    }

    /// The reply that ends the game, if it is over.
    pub(super) fn closing(&self, last_words: &str) -> Option<Reply> {
        let Epilogue { kind, title, text, .. } = self.epilogue()?;
        let kind = match kind {
            EndingKind::Death => ReplyKind::Death,
            EndingKind::End => ReplyKind::End,
        };
        Some(
            self.reply(kind, lines([last_words, title, text, self.locale.say(Phrase::GameIsOver)])),
        )
    }

    /// What came of the last turn, with the rules that answered and those that didn't.
    pub fn last_outcome(&self) -> &Outcome {
        &self.last_outcome
    }

    /// What the last screen shows, once the game is over.
    pub fn epilogue(&self) -> Option<Epilogue<'_>> {
        Some(Epilogue::of(self.now.fate?, &self.bundle().adventure, self.locale))
    }

    pub(super) fn look(&self) -> String {
        lines([self.now.story.look(self.locale), self.notice().unwrap_or_default()])
    }
}
