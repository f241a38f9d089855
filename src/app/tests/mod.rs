//! The whole app, driven as a player drives it: keys, pads and clicks in, words and sounds out.

mod controls;
mod editor;
mod floors;
mod hints;
mod keyboards;
mod monkey;
mod online;
mod playing;
mod reading;
mod rules;
mod screens;
mod sharing;

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::TempDir;

use super::pad::{PadButton, PadEvent, PadId};
use super::*;
use crate::dungeon::Intent;
use crate::format::Source;
use crate::session::Session;
use crate::sound;

/// A hall with a deadly pit to the south and a porch to the east, whose gate needs the coin.
const LOCATIONS: &str = r#"[
  {"id": 1, "name": "Hall", "description": "A draughty hall.", "map": "hall.txt", "exits": [
    {"direction": 3, "destination": 2, "description": "Daylight."},
    {"direction": 2, "destination": -1, "description": "The pit has no bottom."}]},
  {"id": 2, "name": "Porch", "description": "A gate with a slot.", "exits": [
    {"direction": 4, "destination": 1, "description": "The hall."},
    {"direction": 1, "destination": -2, "description": "The road home.", "requires": "coin", "refusal": "It wants a coin."}]}]"#;
const ENDINGS: &str = r#"[{"id": -1, "kind": "death", "title": "Fell for ever", "text": "Still falling."},
  {"id": -2, "kind": "end", "title": "Home at last", "text": "Supper is warm."}]"#;
const ADVENTURE: &str = r#"{"version": 1, "title": "The Toll", "start": 1,
  "items": [{"id": "coin", "name": "the coin", "location": 2, "icon": "coin"}]}"#;
const HALL: &str =
    "##########\n#........#\n#@.......E\n#........#\n#........#\n#........#\n#S########";

/// Somebody at the window, with a home folder of their own.
struct Visitor {
    app: App,
    home: Arc<TempDir>,
    viewport: Viewport,
    frame: Frame,
    effects: Vec<Effect>,
}

impl Visitor {
    /// At the title screen, with "The Toll" in their adventures folder.
    fn new() -> Self {
        let home = Arc::new(tempfile::Builder::new().prefix("Plutón ñ").tempdir().unwrap());
        let toll = Folders::under(home.path()).adventures().join("toll");
        fs::create_dir_all(&toll).unwrap();
        let files = [
            ("locations.json", LOCATIONS),
            ("death_infos.json", ENDINGS),
            ("adventure.json", ADVENTURE),
            ("hall.txt", HALL),
        ];
        for (name, text) in files {
            fs::write(toll.join(name), text).unwrap();
        }
        Self::at(home, Some(Locale::default()), |app| app)
    }

    fn at(home: Arc<TempDir>, locale: Option<Locale>, start: impl FnOnce(App) -> App) -> Self {
        let app = start(App::new(Some(Folders::under(home.path())), locale));
        let mut visitor = Self {
            app,
            home,
            viewport: Viewport::default(),
            frame: Frame::default(),
            effects: Vec::new(),
        };
        visitor.send([]);
        visitor
    }

    /// Quits, and starts the program again.
    fn restarted(mut self) -> Self {
        self.send([Event::CloseRequested]);
        assert!(self.effects.contains(&Effect::Quit));
        let locale = self.app.cx.settings.language.is_none().then(Locale::default);
        Self::at(self.home, locale, |app| app)
    }

    /// In the hall of "The Toll".
    fn in_the_hall() -> Self {
        let mut visitor = Self::new();
        visitor.click("Adventures").click("The Toll").click("Start");
        visitor
    }

    /// Playing a level of their own.
    fn in_level(drawing: &str) -> Self {
        let home = Arc::new(tempfile::tempdir().unwrap());
        let path = home.path().join("level.map");
        crate::format::save_map(&path, &crate::model::Map::drawn(drawing)).unwrap();
        let source = Source::new(Some(path));
        let session = Session::new(
            Arc::new(source.open().unwrap().bundle),
            Setup::default(),
            Locale::default(),
        );
        Self::at(home, Some(Locale::default()), |app| {
            app.playing(Run::adventure(session.unwrap(), source, None))
        })
    }

