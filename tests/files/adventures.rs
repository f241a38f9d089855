use manopla::{
    Adventure, Destination, Direction, EndingId, EndingKind, Icon, Light, LocationId,
    load_adventure, read_adventure, save_adventure, write_locations,
};

use crate::{Workdir, assert_says, sample, sample_bytes, sample_text, utf16};

fn clean() -> Adventure {
    load_adventure(sample("locations.json")).unwrap()
}

#[track_caller]
fn assert_clean(bytes: impl AsRef<[u8]>) {
    let shown = String::from_utf8_lossy(bytes.as_ref());
    assert_eq!(read_adventure(bytes.as_ref()), Ok(clean()), "{shown}");
}

#[test]
fn the_frozen_folder_opens_with_every_field() {
    let adventure = load_adventure(sample("adventure-1")).unwrap();
    assert_eq!((adventure.title.get("es"), adventure.start), ("El pozo", Some(LocationId(4))));
    let [yard, cellar] = &adventure.locations[..] else { panic!("two locations") };
    assert_eq!(yard.exit(Direction::North).unwrap().destination, Destination::Ending(EndingId(1)));
    assert_eq!((yard.ambient_light, cellar.ambient_light), (Light::DAY, Light::DARK));
    assert_eq!(
        (cellar.map.as_deref(), cellar.descriptions[1].light),
        (Some("cellar.txt"), Light::LAMP)
    );

    let gate = cellar.exit(Direction::Exit).unwrap();
    let lamp = adventure.item(gate.requires.as_ref().unwrap()).unwrap();
    assert_eq!(
        (gate.refusal.get("en"), lamp.icon, lamp.location),
        ("Too dark.", Icon::Lamp, Some(cellar.id))
    );
    assert_eq!((&*lamp.aliases[0], lamp.marker.unwrap().number()), ("lantern", 1));
    assert_eq!(adventure.ending(EndingId(2)).unwrap().kind, EndingKind::End);
}

#[test]
fn saving_gives_the_same_files() {
    let dir = Workdir::new();
    save_adventure(dir.path("copy"), &load_adventure(sample("adventure-1")).unwrap()).unwrap();
    for name in ["adventure.json", "locations.json", "death_infos.json"] {
        assert_eq!(dir.text(&format!("copy/{name}")), sample_text(&format!("adventure-1/{name}")));
    }
    assert_eq!(write_locations(&clean()), sample_text("locations.json"));
}

#[test]
fn every_encoding_gives_the_same_text() {
    assert_eq!(clean().locations[0].description.get("es"), "Un río “frío” & hondo.");
    for name in ["locations.json", "locations.xml"] {
        let text = sample_text(name);
        for text in [text.clone(), format!("\u{feff}{text}"), text.replace('\n', "\r\n")] {
            assert_clean(&text);
            assert_clean(utf16(&text, u16::to_le_bytes));
            assert_clean(utf16(&text, u16::to_be_bytes));
        }
        assert_clean(encoding_rs::WINDOWS_1252.encode(&text).0);
        assert_clean(text.replace("UTF-8", "ISO-8859-1"));
    }
}

#[test]
fn json_is_read_as_it_was_meant() {
    assert_clean(sample_bytes("locations-loose.json"));
    let text = sample_text("locations.json");
    for (from, to) in [
        ("\"id\": 4", "\"ID\": \"4\""),
        ("\"direction\": 8", "\"direction\": \"SO\""),
        ("\"direction\": 8", "\"direction\": \"sud-oest\""),
        ("\"direction\": 12", "\"direction\": \" Down \""),
        ("\"description\": \"\"\n", "\n"),
        ("\"description\": \"\"", "\"description\": null"),
        ("ñ", "\\u00f1"),
    ] {
        assert!(text.contains(from));
        assert_clean(text.replace(from, to));
    }
    for wrapper in [r#"{"locations": @}"#, r#"{"n": 2, "data": {"all": @}}"#, "```json\n@```"] {
        assert_clean(wrapper.replace('@', &text));
    }
}

#[test]
fn xml_is_read_as_it_was_meant() {
    let text = sample_text("locations.xml");
    for (from, to) in [
        ("<north>4</north>", "<NORTH>\n 4 </North>"),
        ("<south>0</south>", "<south/><!-- none --><east> </east>"),
        ("<southwest>1</southwest>", "<exits><south_west>1</south_west></exits>"),
        ("<location>\n    <id>4</id>", "<location id=\"4\">"),
        ("Cañón", "<![CDATA[Cañón]]>"),
        ("ñ", "&#241;"),
        ("&amp;", "&"),
        ("<locations>", "\n<!DOCTYPE locations><locations xmlns=\"urn:any\">"),
    ] {
        assert!(text.contains(from));
        assert_clean(text.replace(from, to));
    }
    assert_clean(text.replace("<locations>", "<game><locations>") + "</game>");
}

#[test]
fn unknown_tags_survive_into_json() {
    let text = sample_text("locations.xml").replace("<id>4</id>", "<id>4</id><Smell>fish</Smell>");
    assert_says(&write_locations(&read_adventure(text.as_bytes()).unwrap()), r#""Smell": "fish""#);
}

#[test]
fn what_is_broken_or_ambiguous_gets_a_line_and_a_cause() {
    for (text, message) in [
        ("", "line 1, column 1: the file is empty"),
        ("[{\"id\": 1}\n {\"id\": 2}]", "line 2, column 2: expected `,` or `]`, but found `{`"),
        ("[{\"id\": 1,", "still open"),
        ("[{\"name\": \"é\"}, {\"id\": 1}]", "line 1, column 2: this location has no \"id\""),
        ("[{\"name\": \"é\", \"id\": -4}]", "line 1, column 22: id is -4, but must be"),
        (r#"[{"id": "1.000"}]"#, "id is \"1.000\""),
        (r#"[{"id": 1, "name": {"en": "A", "EN": "B"}}]"#, "one string per language"),
        (r#"[{"id": 1, "ID": 2}]"#, "\"id\" is given twice"),
        (r#"[{"id": 1, "exits": [{"direction": 13, "destination": 1}]}]"#, "direction is 13"),
        (r#"[{"id": 1, "exits": [{"direction": 1, "destino": 1}]}]"#, "has no \"destination\""),
        (r#"[{"id": 1, "exits": "north"}]"#, "makes no exit"),
        (r#"{"version": 7, "locations": []}"#, "adventure version 7 is newer than 2"),
        (r#"{"title": "No rooms"}"#, "no list of \"locations\""),
        ("42", "expected a list"),
        ("<locations>\n<location></locations>", "line 2, column 11: expected </location>"),
        ("<locations><location><name>A</name></location></locations>", "has no <id>"),
        ("<location><id>1</id>\n<up>far</up></location>", "line 2, column 1: <up> is far"),
        ("<location><id>1</id><up to=\"2\"/></location>", "goes between <up> and </up>"),
        ("<!DOCTYPE a [<!ENTITY e \"1\">]><location><id>&e;</id></location>", "&e; isn't a known"),
        ("<html></html>", "expected <locations>"),
    ] {
        assert_says(&read_adventure(text.as_bytes()).unwrap_err().to_string(), message);
    }
    let mixed = read_adventure(b"[\"\xc3\xb1\",\n\"\xf1\"]").unwrap_err();
    assert_says(&mixed.to_string(), "line 2, column 2: the text is UTF-8 up to here");
}
