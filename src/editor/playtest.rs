//! What a playtest starts with: what a player would have at its location, by the walkthrough, and
//! whatever the author has ticked otherwise.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use egui::{Context, DragValue, Key, ScrollArea, Ui};

use super::Request;
use super::actions::Action;
use super::message::Message;
use super::panel::PanelContext;
use super::widgets::{self, Glyph};
use super::worker::Worker;
use crate::document::{Document, Memory, Node, Revision};
use crate::model::rule::{Counter, Flag, MOST_COUNT, Place};
use crate::model::{ItemId, LocationId, Pos};
use crate::proof::adventure::{Goal, OutOfBudget, Plan};
use crate::proof::visit;
use crate::story::{Book, Progress, Story, Whereabouts};

/// How long a playtest may wait for the proof before the author is told why, in seconds.
const PATIENCE: f64 = 0.4;

#[derive(Default)]
pub struct Playtests {
    proof: Worker<(Revision, LocationId), Option<Arrival>>,
    /// The walkthrough of one revision, which serves for all its locations.
    plan: Option<(Revision, Arc<OnceLock<Plan>>)>,
    changes: HashMap<LocationId, Changes>,
    waiting: Option<Waiting>,
}

/// A playtest that has been asked for, and waits for the proof.
struct Waiting {
    location: LocationId,
    cell: Option<Pos>,
    /// When to say so, unless that has been said.
    tell_at: Option<f64>,
}

struct Arrival {
    story: Story,
    basis: Basis,
}

#[derive(Clone, Copy)]
enum Basis {
    Walkthrough,
    OtherWay,
    NoWay,
    Undecided,
}

/// Where the author wants something other than what the proof gives.
#[derive(Default, PartialEq)]
struct Changes {
    carried: BTreeMap<ItemId, bool>,
    flags: BTreeMap<Flag, bool>,
    counters: BTreeMap<Counter, u8>,
}

impl Playtests {
    pub fn has_changes(&self, id: LocationId) -> bool {
        self.changes.get(&id).is_some_and(|changes| *changes != Changes::default())
    }

    /// Asking again while one waits starts it at once, as a new game would.
    pub fn begin(
        &mut self,
        from: Option<LocationId>,
        cell: Option<Pos>,
        ctx: &Context,
        cx: &mut PanelContext,
    ) {
        let is_impatient = self.waiting.take().is_some_and(|it| it.tell_at.is_none());
        let is_plain = |id| {
            cx.document.lone_map().is_some()
                || (Some(id) == cx.document.start() && !self.has_changes(id))
        };
        match from.filter(|&id| !is_impatient && !is_plain(id)) {
            None => request(from, cell, None, cx),
            Some(location) => {
                let tell_at = Some(ctx.input(|input| input.time) + PATIENCE);
                self.waiting = Some(Waiting { location, cell, tell_at });
            }
        }
    }

    /// Starts the playtest that waits, once it can. Going elsewhere calls it off.
    pub fn update(&mut self, ctx: &Context, cx: &mut PanelContext) {
        let waiting = self.waiting.take().filter(|it| Some(it.location) == cx.location);
        let Some(mut waiting) = waiting else { return };
        let id = waiting.location;
        if self.ask(id, ctx, cx) {
            let changes = self.changes.entry(id).or_default();
            let arrival = self.proof.latest().and_then(Option::as_ref);
            let progress = arrival.map(|it| Box::new(changes.made_to(&it.story)));
            return request(Some(id), waiting.cell, progress, cx);
        }
        if waiting.tell_at.take_if(|at| *at <= ctx.input(|input| input.time)).is_some() {
            cx.toast(tr!("Working out what a player has here. F5 again starts without it."));
        }
        self.waiting = Some(waiting);
    }

    /// The dialog in which things and flags are ticked. Returns whether to close it.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        let Some(id) = cx.location else { return true };
        ui.set_width(520.0);
        ui.heading(tr!("Playtest from {0}", cx.name(Node::Location(id))));
        let is_known = self.ask(id, ui.ctx(), cx);
        let changes = self.changes.entry(id).or_default();
        match self.proof.latest().and_then(Option::as_ref).filter(|_| is_known) {
            None => widgets::note(ui, tr!("Working out what a player has here…")),
            Some(arrival) => {
                widgets::note(ui, &arrival.in_words(cx));
                ui.columns(2, |columns| {
                    changes.tick_things(&mut columns[0], &arrival.story, cx);
                    changes.tick_memories(&mut columns[1], &arrival.story, cx.document);
                });
            }
        }
        ui.add_space(6.0);
        widgets::note(
            ui,
            tr!("F5 here starts with this. Your changes last until the adventure is closed."),
        );
        let mut closes = false;
        widgets::buttons(ui, |ui| {
            if widgets::primary(ui, Some(Glyph::Play), tr!("verb|Start")).clicked()
                || ui.input(|it| it.key_pressed(Key::F5))
            {
                cx.send(Action::Play);
                closes = true;
            }
            let reset = egui::Button::new(tr!("Forget my changes"));
            if ui.add_enabled(*changes != Changes::default(), reset).clicked() {
                *changes = Changes::default();
            }
            closes |= ui.button(tr!("Close")).clicked();
        });
        closes
    }

    /// Whether the latest answer is about this location, as the adventure now stands.
    fn ask(&mut self, id: LocationId, ctx: &Context, cx: &PanelContext) -> bool {
        let question = (cx.project.history.revision(), id);
        self.proof.ask(ctx, &question, || {
            let document = cx.document.clone();
            self.plan.take_if(|(revision, _)| *revision != question.0);
            let (_, plan) = self.plan.get_or_insert_with(|| (question.0, Arc::default())).clone();
            move || Arrival::at(id, &document, &plan)
        });
        self.proof.has_finished(&question)
    }
}

