//! Fills the chambers. Each has one kind of monster and one idea, monsters stand by something worth
//! having, and nothing hostile is within reach of the start.

use super::chamber::{Chamber, disc, rings, sift, square};
use super::draft::Draft;
use super::level::Feature;
use super::plan::{Plan, Role};
use super::{Level, choose, shuffle};
use crate::model::{Amulet, Breed, Cell, CellSet, Pickup, Pos, Tier, TrapGroup, Upgrade};

/// Cells around the start with no monster: just beyond a lobber's throw.
pub const SAFE_RADIUS: i32 = 6;
/// The most steps from the start of a treasure room to its exit.
pub const TREASURE_RUN: usize = 45;

const GOLD: Cell = Cell::Pickup(Pickup::Treasure);

/// A set piece in the middle of a chamber.
#[derive(Clone, Copy)]
enum Idea {
    /// A heap of gold.
    Hoard,
    /// An amulet behind walls that break.
    Pen,
    /// A potion among stun tiles.
    Mire,
    /// Gold between plates that free a walled-in generator.
    Ambush,
    /// A block to hide behind, or to push, with gold round it.
    Cover,
    /// A row of jugs, of which one may be poison.
    Pantry,
}

/// One chamber being furnished.
struct Scene<'a> {
    draft: &'a mut Draft,
    chamber: &'a Chamber,
    role: &'a Role,
    level: Level,
    /// Where no monster may be.
    safe: CellSet,
}

pub fn dungeon(draft: &mut Draft, plan: &Plan, level: Level) -> Option<()> {
    let recipe = level.recipe();
    let safe = disc(plan.start, SAFE_RADIUS) | plan.chambers[plan.way[0]].cells;
    let mut ideas = vec![Idea::Hoard, Idea::Pen, Idea::Cover, Idea::Pantry];
    ideas.extend(level.has(Feature::Mire).then_some(Idea::Mire));
    ideas.extend(level.has(Feature::Ambush).then_some(Idea::Ambush));
    shuffle(&mut draft.rng, &mut ideas);
    ideas.truncate(draft.share(4));
    // A few kinds give a level its own character.
    let mut breeds = level.breeds().to_vec();
    shuffle(&mut draft.rng, &mut breeds);
    breeds.truncate(3);

    let mut order: Vec<_> = (0..plan.chambers.len()).collect();
    order.sort_by_key(|&number| plan.roles[number].depth);
    // Thousandths of a generator carry over, so that small chambers add up to some.
    let mut owed = 500;
    for (turn, &number) in order.iter().enumerate().skip(1) {
        let (chamber, role) = (&plan.chambers[number], &plan.roles[number]);
        let mut scene = Scene { draft, chamber, role, level, safe };
        if role.is_vault {
            scene.vault();
            continue;
        }
        let breed = breeds[turn % breeds.len()];
        let tier = if 2 * role.depth < plan.way.len() { recipe.tiers.0 } else { recipe.tiers.1 };
        let staged = ideas
            .iter()
            .enumerate()
            .find_map(|(n, &idea)| Some((n, scene.stage(idea, breed, tier)?)));
        let prize = match staged {
            Some((used, prize)) => {
                ideas.remove(used);
                prize
            }
            None => scene.dais(),
        };
        owed += chamber.cells.len() * recipe.generators;
        let nests = scene.nests(breed, tier, owed / 1000);
        owed -= 1000 * nests.len();
        let pack = (chamber.cells.len() * recipe.monsters).div_ceil(1000);
        let guarded = [role.goals, nests, prize].into_iter().find(|cells| !cells.is_empty());
        scene.pack(Cell::Monster(breed, tier), guarded, pack);
    }
    provision(draft, plan, level, safe)
}

/// Spreads food along the way, and adds a welcome of gold, a potion and the lone hunters.
fn provision(draft: &mut Draft, plan: &Plan, level: Level, safe: CellSet) -> Option<()> {
    let (way, meals) = (&plan.way, draft.share(level.recipe().meals));
    let leave = |draft: &mut Draft, number: usize, cell: Cell, avoid: CellSet| {
        let (chamber, free) = (&plan.chambers[number], draft.free - avoid);
        let used = (chamber.cells - draft.free) | plan.roles[number].entrance;
        draft.put(chamber.farthest(used, free)?, cell);
        Some(())
    };
    for meal in 1..=meals {
        leave(
            draft,
            way[(meal * way.len() - 1) / meals],
            Cell::Pickup(Pickup::Food),
            CellSet::EMPTY,
        )?;
    }
    let (first, role) = (&plan.chambers[way[0]], &plan.roles[way[0]]);
    draft.fill(first.nooks(role.entrance, draft.free, draft.share(2)), GOLD);
    // It comes early, since nothing else stops Death.
    leave(draft, way[1], Cell::Pickup(Pickup::Potion), CellSet::EMPTY)?;
    for (feature, hunter, lair) in
        [(Feature::Thief, Cell::Thief, way.len() / 2), (Feature::Death, Cell::Death, way.len() - 1)]
    {
        if level.has(feature) && draft.rng.chance(1, 2) {
            leave(draft, way[lair], hunter, safe);
        }
    }
    Some(())
}

