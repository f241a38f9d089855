//! The editor in Spanish and Catalan, and the names that it shows in place of ids.

use super::graph::two_locations;
use super::*;
use crate::locale::Locale;
use crate::model::Direction::{East, North, South};
use crate::model::rule::Topic;
use crate::model::{Ending, EndingId, EndingKind};
use crate::proof::adventure::tests::ferry;
use crate::testing::builder::{AdventureBuilder, END};

fn speaking<T>(code: &str, work: impl FnOnce() -> T) -> T {
    Locale::from_tag(code).unwrap().speech().during(work)
}

fn editing(adventure: AdventureBuilder) -> Author {
    Author::with(Opening::Bundle(adventure.0.into()), None)
}

#[test]
fn the_menu_asks_for_a_language_and_everything_follows() {
    let mut author = Author::of_map(Map::drawn("#####\n#@DX#\n#####"));
    author.stroke((9, 9), (9, 9));
    author.tap(Key::E);
    author.stroke((20, 20), (20, 20));
    author.waits_for("no exit can be reached: 1 door");
    author.clicks(["View", "Language", "Català"]);
    assert!(matches!(author.requests(), [Request::Language(it)] if it.code() == "ca"));
    speaking("ca", || {
        author.waits_for("no es pot arribar a cap sortida: 1 porta");
        author.waits_for("Insuperable");
        author.command("historial");
        author.0.get_by_label("Obre");
        assert!(author.sees("Esborra") && author.sees("Fitxer") && !author.sees("File"));
    });
}

#[test]
fn texts_are_written_in_the_editors_language_unless_the_adventure_is_in_another() {
    speaking("es", || {
        assert_eq!(Author::with(Opening::Blank, None).editor().language, "es");
        assert_eq!(editing(ferry().named(1, "Quay")).editor().language, "en");
    });
}

#[test]
fn a_first_rule_is_built_in_spanish_with_no_english_in_it() {
    speaking("es", || {
        let mut author = Author::of_map(Map::empty_room());
        author.command("nueva aventura");
        author.write("La Granja");
        author.tap(Key::Enter);
        author.click("Persona");
        author.write("el guardia");
        author.pick("Quiere una cosa…", "el ron");
        author.click("Volver al guardia");
        assert!(author.sees("Cuando el jugador da el ron al guardia, una sola vez: el juego aún"));
        author.click("Vende");
        let rules = author.document().rules();
        assert_eq!(rules[0].once.as_ref().unwrap().0, "da el ron al guardia");
        assert_eq!(rules[1].topic, Some(Topic("poción".to_owned())));
        assert_eq!(author.document().outline().items[0].name.first_language(), Some("es"));
    });
}

#[test]
fn the_walkthrough_is_in_the_editors_language() {
    speaking("ca", || {
        let mut author = editing(ferry());
        author.tap(Key::F7);
        author.waits_for("5 passos");
        assert!(author.sees("ves a l'est") && author.sees("dona "));
    });
}

#[test]
fn problems_go_by_names_in_every_language() {
    let flawed = || {
        let ways = AdventureBuilder::new().both(1, East, 2).gated(1, North, END, "item2");
        let ways = ways.way(3, South, 1).named(1, "Farm").named(2, "Mill 山").named(3, "Cellar");
        let mut adventure = ways
            .item("item2", 77)
            .last_item(|it| it.name = "rum".into())
            .rules("[{on: 'sing', at: 1, do: {say: 'a'}}, {on: 'sing', at: 1, do: {say: 'b'}}]");
        let endings = &mut adventure.0.adventure.endings;
        endings.iter_mut().for_each(|it| it.title = "Home".into());
        let (id, kind) = (EndingId(55), EndingKind::Death);
        endings.push(Ending { id, kind, title: "Drowned".into(), ..Ending::default() });
        adventure
    };
    let english = [
        "“rum” lies in location 77",
        "no way leads from the start to Cellar",
        "no exit or rule leads to Drowned",
        "Home can't be reached",
        "Mill 山 has '山'",
        "Rule 2 (sings in Farm) is hidden: rule 1 always comes first",
    ];
    let spanish = [
        "«rum» está en el lugar 77",
        "ningún camino lleva del inicio a Cellar",
        "ninguna salida ni regla lleva a Drowned",
        "Home no se puede alcanzar",
        "Mill 山 tiene '山'",
        "La regla 2 (canta en Farm) queda oculta: la regla 1 siempre va antes",
    ];
    let catalan = [
        "«rum» és al lloc 77",
        "cap camí no porta de l'inici a Cellar",
        "cap sortida ni regla no porta a Drowned",
        "Home no es pot assolir",
        "Mill 山 té '山'",
        "La regla 2 (canta a Farm) queda amagada: la regla 1 sempre va abans",
    ];
    for (code, expected) in [("en", english), ("es", spanish), ("ca", catalan)] {
        speaking(code, || {
            let mut author = editing(flawed());
            author.until(|it| !it.editor().problems.list().is_empty());
            let said = Vec::from_iter(author.editor().problems.list().iter().map(|it| &it.message));
            for words in expected {
                assert!(said.iter().any(|it| it.starts_with(words)), "{words}: {said:#?}");
            }
            assert!(said.iter().all(|it| !it.contains("item2")), "{said:#?}");
        });
    }
}

#[test]
fn a_gate_shows_its_item_as_the_list_does() {
    for (name, shown) in [("the rum", "the rum"), ("", "Unnamed item")] {
        let ways = AdventureBuilder::new().gated(1, North, 2, "item2").named(1, "Farm");
        let ways = ways.both(2, South, 1).named(2, "Mill");
        let mut author = editing(ways.item("item2", 2).last_item(|it| it.name = name.into()));
        author.visit("Farm");
        author.0.state_mut().0.panels.graph.selection.open_exit = Some((LocationId(1), North));
        author.send([]);
        let choices = author.0.get_all_by_role(egui::accesskit::Role::ComboBox);
        let values = Vec::from_iter(choices.filter_map(|it| it.value()));
        assert!(values.contains(&shown.to_owned()), "{values:?}");
    }
}

#[test]
fn the_choice_of_pictures_fits_the_window() {
    let first = Source::stock_pictures().remove(0);
    for size in [vec2(900.0, 500.0), vec2(1280.0, 720.0)] {
        let mut author = two_locations();
        author.0.set_size(size);
        author.key(Modifiers::ALT, Key::D);
        author.click("Choose a picture…");
        for label in ["Add a PNG file…", &first] {
            let area = author.0.get_by_label(label).raw_bounds().unwrap();
            let is_inside = area.x1 <= size.x.into() && area.y1 <= size.y.into();
            assert!(is_inside && area.x0.min(area.y0) >= 0.0, "{label} at {size}: {area:?}");
        }
    }
}
