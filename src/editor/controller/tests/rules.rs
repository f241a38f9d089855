use proptest::prelude::*;

use super::graph::two_locations;
use super::*;
use crate::model::rule::{Effect, Place, Rule, RuleId};
use crate::model::{Bundle, Direction, EndingId, Icon, Item};

impl Author {
    pub(super) fn clicks<const N: usize>(&mut self, labels: [&str; N]) {
        labels.into_iter().for_each(|label| self.click(label));
    }

    /// Opens a drop-down, and takes the first choice that typing leaves.
    pub(super) fn pick(&mut self, shown: &str, typed: &str) {
        self.click(shown);
        self.write(typed);
        self.tap(Key::Enter);
    }

    /// Selects a card by its row in the list.
    pub(super) fn visit(&mut self, name: &str) {
        self.key(CTRL, Key::F);
        self.write(name);
        self.tap(Key::Enter);
    }

    /// Replaces its text, a letter at a time.
    fn type_in_last_field(&mut self, text: &str) {
        self.0.get_all_by_role(egui::accesskit::Role::TextInput).last().unwrap().focus();
        self.send([]);
        self.key(CTRL, Key::A);
        text.chars().for_each(|letter| self.write(&letter.to_string()));
    }

    pub(super) fn sentences(&self) -> Vec<String> {
        let words = crate::model::wording::Wording { cast: self.document(), language: "en" };
        self.document().rules().iter().map(|rule| words.rule(rule)).collect()
    }

    pub(super) fn rule(&self) -> &Rule {
        let id = self.editor().panels.graph.selection.rule().expect("a rule is open");
        &self.document().rules()[id.0]
    }

    /// Saves in a new folder, and reads that as a player's game would.
    fn saved_in(&mut self, folder: &Path) -> Bundle {
        self.key(CTRL, Key::S);
        self.choose_file(folder);
        Source::Path(folder.to_owned()).open().unwrap().bundle
    }
}

/// Marta, in the crater, wants the rum. Her rule is open.
fn with_marta() -> Author {
    let mut author = two_locations();
    author.click("Person");
    author.write("Marta");
    author.pick("Wants a thing…", "the rum");
    author.write("Cheers.");
    author
}

#[test]
fn a_person_wants_a_thing_and_a_gate_waits_for_that() {
    let mut author = with_marta();
    author.visit("Crater");
    author.clicks(["Farm", "Waits for something…", "gives the rum to Marta"]);
    author.write("Not yet.");
    assert_eq!(
        author.sentences(),
        [
            "When the player gives the rum to Marta, once: the game says “Cheers.”; the rum is gone.",
            "When the party goes west from Crater, if “gives the rum to Marta” isn't set: \
             the game says “Not yet.”"
        ]
    );
    let home = tempfile::tempdir().unwrap();
    let saved = author.saved_in(&home.path().join("ferry"));
    assert_eq!(saved, author.document().bundle());
    let ids: Vec<_> = saved.adventure.items.iter().map(|item| item.id.0.as_str()).collect();
    assert_eq!(ids, ["marta", "rum"]);
}

#[test]
fn a_new_thing_that_a_rule_hands_over_starts_nowhere() {
    let mut author = with_marta();
    author.pick("Give the party a thing", "the oil");
    let oil = author.document().outline().items.last().unwrap();
    assert_eq!(
        (oil.id.0.as_str(), oil.location, oil.icon),
        ("oil", Some(Item::NOWHERE), Icon::Oilcan)
    );
    assert_eq!(author.rule().effects.last(), Some(&Effect::Move(oil.id.clone(), Place::Party)));
    author.click("Back to Marta");
    assert!(author.sees("nothing to say yet"));
    author.clicks(["Talks", "Back to Marta"]);
    assert!(!author.sees("nothing to say yet"));
}

#[test]
fn oil_on_a_door_opens_a_way_and_the_door_stands_by_it_unless_it_was_placed() {
    for placed in [None, Some((5, 5))] {
        let mut author = two_locations();
        author.click("Make it a dungeon");
        author.tap(Key::F3);
        author.click("Scenery");
        author.write("the door");
        if let Some(cell) = placed {
            author.click("Place it");
            author.stroke(cell, cell);
            author.tap(Key::F3);
        }
        author.pick("Needs a thing…", "the oil");
        author.pick("Effect", "open the way");
        author.write("Rusted.");
        assert_eq!(
            author.sentences()[1],
            "When the party goes west from Crater, if “uses the oil on the door” isn't set: \
             the game says “Rusted.”"
        );
        let map = author.document().map_of(LocationId(2)).unwrap();
        let door = Cell::Marker(author.document().outline().items[0].marker.unwrap());
        let door = map.find(|cell| cell == door).first().unwrap();
        match placed {
            Some((x, y)) => assert_eq!(door, at(x, y)),
            None => {
                assert!(map.find(|it| it == Cell::Exit(Direction::West)).grown().contains(door))
            }
        }
    }
}

#[test]
fn every_kind_of_condition_and_effect_can_be_added_and_saved() {
    let mut author = with_marta();
    author.0.set_size(vec2(1280.0, 2400.0));
    for kind in [
        "Something has happened: a flag",
        "The party has a thing",
        "A thing is here",
        "A thing is in some place",
        "The party has been somewhere",
        "A counter has reached a number",
        "Any one of several",
    ] {
        author.clicks(["Condition", kind]);
    }
    author.clicks(["Alternative", "A thing is here", "any of these holds", "none of these holds"]);
    let effects = [
        "set a", "clear", "count", "move", "send", "win", "trap", "light", "picture", "weak",
        "reward",
    ];
    effects.into_iter().for_each(|kind| author.pick("Effect", kind));
    author.pick("the player gives", "frotz");
    author.click("es");
    author.type_in_last_field("frotar, frota");
    assert_eq!(author.rule().words.0, [("es".into(), vec!["frotar".into(), "frota".into()])]);
    assert_eq!(
        (author.rule().conditions.len(), author.rule().effects.len()),
        (7, 2 + effects.len())
    );
    assert!(author.sentences()[0].starts_with("When the player frotzes the rum with Marta"));
    assert!(author.sentences()[0].contains("“times” is at least 2 and the rum isn't here:"));
    let home = tempfile::tempdir().unwrap();
    assert_eq!(author.saved_in(&home.path().join("all")), author.document().bundle());
}

