use std::fs;

use super::*;
use crate::format::{load_map, save_map};

const LOCATIONS: &str = r#"[
  {"exterior": true, "id": 1, "name": "Farm", "exits": [{"direction": 1, "destination": 7}]},
  {"id": 2, "name": "Crater", "exits": [{"direction": 13, "destination": 1}]}
]"#;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

#[test]
fn a_new_map_is_saved_in_a_folder_with_accents() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("Plutón ñ/a.map");
    let mut author = Author::of_path(&path);
    author.pull_across_the_middle();
    assert!(author.sees("unsaved"));
    author.key(CTRL, Key::S);
    assert_eq!(load_map(&path).unwrap(), author.map());
    assert!(author.map() != Map::empty_room() && !author.sees("unsaved"));
}

impl Author {
    fn pull_across_the_middle(&mut self) {
        self.drag(
            egui::pos2(560.0, 360.0),
            egui::pos2(720.0, 360.0),
            PointerButton::Primary,
            Modifiers::NONE,
        );
    }
}

#[test]
fn opening_and_saving_keeps_the_bytes() {
    let home = tempfile::tempdir().unwrap();
    for (name, bytes) in [("old.map", vec![0; 1027]), ("cave.json", LOCATIONS.into())] {
        let path = home.path().join(name);
        fs::write(&path, &bytes).unwrap();
        let mut author = Author::of_path(&path);
        author.key(CTRL, Key::S);
        assert!(author.editor().panels.dialog.is_none());
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn a_broken_adventure_opens_is_mended_and_keeps_its_unknown_fields() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("cave.json");
    fs::write(&path, LOCATIONS).unwrap();
    let mut author = Author::of_path(&path);
    author.waits_for("Discard unread");
    let dangling = author
        .editor()
        .problems
        .list()
        .iter()
        .find(|it| it.code == crate::model::Code::DanglingExit);
    author.click(&dangling.unwrap().message.clone());
    assert_eq!(author.editor().panels.graph.selection.only(), Some(Node::Location(LocationId(1))));
    author.key(CTRL, Key::ArrowUp);
    author.click("Create it");
    author.click("Discard unread");
    author.key(CTRL, Key::S);
    assert_eq!(crate::format::load_adventure(&path).unwrap().locations.len(), 3);
    assert_eq!(fs::read_to_string(&path).unwrap().lines().nth(1), LOCATIONS.lines().nth(1));
}

#[test]
fn a_failed_save_says_so_and_keeps_the_work() {
    let home = tempfile::tempdir().unwrap();
    let mut author = Author::of_path(&home.path().join("folder/a.map"));
    fs::write(home.path().join("folder"), "in the way").unwrap();
    author.pull_across_the_middle();
    author.key(CTRL, Key::S);
    assert!(author.sees("It wasn't saved") && author.sees("a.map") && author.sees("unsaved"));
}

#[test]
fn a_change_by_another_program_is_asked_about_or_else_followed() {
    let home = tempfile::tempdir().unwrap();
    let (path, theirs) = (home.path().join("a.map"), Map::drawn("@.X"));
    save_map(&path, &Map::empty_room()).unwrap();
    let mut author = Author::of_path(&path);
    author.pull_across_the_middle();
    save_map(&path, &theirs).unwrap();
    author.key(CTRL, Key::S);
    assert_eq!(load_map(&path).unwrap(), theirs);
    author.click("Overwrite it");
    assert_eq!(load_map(&path).unwrap(), author.map());

    save_map(&path, &theirs).unwrap();
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    author.until(|author| author.map() == theirs);
}

#[test]
fn closing_asks_about_unsaved_work() {
    let home = tempfile::tempdir().unwrap();
    let mut author = Author::with(Opening::Map(Map::empty_room().into()), Some(home.path()));
    author.pull_across_the_middle();
    author.0.state_mut().0.ask_to_quit();
    author.send([]);
    author.click("Cancel");
    assert!(author.requests().is_empty());
    author.key(CTRL, Key::Q);
    author.tap(Key::Enter);
    author.choose_file(Path::new("mine"));
    assert!(matches!(author.requests(), [Request::Quit]));
    assert_eq!(load_map(home.path().join("data/maps/mine.map")).unwrap(), author.map());
}

#[test]
fn work_is_offered_after_a_crash_but_not_while_its_editor_runs() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("a.map");
    let start = || Author::with(Opening::Source(Source::Path(path.clone())), Some(home.path()));
    let mut first = start();
    first.pull_across_the_middle();
    first.0.run_steps(60);
    first.0.state_mut().0.recovery.wait().unwrap();
    assert!(!start().sees("Recover"));
    let painted = first.map();
    drop(first);

    let mut second = start();
    second.click("Recover");
    second.key(CTRL, Key::S);
    assert_eq!(load_map(&path).unwrap(), painted);
    assert_eq!(fs::read_dir(home.path().join("data/recovery")).unwrap().count(), 0);
}

