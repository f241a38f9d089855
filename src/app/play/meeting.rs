//! Walking up to a person or scenery in a dungeon. They greet a hero who comes beside them, and
//! their verbs open for one who stops there in peace, or who asks.

use super::choices::{Answer, Choices, Question};
use super::dungeon::item_sprite;
use super::seats::Seats;
use super::{Overlay, Play, Request};
use crate::app::Event;
use crate::app::context::Context;
use crate::app::controls::Switch;
use crate::app::menu::BUTTON_HEIGHT;
use crate::app::screen::Next;
use crate::dungeon::stats::SECOND;
use crate::dungeon::{CELL, Hero, Intent, Intents, World};
use crate::model::{Cell, Item, ItemId, ItemKind, Pos, Side};
use crate::session::{Input, Session};
use crate::story::{Act, Command, Move, Story};
use crate::view::{Align, Border, Canvas, Colour, LINE, Rect, Ui};

/// How long a hero must do nothing beside a thing for its verbs to open.
const PAUSE_TICKS: u32 = SECOND / 3;

/// A monster this near makes it a fight, which nothing interrupts.
const FIGHTING_RANGE: i32 = 5 * CELL;

/// A greeting with more letters than this is worth stopping the game for.
const LONG_SPEECH: usize = 300;

const BOX: Rect = Rect::new(16, 0, 448, 0);
const LINES_IN_A_PAGE: usize = 7;
const CHOICES_HEIGHT: i32 = 3 * (BUTTON_HEIGHT + 2);

/// A hero's stay beside a thing.
struct Visit {
    thing: ItemId,
    at: Pos,
    /// Whether its verbs can be asked for, and whether they are yet to open by themselves.
    has_verbs: bool,
    opens: bool,
    still_for: u32,
}

/// What a tick's walking calls for.
pub enum Cue {
    Greet(Act),
    Open(ItemId),
}

#[derive(Default)]
pub struct Approach {
    visits: [Option<Visit>; 4],
}

impl Approach {
    pub fn follow(&mut self, session: &Session, seats: &Seats, intents: &Intents) -> Option<Cue> {
        let (story, world) = (session.story(), session.world()?);
        let mut cue = None;
        for hero in world.heroes() {
            let seat = hero.seat.index();
            let is_playing = seats.is_a_person(hero.seat)
                && world.active_heroes().any(|it| it.seat == hero.seat);
            let near = if is_playing { beside(hero, world, story) } else { Vec::new() };
            let visit = &mut self.visits[seat];
            visit.take_if(|it| near.iter().all(|(item, _)| item.id != it.thing));
            // Of two things side by side, the one that a hero stands on is meant.
            visit.take_if(|it| near[0].1 == hero.at.cell() && near[0].1 != it.at);
            match (&mut *visit, near.first()) {
                (Some(visit), _) => {
                    let is_still = intents[seat] == Intent::default() && is_peaceful(world);
                    visit.still_for = if is_still { visit.still_for + 1 } else { 0 };
                    if visit.opens && visit.still_for >= PAUSE_TICKS {
                        cue = Some(Cue::Open(visit.thing.clone()));
                    }
                }
                (None, Some(&(item, at))) => {
                    let greeting = story.greeting(item);
                    let opens = story.has_more_to_offer(item)
                        || greeting_of(item, session).chars().count() > LONG_SPEECH;
                    let (thing, has_verbs) = (item.id.clone(), opens || greeting.is_none());
                    *visit = Some(Visit { thing, at, has_verbs, opens, still_for: 0 });
                    cue = greeting.map(Cue::Greet).or(cue);
                }
                (None, None) => {}
            }
        }
        cue
    }

    /// No verbs open by themselves until a hero has walked away and come back.
    pub fn rest(&mut self) {
        self.visits.iter_mut().flatten().for_each(|visit| visit.opens = false);
    }

    /// The thing whose verbs can be asked for, and where it stands.
    pub fn within_reach(&self) -> Option<(&ItemId, Pos)> {
        self.visits.iter().flatten().find(|it| it.has_verbs).map(|it| (&it.thing, it.at))
    }

    pub(super) fn request(&self) -> Option<Request> {
        self.within_reach().map(|(thing, _)| Request::Meet(thing.clone()))
    }

    pub fn is_beside(&self, thing: &ItemId) -> bool {
        self.visits.iter().flatten().any(|visit| visit.thing == *thing)
    }
}

/// The people and scenery on a hero's cell, and then those on the cells that share a side with it.
fn beside<'a>(hero: &Hero, world: &World, story: &'a Story) -> Vec<(&'a Item, Pos)> {
    let here = hero.at.cell();
    let cells = [here].into_iter().chain(Side::ALL.into_iter().filter_map(|side| here.step(side)));
    let marked = cells.filter(|&pos| matches!(world.terrain().cell(pos), Cell::Marker(_)));
    marked
        .flat_map(|pos| story.on_markers().map(move |(marker, item)| (marker, item, pos)))
        .filter(|&(marker, item, pos)| {
            world.terrain().cell(pos) == Cell::Marker(marker)
                && !item.is_portable()
                && story.can_reach(&item.id)
        })
        .map(|(_, item, pos)| (item, pos))
        .collect()
}

fn is_peaceful(world: &World) -> bool {
    let is_near = |at| world.active_heroes().any(|hero| hero.at.gap(at) < FIGHTING_RANGE);
    !world.horde().iter().any(|monster| is_near(monster.at))
}

