//! A bot in one seat of a party of people. It fights and keeps up, and decides nothing: keys,
//! doors, plates, blocks, transporters and the choice of exit are theirs.

use super::course::Course;
use super::detour::taker;
use super::fight::{self, Order};
use super::ground::Ground;
use super::wits::{Sight, Wits};
use crate::dungeon::stats::{SECOND, SPREAD, STARTING_HEALTH};
use crate::dungeon::{CELL, Heading, Hero, Intent, Point, Seat, World};
use crate::model::{Cell, CellSet, Pickup};

/// How many steps behind the first keeps, and how many make any drop everything to catch up.
const HEEL: u32 = 3;
const LOST: u32 = 7;

/// How many steps from the player it goes for food that it needs more than anyone.
const FORAGING: u32 = 5;

#[derive(Clone, Debug)]
pub struct Companion {
    seat: Seat,
    /// The other seats that bots are playing.
    fellows: Vec<Seat>,
    memory: Option<Box<Memory>>,
}

/// What it has worked out about the world that it saw at `tick`.
#[derive(Clone, Debug)]
struct Memory {
    tick: u32,
    ground: Ground,
    to_player: Course,
    to_food: Option<Course>,
    next_potion: u32,
}

impl Companion {
    pub const fn new(seat: Seat) -> Self {
        Self { seat, fellows: Vec::new(), memory: None }
    }

    /// Tells it which seats are bots, so that it follows none of them.
    pub fn set_fellows(&mut self, seats: &[Seat]) {
        seats.clone_into(&mut self.fellows);
    }

    pub fn intent(&mut self, world: &World) -> Intent {
        let Some(hero) = world.hero(self.seat).filter(|hero| hero.is_active()) else {
            return Intent::default();
        };
        let is_player =
            |other: &&Hero| other.seat != self.seat && !self.fellows.contains(&other.seat);
        let player = world.active_heroes().find(is_player);
        let ends = match (world.departure(), player) {
            (Some(way), _) => world.maze().map().find(|cell| cell == Cell::Exit(way)),
            (None, player) => player.iter().map(|player| player.at.cell()).collect(),
        };
        let mut wits = Wits::default();
        wits.look(world);
        let memory = Memory::refreshed(self.memory.take(), ends, hero, world, wits.sight());
        let memory = self.memory.insert(memory);
        // Heroes walk through each other, so each keeps a step further back than the one before.
        let ahead = self.fellows.iter().take_while(|&&seat| seat != self.seat).count();
        let order = memory.order(hero, player, HEEL + ahead as u32, world);
        let mut intent = fight::intent(hero, order, world, &memory.ground, &mut wits);
        if world.tick() >= memory.next_potion && fight::needs_potion(hero, world, &wits) {
            intent.magic = true;
            memory.next_potion = world.tick() + SECOND;
        }
        intent
    }
}

impl Memory {
    fn refreshed(
        last: Option<Box<Self>>,
        ends: CellSet,
        hero: &Hero,
        world: &World,
        sight: &Sight,
    ) -> Box<Self> {
        let last = last.filter(|last| last.tick + 1 == world.tick());
        let next_potion = last.as_ref().map_or(0, |last| last.next_potion);
        let ground = match last.filter(|last| last.ground.is_current(world)) {
            Some(mut last) if last.to_player.ends == ends => {
                last.tick = world.tick();
                return last;
            }
            Some(last) => last.ground,
            None => Ground::of(world, |cell| matches!(cell, Cell::Key | Cell::Pickup(_))),
        };
        let to_player = Course::to(ends, sight, &ground);
        let is_mine = |&&(at, pickup): &&(_, Pickup)| {
            matches!(pickup, Pickup::Food | Pickup::Jug)
                && hero.player.health < STARTING_HEALTH / 2
                && taker(pickup, world).is_some_and(|(taker, _)| taker.seat == hero.seat)
                && to_player.steps(at).is_some_and(|steps| steps <= FORAGING)
        };
        let food = ground.pickups.iter().find(is_mine).filter(|_| world.departure().is_none());
        let to_food = food.map(|&(at, _)| Course::to(CellSet::only(at), sight, &ground));
        Box::new(Self { tick: world.tick(), ground, to_player, to_food, next_potion })
    }

    fn order(&self, hero: &Hero, player: Option<&Hero>, heel: u32, world: &World) -> Order {
        let (here, ground) = (hero.at.cell(), &self.ground);
        let follow = self.to_player.order(hero, world, ground);
        let Some(player) = player.filter(|_| world.departure().is_none()) else { return follow };
        let apart = player.at - hero.at;
        let holds_view = apart.x.abs() > SPREAD.x - 4 * CELL || apart.y.abs() > SPREAD.y - 4 * CELL;
        match (self.to_player.steps(here), &self.to_food) {
            // With no way round, it can still keep level on its own side of the wall.
            (None, _) => {
                let ways = Heading::nearest(apart)
                    .into_iter()
                    .flat_map(|way| [0, 1, -1].map(|turn| way.turned(turn)));
                let walk = ways.into_iter().find(|&way| ground.has_room(hero.at, way));
                Order { walk, is_urgent: holds_view, ..Order::default() }
            }
            (Some(steps), _) if steps > LOST || holds_view => Order { is_urgent: true, ..follow },
            (_, Some(food)) if food.ends.contains(here) => {
                let middle = Point::centre_of(here);
                Order { walk: Heading::nearest(middle - hero.at), ..Order::default() }
            }
            (_, Some(food)) => food.order(hero, world, ground),
            (Some(steps), _) if steps > heel || ground.fields.contains(here) => follow,
            _ => Order { walk: make_way(hero, player, ground), ..Order::default() },
        }
    }
}

/// A step aside for a player who is walking into the companion. In a corridor there is none, and
/// standing still lets the player squeeze past.
fn make_way(hero: &Hero, player: &Hero, ground: &Ground) -> Option<Heading> {
    let is_in_front = (player.at + player.facing.delta() * CELL).gap(hero.at) < CELL * 3 / 4;
    let asides = [2, -2].map(|turn| player.facing.turned(turn));
    let free = asides.into_iter().filter(|&way| is_in_front && ground.has_room(hero.at, way));
    free.max_by_key(|way| (hero.at + way.delta() * CELL).distance_squared(player.at))
}
