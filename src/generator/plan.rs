//! The way through a level. Chambers form a tree from the start; locks on the way to the exit cut
//! it into zones, and whatever opens a lock lies in the zone before it. Every door has a key of its
//! own on its near side, so no order of opening them strands the party.

use super::chamber::{AXIS, Chamber, square, widened};
use super::draft::Draft;
use super::level::Feature;
use super::passage::{self, Passage};
use super::{Level, LevelStyle, choose};
use crate::dungeon::Rng;
use crate::model::{Cell, CellSet, Direction, Hidden, Pickup, Pos, TrapGroup};

const FEWEST_CHAMBERS: usize = 6;
/// The fewest chambers on the way out.
const SHORTEST_WAY: usize = 4;
/// In cells. A larger dead end looks bare with only a prize in it.
const LARGEST_VAULT: usize = 56;

pub struct Plan {
    pub chambers: Vec<Chamber>,
    pub roles: Vec<Role>,
    /// The chambers from the start to the exit.
    pub way: Vec<usize>,
    pub start: Pos,
    passages: Vec<Passage>,
}

/// What a chamber is for.
#[derive(Clone, Default)]
pub struct Role {
    /// The chamber and the passage that lead to it.
    parent: Option<(usize, usize)>,
    /// How many locks lie between it and the start.
    zone: usize,
    /// How many chambers lie between it and the start.
    pub depth: usize,
    /// Where the party first comes in.
    pub entrance: CellSet,
    /// The cells that the party comes here for: keys, plates and the exit.
    pub goals: CellSet,
    /// Whether it is a closed dead end, which the party has no need to enter.
    pub is_vault: bool,
}

impl Plan {
    pub fn new(style: LevelStyle, rng: &mut Rng) -> Option<Self> {
        let mirrored = style.is_mirrored();
        let chambers: Vec<_> =
            style.carve(rng).into_iter().map(|cells| Chamber::new(cells, mirrored)).collect();
        let passages = passage::find(&chambers, style);
        let may_end = |chamber: &Chamber| !mirrored || chamber.middle.0 == 2 * AXIS + 1;
        // The start is as far out as can be, in some direction.
        let (dx, dy) = choose(rng, &[(1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1)]);
        let ends = || (0..chambers.len()).filter(|&number| may_end(&chambers[number]));
        let first =
            ends().max_by_key(|&n| dx * chambers[n].middle.0 + dy * chambers[n].middle.1)?;
        let mut roles = grow_tree(rng, first, chambers.len(), &passages)?;
        let last = ends().max_by_key(|&number| roles[number].depth)?;
        let mut way: Vec<_> = lineage(&roles, last).collect();
        way.reverse();
        let start = chambers[first].heart(CellSet::ALL)?;
        roles[first].entrance = CellSet::only(start);
        let is_big_enough = chambers.len() >= FEWEST_CHAMBERS && way.len() >= SHORTEST_WAY;
        is_big_enough.then_some(Self { chambers, roles, way, start, passages })
    }

    /// Digs the passages with nothing in them, and places the start.
    pub fn leave_open(&self, draft: &mut Draft) {
        for (number, passage) in self.passages.iter().enumerate() {
            if self.is_in_tree(number) || draft.rng.chance(1, 2) {
                dig(draft, passage, Cell::Floor);
            }
        }
        draft.put(self.start, Cell::Start);
    }

    /// Digs the passages, and places the start, the exit, the locks and what opens them.
    pub fn lock(&mut self, draft: &mut Draft, level: Level) -> Option<()> {
        draft.put(self.start, Cell::Start);
        draft.keep_clear(square(self.start, 1));
        let locks = level.recipe().locks.min((self.way.len() - 1) / 2);
        let locked: Vec<_> = (1..=locks)
            .map(|lock| {
                self.way[(lock * self.way.len()).div_ceil(locks + 1).min(self.way.len() - 1)]
            })
            .collect();
        for number in 0..self.roles.len() {
            self.roles[number].zone =
                lineage(&self.roles, number).filter(|n| locked.contains(n)).count();
        }
        let keepers: Vec<_> = (0..locks).map(|zone| self.remotest(zone)).collect::<Option<_>>()?;
        // A level whose every key lies on the way out has no choice in it.
        keepers.iter().find(|keeper| !self.way.contains(keeper))?;
        self.choose_vaults(&keepers, draft.share(2));
        self.dig_tree(draft, level, &locked);
        self.dig_loops(draft);
        self.place_exit(draft)?;

        let mut groups = [TrapGroup::One, TrapGroup::Two].into_iter();
        for (&behind, &keeper) in locked.iter().zip(&keepers) {
            let by_plate =
                behind != locked[0] && level.has(Feature::TrapWall) && draft.rng.chance(1, 2);
            self.close(draft, behind, keeper, groups.next().filter(|_| by_plate))?;
        }
        for vault in 0..self.roles.len() {
            if self.roles[vault].is_vault {
                self.seal(draft, vault, level);
            }
        }
        Some(())
    }

