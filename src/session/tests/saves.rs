use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::dungeon::{Class, Party, Player};
use crate::format::{Folders, Source};
use crate::model::{Cell, EndingKind, Item, Location, Upgrade, at};
use crate::session::saves::Saved;

pub const FROZEN: &[u8] = include_bytes!("../../../tests/samples/mill-1.save");

struct Home {
    folders: Folders,
    slots: Slots,
    _folder: TempDir,
}

impl Home {
    fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("Plutón ñ").tempdir().unwrap();
        let folders = Folders::under(folder.path());
        Self { slots: Slots::of(&folders, &Source::BuiltIn, &mill()), folders, _folder: folder }
    }

    fn game(&self, bundle: Bundle) -> Game {
        Game::new(start(bundle)).saving_in(Some(self.slots.clone()))
    }
}

fn named(name: &str) -> Slot {
    Slot::Named(name.to_owned())
}

/// In the middle of the mill's corridor, past the treasure, having left the lamp in the yard, out.
fn midway() -> Session {
    let mut elf = Player { potions: 2, ..Player::new(Class::Elf) };
    elf.upgrades[Upgrade::ShotSpeed as usize] = true;
    let party = Party([Some(elf), None, None, None]);
    let mut session = start_with(haunted_mill(), Setup { party, ..Setup::default() });
    session.hear("take lamp. put it out. drop it. north. take gold");
    session.walk_to(3);
    session
}

fn loaded(bundle: Bundle, save: Save) -> (Session, String) {
    let mut session = start(bundle);
    let said = replies(session.apply(Input::Load(Box::new(save)))).remove(0).text;
    (session, said)
}

#[test]
fn a_save_in_a_dungeon_continues_where_it_was_made() {
    let (home, before) = (Home::new(), midway());
    home.slots.write(Slot::Auto, save_of(&before)).unwrap();
    let save = home.slots.read(&Slot::Auto).unwrap().saved.unwrap().save;
    assert_eq!(save, save_of(&before));
    let (after, _) = loaded(haunted_mill(), save);
    assert_eq!(save_of(&after), save_of(&before));
    assert_eq!(cell(&after), at(3, 1));
}

#[test]
fn the_first_version_still_opens() {
    let saved = Saved::read(FROZEN).unwrap();
    assert_eq!((saved.source, saved.slot), (Source::BuiltIn, named("Plutón")));
    assert_eq!(saved.save.place_name(language("ca")), "Molí vell");
    let (mut session, _) = loaded(haunted_mill(), saved.save);
    let elf = session.party().0[0].unwrap();
    assert_eq!((elf.class, elf.score, elf.potions), (Class::Elf, 100, 2));
    assert!(elf.has(Upgrade::ShotSpeed));
    assert_eq!((cell(&session), carried(&session)), (at(3, 1), vec!["gold"]));
    assert_eq!(session.world().unwrap().maze().map()[at(4, 1)], Cell::Floor);
    assert_eq!(session.tell("south. light lamp"), "You light the brass lamp.");
}

#[test]
fn the_second_version_still_opens_with_what_its_rules_did() {
    let saved = Saved::read(include_bytes!("../../../tests/samples/soot-2.save")).unwrap();
    let (mut session, said) = loaded(soot(), saved.save);
    assert!(said.contains("A patch of night hangs from the iron hook."), "{said}");
    // The floor was scuffed once before the save, and twice spoils it.
    session.hear("take cape. east. south. search. north. west. drop cape. east. south");
    session.hear("read message");
    assert_eq!(session.epilogue().unwrap().kind, EndingKind::Death);
}

#[test]
fn a_save_outlives_reordered_and_added_locations_and_items() {
    let mut bundle = haunted_mill();
    let adventure = &mut bundle.adventure;
    adventure.locations.push(Location { id: LocationId(2), ..Location::default() });
    adventure.items.push(Item { id: id("hat"), ..Item::default() });
    adventure.locations.reverse();
    adventure.items.reverse();
    bundle.maps.get_mut("4.map").unwrap().title = "Repainted".to_owned();
    let (session, _) = loaded(bundle, save_of(&midway()));
    assert_eq!((here(&session), cell(&session)), (MILL, at(3, 1)));
    assert_eq!(carried(&session), ["hat", "gold"]);
    assert_eq!(session.world().unwrap().maze().map().title, "Repainted");
}

#[test]
fn what_lay_in_a_removed_place_returns_to_the_party_and_removed_items_vanish() {
    let mut bundle = haunted_mill();
    bundle.adventure.locations.retain(|location| location.id != YARD);
    bundle.adventure.items.retain(|item| item.id != id("gold"));
    let (session, _) = loaded(bundle, save_of(&midway()));
    assert_eq!(carried(&session), ["lamp"]);
    assert_eq!(session.visited().collect::<Vec<_>>(), [MILL]);
}

#[test]
fn a_party_whose_place_was_removed_goes_back_a_step_and_is_told() {
    let mut bundle = haunted_mill();
    bundle.adventure.locations.retain(|location| location.id != MILL);
    let (session, said) = loaded(bundle, save_of(&midway()));
    assert_eq!(here(&session), YARD);
    assert!(said.contains("no longer in the adventure"), "{said}");
}

