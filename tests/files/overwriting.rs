//! Nothing is overwritten unless that is what the user meant.

use crate::{Workdir, sample_bytes, sample_text};

#[track_caller]
fn keeps(dir: &Workdir, file: &str, command: &str, reason: &str) {
    let before = dir.read(file);
    dir.run(command).fails_with(reason);
    assert_eq!(dir.read(file), before);
}

#[test]
fn a_recording_replaces_only_a_recording() {
    let dir = Workdir::new();
    dir.write("a.txt", "@X");
    dir.write("a.json", sample_bytes("locations.json"));
    let reason = "a recording replaces only a recording";
    keeps(&dir, "a.txt", "autoplay a.txt --record a.txt", reason);
    keeps(&dir, "a.json", "play a.json --text --record ./a.json", reason);
    keeps(&dir, "a.json", "play a.txt --record a.json", reason);

    dir.write("empty", "");
    dir.write("cut.json", &sample_bytes("mill-1.replay")[..100]);
    for file in ["new", "new", "empty", "cut.json"] {
        dir.run(&format!("autoplay a.txt --record {file}")).succeeds();
        dir.run(&format!("replay {file} --verify")).succeeds();
    }
}

#[test]
fn an_export_for_tiled_replaces_only_an_export() {
    let dir = Workdir::new();
    dir.write("a.txt", "@X");
    dir.write("foreign.tmx", sample_bytes("maps/foreign.tmx"));
    let notes = r#"<objectgroup name="notes"/></map>"#;
    dir.write("noted.tmx", sample_text("maps/export-1.tmx").replace("</map>", notes));
    for file in ["foreign.tmx", "noted.tmx"] {
        keeps(&dir, file, &format!("convert {file} {file}"), "layers or tiles from Tiled");
        keeps(&dir, file, &format!("convert a.txt {file}"), "--force");
        keeps(&dir, file, &format!("generate {file} --seed 1"), "layers or tiles from Tiled");
    }
    for command in ["a.txt b.tmx", "a.txt b.tmx", "b.tmx b.tmx", "a.txt noted.tmx --force"] {
        dir.run(&format!("convert {command}")).succeeds();
    }
    dir.run("convert a.txt c.tileset.png").succeeds();
    keeps(&dir, "c.tileset.png", "convert a.txt c.tmx", "this is another picture");
}

#[test]
fn a_list_of_locations_replaces_only_a_bare_list() {
    let dir = Workdir::new();
    dir.write("old.xml", sample_bytes("locations.xml"));
    for (file, text, reason) in [
        ("a.json", "[{\"id\": 1} // the yard\n]", "comments would be lost"),
        ("a.json", r#"{"title": "T", "locations": [{"id": 1}]}"#, "something other"),
        ("a.json", r#"{"by": "Ana", "locations": [{"id": 1}]}"#, "something other"),
    ] {
        dir.write(file, text);
        keeps(&dir, file, "convert a.json a.json", reason);
        keeps(&dir, file, "convert old.xml a.json", reason);
    }
    dir.run("convert old.xml a/").succeeds();
    dir.write("a/death_infos.json", r#"[{"id": -1}]"#);
    for file in ["a/adventure.json", "a/death_infos.json"] {
        keeps(&dir, file, &format!("convert old.xml {file}"), "something other");
    }
    dir.run("convert old.xml a/locations.json").succeeds();

    dir.write("b.json", r#"{"rooms": [{"id": 1, "name": "a // b", "mood": "grey"}]}"#);
    dir.run("convert b.json b.json").succeeds();
    assert!(dir.text("b.json").starts_with('[') && dir.text("b.json").contains("grey"));
}
