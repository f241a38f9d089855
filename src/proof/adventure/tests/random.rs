//! Random adventures, on which the proof must agree with brute force, whichever shortcut it lacks.

use std::collections::BTreeMap;

use super::brute::{self, Truth};
use super::*;
use crate::dungeon::Rng;
use crate::model::rule::RuleId;
use crate::model::{Direction, Marker};
use crate::proof::hint::Hints;
use crate::session::Input;
use crate::testing::builder::DEATH;

const WAYS: [Direction; 4] = [North, South, East, West];
const THINGS: [&str; 4] = ["a", "b", "lamp", "lever"];
/// From this seed on, dungeons have chasms and props, and those of large adventures have bosses.
const CHASMS: u64 = 10_000;

struct Dice {
    rng: Rng,
    places: i32,
    flags: &'static [&'static str],
    /// What its dungeons are drawn with.
    glyphs: &'static str,
    has_bosses: bool,
}

impl Dice {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        self.rng.pick(choices).unwrap()
    }

    fn sometimes(&mut self, one_in: u32, field: impl FnOnce(&mut Self) -> String) -> String {
        if self.rng.chance(1, one_in) { field(self) + ", " } else { String::new() }
    }

    fn place(&mut self) -> i64 {
        self.rng.within(1..=self.places).into()
    }

    fn flag(&mut self) -> &'static str {
        self.pick(self.flags)
    }

    fn condition(&mut self) -> String {
        let (thing, flag, place) = (self.pick(&THINGS), self.flag(), self.place());
        match self.rng.below(16) {
            0..=4 => format!("{{flag: '{flag}'}}"),
            5 | 6 => format!("{{carried: '{thing}'}}"),
            7 => format!("{{here: '{thing}'}}"),
            8 => format!("{{item: '{thing}', in: {}}}", self.pick(&[0, place])),
            9 => format!("{{visited: {place}}}"),
            10 => format!("{{count: 'n', atLeast: {}}}", self.rng.within(1..=2)),
            11 => format!("{{any: [{}, {}]}}", self.condition(), self.condition()),
            _ => format!("{{not: {}}}", self.condition()),
        }
    }

    fn effect(&mut self) -> String {
        let (thing, flag, place) = (self.pick(&THINGS), self.flag(), self.place());
        match self.rng.below(16) {
            0..=4 => format!("{{set: '{flag}'}}"),
            5 => format!("{{clear: '{flag}'}}"),
            6 => "{add: 'n'}".to_owned(),
            7 | 8 => format!("{{move: '{thing}', to: 0}}"),
            9 => format!("{{move: '{thing}', to: 'party'}}"),
            10 => format!("{{move: '{thing}', to: {place}}}"),
            11 => format!("{{go: {}}}", self.pick(&[place, place, END, DEATH])),
            12 => format!("{{light: {}, in: {place}}}", self.pick(&[0, 6])),
            13 => format!("{{open: 1, in: {place}}}"),
            _ => "{say: 'x'}".to_owned(),
        }
    }

    /// A lever that goes back and forth, in either spelling, and some exits that wait for it.
    fn switch(&mut self, exits: &[(i64, Direction)]) -> String {
        let flag = self.flag();
        let (up, down) = (format!("{{flag: '{flag}'}}"), format!("{{not: {{flag: '{flag}'}}}}"));
        let (test, first, second) = self.pick(&[(&up, "clear", "set"), (&down, "set", "clear")]);
        let mut half = |test: &str, change| {
            let also = self.sometimes(4, Self::effect);
            format!(
                "{{on: 'pull', thing: 'lever', if: [{test}], do: [{also}{{{change}: '{flag}'}}]}}"
            )
        };
        let mut rules = vec![half(test, first), half("", second)];
        for _ in 0..self.rng.within(1..=2) {
            let (at, way) = self.pick(exits);
            rules.push(format!("{{on: 'go', at: {at}, direction: {}, if: {down}}}", way.code()));
        }
        rules.join(",\n")
    }

    fn rule(&mut self) -> String {
        let (thing, place, way) = (self.pick(&THINGS), self.place(), self.pick(&WAYS).code());
        let mut rule = match self.rng.below(16) {
            0..=3 => format!(
                "on: 'go', at: {place}, direction: {way}, if: {{not: {}}}, ",
                self.condition()
            ),
            4 => format!("on: 'go', at: {place}, "),
            6 if self.has_bosses => format!("on: 'boss', at: {place}, "),
            5 | 6 => format!("on: 'enter', at: {place}, "),
            7 => format!(
                "on: '{}', at: {place}, ",
                self.pick(&["cleared", "look", "sing", "drop", "take"])
            ),
            8 | 9 => {
                let given = self.pick(&THINGS[..3]);
                let spends = self.sometimes(2, |_| format!("{{move: '{given}', to: 0}}"));
                let once = self.sometimes(2, |dice| format!("once: '{}'", dice.flag()));
                return format!(
                    "{{on: 'give', thing: '{given}', with: 'lever', {once}do: [{spends}{}]}}",
                    self.effect()
                );
            }
            10 | 11 => format!(
                "on: '{}', thing: '{thing}', ",
                self.pick(&["take", "take", "drop", "light"])
            ),
            _ => {
                format!("on: 'pull', thing: '{thing}', ")
                    + &self.sometimes(3, |_| format!("at: {place}"))
            }
        };
        let is_a_gate = rule.contains("if:");
        rule += &self.sometimes(if is_a_gate { u32::MAX } else { 2 }, |dice| {
            format!("if: {}", dice.condition())
        });
        if !rule.contains("look") && (!is_a_gate || self.rng.chance(1, 4)) {
            rule += &self.sometimes(3, |dice| format!("once: '{}'", dice.flag()));
            rule += &self.sometimes(4, |_| "continue: true".to_owned());
            rule += &format!("do: [{}{}]", self.sometimes(3, Self::effect), self.effect());
        }
        format!("{{{rule}}}")
    }

    /// A few cells with an exit for most of `ways`.
    fn drawing(&mut self, ways: &[Direction]) -> String {
        let (width, height) = self.pick(&[(7, 1), (4, 2), (5, 2), (3, 3)]);
        let glyphs: Vec<char> = self.glyphs.chars().collect();
        let mut cells: Vec<char> = (0..width * height).map(|_| self.pick(&glyphs)).collect();
        let exits = ways.iter().map(|&way| crate::model::Cell::Exit(way).glyph());
        let boss = (self.has_bosses && self.rng.chance(1, 2)).then_some('♨');
        for glyph in ['1', '2'].into_iter().chain(boss).chain(exits).chain(['@']) {
            let cell = self.rng.below(cells.len() as u32) as usize;
            cells[cell] = glyph;
        }
        cells.chunks(width).map(|row| String::from_iter(row) + " ").collect()
    }
}

