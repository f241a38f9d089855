use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::model::rule::{
    Change, Condition, Effect, Event, Flag, Place, Rule, RuleId, Trigger, Verb,
};
use crate::model::{
    Card, Cell, CellSet, Destination, Direction, EndingId, EndingKind, Icon, Item, ItemId,
    ItemKind, Light, LocationId, Map, Marker, Mention, Text, at,
};

fn stroke(brush: Brush, points: &[(i32, i32)], map: &Map) -> Map {
    let mut stroke = Stroke::begin(brush, Point::new(points[0].0, points[0].1));
    points.iter().for_each(|&(x, y)| stroke.extend(Point::new(x, y)));
    stroke.applied_to(map)
}

fn holding(tool: Tool, ink: Cell) -> Brush {
    Brush { tool, ink, ..Brush::default() }
}

fn paint(history: &mut History, x: i32) {
    history.change(phrase!("Paint"), |document| {
        let map = stroke(Brush::default(), &[(x, 5)], document.lone_map().unwrap());
        document.set_map(Document::LONE_MAP, map);
    });
}

/// Location 1, with 2 to its east and the way back.
fn two_locations() -> (Document, LocationId, LocationId) {
    let mut document = Document::new_adventure();
    let east = document.add_location(PITCH);
    document.link(LocationId(1), Direction::East, Node::Location(east), LinkMode::TwoWay);
    (document, LocationId(1), east)
}

#[test]
fn a_slanting_stroke_is_joined_side_to_side() {
    let map = stroke(Brush::default(), &[(2, 3), (26, 14)], &Map::filled(Cell::Floor));
    let walls = map.find(Cell::is_wall);
    assert!(walls.contains(at(2, 3)) && walls.contains(at(26, 14)));
    assert_eq!((walls.components().count(), walls.len()), (1, 36));
}

#[test]
fn a_room_is_a_rim_of_wall_about_bare_floor() {
    let map = stroke(
        holding(Tool::Room, Cell::Key),
        &[(4, 3), (1, 1)],
        &Map::drawn("...... .ggggg .ggggg .ggggg"),
    );
    assert_eq!(map, Map::drawn("...... .####g .#..#g .####g"));
    let map =
        stroke(holding(Tool::Room, Cell::Wall), &[(0, 0), (4, 2)], &Map::drawn("..... .@gX."));
    assert_eq!(map, Map::drawn("##### #@.X#"));
}

#[test]
fn a_fill_stops_at_a_diagonal_and_a_replace_does_not() {
    let map = Map::drawn("..# .#. #..");
    let result = |tool| stroke(holding(tool, Cell::Key), &[(0, 0)], &map);
    assert_eq!(result(Tool::Fill), Map::drawn("kk# k#. #.."));
    assert_eq!(result(Tool::Replace), Map::drawn("kk# k#k #kk"));
}

#[test]
fn a_hollow_ellipse_holds_water() {
    let brush = Brush { hollow: true, ..holding(Tool::Ellipse, Cell::Wall) };
    let map = stroke(brush, &[(3, 5), (20, 17)], &Map::filled(Cell::Floor));
    assert_eq!(map.find(|cell| cell == Cell::Floor).components().count(), 2);
    assert_eq!(map.find(Cell::is_wall).components().count(), 1);
}

#[test]
fn symmetry_mirrors_cells_and_exits_but_never_the_start() {
    let four_way = |ink| Brush { symmetry: Symmetry::FourWay, ..holding(Tool::Brush, ink) };
    let map = stroke(four_way(Cell::Exit(Direction::Northwest)), &[(1, 2)], &Map::empty_room());
    assert_eq!(map[at(30, 2)], Cell::Exit(Direction::Northeast));
    assert_eq!(map[at(30, 29)], Cell::Exit(Direction::Southeast));
    let map = stroke(four_way(Cell::Start), &[(4, 4)], &map);
    let map = stroke(four_way(Cell::Start), &[(5, 5), (9, 5)], &map);
    assert_eq!(map.find(|cell| cell == Cell::Start), CellSet::only(at(9, 5)));
}

#[test]
fn a_thin_brush_scatters_about_its_share() {
    let brush = Brush { density: 25, ..holding(Tool::Fill, Cell::Wall) };
    let walls = stroke(brush, &[(3, 3)], &Map::filled(Cell::Floor)).find(Cell::is_wall).len();
    assert!((200..310).contains(&walls), "{walls}");
}

