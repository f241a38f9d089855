use super::*;
use crate::bot::Autoplayer;
use crate::generator::arcade::ArcadeRun;
use crate::session::Input;

impl Visitor {
    pub(super) fn walk_to_the_porch(&mut self) -> &mut Self {
        self.hold(Key::Right, 100).wait(60).sees("A gate with a slot.")
    }
}

#[test]
fn a_deadly_exit_warns_then_kills_and_can_be_tried_again() {
    let mut visitor = Visitor::in_the_hall();
    visitor.sees("A draughty hall.").hold(Key::Down, 40).sees("The pit has no bottom.");
    visitor.wait(60).does_not_see("Fell for ever");
    visitor.hold(Key::Down, 40).wait(60).sees("Fell for ever").sees("Still falling.");
    assert!(visitor.effects.contains(&Effect::Sound(Cue::Music(Some(Tune::Defeat)))));
    visitor.click("Try again").sees("A draughty hall.");
}

#[test]
fn an_adventure_is_typed_to_its_ending_and_played_again() {
    let mut visitor = Visitor::in_the_hall();
    visitor.walk_to_the_porch().say("north").sees("It wants a coin.");
    visitor.say("take the coin then go north").sees("Home at last").sees("Supper is warm.");
    visitor.click("Play again").sees("A draughty hall.");
}

#[test]
fn a_pad_alone_gets_from_the_title_to_the_ending() {
    use PadButton::*;
    let mut visitor = Visitor::new();
    for button in [Down, Right, South, Down, Down, South, Right, South] {
        visitor.press(button);
    }
    visitor.sees("Valkyrie").send([Event::Pad(PadEvent::Pressed(PadId(0), Right))]).wait(160);
    visitor
        .sees("Take the coin")
        .press(South)
        .sees("The road home.")
        .press(South)
        .sees("Home at last");
}

#[test]
fn the_last_hero_falling_ends_the_game_and_another_try_is_fair() {
    let mut visitor = Visitor::in_level("KKKKKKK KKKKKKK KKK@KKK KKKKKKK KKKKKKK");
    visitor.wait(1500).sees("The party has fallen").click("Try again").sees("2000");
}

#[test]
fn the_prompt_pauses_a_dungeon_and_points_the_way() {
    let mut visitor = Visitor::in_the_hall();
    visitor.tap(Key::Enter).say("look south").sees("The pit has no bottom.");
    visitor.say("east").sees("on foot").wait(300).tap(Key::Escape).sees("2000");
}

#[test]
fn the_prompt_completes_recalls_and_edits() {
    let mut visitor = Visitor::in_the_hall();
    visitor
        .walk_to_the_porch()
        .type_in("inven")
        .tap(Key::Tab)
        .tap(Key::Enter)
        .sees("carrying nothing");
    visitor.say("take cin").sees("Did you mean");
    visitor
        .tap(Key::Up)
        .tap(Key::Left)
        .tap(Key::Left)
        .say("o")
        .sees("> take coin")
        .sees("You take the coin.");
}

#[test]
fn the_automap_shows_untried_exits_and_travels() {
    let mut visitor = Visitor::in_the_hall();
    visitor.tap(Key::Tab).sees("Untried: East, South").does_not_see("Porch").tap(Key::Tab);
    visitor.walk_to_the_porch().tap(Key::Tab).sees("Untried: North");
    visitor.tap(Key::Left).sees("Untried: South").tap(Key::Space).sees("A draughty hall.");
}

#[test]
fn continue_returns_to_the_last_new_location() {
    let mut visitor = Visitor::in_the_hall();
    visitor.walk_to_the_porch();
    visitor.restarted().click("Continue").sees("A gate with a slot.");
}

#[test]
fn stopping_keeps_what_was_done_since_arriving() {
    let mut visitor = Visitor::in_the_hall();
    visitor.walk_to_the_porch().say("take coin");
    visitor.restarted().click("Continue").say("north").sees("Home at last");
}

