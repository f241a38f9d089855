use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::format::{bundle, load_map, save_map};
use crate::model::{Cell, Code, Location, LocationId, at};

fn sample() -> Source {
    Source::Path(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/adventure-1"))
}

/// A copy of the sample at `adventures/Plutón ñ`, in a folder of its own.
fn copy() -> (TempDir, Source, PathBuf) {
    let root = TempDir::new().unwrap();
    let folder = root.path().join("adventures/Plutón ñ");
    let source = sample().save_copy(&sample().open().unwrap().bundle, &folder).unwrap();
    (root, source, folder)
}

fn contents(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let names = Folder::Disk(folder.to_owned()).list("").into_iter();
    names.map(|name| (name.clone(), fs::read(folder.join(name)).unwrap())).collect()
}

#[test]
fn a_copy_and_a_save_with_no_change_are_the_same_bytes() {
    let (_root, source, folder) = copy();
    assert_eq!(contents(&folder), contents(sample().path().unwrap()));

    let text = fs::read_to_string(folder.join("locations.json")).unwrap();
    let utf16: Vec<_> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.join("locations.json"), utf16).unwrap();
    let before = contents(&folder);
    source.save(&source.open().unwrap().bundle).unwrap();
    assert_eq!(contents(&folder), before);
}

#[test]
fn the_built_in_adventure_is_copied_whole() {
    let (root, opened) = (TempDir::new().unwrap(), Source::BuiltIn.open().unwrap());
    assert!(Source::BuiltIn.save(&opened.bundle).is_err());
    let copy = Source::BuiltIn.save_copy(&opened.bundle, &root.path().join("mine")).unwrap();
    let again = copy.open().unwrap();
    assert_eq!((again.bundle, again.problems), (opened.bundle, opened.problems));
    assert_eq!(copy.pictures(), Source::BuiltIn.pictures());
    assert_eq!(Source::all_in(root.path()), [copy]);
}

#[test]
fn a_map_is_found_and_saved_in_the_own_folder_before_the_shared_one() {
    let (root, source, folder) = copy();
    let shared = root.path().join("maps/cellar.txt");
    fs::create_dir(root.path().join("maps")).unwrap();
    fs::write(&shared, "@X").unwrap();
    assert_eq!(source.map_path("cellar.txt"), Some(folder.join("cellar.txt")));

    fs::remove_file(folder.join("cellar.txt")).unwrap();
    let mut bundle = source.open().unwrap().bundle;
    bundle.maps.get_mut("cellar.txt").unwrap().set(at(0, 1), Cell::Key);
    source.save(&bundle).unwrap();
    assert_eq!(load_map(&shared).unwrap(), Map::drawn("@X k"));

    fs::remove_file(&shared).unwrap();
    let problems = source.open().unwrap().problems;
    assert_eq!((problems[0].code, problems[0].location), (Code::Unreadable, Some(LocationId(7))));
}

#[test]
fn a_lone_file_takes_the_endings_beside_it() {
    let (_root, _, folder) = copy();
    fs::rename(folder.join("locations.json"), folder.join("adventure.json")).unwrap();
    let adventure = load_adventure(folder.join("adventure.json")).unwrap();
    assert_eq!((adventure.locations.len(), adventure.endings.len(), adventure.start), (2, 2, None));
}

#[test]
fn no_name_reads_or_writes_outside_the_adventure() {
    let (root, source, folder) = copy();
    let secret = root.path().join("secret.map");
    save_map(&secret, &Map::empty_room()).unwrap();
    let image = picture::write(&RgbaImage::new(2, 2)).unwrap();
    fs::write(secret.with_extension("png"), &image).unwrap();
    fs::write(folder.join("own.png"), &image).unwrap();
    assert_eq!(source.picture("own.png").unwrap().dimensions(), (2, 2));

    let mut stems = vec!["../../secret".to_owned(), "..\\..\\secret".to_owned()];
    stems.push(secret.with_extension("").display().to_string());
    #[cfg(unix)]
    {
        use std::os::unix::fs::symlink;
        symlink(root.path(), folder.join("link")).unwrap();
        symlink(&secret, folder.join("direct.map")).unwrap();
        symlink(root.path().join("new.map"), folder.join("dangling.map")).unwrap();
        stems.extend(
            ["link/secret", "link/new", "link/deep/new", "direct", "dangling"].map(String::from),
        );
    }
    let before = contents(root.path());
    for stem in stems {
        assert!(source.map(&format!("{stem}.map")).is_err(), "{stem}");
        assert!(source.picture(&format!("{stem}.png")).is_err(), "{stem}");
        let mut bundle = source.open().unwrap().bundle;
        bundle.maps.insert(format!("{stem}.map"), Map::drawn("@X"));
        assert!(source.save(&bundle).unwrap_err().to_string().contains("outside"), "{stem}");
        assert!(source.save_copy(&bundle, &folder).is_err(), "{stem}");
    }
    assert_eq!(contents(root.path()), before);
    assert!(!root.path().join("deep").exists());
}

