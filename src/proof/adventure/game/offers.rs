//! Which moves are worth trying where: those that could change something that bears on the goal.

use std::cell::RefCell;

use foldhash::{HashMap, HashSet};
use strum::IntoEnumIterator;

use crate::model::rule::{Change, Condition, Effect, Event, Place, Rule, RuleId, Trigger, Verb};
use crate::model::{Direction, ItemId, LocationId};
use crate::proof::adventure::chores::Chores;
use crate::proof::adventure::maze_graph::MazeGraph;
use crate::proof::adventure::places::Places;
use crate::proof::adventure::slice::{Slice, VariableId, needs_some_thing};
use crate::proof::adventure::variables::{Test, Variable, Write};
use crate::proof::adventure::zones::Zones;
use crate::story::{Act, DirectionSet};

#[derive(Default)]
pub struct Offers {
    /// What can only be done at one location.
    pub fixed: HashMap<usize, Vec<Offer>>,
    /// What goes wherever its things do.
    pub roving: Vec<Offer>,
    /// The directions that an exit or a rule could lead in from each location, and those of them
    /// that aren't within its zone.
    pub ways: Vec<(DirectionSet, DirectionSet)>,
    /// The locations of each zone that have anything but exits within it.
    pub busy: HashMap<usize, Vec<usize>>,
    pub has_looks: bool,
    pub gate_items: Vec<VariableId>,
}

pub struct Offer {
    pub act: Act,
    pub objects: Vec<VariableId>,
    /// Whether it can matter which location of a zone it is done at.
    pub is_local: bool,
    pub aim: Aim,
}

/// Why a command is tried, which tells when it needn't be.
pub enum Aim {
    /// To see these rules fire, none of which changes anything.
    Show(Vec<RuleId>),
    /// To take an item or light a lamp.
    Raise(VariableId),
    Other,
}

/// A command, where it is worth trying, and why.
struct Idea {
    act: Act,
    at: Option<LocationId>,
    is_local: bool,
    aim: Aim,
}

/// What the rules of a slice do with its items and verbs.
struct Usage<'a> {
    places: &'a Places,
    slice: &'a Slice,
    /// The locations that rules put each item in, or look for it in.
    named: HashMap<VariableId, Vec<LocationId>>,
    moved: HashSet<VariableId>,
    /// The items that a rule lets the party drop.
    let_go: HashSet<VariableId>,
    /// The items whose lying near is noticed.
    sensed: HashSet<VariableId>,
    /// The verbs whose answer can depend on the location.
    local_verbs: HashSet<&'a Verb>,
}

impl Offers {
    pub fn new(places: &Places, slice: &Slice, chores: &Chores, zones: &Zones) -> Self {
        let (book, usage) = (places.book(), Usage::of(places, slice));
        let gate_items = places.gate_items().map(|it| Variable::Item(it.clone()));
        let mut offers = Self {
            has_looks: slice.rules().any(|(id, _)| book.rule(id).on == Trigger::Verb(Verb::Look)),
            gate_items: gate_items.filter_map(|it| slice.id(&it)).collect(),
            ..Self::default()
        };
        let mut ideas = usage.ideas_for_rules();
        ideas.extend(slice.ids().flat_map(|id| usage.ideas_for_variable(id, chores)));
        for (at, offer) in usage.merged(ideas) {
            match at.map(|id| places.find(id)) {
                Some(Some(place)) => offers.fixed.entry(place).or_default().push(offer),
                Some(None) => {}
                None => offers.roving.push(offer),
            }
        }
        for (place, &id) in places.ids.iter().enumerate() {
            let ways = ways_on(places, place);
            let outward: DirectionSet =
                ways.iter().filter(|&way| !zones.is_inner(place, way)).collect();
            let is_eventful = |graph: &RefCell<MazeGraph>| {
                !graph.borrow().dungeon().stops.is_empty()
                    || Event::iter().any(|event| slice.id(&Variable::Happened(id, event)).is_some())
            };
            if offers.fixed.contains_key(&place)
                || outward != DirectionSet::default()
                || places.is_followed(place)
                || places.graph(place).is_some_and(is_eventful)
            {
                offers.busy.entry(zones.of(place)).or_default().push(place);
            }
            offers.ways.push((ways, outward));
        }
        offers
    }
}

