//! A host and a guest that the bot plays, for `--bot`, the benchmarks and the tests.

use std::time::Duration;

use super::lossy::{self, Network, Port};
use super::{Guest, Host, Invitation, News, Secret, Status, TICK};
use crate::bot::{Autoplayer, Companion};
use crate::dungeon::stats::SECOND;
use crate::dungeon::{Party, Seat, World};
use crate::format::{Result, Source};
use crate::locale::Locale;
use crate::session::{Fate, Game, Happening, Input, Phase, Session};
use crate::story::Command;

/// How many times the host tries again after the party has fallen or the bot has got nowhere.
const TRIES: u32 = 20;

/// How long the host waits at the end for its guests to hear of it.
const LINGERING_TICKS: u32 = 10 * SECOND;

/// It leads from the first seat, and refuses whatever it is asked.
pub struct HostBot {
    pub host: Host,
    pub game: Game,
    autoplayer: Autoplayer,
    /// How many must be playing before it begins.
    players: usize,
    tries: u32,
    /// The ticks since it stopped playing.
    lingered: Option<u32>,
}

/// It follows the host's hero, as a companion does.
pub struct GuestBot {
    pub guest: Guest,
    pub session: Option<Session>,
    companion: Option<Companion>,
    shown: Option<World>,
}

impl HostBot {
    /// `game` must not have had any input that it didn't record.
    pub fn new(mut host: Host, source: &Source, game: Game, players: usize) -> Result<Self> {
        host.begin(source, game.session().bundle())?;
        let (game, autoplayer) = (game.recorded(), Autoplayer::leading());
        Ok(Self { host, game, autoplayer, players, tries: 0, lingered: None })
    }

    pub fn is_done(&self) -> bool {
        self.lingered.is_some_and(|it| it > LINGERING_TICKS || self.host.is_settled())
    }

    pub fn tick(&mut self, now: Duration) {
        self.host.receive(now);
        let party = self.game.session().party();
        self.host.seat_party(&party, |seat| seat == Seat::FIRST);
        self.host.serve(&self.game);
        if let Some(ticks) = &mut self.lingered {
            *ticks += 1;
        } else {
            while let Some(deed) = self.host.next_deed(self.game.session()) {
                self.host.apply(&mut self.game, deed.input, Some(deed.by));
            }
            self.host.answer(false);
            if party.players().count() >= self.players {
                self.play(&party);
            }
        }
        self.host.send();
    }

    fn play(&mut self, party: &Party) {
        let session = self.game.session();
        let is_up =
            |seat| session.world().is_some_and(|it| it.active_heroes().any(|it| it.seat == seat));
        let can_share = party.players().any(|(seat, it)| it.health > 1 && is_up(seat));
        let fallen = party.0[0].filter(|it| !it.is_alive() && can_share);
        let revival = fallen.map(|it| Input::Join(Seat::FIRST, it.class));
        let next = match revival.or_else(|| self.autoplayer.next(session)) {
            Some(Input::Tick(mut intents)) => {
                session.world().inspect(|world| self.host.steer(&mut intents, world));
                Input::Tick(intents)
            }
            Some(input) => input,
            None if self.tries < TRIES
                && matches!(session.phase(), Phase::Dungeon | Phase::Over(Fate::Fallen)) =>
            {
                self.tries += 1;
                Input::Command(Command::TryAgain)
            }
            None => return self.lingered = Some(0),
        };
        if matches!(next, Input::Join(..) | Input::Command(Command::TryAgain)) {
            self.autoplayer = Autoplayer::leading();
        }
        self.host.apply(&mut self.game, next, Some(Seat::FIRST));
    }
}

impl GuestBot {
    pub const fn new(guest: Guest) -> Self {
        Self { guest, session: None, companion: None, shown: None }
    }

    pub fn tick(&mut self, now: Duration) {
        self.guest.receive(now);
        while let Some(news) = self.guest.next(self.session.as_ref(), Locale::default()) {
            match (news, &mut self.session) {
                (News::Game { session, .. }, _) => {
                    (self.session, self.shown) = (Some(*session), None)
                }
                (News::Did(_, input), Some(session)) => {
                    let happenings = session.apply(input);
                    if happenings.contains(&Happening::Arrived) {
                        self.guest.arrive();
                        (self.companion, self.shown) = (None, None);
                    }
                }
                _ => {}
            }
        }
        if let Some((session, seat)) = self.session.as_ref().zip(self.guest.seat())
            && let Some(world) = session.world().filter(|_| session.phase() == Phase::Dungeon)
        {
            let companion = self.companion.get_or_insert_with(|| Companion::new(seat));
            companion.set_fellows(&Seat::ALL[1..]);
            let intent = companion.intent(self.shown.as_ref().unwrap_or(world));
            self.shown = self.guest.step(intent, world);
        }
        self.guest.send();
    }

    /// Once the game is over, a host that has gone quiet has left.
    pub fn is_done(&self) -> bool {
        match self.guest.status() {
            Status::Parted(_) => true,
            Status::Returning | Status::Waiting => {
                self.session.as_ref().is_some_and(|it| it.epilogue().is_some())
            }
            _ => false,
        }
    }
}

/// Bots at one table, on a network in memory.
pub struct Rehearsal {
    pub network: Network,
    pub host: HostBot,
    pub guests: Vec<GuestBot>,
}

impl Rehearsal {
    pub const HOST: Port = 100;

    /// The guests' ports count from 1.
    pub fn new(source: &Source, game: Game, players: usize, seed: u64) -> Result<Self> {
        let network = Network::new(seed);
        let host = Host::new(network.wire(Self::HOST), Secret::random(), Duration::ZERO);
        let host = HostBot::new(host, source, game, players)?;
        let mut rehearsal = Self { network, host, guests: Vec::new() };
        (1..players).for_each(|_| rehearsal.invite());
        Ok(rehearsal)
    }

    pub fn invitation(&self) -> Invitation {
        Invitation { address: lossy::address(Self::HOST), secret: self.host.host.secret() }
    }

    pub fn invite(&mut self) {
        let wire = self.network.wire(self.guests.len() as Port + 1);
        self.guests.push(GuestBot::new(Guest::new(wire, self.invitation(), self.network.now())));
    }

    pub fn tick(&mut self) {
        self.network.pass(TICK);
        let now = self.network.now();
        self.host.tick(now);
        self.guests.iter_mut().for_each(|guest| guest.tick(now));
    }

    /// Plays to the end, with each guest in turn unplugged for eight seconds of every `period`
    /// ticks. Gives how many drops there were, if everybody ends with the host's game.
    pub fn play_with_drops(&mut self, period: u32) -> Option<u32> {
        let ports = 1..=self.guests.len() as Port;
        let mut tick = 0;
        while self.host.lingered.is_none() {
            tick += 1;
            let (drops, since) = (tick / period, tick % period);
            for port in ports.clone() {
                let is_its_turn =
                    drops > 0 && drops % self.guests.len() as u32 + 1 == u32::from(port);
                self.network.set_plugged(port, !(is_its_turn && since < 8 * SECOND));
            }
            self.tick();
        }
        ports.for_each(|port| self.network.set_plugged(port, true));
        (0..20 * SECOND).for_each(|_| self.tick());
        let sum = self.host.game.session().checksum();
        let agrees = |bot: &GuestBot| {
            bot.guest.mends == 0 && bot.session.as_ref().map(Session::checksum) == Some(sum)
        };
        self.guests.iter().all(agrees).then_some(tick / period)
    }
}
