//! Measures the bot's win rates, and prints them as the tables of docs/proof.md.

use std::sync::Arc;

use crate::bot::Run;
use crate::dungeon::{Class, Difficulty, Party, Rules};
use crate::format::Source;
use crate::generator::{Level, generate};
use crate::locale::Locale;
use crate::model::Bundle;
use crate::session::{Game, Session, Setup};

const HEADING: &str = "Warrior | Valkyrie | Wizard | Elf | All four |";

fn parties() -> impl Iterator<Item = Party> {
    Class::ALL.map(|class| Party::of(&[class])).into_iter().chain([Party::of(&Class::ALL)])
}

/// For each party, the share of `games` that it wins, and the mean damage to a hero.
fn row(games: &[Arc<Bundle>], difficulty: Difficulty) -> String {
    let cell = |party: Party| {
        let (mut wins, mut damage) = (0, 0);
        for (seed, bundle) in (0..).zip(games) {
            let rules = Rules { difficulty, ..Rules::default() };
            let setup = Setup { seed, rules, party, ..Setup::default() };
            let mut game =
                Game::new(Session::new(bundle.clone(), setup, Locale::default()).unwrap());
            let run = Run::play(&mut game, |_| {});
            let has_fallen = game.session().epilogue().is_some();
            assert!(run.won || has_fallen, "it gave up: {setup:?} in {:?}", run.stays.last());
            wins += usize::from(run.won);
            damage += run.stays.iter().map(|stay| stay.health_lost as usize).sum::<usize>();
        }
        let heroes = games.len() * party.players().count();
        format!(" {}% ({}) |", 100 * wins / games.len(), damage / heroes)
    };
    parties().map(cell).collect()
}

#[test]
#[ignore = "a measurement: run it with --release and --nocapture"]
fn win_rates_on_generated_levels() {
    println!("| Level | Setting | {HEADING}");
    for level in [1, 4, 7, 10] {
        let game = |seed| Arc::new(Bundle::of_map(generate(seed, Level::clamped(level))));
        let games: Vec<_> = (0..20).map(game).collect();
        for difficulty in Difficulty::ALL {
            println!("| {level} | {difficulty} |{}", row(&games, difficulty));
        }
    }
}

#[test]
#[ignore = "a measurement: run it with --release and --nocapture"]
fn win_rates_in_the_campaign() {
    let campaign = Arc::new(Source::BuiltIn.open().unwrap().bundle);
    let games = vec![campaign; 10];
    println!("| Setting | {HEADING}");
    for difficulty in Difficulty::ALL {
        println!("| {difficulty} |{}", row(&games, difficulty));
    }
}
