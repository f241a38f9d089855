//! A map from Tiled, read into cells. One painted with our tileset gives every cell; any other
//! gives its walls.
//!
//! The `tiled` crate reads no JSON, needs every tileset's file and has no limits, so it isn't used.

use std::collections::HashSet;
use std::path::Path;

use super::data::{self, Budget};
use super::document::{self, Result, flag, name, number, property, whole_property};
use super::layers::{self, Layer, Role};
use super::object::{Object, Point};
use super::plan::{Area, Plan};
use super::tileset::{Files, Tile, Tilesets};
use super::{VERSION, property as names};
use crate::format::disk::folder_of;
use crate::format::error::{Fault, excerpt};
use crate::format::limits::{LABEL_BYTES, TMX_BYTES};
use crate::format::xml::Element;
use crate::format::{self, read_limited};
use crate::model::{Cell, Map, Style};

/// Reads a map's file. `walls` names the layers in which any tile is a wall; with none, the map
/// itself has to say.
pub fn load(path: &Path, walls: &[String]) -> format::Result<Plan> {
    read(&read_limited(path, TMX_BYTES)?, folder_of(path), walls).map_err(|it| it.in_file(path))
}

pub fn read(bytes: &[u8], folder: &Path, walls: &[String]) -> format::Result<Plan> {
    document::read(bytes, |top| plan(top, folder, walls))
}

fn plan(top: &Element, folder: &Path, walls: &[String]) -> Result<Plan> {
    let is_export = check_kind(top)?;
    let size = [number::<u32>(top, "width")?, number::<u32>(top, "height")?];
    let mut files = Files::new(is_export);
    let tilesets = files.tilesets(top, folder)?;
    let is_ours = tilesets.have_cells();
    let mut reader = Reader { top, folder, tilesets, files, budget: Budget::default() };
    let layers = layers::of(top, walls)?;

    let mut plan = Plan::new(dressed(top)?, size, flag(top, "infinite") == Some(true));
    plan.layers = layers.iter().map(|it| (name(it.element).to_owned(), it.is_walls)).collect();
    if let Some(unknown) = walls.iter().find(|wanted| !has_layer(top, wanted)) {
        let (unknown, layers) = (excerpt(unknown), plan.list_layers());
        return Err(top.fault(tr!("no layer is called \"{0}\": the map has {1}", unknown, layers)));
    }
    if is_ours {
        reader.our_cells(&layers, !walls.is_empty(), &mut plan)?;
    } else if layers.iter().any(|layer| layer.is_walls) {
        for layer in &layers {
            if layer.is_walls {
                plan.add_walls(reader.painted(layer)?.into_iter().map(|it| it.at));
            } else if walls.is_empty() && layer.role >= Role::Trimming {
                plan.notes.push(tr!("layer {0} wasn't taken for walls", quoted(layer)));
            }
        }
    } else {
        reader.unnamed_walls(&layers, &mut plan)?;
    }
    Ok(plan)
}

/// Refuses what isn't a map that we can read, and says whether we exported it.
fn check_kind(top: &Element) -> Result<bool> {
    if top.is("tileset") || top.is("template") {
        return Err(top.fault(tr!("this is a {0}: open the map that uses it", top.name)));
    }
    if !top.is("map") {
        return Err(top.fault(tr!("expected <map>, but found <{0}>", excerpt(top.name))));
    }
    if let Some(other) =
        top.attribute("orientation").filter(|it| !it.trim().eq_ignore_ascii_case("orthogonal"))
    {
        return Err(top.fault(tr!("the map is {0}, but must be orthogonal", excerpt(other))));
    }
    let version = whole_property(top, names::VERSION, u32::MAX)?;
    if let Some(version) = version.filter(|&version| version > VERSION) {
        return Err(top.fault(tr!(
            "export version {0} is newer than {1}, the last that this program reads",
            version,
            VERSION
        )));
    }
    Ok(version.is_some())
}

fn has_layer(parent: &Element, wanted: &str) -> bool {
    let mut layers = ["layer", "objectgroup", "group"].into_iter().flat_map(|it| parent.named(it));
    layers.any(|layer| layers::is_called(layer, wanted) || has_layer(layer, wanted))
}

fn quoted(layer: &Layer) -> String {
    format!("\"{}\"", excerpt(name(layer.element)))
}

/// A tile, or a part of a shape, in the cell where Tiled shows it.
struct Painted {
    at: [i32; 2],
    id: u32,
    cell: Option<Cell>,
    is_solid: bool,
}

impl Painted {
    const fn new(at: [i32; 2], Tile { id, cell, is_solid, .. }: Tile) -> Self {
        Self { at, id, cell, is_solid }
    }
}

struct Reader<'a> {
    top: &'a Element<'a>,
    folder: &'a Path,
    tilesets: Tilesets,
    files: Files,
    budget: Budget,
}

