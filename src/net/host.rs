//! The machine whose game it is. It seats guests, orders what they do, and tells them all of it.
//!
//! Each tick: `receive`, then `seat_party`, `serve`, `next_deed`, `steer` and `apply` as the game needs,
//! and last `send`.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::door::{CallerId, Door};
use super::forecast::tamed;
use super::link::{Channel, TIMEOUT};
use super::message::{self, Ask, Content, Entry, Note, Pulse, Refusal, Sitter, Table};
use super::visitor::Visitor;
use super::{Secret, Wire};
use crate::dungeon::{Class, Intents, Party, Seat, World, stats};
use crate::format::{Result, Source};
use crate::generator::arcade::Milestone;
use crate::model::{Bundle, LocationId};
use crate::session::{Game, Happening, Input, Session};

const A_SECOND: Duration = Duration::from_secs(1);

/// A guest that lets this much pile up besides a pack is dropped.
const MOST_BACKLOG: usize = 64 << 20;

/// Something that a guest does to the game.
#[derive(Clone, Debug, PartialEq)]
pub struct Deed {
    pub by: Seat,
    pub at: Option<LocationId>,
    pub input: Input,
}

/// The game that is being played, as guests first get it.
struct Offer {
    content: Content,
    pack: Vec<u8>,
}

pub struct Host {
    door: Door,
    secret: Secret,
    now: Duration,
    visitors: BTreeMap<CallerId, Visitor>,
    /// Who would be in each seat if there were no guests.
    own: Table,
    /// The seats that guests have had. Whoever comes next is most likely one of them.
    vacated: [bool; 4],
    /// The table as it was last told, and when its round trips may be told again.
    told: (Table, Duration),
    offer: Option<Offer>,
    games: u32,
    deeds: VecDeque<Deed>,
    /// What waits for the host's word.
    petition: Option<Deed>,
    unchecked_ticks: u32,
}

impl Host {
    pub fn new(wire: Box<dyn Wire>, secret: Secret, now: Duration) -> Self {
        Self {
            door: Door::new(wire, secret, now),
            secret,
            now,
            visitors: BTreeMap::new(),
            own: [Some((Sitter::Local, Class::default())), None, None, None],
            vacated: [false; 4],
            told: Default::default(),
            offer: None,
            games: 0,
            deeds: VecDeque::new(),
            petition: None,
            unchecked_ticks: 0,
        }
    }

    pub const fn secret(&self) -> Secret {
        self.secret
    }

    pub fn receive(&mut self, now: Duration) {
        self.now = now;
        self.door.receive(now);
        let callers = self.door.callers();
        self.visitors.retain(|id, _| callers.contains(id));
        for id in callers {
            if self.listen_to(id).is_none() {
                self.door.close(id);
                self.visitors.remove(&id);
            }
        }
    }

    /// Nothing, if the caller is to be dropped.
    fn listen_to(&mut self, id: CallerId) -> Option<()> {
        let now = self.now;
        loop {
            let link = self.door.link(id)?;
            let visitor = self.visitors.entry(id).or_insert_with(|| Visitor::new(now));
            visitor.round_trip = link.round_trip();
            while let Some(bytes) = link.receive(Channel::Quick) {
                Pulse::read(&bytes).into_iter().for_each(|pulse| visitor.feel(pulse, now));
            }
            let room = MOST_BACKLOG + self.offer.as_ref().map_or(0, |it| it.pack.len());
            let has_loitered = visitor.seat.is_none() && now > visitor.came + TIMEOUT;
            if has_loitered || visitor.outbox.backlog() > room {
                return None;
            }
            // What isn't read fills the link, which then breaks.
            let next = (!visitor.asks.is_spent(now)).then(|| link.receive(Channel::Sure));
            let Some(bytes) = next.flatten() else { return Some(()) };
            visitor.asks.spend(now);
            match (Ask::read(&bytes)?, visitor.seat) {
                (Ask::Hello { version, seat, content }, None) => {
                    visitor.content = content;
                    self.greet(id, &version, seat)?;
                }
                (Ask::Class(class), Some(_)) => visitor.class = class,
                (Ask::Mend, Some(_)) => visitor.is_following = false,
                (Ask::Do(at, input), Some(by)) if self.offer.is_some() => {
                    self.deeds.push_back(Deed { by, at: Some(LocationId(at)), input });
                }
                _ => {}
            }
        }
    }

