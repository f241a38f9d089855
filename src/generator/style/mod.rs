//! The shapes of level. Each carves chambers that don't touch, and leaves joining them to others.

mod arena;
mod caves;
mod maze;
mod rooms;

use super::choose;
use crate::dungeon::Rng;
use crate::model::{CellSet, Style};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum LevelStyle {
    Rooms,
    Maze,
    Caves,
    Arena,
}

impl LevelStyle {
    pub(super) fn carve(self, rng: &mut Rng) -> Vec<CellSet> {
        match self {
            Self::Rooms => rooms::carve(rng),
            Self::Maze => maze::carve(rng),
            Self::Caves => caves::carve(rng),
            Self::Arena => arena::carve(rng),
        }
    }

    /// Whether only the left half is designed, and the right is its image.
    pub(super) fn is_mirrored(self) -> bool {
        self == Self::Arena
    }

    pub(super) fn passage_width(self) -> i32 {
        if self == Self::Rooms { 3 } else { 2 }
    }

    /// Wall and floor styles that suit it and each other.
    pub(super) fn look(self, rng: &mut Rng) -> (Style, Style) {
        let [stone, brick, cave, hedge, timber, basalt] = [0, 1, 2, 3, 4, 5];
        let [flagstones, earth, grass, planks, tiles, ash] = [0, 1, 2, 3, 4, 5];
        let [grey, sand, green, blue, red, violet] = [0, 1, 2, 3, 4, 5];
        #[rustfmt::skip]
        let looks = match self {
            Self::Rooms => [
                [stone, grey, flagstones, blue], [brick, red, flagstones, grey], [timber, sand, planks, grey],
                [stone, violet, flagstones, blue], [stone, green, earth, grey],
            ],
            Self::Maze => [
                [hedge, green, earth, sand], [hedge, red, grass, green], [hedge, blue, earth, green],
                [brick, sand, flagstones, grey], [stone, grey, grass, blue],
            ],
            Self::Caves => [
                [cave, sand, earth, red], [cave, violet, earth, blue], [cave, blue, earth, grey],
                [basalt, red, ash, grey], [cave, grey, earth, green],
            ],
            Self::Arena => [
                [brick, blue, tiles, grey], [brick, sand, tiles, violet], [stone, sand, flagstones, red],
                [stone, red, ash, grey], [stone, grey, tiles, green],
            ],
        };
        let [wall, wall_colour, floor, floor_colour] = choose(rng, &looks);
        (Style::new(wall, wall_colour), Style::new(floor, floor_colour))
    }
}
