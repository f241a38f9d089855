//! An arcade run with a guest, over a network that loses and delays.

use super::*;
use crate::bot::{Autoplayer, Companion};
use crate::dungeon::{Class, Party, World};
use crate::session::{HighScores, Phase};

const SEED: &str = "K7M-2QX";

impl Friends {
    /// The host is on the first level, with whoever has joined.
    fn start_a_run(&mut self) -> &mut Self {
        self.host.click("Arcade").tap(Key::Down).send((0..7).map(|_| down(Key::Backspace)));
        self.host.say(SEED);
        self.pass(9).host.click("Start");
        self
    }

    fn on_the_first_level() -> Self {
        let mut friends = Self::afar();
        friends.call().until("Esperando").start_a_run().until("Nivel 1");
        friends
    }

    /// With a hero for each of `healths`.
    fn skip_level(&mut self, healths: &[u32]) -> &mut Self {
        let mut party = Party::of(&Class::ALL[..healths.len()]);
        party.0.iter_mut().flatten().zip(healths).for_each(|(it, &health)| it.health = health);
        party.0[0].as_mut().unwrap().score = 700;
        let App { screens, cx, .. } = &mut self.host.app;
        play_among(screens).skip_level(party, cx);
        self
    }

    fn skip_to(&mut self, is_wanted: impl Fn(&World) -> bool) -> &mut Self {
        let mut skip =
            || self.skip_level(&[9000, 9000]).host.play().session().world().is_some_and(&is_wanted);
        assert!((0..9).any(|_| skip()));
        self
    }

    /// Until the guest sees `words`, with no glimpse of `stray` ones on the way.
    #[track_caller]
    fn until_but_never(&mut self, words: &str, stray: &str) -> &mut Self {
        _ = (0..30 * SECOND).any(|_| self.pass(1).guest.does_not_see(stray).text().contains(words));
        self.guest.sees(words);
        self
    }

    /// Bots press the keys of both until the host's level is over.
    fn win_the_level(&mut self) -> &mut Self {
        let (mut leader, mut follower) = (Autoplayer::leading(), Companion::new(GUEST));
        let level = self.host.play().session().bundle().clone();
        while Arc::ptr_eq(self.host.play().session().bundle(), &level)
            && let Some(Input::Tick([led, ..])) = leader.next(self.host.play().session())
        {
            let followed = self.guest.play().seen().world().map(|world| follower.intent(world));
            self.network.iter().for_each(|it| it.pass(TICK));
            self.host.act(led);
            self.guest.act(followed.unwrap_or_default());
        }
        self.host.act(Default::default());
        self.guest.act(Default::default());
        self.pass(SECOND)
    }
}

#[test]
fn the_guest_sees_the_gifts_and_goes_on_with_the_one_that_the_host_picks() {
    let mut friends = Friends::on_the_first_level();
    friends.win_the_level().host.sees("Choose a gift").sees("Flasks");
    friends.guest.sees("está eligiendo").sees("Frascos").click("Frascos").tap(Key::Enter);
    friends.guest.tap(Key::Escape).click("Seguir");
    friends.pass(SECOND).host.sees("Choose a gift");

    let potions = |it: &mut Visitor| it.play().session().party().0[1].unwrap().potions;
    let before = potions(&mut friends.guest);
    friends.host.click("Flasks").sees("Level 2");
    for _ in 0..2 * SECOND {
        friends.pass(1).guest.does_not_see("Esperando").does_not_see("%");
    }
    assert_eq!(potions(friends.guest.sees("Nivel 2")), before + 2);
    friends.assert_in_step();
}

#[test]
fn a_boss_is_fought_together_and_a_treasure_room_has_no_gifts() {
    let mut friends = Friends::on_the_first_level();
    friends.skip_to(|world| world.ticks_left().is_some()).until("Sala del tesoro");
    friends.until_but_never("Nivel ", "eligiendo");

    friends.skip_to(|world| world.maze().map().boss().is_some());
    friends.pass(2 * SECOND).guest.does_not_see("Nivel ");
    friends.win_the_level().guest.sees("está eligiendo");
    let beaten = [&friends.host, &friends.guest].map(|it| it.times_heard(sound::Effect::BossDown));
    assert_eq!(beaten, [1, 1]);
    friends.host.tap(Key::Enter);
    friends.pass(SECOND).assert_in_step();
}

#[test]
fn when_the_party_falls_each_signs_the_score_and_the_guest_stays_for_another_run() {
    let mut friends = Friends::on_the_first_level();
    friends.skip_level(&[3, 3]).until("Nivel 2");
    // An adventure's last screen counts monsters.
    friends.until_but_never("Nivel 2, 700 puntos", "Monstruos");
    friends.host.sees("Level 2, 700 points").say("ana").sees(SEED);
    friends.guest.say("bea").sees("bea").sees(SEED).does_not_see("Empezar");
    for (visitor, name) in [(&friends.host, "ana"), (&friends.guest, "bea")] {
        let scores = HighScores::load(&visitor.folders()).unwrap();
        let [run] = scores.entries(Default::default())[..] else { panic!() };
        assert_eq!((&*run.name, run.score, run.level, run.heroes.len()), (name, 700, 2, 2));
    }
    friends.host.click("Start");
    friends.pass(9).host.click("Start");
    friends.until("Nivel 1").assert_in_step();
}

#[test]
fn a_guest_joins_on_a_later_level_and_returns_on_a_later_one_still() {
    let mut friends = Friends::afar();
    friends.start_a_run().skip_level(&[2000]).call().until("Nivel 2").pass(2 * SECOND);
    assert_eq!(friends.host.play().session().party().players().count(), 2);
    friends.assert_in_step();

    friends.plug_the_guest(false).until("no contesta").skip_level(&[2000, 1234]);
    friends.plug_the_guest(true).until("Nivel 3").assert_in_step();
    assert!((1200..=1234).contains(&friends.guest.play().session().party().0[1].unwrap().health));
}

#[test]
fn a_run_whose_host_has_fallen_outlasts_a_guests_hiccup_but_not_their_going() {
    let mut friends = Friends::on_the_first_level();
    friends.skip_level(&[2, 2000]).pass(6 * SECOND).plug_the_guest(false).pass(2 * SECOND);
    friends.plug_the_guest(true).pass(SECOND).assert_in_step();
    assert_eq!(friends.host.play().session().phase(), Phase::Dungeon);
    friends.plug_the_guest(false).pass(6 * SECOND).host.sees("Type your name");
}

#[test]
fn a_guest_in_the_options_follows_the_run_from_level_to_level() {
    let mut friends = Friends::on_the_first_level();
    friends.guest.tap(Key::Escape).click("Opciones");
    friends.skip_level(&[2000, 2000]).pass(2 * SECOND).assert_in_step();
    friends.guest.sees("Idioma").tap(Key::Escape).sees("Nivel 2");
}
