//! The buttons that open on a thing: its verbs and topics, then what to use it on.
//! The journal and a meeting in a dungeon both show them.

use super::dungeon::item_sprite;
use super::{capitalised, way_name};
use crate::app::Event;
use crate::app::context::Context;
use crate::app::menu::{BUTTON_HEIGHT, Button, Choice, Face, Focus};
use crate::model::{Direction, Item, ItemId, ItemKind};
use crate::session::Session;
use crate::story::{Act, Command, Story};
use crate::view::{Canvas, Rect, Ui};

const GAP: i32 = 2;

/// What is being chosen.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// What to do with a thing.
    Verbs(ItemId),
    /// What to do with no thing.
    BareVerbs,
    /// What to use a thing on.
    Partner(ItemId),
    /// Which of the things that two things can do together.
    Pair(ItemId, ItemId),
    /// Whether to go a deadly way.
    Deadly(Direction),
}

#[derive(Clone, Debug, PartialEq)]
enum Pick {
    Back,
    Do(Command),
    Ask(Question),
    NextPage,
}

pub enum Answer {
    Do(Command),
    Nothing,
}

pub struct Choices {
    pub question: Question,
    area: Rect,
    focus: Focus,
    page: usize,
}

impl Choices {
    /// The focus is on the first choice, unless that kills.
    pub const fn new(question: Question, area: Rect) -> Self {
        let focus = Focus(if matches!(question, Question::Deadly(_)) { 0 } else { 1 });
        Self { question, area, focus, page: 0 }
    }

    /// The focus is on Back, so that a press that was meant for something else does nothing.
    pub const fn unasked(question: Question, area: Rect) -> Self {
        Self { question, area, focus: Focus(0), page: 0 }
    }

    pub fn heading(&self, session: &Session, cx: &Context) -> String {
        let name = |id| session.story().book().item_name(id, cx.locale);
        match &self.question {
            Question::Verbs(id) => capitalised(name(id)),
            Question::BareVerbs => cx.say(Ui::OtherThings).to_owned(),
            Question::Partner(id) => cx.locale.fill(Ui::WithWhat, &[&capitalised(name(id))]),
            Question::Pair(one, other) => format!("{} + {}", capitalised(name(one)), name(other)),
            Question::Deadly(way) => cx.locale.fill(Ui::DeadlyWay, &[&way_name(*way, cx.locale)]),
        }
    }

    pub fn handle(&mut self, event: &Event, session: &Session, cx: &mut Context) -> Option<Answer> {
        let pick = match self.focus.handle(&self.buttons(session, cx), event, cx)? {
            Choice::Picked(pick) => pick,
            _ => Pick::Back,
        };
        let next = match (pick, &self.question) {
            (Pick::Do(command), _) => return Some(Answer::Do(command)),
            (Pick::Back, Question::Partner(id) | Question::Pair(id, _)) => {
                Question::Verbs(id.clone())
            }
            (Pick::Back, _) => return Some(Answer::Nothing),
            (Pick::Ask(question), _) => question,
            (Pick::NextPage, _) => {
                self.page += 1;
                self.focus.move_to(&self.buttons(session, cx), |pick| *pick == Pick::NextPage);
                return None;
            }
        };
        if let Some(command) = next.foregone(session.story()) {
            return Some(Answer::Do(command));
        }
        *self = Self::new(next, self.area);
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, session: &Session, cx: &Context) {
        self.focus.draw(&self.buttons(session, cx), canvas);
    }

    pub const fn top(&self) -> i32 {
        self.area.y
    }

    /// The y below its last button.
    pub fn bottom(&self, session: &Session, cx: &Context) -> i32 {
        self.buttons(session, cx).last().map_or(self.area.y, |button| button.area.bottom())
    }

