use super::*;
use crate::dungeon::{
    Entry, Event, ExitKind, Exits, Heading, Intent, Intents, PIXEL, Point, Remains, World,
};
use crate::model::Map;

const OWN: Seat = Seat::FIRST;

fn world(drawing: &str) -> World {
    let exits = Exits::from_fn(|_| ExitKind::Deadly);
    World::enter(
        &Remains::fresh(Map::drawn(drawing)),
        Entry { party: Party::default(), exits, ..Entry::default() },
    )
}

fn walking() -> Intent {
    Intent { walk: Some(Heading::East), ..Intent::default() }
}

fn alone(intent: Intent) -> Intents {
    [intent, Intent::default(), Intent::default(), Intent::default()]
}

fn place(world: &World) -> Point {
    world.hero(OWN).unwrap().at
}

#[test]
fn ones_own_hero_answers_in_the_same_frame() {
    let confirmed = world("@..........");
    assert!(place(&Forecast::default().step(walking(), OWN, &confirmed)).x > place(&confirmed).x);
}

#[test]
fn a_correction_is_spread_over_several_frames() {
    let (mut confirmed, mut forecast) = (world("@.........."), Forecast::default());
    let mut shown = place(&forecast.step(Intent::default(), OWN, &confirmed));
    // The host walked the hero twelve pixels that the guest didn't expect.
    for _ in 0..8 {
        confirmed.step(&alone(walking()));
        forecast.confirm(Intents::default(), 1);
    }
    for _ in 0..30 {
        let next = place(&forecast.step(Intent::default(), OWN, &confirmed));
        assert!((0..=3 * PIXEL).contains(&(next.x - shown.x)));
        shown = next;
    }
    assert_eq!(shown, place(&confirmed));
}

#[test]
fn a_shot_that_is_foreseen_again_sounds_once() {
    let (confirmed, mut forecast) = (world("@.........."), Forecast::default());
    let mut heard = Vec::new();
    for tick in 0..4 {
        forecast.step(Intent { fire: true, ..Intent::default() }, OWN, &confirmed);
        heard.extend(forecast.foretold());
        // The host used that intent, but no shot came of it.
        forecast.confirm(Intents::default(), tick + 1);
    }
    assert_eq!(heard, [Event::Fired { class: Class::Warrior }]);
}

#[test]
fn a_guest_cannot_push_through_a_deadly_exit() {
    let pushed = |is_guest| {
        let mut world = world("@.E");
        for _ in 0..5 * SECOND {
            let intent = Intent { feat: true, ..walking() };
            world.step(&alone(if is_guest {
                forecast::tamed(intent, OWN, &world)
            } else {
                intent
            }));
        }
        world.outcome().is_some()
    };
    assert!(pushed(false) && !pushed(true));
}
