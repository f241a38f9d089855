//! Which characters of a drawing's rows are cells, and what its author meant by each.

use crate::model::{Cell, SIZE};

/// A character that stands for a cell, and its column in the file.
#[derive(Clone, Copy)]
pub struct Mark {
    pub column: usize,
    pub glyph: char,
}

/// White space, and the end-of-file mark that old editors append.
pub fn is_blank(glyph: char) -> bool {
    glyph.is_whitespace() || glyph == '\x1a'
}

/// Box-drawing lines and filled blocks.
pub fn is_solid_block(glyph: char) -> bool {
    matches!(glyph, '─'..='▐' | '▒'..='■' | '⬛' | '🧱')
}

/// The marks of each line, without the margin that they share or what separates their cells.
pub fn of(lines: &[&str]) -> Vec<Vec<Mark>> {
    let drawn = || lines.iter().filter(|line| !line.is_empty());
    let margins = drawn().map(|line| line.chars().take_while(|&glyph| is_blank(glyph)).count());
    let margin = margins.min().unwrap_or_default();
    let marks = |line: &&str| {
        let marks = line.chars().zip(1..).map(|(glyph, column)| Mark { column, glyph });
        Vec::from_iter(marks.skip(margin).filter(|mark| mark.glyph != '\u{fe0f}'))
    };
    let mut rows: Vec<_> = lines.iter().map(marks).collect();
    let all = |test: &dyn Fn(&str) -> bool| drawn().all(|line| test(line.trim()));
    let is_spaced = |row: &Vec<Mark>| row.iter().skip(1).step_by(2).all(|it| is_blank(it.glyph));

    let lists: Option<Vec<_>> = rows.iter().map(|row| digits(row)).collect();
    if let Some(lists) = lists.filter(|lists| lists.iter().any(|list| list.len() > 1)) {
        rows = lists.into_iter().filter(|list| !list.is_empty()).collect();
    } else if let Some(comma) = [',', '\t'].into_iter().find(|&it| all(&|line| line.contains(it))) {
        rows = rows.iter().map(|row| fields(row, comma)).collect();
    } else if rows.len() > 1 && rows.iter().all(is_spaced) && rows.iter().any(|it| it.len() >= 5) {
        rows = rows.into_iter().map(|row| row.into_iter().step_by(2).collect()).collect();
    }
    rows
}

/// A row that is a list of the numbers 0 to 9, as a program prints one: `[1, 0]` or `1.0 0.0`.
fn digits(row: &[Mark]) -> Option<Vec<Mark>> {
    let fields = row.split(|mark| is_blank(mark.glyph) || ",;[]{}\"".contains(mark.glyph));
    let digit = |field: &[Mark]| {
        let text: String = field.iter().map(|mark| mark.glyph).collect();
        let is_whole = text.parse().ok() == Some(f64::from(field[0].glyph.to_digit(10)?));
        let is_number = field.len() == 1 || text.contains(".0") || text.contains("+0");
        (is_whole && is_number).then_some(field[0])
    };
    fields.filter(|field| !field.is_empty()).map(digit).collect()
}

/// A row from a spreadsheet, in which an empty field is a blank.
fn fields(row: &[Mark], comma: char) -> Vec<Mark> {
    let mut marks = Vec::new();
    for field in row.split_inclusive(|mark| mark.glyph == comma) {
        let is_cell = |it: &&Mark| !is_blank(it.glyph) && ![comma, '"'].contains(&it.glyph);
        let mut cells = field.iter().filter(is_cell);
        marks.push(*cells.next().unwrap_or(&Mark { glyph: ' ', ..field[0] }));
        // A field with more than one character is refused, at its second.
        marks.extend(cells.next().map(|&mark| Mark { glyph: ',', ..mark }));
    }
    marks.truncate(marks.iter().rposition(|mark| mark.glyph != ' ').map_or(0, |last| last + 1));
    marks
}

/// The characters that a drawing uses for wall and floor in place of ours.
#[derive(Default)]
pub struct Alphabet {
    walls: &'static str,
    floor: &'static str,
}

impl Alphabet {
    pub fn of(rows: &[Vec<Mark>]) -> Self {
        let glyphs = || rows.iter().flatten().map(|mark| mark.glyph);
        let has = |wanted: &str| glyphs().any(|glyph| wanted.contains(glyph));
        let top: String = rows.iter().take(1).flatten().map(|mark| mark.glyph).collect();
        let is_topped_by =
            |set: &str| top.trim().len() >= 3 && top.trim().chars().all(|it| set.contains(it));
        // A whole board of one cell is something that we write.
        let is_ours = glyphs().count() == SIZE * SIZE && !(has("0") && has("1"));
        let is_binary = glyphs().all(|glyph| "01".contains(glyph)) && !is_ours;
        let (walls, floor) = match () {
            _ if has("#") => ("", ""),
            _ if is_binary || (is_topped_by("1") && has("0 ") && !has(".")) => ("1", "0"),
            _ if is_topped_by("+- ") && top.trim().starts_with('+') && has("|") => ("+-|", ""),
            _ if is_topped_by("-") && has("|") => ("-|", ""),
            _ => ("", ""),
        };
        Self { walls, floor }
    }

    /// The cell that `glyph` stands for, or none for a blank.
    pub fn cell(&self, glyph: char) -> Result<Option<Cell>, String> {
        Ok(Some(match (glyph, Cell::from_glyph(glyph)) {
            _ if self.walls.contains(glyph) => Cell::Wall,
            _ if self.floor.contains(glyph) => Cell::Floor,
            (_, Some(cell)) => cell,
            ('·' | '░' | '⬜', _) => Cell::Floor,
            _ if is_solid_block(glyph) => Cell::Wall,
            ('\t', _) => return Err(tr!("a tab has no fixed width: use spaces, or '.'").into()),
            (',', _) => return Err(tr!("with commas or tabs, each field is one character").into()),
            _ if is_blank(glyph) => return Ok(None),
            _ => {
                return Err(tr!(
                    "{0} isn't a cell: floor is '.' and wall is '#'",
                    format!("{glyph:?}")
                ));
            }
        }))
    }
}
