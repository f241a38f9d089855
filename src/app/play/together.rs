//! A game that is played on several machines. What a guest does goes to the host, and is enacted
//! on each machine when it comes back in the host's log.

use super::log::Voice;
use super::petition::Petition;
use super::run::{Purpose, Role};
use super::{Overlay, Play, Run, SETTLING_TICKS, Seats, sounds};
use crate::app;
use crate::app::context::Context;
use crate::app::controls::Device;
use crate::app::screen::{Next, Screen};
use crate::dungeon::stats::SECOND;
use crate::dungeon::{Intents, Seat, World};
use crate::model::LocationId;
use crate::net::{Deed, Guest, News, Status, Words};
use crate::session::{Game, Input, Phase, Reading, ReplyKind, Session};
use crate::sound::{Cue, Effect};
use crate::story::Command;
use crate::view::Ui;

/// A guest's wait that is shorter than this, as for a mend or the next level, goes unremarked.
const BRIEF_TICKS: u32 = SECOND;

impl Play {
    pub fn as_guest(session: Session, cx: &mut Context) -> Self {
        let (source, milestone) =
            cx.as_guest().map(|it| (it.source(), it.milestone())).unwrap_or_default();
        let mut seats = Seats::new([None; 4]);
        take_seat(&mut seats, cx);
        Self::new(Run::as_guest(session, source, milestone), seats, cx)
    }

    /// Offers the game to the guests, if there is a host. A playtest is the author's own affair.
    pub(super) fn invite(&mut self, cx: &mut Context) {
        let run = &mut self.run;
        let is_shared = matches!(run.purpose, Purpose::Adventure | Purpose::Arcade(_));
        let Some(host) = cx.host().filter(|_| is_shared) else { return };
        run.role = Role::Host;
        run.game.record();
        if let Some(milestone) = run.milestone() {
            host.begin_level(milestone);
        } else if let Some(source) = &run.source
            && let Err(error) = host.begin(source, run.session().bundle())
        {
            cx.warn(error.to_string());
        }
    }

    /// A line is read here, so that only commands are shared.
    pub(super) fn share(&mut self, input: Input, cx: &mut Context) -> Next {
        let Input::Line(line) = input else {
            return self.give(self.run.session().location().id, input, cx);
        };
        let Reading { commands, reply } = self.run.game.interpret(&line);
        for (at, command) in commands {
            match self.give(at, Input::Command(command), cx) {
                Next::Stay => {}
                next => return next,
            }
        }
        reply.inspect(|reply| self.hear(reply, None, cx));
        Next::Stay
    }

    fn give(&mut self, at: LocationId, input: Input, cx: &mut Context) -> Next {
        match (cx.guest(), input) {
            (Some(_), Input::Command(Command::Save(_) | Command::Load(_) | Command::Saves)) => {
                self.remark(cx.say(Words::HostOnly), cx);
            }
            (Some(guest), input) if !input.is_private() => guest.request(at, input),
            (_, input) => return self.enact(input, self.seats.own_seat(), cx),
        }
        Next::Stay
    }

    pub(super) fn hear_guests(&mut self, cx: &mut Context) -> Next {
        let Some(host) = cx.host() else { return Next::Stay };
        host.seat_party(&self.run.session().party(), |seat| self.seats.is_a_person(seat));
        host.serve(&self.run.game);
        for (seat, is_here) in self.seats.make_room(host.table()) {
            if self.run.session().party().0[seat.index()].is_some() {
                let words = if is_here { Words::Came } else { Words::Went };
                cx.inform(cx.locale.fill(words, &[&self.name_of(seat, cx)]));
            }
        }
        while let Some(Deed { by, input, .. }) =
            cx.host().and_then(|it| it.next_deed(self.run.session()))
        {
            match self.follow(Some(by), input, cx) {
                Next::Stay => {}
                next => return next,
            }
        }
        self.put_petition(cx);
        Next::Stay
    }

    /// It waits for a lull in the fighting, and for whatever page is open to close.
    fn put_petition(&mut self, cx: &mut Context) {
        let Some(Deed { by, input, .. }) = cx.host().and_then(|host| host.petition().cloned())
        else {
            self.overlay.take_if(|overlay| matches!(overlay, Overlay::Petition(_)));
            return;
        };
        let session = self.run.session();
        let is_busy =
            session.phase() == Phase::Dungeon && session.world().is_some_and(World::is_beset);
        if self.overlay.is_none() && !is_busy {
            let petition = Petition::new(self.asking(by, &input, cx), &input);
            (self.overlay, self.waiting) = (Some(Overlay::Petition(petition)), SETTLING_TICKS);
            cx.sound(Effect::MenuPick);
        }
    }

    pub(super) fn answer(&mut self, is_allowed: bool, cx: &mut Context) -> Next {
        self.overlay = None;
        cx.controls.release_buttons(&cx.settings.bindings);
        let deed = cx.host().and_then(|host| host.answer(is_allowed));
        deed.map_or(Next::Stay, |Deed { by, input, .. }| self.follow(Some(by), input, cx))
    }

