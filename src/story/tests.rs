//! The rules of travel, light and items, and a small adventure that other tests share.

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::*;
use crate::locale::{self, Locale};
use crate::model::Direction::*;
use crate::model::rule::Verb;
use crate::model::{
    Adventure, Bundle, Destination, Direction, Ending, EndingId, EndingKind, Exit, Item, ItemId,
    Light, LitDescription, Location, LocationId, Text,
};

pub const YARD: LocationId = LocationId(1);
pub const MILL: LocationId = LocationId(4);
pub const CELLAR: LocationId = LocationId(7);
pub const LOFT: LocationId = LocationId(9);

pub fn text([en, es, ca]: [&str; 3]) -> Text {
    let versions = [("en", en), ("es", es), ("ca", ca)];
    Text::ByLanguage(versions.map(|(code, words)| (code.to_owned(), words.to_owned())).into())
}

pub fn id(item: &str) -> ItemId {
    ItemId(item.to_owned())
}

pub fn to(way: Direction, place: LocationId) -> Exit {
    Exit::new(way, Destination::Location(place))
}

pub fn language(code: &str) -> Locale {
    Locale::from_tag(code).expect("a language of the game")
}

/// A yard with a lamp and a deadly well, a mill with two keys, a dark cellar with a coin, and a
/// locked loft from which the game is won.
pub fn mill() -> Bundle {
    let place = |id, name, description, exits| Location {
        id,
        name: text(name),
        description: text(description),
        exits,
        ..Location::default()
    };
    let item = |name: &str, names, location| Item {
        id: id(name),
        name: text(names),
        location: Some(location),
        ..Item::default()
    };
    let lit =
        |light, words| LitDescription { light, description: text(words), ..Default::default() };
    let well = Exit {
        description: text(["A long drop.", "Una larga caída.", "Una llarga caiguda."]),
        ..Exit::new(Down, Destination::Ending(EndingId(1)))
    };
    let hatch = Exit {
        requires: Some(id("iron")),
        refusal: text(["The hatch is locked.", "La trampilla no cede.", "La trapa no cedeix."]),
        ..to(Up, LOFT)
    };
    let locations = vec![
        place(
            YARD,
            ["Yard", "Patio", "Pati"],
            ["Weeds.", "Maleza.", "Males herbes."],
            vec![to(North, MILL), well, to(East, LocationId(99))],
        ),
        place(
            MILL,
            ["Old Mill", "Molino viejo", "Molí vell"],
            ["Dust.", "Polvo.", "Pols."],
            vec![to(South, YARD), to(Down, CELLAR), hatch],
        ),
        Location {
            ambient_light: Light::DARK,
            descriptions: vec![
                lit(Light::DARK, ["Blackness.", "Negrura.", "Negror."]),
                lit(Light::LAMP, ["Barrels.", "Barriles.", "Bótes."]),
            ],
            ..place(CELLAR, ["Cellar", "Sótano", "Celler"], ["", "", ""], vec![to(Up, MILL)])
        },
        place(
            LOFT,
            ["Mill Loft", "Desván del molino", "Golfes del molí"],
            ["Sky.", "Cielo.", "Cel."],
            vec![to(Down, MILL), Exit::new(West, Destination::Ending(EndingId(2)))],
        ),
    ];
    let items = vec![
        Item {
            light: Some(Light::LAMP),
            aliases: vec!["lantern".to_owned()],
            description: text(["Dented.", "Abollada.", "Abonyegada."]),
            ..item("lamp", ["the brass lamp", "la lámpara", "la llàntia"], YARD)
        },
        item("iron", ["the iron key", "la llave de hierro", "la clau de ferro"], MILL),
        item("gold", ["the gold key", "la llave de oro", "la clau d'or"], MILL),
        item("coin", ["the coin", "el doblón", "l'escut"], CELLAR),
    ];
    let ending = |id, kind, title, words| Ending {
        id: EndingId(id),
        kind,
        title: text(title),
        text: text(words),
        ..Ending::default()
    };
    let endings = vec![
        ending(
            1,
            EndingKind::Death,
            ["The Well", "El pozo", "El pou"],
            ["Splash.", "Chof.", "Xof."],
        ),
        ending(2, EndingKind::End, ["Away", "Lejos", "Lluny"], ["You fly.", "Vuelas.", "Voles."]),
    ];
    let adventure = Adventure { locations, items, endings, ..Adventure::default() };
    Bundle { adventure, ..Bundle::default() }
}

pub fn begin(bundle: Bundle) -> Story {
    Story::begin(Arc::new(Book::new(Arc::new(bundle))), YARD).expect("the first location")
}

pub fn after(ways: &[Direction]) -> Story {
    let mut story = begin(mill());
    walk(&mut story, ways);
    story
}

pub fn walk(story: &mut Story, ways: &[Direction]) {
    for &way in ways {
        assert!(story.apply(&Move::Go(way), 0).has_arrived(), "{way} is shut");
    }
}

/// Does something to a thing, and gives what is said.
pub fn act(story: &mut Story, verb: Verb, thing: &str) -> String {
    let before = story.clone();
    let outcome = story.apply(&Move::Act(Act::on(verb, id(thing))), 0);
    story.tell(&before, &outcome, en())
}

