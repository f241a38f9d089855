use super::*;
use crate::dungeon::Heading::{East, North, South, West};
use crate::dungeon::{Class, ExitKind, Party, Player, Rules, Seat};
use crate::model::{Cell, Direction, Light, Pickup, at};

fn in_the_mill() -> Session {
    let mut session = start(haunted_mill());
    session.hear("north");
    session
}

fn treasure_is_there(session: &Session) -> bool {
    session.world().unwrap().maze().map()[at(4, 1)] == Cell::Pickup(Pickup::Treasure)
}

fn hatch(session: &Session) -> ExitKind {
    session.world().unwrap().exits().kind(Direction::Up)
}

/// In the mill with so little health that waiting is fatal.
fn dying() -> Session {
    let party = Party([Some(Player { health: 2, ..Player::new(Class::Elf) }), None, None, None]);
    let mut session = start_with(haunted_mill(), Setup { party, ..Setup::default() });
    session.hear("north");
    session
}

#[test]
fn the_party_arrives_beside_the_exit_that_leads_back_or_else_at_the_start() {
    assert_eq!(cell(&in_the_mill()), at(7, 2));
    let setup = Setup { from: Some(MILL), ..Setup::default() };
    assert_eq!(cell(&start_with(haunted_mill(), setup)), at(8, 1));
    assert_eq!(
        cell(&start_with(haunted_mill(), Setup { cell: Some(at(5, 1)), ..setup })),
        at(5, 1)
    );
}

#[test]
fn stepping_on_an_exit_makes_its_move_and_asks_for_an_autosave() {
    let mut session = in_the_mill();
    let last = (0..600).map(|_| session.apply(holding(Some(South)))).find(|it| !it.is_empty());
    let last = last.unwrap();
    assert!(matches!(
        last[..],
        [Happening::Arrived, Happening::Said(_), Happening::WantsAutosave(_)]
    ));
    assert_eq!((here(&session), session.phase()), (YARD, Phase::Scene));
}

#[test]
fn a_typed_move_takes_a_used_exit_and_points_to_any_other() {
    let mut session = in_the_mill();
    session.walk_to(4);
    let pointed = session.hear("down. south");
    assert_eq!(pointed.len(), 1);
    assert_eq!(pointed[0].text, "You must find that way on foot. It lies to the east.");
    session.walk(East, |session| here(session) == CELLAR);
    session.hear("up");
    assert_eq!(cell(&session), at(8, 1));
    session.hear("down. go to the yard");
    assert_eq!(here(&session), YARD);
}

#[test]
fn an_item_on_a_marker_is_fetched_on_foot_and_opens_its_gate() {
    let mut session = in_the_mill();
    assert_eq!(session.story().on_markers().next().unwrap().1.id, id("iron"));
    assert_eq!(
        session.tell("take all"),
        "You must fetch the iron key on foot. Search to the west.\nYou take the gold key."
    );
    assert_eq!(session.tell("up"), "The hatch is locked.");
    assert_eq!(hatch(&session), ExitKind::Shut);
    assert_eq!(session.walk_to(2)[0].text, "You take the iron key.");
    assert_eq!((hatch(&session), session.story().on_markers().count()), (ExitKind::Open, 0));
    session.walk(West, |session| here(session) == LOFT);
}

#[test]
fn dropping_the_key_shuts_the_gate_and_it_can_be_taken_again_anywhere() {
    let mut session = in_the_mill();
    session.walk_to(2);
    session.hear("drop iron");
    let pushed = (0..120).flat_map(|_| replies(session.apply(holding(Some(West)))));
    assert_eq!(pushed.map(|reply| reply.text).collect::<Vec<_>>(), ["The hatch is locked."]);
    session.walk_to(6);
    assert_eq!(session.tell("take iron"), "You take the iron key.");
    assert_eq!(hatch(&session), ExitKind::Open);
}

#[test]
fn a_gate_that_shuts_during_the_countdown_leaves_the_party_beside_it() {
    let mut session = in_the_mill();
    session.walk_to(2);
    session.walk(West, |session| session.world().unwrap().departure().is_some());
    session.hear("drop iron");
    session.idle(stats::COUNTDOWN_TICKS + 1);
    assert_eq!((here(&session), cell(&session)), (MILL, at(2, 1)));
    assert_eq!(session.world().unwrap().active_heroes().count(), 1);
}

