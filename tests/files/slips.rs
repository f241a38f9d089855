//! Adventures as people type them: each gets the right reading, or a message that names the cause.

use manopla::{Destination, LocationId, Music, load_adventure, read_adventure};
use serde_json::{Value, json};

use crate::{Workdir, assert_says, utf16};

/// The messages of `check` that have this code.
fn reported(dir: &Workdir, path: &str, code: &str) -> Vec<String> {
    let report: Value =
        serde_json::from_str(&dir.run(&format!("check {path} --json")).out).unwrap();
    let problems = report["problems"].as_array().unwrap().iter().filter(|it| it["code"] == code);
    problems.map(|it| it["message"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_field_one_slip_from_ours_is_named_with_the_one_that_was_meant() {
    let dir = Workdir::new();
    let place = |fields: &str| format!("[{{id: 1, {fields}}}]");
    let wrapped = |fields: &str| format!("{{{fields}, locations: [{{id: 1}}]}}");
    for (file, text, written, meant) in [
        ("locations.json", wrapped("items: [{id: 'key', loction: 1}]"), "loction", "location"),
        ("locations.json", wrapped("itmes: []"), "itmes", "items"),
        ("locations.json", place("ambient_ligth: 0"), "ambient_ligth", "ambientLight"),
        ("locations.json", place("nroth: 1"), "nroth", "north"),
        (
            "locations.json",
            place("exits: [{direction: 1, destination: 1, require: 'a'}]"),
            "require",
            "requires",
        ),
        ("locations.json", place("descriptions: [{lightSorce: 0}]"), "lightSorce", "lightSource"),
        ("locations.json", "<location><id>1</id><nmae>A</nmae></location>".into(), "nmae", "name"),
        (
            "locations.json",
            "<location><id>1</id><suoth>1</suoth></location>".into(),
            "suoth",
            "south",
        ),
        ("adventure.json", "{strat: 1}".into(), "strat", "start"),
        ("death_infos.json", "[{id: -1, knid: 'end'}]".into(), "knid", "kind"),
        ("rules.json", "[{on: 'look', iff: [{flag: 'a'}]}]".into(), "iff", "if"),
    ] {
        dir.write("locations.json", "[{id: 1}]");
        let path = dir.write(file, &text);
        let said = reported(&dir, ".", "ignored-field");
        assert_eq!(said.len(), 1, "{text}");
        assert_says(&said[0], &format!("\"{written}\" is ignored: was \"{meant}\" meant?"));
        std::fs::remove_file(path).unwrap();
    }
    dir.write("rules.json", "");
    assert_says(&reported(&dir, ".", "ignored-field")[0], "the file is empty");
    let error = read_adventure(place("exits: [{direction: 1, destinaton: 1}]").as_bytes());
    assert_says(&error.unwrap_err().to_string(), "no \"destination\", only \"destinaton\"");
}

#[test]
fn an_exit_beside_the_list_is_remarked_on_by_every_command() {
    let dir = Workdir::new();
    dir.write("a.json", "[{id: 1, north: 2, east: 2, up: 0, exits: {e: 2}}, {id: 2}]");
    let warning =
        "a.json: line 1, column 10: \"north\" is ignored, because there is a list of \"exits\"";
    assert_eq!(reported(&dir, "a.json", "ignored-field").len(), 1);
    assert_says(&dir.run("check a.json").out, warning);
    assert_says(&dir.run("convert a.json b.json").err, warning);
    assert_says(&dir.run("play a.json --text --from 1").err, warning);
}

#[test]
fn the_fields_of_other_engines_are_not_remarked_on() {
    let dir = Workdir::new();
    let fields = "if: 'a', rules: [], scenery: [], exterior: true, town: 'Vic', x: 3";
    let location = format!(
        "{{{fields}, name: 'A', names: [], exits: [{{direction: 1, destination: 1, {fields}}}]}}"
    );
    dir.write("a.json", format!("{{{fields}, locations: {{1: {location}}}}}"));
    assert_eq!(dir.run("check a.json").succeeds(), "0 errors, 0 warnings\n");
}

#[test]
fn convert_numbers_locations_that_go_by_name() {
    let dir = Workdir::new();
    for text in [
        "{start: {name: 'Hall', exits: {north: 'Attic'}}, Attic: {exits: {south: 'start'}}}",
        "[{id: 'hall', name: 'Hall', north: 'Attic'}, {id: 'Attic', exits: [{direction: 's', destination: 'hall'}]}]",
        "[{id: 1, name: 'Hall', exits: {n: {destination: 'Attic'}}}, {id: 'Attic', south: 1}]",
        "<locations><location id='h' name='Hall' north='a'/><location id='a' name='Attic' south='h'/></locations>",
    ] {
        dir.write("a.json", text);
        let expected = "[{id: 1, name: 'Hall', north: 2}, {id: 2, name: 'Attic', south: 1}]";
        for output in ["b.json", "b/"] {
            dir.run(&format!("convert a.json {output}")).succeeds();
            assert_eq!(
                load_adventure(dir.path(output)),
                read_adventure(expected.as_bytes()),
                "{text}"
            );
        }
        std::fs::remove_dir_all(dir.path("b")).unwrap();
    }

    dir.write(
        "a.json",
        "{start: 'b', items: [{id: 'key', location: 'a'}], rooms: {a: {up: -1}, b: {up: 'a'}}}",
    );
    assert_says(&dir.run("check a.json").out, "`manopla convert` numbers");
    dir.run("convert a.json c/").succeeds();
    let adventure = load_adventure(dir.path("c")).unwrap();
    assert_eq!(
        (adventure.start, adventure.items[0].location),
        (Some(LocationId(2)), Some(LocationId(1)))
    );
    dir.write("a.json", "{hall: {north: 'atic'}, attic: {south: 'hall'}}");
    dir.run("convert a.json c.json").fails_with("north is 'atic'");
}

#[test]
fn a_conversion_keeps_every_tag() {
    let dir = Workdir::new();
    dir.write(
        "a.xml",
        r#"<location><id>1</id><note>one</note><note>two</note><note by="me">three</note>
           <music>caves</music><descriptions>Hello</descriptions><exits north="1"/></location>"#,
    );
    assert_says(&dir.run("convert a.xml a.json").err, "<descriptions> is ignored");
    let written: Value = serde_json::from_slice(&dir.read("a.json")).unwrap();
    assert_eq!(written[0]["note"], json!(["one", "two", {"by": "me", "#text": "three"}]));
    assert_eq!(written[0]["xml-descriptions"], "Hello");
    let location = &load_adventure(dir.path("a.json")).unwrap().locations[0];
    assert_eq!(location.music, Some(Music::Caves));
    assert_eq!(location.exits[0].destination, Destination::Location(LocationId(1)));
}

#[test]
fn a_regional_language_serves_where_the_general_one_is_missing() {
    let text = "[{id: 1, name: {fr: 'Cour', en_GB: 'Yard', 'es-ES': 'Patio', 'ca-AD': 'Era', ca: 'Pati'}}]";
    let name = &read_adventure(text.as_bytes()).unwrap().locations[0].name;
    assert_eq!(
        ["es", "ca", "en", "e"].map(|code| name.get(code)),
        ["Patio", "Pati", "Yard", "Yard"]
    );
}

#[test]
fn check_says_when_a_file_is_not_utf_8() {
    let dir = Workdir::new();
    let text = "[{id: 1, name: 'Cañón'}]";
    for (bytes, encoding) in [
        (text.as_bytes().to_vec(), None),
        (format!("\u{feff}{text}").into_bytes(), None),
        (text.chars().map(|letter| letter as u8).collect(), Some("Windows-1252")),
        (utf16(text, u16::to_le_bytes), Some("UTF-16")),
        (utf16(&format!("\u{feff}{text}"), u16::to_be_bytes), Some("UTF-16")),
    ] {
        dir.write("a.json", bytes);
        let said = reported(&dir, "a.json", "not-utf-8");
        let named = said.iter().map(|it| it.trim_start_matches("a.json was read as "));
        assert!(named.filter_map(|it| it.split('.').next()).eq(encoding), "{said:?}");
    }
    dir.write("a.json", "[{id: 1, map: 'a.txt'}]");
    dir.write("a.txt", utf16("@.X", u16::to_le_bytes));
    for path in ["a.json", "a.txt"] {
        assert_says(&reported(&dir, path, "not-utf-8")[0], "a.txt was read as UTF-16");
    }
}
