use serde_json::{Value, json};

use crate::{Run, Workdir, assert_says, sample_bytes, sample_text};

#[test]
fn help_version_and_wrong_usage() {
    let dir = Workdir::new();
    assert_says(&dir.run("--help").succeeds(), "Examples:");
    assert_says(&dir.run("--version").succeeds(), env!("CARGO_PKG_VERSION"));
    assert_eq!(dir.run("convert only-one.map").status, Some(2));
    dir.run("tiles absent.map").fails_with("absent.map: can't be read");
}

#[test]
fn tiles_prints_the_derived_layer() {
    let dir = Workdir::new();
    dir.write("a.txt", "###\n#..\n#..");
    let out = dir.run("tiles a.txt").succeeds();
    let rows: Vec<Vec<_>> = out.lines().map(|line| line.split(' ').collect()).collect();
    assert!(rows.len() == 32 && rows.iter().all(|row| row.len() == 32));
    let corner: Vec<_> = rows[..3].iter().map(|row| row[..3].join(" ")).collect();
    assert_eq!(corner, ["w6 w10 w10", "w5 f3 f0", "w5 f7 f6"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let dir = Workdir::new();
    dir.write("a.txt", "@X");
    let mut command = dir.command("tiles a.txt");
    command.stdout(std::io::pipe().unwrap().1);
    let run = Run::of(command);
    assert_eq!((run.status, &*run.err), (Some(0), ""));
}

#[test]
fn convert_draws_a_map_512_pixels_square() {
    let dir = Workdir::new();
    dir.write("a.txt", "#####\n#@..#\n#####");
    dir.run("convert a.txt a.png").succeeds();
    dir.write("a.txt", "#####\n#@.k#\n#####");
    dir.run("convert a.txt b.png").succeeds();
    let [bare, keyed] =
        ["a.png", "b.png"].map(|name| image::open(dir.path(name)).unwrap().into_rgba8());
    assert_eq!(bare.dimensions(), (512, 512));
    let changed = keyed.enumerate_pixels().filter(|&(x, y, pixel)| pixel != bare.get_pixel(x, y));
    let mut cells: Vec<_> = changed.map(|(x, y, _)| (x / 16, y / 16)).collect();
    cells.dedup();
    assert_eq!(cells, [(3, 1)]);
}

#[test]
fn convert_turns_xml_into_json_or_a_folder() {
    let dir = Workdir::new();
    dir.write("a.xml", sample_bytes("locations.xml"));
    dir.run("convert a.xml a.json").succeeds();
    assert_eq!(dir.text("a.json"), sample_text("locations.json"));
    dir.run("convert a.xml new/").succeeds();
    assert_eq!(dir.text("new/locations.json"), sample_text("locations.json"));
    dir.run("convert a.xml new/").fails_with("isn't empty");
    dir.run("convert a.xml a.png").fails_with("an adventure converts to");
}

#[test]
fn convert_refuses_what_it_cannot_read_and_writes_nothing() {
    let dir = Workdir::new();
    dir.write("a.json", r#"[{"id": 1, "exits": [{"direction": 13, "destination": 1}]}]"#);
    dir.run("convert a.json b.json").fails_with("a.json: line 1, column 36: direction is 13");
    assert!(!dir.path("b.json").exists());
    dir.write("a.txt", "@X");
    dir.run("convert a.txt absent/a.map").fails_with("a.map: can't be written");
}

#[test]
fn an_authors_text_stays_text() {
    let dir = Workdir::new();
    let name = "\"]; 9 -> 9 [\\N\u{1b}[2J\u{9b}\n";
    dir.write("a.json", json!([{"id": 1, "name": name, "exits": {"up": 2}}]).to_string());
    dir.run("convert a.json a.dot").succeeds();
    assert_says(&dir.text("a.dot"), r#"1 [label="1 \"]; 9 -> 9 [\\N [2J ", penwidth=3];"#);
    assert_says(&dir.text("a.dot"), "1 -> 2 [label=\"up\"];");
    for run in [dir.run("check a.json"), dir.run("check a.json --json")] {
        assert_says(&run.out, "[2J");
        assert!((run.out + &run.err).chars().all(|letter| letter == '\n' || !letter.is_control()));
    }
}

#[test]
fn check_lists_every_problem_and_fails_on_an_error() {
    let dir = Workdir::new();
    dir.write("bare.txt", "..");
    assert_says(&dir.run("check bare.txt").succeeds(), "0 errors, 2 warnings");

    dir.write("cut.map", [2, 0]);
    let exits = json!([{"direction": 1, "destination": 9}, {"direction": 13, "destination": 1}]);
    let rooms = json!([{"id": 1, "exits": exits}, {"id": 1}, {"id": 2, "map": "no.map", "picture": "no.png"}]);
    dir.write("a.json", rooms.to_string());
    let run = dir.run("check cut.map a.json --json");
    let report: Value = serde_json::from_str(&run.out).unwrap();
    let found = report["problems"].as_array().unwrap().iter();
    let found: Value =
        found.map(|it| json!([it["file"], it["severity"], it["code"], it["location"]])).collect();
    let expected = json!([
        ["cut.map", "error", "unreadable", null],
        ["a.json", "error", "unreadable", 1],
        ["a.json", "error", "unreadable", 2],
        ["a.json", "warning", "missing-picture", 2],
        ["a.json", "error", "duplicate-id", 1],
        ["a.json", "error", "dangling-exit", 1],
        ["a.json", "warning", "unreachable", 2],
    ]);
    assert_eq!(found, expected);
    run.fails_with("cut.map: byte 2");
}
