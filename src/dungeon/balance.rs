//! The numbers in which editions differ. A rule that an edition lacks has a number that switches it
//! off, so the rules themselves never ask which edition is being played.

use super::stats::SECOND;
use super::{Difficulty, Edition, Player};
use crate::model::Upgrade;

/// All that isn't a time or a health is a percentage.
#[derive(Clone, Copy, Debug)]
pub struct Balance {
    /// Food heals no higher.
    pub most_health: u32,
    /// Food is left lying by a hero who lacks less than this.
    pub least_hunger: u32,
    pub revival: Revival,
    /// What each fall adds to the health with which the next try begins.
    pub second_wind: u32,
    /// The damage that each class stops: as it starts, and with the upgrade.
    armour: [[u32; 2]; 4],
    /// Of every blow and missile, by difficulty.
    damage: [u32; 3],
    /// Of the generators' pace, by difficulty.
    spawning: [u32; 3],
    /// Of the horde's blows and missiles, for one to four heroes.
    pub ferocity: [u32; 4],
    /// What each other monster around a hero adds to a blow.
    pub ganging: u32,
    /// Of a blow on a hero's back.
    pub backstab: u32,
    /// Of the speed of a monster that sees a hero's back.
    pub rush: i32,
    /// For how long a blow slows a hero.
    pub reeling_ticks: u32,
    /// How long a hero can fight from one spot before the horde throws stones.
    pub camping_ticks: u32,
}

/// What it costs a fallen hero to come back while the rest play on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Revival {
    HalfTheScore,
    /// Half the health of the healthiest friend, which is what it comes back with.
    SharedHealth,
}

const FIRST: Balance = Balance {
    most_health: 9999,
    least_hunger: 0,
    revival: Revival::HalfTheScore,
    second_wind: 0,
    armour: [[20, 35], [30, 45], [0, 20], [10, 25]],
    damage: [60, 100, 150],
    spawning: [70, 100, 150],
    ferocity: [100; 4],
    ganging: 0,
    backstab: 100,
    rush: 100,
    reeling_ticks: 0,
    camping_ticks: u32::MAX,
};

const SECOND_EDITION: Balance = Balance {
    most_health: 2000,
    least_hunger: 50,
    revival: Revival::SharedHealth,
    second_wind: 500,
    armour: [[27, 42], [33, 48], [32, 47], [13, 28]],
    damage: [36, 137, 420],
    spawning: [70, 100, 120],
    ferocity: [100, 105, 120, 175],
    ganging: 15,
    backstab: 200,
    rush: 200,
    reeling_ticks: 20,
    camping_ticks: 4 * SECOND,
};

impl Edition {
    pub const fn balance(self) -> &'static Balance {
        match self {
            Self::First => &FIRST,
            Self::Second => &SECOND_EDITION,
        }
    }
}

impl Balance {
    pub const fn armour(&self, player: &Player) -> u32 {
        self.armour[player.class as usize][player.has(Upgrade::Armour) as usize]
    }

    pub const fn damage(&self, difficulty: Difficulty) -> u32 {
        self.damage[difficulty as usize]
    }

    pub const fn spawning(&self, difficulty: Difficulty) -> u32 {
        self.spawning[difficulty as usize]
    }

    pub const fn is_hungry(&self, player: &Player) -> bool {
        self.most_health.saturating_sub(player.health) >= self.least_hunger
    }
}
