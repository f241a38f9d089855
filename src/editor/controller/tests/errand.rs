//! A dungeon is judged, played and generated as its adventure uses it.

use super::*;
use crate::model::Direction::{East, North, West};
use crate::model::{Cell, LocationId, Marker, Pos, at};
use crate::proof::solver::Report;
use crate::testing::builder::{AdventureBuilder, END};

/// The dungeon is entered from the west, and left to the east.
fn crypt(drawing: &str) -> AdventureBuilder {
    AdventureBuilder::new().both(1, East, 2).way(2, East, 3).map(2, drawing)
}

/// Beyond the crypt is a gate that needs its gem.
fn with_gem(drawing: &str) -> AdventureBuilder {
    crypt(drawing).gated(3, North, END, "gem").item("gem", 2)
}

impl Author {
    fn in_the_crypt(adventure: AdventureBuilder) -> Self {
        let mut author = Self::with(Opening::Bundle(Box::new(adventure.0)), None);
        let editor = &mut author.0.state_mut().0;
        editor.go_to(crate::document::Node::Location(LocationId(2)), true);
        author.send([]);
        author
    }

    fn report(&self) -> &Report {
        self.editor().panels.map.solver.report().unwrap()
    }

    fn crypt(&self) -> Map {
        Map::clone(self.document().map_of(LocationId(2)).unwrap())
    }
}

#[test]
fn a_needed_thing_that_is_walled_in_is_unbeatable_and_the_bot_loses() {
    let mut author = Author::in_the_crypt(with_gem("W...@E ###### ##1###"));
    author.waits_for("Unbeatable");
    assert_eq!(author.report().guilty(), Some(at(2, 1)));
    author.tap(Key::F6);
    author.waits_for("No way through");
}

#[test]
fn the_route_and_the_bot_go_from_the_way_in_by_the_thing_to_the_way_on() {
    let mut author = Author::in_the_crypt(with_gem("W...@E ##P### ##1###"));
    author.waits_for("Beatable");
    let route = &author.report().route;
    assert_eq!((route[0], route[route.len() - 1]), (at(1, 0), at(5, 0)));
    assert!(route.contains(&at(2, 2)));
    author.tap(Key::F6);
    author.waits_for("Runner won 8 of 8");
    assert!(author.editor().panels.map.trials.damage().unwrap()[at(2, 1)] > 0);
}

#[test]
fn the_verdict_and_a_playtest_begin_at_the_way_in() {
    let mut author = Author::in_the_crypt(crypt("W.#@.E").way(3, North, END));
    author.waits_for("Unbeatable");
    assert_eq!(author.report().start, Some(at(1, 0)));
    let session = author.playtest();
    assert_eq!(session.world().unwrap().active_heroes().next().unwrap().at.cell(), at(1, 0));
}

#[test]
fn walls_that_a_rule_opens_are_shut_only_if_its_lever_is_behind_them() {
    let levered = |drawing, home| {
        let adventure = crypt(drawing).way(3, North, END).scenery("lever", home, 1);
        Author::in_the_crypt(
            adventure.rules("[{on: 'pull', thing: 'lever', do: {open: 1, in: 2}}]"),
        )
    };
    for (drawing, home) in [("W.@=..E", 1), ("W.1=..E", 2)] {
        let mut author = levered(drawing, home);
        author.waits_for("Beatable");
        assert!(author.editor().panels.map.solver.unreached().is_empty());
        author.tap(Key::F6);
        author.waits_for("Runner won 8 of 8");
    }
    levered("W.@=1.E", 2).waits_for("Unbeatable");
}

#[test]
fn a_generated_level_runs_from_the_way_in_past_the_markers_to_the_way_on() {
    let mut author = Author::in_the_crypt(with_gem("W.1.@E").both(2, North, 4));
    for _ in 0..4 {
        author.key(CTRL, Key::G);
        let map = author.crypt();
        let place = |cell| -> Pos { map.find(|it| it == cell).first().unwrap() };
        assert!(place(Cell::Exit(West)).distance_squared(place(Cell::Start)) < 100);
        // The last map's report shows until this one's comes.
        author.until(|author| {
            let Report { route, exits, .. } = author.report();
            route.contains(&place(Cell::Marker(Marker::new(1).unwrap())))
                && route.last().is_some_and(|&end| map[end] == Cell::Exit(East))
                && exits.contains(&North)
        });
        author.waits_for("Beatable");
    }
}
