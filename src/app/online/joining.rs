//! A guest's page: the field for the code, and then the host's lobby until a game begins.

use super::Online;
use crate::app::Event;
use crate::app::context::Context;
use crate::app::controls::Nav;
use crate::app::frame::PAGE;
use crate::app::front::card;
use crate::app::line::Line;
use crate::app::menu::{self, Button, Choice, Face, Focus};
use crate::app::play::Play;
use crate::app::screen::{Drawing, Next, Screen};
use crate::dungeon::{Class, Seat};
use crate::model::Side;
use crate::net::{Guest, Invitation, News, Sitter, Sockets, Status, Wire, Words};
use crate::sound::Effect;
use crate::view::sprite::Sprite;
use crate::view::{Align, Canvas, Colour, LINE, Rect, Ui};

const FIELD: Rect = Rect::new(70, 116, 500, 26);

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Field,
    Join,
    Keep,
    Back,
}

pub struct Joining {
    code: Line,
    /// Why the last try never began.
    fault: Option<String>,
    focus: Focus,
}

impl Joining {
    pub fn new() -> Self {
        Self { code: Line::new(200), fault: None, focus: Focus::default() }
    }

    pub fn calling(invitation: Invitation, wire: Box<dyn Wire>, cx: &mut Context) -> Self {
        cx.online = Some(Online::Guest(Box::new(Guest::new(wire, invitation, cx.clock))));
        let mut joining = Self::new();
        joining.code.set(&invitation.to_string());
        joining
    }

    fn call(&mut self, cx: &mut Context) {
        cx.online = None;
        let Ok(invitation) = self.code.text().parse::<Invitation>() else {
            return self.fault = Some(cx.say(Words::WrongCode).to_owned());
        };
        match Sockets::towards(invitation.address) {
            Ok(sockets) => *self = Self::calling(invitation, Box::new(sockets), cx),
            Err(error) => self.fault = Some(cx.locale.fill(Words::CannotListen, &[&error])),
        }
    }

    /// The host's next game, once it has come.
    pub fn hosts_game(cx: &mut Context) -> Option<Play> {
        let locale = cx.locale;
        loop {
            if let News::Game { session, .. } = cx.guest()?.next(None, locale)? {
                return Some(Play::as_guest(*session, cx));
            }
        }
    }

    /// The guest's seat, while the host's lobby is shown.
    fn seat(cx: &Context) -> Option<Seat> {
        cx.as_guest().filter(|it| !matches!(it.status(), Status::Parted(_)))?.seat()
    }

    fn buttons(cx: &Context) -> Vec<Button<Item>> {
        let keep = cx.as_guest().and_then(Guest::pack).map(|_| (cx.say(Words::Keep), Item::Keep));
        if Self::seat(cx).is_some() {
            let leave = (cx.say(Words::Leave), Item::Back);
            return Button::column(
                300,
                190,
                keep.into_iter().chain([leave]).map(|(it, item)| (Face::Label(it.into()), item)),
            );
        }
        let field = Button { area: FIELD, face: Face::Blank, action: Item::Field };
        let row = [(cx.say(Words::Join), Item::Join)].into_iter().chain(keep);
        let row = row.chain([(cx.say(Ui::Back), Item::Back)]).collect();
        [field].into_iter().chain(Button::row(250, 170, row)).collect()
    }

    /// Left, right and a click on one's own card choose a hero.
    fn choose(event: &Event, seat: Seat, cx: &mut Context) -> Option<()> {
        let forwards = match *event {
            Event::Mouse { at, pressed: true, .. } => card::turn(seat, cx.viewport.to_point(at))?,
            _ => match Nav::of(event, &cx.settings.bindings)?.1 {
                Nav::Move(side @ (Side::East | Side::West)) => side == Side::East,
                _ => return None,
            },
        };
        let (_, class) = cx.table()[seat.index()]?;
        cx.sound(Effect::MenuMove);
        cx.guest().map(|guest| guest.choose(menu::turned(&Class::ALL, class, forwards)))
    }

    fn draw_lobby(canvas: &mut Canvas, own: Seat, cx: &Context) {
        for (seat, place) in Seat::ALL.into_iter().zip(cx.table()) {
            let Some((sitter, class)) = place else {
                card::draw_empty(canvas, seat, Sprite::GAMEPAD, cx.say(Words::FreeSeat));
                continue;
            };
            let name = cx.name_of(sitter);
            let footer = if seat == own { format!("{}\n{name}", cx.say(Words::You)) } else { name };
            let icon = (sitter == Sitter::Companion).then_some(Sprite::ROBOT);
            card::Card { seat, class, icon, footer: &footer, can_turn: seat == own }
                .draw(canvas, cx);
        }
    }
}

impl Screen for Joining {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        match (Self::seat(cx), event) {
            (Some(seat), _) if Self::choose(event, seat, cx).is_some() => return Next::Stay,
            (None, Event::Paste(code)) => {
                self.code.set(code.trim());
                self.call(cx);
                return Next::Stay;
            }
            _ if self.takes_text(cx) && self.code.handle(event) => return Next::Stay,
            _ => {}
        }
        match self.focus.handle(&Self::buttons(cx), event, cx) {
            Some(Choice::Picked(Item::Field)) if matches!(event, Event::Mouse { .. }) => {}
            Some(Choice::Picked(Item::Field | Item::Join)) => self.call(cx),
            Some(Choice::Picked(Item::Keep)) => cx.keep_adventure(),
            Some(_) => return Next::Pop,
            None => {}
        }
        Next::Stay
    }

    fn takes_text(&self, cx: &Context) -> bool {
        self.focus.button(&Self::buttons(cx)).is_some_and(|it| it.action == Item::Field)
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        Self::hosts_game(cx).map_or(Next::Stay, Next::push)
    }

    fn draw(&mut self, Drawing { canvas, .. }: &mut Drawing, cx: &Context) {
        let status = cx.as_guest().map(Guest::status);
        let news =
            status.and_then(|it| it.tell(cx.locale)).or(self.fault.clone()).unwrap_or_default();
        let lines = |y, count| Rect { y, ..PAGE.centred(500, count * LINE) };
        self.focus.draw(&Self::buttons(cx), canvas);
        if let Some(seat) = Self::seat(cx) {
            menu::heading(canvas, cx.say(Ui::ChooseHeroes));
            Self::draw_lobby(canvas, seat, cx);
            return canvas.label(&news, lines(272, 1), Align::Centre, Colour::PAPER);
        }
        menu::heading(canvas, cx.say(Words::JoinAGame));
        canvas.label(cx.say(Words::PasteTheCode), lines(94, 1), Align::Centre, Colour::PAPER);
        let is_lit = self.takes_text(cx) && cx.blink();
        self.code.draw(canvas, FIELD.centred(FIELD.w - 16, FIELD.h), "", is_lit);
        let colour = if status == Some(&Status::Calling) { Colour::TEAL } else { Colour::RED };
        canvas.paragraph(&news, lines(160, 6), Align::Centre, colour);
    }

    fn closed(&mut self, cx: &mut Context) {
        cx.online = None;
    }
}
