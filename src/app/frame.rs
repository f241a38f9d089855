//! What the app hands to the shell for each frame, and the window that it is laid out for.

use std::time::Duration;

use crate::sound::Cue;
use crate::view::panel::PANEL;
use crate::view::stage::STAGE;
use crate::view::{Colour, Quad, Rect};

/// The points in which screens are laid out. A window of another shape has margins round them.
pub const PAGE: Rect = Rect::new(0, 0, 640, 360);

/// Drawn in this order: the stage, the quads, the panels.
#[derive(Default)]
pub struct Frame {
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

/// A dungeon, drawn at the size of `STAGE` and then stretched over `area` of the window.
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
    pub const fn pixels(self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Pixels in a point.
    pub fn scale(self) -> i32 {
        (self.width / PAGE.w).min(self.height / PAGE.h).max(1)
    }

    /// The pixel of the page's top left.
    pub fn origin(self) -> (i32, i32) {
        let page = self.pixels().centred(PAGE.w * self.scale(), PAGE.h * self.scale());
        (page.x, page.y)
    }

    pub fn to_point(self, (x, y): (i32, i32)) -> (i32, i32) {
        let (left, top) = self.origin();
        ((x - left).div_euclid(self.scale()), (y - top).div_euclid(self.scale()))
    }

    /// An area of pixels, in points.
    pub fn to_points(self, area: Rect) -> Rect {
        let (x, y) = self.to_point((area.x, area.y));
        Rect::new(x, y, area.w / self.scale(), area.h / self.scale())
    }

    /// The whole window, in points.
    pub fn whole(self) -> Rect {
        self.to_points(self.pixels()).inset(-2)
    }

    /// Where a dungeon is played: as large as fits beside the panel, by a whole factor. In pixels.
    pub fn stage(self) -> Rect {
        let panel = PANEL.w * self.scale();
        let factor = ((self.width - panel) / STAGE.w).min(self.height / STAGE.h).max(1);
        Rect {
            w: STAGE.w * factor,
            ..self.pixels().centred(STAGE.w * factor + panel, STAGE.h * factor)
        }
    }
}
