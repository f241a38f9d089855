use std::sync::Arc;

mod bosses;
mod skills;

use super::team::Team;
use super::wits::Wits;
use super::*;
use crate::bot::Run;
use crate::dungeon::stats::{SECOND, STARTING_HEALTH};
use crate::dungeon::{
    CELL, Class, Entry, Event, Harm, Heading, Intent, Intents, Outcome, Party, Remains, Seat, World,
};
use crate::locale::Locale;
use crate::model::Direction::{self, Down, East, North, South, West};
use crate::model::{Cell, CellSet, Map, Pickup, at};
use crate::proof::solver::tests::{FAR_SHOTS, random_level, random_shore};
use crate::proof::solver::{Budget, samples, solve};
use crate::session::{Game, Session, Setup};
use crate::testing::builder::{AdventureBuilder, DEATH, END};

fn world(map: &Map, party: Party) -> World {
    World::enter(&Remains::fresh(map.clone()), Entry { party, ..Entry::default() })
}

/// Plays to any exit, and gives the world at the end with all that happened in it.
fn played(map: &Map, party: Party) -> (World, Vec<Event>) {
    played_by(Wits::default(), map, party)
}

fn played_by(mut wits: Wits, map: &Map, party: Party) -> (World, Vec<Event>) {
    let (mut world, mut events) = (world(map, party), Vec::new());
    let mut team =
        Team::new(&world, map.find(|cell| matches!(cell, Cell::Exit(_))), CellSet::EMPTY);
    while let Some(intents) = team.as_mut().and_then(|team| {
        wits.look(&world);
        team.intents(&world, &mut wits)
    }) {
        events.extend_from_slice(world.step(&intents));
        if world.outcome().is_some() {
            break;
        }
    }
    (world, events)
}

/// The events of a game that the bot must win.
fn won(drawing: &str, party: Party) -> Vec<Event> {
    let (world, events) = played(&Map::drawn(drawing), party);
    assert_eq!(world.outcome(), Some(Outcome::Left(Direction::Exit)), "{drawing}");
    events
}

fn alone(class: Class) -> Party {
    Party::of(&[class])
}

/// A hero at full health leaves food lying.
fn hungry(class: Class) -> Party {
    let mut party = alone(class);
    party.0.iter_mut().flatten().for_each(|player| player.health /= 2);
    party
}

fn finishes_beatable_levels(skill: Skill, seeds: std::ops::Range<u64>) {
    let mut finished = 0;
    let levels = |seed| [(seed, random_level(seed)), (seed, random_shore(seed))];
    for (seed, map) in seeds.flat_map(levels) {
        if solve(&map, None, Budget::FULL).route.is_empty() {
            continue;
        }
        for party in [alone(Class::ALL[seed as usize % 4]), Party::of(&Class::ALL)] {
            let (world, _) = played_by(Wits::new(skill, seed), &map, party);
            let heroes = party.players().count();
            assert!(
                matches!(world.outcome(), Some(Outcome::Left(_))),
                "{skill}, {seed}, {heroes}: {map:?}"
            );
            finished += 1;
        }
    }
    assert!(finished > 100);
}

#[test]
fn with_no_monsters_every_skill_finishes_every_level_that_the_solver_calls_beatable() {
    for skill in Skill::ALL {
        finishes_beatable_levels(skill, 0..200);
    }
}

#[test]
fn it_shoots_walls_and_generators_across_a_chasm() {
    for (drawing, class) in FAR_SHOTS.into_iter().flat_map(|it| Class::ALL.map(|class| (it, class)))
    {
        let (world, _) = played(&Map::drawn(drawing), alone(class));
        assert!(matches!(world.outcome(), Some(Outcome::Left(_))), "{drawing}");
    }
    let (_, events) = played(
        &Map::drawn("@......X ##.##### ##≈##### ##≈##### ##≈##### ##A#####"),
        alone(Class::Elf),
    );
    assert!(events.contains(&Event::GeneratorDestroyed { at: at(2, 5) }));
}

#[test]
#[ignore = "takes minutes without --release"]
fn it_finishes_many_more() {
    for skill in Skill::ALL {
        finishes_beatable_levels(skill, 200..20_000);
    }
}

#[test]
fn four_heroes_keep_together_through_a_level_wider_than_the_view() {
    let (world, _) = played(&samples::hard(), Party::of(&Class::ALL));
    assert_eq!(world.outcome(), Some(Outcome::Left(Direction::Exit)));
}

#[test]
fn it_waits_for_a_force_field_to_go_dark() {
    let events = won("@.........||.....||..X", alone(Class::Warrior));
    assert!(!events.iter().any(|event| matches!(event, Event::Hurt { .. })));
}

#[test]
fn it_walks_round_poison_and_past_a_door_that_would_ruin_it() {
    let events = won("##D### @kP.DX ....##", alone(Class::Elf));
    assert!(!events.iter().any(|event| matches!(event, Event::Hurt { by: Harm::Poison, .. })));
}

#[test]
fn it_holds_its_fire_when_food_is_behind_the_target() {
    let events = won("@....j..F.X", hungry(Class::Warrior));
    assert!(!events.iter().any(|event| matches!(event, Event::Smashed { .. })));
    assert!(events.iter().any(|event| matches!(event, Event::Took { pickup: Pickup::Jug, .. })));
}

#[test]
fn every_hero_shoots_a_generator_off_its_route() {
    for class in Class::ALL {
        let events = won("@......X ........ ....J...", alone(class));
        assert!(events.contains(&Event::GeneratorDestroyed { at: at(4, 2) }), "{class}");
    }
}

#[test]
fn it_finishes_a_push_with_a_monster_just_out_of_line() {
    won("###@### ###.### ##g0.X# ###.###", alone(Class::Elf));
}

