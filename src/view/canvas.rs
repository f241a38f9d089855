//! The draw list. Screens draw in points, each a whole number of pixels, so the art stays crisp.

use super::art::{Art, CELL_PIXELS, Picture, Sheet};
use super::font::{Font, Glyph};
use super::sprite::Sprite;
use super::{Colour, Rect};

/// From one line of text to the next.
pub const LINE: i32 = 12;

/// A tinted part of a picture, or with no picture a plain fill. `to` is in pixels.
#[derive(Clone, Debug)]
pub struct Quad {
    pub picture: Option<Picture>,
    pub from: Rect,
    pub to: Rect,
    pub tint: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// The boxes on the frame sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    Panel,
    Button,
    Focused,
}

pub struct Canvas<'a> {
    pub art: &'a Art,
    pub quads: Vec<Quad>,
    /// Every line of text that was drawn and its pixels, so that tests can read and click a screen.
    #[cfg(test)]
    pub words: Vec<(String, Rect)>,
    /// The pixel of point (0, 0).
    origin: (i32, i32),
    /// Pixels in a point.
    scale: i32,
}

impl<'a> Canvas<'a> {
    pub const fn new(art: &'a Art, origin: (i32, i32), scale: i32) -> Self {
        Self {
            art,
            quads: Vec::new(),
            #[cfg(test)]
            words: Vec::new(),
            origin,
            scale,
        }
    }

    pub fn font(&self) -> &'a Font {
        self.art.font()
    }

    pub fn fill(&mut self, area: Rect, tint: Colour) {
        self.quads.push(Quad { picture: None, from: Rect::default(), to: self.pixels(area), tint });
    }

    pub fn outline(&mut self, area: Rect, tint: Colour) {
        self.fill(Rect { h: 1, ..area }, tint);
        self.fill(Rect { y: area.bottom() - 1, h: 1, ..area }, tint);
        self.fill(Rect { w: 1, ..area }, tint);
        self.fill(Rect { x: area.right() - 1, w: 1, ..area }, tint);
    }

    /// Stretches a part of a sheet over `to`.
    pub fn part(&mut self, sheet: Sheet, from: Rect, to: Rect, tint: Colour) {
        self.quads.push(Quad {
            picture: Some(self.art.sheet(sheet).clone()),
            from,
            to: self.pixels(to),
            tint,
        });
    }

    pub fn sprite(&mut self, sprite: Sprite, x: i32, y: i32) {
        self.tinted(sprite, x, y, Colour::WHITE);
    }

    pub fn tinted(&mut self, sprite: Sprite, x: i32, y: i32, tint: Colour) {
        self.stretched(sprite, Rect::new(x, y, CELL_PIXELS, CELL_PIXELS), tint);
    }

    pub fn stretched(&mut self, sprite: Sprite, to: Rect, tint: Colour) {
        self.part(sprite.sheet, sprite.area(), to, tint);
    }

    /// The shape of an actor in one colour, a point larger all round, for it to be drawn over.
    pub fn rim(&mut self, actor: Sprite, to: Rect, tint: Colour) {
        for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let (picture, to) = (self.art.silhouettes().clone(), self.pixels(to.shifted(dx, dy)));
            self.quads.push(Quad { picture: Some(picture), from: actor.area(), to, tint });
        }
    }

    /// Draws a picture as large as fits in `area`: by a whole factor, unless it must shrink.
    pub fn picture(&mut self, picture: &Picture, area: Rect, tint: Colour) {
        let (w, h) = (picture.width().max(1) as i32, picture.height().max(1) as i32);
        let room = self.pixels(area);
        let to = match (room.w / w).min(room.h / h) {
            0 => room.centred(room.w.min(w * room.h / h), room.h.min(h * room.w / w)),
            factor => room.centred(w * factor, h * factor),
        };
        self.quads.push(Quad {
            picture: Some(picture.clone()),
            from: Rect::new(0, 0, w, h),
            to,
            tint,
        });
    }

    pub fn border(&mut self, area: Rect, border: Border) {
        const CORNER: i32 = 8;
        let slices = |start: i32, length: i32| {
            [
                (start, CORNER),
                (start + CORNER, length - 2 * CORNER),
                (start + length - CORNER, CORNER),
            ]
        };
        for (row, (y, h)) in (0..).zip(slices(area.y, area.h)) {
            for (column, (x, w)) in (0..).zip(slices(area.x, area.w)) {
                let from =
                    Rect::new((border as i32 * 3 + column) * CORNER, row * CORNER, CORNER, CORNER);
                self.part(Sheet::Frame, from, Rect::new(x, y, w, h), Colour::WHITE);
            }
        }
    }

    /// One line that starts at `x`. Returns where it ends.
    pub fn text(&mut self, text: &str, x: i32, y: i32, colour: Colour) -> i32 {
        self.letters(text, (x, y), 1, colour)
    }

    /// One line, in the middle of the height of `area`, and cut short if it is too wide.
    pub fn label(&mut self, text: &str, area: Rect, align: Align, colour: Colour) {
        self.aligned(text, area, align, 1, colour);
    }

    /// As `label`, at twice the size if that fits.
    pub fn heading(&mut self, text: &str, area: Rect, align: Align, colour: Colour) {
        let size = if self.font().width(text) * 2 <= area.w { 2 } else { 1 };
        self.aligned(text, area, align, size, colour);
    }

    /// Wrapped lines from the top of `area`, as many as fit. Returns the y below the last.
    pub fn paragraph(&mut self, text: &str, area: Rect, align: Align, colour: Colour) -> i32 {
        let lines = self.font().wrap(text, area.w);
        let shown = lines.len().min((area.h / LINE).max(0) as usize);
        for (row, line) in lines.iter().take(shown).enumerate() {
            let more = if row + 1 == shown && shown < lines.len() { " …" } else { "" };
            self.label(
                &format!("{line}{more}"),
                Rect { h: LINE, ..area }.row(row, 0),
                align,
                colour,
            );
        }
        area.y + shown as i32 * LINE
    }

    fn aligned(&mut self, text: &str, area: Rect, align: Align, size: i32, colour: Colour) {
        let text = self.font().shortened(text, area.w / size);
        let spare = area.w - self.font().width(&text) * size;
        let x = match align {
            Align::Left => area.x,
            Align::Centre => area.x + spare / 2,
            Align::Right => area.x + spare,
        };
        self.letters(&text, (x, area.y + (area.h - (LINE + 1) * size) / 2), size, colour);
    }

    fn letters(&mut self, text: &str, (x, y): (i32, i32), size: i32, colour: Colour) -> i32 {
        let shadow = Colour::INK.faded(f32::from(colour.0[3]) / 255.0);
        let mut pen = x;
        for Glyph { sheet, area: from } in self.font().glyphs(text) {
            let sheet = sheet.unwrap_or_else(|| self.art.sheet(Sheet::Font));
            let to = Rect::new(pen, y, from.w * size, from.h * size);
            for (to, tint) in [(to.shifted(size, size), shadow), (to, colour)] {
                self.quads.push(Quad {
                    picture: Some(sheet.clone()),
                    from,
                    to: self.pixels(to),
                    tint,
                });
            }
            pen += (from.w + 1) * size;
        }
        #[cfg(test)]
        self.words.push((text.to_owned(), self.pixels(Rect::new(x, y, pen - x, LINE * size))));
        pen
    }

    const fn pixels(&self, area: Rect) -> Rect {
        area.scaled(self.scale).shifted(self.origin.0, self.origin.1)
    }
}
