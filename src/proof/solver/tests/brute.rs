//! A second solver, as plain as can be, for the real one to agree with. It moves one cell at a time,
//! visits every state, and has its own copy of the rules, so it shares no fault with `Maze`.

use std::collections::{BTreeSet, HashMap};

use crate::model::{Cell, Map};

type Place = (i32, i32);

const SIDES: [Place; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// What a hero can stand on and stay.
const ROOM: &str = ".@k^~✿";

/// A block that has been pushed.
const SET: char = '#';

#[derive(Clone, PartialEq, Eq, Hash)]
struct Game {
    rows: Vec<Vec<char>>,
    hero: Place,
    keys: u32,
}

pub struct Truth {
    pub can_win: bool,
    pub can_get_stuck: bool,
    pub exits: BTreeSet<char>,
    pub cells: BTreeSet<Place>,
}

/// Everything about the top left `size` cells of `map`, in which `X` and `N` are the exits.
pub fn truth(map: &Map, size: (usize, usize), start: Place) -> Truth {
    let mut rows = vec![vec!['#'; size.0]; size.1];
    for (pos, cell) in map.cells().filter(|&(_, cell)| cell != Cell::Wall) {
        rows[pos.y() as usize][pos.x() as usize] = cell.glyph();
    }
    let mut first = Game { rows, hero: start, keys: 0 };
    first.stand_on(start);
    let mut games = vec![first.clone()];
    let mut numbers = HashMap::from([(first, 0)]);
    let mut leads_from = vec![Vec::new()];
    let (mut winners, mut exits, mut cells) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    let mut current = 0;
    while let Some(game) = games.get(current).cloned() {
        cells.insert(game.hero);
        for side in SIDES {
            let ahead = beside(game.hero, side);
            if "XNT".contains(game.at(ahead)) {
                cells.insert(ahead);
            }
            if "XN".contains(game.at(ahead)) {
                exits.insert(game.at(ahead));
                winners.push(current);
            } else if let Some(next) = game.after(side) {
                let number = *numbers.entry(next).or_insert_with_key(|next| {
                    games.push(next.clone());
                    leads_from.push(Vec::new());
                    games.len() - 1
                });
                leads_from[number].push(current);
            }
        }
        current += 1;
    }
    let mut wins = vec![false; games.len()];
    while let Some(winner) = winners.pop() {
        if !std::mem::replace(&mut wins[winner], true) {
            winners.extend(&leads_from[winner]);
        }
    }
    Truth { can_win: wins[0], can_get_stuck: wins.contains(&false), exits, cells }
}

impl Game {
    fn after(&self, side: Place) -> Option<Self> {
        let mut next = self.clone();
        let ahead = beside(self.hero, side);
        match self.at(ahead) {
            '#' | '=' | '-' | '♣' => return None,
            '≈' => next.put(self.wall_across(side)?, '.'),
            '%' => next.put(ahead, '.'),
            'D' => {
                next.keys = self.keys.checked_sub(1)?;
                next.open(ahead);
            }
            '0' if ".@✿".contains(self.at(beside(ahead, side))) => {
                next.put(ahead, '.');
                next.put(beside(ahead, side), SET);
            }
            '0' => return None,
            'T' => next.stand_on(self.landing(ahead).unwrap_or(ahead)),
            _ => next.stand_on(ahead),
        }
        Some(next)
    }

    fn wall_across(&self, side: Place) -> Option<Place> {
        let mut line = (1..=6).map(|far| beside(self.hero, (side.0 * far, side.1 * far)));
        let lets_by = |place| match self.at(place) {
            'T' => self.landing(place).is_none(),
            cell => cell == '≈' || ROOM.contains(cell),
        };
        line.find(|&place| !lets_by(place)).filter(|&place| self.at(place) == '%')
    }

    fn stand_on(&mut self, place: Place) {
        self.hero = place;
        let gone = match self.at(place) {
            'k' => {
                self.keys += 1;
                return self.put(place, '.');
            }
            '^' => "^=",
            '~' => "~-",
            _ => return,
        };
        self.rows.iter_mut().flatten().filter(|cell| gone.contains(**cell)).for_each(|c| *c = '.');
    }

    fn open(&mut self, door: Place) {
        if self.at(door) == 'D' {
            self.put(door, '.');
            SIDES.into_iter().for_each(|side| self.open(beside(door, side)));
        }
    }

    fn landing(&self, pad: Place) -> Option<Place> {
        let (width, height) = (self.rows[0].len() as i32, self.rows.len() as i32);
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let others = places.filter(|&place| place != pad && self.at(place) == 'T');
        let far = others.min_by_key(|(x, y)| (x - pad.0).pow(2) + (y - pad.1).pow(2))?;
        SIDES.map(|side| beside(far, side)).into_iter().find(|&at| ROOM.contains(self.at(at)))
    }

    fn at(&self, (x, y): Place) -> char {
        *self.rows.get(y as usize).and_then(|row| row.get(x as usize)).unwrap_or(&'#')
    }

    fn put(&mut self, (x, y): Place, cell: char) {
        self.rows[y as usize][x as usize] = cell;
    }
}

fn beside(place: Place, side: Place) -> Place {
    (place.0 + side.0, place.1 + side.1)
}
