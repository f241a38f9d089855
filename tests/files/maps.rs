use manopla::{
    Cell, Map, Pos, Style, load_map, read_drawing, read_map, save_map, write_drawing, write_map,
};

use crate::{Workdir, assert_says, sample, sample_bytes, sample_text, utf16};

#[test]
fn each_version_opens_and_writes_the_same_bytes() {
    let drawn = load_map(sample("maps/cellar.txt")).unwrap();
    for version in 0..=2 {
        let bytes = sample_bytes(&format!("maps/version-{version}.map"));
        let map = read_map(&bytes).unwrap();
        assert_eq!((map.wall_style, map.floor_style), (Style::new(1, 2), Style::new(3, 4)));
        for (pos, cell) in drawn.cells() {
            let is_kept = version == 2 || cell == Cell::Wall;
            assert_eq!(map[pos], if is_kept { cell } else { Cell::Floor });
        }
        assert_eq!(write_map(&map), bytes);
    }
    let ours = load_map(sample("maps/version-2.map")).unwrap();
    assert_eq!((&*ours.title, &*ours.author), ("Sótano <1> & \"más\"", "Manopla"));
}

#[test]
fn version_3_is_written_only_for_a_map_with_a_newer_cell() {
    let bytes = sample_bytes("maps/version-3.map");
    let mut map = read_map(&bytes).unwrap();
    assert!(map.cells().eq(load_map(sample("maps/scenery.txt")).unwrap().cells()));
    assert_eq!(write_map(&map), bytes);
    let newer: Vec<_> = map.cells().filter(|(_, cell)| !cell.glyph().is_ascii()).collect();
    for (pos, _) in newer {
        assert_eq!(write_map(&map)[0], 3);
        map.set(pos, Cell::Wall);
    }
    assert_eq!(write_map(&map), sample_bytes("maps/version-2.map"));
}

#[test]
fn a_classic_map_that_outgrows_its_version_becomes_version_2() {
    let mut map = load_map(sample("maps/version-1.map")).unwrap();
    map.set(Pos::new(1, 1).unwrap(), Cell::Start);
    assert_eq!(write_map(&map)[0], 2);
    assert_eq!(read_map(&write_map(&map)).unwrap(), map);
}

#[test]
fn every_cell_survives_both_forms() {
    let mut map = Map::empty_room();
    Pos::all().zip(Cell::all()).for_each(|(pos, cell)| map.set(pos, cell));
    assert_eq!(read_map(&write_map(&map)).unwrap(), map);
    assert_eq!(read_drawing(write_drawing(&map).as_bytes()).unwrap(), map);
}

#[test]
fn a_bad_map_names_the_byte_and_the_cause() {
    let (classic, ours) = (sample_bytes("maps/version-0.map"), sample_bytes("maps/version-2.map"));
    let with = |bytes: &[u8], offset: usize, byte| {
        [&bytes[..offset], &[byte], &bytes[offset + 1..]].concat()
    };
    for (bytes, message) in [
        (Vec::new(), "byte 0: the file is empty"),
        (with(&ours, 0, 4), "byte 0: map version 4 is newer than 3"),
        (with(&ours, 37, 10), "byte 37: 10, at (2, 1), isn't a cell of a version 2 map"),
        (classic[..500].to_vec(), "byte 500: the file is cut short"),
        ([&classic[..], b"\n"].concat(), "byte 1027: a version 0 map ends here"),
        (with(&classic, 37, 2), "byte 37: 2, at (2, 1), isn't a cell of a version 0 map"),
        (with(&ours, 37, 255), "byte 37: 255, at (2, 1), isn't a cell"),
        (with(&ours, 37, 1), "checksum"),
        (b"####\n".to_vec(), "name it .txt"),
    ] {
        assert_says(&read_map(&bytes).unwrap_err().to_string(), message);
    }
    assert!((0..ours.len()).all(|length| read_map(&ours[..length]).is_err()));
}

#[test]
fn a_drawing_is_read_however_it_was_saved() {
    let text = sample_text("maps/cellar.txt");
    let clean = read_drawing(text.as_bytes()).unwrap();
    let variants = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \t\n"),
        text.replace("#\n", "\n"),
        text.trim_end().to_owned(),
        format!("\u{feff}\n\n{text}\n\n\x1a"),
        format!("```text\n    {}```\n", text.replace('\n', "\n    ")),
    ];
    let wide = utf16(&format!("\u{feff}{text}"), u16::to_le_bytes);
    for bytes in variants.map(String::into_bytes).into_iter().chain([wide]) {
        assert_eq!(read_drawing(&bytes).unwrap(), clean);
    }
}

#[test]
fn a_bad_drawing_names_the_line_and_column() {
    for (text, message) in [
        ("\n###\r\n#é#".to_owned(), "line 3, column 2: 'é' isn't a cell"),
        ("###\n#\t#".to_owned(), "line 2, column 2: a tab has no fixed width"),
        ("Dear Ana,\nno map today".to_owned(), "there are words here, but no drawing"),
        ("#".repeat(33), "line 1, column 33: a row has at most 32 cells"),
        ("#\n".repeat(33), "line 33, column 1: a map has at most 32 rows"),
        (" \n".to_owned(), "the drawing is empty"),
    ] {
        assert_says(&read_drawing(text.as_bytes()).unwrap_err().to_string(), message);
    }
}

#[test]
fn saving_an_unchanged_drawing_leaves_its_bytes() {
    let dir = Workdir::new();
    let path = dir.write("a.TXT", "@X\r\n");
    save_map(&path, &load_map(&path).unwrap()).unwrap();
    assert_eq!(dir.text("a.TXT"), "@X\r\n");
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_the_permissions() {
    use std::fs::{Permissions, metadata, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let dir = Workdir::new();
    let real = dir.write("real.map", "old");
    let usual = metadata(&real).unwrap().permissions();
    set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    symlink("real.map", dir.path("link.map")).unwrap();
    save_map(dir.path("link.map"), &Map::empty_room()).unwrap();
    assert!(dir.path("link.map").is_symlink());
    assert_eq!(load_map(&real).unwrap(), Map::empty_room());
    assert_eq!(metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);

    save_map(dir.path("new.map"), &Map::empty_room()).unwrap();
    assert_eq!(metadata(dir.path("new.map")).unwrap().permissions(), usual);
}