#[test]
fn a_dungeon_whose_map_changed_starts_afresh_from_its_entrance() {
    let mut bundle = haunted_mill();
    bundle.maps.get_mut("4.map").unwrap().set(at(5, 1), Cell::Wall);
    let (session, _) = loaded(bundle, save_of(&midway()));
    assert_eq!(cell(&session), at(7, 2));
    assert_eq!(session.world().unwrap().maze().map()[at(5, 1)], Cell::Wall);
}

#[test]
fn saving_and_loading_keep_their_places_in_a_line() {
    let home = Home::new();
    let mut game = home.game(mill());
    let said = game.hear("save a. n. load a. take lamp");
    let places: Vec<_> = said.iter().map(|reply| reply.place).collect();
    assert_eq!(places, [YARD, MILL, YARD, YARD].map(Destination::Location));
    assert_eq!(carried(game.session()), ["lamp"]);
    assert_eq!(game.hear("load b. n").len(), 1);
}

#[test]
fn any_name_is_a_slot_inside_the_folder_and_is_listed_as_typed() {
    let home = Home::new();
    let long = "x".repeat(3000);
    let names = [
        "../../up",
        "/root",
        "CON",
        "a.b",
        "a b",
        "autosave",
        "日本",
        "中国",
        "\0\u{1b}[2J",
        &long,
    ];
    for name in names {
        home.slots.write(named(name), save_of(&start(mill()))).unwrap();
        assert_eq!(home.slots.path(&named(name)).parent(), home.slots.path(&Slot::Auto).parent());
    }
    let listed: Vec<_> = home.slots.list().into_iter().map(|listing| listing.slot).collect();
    assert_eq!(listed.len(), names.len());
    assert!(names.iter().all(|name| listed.contains(&named(name))));
    assert_eq!(home.slots.path(&named("PLUTÓN  ñ")), home.slots.path(&named("pluton n")));
}

#[test]
fn the_autosave_is_of_the_last_arrival_and_never_of_a_death() {
    let home = Home::new();
    let mut game = home.game(mill());
    game.hear("n. s. take lamp. d");
    assert_eq!(game.autosave(), None);
    let mut later = home.game(mill());
    assert!(later.tell("saves").contains("autosave (Yard, just now)"));
    later.hear("load");
    assert_eq!((later.session().phase(), later.session().figures().moves), (Phase::Scene, 2));
}

#[test]
fn continue_finds_the_newest_save_and_its_adventure() {
    let home = Home::new();
    assert!(Slots::newest(&home.folders).is_none());
    let folder = home.folders.adventures().join("mill");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("adventure.json"), "{}").unwrap();
    home.slots.write(Slot::Auto, save_of(&start(mill()))).unwrap();
    let slots_at = |path| Slots::of(&home.folders, &Source::Path(path), &Bundle::default());
    let by_file = slots_at(folder.join("../mill/adventure.json"));
    by_file.write(named("late"), save_of(&midway())).unwrap();

    let newest = Slots::newest(&home.folders).unwrap();
    let later = newest.time + Duration::from_secs(3 * 3600);
    assert_eq!(newest.summary(language("es"), later), "late (Molino viejo, hace 3 h)");
    assert!(newest.saved.unwrap().source.path().unwrap().ends_with("mill/adventure.json"));
    assert_eq!(slots_at(folder).list().len(), 1);
}

#[test]
fn a_damaged_save_is_reported_and_kept_and_the_one_before_is_offered() {
    let home = Home::new();
    let mut game = home.game(mill());
    game.hear("n. save a. d. save a");
    let path = home.slots.path(&named("a"));
    let damaged = fs::read_to_string(&path).unwrap().replace("\"location\":7", "\"location\":9");
    fs::write(&path, &damaged).unwrap();

    let report = game.tell("load a");
    assert!(report.contains("checksum") && report.contains(path.to_str().unwrap()), "{report}");
    assert!(report.contains("The one before it is whole (Old Mill)"), "{report}");
    assert_eq!(here(game.session()), CELLAR);
    game.hear("load a. save a");
    assert_eq!(here(game.session()), MILL);
    assert_eq!(fs::read_to_string(path.with_extension("damaged-1")).unwrap(), damaged);
}

#[test]
fn a_newer_version_is_refused_by_number() {
    let newer = String::from_utf8_lossy(FROZEN).replace("\"version\":1", "\"version\":7");
    assert!(Saved::read(newer.as_bytes()).unwrap_err().to_string().contains("version 7"));
}

#[test]
fn a_save_survives_an_editor_that_lays_it_out_again() {
    let mut value: serde_json::Value = serde_json::from_slice(FROZEN).unwrap();
    value.sort_all_objects();
    let pretty = format!("\u{feff}{value:#}").replace('\n', "\r\n");
    assert_eq!(
        Saved::read(pretty.as_bytes()).unwrap().save.party(),
        Saved::read(FROZEN).unwrap().save.party()
    );
}

#[test]
fn a_save_that_cannot_be_written_says_so() {
    assert!(Game::new(start(mill())).tell("save").contains("no folder"));
    let home = Home::new();
    fs::write(&home.folders.data, "a file where the folder should be").unwrap();
    let mut game = home.game(mill());
    assert!(game.tell("n. save").starts_with("The game was not saved"));
    assert!(game.autosave().is_some());
}
