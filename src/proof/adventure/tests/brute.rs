//! The truth about a small adventure, from trying every input in a real `Session`: each typed
//! command, and in a dungeon each walk to the next cell, tick by tick.

use std::collections::{BTreeSet, HashMap};

use crate::dungeon::{Class, Heading, Intent, Party, Point, stats};
use crate::model::rule::{Condition, Effect, RuleId, Verb};
use crate::model::{Cell, Direction, EndingId, EndingKind, LocationId, Side};
use crate::session::{Fate, Input, Phase, Session, Setup};
use crate::story::{Act, Command};

#[derive(Debug, Default)]
pub struct Truth {
    pub can_win: bool,
    pub can_get_stuck: bool,
    pub can_get_stuck_with_no_drop: bool,
    pub rules: BTreeSet<RuleId>,
    pub endings: BTreeSet<EndingId>,
    pub locations: BTreeSet<LocationId>,
    /// Some of the games that can be reached, each with whether it can be won.
    pub games: Vec<(Session, bool)>,
}

/// An elf walks a cell in exactly eight ticks.
pub fn setup() -> Setup {
    Setup { party: Party::of(&[Class::Elf]), ..Setup::default() }
}

/// Gives up past `most` states.
pub fn truth(first: &Session, most: usize) -> Option<Truth> {
    let mut truth = Truth::default();
    let commands = commands(first);
    let mut games = vec![first.clone()];
    let mut numbers = HashMap::from([(identity(first), 0)]);
    let (mut leads_to, mut winners) = (Vec::new(), Vec::new());
    truth.note(first);
    while let Some(game) = games.get(leads_to.len()).cloned() {
        let typed = commands.iter().map(|command| {
            let mut next = game.clone();
            next.apply(Input::Command(command.clone()));
            (next, matches!(command, Command::Act(Act { verb: Verb::Drop, .. })))
        });
        let walked =
            Side::ALL.into_iter().filter_map(|side| Some((walk(&game, side, &mut truth)?, false)));
        let mut edges = Vec::new();
        for (next, is_a_drop) in walked.collect::<Vec<_>>().into_iter().chain(typed) {
            truth.note(&next);
            if let Some(epilogue) = next.epilogue() {
                winners.extend((epilogue.kind == EndingKind::End).then_some(leads_to.len()));
                continue;
            }
            let number = *numbers.entry(identity(&next)).or_insert_with(|| {
                games.push(next);
                games.len() - 1
            });
            edges.push((number, is_a_drop));
        }
        leads_to.push(edges);
        if games.len() > most {
            return None;
        }
    }
    let mut wins = vec![false; games.len()];
    while let Some(winner) = winners.pop() {
        if !std::mem::replace(&mut wins[winner], true) {
            winners.extend(
                (0..games.len()).filter(|&from| leads_to[from].iter().any(|&(to, _)| to == winner)),
            );
        }
    }
    let (mut tidy, mut pending) = (BTreeSet::new(), vec![0]);
    while let Some(game) = pending.pop() {
        if tidy.insert(game) {
            pending.extend(
                leads_to[game].iter().filter(|(_, is_a_drop)| !is_a_drop).map(|&(to, _)| to),
            );
        }
    }
    let every = games.len().div_ceil(4);
    Some(Truth {
        can_win: wins[0],
        can_get_stuck: wins.contains(&false),
        can_get_stuck_with_no_drop: tidy.iter().any(|&game| !wins[game]),
        games: games.into_iter().zip(wins).rev().step_by(every).collect(),
        ..truth
    })
}

impl Truth {
    fn note(&mut self, game: &Session) {
        self.rules.extend(game.last_outcome().answers());
        self.locations.extend(game.last_outcome().arrivals());
        match game.phase() {
            Phase::Over(Fate::Ending(id)) => _ = self.endings.insert(id),
            _ => self.rules.extend(game.story().look_rule()),
        }
    }
}

