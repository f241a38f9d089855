//! Sessions played as a player would play them, on the mill of the story's tests.

mod bosses;
mod dungeons;
mod frozen;
mod fuzz;
mod replays;
mod rules;
mod saves;
mod scenes;
mod transcripts;

use std::sync::Arc;

use super::*;
use crate::dungeon::{Heading, Intent, Intents, stats};
use crate::model::{LocationId, Map, Marker, Pos};
use crate::story::Command;
use crate::story::tests::{CELLAR, LOFT, MILL, YARD, id, language, mill};

/// The mill's floor: the hatch is up at the west end, past the iron key's marker and a treasure.
/// The cellar is down at the east end, and the yard is to the south.
const MILL_FLOOR: &str = "
    ###########
    #<1.$...@>#
    #######.###
    #######S###";

fn with_map(mut bundle: Bundle, place: LocationId, drawing: &str) -> Bundle {
    let name = format!("{place}.map");
    let locations = &mut bundle.adventure.locations;
    locations.iter_mut().find(|it| it.id == place).unwrap().map = Some(name.clone());
    bundle.maps.insert(name, Map::drawn(drawing));
    bundle
}

/// The mill, with a dungeon on its ground floor.
fn haunted_mill() -> Bundle {
    let mut bundle = with_map(mill(), MILL, MILL_FLOOR);
    bundle.adventure.items[1].marker = Marker::new(1);
    bundle
}

fn start(bundle: Bundle) -> Session {
    start_with(bundle, Setup::default())
}

fn start_with(bundle: Bundle, setup: Setup) -> Session {
    Session::new(Arc::new(bundle), setup, Locale::default()).unwrap()
}

fn replies(happenings: Vec<Happening>) -> Vec<Reply> {
    let said = |happening| if let Happening::Said(reply) = happening { Some(reply) } else { None };
    happenings.into_iter().filter_map(said).collect()
}

fn holding(walk: Option<Heading>) -> Input {
    let mut intents = Intents::default();
    intents[0] = Intent { walk, ..Intent::default() };
    Input::Tick(intents)
}

/// What the tests do to a session, a game or anything else that takes inputs.
trait Played {
    fn give(&mut self, input: Input) -> Vec<Happening>;
    fn seen(&self) -> &Session;

    fn hear(&mut self, line: &str) -> Vec<Reply> {
        replies(self.give(Input::Line(line.to_owned())))
    }

    /// The words of the last reply to `line`.
    fn tell(&mut self, line: &str) -> String {
        self.hear(line).pop().expect("a reply").text
    }

    fn idle(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| _ = self.give(holding(None)));
    }

    /// Walks one way until `done`, and gives what was said on the way.
    #[track_caller]
    fn walk(&mut self, heading: Heading, done: impl Fn(&Session) -> bool) -> Vec<Reply> {
        let mut said = Vec::new();
        for _ in 0..60 * stats::SECOND {
            if done(self.seen()) {
                return said;
            }
            said.extend(replies(self.give(holding(Some(heading)))));
        }
        panic!("a minute of walking {heading:?} got nowhere");
    }

    /// Walks to the corridor of the mill, and along it to the column `x`.
    #[track_caller]
    fn walk_to(&mut self, x: i32) -> Vec<Reply> {
        self.walk(Heading::North, |session| cell(session).y() == 1);
        let heading = if x < cell(self.seen()).x() { Heading::West } else { Heading::East };
        self.walk(heading, |session| cell(session).x() == x)
    }
}

impl Played for Session {
    fn give(&mut self, input: Input) -> Vec<Happening> {
        self.apply(input)
    }

    fn seen(&self) -> &Session {
        self
    }
}

impl Played for Game {
    fn give(&mut self, input: Input) -> Vec<Happening> {
        self.apply(input)
    }

    fn seen(&self) -> &Session {
        self.session()
    }
}

/// Where the first hero stands.
fn cell(session: &Session) -> Pos {
    session.world().expect("a dungeon").heroes().next().unwrap().at.cell()
}

fn here(session: &Session) -> LocationId {
    session.location().id
}

fn carried(session: &Session) -> Vec<&str> {
    session.carried().iter().map(|item| item.id.0.as_str()).collect()
}

fn save_of(session: &Session) -> Save {
    session.to_save()
}

/// The sample adventure with rules.
fn soot() -> Bundle {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/adventure-2");
    crate::format::Source::Path(path.into()).open().unwrap().bundle
}