#[test]
fn a_selection_turns_and_moves_without_losing_cells_off_the_edge() {
    let mut map = Map::drawn("kDg... ...... ......");
    let selected = [at(0, 0), at(1, 0), at(2, 0)].into_iter().collect();
    let selected = Patch::turn(&mut map, &selected, Turn::Clockwise);
    assert_eq!(map, Map::drawn(".k.... .D.... .g...."));
    let selected = Patch::turn(&mut map, &selected, Turn::FlipDown);
    Patch::shift(&mut map, &selected, Point::new(3, -9));
    assert_eq!(map, Map::drawn("....g. ....D. ....k."));
}

#[test]
fn saved_is_a_place_in_the_history() {
    let mut history = History::new(Document::of_map(Map::empty_room()));
    paint(&mut history, 3);
    history.mark_saved();
    paint(&mut history, 4);
    assert!(!history.is_saved());
    history.undo();
    assert!(history.is_saved());
    history.undo();
    paint(&mut history, 9);
    assert!(!history.is_saved());
}

#[test]
fn a_change_of_nothing_leaves_no_step_and_keeps_the_redo() {
    let mut history = History::new(Document::of_map(Map::empty_room()));
    paint(&mut history, 3);
    history.undo();
    paint(&mut history, 0);
    history.change(phrase!("Delete"), |document| document.remove(&BTreeSet::new()));
    history.change(phrase!("Delete"), |document| document.remove_item(0));
    assert_eq!((history.undoable(), history.redoable()), (None, Some(phrase!("Paint"))));
}

#[test]
fn typing_is_one_step_until_a_save() {
    let mut history = History::new(Document::new_adventure());
    let retitle = |history: &mut History, title: &str| {
        let edit = |document: &mut Document| document.outline_mut().title = title.into();
        history.continue_with(Gesture::of("title"), phrase!("Rename"), edit);
    };
    retitle(&mut history, "a");
    retitle(&mut history, "ab");
    history.mark_saved();
    retitle(&mut history, "abc");
    assert_eq!(history.labels().len(), 3);
    history.undo();
    assert!(history.is_saved());
}

#[test]
fn a_snapshot_shares_the_locations_that_did_not_change() {
    let (before, west, east) = two_locations();
    let mut after = before.clone();
    after.change_location(east, |location| location.name = "Crater".into());
    assert!(std::ptr::eq(before.location(west).unwrap(), after.location(west).unwrap()));
    assert_ne!(before, after);
}

#[test]
fn the_way_back_never_replaces_an_exit() {
    let (mut document, west, east) = two_locations();
    let third = document.add_location(Card::default());
    document.link(third, Direction::East, Node::Location(east), LinkMode::TwoWay);
    assert_eq!(document.leads_back(west, Direction::East), Some(east));
    assert_eq!(document.leads_back(third, Direction::East), None);
}

#[test]
fn removing_or_renumbering_leaves_no_reference_behind() {
    let (mut document, west, east) = two_locations();
    document.add_item(ItemKind::Item, "the rope".into(), Some(west));
    let moved = document.renumber(Node::Location(west), 7).unwrap();
    assert_eq!(document.start(), moved.location());
    assert_eq!(document.leads_back(east, Direction::West), moved.location());
    assert_eq!(document.renumber(moved, east.0), None);
    document.remove(&[moved].into());
    assert!(document.location(east).unwrap().exits.is_empty());
    assert_eq!(document.outline().items[0].location, Some(east));
}

#[test]
fn gates_follow_their_item() {
    let (mut document, west, _) = two_locations();
    let item = document.add_item(ItemKind::Item, "a thing".into(), None);
    let id = document.outline().items[item].id.clone();
    document.change_location(west, |location| location.exits[0].requires = Some(id));
    let gate = |document: &Document| document.location(west).unwrap().exits[0].requires.clone();
    document.rename_item(item, ItemId("rope".into()));
    assert_eq!(gate(&document), Some(ItemId("rope".into())));
    document.remove_item(item);
    assert_eq!(gate(&document), None);
}

#[test]
fn twins_get_ids_of_their_own() {
    let mut bundle = two_locations().0.bundle();
    bundle.adventure.locations.push(bundle.adventure.locations[0].clone());
    let mut document = Document::of_bundle(bundle);
    document.renumber_duplicates();
    assert_eq!(document.locations().map(|location| location.id.0).collect::<Vec<_>>(), [1, 2, 3]);
}

#[test]
fn a_new_map_has_a_start_and_a_cell_for_each_exit() {
    let (mut document, west, _) = two_locations();
    document.change_location(west, |location| location.name = "El Cráter".into());
    document.make_map(west, &|_| false);
    let map = document.map("el-crater.map").unwrap();
    assert_eq!((map[at(16, 16)], map[at(31, 16)]), (Cell::Start, Cell::Exit(Direction::East)));
}

