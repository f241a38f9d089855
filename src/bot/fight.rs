//! What a hero does this very tick: shoot if anything is in line, and otherwise take the step that
//! best weighs its order against the monsters and missiles around it.

use super::ground::Ground;
use super::skill::Potions;
use super::wits::{Sight, Wits};
use super::{aim, feat};
use crate::dungeon::stats::{self, LOB_TICKS, REACH, SHOT_REACH};
use crate::dungeon::{CELL, Class, Heading, Hero, Intent, Kind, PIXEL, Point, World};
use crate::model::{Amulet, Breed, Cell, CellSet, Pos};

/// How many ticks ahead a step is judged.
const FORESIGHT: i32 = 6;

/// How many steps away a monster starts to matter.
const VICINITY: usize = 4;

/// The danger that a hero accepts to carry out its order, in the units of `Perils::danger`.
const DUTY: i32 = 60;

/// The danger of being where a missile will be.
const MISSILE: i32 = 400;

/// How near a monster straight ahead must be to stand in the way.
const IN_THE_WAY: i32 = 3 * CELL / 2;

/// What a hero would do if it were left in peace.
#[derive(Clone, Copy, Debug, Default)]
pub struct Order {
    pub walk: Option<Heading>,
    /// Something beside the hero that must be shot out of the way.
    pub shoot: Option<Heading>,
    /// Whether to press on through monsters, instead of keeping them at a distance.
    pub is_urgent: bool,
    /// For how many ticks the hero has been kept from getting on. Each makes it a little bolder.
    pub delay: u32,
}

pub fn intent(
    hero: &Hero,
    order: Order,
    world: &World,
    ground: &Ground,
    wits: &mut Wits,
) -> Intent {
    let threat = if wits.traits.dodges { wits.sight().threat } else { CellSet::EMPTY };
    if let Some(way) = way_out(hero, threat, wits.sight().boss, ground) {
        return Intent { walk: Some(way), ..Intent::default() };
    }
    let is_into_harm = |way: Heading| threat.contains((hero.at + way.delta() * (CELL / 2)).cell());
    let order = Order { walk: order.walk.filter(|&way| !is_into_harm(way)), ..order };
    let may_use_feat = wits.traits.uses_feat
        && (order.shoot.is_none() || wits.sight().boss.is_some())
        && hero.pushing.is_none();
    if let Some(way) =
        may_use_feat.then(|| feat::choose(hero, world, ground, wits.sight())).flatten()
    {
        let turns = hero.player.class != Class::Valkyrie;
        return Intent { walk: turns.then_some(way), feat: true, ..Intent::default() };
    }
    // A shot would break off a push, which takes longer than reloading.
    let is_pushing = hero.pushing.is_some_and(|(at, _)| world.terrain().cell(at) == Cell::Block);
    if hero.reloading <= 1 && !is_pushing && !world.has_shot_in_flight(hero.seat) {
        let shots = |limit| aim::shots(hero, world, wits.sight(), ground, limit);
        let target = match order.shoot {
            _ if !wits.picks_fights() => shots(IN_THE_WAY).find(|&way| Some(way) == order.walk),
            Some(_) if order.is_urgent => None,
            Some(_) if wits.sight().boss.is_none() => shots(3 * CELL).next(),
            _ => shots(i32::MAX).next(),
        };
        if let Some(aimed) = target.or(order.shoot) {
            let way = wits.slip().map_or(aimed, |slip| aim::wide(aimed, slip, hero, world, ground));
            return Intent { walk: Some(way), fire: true, ..Intent::default() };
        }
    }
    let perils = Perils::around(hero, world, wits.sight());
    let is_heedless = order.is_urgent || !wits.traits.dodges || hero.wears(Amulet::Invulnerability);
    let strike = || perils.strike(ground).filter(|_| wits.picks_fights());
    let could_stumble =
        || hero.at.cells_within(CELL + CELL / 4).any(|it| ground.triggers.contains(it));
    let walk = if hero.dizzy > 0 && could_stumble() {
        None
    } else if is_heedless || perils.is_empty() {
        order.walk.or_else(strike)
    } else {
        perils.best_step(order, ground).or_else(strike)
    };
    Intent { walk: walk.filter(|&way| !is_into_harm(way)), ..Intent::default() }
}

/// The first step to the nearest floor that a boss isn't about to strike, if the hero needs one.
fn way_out(hero: &Hero, threat: CellSet, boss: Option<Point>, ground: &Ground) -> Option<Heading> {
    let here = Some(hero.at.cell()).filter(|&here| threat.contains(here))?;
    let body: CellSet = boss.iter().flat_map(|at| at.cells_within(CELL / 2)).collect();
    let (mut reached, mut ring) = (CellSet::only(here), CellSet::only(here));
    let mut rings = Vec::new();
    while (ring - threat).is_empty() && !ring.is_empty() {
        ring = (reached.grown() & (ground.calm - body)) - reached;
        reached = reached | ring;
        rings.push(ring);
    }
    let nearest = |cells: CellSet| {
        cells.iter().min_by_key(|&pos| Point::centre_of(pos).distance_squared(hero.at))
    };
    let safe = nearest(ring - threat)?;
    let back = |to: Pos, &ring: &CellSet| nearest(CellSet::only(to).grown() & ring).unwrap_or(to);
    let first = rings.iter().rev().skip(1).fold(safe, back);
    Heading::nearest(Point::centre_of(first) - hero.at)
}

