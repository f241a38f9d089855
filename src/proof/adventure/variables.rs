//! The parts of a game's state, each as one number, and which of them each rule reads and writes.

use super::maze_graph::MazeId;
use super::places::Places;
use crate::model::rule::{Change, Condition, Counter, Effect, Event, Flag, Place, Rule};
use crate::model::{Direction, ItemId, Light, LocationId};
use crate::story::{Progress, Story, Whereabouts};

/// Each has an *up*: set, more, carried, lit, visited, light, happened, opened or used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Variable {
    Item(ItemId),
    Lit(ItemId),
    Flag(Flag),
    Counter(Counter),
    Visited(LocationId),
    /// Whether a location has light of its own.
    Light(LocationId),
    Happened(LocationId, Event),
    Maze(LocationId),
    /// Whether a dungeon's exit can be taken by typing.
    Used(LocationId, Direction),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Value(pub u64);

/// What the value of a `Variable::Maze` stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MazeValue {
    /// All of its exits and markers can be walked to, for ever.
    Settled,
    /// No better than the worst that it could be.
    Unknown,
    Is(MazeId),
}

/// A rule's guard depends on a variable, and so may change when that goes up.
#[derive(Clone, Debug)]
pub struct Read {
    pub variable: Variable,
    pub test: Test,
    /// Whether the guard needs the test to hold, rather than to fail.
    pub is_positive: bool,
}

/// What is asked of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// That it is up.
    Up,
    /// That an item is carried or lies here.
    Present,
    /// The same, or that there is light, without which the command can't be given at all.
    InReach,
    LiesIn(Place),
}

/// What an effect does to a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Write {
    Up,
    Down,
    /// Puts an item somewhere, but not with the party.
    To(Place),
}

impl Value {
    pub const NOWHERE: Self = Self(0);
    pub const CARRIED: Self = Self(1);
    pub const UP: Self = Self(1);

    pub const fn maze(self) -> MazeValue {
        match self.0 {
            0 => MazeValue::Settled,
            1 => MazeValue::Unknown,
            number => MazeValue::Is(MazeId(number as u32 - 2)),
        }
    }

    pub const fn place(self) -> Place {
        match self.0 {
            0 => Place::Nowhere,
            1 => Place::Party,
            number => Place::Location(LocationId((number / 2 - 1) as u32)),
        }
    }
}

impl From<MazeValue> for Value {
    fn from(maze: MazeValue) -> Self {
        Self(match maze {
            MazeValue::Settled => 0,
            MazeValue::Unknown => 1,
            MazeValue::Is(id) => u64::from(id.0) + 2,
        })
    }
}

impl Variable {
    /// Its value in a story. A maze isn't part of one.
    pub fn read(&self, story: &Story) -> Value {
        let progress = story.progress();
        Value(match self {
            Self::Item(id) => match story.place_of(id) {
                Place::Nowhere => 0,
                Place::Party => 1,
                Place::Location(place) => {
                    let is_dropped =
                        matches!(progress.moved.get(id), Some(Whereabouts::Dropped(_)));
                    2 * (u64::from(place.0) + 1) + u64::from(is_dropped)
                }
            },
            Self::Lit(id) => (!progress.put_out.contains(id)).into(),
            Self::Flag(flag) => progress.flags.contains(flag).into(),
            Self::Counter(counter) => story.count(counter).into(),
            Self::Visited(id) => story.has_visited(*id).into(),
            Self::Light(id) => (story.own_light(*id) != Light::DARK).into(),
            Self::Happened(id, event) => progress.happened.contains(&(*id, *event)).into(),
            Self::Used(id, way) => story.used_exits(*id).contains(*way).into(),
            Self::Maze(_) => 0,
        })
    }

    /// Gives it, in `to`, the value that it has in `from`. Mazes and used exits are left out, since
    /// a search goes by its own record of those.
    pub fn copy(&self, from: &Progress, to: &mut Progress) {
        macro_rules! copy_member {
            ($set:ident, $key:expr) => {
                if from.$set.contains($key) {
                    to.$set.insert_mut($key.clone())
                } else {
                    _ = to.$set.remove_mut($key)
                }
            };
        }
        macro_rules! copy_entry {
            ($map:ident, $key:expr) => {
                match from.$map.get($key) {
                    Some(value) => to.$map.insert_mut($key.clone(), value.clone()),
                    None => _ = to.$map.remove_mut($key),
                }
            };
        }
        match self {
            Self::Item(id) => copy_entry!(moved, id),
            Self::Lit(id) => copy_member!(put_out, id),
            Self::Flag(flag) => copy_member!(flags, flag),
            Self::Counter(counter) => copy_entry!(counters, counter),
            Self::Visited(id) if from.visited.contains_key(id) => {
                to.visited.insert_mut(*id, Default::default());
            }
            Self::Visited(id) => _ = to.visited.remove_mut(id),
            Self::Light(id) => copy_entry!(changes, id),
            Self::Happened(id, event) => copy_member!(happened, &(*id, *event)),
            Self::Maze(_) | Self::Used(..) => {}
        }
    }

