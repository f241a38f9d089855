//! What the story says. Names are only ever the object of a verb or an entry in a list, so that
//! no message depends on their gender or number, or contracts with their article.

use strum::{EnumIter, IntoStaticStr};

use crate::locale::{Locale, Message};
use crate::model::Direction;

/// A message of `story.json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Phrase {
    LanguageName,
    North,
    South,
    East,
    West,
    Northeast,
    Northwest,
    Southeast,
    Southwest,
    Enter,
    Exit,
    Up,
    Down,
    ToNorth,
    ToSouth,
    ToEast,
    ToWest,
    ToNortheast,
    ToNorthwest,
    ToSoutheast,
    ToSouthwest,
    CloseBy,
    Pair,
    UnnamedPlace,
    Exits,
    NoExits,
    KnownExit,
    Places,
    PlaceWithUntried,
    NoWay,
    Gated,
    Dangling,
    MissingMap,
    NoWayBack,
    NoRoute,
    Beset,
    Sealed,
    Unsealed,
    UnknownPlace,
    AlreadyThere,
    NothingThatWay,
    WayLeadsOn,
    WayLeadsTo,
    Dark,
    TooDark,
    YouSee,
    YouFeel,
    Carrying,
    CarryingNothing,
    Shining,
    NotHere,
    Scenery,
    NothingSpecial,
    Taken,
    AlreadyCarried,
    NothingToTake,
    Dropped,
    NotCarried,
    Lit,
    AlreadyLit,
    CannotLight,
    PutOut,
    AlreadyOut,
    NothingSuits,
    JustCarry,
    TimePasses,
    PeopleHere,
    FixedInPlace,
    NotForCarrying,
    WalkUpTo,
    Yourself,
    That,
    Done,
    RulesCircle,
    GivenPotion,
    GivenFood,
    GivenGold,
    GivenUpgrade,
    Paid,
    TooPoor,
    Pardon,
    NotUnderstood,
    UnknownWord,
    UnknownWordNear,
    WhichOne,
    WhichThing,
    WhichWay,
    NothingToRepeat,
    Help,
    DeathTitle,
    DeathText,
    EndTitle,
    EndText,
    FallenTitle,
    FallenText,
    TimeUpTitle,
    GameIsOver,
    Undone,
    NothingToUndo,
    NotADungeon,
    WalkToExit,
    WalkToThing,
    SomethingInTheDark,
    Saved,
    Loaded,
    SaveFailed,
    NoSaveFolder,
    NoSuchSave,
    NoSaves,
    Saves,
    Damaged,
    SaveDamaged,
    EarlierOffered,
    PlaceIsGone,
    Farewell,
    Autosave,
    JustNow,
    MinutesAgo,
    HoursAgo,
    DaysAgo,
}

impl Message for Phrase {
    const CATALOGUE: &'static str = "story";
}

impl Phrase {
    /// The name of a direction, which the parser also understands.
    pub const fn direction(direction: Direction) -> Self {
        match direction {
            Direction::North => Self::North,
            Direction::South => Self::South,
            Direction::East => Self::East,
            Direction::West => Self::West,
            Direction::Northeast => Self::Northeast,
            Direction::Northwest => Self::Northwest,
            Direction::Southeast => Self::Southeast,
            Direction::Southwest => Self::Southwest,
            Direction::Enter => Self::Enter,
            Direction::Exit => Self::Exit,
            Direction::Up => Self::Up,
            Direction::Down => Self::Down,
        }
    }

    /// Where something lies that is `dx` cells to the east and `dy` to the south.
    pub const fn bearing(dx: i32, dy: i32) -> Self {
        // An axis counts unless the other is more than twice as long.
        let across = if dx.abs() * 2 >= dy.abs() { dx.signum() } else { 0 };
        let along = if dy.abs() * 2 >= dx.abs() { dy.signum() } else { 0 };
        match (across, along) {
            (0, -1) => Self::ToNorth,
            (0, 1) => Self::ToSouth,
            (1, 0) => Self::ToEast,
            (-1, 0) => Self::ToWest,
            (1, -1) => Self::ToNortheast,
            (-1, -1) => Self::ToNorthwest,
            (1, 1) => Self::ToSoutheast,
            (-1, 1) => Self::ToSouthwest,
            _ => Self::CloseBy,
        }
    }
}

/// "a, b and c".
pub fn listed(names: &[impl AsRef<str>], locale: Locale) -> String {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match names.as_slice() {
        [] => String::new(),
        [only] => (*only).to_owned(),
        [others @ .., last] => locale.fill(Phrase::Pair, &[&others.join(", "), last]),
    }
}

/// The parts that say something, a line each.
pub fn lines<S: AsRef<str>>(parts: impl IntoIterator<Item = S>) -> String {
    let parts: Vec<S> = parts.into_iter().collect();
    let said = parts.iter().map(AsRef::as_ref).filter(|part| !part.trim().is_empty());
    said.collect::<Vec<_>>().join("\n")
}
