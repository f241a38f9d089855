//! A recording as JSON holds it. These types are the format, and change only with its version.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::{Recording, ReplayStep};
use crate::dungeon::{Class, Difficulty, Edition, Intent, Intents, Rules};
use crate::format::{Result, bundle};
use crate::model::rule::{Topic, Verb};
use crate::model::{ItemId, LocationId};
use crate::session::envelope::Envelope;
use crate::session::saves::record::{self, Checked, GameRecord, HeroRecord};
use crate::session::{Coverage, Input, Setup};
use crate::story::{Act, Command};

pub const ENVELOPE: Envelope = Envelope { kind: "replay", version: 2 };

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct ReplayRecord {
    rules_version: u32,
    /// As text, since many JSON tools round a number this large.
    seed: String,
    difficulty: Difficulty,
    mercy: bool,
    time_limit: Option<u32>,
    party: Vec<HeroRecord>,
    from: Option<u32>,
    cell: Option<[i32; 2]>,
    walked: bool,
    steps: Vec<StepRecord>,
    adventure: Value,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StepRecord {
    /// Runs such as `12x03 1x1305`: a count, then each seat's intent in hexadecimal, up to the
    /// last seat that does anything.
    Ticks(String),
    Check(u32),
    Line(String),
    Command(CommandRecord),
    Join(usize, Class),
    /// Only version 1 has these two. They are the commands of the same names.
    TryAgain,
    RestartDungeon,
    Difficulty(Difficulty),
    Load(Box<GameRecord>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum CommandRecord {
    Go(u8),
    GoTo(u32),
    Back,
    Look,
    LookTowards(u8),
    Exits,
    Places,
    Act {
        verb: String,
        thing: Option<String>,
        with: Option<String>,
        topic: Option<String>,
    },
    /// Only version 1 has these seven, which are acts.
    Examine(String),
    Take(String),
    Drop(String),
    Light(String),
    PutOut(String),
    Use(String),
    Wait,
    Inventory,
    Help,
    Hint,
    Undo,
    TryAgain,
    RestartDungeon,
    Restart,
    Save(Option<String>),
    Load(Option<String>),
    Saves,
    Quit,
}

impl Recording {
    pub fn write(&self) -> Vec<u8> {
        let Setup { seed, rules, party, from, cell, walked } = self.setup;
        let mut steps = Vec::new();
        for step in &self.steps {
            match (StepRecord::of(step), steps.last_mut()) {
                (StepRecord::Ticks(run), Some(StepRecord::Ticks(runs))) => runs.extend([" ", &run]),
                (record, _) => steps.push(record),
            }
        }
        let version = if self.coverage == Coverage::Partial { 1 } else { ENVELOPE.version };
        Envelope { version, ..ENVELOPE }.seal(&ReplayRecord {
            rules_version: self.rules_version,
            seed: seed.to_string(),
            difficulty: rules.difficulty,
            mercy: rules.mercy,
            time_limit: rules.time_limit,
            party: HeroRecord::of(&party),
            from: from.map(|id| id.0),
            cell: cell.map(record::coordinates),
            walked,
            steps,
            adventure: bundle::to_json(&self.bundle),
        })
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let (version, record): (_, ReplayRecord) = ENVELOPE.open(bytes)?;
        let coverage = if version == 1 { Coverage::Partial } else { Coverage::Full };
        let damaged = |why: String| ENVELOPE.damaged(&why);
        let setup = record.setup().map_err(damaged)?;
        let mut steps = Vec::new();
        for step in record.steps {
            step.read_into(&mut steps).map_err(damaged)?;
        }
        if !matches!(steps.last(), Some(ReplayStep::Check(_))) {
            return Err(ENVELOPE.damaged("it doesn't end with a checksum"));
        }
        let bundle = Arc::new(bundle::from_json(&record.adventure)?);
        Ok(Self { rules_version: record.rules_version, coverage, bundle, setup, steps })
    }
}

impl ReplayRecord {
    fn setup(&self) -> Checked<Setup> {
        let &Self { difficulty, mercy, time_limit, walked, .. } = self;
        let edition = Edition::from_repr(self.rules_version).unwrap_or_default();
        Ok(Setup {
            seed: self.seed.parse().map_err(|_| "its seed isn't a number")?,
            rules: Rules { edition, difficulty, mercy, time_limit },
            party: HeroRecord::read(&self.party)?,
            from: self.from.map(LocationId),
            cell: self.cell.map(record::cell_at).transpose()?,
            walked,
        })
    }
}

impl StepRecord {
    fn of(step: &ReplayStep) -> Self {
        match *step {
            ReplayStep::Ticks(count, intents) => Self::Ticks(write_run(count, intents)),
            ReplayStep::Check(sum) => Self::Check(sum),
            ReplayStep::Input(Input::Tick(intents)) => Self::Ticks(write_run(1, intents)),
            ReplayStep::Input(Input::Line(ref line)) => Self::Line(line.clone()),
            ReplayStep::Input(Input::Command(ref command)) => {
                Self::Command(CommandRecord::of(command))
            }
            ReplayStep::Input(Input::Join(seat, class)) => Self::Join(seat.index(), class),
            ReplayStep::Input(Input::Difficulty(difficulty)) => Self::Difficulty(difficulty),
            ReplayStep::Input(Input::Load(ref save)) => Self::Load(Box::new(GameRecord::of(save))),
        }
    }

    fn read_into(self, steps: &mut Vec<ReplayStep>) -> Checked<()> {
        let step = match self {
            Self::Ticks(runs) => {
                return runs.split(' ').try_for_each(|run| {
                    steps.push(
                        read_run(run).ok_or_else(|| format!("{run:.20} isn't a run of ticks"))?,
                    );
                    Ok(())
                });
            }
            Self::Check(sum) => ReplayStep::Check(sum),
            Self::Line(line) => ReplayStep::Input(Input::Line(line)),
            Self::Command(command) => ReplayStep::Input(Input::Command(command.read()?)),
            Self::Join(seat, class) => ReplayStep::Input(Input::Join(record::seat(seat)?, class)),
            Self::TryAgain => ReplayStep::Input(Input::Command(Command::TryAgain)),
            Self::RestartDungeon => ReplayStep::Input(Input::Command(Command::RestartDungeon)),
            Self::Difficulty(difficulty) => ReplayStep::Input(Input::Difficulty(difficulty)),
            Self::Load(game) => ReplayStep::Input(Input::Load(Box::new(game.read()?))),
        };
        steps.push(step);
        Ok(())
    }
}

/// Online play sends every input but a tick as a recording holds it.
impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        StepRecord::of(&ReplayStep::Input(self.clone())).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let mut steps = Vec::new();
        StepRecord::deserialize(deserializer)?.read_into(&mut steps).map_err(de::Error::custom)?;
        match steps.pop() {
            Some(ReplayStep::Input(input)) => Ok(input),
            _ => Err(de::Error::custom("it isn't an input")),
        }
    }
}

impl CommandRecord {
    fn of(command: &Command) -> Self {
        match command.clone() {
            Command::Go(way) => Self::Go(way.code()),
            Command::GoTo(place) => Self::GoTo(place.0),
            Command::LookTowards(way) => Self::LookTowards(way.code()),
            Command::Save(slot) => Self::Save(slot),
            Command::Load(slot) => Self::Load(slot),
            Command::Back => Self::Back,
            Command::Look => Self::Look,
            Command::Exits => Self::Exits,
            Command::Places => Self::Places,
            Command::Inventory => Self::Inventory,
            Command::Act(Act { verb, thing, with, topic }) => Self::Act {
                verb: verb.name().to_owned(),
                thing: thing.map(|id| id.0),
                with: with.map(|id| id.0),
                topic: topic.map(|topic| topic.0),
            },
            Command::Help => Self::Help,
            Command::Undo => Self::Undo,
            Command::TryAgain => Self::TryAgain,
            Command::RestartDungeon => Self::RestartDungeon,
            Command::Restart => Self::Restart,
            Command::Saves => Self::Saves,
            Command::Hint => Self::Hint,
            Command::Quit => Self::Quit,
        }
    }

    fn read(self) -> Checked<Command> {
        Ok(match self {
            Self::Go(code) => Command::Go(record::direction(code)?),
            Self::GoTo(id) => Command::GoTo(LocationId(id)),
            Self::LookTowards(code) => Command::LookTowards(record::direction(code)?),
            Self::Examine(id) => Command::on(Verb::Examine, ItemId(id)),
            Self::Take(id) => Command::on(Verb::Take, ItemId(id)),
            Self::Drop(id) => Command::on(Verb::Drop, ItemId(id)),
            Self::Light(id) => Command::on(Verb::Light, ItemId(id)),
            Self::PutOut(id) => Command::on(Verb::PutOut, ItemId(id)),
            Self::Use(id) => Command::on(Verb::Use, ItemId(id)),
            Self::Save(slot) => Command::Save(slot),
            Self::Load(slot) => Command::Load(slot),
            Self::Back => Command::Back,
            Self::Look => Command::Look,
            Self::Exits => Command::Exits,
            Self::Places => Command::Places,
            Self::Inventory => Command::Inventory,
            Self::Wait => Command::Act(Act::bare(Verb::Wait)),
            Self::Act { verb, thing, with, topic } => Command::Act(Act {
                verb: Verb::named(&verb),
                thing: thing.map(ItemId),
                with: with.map(ItemId),
                topic: topic.map(Topic),
            }),
            Self::Help => Command::Help,
            Self::Undo => Command::Undo,
            Self::TryAgain => Command::TryAgain,
            Self::RestartDungeon => Command::RestartDungeon,
            Self::Restart => Command::Restart,
            Self::Saves => Command::Saves,
            Self::Hint => Command::Hint,
            Self::Quit => Command::Quit,
        })
    }
}

fn write_run(count: u16, intents: Intents) -> String {
    let seats = intents.iter().rposition(|&it| it != Intent::default()).map_or(0, |last| last + 1);
    let bytes = intents[..seats].iter().map(|intent| format!("{:02x}", intent.to_byte()));
    format!("{count}x{}", bytes.collect::<String>())
}

fn read_run(run: &str) -> Option<ReplayStep> {
    let (count, digits) = run.split_once('x')?;
    let mut intents = Intents::default();
    for seat in 0..digits.len().div_ceil(2) {
        let byte = u8::from_str_radix(digits.get(2 * seat..2 * seat + 2)?, 16).ok()?;
        *intents.get_mut(seat)? = Intent::from_byte(byte)?;
    }
    Some(ReplayStep::Ticks(count.parse().ok().filter(|&count| count > 0)?, intents))
}
