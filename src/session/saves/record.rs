//! A saved game as JSON holds it, in saves and in replays. These types are the format: they name
//! things by id, code and glyph, and change only with its version.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::dungeon::{Class, Party, Player, Remains, Seat, stats};
use crate::model::rule::{Counter, Flag, MOST_COUNT};
use crate::model::{
    Cell, CellSet, Direction, ItemId, Light, LocationId, Map, Pos, SIZE, Text, TrapGroup, Upgrade,
};
use crate::session::snapshot::LeftDungeon;
use crate::session::{Figures, Save};
use crate::story::{Changes, Progress, Whereabouts};

/// A value that was read, or why it makes no sense.
pub type Checked<T> = Result<T, String>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GameRecord {
    location: u32,
    /// The location's name: a string, or an object of them by language.
    place: Value,
    came_from: Option<u32>,
    way_back: Option<u8>,
    cell: Option<[i32; 2]>,
    /// Each location's id, with the codes of the exits used.
    visited: Vec<(u32, Vec<u8>)>,
    carried: Vec<String>,
    dropped: Vec<(String, u32)>,
    put_out: Vec<String>,
    party: Vec<HeroRecord>,
    dungeons: Vec<DungeonRecord>,
    figures: FiguresRecord,
    /// Version 1 has none of this.
    #[serde(default)]
    rules: RulesRecord,
    /// Each dungeon's id, with the cells seen there: a number for each row, from its lowest bit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    explored: Vec<(u32, [u32; SIZE])>,
}

/// What rules have done.
#[derive(Default, Serialize, Deserialize)]
struct RulesRecord {
    flags: Vec<String>,
    counters: BTreeMap<String, u8>,
    /// Each item that they moved, with its location, or none if it is nowhere.
    moved: Vec<(String, Option<u32>)>,
    changes: Vec<ChangesRecord>,
    /// Each dungeon's id, with the name of an event that has happened there.
    happened: Vec<(u32, String)>,
}

#[derive(Serialize, Deserialize)]
struct ChangesRecord {
    location: u32,
    light: Option<u8>,
    picture: Option<String>,
    opened: Vec<u8>,
    weakened: bool,
}

