//! Saving what was read: nothing is lost, and nothing changes but what the author changed.

use proptest::prelude::*;

use super::*;
use crate::model::*;
use crate::testing::seeded;

const SAMPLE: &str = include_str!("../../../tests/samples/adventure-1/locations.json");

const MESSY: &str = "// My cave\r\n{ Rooms : [ // first\r\n\t{ 'ID': \"4\", Name: 'A', // short\r\n\t  \
    exits: [ {direction: \"Norte\", destination: 7.0,}, null ] , x: 0x10 },\r\n\r\n\t/* second */ \
    {\"id\":7,\"exits\":{\"s\":4},\"music\":\"theme.ogg\",\"card\":[ ]}, // last\r\n\t{id: 9, north: 4},\r\n], }";

fn mend(text: &str) -> Adventure {
    let mut partial = PartialAdventure::default();
    partial.add(File::Locations, None, text.as_bytes().into()).unwrap();
    partial.adventure
}

fn saved(adventure: &Adventure) -> String {
    write_files(adventure, Shape::Lone).remove(0).1
}

fn edited(text: &str, edit: impl FnOnce(&mut Adventure)) -> String {
    let mut adventure = mend(text);
    edit(&mut adventure);
    saved(&adventure)
}

fn way(direction: Direction, id: u32) -> Exit {
    Exit::new(direction, Destination::Location(LocationId(id)))
}

#[test]
fn an_unchanged_file_is_the_same_text() {
    let others = [
        "[]",
        "[ /* none */ ]\n\n",
        "```json\n[{\"id\":1}]\n```\n",
        r#"{"meta": 1, "data": {"list": [{"id": 1}]}}"#,
        r#"{"1": {"name": "A"}, "2": {"descriptions": {"0": "Dark"}}}"#,
        r#"{"id": 1, "exits": {"direction": 1, "destination": 1}}"#,
        r#"[{"id": 1, "id": 1, "name": "A", "name": "B", "exits": [{"direction": 13}]}, 5]"#,
    ];
    for text in [SAMPLE, MESSY].into_iter().chain(others) {
        assert_eq!(saved(&mend(text)), text);
    }
}

#[test]
fn changing_a_value_changes_only_that_value() {
    let renamed = edited(SAMPLE, |it| {
        it.locations[0].name =
            Text::ByLanguage(vec![("en".into(), "Yard".into()), ("es".into(), "Era".into())]);
        it.locations[1].id = LocationId(8);
    });
    assert_eq!(renamed, SAMPLE.replace("Patio", "Era").replace("\"id\": 7", "\"id\": 8"));
    assert_eq!(
        edited(MESSY, |it| it.locations[0].name = "B".into()),
        MESSY.replace("'A'", "\"B\"")
    );
}

#[test]
fn what_is_added_looks_like_its_neighbours() {
    let drip = r#""sound": "drip"}"#;
    let longer = edited(SAMPLE, |it| it.locations[0].exits.push(way(Direction::East, 7)));
    let line = r#"      {"direction": 3, "destination": 7, "description": ""}"#;
    assert_eq!(longer, SAMPLE.replace(drip, &format!("{drip},\n{line}")));

    let tabs = "[\r\n\t{\r\n\t\t\"id\": 1\r\n\t}\r\n]\r\n";
    let added =
        edited(tabs, |it| it.locations.push(Location { id: LocationId(2), ..Location::default() }));
    let fields =
        "\"id\": 2,\r\n\t\t\"name\": \"\",\r\n\t\t\"description\": \"\",\r\n\t\t\"exits\": []";
    assert_eq!(added, tabs.replace("\t}", &format!("\t}},\r\n\t{{\r\n\t\t{fields}\r\n\t}}")));
}

#[test]
fn unknown_fields_and_comments_move_with_their_record() {
    let text = "[\n  // one\n  {\"id\": 1, \"x\": 1}, // after one\n  {\"y\": 2, \"id\": 2}\n]";
    let swapped = "[\n  {\"y\": 2, \"id\": 2},\n  // one\n  {\"id\": 1, \"x\": 1} // after one\n]";
    assert_eq!(edited(text, |it| it.locations.reverse()), swapped);
    assert_eq!(edited(text, |it| _ = it.locations.remove(0)), "[\n  {\"y\": 2, \"id\": 2}\n]");

    let moved = edited(SAMPLE, |it| {
        let exit = it.locations[0].exits.remove(1);
        it.locations[1].exits.push(exit);
    });
    assert!(moved.find("\"sound\": \"drip\"") > moved.find("Too dark."));
}