#[test]
fn a_marker_gives_nothing_in_the_dark() {
    let mut bundle = haunted_mill();
    bundle.adventure.locations[1].ambient_light = Light::DARK;
    let mut session = start(bundle);
    session.hear("take lamp. put it out. north");
    assert!(session.things_here().is_empty());
    assert!(session.walk_to(2)[0].text.contains("too dark"));
    assert_eq!(session.tell("light lamp. take iron"), "You take the iron key.");
}

#[test]
fn exits_are_deadly_open_or_shut_as_the_graph_says() {
    let session = start(with_map(mill(), YARD, "N@>EW"));
    let ways = [Direction::North, Direction::Down, Direction::East, Direction::West];
    let kinds = ways.map(|way| session.world().unwrap().exits().kind(way));
    assert_eq!(kinds, [ExitKind::Open, ExitKind::Deadly, ExitKind::Shut, ExitKind::Shut]);
}

#[test]
fn a_deadly_exit_ends_the_game_and_undo_returns_to_the_arrival() {
    let mut session = start(with_map(mill(), YARD, "@.>"));
    let said = session.walk(East, |session| session.phase() != Phase::Dungeon);
    assert_eq!(said[0].kind, ReplyKind::Death);
    session.hear("undo");
    assert_eq!((session.phase(), cell(&session)), (Phase::Dungeon, at(0, 0)));
}

#[test]
fn any_exit_of_a_lone_map_wins() {
    let mut session = start(Bundle::of_map(Map::drawn("X . @")));
    session.walk(North, |session| session.phase() != Phase::Dungeon);
    assert_eq!(session.epilogue().unwrap().title, "You have won");
}

#[test]
fn an_exit_with_no_cell_is_taken_by_typing() {
    let mut session = start(with_map(mill(), YARD, "@."));
    session.hear("north");
    assert_eq!(here(&session), MILL);
}

#[test]
fn a_dungeon_stays_as_it_was_left_and_the_party_keeps_its_score() {
    let mut session = in_the_mill();
    session.walk_to(4);
    let party = session.party();
    session.hear("south");
    assert_eq!(session.party(), party);
    session.hear("north");
    assert!(!treasure_is_there(&session));
    assert_eq!((session.party().score(), session.figures().treasures), (stats::TREASURE_SCORE, 1));
}

#[test]
fn restarting_a_dungeon_resets_its_map_but_not_its_items() {
    let mut session = in_the_mill();
    session.walk_to(2);
    session.apply(Input::Command(Command::RestartDungeon));
    assert!(treasure_is_there(&session));
    assert_eq!((cell(&session), session.party().score()), (at(7, 2), 0));
    assert_eq!(carried(&session), ["iron"]);
    session.hear("undo");
    assert_eq!(cell(&session), at(2, 1));
}

#[test]
fn loot_is_had_once_however_often_the_dungeon_is_restarted() {
    let mut session = in_the_mill();
    for _ in 0..3 {
        session.walk_to(4);
        session.hear("south. north");
        session.apply(Input::Command(Command::RestartDungeon));
        assert!(!treasure_is_there(&session));
        assert_eq!(session.party().score(), stats::TREASURE_SCORE);
    }
}

#[test]
fn monsters_that_a_restart_brings_back_pay_nothing() {
    let mut session = start(with_map(mill(), MILL, "S@....g"));
    session.hear("north");
    let fire = Intent { walk: Some(East), fire: true, ..Intent::default() };
    for _ in 0..3 {
        assert_eq!(session.world().unwrap().horde().iter().count(), 1);
        (0..stats::SECOND).for_each(|_| _ = session.apply(Input::Tick([fire; 4])));
        session.hear("south. north");
        session.apply(Input::Command(Command::RestartDungeon));
        assert_eq!(session.party().score(), stats::SHOT_SCORE);
    }
}

