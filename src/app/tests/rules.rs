//! An adventure with rules, played with no typing.

use super::*;
use crate::model::{Bundle, Direction, Icon, Spot};
use crate::testing::builder::{AdventureBuilder, DEATH, END};

/// A quay with Marta and an oar, where the party has rum.
fn quay() -> AdventureBuilder {
    AdventureBuilder::new()
        .way(1, Direction::North, END)
        .carried("rum")
        .person("marta", 1)
        .item("oar", 1)
}

/// A lever two steps to the east of the party, and a wall before the way out.
fn sluice(drawing: &str, rules: &str) -> Visitor {
    let place = AdventureBuilder::new().way(1, Direction::East, END).map(1, drawing).carried("oil");
    let lever = place.scenery("lever", 1, 1).last_item(|it| it.icon = Icon::Lever);
    Visitor::playtesting(lever.rules(rules).0, Locale::default())
}

const CORRIDOR: &str = "@..1....=E";
const PULL: &str = "[{on: 'examine', thing: 'lever', do: {say: 'Iron, and stiff.'}},
    {on: 'pull', thing: 'lever', do: [{open: 1}, {reward: 'potion'}, {say: 'Water drains.'}]}]";

impl Visitor {
    fn playing(bundle: Bundle, locale: Locale) -> Self {
        let session = Session::new(Arc::new(bundle), Setup::default(), locale).unwrap();
        let run = Run::adventure(session, Source::BuiltIn, None);
        Self::at(Arc::new(tempfile::tempdir().unwrap()), Some(locale), |app| app.playing(run))
    }

    fn ruled(adventure: AdventureBuilder, rules: &str) -> Self {
        Self::playing(adventure.rules(rules).0, Locale::default())
    }

    fn playtesting(bundle: Bundle, locale: Locale) -> Self {
        let session =
            crate::session::Session::new(Arc::new(bundle), Setup::default(), locale).unwrap();
        let run = Run::playtest(session, None);
        Self::at(Arc::new(tempfile::tempdir().unwrap()), Some(locale), |app| app.playing(run))
    }

    /// Clicks a point of the page.
    fn click_at(&mut self, (x, y): (i32, i32)) -> &mut Self {
        let at = (2 * x, 2 * y);
        self.send([true, false].map(|pressed| Event::Mouse {
            at,
            button: MouseButton::Left,
            pressed,
        }))
    }

    fn press_all(&mut self, buttons: &[PadButton]) -> &mut Self {
        buttons.iter().fold(self, |visitor, &button| visitor.press(button))
    }

    fn repeat(&mut self, key: Key) -> &mut Self {
        self.send([Event::KeyDown { key, modifiers: Modifiers::default(), repeat: true }])
    }
}

const fn here(place: i32) -> (i32, i32) {
    (167 + 25 * place, 238)
}

const fn carried(place: i32) -> (i32, i32) {
    (395 + 25 * place, 316)
}

const WEST: (i32, i32) = (21, 250);
const IN_THE_PICTURE: (i32, i32) = (272, 183);

#[test]
fn a_carried_thing_is_used_on_a_person_by_mouse() {
    let mut visitor = Visitor::ruled(
        quay(),
        "[{on: 'give', thing: 'rum', with: 'marta', do: [{say: 'She rows you over.'}, {go: -1}]}]",
    );
    visitor.click_at(carried(0)).does_not_see("Give").click("Use on").click("oar");
    visitor.sees("> use ").click_at(carried(0)).click("Use on").click("marta");
    visitor.sees("Play again").sees("She rows you over.");
}

#[test]
fn a_pad_asks_about_a_topic_once_there_is_one() {
    use PadButton::*;
    let mut visitor = Visitor::ruled(
        quay(),
        "[{on: 'talk', thing: 'marta', topic: 'storm', if: {carried: 'oar'}, do: {say: 'It took my boat.'}}]",
    );
    visitor.press(Left).sees("Talk · Examine").does_not_see("storm");
    visitor.press_all(&[Right, South, South]).sees("You take oar.");
    visitor.press_all(&[Down, Right, South]).sees("storm");
    visitor.press_all(&[Right, Right, South]).sees("It took my boat.");
}

