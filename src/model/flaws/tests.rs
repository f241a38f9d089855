use super::*;
use crate::model::{Ending, Marker, at};
use Direction::{Down, East, North, South};

fn to(direction: Direction, id: u32) -> Exit {
    Exit::new(direction, Destination::Location(LocationId(id)))
}

fn room(id: u32, exits: impl Into<Vec<Exit>>) -> Location {
    Location { id: LocationId(id), exits: exits.into(), ..Location::default() }
}

fn graph(locations: impl Into<Vec<Location>>) -> Bundle {
    let adventure = Adventure { locations: locations.into(), ..Adventure::default() };
    Bundle { adventure, ..Bundle::default() }
}

/// Location 1 is `drawing`, and its `exits` are all that there is.
fn dungeon(drawing: &str, exits: impl Into<Vec<Exit>>) -> Bundle {
    let mut bundle = graph([Location { map: Some("a.map".into()), ..room(1, exits) }]);
    bundle.maps.insert("a.map".into(), Map::drawn(drawing));
    bundle
}

fn codes(bundle: &Bundle) -> Vec<Code> {
    of_adventure(bundle).iter().map(|problem| problem.code).collect()
}

#[test]
fn a_map_needs_one_start_an_exit_and_partners_for_its_pads_and_traps() {
    let found = |drawing| {
        of_map(&Map::drawn(drawing)).iter().map(|it| (it.code, it.cell)).collect::<Vec<_>>()
    };
    assert_eq!(found("@T^=TX"), []);
    assert_eq!(found(".."), [(Code::NoStart, None), (Code::NoExit, None)]);
    assert_eq!(found("@@X"), [(Code::ManyStarts, Some(at(1, 0)))]);
    assert_eq!(found("@TX"), [(Code::LoneTransporter, Some(at(1, 0)))]);
    assert_eq!(found("@^-X"), [(Code::LoneTrap, Some(at(1, 0))), (Code::LoneTrap, Some(at(2, 0)))]);
}

#[test]
fn gaps_loops_and_one_way_exits_are_legal() {
    assert_eq!(codes(&graph([room(90, [to(North, 90)]), room(3, [to(East, 90)])])), []);
}

#[test]
fn a_dangling_exit_names_both_ends() {
    let problems =
        of_adventure(&graph([Location { name: "Farm".into(), ..room(1, [to(North, 99)]) }]));
    let message = "the north exit of location 1 (Farm) leads to location 99, which doesn't exist";
    assert_eq!(problems, [Problem::new(Code::DanglingExit, message).in_location(LocationId(1))]);
}

#[test]
fn ids_of_each_kind_must_differ() {
    let win = Exit::new(Down, Destination::Ending(EndingId(1)));
    let mut bundle = graph([room(1, [win]), room(1, [])]);
    bundle.adventure.endings =
        vec![Ending { id: EndingId(1), kind: EndingKind::End, ..Ending::default() }; 2];
    bundle.adventure.items = vec![Item::default(); 2];
    assert_eq!(codes(&bundle), [Code::DuplicateId; 3]);
    assert_eq!(codes(&graph([room(1, [to(North, 1), to(North, 1)])])), [Code::DuplicateExit]);
}

#[test]
fn reach_is_counted_from_the_start() {
    let mut bundle = graph([room(1, [to(North, 2)]), room(2, [])]);
    assert_eq!(codes(&bundle), []);
    bundle.adventure.start = Some(LocationId(2));
    assert_eq!(codes(&bundle), [Code::Unreachable]);
    assert_eq!(of_adventure(&bundle)[0].location, Some(LocationId(1)));
    bundle.adventure.start = Some(LocationId(3));
    assert_eq!(codes(&bundle), [Code::MissingStart]);
    assert_eq!(codes(&graph([])), [Code::NoLocations]);
}

#[test]
fn a_death_is_declared_warned_of_and_used() {
    let mut bundle = graph([room(1, [Exit::new(Down, Destination::Ending(EndingId(1)))])]);
    assert_eq!(codes(&bundle), [Code::UndeclaredEnding, Code::UnwarnedDeath]);
    bundle.adventure.endings =
        [1, 2].map(|id| Ending { id: EndingId(id), ..Ending::default() }).into();
    bundle.adventure.locations[0].exits[0].description = "A long drop.".into();
    assert_eq!(codes(&bundle), [Code::UnusedEnding]);
}

#[test]
fn the_graph_and_the_map_have_the_same_exits() {
    assert_eq!(codes(&dungeon("N@", [to(North, 1)])), []);
    let problems = of_adventure(&dungeon("N@", [to(South, 1)]));
    let found: Vec<_> = problems.iter().map(|problem| (problem.code, problem.cell)).collect();
    assert_eq!(found, [(Code::ExitWithoutCell, None), (Code::CellWithoutExit, Some(at(0, 0)))]);
}

#[test]
fn a_shared_map_is_reported_once() {
    let mut bundle = dungeon("N.", [to(North, 2)]);
    bundle
        .adventure
        .locations
        .push(Location { map: Some("a.map".into()), ..room(2, [to(North, 1)]) });
    assert_eq!(codes(&bundle), [Code::NoStart]);
}

#[test]
fn gates_and_items_name_things_that_exist() {
    let lamp = ItemId("lamp".into());
    let mut bundle = dungeon("N@1", [Exit { requires: Some(lamp.clone()), ..to(North, 1) }]);
    assert_eq!(codes(&bundle), [Code::UnknownItem]);
    for (location, marker, is_found) in [(1, 1, true), (2, 1, false), (1, 2, false), (1, 0, false)]
    {
        let (location, marker) = (Some(LocationId(location)), Marker::new(marker));
        bundle.adventure.items =
            vec![Item { id: lamp.clone(), location, marker, ..Item::default() }];
        assert_eq!(codes(&bundle), Vec::from_iter((!is_found).then_some(Code::MisplacedItem)));
    }
}
