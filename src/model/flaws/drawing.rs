//! Signs that a map was typed with the characters of some other game.

use crate::model::{Cell, Code, Map, Pos, Problem, TrapGroup};

pub fn of_drawing(map: &Map) -> impl Iterator<Item = Problem> + use<> {
    let found = [other_walls(map), plus_for_door(map)].into_iter().flatten().take(1);
    found.map(|(pos, message)| Problem::new(Code::StrayCharacter, message).at_cell(pos))
}

/// A drawing that has no wall, and one other thing all round its edge.
fn other_walls(map: &Map) -> Option<(Pos, String)> {
    let drawn = || map.cells().filter(|&(_, cell)| cell != Cell::Wall).map(|(pos, _)| pos);
    let (right, bottom) = (drawn().map(Pos::x).max()?, drawn().map(Pos::y).max()?);
    let inside = map.cells().filter(|(pos, _)| pos.x() <= right && pos.y() <= bottom);
    let is_rim = |pos: &Pos| [0, right].contains(&pos.x()) || [0, bottom].contains(&pos.y());
    let rim: Vec<_> = inside.filter(|(pos, _)| is_rim(pos)).map(|(_, cell)| cell).collect();
    let corner = map[Pos::default()];
    let is_frame = rim.iter().filter(|&&cell| cell == corner).count() * 4 > rim.len() * 3;
    let is_odd = !corner.is_floor() && !corner.is_rock() && !matches!(corner, Cell::Secret(_));
    let glyph = corner.glyph();
    (is_frame && is_odd && right.min(bottom) >= 2).then(|| {
        let message = tr!(
            "the map is framed in '{0}', which is no wall here: if those are its walls, \
             a wall is '#'",
            glyph
        );
        (Pos::default(), message)
    })
}

/// A `+` that no plate opens.
fn plus_for_door(map: &Map) -> Option<(Pos, String)> {
    let find = |wanted| map.cells().find(|&(_, cell)| cell == wanted).map(|(pos, _)| pos);
    let group = TrapGroup::Three;
    let pos = find(Cell::TrapWall(group)).filter(|_| find(Cell::Plate(group)).is_none())?;
    Some((pos, tr!("the '+' at {0} is a trap wall: if it was meant as a door, a door is 'D'", pos)))
}
