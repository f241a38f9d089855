//! Saves as their adventure is moved, copied, edited and replaced.

use std::fs;
use std::sync::Arc;

use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::format::Folders;
use crate::locale::Locale;
use crate::session::{Session, Setup};

const FARM: &[&str] = &["Yard", "Mill", "Barn", "Well"];
const COAST: &[&str] = &["Yard", "Cove", "Pier", "Reef"];

struct Home(TempDir);

impl Home {
    /// With the farm in the folder `a`, and a save of it called "mine".
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("a", FARM);
        home.save("a", "mine");
        home
    }

    fn folders(&self) -> Folders {
        Folders::under(self.0.path())
    }

    fn source(&self, name: &str) -> Source {
        Source::Path(self.0.path().canonicalize().unwrap().join(name))
    }

    fn write(&self, name: &str, places: &[impl Serialize]) {
        let places = (1..).zip(places).map(|(id, name)| json!({"id": id, "name": name}));
        let folder = self.0.path().join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("locations.json"), json!(Vec::from_iter(places)).to_string())
            .unwrap();
    }

    fn rename(&self, from: &str, to: &str) {
        fs::create_dir_all(self.0.path().join(to).parent().unwrap()).unwrap();
        fs::rename(self.0.path().join(from), self.0.path().join(to)).unwrap();
    }

    fn slots(&self, name: &str) -> Slots {
        let source = self.source(name);
        Slots::of(&self.folders(), &source, &source.open().unwrap().bundle)
    }

    /// Saves a game in the adventure's second place.
    fn save(&self, name: &str, slot: &str) {
        let setup = Setup { from: Some(crate::model::LocationId(2)), ..Setup::default() };
        let bundle = Arc::new(self.source(name).open().unwrap().bundle);
        let session = Session::new(bundle, setup, Locale::default()).unwrap();
        let save = session.to_save();
        self.slots(name).write(Slot::Named(slot.to_owned()), save).unwrap();
    }

    /// Each save of the adventure as its name and place, the latest first.
    fn saves(&self, name: &str) -> Vec<String> {
        let told = |it: Listing| it.summary(Locale::default(), it.time).replace(", just now", "");
        self.slots(name).list().into_iter().map(told).collect()
    }

    fn owner_file(&self, name: &str) -> PathBuf {
        self.slots(name).path(&Slot::Auto).with_file_name("owner.json")
    }

    fn as_the_first_release_left_it() -> Self {
        let home = Self::new();
        fs::remove_file(home.owner_file("a")).unwrap();
        home
    }
}

#[test]
fn saves_follow_an_adventure_there_and_back_and_nothing_is_written_in_it() {
    let home = Home::new();
    home.rename("a", "far/b");
    assert_eq!(home.saves("far/b"), ["mine (Mill)"]);
    home.save("far/b", "later");
    home.rename("far/b", "a");
    assert_eq!(home.saves("a"), ["later (Mill)", "mine (Mill)"]);
    assert_eq!(fs::read_dir(home.0.path().join("a")).unwrap().count(), 1);
}

#[test]
fn another_adventure_at_the_old_path_neither_loads_nor_replaces_them() {
    let home = Home::new();
    home.rename("a", "b");
    home.write("a", COAST);
    assert!(home.saves("a").is_empty());
    home.save("a", "mine");
    assert_eq!([home.saves("a"), home.saves("b")], [["mine (Cove)"], ["mine (Mill)"]]);
}

#[test]
fn saves_outlive_edits_that_leave_nothing_of_the_first_edition() {
    let home = Home::new();
    let mut places = FARM.to_vec();
    for (index, name) in ["Court", "Tower", "Stable", "Spring"].into_iter().enumerate() {
        places[index] = name;
        home.write("a", &places);
        assert_eq!(home.saves("a"), ["mine (Mill)"]);
    }
}

#[test]
fn saves_follow_an_adventure_that_is_moved_and_edited_at_once() {
    let home = Home::new();
    home.rename("a", "b");
    home.write("b", &["Yard", "Windmill", "Barn", "Well", "Orchard"]);
    assert_eq!(home.saves("b"), ["mine (Mill)"]);
}

#[test]
fn a_large_adventure_is_known_by_a_sample() {
    let home = Home::new();
    let places = |word: &str, count| Vec::from_iter((0..count).map(|it| format!("{word} {it}")));
    home.write("large", &places("Room", 1000));
    home.save("large", "deep");
    home.rename("large", "larger");
    home.write("larger", &places("Room", 3000));
    home.write("large", &places("Cave", 1000));
    assert_eq!(home.saves("larger"), ["deep (Room 1)"]);
    assert!(home.saves("large").is_empty());
}

#[test]
fn a_copy_shares_saves_until_it_is_edited() {
    let home = Home::new();
    home.write("copy", FARM);
    assert_eq!(home.saves("copy"), ["mine (Mill)"]);
    home.write("copy", &["Yard", "Windmill", "Barn", "Well"]);
    home.save("copy", "mine");
    assert_eq!([home.saves("a"), home.saves("copy")], [["mine (Mill)"], ["mine (Windmill)"]]);
}

#[test]
fn saves_of_the_first_release_are_found_after_an_edit_a_copy_or_a_move() {
    let home = Home::as_the_first_release_left_it();
    home.write("a", &["Yard", "Windmill"]);
    assert_eq!(home.saves("a"), ["mine (Mill)"]);

    let home = Home::as_the_first_release_left_it();
    home.write("copy", FARM);
    home.write("other", &["Quay", "Mill"]);
    assert_eq!(home.saves("copy"), ["mine (Mill)"]);
    assert!(home.saves("other").is_empty());

    let home = Home::as_the_first_release_left_it();
    home.rename("a", "b");
    home.write("a", COAST);
    home.save("a", "mine");
    assert_eq!(home.saves("b"), ["mine (Mill)"]);
}

#[test]
fn continue_finds_a_renamed_adventure_and_never_takes_another_for_it() {
    let home = Home::new();
    let continued = || {
        let saved = Slots::newest(&home.folders()).unwrap().saved.unwrap();
        Slots::adventure_of(&home.folders(), &saved).map(|(source, _)| source)
    };
    home.rename("a", "b");
    home.write("a", COAST);
    assert_eq!(continued(), Ok(home.source("b")));
    home.rename("b", "far/away/c");
    assert!(continued().unwrap_err().to_string().contains("no longer here"));
    home.slots("far/away/c");
    assert_eq!(continued(), Ok(home.source("far/away/c")));
}

#[test]
fn the_first_version_of_an_owner_still_knows_its_adventure() {
    let home = Home::new();
    fs::write(home.owner_file("a"), include_bytes!("../../../tests/samples/owner-1.json")).unwrap();
    home.write("copy", FARM);
    home.write("a", COAST);
    assert!(home.saves("a").is_empty());
    assert_eq!(home.saves("copy"), ["mine (Mill)"]);
}