    fn greet(&mut self, id: CallerId, version: &str, asked: Option<Seat>) -> Option<()> {
        let seat = if version == message::version() {
            self.seat_for(asked).ok_or(Refusal::Full)
        } else {
            Err(Refusal::Version(message::version()))
        };
        let table = self.table();
        let seat = match seat {
            Ok(seat) => seat,
            Err(refusal) => {
                return self.visitors.get_mut(&id).map(|it| it.tell(Note::Refused(refusal)));
            }
        };
        if let Some((&old, _)) = self.visitors.iter().find(|(_, it)| it.seat == Some(seat)) {
            self.door.close(old);
            self.visitors.remove(&old);
        }
        let unplayed = Class::first_besides(table.iter().flatten().map(|it| it.1));
        let class = table[seat.index()].map_or(unplayed, |it| it.1);
        let visitor = self.visitors.get_mut(&id)?;
        (visitor.seat, visitor.class) = (Some(seat), class);
        visitor.tell(Note::Welcome(seat));
        if self.offer.is_none() {
            visitor.tell(Note::Lobby);
        }
        (self.vacated[seat.index()], self.told) = (true, Default::default());
        Some(())
    }

    /// One who returns may find their old self still in the seat.
    fn seat_for(&self, asked: Option<Seat>) -> Option<Seat> {
        let table = self.table();
        let sitter = |seat: Seat| table[seat.index()].map(|(sitter, _)| sitter);
        let free = Seat::ALL.into_iter().filter(|&seat| match sitter(seat) {
            None | Some(Sitter::Companion) => true,
            Some(Sitter::Away) => Some(seat) == asked,
            Some(Sitter::Local | Sitter::Guest(_)) => false,
        });
        free.min_by_key(|&it| (Some(it) != asked, !self.vacated[it.index()], sitter(it).is_some()))
    }

    /// Says who is in each seat, leaving guests aside.
    pub const fn seat(&mut self, own: Table) {
        self.own = own;
    }

    /// The same, in a game: a companion would play each hero that nobody at this machine does.
    pub fn seat_party(&mut self, party: &Party, is_local: impl Fn(Seat) -> bool) {
        let sitter = |seat| if is_local(seat) { Sitter::Local } else { Sitter::Companion };
        self.seat(Seat::ALL.map(|seat| Some((sitter(seat), party.0[seat.index()]?.class))));
    }

    pub fn table(&self) -> Table {
        let (mut table, has_a_game) = (self.own, self.offer.is_some());
        for (seat, visitor) in self.visitors.values().filter_map(|it| Some((it.seat?, it))) {
            let hero = table[seat.index()].filter(|_| has_a_game).map(|(_, class)| class);
            let sitter = visitor.sitter(has_a_game, self.now);
            table[seat.index()] = Some((sitter, hero.unwrap_or(visitor.class)));
        }
        table
    }

    fn guests(&mut self) -> impl Iterator<Item = &mut Visitor> {
        self.visitors.values_mut().filter(|it| it.seat.is_some())
    }

    /// Offers an adventure. If it can't be packed, guests play it without its pictures.
    pub fn begin(&mut self, source: &Source, bundle: &Bundle) -> Result<()> {
        self.end();
        let (content, pack) = match source {
            Source::BuiltIn => (Content::Campaign, Ok(Vec::new())),
            Source::Example => (Content::Example, Ok(Vec::new())),
            Source::Path(_) => (Content::Pack(source.name()), source.pack(bundle)),
        };
        let offer = self.offer(content);
        pack.map(|pack| offer.pack = pack)
    }

    /// Offers a level of an arcade run, to which guests go straight from the last.
    pub fn begin_level(&mut self, milestone: Milestone) {
        self.offer(Content::Arcade(milestone));
    }

    fn offer(&mut self, content: Content) -> &mut Offer {
        self.forget_game();
        self.games += 1;
        self.offer.insert(Offer { content, pack: Vec::new() })
    }

    /// Sends the guests back to the lobby.
    pub fn end(&mut self) {
        if self.offer.take().is_some() {
            self.forget_game();
            self.guests().for_each(|it| it.tell(Note::Lobby));
        }
    }

    fn forget_game(&mut self) {
        let now = self.now;
        for guest in self.guests() {
            (guest.is_following, guest.next_game) = (false, now);
            guest.forget_intents();
        }
        (self.deeds, self.petition) = Default::default();
    }

    /// Sends `game`, which must be recorded, to whoever lacks it, and finds heroes for newcomers.
    pub fn serve(&mut self, game: &Game) {
        let (Some(offer), session, now) = (&self.offer, game.session(), self.now) else { return };
        for visitor in self.visitors.values_mut() {
            let Some(by) = visitor.seat else { continue };
            if visitor.content.replace(self.games) != Some(self.games) {
                visitor.tell(Note::Content(self.games, offer.content.clone()));
                if !offer.pack.is_empty() {
                    visitor.outbox.push(&Entry::Pack(offer.pack.clone()).write());
                }
            }
            if !visitor.is_following
                && now >= visitor.next_game
                && let Some(recording) = game.recording()
            {
                visitor.outbox.push(&Entry::Game(Box::new(recording)).write());
                (visitor.is_following, visitor.next_game) = (true, now + A_SECOND);
            }
            if session.world().is_none() {
                visitor.forget_intents();
            }
            let lacks_a_hero =
                session.party().0[by.index()].is_none() && session.epilogue().is_none();
            if lacks_a_hero && visitor.is_playing(now) && now >= visitor.next_join {
                visitor.next_join = now + A_SECOND;
                self.deeds.push_back(Deed { by, at: None, input: Input::Join(by, visitor.class) });
            }
        }
        self.deeds.make_contiguous().sort_by_key(|deed| deed.by);
        if self.petition.as_ref().is_some_and(|it| it.at != Some(session.location().id)) {
            self.answer(false);
        }
    }

