//! The page of a scene, which also opens over a dungeon: picture, story, compass, things, prompt.
//! Everything can be done from its buttons, with no keyboard.

use super::Request;
use super::board::{self, CONTROLS, Control, PROMPT, Shelf};
use super::choices::{Answer, Choices, Question};
use super::log::{Log, Voice};
use super::spots::Painting;
use super::trace::Trace;
use crate::app::bindings::Action;
use crate::app::context::Context;
use crate::app::controls::Switch;
use crate::app::line::{self, Line};
use crate::app::menu::{BUTTON_HEIGHT, Button, Choice, Focus};
use crate::app::pad::PadButton;
use crate::app::{Event, Key, MouseButton};
use crate::model::rule::Verb;
use crate::session::{Input, Session};
use crate::story::{Command, WayKind};
use crate::view::{Align, Border, Canvas, Colour, LINE, Rect, Ui};

const CHOICES: Rect = Rect::new(CONTROLS.x + 7, CONTROLS.y + 23, CONTROLS.w - 14, CONTROLS.h - 30);
/// It is clear of the compass, so that a double click can't kill.
const CONFIRMATION: Rect = Rect { y: CHOICES.bottom() - BUTTON_HEIGHT, ..CHOICES };
const LONGEST_LINE: usize = 200;

pub struct Journal {
    pub log: Log,
    /// The picture as it was last drawn, in a scene.
    pub painting: Option<Painting>,
    line: Line,
    focus: Focus,
    choices: Option<Choices>,
    /// How far along the things here, and those carried, are turned.
    shelves: [usize; 2],
    /// Whether somebody plays with the second set of keys, which are letters.
    pub is_shared: bool,
    /// Whether the last key steered, so that its letter isn't typed as well.
    has_steered: bool,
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
            painting: None,
            line,
            focus: Focus::default(),
            choices: None,
            is_shared: false,
            has_steered: false,
            shelves: [0; 2],
            completing: None,
            typist: false,
        }
    }
}

impl Journal {
    /// Puts the focus on the likeliest next step: a thing to take, or else a safe, new way.
    pub fn refocus(&mut self, session: &Session, on_prompt: bool, cx: &Context) {
        (self.choices, self.shelves[Shelf::Here as usize]) = (None, 0);
        self.typist |= on_prompt && self.is_shared;
        let buttons = self.buttons(session, cx);
        let ways = session.exits();
        let way = ways.iter().filter(|way| way.kind == WayKind::Open).min_by_key(|way| way.tried);
        let loose = session.things_here().into_iter().find(|item| item.is_portable());
        let loose = loose.map(|item| Control::Thing(item.id.clone()));
        let _ = (self.typist || on_prompt)
            && self.focus.move_to(&buttons, |control| *control == Control::Prompt)
            || self.focus.move_to(&buttons, |control| Some(control) == loose.as_ref())
            || way.is_some_and(|way| {
                self.focus.move_to(&buttons, |control| *control == Control::Way(way.direction))
            })
            || self.focus.move_to(&buttons, |control| *control == Control::Look);
    }

    /// After a fight, a second player's hand is on their keys, whatever was typed before it.
    pub const fn stop_typing_if_shared(&mut self) {
        self.typist &= !self.is_shared;
    }

    /// Whether the players' own keys work the buttons, as they do until somebody chooses to type.
    fn is_steering(&self, buttons: &[Button<Control>]) -> bool {
        let at_prompt = self.focus.button(buttons).is_some_and(|it| it.action == Control::Prompt);
        self.is_shared && self.line.text().is_empty() && !(at_prompt && self.typist)
    }

    /// Whether the prompt has the keyboard.
    pub fn is_typing(&self, session: &Session, cx: &Context) -> bool {
        let buttons = self.buttons(session, cx);
        let at_prompt = self.focus.button(&buttons).is_some_and(|it| it.action == Control::Prompt);
        at_prompt && !self.is_steering(&buttons)
    }

