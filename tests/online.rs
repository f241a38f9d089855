//! `manopla host` and `manopla join` as processes, on 127.0.0.1.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

fn manopla() -> Command {
    Command::new(env!("CARGO_BIN_EXE_manopla"))
}

/// A host that is stopped if its test fails.
struct Host(Child);

impl Drop for Host {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn three_bots_win_with_one_checksum_and_the_recording_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let [map, replay] = ["a.txt", "a.replay"].map(|name| folder.path().join(name));
    std::fs::write(&map, "##########\n#@...g...#\n#........X\n##########").unwrap();
    let mut host = manopla();
    host.args(["host", "--listen", "127.0.0.1:0", "--players", "3", "--bot", "--json", "--record"]);
    let mut host = Host(host.args([&replay, &map]).stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(host.0.stdout.take().unwrap()).lines();
    let mut next_line = || serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap();
    let first = next_line();
    assert!(first["address"].as_str().unwrap().starts_with("127.0.0.1:"));

    let join =
        || manopla().args(["join", first["code"].as_str().unwrap(), "--bot", "--json"]).output();
    let guests =
        std::thread::scope(|scope| [scope.spawn(join), scope.spawn(join)].map(|it| it.join()));
    let guests =
        guests.map(|it| serde_json::from_slice::<Value>(&it.unwrap().unwrap().stdout).unwrap());
    let last = next_line();
    assert!(last["won"] == true && guests.iter().all(|it| *it == last), "{last} {guests:?}");
    assert!(host.0.wait().unwrap().success());
    assert!(
        manopla().arg("replay").arg(&replay).arg("--verify").output().unwrap().status.success()
    );
}

#[test]
fn a_wrong_code_fails_with_the_reason() {
    let output = manopla().args(["join", "7K2M-44", "--bot"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("a letter is wrong or missing"));
}
