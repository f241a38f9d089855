//! Choosing heroes. Each player turns their own card with left and right, and fire takes a seat.

use std::sync::Arc;

use super::Notice;
use super::card::{self, Card};
use super::title::resumed;
use crate::app::bindings::Action;
use crate::app::context::Context;
use crate::app::controls::{Device, Nav};
use crate::app::frame::PAGE;
use crate::app::menu::{self, Button, Choice, Face, Focus};
use crate::app::play::{Driver, Play, Run, Seats};
use crate::app::screen::{Drawing, Next, Screen};
use crate::app::{Event, MouseButton};
use crate::dungeon::{Class, Difficulty, Party, Player, Seat};
use crate::format::{Opened, Source};
use crate::generator::arcade::Seed;
use crate::model::{Bundle, Side};
use crate::net::{Sitter, Words};
use crate::session::{Listing, Session, Setup, Slots};
use crate::sound::Effect;
use crate::view::sprite::Sprite;
use crate::view::{Align, Canvas, Colour, LINE, Rect, Ui};

/// What the party will play.
enum Mode {
    Adventure(Source, Arc<Bundle>),
    Arcade(Seed),
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Start,
    Companion,
    Difficulty,
    Back,
    CopyCode,
    Continue,
}

pub struct Lobby {
    mode: Mode,
    /// The adventure's latest save.
    latest: Option<Listing>,
    /// The first seat is always a person's.
    seats: [Option<(Driver, Class)>; 4],
    /// The seat whose hero is described: the last to change.
    described: Seat,
    focus: Focus,
}

impl Lobby {
    /// The lobby, or the reason why the adventure won't open.
    pub fn for_adventure(source: Source, cx: &Context) -> Box<dyn Screen> {
        match source.open() {
            Ok(Opened { bundle, .. }) => {
                let slots = cx.folders.as_ref().map(|it| Slots::of(it, &source, &bundle));
                let latest = slots.and_then(|it| it.list().into_iter().next());
                Box::new(Self {
                    latest,
                    ..Self::new(Mode::Adventure(source, Arc::new(bundle)), cx)
                })
            }
            Err(error) => Box::new(Notice::cannot_open(&error, cx)),
        }
    }

    pub fn for_arcade(seed: Seed, cx: &Context) -> Self {
        Self::new(Mode::Arcade(seed), cx)
    }

    fn new(mode: Mode, cx: &Context) -> Self {
        let first = (Driver::Person(cx.controls.last_used), Class::default());
        Self {
            mode,
            latest: None,
            seats: [Some(first), None, None, None],
            described: Seat::FIRST,
            focus: Focus::default(),
        }
    }

    fn buttons(&self, cx: &Context) -> Vec<Button<Item>> {
        let label = |words| Face::Label(cx.say(words).into());
        let difficulty = Face::Dial(
            cx.say(Ui::Difficulty).into(),
            cx.say(Ui::difficulty(cx.settings.difficulty)).into(),
        );
        let faces = [
            (label(Ui::Start), Item::Start),
            (label(Ui::AddCompanion), Item::Companion),
            (difficulty, Item::Difficulty),
            (label(Ui::Back), Item::Back),
        ];
        let mut buttons = Button::column(260, 190, faces);
        let copy = Button::new(
            Rect { x: 479, w: 153, ..buttons[3].area },
            cx.say(Words::CopyCode),
            Item::CopyCode,
        );
        let resume = Button::new(
            Rect { y: buttons[0].area.y, ..copy.area },
            cx.say(Ui::Continue),
            Item::Continue,
        );
        buttons.extend(cx.invitation().map(|_| copy));
        buttons.extend(self.latest.as_ref().map(|_| resume));
        buttons
    }

    fn seat_of(&self, device: Device) -> Option<Seat> {
        Seat::ALL.into_iter().find(|seat| {
            self.seats[seat.index()].is_some_and(|(driver, _)| driver == Driver::Person(device))
        })
    }