    /// Whether `event` belongs to the prompt or to a thing's choices, whatever it is bound to.
    pub fn wants(&self, event: &Event) -> bool {
        match *event {
            Event::KeyDown { key: Key::Tab, .. } => !self.line.text().is_empty(),
            Event::KeyDown { key: Key::Escape, .. } => self.choices.is_some(),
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
        if let Event::KeyDown { key, .. } = *event {
            let action = cx.settings.bindings.action(Switch::Key(key)).map(|(_, action)| action);
            self.has_steered = line::prints(key) && self.is_steering(&buttons);
            if self.has_steered {
                // A stray G is more often the start of "go" than a wish to leave.
                let is_stray = action == Some(Action::Potion) && self.choices.is_none();
                return if is_stray { None } else { self.choose(event, session, cx) };
            }
        }
        match (event, Switch::pressed(event)) {
            (Event::Typed { .. }, _) if self.has_steered || self.is_steering(&buttons) => {}
            (Event::Wheel { .. }, _) => self.log.scroll(cx.controls.scrolled()),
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
                return self.choose(event, session, cx);
            }
            (Event::KeyDown { key, .. }, _) if !at_prompt && !line::prints(*key) => {
                return self.choose(event, session, cx);
            }
            _ if self.line.handle(event) => {
                self.completing = None;
                if !matches!(event, Event::KeyDown { .. }) {
                    (self.choices, self.typist) = (None, self.typist || self.is_shared);
                    self.focus.move_to(&buttons, |control| *control == Control::Prompt);
                }
            }
            _ => return self.choose(event, session, cx),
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

    fn choose(&mut self, event: &Event, session: &Session, cx: &mut Context) -> Option<Request> {
        let clicked = match *event {
            Event::Mouse { at, button: MouseButton::Left, pressed: true } => {
                Some(cx.viewport.to_point(at))
            }
            _ => None,
        };
        let left = self.choices.take_if(|_| clicked.is_some_and(|point| !CONTROLS.contains(point)));
        if let Some(choices) = &mut self.choices {
            let answer = choices.handle(event, session, cx)?;
            self.choices = None;
            return if let Answer::Do(command) = answer {
                Some(Request::Press(command))
            } else {
                None
            };
        }
        let pointed = self.on_shelf(event, session, cx);
        let buttons = &self.buttons(session, cx);
        let control = match self.focus.handle(buttons, &pointed, cx)? {
            Choice::Picked(control) => control,
            _ => Control::Close,
        };
        let was_steering = self.is_steering(buttons);
        self.typist = control == Control::Prompt;
        let question = match control {
            Control::Way(way) if session.story().way_kind(way) == WayKind::Deadly => {
                Question::Deadly(way)
            }
            Control::Way(way) => return Some(Request::Press(Command::Go(way))),
            Control::Look => return Some(Request::Press(Command::Look)),
            Control::Thing(id) => match left.map(|it| it.question) {
                Some(Question::Partner(in_hand)) => Question::Pair(in_hand, id),
                _ if board::is_taken_at_once(&id, session) => {
                    return Some(Request::Press(Command::on(Verb::Take, id)));
                }
                _ => Question::Verbs(id),
            },
            Control::BareVerbs => Question::BareVerbs,
            Control::Hint => return Some(Request::Hint),
            Control::Map => return Some(Request::Map),
            Control::Menu => return Some(Request::Pause),
            Control::Close => return Some(Request::Close),
            Control::Prompt if was_steering => return None,
            Control::Prompt => return self.submit(event),
            Control::More(shelf) => {
                self.shelves[shelf as usize] += 1;
                return None;
            }
        };
        if let Some(command) = question.foregone(session.story()) {
            return Some(Request::Press(command));
        }
        let area = if matches!(question, Question::Deadly(_)) { CONFIRMATION } else { CHOICES };
        self.choices = Some(Choices::new(question, area));
        None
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
        board::buttons(session, self.shelves, cx)
    }

    /// All but the picture, whose frame is left empty.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        session: &Session,
        trace: Option<&Trace>,
        cx: &Context,
    ) {
        board::draw_ground(canvas, session, cx);
        let story = board::story_area(session);
        let story = trace.map_or(story, |trace| trace.draw(canvas, story, false));
        canvas.border(story, Border::Panel);
        self.log.draw(canvas, story.centred(story.w - 22, story.h - 16));

        let mut buttons = self.buttons(session, cx);
        let focused = self.focus.button(&buttons).map(|button| button.action.clone());
        let is_typing = self.is_typing(session, cx);
        if let (Some(painting), Some(Control::Thing(id))) = (&self.painting, &focused)
            && let Some(spot) =
                session.story().book().item(id).and_then(|it| session.story().spot_of(it))
        {
            painting.draw_brackets(canvas, spot);
        }
        if let Some(choices) = &self.choices {
            buttons.retain(|button| !button.area.overlaps(CONTROLS));
            buttons.iter().for_each(|it| it.draw(canvas, Some(&it.action) == focused.as_ref()));
            canvas.fill(CONTROLS, Colour::INK);
            canvas.border(CONTROLS, Border::Panel);
            let line = Rect { h: LINE, ..CONTROLS.inset(8) };
            let is_deadly = matches!(choices.question, Question::Deadly(_));
            let colour = if is_deadly { Colour::RED } else { Colour::GOLD };
            canvas.label(&choices.heading(session, cx), line, Align::Left, colour);
            if let Question::Deadly(way) = choices.question {
                let warning = session.story().look_towards(way, cx.locale);
                let area = Rect { h: 7 * LINE, ..line.shifted(0, LINE + 3) };
                canvas.paragraph(&warning, area, Align::Left, Colour::PAPER);
            }
            choices.draw(canvas, session, cx);
        } else {
            self.focus.draw(&buttons, canvas);
            board::draw_deadly_rims(canvas, session);
            if let Some(painting) = &self.painting {
                board::draw_likenesses(canvas, &buttons, painting, session);
            }
            focused.inspect(|control| board::draw_remark(canvas, control, session, cx));
        }
        canvas.label(">", PROMPT.shifted(8, 0), Align::Left, Colour::TEAL);
        let invitation = if self.is_shared && !is_typing { Ui::PickToType } else { Ui::TypeHere };
        let area = Rect { w: PROMPT.w - 26, ..PROMPT.shifted(17, 0) };
        self.line.draw(canvas, area, cx.say(invitation), is_typing && cx.blink());
    }

    /// Pointing at a thing in the picture is pointing at its place on the shelf.
    fn on_shelf(&mut self, event: &Event, session: &Session, cx: &Context) -> Event {
        let mut event = event.clone();
        let (Event::Pointer(at) | Event::Mouse { at, .. }) = &mut event else { return event };
        let point = cx.viewport.to_point(*at);
        let figure = board::figures(session).into_iter().find(|it| it.0.contains(point));
        let painted = || self.painting.as_ref()?.thing_at(point, session);
        let Some(thing) = figure.map(|(_, it)| it).or_else(painted) else { return event };
        self.shelves[Shelf::Here as usize] = board::page_of(&thing.id, session);
        let mut buttons = self.buttons(session, cx).into_iter();
        if let Some(button) = buttons.find(|it| it.action == Control::Thing(thing.id.clone())) {
            let (x, y) = cx.viewport.origin();
            *at = cx.viewport.to_window(button.area.scaled(cx.viewport.scale()).shifted(x, y));
        }
        event
    }
}