    /// Each button is as wide as its words, and they run on like words. Back starts every page.
    fn buttons(&self, session: &Session, cx: &Context) -> Vec<Button<Pick>> {
        let area = self.area;
        let after = |last: Option<&Button<Pick>>, (face, action): (Face, Pick)| {
            let w = face.width(cx.art.font()).min(area.w);
            let (x, y) = match last.map(|button| button.area) {
                None => (area.x, area.y),
                Some(last) if last.right() + GAP + w <= area.right() => {
                    (last.right() + GAP, last.y)
                }
                Some(last) => (area.x, last.bottom() + GAP),
            };
            Button { area: Rect::new(x, y, w, BUTTON_HEIGHT), face, action }
        };
        let back = || after(None, (Face::Label(cx.say(Ui::Back).into()), Pick::Back));
        let more =
            |last: &Button<Pick>| after(Some(last), (Face::Label("→".into()), Pick::NextPage));
        let (mut pages, mut page) = (Vec::new(), vec![back()]);
        let mut entries = self.question.entries(session, cx).into_iter().peekable();
        while let Some(entry) = entries.next() {
            let mut button = after(page.last(), entry.clone());
            let needs_arrow = entries.peek().is_some() || !pages.is_empty();
            let end = if needs_arrow { more(&button).area } else { button.area };
            if end.bottom() > area.bottom() && page.len() > 1 {
                pages.push(std::mem::replace(&mut page, vec![back()]));
                button = after(page.last(), entry);
            }
            page.push(button);
        }
        pages.push(page);
        let mut page = pages.swap_remove(self.page % pages.len());
        page.extend(page.last().filter(|_| !pages.is_empty()).map(more));
        page
    }
}

impl Question {
    /// Its choices in one line, for whoever only points at a thing.
    pub fn summary(&self, session: &Session, cx: &Context) -> String {
        let labels = self.entries(session, cx).into_iter().filter_map(|(face, _)| match face {
            Face::Label(label) | Face::Named(_, label) => Some(label),
            _ => None,
        });
        Vec::from_iter(labels).join(" · ")
    }

    /// There is nothing to ask about a pair that can do one thing, for free.
    pub fn foregone(&self, story: &Story) -> Option<Command> {
        let Self::Pair(..) = self else { return None };
        let [act] = <[Act; 1]>::try_from(self.acts(story)).ok()?;
        story.price_of(&act).is_none().then_some(Command::Act(act))
    }

    fn acts(&self, story: &Story) -> Vec<Act> {
        let item = |id| story.book().item(id);
        let acts = match self {
            Self::Verbs(id) => item(id).map(|item| story.acts_on(item)),
            Self::BareVerbs => Some(story.bare_acts()),
            Self::Pair(one, other) => {
                item(one).zip(item(other)).map(|(one, other)| story.acts_between(one, other))
            }
            Self::Partner(_) | Self::Deadly(_) => None,
        };
        acts.unwrap_or_default()
    }

    fn entries(&self, session: &Session, cx: &Context) -> Vec<(Face, Pick)> {
        let story = session.story();
        let mut entries: Vec<_> =
            self.acts(story).into_iter().map(|act| entry_for(act, story, cx)).collect();
        let label = |words| Face::Label(cx.say(words).into());
        match self {
            Self::Verbs(id) if story.offers_pairs() => {
                let words = match story.book().item(id).map(|item| item.kind) {
                    Some(ItemKind::Person) => Ui::Offer,
                    Some(ItemKind::Scenery) => Ui::UseWith,
                    _ => Ui::UseOn,
                };
                entries.push((label(words), Pick::Ask(Self::Partner(id.clone()))));
            }
            Self::Partner(id) => {
                // What is carried is tried on what is here, and the other way round.
                let mut things = story.in_reach();
                things.sort_by_key(|it| (it.id == *id, story.carries(&it.id) == story.carries(id)));
                let entry = |other: &Item| {
                    let name = story.book().item_name(&other.id, cx.locale);
                    let name = if other.id == *id { cx.say(Ui::Itself) } else { name };
                    let face = if other.spot.is_some() && !other.is_portable() {
                        Face::Label(name.to_owned())
                    } else {
                        Face::Named(item_sprite(session, other), name.to_owned())
                    };
                    (face, Pick::Ask(Self::Pair(id.clone(), other.id.clone())))
                };
                entries.extend(things.into_iter().map(entry));
            }
            &Self::Deadly(way) => entries.push((label(Ui::GoAnyway), Pick::Do(Command::Go(way)))),
            Self::Verbs(_) | Self::BareVerbs | Self::Pair(..) => {}
        }
        entries
    }
}

fn entry_for(act: Act, story: &Story, cx: &Context) -> (Face, Pick) {
    let label = story.label(&act, cx.locale);
    let label = match story.price_of(&act) {
        Some(price) => cx.locale.fill(Ui::Priced, &[&label, &price]),
        None => label,
    };
    (Face::Label(label), Pick::Do(story.reworded(&act).unwrap_or(Command::Act(act))))
}