    /// Takes an empty seat. A person takes a companion's if there is none.
    fn sit(&mut self, driver: Driver, cx: &mut Context) {
        let class = Class::first_besides(self.seats.iter().flatten().map(|seat| seat.1));
        let companions = || {
            self.seats
                .iter()
                .position(|seat| matches!(seat, Some((Driver::Bot, _))) && driver != Driver::Bot)
        };
        if let Some(index) = self.seats.iter().position(Option::is_none).or_else(companions) {
            self.seats[index] = Some((driver, class));
            self.described = Seat::ALL[index];
            cx.sound(Effect::Join);
        }
    }

    fn turn(&mut self, seat: Seat, forwards: bool, cx: &mut Context) {
        if let Some((_, class)) = &mut self.seats[seat.index()] {
            *class = menu::turned(&Class::ALL, *class, forwards);
            self.described = seat;
            cx.sound(Effect::MenuMove);
        }
    }

    /// What players do to their own cards. False if the event is for the buttons.
    fn handle_cards(&mut self, event: &Event, cx: &mut Context) -> bool {
        if let Event::Mouse { at, button, pressed: true } = *event {
            let point = cx.viewport.to_point(at);
            let clicked = Seat::ALL.into_iter().find_map(|it| Some((it, card::turn(it, point)?)));
            let Some((seat, forwards)) = clicked else { return false };
            match (self.seats[seat.index()], button) {
                (None, _) => self.sit(Driver::Bot, cx),
                (Some(_), MouseButton::Right) if seat != Seat::FIRST => {
                    self.seats[seat.index()] = None
                }
                (Some(_), _) => self.turn(seat, forwards, cx),
            }
            return true;
        }
        let Some((device, nav)) = Nav::of(event, &cx.settings.bindings) else { return false };
        let focused = self.focus.button(&self.buttons(cx)).map(|button| button.action);
        let companion = self.seats.iter().rposition(|seat| matches!(seat, Some((Driver::Bot, _))));
        match (self.seat_of(device), nav) {
            (None, Nav::Pick) => self.sit(Driver::Person(device), cx),
            (seat, Nav::Move(side @ (Side::East | Side::West)))
                if focused != Some(Item::Difficulty) =>
            {
                // On the button that added it, the arrows turn the last companion.
                let bot = companion
                    .filter(|_| focused == Some(Item::Companion))
                    .map(|index| Seat::ALL[index]);
                self.turn(bot.or(seat).unwrap_or(Seat::FIRST), side == Side::East, cx);
            }
            // Left and right are for the cards, so these must reach the button beside the others too.
            (_, Nav::Move(side @ (Side::North | Side::South))) => {
                let places = Vec::from_iter(0..self.buttons(cx).len());
                self.focus = Focus(menu::turned(&places, self.focus.0, side == Side::South));
                cx.sound(Effect::MenuMove);
            }
            (Some(seat), Nav::Back) if seat != Seat::FIRST => self.seats[seat.index()] = None,
            (_, Nav::Back) => return companion.map(|index| self.seats[index] = None).is_some(),
            _ => return false,
        }
        true
    }

    fn start(&self, cx: &mut Context) -> Next {
        let party = Party(self.seats.map(|seat| Some(Player::new(seat?.1))));

        let run = match &self.mode {
            Mode::Arcade(seed) => Run::arcade(*seed, party, cx.settings.difficulty, cx.locale),
            Mode::Adventure(source, bundle) => {
                let setup = Setup { party, ..cx.setup() };
                Session::new(bundle.clone(), setup, cx.locale)
                    .map(|session| Run::adventure(session, source.clone(), cx.folders.as_ref()))
            }
        };
        match run {
            Ok(run) => {
                Next::replace(Play::new(run, Seats::new(self.seats.map(|seat| Some(seat?.0))), cx))
            }
            Err(error) => Next::replace(Notice::cannot_open(&error, cx)),
        }
    }

    fn draw_hero(canvas: &mut Canvas, seat: Seat, driver: Driver, class: Class, cx: &Context) {
        let (icon, footer) = match driver {
            Driver::Bot => (Some(Sprite::ROBOT), cx.say(Ui::Companion).into()),
            Driver::Guest(sitter) => (None, cx.name_of(sitter)),
            Driver::Person(device) => {
                let line = cx.controls_line(device);
                let (rest, special) = line.rsplit_once(" · ").unwrap_or_default();
                let icon =
                    if let Device::Pad(_) = device { Sprite::GAMEPAD } else { Sprite::KEYBOARD };
                (Some(icon), format!("{}\n{special}", rest.replacen(" · ", "\n", 1)))
            }
        };
        let can_turn = !matches!(driver, Driver::Guest(_));
        Card { seat, class, icon, footer: &footer, can_turn }.draw(canvas, cx);
    }
}

