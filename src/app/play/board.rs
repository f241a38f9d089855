//! Where everything on the journal's page is: its buttons, and what is drawn under them.

use super::choices::Question;
use super::dungeon::item_sprite;
use super::spots::Painting;
use super::{capitalised, guide, way_name};
use crate::app::context::Context;
use crate::app::menu::{BUTTON_HEIGHT, Button, Face};
use crate::model::{Direction, Item, ItemId, ItemKind};
use crate::session::{Phase, Session};
use crate::story::WayKind;
use crate::view::sprite::Sprite;
use crate::view::{Align, Border, Canvas, Colour, LINE, Rect, Ui};

pub const PICTURE: Rect = Rect::new(12, 40, 288, 162);
pub const PROMPT: Rect = Rect::new(310, 331, 322, BUTTON_HEIGHT);
/// The compass, the things here and the remark, which a thing's choices replace.
pub const CONTROLS: Rect = Rect::new(8, 209, 296, 143);
const STORY: Rect = Rect::new(310, 36, 322, 292);
const REMARK: Rect = Rect::new(8, 294, 296, 58);
const COMPASS: Rect = Rect::new(8, 211, 26, 26);
const SLOT: Rect = Rect::new(0, 0, 24, 24);

/// How large a person stands in a scene's picture, and how many do.
const FIGURE: i32 = 32;
const MOST_FIGURES: usize = 7;

#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    Way(Direction),
    Look,
    Thing(ItemId),
    BareVerbs,
    /// Shows the next things of a shelf that can't hold them all.
    More(Shelf),
    Prompt,
    Hint,
    Map,
    Menu,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shelf {
    Here,
    Carried,
}

impl Shelf {
    const ALL: [Self; 2] = [Self::Here, Self::Carried];

    /// What is carried grows upwards from the prompt, a row at a time.
    fn slots(self, session: &Session) -> Vec<Rect> {
        let (x, y, columns, rows) = match self {
            Self::Here => (155, 226, 6, 2),
            Self::Carried => {
                let rows = session.carried().len().div_ceil(10).clamp(1, 5);
                (383, PROMPT.y - 2 - 25 * rows as i32, 10, rows)
            }
        };
        let slot = |index| SLOT.shifted(x, y).column(index % columns, 1).row(index / columns, 1);
        (0..columns * rows).map(slot).collect()
    }

    fn contents(self, session: &Session) -> Vec<(Sprite, Control)> {
        let mut things = if self == Self::Here { session.things_here() } else { session.carried() };
        things.sort_by_key(|it| (it.kind != ItemKind::Person, !it.is_portable()));
        let leader = session.party().players().next().map(|(_, player)| player.class);
        let party =
            leader.filter(|_| self == Self::Here && !session.story().bare_acts().is_empty());
        let things =
            things.into_iter().map(|it| (item_sprite(session, it), Control::Thing(it.id.clone())));
        things.chain(party.map(|class| (Sprite::facing_us(class), Control::BareVerbs))).collect()
    }
}

/// How far the shelf of things here must be turned to show one of them.
pub fn page_of(id: &ItemId, session: &Session) -> usize {
    let contents = Shelf::Here.contents(session);
    let place = contents.iter().position(|(_, it)| *it == Control::Thing(id.clone()));
    place.unwrap_or(0) / room(&Shelf::Here.slots(session), contents.len())
}

/// How many of a shelf's things show at once. If not all, the last slot turns it.
const fn room(slots: &[Rect], things: usize) -> usize {
    slots.len() - (things > slots.len()) as usize
}

/// The page of the story, above what is carried.
pub fn story_area(session: &Session) -> Rect {
    Rect { h: Shelf::Carried.slots(session)[0].y - 3 - STORY.y, ..STORY }
}

