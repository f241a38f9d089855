//! Adventures on which to time the proof.

use crate::model::rule::{Condition, Effect, Flag, Place, Rule, Trigger, Verb};
use crate::model::{
    Adventure, Bundle, Destination, Direction, Ending, EndingId, EndingKind, Exit, Item, ItemId,
    ItemKind, Location, LocationId,
};

const WON: EndingId = EndingId(1);

/// A ring of scenes, of which the last has a way to win.
pub fn ring(scenes: u32) -> Bundle {
    let to = |way, id: u32| {
        Exit::new(way, Destination::Location(LocationId((id + scenes - 1) % scenes + 1)))
    };
    let scene = |id| scene(id, vec![to(Direction::East, id + 1), to(Direction::West, id - 1)]);
    let mut adventure =
        Adventure { locations: (1..=scenes).map(scene).collect(), ..Adventure::default() };
    adventure.endings.push(Ending { id: WON, kind: EndingKind::End, ..Ending::default() });
    let last = adventure.locations.last_mut().expect("a ring has a scene");
    last.exits.push(Exit::new(Direction::North, Destination::Ending(WON)));
    Bundle { adventure, ..Bundle::default() }
}

/// A ring with a person in each scene, who wants a gift that lies in another. A chute leads from
/// the last scene to a gate that opens once all have theirs. Unless the chute `is_guarded` by the
/// same test, a party can go down too soon.
pub fn errands(scenes: u32, is_guarded: bool) -> Bundle {
    let mut bundle = ring(scenes);
    let Adventure { locations, items, rules, .. } = &mut bundle.adventure;
    let (top, bottom) = (LocationId(scenes), LocationId(scenes + 1));
    let way_out = locations.last_mut().map(|last| &mut last.exits[2]);
    let chute = Exit::new(Direction::North, Destination::Location(bottom));
    let way_out = way_out.map(|exit| std::mem::replace(exit, chute));
    locations.push(scene(bottom.0, Vec::from_iter(way_out)));
    let mut undone = Vec::new();
    for number in 1..=scenes {
        let thing = |name, place, kind| Item {
            id: ItemId(format!("{name}{number}")),
            location: Some(LocationId(place)),
            kind,
            ..Item::default()
        };
        let (gift, person) = (
            thing("gift", number * 37 % scenes + 1, ItemKind::Item),
            thing("person", number, ItemKind::Person),
        );
        let done = Flag(format!("done{number}"));
        undone.push(Condition::Not(Box::new(Condition::Flag(done.clone()))));
        rules.push(Rule {
            on: Trigger::Verb(Verb::Give),
            thing: Some(gift.id.clone()),
            with: Some(person.id.clone()),
            once: Some(done),
            effects: vec![Effect::Move(gift.id.clone(), Place::Nowhere)],
            ..Rule::default()
        });
        items.extend([gift, person]);
    }
    rules.extend([bottom].into_iter().chain(is_guarded.then_some(top)).map(|at| Rule {
        on: Trigger::Verb(Verb::Go),
        at: Some(at),
        direction: Some(Direction::North),
        conditions: vec![Condition::Any(undone.clone())],
        ..Rule::default()
    }));
    bundle
}

fn scene(id: u32, exits: Vec<Exit>) -> Location {
    Location { id: LocationId(id), exits, ..Location::default() }
}
