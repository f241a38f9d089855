//! The part of an adventure that bears on one goal. A rule matters if it changes something that
//! does, moves the party, is itself the goal, or can answer in place of one that matters.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::Goal;
use super::places::Places;
use super::variables::{Read, Test, Variable, Write, reads_of, writes_of};
use crate::model::rule::{Change, Effect, Event, Rule, RuleId, Trigger, Verb};
use crate::model::{Cell, Destination, Direction, Light};
use crate::story::Book;

/// A variable's place in its slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VariableId(pub usize);

pub struct Slice {
    pub variables: Vec<Variable>,
    ids: HashMap<Variable, VariableId>,
    /// For each rule of the adventure, its part in the slice, if it has one.
    pub roles: Vec<Option<Role>>,
    /// The variables that say whether there is light to see by, if that can matter.
    pub sight: Vec<VariableId>,
}

pub struct Role {
    pub reads: Vec<(VariableId, Read)>,
    /// With what the usual result writes, if that follows.
    pub writes: Vec<(VariableId, Write)>,
    /// Whether firing it can lead anywhere. If not, it matters only by what it keeps from happening.
    pub is_useful: bool,
    /// The later rules that it can answer in place of, of those that matter.
    pub hides: Vec<RuleId>,
}

/// How an adventure's rules and variables bear on each other, which is the same for every goal.
pub struct Bearings {
    reads: Vec<Vec<Read>>,
    writes: Vec<Vec<(Variable, Write)>>,
    writers: HashMap<Variable, Vec<usize>>,
    /// The rules that can answer each trigger in place of another.
    rivals: HashMap<Trigger, Vec<usize>>,
    sight: Vec<Variable>,
}

impl Bearings {
    pub fn of(places: &Places) -> Self {
        let (book, rules) = (places.book(), places.book().rules());
        let mut bearings = Self {
            reads: rules.iter().map(|rule| all_reads(rule, book)).collect(),
            writes: rules.iter().map(|rule| all_writes(rule, places)).collect(),
            writers: HashMap::default(),
            rivals: HashMap::default(),
            sight: sight(places),
        };
        for (index, rule) in rules.iter().enumerate() {
            for (variable, _) in &bearings.writes[index] {
                bearings.writers.entry(variable.clone()).or_default().push(index);
            }
            if !rule.is_a_single_sale() {
                bearings.rivals.entry(rule.on.clone()).or_default().push(index);
            }
        }
        bearings
    }
}

impl Slice {
    pub fn new(places: &Places, bearings: &Bearings, goal: &Goal) -> Self {
        let (book, rules) = (places.book(), places.book().rules());
        let Bearings { reads, writes, writers, sight, .. } = bearings;
        let rivals = Rivals { book, by_trigger: &bearings.rivals };
        let is_fatal = |rule: &Rule| matches!(rule.destination(), Some(Destination::Ending(id)) if !goal.wants_ending(id, book));
        let mut wanted = always_wanted(places);
        let mut needs_sight = !wanted.iter().all(|variable| variable.dungeon().is_some());
        let mut due: Vec<_> = (0..rules.len())
            .filter(|&index| {
                let rule = &rules[index];
                let is_look = rule.on == Trigger::Verb(Verb::Look);
                goal.wants_rule(RuleId(index))
                    || !is_look
                        && (!places.shortcuts.slices
                            || rule.on == Trigger::Verb(Verb::Go) && !is_idle(rule)
                            || rule.destination().is_some()
                                && (!is_fatal(rule) || is_forced(rule, book)))
            })
            .collect();
        let (mut variables, mut matters) = (BTreeSet::new(), vec![false; rules.len()]);
        loop {
            if let Some(variable) = wanted.pop() {
                if variables.insert(variable.clone()) {
                    due.extend(
                        writers
                            .get(&variable)
                            .into_iter()
                            .flatten()
                            .filter(|&&it| !is_fatal(&rules[it])),
                    );
                    due.extend(rivals.of_usual_writers(&variable));
                }
            } else if let Some(index) = due.pop() {
                if !std::mem::replace(&mut matters[index], true) {
                    let rule = &rules[index];
                    wanted.extend(reads[index].iter().map(|read| read.variable.clone()));
                    wanted.extend(events_of(rule, places));
                    needs_sight |=
                        reads[index].iter().any(|read| matches!(read.variable, Variable::Item(_)))
                            || is_forced(rule, book);
                    due.extend(rivals.before(index));
                }
            } else if needs_sight && !sight.iter().all(|it| variables.contains(it)) {
                wanted.clone_from(sight);
            } else {
                break;
            }
        }

        let variables = Vec::from_iter(variables);
        let ids: HashMap<_, _> = variables.iter().cloned().zip((0..).map(VariableId)).collect();
        let sight: Vec<_> = sight.iter().filter(|_| needs_sight).map(|it| ids[it]).collect();
        let role = |(index, rule): (usize, &Rule)| {
            let mut own: Vec<_> =
                reads[index].iter().map(|read| (ids[&read.variable], read.clone())).collect();
            if rule.acting_verb().is_some() || rule.objects().next().is_some() {
                let test = if rule.acting_verb().is_some() { Test::InReach } else { Test::Present };
                let see = |&id: &VariableId| {
                    (id, Read { variable: variables[id.0].clone(), test, is_positive: true })
                };
                own.extend(sight.iter().map(see));
            }
            let is_fatal = is_fatal(rule) && !goal.wants_rule(RuleId(index));
            let writes = writes[index]
                .iter()
                .filter_map(|(variable, write)| Some((*ids.get(variable)?, *write)));
            let writes: Vec<_> = writes.filter(|_| !is_fatal).collect();
            let is_useful = !is_fatal
                && (!writes.is_empty()
                    || rule.destination().is_some()
                    || goal.wants_rule(RuleId(index)));
            Role { reads: own, writes, is_useful, hides: Vec::new() }
        };
        let mut roles: Vec<_> =
            rules.iter().enumerate().map(|it| matters[it.0].then(|| role(it))).collect();
        for later in (0..rules.len()).filter(|&index| matters[index]) {
            for earlier in rivals.before(later) {
                roles[earlier].iter_mut().for_each(|role| role.hides.push(RuleId(later)));
            }
        }
        Self { variables, ids, roles, sight }
    }