/// A large one is beyond brute force. Its many flags make more of its rules harmless.
fn random_adventure(seed: u64, is_large: bool) -> Bundle {
    let mut rng = Rng::new(seed);
    let mut dice = Dice {
        places: rng.within(if is_large { 5..=9 } else { 2..=4 }),
        flags: &["f", "g", "h", "i", "j", "k"][..if is_large { 6 } else { 3 }],
        glyphs: if seed < CHASMS {
            "........##kkDD^=%0TT12"
        } else {
            ".......✿#≈≈kkDD^=%%0TT12"
        },
        has_bosses: seed >= CHASMS && is_large,
        rng,
    };
    let has_dungeons = seed.is_multiple_of(2);
    let mut built = AdventureBuilder::new().named(1, "Start");
    let mut exits: BTreeMap<i64, Vec<Direction>> = BTreeMap::new();
    for link in 0..i64::from(dice.places) + 2 {
        let to = match link {
            0 => END,
            link if link < dice.places.into() => link + 1,
            _ => dice.place(),
        };
        let from =
            if to == link + 1 { dice.rng.within(1..=link as i32).into() } else { dice.place() };
        let free =
            WAYS.into_iter().filter(|way| exits.get(&from).is_none_or(|ways| !ways.contains(way)));
        let Some(way) = dice.rng.pick(&Vec::from_iter(free)) else { continue };
        let gate =
            dice.rng.chance(1, if to == END { 2 } else { 5 }).then(|| dice.pick(&THINGS[..3]));
        built = match gate {
            Some(item) => built.gated(from, way, to, item),
            None => built.way(from, way, to),
        };
        exits.entry(from).or_default().push(way);
        let back = exits.entry(to).or_default();
        if to != END && dice.rng.chance(3, 4) && !back.contains(&way.opposite()) {
            back.push(way.opposite());
            built = built.way(to, way.opposite(), from);
        }
    }
    for place in 1..=i64::from(dice.places) {
        built = built.named(place, &format!("Room {place}"));
        if has_dungeons && dice.rng.chance(2, 5) {
            built = built.map(place, &dice.drawing(exits.get(&place).map_or(&[], Vec::as_slice)));
        }
        if dice.rng.chance(1, 6) {
            built = built.dark(place);
        }
    }
    for thing in THINGS {
        let (place, marker) = (dice.place(), dice.pick(&[1, 1, 2]));
        built = match thing {
            "lever" => built.scenery(thing, place, marker),
            "lamp" => built.lamp(place),
            _ => built
                .item(thing, place)
                .last_item(|it| it.marker = it.marker.and(Marker::new(marker))),
        };
        // Most games have few things, so that brute force can get through them.
        match dice.rng.below(8) {
            0 if thing != "lever" => built = built.last_item(|it| it.location = None),
            1..=4 if matches!(thing, "b" | "lamp") => {
                built = built.last_item(|it| it.location = Some(crate::model::Item::NOWHERE))
            }
            _ => {}
        }
    }
    let count = dice.rng.within(if has_dungeons { 0..=3 } else { 2..=7 });
    let mut rules = Vec::from_iter((0..count).map(|_| dice.rule()));
    if seed.is_multiple_of(5) {
        let gates = exits.iter().flat_map(|(&at, ways)| ways.iter().map(move |&way| (at, way)));
        rules.insert(0, dice.switch(&Vec::from_iter(gates)));
    }
    built.rules(&format!("[{}]", rules.join(",\n"))).0
}

