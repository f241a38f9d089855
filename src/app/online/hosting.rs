//! The host's page: the code, who has come, and what to play. Guests stay from one game to the next,
//! until it is closed.

use std::net::{Ipv4Addr, SocketAddr};

use super::Online;
use crate::app::Event;
use crate::app::context::Context;
use crate::app::frame::PAGE;
use crate::app::front::{Pastime, latest_save};
use crate::app::line::Line;
use crate::app::menu::{self, BUTTON_HEIGHT, Button, Choice, Face, Focus};
use crate::app::screen::{Drawing, Next, Screen};
use crate::dungeon::Class;
use crate::net::{Host, Invitation, Secret, Sitter, Sockets, Wire, Words};
use crate::session::Listing;
use crate::view::sprite::Sprite;
use crate::view::{Align, Border, Canvas, Colour, LINE, Rect, Ui};

const ADDRESS: Rect = Rect::new(70, 130, 300, BUTTON_HEIGHT);
const FIELD: Rect = Rect::new(376, 130, 194, BUTTON_HEIGHT);

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Copy,
    Address,
    Field,
    Play(Pastime),
    Stop,
}

pub struct Hosting {
    /// Never empty. The first is one that the host listens at.
    addresses: Vec<SocketAddr>,
    typed: Line,
    latest: Option<Listing>,
    focus: Focus,
}

impl Hosting {
    /// Nothing listens until this is called.
    pub fn open(cx: &mut Context) -> Next {
        let address = cfg!(test).then(|| (Ipv4Addr::LOCALHOST, 0).into());
        match Sockets::listen(address) {
            Ok(it) => {
                return Next::push(Self::new(it.addresses(), Box::new(it), Secret::random(), cx));
            }
            Err(error) => cx.warn(cx.locale.fill(Words::CannotListen, &[&error])),
        }
        Next::Stay
    }

    pub fn new(
        addresses: Vec<SocketAddr>,
        wire: Box<dyn Wire>,
        secret: Secret,
        cx: &mut Context,
    ) -> Self {
        let host = Box::new(Host::new(wire, secret, cx.clock));
        cx.online = Some(Online::Host(host, Invitation { address: addresses[0], secret }));
        Self { addresses, typed: Line::new(48), latest: None, focus: Focus::default() }
    }

    fn buttons(&self, cx: &Context) -> Vec<Button<Item>> {
        let mut buttons = Button::row(100, 190, vec![(cx.say(Words::CopyCode), Item::Copy)]);
        let address = cx.invitation().map(|it| it.address).unwrap_or(self.addresses[0]);
        let place = self.addresses.iter().position(|&it| it == address).unwrap_or_default();
        let dial =
            Face::Dial(address.to_string(), format!("{}/{}", place + 1, self.addresses.len()));
        buttons.push(Button { area: ADDRESS, face: dial, action: Item::Address });
        buttons.push(Button { area: FIELD, face: Face::Blank, action: Item::Field });
        let pastimes = Pastime::ALL.into_iter().skip(usize::from(self.latest.is_none()));
        buttons.extend(Button::row(
            278,
            120,
            pastimes.map(|it| (cx.say(it.name()), Item::Play(it))).collect(),
        ));
        buttons.extend(Button::row(314, 150, vec![(cx.say(Words::StopHosting), Item::Stop)]));
        buttons
    }

    fn advertise(&mut self, address: SocketAddr, cx: &mut Context) {
        if !self.addresses.contains(&address) {
            self.addresses.push(address);
        }
        if let Some(Online::Host(_, invitation)) = &mut cx.online {
            invitation.address = address;
        }
    }

    /// One with no port has the port that the host listens on.
    fn typed_address(&self) -> Option<SocketAddr> {
        let (text, port) = (self.typed.text().trim(), self.addresses[0].port());
        text.parse().ok().or_else(|| Some(SocketAddr::new(text.parse().ok()?, port)))
    }

