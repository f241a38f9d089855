//! The tile ids of a layer, in each encoding that Tiled writes. Nothing is decompressed beyond the
//! size that the layer declares, and that size is limited.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use byteorder::{ByteOrder, LittleEndian};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::document::{number, optional, parse};
use super::tileset::ID_BITS;
use crate::format::error::{Fault, excerpt};
use crate::format::limits::TMX_TILES;
use crate::format::xml::Element;

/// Counts the cells of all the layers and shapes that are read.
#[derive(Default)]
pub struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, cells: usize, on: &Element) -> Result<(), Fault> {
        self.0 = self.0.saturating_add(cells);
        if self.0 > TMX_TILES {
            return Err(on.fault(tr!("too many tiles: the limit is {0}", TMX_TILES)));
        }
        Ok(())
    }
}

/// The place and id of each painted tile of a `<layer>`. In an infinite map they come in chunks.
pub fn tiles(layer: &Element, budget: &mut Budget) -> Result<Vec<([i32; 2], u32)>, Fault> {
    let data =
        layer.named("data").next().ok_or_else(|| layer.fault(tr!("this layer has no <data>")))?;
    let mut blocks: Vec<_> = data.named("chunk").map(|chunk| (chunk, chunk)).collect();
    if blocks.is_empty() && !(data.text.is_empty() && data.children.is_empty()) {
        blocks.push((layer, data));
    }
    let mut painted = Vec::new();
    for (frame, content) in blocks {
        let corner = |axis| optional::<i32>(frame, axis).map(Option::unwrap_or_default);
        let (left, top) = (corner("x")?, corner("y")?);
        let width = usize::from(number::<u16>(frame, "width")?);
        let count = width * usize::from(number::<u16>(frame, "height")?);
        budget.spend(count, frame)?;
        let ids = ids(data, content, count).map_err(|cause| content.fault(cause))?;
        let tiles = ids.into_iter().enumerate().filter(|(_, id)| id & ID_BITS != 0);
        painted.extend(tiles.map(|(index, id)| {
            let (x, y) = ((index % width) as i32, (index / width) as i32);
            ([left.saturating_add(x), top.saturating_add(y)], id)
        }));
    }
    Ok(painted)
}

fn ids(data: &Element, content: &Element, count: usize) -> Result<Vec<u32>, String> {
    let id = |text: &str| parse(text).ok_or_else(|| tr!("\"{0}\" isn't a tile id", excerpt(text)));
    let setting = |name| data.attribute(name).unwrap_or_default().trim().to_lowercase();
    let ids = match setting("encoding").as_str() {
        "" => content.named("tile").map(|tile| id(tile.attribute("gid").unwrap_or("0"))).collect(),
        "csv" => content.text.trim().split_terminator(',').map(id).collect(),
        "base64" => binary(&content.text, &setting("compression"), count),
        other => Err(tr!("the encoding \"{0}\" isn't csv or base64", excerpt(other))),
    }?;
    match ids.len() {
        found if found == count => Ok(ids),
        found if found > count => {
            Err(tr!("the layer has more than the {0} tiles that it declares", count))
        }
        found => Err(tr!("the layer has {0} tiles, but declares {1}", found, count)),
    }
}

fn binary(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let packed = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
    let packed = packed.map_err(|error| tr!("the layer isn't base64: {0}", error))?;
    let broken =
        |error: &dyn std::fmt::Display| tr!("the layer isn't whole {0}: {1}", compression, error);
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|error| broken(&error))?),
        other => {
            return Err(tr!("the compression \"{0}\" isn't gzip, zlib or zstd", excerpt(other)));
        }
    };
    let mut bytes = Vec::new();
    let one_too_many = (count + 1) * size_of::<u32>();
    reader.take(one_too_many as u64).read_to_end(&mut bytes).map_err(|error| broken(&error))?;
    Ok(bytes.chunks_exact(size_of::<u32>()).map(LittleEndian::read_u32).collect())
}