fn commands(game: &Session) -> Vec<Command> {
    let adventure = &game.bundle().adventure;
    let exits = adventure.locations.iter().flat_map(|it| &it.exits).map(|exit| exit.direction);
    let ways: BTreeSet<Direction> = exits
        .chain(adventure.rules.iter().filter_map(|it| it.direction))
        .chain([Direction::Up])
        .collect();
    let mut acts = Vec::new();
    for item in &adventure.items {
        let verbs = [Verb::Take, Verb::Drop]
            .into_iter()
            .chain(item.light.iter().flat_map(|_| [Verb::Light, Verb::PutOut]));
        acts.extend(verbs.map(|verb| Act::on(verb, item.id.clone())));
    }
    for rule in &adventure.rules {
        let Some(verb) = rule.acting_verb() else { continue };
        let things =
            adventure.items.iter().map(|it| Some(it.id.clone())).filter(|it| *it != rule.with);
        let bare = [None]
            .into_iter()
            .filter(|_| rule.with.is_none() && matches!(verb, Verb::Pull | Verb::Sing));
        acts.extend(things.chain(bare).map(|thing| Act {
            verb: verb.clone(),
            thing,
            with: rule.with.clone(),
            topic: None,
        }));
    }
    let mut commands = Vec::from_iter(ways.into_iter().map(Command::Go));
    for command in acts.into_iter().map(Command::Act) {
        commands.extend(Some(command).filter(|it| !commands.contains(it)));
    }
    commands
}

/// All that can matter to what happens next.
fn identity(game: &Session) -> String {
    let (story, adventure) = (game.story(), &game.bundle().adventure);
    let progress = story.progress();
    let cell = game.world().and_then(|world| world.heroes().next()).map(|hero| hero.at.cell());
    let mut parts = vec![format!("{:?} {cell:?}", progress.here)];
    parts.extend(
        adventure
            .items
            .iter()
            .map(|it| format!("{:?}{}", progress.moved.get(&it.id), story.is_lit(it))),
    );
    parts.extend(progress.flags.iter().map(ToString::to_string));
    parts.extend(progress.changes.iter().map(|it| format!("{it:?}")));
    parts.extend(progress.happened.iter().map(|it| format!("{it:?}")));
    let goes_down = adventure
        .rules
        .iter()
        .flat_map(|it| &it.effects)
        .any(|it| matches!(it, Effect::Add(_, ..0)));
    parts.extend(
        progress
            .counters
            .values()
            .map(|&count| if goes_down { count } else { count.min(2) }.to_string()),
    );
    for test in adventure.rules.iter().flat_map(|rule| rule.tests()) {
        parts.extend(matches!(test, Condition::Visited(_)).then(|| story.holds(test).to_string()));
    }
    for location in adventure.locations.iter().filter(|it| it.map.is_some()) {
        let maze = game.remains_of(location.id).map(|it| it.checksum());
        parts.push(format!("{maze:?}{:?}", story.used_exits(location.id)));
    }
    parts.join(" ")
}

/// Holds a direction until the hero is in the middle of another cell, or has changed something.
fn walk(game: &Session, side: Side, truth: &mut Truth) -> Option<Session> {
    let hero = |game: &Session| Some(game.world()?.heroes().next()?.at);
    let (world, from) = game.world().zip(hero(game))?;
    let ahead = world.terrain().cell(from.cell().step(side)?);
    if matches!(ahead, Cell::Wall | Cell::TrapWall(_)) || (ahead == Cell::Door && world.keys() == 0)
    {
        return None;
    }
    let mut next = game.clone();
    let mut tick = |game: &mut Session, walk| {
        game.apply(Input::Tick([Intent { walk, ..Intent::default() }; 4]));
        truth.note(game);
    };
    if matches!(ahead, Cell::Exit(_) | Cell::Transporter) {
        (0..stats::LANDING_TICKS).for_each(|_| tick(&mut next, None));
    }
    let began = next.world()?.tick();
    let is_same = |next: &Session| {
        next.phase() == Phase::Dungeon
            && next.world().is_some_and(|it| it.tick() >= began)
            && next.figures().moves == game.figures().moves
    };
    let heading = Heading::of_side(side);
    for _ in 0..stats::SECOND {
        tick(&mut next, Some(heading));
        let now = next.world().filter(|_| is_same(&next));
        let has_changed = now.is_none_or(|now| {
            now.keys() != world.keys() || now.terrain().revision() != world.terrain().revision()
        });
        if has_changed
            || next.story().differs_from(game.story())
            || hero(&next)?.cell() != from.cell()
        {
            break;
        }
    }
    for _ in 0..stats::SECOND {
        let Some((world, at)) = next.world().zip(hero(&next)).filter(|_| is_same(&next)) else {
            break;
        };
        let to_middle = Point::centre_of(at.cell()) - at;
        if world.departure().is_some() || !world.terrain().unlocked().is_empty() {
            tick(&mut next, None);
        } else if to_middle.gap(Point::default())
            > stats::of_hero(&world.heroes().next()?.player).speed / 2
        {
            tick(&mut next, Heading::nearest(to_middle));
        } else {
            break;
        }
    }
    Some(next)
}
