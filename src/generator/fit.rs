//! Fits a generated level to a location of an adventure: its way in, its other exits and its markers.

use crate::dungeon::Maze;
use crate::model::{Cell, CellSet, Direction, Map, Marker, Pos};
use crate::proof::solver::{Budget, solve};

/// What a location needs in its map.
#[derive(Clone, Debug, Default)]
pub struct Fittings {
    /// It goes by the level's start.
    pub way_in: Option<Direction>,
    /// It takes the place of the level's own exit. With none, the last marker does.
    pub way_on: Option<Direction>,
    pub other_ways: Vec<Direction>,
    /// They are spread along the route, in this order.
    pub markers: Vec<Marker>,
}

impl Fittings {
    /// Everything goes where the route passes, so none of it costs a key.
    pub fn fit(&self, mut map: Map) -> Map {
        let route = solve(&map, None, Budget::FULL).route;
        let (Some(&start), Some(&end)) = (route.first(), route.last()) else { return map };
        let on_route: CellSet = route.iter().copied().collect();
        let maze = Maze::new(map.clone());
        let room: CellSet = maze.open().iter().filter(|&it| maze.is_standing_room(it)).collect();
        let (lobby, passed) = (CellSet::only(start).flood(&room), (on_route & room).flood(&room));

        let mut markers = self.markers.clone();
        if self.way_on.is_some() || self.way_in.is_some() {
            let own = map.find(|cell| matches!(cell, Cell::Exit(_)));
            own.iter().for_each(|pos| map.set(pos, self.way_on.map_or(Cell::Floor, Cell::Exit)));
        }
        if self.way_on.is_none()
            && let Some(last) = markers.pop()
        {
            map.set(end, Cell::Marker(last));
        }
        let ways = self.way_in.map(|way| (way, lobby, 3)).into_iter();
        for (way, area, reach) in ways.chain(self.other_ways.iter().map(|&way| (way, passed, 32))) {
            let (x, y) = way.compass().unwrap_or((0, 1));
            let ideal = Pos::clamped(start.x() + x * reach, start.y() + y * reach);
            let nearest = |cells: CellSet| cells.iter().min_by_key(|it| it.distance_squared(ideal));
            let place = nearest(niches(&map, area)).or(nearest(clearings(&map, area - on_route)));
            place.into_iter().for_each(|pos| map.set(pos, Cell::Exit(way)));
        }
        for (index, &marker) in markers.iter().enumerate() {
            let ideal = route[route.len() * (index + 1) / (markers.len() + 1)];
            let (clear, floor) = (clearings(&map, passed), map.find(|cell| cell == Cell::Floor));
            let cost =
                |&pos: &Pos| pos.distance_squared(ideal) + if clear.contains(pos) { 0 } else { 40 };
            let place = (passed & floor).iter().min_by_key(cost);
            place.into_iter().for_each(|pos| map.set(pos, Cell::Marker(marker)));
        }
        map
    }
}

/// The walls whose one open side is bare floor of `area`. An exit there is in nobody's way.
fn niches(map: &Map, area: CellSet) -> CellSet {
    let is_niche = |pos: &Pos| {
        let open: Vec<_> = pos.neighbours().filter(|&side| map[side] != Cell::Wall).collect();
        matches!(open[..], [side] if map[side] == Cell::Floor && area.contains(side))
    };
    map.find(|cell| cell == Cell::Wall).iter().filter(is_niche).collect()
}

/// The bare floor of `area` that has bare floor on every side.
fn clearings(map: &Map, area: CellSet) -> CellSet {
    let is_bare = |pos: Pos| map[pos] == Cell::Floor;
    area.iter().filter(|&pos| is_bare(pos) && pos.neighbours().all(is_bare)).collect()
}
