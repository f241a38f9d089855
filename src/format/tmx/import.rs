//! A TMX to a map. One painted with our tileset gives every cell; any other gives its walls.

use std::collections::HashMap;
use std::path::Path;

use super::data::{self, Decoder, Painted, number};
use super::{VERSION, property};
use crate::format::disk::folder_of;
use crate::format::error::{Fault, excerpt};
use crate::format::limits::{LABEL_BYTES, TMX_BYTES, TMX_TILESETS};
use crate::format::xml::{self, Element};
use crate::format::{self, encoding, read_limited};
use crate::model::{Cell, Map, Pos, SIZE, Style};

type Result<T> = std::result::Result<T, Fault>;

/// What a layer of walls may be called, in the game's three languages.
const WALL_WORDS: [&str; 7] = ["wall", "collision", "collide", "muro", "pared", "paret", "colisi"];

/// Reads a `.tmx` file, whose tilesets may be files of their own.
pub fn load(path: &Path) -> format::Result<Map> {
    read(&read_limited(path, TMX_BYTES)?, folder_of(path)).map_err(|error| error.in_file(path))
}

pub fn read(bytes: &[u8], folder: &Path) -> format::Result<Map> {
    let text = encoding::decode(bytes.into())?;
    xml::parse(&text).and_then(|top| map(&top, folder)).map_err(|fault| fault.in_text(&text))
}

fn map(top: &Element, folder: &Path) -> Result<Map> {
    if !top.is("map") {
        return Err(top.fault(format!("expected <map>, but found <{}>", excerpt(top.name))));
    }
    if let Some(other) =
        top.attribute("orientation").filter(|it| !it.trim().eq_ignore_ascii_case("orthogonal"))
    {
        return Err(top.fault(format!("the map is {}, but must be orthogonal", excerpt(other))));
    }
    let version = whole(top, property::VERSION, u32::MAX.into())?;
    if let Some(version) = version.filter(|&version| version > VERSION.into()) {
        let last = format!("{VERSION}, the last that this program reads");
        return Err(top.fault(format!("export version {version} is newer than {last}")));
    }
    let (width, height) = (number::<u32>(top, "width")?, number::<u32>(top, "height")?);
    let is_infinite = top.attribute("infinite").is_some_and(|it| it.trim() == "1");
    if !is_infinite && width.max(height) > SIZE as u32 {
        return Err(
            top.fault(format!("the map is {width}x{height}, but must be at most {SIZE}x{SIZE}"))
        );
    }

    let meanings = meanings(top, folder, version.is_some())?;
    let mut cells = cells(top, &meanings)?;
    let (mut width, mut height) = (i64::from(width), i64::from(height));
    if is_infinite {
        (width, height) = fit(&mut cells, (width, height));
    }
    let mut map = dressed(top)?;
    for pos in Pos::all().filter(|pos| i64::from(pos.x()) < width && i64::from(pos.y()) < height) {
        map.set(pos, Cell::Floor);
    }
    for (x, y, cell) in cells {
        let pos = x.try_into().ok().zip(y.try_into().ok()).and_then(|(x, y)| Pos::new(x, y));
        let outside =
            || top.fault(format!("the tile at ({x}, {y}) is outside a {SIZE}x{SIZE} map"));
        map.set(pos.ok_or_else(outside)?, cell);
    }
    Ok(map)
}

/// The cells that the layers paint, lowest layer first.
fn cells(top: &Element, meanings: &HashMap<u32, Cell>) -> Result<Vec<(i64, i64, Cell)>> {
    let mut layers = Vec::new();
    gather_layers(top, &mut layers);
    let walls = wall_layers(&layers);
    let mut decoder = Decoder::default();
    let mut cells = Vec::new();
    if meanings.is_empty() && walls.is_empty() {
        let names: Vec<_> =
            layers.iter().take(8).map(|it| format!("\"{}\"", excerpt(name(it)))).collect();
        let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        let need = "it needs a tile layer named \"walls\" or \"collision\"";
        return Err(top.fault(format!("this map isn't from Manopla, so {need} (it has {names})")));
    }
    for layer in if meanings.is_empty() { &walls } else { &layers } {
        let is_walls = walls.iter().any(|it| it.span == layer.span);
        let tiles =
            if layer.is("layer") { decoder.layer(layer) } else { data::objects(layer, top) }?;
        for Painted { x, y, id } in tiles {
            let cell =
                meanings.get(&id).copied().or(is_walls.then_some(Cell::Wall)).ok_or_else(|| {
                    let place = format!("at ({x}, {y}) of layer \"{}\"", excerpt(name(layer)));
                    layer.fault(format!("tile {id}, {place}, isn't one of Manopla's"))
                })?;
            cells.push((x, y, cell));
        }
    }
    Ok(cells)
}

fn name<'e>(layer: &'e Element) -> &'e str {
    layer.attribute("name").unwrap_or_default()
}

fn gather_layers<'e, 'a>(parent: &'e Element<'a>, layers: &mut Vec<&'e Element<'a>>) {
    for child in &parent.children {
        if child.is("group") {
            gather_layers(child, layers);
        } else if child.is("layer") || child.is("objectgroup") {
            layers.push(child);
        }
    }
}

