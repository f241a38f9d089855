//! The page of a scene, which also opens over a dungeon: picture, story, compass, things, prompt.
//! Everything but talking can be done from its buttons, with no keyboard.

use super::dungeon::item_sprite;
use super::log::{Log, Voice};
use super::{Request, way_name};
use crate::app::context::Context;
use crate::app::controls::Switch;
use crate::app::line::{self, Line};
use crate::app::menu::{BUTTON_HEIGHT, Button, Choice, Face, Focus};
use crate::app::pad::PadButton;
use crate::app::{Event, Key};
use crate::model::rule::Verb;
use crate::model::{Direction, Item, ItemId};
use crate::session::{Input, Phase, Session};
use crate::story::{Command, WayKind};
use crate::view::sprite::Sprite;
use crate::view::{Align, Border, Canvas, Colour, LINE, Rect, Ui};

pub const PICTURE: Rect = Rect::new(12, 40, 288, 162);
const STORY: Rect = Rect::new(310, 36, 322, 292);
const PROMPT: Rect = Rect::new(310, 331, 322, BUTTON_HEIGHT);
const REMARK: Rect = Rect::new(8, 294, 296, 58);
const COMPASS: Rect = Rect::new(8, 211, 26, 26);
const SHELF: Rect = Rect::new(155, 223, 24, 24);
const SHELF_LENGTH: usize = 6;
const LONGEST_LINE: usize = 200;

#[derive(Clone, Debug, PartialEq)]
enum Control {
    Way(Direction),
    Look,
    Take(ItemId),
    Hold(ItemId),
    Do(Command),
    /// Shows the next few things of a shelf.
    More(usize),
    Prompt,
    Map,
    Menu,
    Close,
}

/// Some things, and what picking one does.
type Shelf<'a> = (Vec<&'a Item>, fn(ItemId) -> Control);

pub struct Journal {
    pub log: Log,
    line: Line,
    focus: Focus,
    /// The carried item whose choices are showing.
    held: Option<ItemId>,
    /// How far along the things here, and those carried, are turned.
    shelves: [usize; 2],
    /// What the line could be completed to, and which of those it shows.
    completing: Option<(Vec<String>, usize)>,
    /// Whether the last command was typed, in which case the prompt keeps the focus.
    typist: bool,
}

impl Default for Journal {
    fn default() -> Self {
        let line = Line::new(LONGEST_LINE);
        Self {
            log: Log::default(),
            line,
            focus: Focus::default(),
            held: None,
            shelves: [0; 2],
            completing: None,
            typist: false,
        }
    }
}

impl Journal {
    /// Puts the focus on the likeliest next step: a thing to take, or else a safe, new way.
    pub fn refocus(&mut self, session: &Session, on_prompt: bool, cx: &Context) {
        self.held = None;
        let buttons = self.buttons(session, cx);
        let ways = session.exits();
        let way = ways.iter().filter(|way| way.kind == WayKind::Open).min_by_key(|way| way.tried);
        let _ = (self.typist || on_prompt)
            && self.focus.move_to(&buttons, |control| *control == Control::Prompt)
            || self.focus.move_to(&buttons, |control| matches!(control, Control::Take(_)))
            || way.is_some_and(|way| {
                self.focus.move_to(&buttons, |control| *control == Control::Way(way.direction))
            })
            || self.focus.move_to(&buttons, |control| *control == Control::Look);
    }

    /// Whether `event` belongs to the prompt, whatever it is bound to.
    pub fn wants(&self, event: &Event) -> bool {
        match *event {
            Event::KeyDown { key: Key::Tab, .. } => !self.line.text().is_empty(),
            Event::KeyDown { key, .. } => line::prints(key) || key == Key::Enter,
            _ => false,
        }
    }

    pub fn handle(
        &mut self,
        event: &Event,
        session: &Session,
        cx: &mut Context,
    ) -> Option<Request> {
        let buttons = self.buttons(session, cx);
        let at_prompt =
            self.focus.button(&buttons).is_some_and(|button| button.action == Control::Prompt);
        match (event, Switch::pressed(event)) {
            (&Event::Wheel { up, .. }, _) => self.log.scroll((up * 3.0) as isize),
            (Event::KeyDown { key: Key::PageUp, .. }, _)
            | (_, Some(Switch::Button(_, PadButton::LeftShoulder))) => self.log.scroll(12),
            (Event::KeyDown { key: Key::PageDown, .. }, _)
            | (_, Some(Switch::Button(_, PadButton::RightShoulder))) => self.log.scroll(-12),
            (Event::KeyDown { key: Key::Tab, .. }, _) => self.complete(session),
            (Event::KeyDown { key: key @ (Key::Up | Key::Down), .. }, _)
                if at_prompt && self.line.has_history() =>
            {
                self.line.recall(*key == Key::Up)
            }
            (Event::Pointer(_), _) if at_prompt && !self.line.text().is_empty() => {}
            // A space picks a button, and a key still held from the dungeon types nothing.
            (Event::Typed { letter: ' ', .. } | Event::Typed { repeat: true, .. }, _)
                if self.line.text().is_empty() => {}
            (Event::KeyDown { key: Key::Space, .. }, _) if !at_prompt => {
                return self.choose(&buttons, event, session, cx);
            }
            (Event::KeyDown { key, .. }, _) if !at_prompt && !line::prints(*key) => {
                return self.choose(&buttons, event, session, cx);
            }
            _ if self.line.handle(event) => {
                self.completing = None;
                if !matches!(event, Event::KeyDown { .. }) {
                    self.focus.move_to(&buttons, |control| *control == Control::Prompt);
                }
            }
            _ => return self.choose(&buttons, event, session, cx),
        }
        None
    }

