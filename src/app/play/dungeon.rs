//! A dungeon on screen: the stage, the panel, and the banners over them.

use super::Run;
use super::hints::Hint;
use super::seats::Seats;
use super::{sounds, way_name};
use crate::app::bindings::Action;
use crate::app::context::Context;
use crate::app::frame::{PAGE, StageLayer};
use crate::app::screen::Drawing;
use crate::dungeon::stats::SECOND;
use crate::dungeon::{CELL, Point, Seat, World};
use crate::model::{Cell, Icon, Item};
use crate::session::Session;
use crate::story::{self, Passage, WayKind};
use crate::view::panel::{PANEL, Panel};
use crate::view::sprite::Sprite;
use crate::view::stage::{self, Dressing, STAGE};
use crate::view::{Align, Border, Canvas, Colour, Effects, LINE, Rect, Ui};

/// How near an exit a hero must stand to read it.
const READING_RANGE: i32 = 2 * CELL;
const HINT_TICKS: u32 = 5 * SECOND;

/// Words over the stage, for a while.
#[derive(Clone, Debug)]
struct Banner {
    heading: String,
    text: String,
    colour: Colour,
    icon: Option<Sprite>,
    ticks_left: u32,
}

impl Banner {
    /// One that stays long enough to be read.
    fn new(heading: String, text: String, colour: Colour) -> Self {
        Self {
            ticks_left: 2 * SECOND + 2 * text.len().min(250) as u32,
            heading,
            text,
            colour,
            icon: None,
        }
    }

    /// Along the top or bottom of `stage`. Returns what is left of the stage.
    fn draw(&self, canvas: &mut Canvas, stage: Rect, on_top: bool) -> Rect {
        let indent = if self.icon.is_some() { 20 } else { 0 };
        let widest = self
            .text
            .lines()
            .chain([&*self.heading])
            .map(|line| canvas.font().width(line))
            .max()
            .unwrap_or(0);
        let room = stage.w - 36 - indent;
        // Lines of about equal length read better than a full one and a stray word.
        let lines = canvas.font().wrap(&self.text, room).len().max(1) as i32;
        let width = if self.text.contains('\n') { widest } else { widest.min(widest / lines + 50) }
            .min(room);
        let heading_height = if self.heading.is_empty() { 0 } else { LINE };
        let height =
            heading_height + canvas.font().wrap(&self.text, width).len().min(5) as i32 * LINE;
        let frame = stage.centred(width + indent + 20, height + 12);
        let frame =
            Rect { y: if on_top { stage.y + 3 } else { stage.bottom() - frame.h - 3 }, ..frame };
        canvas.fill(frame.inset(1), Colour::INK.faded(0.82));
        canvas.outline(frame, self.colour.faded(0.55));
        let words = Rect::new(frame.x + 10 + indent, frame.y + 6, width, height);
        self.icon
            .into_iter()
            .for_each(|icon| canvas.sprite(icon, frame.x + 7, frame.centre().1 - 8));
        canvas.label(
            &self.heading,
            Rect { h: heading_height, ..words },
            Align::Centre,
            self.colour,
        );
        canvas.paragraph(
            &self.text,
            Rect { h: height - heading_height, ..words.shifted(0, heading_height) },
            Align::Centre,
            Colour::PAPER,
        );
        Rect { y: if on_top { frame.bottom() } else { stage.y }, h: stage.h - frame.h - 3, ..stage }
    }
}

#[derive(Default)]
pub struct DungeonPage {
    effects: Effects,
    message: Option<Banner>,
    hint: Option<Banner>,
    /// Banners keep to the edge that is further from the party.
    banners_on_top: bool,
}

impl DungeonPage {
    pub fn arriving(run: &Run) -> Self {
        let (name, description) = run.place();
        Self {
            message: Some(Banner::new(name, description.to_owned(), Colour::GOLD)),
            ..Self::default()
        }
    }

    pub fn say(&mut self, text: &str, icon: Option<Sprite>) {
        self.message =
            Some(Banner { icon, ..Banner::new(String::new(), text.to_owned(), Colour::GOLD) });
    }

    /// Follows one tick of the world, with its sounds.
    pub fn follow(&mut self, run: &Run, cx: &mut Context) {
        let Some(world) = run.session().world() else { return };
        self.effects.follow(world);
        world.events().iter().copied().filter_map(sounds::of).for_each(|effect| cx.sound(effect));
        for banner in [&mut self.message, &mut self.hint] {
            *banner = banner
                .take()
                .and_then(|it| Some(Banner { ticks_left: it.ticks_left.checked_sub(1)?, ..it }));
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
            self.offer_hint(world, run.session(), cx);
        }
    }

    fn offer_hint(&mut self, world: &World, session: &Session, cx: &mut Context) {
        let Some((hint, cell)) =
            Hint::first_meeting(world, session.light(), &cx.settings.hints_seen)
        else {
            return;
        };
        let potion_key =
            cx.settings.bindings.name(cx.controls.last_used, Action::Potion, cx.locale);
        let banner = Banner::new(String::new(), cx.locale.fill(hint, &[&potion_key]), Colour::TEAL);
        self.hint = Some(Banner { icon: Sprite::of_cell(cell), ticks_left: HINT_TICKS, ..banner });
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
            items: story
                .on_markers()
                .filter(|_| !story.is_dark())
                .map(|(marker, item)| (marker, item.shown_icon()))
                .collect(),
            gated: story
                .location()
                .exits
                .iter()
                .map(|exit| exit.direction)
                .filter(|&way| story.passage(way) == Passage::Gated)
                .collect(),
            shake: cx.settings.shake,
            flashes: cx.settings.flashes,
        };
        Some(StageLayer {
            quads: stage::draw(canvas.art, session.world()?, &self.effects, &dressing),
            area,
            tint: Colour::WHITE,
        })
    }

    pub fn draw(
        &self,
        drawing: &mut Drawing,
        run: &Run,
        seats: &Seats,
        with_banners: bool,
        cx: &Context,
    ) {
        let (session, canvas) = (run.session(), &mut drawing.canvas);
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
        if !with_banners {
            return;
        }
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
}

pub fn item_sprite(session: &Session, item: &Item) -> Sprite {
    let glows = item.icon == Icon::Lamp && session.story().is_lit(item);
    if glows { Sprite::LIT_LAMP } else { Sprite::item(item.shown_icon()) }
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
        WayKind::Deadly => (story::lines([&way.description, cx.say(Ui::PushToGo)]), Colour::RED),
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
        let offered = actions
            .into_iter()
            .filter(|action| run.is_story() || matches!(action, Action::Pause | Action::Edit));
        let named = offered.filter_map(|action| {
            let bindings = &cx.settings.bindings;
            let device = [seats.leader(), Default::default()]
                .into_iter()
                .find(|&device| bindings.switch(device, action).is_some())?;
            Some(format!(
                "{} {}",
                bindings.name(device, action, cx.locale),
                cx.say(action.name()).to_lowercase()
            ))
        });
        named.collect::<Vec<_>>().join(" · ")
    };
    format!("{}\n{}", line([Action::Pause, Action::Journal]), line([Action::Map, Action::Edit]))
}
