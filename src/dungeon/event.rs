//! What happened in a tick. Events drive sound, effects, hints and tests; rules never read them.

use super::{Attack, Class, Kind, Point, Seat};
use crate::model::{Direction, Marker, Pickup, Pos, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Joined {
        seat: Seat,
        at: Point,
    },
    Fired {
        class: Class,
    },
    Swung,
    /// A hero began its own move. Only a blink ends somewhere else at once.
    Feat {
        class: Class,
        from: Point,
        to: Point,
    },
    /// A shield sent a missile back.
    Turned {
        at: Point,
    },
    Hurt {
        seat: Seat,
        at: Point,
        amount: u32,
        by: Harm,
    },
    HealthLow {
        seat: Seat,
    },
    Fell {
        seat: Seat,
        at: Point,
    },
    Stunned {
        at: Point,
    },
    Scored {
        seat: Seat,
        at: Point,
        points: u32,
    },

    KeyTaken {
        at: Pos,
    },
    Took {
        seat: Seat,
        at: Pos,
        pickup: Pickup,
    },
    /// A pickup was shot.
    Smashed {
        at: Pos,
        pickup: Pickup,
    },
    Blast {
        at: Point,
    },
    Marker {
        marker: Marker,
    },

    /// A hero pushed on a door with no key.
    Locked,
    DoorOpened {
        at: Pos,
    },
    Cracked {
        at: Pos,
    },
    Crumbled {
        at: Pos,
    },
    TrapSprung,
    TrapWallSank {
        at: Pos,
    },
    Pushed {
        to: Pos,
        towards: Side,
    },
    Transported {
        to: Pos,
    },

    /// A hero pushed on a shut exit.
    Refused {
        direction: Direction,
    },
    Exited {
        seat: Seat,
        at: Point,
    },
    /// Another second of a countdown or time limit has gone.
    Countdown,

    ShotSpent {
        at: Point,
    },
    MonsterHit {
        at: Point,
    },
    MonsterKilled {
        at: Point,
        kind: Kind,
    },
    /// A ghost burst, or Death or the thief went away.
    Vanished {
        at: Point,
    },
    Spawned {
        at: Pos,
    },
    GeneratorHit {
        at: Pos,
    },
    GeneratorDestroyed {
        at: Pos,
    },
    Spat,
    Lobbed,
    Landed {
        at: Point,
    },
    ThiefWoke,
    Stolen {
        at: Point,
        loot: Pickup,
    },

    /// It woke, or a phase began.
    BossRoared {
        at: Point,
    },
    BossWarned {
        attack: Attack,
    },
    BossStruck {
        attack: Attack,
        at: Point,
    },
    BossHit {
        at: Point,
        is_guarded: bool,
    },
    BossBeaten {
        at: Point,
    },
}

/// What hurt a hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Blow,
    Missile,
    Death,
    Poison,
    ForceField,
}