    pub fn id(&self, variable: &Variable) -> Option<VariableId> {
        self.ids.get(variable).copied()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = VariableId> + use<> {
        (0..self.variables.len()).map(VariableId)
    }

    pub fn role(&self, id: RuleId) -> Option<&Role> {
        self.roles[id.0].as_ref()
    }

    /// The rules that matter.
    pub fn rules(&self) -> impl Iterator<Item = (RuleId, &Role)> {
        self.roles
            .iter()
            .enumerate()
            .filter_map(|(index, role)| Some((RuleId(index), role.as_ref()?)))
    }
}

/// Whether a rule lets its command through and does nothing, as one that is there for its `also`.
pub const fn is_idle(rule: &Rule) -> bool {
    rule.continues && rule.effects.is_empty() && rule.once.is_none() && rule.price.is_none()
}

/// Whether a rule can fire when the party only meant to get somewhere, or to do something else.
pub fn is_forced(rule: &Rule, book: &Book) -> bool {
    let is_led_to_by =
        |verb| book.rules().iter().any(|it| it.continues && it.acting_verb() == Some(&verb));
    match &rule.on {
        Trigger::Event(_) => true,
        Trigger::Verb(Verb::Take) => rule.thing.as_ref().is_none_or(|id| {
            book.item(id).is_some_and(|it| it.marker.is_some() && it.is_portable())
        }),
        Trigger::Verb(Verb::Examine) => is_led_to_by(Verb::Read),
        Trigger::Verb(Verb::Light) => is_led_to_by(Verb::Use),
        Trigger::Verb(_) => false,
    }
}

/// Whether a command for this rule must name a thing, though the rule takes any.
pub fn needs_some_thing(rule: &Rule) -> bool {
    use Verb::*;
    rule.thing.is_none()
        && rule.acting_verb().is_some_and(|verb| {
            rule.with.is_some()
                || matches!(verb, Examine | Take | Drop | Use | Give | Talk | Light | PutOut | Read)
        })
}

fn all_reads(rule: &Rule, book: &Book) -> Vec<Read> {
    let mut reads = reads_of(rule);
    let things = book
        .bundle()
        .adventure
        .items
        .iter()
        .filter(|it| rule.thing.as_ref().is_none_or(|id| *id == it.id));
    if needs_some_thing(rule) || (rule.acting_verb() == Some(&Verb::Take) && is_forced(rule, book))
    {
        for item in things {
            let read = |test, is_positive| Read {
                variable: Variable::Item(item.id.clone()),
                test,
                is_positive,
            };
            reads.push(read(Test::InReach, true));
            // Once it has been taken, stepping on its marker asks the rule no more.
            reads.extend(
                (rule.acting_verb() == Some(&Verb::Take) && item.marker.is_some())
                    .then(|| read(Test::Up, false)),
            );
        }
    }
    reads
}

fn all_writes(rule: &Rule, places: &Places) -> Vec<(Variable, Write)> {
    // The search has no gold, and nothing that gold buys can matter.
    let is_priced = rule.price.is_some_and(|price| price > 0);
    let mut writes = if is_priced { Vec::new() } else { writes_of(rule, places) };
    if rule.continues && rule.destination().is_none() && rule.acting_verb().is_some() {
        let items = places.book().bundle().adventure.items.iter().map(|item| &item.id);
        for id in items.filter(|&id| rule.thing.as_ref().is_none_or(|thing| thing == id)).cloned() {
            writes.extend(match rule.acting_verb() {
                Some(Verb::Take) => Some((Variable::Item(id), Write::Up)),
                Some(Verb::Drop) => Some((Variable::Item(id), Write::Down)),
                Some(Verb::Light | Verb::Use) => Some((Variable::Lit(id), Write::Up)),
                Some(Verb::PutOut) => Some((Variable::Lit(id), Write::Down)),
                _ => None,
            });
        }
    }
    writes
}

/// What every question needs: the gates' items, the bosses and the dungeons.
fn always_wanted(places: &Places) -> Vec<Variable> {
    let adventure = &places.book().bundle().adventure;
    let mut wanted: Vec<_> = places.gate_items().cloned().map(Variable::Item).collect();
    if !places.shortcuts.slices {
        wanted.extend(adventure.items.iter().map(|item| Variable::Item(item.id.clone())));
    }
    for &id in places.ids.iter().filter(|&&id| places.book().has_boss(id)) {
        wanted.push(Variable::Happened(id, Event::Boss));
    }
    for place in places.mazes() {
        let ways =
            Direction::ALL.into_iter().filter(|&way| places.has_cell(place, Cell::Exit(way)));
        let id = places.ids[place];
        wanted.extend(ways.map(|way| Variable::Used(id, way)).chain([Variable::Maze(id)]));
    }
    wanted
}

/// The lamps, and the light of every location that can be dark. With no such location, nothing.
fn sight(places: &Places) -> Vec<Variable> {
    let book = places.book();
    let dark = places.ids.iter().filter(|&&id| places.story.own_light(id) == Light::DARK);
    let mut dark: HashSet<_> = dark.map(|&id| Variable::Light(id)).collect();
    let dims = |rule: &&Rule| {
        rule.effects.iter().any(|it| matches!(it, Effect::Change(Change::Light(Light::DARK), _)))
    };
    let writes = book.rules().iter().filter(dims).flat_map(|rule| writes_of(rule, places));
    dark.extend(writes.map(|(variable, _)| variable).filter(|it| matches!(it, Variable::Light(_))));
    let lamps = book.lamps().filter(|_| !dark.is_empty());
    let lamps: Vec<_> = lamps
        .flat_map(|it| [Variable::Item(it.id.clone()), Variable::Lit(it.id.clone())])
        .collect();
    let mut sight: Vec<_> = dark.into_iter().chain(lamps).collect();
    sight.sort();
    sight
}

/// Whether a rule's event, which comes once, has come. One is only heard after the other.
pub fn events_of(rule: &Rule, places: &Places) -> Vec<Variable> {
    let Trigger::Event(Event::Cleared | Event::Boss) = rule.on else { return Vec::new() };
    let ids = places.ids.iter().filter(|&&id| rule.at.is_none_or(|at| at == id));
    let events = ids.flat_map(|&id| [Event::Cleared, Event::Boss].map(|event| (id, event)));
    events
        .filter(|&(id, event)| places.book().listens_for(id, event))
        .map(|(id, event)| Variable::Happened(id, event))
        .collect()
}

/// Which rules can answer the same command.
struct Rivals<'a> {
    book: &'a Book,
    by_trigger: &'a HashMap<Trigger, Vec<usize>>,
}

