//! Measures the bot's win rates, and prints them as the tables of docs/bot.md.

use std::sync::Arc;

use crate::bot::{Autoplayer, Run, Skill};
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

/// How one game of the campaign ended.
struct Ending {
    won: bool,
    /// Where the bot gave up, alive. That is a fault of the bot, and says nothing of the game.
    stuck: Option<String>,
    damage: u32,
    health: u32,
}

fn ending(campaign: &Arc<Bundle>, skill: Skill, setup: Setup) -> Ending {
    let mut game = Game::new(Session::new(campaign.clone(), setup, Locale::default()).unwrap());
    let run = Run::play_by(Autoplayer::with_skill(skill, setup.seed), &mut game, |_| {});
    let last = run.stays.last().unwrap();
    let place = || format!("{skill}, {}, seed {}: {last:?}", setup.rules.difficulty, setup.seed);
    Ending {
        won: run.won,
        stuck: game.session().epilogue().is_none().then(place),
        damage: run.stays.iter().map(|stay| stay.health_lost).sum(),
        health: last.health,
    }
}

#[test]
#[ignore = "a measurement: run it with --release and --nocapture"]
fn win_rates_in_the_campaign() {
    const SEEDS: u64 = 10;
    let campaign = &Arc::new(Source::BuiltIn.open().unwrap().bundle);
    let mut faults = Vec::new();
    println!(
        "| Skill | Setting | Won | Warrior | Valkyrie | Wizard | Elf | Stuck | Damage | Health left |"
    );
    for (skill, difficulty) in
        Skill::ALL.into_iter().flat_map(|it| Difficulty::ALL.map(|d| (it, d)))
    {
        let games = |class| {
            let (rules, party) = (Rules { difficulty, ..Rules::default() }, Party::of(&[class]));
            let setup = |seed| Setup { seed, rules, party, ..Setup::default() };
            Vec::from_iter((0..SEEDS).map(|seed| ending(campaign, skill, setup(seed))))
        };
        let by_hero = std::thread::scope(|scope| {
            Class::ALL.map(|class| scope.spawn(move || games(class))).map(|it| it.join().unwrap())
        });
        let wins = by_hero.each_ref().map(|games| games.iter().filter(|it| it.won).count());
        let all = || by_hero.iter().flatten();
        let (count, won) = (all().count() as u32, wins.iter().sum::<usize>() as u32);
        let left = all().filter(|it| it.won).map(|it| it.health).sum::<u32>().checked_div(won);
        println!(
            "| {skill} | {difficulty} | {}% | {} | {} | {} | {} |",
            f64::from(100 * won) / f64::from(count),
            wins.map(|wins| wins.to_string()).join(" | "),
            all().filter(|it| it.stuck.is_some()).count(),
            all().map(|it| it.damage).sum::<u32>() / count,
            left.map_or(String::new(), |health| health.to_string()),
        );
        for (class, games) in Class::ALL.iter().zip(&by_hero) {
            let stuck = games.iter().filter_map(|it| it.stuck.as_ref());
            faults.extend(stuck.map(|place| format!("{class}, {place}")));
        }
    }
    assert!(faults.is_empty(), "it gave up: {faults:#?}");
}
