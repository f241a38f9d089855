//! The options. Each change takes effect, and is remembered, at once.

use super::rebinding::Rebinding;
use crate::app::context::Context;
use crate::app::menu::{self, Button, Choice, Face, Focus, turned};
use crate::app::screen::{Drawing, Next, Screen};
use crate::app::{Effect, Event};
use crate::dungeon::Difficulty;
use crate::locale::Locale;
use crate::sound::Volumes;
use crate::story::Phrase;
use crate::view::Ui;

#[derive(Clone, Copy)]
enum Item {
    Dial(Dial),
    Controls,
    Back,
}

#[derive(Clone, Copy)]
enum Dial {
    Language,
    Difficulty,
    Music,
    Sounds,
    Fullscreen,
    Shake,
    Flashes,
    Hints,
}

#[derive(Default)]
pub struct Options {
    focus: Focus,
}

fn buttons(cx: &Context) -> Vec<Button<Item>> {
    let settings = &cx.settings;
    let switch = |on| cx.say(if on { Ui::On } else { Ui::Off }).to_owned();
    let dials = [
        (Dial::Language, Ui::Language, cx.locale.say(Phrase::LanguageName).to_owned()),
        (Dial::Difficulty, Ui::Difficulty, cx.say(Ui::difficulty(settings.difficulty)).to_owned()),
        (Dial::Music, Ui::Music, settings.volumes.music.to_string()),
        (Dial::Sounds, Ui::Sounds, settings.volumes.effects.to_string()),
        (Dial::Fullscreen, Ui::Fullscreen, switch(settings.fullscreen)),
        (Dial::Shake, Ui::Shake, switch(settings.shake)),
        (Dial::Flashes, Ui::Flashes, switch(settings.flashes)),
        (Dial::Hints, Ui::Hints, switch(settings.hints)),
    ];
    let dials =
        dials.map(|(dial, name, value)| (Face::Dial(cx.say(name).into(), value), Item::Dial(dial)));
    let rest = [(Ui::Controls, Item::Controls), (Ui::Back, Item::Back)]
        .map(|(name, item)| (Face::Label(cx.say(name).into()), item));
    Button::column(62, 280, dials.into_iter().chain(rest))
}

fn turn(dial: Dial, forwards: bool, cx: &mut Context) {
    let settings = &mut cx.settings;
    let louder = |volume: &mut u8| {
        *volume = volume.saturating_add_signed(if forwards { 1 } else { -1 }).min(Volumes::MAX)
    };
    match dial {
        Dial::Language => {
            let next = turned(&Vec::from_iter(Locale::all()), cx.locale, forwards);
            cx.choose_language(next);
        }
        Dial::Difficulty => {
            settings.difficulty = turned(&Difficulty::ALL, settings.difficulty, forwards)
        }
        Dial::Music => louder(&mut settings.volumes.music),
        Dial::Sounds => louder(&mut settings.volumes.effects),
        Dial::Fullscreen => {
            settings.fullscreen ^= true;
            cx.effects.push(Effect::Fullscreen(settings.fullscreen));
        }
        Dial::Shake => settings.shake ^= true,
        Dial::Flashes => settings.flashes ^= true,
        Dial::Hints => {
            settings.hints ^= true;
            // Somebody who turns them on again wants to see them again.
            settings.hints_seen.clear();
        }
    }
    cx.save_settings();
}

impl Screen for Options {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        match self.focus.handle(&buttons(cx), event, cx) {
            Some(Choice::Picked(Item::Dial(dial))) => turn(dial, true, cx),
            Some(Choice::TurnedBack(Item::Dial(dial))) => turn(dial, false, cx),
            Some(Choice::Picked(Item::Controls)) => return Next::push(Rebinding::default()),
            Some(_) => return Next::Pop,
            None => {}
        }
        Next::Stay
    }

    fn draw(&mut self, Drawing { canvas, .. }: &mut Drawing, cx: &Context) {
        menu::heading(canvas, cx.say(Ui::Options));
        self.focus.draw(&buttons(cx), canvas);
    }
}