#[test]
fn loose_cards_hold_still_and_a_missing_destination_gets_one() {
    let mut bundle = two_locations().0.bundle();
    bundle.adventure.locations.iter_mut().for_each(|location| location.card = None);
    let (mut document, mut cards) = (Document::of_bundle(bundle), Cards::default());
    cards.update(&document);
    document.unlink(LocationId(1), Direction::East, LinkMode::TwoWay);
    document.link(LocationId(1), Direction::North, Node::Location(LocationId(9)), LinkMode::OneWay);
    cards.update(&document);
    let places: Vec<_> = cards.iter().map(|(_, card)| (card.x, card.y)).collect();
    assert_eq!(places, [(0, 0), (PITCH.x, 0), (0, -PITCH.y)]);
    let exit = &document.location(LocationId(1)).unwrap().exits[0];
    assert_eq!(exit.destination, Destination::Location(LocationId(9)));
}

/// Does one of the things that an author can do, chosen by four numbers.
fn act(document: &mut Document, [kind, a, b, c]: [u8; 4]) {
    use Tool::*;
    let nodes: Vec<_> = document.nodes().collect();
    let node = |n: u8| nodes.get(usize::from(n) % nodes.len().max(1)).copied();
    let (Some(first), Some(second)) = (node(a), node(b)) else {
        document.add_location(Card::default());
        return;
    };
    let id = first.location().unwrap_or_default();
    let direction = Direction::ALL[usize::from(c) % 12];
    let card = Card { x: a.into(), y: b.into() };
    let on_map = |document: &mut Document, edit: &dyn Fn(&mut Map)| {
        let name = document.location(id).and_then(|location| location.map.clone());
        if let Some((name, map)) = name.zip(document.map_of(id)) {
            let mut map = Map::clone(map);
            edit(&mut map);
            document.set_map(&name, map);
        }
    };
    let points = [(i32::from(a % 40) - 4, i32::from(b % 40) - 4), (i32::from(c % 40), 9)];
    match kind % 14 {
        0 => _ = document.add_location(card),
        1 => _ = document.add_ending(EndingKind::End, card),
        2 => document.link(id, direction, second, LinkMode::TwoWay),
        3 => document.unlink(id, direction, LinkMode::TwoWay),
        4 => document.remove(&[first].into()),
        5 => document.place(first, Some(card)),
        6 => _ = document.renumber(first, c.into()),
        7 => _ = document.duplicate(first, card, &|_| false),
        8 => _ = document.add_item(ItemKind::Item, "a thing".into(), Some(id)),
        9 => document.remove_item(usize::from(a % 3)),
        10 => document.make_map(id, &|_| false),
        11 => on_map(document, &|map| {
            let walls = map.find(Cell::is_wall);
            Patch::turn(map, &walls, Turn::Clockwise);
        }),
        _ => on_map(document, &|map| {
            let tool = [Brush, Line, Rectangle, Ellipse, Room, Fill][usize::from(b) % 6];
            let ink = Cell::all().nth(usize::from(c % 20)).unwrap();
            *map = stroke(holding(tool, ink), &points, map);
        }),
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(48))]

    #[test]
    fn undoing_any_changes_restores_each_document_in_turn(
        actions in prop::collection::vec(any::<[u8; 4]>(), 1..60),
    ) {
        let mut history = History::new(Document::new_adventure());
        let mut seen = vec![history.document().bundle()];
        for action in actions {
            let before = history.revision();
            history.change(phrase!("Paint"), |document| act(document, action));
            if history.revision() != before {
                seen.push(history.document().bundle());
            }
        }
        for expected in seen.iter().rev().skip(1) {
            prop_assert!(history.undo().is_some());
            prop_assert_eq!(&history.document().bundle(), expected);
        }
        prop_assert!(history.is_saved() && history.undo().is_none());
        while history.redo().is_some() {}
        prop_assert_eq!(Some(&history.document().bundle()), seen.last());
    }
}

/// A rule in the east that names a rope, the west and an ending in every way that a rule can.
fn with_a_rule() -> (Document, LocationId, LocationId) {
    let (mut document, west, east) = two_locations();
    document.add_item(ItemKind::Item, "the rope".into(), Some(west));
    let (rope, flag) = (ItemId("rope".into()), Flag("tied".into()));
    let end = document.add_ending(EndingKind::End, Card::default());
    let tests = vec![
        Condition::Lies(rope.clone(), Place::Location(west)),
        Condition::Visited(west),
        Condition::Flag(flag.clone()),
    ];
    document.add_rule(Rule {
        on: Trigger::Event(Event::Enter),
        at: Some(east),
        once: Some(flag.clone()),
        conditions: vec![Condition::Not(Box::new(Condition::Any(tests)))],
        effects: vec![
            Effect::Move(rope, Place::Location(west)),
            Effect::Change(Change::Light(Light::DARK), Some(west)),
            Effect::Clear(flag),
            Effect::Go(Destination::Ending(end)),
        ],
        ..Rule::default()
    });
    (document, west, east)
}

