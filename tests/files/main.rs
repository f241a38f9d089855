//! The readers and writers, through the public API and the commands that take files.

mod adventures;
mod commands;
mod drawings;
mod languages;
mod limits;
mod maps;
mod overwriting;
mod rules;
mod slips;
mod solve;
mod tmx;

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

fn sample_bytes(name: &str) -> Vec<u8> {
    std::fs::read(sample(name)).unwrap()
}

fn sample_text(name: &str) -> String {
    String::from_utf8(sample_bytes(name)).unwrap()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[track_caller]
fn assert_says(said: &str, part: &str) {
    assert!(said.contains(part), "expected {part:?} in {said:?}");
}

/// An empty folder with an awkward name, in which the program runs.
struct Workdir(TempDir);

struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Workdir {
    fn new() -> Self {
        Self(TempDir::with_prefix("Plutón ñ").unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_manopla"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env_clear();
        // Only on Linux does an empty environment mean English.
        if arguments.starts_with("check") && !arguments.contains("--lang") {
            command.args(["--lang", "en"]);
        }
        command
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(self.command(arguments))
    }

    /// Runs the program under a shell's `ulimit`.
    #[cfg(target_os = "linux")]
    fn run_capped(&self, cap: &str, arguments: &str) -> Run {
        let mut command = Command::new("sh");
        command.arg("-c").arg(format!("trap '' XFSZ; ulimit {cap}; exec \"$0\" {arguments}"));
        command.arg(env!("CARGO_BIN_EXE_manopla")).current_dir(self.0.path()).env("LANGUAGE", "en");
        Run::of(command)
    }
}

impl Run {
    fn of(mut command: Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    fn fails_with(self, part: &str) {
        assert_says(&self.err, part);
        assert_eq!(self.status, Some(1));
    }
}
