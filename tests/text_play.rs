//! `manopla play --text` and `manopla replay --verify`, on the adventure of `docs/adventures.md`.

use std::fs::{self, File};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const PAGE: &str = include_str!("../docs/adventures.md");

/// A folder with the manual's adventure in it, which is also the user's home.
struct Workdir(TempDir);

impl Workdir {
    fn new() -> Self {
        let dir = Self(tempfile::Builder::new().prefix("Plutón ñ").tempdir().unwrap());
        fs::create_dir(dir.0.path().join("lighthouse")).unwrap();
        for name in ["locations.json", "death_infos.json", "adventure.json"] {
            let file = format!("lighthouse/{name}");
            fs::write(dir.0.path().join(&file), block_after(&format!("`{file}`:"))).unwrap();
        }
        dir
    }

    fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Output {
        let home = self.0.path();
        fs::write(home.join("input"), input).unwrap();
        (Command::new(env!("CARGO_BIN_EXE_manopla")).args(arguments.split(' ')))
            .current_dir(home)
            .envs([("HOME", home), ("XDG_DATA_HOME", home), ("XDG_CONFIG_HOME", home)])
            .stdin(File::open(home.join("input")).unwrap())
            .output()
            .unwrap()
    }

    /// The replies to `input`. Starting `--from` a place makes no autosaves, on any system.
    fn play(&self, input: impl AsRef<[u8]>) -> Vec<Value> {
        replies(&self.run("play lighthouse --text --json --lang en --from 1", input))
    }
}

/// The first fenced block of the page after these words.
fn block_after(words: &str) -> String {
    let (_, rest) = PAGE.split_once(words).unwrap();
    let block = rest.lines().skip_while(|line| !line.starts_with("```")).skip(1);
    block.take_while(|&line| line != "```").flat_map(|line| [line, "\n"]).collect()
}

