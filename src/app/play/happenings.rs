//! Passes an input to the game, and shows and sounds what comes of it.

use super::dungeon::DungeonPage;
use super::ending::Ending;
use super::log::Voice;
use super::run::{Purpose, Role};
use super::{Overlay, Play, SETTLING_TICKS, sounds};
use crate::app::context::Context;
use crate::app::controls::Device;
use crate::app::screen::Next;
use crate::dungeon::Seat;
use crate::model::rule::Verb;
use crate::net::Guest;
use crate::session::{Happening, Input, Reply, ReplyKind};
use crate::sound::Effect;
use crate::story::Command;
use crate::view::sprite::Sprite;

impl Play {
    /// Takes an input from somebody at this machine.
    pub(super) fn apply(&mut self, input: Input, cx: &mut Context) -> Next {
        if self.run.role == Role::Alone {
            self.enact(input, None, cx)
        } else {
            self.share(input, cx)
        }
    }

    /// Gives the game an input, which was the deed of whoever has the seat `by`.
    pub(super) fn enact(&mut self, input: Input, by: Option<Seat>, cx: &mut Context) -> Next {
        let (was_fighting, is_tick) = (self.is_fighting(), matches!(input, Input::Tick(_)));
        let picks_up =
            matches!(&input, Input::Command(Command::Act(act)) if act.verb == Verb::Take);
        // Where the game goes on behind a menu, a hint must outlast its ticks.
        if was_fighting || !is_tick {
            self.guide.forget_question();
        }
        let happenings = self.pass_on(input, by, cx);
        if was_fighting {
            self.journal.stop_typing_if_shared();
        }
        let mut icon = None;
        for happening in happenings {
            match happening {
                Happening::Said(reply) => self.hear(&reply, icon, cx),
                Happening::Rewarded(pickup) => {
                    sounds::of_taking(pickup).into_iter().for_each(|it| cx.sound(it))
                }
                Happening::Found(item) => {
                    icon = self
                        .run
                        .session()
                        .story()
                        .book()
                        .item(&item)
                        .map(|item| Sprite::item(item.shown_icon()));
                    cx.sound(Effect::Item);
                }
                Happening::Arrived => self.arrive(cx),
                Happening::Ended => {
                    (self.overlay, self.ending) = (None, Ending::default());
                    self.store(cx);
                    cx.fade_in();
                }
                Happening::WantsHint => self.ask_for_hint(),
                Happening::WantsQuit => return self.leave(cx),
                _ => {}
            }
        }
        if picks_up {
            self.journal.refocus(self.run.session(), false, cx);
        }
        if was_fighting && is_tick && !self.is_fighting() {
            self.waiting = SETTLING_TICKS;
        }
        match self.run.purpose {
            Purpose::Arcade(_) if is_tick => self.follow_arcade(cx),
            _ => Next::Stay,
        }
    }

    /// Shows and sounds what `input` does to the world, which forgets that at its next tick.
    pub(super) fn pass_on(
        &mut self,
        input: Input,
        by: Option<Seat>,
        cx: &mut Context,
    ) -> Vec<Happening> {
        let is_tick = matches!(input, Input::Tick(_));
        let seen = self.run.session().world().map_or(0, |world| world.events().len());
        let happenings = match cx.host().filter(|_| self.run.role == Role::Host) {
            Some(host) => host.apply(&mut self.run.game, input, by),
            None => self.run.game.apply(input),
        };
        match self.run.session().world().filter(|_| !happenings.contains(&Happening::Arrived)) {
            Some(_) if is_tick => self.dungeon_page.follow(&self.run, &self.seats, cx),
            Some(world) => {
                self.dungeon_page.notice(world.events().get(seen..).unwrap_or_default(), world, cx)
            }
            None => {}
        }
        happenings
    }

    pub(super) fn hear(&mut self, reply: &Reply, icon: Option<Sprite>, cx: &Context) {
        let is_arrival = matches!(reply.kind, ReplyKind::Start | ReplyKind::Moved);
        let (text, name) = (&reply.text, self.run.session().place_name());
        // Something may be said before the place's name, such as that a game was loaded.
        let (before, from_name) = match text.find(&format!("\n{name}\n")) {
            _ if !is_arrival => (text.as_str(), ""),
            Some(end) => (&text[..end], &text[end + 1..]),
            None => ("", text.as_str()),
        };
        self.journal.log.add(Voice::Story, before);
        self.journal.log.add(Voice::Arrival, from_name);
        if let Some(Overlay::Meeting(meeting)) = &mut self.overlay {
            meeting.say(&reply.text, self.run.session(), cx);
        } else if self.is_fighting() && matches!(reply.kind, ReplyKind::Said | ReplyKind::Blocked) {
            self.dungeon_page.say(&reply.text, icon);
        }
    }

    pub(super) fn arrive(&mut self, cx: &mut Context) {
        let party = self.run.session().party();
        self.run.foreseen = None;
        cx.guest().into_iter().for_each(Guest::arrive);
        self.seats.ensure_a_person(&party, cx.controls.last_used);
        (self.dungeon_page, self.overlay, self.waiting) =
            (DungeonPage::arriving(&self.run), None, 0);
        for join in self.seats.arrive(&party) {
            if self.run.is_story() && self.run.role != Role::Guest {
                self.pass_on(join, None, cx);
            }
        }
        self.journal.is_shared = self.seats.seat_of(Device::SecondKeys).is_some();
        self.journal.refocus(self.run.session(), false, cx);
        cx.fade_in();
        self.store(cx);
    }
}