impl Reader<'_> {
    fn our_cells(&mut self, layers: &[Layer], is_chosen: bool, plan: &mut Plan) -> Result<()> {
        for layer in layers {
            let is_forced = layer.is_walls && is_chosen;
            if layer.is_hidden && layer.role != Role::Collision && !is_forced {
                plan.notes.push(tr!("layer {0} is hidden, and was left out", quoted(layer)));
                continue;
            }
            for Painted { at: [x, y], id, cell, .. } in self.painted(layer)? {
                let cell = cell.filter(|_| !is_forced).or(layer.is_walls.then_some(Cell::Wall));
                let cell = cell.ok_or_else(|| {
                    let name = quoted(layer);
                    layer.element.fault(tr!(
                        "tile {0}, at ({1}, {2}) of layer {3}, isn't one of Manopla's",
                        id,
                        x,
                        y,
                        name
                    ))
                })?;
                plan.cells.push(([x, y], cell));
            }
        }
        Ok(())
    }

    /// Finds the walls of a map that has no layer named for them, if it can mean only one thing.
    fn unnamed_walls(&mut self, layers: &[Layer], plan: &mut Plan) -> Result<()> {
        let shown: Vec<_> = layers.iter().filter(|it| it.has_tiles() && !it.is_hidden).collect();
        let (mut walls, mut note) =
            (Vec::new(), tr!("the tiles that the tileset marks as solid").into());
        if self.tilesets.have_solids() {
            for layer in &shown {
                walls.extend(self.painted(layer)?.iter().filter(|it| it.is_solid).map(|it| it.at));
            }
        }
        if let ([only], true) = (&shown[..], walls.is_empty()) {
            let painted = self.painted(only)?;
            let area = Area::around(painted.iter().map(|it| it.at));
            let mut rim = painted.iter().filter(|it| area.is_on_rim(it.at)).map(|it| it.id);
            let ids: HashSet<_> = painted.iter().map(|it| it.id).collect();
            if (painted.len() as u64) < area.count() && only.role != Role::Floor {
                walls.extend(painted.iter().map(|it| it.at));
                note = tr!("the tiles of its only layer, {0}", quoted(only));
            } else if let Some(id) =
                rim.next().filter(|&id| ids.len() == 2 && rim.all(|it| it == id))
            {
                walls.extend(painted.iter().filter(|it| it.id == id).map(|it| it.at));
                note = tr!("tile {0}, which runs round the edge", id);
            }
        }
        plan.lacks_walls = walls.is_empty();
        plan.notes.extend((!walls.is_empty()).then(|| tr!("the walls are {0}", note)));
        plan.add_walls(walls.into_iter());
        Ok(())
    }

    fn painted(&mut self, layer: &Layer) -> Result<Vec<Painted>> {
        if !layer.has_tiles() {
            return self.objects(layer);
        }
        let cell = if layer.offset == [0.0; 2] { [1.0; 2] } else { self.cell()? };
        let shift = [0, 1].map(|axis| (layer.offset[axis] / cell[axis] + 0.5).floor() as i32);
        let tiles = data::tiles(layer.element, &mut self.budget)?.into_iter().map(|(at, id)| {
            let at = [0, 1].map(|axis| at[axis].saturating_add(shift[axis]));
            Painted::new(at, self.tilesets.tile(id))
        });
        Ok(tiles.collect())
    }

    fn objects(&mut self, layer: &Layer) -> Result<Vec<Painted>> {
        let mut painted = Vec::new();
        for element in layer.element.named("object") {
            let template = element.attribute("template").map(|source| {
                let template = self.files.template(self.folder, source);
                template.map_err(|error| element.fault(tr!("its template {0}", error)))
            });
            let template: Object = template.transpose()?.unwrap_or_default();
            let mut object = template.overridden(element, &self.tilesets)?;
            object.place = [0, 1].map(|axis| object.place[axis] + layer.offset[axis]);
            let tile = object.tile.unwrap_or_default();
            if object.is_hidden && layer.role != Role::Collision {
                continue;
            } else if layer.is_walls && tile.cell.is_none() {
                let cover = object.cover(self.cell()?, &mut self.budget, element)?;
                painted.extend(cover.into_iter().map(|at| Painted::new(at, tile)));
            } else if object.tile.is_some() {
                painted.push(Painted::new(object.middle(self.cell()?), tile));
            }
        }
        Ok(painted)
    }

    /// The size of a cell, in pixels.
    fn cell(&self) -> Result<Point> {
        let size = [number(self.top, "tilewidth")?, number(self.top, "tileheight")?];
        let is_sound = size.iter().all(|&side: &f64| side > 0.0);
        is_sound.then_some(size).ok_or_else(|| self.top.fault(tr!("the map's tiles have no size")))
    }
}

/// A map of solid wall, with all that the properties say.
fn dressed(top: &Element) -> Result<Map> {
    let style = |both: [&str; 2]| {
        let [tileset, colour] = both.map(|name| whole_property(top, name, 15));
        Ok::<_, Fault>(Style::new(tileset?.unwrap_or(0) as u8, colour?.unwrap_or(0) as u8))
    };
    let label = |name| match property(top, name) {
        Some((element, text)) if text.len() > LABEL_BYTES => Err(element.fault(tr!(
            "the {0} is too long: the limit is {1} bytes",
            name,
            LABEL_BYTES
        ))),
        found => Ok(found.map_or("", |(_, text)| text).to_owned()),
    };
    let mut map = Map::filled(Cell::Wall);
    (map.wall_style, map.floor_style) = (style(names::WALLS)?, style(names::FLOOR)?);
    (map.title, map.author) = (label(names::TITLE)?, label(names::AUTHOR)?);
    map.origin.classic = whole_property(top, names::CLASSIC, 1)?.map(|version| version as u8);
    let flags = property(top, names::FLAGS).filter(|_| property(top, names::VERSION).is_some());
    map.origin.flags =
        flags.and_then(|(_, text)| text.trim().parse::<i32>().ok()).unwrap_or(0) as u32;
    Ok(map)
}
