//! One line of typed text, with a cursor and a history.

use super::{Event, Key};
use crate::view::{Align, Canvas, Colour, LINE, Rect};

#[derive(Clone, Debug)]
pub struct Line {
    text: String,
    /// A byte offset into `text`, always between two letters.
    cursor: usize,
    longest: usize,
    history: Vec<String>,
    /// How many lines back the one being shown is, and what was being typed before.
    recalled: (usize, String),
}

impl Line {
    /// An empty line that takes up to `longest` letters.
    pub const fn new(longest: usize) -> Self {
        Self {
            text: String::new(),
            cursor: 0,
            longest,
            history: Vec::new(),
            recalled: (0, String::new()),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn set(&mut self, text: &str) {
        self.text.clear();
        self.cursor = 0;
        self.insert(text);
    }

    /// Empties the line into its history, and returns it.
    pub fn submit(&mut self) -> String {
        let line = self.text.trim().to_owned();
        if !line.is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
        }
        self.recalled = (0, String::new());
        self.set("");
        line
    }

    pub const fn has_history(&self) -> bool {
        !self.history.is_empty()
    }

    /// Shows the line before the one shown, or the one after.
    pub fn recall(&mut self, earlier: bool) {
        let (back, draft) = &mut self.recalled;
        if *back == 0 {
            draft.clone_from(&self.text);
        }
        *back = if earlier { (*back + 1).min(self.history.len()) } else { back.saturating_sub(1) };
        let line = self.history.get(self.history.len() - *back).unwrap_or(draft).clone();
        self.set(&line);
    }

    /// Edits the line. False if the event is for somebody else: any key that prints is for this.
    pub fn handle(&mut self, event: &Event) -> bool {
        match event {
            Event::Typed { letter, .. } => self.insert(letter.encode_utf8(&mut [0; 4])),
            Event::Paste(text) => self.insert(&text.replace(['\n', '\t'], " ")),
            Event::KeyDown { key, modifiers, .. } => return self.press(*key, modifiers.control),
            _ => return false,
        }
        true
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, hint: &str, cursor_lit: bool) {
        if self.text.is_empty() {
            canvas.label(
                hint,
                Rect { x: area.x + 3, w: area.w - 3, ..area },
                Align::Left,
                Colour::DIM,
            );
        }
        let font = canvas.font();
        let mut starts = self.text[..self.cursor].char_indices().map(|(start, _)| start);
        let start = starts
            .find(|&start| font.width(&self.text[start..self.cursor]) < area.w - 12)
            .unwrap_or(self.cursor);
        canvas.label(&self.text[start..], area, Align::Left, Colour::PAPER);
        if cursor_lit {
            let x = area.x + font.width(&self.text[start..self.cursor]);
            canvas.fill(Rect { x: x + 1, ..area.centred(1, LINE - 1) }, Colour::GOLD);
        }
    }

    fn insert(&mut self, text: &str) {
        let room = self.longest.saturating_sub(self.text.chars().count());
        let fitting: String =
            text.chars().filter(|letter| !letter.is_control()).take(room).collect();
        self.text.insert_str(self.cursor, &fitting);
        self.cursor += fitting.len();
    }

    fn press(&mut self, key: Key, by_word: bool) -> bool {
        let (before, after) = self.text.split_at(self.cursor);
        let (left, right) = if by_word {
            let rest = after.trim_start().trim_start_matches(|letter| letter != ' ');
            (
                before.trim_end().rfind(' ').map_or(0, |space| space + 1),
                self.text.len() - rest.len(),
            )
        } else {
            let width = |letter: Option<char>| letter.map_or(0, char::len_utf8);
            (
                self.cursor - width(before.chars().next_back()),
                self.cursor + width(after.chars().next()),
            )
        };
        match key {
            Key::Left | Key::Right if self.text.is_empty() => return false,
            Key::Left => self.cursor = left,
            Key::Right => self.cursor = right,
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = self.text.len(),
            Key::Delete => self.text.replace_range(self.cursor..right, ""),
            Key::Backspace => {
                self.text.replace_range(left..self.cursor, "");
                self.cursor = left;
            }
            _ => return prints(key),
        }
        true
    }
}

/// Whether a key types something, and so must not also do what it is bound to.
pub const fn prints(key: Key) -> bool {
    key as u8 <= Key::Z as u8 || key as u8 >= Key::Kp0 as u8 && key as u8 <= Key::KpAdd as u8
}
