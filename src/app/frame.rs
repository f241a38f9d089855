//! What the app hands to the shell for each frame, and the window that it is laid out for.

use std::time::Duration;

use crate::sound::Cue;
use crate::view::panel::PANEL;
use crate::view::stage::STAGE;
use crate::view::{Colour, Quad, Rect};

/// The points in which screens are laid out. A window of another shape has margins round them.
pub const PAGE: Rect = Rect::new(0, 0, 640, 360);

/// The least share of the window that the page may fill, along one of its sides.
const LEAST_FILL: f64 = 0.93;

/// The most that a surface is shrunk by. A still smaller window shows only a part of the page.
const MOST_GROWTH: f64 = 2.0;

/// Drawn in this order: the stage, the quads, the panels.
#[derive(Default)]
pub struct Frame {
    /// The pixels that the stage and the quads are laid out in, to be stretched over the window.
    pub surface: Rect,
    pub stage: Option<StageLayer>,
    pub quads: Vec<Quad>,
    pub panels: Option<Panels>,
    /// The text among the quads.
    #[cfg(test)]
    pub words: Vec<(String, Rect)>,
    pub effects: Vec<Effect>,
    /// How soon another frame is needed, even with no input. With none, the app is idle.
    pub next_within: Option<Duration>,
}

/// A dungeon, drawn at the size of `STAGE` and then stretched over `area` of the surface.
pub struct StageLayer {
    pub quads: Vec<Quad>,
    pub area: Rect,
    pub tint: Colour,
}

/// The editor's meshes.
pub struct Panels {
    pub shapes: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
    pub pixels_per_point: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Sound(Cue),
    Copy(String),
    Cursor(egui::CursorIcon),
    Fullscreen(bool),
    Quit,
}

/// The window's size in pixels, and the system's scale for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub width: i32,
    pub height: i32,
    pub density: f32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { width: 1280, height: 720, density: 1.0 }
    }
}

impl Viewport {
    /// The pixels that screens draw on. They are the window's own if a whole scale nearly fills it.
    /// Otherwise they are those of the next whole scale, and the shell shrinks them smoothly.
    pub fn surface(self) -> Rect {
        let (width, height) = (self.width.max(1), self.height.max(1));
        let fit = (f64::from(width) / f64::from(PAGE.w)).min(f64::from(height) / f64::from(PAGE.h));
        let growth = if fit.floor() >= fit * LEAST_FILL { 1.0 } else { fit.ceil() / fit };
        let grown = |length: i32| (f64::from(length) * growth.min(MOST_GROWTH)).round() as i32;
        Rect::new(0, 0, grown(width), grown(height))
    }

    /// The surface's pixels in a point.
    pub fn scale(self) -> i32 {
        let Rect { w, h, .. } = self.surface();
        (w / PAGE.w).min(h / PAGE.h).max(1)
    }

    /// The surface's pixel at the page's top left.
    pub fn origin(self) -> (i32, i32) {
        let page = self.surface().centred(PAGE.w * self.scale(), PAGE.h * self.scale());
        (page.x, page.y)
    }

    /// The point under a pixel of the window.
    pub fn to_point(self, at: (i32, i32)) -> (i32, i32) {
        let Rect { w, h, .. } = self.surface();
        let (x, y) = stretched(at, (self.width, self.height), (w, h));
        let Rect { x, y, .. } = self.to_points(Rect::new(x, y, 0, 0));
        (x, y)
    }

    /// The window's pixel in the middle of an area of the surface.
    pub fn to_window(self, area: Rect) -> (i32, i32) {
        let Rect { w, h, .. } = self.surface();
        stretched(area.centre(), (w, h), (self.width, self.height))
    }

    /// An area of the surface, in points.
    pub fn to_points(self, area: Rect) -> Rect {
        let (scale, (left, top)) = (self.scale(), self.origin());
        let (x, y) = ((area.x - left).div_euclid(scale), (area.y - top).div_euclid(scale));
        Rect::new(x, y, area.w / scale, area.h / scale)
    }

    /// The whole window, in points.
    pub fn whole(self) -> Rect {
        self.to_points(self.surface()).inset(-2)
    }

    /// Where a dungeon is played: as large as fits beside the panel, by a whole factor.
    pub fn stage(self) -> Rect {
        let panel = PANEL.w * self.scale();
        let Rect { w, h, .. } = self.surface();
        let factor = ((w - panel) / STAGE.w).min(h / STAGE.h).max(1);
        Rect {
            w: STAGE.w * factor,
            ..self.surface().centred(STAGE.w * factor + panel, STAGE.h * factor)
        }
    }
}

/// Where `at` in a picture of one size is in the same picture at another.
fn stretched(at: (i32, i32), from: (i32, i32), to: (i32, i32)) -> (i32, i32) {
    let along = |at: i32, from: i32, to: i32| {
        (i64::from(at) * i64::from(to)).div_euclid(from.max(1).into()) as i32
    };
    (along(at.0, from.0, to.0), along(at.1, from.1, to.1))
}
