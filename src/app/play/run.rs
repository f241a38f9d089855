//! A game in progress and why it is being played, which decides what is saved and what follows.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::context::Context;
use crate::dungeon::{Difficulty, Party, Perk, Seat};
use crate::editor::Opening;
use crate::format::{Folders, Result, Source};
use crate::generator::arcade::{ArcadeRun, Milestone, Seed};
use crate::locale::Locale;
use crate::model::{BossKind, Bundle, Map};
use crate::net::Words;
use crate::session::{
    Fate, Game, HighScore, Input, Phase, Playback, Recording, Saved, Session, Setup, Slots,
};
use crate::view::Ui;

pub struct Run {
    pub(super) game: Game,
    /// Where its pictures are, and what the editor opens.
    pub(super) source: Option<Source>,
    pub(super) purpose: Purpose,
    /// Whether closing it returns to the editor.
    pub(super) under_editor: bool,
    pub(super) role: Role,
    /// On a guest, the game with its world stepped ahead.
    pub(super) foreseen: Option<Session>,
    record_to: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Alone,
    Host,
    Guest,
}

pub(super) enum Purpose {
    Adventure,
    Playtest,
    Arcade(Box<ArcadeRun>),
    /// A level of a host's arcade run.
    ArcadeLevel(Milestone),
    Replay {
        playback: Box<Playback>,
        other_rules: bool,
    },
}

impl Run {
    /// A lone map isn't worth a saved game, and would push an adventure's off the title screen.
    pub fn adventure(session: Session, source: Source, folders: Option<&Folders>) -> Self {
        let folders = folders.filter(|_| !source.is_map());
        let slots = folders.map(|folders| Slots::of(folders, &source, session.bundle()));
        Self::new(Game::new(session).saving_in(slots), Some(source), Purpose::Adventure)
    }

    pub fn replay(recording: Recording, locale: Locale) -> Result<Self> {
        let (game, other_rules) =
            (Game::new(recording.session(locale)?), recording.has_other_rules());
        // A recording holds no pictures. Those of the shipped adventure are found by their names.
        Ok(Self::new(
            game,
            Some(Source::BuiltIn),
            Purpose::Replay { playback: Box::new(Playback::new(recording)), other_rules },
        ))
    }

    /// Keeps a recording of it in `path`. This must come before any play.
    pub fn recorded_to(self, path: PathBuf) -> Result<Self> {
        let recorded = Self { game: self.game.recorded(), record_to: Some(path), ..self };
        recorded.write_recording().map(|()| recorded)
    }

    pub(in crate::app) fn continuing(
        saved: Saved,
        setup: Setup,
        folders: Option<&Folders>,
        locale: Locale,
        is_recorded: bool,
    ) -> Result<Self> {
        let (source, bundle) = match folders {
            Some(folders) => Slots::adventure_of(folders, &saved)?,
            None => (saved.source.clone(), saved.source.open()?.bundle),
        };
        let session = Session::new(Arc::new(bundle), setup, locale)?;
        let mut run = Self::adventure(session, source, folders);
        if is_recorded {
            run.game.record();
        }
        run.game.apply(Input::Load(Box::new(saved.save)));
        Ok(run)
    }

    pub(in crate::app) const fn playtest(session: Session, source: Option<Source>) -> Self {
        Self::new(Game::new(session), source, Purpose::Playtest)
    }

    pub(super) fn as_guest(
        session: Session,
        source: Option<Source>,
        milestone: Option<Milestone>,
    ) -> Self {
        let purpose = milestone.map_or(Purpose::Adventure, Purpose::ArcadeLevel);
        Self { role: Role::Guest, ..Self::new(Game::new(session), source, purpose) }
    }

    /// Takes its pictures from `source`.
    pub(in crate::app) fn illustrated_by(self, source: Option<Source>) -> Self {
        Self { source, ..self }
    }

    pub(in crate::app) fn arcade(
        seed: Seed,
        party: Party,
        difficulty: Difficulty,
        locale: Locale,
    ) -> Result<Self> {
        let arcade = ArcadeRun::new(seed);
        let game = stage_game(&arcade, party, difficulty, locale)?;
        Ok(Self::new(game, None, Purpose::Arcade(Box::new(arcade))))
    }

    pub(in crate::app) fn under_editor(self) -> Self {
        Self { under_editor: true, ..self }
    }

    const fn new(game: Game, source: Option<Source>, purpose: Purpose) -> Self {
        Self {
            game,
            source,
            purpose,
            under_editor: false,
            role: Role::Alone,
            foreseen: None,
            record_to: None,
        }
    }

    pub(super) const fn session(&self) -> &Session {
        self.game.session()
    }

    /// The game as it is drawn.
    pub(super) fn shown(&self) -> &Session {
        self.foreseen.as_ref().unwrap_or(self.session())
    }