#[test]
fn a_price_is_on_its_button_in_every_language() {
    let rules = "[{on: 'buy', thing: 'marta', label: 'Soup', price: 40, do: {reward: 'food'}},
        {on: 'show', thing: 'rum', with: 'marta', label: 'Refill', price: 7, do: {say: 'Glug.'}}]";
    for locale in Locale::all() {
        let mut visitor = Visitor::playing(quay().rules(rules).0, locale);
        visitor
            .click_at(IN_THE_PICTURE)
            .sees("Soup (40 ")
            .click(locale.say(crate::view::Ui::Offer));
        visitor.click("rum").sees("Refill (7 ");
    }
}

#[test]
fn a_rule_with_no_thing_and_a_way_with_no_exit_have_buttons() {
    let mut visitor = Visitor::ruled(
        quay(),
        "[{on: 'pray', do: {say: 'A gull answers.'}}, {on: 'go', direction: 4, do: {say: 'Too deep.'}}]",
    );
    visitor.click_at(here(2)).sees("Listen").click("Pray").sees("A gull answers.");
    visitor.click_at(WEST).sees("Too deep.");
}

#[test]
fn all_that_is_carried_is_in_sight_and_any_number_of_topics_can_be_reached() {
    let laden = (0..9).fold(quay(), |quay, number| quay.carried(&format!("pebble{number}")));
    let topic = |it| {
        format!(
            "{{on: 'talk', thing: 'marta', topic: 'tale{it}', label: 'Tale {it}', do: {{say: 'Told {it}.'}}}}"
        )
    };
    let mut visitor =
        Visitor::ruled(laden, &format!("[{}]", Vec::from_iter((10..40).map(topic)).join(",")));
    visitor
        .click_at(carried(9))
        .sees("Pebble8")
        .tap(Key::Escape)
        .click_at(here(0))
        .does_not_see("Tale 39");
    visitor.click("→").click("Tale 39").sees("Told 39.");
}

#[test]
fn stopping_at_a_lever_opens_its_verbs_and_pulling_it_sinks_the_wall() {
    let mut visitor = sluice(CORRIDOR, PULL);
    visitor.hold(Key::Right, 22).sees("Iron, and stiff.").does_not_see("Pull").wait(60);
    visitor.click("Pull").sees("Water drains.").does_not_see("Push");
    assert_eq!(visitor.times_heard(sound::Effect::Trap), 1);
    assert_eq!(visitor.times_heard(sound::Effect::PotionTaken), 1);
    let pulled = crate::view::sprite::Sprite::second_look(Icon::Lever).area();
    assert!(visitor.stage().iter().any(|&(from, _)| from == pulled));
    visitor.wait(60).does_not_see("Push").hold(Key::Right, 120).wait(60).sees("Play again");
}

#[test]
fn walking_past_or_mashing_fire_chooses_nothing() {
    let mut visitor = sluice(CORRIDOR, PULL);
    visitor.hold(Key::Right, 75).wait(60).does_not_see("Pull");
    visitor.hold(Key::Left, 30).wait(22).sees("Pull");
    for _ in 0..20 {
        visitor.tap(Key::Space).wait(5);
    }
    visitor.does_not_see("Pull");
    assert_eq!(visitor.times_heard(sound::Effect::Trap), 0);
}

#[test]
fn in_a_fight_the_verbs_open_only_for_whoever_asks() {
    let mut visitor = sluice("@..1....=E ########## ..g#......", PULL);
    visitor.hold(Key::Right, 22).wait(90).does_not_see("Pull").sees("Enter: lever");
    visitor.tap(Key::Enter).sees("Pull").tap(Key::Escape).does_not_see("Pull");
}

#[test]
fn every_word_of_a_long_speech_is_shown() {
    let speech = format!("First{} Last.", " and so on,".repeat(90));
    let mut visitor =
        sluice(CORRIDOR, &format!("[{{on: 'read', thing: 'lever', do: {{say: '{speech}'}}}}]"));
    visitor.hold(Key::Right, 22).wait(60).sees("read on").does_not_see("Last.");
    visitor.tap(Key::Space).sees("Last.").sees("Back");
}

#[test]
fn an_enter_rule_speaks_on_arrival_in_a_dungeon() {
    let place = AdventureBuilder::new().both(1, Direction::West, 2).map(2, "@..E");
    let mut visitor = Visitor::ruled(place, "[{on: 'enter', at: 2, do: {say: 'Bats scatter.'}}]");
    visitor.click_at(WEST).sees("Bats scatter.");
}