#[test]
fn a_restart_heals_nobody() {
    let mut session = dying();
    session.apply(Input::Command(Command::RestartDungeon));
    assert_eq!(session.party().0[0].unwrap().health, 2);
}

#[test]
fn nobody_types_their_way_out_of_a_fight() {
    let mut session = start(with_map(mill(), MILL, "S.@..j"));
    session.hear("north");
    session.idle(stats::SECOND / 2);
    for line in ["south", "go to the yard", "back"] {
        assert!(session.tell(line).starts_with("Not with monsters"), "{line}");
    }
    assert_eq!(session.tell("take gold"), "You take the gold key.");
    session.walk(West, |session| here(session) == YARD);
}

#[test]
fn undo_in_a_dungeon_takes_back_the_typed_change_then_the_walk_then_the_arrival() {
    let mut session = in_the_mill();
    session.walk_to(4);
    session.hear("take gold. undo");
    assert_eq!((cell(&session), carried(&session).len()), (at(4, 1), 0));
    session.idle(5);
    session.hear("undo");
    assert!(treasure_is_there(&session));
    session.hear("undo");
    assert_eq!(here(&session), YARD);
}

#[test]
fn trying_again_starts_at_the_arrival_with_fair_health_and_every_player() {
    let mut session = dying();
    session.walk(North, |session| session.phase() == Phase::Over(Fate::Fallen));
    session.apply(Input::Command(Command::TryAgain));
    assert_eq!((session.phase(), cell(&session)), (Phase::Dungeon, at(7, 2)));
    assert_eq!(session.party().0[0].unwrap().health, stats::FAIR_HEALTH);
    session.apply(Input::Join(Seat::ALL[1], Class::Wizard));
    session.apply(Input::Command(Command::TryAgain));
    assert_eq!(session.world().unwrap().active_heroes().count(), 2);
}

#[test]
fn no_typed_move_saves_a_party_that_has_just_fallen() {
    let mut session = dying();
    session.walk(North, |session| !session.party().0[0].unwrap().is_alive());
    assert_eq!(session.hear("south")[0].kind, ReplyKind::Blocked);
    assert_eq!(here(&session), MILL);
}

#[test]
fn a_fallen_hero_travels_with_the_party_and_comes_back_at_a_cost() {
    let fallen = Player { health: 0, score: 1000, ..Player::new(Class::Elf) };
    let party = Party([Some(Player::new(Class::Warrior)), Some(fallen), None, None]);
    let mut session = start_with(haunted_mill(), Setup { party, ..Setup::default() });
    session.hear("north. south");
    assert_eq!(session.party().0[1], Some(fallen));
    session.apply(Input::Join(Seat::ALL[1], Class::Elf));
    let revived = session.party().0[1].unwrap();
    assert_eq!((revived.health, session.party().0[0].unwrap().health), (1000, 1000));
}

#[test]
fn a_time_limit_ends_the_game() {
    let rules = Rules { time_limit: Some(10), ..Rules::default() };
    let mut session =
        start_with(haunted_mill(), Setup { rules, from: Some(MILL), ..Setup::default() });
    session.idle(20);
    assert_eq!((session.phase(), session.ticks()), (Phase::Over(Fate::TimeUp), 10));
}

#[test]
fn a_walked_dungeon_is_a_scene_whose_items_lie_in_the_room() {
    let mut session = start_with(haunted_mill(), Setup { walked: true, ..Setup::default() });
    session.hear("north. take iron. up");
    assert_eq!(here(&session), LOFT);
}

#[test]
fn a_location_whose_map_is_missing_is_a_scene_and_says_so() {
    let mut session = start(Bundle { maps: Default::default(), ..haunted_mill() });
    assert!(session.tell("north").contains("The map \"4.map\" can't be played"));
    assert_eq!(session.phase(), Phase::Scene);
}

#[test]
fn a_quiet_tick_returns_no_allocation_and_copies_no_world() {
    let mut session = in_the_mill();
    session.idle(1);
    let world: *const _ = session.world().unwrap();
    assert_eq!(session.apply(holding(None)).capacity(), 0);
    assert!(std::ptr::eq(world, session.world().unwrap()));
}