    pub fn place_exit(&mut self, draft: &mut Draft) -> Option<()> {
        let last = *self.way.last()?;
        let chamber = &self.chambers[last];
        let exit = match chamber.clearing(chamber.cells, 1).filter(|&pos| draft.free.contains(pos))
        {
            _ if draft.mirrored => chamber.heart(draft.free)?,
            Some(heart) => heart,
            None => chamber.farthest(self.roles[last].entrance, draft.free)?,
        };
        draft.put(exit, Cell::Exit(Direction::Exit));
        draft.keep_clear(CellSet::only(exit).grown());
        self.roles[last].goals.insert(exit);
        Some(())
    }

    fn is_in_tree(&self, passage: usize) -> bool {
        self.roles.iter().any(|role| role.parent.is_some_and(|(_, own)| own == passage))
    }

    /// The chamber of a zone that is most worth a detour: off the way out, but not absurdly far.
    fn remotest(&self, zone: usize) -> Option<usize> {
        let detour =
            |number| lineage(&self.roles, number).take_while(|n| !self.way.contains(n)).count();
        let inside =
            (0..self.roles.len()).filter(|&n| self.roles[n].zone == zone && n != self.way[0]);
        inside.filter(|&n| detour(n) <= 3).max_by_key(|&n| (detour(n), self.roles[n].depth))
    }

    /// The smallest dead ends that the party needs nothing from become vaults.
    fn choose_vaults(&mut self, keepers: &[usize], count: usize) {
        let leads_on = |number| {
            self.roles.iter().any(|role| role.parent.is_some_and(|(parent, _)| parent == number))
        };
        let is_spare = |n: &usize| !leads_on(*n) && !self.way.contains(n) && !keepers.contains(n);
        let mut spare: Vec<_> = (0..self.roles.len()).filter(is_spare).collect();
        spare.retain(|&number| self.chambers[number].cells.len() <= LARGEST_VAULT);
        spare.sort_by_key(|&number| self.chambers[number].cells.len());
        spare.into_iter().take(count).for_each(|number| self.roles[number].is_vault = true);
    }

    fn dig_tree(&mut self, draft: &mut Draft, level: Level, locked: &[usize]) {
        // A mirrored pad would have a nearer partner than the one meant.
        let wants_pads =
            level.has(Feature::Transporter) && !draft.mirrored && draft.rng.chance(1, 2);
        let plain: Vec<_> = self.way[2..].iter().copied().filter(|n| !locked.contains(n)).collect();
        let by_pad = draft.rng.pick(&plain).filter(|_| wants_pads);
        for number in 0..self.roles.len() {
            let Some((_, passage)) = self.roles[number].parent.filter(|_| by_pad != Some(number))
            else {
                continue;
            };
            let gate = match draft.rng.below(8) {
                _ if self.roles[number].depth == 1 => Cell::Floor,
                0 => Cell::Breakable,
                1 | 2 if level.has(Feature::ForceField) => Cell::ForceField,
                _ => Cell::Floor,
            };
            dig(draft, &self.passages[passage], gate);
        }
        if let Some(number) = by_pad {
            self.link_by_pads(draft, number);
        }
    }

    /// Joins a chamber to its parent by transporters, or by its passage if they don't fit.
    fn link_by_pads(&mut self, draft: &mut Draft, number: usize) {
        let Some((parent, passage)) = self.roles[number].parent else { return };
        let pad = |number: usize| {
            let (chamber, role) = (&self.chambers[number], &self.roles[number]);
            let roomy = draft.free - widened(widened(chamber.cells) - chamber.cells);
            chamber.farthest(role.entrance, roomy)
        };
        let Some((here, there)) = pad(parent).zip(pad(number)) else {
            return dig(draft, &self.passages[passage], Cell::Floor);
        };
        for pad in [here, there] {
            draft.put(pad, Cell::Transporter);
            draft.keep_clear(square(pad, 1));
        }
        self.roles[number].entrance = CellSet::only(there);
    }

