//! What is worth leaving the route for, and which hero should go.

use std::cmp::Reverse;

use super::aim::stances;
use super::course::Course;
use super::ground::Ground;
use super::wits::Wits;
use crate::dungeon::stats::{self, FOOD_HEALTH, POCKETS, STARTING_HEALTH};
use crate::dungeon::{Hero, Point, Seat, World};
use crate::model::{Amulet, Cell, CellSet, Pickup, Pos};

/// How many strides the bot goes to shoot a generator that is at work, and by how many that may
/// lengthen its way.
const SIEGE_DISTANCE: u32 = 12;
const SIEGE_DETOUR: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detour {
    Fetch(Pos, Seat),
    Destroy(Pos),
}

impl Detour {
    /// The most pressing detour of those not `shunned`, where `around` leads to the leader and
    /// `onward` to the next step of the route.
    pub fn choose(
        world: &World,
        ground: &Ground,
        around: &Course,
        onward: &Course,
        shunned: &CellSet,
        wits: &Wits,
    ) -> Option<Self> {
        let working =
            world.generators().iter().map(|generator| generator.cell).filter(|&at| {
                !shunned.contains(at) && world.camera().shows(Point::centre_of(at), 0)
            });
        let direct = onward.distance(around.ends.first()?).unwrap_or(0);
        let distance_if_on_the_way = |pos: Pos| {
            let distance = around.distance(pos).filter(|&it| it <= SIEGE_DISTANCE)?;
            let detour = (distance + onward.distance(pos).unwrap_or(0)).saturating_sub(direct);
            (detour <= SIEGE_DETOUR).then_some(distance)
        };
        let sieges = working.filter(|_| wits.picks_fights()).filter_map(|at| {
            let distance = stances(at, ground).iter().filter_map(distance_if_on_the_way).min()?;
            Some((distance, Self::Destroy(at)))
        });
        let fetches = ground.pickups.iter().filter_map(|&(at, pickup)| {
            let is_wanted = wits.picks_fights() || matches!(pickup, Pickup::Food | Pickup::Jug);
            let distance = around.distance(at).filter(|_| is_wanted && !shunned.contains(at))?;
            let is_its_own = |hero: &Hero| !wits.leads_alone || hero.seat == Seat::FIRST;
            let (hero, detour) = taker(pickup, world).filter(|it| is_its_own(it.0))?;
            // What helps in a fight comes before it, and the rest after, unless it is right at hand.
            let can_wait = matches!(pickup, Pickup::Food | Pickup::Jug | Pickup::Treasure);
            let rank = if can_wait { 3 * distance } else { distance };
            (distance <= detour).then_some((rank, Self::Fetch(at, hero.seat)))
        });
        sieges.chain(fetches).min_by_key(|&(distance, _)| distance).map(|(_, detour)| detour)
    }

    pub fn target(self) -> Pos {
        match self {
            Self::Fetch(at, _) | Self::Destroy(at) => at,
        }
    }

    /// The cells to go to.
    pub fn ends(self, ground: &Ground) -> CellSet {
        match self {
            Self::Fetch(at, _) => CellSet::only(at),
            Self::Destroy(at) => stances(at, ground),
        }
    }

    pub fn is_open(self, world: &World) -> bool {
        match self {
            Self::Fetch(at, seat) => {
                matches!(world.terrain().cell(at), Cell::Pickup(it) if taker(it, world).is_some())
                    && world.hero(seat).is_some_and(Hero::is_active)
            }
            Self::Destroy(at) => world.generators().is_at(at),
        }
    }
}

/// The hero who has most use for `pickup`, and how many strides it is worth.
pub fn taker(pickup: Pickup, world: &World) -> Option<(&Hero, u32)> {
    let heroes = world.active_heroes();
    let strongest = || world.active_heroes().min_by_key(|hero| Reverse(hero.player.health));
    match pickup {
        Pickup::Food | Pickup::Jug => {
            let hungry = heroes.filter(|hero| world.balance().is_hungry(&hero.player));
            let hero = hungry.min_by_key(|hero| hero.player.health)?;
            let hunger = (STARTING_HEALTH + FOOD_HEALTH).saturating_sub(hero.player.health);
            Some((hero, 10 + hunger / 20))
        }
        Pickup::Upgrade(upgrade) => {
            let lacking = heroes.filter(|hero| !hero.player.has(upgrade));
            Some((lacking.min_by_key(|hero| hero.player.health)?, 100))
        }
        Pickup::Potion => {
            let power = |hero: &&Hero| Reverse(stats::of_hero(&hero.player).blast.generators);
            Some((heroes.filter(|hero| hero.player.potions < POCKETS).min_by_key(power)?, 24))
        }
        // A shot that bounces can't be kept away from the food.
        Pickup::Poison | Pickup::Amulet(Amulet::Bounce) => None,
        Pickup::Amulet(_) => Some((strongest()?, 14)),
        Pickup::Treasure => Some((strongest()?, 5)),
    }
}