/// `pages` is how far each shelf is turned.
pub fn buttons(session: &Session, pages: [usize; 2], cx: &Context) -> Vec<Button<Control>> {
    let icon = |area, sprite, tint, action| Button { area, face: Face::Icon(sprite, tint), action };
    let bare = |area, action| Button { area, face: Face::Unseen, action };
    let corner = |place: i32| Rect::new(560 - 76 * place, 9, 72, BUTTON_HEIGHT);
    let is_over_a_dungeon = session.phase() == Phase::Dungeon;
    let (words, way_out) =
        if is_over_a_dungeon { (Ui::Resume, Control::Close) } else { (Ui::Menu, Control::Menu) };
    let mut buttons = vec![
        Button { area: PROMPT, face: Face::Blank, action: Control::Prompt },
        Button::new(COMPASS.column(1, 0).row(1, 0), "•", Control::Look),
        Button::new(corner(2), cx.say(Ui::Hint), Control::Hint),
        Button::new(corner(1), cx.say(Ui::Map), Control::Map),
        Button::new(corner(0), cx.say(words), way_out),
    ];
    let (ways, offers_every_way) = (session.exits(), session.story().offers_every_way());
    for direction in Direction::ALL {
        let (area, action) = (compass_slot(direction), Control::Way(direction));
        let tint = ways.iter().find(|way| way.direction == direction).map(|way| match way.kind {
            WayKind::Open => Colour::WHITE,
            WayKind::Deadly => Colour::RED,
            WayKind::Shut => Colour::FAINT,
        });
        match tint {
            Some(tint) => buttons.push(icon(area, Sprite::exit(direction), tint, action)),
            None => buttons.extend(offers_every_way.then(|| bare(area, action))),
        }
    }
    for shelf in Shelf::ALL {
        let (slots, contents) = (shelf.slots(session), shelf.contents(session));
        let room = room(&slots, contents.len());
        let shown = contents.chunks(room).cycle().nth(pages[shelf as usize]).unwrap_or_default();
        buttons.extend(
            shown.iter().zip(&slots).map(|((sprite, control), &area)| {
                icon(area, *sprite, Colour::WHITE, control.clone())
            }),
        );
        buttons.extend(slots.get(room).map(|&area| Button::new(area, "→", Control::More(shelf))));
    }
    buttons
}

/// The people who stand in a scene's picture, from its right, unless they are painted in it.
pub fn figures(session: &Session) -> Vec<(Rect, &Item)> {
    let people = session.things_here().into_iter().filter(|it| it.kind == ItemKind::Person);
    let people = people.filter(|it| it.spot.is_none());
    let place = |index: usize| {
        let x = PICTURE.right() - 6 - (index as i32 + 1) * (FIGURE + 6);
        Rect::new(x, PICTURE.bottom() - FIGURE - 3, FIGURE, FIGURE)
    };
    let room = if session.phase() == Phase::Scene { MOST_FIGURES } else { 0 };
    people.take(room).enumerate().map(|(index, person)| (place(index), person)).collect()
}

/// All that lies under the buttons, but for the picture and the story.
pub fn draw_ground(canvas: &mut Canvas, session: &Session, cx: &Context) {
    canvas.heading(&session.place_name(), Rect::new(12, 4, 390, 30), Align::Left, Colour::GOLD);
    canvas.outline(PICTURE.inset(-2), Colour::FAINT);
    for (index, (area, person)) in (0..).zip(figures(session)) {
        canvas.stretched(Sprite::SHADOW, area.shifted(0, 2), Colour::WHITE);
        canvas.stretched(
            Sprite::idling(person.shown_icon(), cx.ticks + 17 * index),
            area,
            Colour::WHITE,
        );
    }
    let slots = Shelf::ALL.map(|shelf| shelf.slots(session));
    for slot in slots.concat().into_iter().chain(Direction::ALL.map(compass_slot)) {
        canvas.fill(slot.inset(2), Colour::SLATE.faded(0.5));
    }
    let [here, carried] = slots.map(|slots| slots[0]);
    canvas.label(
        cx.say(Ui::Here),
        Rect::new(here.x + 1, here.y - 15, 148, LINE),
        Align::Left,
        Colour::DIM,
    );
    canvas.label(
        cx.say(Ui::Carried),
        Rect { x: STORY.x, w: 67, ..carried },
        Align::Right,
        Colour::DIM,
    );
}