    fn complete(&mut self, session: &Session) {
        let (lines, shown) = match self.completing.take() {
            Some((lines, shown)) => (lines, shown + 1),
            None => (session.completions(self.line.text()), 0),
        };
        if !lines.is_empty() {
            self.line.set(&lines[shown % lines.len()]);
            self.completing = Some((lines, shown));
        }
    }

    fn choose(
        &mut self,
        buttons: &[Button<Control>],
        event: &Event,
        session: &Session,
        cx: &mut Context,
    ) -> Option<Request> {
        let control = match self.focus.handle(buttons, event, cx)? {
            Choice::Picked(control) => control,
            _ if self.held.is_some() => {
                self.refocus(session, false, cx);
                return None;
            }
            _ => Control::Close,
        };
        self.typist = control == Control::Prompt;
        let command = match control {
            Control::Way(direction) => Command::Go(direction),
            Control::Look => Command::Look,
            Control::Take(item) => Command::on(Verb::Take, item),
            Control::Do(command) => command,
            Control::Map => return Some(Request::Map),
            Control::Menu => return Some(Request::Pause),
            Control::Close => return Some(Request::Close),
            Control::Prompt => return self.submit(event),
            Control::More(shelf) => {
                self.shelves[shelf] += 1;
                return None;
            }
            Control::Hold(item) => {
                self.held = Some(item);
                self.focus.move_to(&self.buttons(session, cx), |control| {
                    matches!(control, Control::Do(_))
                });
                return None;
            }
        };
        self.held = None;
        Some(Request::Input(Input::Command(command)))
    }

    /// Enter on an empty line closes the journal over a dungeon, as it opened it.
    fn submit(&mut self, event: &Event) -> Option<Request> {
        if matches!(event, Event::Mouse { .. }) {
            return None;
        }
        let line = self.line.submit();
        if line.is_empty() {
            self.typist = false;
            return Some(Request::Resume);
        }
        self.log.add(Voice::Player, &format!("> {line}"));
        Some(Request::Input(Input::Line(line)))
    }

    fn buttons(&self, session: &Session, cx: &Context) -> Vec<Button<Control>> {
        let icon =
            |area, sprite, tint, action| Button { area, face: Face::Icon(sprite, tint), action };
        let mut buttons = vec![
            Button { area: PROMPT, face: Face::Blank, action: Control::Prompt },
            Button::new(COMPASS.column(1, 0).row(1, 0), "•", Control::Look),
            Button::new(Rect::new(484, 9, 72, BUTTON_HEIGHT), cx.say(Ui::Map), Control::Map),
        ];
        let (words, control) = if session.phase() == Phase::Dungeon {
            (Ui::Resume, Control::Close)
        } else {
            (Ui::Menu, Control::Menu)
        };
        buttons.push(Button::new(Rect::new(560, 9, 72, BUTTON_HEIGHT), cx.say(words), control));
        for way in session.exits() {
            let tint = if way.kind == WayKind::Shut { Colour::FAINT } else { Colour::WHITE };
            buttons.push(icon(
                compass_slot(way.direction),
                Sprite::exit(way.direction),
                tint,
                Control::Way(way.direction),
            ));
        }
        let carried = session.carried();
        if let Some(item) = carried.iter().find(|item| Some(&item.id) == self.held.as_ref()) {
            let id = || item.id.clone();
            let switch = if session.story().is_lit(item) {
                (Ui::PutOut, Command::on(Verb::PutOut, id()))
            } else {
                (Ui::Light, Command::on(Verb::Light, id()))
            };
            let choices = [(Ui::Examine, Command::on(Verb::Examine, id()))]
                .into_iter()
                .chain(item.light.map(|_| switch))
                .chain([(Ui::Drop, Command::on(Verb::Drop, id()))]);
            let first = Rect::new(SHELF.x, COMPASS.y + 12, 149, BUTTON_HEIGHT);
            buttons.extend(choices.enumerate().map(|(row, (words, command))| {
                Button::new(first.row(row, 1), cx.say(words), Control::Do(command))
            }));
            return buttons;
        }
        let shelves: [Shelf; 2] =
            [(session.things_here(), Control::Take), (carried, Control::Hold)];
        for (shelf, (items, control)) in shelves.into_iter().enumerate() {
            let place = |column| SHELF.row(shelf, 17).column(column, 1);
            let room = if items.len() > SHELF_LENGTH { SHELF_LENGTH - 1 } else { SHELF_LENGTH };
            let shown = items.chunks(room).cycle().nth(self.shelves[shelf]).unwrap_or_default();
            buttons.extend(shown.iter().enumerate().map(|(column, item)| {
                icon(
                    place(column),
                    item_sprite(session, item),
                    Colour::WHITE,
                    control(item.id.clone()),
                )
            }));
            buttons.extend(
                (items.len() > room).then(|| Button::new(place(room), "→", Control::More(shelf))),
            );
        }
        buttons
    }

