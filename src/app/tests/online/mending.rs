//! What a guest sees and hears when its game has drifted, or has fallen behind.

use super::*;
use crate::dungeon::Class;
use crate::view::Quad;

/// In the hall, long enough for its banner to have gone, after the host's three axes.
fn after_some_play() -> Friends {
    let mut friends = Friends::afar();
    friends.call().until("Esperando").host.click("Adventures").click("The Toll");
    friends.pass(9).host.click("Start");
    friends.until("A draughty hall.");
    throw_axes(&mut friends, 3).pass(5 * SECOND).guest.does_not_see("A draughty hall.");
    assert_eq!(friends.guest.times_heard(sound::Effect::Axe), 3);
    friends
}

fn throw_axes(friends: &mut Friends, count: u32) -> &mut Friends {
    for _ in 0..count {
        friends.host.tap(Key::Space);
        friends.guest.wait(1);
        friends.pass(SECOND);
    }
    friends
}

fn corrupt(friends: &mut Friends) {
    friends.guest.play().corrupt(Input::Join(Seat::ALL[3], Class::Elf));
}

fn mends(friends: &Friends) -> u32 {
    friends.guest.app.cx.as_guest().unwrap().mends
}

#[test]
fn a_drift_is_mended_with_nothing_seen_or_heard_again() {
    let mut friends = after_some_play();
    let (heard, whole) = (friends.guest.effects.len(), friends.guest.viewport.surface());
    corrupt(&mut friends);
    for tick in 1..=4 * SECOND {
        let guest = friends.pass(1).guest.sees("Hall").does_not_see("draughty").does_not_see("%");
        let is_a_veil = |it: &Quad| it.to.w >= whole.w && it.to.h >= whole.h;
        assert!(guest.frame.stage.is_some() && !guest.frame.quads.iter().any(is_a_veil));
        assert!(tick < 2 * SECOND || mends(&friends) == 1);
    }
    assert_eq!(friends.guest.effects[heard..], []);
    friends.assert_in_step();
    assert_eq!(friends.guest.play().session().party().players().count(), 2);
}

#[test]
fn a_mend_leaves_a_menu_open() {
    let mut friends = after_some_play();
    friends.guest.tap(Key::Escape);
    corrupt(&mut friends);
    friends.pass(4 * SECOND).guest.sees("Opciones");
    assert_eq!(mends(&friends), 1);
}

#[test]
fn what_was_missed_in_a_short_silence_is_not_heard_all_at_once() {
    let mut friends = after_some_play();
    throw_axes(friends.plug_the_guest(false), 3).plug_the_guest(true).pass(2 * SECOND);
    friends.assert_in_step();
    let axes = [&friends.host, &friends.guest].map(|it| it.times_heard(sound::Effect::Axe));
    assert_eq!(axes, [6, 3]);
}
