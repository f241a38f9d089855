//! The text form of a map: a line per row and a character per cell. It holds the cells only.

use super::error::Place;
use super::{Error, Result, encoding};
use crate::model::{Cell, Map, Pos, SIZE};

/// Reads a drawing. A smaller one sits at the top left and is padded with wall.
pub fn read(bytes: &[u8]) -> Result<Map> {
    let rows = read_fragment(&encoding::decode(bytes.into())?)?;
    let mut map = Map::filled(Cell::Wall);
    for pos in Pos::all() {
        let row = rows.get(pos.y() as usize);
        if let Some(&cell) = row.and_then(|row| row.get(pos.x() as usize)) {
            map.set(pos, cell);
        }
    }
    Ok(map)
}

/// Draws all 32 rows of a map.
pub fn write(map: &Map) -> String {
    let cells: Vec<_> = map.cells().map(|(_, cell)| cell).collect();
    write_fragment(cells.chunks(SIZE))
}

/// Reads a drawing of up to 32x32 cells as rows of equal length, short ones padded with wall.
/// Blank lines around it, the margin that all its rows share and a chat's code fence don't count.
pub fn read_fragment(text: &str) -> Result<Vec<Vec<Cell>>> {
    let lines = if text.contains('\n') { text.split('\n') } else { text.split('\r') };
    let lines = lines.map(|line| line.trim_end_matches(is_blank)).zip(1..);
    let is_drawn = |line: &str| !line.is_empty() && !line.trim_start().starts_with("```");
    let drawn = lines.clone().filter(|(line, _)| is_drawn(line));
    let (Some((_, first)), Some((_, last))) = (drawn.clone().next(), drawn.clone().last()) else {
        return Err(Error::new("the drawing is empty"));
    };
    let margins = drawn.map(|(line, _)| line.chars().take_while(|&glyph| is_blank(glyph)).count());
    let margin = margins.min().unwrap_or_default();

    let mut rows = Vec::new();
    for (text, line) in lines.take(last).skip(first - 1) {
        if rows.len() == SIZE {
            let cause = format!("a map has at most {SIZE} rows");
            return Err(Error::at(Place::Line { line, column: 1 }, cause));
        }
        let cells = text.chars().zip(1..).skip(margin).map(|(glyph, column)| {
            let refuse = |cause| Error::at(Place::Line { line, column }, cause);
            match Cell::from_glyph(glyph) {
                _ if column > margin + SIZE => {
                    Err(refuse(format!("a row has at most {SIZE} cells")))
                }
                Some(cell) => Ok(cell),
                None if is_blank(glyph) => {
                    Err(refuse("a space isn't a cell: floor is '.' and wall is '#'".to_owned()))
                }
                None => Err(refuse(format!("{glyph:?} isn't a cell"))),
            }
        });
        rows.push(cells.collect::<Result<Vec<_>>>()?);
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or_default();
    rows.iter_mut().for_each(|row| row.resize(width, Cell::Wall));
    Ok(rows)
}

/// Draws rows of cells, a line each.
pub fn write_fragment(rows: impl IntoIterator<Item = impl AsRef<[Cell]>>) -> String {
    let mut text = String::new();
    for row in rows {
        text.extend(row.as_ref().iter().map(|cell| cell.glyph()));
        text.push('\n');
    }
    text
}

/// White space, and the end-of-file mark that old editors append.
fn is_blank(glyph: char) -> bool {
    glyph.is_whitespace() || glyph == '\x1a'
}