    pub(super) fn hear_host(&mut self, cx: &mut Context) -> Next {
        let (locale, earlier_effects) = (cx.locale, cx.effects.len());
        let mut inputs = 0;
        while let Some(news) = cx.guest().and_then(|it| it.next(Some(self.run.session()), locale)) {
            inputs += u32::from(matches!(news, News::Did(..)));
            match news {
                News::Lobby => return self.finish(cx),
                News::Game { session, is_new: true } => {
                    // In place, since the game goes on even under the options.
                    self.closed(cx);
                    *self = Self::as_guest(*session, cx);
                    self.shown(cx);
                }
                News::Game { session, .. } => self.resume(*session, cx),
                // Nothing that the host sends closes a guest's screen.
                News::Did(by, input) => _ = self.follow(by, input, cx),
                News::Asked(by, input) => self.remark(&self.asking(by, &input, cx), cx),
                News::Denied(by) => {
                    self.remark(&locale.fill(Words::Denied, &[&self.name_of(by, cx)]), cx)
                }
            }
        }
        if inputs > BRIEF_TICKS {
            // A backlog's sounds are old, and would all come at once.
            let mut late = cx.effects.split_off(earlier_effects);
            late.retain(|effect| !matches!(effect, app::Effect::Sound(Cue::Effect(_))));
            cx.effects.append(&mut late);
        }
        take_seat(&mut self.seats, cx);
        if self.run.session().phase() != Phase::Dungeon {
            self.run.foreseen = None;
        }
        match cx.as_guest().map(Guest::status) {
            None | Some(Status::Parted(_)) => return self.finish(cx),
            Some(Status::Playing) => self.stalled = 0,
            Some(_) => self.stalled += 1,
        }
        Next::Stay
    }

    /// Takes up the same game after a drift or an absence. Unless the story has moved on meanwhile,
    /// the screen stays as it is.
    fn resume(&mut self, session: Session, cx: &mut Context) {
        let standing = |it: &Session| (it.location().id, it.phase(), it.figures().moves);
        let has_moved_on = standing(&session) != standing(self.run.session());
        (self.run.game, self.run.foreseen) = (Game::new(session), None);
        if has_moved_on {
            self.journal.log.add(Voice::Arrival, &self.run.session().story().look(cx.locale));
            self.arrive(cx);
        }
    }

    /// What a guest has been waiting for, if that has been for long.
    pub(super) fn stall(&self, cx: &Context) -> Option<String> {
        cx.as_guest().filter(|_| self.stalled > BRIEF_TICKS)?.status().tell(cx.locale)
    }

    /// Sends a guest's intent, and draws and sounds what will come of it.
    pub(super) fn foresee(&mut self, intents: &Intents, cx: &mut Context) -> Next {
        let session = self.run.game.session();
        let Some((guest, world)) = cx.guest().zip(session.world()) else { return Next::Stay };
        let intent = guest.seat().map(|seat| intents[seat.index()]).unwrap_or_default();
        if let Some(world) = guest.step(intent, world) {
            self.run.foreseen = Some(session.showing(world));
            let heard: Vec<_> = guest.forecast().foretold().filter_map(sounds::of).collect();
            heard.into_iter().for_each(|effect| cx.sound(effect));
        }
        Next::Stay
    }

    /// Enacts an input, saying whose it was if it came from another machine.
    fn follow(&mut self, by: Option<Seat>, input: Input, cx: &mut Context) -> Next {
        if let Some((seat, Input::Command(command))) = by.zip(Some(&input))
            && !self.seats.is_a_person(seat)
        {
            let line = self.run.session().story().spell(command, cx.locale);
            self.journal.log.add(Voice::Player, &format!("{} > {line}", self.name_of(seat, cx)));
        }
        self.enact(input, by, cx)
    }

    fn asking(&self, by: Seat, input: &Input, cx: &Context) -> String {
        let Input::Command(command) = input else { return String::new() };
        let line = self.run.session().story().spell(command, cx.locale);
        cx.locale.fill(Words::Asks, &[&self.name_of(by, cx), &line])
    }

    /// A player goes by their hero, and by their seat too if another has the same.
    fn name_of(&self, seat: Seat, cx: &Context) -> String {
        let party = self.run.session().party();
        let class = party.0[seat.index()].map(|player| player.class).unwrap_or_default();
        match (cx.say(Ui::class(class)), party.players().filter(|it| it.1.class == class).count()) {
            (name, 1) => name.to_owned(),
            (name, _) => format!("{name} {}", seat.index() + 1),
        }
    }

    /// The journal can't be seen from a last screen.
    fn remark(&mut self, text: &str, cx: &mut Context) {
        if matches!(self.run.session().phase(), Phase::Over(_)) {
            cx.inform(text.to_owned());
        }
        self.hear(&self.run.session().reply(ReplyKind::Said, text), None, cx);
    }
}

/// A guest's one hero answers to the first keys, or to the pad that was used last.
fn take_seat(seats: &mut Seats, cx: &Context) {
    let device =
        if let pad @ Device::Pad(_) = cx.controls.last_used { pad } else { Device::FirstKeys };
    seats.sit_only_in(cx.as_guest().and_then(|guest| guest.seat()), device, cx.table());
}
