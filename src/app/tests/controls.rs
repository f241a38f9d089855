use super::*;
use crate::sound::Effect as Sound;

const ROOM: &str = "............ .@.......... ............ ......G..... ............";

#[test]
fn a_tap_shorter_than_a_frame_fires_one_shot() {
    let mut visitor = Visitor::in_level("@....");
    visitor.pass(&[down(Key::Space), up(Key::Space)], Duration::from_millis(1)).wait(120);
    assert_eq!(visitor.times_heard(Sound::Axe), 1);
}

#[test]
fn the_game_is_the_same_at_any_frame_rate() {
    let after_five_seconds = |rate: u32| {
        let mut visitor = Visitor::in_level(ROOM);
        visitor.pass(&[down(Key::Right), down(Key::Down)], Duration::ZERO);
        for _ in 0..5 * rate {
            visitor.pass(&[], Duration::from_secs(1) / rate);
        }
        (visitor.stage(), visitor.text())
    };
    assert_ne!(after_five_seconds(60).0, Visitor::in_level(ROOM).stage());
    for rate in [30, 144, 500] {
        assert!(after_five_seconds(rate) == after_five_seconds(60), "at {rate} frames a second");
    }
}

#[test]
fn losing_focus_pauses_and_lets_go_of_the_keys() {
    let mut visitor = Visitor::in_level("@.........X");
    visitor.send([down(Key::Right)]).send([Event::FocusLost]).sees("Paused");
    visitor.tap(Key::Enter).does_not_see("Paused").wait(300).does_not_see("You have won");
    assert_eq!(visitor.times_heard(Sound::Axe), 0);
}

#[test]
fn losing_a_pad_pauses_and_another_device_can_take_its_hero() {
    let mut visitor = Visitor::in_level(ROOM);
    visitor.press(PadButton::South).press(PadButton::South).sees("Valkyrie");
    visitor.send(
        [PadEvent::Pressed(PadId(0), PadButton::Right), PadEvent::Lost(PadId(0))].map(Event::Pad),
    );
    visitor.sees("unplugged").tap(Key::Enter).tap(Key::F).wait(60).does_not_see("Wizard");
    let thrown = visitor.times_heard(Sound::Sword);
    assert_eq!(visitor.tap(Key::F).times_heard(Sound::Sword), thrown + 1);
}

#[test]
fn a_second_player_joins_mid_level_and_picks_a_hero() {
    let mut visitor = Visitor::in_level(ROOM);
    visitor
        .sees("Press F to join")
        .tap(Key::F)
        .sees("Valkyrie")
        .tap(Key::D)
        .tap(Key::F)
        .sees("Wizard");
    visitor.wait(60).effects.clear();
    visitor.send([down(Key::Space), down(Key::F)]);
    assert_eq!((visitor.times_heard(Sound::Axe), visitor.times_heard(Sound::Bolt)), (1, 1));
}

#[test]
fn an_empty_seat_says_which_companion_a_newcomer_would_play() {
    let mut visitor = Visitor::new();
    visitor.click("Adventures").click("The Toll").click("Add a companion").click("Start");
    visitor.sees("Press F to play as the").does_not_see("Press F to join");
}

#[test]
fn a_tip_names_the_key_of_the_hero_that_it_is_for() {
    let mut visitor = Visitor::in_level("ggggg g...g g.@.g g...g ggggX");
    visitor
        .app
        .cx
        .settings
        .hints_seen
        .extend(["charge", "ghost", "grunt", "exit"].map(String::from));
    visitor.tap(Key::F).tap(Key::F);
    let mut tips = String::new();
    (0..40).for_each(|_| tips += &visitor.tap(Key::Up).wait(30).text());
    assert!(tips.contains("Press H for your shield") && !tips.contains("Press N"), "{tips}");
}

#[test]
fn an_adventure_that_was_played_before_another_can_be_continued_from_its_lobby() {
    let mut visitor = Visitor::new();
    visitor.click("Adventures").click("The Toll").does_not_see("Continue").click("Start");
    visitor.hold(Key::Right, 180).sees("Porch");
    let mut visitor = visitor.restarted();
    visitor.click("New game").click("Start");
    let mut visitor = visitor.restarted();
    visitor.click("Adventures").click("The Toll").click("Continue").sees("A gate with a slot");
}

#[test]
fn somebody_alone_can_walk_with_either_set_of_keys() {
    Visitor::in_level("@...X").hold(Key::D, 90).sees("You have won");
}

#[test]
fn a_rebound_key_works_is_remembered_and_swaps_with_its_old_use() {
    let mut visitor = Visitor::new();
    visitor.click("Options").click("Controls").click("Space").sees("Press a key");
    visitor.tap(Key::Escape).does_not_see("Press a key").click("Space").tap(Key::M);
    let mut visitor = visitor.restarted();
    visitor.sees("M fire · Space potion").click("Adventures").click("The Toll").click("Start");
    assert_eq!(visitor.tap(Key::Space).times_heard(Sound::Axe), 0);
    assert_eq!(visitor.tap(Key::M).times_heard(Sound::Axe), 1);
}

#[test]
fn options_take_effect_and_are_remembered() {
    let mut visitor = Visitor::new();
    visitor.click("Options").click("Fullscreen").click("Music").click("Language").sees("Opcions");
    assert!(visitor.effects.contains(&Effect::Fullscreen(true)));
    let louder = Effect::Sound(Cue::Volumes(visitor.app.cx.settings.volumes));
    assert!(visitor.effects.contains(&louder));
    let mut visitor = visitor.restarted();
    assert!(visitor.sees("Partida nova").app.is_fullscreen() && visitor.effects.contains(&louder));
}

#[test]
fn joining_in_a_dungeon_is_heard_and_seen() {
    let mut visitor = Visitor::in_level(ROOM);
    let sparkles = |it: &Visitor| it.stage().iter().filter(|(from, _)| from.y == 9 * 16).count();
    assert_eq!(sparkles(visitor.tap(Key::F)), 0);
    assert_eq!(sparkles(visitor.tap(Key::F)), 1);
    assert_eq!(visitor.wait(30).times_heard(Sound::Join), 1);
}