#[test]
fn the_first_recovery_and_preference_formats_still_open() {
    let home = tempfile::tempdir().unwrap();
    for (name, place) in
        [("recovery-1.json", "data/recovery/1-1.json"), ("editor-1.json", "config/editor.json")]
    {
        let copy = home.path().join(place);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(sample(name), copy).unwrap();
    }
    let mut author = Author::with(Opening::Map(Map::empty_room().into()), Some(home.path()));
    let preferences = &author.editor().preferences;
    assert_eq!(
        (preferences.scale, preferences.hero, preferences.recent.len()),
        (110, Class::Wizard, 1)
    );
    author.click("Recover");
    assert!(author.map() != Map::empty_room() && author.sees("unsaved"));
}

#[test]
fn preferences_from_a_newer_release_are_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let (path, newer) = (home.path().join("config/editor.json"), r#"{"version": 2}"#);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, newer).unwrap();
    let refusal = Preferences::load(Some(&Folders::under(home.path()))).unwrap_err();
    assert!(refusal.to_string().contains("it is version 2"));
    Author::with(Opening::Map(Map::empty_room().into()), Some(home.path())).tap(Key::G);
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn saving_the_built_in_adventure_makes_the_users_own_copy() {
    let home = tempfile::tempdir().unwrap();
    let opening = Opening::Playing { source: Source::BuiltIn, location: LocationId(1) };
    let mut author = Author::with(opening, Some(home.path()));
    author.tap(Key::R);
    author.stroke((1, 1), (9, 9));
    author.key(CTRL, Key::S);
    let copy = Source::Path(home.path().join("data/adventures/my-manopla-1")).open().unwrap();
    assert_eq!((copy.bundle, copy.problems), (author.document().bundle(), Vec::new()));
}

#[test]
fn a_map_goes_to_tiled_and_back_and_replacing_a_file_asks_first() {
    let home = tempfile::tempdir().unwrap();
    let (path, map) = (home.path().join("out.tmx"), Map::drawn("@kD%X"));
    fs::write(&path, "old").unwrap();
    let mut author = Author::of_map(map.clone());
    author.command("export to tiled");
    author.choose_file(&path);
    assert_eq!(fs::read(&path).unwrap(), b"old");
    author.tap(Key::Enter);

    let mut author = Author::of_map(Map::empty_room());
    author.command("import");
    author.choose_file(&path);
    assert_eq!(author.map(), map);
}

/// Paints on the map at `path`, and dies once the recovery copy is written.
fn crash_while_editing(path: &Path, home: &Path) -> Map {
    let mut author = Author::with(Opening::Source(Source::Path(path.to_owned())), Some(home));
    author.pull_across_the_middle();
    author.0.run_steps(60);
    author.0.state_mut().0.recovery.wait().unwrap();
    author.map()
}

fn date_back(path: &Path, hours: u64) {
    let time = std::time::SystemTime::now() - Duration::from_secs(hours * 3600 + 60);
    fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

#[test]
fn recovered_work_shows_its_age_and_asks_before_replacing_a_changed_file() {
    for version in [1, 2] {
        let home = tempfile::tempdir().unwrap();
        let (path, theirs) = (home.path().join("a.map"), Map::drawn("@.X"));
        save_map(&path, &Map::empty_room()).unwrap();
        let painted = crash_while_editing(&path, home.path());
        save_map(&path, &theirs).unwrap();
        let copies = fs::read_dir(home.path().join("data/recovery")).unwrap().flatten();
        let copy = copies.map(|it| it.path()).find(|it| it.extension().unwrap() == "json").unwrap();
        if version == 1 {
            let text = fs::read_to_string(&copy).unwrap().replacen("\"files\"", "\"other\"", 1);
            fs::write(&copy, text.replacen("\"version\":2", "\"version\":1", 1)).unwrap();
        } else {
            // A file that was unpacked or copied may have any date.
            date_back(&path, 9);
        }
        date_back(&copy, 3);

        let mut author =
            Author::with(Opening::Source(Source::Path(path.clone())), Some(home.path()));
        assert!(author.sees("a.map, made 3 h ago"));
        author.click("Recover");
        author.key(CTRL, Key::S);
        assert_eq!(load_map(&path).unwrap(), theirs);
        author.click("Overwrite it");
        assert_eq!(load_map(&path).unwrap(), painted);
    }
}

#[test]
fn the_second_recovery_format_still_opens() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir_all(home.path().join("data/recovery")).unwrap();
    fs::copy(sample("recovery-2.json"), home.path().join("data/recovery/1-1.json")).unwrap();
    let mut author = Author::with(Opening::Map(Map::empty_room().into()), Some(home.path()));
    author.click("Recover");
    author.key(CTRL, Key::S);
    assert!(author.map() != Map::empty_room() && author.sees("The folder is gone"));
}

/// An adventure in `home/old` with a picture, open and changed. Another picture lies beside it.
fn changed_adventure(home: &Path) -> Author {
    let locations = r#"[{"id": 1, "name": "Farm", "picture": "farm.png"}]"#;
    fs::create_dir(home.join("old")).unwrap();
    fs::write(home.join("old/locations.json"), locations).unwrap();
    fs::write(home.join("old/farm.png"), "its own").unwrap();
    fs::write(home.join("farm.png"), "unrelated").unwrap();
    let mut author = Author::of_path(&home.join("old"));
    author.command("new location");
    author
}

#[test]
fn saving_follows_a_renamed_folder_if_the_author_agrees() {
    let home = tempfile::tempdir().unwrap();
    let (old, new) = (home.path().join("old"), home.path().join("new"));
    let mut author = changed_adventure(home.path());
    for backup in ["backup", "spare"].map(|name| home.path().join(name)) {
        fs::create_dir(&backup).unwrap();
        fs::copy(old.join("locations.json"), backup.join("locations.json")).unwrap();
        date_back(&backup.join("locations.json"), 1);
    }
    fs::rename(&old, &new).unwrap();
    author.key(CTRL, Key::S);
    assert!(author.sees(new.to_str().unwrap()) && author.sees("unsaved"));
    author.click("Save there");
    assert_eq!(crate::format::load_adventure(&new).unwrap().locations.len(), 2);
    assert_eq!(fs::read(new.join("farm.png")).unwrap(), b"its own");
    assert!(!old.exists() && !author.sees("unsaved"));
}

#[test]
fn saving_asks_where_once_the_folder_is_gone_and_takes_no_picture_from_beside_it() {
    let home = tempfile::tempdir().unwrap();
    let (old, new) = (home.path().join("old"), home.path().join("new"));
    let mut author = changed_adventure(home.path());
    fs::remove_dir_all(&old).unwrap();
    author.key(CTRL, Key::S);
    author.click("Choose where…");
    author.choose_file(&new);
    assert_eq!(crate::format::load_adventure(&new).unwrap().locations.len(), 2);
    assert!(!old.exists() && !new.join("farm.png").exists());
}

#[test]
fn a_map_from_tiled_that_leaves_a_choice_is_asked_about() {
    let home = tempfile::tempdir().unwrap();
    let layer = |name, ids: &str| {
        format!(r#"{{"name": "{name}", "width": 40, "height": 1, "data": [{ids}]}}"#)
    };
    let layers = [layer("Grass", &"1,".repeat(40)), layer("Trees", &("0,".repeat(38) + "1,0"))];
    let path = home.path().join("wood.json");
    fs::write(&path, format!(r#"{{"width": 40, "height": 1, "layers": [{}]}}"#, layers.join(",")))
        .unwrap();

    let mut author = Author::of_path(&path);
    author.tap(Key::Enter);
    assert!(author.sees("Tick the layers"));
    author.click("Trees");
    let right_end = Pos2::new(720.0, 340.0);
    author.drag(right_end, right_end, PointerButton::Primary, Modifiers::NONE);
    author.click("Import");
    assert_eq!(author.map(), Map::drawn(&(".".repeat(30) + "#.")));
    assert!(author.sees("Untitled map"));

    author.command("Import a map");
    author.choose_file(&path);
    author.click("Trees");
    author.click("Import");
    assert_eq!((author.map(), author.steps()), (Map::drawn(&".".repeat(32)), 1));
}

#[test]
fn a_lone_file_has_no_folder_of_its_own_to_put_pictures_in() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("locations.json"), LOCATIONS).unwrap();
    let folder = |path: PathBuf| Project::open(Source::Path(path)).unwrap().folder();
    assert_eq!(folder(home.path().join("locations.json")), None);
    assert_eq!(folder(home.path().to_owned()).as_deref(), Some(home.path()));
}

#[test]
fn sharing_shows_the_verdict_and_writes_a_pack_that_opens_as_ones_own_copy() {
    let home = tempfile::tempdir().unwrap();
    let pack = home.path().join("soot.manopla");
    let mut author = Author::of_path(&sample("adventure-2"));
    author.command("Share");
    author.waits_for("It can be won, but you can get stuck");
    author.tap(Key::Enter);
    author.choose_file(&pack.with_extension(""));
    assert_eq!(
        fs::read(&pack).unwrap(),
        Source::Path(pack.clone()).pack(&author.document().bundle()).unwrap()
    );

    let mut friend = Author::with(Opening::Source(Source::Path(pack)), Some(home.path()));
    friend.key(CTRL, Key::S);
    let copy = Source::Path(Folders::under(home.path()).adventures().join("my-soot-1"));
    assert!(copy.open().unwrap().bundle == author.document().bundle());
}

#[test]
fn a_lone_map_is_shared_as_proved_and_its_name_can_be_typed_at_once() {
    let (home, mut author) = (tempfile::tempdir().unwrap(), Author::of_map(Map::drawn("@.X")));
    author.key(CTRL, Key::S);
    author.choose_file(&home.path().join("room.map"));
    author.command("Share");
    author.waits_for("Proved");
    author.click("Share…");
    author.choose_file(&home.path().join("room"));
    assert!(home.path().join("room.manopla").is_file());
}

#[test]
fn sharing_what_cannot_be_won_says_why() {
    let mut author = Author::of_map(Map::drawn("@D.X"));
    author.command("Share");
    author.waits_for("It can't be won");
    assert!(author.sees("Share it anyway"));
}
