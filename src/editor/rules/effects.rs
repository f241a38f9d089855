//! A rule's effects.

use egui::{DragValue, Rect, Sense, Ui, Vec2, vec2};

use super::form::{clauses, sentence};
use super::patterns;
use super::words::{Words, either, one_of, plain};
use crate::document::{Awaited, Node, Pattern, can_be_awaited};
use crate::editor::fields::{focusable_text, light_choice};
use crate::editor::message::Message;
use crate::editor::panel::PanelContext;
use crate::editor::pictures::{PictureSlot, picture_choice};
use crate::editor::widgets::{self, Choice, Glyph, Picker, colour};
use crate::format::Source;
use crate::format::limits::CLAUSES;
use crate::model::rule::{Change, Effect, MOST_COUNT, Place, Reward, Rule, RuleId};
use crate::model::{
    Cell, CellSet, Direction, EndingKind, Light, LocationId, SIZE, Text, TrapGroup, wording,
};

/// With `wants_focus`, the first thing that it says takes the keyboard.
pub fn list(ui: &mut Ui, id: RuleId, rule: &mut Rule, mut wants_focus: bool, words: &mut Words) {
    clauses(ui, &mut rule.effects, true, |ui, index, effect| {
        if let Effect::Say(text) = effect {
            let wants_focus = std::mem::take(&mut wants_focus);
            plain(ui, tr!("the game says"));
            return focusable_text(
                ui,
                text,
                tr!("What the player reads"),
                2,
                wants_focus,
                words.cx,
            );
        }
        sentence(ui, |ui| row(ui, effect, PictureSlot::Effect(id, index), words));
        if let &mut Effect::Change(Change::Open(group), at) = effect {
            show_walls(ui, group, at.or(words.home), words.cx);
        }
    });
    if rule.effects.len() < CLAUSES {
        ui.add_space(if rule.effects.is_empty() { 4.0 } else { 0.0 });
        let choices = |words: &Words| {
            let endings = [
                (EndingKind::End, tr!("Win the game")),
                (EndingKind::Death, tr!("Kill the party")),
            ];
            let endings = endings.map(|(kind, name)| Choice::new(Addition::Ending(kind), name));
            kinds(rule, words).chain(endings).chain(ways(rule, false, words)).collect()
        };
        let row = ui.horizontal_wrapped(|ui| {
            let addition = Picker::adder(ui, tr!("Effect")).choose(ui, || choices(words));
            let gift = words.ask_for_gift(ui, tr!("Give the party a thing"));
            addition.or(gift.map(|id| Addition::Effect(Effect::Move(id, Place::Party))))
        });
        match row.inner {
            Some(Addition::Effect(effect)) => rule.effects.push(effect),
            Some(Addition::Ending(kind)) => rule.effects.push(Effect::Go(words.some_ending(kind))),
            Some(Addition::Way(from, direction)) => {
                let news = tr!("This new rule bars the way until rule {0} has fired.", id.0 + 1);
                words.cx.toast(news);
                patterns::add(Pattern::Gate(from, direction, Awaited::Rule(id)), words.cx);
            }
            None => {}
        }
    }
}

enum Addition {
    Effect(Effect),
    /// It may need a new card.
    Ending(EndingKind),
    /// It takes a second rule, which bars that exit until this one has fired.
    Way(LocationId, Direction),
}

/// The exits that `rule` could open: those of its own place, or else all the others.
fn ways(rule: &Rule, at_home: bool, words: &Words) -> Vec<Choice<Addition>> {
    let cx = &*words.cx;
    let places = cx.document.locations().filter(|_| can_be_awaited(rule));
    let places = places.filter(|place| (Some(place.id) == words.home) == at_home);
    let exits = places.flat_map(|place| place.exits.iter().map(|exit| (place.id, exit.direction)));
    let choice = |(from, direction): (_, Direction)| {
        let name = tr!("Open the way {0} from {1}", direction.way(), cx.name(Node::Location(from)));
        Choice::new(Addition::Way(from, direction), name)
    };
    exits.map(choice).collect()
}

fn kinds(rule: &Rule, words: &Words) -> impl Iterator<Item = Choice<Addition>> + use<> {
    let (document, thing) = (words.cx.document, words.some_thing());
    let change = |change| Effect::Change(change, None);
    let moved = |id: Option<_>, to| id.map(|id| Effect::Move(id, to));
    let start = document.start().map(|id| Effect::Go(Node::Location(id).destination()));
    let picture = Source::stock_pictures().into_iter().next().map(Change::Picture);
    let has_a_boss = |&id: &_| document.map_of(id).is_some_and(|map| map.boss().is_some());
    let lair = words.home.into_iter().chain(document.locations().map(|it| it.id)).find(has_a_boss);
    let of_the_story = [
        (Some(Effect::Say(Text::default())), tr!("Say something")),
        (
            Some(Effect::Set(document.flag_for(rule, words.cx.language))),
            tr!("Remember this: set a flag"),
        ),
        (Some(Effect::Clear(words.some_flag())), tr!("Forget: clear a flag")),
        (Some(Effect::Add(words.some_counter(), 1)), tr!("Count")),
        (moved(rule.thing.clone().or(thing), Place::Nowhere), tr!("Move or remove a thing")),
        (start, tr!("Send the party somewhere")),
    ];
    let of_a_place = [
        (Some(document.likeliest_walls(rule)), tr!("Open trap walls")),
        (Some(change(Change::Light(Light::DARK))), tr!("Change a place's light")),
        (picture.map(change), tr!("Change a place's picture")),
        (Some(Effect::Change(Change::Weaken, lair)), tr!("Weaken a boss")),
        (Some(Effect::Reward(Reward::Potion)), tr!("Reward the heroes")),
    ];
    let choice = |(kind, name): (Option<_>, &str)| Some(Choice::new(Addition::Effect(kind?), name));
    let first = of_the_story.into_iter().filter_map(choice).chain(ways(rule, true, words));
    first.chain(of_a_place.into_iter().filter_map(choice))
}

