//! A castle's floor: a grid of rooms, some knocked into halls and some left solid, each with a
//! shape and pillars of its own. Every size is odd, so every room has a middle cell.

use super::super::chamber::{rectangle, sift};
use super::super::{choose, shuffle};
use crate::dungeon::Rng;
use crate::model::CellSet;

/// Ways to share a side among rooms, with a wall between each two.
const SPLITS: [&[i32]; 6] =
    [&[7, 7, 7, 5], &[5, 9, 7, 5], &[7, 5, 7, 7], &[9, 9, 9], &[7, 13, 7], &[7, 11, 9]];

pub fn carve(rng: &mut Rng) -> Vec<CellSet> {
    let (columns, rows) = (spans(rng), spans(rng));
    let mut slots: Vec<_> =
        (0..rows.len()).flat_map(|y| (0..columns.len()).map(move |x| (x, y))).collect();
    shuffle(rng, &mut slots);
    slots.truncate(slots.len() - (slots.len() - 8) / 4);
    let mut halls = slots.len() / 4;
    let mut rooms = Vec::new();
    while let Some((x, y)) = slots.pop() {
        let beside = choose(rng, &[(x + 1, y), (x, y + 1)]);
        let (mut last_x, mut last_y) = (x, y);
        let is_small = (columns[x].1 - columns[x].0).max(rows[y].1 - rows[y].0) < 9;
        if halls > 0 && is_small && slots.contains(&beside) {
            slots.retain(|&slot| slot != beside);
            (last_x, last_y) = beside;
            halls -= 1;
        }
        rooms.push(room(rng, (columns[x].0, rows[y].0), (columns[last_x].1, rows[last_y].1)));
    }
    rooms
}

/// The first and last cell of each room along one side.
fn spans(rng: &mut Rng) -> Vec<(i32, i32)> {
    let mut sizes = choose(rng, &SPLITS).to_vec();
    if rng.chance(1, 2) {
        sizes.reverse();
    }
    let span = |first: &mut i32, size| {
        *first += size + 1;
        Some((*first - size - 1, *first - 2))
    };
    sizes.into_iter().scan(rng.within(1..=2), span).collect()
}

fn room(rng: &mut Rng, first: (i32, i32), last: (i32, i32)) -> CellSet {
    let (half_width, half_height) = ((last.0 - first.0) / 2, (last.1 - first.1) / 2);
    let (narrow, long) = (half_width.min(half_height), half_width.max(half_height));
    let shapes: &[Shape] = match narrow {
        ..=2 if long < 4 => &[Shape::Plain, Shape::Octagon],
        ..=2 => &[Shape::Bays, Shape::Octagon],
        3 => &[Shape::Octagon, Shape::Cross, Shape::Colonnade, Shape::Bays, Shape::Pillars],
        _ => &[
            Shape::Octagon,
            Shape::Cross,
            Shape::Colonnade,
            Shape::Pillars,
            Shape::Shrine,
            Shape::Shrine,
        ],
    };
    let shape = choose(rng, shapes);
    sift(rectangle(first, last), |pos| {
        let (x, y) =
            ((pos.x() - first.0 - half_width).abs(), (pos.y() - first.1 - half_height).abs());
        let (along, across) = if half_width > half_height { (x, y) } else { (y, x) };
        // Counted inwards from the end wall and from the side wall.
        let (end, side) = (long - along, narrow - across);
        !match shape {
            Shape::Plain => false,
            Shape::Octagon => end + side < narrow - 1,
            Shape::Cross => end.max(side) < (narrow + 1) / 2,
            Shape::Pillars => {
                [end, side].iter().all(|inset| (narrow / 2..=narrow * 3 / 5).contains(inset))
            }
            Shape::Colonnade => side == 1 && end % 3 == 1 && along > 0,
            Shape::Bays => side == 0 && along % 4 == 2,
            Shape::Shrine => {
                end.min(side) == narrow / 2
                    && end.max(side) <= narrow / 2 + 1
                    && across > 0
                    && along > 0
            }
        }
    })
}

#[derive(Clone, Copy)]
enum Shape {
    Plain,
    Octagon,
    Cross,
    /// One near each corner.
    Pillars,
    /// A row of pillars down each side.
    Colonnade,
    /// Buttresses on the side walls.
    Bays,
    /// The four corners of an inner room.
    Shrine,
}