fn greeting_of(item: &Item, session: &Session) -> String {
    let story = session.story();
    story.greeting(item).map_or_else(String::new, |act| {
        story.tell(story, &story.after(&Move::Act(act)).1, session.locale())
    })
}

/// The box with a thing's words and its verbs. The game waits while it is open.
pub struct Meeting {
    pub thing: ItemId,
    speech: String,
    page: usize,
    choices: Choices,
    /// Whether it is along the top of the stage, to leave the party in sight.
    on_top: bool,
}

impl Meeting {
    pub fn new(thing: ItemId, on_top: bool, session: &Session, cx: &Context) -> Self {
        let speech = session.story().book().item(&thing).map(|it| greeting_of(it, session));
        let choices = Choices::unasked(Question::Verbs(thing.clone()), BOX);
        let mut meeting = Self { thing, speech: String::new(), page: 0, choices, on_top };
        meeting.say(&speech.unwrap_or_default(), session, cx);
        meeting
    }

    /// Shows new words, and goes back to the thing's verbs.
    pub fn say(&mut self, speech: &str, session: &Session, cx: &Context) {
        (self.speech, self.page) = (speech.to_owned(), 0);
        let verbs = |y, height| {
            let area = Rect::new(BOX.x + 10, y, BOX.w - 20, height);
            Choices::unasked(Question::Verbs(self.thing.clone()), area)
        };
        // Two rows are kept for the things that it can be used with.
        let rows = verbs(0, CHOICES_HEIGHT).bottom(session, cx).max(2 * BUTTON_HEIGHT + 2);
        self.choices =
            verbs(if self.on_top { 6 + self.words_height(cx) } else { 344 - rows }, rows);
    }

    /// Any press turns the page of a long speech. The verbs come with its last.
    pub fn handle(
        &mut self,
        event: &Event,
        session: &Session,
        cx: &mut Context,
    ) -> Option<Request> {
        if self.has_more_pages(cx) {
            let is_press = matches!(event, Event::Mouse { pressed: true, .. });
            self.page += usize::from(is_press || Switch::pressed(event).is_some());
            return None;
        }
        Some(match self.choices.handle(event, session, cx)? {
            Answer::Do(command) => Request::Press(command),
            Answer::Nothing => Request::Resume,
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, session: &Session, cx: &Context) {
        let Some(item) = session.story().book().item(&self.thing) else { return };
        let top = self.choices.top() - self.words_height(cx);
        let frame = Rect { y: top, h: self.choices.bottom(session, cx) + 10 - top, ..BOX };
        canvas.border(frame, Border::Panel);
        canvas.stretched(
            item_sprite(session, item),
            Rect::new(frame.x + 10, top + 9, 32, 32),
            Colour::WHITE,
        );
        let line = Rect::new(frame.x + 50, top + 8, frame.w - 60, LINE);
        canvas.label(&self.choices.heading(session, cx), line, Align::Left, Colour::GOLD);
        let lines = self.lines(cx);
        for (row, words) in
            lines.iter().skip(self.page * LINES_IN_A_PAGE).take(LINES_IN_A_PAGE).enumerate()
        {
            canvas.label(words, line.row(row + 1, 0), Align::Left, Colour::PAPER);
        }
        if self.has_more_pages(cx) {
            let area = Rect { y: self.choices.top(), h: BUTTON_HEIGHT, ..line };
            canvas.label(cx.say(Ui::ReadOn), area, Align::Right, Colour::TEAL);
        } else {
            self.choices.draw(canvas, session, cx);
        }
    }

    fn lines(&self, cx: &Context) -> Vec<&str> {
        cx.art.font().wrap(&self.speech, BOX.w - 60)
    }

    fn has_more_pages(&self, cx: &Context) -> bool {
        self.lines(cx).len() > (self.page + 1) * LINES_IN_A_PAGE
    }

    fn words_height(&self, cx: &Context) -> i32 {
        (self.lines(cx).len().clamp(2, LINES_IN_A_PAGE) as i32 + 1) * LINE + 13
    }
}

impl Play {
    /// Follows a tick in which the party did `intents`.
    pub(super) fn approach(&mut self, intents: &Intents, cx: &mut Context) -> Next {
        match self.dungeon_page.approach.follow(self.run.session(), &self.seats, intents) {
            Some(Cue::Open(thing)) => {
                self.waiting = PAUSE_TICKS;
                self.grant(Request::Meet(thing), cx)
            }
            Some(Cue::Greet(act)) => {
                // A guest has the answer only once the host has given it.
                let speaker = act.thing.clone().filter(|_| cx.as_guest().is_none());
                let next = self.grant(Request::Press(Command::Act(act)), cx);
                speaker.inspect(|id| self.dungeon_page.attribute(id, self.run.session()));
                next
            }
            None => Next::Stay,
        }
    }

    /// Does a button's command. A person stays to talk afterwards, but a meeting with scenery
    /// ends once it has done something, so that the party can see what.
    pub(super) fn press(&mut self, command: Command, cx: &mut Context) -> Next {
        let is_only_words = matches!(&command, Command::Act(act)
            if self.run.session().story().is_only_words(&Move::Act(act.clone())));
        let next = self.apply(Input::Command(command), cx);
        if let Some(Overlay::Meeting(meeting)) = &self.overlay {
            let story = self.run.session().story();
            let standing = story.book().item(&meeting.thing).filter(|it| story.can_reach(&it.id));
            let stays = standing.is_some_and(|it| is_only_words || it.kind == ItemKind::Person);
            if !stays {
                self.dungeon_page.say(&meeting.speech, None);
                return self.grant(Request::Resume, cx);
            }
        }
        next
    }
}
