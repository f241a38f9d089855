//! The second adventure, as it is built in.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

const ADDRESS: &str = "built-in:sea-is-out";

fn run(arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_manopla"));
    let home = tempfile::tempdir().unwrap();
    command.env("HOME", home.path()).env("XDG_DATA_HOME", home.path());
    command.args(arguments).arg(ADDRESS).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn check_finds_nothing_so_it_cannot_strand_a_player() {
    assert_eq!(run(&["check", "--json"], b"").stdout, b"{\"problems\":[]}\n");
}

#[test]
fn the_average_bot_wins_it() {
    assert!(run(&["autoplay", "--skill", "average"], b"").status.success());
}

#[test]
fn every_ending_has_a_walkthrough_that_reaches_it() {
    let endings = manopla::load_adventure("adventures/sea-is-out").unwrap().endings;
    assert_eq!(endings.len(), 7);
    for (ending, language) in endings.iter().zip(["en", "es", "ca"].into_iter().cycle()) {
        let id = format!("-{}", ending.id.0);
        let steps = run(&["solve", "--lang", language, &format!("--ending={id}")], b"").stdout;
        let play =
            run(&["play", "--text", "--json", "--from", "1", "--lang", language], &steps).stdout;
        let last: Value =
            serde_json::from_str(String::from_utf8(play).unwrap().lines().last().unwrap()).unwrap();
        assert_eq!(last["location"].to_string(), id, "{last}");
    }
}
