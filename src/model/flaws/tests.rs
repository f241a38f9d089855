use super::*;
use crate::model::{Ending, Marker, at};
use crate::testing::builder::{AdventureBuilder, END};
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
    assert_eq!(found("@☠♨X"), [(Code::ManyBosses, Some(at(2, 0)))]);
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

/// What is said of some rules, in a yard with a lever and a dungeon with a trap wall.
fn of_rules(json: &str) -> Vec<(Code, String)> {
    let yard = AdventureBuilder::new().both(1, Direction::East, 2).way(1, Direction::North, END);
    let bundle = yard.scenery("lever", 1, 0).nowhere("coin").map(2, "W@=^").rules(json).0;
    of_adventure(&bundle).into_iter().map(|problem| (problem.code, problem.message)).collect()
}

#[test]
fn a_rule_that_names_a_stranger_is_told_by_its_line() {
    let said = of_rules(
        r#"[{"on": "pull", "thing": "lever", "do": [{"open": 1, "in": 2}, {"move": "coin", "to": 1}]},
            {"on": "push", "thing": "levre"},
            {"on": "enter", "if": [{"not": {"any": [{"visited": 7}]}}],
             "do": [{"open": 2, "in": 2}]}]"#,
    );
    let said: Vec<_> = said.iter().map(|(code, message)| (*code, message.as_str())).collect();
    assert_eq!(
        said,
        [
            (
                Code::UnknownItem,
                "rules.json: line 2: this `push` rule names \"levre\", which isn't an item; did you mean \"lever\"?"
            ),
            (
                Code::LoneTrap,
                "rules.json: line 3: this `enter` rule opens trap group 2, but location 2 has none of its walls"
            ),
            (
                Code::UnknownLocation,
                "rules.json: line 3: this `enter` rule names location 7, which doesn't exist"
            ),
        ]
    );
}

#[test]
fn weakening_needs_a_boss() {
    for place in [1, 2] {
        let said = of_rules(&format!("[{{on: 'pull', do: {{weaken: true, in: {place}}}}}]"));
        let what = format!("weakens a boss, but location {place} has none");
        assert!(matches!(&said[..], [(Code::NoBoss, it)] if it.ends_with(&what)), "{said:?}");
    }
}

#[test]
fn a_flag_that_is_never_set_gets_the_near_spelling() {
    let said =
        of_rules(r#"[{"on": "pull", "once": "paid"}, {"on": "sing", "if": {"flag": "piad"}}]"#);
    let message = "rules.json: line 1: this `sing` rule tests the flag \"piad\", which no rule sets; did you mean \"paid\"?";
    assert_eq!(said, [(Code::FlagNeverSet, message.to_owned())]);
}

#[test]
fn a_rule_is_hidden_only_by_one_that_always_comes_first() {
    let is_hidden = |first: &str, later: &str| {
        let said = of_rules(&format!("[{{{first}}},\n{{{later}}}]"));
        said.iter().any(|(code, it)| {
            *code == Code::HiddenRule && it.contains("line 2") && it.contains("at line 1")
        })
    };
    let pull = "on: 'pull', thing: 'lever'";
    assert!(is_hidden(pull, pull));
    assert!(is_hidden("on: 'pull'", &format!("{pull}, at: 1, if: {{visited: 2}}")));
    assert!(is_hidden("on: 'go', at: 1", "on: 'go', at: 1, direction: 1"));
    assert!(is_hidden("on: 'enter', do: {go: 2}", "on: 'enter', at: 1"));
    assert!(!is_hidden("on: 'enter'", "on: 'enter'"));
    for narrower in ["once: 'a'", "at: 1", "if: {visited: 2}", "with: 'coin'"] {
        assert!(!is_hidden(&format!("{pull}, {narrower}"), pull), "{narrower}");
    }
}

#[test]
fn a_look_only_says_and_a_price_buys_only_words_and_rewards() {
    let codes = |json| Vec::from_iter(of_rules(json).into_iter().map(|(code, _)| code));
    assert_eq!(codes("[{on: 'buy', price: 5, once: 'a', do: [{say: 'x'}, {reward: 'food'}]}]"), []);
    for json in [
        "[{on: 'look', do: {set: 'a'}}]",
        "[{on: 'buy', price: 5, do: {move: 'coin', to: 'party'}}]",
        "[{on: 'buy', price: 5, once: 'a'}, {on: 'sing', if: {flag: 'a'}}]",
    ] {
        assert_eq!(codes(json), [Code::ForbiddenEffect], "{json}");
    }
}

#[test]
fn rules_count_as_ways_and_as_plates() {
    let start = AdventureBuilder::new().map(1, "@=N").way(2, Direction::East, 2);
    let rules = "[{on: 'pray', do: {open: 1}}, {on: 'go', direction: 1, at: 1, do: {go: 2}},
        {on: 'sing', do: {go: -1}}]";
    assert_eq!(of_adventure(&start.rules(rules).0), []);
}
