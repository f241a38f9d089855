use manopla::{Cell, Map, Pos, load_map, read_drawing, write_map};

use crate::{Workdir, assert_says, sample, sample_bytes, sample_text};

fn drawn(rows: &str) -> Map {
    read_drawing(rows.replace(' ', "\n").as_bytes()).unwrap()
}

#[test]
fn each_frozen_export_gives_back_its_map() {
    for (export, map) in [("export-1", "version-2"), ("export-2", "version-3")] {
        let read = load_map(sample(&format!("maps/{export}.tmx"))).unwrap();
        assert_eq!(write_map(&read), sample_bytes(&format!("maps/{map}.map")));
    }
}

#[test]
fn an_export_is_in_the_oldest_version_that_holds_it_and_replaces_either() {
    let dir = Workdir::new();
    for version in [2, 1, 2] {
        dir.write("a.map", sample_bytes(&format!("maps/version-{}.map", version + 1)));
        dir.run("convert a.map a.tmx").succeeds();
        let text = dir.text("a.tmx");
        assert_says(&text, &format!(r#""manopla" type="int" value="{version}""#));
        assert_eq!(text.contains(r#""manopla cell" type="int" value="10""#), version == 2);
    }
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
            "Solid\">\n  <layer id=\"3\" name=\"Collision",
            "Wood\"><layer name=\"Trees",
            r#"`convert IN OUT --walls LAYER`. It has the layers "Ground", "Trees""#,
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
            "\"manopla\" value=\"3\"",
            "version 3 is newer",
        ),
    ] {
        let text = sample_text(&format!("maps/{name}.tmx")).replacen(from, to, 1);
        assert_says(&load_map(dir.write("a.tmx", text)).unwrap_err().to_string(), message);
    }
}

/// A map of 4x3 cells with our tiles 1 to 3 (floor, wall, treasure), a floor, and then `layers`.
fn ours(alignment: &str, layers: &str) -> Map {
    let text = sample_text("tiled/hidden-layer.tmx");
    let text = text[..text.find(" <layer name=\"sketch\"").unwrap()].to_owned() + layers + "</map>";
    let text = text.replace("columns=", &format!("objectalignment=\"{alignment}\" columns="));
    load_map(Workdir::new().write("a.tmx", text)).unwrap()
}

/// Somebody else's map, with a layer for each name and its rows of ids.
fn foreign(layers: &[(&str, &str)]) -> String {
    let (width, height) =
        (layers[0].1.split(' ').next().unwrap().len(), layers[0].1.split(' ').count());
    let size = format!(r#"width="{width}" height="{height}""#);
    let layer = |(name, rows): &(&str, &str)| {
        let ids = Vec::from_iter(rows.replace(' ', "").chars().map(String::from)).join(",");
        let (name, visible) = name.strip_prefix("hidden ").map_or((*name, 1), |name| (name, 0));
        format!(
            r#"<layer name="{name}" visible="{visible}" {size}><data encoding="csv">{ids}</data></layer>"#
        )
    };
    let layers: String = layers.iter().map(layer).collect();
    format!(r#"<map {size} tilewidth="8" tileheight="8">{layers}</map>"#)
}

#[test]
fn a_map_opens_as_tiled_shows_it() {
    for (name, rows) in [
        ("room.tmj", "### #.# ###"),
        ("two-wall-layers.tmx", "##.# ##.# #..#"),
        ("obstacles.tmx", "##### #...# #...#"),
        ("rectangles.tmx", "##### ..... ..... ....."),
        ("hidden-layer.tmx", ".... .... ...."),
        ("template.tmx", ".... ..$. ...."),
        ("layer-offset.tmx", ".... ..$. ...."),
    ] {
        assert_eq!(load_map(sample(&format!("tiled/{name}"))).unwrap(), drawn(rows), "{name}");
    }
}

#[test]
fn a_tile_object_is_in_the_cell_where_its_middle_shows() {
    for (alignment, object) in [
        ("unspecified", r#"x="32" y="32""#),
        ("topleft", r#"x="32" y="16""#),
        ("center", r#"x="40" y="24""#),
        ("bottomright", r#"x="48" y="32""#),
        ("bottomleft", r#"x="32" y="16" rotation="90""#),
        ("bottomleft", r#"x="48" y="16" rotation="180""#),
        ("bottomleft", r#"x="16" y="48" width="48" height="48""#),
    ] {
        let layer = format!(r#"<objectgroup><object gid="3" {object}/></objectgroup>"#);
        assert_eq!(ours(alignment, &layer), drawn(".... ..$. ...."), "{alignment} {object}");
    }
}

#[test]
fn groups_pass_on_their_offset_and_their_hiding() {
    let layer = |name: &str| {
        format!(
            r#"<layer name="{name}" offsetx="16" width="1" height="1"><data encoding="csv">2</data></layer>"#
        )
    };
    for (group, name, rows) in [
        (r#"offsetx="16" offsety="15""#, "a", ".... ..#. ...."),
        (r#"visible="0""#, "a", ".... .... ...."),
        (r#"visible="0""#, "Collision", ".#.. .... ...."),
    ] {
        assert_eq!(ours("", &format!("<group {group}>{}</group>", layer(name))), drawn(rows));
    }
    let hidden = r#"<objectgroup><object gid="3" x="0" y="16" visible="0"/></objectgroup>"#;
    assert_eq!(ours("", hidden), drawn(".... .... ...."));
}

#[test]
fn shapes_on_a_layer_of_walls_cover_cells() {
    let rows = "#####.#..##. ......#.#### .###..#.#### .........##. .###........ .##..###.... .#.....#.... .......#....";
    assert_eq!(load_map(sample("maps/shapes.tmx")).unwrap(), drawn(rows));
}

/// Tiled 1.8.2 wrote each JSON sample from its twin.
#[test]
fn json_reads_as_its_xml_does() {
    let dir = Workdir::new();
    for name in ["maps/shapes", "tiled/infinite", "tiled/encodings"] {
        let twin = load_map(sample(&format!("{}.tmx", name.replace("tiled", "maps")))).unwrap();
        for file in ["a.tmj", "a.json"] {
            let path = dir.write(file, sample_bytes(&format!("{name}.tmj")));
            assert_eq!(load_map(path).unwrap(), twin, "{name}");
        }
    }
    dir.write("a.json", format!("// Mine\n{}", sample_text("tiled/room.tmj")));
    assert_says(&dir.run("check a.json").out, "the map has no start");

    let tile = r#"{"id": 0, "properties": [{"name": "manopla cell", "value": 67}]}"#;
    dir.write(
        "t.tsj",
        format!(r#"{{"type": "tileset", "objectalignment": "topleft", "tiles": [{tile}]}}"#),
    );
    dir.write("t.tj", r#"{"tileset": {"firstgid": 5, "source": "t.tsj"}, "object": {"gid": 5}}"#);
    let map = r#"{"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "source": "t.tsj"}],
        "layers": [{"type": "objectgroup", "objects": [{"template": "t.tj", "x": 8, "y": 0}]}]}"#;
    assert_eq!(load_map(dir.write("a.json", map)).unwrap(), drawn(".$."));
    dir.run("tiles t.tsj").fails_with("this is a tileset: open the map that uses it");
    dir.write("a.json", map.replace("t.tj", "lost.tj"));
    dir.run("tiles a.json").fails_with("a.json: line 3, column 56: its template lost.tj: no such");
}

#[test]
fn walls_are_found_where_a_map_can_mean_one_thing() {
    let dir = Workdir::new();
    let solid = r#"<tileset firstgid="1"><tile id="1"><properties>
        <property name="collides" type="bool" value="true"/></properties></tile></tileset></map>"#;
    for (text, rows) in [
        (foreign(&[("Walls", "100"), ("Wall shadows", "010"), ("hidden Old walls", "001")]), "#.."),
        (
            foreign(&[("Muros", "100"), ("hidden Colisiones", "010"), ("No collision", "001")]),
            "##.",
        ),
        (foreign(&[("Ground", "111"), ("hidden Walls", "010")]), ".#."),
        (foreign(&[("Tile Layer 1", "123 405")]), "### #.#"),
        (foreign(&[("Tile Layer 1", "7777 7337 7777")]), "#### #..#"),
        (foreign(&[("A", "123"), ("B", "002")]).replace("</map>", solid), ".##"),
    ] {
        assert_eq!(load_map(dir.write("a.tmx", &text)).unwrap(), drawn(rows), "{text}");
    }
    for layer in [("Floor", "111 101"), ("Tile Layer 1", "123 456")] {
        dir.write("a.tmx", foreign(&[layer]));
        dir.run("tiles a.tmx").fails_with("--walls LAYER");
    }
}

#[test]
fn the_user_picks_the_walls_and_the_crop() {
    let dir = Workdir::new();
    let [grass, trees, rocks] =
        ["1".repeat(40), format!("{:0>40}", "2000"), format!("{:0>40}", "3")];
    dir.write("a.tmx", foreign(&[("Grass", &grass), ("Trees", &trees), ("hidden Rocks", &rocks)]));
    let layers = r#"the layers "Grass", "Trees", "Rocks""#;
    dir.run("convert a.tmx a.map")
        .fails_with(&format!("--walls LAYER --crop X,Y`. It has {layers}"));
    dir.run("convert a.tmx a.map --walls Tree")
        .fails_with(&format!("\"Tree\": the map has {layers}"));
    dir.run("convert a.tmx a.map --walls Trees").fails_with("the map is 40x1");
    dir.run("convert a.tmx a.map --walls Trees --crop 40,0").fails_with("misses the map");
    assert!(!dir.path("a.map").exists());
    for (choice, rows) in [
        ("--walls trees --crop 35,0", ".#..."),
        ("--walls Trees --walls Rocks --crop 35,-1", "# .#..#"),
    ] {
        dir.run(&format!("convert a.tmx a.map {choice}")).succeeds();
        assert_eq!(load_map(dir.path("a.map")).unwrap(), drawn(rows));
    }
    dir.run("convert a.map b.map --crop 1,1").fails_with("are for maps from Tiled");
}

#[test]
fn convert_names_a_layer_that_it_leaves_out() {
    let dir = Workdir::new();
    dir.write("a.tmx", sample_bytes("tiled/hidden-layer.tmx"));
    assert_says(
        &dir.run("convert a.tmx a.map").err,
        "layer \"sketch\" is hidden, and was left out",
    );
}

#[test]
fn a_vast_shape_is_refused() {
    let text = sample_text("tiled/rectangles.tmx")
        .replace(r#""80" height="16""#, r#""1e300" height="1e9""#);
    assert_says(
        &load_map(Workdir::new().write("a.tmx", text)).unwrap_err().to_string(),
        "too many",
    );
}