fn request(
    from: Option<LocationId>,
    cell: Option<Pos>,
    progress: Option<Box<Progress>>,
    cx: &mut PanelContext,
) {
    let (bundle, source) = (Arc::new(cx.document.bundle()), cx.project.source.clone());
    let class = cx.preferences.hero;
    cx.send(Message::Request(Request::Playtest { bundle, source, from, cell, class, progress }));
}

impl Arrival {
    fn at(id: LocationId, document: &Document, plan: &OnceLock<Plan>) -> Option<Self> {
        let bundle = Arc::new(document.bundle());
        let plan = plan
            .get_or_init(|| visit::plan(&bundle, &Goal::Win).ok().flatten().unwrap_or_default());
        let basis = match visit::first_along(&bundle, plan, id) {
            Ok(Some(visit)) => {
                let basis =
                    if visit.is_on_walkthrough { Basis::Walkthrough } else { Basis::OtherWay };
                return Some(Self { story: visit.story, basis });
            }
            Ok(None) => Basis::NoWay,
            Err(OutOfBudget) => Basis::Undecided,
        };
        Some(Self { story: Story::begin(Arc::new(Book::new(bundle)), id)?, basis })
    }

    fn in_words(&self, cx: &PanelContext) -> String {
        let from = self.story.progress().came_from.map(|id| cx.name(Node::Location(id)));
        match (self.basis, from) {
            (Basis::NoWay, _) => {
                tr!("No way leads here yet, so this is what a new game has.").to_owned()
            }
            (Basis::Undecided, _) => {
                tr!("The proof is undecided, so this is what a new game has.").to_owned()
            }
            (_, None) => tr!("The adventure starts here, with this.").to_owned(),
            (Basis::Walkthrough, Some(from)) => {
                tr!("The walkthrough first comes here from {0}, with this.", from)
            }
            (Basis::OtherWay, Some(from)) => tr!(
                "The walkthrough doesn't pass here. A player can come from {0}, with this.",
                from
            ),
        }
    }
}

impl Changes {
    fn made_to(&self, story: &Story) -> Progress {
        let mut story = story.clone();
        let ticked = self.flags.iter().filter(|(_, is_set)| **is_set);
        ticked.for_each(|(flag, _)| story.change_places_for(flag));
        let mut progress = story.progress().clone();
        for (id, &is_wanted) in self.carried.iter().filter(|(id, is)| story.carries(id) != **is) {
            // What is taken from the party goes back to where it first lay.
            match story.book().item(id).map(|item| story.book().home_of(item)) {
                _ if is_wanted => progress.moved.insert_mut(id.clone(), Whereabouts::Carried),
                Some(Place::Party) => progress.moved.insert_mut(id.clone(), Whereabouts::Nowhere),
                _ => _ = progress.moved.remove_mut(id),
            }
        }
        for (flag, &is_set) in &self.flags {
            if is_set {
                progress.flags.insert_mut(flag.clone())
            } else {
                _ = progress.flags.remove_mut(flag)
            }
        }
        for (counter, &count) in &self.counters {
            match count {
                0 => _ = progress.counters.remove_mut(counter),
                _ => progress.counters.insert_mut(counter.clone(), count),
            }
        }
        progress
    }

    fn tick_things(&mut self, ui: &mut Ui, story: &Story, cx: &PanelContext) {
        let things: Vec<_> =
            cx.document.outline().items.iter().filter(|it| it.is_portable()).collect();
        column(ui, tr!("Carried"), &things, |ui, item| {
            change(&mut self.carried, &item.id, story.carries(&item.id), |is_carried| {
                ui.checkbox(is_carried, cx.thing_name(item));
            });
        });
    }

    fn tick_memories(&mut self, ui: &mut Ui, story: &Story, document: &Document) {
        let memories: Vec<_> = document.memories().into_iter().collect();
        column(ui, tr!("Flags and counters"), &memories, |ui, memory| match memory {
            Memory::Flag(flag) => {
                change(&mut self.flags, flag, story.progress().flags.contains(flag), |is_set| {
                    ui.checkbox(is_set, memory.name());
                });
            }
            Memory::Counter(counter) => {
                change(&mut self.counters, counter, story.count(counter), |count| {
                    ui.horizontal(|ui| {
                        ui.add(DragValue::new(count).range(0..=MOST_COUNT).speed(0.1));
                        ui.label(memory.name());
                    });
                })
            }
        });
    }
}

fn column<T>(ui: &mut Ui, heading: &str, rows: &[T], mut show: impl FnMut(&mut Ui, &T)) {
    widgets::heading(ui, heading);
    if rows.is_empty() {
        return widgets::note(ui, tr!("The adventure has none."));
    }
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    let row = ui.spacing().interact_size.y;
    let height = (row + ui.spacing().item_spacing.y) * (rows.len() as f32).min(10.5);
    let area =
        ScrollArea::vertical().id_salt(heading).max_height(height).min_scrolled_height(height);
    area.auto_shrink([false, true])
        .show_rows(ui, row, rows.len(), |ui, range| rows[range].iter().for_each(|it| show(ui, it)));
}

/// Lets `field` edit a value, and keeps the result only while it differs from the `usual` one.
fn change<K: Ord + Clone, V: Copy + PartialEq>(
    changes: &mut BTreeMap<K, V>,
    key: &K,
    usual: V,
    field: impl FnOnce(&mut V),
) {
    let mut value = changes.remove(key).unwrap_or(usual);
    field(&mut value);
    if value != usual {
        changes.insert(key.clone(), value);
    }
}
