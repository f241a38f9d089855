#[cfg(target_os = "linux")]
mod alsa;

use std::sync::mpsc;
use std::time::Duration;

use super::cues::Cues;
use super::keep_playing;
use super::watch::Watch;
use crate::sound::{Cue, Effect, Frame, Mixer, Tune, Volumes};

const RATE: u32 = 8_000;

fn a_second_of(mut mixer: Mixer) -> Vec<Frame> {
    (0..RATE).map(|_| mixer.next_frame()).collect()
}

#[test]
fn a_card_that_comes_late_plays_the_present_tune_and_no_stale_effect() {
    let lasting = [Cue::Volumes(Volumes { music: 3, effects: 9 }), Cue::Music(Some(Tune::Title))];
    let (sender, receiver) = mpsc::channel();
    for cue in lasting.into_iter().chain([Cue::Effect(Effect::Treasure)]) {
        sender.send(cue).unwrap();
    }
    let (mut game, mut heard) = (Some(sender), Vec::new());
    let mut cards = [None, Some("unplugged"), Some("plugged in again")].into_iter();
    keep_playing(
        Cues::new(receiver),
        || cards.next().expect("the game is over"),
        |card, cues| {
            let mut mixer = cues.mixer(RATE);
            cues.relay(Duration::ZERO, |cue| mixer.cue(cue))?;
            heard.push(a_second_of(mixer));
            game.take_if(|_| card != "unplugged");
            None
        },
    );

    let mut mixer = Mixer::new(RATE);
    lasting.into_iter().for_each(|cue| mixer.cue(cue));
    let expected = a_second_of(mixer);
    assert!(expected.iter().any(|frame| frame[0] > 0.001));
    assert!(heard == [expected.clone(), expected]);
}

#[test]
fn a_stream_is_given_up_when_another_device_becomes_the_default() {
    let mut watch = Watch::new(Some("Speakers".into()));
    assert!(watch.is_playing(Some("Speakers"), true));
    assert!(!watch.is_playing(Some("Headset"), true));
}

#[test]
fn a_stream_may_be_slow_to_wake_but_is_given_up_once_it_has_stopped() {
    let mut watch = Watch::new(Some("Headset".into()));
    let mut look = |was_fed| watch.is_playing(Some("Headset"), was_fed);
    assert_eq!([false, false, false, true].map(&mut look), [true; 4]);
    assert_eq!([false; 5].map(look), [true, true, true, true, false]);
}