fn replies(output: &Output) -> Vec<Value> {
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let lines = str::from_utf8(&output.stdout).unwrap().lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn outcomes(replies: &[Value]) -> String {
    let outcome =
        |reply: &Value| format!("{} {}", reply["outcome"].as_str().unwrap(), reply["location"]);
    replies.iter().map(outcome).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn assert_fails(output: &Output, status: i32, words: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && said.contains(words), "{output:?}");
}

#[test]
fn the_manuals_adventure_has_no_problems_and_plays_as_printed() {
    let dir = Workdir::new();
    assert_eq!(
        replies(&dir.run("check lighthouse --json", ""))[0]["problems"],
        Value::Array(vec![])
    );
    plays_as_printed(&dir, "## 4. Play it");
}

#[test]
fn the_manuals_rules_play_as_printed() {
    let dir = Workdir::new();
    let write = |name, words| {
        fs::write(dir.0.path().join("lighthouse").join(name), block_after(words)).unwrap()
    };
    write("adventure.json", "Replace the items");
    write("rules.json", "`lighthouse/rules.json`:");
    assert_eq!(dir.run("check lighthouse --lang en", "").stdout, b"0 errors, 0 warnings\n");
    plays_as_printed(&dir, "Now it plays like this");
}

fn plays_as_printed(dir: &Workdir, heading: &str) {
    let transcript = block_after(heading);
    let commands: Vec<_> = transcript.lines().filter_map(|line| line.strip_prefix("> ")).collect();
    let played = dir.run("play lighthouse --text --lang en --from 1", commands.join("\n"));
    assert_eq!(String::from_utf8(played.stdout).unwrap(), transcript);
}

#[test]
fn json_has_a_line_at_the_start_and_one_for_each_command() {
    let replies =
        Workdir::new().play("w\nxyzzy\n\ns\nn\nundo\ntake all, n. d\r\nget key. u. u\nrestart");
    assert_eq!(
        outcomes(&replies),
        "start 1, blocked 1, unknown 1, unknown 1, death -1, blocked 1, moved 1, said 1, moved 2, \
         moved 3, said 3, moved 2, end -2, start 1"
    );
    assert!(replies[9]["text"].as_str().unwrap().contains("The Cellar"));
    assert!(replies.iter().all(|reply| reply.as_object().unwrap().len() == 3));
}

#[test]
fn any_bytes_get_a_reply() {
    let input = [b"\xff\xfe\x00\x1b[2J\nn\xf3rte\n".to_vec(), vec![b'n'; 1 << 20], b"\nsur".into()];
    let replies = Workdir::new().play(input.concat());
    assert_eq!(outcomes(&replies), "start 1, unknown 1, moved 2, unknown 2, moved 1");
}

#[test]
fn quitting_reads_no_further() {
    assert_eq!(outcomes(&Workdir::new().play("exit\nquit\nn")), "start 1, blocked 1, said 1");
}

#[test]
fn the_language_is_chosen_by_flag() {
    let output = Workdir::new().run("play lighthouse --text --json --lang ca --from 3", "west");
    assert_eq!(replies(&output)[1]["text"], "No pots anar per aquí.");
}

#[test]
fn bad_arguments_are_named() {
    let dir = Workdir::new();
    assert_fails(
        &dir.run("play lighthouse --text --from 9", ""),
        1,
        "lighthouse: there is no location 9",
    );
    assert_fails(&dir.run("play nowhere.json --text", ""), 1, "nowhere.json");
    assert_fails(&dir.run("play lighthouse --text --record no/such", ""), 1, "no/such");
    assert_fails(&dir.run("play --text --lang xx", ""), 2, "en, ca, es");
    assert_fails(&dir.run("play --text --hero bard", ""), 2, "valkyrie");
    assert_fails(&dir.run("play --json", ""), 2, "--text");
}

/// Elsewhere the data folder doesn't follow the environment.
#[cfg(unix)]
#[test]
fn saves_last_from_one_run_to_the_next_and_a_replay_carries_what_it_loaded() {
    let dir = Workdir::new();
    let play = "play lighthouse --text --json --lang en --record run";
    replies(&dir.run(play, "take lamp. n. save stairs. d"));
    let second = replies(&dir.run(play, "load stairs. load autosave. take key"));
    assert_eq!(outcomes(&second), "start 1, moved 2, moved 3, said 3");
    assert_eq!(second[3]["text"], "You take the iron key.");
    fs::remove_dir_all(dir.0.path().join("lighthouse")).unwrap();
    assert!(dir.run("replay run --verify", "").status.success());
}

#[test]
fn a_recording_verifies_and_a_cut_one_is_refused() {
    let dir = Workdir::new();
    dir.run("play lighthouse --text --from 1 --record run", "take lamp\nn\nundo\ns");
    assert!(dir.run("replay run --verify", "").stdout.starts_with(b"run: verified"));
    let bytes = fs::read(dir.0.path().join("run")).unwrap();
    fs::write(dir.0.path().join("cut"), &bytes[..bytes.len() / 2]).unwrap();
    assert_fails(&dir.run("replay cut --verify", ""), 1, "cut: the replay is cut or damaged");
}

#[test]
fn a_long_game_is_recorded_whole_while_it_waits() {
    use std::io::Write;
    use std::process::Stdio;

    const LINES: usize = 6000;
    let dir = Workdir::new();
    let mut game = Command::new(env!("CARGO_BIN_EXE_manopla"))
        .args("play lighthouse --text --from 1 --record run.replay".split(' '))
        .current_dir(dir.0.path())
        .envs([("HOME", dir.0.path()), ("XDG_DATA_HOME", dir.0.path())])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    game.stdin.as_ref().unwrap().write_all("wait\n".repeat(LINES).as_bytes()).unwrap();
    let recorded = || fs::read_to_string(dir.0.path().join("run.replay")).unwrap_or_default();
    let is_whole = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        recorded().matches(r#"{"line":"wait"}"#).count() == LINES
    });
    game.kill().unwrap();
    game.wait().unwrap();
    assert!(is_whole);
}
