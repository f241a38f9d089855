//! The numbers of the real-time rules that all editions share; the rest are in `Balance`.
//! Times are in ticks; speeds are sixteenths of a pixel a tick.

use super::{Attack, CELL, Class, Kind, PIXEL, Player, Point};
use crate::model::{Amulet, BossKind, Breed, Cell, Tier, Upgrade};

pub const SECOND: u32 = 60;

/// What the camera shows.
pub const VIEW: Point = Point::new(20 * CELL, 15 * CELL);
/// The widest that the party can spread, centre to centre.
pub const SPREAD: Point = Point::new(VIEW.x - 2 * CELL, VIEW.y - 2 * CELL);
pub const CAMERA_SPEED: i32 = 40;
/// Each tick the camera closes one part in this many of its distance from the party.
pub const CAMERA_LAG: i32 = 10;
/// How far beyond the middle of a map's outermost open cells the view may go.
pub const CAMERA_BORDER: i32 = 3 * CELL / 2;
/// How many cells around a place are tried before heroes share one.
pub const HERO_SPOTS: usize = 13;
/// How many are tried before a monster that must make way vanishes.
pub const MONSTER_SPOTS: usize = 26;
/// How far outside the view monsters wake and generators work.
pub const WAKING_MARGIN: i32 = CELL;

/// Half a hero's width, against walls.
pub const HERO_HALF: i32 = 7 * PIXEL;
/// The least gap between the centres of two bodies.
pub const BODY: i32 = 12 * PIXEL;
/// The gap within which a monster strikes.
pub const REACH: i32 = 14 * PIXEL;
/// The gap within which a shot hits a body.
pub const SHOT_REACH: i32 = 10 * PIXEL;
/// The gap within which a shot breaks a jug or a bottle.
pub const BOTTLE_REACH: i32 = 6 * PIXEL;
/// The gap within which a hero picks something up.
pub const GRASP: i32 = 11 * PIXEL;
/// How much of a hero must be in front of an opening to be nudged into it.
pub const NUDGE_OVERLAP: i32 = 3 * PIXEL;

pub const STARTING_HEALTH: u32 = 2000;
/// The most that any edition allows, and so that a file may hold.
pub const MOST_HEALTH: u32 = 9999;
pub const LOW_HEALTH: u32 = 200;
pub const REVIVED_HEALTH: u32 = 1000;
pub const FAIR_HEALTH: u32 = 1000;
/// Time takes one point of health this often.
pub const DRAIN_TICKS: u32 = SECOND;
pub const POCKETS: u8 = 12;
pub const FOOD_HEALTH: u32 = 100;
pub const POISON_DAMAGE: u32 = 50;

pub const TREASURE_SCORE: u32 = 100;
pub const KEY_SCORE: u32 = 20;
pub const SHOT_SCORE: u32 = 10;
pub const MELEE_SCORE: u32 = 5;
pub const GENERATOR_SCORE: u32 = 25;
pub const DEATH_SCORE: u32 = 1000;
pub const THIEF_SCORE: u32 = 500;

pub const RELOAD_TICKS: u32 = 12;
pub const SWING_TICKS: u32 = 16;
/// What a swing does to a generator or a wall.
pub const SMASH_DAMAGE: u8 = 1;
/// How long a hero who has just appeared can't be hurt.
pub const GRACE_TICKS: u32 = SECOND;
/// How long the pad or exit that a party has just come by won't take it back.
pub const LANDING_TICKS: u32 = 40;
pub const DIZZY_TICKS: u32 = 5 * SECOND;
/// How long a dizzy hero veers one way.
pub const STAGGER_TICKS: u32 = 12;
/// The eighths of a turn by which it veers, one after another.
pub const STAGGER: [i32; 4] = [0, 1, 0, -1];
pub const STUN_TICKS: u32 = 50;
/// How long one hero leans on another before slipping past.
pub const SQUEEZE_TICKS: u32 = 12;
pub const BLOCK_PUSH_TICKS: u32 = 14;
pub const DEADLY_PUSH_TICKS: u32 = SECOND / 2;
/// From the first hero out until the rest are taken.
pub const COUNTDOWN_TICKS: u32 = 4 * SECOND;
/// The last stretch of a countdown or time limit, in which each second is heard.
pub const BEATING_TICKS: u32 = 5 * SECOND;
/// From the last hero out, or down, until the dungeon is over.
pub const PARTING_TICKS: u32 = 24;
pub const MOURNING_TICKS: u32 = 80;

