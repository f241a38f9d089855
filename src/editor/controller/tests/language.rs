//! The editor in Spanish and Catalan, and the names that it shows in place of ids.

use egui::{Rect, Shape};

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

impl Author {
    /// Each text of the last frame, where it is, and the area that it is clipped to.
    fn painted(&self) -> Vec<(String, Rect, Rect)> {
        let texts = self.0.output().shapes.iter().filter_map(|it| match &it.shape {
            Shape::Text(text) => {
                Some((text.galley.text().to_owned(), text.visual_bounding_rect(), it.clip_rect))
            }
            _ => None,
        });
        texts.filter(|(_, rect, _)| rect.is_positive()).collect()
    }

    fn assert_nothing_is_cut_at_the_side(&self) {
        for (words, rect, clip) in self.painted() {
            let is_on_a_canvas =
                clip.contains(self.0.ctx.screen_rect().center()) && clip.height() > 400.0;
            assert!(
                is_on_a_canvas || rect.right() <= clip.right() + 1.0,
                "{words}: {rect} in {clip}"
            );
        }
    }
}

#[test]
fn the_forms_and_the_sheet_of_keys_fit_a_small_window_in_every_language() {
    for locale in Locale::all() {
        locale.speech().during(|| {
            let mut author = editing(ferry());
            author.0.set_size(vec2(1000.0, 700.0));
            let (alt, none) = (Modifiers::ALT, Modifiers::NONE);
            for (held, key) in [(none, Key::F7), (alt, Key::P), (alt, Key::D), (alt, Key::N)] {
                author.key(held, key);
                author.tap(Key::Enter);
                author.assert_nothing_is_cut_at_the_side();
            }
            author.tap(Key::Enter);
            for tab in [tr!("tab|Look"), tr!("Bot"), tr!("Generate")] {
                author.click(tab);
                author.assert_nothing_is_cut_at_the_side();
            }
            author.0.set_size(vec2(900.0, 500.0));
            author.tap(Key::F1);
            let mut sheet = author.painted();
            let area = sheet.iter().find(|it| it.0 == tr!("Wheel")).expect("the sheet is open").2;
            sheet.retain(|it| it.2.top() == area.top());
            for (index, (words, rect, _)) in sheet.iter().enumerate() {
                let other = sheet[..index].iter().find(|it| it.1.intersects(*rect));
                assert!(other.is_none(), "{words} lies on {other:?}");
            }
        });
    }
}

#[test]
fn the_menu_asks_for_a_language_and_everything_follows() {
    let mut author = Author::of_map(Map::drawn("#####\n#@DX#\n#####"));
    author.stroke((9, 9), (9, 9));
    author.tap(Key::E);
    author.stroke((20, 20), (20, 20));
    author.waits_for("no exit can be reached: 1 door");
    author.clicks(["View", "Català"]);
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
            .item("item2", 1)
            .last_item(|it| (it.name, it.location) = ("rum".into(), Some(LocationId(77))))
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
        let painted = author.painted();
        let needs = painted.iter().find(|it| it.0 == "Needs").expect("the exit is unfolded").1;
        let beside = painted
            .iter()
            .filter(|it| it.1.left() > needs.right() && it.1.y_range().contains(needs.center().y));
        assert_eq!(Vec::from_iter(beside.map(|it| it.0.as_str())), [shown]);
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