fn row(ui: &mut Ui, effect: &mut Effect, slot: PictureSlot, words: &mut Words) {
    let mut sets = matches!(effect, Effect::Set(_));
    match effect {
        Effect::Say(_) => {}
        Effect::Set(flag) | Effect::Clear(flag) => {
            words.flag(ui, flag);
            either(ui, &mut sets, tr!("effect|is set"), tr!("is cleared"));
            *effect = if sets { Effect::Set(flag.clone()) } else { Effect::Clear(flag.clone()) };
        }
        Effect::Add(counter, by) => {
            let most = MOST_COUNT.cast_signed();
            words.counter(ui, counter);
            plain(ui, tr!("changes by"));
            ui.add(DragValue::new(by).range(-most..=most).speed(0.1));
        }
        Effect::Move(id, place) => {
            words.moved_thing(ui, id, *place);
            plain(ui, tr!("goes to"));
            words.place(ui, place);
        }
        Effect::Go(destination) => {
            plain(ui, tr!("the party goes to"));
            if let Some(mut to) = Node::of(*destination) {
                words.destination(ui, &mut to);
                *destination = to.destination();
            }
        }
        Effect::Change(change, at) => {
            match change {
                Change::Light(light) => {
                    plain(ui, tr!("the light becomes"));
                    light_choice(ui, light);
                }
                Change::Picture(name) => {
                    plain(ui, tr!("the picture becomes"));
                    if let Some(chosen) = picture_choice(ui, Some(name), slot, words.cx) {
                        *name = chosen;
                    }
                }
                Change::Open(group) => {
                    plain(ui, tr!("the walls of"));
                    let choice = |group: TrapGroup| Choice {
                        note: tr!("{0} painted", walls(group, at.or(words.home), words.cx).len()),
                        ..Choice::new(group, tr!("trap {0}", group.number()))
                    };
                    one_of(ui, group, TrapGroup::ALL.map(choice).into());
                    plain(ui, tr!("walls|open"));
                }
                Change::Weaken => plain(ui, tr!("the boss loses its worst attack")),
            }
            plain(ui, tr!("in"));
            words.location_or(
                ui,
                at,
                tr!("this place"),
                matches!(change, Change::Open(_) | Change::Weaken),
            );
        }
        Effect::Reward(reward) => {
            plain(ui, tr!("each hero gets"));
            one_of(
                ui,
                reward,
                Reward::all().map(|it| Choice::new(it, wording::reward(it))).collect(),
            );
        }
    }
}

fn walls(group: TrapGroup, at: Option<LocationId>, cx: &PanelContext) -> CellSet {
    let map = at.and_then(|id| cx.document.map_of(id));
    map.map_or(CellSet::EMPTY, |map| map.find(|cell| cell == Cell::TrapWall(group)))
}

/// The dungeon in small with those walls lit, and a way to paint them.
fn show_walls(ui: &mut Ui, group: TrapGroup, at: Option<LocationId>, cx: &mut PanelContext) {
    let Some((id, map)) = at.and_then(|id| Some((id, cx.document.map_of(id)?))) else {
        return widgets::note(
            ui,
            tr!("Only a dungeon has walls. Double-click a card to make it one."),
        );
    };
    let walls = walls(group, at, cx);
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(96.0), Sense::hover());
        cx.textures.thumbnail(ui.painter(), rect, map);
        let side = rect.width() / SIZE as f32;
        for pos in walls.iter() {
            let corner = rect.min + vec2(pos.x() as f32, pos.y() as f32) * side;
            let cell = Rect::from_min_size(corner, Vec2::splat(side));
            ui.painter().rect_filled(cell.expand(0.5), 0.0, colour::PINK);
        }
        ui.vertical(|ui| {
            let (place, number) = (cx.name(Node::Location(id)), group.number());
            widgets::note(
                ui,
                &match walls.len() {
                    0 => tr!("{0} has no wall of trap {1} yet.", place, number),
                    1 => tr!("The one wall in pink, in {0}.", place),
                    count => tr!("The {0} walls in pink, in {1}.", count, place),
                },
            );
            if widgets::button(ui, Some(Glyph::Brush), tr!("Paint these walls")).clicked() {
                cx.send(Message::Paint(id, Cell::TrapWall(group)));
            }
        });
    });
}
