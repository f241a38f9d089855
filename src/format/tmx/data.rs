//! The tile ids of a layer, in each encoding that Tiled writes. Nothing is decompressed beyond the
//! size that the layer declares, and that size is limited.

use std::io::Read;
use std::str::FromStr;

use base64::prelude::{BASE64_STANDARD, Engine};
use byteorder::{ByteOrder, LittleEndian};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::format::error::{Fault, excerpt};
use crate::format::limits::TMX_TILES;
use crate::format::xml::Element;

/// The four high bits of an id flip or turn the tile.
const ID_BITS: u32 = 0x0fff_ffff;

/// A tile that is painted on a layer.
#[derive(Clone, Copy)]
pub struct Painted {
    pub x: i64,
    pub y: i64,
    pub id: u32,
}

/// Reads layers, and counts the cells in them.
#[derive(Default)]
pub struct Decoder {
    cells: usize,
}

impl Decoder {
    /// The painted tiles of a `<layer>`, which in an infinite map come in chunks.
    pub fn layer(&mut self, layer: &Element) -> Result<Vec<Painted>, Fault> {
        let data =
            layer.named("data").next().ok_or_else(|| layer.fault("this layer has no <data>"))?;
        let mut blocks: Vec<_> = data.named("chunk").map(|chunk| (chunk, chunk)).collect();
        if blocks.is_empty() && !(data.text.is_empty() && data.children.is_empty()) {
            blocks.push((layer, data));
        }
        let mut painted = Vec::new();
        for (frame, content) in blocks {
            let corner = |axis| frame.attribute(axis).map_or(Ok(0), |_| number::<i32>(frame, axis));
            let (left, top) = (i64::from(corner("x")?), i64::from(corner("y")?));
            let width = usize::from(number::<u16>(frame, "width")?);
            let count = width * usize::from(number::<u16>(frame, "height")?);
            self.cells = self.cells.saturating_add(count);
            if self.cells > TMX_TILES {
                return Err(frame.fault(format!("too many tiles: the limit is {TMX_TILES}")));
            }
            let ids = ids(data, content, count).map_err(|cause| content.fault(cause))?;
            let tiles = ids.into_iter().enumerate().map(|(index, id)| Painted {
                x: left + (index % width) as i64,
                y: top + (index / width) as i64,
                id: id & ID_BITS,
            });
            painted.extend(tiles.filter(|tile| tile.id != 0));
        }
        Ok(painted)
    }
}

/// The tiles that stand on an `<objectgroup>`, each in the cell that its middle is in.
pub fn objects(group: &Element, map: &Element) -> Result<Vec<Painted>, Fault> {
    let tiles = group.named("object").filter(|object| object.attribute("gid").is_some());
    let painted = tiles.map(|object| {
        // An object's place is its bottom left corner.
        let x = number::<f64>(object, "x")? / number::<f64>(map, "tilewidth")? + 0.5;
        let y = number::<f64>(object, "y")? / number::<f64>(map, "tileheight")? - 0.5;
        let [x, y] = [x, y].map(|cell| i64::from(cell.floor() as i32));
        Ok(Painted { x, y, id: number::<u32>(object, "gid")? & ID_BITS })
    });
    painted.collect()
}

pub fn number<T: FromStr>(element: &Element, attribute: &str) -> Result<T, Fault> {
    let tag = excerpt(element.name);
    let text = element.attribute(attribute);
    let text = text.ok_or_else(|| element.fault(format!("<{tag}> has no {attribute}")))?;
    (text.trim().parse().ok()).ok_or_else(|| {
        element.fault(format!("the {attribute} of <{tag}> can't be \"{}\"", excerpt(text)))
    })
}

fn ids(data: &Element, content: &Element, count: usize) -> Result<Vec<u32>, String> {
    let id = |text: &str| {
        text.trim().parse().map_err(|_| format!("\"{}\" isn't a tile id", excerpt(text)))
    };
    let setting = |name| data.attribute(name).unwrap_or_default().trim().to_lowercase();
    let ids = match setting("encoding").as_str() {
        "" => content.named("tile").map(|tile| id(tile.attribute("gid").unwrap_or("0"))).collect(),
        "csv" => content.text.trim().split_terminator(',').map(id).collect(),
        "base64" => binary(&content.text, &setting("compression"), count),
        other => Err(format!("the encoding \"{}\" isn't csv or base64", excerpt(other))),
    }?;
    match ids.len() {
        found if found == count => Ok(ids),
        found if found > count => {
            Err(format!("the layer has more than the {count} tiles that it declares"))
        }
        found => Err(format!("the layer has {found} tiles, but declares {count}")),
    }
}

fn binary(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let packed = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
    let packed = packed.map_err(|error| format!("the layer isn't base64: {error}"))?;
    let broken =
        |error: &dyn std::fmt::Display| format!("the layer isn't whole {compression}: {error}");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|error| broken(&error))?),
        other => {
            return Err(format!("the compression \"{}\" isn't gzip, zlib or zstd", excerpt(other)));
        }
    };
    let mut bytes = Vec::new();
    let one_too_many = (count + 1) * size_of::<u32>();
    reader.take(one_too_many as u64).read_to_end(&mut bytes).map_err(|error| broken(&error))?;
    Ok(bytes.chunks_exact(size_of::<u32>()).map(LittleEndian::read_u32).collect())
}
