//! The binary `.map`. The first byte is the version, and picks the reader for the rest.

use std::io::{Cursor, Read};

use byteorder::{ByteOrder, LittleEndian, ReadBytesExt};

use super::error::Place;
use super::{Error, Result, limits};
use crate::model::{AREA, Cell, Map, Pos, Style};

const VERSION: u8 = 3;
/// The same layout, with only the cells of the first release.
const ORIGINAL: u8 = 2;
const FIRST_CELL: usize = 3;
/// The version, two styles and the cells: all of a classic file, and the start of ours.
const BODY: usize = FIRST_CELL + AREA;
const CHECKSUM: usize = size_of::<u32>();

/// Reads the bytes of a `.map` of any version.
pub fn read(bytes: &[u8]) -> Result<Map> {
    match bytes.first() {
        None => Err(Error::at(Place::Byte(0), tr!("the file is empty"))),
        Some(0 | 1) => read_classic(bytes),
        Some(&ORIGINAL) => read_labelled(bytes, Cell::is_original),
        Some(&VERSION) => read_labelled(bytes, |_| true),
        Some(other) => {
            let is_text =
                bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
            let hint = if is_text { tr!(" (if it is a drawing, name it .txt)") } else { "" };
            let cause = tr!(
                "map version {0} is newer than {1}, the last that this program reads{2}",
                other,
                VERSION,
                hint
            );
            Err(Error::at(Place::Byte(0), cause))
        }
    }
}

/// The bytes of a `.map`: version 2, or 3 if a cell needs it, unless the map came from a classic
/// file and still fits one. A title or author is cut after 65,535 bytes.
pub fn write(map: &Map) -> Vec<u8> {
    let fits_classic = map.title.is_empty()
        && map.author.is_empty()
        && map.cells().all(|(_, cell)| is_classic(cell));
    let labelled = if map.is_original() { ORIGINAL } else { VERSION };
    let version = map.origin.classic.filter(|_| fits_classic).unwrap_or(labelled);
    let mut bytes = vec![version, map.wall_style.byte(), map.floor_style.byte()];
    bytes.extend(map.cells().map(|(_, cell)| cell.byte()));
    if version == labelled {
        bytes.extend(map.origin.flags.to_le_bytes());
        for label in [&map.title, &map.author] {
            let mut ends = (0..=label.len().min(limits::LABEL_BYTES)).rev();
            let end = ends.find(|&end| label.is_char_boundary(end)).unwrap_or_default();
            bytes.extend((end as u16).to_le_bytes());
            bytes.extend(&label.as_bytes()[..end]);
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    }
    bytes
}

fn is_classic(cell: Cell) -> bool {
    matches!(cell, Cell::Floor | Cell::Wall)
}

fn read_classic(bytes: &[u8]) -> Result<Map> {
    let mut map = read_body(bytes, is_classic)?;
    expect_end(bytes, BODY)?;
    map.origin.classic = Some(bytes[0]);
    Ok(map)
}

fn read_labelled(bytes: &[u8], allowed: impl Fn(Cell) -> bool) -> Result<Map> {
    let mut map = read_body(bytes, allowed)?;
    let mut trailer = Cursor::new(bytes);
    trailer.set_position(BODY as u64);
    map.origin.flags =
        trailer.read_u32::<LittleEndian>().map_err(|_| cut(bytes, tr!("part|flags")))?;
    map.title = read_label(&mut trailer, tr!("part|title"))?;
    map.author = read_label(&mut trailer, tr!("part|author"))?;

    let (summed, rest) = bytes.split_at(trailer.position() as usize);
    let checksum = rest.get(..CHECKSUM).ok_or_else(|| cut(bytes, tr!("part|checksum")))?;
    if LittleEndian::read_u32(checksum) != crc32fast::hash(summed) {
        let cause = tr!("the checksum doesn't match, so the file is damaged");
        return Err(Error::at(Place::Byte(summed.len()), cause));
    }
    expect_end(bytes, summed.len() + CHECKSUM)?;
    Ok(map)
}

fn read_body(bytes: &[u8], allowed: impl Fn(Cell) -> bool) -> Result<Map> {
    let body =
        bytes.get(..BODY).ok_or_else(|| cut(bytes, tr!("cells, which take it to 1027 bytes")))?;
    let mut map = Map::filled(Cell::Floor);
    map.wall_style = Style::from_byte(body[1]);
    map.floor_style = Style::from_byte(body[2]);
    for (pos, &byte) in Pos::all().zip(&body[FIRST_CELL..]) {
        let cell = Cell::from_byte(byte).filter(|&cell| allowed(cell)).ok_or_else(|| {
            let cause = tr!("{0}, at {1}, isn't a cell of a version {2} map", byte, pos, body[0]);
            Error::at(Place::Byte(FIRST_CELL + pos.index()), cause)
        })?;
        map.set(pos, cell);
    }
    Ok(map)
}

fn read_label(trailer: &mut Cursor<&[u8]>, what: &str) -> Result<String> {
    let (bytes, start) = (*trailer.get_ref(), trailer.position() as usize);
    let length = trailer.read_u16::<LittleEndian>().map_err(|_| cut(bytes, what))?;
    let mut label = vec![0; usize::from(length)];
    trailer.read_exact(&mut label).map_err(|_| cut(bytes, what))?;
    String::from_utf8(label)
        .map_err(|_| Error::at(Place::Byte(start), tr!("the {0} isn't UTF-8", what)))
}

fn cut(bytes: &[u8], part: &str) -> Error {
    Error::at(Place::Byte(bytes.len()), tr!("the file is cut short in its {0}", part))
}

fn expect_end(bytes: &[u8], end: usize) -> Result<()> {
    if bytes.len() == end {
        return Ok(());
    }
    let cause =
        tr!("a version {0} map ends here, but the file has {1} bytes", bytes[0], bytes.len());
    Err(Error::at(Place::Byte(end), cause))
}
