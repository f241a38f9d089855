//! Words over the stage, for a while. Long ones turn their own pages.

use crate::dungeon::stats::SECOND;
use crate::view::sprite::Sprite;
use crate::view::{Align, Canvas, Colour, LINE, Rect};

const MOST_LINES: usize = 5;

#[derive(Clone, Debug)]
pub struct Banner {
    pub heading: String,
    text: String,
    pub colour: Colour,
    pub icon: Option<Sprite>,
    pub lifetime: u32,
    pub age: u32,
}

impl Banner {
    /// One that stays long enough to be read.
    pub fn new(heading: String, text: String, colour: Colour) -> Self {
        // What takes more than a glance is read at about 200 words a minute.
        let letters = text.chars().count() as u32;
        Self {
            lifetime: 2 * SECOND + 2 * letters + 2 * letters.saturating_sub(250),
            age: 0,
            heading,
            text,
            colour,
            icon: None,
        }
    }

    /// Along the top or bottom of `stage`. Returns what is left of the stage.
    pub fn draw(&self, canvas: &mut Canvas, stage: Rect, on_top: bool) -> Rect {
        let indent = if self.icon.is_some() { 20 } else { 0 };
        let widest = self
            .text
            .lines()
            .chain([&*self.heading])
            .map(|line| canvas.font().width(line))
            .max()
            .unwrap_or(0);
        let room = stage.w - 36 - indent;
        // Lines of about equal length read better than a full one and a stray word.
        let lines = canvas.font().wrap(&self.text, room).len().max(1) as i32;
        let width = if self.text.contains('\n') { widest } else { widest.min(widest / lines + 50) }
            .min(room);
        let heading_height = if self.heading.is_empty() { 0 } else { LINE };
        let lines = canvas.font().wrap(&self.text, width);
        let pages = lines.len().div_ceil(MOST_LINES).max(1);
        let rows = lines.len().div_ceil(pages);
        let page = (self.age % self.lifetime) as usize * pages / self.lifetime as usize;
        let height = heading_height + rows as i32 * LINE;
        let frame = stage.centred(width + indent + 20, height + 12);
        let frame =
            Rect { y: if on_top { stage.y + 3 } else { stage.bottom() - frame.h - 3 }, ..frame };
        canvas.fill(frame.inset(1), Colour::INK.faded(0.82));
        canvas.outline(frame, self.colour.faded(0.55));
        let words = Rect::new(frame.x + 10 + indent, frame.y + 6, width, height);
        self.icon
            .into_iter()
            .for_each(|icon| canvas.sprite(icon, frame.x + 7, frame.centre().1 - 8));
        canvas.label(
            &self.heading,
            Rect { h: heading_height, ..words },
            Align::Centre,
            self.colour,
        );
        for (row, line) in lines.iter().skip(page * rows).take(rows).enumerate() {
            let area = Rect { h: LINE, ..words.shifted(0, heading_height) }.row(row, 0);
            canvas.label(line, area, Align::Centre, Colour::PAPER);
        }
        for dot in (0..pages).filter(|_| pages > 1) {
            let area = Rect::new(frame.x + 4, frame.bottom() - 5, 3, 2).column(dot, 2);
            canvas.fill(area, if dot == page { self.colour } else { Colour::FAINT });
        }
        Rect { y: if on_top { frame.bottom() } else { stage.y }, h: stage.h - frame.h - 3, ..stage }
    }
}
