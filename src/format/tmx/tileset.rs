//! What each tile of a map means and how it is placed, and the other files that say so.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::document::{self, Result, flag, name, number, optional, properties, whole_property};
use super::layers::Role;
use super::object::{Object, Point};
use super::property;
use crate::format::disk::folder_of;
use crate::format::limits::{TMX_BYTES, TMX_TEMPLATES, TMX_TILESETS};
use crate::format::xml::Element;
use crate::format::{self, Error, read_limited};
use crate::model::Cell;

/// The four high bits of an id flip or turn the tile.
pub const ID_BITS: u32 = 0x0fff_ffff;

#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub id: u32,
    /// The cell that it stands for, if it is one of ours.
    pub cell: Option<Cell>,
    /// Whether it isn't ours, and its tileset says that it blocks the way.
    pub is_solid: bool,
    pub placing: Placing,
}

/// How a tileset's tiles stand when they are objects.
#[derive(Clone, Copy)]
pub struct Placing {
    pub size: [Option<f64>; 2],
    /// The point of the tile that an object's place refers to, in shares of its size.
    pub anchor: Point,
    pub offset: Point,
}

impl Default for Placing {
    fn default() -> Self {
        Self { size: [None; 2], anchor: [0.0, 1.0], offset: [0.0; 2] }
    }
}

#[derive(Default)]
struct Tileset {
    placing: Placing,
    /// Only the tiles that are ours or solid.
    tiles: HashMap<u32, (Option<Cell>, bool)>,
}

/// A map's or a template's tilesets, by their first id.
pub struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    pub fn tile(&self, id: u32) -> Tile {
        let id = id & ID_BITS;
        let Some((first, set)) = self.0.range(..=id).next_back() else {
            return Tile { id, ..Tile::default() };
        };
        let (cell, is_solid) = set.tiles.get(&(id - first)).copied().unwrap_or_default();
        Tile { id, cell, is_solid, placing: set.placing }
    }

    pub fn have_cells(&self) -> bool {
        self.0.values().any(|set| set.tiles.values().any(|(cell, _)| cell.is_some()))
    }

    pub fn have_solids(&self) -> bool {
        self.0.values().any(|set| set.tiles.values().any(|&(_, is_solid)| is_solid))
    }
}

/// The tilesets and templates that a map refers to, each read once.
pub struct Files {
    /// Only a map of ours can't do without its tilesets.
    needs_tilesets: bool,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Object>,
    bytes: u64,
}

impl Files {
    pub fn new(needs_tilesets: bool) -> Self {
        Self { needs_tilesets, tilesets: HashMap::new(), templates: HashMap::new(), bytes: 0 }
    }

    pub fn tilesets(&mut self, owner: &Element, folder: &Path) -> Result<Tilesets> {
        let mut sets = BTreeMap::new();
        for (index, element) in owner.named("tileset").enumerate() {
            if index == TMX_TILESETS {
                return Err(element.fault(tr!("too many tilesets: the limit is {0}", TMX_TILESETS)));
            }
            let set = match element.attribute("source").map(|it| self.tileset(folder, it)) {
                None => Rc::new(tileset(element)?),
                Some(Err(error)) if self.needs_tilesets => {
                    return Err(element.fault(tr!("its tileset {0}", error)));
                }
                Some(set) => set.unwrap_or_default(),
            };
            sets.insert(number(element, "firstgid")?, set);
        }
        Ok(Tilesets(sets))
    }

    pub fn template(&mut self, folder: &Path, source: &str) -> format::Result<Object> {
        let path = find(folder, source)?;
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        if self.templates.len() == TMX_TEMPLATES {
            return Err(Error::new(tr!("is one too many: the limit is {0}", TMX_TEMPLATES)));
        }
        let object = document::read(&self.read(&path)?, |top| {
            let tilesets = self.tilesets(top, folder_of(&path))?;
            let object =
                top.named("object").next().ok_or_else(|| top.fault(tr!("it has no object")))?;
            Object::default().overridden(object, &tilesets)
        });
        let object = object.map_err(|error| error.in_file(source))?;
        self.templates.insert(path, object.clone());
        Ok(object)
    }

    fn tileset(&mut self, folder: &Path, source: &str) -> format::Result<Rc<Tileset>> {
        let path = find(folder, source)?;
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(Rc::clone(known));
        }
        let set = document::read(&self.read(&path)?, tileset).map_err(|it| it.in_file(source))?;
        Ok(Rc::clone(self.tilesets.entry(path).or_insert(Rc::new(set))))
    }

    fn read(&mut self, path: &Path) -> format::Result<Vec<u8>> {
        if self.bytes >= TMX_BYTES * TMX_TILESETS as u64 {
            return Err(Error::new(tr!("the map's files are too large together")).in_file(path));
        }
        read_limited(path, TMX_BYTES).inspect(|bytes| self.bytes += bytes.len() as u64)
    }
}

fn find(folder: &Path, source: &str) -> format::Result<PathBuf> {
    let path = folder.join(source.trim().replace('\\', "/"));
    let kind = format::extension(&path);
    let is_usable = ["tsx", "tsj", "tx", "tj", "json", "xml"].contains(&&*kind) && path.is_file();
    let missing = || Error::new(tr!("no such .{0} file", kind)).in_file(source);
    is_usable.then_some(path).ok_or_else(missing)
}

fn tileset(top: &Element) -> Result<Tileset> {
    let mut tiles = HashMap::new();
    for tile in top.named("tile") {
        let cell = whole_property(tile, property::CELL, u8::MAX.into())?.map(|byte| {
            Cell::from_byte(byte as u8).ok_or_else(|| tile.fault(tr!("{0} isn't a cell", byte)))
        });
        let is_wall = |name: &str| Role::of(name) >= Role::Walls;
        let is_solid = cell.is_none()
            && (["type", "class"].iter().filter_map(|it| tile.attribute(it)).any(is_wall)
                || properties(tile).any(|it| flag(it, "value") == Some(true) && is_wall(name(it)))
                || tile.named("objectgroup").any(|shapes| shapes.named("object").next().is_some()));
        if cell.is_some() || is_solid {
            tiles.insert(number(tile, "id")?, (cell.transpose()?, is_solid));
        }
    }
    let alignment = top.attribute("objectalignment").map(str::to_lowercase);
    let alignment = alignment.filter(|it| it != "unspecified").unwrap_or("bottomleft".into());
    let anchor = [["left", "right"], ["top", "bottom"]].map(|ends| {
        ends.iter().position(|end| alignment.contains(end)).map_or(0.5, |end| end as f64)
    });
    let shift = top.named("tileoffset").next();
    let offset = |axis| shift.and_then(|it| optional(it, axis).ok()?).unwrap_or(0.0);
    let size = ["tilewidth", "tileheight"].map(|side| optional(top, side).ok().flatten());
    Ok(Tileset { placing: Placing { size, anchor, offset: ["x", "y"].map(offset) }, tiles })
}
