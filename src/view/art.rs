//! The sprite sheets, decoded on first use. `docs/art.md` gives their layout.

use std::sync::{Arc, OnceLock};

use image::RgbaImage;
use include_dir::{Dir, include_dir};

use super::font::Font;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/art");

/// Pixels along the side of a cell.
pub const CELL_PIXELS: i32 = 16;

/// How many wall tilesets there are, and as many of floor.
pub const TILESETS: u8 = 6;

/// How many colours each tileset has.
pub const COLOURS: u8 = 6;

/// Decoded pixels with straight alpha. Clones share them.
pub type Picture = Arc<RgbaImage>;

/// One PNG file of the game's art.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sheet {
    Walls(u8),
    Floors(u8),
    Things,
    Props,
    Scenery,
    Chasms,
    Actors,
    Bosses,
    Portraits,
    Font,
    Frame,
    Logo,
    Icon,
    Scene,
    Dark,
    Death,
    End,
}

impl Sheet {
    pub fn all() -> impl Iterator<Item = Self> {
        use Sheet::*;
        let tilesets = (0..TILESETS).flat_map(|tileset| [Walls(tileset), Floors(tileset)]);
        tilesets.chain([
            Things, Props, Scenery, Chasms, Actors, Bosses, Portraits, Font, Frame, Logo, Icon,
            Scene, Dark, Death, End,
        ])
    }

    pub fn file_name(self) -> String {
        match self {
            Self::Walls(tileset) => format!("walls-{tileset}.png"),
            Self::Floors(tileset) => format!("floors-{tileset}.png"),
            _ => format!("{self:?}.png").to_lowercase(),
        }
    }

    fn built_in(self) -> RgbaImage {
        let file = BUILT_IN.get_file(self.file_name());
        let decoded = file.and_then(|file| image::load_from_memory(file.contents()).ok());
        decoded.map_or_else(|| RgbaImage::new(1, 1), image::DynamicImage::into_rgba8)
    }
}

/// A full set of sheets: the built-in ones, except where an adventure replaces them.
#[derive(Clone, Debug)]
pub struct Art {
    sheets: Vec<(Sheet, OnceLock<Picture>)>,
    font: OnceLock<Font>,
    silhouettes: OnceLock<Picture>,
}

impl Default for Art {
    fn default() -> Self {
        Self {
            sheets: Sheet::all().map(|sheet| (sheet, OnceLock::new())).collect(),
            font: OnceLock::new(),
            silhouettes: OnceLock::new(),
        }
    }
}

impl Art {
    pub fn sheet(&self, sheet: Sheet) -> &Picture {
        self.sheets[self.slot(sheet)].1.get_or_init(|| Arc::new(sheet.built_in()))
    }

    pub fn font(&self) -> &Font {
        self.font.get_or_init(|| Font::measure(self.sheet(Sheet::Font)))
    }

    /// The actors' sheet in plain white.
    pub fn silhouettes(&self) -> &Picture {
        self.silhouettes.get_or_init(|| {
            let mut sheet = RgbaImage::clone(self.sheet(Sheet::Actors));
            sheet.pixels_mut().for_each(|pixel| pixel.0[..3].fill(u8::MAX));
            Arc::new(sheet)
        })
    }

    /// Uses `picture` for `sheet`. It must be the size of the built-in one, which is the error if not.
    pub fn replace(&mut self, sheet: Sheet, picture: RgbaImage) -> Result<(), (u32, u32)> {
        let size = self.sheet(sheet).dimensions();
        if picture.dimensions() != size {
            return Err(size);
        }
        let slot = self.slot(sheet);
        self.sheets[slot].1 = Arc::new(picture).into();
        self.font.take();
        self.silhouettes.take();
        Ok(())
    }

    fn slot(&self, sheet: Sheet) -> usize {
        self.sheets.iter().position(|&(held, _)| held == sheet).unwrap_or_default()
    }
}