/// Gold in every chamber, in a pattern of its own.
pub fn treasury(draft: &mut Draft, plan: &mut Plan) -> Option<()> {
    draft.keep_clear(square(plan.start, 1));
    plan.place_exit(draft)?;
    for chamber in &plan.chambers {
        let walls = CellSet::ALL - chamber.cells;
        let pattern = match draft.rng.below(3) {
            0 => sift(chamber.cells, |pos| (pos.x() + pos.y()) % 2 == 0) - walls.grown(),
            1 => sift(chamber.cells, |pos| pos.x() % 2 == 0 && pos.y() % 2 == 0),
            _ => chamber.nearest(CellSet::only(chamber.heart(chamber.cells)?), chamber.cells, 4),
        };
        draft.fill(pattern & draft.free, GOLD);
    }
    let exit = plan.roles[*plan.way.last()?].goals;
    let mut run = rings(CellSet::only(plan.start), draft.open()).take(TREASURE_RUN);
    run.any(|ring| !(ring & exit).is_empty()).then_some(())
}

impl Scene<'_> {
    fn hostile_floor(&self) -> CellSet {
        self.draft.free - self.safe
    }

    /// Sets an idea up if it fits, and returns what is worth guarding in it.
    fn stage(&mut self, idea: Idea, breed: Breed, tier: Tier) -> Option<CellSet> {
        if self.draft.straddles(self.chamber.cells) {
            return None;
        }
        let middle = match idea {
            Idea::Hoard | Idea::Pantry => self.chamber.clearing(self.draft.free, 1),
            Idea::Mire | Idea::Cover => self.chamber.clearing(self.draft.free, 2),
            Idea::Pen | Idea::Ambush => self.chamber.clearing(self.hostile_floor(), 2),
        }?;
        let (heart, block) = (CellSet::only(middle), square(middle, 1));
        let draft = &mut *self.draft;
        match idea {
            Idea::Hoard => draft.fill(heart.grown(), GOLD),
            Idea::Pen => {
                draft.fill(block, Cell::Breakable);
                let amulet = Pickup::Amulet(choose(&mut draft.rng, &Amulet::ALL));
                draft.put(middle, Cell::Pickup(amulet));
            }
            Idea::Mire => {
                let is_soft = |pos: Pos| (pos.x() + pos.y() + middle.x() + middle.y()) % 2 == 1;
                draft.fill(sift(square(middle, 2), is_soft) - heart.grown(), Cell::Stun);
                draft.fill(heart.grown() - heart, GOLD);
                draft.put(middle, Cell::Pickup(Pickup::Potion));
            }
            Idea::Ambush => {
                draft.fill(block, Cell::TrapWall(TrapGroup::Three));
                draft.put(middle, Cell::Generator(breed, tier));
                let in_line = |pos: Pos| pos.x() == middle.x() || pos.y() == middle.y();
                draft.fill(sift(square(middle, 2) - block, in_line), Cell::Plate(TrapGroup::Three));
                draft.fill(square(middle, 2) - block.grown(), GOLD);
            }
            Idea::Cover => {
                draft.put(middle, Cell::Block);
                draft.fill(block - heart.grown(), GOLD);
            }
            Idea::Pantry => {
                draft.fill(
                    sift(block - heart, |pos| pos.y() == middle.y()),
                    Cell::Pickup(Pickup::Jug),
                );
                draft.put(
                    middle,
                    if self.level.has(Feature::Poison) {
                        Cell::Pickup(Pickup::Poison)
                    } else {
                        GOLD
                    },
                );
            }
        }
        draft.keep_clear(block);
        Some(block)
    }

    /// Marks the middle of a hall on the axis, where no idea would survive being mirrored.
    fn dais(&mut self) -> CellSet {
        let is_bare = self.draft.straddles(self.chamber.cells) && self.role.goals.is_empty();
        let heart = self.chamber.heart(self.draft.free).filter(|_| is_bare);
        let images = heart.into_iter().flat_map(|heart| self.chamber.images(heart));
        let dais = images.collect::<CellSet>() & self.draft.free;
        self.draft.fill(dais, GOLD);
        dais
    }

    /// Puts generators in the far corners, with room to breed.
    fn nests(&mut self, breed: Breed, tier: Tier, count: usize) -> CellSet {
        let floor = self.hostile_floor() - self.role.goals.grown();
        let nests = self.chamber.nooks(self.role.entrance, floor, count);
        self.draft.fill(nests, Cell::Generator(breed, tier));
        nests
    }

    /// Gathers monsters round what they guard, or else round the far end and a coin.
    fn pack(&mut self, monster: Cell, guarded: Option<CellSet>, count: usize) {
        let guarded = guarded.unwrap_or_else(|| {
            let coin = self.chamber.nooks(self.role.entrance, self.draft.free, 1);
            self.draft.fill(coin, GOLD);
            coin
        });
        // Every other cell, so that they stand in ranks and have room to move.
        let parity = |pos: Pos| (pos.x() + pos.y()) % 2;
        let ranks =
            sift(self.hostile_floor(), |pos| Some(parity(pos)) == guarded.first().map(parity));
        let pack = self.chamber.nearest(guarded, ranks, count);
        self.draft.fill(pack, monster);
    }

    /// A prize in a heap of gold.
    fn vault(&mut self) -> Option<()> {
        let draft = &mut *self.draft;
        let middle = self.chamber.heart(draft.free)?;
        let upgrade = Pickup::Upgrade(choose(&mut draft.rng, &Upgrade::ALL));
        let amulet = Pickup::Amulet(choose(&mut draft.rng, &Amulet::ALL));
        let prize = choose(&mut draft.rng, &[upgrade, amulet, Pickup::Potion, Pickup::Food]);
        draft.put(middle, Cell::Pickup(prize));
        let heap = square(middle, 1) - CellSet::only(middle).grown();
        draft.fill(heap & self.chamber.cells & draft.free, GOLD);
        Some(())
    }
}
