//! Tells which keys, blocks and pads needn't be searched in every order, by the floor around them.
//! A zone is connected floor that nothing ever changes, so a party in it can walk all of it.

use crate::dungeon::Maze;
use crate::model::{CellSet, Pos, Side};
use crate::proof::paths::Paths;

/// How many arrangements of one group of blocks are tried before it is left to the search.
const MOST_ARRANGEMENTS: u32 = 4000;

pub struct Zones {
    /// The floor that nothing ever changes.
    pub firm: CellSet,
    /// The floor that holds nothing that a route may need.
    pub bare: CellSet,
    pub rock: CellSet,
    /// Blind alleys with nothing in them, which it doesn't matter to open or close.
    pub alleys: CellSet,
    pub starts: CellSet,
}

impl Zones {
    /// The one zone that, with rock, surrounds `island`.
    fn around(&self, island: &CellSet) -> Option<CellSet> {
        self.zone_of(island.grown() - *island)
    }

    /// The one zone that holds all of `cells` but their rock and alleys.
    fn zone_of(&self, cells: CellSet) -> Option<CellSet> {
        let rim = cells - self.rock - self.alleys;
        let zone = CellSet::only(rim.first()?).flood(&self.firm) & self.firm;
        (rim - zone).is_empty().then_some(zone)
    }

    /// Two pads that lead to each other, each inside one zone, are only a corridor between those.
    pub fn is_one_way(&self, maze: &Maze, pad: Pos) -> bool {
        let is_inside = |pad: Pos| self.around(&CellSet::only(pad)).is_some();
        maze.partner(pad)
            .is_some_and(|far| maze.partner(far) != Some(pad) || !is_inside(pad) || !is_inside(far))
    }

    /// A group of blocks inside one zone leads nowhere new. If each cell that they can be pushed
    /// from touches the zone, they can't shut anyone in either; nor if no arrangement parts the floor.
    pub fn idle_blocks(&self, blocks: &CellSet, threatened: &CellSet, walls: &CellSet) -> CellSet {
        let is_idle = |group: &CellSet| {
            let ends = *group & *threatened;
            let hugs = |zone: CellSet| (ends - zone.grown()).iter().all(|end| self.is_niche(end));
            (ends - self.bare).is_empty() && self.around(group).is_some_and(hugs)
                || self.never_parts(group, &(*group & *blocks), walls)
        };
        let groups = (*blocks | *threatened).components().filter(is_idle);
        groups.fold(CellSet::EMPTY, |idle, group| idle | (group & *blocks))
    }

    /// Whether all the floor in and around `group` stays joined, wherever its `blocks` come to rest.
    fn never_parts(&self, group: &CellSet, blocks: &CellSet, walls: &CellSet) -> bool {
        let rim = group.grown() - *group - self.rock;
        let is_plain = (*group - *blocks - self.bare).is_empty() && (rim - self.firm).is_empty();
        let zones = self.firm.components().filter(|zone| !(*zone & rim).is_empty());
        let Some(zone) = zones.max_by_key(CellSet::len).filter(|_| is_plain) else { return false };
        let mut search = Parting { zone, group: *group, walls, tries: MOST_ARRANGEMENTS };
        ((*group | rim) - zone)
            .iter()
            .all(|cell| !search.can_part(cell, self.firm | *group, *blocks))
    }

    /// Whether a run of doors is the only way into a pocket that holds one key, and nothing else.
    pub fn seals_one_key(&self, run: &CellSet, keys: &CellSet) -> bool {
        let floor = (self.bare & self.firm) | *keys;
        let sides = (run.grown() - *run - self.rock).iter();
        let pockets = sides
            .filter(|&side| floor.contains(side))
            .map(|side| CellSet::only(side).flood(&floor));
        let sealed = pockets.filter(|pocket| {
            (pocket.grown() - *pocket - *run - self.rock).is_empty()
                && (*pocket & self.starts).is_empty()
        });
        let inside = sealed.fold(CellSet::EMPTY, |all, pocket| all | pocket);
        (inside & *keys).len() == 1 && self.zone_of(run.grown() - *run - inside).is_some()
    }

