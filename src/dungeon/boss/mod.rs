//! A boss: it sleeps until a hero comes near, and then goes round a list of attacks, marking the
//! cells of each before it lands. Its state lasts only as long as the party is in its lair.

mod attack;

pub use attack::Attack;

use super::{CELL, Event, Heading, Hero, PIXEL, Point, Seat, World, stats};
use crate::model::{BossKind, Cell, CellSet, Pos};

/// What the story has made of a dungeon's boss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vigour {
    #[default]
    Whole,
    /// It has lost its worst attack.
    Weakened,
    Beaten,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Asleep,
    Roaring,
    Stalking,
    /// The attack lands on `Boss::omen` when this is over.
    Warning(Attack),
    Charging,
    /// It has just struck.
    Recovering(Attack),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boss {
    pub kind: BossKind,
    pub at: Point,
    /// Out of `stats::BOSS_HEALTH`, whatever the party: a larger one does less with each hit.
    pub health: u32,
    pub deed: Deed,
    /// The ticks when the deed began, and when it is over.
    pub since: u32,
    pub until: u32,
    /// The cells that its attack will strike, or has struck. No others are harmed.
    pub omen: CellSet,
    /// Where it is going, or what it aims at.
    pub goal: Point,
    pub faces_west: bool,
    pub is_weakened: bool,
    /// The tick of the last hit that it took.
    pub wounded: Option<u32>,
    pub(super) home: Pos,
    /// How many attacks it has begun in this phase.
    pub(super) turn: usize,
    /// The floor that it can walk on, and the terrain's revision when that was worked out.
    pub(super) lair: (CellSet, Option<u32>),
}

impl Boss {
    pub(super) const fn asleep(kind: BossKind, home: Pos, is_weakened: bool) -> Self {
        Self {
            kind,
            at: Point::centre_of(home),
            health: stats::BOSS_HEALTH,
            deed: Deed::Asleep,
            since: 0,
            until: 0,
            omen: CellSet::EMPTY,
            goal: Point::centre_of(home),
            faces_west: true,
            is_weakened,
            wounded: None,
            home,
            turn: 0,
            lair: (CellSet::EMPTY, None),
        }
    }

    /// From 0 to 2: each third of its health brings new attacks, and shorter warnings.
    pub const fn phase(&self) -> usize {
        ((stats::BOSS_HEALTH - self.health) * 3 / (stats::BOSS_HEALTH + 1)) as usize
    }

    /// The cells that are about to be struck.
    pub const fn threat(&self) -> CellSet {
        match self.deed {
            Deed::Warning(Attack::Raise) => CellSet::EMPTY,
            Deed::Warning(_) | Deed::Charging => self.omen,
            Deed::Asleep | Deed::Roaring | Deed::Stalking | Deed::Recovering(_) => CellSet::EMPTY,
        }
    }

    pub const fn is_dazed(&self) -> bool {
        matches!(self.deed, Deed::Recovering(Attack::Charge))
    }

    pub(super) fn leaves_no_room_at(&self, at: Point) -> bool {
        self.at.gap(at) < stats::BODY + stats::BOSS_BULK
    }

    const fn begin(&mut self, deed: Deed, tick: u32, ticks: u32) {
        (self.deed, self.since, self.until) = (deed, tick, tick + ticks);
    }

    const fn face(&mut self, at: Point) {
        if at.x != self.at.x {
            self.faces_west = at.x < self.at.x;
        }
    }

    /// Goes straight towards its goal. True if it is there.
    fn advance(&mut self, speed: i32) -> bool {
        self.at = self.at.towards(self.goal, speed);
        self.at == self.goal
    }

    fn next_attack(&mut self) -> Attack {
        let round = stats::of_boss(self.kind).rounds[self.phase()].iter().copied();
        let mut attacks = round.filter(|it| !(self.is_weakened && it.is_worst())).cycle();
        let attack = attacks.nth(self.turn).expect("a round has more than its worst attack");
        self.turn += 1;
        attack
    }
}

impl World {
    /// The boss, unless there is none or it has been beaten.
    pub const fn boss(&self) -> Option<&Boss> {
        self.boss.as_ref()
    }

    pub fn woken_boss(&self) -> Option<&Boss> {
        self.boss().filter(|boss| boss.deed != Deed::Asleep)
    }

    pub const fn weaken_boss(&mut self) {
        if let Some(boss) = &mut self.boss {
            boss.is_weakened = true;
        }
    }

    /// Whether hits do it little harm just now.
    pub fn is_guarded(&self, boss: &Boss) -> bool {
        match boss.kind {
            BossKind::Tusker => !boss.is_dazed(),
            BossKind::Sexton => self.wardens(boss).next().is_some(),
            BossKind::Salamander => false,
        }
    }

    /// The monsters that protect the Sexton.
    pub fn wardens(&self, boss: &Boss) -> impl Iterator<Item = Point> {
        let near = self.horde.iter().filter(move |it| {
            let is_near = it.at.gap(boss.at) < stats::WARD_RANGE && boss.lair.0.contains(it.cell);
            is_near && matches!(it.kind, super::Kind::Bred(_))
        });
        near.filter(|_| boss.kind == BossKind::Sexton).map(|monster| monster.at)
    }

