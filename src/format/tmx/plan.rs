//! A map from Tiled at its full size, and the 32x32 cells that are taken from it.

use crate::format::error::excerpt;
use crate::format::{Error, Result};
use crate::model::{Cell, Map, Pos, SIZE};

/// A rectangle of cells, in Tiled's coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub corner: [i32; 2],
    pub size: [u32; 2],
}

impl Area {
    const fn board(corner: [i32; 2]) -> Self {
        Self { corner, size: [SIZE as u32; 2] }
    }

    pub(super) fn around(cells: impl Iterator<Item = [i32; 2]> + Clone) -> Self {
        let along = |axis: usize| cells.clone().map(move |at| at[axis]);
        let corner = [0, 1].map(|axis| along(axis).min().unwrap_or_default());
        let reach = |axis: usize| along(axis).max().map(|last| last.abs_diff(corner[axis]));
        Self { corner, size: [0, 1].map(|axis| reach(axis).map_or(0, |it| it.saturating_add(1))) }
    }

    /// How far `at` is from its corner, if it is inside.
    pub fn offset(self, at: [i32; 2]) -> Option<[u32; 2]> {
        let offset = [0, 1].map(|axis| at[axis].abs_diff(self.corner[axis]));
        let fits = |axis: usize| at[axis] >= self.corner[axis] && offset[axis] < self.size[axis];
        (fits(0) && fits(1)).then_some(offset)
    }

    pub(super) fn is_on_rim(self, at: [i32; 2]) -> bool {
        let is_end = |offset: u32, size: u32| offset == 0 || offset + 1 == size;
        self.offset(at).is_some_and(|[x, y]| is_end(x, self.size[0]) || is_end(y, self.size[1]))
    }

    pub(super) fn count(self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }
}

pub struct Plan {
    /// Each layer's name, lowest first, and whether it gave walls.
    pub layers: Vec<(String, bool)>,
    /// What was guessed or left out, for the user to confirm.
    pub notes: Vec<String>,
    /// Whether it takes the user to say where the walls are.
    pub lacks_walls: bool,
    /// What is painted, lowest layer first.
    pub cells: Vec<([i32; 2], Cell)>,
    /// Solid wall, with the map's title and styles.
    blank: Map,
    declared: Area,
    is_infinite: bool,
}

impl Plan {
    pub(super) fn new(blank: Map, size: [u32; 2], is_infinite: bool) -> Self {
        let (layers, notes, cells) = Default::default();
        let declared = Area { corner: [0; 2], size };
        Self { layers, notes, lacks_walls: false, cells, blank, declared, is_infinite }
    }

    /// Walls that stick out past the edge of a map are no part of it.
    pub(super) fn add_walls(&mut self, walls: impl Iterator<Item = [i32; 2]>) {
        let inside = walls.filter(|&at| self.is_infinite || self.declared.offset(at).is_some());
        self.cells.extend(inside.map(|at| (at, Cell::Wall)));
    }

    /// Where there is floor. An infinite map that isn't on the board starts where its tiles do.
    pub fn area(&self) -> Area {
        if !self.is_infinite {
            return self.declared;
        }
        let places = self.cells.iter().map(|&(at, _)| at);
        let origin = self.stray([0; 2]).is_none().then_some([0; 2]);
        let Area { corner, size } = Area::around(places.chain(origin));
        Area { corner, size: [0, 1].map(|axis| size[axis].max(self.declared.size[axis])) }
    }

    /// The first painted cell that a board at `corner` would miss.
    fn stray(&self, corner: [i32; 2]) -> Option<[i32; 2]> {
        self.cells.iter().map(|&(at, _)| at).find(|&at| Area::board(corner).offset(at).is_none())
    }

    /// Why the user has to choose a part of it, if they do.
    pub fn excess(&self) -> Option<String> {
        let Area { corner, size: [width, height] } = self.area();
        let stray = self.stray(corner);
        if width.max(height) > SIZE as u32 && (stray.is_some() || !self.is_infinite) {
            return Some(tr!(
                "the map is {0}x{1}, but must be at most {2}x{2}",
                width,
                height,
                SIZE
            ));
        }
        stray.map(|[x, y]| tr!("the tile at ({0}, {1}) is outside a {2}x{2} map", x, y, SIZE))
    }

    /// The whole map, or its part from the corner `crop`. A refusal says what is left to choose.
    pub fn map(&self, crop: Option<[i32; 2]>) -> Result<Map> {
        let walls =
            self.lacks_walls.then(|| (tr!("no layer is named for walls").into(), "--walls LAYER"));
        let part = self.excess().filter(|_| crop.is_none()).map(|why| (why, "--crop X,Y"));
        let (causes, flags): (Vec<String>, Vec<_>) = walls.into_iter().chain(part).unzip();
        if !causes.is_empty() {
            let (causes, flags, layers) =
                (causes.join(tr!(", and ")), flags.join(" "), self.list_layers());
            return Err(Error::new(tr!(
                "{0}: choose in the editor, or with `convert IN OUT {1}`. It has {2}",
                causes,
                flags,
                layers
            )));
        }
        let area = self.area();
        let corner = crop.unwrap_or(area.corner);
        let is_floor = |pos| area.offset(shifted(corner, pos)).is_some();
        if crop.is_some() && !Pos::all().any(is_floor) {
            let ([x, y], Area { corner: [left, top], size: [width, height] }) = (corner, area);
            return Err(Error::new(tr!(
                "the crop at {0},{1} misses the map, which is {2}x{3} from {4},{5}",
                x,
                y,
                width,
                height,
                left,
                top
            )));
        }
        Ok(self.part(corner))
    }

    /// The cells from `corner`, with wall where the map ends.
    pub fn part(&self, corner: [i32; 2]) -> Map {
        let (mut map, area) = (self.blank.clone(), self.area());
        for pos in Pos::all().filter(|&pos| area.offset(shifted(corner, pos)).is_some()) {
            map.set(pos, Cell::Floor);
        }
        for &(at, cell) in &self.cells {
            if let Some([x, y]) = Area::board(corner).offset(at) {
                map.set(Pos::clamped(x as i32, y as i32), cell);
            }
        }
        map
    }

    pub(super) fn list_layers(&self) -> String {
        const MOST: usize = 40;
        let names = self.layers.iter().take(MOST).map(|(name, _)| format!("\"{}\"", excerpt(name)));
        let names = Vec::from_iter(names).join(", ");
        match self.layers.len() {
            0 => tr!("no layers").to_owned(),
            1 => tr!("the layer {0}", names),
            2..=MOST => tr!("the layers {0}", names),
            count => tr!("the layers {0} and {1} more", names, count - MOST),
        }
    }
}

fn shifted([x, y]: [i32; 2], by: Pos) -> [i32; 2] {
    [x.saturating_add(by.x()), y.saturating_add(by.y())]
}