fn each_set_of_shortcuts() -> [Shortcuts; 8] {
    let all = Shortcuts::ALL;
    [
        all,
        Shortcuts { slices: false, ..all },
        Shortcuts { zones: false, ..all },
        Shortcuts { areas: false, ..all },
        Shortcuts { chores: false, ..all },
        Shortcuts { mazes: false, ..all },
        Shortcuts { bounds: false, ..all },
        Shortcuts { tours: false, ..all },
    ]
}

/// What is wrong with the proof of a game, if anything is.
fn fault(game: &Session, truth: &Truth) -> Option<String> {
    let adventure = &game.bundle().adventure;
    for shortcuts in each_set_of_shortcuts() {
        let proof = Proof::taking(shortcuts, game).unwrap();
        let (can_win, unreached) = (proof.can_reach(&Goal::Win), proof.unreached());
        let is_stuck = proof.traps_if(truth.can_win).map(|traps| !traps.is_empty());
        let rules = (0..adventure.rules.len()).map(RuleId).filter(|id| !truth.rules.contains(id));
        let endings =
            adventure.endings.iter().map(|it| it.id).filter(|id| !truth.endings.contains(id));
        let locations =
            adventure.locations.iter().map(|it| it.id).filter(|id| !truth.locations.contains(id));
        let faults = [
            ("winning", can_win != Ok(truth.can_win)),
            ("a false trap", is_stuck == Ok(true) && !truth.can_get_stuck),
            (
                "a missed trap",
                is_stuck != Ok(true) && truth.can_win && truth.can_get_stuck_with_no_drop,
            ),
            ("an undecided trap", is_stuck.is_err()),
            ("rules", !rules.eq(unreached.rules.iter().copied())),
            (
                "endings",
                endings.collect::<HashSet<_>>() != unreached.endings.iter().copied().collect(),
            ),
            ("locations", !locations.eq(unreached.locations.iter().copied())),
        ];
        if let Some((what, _)) = faults.iter().find(|(_, is_wrong)| *is_wrong) {
            let trap =
                proof.traps_if(truth.can_win).ok().and_then(|traps| traps.into_iter().next());
            let trap = trap.map(|trap| Vec::from_iter(trap.plan.0.iter().map(Leg::in_words)));
            return Some(format!("{what}, with {shortcuts:?}: {unreached:?}, {trap:?}"));
        }
    }
    let is_wrong = |(game, wins): &&(Session, bool)| {
        Proof::of(game).and_then(|it| it.can_reach(&Goal::Win)) != Ok(*wins)
    };
    if let Some((game, _)) = truth.games.iter().find(is_wrong) {
        return Some(format!("winning from {:?}", game.story().progress()));
    }
    if !truth.can_win {
        return None;
    }
    let bundle = Bundle::clone(game.bundle());
    let text = session(bundle.clone(), true);
    let wins_in_text = text.epilogue().map_or_else(
        || Proof::of(&text).unwrap().can_reach(&Goal::Win) == Ok(true),
        |it| it.kind == EndingKind::End,
    );
    let lines = solution::walkthrough(game.bundle(), &Goal::Win, Locale::default());
    let faults = [
        ("the bot", !bot_wins(&bundle)),
        (
            "the walkthrough",
            wins_in_text && !matches!(lines, Ok(Some(lines)) if is_won(text.clone(), &lines)),
        ),
        ("the hints", wins_in_text && !fresh_hints_win(text)),
    ];
    faults.iter().find(|(_, is_wrong)| *is_wrong).map(|(what, _)| (*what).to_owned())
}

