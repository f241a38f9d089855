//! Arcade mode: an endless run of generated levels that grow harder, with a timed treasure room
//! or a boss now and then. The seed alone decides every stage, so friends who share it play the same run.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::lair::lair;
use super::{Level, LevelStyle, generate_as, shuffle, treasure_room};
use crate::dungeon::stats::SECOND;
use crate::dungeon::{Difficulty, Party, Perk, Rng, Rules};
use crate::model::{BossKind, Map, Upgrade};

const LEVELS_BETWEEN_TREASURE: RangeInclusive<i32> = 3..=5;
const LEVELS_BETWEEN_BOSSES: u32 = 4;
const TREASURE_SECONDS: RangeInclusive<i32> = 20..=26;

/// Crockford's base 32, which leaves out the letters that look like digits.
const DIGITS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const DIGIT_BITS: usize = 5;

/// The name of a run: six letters and digits, such as `K7M-2QX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotASeed;

impl Seed {
    pub const LENGTH: usize = 6;

    /// A seed from any changing number, such as the time.
    pub fn from_entropy(entropy: u64) -> Self {
        Self(Rng::new(entropy).below(1 << (Self::LENGTH * DIGIT_BITS)))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for place in (0..Self::LENGTH).rev() {
            let digit = (self.0 as usize >> (place * DIGIT_BITS)) % DIGITS.len();
            let hyphen = if place == Self::LENGTH / 2 { "-" } else { "" };
            write!(f, "{}{hyphen}", &DIGITS[digit..=digit])?;
        }
        Ok(())
    }
}

/// Forgives case, spaces, hyphens and look-alike letters.
impl FromStr for Seed {
    type Err = NotASeed;

    fn from_str(text: &str) -> Result<Self, NotASeed> {
        let digits = text.chars().filter(|&letter| letter != '-' && !letter.is_whitespace());
        let values = digits.map(|letter| match letter.to_ascii_uppercase() {
            'O' => Some(0),
            'I' | 'L' => Some(1),
            letter => DIGITS.find(letter),
        });
        let values: Vec<_> = values.collect::<Option<_>>().ok_or(NotASeed)?;
        let values: [_; Self::LENGTH] = values.try_into().map_err(|_| NotASeed)?;
        Ok(Self(values.into_iter().fold(0, |seed, value| seed << DIGIT_BITS | value as u32)))
    }
}

impl fmt::Display for NotASeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a seed is six letters and digits, such as K7M-2QX")
    }
}

impl std::error::Error for NotASeed {}

/// How far a run has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Milestone {
    pub seed: Seed,
    pub level: u32,
}

impl Milestone {
    /// What `party` may choose from after this level, or after the lair that follows it.
    pub fn perks(self, party: &Party, is_lair: bool) -> [Perk; 3] {
        let is_lacked = |&it: &Upgrade| party.players().any(|(_, player)| !player.has(it));
        let mut rng = Rng::new(u64::from(self.seed.0) << 32 | u64::from(self.level));
        let (mut upgrades, mut supplies) = (Upgrade::ALL, [Perk::Feast, Perk::Flasks, Perk::Purse]);
        shuffle(&mut rng, &mut upgrades);
        shuffle(&mut rng, &mut supplies);
        let wanted = if is_lair { 3 } else { 1 };
        let upgrades = upgrades.into_iter().filter(is_lacked).take(wanted).map(Perk::Upgrade);
        let offered = Vec::from_iter(upgrades.chain(supplies));
        std::array::from_fn(|place| offered[place])
    }
}

/// One map of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArcadeLevel {
    /// Counted from 1. A treasure room or a lair has the number of the level before it.
    pub number: u32,
    pub map: Map,
    /// Only a treasure room has one.
    time_limit: Option<u32>,
}

impl ArcadeLevel {
    /// In a treasure room, running out of time moves the party on as its exit does.
    pub fn is_treasure_room(&self) -> bool {
        self.time_limit.is_some()
    }

    pub fn rules(&self, difficulty: Difficulty) -> Rules {
        Rules { difficulty, mercy: true, time_limit: self.time_limit, ..Rules::default() }
    }
}

#[derive(Clone, Debug)]
pub struct ArcadeRun {
    seed: Seed,
    stage: ArcadeLevel,
    sequence: Sequence,
}

impl ArcadeRun {
    pub fn new(seed: Seed) -> Self {
        let mut sequence = Sequence::new(seed);
        Self { seed, stage: sequence.make(), sequence }
    }

    pub fn milestone(&self) -> Milestone {
        Milestone { seed: self.seed, level: self.stage.number }
    }

    pub fn stage(&self) -> &ArcadeLevel {
        &self.stage
    }

    /// Bosses take nothing from the sequence, whose levels players shared before there were any.
    pub fn advance(&mut self) {
        let number = self.stage.number;
        let is_level = self.stage.map.boss().is_none() && !self.stage.is_treasure_room();
        self.stage = if is_level && number.is_multiple_of(LEVELS_BETWEEN_BOSSES) {
            let before = number / LEVELS_BETWEEN_BOSSES - 1;
            let kind = BossKind::ALL[(self.seed.0 + before) as usize % BossKind::ALL.len()];
            ArcadeLevel { number, map: lair(kind, before), time_limit: None }
        } else {
            self.sequence.make()
        };
    }
}

/// Makes a run's stages, one after another.
#[derive(Clone, Debug)]
struct Sequence {
    rng: Rng,
    levels_made: u32,
    levels_to_treasure: i32,
    last_style: usize,
}

