//! Saving under a name, and loading any slot.

use std::time::SystemTime;

use super::Request;
use crate::app::Event;
use crate::app::context::Context;
use crate::app::frame::PAGE;
use crate::app::line::Line;
use crate::app::menu::{self, BUTTON_HEIGHT, Button, Choice, Face, Focus, Page};
use crate::session::{Input, Listing, Session, Slots};
use crate::story::Command;
use crate::view::{Align, Canvas, Colour, LINE, Rect, Ui};

const NAME: Rect = Rect::new(120, 50, 296, BUTTON_HEIGHT);

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Name,
    Save,
    Load(usize),
    Turn(Page<8>),
    Back,
}

pub struct Saves {
    listings: Vec<Listing>,
    name: Line,
    /// The name of a save that isn't given one: where the party is.
    usual_name: String,
    page: Page<8>,
    focus: Focus,
}

impl Saves {
    pub fn new(slots: &Slots, session: &Session) -> Self {
        let usual_name = session.place_name().into_owned();
        Self {
            listings: slots.list(),
            name: Line::new(40),
            usual_name,
            page: Page::default(),
            focus: Focus::default(),
        }
    }

    fn buttons(&self, cx: &Context) -> Vec<Button<Item>> {
        let mut buttons = vec![
            Button { area: NAME, face: Face::Blank, action: Item::Name },
            Button::new(
                Rect::new(NAME.right() + 4, NAME.y, 100, NAME.h),
                cx.say(Ui::SaveAs),
                Item::Save,
            ),
        ];
        buttons.extend(Button::column(
            112,
            400,
            self.page.of(&self.listings).map(|(index, it)| {
                (Face::Label(it.summary(cx.locale, SystemTime::now())), Item::Load(index))
            }),
        ));
        let more = self.page.next(&self.listings).map(|it| (cx.say(Ui::Next), Item::Turn(it)));
        buttons.extend(Button::row(
            322,
            120,
            more.into_iter().chain([(cx.say(Ui::Back), Item::Back)]).collect(),
        ));
        buttons
    }

    pub const fn is_typing(&self) -> bool {
        self.focus.0 == 0
    }

    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> Option<Request> {
        if self.is_typing() && self.name.handle(event) {
            return None;
        }
        match self.focus.handle(&self.buttons(cx), event, cx)? {
            Choice::Picked(Item::Name) if matches!(event, Event::Mouse { .. }) => None,
            Choice::Picked(Item::Name | Item::Save) => {
                let name = Some(self.name.submit())
                    .filter(|name| !name.is_empty())
                    .unwrap_or_else(|| self.usual_name.clone());
                Some(Request::Input(Input::Command(Command::Save(Some(name)))))
            }
            Choice::Picked(Item::Load(index)) => Some(match self.listings[index].saved.clone() {
                Ok(saved) => Request::Input(Input::Load(Box::new(saved.save))),
                Err(damaged) => Request::Salvage(Box::new(damaged)),
            }),
            Choice::Picked(Item::Turn(page)) => {
                self.page = page;
                None
            }
            _ => Some(Request::Pause),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        menu::heading(canvas, cx.say(Ui::SaveAndLoad));
        self.focus.draw(&self.buttons(cx), canvas);
        self.name.draw(
            canvas,
            NAME.centred(NAME.w - 16, NAME.h),
            cx.say(Ui::SlotName),
            self.is_typing() && cx.blink(),
        );
        let words = if self.listings.is_empty() { Ui::NoSaves } else { Ui::LoadHeading };
        canvas.label(cx.say(words), Rect { y: 92, h: LINE, ..PAGE }, Align::Centre, Colour::DIM);
    }
}
