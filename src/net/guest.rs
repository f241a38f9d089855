//! A machine that plays somebody else's game. Nothing that the host sends is trusted.
//!
//! Each tick: `receive`, then `next` until it has nothing, `step` in a dungeon, and last `send`.

use std::time::Duration;

use tempfile::TempDir;

use super::caller::{Caller, HangUp};
use super::link::Channel;
use super::message::{self, Ask, Content, Entry, LONGEST_ASK, Note, Parsed, Pulse, Refusal, Table};
use super::stream::Inbox;
use super::{Forecast, Invitation, Wire};
use crate::dungeon::{Class, Intent, Seat, World};
use crate::format::{self, PACK_EXTENSION, Source};
use crate::generator::arcade::Milestone;
use crate::locale::Locale;
use crate::model::LocationId;
use crate::session::{Input, Playback, Recording, Session};

/// How long a first call is tried for, and one to a host who has gone quiet.
const CALLING: Duration = Duration::from_secs(10);
const RETURNING: Duration = Duration::from_secs(60);

/// How much of an old game is played between two looks at the wire and the window.
const INPUTS_AT_ONCE: usize = 20_000;

const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Calling,
    /// The host has yet to start a game.
    Waiting,
    /// With the percentage that has come, or been played.
    Fetching(usize),
    CatchingUp(usize),
    Playing,
    Returning,
    Parted(Parting),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Parting {
    Unreachable,
    Full,
    /// The host's, and this program's.
    Version(String, String),
    HostLeft,
    Lost,
    Garbled(String),
    /// Even the host's own recording plays differently here.
    Drifting,
}

#[derive(Debug)]
pub enum News {
    /// The session to play from here on. One that isn't new is the last, mended or caught up.
    Game {
        session: Box<Session>,
        is_new: bool,
    },
    /// Apply this to it.
    Did(Option<Seat>, Input),
    Asked(Seat, Input),
    Denied(Seat),
    /// The host has gone back to the lobby.
    Lobby,
}

struct CatchingUp {
    session: Session,
    playback: Playback,
    steps: usize,
}

pub struct Guest {
    caller: Caller,
    inbox: Inbox,
    now: Duration,
    /// When to stop calling, unless the host has answered.
    deadline: Option<Duration>,
    status: Status,
    /// Why the call has ended, which is told once all that came before has been.
    parting: Option<Parting>,
    seat: Option<Seat>,
    table: Table,
    content: Option<(u32, Content)>,
    /// Whether no session has been handed out for this content yet.
    is_new: bool,
    /// The last pack that came, and the folder that holds it.
    pack: Option<(Source, TempDir)>,
    catching_up: Option<Box<CatchingUp>>,
    forecast: Forecast,
    /// How many times its game has drifted.
    pub mends: u32,
}

impl Guest {
    pub fn new(wire: Box<dyn Wire>, invitation: Invitation, now: Duration) -> Self {
        let mut guest = Self {
            caller: Caller::new(wire, invitation, now),
            inbox: Inbox::default(),
            now,
            deadline: Some(now + CALLING),
            status: Status::Calling,
            parting: None,
            seat: None,
            table: Table::default(),
            content: None,
            is_new: true,
            pack: None,
            catching_up: None,
            forecast: Forecast::default(),
            mends: 0,
        };
        guest.say_hello();
        guest
    }

    pub const fn status(&self) -> &Status {
        &self.status
    }

    pub const fn seat(&self) -> Option<Seat> {
        self.seat
    }

    pub const fn table(&self) -> Table {
        self.table
    }

    pub const fn forecast(&self) -> &Forecast {
        &self.forecast
    }

    /// In an arcade run, how far it has got.
    pub const fn milestone(&self) -> Option<Milestone> {
        if let Some((_, Content::Arcade(milestone))) = self.content {
            Some(milestone)
        } else {
            None
        }
    }

    /// Where the game's pictures are.
    pub fn source(&self) -> Option<Source> {
        match self.content.as_ref()?.1 {
            Content::Campaign => Some(Source::BuiltIn),
            Content::Example => Some(Source::Example),
            Content::Arcade(_) | Content::Pack(_) => self.pack().cloned(),
        }
    }