#[derive(Serialize, Deserialize)]
pub struct HeroRecord {
    seat: usize,
    class: Class,
    health: u32,
    score: u32,
    potions: u8,
    upgrades: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct DungeonRecord {
    location: u32,
    /// The fingerprint of the author's map.
    map: u32,
    keys: u16,
    /// The maze in the text form.
    rows: Vec<String>,
    settled: Vec<[i32; 2]>,
    horde: Vec<([i32; 2], char)>,
    /// Version 1 has none.
    bounty: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct FiguresRecord {
    ticks: u64,
    moves: u64,
    deaths: u64,
    monsters: u64,
    generators: u64,
    treasures: u64,
}

impl GameRecord {
    pub fn of(save: &Save) -> Self {
        let Progress {
            here,
            came_from,
            way_back,
            visited,
            moved,
            put_out,
            flags,
            counters,
            changes,
            happened,
        } = &save.progress;
        let mut rules = RulesRecord {
            flags: flags.iter().map(|flag| flag.0.clone()).collect(),
            counters: counters.iter().map(|(counter, &count)| (counter.0.clone(), count)).collect(),
            moved: Vec::new(),
            changes: changes.iter().map(|(&id, changes)| ChangesRecord::of(id, changes)).collect(),
            happened: happened
                .iter()
                .map(|(id, event)| (id.0, <&str>::from(event).into()))
                .collect(),
        };
        let Figures { ticks, moves, deaths, monsters, generators, treasures } = save.figures;
        let (mut carried, mut dropped) = (Vec::new(), Vec::new());
        for (item, whereabouts) in moved {
            match whereabouts {
                Whereabouts::Carried => carried.push(item.0.clone()),
                Whereabouts::Dropped(place) => dropped.push((item.0.clone(), place.0)),
                Whereabouts::Placed(place) => rules.moved.push((item.0.clone(), Some(place.0))),
                Whereabouts::Nowhere => rules.moved.push((item.0.clone(), None)),
            }
        }
        let visited =
            visited.iter().map(|(id, ways)| (id.0, ways.iter().map(Direction::code).collect()));
        Self {
            location: here.0,
            place: match &save.place {
                Text::Plain(name) => name.as_str().into(),
                Text::ByLanguage(names) => names.iter().cloned().collect(),
            },
            came_from: came_from.map(|id| id.0),
            way_back: way_back.map(Direction::code),
            cell: save.cell.map(coordinates),
            visited: visited.collect(),
            carried,
            dropped,
            put_out: put_out.iter().map(|item| item.0.clone()).collect(),
            party: HeroRecord::of(&save.party),
            dungeons: save.dungeons.iter().map(|(&id, left)| DungeonRecord::of(id, left)).collect(),
            figures: FiguresRecord { ticks, moves, deaths, monsters, generators, treasures },
            rules,
            explored: save.explored.iter().map(|(id, cells)| (id.0, cells.rows())).collect(),
        }
    }

    pub fn read(self) -> Checked<Save> {
        let visited = self.visited.into_iter().map(|(id, codes)| {
            Ok((LocationId(id), codes.into_iter().map(direction).collect::<Checked<_>>()?))
        });
        let carried = self.carried.into_iter().map(|item| (ItemId(item), Whereabouts::Carried));
        let dropped = (self.dropped.into_iter())
            .map(|(item, place)| (ItemId(item), Whereabouts::Dropped(LocationId(place))));
        let RulesRecord { flags, counters, moved, changes, happened } = self.rules;
        let moved = moved.into_iter().map(|(item, place)| {
            (
                ItemId(item),
                place.map_or(Whereabouts::Nowhere, |id| Whereabouts::Placed(LocationId(id))),
            )
        });
        let counters = counters.into_iter().filter(|&(_, count)| count > 0);
        let happened = happened.into_iter().map(|(id, event)| {
            Ok((LocationId(id), event.parse().map_err(|_| format!("{event:?} isn't an event"))?))
        });
        let progress = Progress {
            here: LocationId(self.location),
            came_from: self.came_from.map(LocationId),
            way_back: self.way_back.map(direction).transpose()?,
            visited: visited.collect::<Checked<_>>()?,
            moved: carried.chain(dropped).chain(moved).collect(),
            flags: flags.into_iter().map(Flag).collect(),
            counters: counters
                .map(|(name, count)| (Counter(name), count.min(MOST_COUNT)))
                .collect(),
            changes: changes.into_iter().map(ChangesRecord::read).collect(),
            happened: happened.collect::<Checked<_>>()?,
            put_out: self.put_out.into_iter().map(ItemId).collect(),
        };
        let name = |name: &Value| name.as_str().unwrap_or_default().to_owned();
        let place = match &self.place {
            Value::Object(names) => {
                Text::ByLanguage(names.iter().map(|(code, it)| (code.clone(), name(it))).collect())
            }
            other => Text::Plain(name(other)),
        };
        let FiguresRecord { ticks, moves, deaths, monsters, generators, treasures } = self.figures;
        let explored = self.explored.into_iter();
        Ok(Save {
            explored: explored.map(|(id, rows)| (LocationId(id), CellSet::of_rows(rows))).collect(),
            progress,
            party: HeroRecord::read(&self.party)?,
            dungeons: self.dungeons.iter().map(DungeonRecord::read).collect::<Checked<_>>()?,
            cell: self.cell.map(cell_at).transpose()?,
            figures: Figures { ticks, moves, deaths, monsters, generators, treasures },
            place,
        })
    }
}

impl ChangesRecord {
    fn of(id: LocationId, changes: &Changes) -> Self {
        let Changes { light, picture, opened, is_weakened } = changes.clone();
        let opened = TrapGroup::ALL.into_iter().filter(|&group| opened[group as usize]);
        let (light, opened) = (light.map(|light| light.0), opened.map(TrapGroup::number).collect());
        Self { location: id.0, light, picture, opened, weakened: is_weakened }
    }

    fn read(self) -> (LocationId, Changes) {
        let Self { location, light, picture, opened, weakened } = self;
        let opened = TrapGroup::ALL.map(|group| opened.contains(&group.number()));
        (
            LocationId(location),
            Changes { light: light.map(Light), picture, opened, is_weakened: weakened },
        )
    }
}

impl HeroRecord {
    pub fn of(party: &Party) -> Vec<Self> {
        let record = |(seat, player): (Seat, &Player)| {
            let &Player { class, health, score, potions, .. } = player;
            let found = Upgrade::ALL.into_iter().filter(|&upgrade| player.has(upgrade));
            let upgrades = found.map(|upgrade| upgrade.name().to_owned()).collect();
            Self { seat: seat.index(), class, health, score, potions, upgrades }
        };
        party.players().map(record).collect()
    }

    /// Health and potions are cut down to what today's rules allow.
    pub fn read(records: &[Self]) -> Checked<Party> {
        let mut party = Party([None; 4]);
        for record in records {
            let mut player = Player {
                health: record.health.min(stats::MOST_HEALTH),
                score: record.score,
                potions: record.potions.min(stats::POCKETS),
                ..Player::new(record.class)
            };
            for upgrade in Upgrade::ALL {
                player.upgrades[upgrade as usize] =
                    record.upgrades.iter().any(|it| it == upgrade.name());
            }
            party.0[seat(record.seat)?.index()] = Some(player);
        }
        let lives = party.players().any(|(_, player)| player.is_alive());
        lives.then_some(party).ok_or_else(|| "it has no living hero".to_owned())
    }
}

impl DungeonRecord {
    fn of(id: LocationId, left: &LeftDungeon) -> Self {
        let Remains { map, settled, keys, horde } = &left.remains;
        let glyphs: Vec<char> = map.cells().map(|(_, cell)| cell.glyph()).collect();
        Self {
            location: id.0,
            map: left.fingerprint,
            keys: *keys,
            bounty: left.bounty,
            rows: glyphs.chunks(SIZE).map(String::from_iter).collect(),
            settled: settled.iter().map(coordinates).collect(),
            horde: horde.iter().map(|&(pos, cell)| (coordinates(pos), cell.glyph())).collect(),
        }
    }

    fn read(&self) -> Checked<(LocationId, LeftDungeon)> {
        if self.rows.len() != SIZE || self.rows.iter().any(|row| row.chars().count() != SIZE) {
            return Err(format!("dungeon {} isn't {SIZE} by {SIZE} cells", self.location));
        }
        let mut map = Map::filled(Cell::Wall);
        for (pos, glyph) in Pos::all().zip(self.rows.iter().flat_map(|row| row.chars())) {
            map.set(pos, spelled(glyph)?);
        }
        let horde = self.horde.iter().map(|&(at, glyph)| Ok((cell_at(at)?, spelled(glyph)?)));
        let remains = Remains {
            map,
            settled: self.settled.iter().copied().map(cell_at).collect::<Checked<_>>()?,
            keys: self.keys,
            horde: horde.collect::<Checked<_>>()?,
        };
        Ok((LocationId(self.location), LeftDungeon::new(self.map, remains, self.bounty)))
    }
}

pub const fn coordinates(pos: Pos) -> [i32; 2] {
    [pos.x(), pos.y()]
}

pub fn cell_at([x, y]: [i32; 2]) -> Checked<Pos> {
    Pos::new(x, y).ok_or_else(|| format!("({x}, {y}) is off the map"))
}

pub fn direction(code: u8) -> Checked<Direction> {
    Direction::from_code(code).ok_or_else(|| format!("{code} isn't a direction"))
}

pub fn seat(index: usize) -> Checked<Seat> {
    Seat::ALL.get(index).copied().ok_or_else(|| format!("there is no seat {index}"))
}

fn spelled(glyph: char) -> Checked<Cell> {
    Cell::from_glyph(glyph).ok_or_else(|| format!("{glyph:?} isn't a cell"))
}
