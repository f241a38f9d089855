use super::*;
use crate::model::{Destination, LocationId};
use crate::view::Ui;

impl Visitor {
    /// Nothing that the game wrote is cut short or outside the window.
    #[track_caller]
    fn finds_it_all_legible(&mut self) -> &mut Self {
        for (text, area) in &self.frame.words {
            assert!(!text.ends_with('…'), "cut short: {text}");
            assert!(
                area.x >= 0 && area.right() <= self.frame.surface.w + 2,
                "off the window: {text}"
            );
        }
        self
    }

    #[track_caller]
    fn open(&mut self, words: Ui) -> &mut Self {
        self.click(self.app.cx.say(words)).finds_it_all_legible()
    }
}

#[test]
fn every_menu_fits_in_every_language_and_a_small_window() {
    for (locale, (width, height)) in
        Locale::all().flat_map(|it| [(it, (1280, 720)), (it, (640, 360))])
    {
        let mut visitor = Visitor::at(Visitor::new().home, Some(locale), |app| app);
        visitor.viewport = Viewport { width, height, density: 1.0 };
        visitor
            .wait(1)
            .finds_it_all_legible()
            .open(Ui::Options)
            .open(Ui::Controls)
            .open(Ui::Back)
            .open(Ui::Back);
        visitor
            .open(Ui::Arcade)
            .open(Ui::Start)
            .tap(Key::F)
            .open(Ui::AddCompanion)
            .open(Ui::AddCompanion);
        for _ in 0..4 {
            visitor.tap(Key::Right).finds_it_all_legible();
        }
        visitor.open(Ui::Back).open(Ui::Adventures).click("The Toll").open(Ui::Start);
        visitor
            .tap(Key::F)
            .finds_it_all_legible()
            .tap(Key::G)
            .tap(Key::Escape)
            .finds_it_all_legible();
        visitor.open(Ui::SaveAndLoad).open(Ui::Back).open(Ui::Map).open(Ui::Back);
        visitor
            .walk_to_the_porch()
            .say("help")
            .finds_it_all_legible()
            .say("take coin. n")
            .finds_it_all_legible();
    }
}

#[test]
fn all_of_the_campaign_fits_its_screens_in_every_language() {
    let bundle = Arc::new(Source::BuiltIn.open().unwrap().bundle);
    let home = Visitor::new().home;
    let visit = |bundle: &Arc<_>, id: LocationId, locale| {
        let session =
            Session::new(Arc::clone(bundle), Setup { from: Some(id), ..Setup::default() }, locale);
        Visitor::at(home.clone(), Some(locale), |app| {
            app.playing(Run::adventure(session.unwrap(), Source::BuiltIn, None))
        })
    };
    for locale in Locale::all() {
        for location in &bundle.adventure.locations {
            visit(&bundle, location.id, locale).finds_it_all_legible();
        }
        for ending in &bundle.adventure.endings {
            let mut shortcut = (*bundle).clone();
            let first = &mut shortcut.adventure.locations[0];
            (first.map, first.exits[0].destination) = (None, Destination::Ending(ending.id));
            let (id, way) = (first.id, first.exits[0].direction.name());
            visit(&Arc::new(shortcut), id, locale)
                .say(way)
                .sees(locale.read(&ending.title))
                .finds_it_all_legible();
        }
    }
}

#[test]
fn the_stage_is_scaled_by_a_whole_factor_in_any_window() {
    let mut visitor = Visitor::in_level("@.X");
    for (width, height, factor) in
        [(1280, 720, 3), (1920, 1080, 4), (800, 600, 3), (1024, 600, 3), (640, 360, 1)]
    {
        visitor.viewport = Viewport { width, height, density: 1.0 };
        let area = visitor.wait(1).finds_it_all_legible().frame.stage.as_ref().unwrap().area;
        assert_eq!((area.w, area.h), (320 * factor, 240 * factor));
        assert!(area.x >= 0 && area.y >= 0 && area.bottom() <= visitor.frame.surface.h);
    }
}

#[test]
fn a_page_fills_a_window_of_any_size_and_its_buttons_are_where_they_look() {
    for (width, height) in (400..3000).step_by(37).flat_map(|it| [(it, 600), (1024, it), (it, it)])
    {
        let viewport = Viewport { width, height, density: 1.0 };
        let (surface, page) = (viewport.surface(), frame::PAGE.scaled(viewport.scale()));
        let shares = [100 * page.w / surface.w, 100 * page.h / surface.h];
        assert!((93..=100).contains(&shares[0].max(shares[1])), "{viewport:?}: {shares:?}");
    }
    let mut visitor = Visitor::in_the_hall();
    visitor.viewport = Viewport { width: 1024, height: 600, density: 1.0 };
    visitor.walk_to_the_porch().finds_it_all_legible();
    let at = (954, 43);
    visitor.send([Event::Mouse { at, button: MouseButton::Left, pressed: true }]).sees("Paused");
}
