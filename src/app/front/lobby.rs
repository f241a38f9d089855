//! Choosing heroes. Each player turns their own card with left and right, and fire takes a seat.

use std::sync::Arc;

use super::Notice;
use crate::app::bindings::Action;
use crate::app::context::Context;
use crate::app::controls::{Device, Nav};
use crate::app::frame::PAGE;
use crate::app::menu::{self, Button, Choice, Face, Focus};
use crate::app::play::{Driver, Play, Run, Seats};
use crate::app::screen::{Drawing, Next, Screen};
use crate::app::{Event, MouseButton};
use crate::dungeon::{Class, Difficulty, Edition, Party, Player, Seat, stats};
use crate::format::Source;
use crate::generator::arcade::Seed;
use crate::model::{Bundle, Side};
use crate::session::{Session, Setup};
use crate::sound::Effect;
use crate::view::sprite::Sprite;
use crate::view::{Align, Border, Canvas, Colour, LINE, Rect, Ui, panel};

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
}

pub struct Lobby {
    mode: Mode,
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
            Ok(opened) => Box::new(Self::new(Mode::Adventure(source, Arc::new(opened.bundle)), cx)),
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
            seats: [Some(first), None, None, None],
            described: Seat::FIRST,
            focus: Focus::default(),
        }
    }

    fn buttons(cx: &Context) -> Vec<Button<Item>> {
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
        Button::column(260, 190, faces)
    }

    fn card(seat: Seat) -> Rect {
        Rect::new(8, 34, 153, 222).column(seat.index(), 4)
    }

    fn seat_of(&self, device: Device) -> Option<Seat> {
        Seat::ALL.into_iter().find(|seat| {
            self.seats[seat.index()].is_some_and(|(driver, _)| driver == Driver::Person(device))
        })
    }

    /// Takes an empty seat. A person takes a companion's if there is none.
    fn sit(&mut self, driver: Driver, cx: &mut Context) {
        let is_free = |class: &Class| self.seats.iter().flatten().all(|(_, taken)| taken != class);
        let class = Class::ALL.into_iter().find(is_free).unwrap_or_default();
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
            let Some(seat) = Seat::ALL.into_iter().find(|&seat| Self::card(seat).contains(point))
            else {
                return false;
            };
            match (self.seats[seat.index()], button) {
                (None, _) => self.sit(Driver::Bot, cx),
                (Some(_), MouseButton::Right) if seat != Seat::FIRST => {
                    self.seats[seat.index()] = None
                }
                (Some(_), _) => self.turn(seat, point.0 > Self::card(seat).x + 30, cx),
            }
            return true;
        }
        let Some((device, nav)) = Nav::of(event, &cx.settings.bindings) else { return false };
        let focused = self.focus.button(&Self::buttons(cx)).map(|button| button.action);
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
        let card = Self::card(seat);
        let line = |y, h| Rect::new(card.x + 8, card.y + y, card.w - 16, h);
        let colour = Colour::of_class(class);
        canvas.fill(line(6, 96).centred(96, 96), colour.faded(0.16));
        panel::portrait(canvas, class, line(6, 96).centred(96, 96), Colour::WHITE);
        canvas.tinted(Sprite::badge(seat), card.x + 6, card.y + 6, colour);
        let device = match driver {
            Driver::Bot => Sprite::ROBOT,
            Driver::Person(Device::Pad(_)) => Sprite::GAMEPAD,
            Driver::Person(_) => Sprite::KEYBOARD,
        };
        canvas.sprite(device, card.right() - 23, card.y + 6);
        canvas.heading("←", line(44, 26), Align::Left, Colour::DIM);
        canvas.heading("→", line(44, 26), Align::Right, Colour::DIM);
        canvas.heading(cx.say(Ui::class(class)), line(100, 26), Align::Centre, colour);

        let prowess = stats::of_hero(&Player::new(class));
        let shots = i32::from(prowess.shot_damage.0 + prowess.shot_damage.1) * prowess.shot_speed;
        let ratings = [
            (Ui::Speed, (prowess.speed - 16) * 100 / 16),
            (Ui::Shots, (shots - 64) * 100 / 128),
            (
                Ui::Armour,
                (Edition::default().balance().armour(&Player::new(class)) as i32 + 5) * 100 / 35,
            ),
            (Ui::Melee, i32::from(prowess.melee) * 50),
            (Ui::Magic, i32::from(prowess.blast.monsters + prowess.blast.generators) * 100 / 6),
        ];
        for (row, (name, percent)) in ratings.into_iter().enumerate() {
            let area = line(126, 11).row(row, 0);
            canvas.label(cx.say(name), area, Align::Left, Colour::DIM);
            let bar = Rect::new(area.x + 56, area.y + 3, area.w - 56, 5);
            canvas.fill(bar, Colour::SLATE);
            canvas.fill(Rect { w: bar.w * percent / 100, ..bar }, colour);
        }
        let footer = match driver {
            Driver::Bot => cx.say(Ui::Companion).into(),
            Driver::Person(device) => {
                let summary = cx.settings.bindings.summary(device, cx.locale);
                let (rest, special) = summary.rsplit_once(" · ").unwrap_or_default();
                format!("{}\n{special}", rest.replacen(" · ", "\n", 1))
            }
        };
        canvas.paragraph(&footer, line(182, 3 * LINE), Align::Centre, Colour::PAPER);
    }
}

impl Screen for Lobby {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        if self.handle_cards(event, cx) {
            return Next::Stay;
        }
        match self.focus.handle(&Self::buttons(cx), event, cx) {
            Some(Choice::Picked(Item::Start)) => return self.start(cx),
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

    fn draw(&mut self, Drawing { canvas, .. }: &mut Drawing, cx: &Context) {
        menu::heading(canvas, cx.say(Ui::ChooseHeroes));
        let mut free_keys = [Device::FirstKeys, Device::SecondKeys]
            .into_iter()
            .filter(|&keys| self.seat_of(keys).is_none());
        for seat in Seat::ALL {
            let card = Self::card(seat);
            canvas.border(card, Border::Panel);
            if let Some((driver, class)) = self.seats[seat.index()] {
                Self::draw_hero(canvas, seat, driver, class, cx);
                continue;
            }
            let fire = free_keys
                .next()
                .map(|keys| cx.settings.bindings.name(keys, Action::Fire, cx.locale));
            let text = fire.map_or_else(
                || cx.say(Ui::JoinWithPad).into(),
                |key| cx.locale.fill(Ui::JoinWith, &[&key]),
            );
            let icon = if fire.is_some() { Sprite::KEYBOARD } else { Sprite::GAMEPAD };
            canvas.stretched(icon, card.centred(32, 32).shifted(0, -24), Colour::DIM);
            canvas.paragraph(
                &text,
                card.centred(120, 3 * LINE).shifted(0, 18),
                Align::Centre,
                Colour::DIM,
            );
        }
        if let Some((_, class)) = self.seats[self.described.index()].or(self.seats[0]) {
            let blurb = [Ui::WarriorBlurb, Ui::ValkyrieBlurb, Ui::WizardBlurb, Ui::ElfBlurb]
                [class as usize];
            canvas.paragraph(
                cx.say(blurb),
                Rect::new(16, 264, PAGE.w / 4 - 20, 3 * LINE),
                Align::Centre,
                Colour::of_class(class),
            );
        }
        self.focus.draw(&Self::buttons(cx), canvas);
    }
}
