//! Putting heroes somewhere without their walking there: arriving, joining and being transported.
//! Each lands on floor that the rest can walk to, with the whole party in view.

use super::motion::fits_in_view;
use super::{CELL, Class, Event, Hero, Point, Seat, World, stats};
use crate::model::{Cell, CellSet, Pos};

impl World {
    /// Seats a newcomer, or brings a fallen hero back, beside the party. False if it can't now.
    pub fn join(&mut self, seat: Seat, class: Class) -> bool {
        let mut party = self.party();
        let player =
            party.join(seat, class, self.balance()).then(|| party.0[seat.index()]).flatten();
        let anchor = self.active_heroes().next().map(|hero| hero.at);
        let (Some(player), Some(anchor)) = (player, anchor) else { return false };
        self.set_party(party);
        let at = self.spot_near(anchor);
        self.heroes[seat.index()] = Some(Hero::new(seat, player, at));
        self.make_way(at.cell());
        self.move_camera();
        self.events.push(Event::Joined { seat, at });
        true
    }

    /// Brings every active hero to `landing` or beside it, and cuts the camera there.
    pub(super) fn gather_at(&mut self, landing: Pos) {
        let party: Vec<_> = self.active_heroes().map(|hero| hero.seat).collect();
        let centre = Point::centre_of(landing);
        for &seat in &party {
            self.update_hero(seat, |hero| (hero.at, hero.grace) = (centre, stats::GRACE_TICKS));
        }
        self.make_way(landing);
        for &seat in party.iter().skip(1) {
            self.bring(seat, centre);
        }
        if let Some(extent) = self.party_extent() {
            self.camera.cut_to(extent);
        }
        if let Some(&first) = party.first() {
            self.step_on(first, landing);
        }
    }

    /// Brings to the hero in `seat` any other that a block has just landed on or shut out.
    /// A way round that leaves the view doesn't count, since the party might not stretch that far.
    pub(super) fn regroup_around(&mut self, seat: Seat) {
        let Some(anchor) = self.hero(seat).map(|hero| hero.at) else { return };
        let floor = *self.maze().open() - self.thresholds;
        let in_view = |&pos: &Pos| self.camera.shows(Point::centre_of(pos), -CELL / 2);
        let together = CellSet::only(anchor.cell()).flood(&floor.iter().filter(in_view).collect());
        for other in Seat::ALL.into_iter().filter(|&other| other != seat) {
            let Some(hero) = self.hero(other).filter(|hero| hero.is_active()) else {
                continue;
            };
            let crushed =
                hero.at.cells_within(stats::HERO_HALF).any(|pos| self.terrain.cell(pos).is_solid());
            if crushed || !together.contains(hero.at.cell()) {
                self.update_hero(other, |hero| hero.at = anchor);
                let at = self.bring(other, anchor);
                self.events.push(Event::Joined { seat: other, at });
            }
        }
    }

    /// Clears a cell for a hero or a block: a generator is flattened, and monsters step back.
    pub(super) fn make_way(&mut self, pos: Pos) {
        let flattened = self.generators.strike(pos, u8::MAX, self.tick);
        self.events.extend(flattened);
        loop {
            let overlapping = self.horde.near(Point::centre_of(pos), CELL).next().map(|(id, _)| id);
            let in_way = self.horde.claimant(pos).or(overlapping);
            let Some(monster) = in_way.and_then(|id| self.horde.remove(id)) else { return };
            let mut nearby = self.outwards_from(monster.cell).take(stats::MONSTER_SPOTS);
            match nearby.find(|&spot| spot != pos && self.has_room_for_monster(spot)) {
                Some(spot) => self.horde.add(monster, spot),
                None => self.events.push(Event::Vanished { at: monster.at }),
            }
        }
    }

    pub(super) fn has_room_for_monster(&self, pos: Pos) -> bool {
        let centre = Point::centre_of(pos);
        self.horde.claimant(pos).is_none()
            && self.monster_ground().contains(pos)
            && self.horde.near(centre, stats::BODY).next().is_none()
            && self.active_heroes().all(|hero| hero.at.gap(centre) >= stats::BODY)
    }

    /// `start` and the floor that can be walked to from it, nearest first.
    pub(super) fn outwards_from(&self, start: Pos) -> impl Iterator<Item = Pos> + use<> {
        rings(start, self.monster_ground())
    }

    fn bring(&mut self, seat: Seat, anchor: Point) -> Point {
        let at = self.spot_near(anchor);
        self.update_hero(seat, |hero| hero.at = at);
        self.make_way(at.cell());
        at
    }

    /// A place for one more hero near `anchor`, or else `anchor` itself. The way there crosses
    /// nothing that stepping on would set off.
    fn spot_near(&self, anchor: Point) -> Point {
        let harmless = self.maze().map().find(|cell| cell.is_floor() || cell == Cell::Start);
        let party = || self.active_heroes().map(|hero| hero.at);
        let spots = rings(anchor.cell(), harmless & self.monster_ground())
            .take(stats::HERO_SPOTS)
            .map(Point::centre_of);
        let mut free = spots.filter(|&spot| party().all(|at| at.gap(spot) >= stats::BODY));
        free.find(|&spot| fits_in_view(party().chain([spot]))).unwrap_or(anchor)
    }
}

fn rings(start: Pos, ground: CellSet) -> impl Iterator<Item = Pos> {
    let first = CellSet::only(start);
    let rings = std::iter::successors(Some((first, ground - first)), |&(ring, rest)| {
        let next = ring.grown() & rest;
        (!next.is_empty()).then_some((next, rest - next))
    });
    rings.flat_map(|(ring, _)| ring.iter())
}
