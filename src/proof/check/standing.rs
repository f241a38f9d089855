//! All of an adventure's problems in one word, for somebody who is about to play it or send it.

use strum::{EnumIter, IntoStaticStr};

use crate::locale::Message;
use crate::model::{Code, Problem, Severity};

/// Said by `assets/lang/*/standing.json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Standing {
    /// It can be won, whatever the players have done.
    Proved,
    CanGetStuck,
    Undecided,
    /// It has nothing to win.
    Endless,
    Faulty,
    Unbeatable,
}

impl Message for Standing {
    const CATALOGUE: &'static str = "standing";
}

impl Standing {
    pub(crate) fn of(has_a_winning_end: bool, problems: &[Problem]) -> Self {
        let has = |code| problems.iter().any(|problem| problem.code == code);
        if has(Code::Unbeatable) {
            Self::Unbeatable
        } else if problems.iter().any(|problem| problem.code.severity() == Severity::Error) {
            Self::Faulty
        } else if !has_a_winning_end {
            Self::Endless
        } else if has(Code::Undecided) {
            Self::Undecided
        } else if has(Code::CanGetStuck) || has(Code::DeadEnd) {
            Self::CanGetStuck
        } else {
            Self::Proved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Direction::{Down, North};
    use crate::testing::builder::{AdventureBuilder, END};

    #[test]
    fn only_what_can_always_be_won_is_proved() {
        let sound = || AdventureBuilder::new().way(1, North, END);
        let mut dangling = sound().way(1, Down, 2);
        dangling.0.adventure.locations.pop();
        for (draft, standing) in [
            (sound(), Standing::Proved),
            (sound().way(1, Down, 2), Standing::CanGetStuck),
            (AdventureBuilder::new().way(1, Down, 2), Standing::Endless),
            (dangling, Standing::Faulty),
            (sound().map(1, "@DN"), Standing::Unbeatable),
        ] {
            let bundle = draft.0.into();
            let problems = super::super::adventure(&bundle);
            assert_eq!(Standing::of(bundle.adventure.has_a_winning_end(), &problems), standing);
        }
    }

    #[test]
    fn every_language_has_every_standing() {
        crate::locale::assert_complete::<Standing>();
    }
}
