//! The visited locations as cards, laid out by compass. Drawing looks up only the slots in view,
//! so a frame costs the same however much has been explored.

use std::collections::BTreeMap;

use super::{Align, Canvas, Colour, LINE, Rect};
use crate::locale::Locale;
use crate::model::{Destination, Direction, LocationId, layout};
use crate::story::Story;

/// A card's column and row.
pub type Slot = (i32, i32);

#[derive(Clone, Debug)]
pub struct Place {
    pub id: LocationId,
    pub name: String,
    pub untried: Vec<Direction>,
    is_dungeon: bool,
    /// The places that a used exit joins it to, either way.
    links: Vec<Slot>,
}

/// How large the cards are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    Named,
    Overview,
}

impl Zoom {
    /// The size of a card, and the distance from one to the next.
    const fn metrics(self) -> ((i32, i32), (i32, i32)) {
        match self {
            Self::Named => ((84, 28), (106, 48)),
            Self::Overview => ((14, 10), (28, 22)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Automap {
    places: BTreeMap<Slot, Place>,
    here: Slot,
}

/// The part of an automap that is shown.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub area: Rect,
    pub middle: Slot,
    pub zoom: Zoom,
}

impl Window {
    pub const fn card(self, (column, row): Slot) -> Rect {
        let ((w, h), pitch) = self.zoom.metrics();
        self.area
            .centred(w, h)
            .shifted((column - self.middle.0) * pitch.0, (row - self.middle.1) * pitch.1)
    }
}

impl Automap {
    pub fn new(story: &Story, locale: Locale) -> Self {
        let book = story.book();
        let slots = layout::by_compass(&book.bundle().adventure, |id| story.has_visited(id));
        let mut places = BTreeMap::new();
        let mut links = Vec::new();
        for (&id, &slot) in &slots {
            let Some(location) = book.location(id) else { continue };
            let mut untried = Vec::new();
            for exit in
                location.exits.iter().filter(|exit| exit.destination != Destination::Nowhere)
            {
                if !story.used_exits(id).contains(exit.direction) {
                    untried.push(exit.direction);
                } else if let Destination::Location(to) = exit.destination {
                    links.extend(
                        slots.get(&to).into_iter().flat_map(|&to| [(slot, to), (to, slot)]),
                    );
                }
            }
            let name = book.place_name(id, locale).into_owned();
            places.insert(
                slot,
                Place { id, name, untried, is_dungeon: location.map.is_some(), links: Vec::new() },
            );
        }
        links.sort_unstable();
        links.dedup();
        for (from, to) in links {
            places.entry(from).and_modify(|place| place.links.push(to));
        }
        Self { places, here: slots.get(&story.location().id).copied().unwrap_or_default() }
    }

    /// Where the party is.
    pub const fn here(&self) -> Slot {
        self.here
    }

    /// A window that shows `slot`, and as much else as it can.
    pub fn window_on(&self, slot: Slot, area: Rect, zoom: Zoom) -> Window {
        let (_, pitch) = zoom.metrics();
        let middle = |at: i32, axis: fn(Slot) -> i32, reach: i32| {
            let (least, most) = self
                .slots()
                .map(axis)
                .fold((at, at), |(least, most), it| (least.min(it), most.max(it)));
            if most - least <= 2 * reach {
                (least + most).div_euclid(2)
            } else {
                at.clamp(least + reach, most - reach)
            }
        };
        let reach = ((area.w / pitch.0 - 1) / 2, (area.h / pitch.1 - 1) / 2);
        Window {
            area,
            zoom,
            middle: (middle(slot.0, |it| it.0, reach.0), middle(slot.1, |it| it.1, reach.1)),
        }
    }

    pub fn place(&self, slot: Slot) -> Option<&Place> {
        self.places.get(&slot)
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.places.keys().copied()
    }

    pub fn in_view(&self, window: Window) -> impl Iterator<Item = (Slot, &Place)> + Clone {
        let (_, pitch) = window.zoom.metrics();
        let (across, down) = (window.area.w / pitch.0 / 2 + 1, window.area.h / pitch.1 / 2 + 1);
        let (column, row) = window.middle;
        let columns = (column - across..=column + across)
            .map(move |column| (column, row - down)..=(column, row + down));
        columns.flat_map(|slots| self.places.range(slots)).map(|(&slot, place)| (slot, place))
    }

    /// Draws a little past the window's area, which the caller covers.
    pub fn draw(&self, canvas: &mut Canvas, window: Window, chosen: Slot) {
        for (slot, place) in self.in_view(window) {
            for &to in &place.links {
                let (from, onto) = (window.card(slot).centre(), window.card(to).centre());
                let adjacent = (to.0 - slot.0).abs() <= 1 && (to.1 - slot.1).abs() <= 1;
                if slot == chosen || to == chosen {
                    trail(canvas, from, onto, 1, Colour::TEAL, window.area);
                } else if slot < to || !window.area.contains(onto) {
                    let (gap, colour) =
                        if adjacent { (1, Colour::DIM) } else { (5, Colour::FAINT) };
                    trail(canvas, from, onto, gap, colour, window.area);
                }
            }
        }
        for (slot, place) in self.in_view(window) {
            let card = window.card(slot);
            place.draw_untried(canvas, card, window.zoom);
            canvas.fill(card, if slot == self.here { Colour::GOLD } else { Colour::SLATE });
            canvas.outline(card, if place.is_dungeon { Colour::RED } else { Colour::DIM });
            if slot == chosen {
                canvas.outline(card.inset(-2), Colour::TEAL);
            }
            if window.zoom == Zoom::Named {
                canvas.fill(card.inset(2), Colour::SLATE);
                let lines = canvas.font().wrap(&place.name, card.w - 6).len().clamp(1, 2) as i32;
                let colour = if slot == self.here { Colour::GOLD } else { Colour::PAPER };
                canvas.paragraph(
                    &place.name,
                    card.centred(card.w - 6, lines * LINE),
                    Align::Centre,
                    colour,
                );
            }
        }
    }
}

impl Place {
    /// A stub for each untried compass exit, and a mark along the top for each of the others.
    fn draw_untried(&self, canvas: &mut Canvas, card: Rect, zoom: Zoom) {
        let length = if zoom == Zoom::Named { 7 } else { 4 };
        let (x, y) = card.centre();
        let mut pen = card.x + 6;
        for direction in &self.untried {
            if let Some((dx, dy)) = direction.compass() {
                let from = (x + dx * card.w / 2, y + dy * card.h / 2);
                trail(
                    canvas,
                    from,
                    (from.0 + dx * length, from.1 + dy * length),
                    1,
                    Colour::GOLD,
                    card.inset(-12),
                );
            } else if zoom == Zoom::Named {
                let mark = match direction {
                    Direction::Up => "↑",
                    Direction::Down => "↓",
                    Direction::Enter => "»",
                    _ => "«",
                };
                pen = canvas.text(mark, pen, card.y - LINE + 1, Colour::GOLD) + 1;
            }
        }
    }
}

/// A line of dots, `gap` points apart, as far as it stays near `area`.
fn trail(
    canvas: &mut Canvas,
    from: (i32, i32),
    to: (i32, i32),
    gap: usize,
    colour: Colour,
    area: Rect,
) {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steps = dx.abs().max(dy.abs()).max(1);
    if gap == 1 && (dx == 0 || dy == 0) {
        return canvas.fill(
            Rect::new(from.0.min(to.0) - 1, from.1.min(to.1) - 1, dx.abs() + 2, dy.abs() + 2),
            colour,
        );
    }
    let along =
        |delta: i32, step: i32| (i64::from(delta) * i64::from(step) / i64::from(steps)) as i32;
    let dots =
        (0..=steps).step_by(gap).map(|step| (from.0 + along(dx, step), from.1 + along(dy, step)));
    for (x, y) in dots.take_while(|&dot| area.inset(-120).contains(dot)) {
        canvas.fill(Rect::new(x - 1, y - 1, 2, 2), colour);
    }
}