#[test]
fn a_new_game_sets_the_last_one_aside() {
    let mut visitor = Visitor::in_the_hall();
    visitor.walk_to_the_porch().say("take coin").tap(Key::Escape).click("Title screen");
    visitor.click("Adventures").click("The Toll").click("Start").walk_to_the_porch();
    visitor
        .tap(Key::Escape)
        .click("Save and load")
        .click("Earlier game")
        .say("north")
        .sees("Home at last");
}

#[test]
fn a_named_save_is_listed_and_loaded() {
    let mut visitor = Visitor::in_the_hall();
    visitor.walk_to_the_porch().tap(Key::Escape).click("Save and load").say("my game").say("west");
    visitor.sees("A draughty hall.").tap(Key::Escape).click("Save and load").click("my game");
    visitor.sees("Game loaded.  Porch");
}

#[test]
fn the_lobby_tells_of_a_damaged_save_and_does_not_pass_it_over() {
    let mut visitor = Visitor::in_the_hall();
    visitor.walk_to_the_porch().tap(Key::Escape).click("Title screen");
    let toll = Source::new(Some(visitor.toll()));
    let slots = crate::session::Slots::of(&visitor.folders(), &toll, &toll.open().unwrap().bundle);
    fs::write(slots.path(&crate::session::Slot::Auto), "{").unwrap();
    visitor.click("Adventures").click("The Toll").click("Continue").sees("damaged");
}

#[test]
fn a_damaged_save_is_kept_and_the_one_before_is_offered() {
    let mut visitor = Visitor::in_the_hall();
    visitor.walk_to_the_porch().tap(Key::Escape).click("Save and load").say("a");
    visitor.say("take coin").say("save a");
    let toll = Source::new(Some(visitor.toll()));
    let slots = crate::session::Slots::of(&visitor.folders(), &toll, &toll.open().unwrap().bundle);
    let path = slots.path(&crate::session::Slot::Named("a".into()));
    fs::write(&path, "{").unwrap();
    visitor.tap(Key::Escape).click("Save and load").click("a (").sees("damaged");
    visitor.click("Load the one before").sees("Take the coin");
    assert_eq!(fs::read(path).unwrap(), b"{");
    visitor.tap(Key::Escape).click("Title screen").click("Continue").sees("You can see the coin");
}

#[test]
fn a_broken_adventure_says_where_it_is_broken() {
    let mut visitor = Visitor::new();
    fs::write(visitor.toll().join("locations.json"), "[\n{\"id\": }]").unwrap();
    visitor.click("Adventures").click("toll").sees("can't be opened").sees("line 2");
}

#[test]
fn a_hint_is_given_once_and_remembered() {
    let mut visitor = Visitor::in_the_hall();
    visitor.wait(200).sees("Step on an exit");
    let mut visitor = visitor.restarted();
    visitor
        .click("Adventures")
        .click("The Toll")
        .click("Start")
        .wait(200)
        .does_not_see("Step on an exit");
}

#[test]
fn an_adventure_replaces_a_sheet_but_not_with_the_wrong_size() {
    let mut visitor = Visitor::new();
    let art = visitor.toll().join("art");
    fs::create_dir(&art).unwrap();
    let pink = |width, height| {
        image::RgbaImage::from_pixel(width, height, image::Rgba([255, 0, 255, 255]))
    };
    pink(256, 96).save(art.join("walls-0.png")).unwrap();
    pink(5, 5).save(art.join("things.png")).unwrap();
    visitor
        .click("Adventures")
        .click("The Toll")
        .click("Start")
        .sees("art/things.png must be 256x192");
    let quads = &visitor.frame.stage.as_ref().unwrap().quads;
    assert!(quads.iter().any(|quad| quad.picture.as_deref() == Some(&pink(256, 96))));
}

