use std::f32::consts::TAU;

use strum::VariantArray;

use super::instruments::instrument;
use super::mixer::CEILING;
use super::pitch::Key;
use super::score::Score;
use super::voice::{BLOCK, SILENCE, Voice, tone};
use super::*;
use crate::model::Music;

/// Enough for every sound, and quick to render.
const RATE: u32 = 22_050;

const TUNES: [Tune; 9] = [
    Tune::Title,
    Tune::Region(Music::Fields),
    Tune::Region(Music::Woods),
    Tune::Region(Music::Caves),
    Tune::Region(Music::Ruins),
    Tune::Region(Music::Fire),
    Tune::Arcade,
    Tune::Victory,
    Tune::Defeat,
];

const LOUDEST: Cue = Cue::Volumes(Volumes { music: Volumes::MAX, effects: Volumes::MAX });

fn mixer(cues: &[Cue]) -> Mixer {
    let mut mixer = Mixer::new(RATE);
    cues.iter().for_each(|&cue| mixer.cue(cue));
    mixer
}

/// The left ear's next samples.
fn listen(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    (0..(seconds * RATE as f32) as usize).map(|_| mixer.next_frame()[0]).collect()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn strength_at(hertz: f32, samples: &[f32]) -> f32 {
    let angles = (0..).map(|n| TAU * hertz * n as f32 / RATE as f32);
    let sum =
        |(x, y), (angle, sample): (f32, &f32)| (x + sample * angle.cos(), y + sample * angle.sin());
    let (x, y): (f32, f32) = angles.zip(samples).fold((0.0, 0.0), sum);
    x.hypot(y)
}

#[test]
fn every_effect_is_heard_differs_from_the_rest_and_ends() {
    let mut heard = Vec::new();
    for &effect in Effect::VARIANTS {
        let mut mixer = mixer(&[Cue::Effect(effect)]);
        let samples = listen(&mut mixer, 1.7);
        assert!((0.04..0.7).contains(&peak(&samples)), "{effect:?}: {}", peak(&samples));
        assert!(peak(&listen(&mut mixer, 0.05)) < 1e-6, "{effect:?} goes on");
        assert!(!heard.contains(&samples), "{effect:?} is a copy");
        heard.push(samples);
    }
}

#[test]
fn no_tone_starts_or_ends_with_a_click() {
    for &tone in Effect::VARIANTS.iter().flat_map(|effect| effect.tones()) {
        let (mut voice, mut samples, mut sounding) = (Voice::new(tone, 0.0, 0.0), Vec::new(), true);
        while sounding {
            let mut block = SILENCE;
            sounding = voice.add_to(&mut block, RATE as f32);
            samples.extend(block.map(|frame| frame[0]));
        }
        assert!(
            peak(&[samples[0], samples[samples.len() - 1]]) < 0.02 * peak(&samples),
            "{tone:?}"
        );
    }
}

#[test]
fn forty_hits_in_one_tick_sound_as_one() {
    let hit = Cue::Effect(Effect::Hit);
    assert_eq!(listen(&mut mixer(&[hit; 40]), 0.2), listen(&mut mixer(&[hit]), 0.2));
}

#[test]
fn everything_at_once_on_every_tick_does_not_clip() {
    let mut mixer = mixer(&[LOUDEST, Cue::Music(Some(Tune::Arcade))]);
    let mut samples = Vec::new();
    for _ in 0..60 {
        Effect::VARIANTS.iter().for_each(|&effect| mixer.cue(Cue::Effect(effect)));
        samples.extend(listen(&mut mixer, 1.0 / 60.0));
    }
    assert!((0.6..CEILING).contains(&peak(&samples)), "{}", peak(&samples));
    let rounded_off = samples.iter().filter(|sample| sample.abs() > 0.8).count();
    assert!(rounded_off < samples.len() / 500, "{rounded_off}");
}

#[test]
fn the_low_health_warning_is_heard_over_a_fight() {
    let din = Effect::VARIANTS.iter().filter(|effect| effect.is_din());
    let mut fight: Vec<_> = din.map(|&effect| Cue::Effect(effect)).collect();
    let beep = |cues: &[Cue]| {
        strength_at(Key::parse("E5").unwrap().hertz(0.0), &listen(&mut mixer(cues), 0.35)[4000..])
    };
    let without = beep(&fight);
    fight.push(Cue::Effect(Effect::LowHealth));
    assert!(beep(&fight) > 3.0 * without);
}

#[test]
fn each_volume_silences_only_its_own_sounds() {
    let (tune, effect) = (Cue::Music(Some(Tune::Title)), Cue::Effect(Effect::Key));
    for (music, effects, muted, kept) in [(0, 10, tune, effect), (200, 0, effect, tune)] {
        let volumes = Cue::Volumes(Volumes { music, effects });
        assert!(peak(&listen(&mut mixer(&[volumes, muted]), 0.3)) < 1e-6);
        assert!((0.05..0.7).contains(&peak(&listen(&mut mixer(&[volumes, kept]), 0.3))));
    }
}

#[test]
fn every_instrument_plays_in_tune() {
    for name in "flute reed horn strings organ chip harp lute marimba bell bass".split(' ') {
        let mut voice = Voice::new(tone(instrument(name).unwrap(), "A4", 1.0, 1.0), 0.0, 0.0);
        let mut samples = Vec::new();
        for _ in 0..RATE as usize / BLOCK / 4 {
            let mut block = SILENCE;
            voice.add_to(&mut block, RATE as f32);
            samples.extend(block.map(|frame| frame[0]));
        }
        for wrong in [220.0, 430.0, 450.0] {
            assert!(strength_at(440.0, &samples) > 2.0 * strength_at(wrong, &samples), "{name}");
        }
    }
}

#[test]
fn every_tune_starts_at_once_and_lasts_forty_seconds() {
    for tune in TUNES {
        assert!(tune.score().seconds >= 40.0, "{tune:?}");
        assert!(peak(&listen(&mut mixer(&[Cue::Music(Some(tune))]), 0.3)) > 0.05, "{tune:?}");
    }
}

#[test]
fn a_tune_begins_again_when_it_ends() {
    // At this rate the pitches are nonsense, but a whole pass takes no time.
    let (mut band, rate) = (music::Band::default(), 1000.0);
    band.request(Some(Tune::Defeat));
    let blocks = (Tune::Defeat.score().seconds * rate / BLOCK as f32).ceil() as usize;
    let mut pass = || (0..blocks).map(|_| band.next_block(rate)).collect::<Vec<_>>();
    assert_eq!(pass()[100..], pass()[100..]);
}

#[test]
fn asking_for_the_tune_that_is_playing_does_not_restart_it() {
    let title = Cue::Music(Some(Tune::Title));
    let (mut asked_twice, mut left_alone) = (mixer(&[title]), mixer(&[title]));
    assert_eq!(listen(&mut asked_twice, 0.2), listen(&mut left_alone, 0.2));
    asked_twice.cue(title);
    assert_eq!(listen(&mut asked_twice, 0.2), listen(&mut left_alone, 0.2));
}

#[test]
fn music_fades_out_and_the_next_tune_follows() {
    for (next, goes_on) in [(None, false), (Some(Tune::Arcade), true)] {
        let mut mixer = mixer(&[Cue::Music(Some(Tune::Title))]);
        listen(&mut mixer, 0.1);
        mixer.cue(Cue::Music(next));
        let fade = listen(&mut mixer, 0.58);
        assert!(peak(&fade[..2000]) > 2.0 * peak(&fade[fade.len() - 1000..]));
        listen(&mut mixer, 0.8);
        assert_eq!(peak(&listen(&mut mixer, 0.3)) > 0.01, goes_on);
    }
}

const BAND: &str = "tempo 60 beats 4\nvoice v harp level 10 pan 0 from A3\nsection A\n";

#[test]
fn a_score_holds_notes_follows_chords_and_repeats_short_lines() {
    let text = "chords C | Am\nv 1 - . 03\nsection B like A\nv F#5 * | - .\nplay A B";
    let score = Score::parse(&format!("{BAND}{text}")).unwrap();
    let played: Vec<_> =
        score.tones.iter().map(|tone| (tone.start, tone.key, tone.length.round())).collect();
    #[rustfmt::skip]
    let expected = [
        (0., "C4", 2.), (3., "G3", 1.), (3., "G4", 1.), (4., "A3", 2.), (7., "E3", 1.), (7., "E4", 1.),
        (8., "F#5", 2.), (10., "C4", 4.), (10., "E4", 4.), (10., "G4", 4.),
    ];
    assert_eq!(
        played,
        expected.map(|(start, key, length)| (start, Key::parse(key).unwrap(), length))
    );
    assert_eq!(score.seconds, 16.0);
}

#[test]
fn a_mistake_in_a_score_is_named_with_its_line() {
    for (text, message) in [
        ("v C4 D4 E4", "line 4: 3 steps don't fit a bar of 4 beats"),
        ("w C4", "line 4: `w` is no voice"),
        ("chords C\nv H4\nplay A", "line 6: section A: `H4` can't be played"),
        ("chords C | G | C\nv 1 | 2\nplay A", "line 6: section A: `v` doesn't fit its 3 bars"),
        ("play B", "line 4: `B` is no section"),
        ("chords C", "nothing is played"),
    ] {
        assert_eq!(format!("{:#}", Score::parse(&format!("{BAND}{text}")).unwrap_err()), message);
    }
}