impl<'a> Usage<'a> {
    fn of(places: &'a Places, slice: &'a Slice) -> Self {
        let (named, moved, let_go, local_verbs) = Default::default();
        let sensed = slice.sight.iter().copied().collect();
        let mut usage = Self { places, slice, named, moved, let_go, sensed, local_verbs };
        for (id, role) in slice.rules() {
            for &(variable, write) in &role.writes {
                usage.moved.insert(variable);
                match write {
                    Write::To(Place::Location(at)) => usage.name(variable, at),
                    Write::Down => _ = usage.let_go.insert(variable),
                    Write::Up | Write::To(_) => {}
                }
            }
            for &(variable, ref read) in &role.reads {
                match read.test {
                    Test::LiesIn(Place::Location(at)) => usage.name(variable, at),
                    Test::Present | Test::InReach => _ = usage.sensed.insert(variable),
                    Test::Up | Test::LiesIn(_) => {}
                }
            }
            let rule = places.book().rule(id);
            usage.local_verbs.extend(rule.acting_verb().filter(|_| depends_on_the_place(rule)));
        }
        usage
    }

    fn name(&mut self, item: VariableId, at: LocationId) {
        self.named.entry(item).or_default().push(at);
    }

    /// The commands that rules answer.
    fn ideas_for_rules(&self) -> Vec<Idea> {
        let (book, mut ideas) = (self.places.book(), Vec::new());
        for (id, role) in self.slice.rules() {
            let rule = book.rule(id);
            let Some(verb) = rule.acting_verb().filter(|_| role.is_useful || rule.continues) else {
                continue;
            };
            let is_inert =
                role.writes.is_empty() && rule.destination().is_none() && !rule.continues;
            let idea = |thing| Idea {
                act: Act {
                    verb: verb.clone(),
                    thing,
                    with: rule.with.clone(),
                    topic: rule.topic.clone(),
                },
                at: rule.at,
                is_local: false,
                aim: if is_inert { Aim::Show(vec![id]) } else { Aim::Other },
            };
            if needs_some_thing(rule) {
                let home = |item: &ItemId| {
                    self.fixture_at(item, self.slice.id(&Variable::Item(item.clone()))?)
                };
                let site = rule.at.or_else(|| home(rule.with.as_ref()?));
                let can_come =
                    |item| site.is_none() || home(item).is_none_or(|it| Some(it) == site);
                let things = book.bundle().adventure.items.iter().map(|it| &it.id);
                let things = things.filter(|&it| Some(it) != rule.with.as_ref() && can_come(it));
                ideas.extend(things.map(|it| idea(Some(it.clone()))));
            } else {
                ideas.push(idea(rule.thing.clone()));
            }
        }
        ideas
    }