#[test]
fn a_long_list_of_saves_turns_its_pages() {
    let mut visitor = Visitor::in_the_hall();
    visitor.walk_to_the_porch();
    for number in 1..=9 {
        visitor.say(&format!("save slot{number}"));
    }
    let slots = |it: &mut Visitor| {
        Vec::from_iter((1..=9).filter(|n| it.text().contains(&format!("slot{n}"))))
    };
    let first = slots(visitor.click("Menu").click("Save and load"));
    let second = slots(visitor.click("More"));
    assert!(first.len() + second.len() == 9 && second.iter().all(|it| !first.contains(it)));
    assert_eq!(slots(visitor.click("More")), first);
}

#[test]
fn an_arcade_run_from_a_typed_seed_ends_in_the_table() {
    let mut visitor = Visitor::new();
    visitor.click("Arcade").sees("Nobody yet").tap(Key::Down);
    visitor.send((0..7).map(|_| down(Key::Backspace))).say("k7m2qx");
    for _ in 0..3 {
        visitor.click("Add a companion");
    }
    visitor.click("Start").sees("Level 1");
    for key in [Key::Up, Key::Right, Key::Down, Key::Left].repeat(3) {
        visitor.hold(key, 120);
    }
    visitor
        .tap(Key::Escape)
        .click("Title screen")
        .sees("Type your name")
        .say("ana")
        .sees("ana")
        .sees("K7M-2QX");
    visitor.restarted().click("Arcade").sees("ana");
}

#[test]
fn an_arcade_run_goes_from_level_to_level() {
    let mut visitor = Visitor::new();
    visitor
        .click("Arcade")
        .tap(Key::Down)
        .send((0..7).map(|_| down(Key::Backspace)))
        .say("k7m2qx")
        .click("Start");
    // The bot plays a twin of the level, and its intents are pressed as keys.
    let arcade = ArcadeRun::new("k7m2qx".parse().unwrap());
    let setup =
        Setup { seed: 1, rules: arcade.stage().rules(Default::default()), ..Setup::default() };
    let bundle = Arc::new(crate::model::Bundle::of_map(arcade.stage().map.clone()));
    let (mut twin, mut autoplayer) =
        (Session::new(bundle, setup, Locale::default()).unwrap(), Autoplayer::new());
    twin.apply(Input::Tick(Default::default()));
    while let Some(input @ Input::Tick([intent, ..])) = autoplayer.next(&twin) {
        visitor.sees("Level 1").act(intent);
        twin.apply(input);
    }
    let player = twin.party().0[0].unwrap();
    let gifts = visitor.wait(60).sees("Choose a gift").does_not_see("Level 2").text();
    assert!(gifts.contains("for the rest of the run") || gifts.contains("Potions"), "{gifts}");
    visitor.tap(Key::Enter).sees("Level 2").sees(&format!("Score {}", player.score));
}

#[test]
fn a_recording_made_in_the_window_verifies_and_plays_back() {
    let visitor = Visitor::new();
    let (source, path) =
        (Source::new(Some(visitor.toll())), visitor.home.path().join("run.replay"));
    let session =
        Session::new(Arc::new(source.open().unwrap().bundle), Setup::default(), Locale::default());
    let run = Run::adventure(session.unwrap(), source, None).recorded_to(path.clone()).unwrap();
    let mut visitor = Visitor::at(visitor.home, Some(Locale::default()), |app| app.playing(run));
    visitor
        .tap(Key::F)
        .tap(Key::F)
        .walk_to_the_porch_together()
        .click("Pick this line to type")
        .say("take coin")
        .say("n")
        .click("Title screen");

    let recording = crate::session::Recording::load(&path).unwrap();
    assert_eq!(recording.verify().unwrap().1, None);
    let run = Run::replay(recording, Locale::default()).unwrap();
    Visitor::at(visitor.home, Some(Locale::default()), |app| app.playing(run))
        .wait(900)
        .sees("Home at last");
}

impl Visitor {
    fn walk_to_the_porch_together(&mut self) -> &mut Self {
        self.hold(Key::Right, 120).sees("Leaving: East").wait(300).sees("A gate with a slot.")
    }
}