    /// Opens some spare passages, so that there is a way round, but none that skips a lock.
    fn dig_loops(&self, draft: &mut Draft) {
        for (number, passage) in self.passages.iter().enumerate() {
            let [a, b] = passage.ends.map(|end| &self.roles[end]);
            if self.is_in_tree(number) || a.zone != b.zone || a.is_vault || b.is_vault {
                continue;
            }
            let gates = [
                Cell::Floor,
                Cell::Floor,
                Cell::Floor,
                Cell::Breakable,
                Cell::Secret(Hidden::Nothing),
            ];
            let gate = choose(&mut draft.rng, &gates);
            dig(draft, passage, gate);
        }
    }

    /// Shuts a chamber with a door, or the trap walls of a group, and gives `keeper` what opens it.
    fn close(
        &mut self,
        draft: &mut Draft,
        behind: usize,
        keeper: usize,
        group: Option<TrapGroup>,
    ) -> Option<()> {
        let gate = self.passages[self.roles[behind].parent?.1].gate;
        let role = &mut self.roles[keeper];
        let place =
            self.chambers[keeper].farthest(role.entrance | role.goals | gate, draft.free)?;
        role.goals.insert(place);
        draft.fill(gate, group.map_or(Cell::Door, Cell::TrapWall));
        draft.put(place, group.map_or(Cell::Key, Cell::Plate));
        if draft.straddles(gate) {
            draft.lone_keys.insert(place);
        }
        Some(())
    }

    /// Closes a vault with a door, a cracked wall, or a secret one that a lone coin gives away.
    fn seal(&mut self, draft: &mut Draft, vault: usize, level: Level) -> Option<()> {
        let (parent, passage) = self.roles[vault].parent?;
        let gate = self.passages[passage].gate;
        match draft.rng.below(3) {
            0 if level.has(Feature::Vault) => self.close(draft, vault, parent, None)?,
            1 if level.has(Feature::Vault) => {
                draft.fill(gate, Cell::Secret(Hidden::Treasure));
                let doorstep = self.chambers[parent].heart(self.passages[passage].cells.grown())?;
                draft.put(doorstep, Cell::Pickup(Pickup::Treasure));
            }
            _ => draft.fill(gate, Cell::Breakable),
        }
        Some(())
    }
}

/// A tree that mostly presses on from its newest chamber, so it has long ways and short branches.
fn grow_tree(
    rng: &mut Rng,
    root: usize,
    chambers: usize,
    passages: &[Passage],
) -> Option<Vec<Role>> {
    let mut roles = vec![Role::default(); chambers];
    let mut reached = vec![root];
    while reached.len() < chambers {
        let onward = |from: usize| -> Vec<_> {
            let ways = passages.iter().enumerate();
            let ways =
                ways.filter_map(|(number, passage)| Some((from, number, passage.beyond(from)?)));
            ways.filter(|(.., to)| !reached.contains(to)).collect()
        };
        let open: Vec<_> =
            reached.iter().map(|&from| onward(from)).filter(|ways| !ways.is_empty()).collect();
        let ways = if rng.chance(2, 3) {
            open.last()
        } else {
            open.get(rng.below(open.len() as u32) as usize)
        };
        let (from, passage, to) = rng.pick(ways?)?;
        let (depth, entrance) = (roles[from].depth + 1, passages[passage].cells);
        roles[to] = Role { parent: Some((from, passage)), depth, entrance, ..Role::default() };
        reached.push(to);
    }
    Some(roles)
}

/// A chamber, then each that leads to it, back to the start.
fn lineage(roles: &[Role], chamber: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(chamber), |&number| Some(roles[number].parent?.0))
}

fn dig(draft: &mut Draft, passage: &Passage, gate: Cell) {
    draft.fill(passage.cells, Cell::Floor);
    draft.fill(passage.gate, gate);
    draft.keep_clear(passage.cells.grown());
}
