//! How long the app takes to turn a frame's input into a draw list. No window is opened.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::median_time;
use crate::app::{App, Event, Key, Modifiers, Run, TICK, Viewport};
use crate::dungeon::stats::{MOST_HEALTH, SECOND};
use crate::dungeon::{Class, Heading, Intent, Party, Seat};
use crate::editor::Opening;
use crate::format::Source;
use crate::locale::Locale;
use crate::model::{
    Adventure, Breed, Bundle, Cell, Destination, Direction, Exit, Location, LocationId, Map, Pos,
    Tier,
};
use crate::net::Forecast;
use crate::session::{Input, Session, Setup};
use crate::story::Command;

const FRAMES: usize = 301;

/// The width of the benchmarks' adventures, in locations.
const COLUMNS: u32 = 14;

/// Four heroes, three of them companions, among about 300 monsters of every breed.
fn crowded() -> Result<Session> {
    let (mut map, middle) = (Map::empty_room(), Pos::clamped(16, 16));
    for pos in Pos::all().filter(|pos| pos.index() % 3 == 0 && pos.distance_squared(middle) > 9) {
        if map[pos] == Cell::Floor {
            map.set(pos, Cell::Monster(Breed::ALL[pos.index() % Breed::ALL.len()], Tier::Three));
        }
    }
    let mut party = Party::of(&Class::ALL);
    party.0.iter_mut().flatten().for_each(|player| player.health = MOST_HEALTH);
    let setup = Setup { party, ..Setup::default() };
    Ok(Session::new(Arc::new(Bundle::of_map(map)), setup, Locale::default())?)
}

pub fn busy() -> Result<Duration> {
    Ok(frame_time(playing(crowded()?), |_| None))
}

/// At 150 ms a guest is about 16 ticks ahead. Here every frame has news, and so starts again.
pub fn forecast() -> Result<Duration> {
    const AHEAD: u8 = 16;
    let (mut session, mut forecast) = (crowded()?, Forecast::default());
    let intent = Intent { walk: Some(Heading::East), fire: true, ..Intent::default() };
    let frame = |tick: u8| {
        if let Some(used) = tick.checked_sub(AHEAD) {
            session.apply(Input::Tick([intent; 4]));
            forecast.confirm([intent; 4], used + 1);
        }
        let world = session.world()?;
        Some(median_time(1, || session.showing(forecast.step(intent, Seat::FIRST, world))))
    };
    let mut times: Vec<_> = (0..=u8::MAX).filter_map(frame).skip(AHEAD.into()).collect();
    times.sort();
    Ok(times[times.len() / 2])
}

pub fn automap(locations: u32) -> Result<Duration> {
    let bundle = Bundle { adventure: winding(locations), ..Bundle::default() };
    let mut session = Session::new(Arc::new(bundle), Setup::default(), Locale::default())?;
    for id in 0..locations - 1 {
        session.apply(Input::Command(Command::Go(onward(id))));
    }
    session.apply(Input::Command(Command::GoTo(LocationId(7 * COLUMNS + 7))));
    let tab = Event::KeyDown { key: Key::Tab, modifiers: Modifiers::default(), repeat: false };
    Ok(frame_time(playing(session), |frame| (frame == 0).then(|| tab.clone())))
}

/// The pointer keeps moving over the cards, as it does in use.
pub fn graph(locations: u32) -> Duration {
    let bundle = Bundle { adventure: winding(locations), ..Bundle::default() };
    let app = app().editing(Opening::Bundle(Box::new(bundle)));
    frame_time(app, |frame| Some(Event::Pointer((400 + frame, 300))))
}

/// Draws every frame of an hour of the title screen's demo.
pub fn soak(mut after_minute: impl FnMut(u32) -> Result<()>) -> Result<()> {
    let mut app = app();
    (1..=60).try_for_each(|minute| {
        for _ in 0..60 * SECOND {
            app.frame(&[], TICK, Viewport::default());
        }
        after_minute(minute)
    })
}

fn app() -> App {
    App::new(None, Some(Locale::default()))
}

fn playing(session: Session) -> App {
    app().playing(Run::adventure(session, Source::BuiltIn, None))
}

fn frame_time(mut app: App, input: impl Fn(i32) -> Option<Event>) -> Duration {
    let mut frame = -1;
    median_time(FRAMES, || {
        frame += 1;
        app.frame(input(frame).as_slice(), TICK, Viewport::default())
    })
}

/// Locations in rows, along one path that turns back at the end of each. Ids count from 1.
fn winding(count: u32) -> Adventure {
    let location = |index: u32| {
        let to = |direction, index: u32| {
            Exit::new(direction, Destination::Location(LocationId(index + 1)))
        };
        let back = index.checked_sub(1).map(|before| to(onward(before).opposite(), before));
        let on = (index + 1 < count).then(|| to(onward(index), index + 1));
        let name = format!("Room {}", index + 1).as_str().into();
        Location {
            id: LocationId(index + 1),
            name,
            exits: back.into_iter().chain(on).collect(),
            ..Location::default()
        }
    };
    Adventure { locations: (0..count).map(location).collect(), ..Adventure::default() }
}

const fn onward(index: u32) -> Direction {
    match (index % COLUMNS == COLUMNS - 1, index / COLUMNS % 2) {
        (true, _) => Direction::South,
        (false, 0) => Direction::East,
        (false, _) => Direction::West,
    }
}
