//! The one way that a story changes: `Story::apply`. It has no words in it, and the game, the proof,
//! the hints and the bot all go through it.

use super::{Passage, Phrase, Story};
use crate::model::rule::{Event, Reward, RuleId, Topic, Verb};
use crate::model::{Direction, EndingId, ItemId, LocationId, Marker};

/// Something that the party does, or that befalls it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Go(Direction),
    Act(Act),
    /// A hero steps on a marker, and so tries to take what lies on it.
    StepOn(Marker),
    /// The start of the game, or a dungeon's being cleared or its boss beaten.
    Happen(Event),
}

/// A verb with its objects: "give THING to WITH", "ask THING about TOPIC", "listen".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Act {
    pub verb: Verb,
    pub thing: Option<ItemId>,
    pub with: Option<ItemId>,
    pub topic: Option<Topic>,
}

/// All that a move led to, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome(pub Vec<Consequence>);

#[derive(Clone, Debug, PartialEq)]
pub enum Consequence {
    /// A rule was for this move, but something that it needs wasn't so.
    PassedOver(RuleId, Unmet),
    Fired(RuleId),
    /// A rule's effect with this index said something.
    Said(RuleId, usize),
    /// The game's own remark, about a thing or none.
    Remark(Phrase, Option<ItemId>),
    Described(ItemId),
    /// A hero stepped on this thing, and so tried to take it.
    SteppedOn(ItemId),
    /// No rule answers this, and it does nothing by itself.
    Unanswered(Act),
    /// A thing stands on its marker, this way from the party, and a hero must go to it first.
    TooFar(ItemId, Phrase),
    /// The exit is shut, or there is none.
    Refused(Direction),
    /// A rule answered in place of a move.
    Barred,
    Arrived(LocationId),
    /// Rules would have sent the party round for ever, and this one was stopped.
    Circled(RuleId),
    Ended(EndingId),
    Rewarded(Reward),
    Paid(u32),
    TooPoor(RuleId, u32),
}

/// Why a rule didn't fire.
#[derive(Clone, Debug, PartialEq)]
pub enum Unmet {
    Elsewhere,
    Absent(ItemId),
    /// Its condition with this index.
    Condition(usize),
    /// Its `once` flag is set.
    Spent,
}

/// A move that is being made.
pub(super) struct Turn<'a> {
    pub story: &'a mut Story,
    pub gold: u32,
    pub outcome: Outcome,
}

impl Story {
    /// Makes a move, for a party that has this much gold. Gold only ever buys words and rewards.
    pub fn apply(&mut self, made: &Move, gold: u32) -> Outcome {
        let mut turn = Turn { story: self, gold, outcome: Outcome::default() };
        match made {
            &Move::Go(way) => turn.go(way),
            Move::Act(act) => turn.act(act),
            &Move::StepOn(marker) => turn.step_on(marker),
            &Move::Happen(event) => turn.happen(event),
        }
        turn.outcome
    }

    /// The story after a move, and its outcome.
    pub fn after(&self, made: &Move) -> (Self, Outcome) {
        let mut story = self.clone();
        let outcome = story.apply(made, 0);
        (story, outcome)
    }

    /// The things on markers to one of which a hero must go before doing `act`, each with whether
    /// it must be stood on. Taking needs that, and whatever a rule answers needs a hero beside it.
    pub fn must_approach<'a>(&self, act: &'a Act) -> Vec<(&'a ItemId, Marker, bool)> {
        let standing = act.objects().filter(|id| self.can_reach(id));
        let mut standing: Vec<_> =
            standing.filter_map(|id| Some((id, self.marker_of(id)?, false))).collect();
        if act.verb == Verb::Take
            && let [(id, _, must_stand_on), ..] = &mut standing[..]
        {
            *must_stand_on = self.book.item(id).is_some_and(|item| item.is_portable());
            standing.truncate(1);
        }
        if !standing.is_empty() && self.after(&Move::Act(act.clone())).1.answers().next().is_none()
        {
            standing.retain(|&(.., must_stand_on)| must_stand_on);
        }
        standing
    }

    /// Whether a move would only be answered in words.
    pub fn is_only_words(&self, made: &Move) -> bool {
        let mut story = self.clone();
        !story.apply(made, u32::MAX).is_eventful() && !story.differs_from(self)
    }
}

