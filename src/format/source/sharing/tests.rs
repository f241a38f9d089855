use std::io::{Cursor, Write};
use std::path::Path;

use proptest::prelude::*;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::pack::Pack;
use super::*;
use crate::format::limits::PACK_FILES;

const ROOM: &[u8] = br#"[{"id": 1, "name": "Hall", "map": "sal\u00f3n.txt", "exits": []}]"#;

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn small() -> Vec<u8> {
    zip_of(&[("locations.json", ROOM), ("salón.txt", b"@.X")])
}

fn kept(folder: &Path, name: &str, bytes: &[u8]) -> Source {
    fs::write(folder.join(name), bytes).unwrap();
    Source::Path(folder.join(name))
}

fn pack_of(source: &Source) -> Vec<u8> {
    source.pack(&source.open().unwrap().bundle).unwrap()
}

#[track_caller]
fn refusal(bytes: &[u8]) -> String {
    Pack::read(bytes).err().expect("a refusal").to_string()
}

#[test]
fn a_pack_holds_all_of_an_adventure_and_is_the_same_from_any_copy() {
    for source in Source::ALL_BUILT_IN {
        let (folder, bytes) = (tempfile::tempdir().unwrap(), pack_of(&source));
        let packed = kept(folder.path(), "a.manopla", &bytes);
        let (opened, original) = (packed.open().unwrap(), source.open().unwrap());
        assert!(opened.bundle == original.bundle && opened.problems.is_empty());
        assert_eq!(packed.pictures(), source.pictures());
        let files = Pack::read(&bytes).unwrap();
        assert!(opened.bundle.maps.keys().all(|it| files.file(&Name::new(it).unwrap()).is_some()));
        let copy = packed.save_copy(&opened.bundle, &folder.path().join("copy")).unwrap();
        assert!(pack_of(&packed) == bytes && pack_of(&copy) == bytes);
    }
}

#[test]
fn the_first_version_still_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/adventure-2");
    let packed = Source::Path(format!("{path}.manopla").into()).open().unwrap();
    assert!(packed.bundle == Source::Path(path.into()).open().unwrap().bundle);
}

#[test]
fn a_zip_of_the_folder_opens_as_any_system_makes_one() {
    let folder = tempfile::tempdir().unwrap();
    let clean = kept(folder.path(), "clean.zip", &small()).open().unwrap().bundle;
    let windows = zip_of(&[("Mine\\locations.json", ROOM), ("Mine\\salón.txt", b"@.X")]);
    let mac = zip_of(&[
        ("Mine/", b""),
        ("Mine/locations.json", ROOM),
        ("Mine/salo\u{301}n.txt", b"@.X"),
        ("Mine/old/locations.json", b"[]"),
        ("__MACOSX/Mine/._locations.json", b"\0\x05"),
    ]);
    for (name, bytes) in [("windows.ZIP", windows), ("mac.zip", mac)] {
        let opened = kept(folder.path(), name, &bytes).open().unwrap();
        assert!(opened.bundle == clean && opened.bundle.maps.len() == 1, "{name}");
    }
}

#[test]
fn a_fault_inside_names_the_pack_the_file_and_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let source = kept(folder.path(), "a.manopla", &zip_of(&[("locations.json", b"[\n{]")]));
    let error = source.open().unwrap_err().to_string().replace('\\', "/");
    assert!(error.contains("a.manopla/locations.json: line 2"), "{error}");
}

#[test]
fn no_name_reaches_outside() {
    for name in ["../a.png", "/etc/a", "a/../../b", "C:\\a.png", "..\\a", "a/.. /b"] {
        let error = refusal(&zip_of(&[("locations.json", ROOM), (name, b"")]));
        assert!(error.ends_with("its name leads out of the pack"), "{name}: {error}");
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("locations.json", "../a", SimpleFileOptions::default()).unwrap();
    assert!(refusal(&zip.finish().unwrap().into_inner()).contains("it is a link"));
}

#[test]
fn what_is_not_one_adventure_is_refused_with_the_reason() {
    assert!(refusal(&zip_of(&[("a.txt", b"")])).contains("it has no locations.json"));
    let two = zip_of(&[("a/locations.json", ROOM), ("b/locations.json", ROOM)]);
    assert!(refusal(&two).ends_with("more than one adventure: a and b"));
    let twice = zip_of(&[("locations.json", ROOM), ("./locations.json", b"[]")]);
    assert!(refusal(&twice).ends_with("two files have this name"));
    let mut newer = pack::write(&BTreeMap::new()).unwrap();
    *newer.last_mut().unwrap() = b'2';
    assert!(refusal(&newer).contains("version 2, newer than 1"));
}

#[test]
fn one_that_is_cut_anywhere_says_so() {
    let whole = small();
    // The last two bytes give the length of a comment that isn't there.
    for length in 0..whole.len() - 2 {
        assert!(refusal(&whole[..length]).contains("cut short"), "{length}");
    }
}

#[test]
fn its_limits_hold_before_anything_is_unpacked() {
    let many = b"PK\x01\x02".repeat(PACK_FILES + 1);
    assert!(refusal(&many).ends_with("too many files: the limit is 10000"));
    let mut huge = small();
    let entry = huge.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    huge[entry + 24..entry + 28].copy_from_slice(&(PACK_BYTES as u32 + 1).to_le_bytes());
    assert!(refusal(&huge).ends_with("too large unpacked: the limit is 128 MiB"));
}

#[test]
fn adding_never_replaces_and_never_repeats() {
    let folder = tempfile::tempdir().unwrap();
    let folders = Folders::under(folder.path());
    let at = |name: &str| folders.adventures().join(name);
    let first = kept(folder.path(), "hall.zip", &small());
    assert_eq!(first.add_to(&folders), Ok(Added::New(at("hall.manopla"))));
    let before = fs::read(at("hall.manopla")).unwrap();
    let again = kept(folder.path(), "hall (1).zip", &small());
    assert_eq!(again.add_to(&folders), Ok(Added::Already(at("hall.manopla"))));
    let other = zip_of(&[("locations.json", ROOM), ("salón.txt", b"@..X")]);
    let other = kept(folder.path(), "hall.manopla", &other);
    assert_eq!(other.add_to(&folders), Ok(Added::Beside(at("hall-2.manopla"))));
    assert_eq!(fs::read(at("hall.manopla")).unwrap(), before);

    let partial = kept(folder.path(), "part.zip", &zip_of(&[("locations.json", ROOM)]));
    assert!(partial.add_to(&folders).unwrap_err().to_string().contains("salón.txt: no such map"));
    assert_eq!(Source::all_in(&folders.adventures()).len(), 2);
}

proptest! {
    #![proptest_config(crate::testing::fuzzed(1000))]

    #[test]
    fn fuzz_a_damaged_pack_is_read_or_refused(changes: Vec<(prop::sample::Index, u8)>) {
        let mut bytes = small();
        for (place, byte) in changes.into_iter().take(4) {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Err(error) = Pack::read(&bytes) {
            prop_assert!(!error.to_string().is_empty());
        }
    }
}
