//! Levels from a seed. A style carves chambers, `passage` finds where they could meet, `plan`
//! chooses the way through and its locks, and `furnish` fills them. Only integers and the rules'
//! own random numbers are used, so a seed gives the same level on every machine.

pub mod arcade;
mod chamber;
mod draft;
mod fit;
mod furnish;
mod lair;
mod level;
mod passage;
mod plan;
mod style;
#[cfg(test)]
mod tests;

use strum::VariantArray;

pub use fit::Fittings;
pub use level::Level;
pub use style::LevelStyle;

use crate::dungeon::Rng;
use crate::model::Map;
use crate::proof::solver::{Budget, Verdict, solve};
use draft::Draft;
use plan::Plan;

/// A level in whichever style the seed chooses.
pub fn generate(seed: u64, level: Level) -> Map {
    generate_as(choose(&mut Rng::new(seed), LevelStyle::VARIANTS), seed, level)
}

/// A level that the solver has found beatable, with no way to get stuck.
pub fn generate_as(style: LevelStyle, seed: u64, level: Level) -> Map {
    let salt = u64::from(level.number()) << 8 | style as u64;
    first_proved(Rng::new(Rng::new(seed).bits() ^ salt), style, |draft, plan| {
        plan.lock(draft, level)?;
        furnish::dungeon(draft, plan, level)
    })
}

/// A level of open ways, gold and no monsters, whose exit is a short run from the start.
pub fn treasure_room(seed: u64) -> Map {
    first_proved(Rng::new(seed), LevelStyle::Arena, |draft, plan| {
        plan.leave_open(draft);
        furnish::treasury(draft, plan)
    })
}

/// Drafts levels until one is finished and proved. Most first drafts are.
fn first_proved(
    mut seeds: Rng,
    style: LevelStyle,
    finish: impl Fn(&mut Draft, &mut Plan) -> Option<()>,
) -> Map {
    let draft = |mut rng: Rng| {
        let mut plan = Plan::new(style, &mut rng)?;
        let mut draft = Draft::new(style, &plan.chambers, rng);
        finish(&mut draft, &mut plan)?;
        Some(draft.into_map())
    };
    loop {
        if let Some(map) = draft(Rng::new(seeds.bits())).filter(is_proved) {
            return map;
        }
    }
}

fn is_proved(map: &Map) -> bool {
    matches!(solve(map, None, Budget::FULL).verdict, Verdict::Beatable)
}

/// One of a list that is never empty.
fn choose<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len() as u32) as usize]
}

fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, rng.below(last as u32 + 1) as usize);
    }
}
