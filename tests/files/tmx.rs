use manopla::{Cell, Map, Pos, load_map, read_drawing, write_map};

use crate::{Workdir, assert_says, sample, sample_bytes, sample_text};

fn drawn(rows: &str) -> Map {
    read_drawing(rows.replace(' ', "\n").as_bytes()).unwrap()
}

#[test]
fn the_frozen_export_gives_back_its_map() {
    let map = load_map(sample("maps/export-1.tmx")).unwrap();
    assert_eq!(write_map(&map), sample_bytes("maps/version-2.map"));
}

#[test]
fn every_version_and_cell_comes_back_byte_for_byte() {
    let mut all = Map::empty_room();
    Pos::all().zip(Cell::all()).for_each(|(pos, cell)| all.set(pos, cell));
    all.title = " \"/><layer> &amp;\n\t".into();
    let dir = Workdir::new();
    for bytes in
        [sample_bytes("maps/version-0.map"), sample_bytes("maps/version-1.map"), write_map(&all)]
    {
        dir.write("a.map", &bytes);
        dir.run("convert a.map a&b.tmx").succeeds();
        dir.run("convert a&b.tmx b.map").succeeds();
        assert_eq!(dir.read("b.map"), bytes);
        assert!(dir.path("a&b.tileset.png").is_file());
    }
}

#[test]
fn a_foreign_map_gives_its_walls() {
    assert_eq!(load_map(sample("maps/foreign.tmx")).unwrap(), drawn("#### ..#. #..."));
}

/// Tiled 1.8.2 wrote the sample's six layers, each in another encoding and with one flipped tile.
#[test]
fn every_encoding_is_read() {
    let diagonal = drawn("#..... .#.... ..#... ...#.. ....#. .....#");
    assert_eq!(load_map(sample("maps/encodings.tmx")).unwrap(), diagonal);
}

#[test]
fn an_infinite_map_is_moved_onto_the_board() {
    let corner = drawn("###... #.#... ...... ...... ...... ......");
    assert_eq!(load_map(sample("maps/infinite.tmx")).unwrap(), corner);
}

#[test]
fn our_tiles_count_as_objects_and_from_a_tileset_file() {
    let (dir, text) = (Workdir::new(), sample_text("maps/export-1.tmx"));
    let (start, end) = (text.find("<tileset").unwrap(), text.find("<layer").unwrap());
    let apart =
        format!("{}<tileset firstgid=\"1\" source=\"t.tsx\"/>{}", &text[..start], &text[end..]);
    let wall = r#"<objectgroup><object gid="1" x="33" y="31"/></objectgroup></map>"#;
    let path = dir.write("a.tmx", apart.replace("</map>", wall));
    assert_says(&load_map(&path).unwrap_err().to_string(), "t.tsx: no such .tsx file");

    dir.write("t.tsx", &text[start..end]);
    let mut expected = load_map(sample("maps/version-2.map")).unwrap();
    expected.set(Pos::new(2, 1).unwrap(), Cell::Wall);
    assert_eq!(load_map(&path).unwrap(), expected);
}

#[test]
fn a_map_that_cannot_be_imported_says_what_it_needs() {
    let dir = Workdir::new();
    for (name, from, to, message) in [
        (
            "foreign",
            "Collision",
            "Trees",
            r#"named "walls" or "collision" (it has "Ground", "Trees")"#,
        ),
        ("foreign", "width=\"4\"", "width=\"40\"", "the map is 40x3, but must be at most 32x32"),
        ("foreign", "orthogonal", "isometric", "must be orthogonal"),
        ("foreign", "7,0,0,0", "7", "line 9, column 4: the layer has 9 tiles, but declares 12"),
        ("foreign", "0,9,0", "0,x,0", "\"x\" isn't a tile id"),
        ("encodings", "\"zlib\"", "\"gzip\"", "isn't whole gzip"),
        ("encodings", "\"zlib\"", "\"lzma\"", "\"lzma\" isn't gzip, zlib or zstd"),
        ("export-1", "\n0,", "\n999,", "tile 999, at (0, 0) of layer \"things\""),
        (
            "export-1",
            "\"manopla\" type=\"int\" value=\"1\"",
            "\"manopla\" value=\"2\"",
            "version 2 is newer",
        ),
    ] {
        let text = sample_text(&format!("maps/{name}.tmx")).replacen(from, to, 1);
        assert_says(&load_map(dir.write("a.tmx", text)).unwrap_err().to_string(), message);
    }
}