/// Over the picture's corner, while a hint is worked out.
pub fn draw_thinking(canvas: &mut Canvas, cx: &Context) {
    let tag = Rect::new(PICTURE.right() - 94, PICTURE.y + 4, 90, 20);
    canvas.border(tag, Border::Panel);
    canvas.sprite(Sprite::HOURGLASS, tag.x + 3, tag.y + 2);
    canvas.label(&guide::thinking(cx), tag.shifted(21, 0), Align::Left, Colour::PAPER);
}

/// Covers the icon of each person or piece of scenery that is painted with that part of the picture.
pub fn draw_likenesses(
    canvas: &mut Canvas,
    buttons: &[Button<Control>],
    painting: &Painting,
    session: &Session,
) {
    for item in session.things_here().into_iter().filter(|it| !it.is_portable()) {
        let button = buttons.iter().find(|it| it.action == Control::Thing(item.id.clone()));
        if let Some((button, spot)) = button.zip(item.spot) {
            painting.draw_likeness(canvas, spot, button.area.inset(2));
        }
    }
}

pub fn draw_deadly_rims(canvas: &mut Canvas, session: &Session) {
    for way in session.exits().into_iter().filter(|way| way.kind == WayKind::Deadly) {
        canvas.stretched(
            Sprite::DEADLY,
            compass_slot(way.direction).centred(16, 16),
            Colour::WHITE,
        );
    }
}

/// A heading and a line or two about the focused control, and a thing's verbs.
pub fn draw_remark(canvas: &mut Canvas, control: &Control, session: &Session, cx: &Context) {
    let (story, locale) = (session.story(), cx.locale);
    let (mut colour, mut verbs) = (Colour::GOLD, String::new());
    let (heading, text) = match control {
        &Control::Way(way) => {
            let mut name = way_name(way, locale);
            if story.way_kind(way) == WayKind::Deadly {
                (colour, name) = (Colour::RED, locale.fill(Ui::DeadlyWay, &[&name]));
            }
            (name, story.look_towards(way, locale))
        }
        Control::Thing(id) => {
            let (name, text) = (story.book().item_name(id, locale), story.glance_at(id, locale));
            if is_taken_at_once(id, session) {
                (locale.fill(Ui::Take, &[&name]), text.to_owned())
            } else {
                verbs = Question::Verbs(id.clone()).summary(session, cx);
                (capitalised(name), text.to_owned())
            }
        }
        Control::BareVerbs => {
            verbs = Question::BareVerbs.summary(session, cx);
            (cx.say(Ui::OtherThings).to_owned(), String::new())
        }
        Control::Look => (cx.say(Ui::Look).to_owned(), story.tell_exits(locale)),
        Control::Prompt => (String::new(), cx.say(Ui::PromptHelp).to_owned()),
        Control::Hint => (cx.say(Ui::Hint).to_owned(), cx.say(Ui::HintHelp).to_owned()),
        Control::More(_) | Control::Map | Control::Menu | Control::Close => Default::default(),
    };
    canvas.border(REMARK, Border::Panel);
    let mut area = REMARK.centred(REMARK.w - 18, 4 * LINE);
    let text_height = if verbs.is_empty() { area.h } else { 2 * LINE };
    for (words, most, colour) in
        [(heading, LINE, colour), (text, text_height, Colour::PAPER), (verbs, area.h, Colour::TEAL)]
    {
        let below =
            canvas.paragraph(&words, Rect { h: area.h.min(most), ..area }, Align::Left, colour);
        area = Rect { y: below, h: area.bottom() - below, ..area };
    }
}

/// Without rules there is only one thing worth doing with what lies here.
pub fn is_taken_at_once(id: &ItemId, session: &Session) -> bool {
    let (story, book) = (session.story(), session.story().book());
    !book.has_rules() && !story.carries(id) && book.item(id).is_some_and(Item::is_portable)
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