    /// Hits the boss, if it is awake and its body is within `gap` of `at`. True if it was.
    pub(super) fn strike_boss(&mut self, at: Point, gap: i32, damage: u8, by: Seat) -> bool {
        let is_struck = |boss: &&Boss| boss.at.gap(at) < gap + stats::BOSS_BULK;
        let Some(mut boss) = self.woken_boss().filter(is_struck).copied() else { return false };
        let (is_guarded, phase) = (self.is_guarded(&boss), boss.phase());
        let share = if is_guarded { stats::GUARDED_DAMAGE } else { 100 };
        let party = stats::BOSS_SCALING[self.active_heroes().count().saturating_sub(1)];
        let lost = u32::from(damage) * share * stats::BOSS_HEALTH;
        boss.health =
            boss.health.saturating_sub(lost.div_ceil(party * stats::of_boss(boss.kind).hits));
        boss.wounded = Some(self.tick).filter(|_| !is_guarded).or(boss.wounded);
        self.calm_since = self.tick;
        self.events.push(Event::BossHit { at, is_guarded });
        if boss.health == 0 {
            self.fell_boss(&boss, by);
            return true;
        }
        if boss.phase() != phase {
            boss.turn = 0;
            self.events.push(Event::BossRoared { at: boss.at });
        }
        self.boss = Some(boss);
        true
    }

    /// The monsters around it go with it.
    fn fell_boss(&mut self, boss: &Boss, by: Seat) {
        self.boss = None;
        self.events.push(Event::BossBeaten { at: boss.at });
        self.award(by, boss.at, stats::BOSS_SCORE);
        for id in self.exposed_around(boss.at, boss.at, stats::WARD_RANGE) {
            if self.horde.get(id).is_some_and(|monster| monster.loot.is_none()) {
                self.vanish(id);
            }
        }
    }

    pub(super) fn run_boss(&mut self) {
        let Some(mut boss) = self.boss else { return };
        if boss.lair.1 != Some(self.terrain.revision()) {
            boss.lair = (self.lair_around(boss.home), Some(self.terrain.revision()));
        }
        let (tick, stats) = (self.tick, stats::of_boss(boss.kind));
        let is_over = tick >= boss.until;
        match (boss.deed, self.challenger(&boss)) {
            (Deed::Asleep, None) => {}
            (Deed::Asleep, Some(_)) => {
                boss.begin(Deed::Roaring, tick, stats::ROAR_TICKS);
                self.events.push(Event::BossRoared { at: boss.at });
            }
            (_, None) => {
                self.events.push(Event::Vanished { at: boss.at });
                boss = Boss::asleep(boss.kind, boss.home, boss.is_weakened);
            }
            (Deed::Roaring | Deed::Recovering(_), _) if is_over => {
                boss.goal = boss.at;
                boss.begin(Deed::Stalking, tick, stats::STALKING_TICKS[boss.phase()]);
            }
            (Deed::Stalking, Some(prey)) if is_over && self.camera.shows(boss.at, 0) => {
                let attack = boss.next_attack();
                boss.face(prey);
                self.warn_of(attack, &mut boss, prey);
            }
            (Deed::Stalking, Some(prey)) => {
                boss.face(prey);
                if boss.advance(stats.speed) {
                    boss.goal = Self::next_step(&boss, prey);
                }
            }
            (Deed::Warning(attack), _) if is_over => self.land_attack(attack, &mut boss),
            (Deed::Charging, _) => self.charge_on(&mut boss),
            (Deed::Roaring | Deed::Warning(_) | Deed::Recovering(_), _) => {}
        }
        self.boss = Some(boss);
    }

    /// The floor joined to `home` by cells that set nothing off. The proof counts a boss as within
    /// reach exactly when the party can walk up to its home, so it is fought only from here.
    fn lair_around(&self, home: Pos) -> CellSet {
        use Cell::*;
        let triggers = self.maze().map().find(|it| matches!(it, Key | Plate(_) | Marker(_)));
        CellSet::only(home).flood(&(*self.maze().open() - self.thresholds - triggers))
    }

    /// Where the hero is that it goes for. With none in its lair, it sleeps and heals.
    fn challenger(&self, boss: &Boss) -> Option<Point> {
        let (home, lair) = (CellSet::only(boss.home), boss.lair.0);
        let range = match boss.deed {
            Deed::Asleep => {
                (0..stats::WAKING_STEPS).fold(home, |near, _| near.grown() & lair) | home.grown()
            }
            _ => lair.grown(),
        };
        let heroes = self.active_heroes().filter(|hero| range.contains(hero.at.cell()));
        // It turns on each in turn, so that nobody can stand by.
        let heroes: Vec<&Hero> = heroes.collect();
        heroes.get(boss.turn.checked_rem(heroes.len())?).map(|hero| hero.at)
    }

    /// The middle of the next cell on the way to `prey`, unless it is near enough.
    fn next_step(boss: &Boss, prey: Point) -> Point {
        let here = boss.at.cell();
        if boss.at.gap(prey) <= stats::of_boss(boss.kind).distance {
            return boss.at;
        }
        let is_floor = |way: Heading| way.beyond(here).filter(|&pos| boss.lair.0.contains(pos));
        let steps = Heading::ALL.into_iter().filter_map(|way| {
            let is_clear = way.sides().all(|side| is_floor(Heading::of_side(side)).is_some());
            is_floor(way).filter(|_| is_clear)
        });
        let steps: CellSet = steps.collect();
        let mut reached = CellSet::only(prey.cell());
        while (reached & steps).is_empty() {
            let further = reached | (reached.grown() & boss.lair.0);
            if std::mem::replace(&mut reached, further) == further {
                return Point::centre_of(boss.home);
            }
        }
        let nearest = (reached & steps).iter().map(Point::centre_of);
        nearest.min_by_key(|at| at.distance_squared(prey)).unwrap_or(boss.at)
    }

    /// Whether a shot could fly from one point to the other.
    fn is_in_line(&self, from: Point, to: Point) -> bool {
        let mut line = std::iter::successors(Some(from), |&at| {
            (at != to).then(|| at.towards(to, CELL / 4 - PIXEL))
        });
        line.all(|at| !self.stops_shots(at.cell()))
    }
}
