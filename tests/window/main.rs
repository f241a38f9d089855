//! The program in a real window, on a private X server. These need the packages in `.ci/run`, so
//! they run only when asked: `cargo test --test window -- --ignored`.
#![cfg(target_os = "linux")]

mod keyboards;
mod manners;
mod sound;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use manopla::{Cell, Pos};
use tempfile::TempDir;

const MANOPLA: &str = env!("CARGO_BIN_EXE_manopla");

const HOMES: [&str; 4] = ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"];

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
    manager: Option<Process>,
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
        Self { folder, display: format!(":{number}"), manager: None, _server: server }
    }

    /// With a window manager, and a keyboard of this `layout`.
    fn managed(layout: &str) -> Self {
        let mut desktop = Self::new();
        let mut manager = desktop.command("openbox", "--sm-disable");
        manager.stdout(Stdio::null()).stderr(Stdio::null());
        desktop.manager = Some(Process(manager.spawn().expect("openbox")));
        eventually("the window manager runs", || {
            desktop.command("wmctrl", "-m").output().expect("wmctrl").status.success()
        });
        desktop.run("setxkbmap", layout);
        desktop
    }

    /// What a program prints, once it has succeeded.
    fn run(&self, program: &str, arguments: &str) -> String {
        let output = self.command(program, arguments).output().expect(program);
        assert!(output.status.success(), "{program} {arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    /// Empty if there is no such file yet.
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap_or_default()
    }

    /// The walls inside the border of `a.map`, once that is saved.
    fn walls(&self) -> Option<Vec<Pos>> {
        let map = manopla::load_map(self.folder.path().join("a.map")).ok()?;
        let is_inside = |pos: Pos| (1..31).contains(&pos.x()) && (1..31).contains(&pos.y());
        Some(Pos::all().filter(|&pos| is_inside(pos) && map[pos] == Cell::Wall).collect())
    }

    fn paint_a_line(&self) {
        self.act("mousemove 560 360 sleep 0.3 mousedown 1 sleep 0.3 mousemove 720 360 sleep 0.3 mouseup 1 sleep 0.3");
    }

    /// Presses the window's close button, and waits for the program to end well.
    fn close(&self, mut program: Process) {
        self.run("wmctrl", "-c Manopla");
        eventually("the program ends", || program.0.try_wait().unwrap().is_some());
        assert!(program.0.wait().unwrap().success());
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .env("DISPLAY", &self.display);
        command.envs(HOMES.map(|name| (name, self.folder.path()))).env("LC_ALL", "C.UTF-8");
        // Unless a test writes this file, the game finds no sound card.
        command.env("ALSA_CONFIG_PATH", self.folder.path().join("alsa.conf"));
        command
    }

    /// Starts the program, and waits until it has drawn a picture of some richness.
    fn open(&self, arguments: &str) -> Process {
        let mut program = self.command(MANOPLA, arguments);
        let frames = fs::File::create(self.folder.path().join("frames")).unwrap();
        let program =
            Process(program.env("MANOPLA_TRACE_FRAMES", "1").stdout(frames).spawn().unwrap());
        eventually("the window shows something", || self.frames() > 1 && self.colours() > 20);
        // With no window manager, the keyboard follows the pointer.
        self.act("mousemove 640 360 sleep 0.3");
        program
    }

    fn act(&self, steps: &str) {
        self.run("xdotool", steps);
    }

    /// How many the program has made.
    fn frames(&self) -> usize {
        self.read("frames").lines().count()
    }

    /// The screen's pixels, which Xvfb keeps at the end of a file.
    fn pixels(&self) -> Vec<u8> {
        let mut dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        dump.split_off(dump.len() - 4 * 1280 * 720)
    }

    fn colours(&self) -> usize {
        self.pixels().chunks(4).step_by(7).collect::<std::collections::HashSet<_>>().len()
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
    desktop.paint_a_line();
    desktop.act("key ctrl+s");
    eventually("the map is saved", || desktop.walls().is_some());
    let walls = desktop.walls().unwrap();
    assert!(walls.len() >= 5, "{walls:?}");
    assert!(
        walls.windows(2).all(|pair| Some(pair[1]) == Pos::new(pair[0].x() + 1, pair[0].y())),
        "{walls:?}"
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
