//! Tiled's maps. Each tile that we export says which cell it is, so importing reads cells and never
//! pictures, and the wall and floor variants are derived again.

mod data;
mod document;
mod import;
mod layers;
mod object;
mod plan;
mod tileset;

pub use document::is_from_tiled;
pub use import::load;
#[cfg(test)]
pub use import::read;
pub use plan::{Area, Plan};

use super::encoding;
use super::xml::{self, Element, escape};
use crate::model::{Cell, Grid, Map, SIZE};

/// Version 1 has only the cells of the first release, and is written whenever they are enough.
const VERSION: u32 = 2;

/// The names of our custom properties: the last is a tile's, and the others are the map's.
mod property {
    pub const VERSION: &str = "manopla";
    pub const TITLE: &str = "title";
    pub const AUTHOR: &str = "author";
    pub const WALLS: [&str; 2] = ["wall tileset", "wall colour"];
    pub const FLOOR: [&str; 2] = ["floor tileset", "floor colour"];
    pub const CLASSIC: &str = "classic version";
    pub const FLAGS: &str = "flags";
    pub const OF_MAP: [&str; 9] =
        [VERSION, TITLE, AUTHOR, WALLS[0], WALLS[1], FLOOR[0], FLOOR[1], CLASSIC, FLAGS];
    pub const CELL: &str = "manopla cell";
}

/// How a map looks, as tiles of one picture.
pub struct Drawing {
    /// The picture's file, beside the TMX.
    pub image: String,
    /// Pixels along the side of a tile.
    pub tile_size: u32,
    pub columns: u32,
    /// What each tile of the picture stands for, in reading order.
    pub tiles: Vec<Cell>,
    /// The index in `tiles` of each cell's wall or floor.
    pub ground: Grid<Option<usize>>,
    /// The index of whatever is drawn over that.
    pub things: Grid<Option<usize>>,
}

pub fn write(map: &Map, drawing: &Drawing) -> String {
    let (size, columns) = (drawing.tile_size, drawing.columns);
    let rows = (drawing.tiles.len() as u32).div_ceil(columns);
    let (image, width, height) = (escape(&drawing.image), columns * size, rows * size);
    let (count, properties) = (columns * rows, properties(map));
    let tiles: String =
        drawing.tiles.iter().enumerate().map(|(id, &cell)| tile(id, cell)).collect();
    let layers = layer(1, "ground", &drawing.ground) + &layer(2, "things", &drawing.things);
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{SIZE}" height="{SIZE}" tilewidth="{size}" tileheight="{size}" infinite="0" nextlayerid="3" nextobjectid="1">
 <properties>
{properties} </properties>
 <tileset firstgid="1" name="manopla" tilewidth="{size}" tileheight="{size}" tilecount="{count}" columns="{columns}">
  <image source="{image}" width="{width}" height="{height}"/>
{tiles} </tileset>
{layers}</map>
"#
    )
}

/// Whether `bytes` are a map from Tiled with anything in it that [`write`] wouldn't write again.
pub fn holds_more_than_an_export(bytes: &[u8]) -> bool {
    let Ok(text) = encoding::decode(bytes.into()) else { return false };
    let Ok(top) = xml::parse(&text) else { return false };
    let is_one_of = |element: &Element, names: &[&str]| {
        element.attribute("name").is_some_and(|name| names.contains(&name))
    };
    let is_exported = |part: &Element| match part.name {
        "properties" => part.children.iter().all(|it| is_one_of(it, &property::OF_MAP)),
        "tileset" => is_one_of(part, &["manopla"]),
        "layer" => is_one_of(part, &["ground", "things"]),
        name => name == "editorsettings",
    };
    top.named("properties").next().is_none() || !top.children.iter().all(is_exported)
}

fn properties(map: &Map) -> String {
    let version = if map.is_original() { 1 } else { VERSION };
    let mut numbers = vec![(property::VERSION, version as i32)];
    for (names, style) in [(property::WALLS, map.wall_style), (property::FLOOR, map.floor_style)] {
        numbers.extend(names.into_iter().zip([style.tileset().into(), style.colour().into()]));
    }
    numbers.extend(map.origin.classic.map(|version| (property::CLASSIC, version.into())));
    // Tiled's integers are signed.
    numbers.extend((map.origin.flags != 0).then_some((property::FLAGS, map.origin.flags as i32)));

    let numbers = (numbers.into_iter()).map(|(name, value)| {
        format!("  <property name=\"{name}\" type=\"int\" value=\"{value}\"/>\n")
    });
    let labels =
        [(property::TITLE, &map.title), (property::AUTHOR, &map.author)].map(|(name, value)| {
            format!("  <property name=\"{name}\" value=\"{}\"/>\n", escape(value))
        });
    numbers.chain(labels).collect()
}

/// The type is only a label for whoever paints in Tiled.
fn tile(id: usize, cell: Cell) -> String {
    let (label, name, byte) = (escape(&format!("{cell:?}")), property::CELL, cell.byte());
    format!(
        "  <tile id=\"{id}\" type=\"{label}\"><properties>\
         <property name=\"{name}\" type=\"int\" value=\"{byte}\"/></properties></tile>\n"
    )
}

fn layer(id: u32, name: &str, tiles: &Grid<Option<usize>>) -> String {
    let ids: Vec<_> =
        tiles.iter().map(|(_, tile)| tile.map_or(0, |it| it + 1).to_string()).collect();
    let rows = ids.chunks(SIZE).map(|row| row.join(",")).collect::<Vec<_>>().join(",\n");
    format!(
        " <layer id=\"{id}\" name=\"{name}\" width=\"{SIZE}\" height=\"{SIZE}\">\n  \
         <data encoding=\"csv\">\n{rows}\n</data>\n </layer>\n"
    )
}
