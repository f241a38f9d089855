//! What can be wrong with a map or an adventure. `check` and the editor report the same problems.

use serde::Serialize;
use strum::{EnumIter, IntoStaticStr};

use super::rule::RuleId;
use super::{EndingId, LocationId, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Error,
    Warning,
}

/// A kind of problem. Its kebab-case name is the `code` that `check --json` prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Code {
    Unreadable,
    Unbeatable,
    DanglingExit,
    DuplicateId,
    NoStart,
    NoExit,
    CanGetStuck,
    Undecided,
    Unreachable,
    NoLocations,
    MissingStart,
    UnknownItem,
    MisplacedItem,
    DuplicateExit,
    UndeclaredEnding,
    UnusedEnding,
    UnwarnedDeath,
    ExitWithoutCell,
    CellWithoutExit,
    ManyStarts,
    ManyBosses,
    LoneTransporter,
    LoneTrap,
    NoBoss,
    StrayCharacter,
    Undrawable,
    MissingPicture,
    UnknownValue,
    IgnoredField,
    #[strum(serialize = "not-utf-8")]
    NotUtf8,
    DeadEnd,
    UnknownLocation,
    ForbiddenEffect,
    FlagNeverSet,
    HiddenRule,
    NeverFires,
    RuleCircle,
    Untranslated,
}

impl Code {
    pub const fn severity(self) -> Severity {
        use Code::*;
        match self {
            Unreadable | Unbeatable | DanglingExit | DuplicateId | NoLocations | MissingStart
            | UnknownItem | MisplacedItem | UnknownLocation | ForbiddenEffect | RuleCircle => {
                Severity::Error
            }
            NoStart | NoExit | CanGetStuck | Undecided | Unreachable | DuplicateExit
            | UndeclaredEnding | UnusedEnding | UnwarnedDeath | ExitWithoutCell
            | CellWithoutExit | ManyStarts | ManyBosses | LoneTransporter | LoneTrap | NoBoss
            | MissingPicture | UnknownValue | IgnoredField | NotUtf8 | DeadEnd | FlagNeverSet
            | HiddenRule | NeverFires | StrayCharacter | Undrawable | Untranslated => {
                Severity::Warning
            }
        }
    }
}

/// One thing that is wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub code: Code,
    pub message: String,
    pub location: Option<LocationId>,
    pub ending: Option<EndingId>,
    pub rule: Option<RuleId>,
    /// A cell of the map that was checked, or of the map of `location`.
    pub cell: Option<Pos>,
}

impl Problem {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), location: None, ending: None, rule: None, cell: None }
    }

    pub fn in_location(self, location: LocationId) -> Self {
        Self { location: Some(location), ..self }
    }

    pub fn in_ending(self, ending: EndingId) -> Self {
        Self { ending: Some(ending), ..self }
    }

    pub fn at_cell(self, cell: Pos) -> Self {
        Self { cell: Some(cell), ..self }
    }
}
