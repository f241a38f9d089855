//! Holds the campaign's difficulty to its goals, and prints the tables of docs/bot.md.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const HEROES: [&str; 4] = ["warrior", "valkyrie", "wizard", "elf"];
const SEEDS: usize = 10;

/// A skill, a difficulty, and the percentage of games that a hero alone should win.
const GOALS: [(&str, &str, RangeInclusive<usize>); 6] = [
    ("novice", "easy", 70..=100),
    ("novice", "normal", 0..=20),
    ("average", "normal", 35..=65),
    ("expert", "normal", 90..=100),
    ("expert", "hard", 35..=65),
    ("runner", "normal", 0..=0),
];

/// The most that one hero's wins may differ from another's.
const SPREAD: usize = 4;

struct Game {
    won: bool,
    /// The different dungeons that it came to.
    dungeons: usize,
    damage: u64,
}

fn manopla(line: &str, path: Option<&Path>) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_manopla"));
    command.args(line.split(' ')).args(path).output().unwrap().stdout
}

/// A game for each of `paths`, with its place there as the seed. No path is the campaign.
fn play(
    paths: &[Option<PathBuf>],
    skill: &str,
    difficulty: &str,
    hero: &str,
    players: usize,
) -> Vec<Game> {
    let game = |(seed, path): (usize, &Option<PathBuf>)| {
        let who = format!("--skill {skill} --hero {hero} --players {players}");
        let line = format!("autoplay --json {who} --difficulty {difficulty} --seed {seed}");
        let run: Value = serde_json::from_slice(&manopla(&line, path.as_deref())).unwrap();
        let (won, stays) = (run["won"] == true, run["dungeons"].as_array().unwrap());
        assert!(won || stays.last().unwrap()["health"] == 0, "it gave up alive: {line} {path:?}");
        let places: HashSet<_> = stays.iter().map(|it| &it["location"]).collect();
        let damage = stays.iter().map(|it| it["health_lost"].as_u64().unwrap()).sum();
        Game { won, dungeons: places.len(), damage }
    };
    paths.iter().enumerate().map(game).collect()
}

fn games(skill: &str, difficulty: &str, hero: &str, players: usize) -> Vec<Game> {
    play(&[const { None }; SEEDS], skill, difficulty, hero, players)
}

fn wins(games: &[Game]) -> usize {
    games.iter().filter(|game| game.won).count()
}

#[test]
#[ignore = "plays 270 games: run it with --release and --nocapture"]
fn the_campaign_is_as_hard_as_it_is_meant_to_be() {
    let mut misses = Vec::new();
    for (skill, difficulty, goal) in GOALS {
        let by_hero = std::thread::scope(|scope| {
            let threads = HEROES.map(|hero| scope.spawn(move || games(skill, difficulty, hero, 1)));
            threads.map(|thread| thread.join().unwrap())
        });
        let won = by_hero.each_ref().map(|games| wins(games));
        let share = |count: usize| 100 * count / (SEEDS * HEROES.len());
        let rate = share(won.iter().sum());
        let early = share(by_hero.iter().flatten().filter(|game| game.dungeons > 4).count());
        println!(
            "| {skill} | {difficulty} | {rate}% | {} | {early}% |",
            won.map(|it| it.to_string()).join(" | ")
        );
        let spread = won.iter().max().unwrap() - won.iter().min().unwrap();
        if !goal.contains(&rate) || spread > SPREAD || (skill == "novice" && early < 95) {
            misses.push(format!("{skill}, {difficulty}"));
        }
        for players in (2..=4).filter(|_| skill == "average") {
            let party = 100 * wins(&games(skill, difficulty, HEROES[0], players)) / SEEDS;
            println!("A party of {players} wins {party}%.");
            misses.extend((players == 4 && party > rate).then(|| "four heroes".to_owned()));
        }
    }
    assert!(misses.is_empty(), "{misses:?}");
}

#[test]
#[ignore = "plays 960 games: run it with --release and --nocapture"]
fn generated_levels_grow_harder() {
    let folder = tempfile::tempdir().unwrap();
    let damages = [1, 4, 7, 10].map(|level| {
        let generate = |seed| {
            let path = folder.path().join(format!("{level}-{seed}.map"));
            manopla(&format!("generate --difficulty {level} --seed {seed}"), Some(&path));
            Some(path)
        };
        let paths = Vec::from_iter((0..2 * SEEDS).map(generate));
        let cells = ["novice", "average", "expert"].map(|skill| {
            let games =
                Vec::from_iter(HEROES.iter().flat_map(|it| play(&paths, skill, "normal", it, 1)));
            (
                100 * wins(&games) / games.len(),
                games.iter().map(|it| it.damage).sum::<u64>() / games.len() as u64,
            )
        });
        println!(
            "| {level} | {} |",
            cells.map(|(won, damage)| format!("{won}% ({damage})")).join(" | ")
        );
        cells[1].1
    });
    assert!(damages.is_sorted(), "{damages:?}");
}