impl Turn<'_> {
    pub fn note(&mut self, consequence: Consequence) {
        self.outcome.0.push(consequence);
    }

    fn go(&mut self, way: Direction) {
        if self.story.is_sealed(way) {
            self.note(Consequence::Remark(Phrase::Sealed, None));
            return self.note(Consequence::Barred);
        }
        let book = self.story.book.clone();
        let gates = book.rules_for_going(self.story.progress.here, way);
        if self.answer(&gates, &|turn| turn.pass(way)) && !self.outcome.is_over_here() {
            self.note(Consequence::Barred);
        }
    }

    /// Goes through an exit that no rule bars.
    fn pass(&mut self, way: Direction) {
        match self.story.passage(way) {
            Passage::To(there) => {
                self.story.walk(way, there);
                self.arrive();
            }
            Passage::Ending(id) => self.note(Consequence::Ended(id)),
            Passage::Gated | Passage::Dangling(_) | Passage::NoWay => {
                self.note(Consequence::Refused(way))
            }
        }
    }

    pub fn act(&mut self, act: &Act) {
        if !act.objects().all(|id| self.story.can_reach(id)) {
            return self.note(Consequence::Remark(self.story.absence(), None));
        }
        let book = self.story.book.clone();
        self.answer(&book.rules_for_act(self.story.progress.here, act), &|turn| {
            turn.do_as_usual(act)
        });
    }

    fn step_on(&mut self, marker: Marker) {
        let lying =
            self.story.on_markers().filter(|&(at, item)| at == marker && item.is_portable());
        let lying: Vec<ItemId> = lying.map(|(_, item)| item.id.clone()).collect();
        if !lying.is_empty() && self.story.is_dark() {
            return self.note(Consequence::Remark(Phrase::SomethingInTheDark, None));
        }
        for item in lying {
            if self.story.can_reach(&item) && !self.outcome.is_over_here() {
                self.note(Consequence::SteppedOn(item.clone()));
                self.act(&Act::on(Verb::Take, item));
            }
        }
    }
}

impl Act {
    pub const fn bare(verb: Verb) -> Self {
        Self { verb, thing: None, with: None, topic: None }
    }

    pub fn on(verb: Verb, thing: ItemId) -> Self {
        Self { thing: Some(thing), ..Self::bare(verb) }
    }

    pub fn objects(&self) -> impl Iterator<Item = &ItemId> {
        self.thing.iter().chain(&self.with)
    }
}

impl Outcome {
    pub fn ending(&self) -> Option<EndingId> {
        self.0.iter().find_map(|it| if let &Consequence::Ended(id) = it { Some(id) } else { None })
    }

    /// The places that the party came to, of which it is at the last.
    pub fn arrivals(&self) -> impl Iterator<Item = LocationId> {
        self.0
            .iter()
            .filter_map(|it| if let &Consequence::Arrived(id) = it { Some(id) } else { None })
    }

    pub fn has_arrived(&self) -> bool {
        self.arrivals().next().is_some()
    }

    pub fn is_blocked(&self) -> bool {
        self.0.iter().any(|it| matches!(it, Consequence::Refused(_) | Consequence::Barred))
    }

    /// Whether the party has left where it was, for another place or an ending.
    pub fn is_over_here(&self) -> bool {
        self.has_arrived() || self.ending().is_some()
    }

    /// The rules that answered, including any that the party couldn't pay for.
    pub fn answers(&self) -> impl Iterator<Item = RuleId> {
        self.0.iter().filter_map(|it| match *it {
            Consequence::Fired(id) | Consequence::TooPoor(id, _) => Some(id),
            _ => None,
        })
    }

    /// The rules that were stopped from sending the party round for ever.
    pub fn circles(&self) -> impl Iterator<Item = RuleId> {
        self.0
            .iter()
            .filter_map(|it| if let &Consequence::Circled(id) = it { Some(id) } else { None })
    }

    /// Whether it did anything that the story itself doesn't hold.
    pub fn is_eventful(&self) -> bool {
        let touches_heroes = |it: &_| matches!(it, Consequence::Rewarded(_) | Consequence::Paid(_));
        self.is_over_here() || self.0.iter().any(touches_heroes)
    }
}
