//! The twelve ways out of a location.

use std::fmt;

/// A way out of a location. Files hold its [code](Self::code).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    North = 1,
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
}

impl Direction {
    /// Every direction, in the order of their codes.
    pub const ALL: [Self; 12] = [
        Self::North,
        Self::South,
        Self::East,
        Self::West,
        Self::Northeast,
        Self::Northwest,
        Self::Southeast,
        Self::Southwest,
        Self::Enter,
        Self::Exit,
        Self::Up,
        Self::Down,
    ];

    /// The number that files use, 1 to 12.
    pub const fn code(self) -> u8 {
        self as u8
    }

    /// The direction with this code.
    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code.checked_sub(1)?)).copied()
    }

    /// The direction that usually leads back.
    pub const fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
            Self::East => Self::West,
            Self::West => Self::East,
            Self::Northeast => Self::Southwest,
            Self::Northwest => Self::Southeast,
            Self::Southeast => Self::Northwest,
            Self::Southwest => Self::Northeast,
            Self::Enter => Self::Exit,
            Self::Exit => Self::Enter,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// The English name, which is also the tag in legacy XML.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::North => "north",
            Self::South => "south",
            Self::East => "east",
            Self::West => "west",
            Self::Northeast => "northeast",
            Self::Northwest => "northwest",
            Self::Southeast => "southeast",
            Self::Southwest => "southwest",
            Self::Enter => "enter",
            Self::Exit => "exit",
            Self::Up => "up",
            Self::Down => "down",
        }
    }

    /// The name in the author's language.
    pub(crate) fn said(self) -> &'static str {
        match self {
            Self::North => tr!("north"),
            Self::South => tr!("south"),
            Self::East => tr!("east"),
            Self::West => tr!("west"),
            Self::Northeast => tr!("northeast"),
            Self::Northwest => tr!("northwest"),
            Self::Southeast => tr!("southeast"),
            Self::Southwest => tr!("southwest"),
            Self::Enter => tr!("enter"),
            Self::Exit => tr!("exit"),
            Self::Up => tr!("up"),
            Self::Down => tr!("down"),
        }
    }

    /// As it follows "goes", in the author's language.
    pub(crate) fn way(self) -> &'static str {
        match self {
            Self::North => tr!("way|north"),
            Self::South => tr!("way|south"),
            Self::East => tr!("way|east"),
            Self::West => tr!("way|west"),
            Self::Northeast => tr!("way|northeast"),
            Self::Northwest => tr!("way|northwest"),
            Self::Southeast => tr!("way|southeast"),
            Self::Southwest => tr!("way|southwest"),
            Self::Enter => tr!("way|in"),
            Self::Exit => tr!("way|out"),
            Self::Up => tr!("way|up"),
            Self::Down => tr!("way|down"),
        }
    }

    /// The step on a compass, with y growing southwards. Enter, exit, up and down have none.
    pub(crate) const fn compass(self) -> Option<(i32, i32)> {
        match self {
            Self::North => Some((0, -1)),
            Self::South => Some((0, 1)),
            Self::East => Some((1, 0)),
            Self::West => Some((-1, 0)),
            Self::Northeast => Some((1, -1)),
            Self::Northwest => Some((-1, -1)),
            Self::Southeast => Some((1, 1)),
            Self::Southwest => Some((-1, 1)),
            Self::Enter | Self::Exit | Self::Up | Self::Down => None,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
