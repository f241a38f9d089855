use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::ZlibEncoder;
use manopla::{load_map, read_adventure};

use crate::{Workdir, assert_says};

#[test]
fn nesting_counts_and_lengths_are_limited() {
    for (text, message) in [
        ("[".repeat(100_000), "nested too deeply"),
        ("<a>".repeat(100_000), "nested too deeply"),
        (format!("[{}]", "{},".repeat(250_001)), "too many locations or other entries"),
        (format!("[{{\"id\": 1, {}}}]", "\"a\": 1,".repeat(1000)), "too many fields"),
        (format!("[{{\"id\": 1, \"name\": \"{}\"}}]", "x".repeat(100_001)), "100000 bytes"),
        (format!("[{}]", "1,".repeat(2000)), "over 1000 more values"),
    ] {
        let error = read_adventure(text.as_bytes()).unwrap_err().to_string();
        assert_says(&error, message);
        assert!(error.len() < 300);
    }
}

#[test]
fn a_layer_is_never_inflated_past_its_size() {
    let mut packed = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&vec![0; 1 << 20]).unwrap();
    let data = BASE64_STANDARD.encode(packed.finish().unwrap());
    let dir = Workdir::new();
    for (side, message) in [(32, "more than the 1024 tiles"), (60_000, "too many tiles")] {
        let text = format!(
            r#"<map width="32" height="32"><layer name="walls" width="{side}" height="{side}">
               <data encoding="base64" compression="zlib">{data}</data></layer></map>"#
        );
        assert_says(&load_map(dir.write("a.tmx", text)).unwrap_err().to_string(), message);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn huge_and_endless_files_are_refused_within_a_gibibyte() {
    let dir = Workdir::new();
    for extension in ["map", "txt", "tmx", "json", "xml"] {
        let [huge, endless] = ["huge", "endless"].map(|name| format!("{name}.{extension}"));
        std::fs::File::create(dir.path(&huge)).unwrap().set_len(4 << 30).unwrap();
        std::os::unix::fs::symlink("/dev/zero", dir.path(&endless)).unwrap();
        for name in [huge, endless] {
            let run = dir.run_capped("-v 1048576", &format!("check {name}"));
            run.fails_with(&format!("{name}: the file is too large"));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_runs_out_of_room_keeps_the_old_file() {
    let dir = Workdir::new();
    dir.write("a.txt", "@X");
    dir.write("a.png", "old");
    dir.run_capped("-f 1", "convert a.txt a.png").fails_with("a.png: can't be written");
    assert_eq!(dir.text("a.png"), "old");
    assert_eq!(dir.path("").read_dir().unwrap().count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "takes minutes without --release"]
fn the_largest_adventure_converts_within_a_gibibyte_to_files_that_open() {
    const LOCATIONS: usize = 249_000;
    let ways = &manopla::Direction::ALL[..9];
    let location = |id| {
        let exits: String = ways.iter().map(|way| format!("<{way}>{id}</{way}>")).collect();
        format!("<location><id>{id}</id><name>Room {id}</name>{exits}</location>")
    };
    let dir = Workdir::new();
    dir.write(
        "a.xml",
        format!("<locations>{}</locations>", String::from_iter((1..=LOCATIONS).map(location))),
    );
    for files in ["a.xml b/", "b c.json", "c.json d/"] {
        dir.run_capped("-v 1048576", &format!("convert {files}")).succeeds();
    }
    let locations = manopla::load_adventure(dir.path("d")).unwrap().locations;
    assert_eq!(locations.iter().filter(|it| it.exits.len() == 9).count(), LOCATIONS);
}
