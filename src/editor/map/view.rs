//! Where the cells are on the screen. A cell is always a whole number of pixels, on a pixel
//! boundary, so no zoom or window size leaves a seam.

use egui::emath::GuiRounding;
use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::document::Point;
use crate::editor::pan_zoom::PanZoom;
use crate::model::{Pos, SIZE};
use crate::view::art::CELL_PIXELS;

/// The sizes of a cell that zooming goes through, in pixels.
const SIZES: [f32; 14] =
    [4.0, 8.0, 12.0, 16.0, 20.0, 24.0, 28.0, 32.0, 40.0, 48.0, 64.0, 80.0, 96.0, 128.0];

const SIDE: f32 = SIZE as f32;

#[derive(Clone, Copy, Debug)]
pub struct MapView {
    view: PanZoom,
    pixels_per_point: f32,
    /// The index in `SIZES`. With none, the map fits the frame.
    size: Option<usize>,
}

impl Default for MapView {
    fn default() -> Self {
        Self { view: PanZoom::default(), pixels_per_point: 1.0, size: None }
    }
}

impl MapView {
    pub fn set_frame(&mut self, frame: Rect, pixels_per_point: f32) {
        (self.view.frame, self.pixels_per_point) = (frame, pixels_per_point);
        self.view.scale = SIZES[self.size_index()] / pixels_per_point;
        self.view.centre = match self.size {
            Some(_) => self.view.centre.clamp(Pos2::ZERO, pos2(SIDE, SIDE)),
            None => pos2(SIDE, SIDE) / 2.0,
        };
    }

    pub fn fit(&mut self) {
        self.size = None;
    }

    /// Zooms about `pivot`, or else about the middle.
    pub fn zoom_by(&mut self, steps: i32, pivot: Option<Pos2>) {
        let size = self.size_index().saturating_add_signed(steps as isize).min(SIZES.len() - 1);
        self.size = Some(size);
        self.view
            .zoom(SIZES[size] / self.pixels_per_point, pivot.unwrap_or(self.view.frame.center()));
    }

    pub fn pan(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            self.size = Some(self.size_index());
            self.view.pan(by);
        }
    }

    pub fn bring_into_view(&mut self, cell: Pos) {
        if !self.view.frame.contains_rect(self.rect(cell)) {
            self.view.centre = pos2(cell.x() as f32, cell.y() as f32);
        }
    }

    pub fn zoom(&self) -> f32 {
        self.cell() * self.pixels_per_point / CELL_PIXELS as f32
    }

    /// The side of a cell, in points.
    pub fn cell(&self) -> f32 {
        self.view.scale
    }

    /// The top left corner of a cell, which needn't be on the map.
    pub fn corner(&self, x: i32, y: i32) -> Pos2 {
        self.view.on_screen(Pos2::ZERO).round_to_pixels(self.pixels_per_point)
            + vec2(x as f32, y as f32) * self.cell()
    }

    pub fn rect(&self, cell: Pos) -> Rect {
        Rect::from_min_max(self.corner(cell.x(), cell.y()), self.corner(cell.x() + 1, cell.y() + 1))
    }

    pub fn whole(&self) -> Rect {
        Rect::from_min_max(self.corner(0, 0), self.corner(SIZE as i32, SIZE as i32))
    }

    pub fn in_view(&self) -> impl Iterator<Item = (Pos, Rect)> {
        Pos::all()
            .map(|cell| (cell, self.rect(cell)))
            .filter(|(_, rect)| rect.intersects(self.view.frame))
    }

    pub fn point_at(&self, at: Pos2) -> Point {
        const FARTHEST: f32 = 8.0 * SIDE;
        let place = ((at - self.corner(0, 0)) / self.cell())
            .floor()
            .clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST));
        Point::new(place.x as i32, place.y as i32)
    }

    fn size_index(&self) -> usize {
        let room = self.view.frame.size().min_elem() * self.pixels_per_point;
        self.size.unwrap_or_else(|| SIZES.iter().rposition(|size| size * SIDE <= room).unwrap_or(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::at;

    #[test]
    fn cells_meet_on_pixel_boundaries_at_any_zoom_and_window_size() {
        for (width, density) in [(661.3, 1.0), (1003.0, 1.25), (417.7, 2.0), (900.0, 1.1)] {
            for steps in -5..12 {
                let mut view = MapView::default();
                view.set_frame(Rect::from_min_size(pos2(318.4, 34.0), vec2(width, 655.5)), density);
                view.zoom_by(steps, Some(pos2(401.7, 99.2)));
                view.pan(vec2(3.3, -7.9));
                assert_eq!(view.rect(at(7, 9)).max, view.rect(at(8, 10)).min);
                let pixel = view.rect(at(29, 13)).min.to_vec2() * density;
                assert!((pixel - pixel.round()).length() < 0.01, "{pixel:?}");
            }
        }
    }
}