#[test]
fn rules_follow_every_renaming_and_renumbering() {
    let (mut document, west, east) = with_a_rule();
    for (node, number) in
        [(Node::Location(west), 7), (Node::Location(east), 8), (Node::Ending(EndingId(1)), 9)]
    {
        document.renumber(node, number).unwrap();
    }
    let cord = Item { name: "a red cord".into(), ..document.outline().items[0].clone() };
    document.change_item(0, cord);
    document.rename_memory(&Memory::Flag(Flag("tied".into())), " knotted ").unwrap();
    let (cord, knotted) = (ItemId("red-cord".into()), Flag("knotted".into()));
    let expected = [
        Mention::Thing(&cord),
        Mention::Location(LocationId(7)),
        Mention::Location(LocationId(8)),
        Mention::Ending(EndingId(9)),
        Mention::Flag(&knotted),
    ];
    assert_eq!(document.mentions().collect::<BTreeSet<_>>(), expected.into());
}

#[test]
fn deleting_says_what_else_changed_and_nothing_new_inherits_a_broken_rule() {
    let (mut before, west, east) = with_a_rule();
    let rope = ItemId("rope".into());
    before.change_location(west, |location| location.exits[0].requires = Some(rope.clone()));
    before.change_location(west, |location| location.name = "Farm".into());
    before.add_pattern(Pattern::Answer(Verb::Tie, rope.clone()), "en");
    let mut after = before.clone();
    after.remove_item(0);
    assert_eq!(
        after.aftermath(&before, "en"),
        "The way east from Farm needed it, and is now open. A rule about it went too. \
         Rule 1 still names it: see the problems."
    );
    assert_ne!(after.unused_item(&"the rope".into()), rope);

    before.add_pattern(Pattern::Gate(west, Direction::East, Awaited::Rule(RuleId(1))), "en");
    let mut after = before.clone();
    after.remove(&[Node::Location(east)].into());
    assert_eq!(
        after.aftermath(&before, "en"),
        "A rule about it went too. Rule 2 still answers for an exit that is gone."
    );
    before.turn_exit(west, Direction::East, Direction::Up);
    assert_eq!(guarded(&before.rules()[2]), Some((west, Direction::Up)));
}

#[test]
fn a_copy_of_a_place_has_its_own_rules_and_remembers_apart() {
    let (mut document, _, east) = with_a_rule();
    let copy = document.duplicate(Node::Location(east), Card::default(), &|_| false).unwrap();
    let [original, twin] = document.rules() else { panic!("it has two rules") };
    assert_eq!((original.at, twin.at), (Some(east), copy.location()));
    assert_ne!(original.once, twin.once);
}

#[test]
fn an_icon_follows_the_name_until_one_is_chosen() {
    let mut document = Document::new_adventure();
    document.add_item(ItemKind::Scenery, "the rusty door".into(), None);
    let mut change = |edit: &dyn Fn(&mut Item)| {
        let mut item = document.outline().items[0].clone();
        edit(&mut item);
        document.change_item(0, item);
        document.outline().items[0].icon
    };
    assert_eq!(change(&|_| {}), Icon::Door);
    assert_eq!(change(&|item| item.name = "the old well".into()), Icon::Well);
    change(&|item| item.icon = Icon::Fountain);
    assert_eq!(change(&|item| item.name = "a tree".into()), Icon::Fountain);
}

#[test]
fn each_thing_in_a_dungeon_gets_a_marker_while_there_is_one() {
    let (mut document, west, _) = two_locations();
    document.add_item(ItemKind::Person, "Marta".into(), Some(west));
    document.make_map(west, &|_| false);
    (0..9).for_each(|_| _ = document.add_item(ItemKind::Item, Text::default(), Some(west)));
    let markers: Vec<_> = document.outline().items.iter().map(|item| item.marker).collect();
    assert_eq!(markers, (1..=10).map(Marker::new).collect::<Vec<_>>());
    let map = document.map_of(west).unwrap();
    assert_eq!(map.find(|cell| matches!(cell, Cell::Marker(_))).len(), 9);
}