impl Proof {
    fn traps_if(&self, can_win: bool) -> Result<Vec<Trap>> {
        if can_win { self.traps() } else { Ok(Vec::new()) }
    }
}

fn is_won(mut game: Session, lines: &[String]) -> bool {
    lines.iter().for_each(|line| _ = game.apply(Input::Line(line.clone())));
    game.epilogue().is_some_and(|it| it.kind == EndingKind::End)
}

/// Each hint is worked out anew, as after a load.
fn fresh_hints_win(mut game: Session) -> bool {
    for _ in 0..200 {
        let Some(command) = Hints::default().next(&game).command else { break };
        game.apply(Input::Line(command));
    }
    is_won(game, &[])
}

/// Gives how many were compared: unbeatable, able to get stuck, and sound.
fn agree(seeds: impl Iterator<Item = u64>, most_states: usize) -> [usize; 3] {
    let (mut counts, mut faults) = ([0; 3], Vec::new());
    for seed in seeds {
        let bundle = Arc::new(random_adventure(seed, false));
        let game = Session::new(bundle.clone(), brute::setup(), Locale::default()).unwrap();
        let Some(truth) =
            game.epilogue().is_none().then(|| brute::truth(&game, most_states)).flatten()
        else {
            continue;
        };
        counts
            [if truth.can_win { 2 - usize::from(truth.can_get_stuck_with_no_drop) } else { 0 }] +=
            1;
        if let Some(fault) = fault(&game, &truth) {
            faults.push(format!("seed {seed}: {fault}\n{}", shown(&bundle)));
        }
    }
    assert!(faults.is_empty(), "{} of {counts:?}:\n{}", faults.len(), faults.join("\n"));
    counts
}

fn shown(bundle: &Bundle) -> String {
    let files = crate::format::bundle::to_json(bundle)["files"].to_string().replace("\\n", "");
    let rows = |map| {
        crate::write_drawing(map)
            .lines()
            .take(3)
            .map(|row| format!("{row:.7}\n"))
            .collect::<String>()
    };
    let maps = bundle.maps.iter().map(|(name, map)| format!("\n{name}\n{}", rows(map)));
    files.replace(['\\', '"', '\'', ' '], "") + &String::from_iter(maps)
}

/// Compares the proof of large adventures with one that tries skipping every chore.
/// Gives how many can be won, and how many of those can be lost.
fn agree_when_large(seeds: impl Iterator<Item = u64>) -> (usize, usize) {
    let (mut counts, mut faults) = ((0, 0), Vec::new());
    for seed in seeds {
        let game = session(random_adventure(seed, true), false);
        let verdict = |shortcuts| {
            let proof = Proof::taking(shortcuts, &game)?;
            let can_win = proof.can_reach(&Goal::Win)?;
            Ok::<_, OutOfBudget>((can_win, !proof.traps_if(can_win)?.is_empty()))
        };
        if game.epilogue().is_some() {
            continue;
        }
        let (quick, slow) = (
            verdict(Shortcuts::ALL),
            verdict(Shortcuts { bounds: false, areas: false, ..Shortcuts::ALL }),
        );
        let Ok((can_win, can_get_stuck)) = slow else { continue };
        counts = (counts.0 + usize::from(can_win), counts.1 + usize::from(can_get_stuck));
        if quick != slow || (can_win && !bot_wins(game.bundle())) {
            faults.push(format!(
                "seed {seed}: {quick:?}, against {slow:?}\n{}",
                shown(game.bundle())
            ));
        }
    }
    assert!(faults.is_empty(), "{} of {counts:?}:\n{}", faults.len(), faults.join("\n"));
    counts
}

fn many_seeds() -> std::ops::Range<u64> {
    let seeds = std::env::var("MANOPLA_SEEDS").unwrap_or("200..5000".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn the_proof_agrees_with_brute_force() {
    let counts = agree((0..50).chain(CHASMS..CHASMS + 50).chain([163, 443, 859, 1074, 1271]), 150);
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

#[test]
fn on_larger_adventures_it_agrees_with_a_plainer_search() {
    let (won, stuck) =
        agree_when_large((0..30).chain(CHASMS..CHASMS + 40).chain([192, 614, 2014, 2956, 3165]));
    assert!(stuck >= 5 && won >= stuck + 5, "{won}, {stuck}");
}

#[test]
#[ignore = "takes minutes even with --release"]
fn it_agrees_on_thousands_more() {
    println!("{:?}", agree(many_seeds(), 600));
}

#[test]
#[ignore = "takes minutes without --release"]
fn it_agrees_on_thousands_of_larger_ones() {
    println!("{:?}", agree_when_large(many_seeds()));
}
