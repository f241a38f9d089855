//! The painting tools. A stroke is a pure function from a map to a map, so the preview and the
//! change that is committed are the same value.

use super::shape::{self, Point};
use crate::model::speech::Phrase;
use crate::model::{Cell, CellSet, Direction, Map, Pos, SIZE};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tool {
    #[default]
    Brush,
    Eraser,
    Line,
    Rectangle,
    Ellipse,
    /// A rim of wall about bare floor. The start, exits and markers inside it stay.
    Room,
    /// Covers the like cells that are joined to the one under it.
    Fill,
    /// Covers every cell like the one under it.
    Replace,
    Picker,
    Select,
    /// Selects what a fill would cover.
    Wand,
}

impl Tool {
    pub const fn paints(self) -> bool {
        !matches!(self, Self::Picker | Self::Select | Self::Wand)
    }

    /// What the history calls its work.
    pub const fn verb(self) -> Phrase {
        match self {
            Self::Brush => phrase!("Paint"),
            Self::Eraser => phrase!("Erase"),
            Self::Line => phrase!("Draw a line"),
            Self::Rectangle => phrase!("Draw a rectangle"),
            Self::Ellipse => phrase!("Draw an ellipse"),
            Self::Room => phrase!("Draw a room"),
            Self::Fill => phrase!("Fill"),
            Self::Replace => phrase!("Replace"),
            Self::Picker => phrase!("Pick"),
            Self::Select | Self::Wand => phrase!("Select"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
    #[default]
    None,
    LeftRight,
    TopBottom,
    FourWay,
}

impl Symmetry {
    /// The images of a stroke besides itself: whether each is flipped across, and down.
    const fn mirrors(self) -> &'static [(bool, bool)] {
        match self {
            Self::None => &[],
            Self::LeftRight => &[(true, false)],
            Self::TopBottom => &[(false, true)],
            Self::FourWay => &[(true, true), (true, false), (false, true)],
        }
    }
}

/// The chosen tool, and all its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brush {
    pub tool: Tool,
    pub ink: Cell,
    /// The width of a brush, an eraser or a line, in cells.
    pub size: u8,
    /// Whether rectangles and ellipses are only their rims.
    pub hollow: bool,
    /// The share of the covered cells that take ink, in percent.
    pub density: u8,
    pub symmetry: Symmetry,
}

impl Brush {
    pub const WIDEST: u8 = 5;
}

impl Default for Brush {
    fn default() -> Self {
        let (tool, symmetry) = Default::default();
        Self { tool, ink: Cell::Wall, size: 1, hollow: false, density: 100, symmetry }
    }
}

/// One drag of a tool, from the press until now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stroke {
    brush: Brush,
    from: Point,
    to: Point,
    /// Everything that the brush has passed over.
    trail: CellSet,
}

impl Stroke {
    pub fn begin(brush: Brush, at: Point) -> Self {
        Self { brush, from: at, to: at, trail: shape::dab(at, brush.size) }
    }

    /// Carries on to `to`, however far that is, leaving no gap.
    pub fn extend(&mut self, to: Point) {
        self.trail = self.trail | self.along(self.to, to);
        self.to = to;
    }

    /// If it hasn't moved, the same stroke begun at `from` instead.
    pub fn continued_from(&self, from: Point) -> Option<Self> {
        (self.from == self.to).then(|| Self { from, ..self.clone() })
    }

    pub fn tool(&self) -> Tool {
        self.brush.tool
    }

    pub fn end(&self) -> Point {
        self.to
    }

