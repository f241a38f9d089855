//! Makes the story's moves, and brings the party and the dungeon into line with what they did.

use std::sync::Arc;

use super::{Fate, Happening, Mark, ReplyKind, Session};
use crate::dungeon::{Event, World};
use crate::model::rule::{self, Reward};
use crate::model::{Cell, Pickup, Pos};
use crate::story::{Consequence, Move, Outcome, Passage, Phrase, Story, lines};

/// How many moves may follow from one without being asked for. Only rules that keep sending the
/// party back onto a marker need more.
const MOST_FOLLOWING: usize = 64;

/// Some moves that count as one: they get one reply, and at most one snapshot.
pub(super) struct Turn {
    before: Story,
    outcome: Outcome,
    /// Whether the party is in a new world, or a new scene.
    has_entered: bool,
    /// Whether a player asked for it, and so must be told something.
    is_asked: bool,
}

impl Session {
    pub(super) fn begin_turn(&self) -> Turn {
        Turn {
            before: self.now.story.clone(),
            outcome: Outcome::default(),
            has_entered: false,
            is_asked: false,
        }
    }

    /// Makes moves that the players asked for, which can be undone. They stop at the first that is
    /// blocked, or that takes the party anywhere but along its route.
    pub(super) fn perform(&mut self, moves: &[Move]) {
        let (before, mut turn) = (self.now.clone(), Turn { is_asked: true, ..self.begin_turn() });
        for (index, made) in moves.iter().enumerate() {
            let story = &self.now.story;
            let expected = match *made {
                Move::Go(way) => story.passage(way),
                _ => Passage::NoWay,
            };
            if let Some(pointer) = self.pointer_to_objects(made) {
                turn.outcome.0.push(pointer);
                continue;
            }
            if self.is_held_back(made) {
                turn.outcome
                    .0
                    .extend([Consequence::Remark(Phrase::Beset, None), Consequence::Barred]);
                break;
            }
            let only_passes = index + 1 < moves.len() && self.is_lenient();
            let earlier = turn.outcome.0.len();
            self.make(made.clone(), only_passes, &mut turn);
            let made = Outcome(turn.outcome.0[earlier..].to_vec());
            let has_strayed = made.arrivals().any(|id| Passage::To(id) != expected);
            if has_strayed || made.is_blocked() || made.ending().is_some() {
                break;
            }
        }
        if turn.outcome.is_eventful() || self.now.story.differs_from(&before.story) {
            self.history.catch_up(&before);
            if !turn.outcome.is_over_here() {
                self.history.push(Mark::Change, &self.now);
            }
        }
        self.conclude(turn);
    }

    /// Whether a move that is asked for would take the party out of a fight.
    pub fn is_held_back(&self, made: &Move) -> bool {
        !self.is_lenient()
            && self.world().is_some_and(World::is_beset)
            && self.now.story.after(made).1.is_over_here()
    }

    /// Makes a move that came of play in a dungeon.
    pub(super) fn undergo(&mut self, made: Move) {
        let mut turn = self.begin_turn();
        self.make(made, false, &mut turn);
        self.conclude(turn);
    }

    /// Brings the party into the story's location, as it last left it, and gives what is said of
    /// that. At the start of a game, its `enter` rules fire first.
    pub(super) fn arrive(&mut self, landing: Option<Pos>, is_start: bool) -> Turn {
        let mut turn = self.begin_turn();
        self.now.fate = None;
        turn.outcome.0.push(Consequence::Arrived(self.location().id));
        if is_start {
            self.commit(&Move::Happen(rule::Event::Enter), &mut turn);
        }
        let has_stayed = turn.outcome.arrivals().count() == 1;
        self.enter(self.now.story.progress().way_back, landing.filter(|_| has_stayed));
        turn.has_entered = true;
        self.follow_up(&mut turn, true);
        if turn.outcome.ending().is_some() {
            // The history is never empty, even if the game ends as it begins.
            self.history.push(Mark::Arrival, &self.now);
        }
        turn
    }

    /// Says what came of a turn, and takes a snapshot if the party has arrived somewhere.
    fn conclude(&mut self, turn: Turn) {
        let has_moved = turn.outcome.has_arrived() && turn.outcome.ending().is_none();
        let kind = match (turn.outcome.is_blocked(), has_moved) {
            (true, _) => ReplyKind::Blocked,
            (false, true) => ReplyKind::Moved,
            (false, false) => ReplyKind::Said,
        };
        self.conclude_as(kind, "", turn);
        if has_moved {
            self.happenings.push(Happening::WantsAutosave(Box::new(self.to_save())));
        }
    }

    /// The same, in a reply of this `kind` that begins with `preface`, unless the game has ended.
    pub(super) fn conclude_as(&mut self, kind: ReplyKind, preface: &str, turn: Turn) {
        let Turn { before, outcome, has_entered, is_asked } = turn;
        if outcome.0.is_empty() {
            return;
        }
        let told = lines([preface, &self.now.story.tell(&before, &outcome, self.locale)]);
        let ending = outcome.ending();
        self.last_outcome = Arc::new(outcome);
        if let Some(id) = ending {
            return self.end(Fate::Ending(id), &told);
        }
        let mut notice = None;
        if has_entered {
            self.happenings.push(Happening::Arrived);
            self.history.push(Mark::Arrival, &self.now);
            notice = self.notice();
        }
        if !told.is_empty() {
            self.say(kind, lines([told, notice.unwrap_or_default()]));
        } else if is_asked {
            self.say(kind, self.locale.say(Phrase::Done));
        }
    }