    /// Whether each push that can be made slides `block` into a niche, or along open floor.
    pub fn is_easy(&self, block: Pos, walls: &CellSet) -> bool {
        let zone_beside =
            |end: Pos| self.zone_of(CellSet::only(end).grown() - CellSet::from_iter([end, block]));
        ends(block, walls).all(|rest| {
            let pusher = Pos::clamped(2 * block.x() - rest.x(), 2 * block.y() - rest.y());
            let is_along_floor = || {
                self.bare.contains(pusher)
                    && zone_beside(rest).is_some_and(|zone| zone_beside(pusher) == Some(zone))
            };
            self.is_niche(pusher)
                || (self.bare.contains(rest) && (self.is_niche(rest) || is_along_floor()))
        })
    }

    /// Whether a cell beside a block can be entered only over that block's place.
    fn is_niche(&self, pos: Pos) -> bool {
        !self.starts.contains(pos)
            && pos.neighbours().filter(|&side| !self.rock.contains(side)).count() == 1
    }

    /// Keys that touch one zone and nothing else are never in the way, and are all in reach at once.
    pub fn twin_keys(&self, keys: &CellSet) -> Vec<CellSet> {
        let mut groups: Vec<(CellSet, CellSet)> = Vec::new();
        for heap in keys.components() {
            let Some(zone) = self.around(&heap).filter(|zone| (heap - zone.grown()).is_empty())
            else {
                continue;
            };
            match groups.iter_mut().find(|group| group.0 == zone) {
                Some(group) => group.1 = group.1 | heap,
                None => groups.push((zone, heap)),
            }
        }
        groups.into_iter().map(|group| group.1).filter(|twins| twins.len() > 1).collect()
    }
}

/// A search for an arrangement of blocks that cuts a cell off from a zone.
struct Parting<'a> {
    zone: CellSet,
    group: CellSet,
    walls: &'a CellSet,
    tries: u32,
}

impl Parting<'_> {
    /// Any such arrangement has a block on the best way that is left, so it tries each there.
    /// True also if it runs out of tries.
    fn can_part(&mut self, cell: Pos, open: CellSet, unplaced: CellSet) -> bool {
        let price = |pos| if self.group.contains(pos) { 100 } else { 1 };
        let paths = Paths::walking(&CellSet::only(cell), &self.zone, &open, price);
        let Some((end, tries)) = paths.found.zip(self.tries.checked_sub(1)) else { return true };
        self.tries = tries;
        let way: CellSet = paths.back_from(end).filter(|&pos| pos != cell).collect();
        (way & self.group).iter().any(|rest| {
            (CellSet::only(rest).grown() & unplaced).iter().any(|block| {
                (block == rest || ends(block, self.walls).any(|end| end == rest))
                    && self.can_part(
                        cell,
                        open - CellSet::only(rest),
                        unplaced - CellSet::only(block),
                    )
            })
        })
    }
}

/// The cells of `empty` that lead only to others like them.
pub fn blind_alleys(empty: &CellSet, rock: &CellSet) -> CellSet {
    let mut filled = *rock;
    for tip in empty.iter() {
        let mut next = Some(tip);
        while let Some(pos) = next.filter(|&pos| empty.contains(pos) && !filled.contains(pos)) {
            let mut ways = pos.neighbours().filter(|&side| !filled.contains(side));
            let (way, None) = (ways.next(), ways.next()) else { break };
            filled.insert(pos);
            next = way;
        }
    }
    filled - *rock
}

/// The cells that `block` might be pushed from, which are also those that it might slide to.
pub fn ends(block: Pos, walls: &CellSet) -> impl Iterator<Item = Pos> {
    let free = move |side: Side| block.step(side).filter(|&pos| !walls.contains(pos));
    Side::ALL.into_iter().filter_map(move |side| free(side.opposite()).and(free(side)))
}