    fn draw_guests(canvas: &mut Canvas, cx: &Context) {
        let area = Rect::new(70, 212, 500, 54);
        canvas.border(area, Border::Panel);
        let guests: Vec<_> =
            cx.table().into_iter().flatten().filter(|it| it.0 != Sitter::Local).collect();
        if guests.is_empty() {
            canvas.label(cx.say(Words::NobodyYet), area.inset(6), Align::Centre, Colour::DIM);
        }
        for (place, (sitter, class)) in guests.into_iter().enumerate() {
            let card = Rect::new(area.x + 10, area.y + 11, 156, 32).column(place, 6);
            canvas.stretched(Sprite::facing_us(class), Rect { w: 32, ..card }, Colour::WHITE);
            let line = Rect::new(card.x + 36, card.y + 3, card.w - 36, LINE);
            canvas.label(cx.say(Ui::class(class)), line, Align::Left, Colour::of_class(class));
            canvas.label(&cx.name_of(sitter), line.row(1, 2), Align::Left, Colour::DIM);
        }
    }
}

impl Screen for Hosting {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        if self.takes_text(cx) && self.typed.handle(event) {
            return Next::Stay;
        }
        match self.focus.handle(&self.buttons(cx), event, cx) {
            Some(Choice::Picked(Item::Copy)) => cx.copy_code(),
            Some(choice @ (Choice::Picked(Item::Address) | Choice::TurnedBack(_))) => {
                let present = cx.invitation().map_or(self.addresses[0], |it| it.address);
                let forwards = matches!(choice, Choice::Picked(_));
                self.advertise(menu::turned(&self.addresses, present, forwards), cx);
            }
            Some(Choice::Picked(Item::Field)) => match self.typed_address() {
                Some(address) => self.advertise(address, cx),
                None if self.typed.text().is_empty() => {}
                None => cx.warn(cx.say(Words::BadAddress).to_owned()),
            },
            Some(Choice::Picked(Item::Play(pastime))) => {
                return pastime.start(self.latest.as_ref(), cx);
            }
            Some(Choice::Picked(Item::Stop) | Choice::Back) => return Next::Pop,
            None => {}
        }
        Next::Stay
    }

    fn takes_text(&self, cx: &Context) -> bool {
        self.focus.button(&self.buttons(cx)).is_some_and(|it| it.action == Item::Field)
    }

    fn draw(&mut self, Drawing { canvas, .. }: &mut Drawing, cx: &Context) {
        menu::heading(canvas, cx.say(Words::HostAGame));
        let lines = |y, count| Rect { y, ..PAGE.centred(500, count * LINE) };
        canvas.label(cx.say(Words::SendTheCode), lines(46, 1), Align::Centre, Colour::PAPER);
        let plate = Rect { y: 66, ..PAGE.centred(500, 28) };
        canvas.border(plate, Border::Panel);
        let code = cx.invitation().map(|it| it.to_string()).unwrap_or_default();
        canvas.label(&code, plate.inset(4), Align::Centre, Colour::GOLD);
        let reach = cx.locale.fill(Words::Reach, &[&self.addresses[0].port()]);
        canvas.paragraph(&reach, lines(160, 3), Align::Centre, Colour::DIM);
        Self::draw_guests(canvas, cx);
        self.focus.draw(&self.buttons(cx), canvas);
        let is_lit = self.takes_text(cx) && cx.blink();
        self.typed.draw(
            canvas,
            FIELD.centred(FIELD.w - 14, FIELD.h),
            cx.say(Words::TypeAddress),
            is_lit,
        );
    }

    fn shown(&mut self, cx: &mut Context) {
        self.latest = latest_save(cx);
        if let Some(host) = cx.host() {
            host.seat([Some((Sitter::Local, Class::default())), None, None, None]);
        }
    }

    fn closed(&mut self, cx: &mut Context) {
        cx.online = None;
    }
}
