//! Tiled as an outside judge of the TMX export. These need `tiled` and `tmxrasterizer`:
//! `cargo test --test tiled -- --ignored`.

use std::fs;
use std::path::Path;
use std::process::Command;

use manopla::{Cell, Map, Pos, Style, load_map, write_map};
use tempfile::TempDir;

const MANOPLA: &str = env!("CARGO_BIN_EXE_manopla");

fn run(folder: &Path, program: &str, arguments: &str) {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(folder).env("QT_QPA_PLATFORM", "offscreen");
    let output = command.env("XDG_CONFIG_HOME", folder).output().expect("Tiled is installed");
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
}

/// A folder for each of several maps, with it as `a.map` and its export as `a.tmx`.
fn exports() -> impl Iterator<Item = TempDir> {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/maps");
    let samples =
        ["version-1.map", "version-2.map"].map(|name| load_map(samples.join(name)).unwrap());
    let every_cell = (0..6).map(|tileset| {
        let mut map = Map::empty_room();
        let cells = Cell::all().flat_map(|cell| [cell, Cell::Door, Cell::Floor, Cell::Wall, cell]);
        Pos::all().skip(tileset.into()).zip(cells).for_each(|(pos, cell)| map.set(pos, cell));
        (map.wall_style, map.floor_style) =
            (Style::new(tileset, tileset), Style::new(tileset, 15 - tileset));
        (map.title, map.author) = (" <Año> \"1\" & ".into(), "two\n\tlines ".into());
        map
    });
    samples.into_iter().chain(every_cell).map(|map| {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("a.map"), write_map(&map)).unwrap();
        run(folder.path(), MANOPLA, "convert a.map a.tmx");
        folder
    })
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_the_export_as_we_do() {
    for folder in exports() {
        run(folder.path(), MANOPLA, "convert a.map ours.png");
        run(folder.path(), "tmxrasterizer", "a.tmx theirs.png");
        let [ours, theirs] = ["ours.png", "theirs.png"]
            .map(|name| image::open(folder.path().join(name)).unwrap().into_rgba8());
        assert_eq!(ours.dimensions(), theirs.dimensions());
        for (x, y, pixel) in ours.enumerate_pixels() {
            assert_eq!(pixel, theirs.get_pixel(x, y), "at ({x}, {y})");
        }
    }
}

#[test]
#[ignore = "needs Tiled"]
fn a_map_that_tiled_saves_again_comes_back_byte_for_byte() {
    for folder in exports() {
        run(folder.path(), "tiled", "--export-map tmx a.tmx b.tmx");
        run(folder.path(), MANOPLA, "convert b.tmx b.map");
        let [before, after] =
            ["a.map", "b.map"].map(|name| fs::read(folder.path().join(name)).unwrap());
        assert_eq!(before, after);
    }
}