/// From one cell of a door run opening to the next.
pub const DOOR_TICKS: u32 = 4;
/// How long without a fight or a pickup opens every door in arcade mode: with no key, and with one.
pub const MERCY_TICKS: [u32; 2] = [20 * SECOND, 45 * SECOND];
/// The damage that a breakable wall takes.
pub const WALL_STRENGTH: u8 = 3;
/// Force fields are dark for this long, then lit for as long.
pub const FIELD_PHASE_TICKS: u32 = 90;
pub const FIELD_PULSE_TICKS: u32 = 6;
pub const FIELD_DAMAGE: u32 = 10;

pub const PIERCING_SHOTS: u32 = 10;
pub const BOUNCES: u8 = 3;
pub const REPULSION_RANGE: i32 = 4 * CELL;

/// How long an amulet lasts; for piercing shots, how many there are.
pub const fn amulet_charge(amulet: Amulet) -> u32 {
    match amulet {
        Amulet::Invisibility | Amulet::Repulsion => 20 * SECOND,
        Amulet::Invulnerability => 15 * SECOND,
        Amulet::Bounce => 30 * SECOND,
        Amulet::Pierce => PIERCING_SHOTS,
    }
}

/// What a potion does to everything in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blast {
    pub monsters: u8,
    pub generators: u8,
}

/// A potion that is shot where it lies.
pub const WEAK_BLAST: Blast = Blast { monsters: 1, generators: 0 };

/// What a hero can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeroStats {
    pub speed: i32,
    pub shot_speed: i32,
    /// The least and the most.
    pub shot_damage: (u8, u8),
    pub melee: u8,
    pub smashes_generators: bool,
    pub blast: Blast,
}

/// Each class as it starts, and with every upgrade.
#[rustfmt::skip]
const fn class(class: Class) -> [HeroStats; 2] {
    const fn row(speed: i32, shot_speed: i32, shot_damage: (u8, u8), melee: u8, smashes_generators: bool, blast: (u8, u8)) -> HeroStats {
        let blast = Blast { monsters: blast.0, generators: blast.1 };
        HeroStats { speed, shot_speed: shot_speed * PIXEL, shot_damage, melee, smashes_generators, blast }
    }
    match class {
        Class::Warrior  => [row(24, 3, (2, 2), 2, true,  (2, 0)), row(30, 4, (2, 3), 3, true,  (3, 1))],
        Class::Valkyrie => [row(28, 4, (1, 1), 2, true,  (2, 0)), row(34, 5, (2, 2), 3, true,  (3, 1))],
        Class::Wizard   => [row(24, 4, (1, 2), 1, false, (3, 3)), row(30, 5, (2, 2), 2, false, (3, 3))],
        Class::Elf      => [row(32, 5, (1, 1), 1, false, (3, 2)), row(38, 7, (2, 2), 2, false, (3, 3))],
    }
}

/// The chance, in percent, that the magic upgrade saves a used potion.
pub const THRIFT: u32 = 25;

pub const fn of_hero(player: &Player) -> HeroStats {
    const fn with(player: &Player, upgrade: Upgrade) -> HeroStats {
        class(player.class)[player.has(upgrade) as usize]
    }
    HeroStats {
        speed: with(player, Upgrade::Speed).speed,
        shot_speed: with(player, Upgrade::ShotSpeed).shot_speed,
        shot_damage: with(player, Upgrade::ShotPower).shot_damage,
        blast: with(player, Upgrade::Magic).blast,
        ..with(player, Upgrade::Melee)
    }
}

/// What a monster can do.
#[derive(Clone, Copy, Debug)]
pub struct MonsterStats {
    pub speed: i32,
    /// By tier, before armour.
    damage: [u32; 3],
    /// From one blow to the next.
    pub recovery: u32,
}

impl MonsterStats {
    pub const fn damage(&self, tier: Tier) -> u32 {
        self.damage[tier as usize]
    }
}

#[rustfmt::skip]
pub const fn of_monster(kind: Kind) -> MonsterStats {
    match kind {
        Kind::Bred(Breed::Ghost)    => MonsterStats { speed: 18, damage: [10, 20, 30], recovery: 0 },
        Kind::Bred(Breed::Grunt)    => MonsterStats { speed: 14, damage: [5, 7, 10],   recovery: 32 },
        Kind::Bred(Breed::Demon)    => MonsterStats { speed: 13, damage: [5, 7, 10],   recovery: 32 },
        Kind::Bred(Breed::Lobber)   => MonsterStats { speed: 15, damage: [6, 8, 10],   recovery: 130 },
        Kind::Bred(Breed::Sorcerer) => MonsterStats { speed: 16, damage: [5, 7, 10],   recovery: 32 },
        Kind::Death                 => MonsterStats { speed: 15, damage: [8, 8, 8],    recovery: 4 },
        Kind::Thief                 => MonsterStats { speed: 34, damage: [0, 0, 0],    recovery: 0 },
    }
}

