//! Holds the tables of `docs/formats.md` to the code.

use strum::IntoEnumIterator;

use crate::model::{Cell, Code};

const MANUAL: &str = include_str!("../../../docs/formats.md");

/// The rows of the first table under `heading`, with the text of each column.
fn table(heading: &str) -> impl Iterator<Item = Vec<&'static str>> {
    let lines = MANUAL.lines().skip_while(move |&line| line != heading);
    let rows =
        lines.skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
    rows.skip(2).map(|row| row[2..row.len() - 2].split(" | ").collect())
}

#[test]
fn the_cell_table_lists_every_byte_and_character() {
    let listed = table("## Cells").flat_map(|row| {
        let (first, last) = row[0].split_once('-').unwrap_or((row[0], row[0]));
        let bytes = first.parse::<u8>().unwrap()..=last.parse().unwrap();
        let glyphs = row[1].replace("\\|", "|").replace(['`', ' '], "");
        assert_eq!(bytes.len(), glyphs.chars().count(), "{row:?}");
        bytes.zip(glyphs.chars()).collect::<Vec<_>>()
    });
    let actual = Cell::all().map(|cell| (cell.byte(), cell.glyph()));
    assert_eq!(listed.collect::<Vec<_>>(), actual.collect::<Vec<_>>());
}

#[test]
fn the_problem_table_lists_every_code_with_its_severity() {
    let listed = table("## Problems").map(|row| (row[0].trim_matches('`'), row[1]));
    let actual = Code::iter().map(|code| (code.into(), code.severity().into()));
    let [mut listed, mut actual]: [Vec<_>; 2] = [listed.collect(), actual.collect()];
    listed.sort_unstable();
    actual.sort_unstable();
    assert_eq!(listed, actual);
}
