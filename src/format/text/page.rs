//! Tells the rows of a drawing from the words that people write above and below it.

use std::collections::HashSet;
use std::ops::Range;

use super::marks::{is_blank, is_solid_block};
use crate::format::limits::LABEL_BYTES;
use crate::format::{Error, Result};
use crate::model::{Cell, SIZE};

/// What a spreadsheet puts between fields.
const COMMAS: [char; 3] = [',', ';', '\t'];

pub struct Page<'a> {
    /// Without the blanks at their ends.
    lines: Vec<&'a str>,
    drawing: Range<usize>,
}

impl<'a> Page<'a> {
    pub fn of(text: &'a str) -> Result<Self> {
        let lines = if text.contains('\n') { text.split('\n') } else { text.split('\r') };
        let lines: Vec<_> = lines.map(|line| line.trim_end_matches(is_blank)).collect();
        let drawn: Vec<_> = (0..lines.len()).filter(|&index| !is_gap(lines[index])).collect();
        let (Some(&first), Some(&last)) = (drawn.first(), drawn.last()) else {
            return Err(Error::new(tr!("the drawing is empty")));
        };
        // All that we write is a full board, and is taken as it stands.
        let is_full = |line: &&str| line.chars().count() == SIZE && is_all_cells(line);
        if drawn.len() == SIZE && lines[first..=last].iter().all(is_full) {
            return Ok(Self { lines, drawing: first..last + 1 });
        }
        let is_caption = |index: usize, inner: usize| {
            is_words(lines[index].trim_start(), lines.get(inner).map(|it| it.trim_start()))
        };
        let is_underline = |index: usize| {
            let frames = lines.get(index + 1).is_some_and(|next| next.trim().starts_with('|'));
            let is_rule = lines[index].trim().chars().all(|it| "=-".contains(it));
            index > first
                && is_rule
                && !frames
                && lines[index + 1..].iter().take(2).any(|it| it.contains('#'))
        };
        let is_row = |&index: &usize| !is_caption(index, index + 1) && !is_underline(index);
        let is_cells = || drawn.iter().all(|&index| is_all_cells(lines[index].trim_start()));
        let Some(start) = drawn.iter().copied().find(is_row) else {
            let page = is_cells().then_some(first..last + 1).map(|drawing| Self { lines, drawing });
            return page.ok_or_else(|| Error::new(tr!("there are words here, but no drawing")));
        };
        // A legend starts with words, after a gap or at the very end.
        let below = || drawn.iter().copied().filter(|&index| index > start);
        let is_legend = |&index: &usize| is_caption(index, index - 1);
        let legend = below().find(|index| is_gap(lines[index - 1]) && is_legend(index));
        let rows = below().filter(|&index| legend.is_none_or(|legend| index < legend));
        let end = rows.rev().find(|index| !is_legend(index)).unwrap_or(start);
        Ok(Self { lines, drawing: start..end + 1 })
    }

    /// The drawing's lines with their numbers, less the blank ones if it is double-spaced.
    pub fn rows(&self) -> Vec<(usize, &'a str)> {
        let mut rows: Vec<_> = self.drawing.clone().map(|at| (at + 1, self.lines[at])).collect();
        let alternate = rows.iter().enumerate().all(|(y, row)| row.1.is_empty() == (y % 2 == 1));
        if alternate && rows.len() >= 5 {
            rows.retain(|row| !row.1.is_empty());
        }
        rows
    }

    pub fn title(&self) -> String {
        let line = self.lines[..self.drawing.start].iter().find(|line| !is_gap(line));
        let title = line.unwrap_or(&"").trim_matches(|it| is_blank(it) || "#=-*/;:,".contains(it));
        let label = title.split_once(':').filter(|(key, _)| key.eq_ignore_ascii_case("title"));
        label.map_or(title, |(_, title)| title.trim()).chars().take(LABEL_BYTES / 4).collect()
    }

    /// The same words around another drawing.
    pub fn around(&self, drawing: &str) -> String {
        let words = |lines: &[&str]| {
            let has_words = !lines.iter().all(|line| is_gap(line));
            let kept = lines.iter().filter(|line| has_words && !is_fence(line));
            Vec::from_iter(kept.copied()).join("\n").trim_matches('\n').to_owned()
        };
        let (above, below) = (&self.lines[..self.drawing.start], &self.lines[self.drawing.end..]);
        let parts = [&words(above), drawing.trim_end(), &words(below)];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n\n") + "\n"
    }
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

fn is_gap(line: &str) -> bool {
    line.trim_matches(',').is_empty() || is_fence(line)
}

fn is_all_cells(line: &str) -> bool {
    line.chars().all(|glyph| Cell::from_glyph(glyph).is_some())
}

/// Whether `line` is prose, given the next one towards the middle of the page. Nearly every letter
/// is a cell, so a lone word is prose only where no hero could reach it.
fn is_words(line: &str, inner: Option<&str>) -> bool {
    let is_word = |run: &str| run.chars().collect::<HashSet<_>>().len() >= 3;
    let is_comment = ["; ", "// "].iter().any(|mark| line.starts_with(mark));
    if !is_comment && !line.split(|it: char| !it.is_alphabetic()).any(is_word) {
        return false;
    }
    if is_all_cells(line) {
        let is_border = |glyph| "#1=-+, ".contains(glyph) || is_solid_block(glyph);
        let is_shut = |inner: &str| is_gap(inner) || inner.chars().all(is_border);
        return !line.contains(['#', '.', '@']) && inner.is_some_and(is_shut);
    }
    let fields = |line: &str| line.split(COMMAS).filter(|field| !field.is_empty()).count();
    if fields(line) > 2 && inner.map(fields) == Some(fields(line)) {
        return false;
    }
    let is_wall = |glyph| "#|".contains(glyph) || is_solid_block(glyph);
    let is_as_wide = inner.is_some_and(|inner| inner.chars().count() == line.chars().count());
    !(line.starts_with(is_wall) && line.ends_with(is_wall) && is_as_wide)
}