#[test]
fn an_unreadable_value_stays_until_it_is_given_up() {
    let text =
        r#"[{"id": 1, "ambientLight": "dim", "exits": [{"direction": 13, "destination": 1}]}]"#;
    assert!(read(text.as_bytes()).is_err());
    let mut adventure = mend(text);
    assert_eq!(adventure.unread.len(), 2);
    assert_eq!(adventure.unread[1].problem.location, Some(LocationId(1)));

    adventure.locations[0].id = LocationId(2);
    assert_eq!(saved(&adventure), text.replace("\"id\": 1", "\"id\": 2"));
    adventure.unread.clear();
    assert_eq!(saved(&adventure), r#"[{"id": 2, "exits": []}]"#);
}

#[test]
fn a_lone_file_that_gains_a_title_keeps_it() {
    for text in [SAMPLE, MESSY, r#"{"data": [{"id": 1}]}"#, r#"{"1": {"name": "A"}}"#] {
        let mut adventure = mend(text);
        adventure.title = "Caves".into();
        assert_eq!(mend(&saved(&adventure)), adventure);
    }
}

#[test]
fn the_tidy_form_keeps_unknown_fields_in_their_order() {
    let text =
        r#"[{"Z": 123456789012345678901234567890, "ID": "4", "a": {"b": null}, "north": 4}]"#;
    let tidy: String = write(&mend(text)).split_whitespace().collect();
    let exits = r#""exits":[{"direction":1,"destination":4,"description":""}]"#;
    assert_eq!(
        tidy,
        format!(r#"[{{"Z":123456789012345678901234567890,"id":4,"a":{{"b":null}},{exits}}}]"#)
    );
}

/// Changes `adventure` in one of the ways that the editor can.
fn edit(adventure: &mut Adventure, (kind, pick, words): (u8, usize, String)) {
    let locations = &mut adventure.locations;
    let (index, id) = (pick % locations.len(), pick as u32 + 1);
    let (text, direction) = (Text::Plain(words.clone()), Direction::ALL[pick % 12]);
    let location = &mut locations[index];
    match kind {
        0 => location.name = text,
        1 => location.description = Text::ByLanguage(vec![("ca".into(), words)]),
        2 => location.exits.insert(0, way(direction, id)),
        3 => _ = location.exits.pop(),
        4 => location.exits.iter_mut().for_each(|exit| exit.refusal = text.clone()),
        5 => location.id = LocationId(id),
        6 => (location.music, location.card) = (Some(Music::Fire), Some(Card { x: -1, y: 2 })),
        7 => (location.music, location.map, location.ambient_light) = (None, None, Light::DAY),
        8 => location.descriptions.push(LitDescription::default()),
        9 => locations.push(locations[index].clone()),
        10 => locations.swap(0, index),
        11 if locations.len() > 1 => _ = locations.remove(index),
        12 => {
            adventure.items.push(Item { id: ItemId(id.to_string()), name: text, ..Item::default() })
        }
        13 => adventure.endings.push(Ending { id: EndingId(id), text, ..Ending::default() }),
        _ => (adventure.title, adventure.start) = (text, Some(LocationId(id))),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_edits_read_back_the_same(
        text in prop::sample::select(vec![SAMPLE, MESSY, r#"{"1": {"name": "A"}}"#, r#"{"data": [{"id": 1}]}"#]),
        shape in prop::sample::select(vec![Shape::Lone, Shape::Folder]),
        edits in prop::collection::vec((0..15_u8, 0..50_usize, "[a-zñ\"\\\\/\n ]{0,6}"), 0..8),
    ) {
        let mut adventure = mend(text);
        edits.into_iter().for_each(|step| edit(&mut adventure, step));
        let mut partial = PartialAdventure::default();
        for (file, text) in write_files(&adventure, shape) {
            partial.add(file, None, text.as_bytes().into()).unwrap();
        }
        prop_assert_eq!(partial.adventure, adventure);
    }
}

#[test]
fn a_terse_list_has_a_line_for_each_record_and_no_empty_field() {
    let exits = vec![way(Direction::North, 2), Exit::new(Direction::Up, Destination::Nowhere)];
    let location = Location { id: LocationId(1), exits, ..Location::default() };
    let spot = crate::format::json::layout::Spot::top("").terse();
    let text = patch::Writer::Tidy.list(std::slice::from_ref(&location), None, &spot);
    let line = r#"{"id":1,"exits":[{"direction":1,"destination":2},{"direction":11}]}"#;
    assert_eq!(text, format!("[\n  {line}\n]"));
    assert_eq!(mend(&text).locations, [location]);
}

#[test]
fn an_author_or_cover_of_another_shape_is_kept_and_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let header = r#"{"title": "A", "author": ["Ana", 2], "cover": {"by": "Pau"}, "blurb": "B"}"#;
    std::fs::write(folder.path().join("adventure.json"), header).unwrap();
    std::fs::write(folder.path().join("locations.json"), r#"[{"id": 1}]"#).unwrap();
    let mut adventure = crate::format::load_adventure(folder.path()).unwrap();
    assert_eq!((adventure.about.blurb.get("en"), &adventure.about.cover), ("B", &None));
    adventure.title = "C".into();
    crate::format::save_adventure(folder.path(), &adventure).unwrap();
    let saved = std::fs::read_to_string(folder.path().join("adventure.json")).unwrap();
    assert_eq!(saved, header.replace(r#""A""#, r#""C""#));
}