/// The tile layers named for walls. "Walls" alone wins over the likes of "Wall shadows".
fn wall_layers<'e, 'a>(layers: &[&'e Element<'a>]) -> Vec<&'e Element<'a>> {
    const MOST: usize = 64;
    let mut found = layers.to_vec();
    found.retain(|layer| {
        let name = name(layer).to_lowercase();
        layer.is("layer") && WALL_WORDS.iter().any(|word| name.contains(word))
    });
    let is_plain = |layer: &&Element| {
        let name = name(layer).trim().to_lowercase();
        let rests = WALL_WORDS.iter().filter_map(|word| name.strip_prefix(word));
        rests
            .into_iter()
            .any(|rest| rest.chars().filter(|it| it.is_alphabetic()).count() <= "ones".len())
    };
    if found.iter().any(is_plain) {
        found.retain(is_plain);
    }
    found.truncate(MOST);
    found
}

/// Moves the cells of an infinite map onto the board, if some are off it, and returns their extent.
fn fit(cells: &mut [(i64, i64, Cell)], declared: (i64, i64)) -> (i64, i64) {
    let board = 0..SIZE as i64;
    if cells.iter().any(|(x, y, _)| !board.contains(x) || !board.contains(y)) {
        let left = cells.iter().map(|cell| cell.0).min().unwrap_or_default();
        let top = cells.iter().map(|cell| cell.1).min().unwrap_or_default();
        cells.iter_mut().for_each(|(x, y, _)| (*x, *y) = (*x - left, *y - top));
    }
    cells.iter().fold(declared, |(width, height), &(x, y, _)| (width.max(x + 1), height.max(y + 1)))
}

/// The cell that each of our tiles stands for, by id. Only a map of ours needs its tileset files.
fn meanings(top: &Element, folder: &Path, is_ours: bool) -> Result<HashMap<u32, Cell>> {
    let mut meanings = HashMap::new();
    for (index, tileset) in top.named("tileset").enumerate() {
        if index == TMX_TILESETS {
            return Err(tileset.fault(format!("too many tilesets: the limit is {TMX_TILESETS}")));
        }
        let first = number::<u32>(tileset, "firstgid")?;
        let tiles = match tileset.attribute("source").map(|source| tileset_file(folder, source)) {
            None => tiles(tileset)?,
            Some(Ok(tiles)) => tiles,
            Some(Err(error)) if is_ours => {
                return Err(tileset.fault(format!("its tileset {error}")));
            }
            Some(Err(_)) => continue,
        };
        meanings.extend(tiles.into_iter().map(|(id, cell)| (first.saturating_add(id), cell)));
    }
    Ok(meanings)
}

fn tileset_file(folder: &Path, source: &str) -> format::Result<Vec<(u32, Cell)>> {
    let path = Some(folder.join(source));
    let path = path.filter(|path| format::extension(path) == "tsx" && path.is_file());
    let path = path.ok_or_else(|| format::Error::new("no such .tsx file").in_file(source))?;
    let text = encoding::decode(read_limited(&path, TMX_BYTES)?.into())
        .map_err(|it| it.in_file(source))?;
    xml::parse(&text)
        .and_then(|top| tiles(&top))
        .map_err(|fault| fault.in_text(&text).in_file(source))
}

fn tiles(tileset: &Element) -> Result<Vec<(u32, Cell)>> {
    let mut tiles = Vec::new();
    for tile in tileset.named("tile") {
        let Some(byte) = whole(tile, property::CELL, u8::MAX.into())? else { continue };
        let cell = Cell::from_byte(byte as u8)
            .ok_or_else(|| tile.fault(format!("{byte} isn't a cell")))?;
        tiles.push((number(tile, "id")?, cell));
    }
    Ok(tiles)
}

/// A map of solid wall, with all that the properties say.
fn dressed(top: &Element) -> Result<Map> {
    let style = |names: [&str; 2]| {
        let [tileset, colour] = names.map(|name| whole(top, name, 15));
        Ok::<_, Fault>(Style::new(tileset?.unwrap_or(0) as u8, colour?.unwrap_or(0) as u8))
    };
    let label = |name| match text(top, name) {
        Some((element, text)) if text.len() > LABEL_BYTES => {
            Err(element.fault(format!("the {name} is too long: the limit is {LABEL_BYTES} bytes")))
        }
        found => Ok(found.map_or("", |(_, text)| text).to_owned()),
    };
    let mut map = Map::filled(Cell::Wall);
    (map.wall_style, map.floor_style) = (style(property::WALLS)?, style(property::FLOOR)?);
    (map.title, map.author) = (label(property::TITLE)?, label(property::AUTHOR)?);
    map.origin.classic = whole(top, property::CLASSIC, 1)?.map(|version| version as u8);
    let flags = text(top, property::FLAGS).filter(|_| text(top, property::VERSION).is_some());
    map.origin.flags =
        flags.and_then(|(_, text)| text.trim().parse::<i32>().ok()).unwrap_or(0) as u32;
    Ok(map)
}

/// A custom property. Tiled puts one of several lines inside the element.
fn text<'e>(owner: &'e Element, name: &str) -> Option<(&'e Element<'e>, &'e str)> {
    let mut all = owner.named("properties").flat_map(|list| list.named("property"));
    let found = all.find(|it| self::name(it).trim().eq_ignore_ascii_case(name))?;
    Some((found, found.attribute("value").unwrap_or(&found.text)))
}

fn whole(owner: &Element, name: &str, most: u64) -> Result<Option<u64>> {
    let Some((element, text)) = text(owner, name) else { return Ok(None) };
    let value = text.trim().parse().ok().filter(|&value| value <= most);
    let misfit = || format!("\"{name}\" is \"{}\", but must be from 0 to {most}", excerpt(text));
    value.map(Some).ok_or_else(|| element.fault(misfit()))
}