#[test]
fn what_was_undone_is_not_said_again() {
    let mut visitor = sluice(CORRIDOR, PULL);
    visitor.hold(Key::Right, 22).wait(60).click("Pull").tap(Key::Escape).click("Journal");
    visitor.say("undo").does_not_see("Water drains.").sees("Flags: none set");
}

#[test]
fn only_a_playtest_tells_which_rule_answered_and_why_another_did_not() {
    let adventure = quay().last_item(|it| it.name = "the ash oar".into()).rules(
        "[{on: 'take', thing: 'oar', if: {flag: 'paid'}, do: {say: 'Yours.'}},
          {on: 'take', thing: 'oar', do: [{set: 'scolded'}, {add: 'tries', by: 2}]}]",
    );
    let mut author = Visitor::playtesting(adventure.0.clone(), Locale::default());
    author.sees("Flags: none set").say("take oar").sees("Flags: scolded, tries = 2");
    author.sees("Passed over: When the player takes the ash oar: it needs that “paid” is set.");
    author.sees("Answered: When the player takes the ash oar: “scolded” is set");
    Visitor::playing(adventure.0, Locale::default()).say("take oar").does_not_see("scolded");
}

#[test]
fn a_key_held_from_the_dungeon_does_nothing_and_a_deadly_way_is_confirmed() {
    let places = AdventureBuilder::new().way(1, Direction::South, 2).map(1, "@ S");
    let ledge = places.way(2, Direction::North, 1).way(2, Direction::South, DEATH);
    let mut visitor = Visitor::playing(ledge.0, Locale::default());
    visitor.send([down(Key::Down)]).wait(120).sees("North");
    let before = visitor.text();
    visitor.repeat(Key::Down).repeat(Key::Down).send([up(Key::Down)]);
    assert_eq!(visitor.text(), before);
    visitor.send([down(Key::Down)]).repeat(Key::Down).sees("South: this way is deadly");
    visitor.tap(Key::Space).sees("Go anyway").tap(Key::Space).does_not_see("Try again");
    visitor.tap(Key::Space).tap(Key::Right).tap(Key::Space).sees("Try again");
}

#[test]
fn the_second_players_keys_steer_until_somebody_chooses_to_type() {
    let mut visitor = Visitor::in_the_hall();
    visitor.tap(Key::F).tap(Key::F).hold(Key::Right, 120).wait(300);
    visitor.type_in("qe").sees("Pick this line to type");
    visitor.type_in("f").sees("You take the coin.").type_in("sa").sees("The hall.");
    visitor.click("Pick this line to type").say("wait").sees("> wait");
}

#[test]
fn a_double_click_on_a_deadly_way_does_not_kill() {
    let ledge = AdventureBuilder::new().way(1, Direction::East, DEATH);
    let mut visitor = Visitor::playing(ledge.0, Locale::default());
    visitor.click_at((73, 245)).click_at((73, 245)).click("Go anyway").sees("Try again");
}

#[test]
fn a_thing_is_picked_where_the_picture_shows_it() {
    let mut quay = quay();
    for number in 0..14 {
        let spot = Some(Spot { x: 10 * number, y: 10, w: 10, h: 10 });
        quay = quay.scenery(&format!("gull{number}"), 1, 0).last_item(|it| it.spot = spot);
    }
    let sky = Some(Spot { x: 0, y: 0, w: u16::MAX, h: u16::MAX });
    quay = quay.person("sky", 1).last_item(|it| it.spot = sky);
    quay.0.adventure.locations[0].picture = Some("pictures/hill.png".to_owned());
    let rules = "[{on: 'tug at', also: 'pull', thing: 'gull13', do: {say: 'It squawks.'}},
                  {on: 'use', thing: 'gull13', with: 'gull12', do: {say: 'They squabble.'}}]";
    let mut visitor = Visitor::ruled(quay, rules);
    visitor.wait(1).click_at((12 + 135 * 3 / 2, 40 + 15 * 3 / 2)).click("Pull").sees("It squawks.");
    visitor.click_at((20, 150)).click("Talk").sees("> talk to sky");
    visitor.click_at((12 + 135 * 3 / 2, 40 + 15 * 3 / 2)).click("Use with...");
    visitor.click_at((12 + 125 * 3 / 2, 40 + 15 * 3 / 2)).sees("They squabble.");
}