fn go(story: &mut Story, way: Direction) -> Passage {
    let passage = story.passage(way);
    assert_eq!(story.apply(&Move::Go(way), 0).has_arrived(), matches!(passage, Passage::To(_)));
    passage
}

fn en() -> Locale {
    Locale::default()
}

#[test]
fn every_language_has_every_message() {
    locale::assert_complete::<Phrase>();
}

#[test]
fn no_message_puts_a_name_after_a_preposition_that_contracts() {
    for locale in [language("es"), language("ca")] {
        for said in Phrase::iter().map(|phrase| locale.say(phrase)) {
            for preposition in [" a {", " de {", " per {"] {
                assert!(!said.contains(preposition), "{said}");
            }
        }
    }
}

#[test]
fn a_move_follows_its_exit_and_any_other_moves_nobody() {
    let mut story = after(&[]);
    assert_eq!(go(&mut story, West), Passage::NoWay);
    assert_eq!(go(&mut story, Down), Passage::Ending(EndingId(1)));
    assert_eq!(story.location().id, YARD);
    assert_eq!(go(&mut story, North), Passage::To(MILL));
    assert_eq!(story.progress().came_from, Some(YARD));
    assert_eq!(story.visited().collect::<Vec<_>>(), [YARD, MILL]);
}

#[test]
fn a_dangling_exit_names_both_locations() {
    let mut story = after(&[]);
    assert_eq!(go(&mut story, East), Passage::Dangling(LocationId(99)));
    let said = story.refusal(East, en()).unwrap();
    assert!(said.contains("location 1 leads to location 99"), "{said}");
}

#[test]
fn an_exit_to_nowhere_is_not_listed_but_can_be_looked_at() {
    let mut bundle = mill();
    let wall = Exit { description: "Ivy.".into(), ..Exit::new(West, Destination::Nowhere) };
    bundle.adventure.locations[0].exits.push(wall);
    let story = begin(bundle);
    assert!(story.ways(en()).iter().all(|way| way.direction != West));
    assert_eq!(story.look_towards(West, en()), "Ivy.");
    assert_eq!(story.refusal(West, en()).unwrap(), "You can't go that way.");
}

#[test]
fn a_gate_opens_only_while_its_item_is_carried() {
    let mut story = after(&[North]);
    assert_eq!(story.refusal(Up, en()).unwrap(), "The hatch is locked.");
    act(&mut story, Verb::Take, "iron");
    assert_eq!(story.way_kind(Up), WayKind::Open);
    act(&mut story, Verb::Drop, "iron");
    assert_eq!(go(&mut story, Up), Passage::Gated);
}

#[test]
fn darkness_hides_things_until_a_lamp_comes() {
    let mut story = after(&[North, Down]);
    assert_eq!(story.look(en()), "Cellar\nBlackness.\nExits: up.");
    assert_eq!(act(&mut story, Verb::Take, "coin"), "It is too dark to see.");
    walk(&mut story, &[Up, South]);
    act(&mut story, Verb::Take, "lamp");
    walk(&mut story, &[North, Down]);
    assert_eq!(story.look(en()), "Cellar\nBarrels.\nYou can see the coin.\nExits: up.");
}

#[test]
fn a_lamp_shines_where_it_lies_and_can_be_found_again_in_the_dark() {
    let mut story = after(&[]);
    act(&mut story, Verb::Take, "lamp");
    walk(&mut story, &[North, Down]);
    act(&mut story, Verb::Drop, "lamp");
    assert_eq!(story.light(), Light::LAMP);
    assert_eq!(
        act(&mut story, Verb::PutOut, "lamp"),
        "You put out the brass lamp.\nBlackness.\nYou can feel the brass lamp at your feet."
    );
    assert_eq!(act(&mut story, Verb::Take, "coin"), "It is too dark to see.");
    assert_eq!(act(&mut story, Verb::Take, "lamp"), "You take the brass lamp.");
}

#[test]
fn a_route_keeps_to_used_exits_that_are_still_open() {
    let mut story = after(&[North]);
    assert_eq!(story.route(CELLAR), None);
    act(&mut story, Verb::Take, "iron");
    walk(&mut story, &[Up, Down, Down]);
    assert_eq!(story.route(YARD), Some(vec![Up, South]));
    assert_eq!(story.route(LOFT), Some(vec![Up, Up]));
    act(&mut story, Verb::Drop, "iron");
    assert_eq!(story.route(LOFT), None);
}

#[test]
fn a_scene_does_not_give_away_a_crooked_way_back() {
    let mut bundle = mill();
    bundle.adventure.locations[1].exits[0].direction = West;
    let mut story = begin(bundle);
    walk(&mut story, &[North]);
    assert_eq!(story.progress().way_back, Some(West));
    assert!(!story.way(West, en()).tried);
}

#[test]
fn a_bearing_is_the_nearest_point_of_the_compass() {
    assert_eq!(Phrase::bearing(1, -9), Phrase::ToNorth);
    assert_eq!(Phrase::bearing(-5, 4), Phrase::ToSouthwest);
    assert_eq!(Phrase::bearing(3, 0), Phrase::ToEast);
    assert_eq!(Phrase::bearing(0, 0), Phrase::CloseBy);
}
