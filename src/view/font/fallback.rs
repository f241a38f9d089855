//! The letters that the game's own sheet lacks, from the public-domain X11 face "6x12". Its
//! capitals, small letters and baseline are at the same heights as ours.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use embedded_graphics::image::GetPixel;
use embedded_graphics::prelude::{OriginDimensions, Point};
use embedded_graphics_unicodefonts::MONO_6X12 as FACE;
use image::{Rgba, RgbaImage};

use crate::view::Rect;
use crate::view::art::Picture;

/// Latin, Greek, Cyrillic and Armenian, then their rarer letters, punctuation and symbols. The face
/// has Hebrew too, which would come out backwards.
const RANGES: [RangeInclusive<char>; 2] = ['\u{100}'..='\u{58f}', '\u{1e00}'..='\u{27bf}'];

pub static FALLBACK: LazyLock<Fallback> = LazyLock::new(Fallback::new);

pub struct Fallback {
    pub sheet: Picture,
    /// Each letter's part of the sheet, without the margins that make the face monospaced.
    pub areas: HashMap<char, Rect>,
}

impl Fallback {
    fn new() -> Self {
        let is_inked = |x, y| FACE.image.pixel(Point::new(x, y)).is_some_and(|it| it.is_on());
        let (size, slot) = (FACE.image.size(), FACE.character_size);
        let (w, h, columns) = (slot.width as i32, slot.height as i32, size.width / slot.width);
        let missing = FACE.glyph_mapping.index(char::REPLACEMENT_CHARACTER);
        let area = |letter| {
            let index = Some(FACE.glyph_mapping.index(letter)).filter(|&it| it != missing)? as u32;
            let (left, top) = ((index % columns) as i32 * w, (index / columns) as i32 * h);
            let mut inked = (left..left + w).filter(|&x| (top..top + h).any(|y| is_inked(x, y)));
            let first = inked.next()?;
            Some((letter, Rect::new(first, top, inked.next_back().unwrap_or(first) - first + 1, h)))
        };
        let areas: HashMap<_, _> = RANGES.into_iter().flatten().filter_map(area).collect();
        let height = areas.values().map(|area| area.bottom()).max().unwrap_or(h);
        let pixel = |x, y| Rgba([if is_inked(x as i32, y as i32) { 255 } else { 0 }; 4]);
        Self { sheet: Arc::new(RgbaImage::from_fn(size.width, height as u32, pixel)), areas }
    }
}
