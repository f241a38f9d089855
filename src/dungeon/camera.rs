//! The one view that the party shares. It always holds every active hero, and never moves one:
//! heroes are held back by `stats::SPREAD`, so a lagging camera can't trap anybody.

use super::stats::{CAMERA_BORDER, CAMERA_LAG, CAMERA_SPEED, VIEW};
use super::{CELL, Point};
use crate::model::{Cell, Map, SIZE};

/// The smallest box around some points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub least: Point,
    pub greatest: Point,
}

impl Extent {
    pub fn of(points: impl Iterator<Item = Point>) -> Option<Self> {
        points.map(|point| Self { least: point, greatest: point }).reduce(|a, b| Self {
            least: a.least.least(b.least),
            greatest: a.greatest.greatest(b.greatest),
        })
    }

    /// The corner of a view that is centred on this.
    const fn centred_view(self) -> Point {
        Point::new(
            (self.least.x + self.greatest.x - VIEW.x) / 2,
            (self.least.y + self.greatest.y - VIEW.y) / 2,
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// The top left of the view.
    pub corner: Point,
    /// Where the corner may go without showing more of the map's padding than it must.
    range: Extent,
}

impl Camera {
    pub(super) fn new(map: &Map) -> Self {
        let board = Point::new(SIZE as i32, SIZE as i32) * CELL;
        let on_board = |corner: Point| corner.greatest(Point::default()).least(board - VIEW);
        let drawn = Extent::of(map.find(|cell| cell != Cell::Wall).iter().map(Point::centre_of));
        let drawn = drawn.unwrap_or(Extent { least: Point::default(), greatest: board });
        let border = Point::new(CAMERA_BORDER, CAMERA_BORDER);
        let range = Extent {
            least: on_board((drawn.least - border).least(drawn.centred_view())),
            greatest: on_board((drawn.greatest + border - VIEW).greatest(drawn.centred_view())),
        };
        Self { corner: range.least, range }
    }

    /// Whether `point` is in the view, or within `margin` of it.
    pub const fn shows(&self, point: Point, margin: i32) -> bool {
        let (x, y) = (point.x - self.corner.x, point.y - self.corner.y);
        x >= -margin && y >= -margin && x < VIEW.x + margin && y < VIEW.y + margin
    }

    pub(super) fn cut_to(&mut self, party: Extent) {
        self.corner = self.in_range(party.centred_view());
    }

    pub(super) fn follow(&mut self, party: Extent) {
        let ease = |gap: i32| (gap / CAMERA_LAG + gap.signum()).clamp(-CAMERA_SPEED, CAMERA_SPEED);
        let gap = self.in_range(party.centred_view()) - self.corner;
        let eased = self.corner + Point::new(ease(gap.x), ease(gap.y));
        let margin = Point::new(CELL, CELL);
        self.corner = self
            .in_range(eased.least(party.least - margin).greatest(party.greatest + margin - VIEW));
    }

    fn in_range(&self, corner: Point) -> Point {
        corner.greatest(self.range.least).least(self.range.greatest)
    }
}