    /// The cells of `map` that it covers, without their mirror images.
    pub fn area(&self, map: &Map) -> CellSet {
        let (from, to) = (self.from.clamped(), self.to.clamped());
        let figure = |area| if self.brush.hollow { shape::rim(&area) } else { area };
        let alike = |pos: Pos| map.find(|cell| cell == map[pos]);
        let under = |cover: &dyn Fn(Pos) -> CellSet| self.to.pos().map_or(CellSet::EMPTY, cover);
        match self.brush.tool {
            Tool::Brush | Tool::Eraser => self.trail,
            Tool::Line => self.along(self.from, self.to),
            Tool::Rectangle => figure(shape::rectangle(from, to)),
            Tool::Ellipse => figure(shape::ellipse(from, to)),
            Tool::Room | Tool::Select => shape::rectangle(from, to),
            Tool::Fill | Tool::Wand => under(&|pos| CellSet::only(pos).flood(&alike(pos))),
            Tool::Replace => under(&alike),
            Tool::Picker => under(&CellSet::only),
        }
    }

    /// What `map` becomes.
    pub fn applied_to(&self, map: &Map) -> Map {
        let Brush { tool, ink, symmetry, density, .. } = self.brush;
        let mut result = map.clone();
        let mut paint = |cells: CellSet, ink: Cell| {
            for &(across, down) in symmetry.mirrors().iter().chain(&[(false, false)]) {
                let ink = mirrored(ink, across, down);
                cells.iter().for_each(|pos| result.set(mirror(pos, across, down), ink));
            }
        };
        let area = self.area(map);
        match tool {
            Tool::Picker | Tool::Select | Tool::Wand => {}
            Tool::Eraser => paint(area, Cell::Floor),
            Tool::Room => {
                paint(
                    area - map.find(|cell| is_unique(cell) || matches!(cell, Cell::Exit(_))),
                    Cell::Floor,
                );
                paint(shape::rim(&area), if ink.is_solid() { ink } else { Cell::Wall });
            }
            _ if is_unique(ink) => {
                if let Some(pos) = self.to.pos() {
                    put(&mut result, pos, ink);
                }
            }
            _ => paint(area.iter().filter(|&pos| self.chance(pos) < density).collect(), ink),
        }
        result
    }

    fn along(&self, from: Point, to: Point) -> CellSet {
        let dabs = shape::line(from, to).map(|point| shape::dab(point, self.brush.size));
        dabs.fold(CellSet::EMPTY, |all, dab| all | dab)
    }

    /// A number below 100 that looks random, but holds still during the stroke.
    fn chance(&self, pos: Pos) -> u8 {
        let seed = self.from.clamped();
        let mixed = (pos.index() as u32 + 1031 * (seed.y * 32 + seed.x) as u32 + 1)
            .wrapping_mul(0x9e37_79b1);
        (((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 13) % 100) as u8
    }
}

/// Sets a cell. A map has one start, one boss and one marker of each number, so setting those
/// moves them.
pub(super) fn put(map: &mut Map, pos: Pos, cell: Cell) {
    if is_unique(cell) {
        let is_rival = |it| it == cell || matches!((it, cell), (Cell::Boss(_), Cell::Boss(_)));
        map.find(is_rival).iter().for_each(|old| map.set(old, Cell::Floor));
    }
    map.set(pos, cell);
}

const fn is_unique(cell: Cell) -> bool {
    use Cell::*;
    match cell {
        Start | Marker(_) | Boss(_) => true,
        Floor | Wall | Chasm | SolidProp(_) | FlatProp(_) | Key | Door | Breakable | Secret(_)
        | Block | Transporter | Stun | ForceField | Exit(_) | Plate(_) | TrapWall(_)
        | Pickup(_) | Monster(..) | Generator(..) | Death | Thief => false,
    }
}

fn mirror(pos: Pos, across: bool, down: bool) -> Pos {
    let flip = |n, flipped| if flipped { SIZE as i32 - 1 - n } else { n };
    Pos::clamped(flip(pos.x(), across), flip(pos.y(), down))
}

/// The mirror image of an exit to the east is one to the west.
fn mirrored(cell: Cell, across: bool, down: bool) -> Cell {
    let Cell::Exit(direction) = cell else { return cell };
    let image =
        direction.compass().map(|(x, y)| (if across { -x } else { x }, if down { -y } else { y }));
    let turned = Direction::ALL
        .into_iter()
        .find(|direction| image.is_some() && direction.compass() == image);
    turned.map_or(cell, Cell::Exit)
}