#[test]
fn a_save_that_fails_changes_no_file() {
    let (_root, source, folder) = copy();
    let before = contents(&folder);
    let mut bundle = source.open().unwrap().bundle;
    bundle.maps.insert("cellar.txt".into(), Map::empty_room());
    bundle.adventure.locations[0].name = "x".repeat(limits::TEXT_BYTES + 1).as_str().into();
    assert!(source.save(&bundle).unwrap_err().to_string().contains("limit"));

    bundle.adventure.locations[0].name = "Short".into();
    let mut permissions = fs::metadata(folder.join("locations.json")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.join("locations.json"), permissions).unwrap();
    assert!(source.save(&bundle).unwrap_err().to_string().contains("read-only"));
    assert_eq!(contents(&folder), before);
}

#[test]
fn a_picture_past_the_limit_is_refused() {
    let wide = picture::write(&RgbaImage::new(limits::PICTURE_SIDE + 1, 1)).unwrap();
    assert!(picture::read(&wide).unwrap_err().to_string().contains("4097x1"));
    assert!(picture::read(&wide[..20]).is_err());
}

#[test]
fn a_bundle_comes_back_from_json_with_its_unknown_fields() {
    let frozen = include_bytes!("../../../tests/samples/bundle-1.json");
    let recovered = bundle::from_json(&serde_json::from_slice(frozen).unwrap()).unwrap();
    assert_eq!(recovered, sample().open().unwrap().bundle);
    assert!(bundle::to_json(&recovered).to_string().contains("onEnterTriggers"));

    let level = Bundle::of_map(Map::drawn("@X"));
    assert_eq!(bundle::from_json(&bundle::to_json(&level)).unwrap(), level);
}

/// The two states that the saving child swaps between. Each differs from the other in every file.
fn rivals() -> [Bundle; 2] {
    let first = sample().open().unwrap().bundle;
    let mut second = first.clone();
    second.maps.insert("cellar.txt".into(), Map::empty_room());
    second.adventure.title = "Another".into();
    second.adventure.endings.pop();
    let more = (10..200).map(|id| Location { id: LocationId(id), ..Location::default() });
    second.adventure.locations.extend(more);
    [second, first]
}

/// The test runs itself again as the child, which saves until it is killed.
#[test]
fn a_killed_save_leaves_each_file_old_or_new() {
    const FOLDER: &str = "MANOPLA_TEST_SAVE_IN";
    let rivals = rivals();
    if let Some(folder) = std::env::var_os(FOLDER) {
        println!("\nsaving");
        let source = Source::Path(folder.into());
        return rivals.iter().cycle().take(10_000).for_each(|bundle| source.save(bundle).unwrap());
    }
    let (_root, source, folder) = copy();
    let states = rivals.map(|bundle| source.save(&bundle).map(|()| contents(&folder)).unwrap());
    let test = std::thread::current().name().unwrap().to_owned();
    for round in 0..200 {
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args([&test, "--exact", "--nocapture"]).env(FOLDER, &folder).stdout(Stdio::piped());
        let mut child = child.spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "saving"));
        std::thread::sleep(Duration::from_micros(round * 100));
        child.kill().unwrap();
        child.wait().unwrap();

        for ((name, old), (_, new)) in states[0].iter().zip(&states[1]) {
            let found = fs::read(folder.join(name)).unwrap();
            assert!(found == *old || found == *new, "{name} in round {round}");
        }
        assert_eq!(source.open().unwrap().problems, []);
    }
}
