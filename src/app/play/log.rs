//! Text that scrolls: the journal's record of what was typed and said, and an ending's words.

use std::collections::VecDeque;

use crate::view::{Align, Canvas, Colour, LINE, Rect};

const LONGEST: usize = 400;

/// What turns the page, as printed on a keyboard and on a pad.
const MORE: &str = "↓ PgDn · RB";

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
    /// How many entries have come since it was last drawn.
    unseen: usize,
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
        // What came before this place, and wasn't read in the dungeon, is no longer news.
        self.unseen = if voice == Voice::Arrival { self.unseen.min(1) } else { self.unseen } + 1;
    }

    pub const fn scroll(&mut self, lines_back: isize) {
        self.scrolled = self.scrolled.saturating_add_signed(lines_back);
    }

    /// Wraps only the entries that show. News that is too long for `area` opens at its start, and
    /// what was said before the last arrival is dimmed.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let rows = (area.h / LINE) as usize;
        let unseen = std::mem::take(&mut self.unseen);
        let mut newest_first = Vec::new();
        let mut is_past = false;
        for (age, (voice, text)) in self.entries.iter().rev().enumerate() {
            let lines = canvas.font().wrap(text, area.w);
            if age < unseen {
                self.scrolled = (newest_first.len() + lines.len()).saturating_sub(rows);
            }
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
            if age + 1 >= unseen && newest_first.len() > rows + self.scrolled {
                break;
            }
        }
        self.scrolled = self.scrolled.min(newest_first.len().saturating_sub(rows));
        // While there is more below, the last row says so.
        let kept = usize::from(self.scrolled > 0);
        let shown = newest_first
            .into_iter()
            .skip(self.scrolled + kept)
            .take(rows - kept)
            .rev()
            .skip_while(|(line, _)| line.is_empty());
        for ((line, colour), row) in shown.zip(0..) {
            canvas.text(line, area.x, area.y + row * LINE, colour);
        }
        if self.scrolled > 0 {
            let last = Rect { h: LINE, ..area }.row(rows - 1, 0).shifted(0, 2);
            canvas.label(MORE, last, Align::Right, Colour::GOLD);
        }
    }
}
