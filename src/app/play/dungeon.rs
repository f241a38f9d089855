//! A dungeon on screen: the stage, the panel, and the banners over them.

use super::Run;
use super::banner::Banner;
use super::hints::Hint;
use super::meeting::Approach;
use super::pointer::Pointer;
use super::run::Role;
use super::seats::Seats;
use super::trace::Trace;
use super::{capitalised, sounds, way_name};
use crate::app::bindings::Action;
use crate::app::context::Context;
use crate::app::frame::{PAGE, StageLayer};
use crate::app::screen::Drawing;
use crate::dungeon::stats::SECOND;
use crate::dungeon::{CELL, Event, Point, Seat, World};
use crate::model::{Cell, Direction, Icon, Item, ItemId, Pos};
use crate::net::{Forecast, Words};
use crate::session::Session;
use crate::story::{self, Consequence, Outcome, Passage, WayKind};
use crate::view::panel::{PANEL, Panel};
use crate::view::sprite::Sprite;
use crate::view::stage::{self, Dressing, Prop, STAGE};
use crate::view::{Align, Border, Canvas, Colour, Effects, Rect, Ui, boss};

/// How near an exit a hero must stand to read it.
const READING_RANGE: i32 = 2 * CELL;
const HINT_TICKS: u32 = 5 * SECOND;

#[derive(Default)]
pub struct DungeonPage {
    effects: Effects,
    message: Option<Banner>,
    /// Whose the message is. It stays while a hero is beside them.
    speaker: Option<ItemId>,
    hint: Option<Banner>,
    pointer: Option<Pointer>,
    pub approach: Approach,
    /// Banners keep to the edge that is further from the party.
    pub banners_on_top: bool,
}

impl DungeonPage {
    pub fn arriving(run: &Run) -> Self {
        let (name, description) = run.place();
        let (session, story) = (run.session(), run.session().story());
        let of_rules = session.last_outcome().0.iter().filter(|it| {
            matches!(it, Consequence::Said(..) | Consequence::Rewarded(_) | Consequence::Paid(_))
        });
        let said = story.tell(story, &Outcome(of_rules.cloned().collect()), session.locale());
        let text = story::lines([description, said]);
        Self { message: Some(Banner::new(name, text, Colour::GOLD)), ..Self::default() }
    }

    pub fn say(&mut self, text: &str, icon: Option<Sprite>) {
        let mut banner = Banner::new(String::new(), text.to_owned(), Colour::GOLD);
        banner.icon = icon;
        (self.message, self.speaker) = (Some(banner), None);
    }

    /// Puts a name and a face to what was just said.
    pub fn attribute(&mut self, speaker: &ItemId, session: &Session) {
        let book = session.story().book();
        if let Some(banner) = &mut self.message {
            banner.heading = capitalised(book.item_name(speaker, session.locale()));
            banner.icon = book.item(speaker).map(|item| item_sprite(session, item));
            self.speaker = Some(speaker.clone());
        }
    }

    pub fn point_at(&mut self, target: Option<Pos>, session: &Session) {
        self.pointer = target.zip(session.world()).map(|(cell, world)| Pointer::to(cell, world));
    }

    /// A meeting takes the message's place.
    pub fn make_way_for_a_meeting(&mut self) {
        self.message = None;
        self.approach.rest();
    }

    /// Shows and sounds what a command did to the world between two ticks.
    pub fn notice(&mut self, events: &[Event], world: &World, cx: &mut Context) {
        events.iter().for_each(|&event| self.effects.start(event, world));
        events.iter().copied().filter_map(sounds::of).for_each(|effect| cx.sound(effect));
    }

    /// Follows one tick of the world, with its sounds.
    pub fn follow(&mut self, run: &Run, seats: &Seats, cx: &mut Context) {
        let Some(world) = run.session().world() else { return };
        self.effects.follow(world);
        self.pointer.take_if(|pointer| !pointer.follow(world));
        let own = cx.as_guest().and_then(|it| world.hero(it.seat()?)).map(|hero| hero.player.class);
        let is_new = |&event: &Event| own.is_none_or(|own| !Forecast::foretells(event, own));
        let events = world.events().iter().copied().filter(is_new);
        events.filter_map(sounds::of).for_each(|effect| cx.sound(effect));
        let is_heard = self.speaker.as_ref().is_some_and(|it| self.approach.is_beside(it));
        for (banner, stays) in [(&mut self.message, is_heard), (&mut self.hint, false)] {
            banner.take_if(|banner| {
                banner.age += 1;
                banner.age >= banner.lifetime && !stays
            });
        }
        if let Some(hero) = world.active_heroes().next() {
            let (_, y) = stage::to_stage(world, hero.at);
            self.banners_on_top = y > STAGE.h * if self.banners_on_top { 2 } else { 3 } / 5;
        }
        let is_quiet = self.hint.is_none() && self.message.is_none();
        if cx.settings.hints
            && is_quiet
            && !run.is_replay()
            && world.tick().is_multiple_of(SECOND / 3)
        {
            self.offer_hint(world, run.session(), seats, cx);
        }
    }

