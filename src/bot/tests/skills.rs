//! Each figure of the table of skills, as it shows in play.

use super::*;
use crate::bot::fight::{self, Order};
use crate::bot::ground::Ground;
use crate::dungeon::stats::FIREBALL_RECOVERY;
use Skill::{Average, Expert, Novice, Runner};

/// What a lone hero with an order does on each tick, and what comes of it.
fn held(skill: Skill, mut world: World, order: Order, ticks: u32) -> Vec<(Intent, Vec<Event>)> {
    let (mut wits, ground) = (Wits::new(skill, 0), Ground::of(&world, |_| false));
    let tick = |_| {
        wits.look(&world);
        let mut intents = Intents::default();
        let hero = world.hero(Seat::FIRST).unwrap();
        intents[0] = fight::intent(hero, order, &world, &ground, &mut wits);
        (intents[0], world.step(&intents).to_vec())
    };
    (0..ticks).map(tick).collect()
}

fn elf_in(drawing: &str) -> World {
    world(&Map::drawn(drawing), alone(Class::Elf))
}

fn events_of(skill: Skill, drawing: &str, party: Party) -> Vec<Event> {
    let (world, events) = played_by(Wits::new(skill, 0), &Map::drawn(drawing), party);
    assert_eq!(world.outcome(), Some(Outcome::Left(Direction::Exit)), "{skill}: {drawing}");
    events
}

#[test]
fn the_first_shot_at_a_monster_comes_after_the_delay() {
    let first_shot = |skill| {
        let ticks = held(skill, elf_in("@.....g"), Order::default(), SECOND);
        ticks.iter().position(|(intent, _)| intent.fire)
    };
    assert_eq!([Expert, Average, Novice].map(first_shot), [Some(0), Some(15), Some(24)]);
}

#[test]
fn monsters_and_missiles_are_seen_where_they_were() {
    for (skill, delay) in [(Expert, 0), (Runner, 0), (Average, 15), (Novice, 24)] {
        let (mut world, mut wits) = (elf_in("@........u"), Wits::new(skill, 0));
        let mut past = Vec::new();
        for tick in 0..2 * FIREBALL_RECOVERY as usize {
            let fire = Vec::from_iter(world.shots().iter().map(|shot| shot.at));
            past.push((Vec::from_iter(world.horde().iter().copied()), fire));
            wits.look(&world);
            wits.look(&world);
            let sight = wits.sight();
            let seen = (sight.monsters.clone(), sight.fire.iter().map(|it| it.0).collect());
            let then = tick.checked_sub(delay).map(|then| past[then].clone());
            assert_eq!(seen, then.unwrap_or_default(), "{skill} at {tick}");
            world.step(&Intents::default());
        }
        assert!(past.iter().any(|(_, fire)| !fire.is_empty()));
        wits.look(&elf_in("@."));
        assert!(wits.sight().monsters.is_empty(), "{skill} remembers the last dungeon");
    }
}

#[test]
fn only_the_expert_and_the_runner_know_what_is_out_of_view() {
    let known = |skill| {
        let mut world = elf_in("@........g...................g");
        let mut wits = Wits::new(skill, 0);
        for _ in 0..SECOND {
            wits.look(&world);
            world.step(&Intents::default());
        }
        wits.sight().monsters.len()
    };
    assert_eq!([Novice, Average, Expert, Runner].map(known), [1, 1, 2, 2]);
}

/// The headings of 2,000 shots that are meant to go east.
fn volley(skill: Skill, seed: u64, world: &World, ground: &Ground) -> Vec<Heading> {
    let order = Order { shoot: Some(Heading::East), ..Order::default() };
    let (hero, mut wits) = (world.hero(Seat::FIRST).unwrap(), Wits::new(skill, seed));
    (0..2000).map(|_| fight::intent(hero, order, world, ground, &mut wits).walk.unwrap()).collect()
}

