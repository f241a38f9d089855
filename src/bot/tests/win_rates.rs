//! Measures the bot's win rates on generated levels, and prints them as a table of docs/bot.md.

use std::sync::Arc;

use crate::bot::{Autoplayer, Run, Skill};
use crate::dungeon::{Class, Difficulty, Party, Rules};
use crate::generator::{Level, generate};
use crate::locale::Locale;
use crate::model::Bundle;
use crate::session::{Game, Session, Setup};

const HEADING: &str = "Warrior | Valkyrie | Wizard | Elf | All four |";

fn parties() -> impl Iterator<Item = Party> {
    Class::ALL.map(|class| Party::of(&[class])).into_iter().chain([Party::of(&Class::ALL)])
}

/// For each party, the share of `games` that it wins, and the mean damage to a hero.
fn row(games: &[Arc<Bundle>], skill: Skill, difficulty: Difficulty) -> String {
    let cell = |party: Party| {
        let (mut wins, mut stuck, mut damage) = (0, 0, 0);
        for (seed, bundle) in (0..).zip(games) {
            let rules = Rules { difficulty, ..Rules::default() };
            let setup = Setup { seed, rules, party, ..Setup::default() };
            let mut game =
                Game::new(Session::new(bundle.clone(), setup, Locale::default()).unwrap());
            let run = Run::play_by(Autoplayer::with_skill(skill, seed), &mut game, |_| {});
            let has_fallen = game.session().epilogue().is_some();
            stuck += usize::from(!run.won && !has_fallen);
            wins += usize::from(run.won);
            damage += run.stays.iter().map(|stay| stay.health_lost as usize).sum::<usize>();
        }
        let heroes = games.len() * party.players().count();
        let stuck = if stuck > 0 { format!(", {stuck} stuck") } else { String::new() };
        format!(" {}% ({}){stuck} |", 100 * wins / games.len(), damage / heroes)
    };
    parties().map(cell).collect()
}

#[test]
#[ignore = "a measurement: run it with --release and --nocapture"]
fn win_rates_on_generated_levels() {
    let mut table = format!("| Level | Skill | Setting | {HEADING}\n");
    for level in [1, 4, 7, 10] {
        let game = |seed| Arc::new(Bundle::of_map(generate(seed, Level::clamped(level))));
        let games: Vec<_> = (0..20).map(game).collect();
        let expert = Difficulty::ALL.map(|difficulty| (Skill::Expert, difficulty));
        let others =
            [Skill::Average, Skill::Novice, Skill::Runner].map(|skill| (skill, Difficulty::Normal));
        for (skill, difficulty) in expert.into_iter().chain(others) {
            table += &format!(
                "| {level} | {skill} | {difficulty} |{}\n",
                row(&games, skill, difficulty)
            );
        }
    }
    println!("{table}");
    assert!(!table.contains("stuck"), "the bot gave up alive");
}