    /// The host's adventure, which lasts only as long as this does.
    pub fn pack(&self) -> Option<&Source> {
        self.pack.as_ref().map(|(source, _)| source)
    }

    fn say_hello(&mut self) {
        let content = self.content.as_ref().map(|it| it.0).filter(|_| !self.is_new);
        self.ask(&Ask::Hello { version: message::version(), seat: self.seat, content });
    }

    fn ask(&mut self, ask: &Ask) {
        let bytes = Some(ask.write()).filter(|bytes| bytes.len() <= LONGEST_ASK);
        bytes.into_iter().for_each(|bytes| _ = self.caller.link.send(Channel::Sure, bytes));
    }

    pub fn choose(&mut self, class: Class) {
        self.ask(&Ask::Class(class));
    }

    /// Asks for a command that is meant for this place, or for the guest's hero to come back.
    pub fn request(&mut self, at: LocationId, input: Input) {
        self.ask(&Ask::Do(at.0, input));
    }

    pub fn receive(&mut self, now: Duration) {
        self.now = now;
        if self.parting.is_some() {
            return;
        }
        let outcome = self.caller.receive(now);
        for channel in [Channel::Sure, Channel::Quick] {
            while let Some(piece) = self.caller.link.receive(channel) {
                self.inbox.take(&piece);
            }
        }
        let is_late = self.deadline.is_some_and(|deadline| now > deadline);
        self.parting = match outcome {
            Err(HangUp::ByHost) => Some(Parting::HostLeft),
            Err(HangUp::Busy) => Some(Parting::Full),
            Err(HangUp::Nonsense) => Some(Parting::Garbled("a packet is damaged".to_owned())),
            _ if is_late && self.seat.is_none() => Some(Parting::Unreachable),
            _ if is_late => Some(Parting::Lost),
            Err(HangUp::Silence) => return self.call_again(),
            Ok(()) => None,
        };
    }

    fn call_again(&mut self) {
        self.deadline.get_or_insert(self.now + RETURNING);
        self.status = if self.seat.is_some() { Status::Returning } else { Status::Calling };
        (self.inbox, self.catching_up, self.forecast) = Default::default();
        self.caller.call_again(self.now);
        self.say_hello();
    }

    /// What has happened next. `session` is the last that was handed out, with all that was done since.
    pub fn next(&mut self, session: Option<&Session>, locale: Locale) -> Option<News> {
        if matches!(self.status, Status::Parted(_)) {
            return None;
        }
        let parting = match self.read(session, locale) {
            Ok(Some(news)) => return Some(news),
            Ok(None) => self.parting.clone()?,
            Err(parting) => parting,
        };
        self.caller.hang_up();
        (self.status, self.parting) = (Status::Parted(parting.clone()), Some(parting));
        None
    }

    fn read(&mut self, session: Option<&Session>, locale: Locale) -> Result<Option<News>, Parting> {
        loop {
            if let Some(catching_up) = self.catching_up.take() {
                return self.catch_up(catching_up);
            }
            let unread = self.inbox.unread();
            let (entry, length) = match Entry::parse(unread).map_err(Parting::Garbled)? {
                Parsed::Whole(entry, length) => (entry, length),
                Parsed::Short(length) => {
                    if matches!(self.status, Status::Fetching(_)) {
                        self.status = Status::Fetching(unread.len().saturating_mul(100) / length);
                    }
                    return Ok(None);
                }
            };
            self.inbox.consume(length);
            let session = session.filter(|_| self.status == Status::Playing);
            match entry {
                Entry::Tick(intents, used) if session.is_some() => {
                    self.forecast.confirm(intents, used);
                    return Ok(Some(News::Did(None, Input::Tick(intents))));
                }
                Entry::Tick(..) => {}
                Entry::Pack(bytes) => self.keep_pack(&bytes),
                Entry::Game(recording) => self.start(*recording, locale)?,
                Entry::Note(note) => {
                    if let Some(news) = self.heed(note, session)? {
                        return Ok(Some(news));
                    }
                }
            }
        }
    }