#[test]
fn a_fixed_share_of_shots_go_one_heading_off_by_the_seed() {
    let world = elf_in("... @.. ...");
    let ground = Ground::of(&world, |_| false);
    for (skill, each_side) in
        [(Novice, 210..290), (Average, 75..125), (Expert, 0..1), (Runner, 0..1)]
    {
        let shots = volley(skill, 1, &world, &ground);
        let count = |turn| shots.iter().filter(|&&way| way == Heading::East.turned(turn)).count();
        assert!(each_side.contains(&count(-1)) && each_side.contains(&count(1)), "{skill}");
        assert_eq!(count(-1) + count(0) + count(1), shots.len());
        assert_eq!(shots, volley(skill, 1, &world, &ground));
    }
    assert_ne!(volley(Novice, 1, &world, &ground), volley(Novice, 2, &world, &ground));
}

#[test]
fn a_wide_shot_spares_a_wall_that_must_stay_whole() {
    let mut map = Map::drawn("... @.. ...");
    map.set(at(1, 0), Cell::Breakable);
    let world = world(&map, alone(Class::Elf));
    let ground = Ground::of(&world, |_| false).without(CellSet::only(at(1, 0)));
    let shots = volley(Novice, 1, &world, &ground);
    assert!(shots.contains(&Heading::Southeast) && !shots.contains(&Heading::Northeast));
}

#[test]
fn the_novice_and_the_runner_never_dodge() {
    // The potion behind the demon keeps everyone from shooting it, and Death can't be shot.
    for drawing in ["........... @........up ...........", "....... ...@..K ......."] {
        let steps_aside = |skill| {
            let ticks = held(skill, elf_in(drawing), Order::default(), 3 * SECOND / 2);
            ticks.iter().any(|(intent, _)| intent.walk.is_some() && !intent.fire)
        };
        assert_eq!(Skill::ALL.map(steps_aside), [false, true, true, false], "{drawing}");
    }
}

#[test]
fn the_novice_saves_potions_until_it_is_below_a_quarter_of_its_health() {
    let drinks = |skill, health| {
        let mut party = alone(Class::Warrior);
        let player = party.0[0].as_mut().unwrap();
        (player.health, player.potions) = (health, 1);
        let events = events_of(skill, "@.......K.X", party);
        events.iter().any(|event| matches!(event, Event::Blast { .. }))
    };
    assert_eq!(Skill::ALL.map(|it| drinks(it, STARTING_HEALTH / 2)), [false, true, true, false]);
    assert_eq!(Skill::ALL.map(|it| drinks(it, STARTING_HEALTH / 5)), [true, true, true, false]);
}

#[test]
fn the_runner_eats_and_passes_everything_else() {
    let drawing = "@......X ..f..p.. ........ ........ ....J..g";
    let deeds = |skill| {
        let events = events_of(skill, drawing, hungry(Class::Elf));
        let took = |it| {
            events.iter().any(|event| matches!(event, Event::Took { pickup, .. } if *pickup == it))
        };
        let fired = events.contains(&Event::Fired { class: Class::Elf });
        (took(Pickup::Food), took(Pickup::Potion), fired)
    };
    assert_eq!([Runner, Expert].map(deeds), [(true, false, false), (true, true, true)]);
}

#[test]
fn the_runner_attacks_what_stands_in_its_way() {
    let events = events_of(Runner, "@...g..G.X", alone(Class::Wizard));
    assert!(events.iter().any(|event| matches!(event, Event::MonsterKilled { .. })));
    assert!(events.contains(&Event::GeneratorDestroyed { at: at(7, 0) }));
}

#[test]
fn every_skill_clears_a_dungeon_whose_exit_is_locked_until_then() {
    for drawing in ["@.....E ....... g.....l", "@.....E ....... ..G...u"] {
        let draft = (AdventureBuilder::new().way(1, East, END).map(1, drawing))
            .rules("[{on: 'cleared', do: {set: 'a'}}, {on: 'go', if: {not: {flag: 'a'}}}]");
        for skill in Skill::ALL {
            let session =
                Session::new(Arc::new(draft.0.clone()), Setup::default(), Locale::default());
            let bot = Autoplayer::with_skill(skill, 0);
            assert!(Run::play_by(bot, &mut Game::new(session.unwrap()), |_| {}).won, "{skill}");
        }
    }
}