impl Sequence {
    fn new(seed: Seed) -> Self {
        let mut rng = Rng::new(seed.0.into());
        let levels_to_treasure = rng.within(LEVELS_BETWEEN_TREASURE);
        let last_style = rng.below(LevelStyle::VARIANTS.len() as u32) as usize;
        Self { rng, levels_made: 0, levels_to_treasure, last_style }
    }

    fn make(&mut self) -> ArcadeLevel {
        if self.levels_to_treasure == 0 {
            self.levels_to_treasure = self.rng.within(LEVELS_BETWEEN_TREASURE);
            let time_limit = Some(self.rng.within(TREASURE_SECONDS) as u32 * SECOND);
            return ArcadeLevel {
                number: self.levels_made,
                map: treasure_room(self.rng.bits()),
                time_limit,
            };
        }
        self.levels_to_treasure -= 1;
        self.levels_made += 1;
        // Never the same style twice running.
        let styles = LevelStyle::VARIANTS.len();
        self.last_style =
            (self.last_style + 1 + self.rng.below(styles as u32 - 1) as usize) % styles;
        // Two steps harder in every three levels, so the hardest comes at the fourteenth.
        let level = Level::clamped((2 * self.levels_made).div_ceil(3));
        let map = generate_as(LevelStyle::VARIANTS[self.last_style], self.rng.bits(), level);
        ArcadeLevel { number: self.levels_made, map, time_limit: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Cell;

    fn stages(seed: &str, count: usize) -> Vec<ArcadeLevel> {
        let mut run = ArcadeRun::new(seed.parse().unwrap());
        let next = || {
            let stage = run.stage().clone();
            run.advance();
            stage
        };
        std::iter::repeat_with(next).filter(|it| it.map.boss().is_none()).take(count).collect()
    }

    #[test]
    fn every_fourth_level_leads_to_the_next_boss_in_a_room_that_can_be_beaten() {
        let (mut run, mut lairs) = (ArcadeRun::new(Seed(0)), Vec::new());
        while run.stage().number <= 12 {
            let ArcadeLevel { number, map, .. } = run.stage();
            if let Some((_, kind)) = map.boss() {
                assert!(super::super::is_proved(map));
                let generators = map.find(|cell| matches!(cell, Cell::Generator(..))).len();
                lairs.push((*number, kind, generators));
            }
            run.advance();
        }
        use BossKind::*;
        assert_eq!(lairs, [(4, Tusker, 0), (8, Sexton, 1), (12, Salamander, 2)]);
    }

    #[test]
    fn three_perks_are_offered_and_never_an_upgrade_that_everybody_has() {
        let (run, mut party) = (ArcadeRun::new(Seed(5)).milestone(), Party::default());
        for _ in Upgrade::ALL {
            let [first @ Perk::Upgrade(_), second, third] = run.perks(&party, false) else {
                panic!("no upgrade for {party:?}")
            };
            assert_ne!(second, third);
            party.enjoy(first, Rules::default().edition.balance());
        }
        assert_eq!(party.0[0].unwrap().upgrades, [true; 6]);
        assert!(!run.perks(&party, false).iter().any(|it| matches!(it, Perk::Upgrade(_))));
    }

    #[test]
    fn a_seed_reads_back_as_it_was_printed() {
        for seed in (0..200).map(Seed::from_entropy) {
            assert_eq!(seed.to_string().parse(), Ok(seed));
        }
    }

    #[test]
    fn a_seed_may_be_typed_carelessly_but_not_wrongly() {
        assert_eq!(" k7o 2qL".parse::<Seed>().unwrap().to_string(), "K70-2Q1");
        for wrong in ["", "K7M-2Q", "K7M-2QXX", "K7M-2QÑ", "K7M_2QX"] {
            assert_eq!(wrong.parse::<Seed>(), Err(NotASeed), "{wrong}");
        }
    }

    #[test]
    fn a_shared_seed_gives_the_same_run() {
        assert_eq!(stages("K7M-2QX", 2), stages("k7m2qx", 2));
        assert_ne!(stages("K7M-2QX", 1), stages("K7M-2QY", 1));
    }

    /// Players share seeds, so a change here is a change to their runs.
    #[test]
    fn a_released_seed_gives_the_levels_that_it_gave() {
        let told = stages("K7M-2QX", 7).into_iter().map(|level| {
            let seconds = level.time_limit.unwrap_or(0) / SECOND;
            format!("level {}, {seconds} s\n{}", level.number, crate::write_drawing(&level.map))
        });
        let pinned = include_str!("../../tests/samples/generated/arcade-K7M-2QX.txt");
        assert_eq!(told.collect::<String>(), pinned);
    }

    #[test]
    fn levels_count_up_and_grow_harder_between_timed_treasure_rooms() {
        let stages = stages("000-000", 20);
        let gaps: Vec<_> = stages.split(ArcadeLevel::is_treasure_room).map(<[_]>::len).collect();
        assert!(
            gaps.len() > 3 && gaps[..gaps.len() - 1].iter().all(|gap| (3..=5).contains(gap)),
            "{gaps:?}"
        );

        let (treasure, levels): (Vec<_>, Vec<_>) =
            stages.into_iter().partition(ArcadeLevel::is_treasure_room);
        for room in treasure {
            assert!((1200..=1560).contains(&room.rules(Difficulty::Hard).time_limit.unwrap()));
        }
        for (number, level) in (1..).zip(&levels) {
            assert_eq!(level.number, number);
            assert_eq!(
                level.rules(Difficulty::Hard),
                Rules { difficulty: Difficulty::Hard, mercy: true, ..Rules::default() }
            );
        }
        let generators =
            |stage: &ArcadeLevel| stage.map.find(|cell| matches!(cell, Cell::Generator(..))).len();
        assert!(generators(&levels[14]) > 2 * generators(&levels[0]));
    }
}