    fn offer_hint(&mut self, world: &World, session: &Session, seats: &Seats, cx: &mut Context) {
        let Some((hint, cell, pupil)) =
            Hint::first_meeting(world, session.light(), &cx.settings.hints_seen, seats)
        else {
            return;
        };
        let key = |action| cx.switch_name(pupil.unwrap_or(cx.controls.last_used), action);
        let text = cx.locale.fill(hint, &[&key(Action::Potion), &key(Action::Special)]);
        let mut banner = Banner::new(String::new(), text, Colour::TEAL);
        (banner.icon, banner.lifetime) = (Sprite::alone(cell, world.maze().map()), HINT_TICKS);
        self.hint = Some(banner);
        cx.settings.hints_seen.insert(<&str>::from(hint).to_owned());
    }

    /// The stage alone, over `area` of the window's pixels.
    pub fn stage(
        &self,
        session: &Session,
        area: Rect,
        canvas: &Canvas,
        cx: &Context,
    ) -> Option<StageLayer> {
        let story = session.story();
        let dressing = Dressing {
            light: session.light(),
            props: story
                .on_markers()
                .filter(|_| !story.is_dark())
                .map(|(marker, item)| Prop {
                    marker,
                    icon: item.shown_icon(),
                    kind: item.kind,
                    is_worked: story.is_worked(item),
                })
                .collect(),
            gated: story
                .location()
                .exits
                .iter()
                .map(|exit| exit.direction)
                .filter(|&way| story.passage(way) == Passage::Gated)
                .collect(),
            sealed: Direction::ALL.into_iter().filter(|&way| story.is_sealed(way)).collect(),
            shake: cx.settings.shake,
            flashes: cx.settings.flashes,
        };
        let world = session.world()?;
        let mut quads = stage::draw(canvas.art, world, &self.effects, &dressing);
        if let Some(pointer) = &self.pointer {
            let mut over = Canvas::new(canvas.art, (0, 0), 1);
            pointer.draw(&mut over, world, cx.ticks);
            quads.append(&mut over.quads);
        }
        Some(StageLayer { quads, area, tint: Colour::WHITE })
    }

    pub fn draw(
        &self,
        drawing: &mut Drawing,
        run: &Run,
        seats: &Seats,
        with_banners: bool,
        trace: Option<&Trace>,
        cx: &Context,
    ) {
        let (session, canvas) = (run.shown(), &mut drawing.canvas);
        let Some(world) = session.world() else { return };
        drawing.stage = self.stage(session, drawing.viewport.stage(), canvas, cx);
        let mut stage = drawing.viewport.to_points(drawing.viewport.stage());

        let mut notes = seats.notes(&world.party(), run.is_story(), cx);
        for (seat, note) in Seat::ALL.into_iter().zip(&mut notes) {
            note.is_hurting = cx.settings.flashes && self.effects.is_hurting(seat);
            if run.is_replay() {
                (note.invitation, note.is_bot) = Default::default();
            }
        }
        let carried: Vec<_> =
            session.carried().into_iter().map(|item| item_sprite(session, item)).collect();
        let panel = Panel {
            world,
            locale: cx.locale,
            title: &run.place().0,
            carried: &carried,
            seats: notes,
            footer: &footer(run, seats, cx),
        };
        panel.draw(canvas, PANEL.shifted(stage.right(), (PAGE.h - PANEL.h) / 2));
        let whole_stage = stage;
        stage = boss::draw_bar(canvas, stage, world, cx.locale);
        // It keeps away from the party as banners do, except that a meeting needs their edge.
        let on_top = self.banners_on_top == with_banners;
        stage = trace.map_or(stage, |trace| trace.draw(canvas, stage, on_top));
        if !with_banners {
            return;
        }
        self.draw_invitation(canvas, whole_stage, session, seats, cx);
        if let Some(ticks) = world.ticks_left().filter(|_| world.active_heroes().next().is_some()) {
            let clock = Rect { y: stage.y + 4, ..stage.centred(130, 42) };
            canvas.border(clock, Border::Panel);
            canvas.sprite(Sprite::HOURGLASS, clock.x + 28, clock.y + 20);
            let leaving = world
                .departure()
                .map(|way| cx.locale.fill(Ui::Leaving, &[&way_name(way, cx.locale)]));
            canvas.label(
                &leaving.unwrap_or_else(|| cx.say(Ui::Time).into()),
                Rect { h: 20, ..clock },
                Align::Centre,
                Colour::PAPER,
            );
            canvas.heading(
                &ticks.div_ceil(SECOND).to_string(),
                Rect { h: 26, ..clock.shifted(0, 14) },
                Align::Centre,
                Colour::GOLD,
            );
            stage = Rect { y: clock.bottom(), h: stage.bottom() - clock.bottom(), ..stage };
        }
        let sign = signpost(world, session, cx);
        let warning = sign.as_ref().filter(|sign| sign.colour == Colour::RED);
        for banner in
            warning.or(self.message.as_ref()).or(sign.as_ref()).into_iter().chain(&self.hint)
        {
            stage = banner.draw(canvas, stage, self.banners_on_top);
        }
    }