    /// The commands that change a variable with no rule's help.
    fn ideas_for_variable(&self, id: VariableId, chores: &Chores) -> Vec<Idea> {
        let on = |verb, item: &ItemId, at| Idea {
            aim: if matches!(verb, Verb::Take | Verb::Light) { Aim::Raise(id) } else { Aim::Other },
            act: Act::on(verb, item.clone()),
            at,
            is_local: false,
        };
        let named = self.named.get(&id).into_iter().flatten().copied();
        match (&self.slice.variables[id.0], chores.rises(id)) {
            (Variable::Item(item), _) if self.fixture_at(item, id).is_some() => Vec::new(),
            (Variable::Item(item), true) if !self.let_go.contains(&id) => {
                let sites = self.lies_in(item).into_iter().chain(named);
                sites.map(|at| on(Verb::Take, item, Some(at))).collect()
            }
            (Variable::Item(item), true) => vec![on(Verb::Take, item, None)],
            (Variable::Item(item), false) => {
                // Where only some locations are looked at, any other is as good as the next.
                let anywhere =
                    Idea { is_local: self.sensed.contains(&id), ..on(Verb::Drop, item, None) };
                let drops = named.map(|at| on(Verb::Drop, item, Some(at))).chain([anywhere]);
                [on(Verb::Take, item, None)].into_iter().chain(drops).collect()
            }
            (Variable::Lit(item), true) => vec![on(Verb::Light, item, None)],
            (Variable::Lit(item), false) => {
                vec![on(Verb::Light, item, None), on(Verb::PutOut, item, None)]
            }
            _ => Vec::new(),
        }
    }

    /// One offer for each command and location.
    fn merged(&self, mut ideas: Vec<Idea>) -> Vec<(Option<LocationId>, Offer)> {
        let (mut list, mut listed): (Vec<(_, Offer)>, HashMap<_, usize>) = Default::default();
        // Of two that are the same, the one that is tried at more locations is kept.
        ideas.sort_by_key(|idea| !idea.is_local);
        for Idea { act, at, is_local, aim } in ideas {
            let objects = act.objects().map(|it| Variable::Item(it.clone()));
            let objects: Vec<_> = objects.filter_map(|it| self.slice.id(&it)).collect();
            let mut fixtures = act.objects().zip(&objects);
            let at = at.or_else(move || fixtures.find_map(|(it, &id)| self.fixture_at(it, id)));
            let index = *listed.entry((act.clone(), at)).or_insert(list.len());
            if let Some((_, offer)) = list.get_mut(index) {
                match (&mut offer.aim, aim) {
                    (Aim::Show(all), Aim::Show(more)) => all.extend(more),
                    (Aim::Raise(_), Aim::Raise(_)) => {}
                    (aim, _) => *aim = Aim::Other,
                }
                continue;
            }
            let is_led_on =
                matches!(act.verb, Verb::Read | Verb::Use) && !self.local_verbs.is_empty();
            let is_local = is_local || is_led_on || self.local_verbs.contains(&act.verb);
            list.push((at, Offer { act, objects, is_local, aim }));
        }
        list
    }

    /// Where a person or scenery is, if it is there for good.
    fn fixture_at(&self, item: &ItemId, id: VariableId) -> Option<LocationId> {
        let stays = !self.moved.contains(&id) && !self.places.book().item(item)?.is_portable();
        self.lies_in(item).filter(|_| stays)
    }

    fn lies_in(&self, item: &ItemId) -> Option<LocationId> {
        match self.places.story.place_of(item) {
            Place::Location(id) => Some(id),
            Place::Nowhere | Place::Party => None,
        }
    }
}

fn depends_on_the_place(rule: &Rule) -> bool {
    let changes_here = |effect: &Effect| {
        matches!(effect, Effect::Change(Change::Light(_) | Change::Open(_), None))
    };
    rule.at.is_some()
        || rule.tests().any(|it| matches!(it, Condition::Here(_)))
        || rule.effects.iter().any(changes_here)
        || (rule.continues && rule.on == Trigger::Verb(Verb::Drop))
}

/// The directions that an exit or a rule could lead in.
fn ways_on(places: &Places, place: usize) -> DirectionSet {
    let (book, id) = (places.book(), places.ids[place]);
    let exits = book.location(id).into_iter().flat_map(|it| &it.exits).map(|exit| exit.direction);
    let rules = book.rules_for(id, &Trigger::Verb(Verb::Go)).map(|id| book.rule(id).direction);
    let ruled = rules.flat_map(|way| {
        Direction::ALL.into_iter().filter(move |&it| way.is_none_or(|way| way == it))
    });
    exits.chain(ruled).collect()
}
