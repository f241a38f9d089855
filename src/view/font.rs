//! The pixel font: where each letter is on its sheet, how wide it is, and how lines wrap.

use image::RgbaImage;
use unicode_normalization::UnicodeNormalization;

use super::Rect;

const SLOT: (i32, i32) = (10, 12);
const COLUMNS: usize = 16;
const SPACE_WIDTH: i32 = 2;

/// The letters that follow ASCII and Latin-1 on the sheet.
const EXTRAS: &str = "‘’“”–—…•←↑→↓€Œœŀ";

/// The slot of the box that stands for any other letter.
const MISSING: usize = 95;

#[derive(Clone, Debug)]
pub struct Font {
    widths: Vec<i32>,
}

impl Font {
    pub(super) fn measure(sheet: &RgbaImage) -> Self {
        let width = |slot| {
            let Rect { x, y, w, h } = Self::slot_area(slot);
            let is_inked = |x, y| {
                sheet.get_pixel_checked(x as u32, y as u32).is_some_and(|pixel| pixel[3] > 0)
            };
            (0..w)
                .rfind(|column| (y..y + h).any(|y| is_inked(x + column, y)))
                .map_or(SPACE_WIDTH, |last| last + 1)
        };
        Self { widths: (0..192 + EXTRAS.chars().count()).map(width).collect() }
    }

    /// Each letter's part of the sheet. The next letter starts one pixel after it.
    pub fn glyphs(&self, text: &str) -> impl Iterator<Item = Rect> {
        text.nfc().map(|letter| {
            let slot = Self::slot(letter).unwrap_or(MISSING);
            Rect { w: self.widths[slot], ..Self::slot_area(slot) }
        })
    }

    pub fn width(&self, text: &str) -> i32 {
        (self.glyphs(text).map(|glyph| glyph.w + 1).sum::<i32>() - 1).max(0)
    }

    /// Breaks `text` into lines no wider than `width`: at spaces, or anywhere in an overlong word.
    pub fn wrap<'a>(&self, text: &'a str, width: i32) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let fitting = self.fitting(rest, width);
                let at_word_end =
                    rest[fitting.len()..].chars().next().is_none_or(|next| next == ' ');
                let line = fitting
                    .rsplit_once(' ')
                    .filter(|_| !at_word_end)
                    .map_or(fitting, |(words, _)| words);
                lines.push(line);
                rest = rest[line.len()..].trim_start_matches(' ');
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }

    /// `text`, cut short with an ellipsis if it is wider than `width`.
    pub fn shortened(&self, text: &str, width: i32) -> String {
        if self.fitting(text, width).len() == text.len() {
            return text.to_owned();
        }
        format!("{}…", self.fitting(text, width - self.width("…") - 1).trim_end())
    }

    /// The longest start of `text` that fits, and at least one letter.
    fn fitting<'a>(&self, text: &'a str, width: i32) -> &'a str {
        let mut used = -1;
        let overflow = text.char_indices().find(|&(index, letter)| {
            used += self.widths[Self::slot(letter).unwrap_or(MISSING)] + 1;
            used > width && index > 0
        });
        &text[..overflow.map_or(text.len(), |(index, _)| index)]
    }

    pub(super) fn slot(letter: char) -> Option<usize> {
        match letter {
            '\t' | '\n' => Some(0),
            ' '..='~' => Some(letter as usize - 0x20),
            '\u{a0}'..='\u{ff}' => Some(letter as usize - 0xa0 + 96),
            _ => EXTRAS.chars().position(|extra| extra == letter).map(|index| 192 + index),
        }
    }

    const fn slot_area(slot: usize) -> Rect {
        Rect::new(
            (slot % COLUMNS) as i32 * SLOT.0,
            (slot / COLUMNS) as i32 * SLOT.1,
            SLOT.0,
            SLOT.1,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{Source, bundle};
    use crate::view::art::Art;

    #[test]
    fn every_message_and_the_whole_campaign_can_be_drawn() {
        let campaign = bundle::to_json(&Source::BuiltIn.open().unwrap().bundle).to_string();
        for text in crate::locale::every_message().map(str::to_owned).chain([campaign]) {
            assert_eq!(text.chars().find(|&letter| Font::slot(letter).is_none()), None);
        }
    }

    #[test]
    fn lines_break_at_spaces_and_overlong_words_anywhere() {
        let art = Art::default();
        let width = art.font().width("one two");
        assert_eq!(art.font().wrap("one two one\n\ntwo", width), ["one two", "one", "", "two"]);
        assert_eq!(art.font().wrap("mmm", 1), ["m", "m", "m"]);
    }

    #[test]
    fn a_combining_accent_draws_as_one_letter() {
        let art = Art::default();
        assert!(art.font().glyphs("o\u{301}").eq(art.font().glyphs("ó")));
    }
}
