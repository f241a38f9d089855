//! Drawings as people type them.

use manopla::{Cell, Map, Pos, load_map, read_drawing, save_map, write_drawing};

use crate::{Workdir, assert_says};

/// The cells of a drawing in our own characters, its rows between spaces.
fn plain(rows: &str) -> String {
    let mut rows: Vec<_> = rows.split(' ').map(|row| format!("{row:#<32}\n")).collect();
    rows.resize(32, "#".repeat(32) + "\n");
    rows.concat()
}

#[track_caller]
fn reads_as(text: &str, rows: &str) -> Map {
    let map = read_drawing(text.as_bytes()).unwrap();
    assert_eq!(write_drawing(&map), plain(rows), "{text}");
    map
}

#[test]
fn a_space_is_floor_inside_the_walls_and_wall_outside() {
    reads_as("#######\n#@    #\n#  $ >#\n#######", "####### #@....# #..$.>#");
    reads_as("  ### ###\n###@###X#\n#       #\n#########", "# ###@###X# #.......#");
    reads_as("#####\n    #\n# # #\n### #", "##### ....# #.#.# ###.#");
    reads_as("@  X", "@..X");
}

#[test]
fn blocks_and_lines_are_walls() {
    for text in
        ["█████\n█@.>█\n█████", "┌───┐\n│@·>│\n└───┘", "+---+\n|@ >|\n+---+", "-----\n|@.>|\n-----"]
    {
        reads_as(text, "##### #@.>#");
    }
}

#[test]
fn zeros_and_ones_are_floor_and_wall() {
    let grid = |between: &str, ends: [&str; 2]| {
        let row = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(between);
        ["11111", "10001", "10101", "11111"]
            .map(|it| format!("{}{}{}\n", ends[0], row(it), ends[1]))
    };
    for between in ["", ",", ", ", " ", "\t", ";"] {
        reads_as(&grid(between, ["", ""]).concat(), "##### #...# #.#.#");
    }
    reads_as(&format!("[\n{}]", grid(", ", ["[", "],"]).concat()), "##### #...# #.#.#");
    reads_as("1.0 1.0 1.0\n1.0 0.0 1.000e+00", "### #.#");
    assert!(read_drawing(b"#REF!,1,1\n1,0,1\n1,1,1").is_err());
    assert_eq!(reads_as("Cellar,,\n,,\n1,1,1\n1,0,1", "### #.#").title, "Cellar");
    reads_as("11111\n1@0X1\n11111", "##### #@.X#");
    let board = write_drawing(&Map::empty_room()).replace('#', "1").replace('.', "0");
    assert_eq!(read_drawing(board.as_bytes()).unwrap(), Map::empty_room());
}

#[test]
fn cells_may_be_spread_out() {
    for text in [
        "#,#,#,#\n#,@,,X\n#,#,#,#",
        "#\t#\t#\t#\n#\t@\t\tX\n#\t#\t#\t#",
        "# # # #\n# @ . X\n# # # #",
        "####\n\n#@.X\n\n####",
    ] {
        reads_as(text, "#### #@.X");
    }
}

#[test]
fn words_above_are_the_title_and_words_below_are_left_out() {
    for (above, title) in [
        ("The Cellar\n", "The Cellar"),
        ("Cellar\n", "Cellar"),
        ("# Sótano 2\nby Ana\n\n", "Sótano 2"),
        ("Title: Подвал\n=====\n", "Подвал"),
        ("; 1\n\n", "1"),
    ] {
        for below in ["", "\n\nLegend:\n# wall\n@ you\nX out", "\n@ is the hero"] {
            let map = reads_as(&format!("{above}#####\n#@.X#\n#####{below}"), "##### #@.X#");
            assert_eq!(map.title, title);
        }
    }
}

#[test]
fn cells_that_look_like_words_or_numbers_stay_cells() {
    for rows in
        ["kDX", "abc .@. ghj", "#food# #@...# ######", "@01X", "#### #01# ####", "#-+| @..X"]
    {
        assert_eq!(reads_as(&(rows.replace(' ', "\n") + "\n"), rows).title, "");
    }
    for cell in Cell::all() {
        let map = Map::filled(cell);
        assert_eq!(read_drawing(write_drawing(&map).as_bytes()).unwrap(), map);
    }
}

#[test]
fn saving_a_drawing_keeps_the_words_around_it() {
    let dir = Workdir::new();
    let path = dir.write("a.txt", "The Cellar\n####\n#@X#\n####\n\nX is the way out\n");
    let mut map = load_map(&path).unwrap();
    map.set(Pos::new(3, 1).unwrap(), Cell::Key);
    save_map(&path, &map).unwrap();
    let drawing = plain("#### #@Xk");
    assert_eq!(dir.text("a.txt"), format!("The Cellar\n\n{drawing}\nX is the way out\n"));
    assert_eq!(load_map(&path).unwrap(), map);
}

#[test]
fn another_games_characters_are_named_with_ours() {
    let dir = Workdir::new();
    for (text, advice) in [
        (
            "#########\n#@.k#...#\n#...+..>#\n#########",
            "'+' at (4, 2) is a trap wall: if it was meant as a door, a door is 'D'",
        ),
        (
            "wwwww\nw@..X\nwwwww",
            "framed in 'w', which is no wall here: if those are its walls, a wall is '#'",
        ),
    ] {
        dir.write("a.txt", text);
        assert_says(&dir.run("check a.txt").out, advice);
        assert_says(&dir.run("convert a.txt a.map").err, advice);
    }
}