/// Whether `hero` should use a potion now: on Death, or on a crowd that is worth one.
pub fn needs_potion(hero: &Hero, world: &World, wits: &Wits) -> bool {
    let potions = u32::from(hero.player.potions);
    let is_willing = match wits.traits.potions {
        Potions::WhenWorthIt => true,
        Potions::LastResort => hero.player.health < stats::STARTING_HEALTH / 4,
        Potions::Never => false,
    };
    if !is_willing || potions == 0 || hero.stunned > 0 {
        return false;
    }
    let blast = stats::of_hero(&hero.player).blast;
    let (mut harm, mut is_beset, mut deaths) = (0, false, 0);
    for monster in &wits.sight().monsters {
        let gap = monster.at.gap(hero.at);
        if monster.kind == Kind::Death {
            deaths += 1;
            if gap < 3 * CELL / 2 && world.camera().shows(monster.at, 0) {
                return true;
            }
        } else if gap < 7 * CELL && world.camera().shows(monster.at, 0) {
            harm += u32::from(blast.monsters).min(monster.tier as u32 + 1);
            is_beset |= gap < 3 * CELL / 2;
        }
    }
    let in_view =
        world.generators().iter().filter(|it| world.camera().shows(Point::centre_of(it.cell), 0));
    harm += in_view.map(|it| 3 * u32::from(blast.generators).min(it.tier as u32 + 1)).sum::<u32>();
    let is_desperate = hero.player.health < 2 * stats::LOW_HEALTH;
    let worth = if is_desperate { 10 } else { 36u32.saturating_sub(4 * potions).max(18) };
    is_beset && harm >= worth && (potions > deaths.min(2) || is_desperate)
}

/// What could hurt one hero within the next second or so.
struct Perils<'a> {
    hero: &'a Hero,
    monsters: Vec<(Point, Kind)>,
    /// Where each missile is or will land, and how far it flies in a tick.
    missiles: Vec<(Point, Point)>,
}

impl<'a> Perils<'a> {
    fn around(hero: &'a Hero, world: &World, sight: &Sight) -> Self {
        let is_near = |at: Point| at.gap(hero.at) < VICINITY as i32 * CELL;
        let mut vicinity = None;
        let mut can_come = |at: Point| {
            let spread = |cells: CellSet, _| cells.grown() & *world.maze().open();
            let walk = || (0..VICINITY).fold(CellSet::only(hero.at.cell()), spread);
            vicinity.get_or_insert_with(walk).contains(at.cell())
        };
        let is_seen = !hero.wears(Amulet::Invisibility);
        let monsters = sight.monsters.iter().filter(|monster| {
            let strikes = !matches!(monster.kind, Kind::Thief | Kind::Bred(Breed::Lobber));
            is_near(monster.at) && strikes && is_seen && can_come(monster.at)
        });
        let fire = sight.fire.iter().copied().filter(|&(at, _)| is_near(at));
        let rocks = (sight.lobs.iter())
            .filter(|lob| lob.age + 3 * FORESIGHT as u32 > LOB_TICKS && is_near(lob.to))
            .map(|lob| (lob.to, Point::default()));
        let monsters = monsters.map(|monster| (monster.at, monster.kind)).collect();
        Self { hero, monsters, missiles: fire.chain(rocks).collect() }
    }

    fn is_empty(&self) -> bool {
        self.monsters.is_empty() && self.missiles.is_empty()
    }

    /// The way to walk into a monster that is already at arm's length.
    fn strike(&self, ground: &Ground) -> Option<Heading> {
        let in_reach =
            |&&(at, kind): &&(Point, Kind)| kind != Kind::Death && at.gap(self.hero.at) <= REACH;
        let &(at, _) = self.monsters.iter().find(in_reach)?;
        Heading::nearest(at - self.hero.at)
            .filter(|&heading| ground.has_room(self.hero.at, heading))
    }

    fn best_step(&self, order: Order, ground: &Ground) -> Option<Heading> {
        let ordered = order.walk;
        let duty = DUTY + ordered.map_or(0, |_| order.delay as i32 / 2);
        let speed = self.hero.speed();
        let cost = |step: Option<Heading>| {
            let moved = step.map_or(Point::default(), |way| way.delta() * way.pace(speed));
            let shirking =
                if step == ordered { 0 } else { duty + i32::from(step.is_some()) * DUTY / 4 };
            self.danger(self.hero.at + moved * FORESIGHT) + shirking
        };
        let asides =
            Heading::ALL.into_iter().filter(|&heading| ground.has_room(self.hero.at, heading));
        [ordered, None].into_iter().chain(asides.map(Some)).min_by_key(|&step| cost(step))?
    }

    /// For each monster, the square of the pixels by which `at` is too near it.
    fn danger(&self, at: Point) -> i32 {
        let monsters = self.monsters.iter().map(|&(monster, kind)| {
            let comfort = match kind {
                Kind::Bred(Breed::Ghost) => 42,
                Kind::Death => 34,
                _ => 24,
            };
            (comfort - monster.gap(at) / PIXEL).max(0).pow(2)
        });
        let missiles = self.missiles.iter().map(|&(missile, velocity)| {
            let miss = (1..6).map(|beat| (missile + velocity * (4 * beat)).gap(at)).min();
            let overlap = SHOT_REACH + 3 * PIXEL - miss.unwrap_or(i32::MAX);
            if overlap > 0 { MISSILE / 2 + overlap * MISSILE / SHOT_REACH } else { 0 }
        });
        monsters.chain(missiles).sum()
    }
}
