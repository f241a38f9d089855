//! How the horde answers heroes who won't fight it in the open: it gangs up on one, runs down one
//! who turns away, and stones one who stays behind a gap.

use super::{Hero, Kind, Monster, Point, Seat, World, stats};
use crate::model::Breed;

impl Hero {
    /// Whether it is walking away from `at`.
    pub const fn flees(&self, at: Point) -> bool {
        (at.x - self.at.x) * self.velocity.x + (at.y - self.at.y) * self.velocity.y < 0
    }
}

impl World {
    /// The monsters that are hunting the party, a few steps from it.
    pub fn besetters(&self) -> impl Iterator<Item = &Monster> {
        self.horde.iter().filter(|monster| {
            let is_near = self.scent.is_within(monster.cell, stats::BESETTING_STEPS);
            is_near && monster.awake && monster.kind != Kind::Thief
        })
    }

    pub fn is_beset(&self) -> bool {
        self.besetters().next().is_some() || self.woken_boss().is_some()
    }

    /// The horde's `damage`, against a party of this size.
    pub(super) fn fierce(&self, damage: u32) -> u32 {
        let others = self.active_heroes().count().saturating_sub(1);
        (damage * self.balance().ferocity[others] + 50) / 100
    }

    /// What a monster's blow of `damage` comes to on `hero`, before armour.
    pub(super) fn blow(&self, damage: u32, monster: &Monster, hero: &Hero) -> u32 {
        let balance = self.balance();
        let gang = hero.at.cells_within(stats::GANG_RANGE).filter(|&pos| {
            let claimant = self.horde.claimant(pos).and_then(|id| self.horde.get(id));
            claimant.is_some_and(|other| other.cell == pos && other.cell != monster.cell)
        });
        let ganged = 100 + balance.ganging * gang.count() as u32;
        let stabbed = if hero.flees(monster.at) { balance.backstab } else { 100 };
        (self.fierce(damage) * ganged * stabbed + 5_000) / 10_000
    }

    /// The speed of a monster's next step after `prey`.
    pub(super) fn pace(&self, monster: &Monster, prey: Option<&Hero>) -> i32 {
        let speed = stats::of_monster(monster.kind).speed;
        let gives_chase = matches!(monster.kind, Kind::Bred(breed) if breed != Breed::Lobber);
        let rushes = gives_chase && prey.is_some_and(|hero| hero.flees(monster.at));
        if rushes { speed * self.balance().rush / 100 } else { speed }
    }

    /// Whether `hero` has fought from one spot for long enough to draw stones.
    pub const fn is_camping(&self, hero: &Hero) -> bool {
        hero.post.1 >= self.balance().camping_ticks
    }

    pub(super) fn stone_campers(&mut self) {
        for seat in Seat::ALL {
            let is_shooting = self.has_shot_in_flight(seat);
            let Some(hero) = self.hero_mut(seat).filter(|hero| hero.is_active()) else { continue };
            let (post, held) = &mut hero.post;
            if post.gap(hero.at) > stats::CAMP_RANGE {
                (*post, *held) = (hero.at, 0);
            }
            if !is_shooting && hero.reloading == 0 && hero.swinging == 0 {
                continue;
            }
            *held += 1;
            let hero @ Hero { at, post: (_, held), .. } = *hero;
            let is_due = self.is_camping(&hero) && held.is_multiple_of(stats::STONE_TICKS);
            if let Some(from) = is_due.then(|| self.thrower_at(at)).flatten() {
                self.throw(from, at, stats::STONE_DAMAGE);
            }
        }
    }

    /// The nearest monster or generator in view that isn't busy with the hero at `at` already.
    fn thrower_at(&self, at: Point) -> Option<Point> {
        let monsters = self.horde.iter().filter(|it| it.awake && matches!(it.kind, Kind::Bred(_)));
        let generators = self.generators.iter().map(|it| Point::centre_of(it.cell));
        (monsters.map(|monster| monster.at).chain(generators))
            .filter(|&from| from.gap(at) > stats::STONE_NEAREST && self.camera.shows(from, 0))
            .min_by_key(|from| from.distance_squared(at))
    }
}