/// How long a blocked monster waits before it looks for a way again.
pub const REST_TICKS: u32 = 6;
/// The same, for one that has never been near the view.
pub const DOZE_TICKS: u32 = 12;
/// Rests come in this many lengths, so that a crowd doesn't stir all in one tick.
pub const REST_SPREAD: u32 = 3;
/// How many steps away a monster can find its way round walls to a hero.
pub const SCENT_STEPS: u8 = 30;
/// How many steps aside a monster takes to get round its fellows, while the heroes stand still.
pub const MOST_DETOURS: u8 = 3;
pub const FIREBALL_SPEED: i32 = 40;
pub const FIREBALL_DAMAGE: u32 = 10;
pub const FIREBALL_RECOVERY: u32 = 110;
/// How long a demon stands still after spitting.
pub const SPIT_TICKS: u32 = 24;
pub const SPIT_NEAREST: i32 = 2 * CELL;
pub const LOBBER_NEAREST: i32 = 40 * PIXEL;
pub const LOBBER_FARTHEST: i32 = 88 * PIXEL;
pub const LOB_TICKS: u32 = 48;
/// A sorcerer is there for the first time, then gone for the second.
pub const FADING_TICKS: [u32; 2] = [80, 50];
/// How far out of step sorcerers are for each cell between their homes.
pub const FADING_STAGGER: u32 = 37;
pub const DEATH_THIRST: u32 = 200;
/// How long a thief stands still after a theft, which is the hero's chance.
pub const GLOAT_TICKS: u32 = 24;
/// How long a thief with no way home waits before it slips away.
pub const CORNERED_TICKS: u32 = 3 * SECOND;

pub const SPAWN_ROLL_TICKS: u32 = 16;
pub const SPAWN_ODDS: u32 = 32;
/// A generator's chance at each roll, in `SPAWN_ODDS`, for one to four heroes.
pub const SPAWN_CHANCE: [u32; 4] = [4, 11, 15, 18];
/// Generators of each tier spawn at this percentage, which keeps early levels gentle.
pub const SPAWN_RATE_BY_TIER: [u32; 3] = [80, 90, 100];

/// How near a hero the monsters are that gang up on it.
pub const GANG_RANGE: i32 = 2 * CELL;
/// The percentage of its speed that a hero keeps while it reels from a blow.
pub const REELING_SPEED: i32 = 55;
/// How many steps from the party a monster keeps it from leaving by a command.
pub const BESETTING_STEPS: u8 = 5;
/// How far a hero must go to have left its spot.
pub const CAMP_RANGE: i32 = 3 * CELL / 2;
pub const STONE_TICKS: u32 = 40;
pub const STONE_DAMAGE: u32 = 20;
pub const STONE_NEAREST: i32 = 3 * CELL / 2;

/// The score that can be fought out of a cell of a map. A dungeon pays no more than its cells' sum.
pub const fn bounty(cell: Cell) -> u32 {
    match cell {
        Cell::Monster(_, tier) => SHOT_SCORE * (tier as u32 + 1),
        Cell::Generator(_, tier) => GENERATOR_SCORE + 20 * SHOT_SCORE * (tier as u32 + 1),
        Cell::Death => DEATH_SCORE,
        Cell::Thief => THIEF_SCORE + SHOT_SCORE,
        Cell::Boss(_) => BOSS_SCORE + 100 * SHOT_SCORE,
        Cell::Key => KEY_SCORE,
        _ => 0,
    }
}

/// A hero's own move.
#[derive(Clone, Copy, Debug)]
pub struct FeatStats {
    pub ticks: u32,
    /// For how many of those, at first, the hero dashes ahead.
    pub dash_ticks: u32,
    pub dash_speed: i32,
    /// From its beginning until it can be used again.
    pub cooldown: u32,
}

#[rustfmt::skip]
pub const fn of_feat(class: Class) -> FeatStats {
    match class {
        Class::Warrior  => FeatStats { ticks: 20,  dash_ticks: 20, dash_speed: 64, cooldown: 6 * SECOND },
        Class::Valkyrie => FeatStats { ticks: 150, dash_ticks: 0,  dash_speed: 0,  cooldown: 7 * SECOND },
        Class::Wizard   => FeatStats { ticks: 0,   dash_ticks: 0,  dash_speed: 0,  cooldown: 3 * SECOND },
        Class::Elf      => FeatStats { ticks: 120, dash_ticks: 14, dash_speed: 56, cooldown: 6 * SECOND },
    }
}

