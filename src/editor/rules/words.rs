//! The drop-downs that a rule's sentence is made of. Each changes the value that it shows.

use egui::{Color32, RichText, Ui};
use strum::IntoEnumIterator;

use crate::document::{Document, Memory, Node};
use crate::editor::fields::kind_look;
use crate::editor::graph::CardKind;
use crate::editor::message::Message;
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{Choice, Glyph, Picker, colour};
use crate::model::rule::{Counter, Flag, Place};
use crate::model::speech::Phrase;
use crate::model::{Card, Destination, EndingKind, Item, ItemId, ItemKind, LocationId, Text};

pub struct Words<'a, 'b> {
    pub cx: &'a mut PanelContext<'b>,
    /// Where the rule is played, and so where a new thing is put.
    pub home: Option<LocationId>,
    /// A thing that was named in a drop-down, to be added with the change that uses it.
    new_thing: Option<(ItemKind, Text)>,
    /// Whether the rule brings that thing, which must then not be lying about.
    is_brought: bool,
    new_ending: Option<EndingKind>,
}

enum Thing {
    Known(Option<ItemId>),
    New(ItemKind, String),
}

/// The words between the drop-downs.
pub fn plain(ui: &mut Ui, words: &str) {
    ui.add(egui::Label::new(RichText::new(words).color(colour::DIM)).extend());
}

/// A choice among a few values, of which `value` is one.
pub fn one_of<T: PartialEq>(ui: &mut Ui, value: &mut T, all: Vec<Choice<T>>) {
    let shown = all.iter().find(|it| it.value == *value).map_or("…", |it| &it.name);
    let picker = Picker::word(ui, std::any::type_name::<T>(), shown, colour::TEXT);
    if let Some(chosen) = picker.choose(ui, || all) {
        *value = chosen;
    }
}

pub fn either(ui: &mut Ui, value: &mut bool, yes: &str, no: &str) {
    one_of(ui, value, vec![Choice::new(true, yes), Choice::new(false, no)]);
}

impl<'a, 'b> Words<'a, 'b> {
    pub fn new(home: Option<LocationId>, cx: &'a mut PanelContext<'b>) -> Self {
        Self { cx, home, new_thing: None, is_brought: false, new_ending: None }
    }

    /// Makes `change`, and the new thing or ending that it may name, as one step.
    pub fn commit(
        self,
        label: Phrase,
        change: impl FnOnce(&mut Document) -> Option<Message> + 'static,
    ) {
        let (new_thing, document) = (self.new_thing, self.cx.document);
        let is_nowhere = self.is_brought && document.location(Item::NOWHERE).is_none();
        let home = if is_nowhere { Some(Item::NOWHERE) } else { self.home.or(document.start()) };
        if let Some(((_, name), id)) = new_thing.as_ref().zip(home) {
            let name = name.get(self.cx.language);
            self.cx.toast(if is_nowhere {
                tr!("“{0}” is new, and is nowhere until this rule brings it.", name)
            } else {
                let place = self.cx.name(Node::Location(id));
                tr!("“{0}” is new, and is in {1}. Its form can move it.", name, place)
            });
        }
        let new_ending = self.new_ending;
        self.cx.edit_field_then(label, move |document| {
            if let Some(kind) = new_ending {
                let id = document.add_ending(kind, Card::default());
                document.place(Node::Ending(id), None);
            }
            new_thing.into_iter().for_each(|(kind, name)| _ = document.add_item(kind, name, home));
            change(document)
        });
    }

    pub fn thing(&mut self, ui: &mut Ui, id: &mut ItemId) {
        let mut chosen = Some(id.clone());
        self.thing_or(ui, "thing", &mut chosen, None);
        chosen.into_iter().for_each(|chosen| *id = chosen);
    }

    pub fn moved_thing(&mut self, ui: &mut Ui, id: &mut ItemId, to: Place) {
        let before = id.clone();
        self.thing(ui, id);
        self.is_brought |= *id != before && to != Place::Nowhere;
    }

    /// With words for `none`, that can be chosen too.
    pub fn thing_or(
        &mut self,
        ui: &mut Ui,
        salt: &str,
        id: &mut Option<ItemId>,
        none: Option<&str>,
    ) {
        let (shown, ink) = match id.as_ref().map(|id| (id, self.cx.document.outline().item(id))) {
            Some((_, Some(item))) => (self.cx.thing_name(item), colour::VIOLET),
            Some((id, None)) => (self.cx.wording().thing(id), colour::BAD),
            None => (none.unwrap_or_default().to_owned(), colour::DIM),
        };
        let picker = Picker::word(ui, salt, &shown, ink);
        if let Some(chosen) = self.pick_thing(ui, picker, none, &Vec::from_iter(ItemKind::iter())) {
            *id = chosen;
        }
    }

    /// A button that asks for something to carry.
    pub fn ask_for_item(&mut self, ui: &mut Ui, name: &str) -> Option<ItemId> {
        let picker = Picker::adder(ui, name);
        self.pick_thing(ui, picker, None, &[ItemKind::Item]).flatten()
    }

    pub fn ask_for_gift(&mut self, ui: &mut Ui, name: &str) -> Option<ItemId> {
        self.ask_for_item(ui, name).inspect(|_| self.is_brought = true)
    }