    /// In an arcade run, how far it has got.
    pub(super) fn milestone(&self) -> Option<Milestone> {
        match &self.purpose {
            Purpose::Arcade(arcade) => Some(arcade.milestone()),
            Purpose::ArcadeLevel(milestone) => Some(*milestone),
            Purpose::Adventure | Purpose::Playtest | Purpose::Replay { .. } => None,
        }
    }

    /// Whether it has a story: a journal, and steps that can be taken back.
    pub(super) const fn is_story(&self) -> bool {
        matches!(self.purpose, Purpose::Adventure | Purpose::Playtest)
    }

    /// What the button that closes it says.
    pub(super) fn way_out(&self, cx: &Context) -> &'static str {
        match self.role {
            Role::Alone if self.under_editor => cx.say(Ui::BackToEditor),
            Role::Alone => cx.say(Ui::ToTitle),
            Role::Host | Role::Guest => cx.say(Words::Leave),
        }
    }

    pub(super) const fn is_replay(&self) -> bool {
        matches!(self.purpose, Purpose::Replay { .. })
    }

    /// The name and description of where the party is.
    pub(super) fn place(&self) -> (String, String) {
        let (session, locale) = (self.session(), self.session().locale());
        let Some(Milestone { level, .. }) = self.milestone() else {
            // A lone map with no title goes by its file's name.
            let untitled =
                self.source.as_ref().filter(|it| it.is_map() && session.location().name.is_blank());
            let name = untitled.map_or_else(|| session.place_name().into_owned(), Source::name);
            return (name, session.description().into_owned());
        };
        match self.boss() {
            _ if self.is_treasure_room() => {
                (locale.say(Ui::TreasureRoom).into(), locale.say(Ui::TreasureRoomText).into())
            }
            Some(kind) => (locale.say(Ui::boss(kind)).into(), String::new()),
            None => (locale.fill(Ui::Level, &[&level]), String::new()),
        }
    }

    fn boss(&self) -> Option<BossKind> {
        let map = self.session().bundle().map_of(self.session().location());
        map.and_then(Map::boss).map(|(_, kind)| kind)
    }

    fn is_treasure_room(&self) -> bool {
        self.session().setup().rules.time_limit.is_some()
    }

    /// The gifts for a level of an arcade run that has been won. A treasure room is its own reward.
    pub(super) fn perks(&self) -> Option<[Perk; 3]> {
        let is_won = matches!(self.session().phase(), Phase::Over(fate) if fate != Fate::Fallen);
        let milestone = self.milestone().filter(|_| is_won && !self.is_treasure_room())?;
        Some(milestone.perks(&self.session().party(), self.boss().is_some()))
    }

    /// What the editor opens to change the place being played.
    pub(super) fn opening(&self) -> Opening {
        let location = self.session().location();
        match (&self.source, self.session().bundle().map_of(location)) {
            (Some(source), _) if self.is_story() => {
                Opening::Playing { source: source.clone(), location: location.id }
            }
            (_, Some(map)) => Opening::Map(map.clone().into()),
            (_, None) => Opening::Blank,
        }
    }

    /// Goes on to an arcade run's next level.
    pub(super) fn advance(&mut self, perk: Option<Perk>) -> Result<()> {
        let Purpose::Arcade(arcade) = &mut self.purpose else { return Ok(()) };
        arcade.advance();
        let session = self.game.session();
        let (mut party, rules) = (session.party(), session.setup().rules);
        perk.into_iter().for_each(|perk| party.enjoy(perk, rules.edition.balance()));
        self.game = stage_game(arcade, party, rules.difficulty, session.locale())?;
        Ok(())
    }

    /// An arcade run as the table would hold it, under the name of the hero in the `own` seat.
    pub(super) fn high_score(&self, own: Option<Seat>) -> Option<HighScore> {
        let Milestone { seed, level } = self.milestone()?;
        let (session, party) = (self.session(), self.session().party());
        let heroes: Vec<_> = party.players().map(|(_, player)| player.class).collect();
        Some(HighScore {
            name: session
                .locale()
                .say(Ui::class(party.0[own.unwrap_or(Seat::FIRST).index()]?.class))
                .to_owned(),
            score: party.score(),
            level,
            seed: seed.to_string(),
            heroes,
            difficulty: session.setup().rules.difficulty,
            edition: session.setup().rules.edition.number(),
        })
    }

    pub(super) fn write_recording(&self) -> Result<()> {
        let wanted = self.record_to.as_ref().and_then(|path| Some((path, self.game.recording()?)));
        wanted.map_or(Ok(()), |(path, recording)| recording.save(path))
    }
}

fn stage_game(
    arcade: &ArcadeRun,
    party: Party,
    difficulty: Difficulty,
    locale: Locale,
) -> Result<Game> {
    let stage = arcade.stage();
    let setup = Setup {
        seed: stage.number.into(),
        rules: stage.rules(difficulty),
        party,
        ..Setup::default()
    };
    Session::new(Arc::new(Bundle::of_map(stage.map.clone())), setup, locale).map(Game::new)
}
