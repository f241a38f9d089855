//! How well a bot plays. The figures are fixed, so that it is the game that gets tuned.

use strum::{Display, EnumString};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Skill {
    Novice,
    Average,
    #[default]
    Expert,
    Runner,
}

#[derive(Clone, Copy, Debug)]
pub struct Traits {
    /// How many ticks late it sees monsters and missiles.
    pub delay: usize,
    pub sees: Sees,
    /// One shot in this many goes one heading off.
    pub misses: Option<u32>,
    /// Whether it steps away from monsters and missiles.
    pub dodges: bool,
    pub uses_feat: bool,
    pub potions: Potions,
    pub attacks: Attacks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sees {
    InView,
    Everywhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Potions {
    WhenWorthIt,
    /// The same, but only below a quarter of a hero's starting health.
    LastResort,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attacks {
    Anything,
    /// What stands in its way or locks the exit. It leaves the route only to eat.
    Obstacles,
}

impl Skill {
    pub const ALL: [Self; 4] = [Self::Novice, Self::Average, Self::Expert, Self::Runner];

    #[rustfmt::skip]
    pub const fn traits(self) -> Traits {
        use {Attacks::*, Potions::*, Sees::*};
        let (delay, sees, misses, dodges, potions, attacks) = match self {
            Self::Novice  => (24, InView,     Some(4),  false, LastResort,  Anything),
            Self::Average => (15, InView,     Some(10), true,  WhenWorthIt, Anything),
            Self::Expert  => (0,  Everywhere, None,     true,  WhenWorthIt, Anything),
            Self::Runner  => (0,  Everywhere, None,     false, Never,       Obstacles),
        };
        Traits { delay, sees, misses, dodges, uses_feat: dodges, potions, attacks }
    }
}
