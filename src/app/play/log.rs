//! The journal's scrollback: what was typed, and what the story said.

use std::collections::VecDeque;

use crate::view::{Canvas, Colour, LINE, Rect};

const LONGEST: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Player,
    Story,
    /// Its first line is a place's name.
    Arrival,
}

#[derive(Default)]
pub struct Log {
    entries: VecDeque<(Voice, String)>,
    /// How many lines back from the end it is scrolled.
    scrolled: usize,
}

impl Log {
    pub fn add(&mut self, voice: Voice, text: &str) {
        if text.is_empty() {
            return;
        }
        if self.entries.len() == LONGEST {
            self.entries.pop_front();
        }
        self.entries.push_back((voice, text.to_owned()));
        self.scrolled = 0;
    }

    pub const fn scroll(&mut self, lines_back: isize) {
        self.scrolled = self.scrolled.saturating_add_signed(lines_back);
    }

    /// Wraps only the entries that show. What was said before the last arrival is dimmed.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let rows = (area.h / LINE) as usize;
        let mut newest_first = Vec::new();
        let mut is_past = false;
        for (voice, text) in self.entries.iter().rev() {
            let lines = canvas.font().wrap(text, area.w);
            newest_first.extend(lines.into_iter().enumerate().rev().map(
                |(number, line)| match voice {
                    _ if is_past && self.scrolled == 0 => (line, Colour::FAINT),
                    Voice::Player => (line, Colour::TEAL),
                    Voice::Arrival if number == 0 => (line, Colour::GOLD),
                    Voice::Arrival | Voice::Story => (line, Colour::PAPER),
                },
            ));
            if *voice != Voice::Story {
                newest_first.push(("", Colour::PAPER));
            }
            is_past |= *voice == Voice::Arrival;
            if newest_first.len() > rows + self.scrolled {
                break;
            }
        }
        self.scrolled = self.scrolled.min(newest_first.len().saturating_sub(rows));
        let shown = newest_first
            .into_iter()
            .skip(self.scrolled)
            .take(rows)
            .rev()
            .skip_while(|(line, _)| line.is_empty());
        for ((line, colour), row) in shown.zip(0..) {
            canvas.text(line, area.x, area.y + row * LINE, colour);
        }
    }
}
