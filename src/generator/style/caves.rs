//! Caverns: each is a few overlapping hollows around a point, kept clear of its neighbours' ground.

use super::super::chamber::{disc, rectangle, sift, square, widened};
use super::super::choose;
use crate::dungeon::Rng;
use crate::model::{CellSet, Pos};

/// The least distance between the hearts of two caverns.
const SPACING: i32 = 7;
const SMALLEST: usize = 14;
/// A cavern this large has a pillar of rock.
const GREAT: usize = 54;

pub fn carve(rng: &mut Rng) -> Vec<CellSet> {
    let mut hearts: Vec<Pos> = Vec::new();
    for _ in 0..150 {
        let heart = Pos::clamped(rng.within(3..=28), rng.within(3..=28));
        if hearts.iter().all(|other| other.distance_squared(heart) >= SPACING * SPACING) {
            hearts.push(heart);
        }
    }
    let mut rock = rectangle((1, 1), (30, 30));
    let mut caverns = Vec::new();
    for &heart in &hearts {
        let is_own = |pos: Pos| {
            hearts.iter().all(|other| other.distance_squared(pos) >= heart.distance_squared(pos))
        };
        let mut hollows = disc(heart, rng.within(2..=4));
        for _ in 0..3 {
            let centre =
                Pos::clamped(heart.x() + rng.within(-3..=3), heart.y() + rng.within(-3..=3));
            hollows = hollows | disc(centre, rng.within(1..=3));
        }
        let mut cavern = CellSet::only(heart).flood(&smoothed(sift(hollows & rock, is_own)));
        if cavern.len() < SMALLEST {
            continue;
        }
        rock = rock - widened(cavern);
        let inner: Vec<_> =
            (cavern - widened(widened(widened(cavern) - cavern)).grown()).iter().collect();
        if cavern.len() >= GREAT && !inner.is_empty() {
            let pillar = choose(rng, &inner);
            cavern = cavern
                - rectangle(
                    (pillar.x(), pillar.y()),
                    (pillar.x() + 1, pillar.y() + rng.within(0..=1)),
                );
        }
        caverns.push(cavern);
    }
    caverns
}

/// Rounds off sharp corners and fills cracks one cell wide.
fn smoothed(cells: CellSet) -> CellSet {
    sift(cells, |pos| (square(pos, 1) & cells).len() >= 5)
}