impl Rivals<'_> {
    /// The rules that can be asked before this one and answer in its place, or end its event.
    fn before(&self, index: usize) -> impl Iterator<Item = usize> {
        fn agree<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
            one.is_none() || other.is_none() || one == other
        }
        let (rules, rule) = (self.book.rules(), &self.book.rules()[index]);
        let alike = self.by_trigger.get(&rule.on).into_iter().flatten().copied();
        alike.take_while(move |&other| other < index).filter(move |&other| {
            let other = &rules[other];
            agree(&other.at, &rule.at)
                && match &rule.on {
                    Trigger::Event(_) => other.destination().is_some(),
                    Trigger::Verb(Verb::Look) => true,
                    Trigger::Verb(Verb::Go) => agree(&other.direction, &rule.direction),
                    Trigger::Verb(_) => {
                        agree(&other.thing, &rule.thing)
                            && (&other.with, &other.topic) == (&rule.with, &rule.topic)
                    }
                }
        })
    }

    /// The rules that can answer in place of taking, dropping, lighting or putting out.
    fn of_usual_writers(&self, variable: &Variable) -> Vec<usize> {
        let (id, verbs) = match variable {
            Variable::Item(id) => (id, [Verb::Take, Verb::Drop]),
            Variable::Lit(id) => (id, [Verb::Light, Verb::PutOut]),
            _ => return Vec::new(),
        };
        let rules = verbs.into_iter().filter_map(|verb| self.by_trigger.get(&Trigger::Verb(verb)));
        let is_for_it =
            |&index: &usize| self.book.rules()[index].thing.as_ref().is_none_or(|it| it == id);
        rules.flatten().copied().filter(is_for_it).collect()
    }
}
