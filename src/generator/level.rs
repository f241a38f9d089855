//! How hard a generated level is, and all the numbers that grow with that.

use std::ops::RangeInclusive;

use crate::model::{Breed, Tier};

/// From 1, a first lesson, to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

/// What a level holds.
pub(super) struct Recipe {
    /// Doors and trap walls on the way out.
    pub locks: usize,
    /// Generators and monsters for every thousand cells of hostile floor.
    pub generators: usize,
    pub monsters: usize,
    pub meals: usize,
    /// Near the start, and near the exit.
    pub tiers: (Tier, Tier),
}

/// What the first levels do without.
#[derive(Clone, Copy)]
pub(super) enum Feature {
    Vault,
    TrapWall,
    Mire,
    Poison,
    Transporter,
    Ambush,
    ForceField,
    Thief,
    Death,
}

impl Level {
    pub const RANGE: RangeInclusive<u8> = 1..=10;

    pub fn new(number: u8) -> Option<Self> {
        Self::RANGE.contains(&number).then_some(Self(number))
    }

    /// The level nearest to `number`.
    pub fn clamped(number: u32) -> Self {
        Self(number.clamp((*Self::RANGE.start()).into(), (*Self::RANGE.end()).into()) as u8)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub(super) const fn recipe(self) -> Recipe {
        use Tier::{One, Three, Two};
        let (locks, generators, monsters, meals, tiers) = match self.0 {
            1 => (1, 7, 45, 3, (One, One)),
            2 => (1, 11, 60, 3, (One, One)),
            3 => (2, 14, 75, 3, (One, Two)),
            4 => (2, 18, 90, 3, (One, Two)),
            5 => (2, 22, 105, 3, (Two, Two)),
            6 => (2, 25, 115, 3, (Two, Two)),
            7 => (3, 27, 125, 3, (Two, Three)),
            8 => (3, 30, 135, 2, (Two, Three)),
            9 => (3, 33, 150, 2, (Two, Three)),
            _ => (3, 36, 170, 2, (Three, Three)),
        };
        Recipe { locks, generators, monsters, meals, tiers }
    }

    pub(super) const fn has(self, feature: Feature) -> bool {
        self.0
            >= match feature {
                Feature::Vault => 2,
                Feature::TrapWall | Feature::Mire | Feature::Poison => 3,
                Feature::Transporter | Feature::Ambush => 4,
                Feature::ForceField | Feature::Thief => 5,
                Feature::Death => 7,
            }
    }

    /// The monsters met so far: one more kind at each of the first levels.
    pub(super) fn breeds(self) -> &'static [Breed] {
        let all = &[Breed::Grunt, Breed::Ghost, Breed::Demon, Breed::Lobber, Breed::Sorcerer];
        &all[..all.len().min(self.0.into())]
    }
}