    /// The next thing that a guest may do unasked. A command that was meant for a place which the
    /// party has since left is dropped, as when two people take the same exit at once.
    pub fn next_deed(&mut self, session: &Session) -> Option<Deed> {
        loop {
            let deed = self.deeds.pop_front()?;
            let is_arcade = matches!(self.offer.as_ref()?.content, Content::Arcade(_));
            let hero = session.party().0[deed.by.index()];
            match deed.input {
                Input::Join(seat, class) if seat == deed.by => match hero {
                    None => return Some(deed),
                    Some(it) if !it.is_alive() && it.class == class && !is_arcade => {
                        return Some(deed);
                    }
                    Some(_) => {}
                },
                _ if is_arcade
                    || deed.input.is_private()
                    || deed.at != Some(session.location().id) => {}
                Input::Command(ref command) if !session.is_drastic(command) => return Some(deed),
                Input::Command(_) if self.petition.is_none() => {
                    self.announce(&Note::Asked(deed.by, deed.input.clone()));
                    self.petition = Some(deed);
                }
                _ => {}
            }
        }
    }

    pub const fn petition(&self) -> Option<&Deed> {
        self.petition.as_ref()
    }

    /// Gives the deed back if it is allowed.
    pub fn answer(&mut self, is_allowed: bool) -> Option<Deed> {
        let deed = self.petition.take()?;
        if !is_allowed {
            self.announce(&Note::Denied(deed.by));
        }
        is_allowed.then_some(deed)
    }

    /// Puts in the intents of the guests who are playing.
    pub fn steer(&mut self, intents: &mut Intents, world: &World) {
        let now = self.now;
        for visitor in self.visitors.values_mut().filter(|it| it.is_playing(now)) {
            let Some(seat) = visitor.seat else { continue };
            intents[seat.index()] = tamed(visitor.intent(), seat, world);
        }
    }

    /// Applies an input to the game, and tells the guests of it. It must not be a line.
    pub fn apply(&mut self, game: &mut Game, input: Input, by: Option<Seat>) -> Vec<Happening> {
        let happenings = game.apply_noting(input, |input| match *input {
            Input::Tick(intents) => {
                self.unchecked_ticks += 1;
                for visitor in self.visitors.values_mut().filter(|it| it.is_following) {
                    visitor.outbox.push(&Entry::Tick(intents, visitor.used()).write());
                }
            }
            _ if input.is_private() => {}
            _ => {
                self.unchecked_ticks = stats::SECOND;
                self.announce(&Note::Did(by, input.clone()));
            }
        });
        if happenings.contains(&Happening::Arrived) {
            self.guests().for_each(Visitor::forget_intents);
        }
        if self.unchecked_ticks >= stats::SECOND || happenings.contains(&Happening::Ended) {
            self.unchecked_ticks = 0;
            self.announce(&Note::Check(game.session().checksum()));
        }
        happenings
    }

    fn announce(&mut self, note: &Note) {
        let bytes = Entry::Note(note.clone()).write();
        self.guests().filter(|it| it.is_following).for_each(|it| it.outbox.push(&bytes));
    }

    /// Whether every guest has all that it has been sent.
    pub fn is_settled(&self) -> bool {
        self.visitors.values().all(|visitor| visitor.outbox.backlog() == 0)
    }

    #[cfg(test)]
    pub(super) fn link_to(&mut self, seat: Seat) -> Option<&mut super::link::Link> {
        self.door.link(*self.visitors.iter().find(|(_, it)| it.seat == Some(seat))?.0)
    }

    pub fn send(&mut self) {
        let (table, (told, next)) = (self.table(), self.told);
        let shape = |table: Table| {
            table.map(|it| it.map(|(who, class)| (std::mem::discriminant(&who), class)))
        };
        if shape(table) != shape(told) || (table != told && self.now >= next) {
            self.told = (table, self.now + A_SECOND);
            self.guests().for_each(|it| it.tell(Note::Table(table)));
        }
        for (&id, visitor) in &mut self.visitors {
            // A packet that came before the hello would keep the handshake from being repeated.
            let is_greeted = visitor.seat.is_some() || visitor.outbox.backlog() > 0;
            if let Some(link) = self.door.link(id).filter(|link| is_greeted && link.is_due()) {
                visitor.outbox.send(link);
            }
        }
        self.door.send();
    }
}
