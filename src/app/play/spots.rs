//! The things that are painted in a scene's picture: pointing at one, and its likeness on the shelf.

use crate::model::{Item, Spot};
use crate::session::Session;
use crate::view::art::Picture;
use crate::view::{Canvas, Colour, Rect};

/// A scene's picture, and the points that it covers.
pub struct Painting {
    pub picture: Picture,
    pub area: Rect,
}

impl Painting {
    /// The smallest thing that is painted at `point`.
    pub fn thing_at<'a>(&self, point: (i32, i32), session: &'a Session) -> Option<&'a Item> {
        let things = session.things_here().into_iter();
        let areas = things.filter_map(|it| Some((self.area_of(session.story().spot_of(it)?), it)));
        let under = areas.filter(|(area, _)| area.contains(point));
        under.min_by_key(|(area, _)| area.w * area.h).map(|(_, item)| item)
    }

    /// Marks the corners of a spot.
    pub fn draw_brackets(&self, canvas: &mut Canvas, spot: Spot) {
        const ARM: i32 = 4;
        let area = self.area_of(spot);
        for (shade, colour) in [(1, Colour::INK), (0, Colour::GOLD)] {
            let area = area.shifted(shade, shade);
            for (x, arm_x) in [(area.x, area.x), (area.right() - 1, area.right() - ARM)] {
                for (y, arm_y) in [(area.y, area.y), (area.bottom() - 1, area.bottom() - ARM)] {
                    canvas.fill(Rect::new(arm_x, y, ARM, 1), colour);
                    canvas.fill(Rect::new(x, arm_y, 1, ARM), colour);
                }
            }
        }
    }

    /// Fills the square `to` with the middle of a spot, at half, whole or double size.
    pub fn draw_likeness(&self, canvas: &mut Canvas, spot: Spot, to: Rect) {
        let ((width, height), spot) = (self.size(), self.pixels_of(spot));
        let sides = [to.w / 2, to.w, to.w * 2].into_iter();
        let side = sides.min_by_key(|side| (side - spot.w.max(spot.h)).abs()).unwrap_or(to.w);
        let side = side.min(width).min(height);
        let Rect { x, y, .. } = spot.centred(side, side);
        let from = Rect::new(x.clamp(0, width - side), y.clamp(0, height - side), side, side);
        canvas.detail(&self.picture, from, to);
    }

    fn size(&self) -> (i32, i32) {
        (self.picture.width().max(1) as i32, self.picture.height().max(1) as i32)
    }

    /// As much of a spot as is inside the picture.
    fn pixels_of(&self, Spot { x, y, w, h }: Spot) -> Rect {
        let (width, height) = self.size();
        let (x, y) = (i32::from(x).min(width), i32::from(y).min(height));
        Rect::new(x, y, i32::from(w).min(width - x), i32::from(h).min(height - y))
    }

    fn area_of(&self, spot: Spot) -> Rect {
        let ((width, height), Rect { x, y, w, h }) = (self.size(), self.pixels_of(spot));
        let (across, down) = (|it| it * self.area.w / width, |it| it * self.area.h / height);
        Rect::new(across(x), down(y), across(w), down(h)).shifted(self.area.x, self.area.y)
    }
}