    /// The dungeon that it is part of.
    pub const fn dungeon(&self) -> Option<LocationId> {
        if let Self::Maze(id) | Self::Used(id, _) = self { Some(*id) } else { None }
    }
}

/// What a rule's objects, conditions and `once` read. Whether there is light to see by is left out.
pub fn reads_of(rule: &Rule) -> Vec<Read> {
    let test = if rule.acting_verb().is_some() { Test::InReach } else { Test::Present };
    let object =
        |id: &ItemId| Read { variable: Variable::Item(id.clone()), test, is_positive: true };
    let once = |flag: &Flag| Read {
        variable: Variable::Flag(flag.clone()),
        test: Test::Up,
        is_positive: false,
    };
    let mut reads: Vec<_> = rule.objects().map(object).chain(rule.once.iter().map(once)).collect();
    let mut pending: Vec<_> = rule.conditions.iter().map(|condition| (condition, true)).collect();
    while let Some((condition, is_positive)) = pending.pop() {
        let (variable, test) = match condition {
            Condition::Not(inner) => {
                pending.push((inner, !is_positive));
                continue;
            }
            Condition::Any(inner) => {
                pending.extend(inner.iter().map(|condition| (condition, is_positive)));
                continue;
            }
            Condition::Flag(flag) => (Variable::Flag(flag.clone()), Test::Up),
            Condition::Carried(id) | Condition::Lies(id, Place::Party) => {
                (Variable::Item(id.clone()), Test::Up)
            }
            Condition::Here(id) => (Variable::Item(id.clone()), Test::Present),
            Condition::Lies(id, place) => (Variable::Item(id.clone()), Test::LiesIn(*place)),
            Condition::Visited(id) => (Variable::Visited(*id), Test::Up),
            Condition::AtLeast(counter, _) => (Variable::Counter(counter.clone()), Test::Up),
        };
        reads.push(Read { variable, test, is_positive });
    }
    reads
}

/// What a rule's `once` and effects write.
pub fn writes_of(rule: &Rule, places: &Places) -> Vec<(Variable, Write)> {
    let up_if = |is_up| if is_up { Write::Up } else { Write::Down };
    let mut writes =
        Vec::from_iter(rule.once.iter().map(|flag| (Variable::Flag(flag.clone()), Write::Up)));
    for effect in &rule.effects {
        let each = |place: &Option<LocationId>| {
            place.or(rule.at).map_or(places.ids.clone(), |id| vec![id])
        };
        match effect {
            Effect::Set(flag) => writes.push((Variable::Flag(flag.clone()), Write::Up)),
            Effect::Clear(flag) => writes.push((Variable::Flag(flag.clone()), Write::Down)),
            Effect::Add(counter, by) => {
                writes.push((Variable::Counter(counter.clone()), up_if(*by >= 0)))
            }
            Effect::Move(id, Place::Party) => writes.push((Variable::Item(id.clone()), Write::Up)),
            Effect::Move(id, place) => writes.push((Variable::Item(id.clone()), Write::To(*place))),
            Effect::Change(Change::Light(light), place) => {
                writes.extend(
                    each(place)
                        .into_iter()
                        .map(|id| (Variable::Light(id), up_if(*light != Light::DARK))),
                );
            }
            Effect::Change(Change::Open(group), place) => {
                for id in each(place) {
                    let Some(graph) = places.find(id).and_then(|place| places.graph(place)) else {
                        continue;
                    };
                    let graph = graph.borrow();
                    let moves_a_landing =
                        !(graph.dungeon().maze.trap(*group) & graph.landing_sides()).is_empty();
                    if graph.dungeon().ruled.contains(group) && !graph.starts_settled() {
                        writes.push((Variable::Maze(id), up_if(!moves_a_landing)));
                    }
                }
            }
            Effect::Change(Change::Picture(_) | Change::Weaken, _)
            | Effect::Say(_)
            | Effect::Go(_)
            | Effect::Reward(_) => {}
        }
    }
    writes
}

impl Read {
    /// Whether `write` can make the guard hold where it didn't, and whether it can make it fail.
    /// An item that is put in a location comes from nowhere.
    pub fn is_changed_by(&self, write: Write) -> (bool, bool) {
        let (gains, loses) = match (self.test, write) {
            (Test::Up | Test::Present | Test::InReach, Write::Up) => (true, false),
            (Test::LiesIn(_), Write::Up) => (false, true),
            (_, Write::Down) => (true, true),
            (Test::LiesIn(place), Write::To(to)) if place == to => (true, false),
            (_, Write::To(Place::Nowhere)) | (Test::LiesIn(Place::Nowhere), Write::To(_)) => {
                (false, true)
            }
            (Test::Present | Test::InReach, Write::To(_)) => (true, false),
            (Test::Up | Test::LiesIn(_), Write::To(_)) => (false, false),
        };
        if self.is_positive { (gains, loses) } else { (loses, gains) }
    }
}