    fn folders(&self) -> Folders {
        Folders::under(self.home.path())
    }

    fn toll(&self) -> PathBuf {
        self.folders().adventures().join("toll")
    }

    fn pass(&mut self, events: &[Event], elapsed: Duration) -> &mut Self {
        self.frame = self.app.frame(events, elapsed, self.viewport);
        self.effects.append(&mut self.frame.effects);
        while self.app.screens.last().is_some_and(|screen| screen.is_loading()) {
            std::thread::sleep(Duration::from_millis(1));
            self.frame = self.app.frame(&[], Duration::ZERO, self.viewport);
            self.effects.append(&mut self.frame.effects);
        }
        self
    }

    /// One frame, in which all of `events` happen.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.pass(&Vec::from_iter(events), TICK)
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        for frame in 0..ticks.div_ceil(MOST_TICKS_IN_A_FRAME) {
            self.pass(&[], TICK * MOST_TICKS_IN_A_FRAME.min(ticks - frame * MOST_TICKS_IN_A_FRAME));
        }
        self
    }

    fn tap(&mut self, key: Key) -> &mut Self {
        self.send([down(key), up(key)])
    }

    fn hold(&mut self, key: Key, ticks: u32) -> &mut Self {
        self.send([down(key)]).wait(ticks).send([up(key)])
    }

    /// One frame with the keys held that give this intent.
    fn act(&mut self, intent: Intent) -> &mut Self {
        let way = intent.walk.map(|heading| heading.delta()).unwrap_or_default();
        let keys = [
            (Key::Left, way.x < 0),
            (Key::Right, way.x > 0),
            (Key::Up, way.y < 0),
            (Key::Down, way.y > 0),
            (Key::Space, intent.fire),
            (Key::M, intent.magic),
            (Key::N, intent.feat),
        ];
        self.send(keys.map(|(key, held)| if held { down(key) } else { up(key) }))
    }

    fn press(&mut self, button: PadButton) -> &mut Self {
        self.send(
            [PadEvent::Pressed(PadId(0), button), PadEvent::Released(PadId(0), button)]
                .map(Event::Pad),
        )
    }

    fn type_in(&mut self, text: &str) -> &mut Self {
        self.send(text.chars().flat_map(|letter| {
            let key = if letter == ' ' {
                Key::Space
            } else {
                letter.to_uppercase().to_string().parse().unwrap_or(Key::Period)
            };
            [down(key), Event::Typed { letter, repeat: false }, up(key)]
        }))
    }

    fn say(&mut self, line: &str) -> &mut Self {
        self.type_in(line).tap(Key::Enter)
    }

    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        let found = self.frame.words.iter().rev().find(|(text, _)| text.starts_with(label));
        let area = found.unwrap_or_else(|| panic!("no {label:?} in: {}", self.text())).1;
        let at = self.viewport.to_window(area);
        self.send([true, false].map(|pressed| Event::Mouse {
            at,
            button: MouseButton::Left,
            pressed,
        }))
    }

    fn text(&self) -> String {
        Vec::from_iter(self.frame.words.iter().map(|(text, _)| text.as_str())).join(" ")
    }

    #[track_caller]
    fn sees(&mut self, words: &str) -> &mut Self {
        assert!(self.text().contains(words), "no {words:?} in: {}", self.text());
        self
    }

    #[track_caller]
    fn does_not_see(&mut self, words: &str) -> &mut Self {
        assert!(!self.text().contains(words), "{words:?} is in: {}", self.text());
        self
    }

    fn times_heard(&self, effect: sound::Effect) -> usize {
        self.effects.iter().filter(|&heard| *heard == Effect::Sound(Cue::Effect(effect))).count()
    }

    /// Where everything in the dungeon is drawn.
    fn stage(&self) -> Vec<(crate::view::Rect, crate::view::Rect)> {
        self.frame
            .stage
            .iter()
            .flat_map(|stage| &stage.quads)
            .map(|quad| (quad.from, quad.to))
            .collect()
    }
}

fn down(key: Key) -> Event {
    Event::KeyDown { key, modifiers: Modifiers::default(), repeat: false }
}

fn up(key: Key) -> Event {
    Event::KeyUp { key, modifiers: Modifiers::default() }
}
