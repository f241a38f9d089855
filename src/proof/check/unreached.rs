//! Tells what can never happen, and where it can, what stands in the way.

use std::collections::{BTreeMap, HashSet};

use crate::locale::Locale;
use crate::model::flaws::{RulePlaces, named, titled};
use crate::model::{
    Cell, Code, Destination, Direction, EndingId, EndingKind, Location, LocationId, Map, Problem,
};
use crate::proof::adventure::Unreached;
use crate::proof::solver::{Budget, Verdict, solve_for};
use crate::session::Session;
use crate::story::Book;

pub fn problems(session: &Session, unreached: &Unreached, can_win: bool) -> Vec<Problem> {
    let book = session.story().book();
    let adventure = &book.bundle().adventure;
    let mut problems = Vec::new();
    let mut exits: BTreeMap<LocationId, Vec<Direction>> = BTreeMap::new();
    unreached.exits.iter().for_each(|&(id, way)| exits.entry(id).or_default().push(way));
    for (location, ways) in exits.iter().filter_map(|(&id, ways)| Some((book.location(id)?, ways)))
    {
        problems.extend(walled_off(book, location, ways, can_win));
    }
    for location in unreached.bosses.iter().filter_map(|&id| book.location(id)) {
        let boss = book.bundle().map_of(location).and_then(Map::boss);
        let message = tr!("the boss of {0} can't be reached, and seals it", named(location));
        let code = if can_win { Code::Unreachable } else { Code::Unbeatable };
        let problem = Problem::new(code, message).in_location(location.id);
        problems.push(Problem { cell: boss.map(|(pos, _)| pos), ..problem });
    }
    for location in unreached.locations.iter().filter_map(|&id| book.location(id)) {
        let message = tr!("gates, mazes or rules keep the party from {0}", named(location));
        problems.push(Problem::new(Code::Unreachable, message).in_location(location.id));
    }
    let never: HashSet<_> = unreached.endings.iter().collect();
    for ending in &adventure.endings {
        let code = match ending.kind {
            EndingKind::End if !can_win => Code::Unbeatable,
            _ if !never.contains(&ending.id) => continue,
            _ => Code::Unreachable,
        };
        let message =
            tr!("{0} can't be reached{1}", titled(ending), lack(book, unreached, ending.id));
        problems.push(Problem::new(code, message).in_ending(ending.id));
    }
    let places = RulePlaces::of(adventure);
    let circles = unreached
        .circles
        .iter()
        .map(|&id| (id, Code::RuleCircle, tr!("sends the party round in a circle for ever")));
    let rules = unreached.rules.iter().map(|&id| (id, Code::NeverFires, tr!("can never fire")));
    problems.extend(circles.chain(rules).map(|(id, code, what)| places.problem(id, code, what)));
    problems
}

/// The exits of a dungeon that lead somewhere, and that no hero gets to.
fn walled_off(book: &Book, location: &Location, ways: &[Direction], can_win: bool) -> Vec<Problem> {
    let Some((file, map)) = location.map.as_ref().zip(book.bundle().map_of(location)) else {
        return Vec::new();
    };
    let leads_on = |&way: &Direction| match location.exit(way).map(|exit| exit.destination) {
        Some(Destination::Location(id)) => book.location(id).is_some(),
        Some(Destination::Ending(id)) => book.ending_kind(id) == EndingKind::End,
        Some(Destination::Nowhere) | None => false,
    };
    let cells = |way| map.find(|cell| cell == Cell::Exit(way));
    let open = Direction::ALL.into_iter().filter(|way| leads_on(way) && !ways.contains(way));
    let open: Vec<_> = open.filter(|&way| !cells(way).is_empty()).collect();
    // With no way through but the way in, a map is what makes an adventure unbeatable.
    let code = if can_win || open.len() > 1 { Code::Unreachable } else { Code::Unbeatable };
    let problem = |way: Direction| {
        let arrival = open
            .first()
            .copied()
            .filter(|_| book.bundle().adventure.first_location() != Some(location.id));
        let (cell, why) = match solve_for(map, arrival, |it| it == way, Budget::FULL).verdict {
            Verdict::Unbeatable(obstacle) => (obstacle.cell(), format!(": {obstacle}")),
            _ => (cells(way).first(), String::new()),
        };
        let message = tr!(
            "{0} in {1}: the {2} exit can't be reached{3}",
            file,
            named(location),
            way.said(),
            why
        );
        Problem { cell, ..Problem::new(code, message).in_location(location.id) }
    };
    ways.iter().filter(|way| leads_on(way)).copied().map(problem).collect()
}

/// Names an item that can't be had, and that a gate between the party and `ending` asks for.
fn lack(book: &Book, unreached: &Unreached, ending: EndingId) -> String {
    let beyond: HashSet<_> = unreached.locations.iter().collect();
    let reached = book.bundle().adventure.locations.iter().filter(|it| !beyond.contains(&it.id));
    let mut gates =
        reached.flat_map(|location| &location.exits).filter(|exit| match exit.destination {
            Destination::Ending(id) => id == ending,
            Destination::Location(id) => beyond.contains(&id),
            Destination::Nowhere => false,
        });
    let item =
        gates.find_map(|exit| exit.requires.as_ref().filter(|&it| unreached.items.contains(it)));
    let name = item.map(|id| book.item_name(id, Locale::spoken()));
    name.map(|name| tr!(": a gate needs \"{0}\", which can't be had", name)).unwrap_or_default()
}