    fn heed(&mut self, note: Note, session: Option<&Session>) -> Result<Option<News>, Parting> {
        match note {
            Note::Welcome(seat) => {
                (self.seat, self.deadline, self.status) = (Some(seat), None, Status::Fetching(0));
            }
            Note::Refused(Refusal::Full) => return Err(Parting::Full),
            Note::Refused(Refusal::Version(theirs)) => {
                return Err(Parting::Version(
                    format!("{theirs:.LONGEST_NAME$}"),
                    message::version(),
                ));
            }
            Note::Table(table) => self.table = table,
            Note::Lobby => {
                self.status = Status::Waiting;
                return Ok(Some(News::Lobby));
            }
            Note::Content(number, content) => {
                (self.content, self.pack) = (Some((number, content)), None);
                (self.status, self.is_new) = (Status::Fetching(0), true);
            }
            _ if session.is_none() => {}
            Note::Did(by, input) => {
                self.forecast.doubt();
                // These would have this machine save, load or quit.
                let is_harmless = !input.is_private() && !matches!(input, Input::Line(_));
                return Ok(is_harmless.then_some(News::Did(by, input)));
            }
            Note::Asked(by, input) => return Ok(Some(News::Asked(by, input))),
            Note::Denied(by) => return Ok(Some(News::Denied(by))),
            Note::Check(sum) if session.is_some_and(|it| it.checksum() == sum) => {}
            Note::Check(_) => {
                (self.status, self.mends) = (Status::Fetching(0), self.mends + 1);
                self.ask(&Ask::Mend);
            }
        }
        Ok(None)
    }

    /// It is opened as any stranger's pack is. If it can't be written, the game has no pictures.
    fn keep_pack(&mut self, bytes: &[u8]) {
        let Some((_, Content::Pack(name))) = &self.content else { return };
        let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
        let name: String = name.chars().take(LONGEST_NAME / 2).map(plain).collect();
        self.pack = tempfile::tempdir().ok().and_then(|folder| {
            let path = folder.path().join(format!("{name}-online.{PACK_EXTENSION}"));
            format::write_atomic(&path, bytes).ok().map(|()| (Source::Path(path), folder))
        });
    }

    fn start(&mut self, recording: Recording, locale: Locale) -> Result<(), Parting> {
        let session = recording.session(locale).map_err(|it| Parting::Garbled(it.to_string()))?;
        let playback = Playback::new(recording);
        self.catching_up =
            Some(Box::new(CatchingUp { session, steps: playback.steps_left(), playback }));
        Ok(())
    }

    fn catch_up(&mut self, mut old: Box<CatchingUp>) -> Result<Option<News>, Parting> {
        for _ in 0..INPUTS_AT_ONCE {
            match old.playback.next(&old.session) {
                _ if old.playback.drift().is_some() => return Err(Parting::Drifting),
                Some(input) => drop(old.session.apply(input)),
                None => {
                    self.status = Status::Playing;
                    self.forecast.reset();
                    let is_new = std::mem::take(&mut self.is_new);
                    return Ok(Some(News::Game { session: Box::new(old.session), is_new }));
                }
            }
        }
        self.status = Status::CatchingUp(100 - 100 * old.playback.steps_left() / old.steps);
        self.catching_up = Some(old);
        Ok(None)
    }

    /// The party is in another world.
    pub fn arrive(&mut self) {
        self.forecast.reset();
    }

    /// Takes this tick's intent, and gives the world to draw.
    pub fn step(&mut self, intent: Intent, confirmed: &World) -> Option<World> {
        let seat = self.seat.filter(|_| self.status == Status::Playing)?;
        Some(self.forecast.step(intent, seat, confirmed))
    }

    pub fn send(&mut self) {
        if self.caller.is_connected() && self.caller.link.is_due() {
            let pulse = Pulse {
                received: self.inbox.total(),
                is_playing: self.status == Status::Playing,
                first: self.forecast.first,
                intents: self.forecast.ahead.iter().copied().collect(),
            };
            self.caller.link.send(Channel::Quick, pulse.write());
        }
        self.caller.send();
    }
}
