//! Passes an input to the game, and shows and sounds what comes of it.

use super::dungeon::DungeonPage;
use super::ending::Ending;
use super::log::Voice;
use super::perks::Perks;
use super::run::Purpose;
use super::{Overlay, Play, sounds};
use crate::app::context::Context;
use crate::app::controls::Device;
use crate::app::front::Notice;
use crate::app::screen::Next;
use crate::dungeon::Perk;
use crate::dungeon::stats::SECOND;
use crate::model::rule::Verb;
use crate::session::{Fate, Happening, Input, Phase, Reply, ReplyKind};
use crate::sound::Effect;
use crate::story::Command;
use crate::view::sprite::Sprite;

/// How long a page that follows a fight ignores presses, which were meant for the fight.
const SETTLING_TICKS: u32 = SECOND / 2;

impl Play {
    pub(super) fn apply(&mut self, input: Input, cx: &mut Context) -> Next {
        let (was_fighting, is_tick) = (self.is_fighting(), matches!(input, Input::Tick(_)));
        let picks_up =
            matches!(&input, Input::Command(Command::Act(act)) if act.verb == Verb::Take);
        self.guide.forget_question();
        let happenings = self.pass_on(input, cx);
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
        match (&self.run.purpose, self.run.session().phase()) {
            (Purpose::Arcade(_), Phase::Over(Fate::Fallen)) => self.leave(cx),
            // Companions don't take exits, so a run can't go on without a person.
            (Purpose::Arcade(_), _) if self.seats.are_all_down() => self.leave(cx),
            (Purpose::Arcade(arcade), Phase::Over(_)) => {
                let offered = arcade.perks(&self.run.session().party());
                self.overlay = offered.map(|offered| Overlay::Perks(Perks::new(offered)));
                if offered.is_some() { Next::Stay } else { self.next_level(None, cx) }
            }
            _ => Next::Stay,
        }
    }

    /// Shows and sounds what `input` does to the world, which forgets that at its next tick.
    fn pass_on(&mut self, input: Input, cx: &mut Context) -> Vec<Happening> {
        let is_tick = matches!(input, Input::Tick(_));
        let seen = self.run.session().world().map_or(0, |world| world.events().len());
        let happenings = self.run.game.apply(input);
        match self.run.session().world().filter(|_| !happenings.contains(&Happening::Arrived)) {
            Some(_) if is_tick => self.dungeon_page.follow(&self.run, cx),
            Some(world) => {
                self.dungeon_page.notice(world.events().get(seen..).unwrap_or_default(), world, cx)
            }
            None => {}
        }
        happenings
    }

    fn hear(&mut self, reply: &Reply, icon: Option<Sprite>, cx: &Context) {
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
        self.seats.ensure_a_person(&party, cx.controls.last_used);
        (self.dungeon_page, self.overlay, self.waiting) =
            (DungeonPage::arriving(&self.run), None, 0);
        for join in self.seats.arrive(&party) {
            if self.run.is_story() {
                self.pass_on(join, cx);
            }
        }
        self.journal.is_shared = self.seats.seat_of(Device::SecondKeys).is_some();
        self.journal.refocus(self.run.session(), false, cx);
        cx.fade_in();
        self.store(cx);
    }

    pub(super) fn next_level(&mut self, perk: Option<Perk>, cx: &mut Context) -> Next {
        cx.controls.release_buttons(&cx.settings.bindings);
        if let Err(error) = self.run.advance(perk) {
            return Next::replace(Notice::cannot_open(&error, cx));
        }
        self.arrive(cx);
        Next::Stay
    }
}
