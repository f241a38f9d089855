//! The most that a file may hold. Each limit is far above real use, and together they keep any
//! file from taking a gibibyte of memory.

const MIB: u64 = 1 << 20;

/// Bytes in a `.map` or its text form.
pub const MAP_BYTES: u64 = MIB;
/// Bytes in one of Tiled's files.
pub const TMX_BYTES: u64 = 8 * MIB;
/// Cells in all the layers of a `.tmx`, after decompression.
pub const TMX_TILES: usize = 1 << 20;
/// Tilesets in a `.tmx`.
pub const TMX_TILESETS: usize = 64;
/// Different templates that a `.tmx` uses.
pub const TMX_TEMPLATES: usize = 1024;
/// Bytes in one JSON or XML file of an adventure.
pub const ADVENTURE_BYTES: u64 = 128 * MIB;
/// Bytes in a pack, and in all its files once they are unpacked.
pub const PACK_BYTES: u64 = 128 * MIB;
/// Files and folders in a pack.
pub const PACK_FILES: usize = 10_000;
/// Bytes in a picture's file.
pub const PICTURE_BYTES: u64 = 32 * MIB;
/// Pixels along either side of a picture.
pub const PICTURE_SIDE: u32 = 4096;
/// Lists, objects or elements inside one another.
pub const NESTING: usize = 64;
/// Values in a JSON file.
pub const JSON_VALUES: usize = 8_000_000;
/// Elements and attributes in an XML file.
pub const XML_NODES: usize = 3_000_000;
/// Locations in an adventure, and entries in any other list.
pub const LOCATIONS: usize = 250_000;
/// Locations, exits, descriptions, endings, items, translations and aliases, taken together.
pub const RECORDS: usize = 2_500_000;
/// Fields of one location, exit, ending or item.
pub const FIELDS: usize = 1000;
/// Rules in an adventure.
pub const RULES: usize = 10_000;
/// Conditions or effects in one list.
pub const CLAUSES: usize = 1000;
/// Different maps in an adventure.
pub const MAPS: usize = 20_000;
/// Bytes in one of an adventure's texts.
pub const TEXT_BYTES: usize = 100_000;
/// Bytes in the name of a file, an item or an alias.
pub const NAME_BYTES: usize = 1000;
/// Languages of one text, and aliases of one item.
pub const VARIANTS: usize = 256;
/// Bytes in a map's title or author.
pub const LABEL_BYTES: usize = u16::MAX as usize;
/// Unreadable values in an adventure that is opened to be mended.
pub const UNREAD: usize = 1000;
