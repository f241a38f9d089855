//! An author's rules: *when* a command or an event comes, *if* some conditions hold, *then* some
//! effects. They have no chance, timer or unbounded number, so a game's states are finite.

use std::fmt;

use strum::{EnumIter, EnumString, IntoStaticStr};

use super::{Destination, Direction, ItemId, Light, LocationId, Origin, Text, TrapGroup, Upgrade};

/// The most that a counter holds.
pub const MOST_COUNT: u8 = 99;

/// A rule's place in its adventure's list. The earlier of two rules answers first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(pub usize);

/// Names something that is either set or clear.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Flag(pub String);

/// Names a number from 0 to [`MOST_COUNT`].
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Counter(pub String);

/// What somebody can be asked about.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Topic(pub String);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rule {
    pub on: Trigger,
    /// Other verbs that mean the same when they are done to its thing.
    pub also: Vec<Verb>,
    /// With none, any thing or none will do.
    pub thing: Option<ItemId>,
    pub with: Option<ItemId>,
    pub topic: Option<Topic>,
    /// With none, any way will do.
    pub direction: Option<Direction>,
    /// With none, it holds everywhere.
    pub at: Option<LocationId>,
    pub conditions: Vec<Condition>,
    /// A flag that it needs clear, and sets.
    pub once: Option<Flag>,
    pub effects: Vec<Effect>,
    /// Whether the command's usual result follows the effects.
    pub continues: bool,
    /// The text on its button.
    pub label: Text,
    /// The spellings of its own verb or its topic.
    pub words: Words,
    /// The gold that it costs.
    pub price: Option<u32>,
    pub origin: Origin,
}

/// Pairs of a language code and spellings. An empty code stands for every language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(pub Vec<(String, Vec<String>)>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    Verb(Verb),
    Event(Event),
}

/// What a player can do. Files hold its kebab-case name.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumIter, EnumString, IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Verb {
    Go,
    Look,
    Examine,
    Take,
    Drop,
    Use,
    Give,
    Talk,
    Light,
    PutOut,
    Wait,
    Attack,
    Break,
    Buy,
    Climb,
    Close,
    Cut,
    Dig,
    Drink,
    Eat,
    Fill,
    Jump,
    Kiss,
    Knock,
    Listen,
    Lock,
    Open,
    Pour,
    Pray,
    Pull,
    Push,
    Put,
    Read,
    Remove,
    Ring,
    Rub,
    Search,
    Shout,
    Show,
    Sing,
    Sit,
    Sleep,
    Smell,
    Swim,
    Throw,
    Tie,
    Touch,
    Turn,
    Unlock,
    Untie,
    Wave,
    Wear,
    /// A word of the author's.
    #[strum(disabled)]
    Own(String),
}

/// What happens without being asked for.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumIter, EnumString, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Event {
    /// Every arrival, and the start.
    Enter,
    /// A dungeon's last generator is gone, and no monster is in view.
    Cleared,
    /// A dungeon's boss is beaten.
    Boss,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Flag(Flag),
    Carried(ItemId),
    /// The party has it, or is where it lies.
    Here(ItemId),
    Lies(ItemId, Place),
    Visited(LocationId),
    AtLeast(Counter, u8),
    Not(Box<Condition>),
    Any(Vec<Condition>),
}

/// Where a thing can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    Nowhere,
    Party,
    Location(LocationId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Say(Text),
    Set(Flag),
    Clear(Flag),
    Add(Counter, i8),
    Move(ItemId, Place),
    /// Moves the party, once the rule's other effects are done.
    Go(Destination),
    /// Changes a location: this one, unless another is named.
    Change(Change, Option<LocationId>),
    Reward(Reward),
}

/// What a rule can do to a location.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Light(Light),
    Picture(String),
    /// Removes the walls of a trap group.
    Open(TrapGroup),
    /// Takes a boss's worst attack away.
    Weaken,
}

/// What a rule can give each hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    Potion,
    Food,
    Gold,
    Upgrade(Upgrade),
}

impl Rule {
    /// The verb of the commands that it answers with a thing, or with none.
    /// Events, `go` and `look` have no objects: their `thing` and `with` need only be here.
    pub fn acting_verb(&self) -> Option<&Verb> {
        match &self.on {
            Trigger::Verb(Verb::Go | Verb::Look) | Trigger::Event(_) => None,
            Trigger::Verb(verb) => Some(verb),
        }
    }

    /// Whether it can be bought just once. Such a rule hides nothing that matters.
    pub const fn is_a_single_sale(&self) -> bool {
        self.price.is_some() && self.once.is_some()
    }

    /// The things that must be here.
    pub fn objects(&self) -> impl Iterator<Item = &ItemId> {
        self.thing.iter().chain(&self.with)
    }

    /// Its conditions and those inside them, but for `not` and `any` themselves.
    pub fn tests(&self) -> impl Iterator<Item = &Condition> {
        let mut pending: Vec<_> = self.conditions.iter().rev().collect();
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Condition::Not(inner) => pending.push(inner),
                    Condition::Any(inner) => pending.extend(inner.iter().rev()),
                    test => return Some(test),
                }
            }
        })
    }

    /// The flags that it sets.
    pub fn sets(&self) -> impl Iterator<Item = &Flag> {
        let set = self
            .effects
            .iter()
            .filter_map(|it| if let Effect::Set(flag) = it { Some(flag) } else { None });
        self.once.iter().chain(set)
    }

    /// Where it sends the party. Of several places, the last counts.
    pub fn destination(&self) -> Option<Destination> {
        let go = |effect: &Effect| if let Effect::Go(to) = *effect { Some(to) } else { None };
        self.effects.iter().rev().find_map(go)
    }
}

impl Words {
    /// Every spelling, in every language.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|(_, words)| words).map(String::as_str)
    }
}

impl Trigger {
    /// The trigger that a file calls `name`, which is the author's own verb if it is no other.
    pub fn named(name: &str) -> Self {
        let name = name.trim().to_lowercase();
        name.parse().map_or_else(|_| Self::Verb(Verb::named(&name)), Self::Event)
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Verb(verb) => verb.name(),
            Self::Event(event) => event.into(),
        }
    }
}

impl Default for Trigger {
    fn default() -> Self {
        Self::Verb(Verb::Use)
    }
}

impl Verb {
    pub fn named(name: &str) -> Self {
        name.replace([' ', '_'], "-").parse().unwrap_or_else(|_| Self::Own(name.to_owned()))
    }

    pub fn name(&self) -> &str {
        if let Self::Own(name) = self { name } else { <&'static str>::from(self) }
    }
}

impl Reward {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Potion, Self::Food, Self::Gold].into_iter().chain(Upgrade::ALL.map(Self::Upgrade))
    }

    /// What files call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Potion => "potion",
            Self::Food => "food",
            Self::Gold => "gold",
            Self::Upgrade(upgrade) => upgrade.name(),
        }
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