#[test]
fn it_uses_a_potion_on_death() {
    let events = won("@p......K.X", alone(Class::Warrior));
    assert!(!events.iter().any(|event| matches!(event, Event::Hurt { by: Harm::Death, .. })));
}

#[test]
fn the_weakest_hero_gets_the_food() {
    let mut party = Party::of(&Class::ALL);
    party.0[2].as_mut().unwrap().health = STARTING_HEALTH / 4;
    let events = won("X.@..... ........ ......#f ........", party);
    assert!(events.contains(&Event::Took {
        seat: Seat::ALL[2],
        at: at(7, 2),
        pickup: Pickup::Food
    }));
}

fn journey(draft: AdventureBuilder) -> (bool, Vec<u32>) {
    let session = Session::new(Arc::new(draft.0), Setup::default(), Locale::default()).unwrap();
    let run = Run::play(&mut Game::new(session), |_| {});
    (run.won, run.stays.iter().map(|stay| stay.location.0).collect())
}

#[test]
fn it_fetches_the_lamp_then_what_lies_in_the_dark_and_shuns_the_death() {
    let draft =
        (AdventureBuilder::new().way(1, South, DEATH).gated(1, North, END, "gem").both(1, West, 2))
            .lamp(2)
            .both(1, Down, 3)
            .map(3, "<.kD.1")
            .dark(3)
            .item("gem", 3);
    assert_eq!(journey(draft), (true, vec![1, 2, 1, 3, 1]));
}

#[test]
fn it_returns_from_a_side_trip_through_the_door_that_it_opened() {
    let draft =
        AdventureBuilder::new().both(1, East, 2).map(2, "W@kD.E").both(2, East, 3).item("rope", 3);
    assert_eq!(journey(draft.gated(1, North, END, "rope")), (true, vec![1, 2, 3, 2, 1]));
}

#[test]
fn it_gives_up_where_no_end_can_be_reached() {
    assert_eq!(
        journey(AdventureBuilder::new().both(1, East, 2).way(2, East, DEATH)),
        (false, vec![1])
    );
}

/// Walks the first hero one way for `ticks`, with a companion in the second seat.
fn accompanied(world: &mut World, walk: Option<Heading>, ticks: u32) -> Vec<Event> {
    let mut companion = Companion::new(Seat::ALL[1]);
    let mut events = Vec::new();
    for _ in 0..ticks {
        let mut intents = Intents::default();
        intents[0].walk = walk;
        intents[1] = companion.intent(world);
        events.extend_from_slice(world.step(&intents));
    }
    events
}

fn pair(drawing: &str) -> World {
    world(&Map::drawn(drawing), Party::of(&[Class::Elf, Class::Warrior]))
}

#[test]
fn a_companion_keeps_up_lets_the_player_past_and_follows_them_out() {
    let mut world = pair("@..............................X");
    accompanied(&mut world, Some(Heading::East), 4 * SECOND);
    let [player, companion] = [0, 1].map(|seat| world.hero(Seat::ALL[seat]).unwrap().at);
    assert!(player.x > 26 * CELL && player.gap(companion) < 10 * CELL, "{player:?} {companion:?}");
    let events = accompanied(&mut world, Some(Heading::East), 4 * SECOND);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Exited { .. })).count(), 2);
}

#[test]
fn a_companion_fights_but_leaves_keys_doors_and_exits_alone() {
    let mut world = pair("k.......g .@....... X.T.0...T ##D######");
    let before = world.maze().clone();
    let events = accompanied(&mut world, None, 5 * SECOND);
    assert!(events.iter().any(|event| matches!(event, Event::MonsterKilled { .. })));
    assert_eq!((world.maze(), world.departure()), (&before, None));
}

#[test]
fn companions_that_follow_do_not_stand_on_each_other() {
    let mut world = world(&Map::drawn("@...................X"), Party::of(&[Class::Elf; 4]));
    let mut companions = Seat::ALL.map(Companion::new);
    companions.iter_mut().for_each(|it| it.set_fellows(&Seat::ALL[1..]));
    for tick in 0..4 * SECOND {
        let mut intents = companions.each_mut().map(|it| it.intent(&world));
        intents[0] =
            Intent { walk: (tick < 2 * SECOND).then_some(Heading::East), ..Intent::default() };
        world.step(&intents);
    }
    assert_eq!(CellSet::from_iter(world.heroes().map(|hero| hero.at.cell())).len(), 4);
}

#[test]
fn three_companions_never_hold_a_player_up_for_long() {
    let map = samples::hard();
    let route = solve(&map, None, Budget::QUICK).route;
    let ticks_with = |party: Party| {
        let mut world = world(&map, party);
        let mut companions = Seat::ALL.map(Companion::new);
        companions.iter_mut().for_each(|it| it.set_fellows(&Seat::ALL[1..]));
        for &next in &route {
            while let Some(player) = world.hero(Seat::FIRST).filter(|it| it.at.cell() != next) {
                let here = player.at.cell();
                let mut intents = companions.each_mut().map(|it| it.intent(&world));
                let walk = Heading::from_signs(next.x() - here.x(), next.y() - here.y());
                intents[0] = Intent { walk, ..Intent::default() };
                world.step(&intents);
                assert!(world.tick() < 60 * SECOND, "held up at {here}");
            }
        }
        world.tick()
    };
    let party = Party::of(&[Class::Elf, Class::Warrior, Class::Wizard, Class::Valkyrie]);
    let (with, without) = (ticks_with(party), ticks_with(alone(Class::Elf)));
    assert!(with < without * 3 / 2, "{with} ticks against {without}");
}
