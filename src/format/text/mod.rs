//! The text form of a map: a line per row and a character per cell.

mod marks;
mod page;

use super::error::Place;
use super::{Error, Result, encoding};
use crate::model::{Cell, Map, Pos, SIZE};
use marks::{Alphabet, Mark};
use page::Page;

/// Rows of cells, in which a blank is still to be made floor or wall.
type Sketch = Vec<Vec<Option<Cell>>>;

/// Reads a drawing. A smaller one sits at the top left and is padded with wall, and a line of words
/// above it is the map's title.
pub fn read(bytes: &[u8]) -> Result<Map> {
    let text = encoding::decode(bytes.into())?;
    let page = Page::of(&text)?;
    let rows = cells(&page)?;
    let mut map = Map::filled(Cell::Wall);
    for pos in Pos::all() {
        let row = rows.get(pos.y() as usize);
        if let Some(&cell) = row.and_then(|row| row.get(pos.x() as usize)) {
            map.set(pos, cell);
        }
    }
    map.title = page.title();
    Ok(map)
}

/// Draws all 32 rows of a map.
pub fn write(map: &Map) -> String {
    let cells: Vec<_> = map.cells().map(|(_, cell)| cell).collect();
    write_fragment(cells.chunks(SIZE))
}

/// Draws a map in place of the drawing in `old`, keeping the words above and below that.
pub(super) fn rewrite(old: &[u8], map: &Map) -> String {
    let (old, drawing) = (encoding::decode(old.into()).unwrap_or_default(), write(map));
    let kept = Page::of(&old).map(|page| page.around(&drawing)).ok();
    let is_sound = |text: &String| read(text.as_bytes()).is_ok_and(|it| it.cells().eq(map.cells()));
    kept.filter(is_sound).unwrap_or(drawing)
}

/// Reads a drawing of up to 32x32 cells as rows of equal length, short ones padded with wall.
pub fn read_fragment(text: &str) -> Result<Vec<Vec<Cell>>> {
    cells(&Page::of(text)?)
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

fn cells(page: &Page) -> Result<Vec<Vec<Cell>>> {
    let lines = page.rows();
    if let Some(&(line, _)) = lines.get(SIZE) {
        let cause = tr!("a map has at most {0} rows", SIZE);
        return Err(Error::at(Place::Line { line, column: 1 }, cause));
    }
    let rows = marks::of(&Vec::from_iter(lines.iter().map(|&(_, text)| text)));
    let alphabet = Alphabet::of(&rows);
    let mut sketch = Sketch::new();
    for (row, &(line, _)) in rows.iter().zip(&lines) {
        let cells = row.iter().enumerate().map(|(x, &Mark { column, glyph })| {
            let cell = match x {
                SIZE.. => Err(tr!("a row has at most {0} cells", SIZE)),
                _ => alphabet.cell(glyph),
            };
            cell.map_err(|cause| Error::at(Place::Line { line, column }, cause))
        });
        sketch.push(cells.collect::<Result<_>>()?);
    }
    Ok(filled(sketch))
}

/// Blanks inside the walls are floor and those outside are wall. If the walls have a gap, there is
/// no outside.
fn filled(mut sketch: Sketch) -> Vec<Vec<Cell>> {
    let is_between = |row: &Vec<Option<Cell>>, x: usize| {
        row[..x].iter().any(Option::is_some) && row[x..].iter().any(Option::is_some)
    };
    let (width, height) = (sketch.iter().map(Vec::len).max().unwrap_or(0), sketch.len());
    sketch.iter_mut().for_each(|row| row.resize(width, None));
    let mut walled = sketch.clone();
    let (mut reaches_a_room, mut reaches_a_thing) = (false, false);
    let ends = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
    let sides = (0..height).flat_map(|y| [(0, y), (width.wrapping_sub(1), y)]);
    let mut open: Vec<_> = ends.chain(sides).collect();
    while let Some((x, y)) = open.pop() {
        let Some(blank @ None) = walled.get_mut(y).and_then(|row| row.get_mut(x)) else { continue };
        *blank = Some(Cell::Wall);
        reaches_a_room |= is_between(&sketch[y], x);
        for (x, y) in [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))] {
            let cell = sketch.get(y).and_then(|row| *row.get(x)?);
            reaches_a_thing |=
                cell.is_some_and(|it| !it.is_solid() && !matches!(it, Cell::Exit(_)));
            open.push((x, y));
        }
    }
    let has_inside = walled.iter().flatten().any(|cell| cell.is_none_or(|it| !it.is_solid()));
    let has_gap = reaches_a_room && (reaches_a_thing || !has_inside);
    let row =
        |row: Vec<Option<Cell>>| row.into_iter().map(|it| it.unwrap_or(Cell::Floor)).collect();
    if has_gap { sketch } else { walled }.into_iter().map(row).collect()
}
