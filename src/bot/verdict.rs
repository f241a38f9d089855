//! How hard a level is, judged by how each skill fared in it.

use super::Skill;
use super::trial::Trial;
use crate::dungeon::stats::STARTING_HEALTH;

/// What some trials come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub runs: u32,
    pub wins: u32,
    pub falls: u32,
    /// The means of all the runs.
    pub ticks: u64,
    pub health_lost: u32,
}

impl Tally {
    pub fn of<'a>(trials: impl Iterator<Item = &'a Trial>) -> Self {
        let sum = trials.fold(Self::default(), |sum, trial| Self {
            runs: sum.runs + 1,
            wins: sum.wins + u32::from(trial.won),
            falls: sum.falls + u32::from(trial.fell),
            ticks: sum.ticks + trial.ticks,
            health_lost: sum.health_lost + trial.health_lost,
        });
        let runs = sum.runs.max(1);
        Self { ticks: sum.ticks / u64::from(runs), health_lost: sum.health_lost / runs, ..sum }
    }

    /// The runs in which the bot gave up alive, which say nothing of danger.
    pub const fn stuck(self) -> u32 {
        self.runs - self.wins - self.falls
    }

    /// The mean loss, in percent of what a hero starts with.
    pub const fn toll(self) -> u32 {
        100 * self.health_lost / STARTING_HEALTH
    }

    const fn often_falls(self) -> bool {
        self.falls > 0 && 2 * self.falls >= self.runs
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No run ended, in a win or a fall.
    Unfinished,
    Harmless,
    Easy,
    Moderate,
    Hard,
    VeryHard,
    Brutal,
}

impl Verdict {
    pub fn of(tally: impl Fn(Skill) -> Tally) -> Self {
        let novice = tally(Skill::Novice);
        match novice.toll() {
            _ if Skill::ALL.map(&tally).iter().all(|it| it.stuck() == it.runs) => Self::Unfinished,
            _ if tally(Skill::Expert).often_falls() => Self::Brutal,
            _ if tally(Skill::Average).often_falls() => Self::VeryHard,
            _ if novice.falls > 0 => Self::Hard,
            20.. => Self::Moderate,
            2.. => Self::Easy,
            _ => Self::Harmless,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_skill_that_falls_decides_and_then_what_the_novice_loses() {
        let verdict = |falls: [u32; 4], health_lost| {
            Verdict::of(|skill| {
                let falls = falls[skill as usize];
                Tally { runs: 8, wins: 8 - falls, falls, ticks: 0, health_lost }
            })
        };
        assert_eq!(verdict([0, 0, 0, 8], 39), Verdict::Harmless);
        assert_eq!(verdict([0; 4], 40), Verdict::Easy);
        assert_eq!(verdict([0; 4], 400), Verdict::Moderate);
        assert_eq!(verdict([1, 3, 0, 0], 400), Verdict::Hard);
        assert_eq!(verdict([8, 4, 3, 0], 2000), Verdict::VeryHard);
        assert_eq!(verdict([8, 8, 4, 0], 2000), Verdict::Brutal);
        assert_eq!(Verdict::of(|_| Tally { runs: 8, ..Tally::default() }), Verdict::Unfinished);
    }
}
