//! The pixel font: where each letter is on its sheet, how wide it is, and how lines wrap.

mod coverage;
mod fallback;

use image::RgbaImage;
use unicode_normalization::UnicodeNormalization;

use super::Rect;
use super::art::Picture;
pub use coverage::undrawable;
use fallback::FALLBACK;

const SLOT: (i32, i32) = (10, 12);
const COLUMNS: usize = 16;
const SPACE_WIDTH: i32 = 2;

/// The letters that follow ASCII and Latin-1 on the sheet.
const EXTRAS: &str = "‘’“”–—…•←↑→↓€Œœŀ";

/// The slot of the box that stands for any other letter.
const MISSING: usize = 95;

/// Where a letter's pixels are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// With none, it is on the game's own sheet.
    pub sheet: Option<&'static Picture>,
    pub area: Rect,
}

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
    pub fn glyphs(&self, text: &str) -> impl Iterator<Item = Glyph> {
        text.nfc().filter_map(|letter| self.glyph(letter))
    }

    pub fn width(&self, text: &str) -> i32 {
        (self.glyphs(text).map(|glyph| glyph.area.w + 1).sum::<i32>() - 1).max(0)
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
            used += self.glyph(letter).map_or(0, |glyph| glyph.area.w + 1);
            used > width && index > 0
        });
        &text[..overflow.map_or(text.len(), |(index, _)| index)]
    }

    /// Whether `letter` is drawn as itself, and not as a box.
    fn has(letter: char) -> bool {
        Self::slot(letter).is_some() || is_invisible(letter) || FALLBACK.areas.contains_key(&letter)
    }

    fn glyph(&self, letter: char) -> Option<Glyph> {
        let own = |slot| Glyph {
            sheet: None,
            area: Rect { w: self.widths[slot], ..Self::slot_area(slot) },
        };
        let borrowed =
            || Some(Glyph { sheet: Some(&FALLBACK.sheet), area: *FALLBACK.areas.get(&letter)? });
        let found =
            || Self::slot(letter).map(own).or_else(borrowed).unwrap_or_else(|| own(MISSING));
        (!is_invisible(letter)).then(found)
    }

    fn slot(letter: char) -> Option<usize> {
        match letter {
            _ if letter.is_whitespace() => Some(0),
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

/// Hints to a typesetter, which take no room.
const fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}')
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
            assert_eq!(text.chars().find(|&letter| !Font::has(letter)), None);
        }
    }

    #[test]
    fn europes_alphabets_are_drawn_with_a_glyph_for_each_letter() {
        let latin = "ąćęłńśźżğışčďěňřšťůžőűășțāēģīķļņūėįųđħŵŷ";
        let others =
            "αβγδεζηθικλμνξπρστυφχψωάέήίόύώϊϋабвгдежзийклмнопрстуфхцчшщъыьэюяёєіїґўђљњћџѓќաբգ";
        let small = [latin, others].concat();
        let art = Art::default();
        let letters = small.clone() + &small.to_uppercase() + "İς„‚№";
        let areas: Vec<_> =
            art.font().glyphs(&letters).map(|it| (it.sheet.is_some(), it.area)).collect();
        assert_eq!(letters.chars().find(|&letter| !Font::has(letter)), None);
        assert!(areas.iter().enumerate().all(|(index, area)| !areas[..index].contains(area)));
    }

    #[test]
    fn a_character_that_cannot_be_drawn_is_named_once() {
        let json = r#"[{"id": 1, "name": "Łódź\u00ad"}, {"id": 2, "name": {"ja": "山山"}}, {"id": 3, "name": "山"}]"#;
        let problems = undrawable(&crate::read_adventure(json.as_bytes()).unwrap());
        let messages = Vec::from_iter(problems.into_iter().map(|problem| problem.message));
        assert_eq!(messages, ["location 2 has '山' (U+5C71), which the game can't draw"]);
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
