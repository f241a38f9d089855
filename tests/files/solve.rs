//! `solve` and `hint`, as another program would drive them.

use serde_json::Value;

use super::*;

/// An adventure that can be won in five moves, and lost in the dark to the south.
fn soot() -> Workdir {
    let dir = Workdir::new();
    std::fs::create_dir(dir.path("soot")).unwrap();
    for file in std::fs::read_dir(sample("adventure-2")).unwrap() {
        let file = file.unwrap();
        std::fs::copy(file.path(), dir.path("soot").join(file.file_name())).unwrap();
    }
    dir
}

/// The last reply to these lines.
fn after(dir: &Workdir, arguments: &str, lines: &str) -> Value {
    let mut command = dir.command(&format!("play {arguments} --text --json --from 1"));
    command.stdin(std::fs::File::open(dir.write("typed", lines)).unwrap());
    serde_json::from_str(Run::of(command).succeeds().lines().last().unwrap()).unwrap()
}

#[test]
fn a_walkthrough_wins_when_it_is_piped_to_the_game() {
    let dir = soot();
    for arguments in ["soot --lang en", "soot --lang es", "soot --lang ca", "--lang ca"] {
        let walkthrough = dir.run(&format!("solve {arguments}")).succeeds();
        assert_eq!(after(&dir, arguments, &walkthrough)["outcome"], "end", "{walkthrough}");
    }
}

#[test]
fn it_reaches_a_chosen_ending() {
    let dir = soot();
    let printed = dir.run("solve soot --ending -2 --json").succeeds();
    let printed: Value = serde_json::from_str(&printed).unwrap();
    let commands = printed["commands"].as_array().unwrap().iter();
    let lines: String = commands.map(|it| format!("{}\n", it.as_str().unwrap())).collect();
    let last = after(&dir, "soot", &lines);
    assert_eq!((&last["outcome"], &last["location"]), (&"death".into(), &(-2).into()));
}

#[test]
fn with_no_way_to_win_it_fails_and_names_the_adventure() {
    let dir = soot();
    dir.run("solve soot --ending -9")
        .fails_with("soot: no sequence of moves reaches the ending -9");
    dir.write("shut.txt", "@#X");
    dir.run("solve shut.txt").fails_with("shut.txt: no sequence of moves reaches a winning end");
}

#[test]
fn typing_what_the_hints_say_wins() {
    let (dir, mut lines) = (soot(), "south\n".to_owned());
    while after(&dir, "soot", &lines)["outcome"] != "end" {
        let hint = after(&dir, "soot", &format!("{lines}hint\n"));
        lines += &format!("{}\n", hint["command"].as_str().unwrap());
        assert!(lines.lines().count() <= 8, "{lines}");
    }
}

#[test]
fn a_lost_game_has_no_next_command() {
    let hint = after(&soot(), "soot --lang en", "south\nwest\nhint\n");
    assert_eq!((&hint["outcome"], hint.get("command")), (&"said".into(), Some(&Value::Null)));
    assert_says(hint["text"].as_str().unwrap(), "Undo once");
}
