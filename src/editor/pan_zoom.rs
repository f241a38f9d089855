//! Pan and zoom: how a place in a map or a graph becomes a place on the screen.

use egui::{Pos2, Rect, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PanZoom {
    /// The part of the screen that it fills.
    pub frame: Rect,
    /// The place that is in the middle of the frame.
    pub centre: Pos2,
    /// Points on the screen for each unit of the place.
    pub scale: f32,
}

impl Default for PanZoom {
    fn default() -> Self {
        Self { frame: Rect::ZERO, centre: Pos2::ZERO, scale: 1.0 }
    }
}

impl PanZoom {
    pub fn on_screen(&self, place: Pos2) -> Pos2 {
        self.frame.center() + (place - self.centre) * self.scale
    }

    pub fn place_at(&self, point: Pos2) -> Pos2 {
        self.centre + (point - self.frame.center()) / self.scale
    }

    pub fn in_view(&self) -> Rect {
        Rect::from_center_size(self.centre, self.frame.size() / self.scale)
    }

    pub fn pan(&mut self, by: Vec2) {
        self.centre -= by / self.scale;
    }

    /// Changes the scale, keeping still whatever is at `pivot` on the screen.
    pub fn zoom(&mut self, scale: f32, pivot: Pos2) {
        let held = self.place_at(pivot);
        self.scale = scale;
        self.centre += held - self.place_at(pivot);
    }
}
