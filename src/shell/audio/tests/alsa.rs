//! ALSA reads its configuration once, from the environment, so each test runs itself again in a
//! child process with a configuration of its own.

use std::path::Path;
use std::process::{Command, Output};
use std::time::Duration;
use std::{env, fs, thread};

use crate::shell::audio::Speaker;
use crate::shell::audio::card::{Card, RATE};
use crate::sound::{Cue, Effect, Mixer};

const IN_CHILD: &str = "MANOPLA_TEST_CHILD";
const CAPTURE: &str = "out.raw";

fn run_again(folder: &Path, alsa_configuration: &str) -> Output {
    fs::write(folder.join("alsa.conf"), alsa_configuration).unwrap();
    let this_test = thread::current().name().unwrap().to_owned();
    let output = Command::new(env::current_exe().unwrap())
        .args([&this_test, "--exact", "--include-ignored", "--nocapture"])
        .env(IN_CHILD, "1")
        .env("ALSA_CONFIG_PATH", folder.join("alsa.conf"))
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    output
}

#[test]
fn with_no_card_the_game_is_silent_and_says_nothing() {
    if env::var_os(IN_CHILD).is_some() {
        return assert!(Card::open().is_none() && Card::open().is_none());
    }
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(String::from_utf8_lossy(&run_again(folder.path(), "").stderr), "");
}

#[test]
#[ignore = "needs libasound.so.2"]
fn the_real_output_holds_the_effect_that_was_sent() {
    if env::var_os(IN_CHILD).is_some() {
        let speaker = Speaker::open();
        wait_for_a_second_more();
        speaker.send(Cue::Effect(Effect::Treasure));
        return wait_for_a_second_more();
    }
    let folder = tempfile::tempdir().unwrap();
    let to_file = format!(
        "pcm.!default {{ type file; slave.pcm {{ type null }}; file \"{CAPTURE}\"; format raw }}"
    );
    run_again(folder.path(), &to_file);
    let bytes = fs::read(folder.path().join(CAPTURE)).unwrap();
    let heard = bytes.chunks_exact(2).map(|pair| i16::from_ne_bytes([pair[0], pair[1]]));

    let mut mixer = Mixer::new(RATE);
    for _ in 0..RATE {
        mixer.next_frame();
    }
    mixer.cue(Cue::Effect(Effect::Treasure));
    let frames = (0..RATE / 2).flat_map(|_| mixer.next_frame());
    let expected = from_first_sound(frames.map(|sample| (sample * f32::from(i16::MAX)) as i16));
    assert!(expected.iter().any(|&sample| sample > 2000));
    assert!(from_first_sound(heard).starts_with(&expected));
}

fn from_first_sound(samples: impl Iterator<Item = i16>) -> Vec<i16> {
    samples.skip_while(|&sample| sample == 0).collect()
}

fn wait_for_a_second_more() {
    let captured = || fs::metadata(CAPTURE).map_or(0, |file| file.len());
    let enough = captured() + 4 * u64::from(RATE);
    for _ in 0..600 {
        if captured() >= enough {
            return;
        }
        thread::sleep(Duration::from_millis(50));
    }
    panic!("ALSA captured only {} bytes", captured());
}