#[test]
fn a_rule_is_duplicated_reordered_found_and_deleted() {
    let mut author = with_marta();
    author.click("Duplicate");
    author.clicks(["Only once", "Earlier"]);
    assert!(author.document().rules()[0].once.is_none());
    author.waits_for("Rule 2 (gives the rum to Marta) is hidden: rule 1 always comes first");
    author.click("Rule 2 (gives the rum to Marta) is hidden: rule 1 always comes first");
    assert_eq!(author.editor().panels.graph.selection.rule(), Some(RuleId(1)));
    author.key(Modifiers::ALT, Key::R);
    author.write("ONCE cheers");
    assert!(!author.sees(&author.sentences()[0]));
    author.click(&author.sentences()[1]);
    author.click("Delete");
    assert_eq!((author.document().rules().len(), author.document().outline().items.len()), (1, 2));
}

#[test]
fn a_flag_is_renamed_from_its_page() {
    let mut author = with_marta();
    author.click("gives the rum to Marta");
    author.type_in_last_field("paid");
    assert_eq!(author.document().rules()[0].once.as_ref().unwrap().0, "paid");
}

#[test]
fn a_thing_is_placed_from_the_palette() {
    let mut author = with_marta();
    author.visit("Crater");
    author.click("Make it a dungeon");
    author.click("Marta");
    author.stroke((5, 5), (5, 5));
    let marker = author.document().outline().items[0].marker.unwrap();
    assert_eq!(author.map().find(|cell| cell == Cell::Marker(marker)).first(), Some(at(5, 5)));
}

#[test]
fn a_rule_that_cannot_be_read_opens_and_survives_a_save() {
    let folder = folder_of(&[
        ("adventure.json", r#"{"version": 2}"#),
        ("locations.json", r#"[{"id": 1, "name": "Farm", "exits": []}]"#),
        ("rules.json", r#"[{"on": "sing", "do": [{"explode": 3}], "note": "mine"}, {"do": 7}]"#),
    ]);
    let mut author = Author::of_path(folder.path());
    author.waits_for("makes no effect");
    author.0.get_by_label_contains("makes no effect").click();
    author.send([]);
    assert!(author.sees(r#"[{"explode": 3}]"#));
    author.click("Only once");
    author.key(CTRL, Key::S);
    assert_eq!(
        std::fs::read_to_string(folder.path().join("rules.json")).unwrap(),
        r#"[{"on": "sing", "do": [{"explode": 3}], "note": "mine", "once": "sings"}, {"do": 7}]"#
    );
}

#[test]
fn a_stock_picture_is_saved_with_the_adventure_and_an_added_file_fills_its_field() {
    let (home, mut author) = (tempfile::tempdir().unwrap(), two_locations());
    let (folder, stock) = (home.path().join("tale"), Source::stock_pictures().remove(0));
    author.clicks(["Choose a picture…", &stock]);
    author.key(Modifiers::ALT, Key::D);
    author.clicks(["Choose a picture…", "Add a PNG file…"]);
    author.choose_file(&folder);
    let mine = home.path().join("mine.png");
    std::fs::copy(folder.join(&stock), &mine).unwrap();
    author.choose_file(&mine);
    let ending = author.document().outline().ending(EndingId(1)).unwrap();
    assert_eq!(ending.picture.as_deref(), Some("mine.png"));
    assert!(folder.join("pictures/mine.png").is_file() && !folder.join("rules.json").exists());
}

#[test]
fn a_name_in_spanish_has_no_english_placeholder_and_is_listed_as_untranslated() {
    let mut author = two_locations();
    author.visit("Farm");
    author.tap(Key::F2);
    author.write("The Farm");
    author.tap(Key::Enter);
    author.key(Modifiers::ALT, Key::N);
    author.write("The Mill");
    author.tap(Key::Enter);
    author.click("es");
    author.key(Modifiers::ALT, Key::D);
    author.write("Al agua");
    assert_eq!(author.document().outline().endings[0].title.get("en"), "Al agua");
    author.waits_for("Al agua has a text that isn't in en yet");
}

proptest! {
    #![proptest_config(crate::testing::seeded(3))]

    #[test]
    fn whatever_is_clicked_on_a_rule_reads_back_from_its_file(
        moves in prop::collection::vec((0..8u8, 835.0..1270f32, 66.0..520f32), 80),
    ) {
        let mut author = with_marta();
        for (kind, x, y) in moves {
            let at = egui::pos2(if kind < 5 { 835.0 + x % 150.0 } else { x }, y);
            match kind {
                0 => author.write(["ñ 1", " ", "-", "\"go"][x as usize % 4]),
                _ => author.drag(at, at, PointerButton::Primary, Modifiers::NONE),
            }
        }
        let (folder, bundle) = (tempfile::tempdir().unwrap(), author.document().bundle());
        let source = Source::Path(folder.path().to_owned());
        source.save(&bundle).unwrap();
        prop_assert_eq!(source.open().unwrap().bundle.adventure.rules, bundle.adventure.rules);
    }
}