    fn pick_thing(
        &mut self,
        ui: &Ui,
        picker: Picker<Thing>,
        none: Option<&str>,
        kinds: &[ItemKind],
    ) -> Option<Option<ItemId>> {
        let cx = &*self.cx;
        let invent = |name: &str| {
            let new = |&kind| {
                let offer = match kind {
                    ItemKind::Item => tr!("New item “{0}”", name),
                    ItemKind::Scenery => tr!("New scenery “{0}”", name),
                    ItemKind::Person => tr!("New person “{0}”", name),
                };
                Choice::invented(Thing::New(kind, name.to_owned()), offer)
            };
            kinds.iter().map(new).collect()
        };
        let things = || {
            let items = cx.document.outline().items.iter().filter(|it| kinds.contains(&it.kind));
            let known = items.map(|item| Choice {
                icon: Some(kind_look(item.kind)),
                note: cx.start_of(item),
                ..Choice::new(Thing::Known(Some(item.id.clone())), cx.thing_name(item))
            });
            none.map(|none| Choice::new(Thing::Known(None), none))
                .into_iter()
                .chain(known)
                .collect()
        };
        match picker.or_invent(tr!("Find, or name a new thing"), &invent).choose(ui, things)? {
            Thing::Known(id) => Some(id),
            Thing::New(kind, words) => {
                let mut name = Text::default();
                name.set(cx.language, words);
                let id = cx.document.unused_item(&name);
                self.new_thing = Some((kind, name));
                Some(Some(id))
            }
        }
    }

    /// A card among those that pass `test`, or one of the `others`.
    fn card<T: PartialEq>(
        &self,
        ui: &mut Ui,
        value: &mut T,
        present: Option<Node>,
        others: Vec<Choice<T>>,
        of_card: impl Fn(Node) -> Option<T>,
    ) {
        let cx = &*self.cx;
        let other = others.iter().find(|it| it.value == *value).map(|it| it.name.clone());
        let (shown, ink): (String, Color32) = match present {
            Some(node) => (cx.name(node), CardKind::of(cx.document, node).ink()),
            None => (other.unwrap_or_default(), colour::DIM),
        };
        let choice = |node| {
            let kind = CardKind::of(cx.document, node);
            let icon = Some((kind.glyph(), kind.ink()));
            Some(Choice { icon, ..Choice::new(of_card(node)?, cx.name(node)) })
        };
        let all = || others.into_iter().chain(cx.document.nodes().filter_map(choice)).collect();
        if let Some(chosen) = Picker::word(ui, "card", &shown, ink).choose(ui, all) {
            *value = chosen;
        }
    }

    pub fn destination(&self, ui: &mut Ui, to: &mut Node) {
        self.card(ui, to, Some(*to), Vec::new(), Some);
    }

    pub fn location(&self, ui: &mut Ui, id: &mut LocationId) {
        self.card(ui, id, Some(Node::Location(*id)), Vec::new(), Node::location);
    }

    pub fn location_or(
        &self,
        ui: &mut Ui,
        id: &mut Option<LocationId>,
        none: &str,
        dungeons: bool,
    ) {
        let suits = |id: &LocationId| !dungeons || self.cx.document.map_of(*id).is_some();
        let of_card = |node: Node| node.location().filter(suits).map(Some);
        self.card(ui, id, id.map(Node::Location), vec![Choice::new(None, none)], of_card);
    }

    pub fn place(&self, ui: &mut Ui, place: &mut Place) {
        let present =
            if let Place::Location(id) = *place { Some(Node::Location(id)) } else { None };
        let others = vec![
            Choice::new(Place::Party, tr!("the party's hands")),
            Choice::new(Place::Nowhere, tr!("nowhere")),
        ];
        self.card(ui, place, present, others, |node| node.location().map(Place::Location));
    }

    pub fn flag(&self, ui: &mut Ui, flag: &mut Flag) {
        self.memory(ui, &mut flag.0, phrase!("New flag “{0}”"), |name| {
            Memory::Flag(Flag(name))
        });
    }

    pub fn counter(&self, ui: &mut Ui, counter: &mut Counter) {
        self.memory(ui, &mut counter.0, phrase!("New counter “{0}”"), |name| {
            Memory::Counter(Counter(name))
        });
    }

    fn memory(&self, ui: &mut Ui, name: &mut String, offer: Phrase, called: fn(String) -> Memory) {
        let invent = |name: &str| vec![Choice::invented(name.to_owned(), offer.with(&[&name]))];
        let known = || {
            let all = self.cx.document.memories().into_iter();
            let icon = Some((Glyph::Flag, colour::TEAL));
            let alike = all.filter(|it| *it == called(it.name().to_owned()));
            alike
                .map(|it| Choice { icon, ..Choice::new(it.name().to_owned(), it.name()) })
                .collect()
        };
        let picker = Picker::word(ui, offer.said(), &tr!("“{0}”", name), colour::TEAL);
        if let Some(chosen) =
            picker.or_invent(tr!("Find, or name a new one"), &invent).choose(ui, known)
        {
            *name = chosen;
        }
    }

    /// What a new condition or effect is about, until the author says otherwise.
    pub fn some_thing(&self) -> Option<ItemId> {
        let items = self.cx.document.outline().items.iter();
        items.min_by_key(|item| !item.is_portable()).map(|item| item.id.clone())
    }

    /// The first of its kind, or else a new one.
    pub fn some_ending(&mut self, kind: EndingKind) -> Destination {
        let known = self.cx.document.outline().endings.iter().find(|it| it.kind == kind);
        self.new_ending = known.is_none().then_some(kind);
        Destination::Ending(known.map_or_else(|| self.cx.document.unused_ending(), |it| it.id))
    }

    pub fn some_counter(&self) -> Counter {
        let counter = |it| if let Memory::Counter(counter) = it { Some(counter) } else { None };
        let known = self.cx.document.memories().into_iter().find_map(counter);
        known.unwrap_or_else(|| Counter(tr!("counter|times").to_owned()))
    }

    pub fn some_flag(&self) -> Flag {
        let set = self.cx.document.rules().iter().flat_map(|rule| rule.sets());
        set.last().cloned().unwrap_or_else(|| Flag(tr!("flag|done").to_owned()))
    }
}
