//! What the players carry from one location to the next.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::balance::Revival;
use super::{Balance, stats};
use crate::model::{Pickup, Upgrade};

/// One of the four players' places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Seat(u8);

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::ALL.get(usize::from(index)).copied().ok_or("there are four seats")
    }
}

impl Seat {
    pub const FIRST: Self = Self(0);
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The four kinds of hero.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, Serialize, Deserialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    #[default]
    Warrior,
    Valkyrie,
    Wizard,
    Elf,
}

impl Class {
    pub const ALL: [Self; 4] = [Self::Warrior, Self::Valkyrie, Self::Wizard, Self::Elf];

    /// What a newcomer is offered: the first that nobody plays.
    pub fn first_besides(played: impl IntoIterator<Item = Self>) -> Self {
        let played = Vec::from_iter(played);
        Self::ALL.into_iter().find(|class| !played.contains(class)).unwrap_or_default()
    }
}

/// A hero, apart from any dungeon. One with no health has fallen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    pub class: Class,
    pub health: u32,
    pub score: u32,
    pub potions: u8,
    /// Whether each of `Upgrade::ALL` has been found.
    pub upgrades: [bool; 6],
}

impl Player {
    pub const fn new(class: Class) -> Self {
        Self { class, health: stats::STARTING_HEALTH, score: 0, potions: 0, upgrades: [false; 6] }
    }

    pub const fn has(&self, upgrade: Upgrade) -> bool {
        self.upgrades[upgrade as usize]
    }

    pub const fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub(super) const fn earn(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    /// An upgrade that a hero already has is as good as treasure.
    pub(super) const fn takes_as_gold(&self, pickup: Pickup) -> bool {
        matches!(pickup, Pickup::Treasure) || matches!(pickup, Pickup::Upgrade(it) if self.has(it))
    }

    /// Takes what lasts beyond a dungeon.
    pub(super) fn receive(&mut self, pickup: Pickup, balance: &Balance) {
        match pickup {
            _ if self.takes_as_gold(pickup) => self.earn(stats::TREASURE_SCORE),
            Pickup::Food | Pickup::Jug => self.heal(stats::FOOD_HEALTH, balance),
            Pickup::Potion => self.potions = stats::POCKETS.min(self.potions + 1),
            Pickup::Upgrade(upgrade) => self.upgrades[upgrade as usize] = true,
            Pickup::Treasure | Pickup::Poison | Pickup::Amulet(_) => {}
        }
    }

    /// Health that is above the ceiling, from an earlier edition, is kept.
    fn heal(&mut self, health: u32, balance: &Balance) {
        self.health = self.health.saturating_add(health).min(balance.most_health).max(self.health);
    }
}

/// What arcade mode gives every hero between levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Perk {
    Upgrade(Upgrade),
    Feast,
    Flasks,
    Purse,
}

impl Perk {
    /// What it is made of, and how many.
    pub const fn contents(self) -> (Pickup, u32) {
        match self {
            Self::Upgrade(upgrade) => (Pickup::Upgrade(upgrade), 1),
            Self::Feast => (Pickup::Food, 4),
            Self::Flasks => (Pickup::Potion, 2),
            Self::Purse => (Pickup::Treasure, 15),
        }
    }
}

/// Who sits in each seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Party(pub [Option<Player>; 4]);

impl Party {
    /// Fresh heroes in the first seats.
    pub fn of(classes: &[Class]) -> Self {
        Self(std::array::from_fn(|seat| classes.get(seat).copied().map(Player::new)))
    }

    pub fn players(&self) -> impl Iterator<Item = (Seat, &Player)> {
        Seat::ALL
            .into_iter()
            .zip(&self.0)
            .filter_map(|(seat, player)| Some((seat, player.as_ref()?)))
    }

    pub fn score(&self) -> u32 {
        self.players().fold(0, |sum, (_, player)| sum.saturating_add(player.score))
    }

    /// Seats a newcomer, or brings a fallen hero back. False if a living hero has the seat.
    pub fn join(&mut self, seat: Seat, class: Class, balance: &Balance) -> bool {
        let player = match (self.0[seat.index()], balance.revival) {
            (None, _) => Player::new(class),
            (Some(player), _) if player.is_alive() => return false,
            (Some(fallen), Revival::HalfTheScore) => {
                let score = fallen.score - fallen.score / 2;
                Player { class, health: stats::REVIVED_HEALTH, score, ..fallen }
            }
            (Some(fallen), Revival::SharedHealth) => {
                let friend = self.0.iter_mut().flatten().max_by_key(|player| player.health);
                let Some(friend) = friend.filter(|friend| friend.health > 1) else { return false };
                let health = friend.health / 2;
                friend.health -= health;
                Player { class, health, ..fallen }
            }
        };
        self.0[seat.index()] = Some(player);
        true
    }

    /// Gives each living hero one of these.
    pub fn receive(&mut self, pickup: Pickup, balance: &Balance) {
        let living = self.0.iter_mut().flatten().filter(|player| player.is_alive());
        living.for_each(|player| player.receive(pickup, balance));
    }

    pub fn enjoy(&mut self, perk: Perk, balance: &Balance) {
        let (pickup, count) = perk.contents();
        (0..count).for_each(|_| self.receive(pickup, balance));
    }

    /// Takes gold, which is score, from the richest first.
    pub fn pay(&mut self, mut gold: u32) {
        let mut players: Vec<_> = self.0.iter_mut().flatten().collect();
        players.sort_by_key(|player| std::cmp::Reverse(player.score));
        for player in players {
            let share = gold.min(player.score);
            (player.score, gold) = (player.score - share, gold - share);
        }
    }

    /// Raises everyone, fallen or not, to the least health that makes another try fair.
    pub fn rally(&mut self, balance: &Balance) {
        for player in self.0.iter_mut().flatten() {
            player.heal(balance.second_wind, balance);
            player.health = player.health.max(stats::FAIR_HEALTH);
        }
    }
}

impl Default for Party {
    fn default() -> Self {
        Self::of(&[Class::default()])
    }
}
