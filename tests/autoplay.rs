//! `manopla autoplay`, as a user runs it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn manopla(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_manopla"));
    command.current_dir(folder).args(arguments.split_whitespace()).output().unwrap()
}

fn folder_with(level: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("level.txt"), level).unwrap();
    folder
}

#[test]
fn the_same_arguments_give_the_same_recording_and_it_replays() {
    let folder = folder_with("@..k....G\n....g....\n#D#######\n#X\n");
    let record = |name: &str| {
        let arguments = format!("autoplay level.txt --players 3 --seed 5 --json --record {name}");
        let output = manopla(folder.path(), &arguments);
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(output.status.success());
        assert_eq!((&report["won"], &report["visited"]), (&json!(true), &json!([1])));
        assert_eq!(report["ticks"], report["dungeons"][0]["ticks"]);
        fs::read(folder.path().join(name)).unwrap()
    };
    assert_eq!(record("a.replay"), record("b.replay"));
    assert!(manopla(folder.path(), "replay a.replay --verify").status.success());
}

#[test]
fn a_skill_changes_the_game_and_the_default_is_the_expert() {
    let folder = folder_with("@..g...G...h\n.....g......\n#########X\n");
    let game = |flags: &str| {
        let output =
            manopla(folder.path(), &format!("autoplay level.txt --record a.replay {flags}"));
        assert!(output.status.success(), "{flags}");
        fs::read(folder.path().join("a.replay")).unwrap()
    };
    let expert = game("");
    assert_eq!(game("--skill expert"), expert);
    for flags in ["--skill novice", "--skill average", "--skill runner"] {
        assert_ne!(game(flags), expert, "{flags}");
        assert_eq!(game(flags), game(flags));
    }
}

#[test]
fn with_no_route_it_gives_up_and_names_the_file() {
    let output = manopla(folder_with("@.D.X\n").path(), "autoplay level.txt");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("level.txt: the bot found no way"));
}

#[test]
fn a_fifth_player_or_an_unknown_difficulty_is_wrong_usage() {
    let folder = folder_with("@X\n");
    for flags in ["--players 5", "--players 0", "--difficulty brutal", "--hero bard", "--skill god"]
    {
        let output = manopla(folder.path(), &format!("autoplay level.txt {flags}"));
        assert_eq!(output.status.code(), Some(2), "{flags}");
    }
}