    /// Which key opens the verbs of the thing that a hero is beside, over that thing.
    fn draw_invitation(
        &self,
        canvas: &mut Canvas,
        stage: Rect,
        session: &Session,
        seats: &Seats,
        cx: &Context,
    ) {
        let Some(((thing, pos), world)) = self.approach.within_reach().zip(session.world()) else {
            return;
        };
        let Some(key) = key_for(Action::Journal, seats, cx) else { return };
        let words = format!("{key}: {}", session.story().book().item_name(thing, cx.locale));
        let (x, y) = stage::to_stage(world, Point::centre_of(pos));
        let is_hero_above =
            world.active_heroes().any(|hero| Some(hero.at.cell()) == pos.offset(0, -1));
        let y = y + if is_hero_above { 15 } else { -15 };
        let at = Rect::new(stage.x + x * stage.w / STAGE.w, stage.y + y * stage.h / STAGE.h, 0, 0);
        let tag = at.centred((canvas.font().width(&words) + 10).min(stage.w), 15);
        let tag = Rect { x: tag.x.clamp(stage.x, stage.right() - tag.w), ..tag };
        canvas.fill(tag, Colour::INK.faded(0.82));
        canvas.outline(tag, Colour::TEAL.faded(0.55));
        canvas.label(&words, tag, Align::Centre, Colour::TEAL);
    }
}

pub fn item_sprite(session: &Session, item: &Item) -> Sprite {
    match item.shown_icon() {
        Icon::Lamp if session.story().is_lit(item) => Sprite::LIT_LAMP,
        icon if session.story().is_worked(item) => Sprite::second_look(icon),
        icon => Sprite::item(icon),
    }
}

/// What the nearest exit within reading range says.
fn signpost(world: &World, session: &Session, cx: &Context) -> Option<Banner> {
    let near = world
        .active_heroes()
        .flat_map(|hero| hero.at.cells_within(READING_RANGE).map(move |pos| (hero.at, pos)));
    let exits = near.filter_map(|(at, pos)| match world.terrain().cell(pos) {
        Cell::Exit(direction) => Some((at.distance_squared(Point::centre_of(pos)), direction)),
        _ => None,
    });
    let way = session.story().way(exits.min()?.1, cx.locale);
    let (text, colour) = match way.kind {
        WayKind::Open => (way.description, Colour::TEAL),
        WayKind::Deadly => {
            let how = cx.as_guest().map_or(cx.say(Ui::PushToGo), |_| cx.say(Words::HostOnlyWay));
            (story::lines([&way.description, how]), Colour::RED)
        }
        WayKind::Shut => (way.refusal.unwrap_or(way.description), Colour::DIM),
    };
    (!text.is_empty()).then(|| Banner::new(way_name(way.direction, cx.locale), text, colour))
}

/// The keys that do something besides fight.
fn footer(run: &Run, seats: &Seats, cx: &Context) -> String {
    if run.is_replay() {
        return cx.say(Ui::Replay).to_owned();
    }
    let line = |actions: [Action; 2]| {
        let offered = actions.into_iter().filter(|action| match action {
            Action::Journal => run.is_story(),
            Action::Edit => run.role == Role::Alone,
            _ => true,
        });
        let named = offered.filter_map(|action| {
            let key = key_for(action, seats, cx)?;
            Some(format!("{key} {}", cx.say(action.name()).to_lowercase()))
        });
        named.collect::<Vec<_>>().join(" · ")
    };
    format!("{}\n{}", line([Action::Pause, Action::Journal]), line([Action::Map, Action::Edit]))
}

/// The name of the leader's key for `action`, or else the keyboard's.
fn key_for(action: Action, seats: &Seats, cx: &Context) -> Option<&'static str> {
    let bindings = &cx.settings.bindings;
    let mut devices = [seats.leader(), Default::default()].into_iter();
    let device = devices.find(|&device| bindings.switch(device, action).is_some())?;
    Some(cx.switch_name(device, action))
}
