//! The program in a real window, on a private X server. These need Xvfb, Mesa and xdotool, so they
//! run only when asked: `cargo test --test window -- --ignored`.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use manopla::{Cell, Pos};
use tempfile::TempDir;

const MANOPLA: &str = env!("CARGO_BIN_EXE_manopla");

/// A process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Desktop {
    folder: TempDir,
    display: String,
    _server: Process,
}

impl Desktop {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
            "-fbdir",
        ]);
        let mut server = Process(
            server
                .arg(folder.path())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb"),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { folder, display: format!(":{number}"), _server: server }
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .env("DISPLAY", &self.display);
        command.envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, self.folder.path())));
        command
    }

    /// Starts the program, and waits until it has drawn a picture of some richness.
    fn open(&self, arguments: &str) -> Process {
        let program = Process(self.command(MANOPLA, arguments).spawn().unwrap());
        eventually("the window shows something", || self.colours() > 20);
        // With no window manager, the keyboard follows the pointer.
        self.act("mousemove 640 360 sleep 0.3");
        program
    }

    fn act(&self, steps: &str) {
        assert!(self.command("xdotool", steps).status().expect("xdotool").success());
    }

    /// How many colours are on the screen, which Xvfb keeps at the end of a file.
    fn colours(&self) -> usize {
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = dump.rchunks(4).take(1280 * 720).step_by(7);
        pixels.collect::<std::collections::HashSet<_>>().len()
    }
}

fn eventually(what: &str, mut happened: impl FnMut() -> bool) {
    let began = Instant::now();
    while !happened() {
        assert!(began.elapsed() < Duration::from_secs(90), "gave up waiting until {what}");
        sleep(Duration::from_millis(100));
    }
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn a_level_is_won_from_the_keyboard_and_its_recording_verifies() {
    let desktop = Desktop::new();
    fs::write(desktop.folder.path().join("a.txt"), "#########\n#@.$.k.DX\n#########\n").unwrap();
    let mut game = desktop.open("play a.txt --record a.replay");
    desktop.act("keydown Right");
    eventually("the recording shows the treasure and the key taken", || {
        let verdict = desktop.command(MANOPLA, "replay a.replay --verify").output().unwrap();
        verdict.status.success() && String::from_utf8_lossy(&verdict.stdout).contains("score 120")
    });
    assert!(game.0.try_wait().unwrap().is_none());
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn one_fast_drag_paints_an_unbroken_wall_that_is_saved() {
    let desktop = Desktop::new();
    let _editor = desktop.open("edit a.map");
    desktop.act("mousemove 560 360 sleep 0.3 mousedown 1 sleep 0.3 mousemove 720 360 sleep 0.3 mouseup 1 sleep 0.3 key ctrl+s");
    let path = desktop.folder.path().join("a.map");
    eventually("the map is saved", || path.exists());
    let map = manopla::load_map(path).unwrap();
    let is_inside = |pos: Pos| (1..31).contains(&pos.x()) && (1..31).contains(&pos.y());
    let walls: Vec<_> =
        Pos::all().filter(|&pos| is_inside(pos) && map[pos] == Cell::Wall).collect();
    assert!(walls.len() >= 5, "{map:?}");
    assert!(
        walls.windows(2).all(|pair| Some(pair[1]) == Pos::new(pair[0].x() + 1, pair[0].y())),
        "{map:?}"
    );
}

#[test]
fn with_no_display_it_says_so_in_one_line() {
    for arguments in [&[][..], &["play"], &["edit"]] {
        let home = tempfile::tempdir().unwrap();
        let mut program = Command::new(MANOPLA);
        let output = program.args(arguments).env_clear().env("HOME", home.path()).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), said.lines().count()), (Some(1), 1), "{said}");
        assert!(said.contains("no display"), "{said}");
    }
}