    pub(super) fn end(&mut self, fate: Fate, last_words: &str) {
        self.now.fate = Some(fate);
        let Some(reply) = self.closing(last_words) else { return };
        if reply.kind == ReplyKind::Death {
            self.figures.deaths = self.figures.deaths.saturating_add(1);
        }
        self.happenings.extend([Happening::Said(reply), Happening::Ended]);
    }

    /// Makes one move, and those that follow from it.
    fn make(&mut self, made: Move, only_passes: bool, turn: &mut Turn) {
        let has_arrived = self.commit(&made, turn);
        if has_arrived && !only_passes {
            self.enter(self.now.story.progress().way_back, None);
            turn.has_entered = true;
        }
        self.follow_up(turn, has_arrived);
    }

    /// Makes the moves that nobody asks for: onto a marker that the party lands on, and a
    /// dungeon's events.
    fn follow_up(&mut self, turn: &mut Turn, mut has_arrived: bool) {
        for _ in 0..MOST_FOLLOWING {
            let events =
                self.world().filter(|_| has_arrived).map_or(&[][..], |world| world.events());
            let underfoot = events.iter().find_map(|event| match *event {
                Event::Marker { marker } => Some(Move::StepOn(marker)),
                _ => None,
            });
            let due = underfoot.or_else(|| self.due_event().map(Move::Happen));
            let Some(made) = due.filter(|_| turn.outcome.ending().is_none()) else { return };
            has_arrived = self.commit(&made, turn);
            if has_arrived {
                self.enter(self.now.story.progress().way_back, None);
                turn.has_entered = true;
            }
        }
    }

    /// The dungeon's event that has come about, if a rule waits for it. Both come at once to a
    /// dungeon that is told as a scene, and `boss` follows `cleared` where there is no boss.
    pub(super) fn due_event(&self) -> Option<rule::Event> {
        let (story, world) = (&self.now.story, self.world());
        let has_come = |event| match (event, world) {
            (_, None) => true,
            (rule::Event::Boss, Some(world)) if story.book().has_boss(self.location().id) => {
                world.boss().is_none()
            }
            (_, Some(world)) => world.is_cleared(),
        };
        let events = [rule::Event::Cleared, rule::Event::Boss];
        events.into_iter().find(|&event| story.awaits(event) && has_come(event))
    }

    /// Applies a move to the story. True if the party has left for a location, which it has yet to
    /// enter. A move that ends the game changes nothing, so that trying again starts before it.
    fn commit(&mut self, made: &Move, turn: &mut Turn) -> bool {
        let mut story = self.now.story.clone();
        let outcome = story.apply(made, self.party().score());
        let has_arrived = outcome.has_arrived() && outcome.ending().is_none();
        if outcome.ending().is_none() {
            if has_arrived {
                self.now.leave();
                let moves = u64::from(!matches!(made, Move::Happen(_)));
                self.figures.moves = self.figures.moves.saturating_add(moves);
            }
            let has_changed = story.differs_from(&self.now.story);
            self.now.story = story;
            if has_changed {
                self.refresh_dungeon();
            }
        }
        for consequence in &outcome.0 {
            match *consequence {
                Consequence::Paid(gold) => self.now.change_party(|party| party.pay(gold)),
                Consequence::Rewarded(reward) => {
                    let balance = self.balance();
                    self.now.change_party(|party| party.receive(pickup_for(reward), balance));
                    self.happenings.push(Happening::Rewarded(pickup_for(reward)));
                }
                Consequence::Remark(Phrase::Taken, Some(ref item))
                    if matches!(made, Move::StepOn(_)) =>
                {
                    self.happenings.push(Happening::Found(item.clone()));
                }
                _ => {}
            }
        }
        turn.outcome.0.extend(outcome.0);
        has_arrived
    }

    /// The way to a thing on a marker, if a hero must go to it before making this move.
    fn pointer_to_objects(&self, made: &Move) -> Option<Consequence> {
        let (Move::Act(act), Some(world)) = (made, self.world()) else { return None };
        let pointers =
            self.now.story.must_approach(act).into_iter().map(|(id, marker, must_stand_on)| {
                let cell = Cell::Marker(marker);
                let cells = self.now.map()?.find(|it| it == cell);
                let near = if must_stand_on { cells } else { cells.grown() };
                let is_near = world.active_heroes().any(|hero| near.contains(hero.at.cell()));
                let bearing = self.bearing(cell).filter(|_| !is_near)?;
                Some(Consequence::TooFar(id.clone(), bearing))
            });
        pointers.collect::<Option<Vec<_>>>()?.into_iter().next()
    }
}

const fn pickup_for(reward: Reward) -> Pickup {
    match reward {
        Reward::Potion => Pickup::Potion,
        Reward::Food => Pickup::Food,
        Reward::Gold => Pickup::Treasure,
        Reward::Upgrade(upgrade) => Pickup::Upgrade(upgrade),
    }
}
