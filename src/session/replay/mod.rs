//! A recording is a session's content, its setup and its inputs, with checksums that find where a
//! playback drifts. It holds no clock time, so the same play gives the same bytes.

pub(super) mod record;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::{Coverage, Happening, Input, Session, Setup};
use crate::dungeon::{Intents, stats};
use crate::format::{self, Result};
use crate::locale::Locale;
use crate::model::Bundle;

/// The ticks between two checksums. Any other input counts as this many.
const CHECK_TICKS: u32 = stats::SECOND;

/// A checksum goes over every item, flag and dungeon that play has touched. For each this many
/// of them, checksums are that much rarer, so that recording takes the same time at any size.
const CHECKED_AT_ONCE: usize = 64;

const MOST_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// The number of its edition, which may be one that this program doesn't have.
    pub(super) rules_version: u32,
    pub(super) coverage: Coverage,
    pub(super) bundle: Arc<Bundle>,
    pub(super) setup: Setup,
    pub(super) steps: Vec<ReplayStep>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum ReplayStep {
    /// This many ticks, at least one, with the same intents.
    Ticks(u16, Intents),
    Input(Input),
    /// The session's checksum at this point.
    Check(u32),
}

/// Where a playback was first seen to differ from its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drift {
    pub tick: u64,
    /// The last tick at which they agreed.
    pub agreed: u64,
}

impl Recording {
    pub fn load(path: &Path) -> Result<Self> {
        Self::read(&format::read_limited(path, MOST_BYTES)?).map_err(|error| error.in_file(path))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        format::write_atomic(path, self.write())
    }

    pub const fn rules_version(&self) -> u32 {
        self.rules_version
    }

    /// Whether it was made by a later release, and so plays under the newest edition instead.
    pub const fn has_other_rules(&self) -> bool {
        self.rules_version != self.setup.rules.edition.number()
    }

    /// The session as it was when the recording began.
    pub fn session(&self, locale: Locale) -> Result<Session> {
        Session::new(self.bundle.clone(), self.setup, locale)
    }

    /// Plays it to its end, or to where it drifts.
    pub fn verify(&self) -> Result<(Session, Option<Drift>)> {
        let mut session = self.session(Locale::default())?;
        let mut playback = Playback::new(self.clone());
        while let Some(input) = playback.next(&session).filter(|_| playback.drift.is_none()) {
            session.apply(input);
        }
        Ok((session, playback.drift))
    }
}

#[derive(Clone, Debug)]
pub struct Recorder {
    recording: Recording,
    unchecked_ticks: u32,
}

impl Recorder {
    /// `session` must not have had any input yet.
    pub fn new(session: &Session) -> Self {
        let recording = Recording {
            rules_version: session.setup().rules.edition.number(),
            coverage: Coverage::Full,
            bundle: session.bundle().clone(),
            setup: *session.setup(),
            steps: Vec::new(),
        };
        Self { recording, unchecked_ticks: 0 }
    }

    /// Applies `input` to the session, and records it.
    pub fn apply(&mut self, session: &mut Session, input: Input) -> Vec<Happening> {
        let steps = &mut self.recording.steps;
        match (&input, steps.last_mut()) {
            (Input::Tick(intents), Some(ReplayStep::Ticks(count, held)))
                if held == intents && *count < u16::MAX =>
            {
                *count += 1
            }
            (&Input::Tick(intents), _) => steps.push(ReplayStep::Ticks(1, intents)),
            _ => steps.push(ReplayStep::Input(input.clone())),
        }
        self.unchecked_ticks += if matches!(input, Input::Tick(_)) { 1 } else { CHECK_TICKS };
        let happenings = session.apply(input);
        let things = session.now.checksum_size();
        if self.unchecked_ticks >= CHECK_TICKS * (1 + things / CHECKED_AT_ONCE) as u32 {
            self.unchecked_ticks = 0;
            steps.push(ReplayStep::Check(session.now.checksum(Coverage::Full)));
        }
        happenings
    }

    /// All that has been played so far.
    pub fn recording(&self, session: &Session) -> Recording {
        let mut recording = self.recording.clone();
        if !matches!(recording.steps.last(), Some(ReplayStep::Check(_))) {
            recording.steps.push(ReplayStep::Check(session.now.checksum(Coverage::Full)));
        }
        recording
    }
}

/// Hands out a recording's inputs one by one. It plays on after a drift.
#[derive(Clone, Debug)]
pub struct Playback {
    steps: std::vec::IntoIter<ReplayStep>,
    coverage: Coverage,
    held: (u16, Intents),
    agreed: u64,
    drift: Option<Drift>,
}

impl Playback {
    pub fn new(recording: Recording) -> Self {
        Self {
            steps: recording.steps.into_iter(),
            coverage: recording.coverage,
            held: Default::default(),
            agreed: 0,
            drift: None,
        }
    }

    /// The next input for `session`, which must have had all the earlier ones.
    pub fn next(&mut self, session: &Session) -> Option<Input> {
        while self.held.0 == 0 {
            match self.steps.next()? {
                ReplayStep::Ticks(count, intents) => self.held = (count, intents),
                ReplayStep::Input(input) => return Some(input),
                ReplayStep::Check(sum) if sum == session.now.checksum(self.coverage) => {
                    self.agreed = session.ticks()
                }
                ReplayStep::Check(_) => {
                    self.drift.get_or_insert(Drift { tick: session.ticks(), agreed: self.agreed });
                }
            }
        }
        self.held.0 -= 1;
        Some(Input::Tick(self.held.1))
    }

    pub fn steps_left(&self) -> usize {
        self.steps.len()
    }

    pub const fn drift(&self) -> Option<Drift> {
        self.drift
    }
}

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, agreed } = self;
        write!(
            f,
            "the game differs from the recording at tick {tick}; they last agreed at tick {agreed}"
        )
    }
}
