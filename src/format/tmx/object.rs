//! Where Tiled shows an object: the cell that a tile stands in, and those that a shape covers.

use std::f64::consts::TAU;
use std::rc::Rc;

use super::data::Budget;
use super::document::{Result, flag, optional};
use super::tileset::{Tile, Tilesets};
use crate::format::xml::Element;

/// Across and down, in the map's pixels.
pub type Point = [f64; 2];

#[derive(Clone, Default)]
enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Polygon(Rc<[Point]>),
    Line(Rc<[Point]>),
    /// A point or some text.
    Note,
}

#[derive(Clone, Default)]
pub struct Object {
    pub tile: Option<Tile>,
    pub is_hidden: bool,
    pub place: Point,
    size: [Option<f64>; 2],
    /// Clockwise about its place, in degrees.
    rotation: f64,
    shape: Shape,
}

impl Object {
    /// This object as a template for `element`, whose own values win.
    pub fn overridden(mut self, element: &Element, tilesets: &Tilesets) -> Result<Self> {
        for (axis, (place, side)) in [("x", "width"), ("y", "height")].into_iter().enumerate() {
            self.place[axis] = optional(element, place)?.unwrap_or(0.0);
            self.size[axis] = optional(element, side)?.filter(|&it| it > 0.0).or(self.size[axis]);
        }
        self.tile = optional(element, "gid")?.map(|id| tilesets.tile(id)).or(self.tile);
        self.is_hidden = flag(element, "visible").map_or(self.is_hidden, |is_shown| !is_shown);
        self.rotation = optional(element, "rotation")?.unwrap_or(self.rotation);
        for child in &element.children {
            self.shape = match child.name.to_lowercase().as_str() {
                "ellipse" => Shape::Ellipse,
                "polygon" => Shape::Polygon(points(child)?),
                "polyline" => Shape::Line(points(child)?),
                "point" | "text" => Shape::Note,
                _ => continue,
            };
        }
        Ok(self)
    }

    /// The cell that its middle is in, on a map whose cells measure `cell`.
    pub fn middle(&self, cell: Point) -> [i32; 2] {
        self.on_grid(self.frame(cell).0, cell).map(|it| it.floor() as i32)
    }

    /// The cells that a line passes through, or whose middles are inside any other shape.
    pub fn cover(&self, cell: Point, budget: &mut Budget, at: &Element) -> Result<Vec<[i32; 2]>> {
        let (middle, size) = self.frame(cell);
        // A wall that is thinner than a cell is still a wall.
        let around = |share: Point| {
            [0, 1].map(|axis| middle[axis] + share[axis] * size[axis].max(cell[axis]) / 2.0)
        };
        let outline: Vec<Point> = match &self.shape {
            Shape::Note => return Ok(Vec::new()),
            Shape::Rectangle if size == [0.0; 2] => return Ok(Vec::new()),
            Shape::Rectangle => [[-1., -1.], [1., -1.], [1., 1.], [-1., 1.]].map(around).into(),
            Shape::Ellipse => {
                let turns = (0..32).map(|step| (f64::from(step) * TAU / 32.0).sin_cos());
                turns.map(|(sin, cos)| around([cos, sin])).collect()
            }
            Shape::Polygon(points) | Shape::Line(points) => points.to_vec(),
        };
        budget.spend(outline.len(), at)?;
        let outline: Vec<_> = outline.into_iter().map(|it| self.on_grid(it, cell)).collect();
        if matches!(self.shape, Shape::Line(_)) {
            along(&outline, budget, at)
        } else {
            inside(&outline, budget, at)
        }
    }

    /// Its middle, from its place and before it is turned, and its size.
    fn frame(&self, cell: Point) -> (Point, Point) {
        let Some(Tile { placing, .. }) = self.tile else {
            let size = self.size.map(|side| side.unwrap_or(0.0));
            return (size.map(|side| side / 2.0), size);
        };
        let usual = [0, 1].map(|axis| placing.size[axis].unwrap_or(cell[axis]));
        let size = [0, 1].map(|axis| self.size[axis].unwrap_or(usual[axis]));
        let share = |axis: usize| 0.5 - placing.anchor[axis] + placing.offset[axis] / usual[axis];
        ([0, 1].map(|axis| share(axis) * size[axis]), size)
    }

    fn on_grid(&self, [x, y]: Point, cell: Point) -> Point {
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        let turned = [x * cos - y * sin, x * sin + y * cos];
        // Rounding keeps a quarter turn exact, so that no edge slips into the next cell.
        [0, 1].map(|axis| ((self.place[axis] + turned[axis]) / cell[axis] * 1e6).round() / 1e6)
    }
}

fn points(shape: &Element) -> Result<Rc<[Point]>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?])
    };
    let pairs = shape.attribute("points").unwrap_or_default().split_whitespace();
    pairs.map(point).collect::<Option<_>>().ok_or_else(|| shape.fault(tr!("a point isn't x,y")))
}

fn along(line: &[Point], budget: &mut Budget, at: &Element) -> Result<Vec<[i32; 2]>> {
    let mut cells = Vec::new();
    for (from, to) in line.iter().zip(line.iter().skip(1)) {
        let steps = ((to[0] - from[0]).hypot(to[1] - from[1]) * 2.0).ceil();
        budget.spend(steps as usize, at)?;
        cells.extend((0..steps as usize).map(|step| {
            let share = (step as f64 + 0.5) / steps;
            [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * share).floor() as i32)
        }));
    }
    Ok(cells)
}

/// Fills an outline row by row, between each pair of the edges that cross the row's middle.
fn inside(outline: &[Point], budget: &mut Budget, at: &Element) -> Result<Vec<[i32; 2]>> {
    let first_from = |edge: f64| (edge - 0.5).ceil() as i32;
    let mut crossings = Vec::new();
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let rows = first_from(from[1].min(to[1]))..first_from(from[1].max(to[1]));
        budget.spend(rows.len(), at)?;
        crossings.extend(rows.map(|y| {
            let share = (f64::from(y) + 0.5 - from[1]) / (to[1] - from[1]);
            (y, first_from(from[0] + (to[0] - from[0]) * share))
        }));
    }
    crossings.sort_unstable();
    let mut cells = Vec::new();
    for &[(y, left), (_, right)] in crossings.as_chunks().0 {
        budget.spend((left..right).len(), at)?;
        cells.extend((left..right).map(|x| [x, y]));
    }
    Ok(cells)
}