impl Screen for Lobby {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        if self.handle_cards(event, cx) {
            return Next::Stay;
        }
        match self.focus.handle(&self.buttons(cx), event, cx) {
            Some(Choice::Picked(Item::Start)) => return self.start(cx),
            Some(Choice::Picked(Item::Continue)) => {
                return self
                    .latest
                    .as_ref()
                    .map_or(Next::Stay, |it| Next::Replace(resumed(it, cx)));
            }
            Some(Choice::Picked(Item::CopyCode)) => cx.copy_code(),
            Some(Choice::Picked(Item::Companion)) => self.sit(Driver::Bot, cx),
            Some(choice @ (Choice::Picked(Item::Difficulty) | Choice::TurnedBack(_))) => {
                cx.settings.difficulty = menu::turned(
                    &Difficulty::ALL,
                    cx.settings.difficulty,
                    matches!(choice, Choice::Picked(_)),
                );
                cx.save_settings();
            }
            Some(Choice::Picked(Item::Back) | Choice::Back) => return Next::Pop,
            None => {}
        }
        Next::Stay
    }

    /// Guests come, go and choose their own heroes.
    fn tick(&mut self, cx: &mut Context) -> Next {
        let Some(host) = cx.host() else { return Next::Stay };
        host.seat(self.seats.map(|seat| match seat? {
            (Driver::Person(_), class) => Some((Sitter::Local, class)),
            (Driver::Bot, class) => Some((Sitter::Companion, class)),
            (Driver::Guest(_), _) => None,
        }));
        for (seat, place) in self.seats.iter_mut().zip(host.table()) {
            *seat = match place {
                Some((Sitter::Local | Sitter::Companion, _)) => *seat,
                _ => place.map(|(sitter, class)| (Driver::Guest(sitter), class)),
            };
        }
        Next::Stay
    }

    fn draw(&mut self, Drawing { canvas, .. }: &mut Drawing, cx: &Context) {
        menu::heading(canvas, cx.say(Ui::ChooseHeroes));
        let mut free_keys = [Device::FirstKeys, Device::SecondKeys]
            .into_iter()
            .filter(|&keys| self.seat_of(keys).is_none());
        for seat in Seat::ALL {
            if let Some((driver, class)) = self.seats[seat.index()] {
                Self::draw_hero(canvas, seat, driver, class, cx);
                continue;
            }
            let fire = free_keys.next().map(|keys| cx.switch_name(keys, Action::Fire));
            let text = fire.map_or_else(
                || cx.say(Ui::JoinWithPad).into(),
                |key| cx.locale.fill(Ui::JoinWith, &[&key]),
            );
            let icon = if fire.is_some() { Sprite::KEYBOARD } else { Sprite::GAMEPAD };
            card::draw_empty(canvas, seat, icon, &text);
        }
        if let Some((_, class)) = self.seats[self.described.index()].or(self.seats[0]) {
            let blurb = [Ui::WarriorBlurb, Ui::ValkyrieBlurb, Ui::WizardBlurb, Ui::ElfBlurb]
                [class as usize];
            let (name, colour) =
                (Rect::new(16, 264, PAGE.w / 4 - 20, LINE), Colour::of_class(class));
            canvas.label(cx.say(Ui::class(class)), name, Align::Centre, colour);
            let words = Rect { h: 4 * LINE, ..name.shifted(0, LINE) };
            canvas.paragraph(cx.say(blurb), words, Align::Centre, Colour::PAPER);
        }
        if let Some(Listing { saved: Ok(saved), .. }) = &self.latest {
            let place = saved.save.place_name(cx.locale);
            canvas.label(&place, Rect::new(479, 284, 153, LINE), Align::Centre, Colour::DIM);
        }
        self.focus.draw(&self.buttons(cx), canvas);
    }
}