pub const CHARGE_DAMAGE: u8 = 3;
pub const CHARGE_REACH: i32 = 15 * PIXEL;
pub const SHIELD_RADIUS: i32 = 28 * PIXEL;
/// The percentage of a blow that gets through the shield.
pub const SHIELDED_DAMAGE: u32 = 25;
/// What a missile does once the shield has turned it.
pub const TURNED_DAMAGE: u8 = 3;
pub const BLINK_STEP: i32 = 2 * PIXEL;
pub const BLINK_STEPS: usize = 36;
pub const BLINK_GRACE_TICKS: u32 = 20;
/// How far the burst reaches that a wizard leaves behind, and what it does.
pub const BLINK_BURST: i32 = 20 * PIXEL;
pub const BLINK_DAMAGE: u8 = 2;
/// From one of the elf's arrows to the next.
pub const VOLLEY_TICKS: u32 = 8;
pub const VOLLEY_RANGE: i32 = 6 * CELL;

pub const BOSS_HEALTH: u32 = 30_000;
pub const BOSS_SCORE: u32 = 3000;
/// How much further from its centre than a monster's a boss's body begins.
pub const BOSS_BULK: i32 = 9 * PIXEL;
/// The hits that it takes from one to four heroes, as a percentage.
pub const BOSS_SCALING: [u32; 4] = [100, 190, 280, 370];
/// The percentage of a hit that gets through its guard.
pub const GUARDED_DAMAGE: u32 = 20;
/// What a potion does to it, as a multiple of what it does to a monster.
pub const BOSS_BLAST: u8 = 4;
pub const WAKING_STEPS: u32 = 5;
pub const ROAR_TICKS: u32 = 70;
/// Between attacks, by phase.
pub const STALKING_TICKS: [u32; 3] = [70, 50, 30];
/// The percentage of each warning that is left in each phase.
pub const WARNING_BY_PHASE: [u32; 3] = [100, 90, 80];
pub const SMITTEN_TICKS: u32 = 20;
pub const BOSS_CHARGE_SPEED: i32 = 6 * PIXEL;
/// Half the width of a charge's lane.
pub const CHARGE_WIDTH: i32 = 12 * PIXEL;
/// How near the Sexton a monster protects him.
pub const WARD_RANGE: i32 = 7 * CELL;
/// How many ghosts he keeps, besides one for each hero and one for each phase gone by.
pub const RAISED: usize = 2;
pub const TOLL_BAND: i32 = 2 * CELL;
/// The radius of the floor that an inferno spares.
pub const INFERNO_EYE: i32 = 5 * CELL / 2;

#[derive(Clone, Copy, Debug)]
pub struct BossStats {
    /// The damage that beats it, from one hero and with its guard down.
    pub hits: u32,
    pub speed: i32,
    /// How near it comes.
    pub distance: i32,
    /// The attacks of each phase, in order.
    pub rounds: [&'static [Attack]; 3],
}

#[rustfmt::skip]
pub const fn of_boss(kind: BossKind) -> BossStats {
    use Attack::*;
    match kind {
        BossKind::Tusker => BossStats { hits: 90, speed: 14, distance: 2 * CELL, rounds: [
            &[Charge, Charge, Stomp], &[Rockfall, Charge, Stomp, Charge], &[Rockfall, Charge, Rockfall, Stomp, Charge],
        ] },
        BossKind::Sexton => BossStats { hits: 200, speed: 10, distance: 4 * CELL, rounds: [
            &[Raise, Curse, Curse], &[Toll, Raise, Curse, Curse], &[Toll, Curse, Raise, Toll, Curse],
        ] },
        BossKind::Salamander => BossStats { hits: 420, speed: 12, distance: 4 * CELL, rounds: [
            &[Breath, Volley], &[Inferno, Stomp, Breath, Volley], &[Inferno, Stomp, Volley, Breath, Inferno, Breath],
        ] },
    }
}

#[derive(Clone, Copy, Debug)]
pub struct AttackStats {
    /// In the first phase.
    pub warning: u32,
    pub recovery: u32,
    /// Before armour.
    pub damage: u32,
    pub reach: i32,
}

#[rustfmt::skip]
pub const fn of_attack(attack: Attack) -> AttackStats {
    let (warning, recovery, damage, cells) = match attack {
        Attack::Charge   => (60,  130, 110, 11),
        Attack::Stomp    => (62,  30,  90,  3),
        Attack::Rockfall => (60,  24,  130, 4),
        Attack::Raise    => (50,  30,  0,   4),
        Attack::Curse    => (56,  24,  90,  0),
        Attack::Toll     => (62,  30,  150, 10),
        Attack::Breath   => (64,  36,  115, 8),
        Attack::Volley   => (44,  30,  60,  8),
        Attack::Inferno  => (100, 40,  200, 8),
    };
    AttackStats { warning, recovery, damage, reach: cells * CELL }
}