    /// All but the picture, whose frame is left empty.
    pub fn draw(&mut self, canvas: &mut Canvas, session: &Session, cx: &Context) {
        canvas.heading(&session.place_name(), Rect::new(12, 4, 464, 30), Align::Left, Colour::GOLD);
        canvas.outline(PICTURE.inset(-2), Colour::FAINT);
        canvas.border(STORY, Border::Panel);
        self.log.draw(canvas, STORY.centred(STORY.w - 22, STORY.h - 16));
        for direction in Direction::ALL {
            canvas.fill(compass_slot(direction).inset(2), Colour::SLATE.faded(0.5));
        }
        let caption = Rect::new(SHELF.x + 1, SHELF.y - 13, 148, LINE);
        if let Some(id) = &self.held {
            canvas.label(
                session.story().book().item_name(id, cx.locale),
                caption,
                Align::Left,
                Colour::GOLD,
            );
        } else {
            for (shelf, words) in [Ui::Here, Ui::Carried].into_iter().enumerate() {
                canvas.label(cx.say(words), caption.row(shelf, 29), Align::Left, Colour::DIM);
                (0..SHELF_LENGTH).for_each(|column| {
                    canvas.fill(
                        SHELF.row(shelf, 17).column(column, 1).inset(2),
                        Colour::SLATE.faded(0.5),
                    )
                });
            }
        }
        let buttons = self.buttons(session, cx);
        self.focus.draw(&buttons, canvas);
        let focused = self.focus.button(&buttons).map(|button| &button.action);
        canvas.label(">", PROMPT.shifted(8, 0), Align::Left, Colour::TEAL);
        let cursor_lit = focused == Some(&Control::Prompt) && cx.blink();
        self.line.draw(
            canvas,
            Rect { w: PROMPT.w - 26, ..PROMPT.shifted(17, 0) },
            cx.say(Ui::TypeHere),
            cursor_lit,
        );

        canvas.border(REMARK, Border::Panel);
        let (heading, text) =
            focused.map(|control| remark(control, session, cx)).unwrap_or_default();
        let area = REMARK.centred(REMARK.w - 18, 4 * LINE);
        let below = canvas.paragraph(&heading, Rect { h: LINE, ..area }, Align::Left, Colour::GOLD);
        canvas.paragraph(
            &text,
            Rect { y: below, h: area.bottom() - below, ..area },
            Align::Left,
            Colour::PAPER,
        );
    }
}

/// A heading and a line or two about the focused control.
fn remark(control: &Control, session: &Session, cx: &Context) -> (String, String) {
    let (story, locale) = (session.story(), cx.locale);
    match control {
        Control::Way(direction) => {
            (way_name(*direction, locale), story.look_towards(*direction, locale))
        }
        Control::Take(id) => (
            locale.fill(Ui::Take, &[&story.book().item_name(id, locale)]),
            story.glance_at(id, locale).to_owned(),
        ),
        Control::Hold(id) => {
            (story.book().item_name(id, locale).to_owned(), story.glance_at(id, locale).to_owned())
        }
        Control::Look => (cx.say(Ui::Look).to_owned(), story.tell_exits(locale)),
        Control::Prompt => (String::new(), cx.say(Ui::PromptHelp).to_owned()),
        Control::Do(_) | Control::More(_) | Control::Map | Control::Menu | Control::Close => {
            Default::default()
        }
    }
}

/// The eight points round a square, and the other four beside it.
fn compass_slot(direction: Direction) -> Rect {
    let (x, y) = match (direction.compass(), direction) {
        (Some((dx, dy)), _) => ((dx + 1) * COMPASS.w, (dy + 1) * COMPASS.h),
        (None, Direction::Up) => (85, 13),
        (None, Direction::Down) => (85, 39),
        (None, Direction::Enter) => (111, 13),
        (None, _) => (111, 39),
    };
    COMPASS.shifted(x, y)
}
