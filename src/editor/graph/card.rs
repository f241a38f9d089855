//! A card's shape and kind, and where its twelve ports are.

use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};

use crate::document::{Document, Node};
use crate::editor::widgets::{Glyph, colour};
use crate::model::{Card, Direction, EndingKind};

pub const SIZE: Vec2 = vec2(196.0, 84.0);

/// Dragged cards snap to this.
pub const SNAP: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardKind {
    Scene,
    Dungeon,
    Death,
    End,
    /// An exit leads to it, but nothing has its id.
    Missing,
}

impl CardKind {
    pub fn of(document: &Document, node: Node) -> Self {
        match node {
            Node::Location(id) => match document.location(id) {
                Some(location) if location.map.is_some() => Self::Dungeon,
                Some(_) => Self::Scene,
                None => Self::Missing,
            },
            Node::Ending(id) => match document.outline().ending(id).map(|ending| ending.kind) {
                Some(EndingKind::Death) => Self::Death,
                Some(EndingKind::End) => Self::End,
                None => Self::Missing,
            },
        }
    }

    pub const fn ink(self) -> Color32 {
        match self {
            Self::Scene => colour::BLUE,
            Self::Dungeon => colour::TEAL,
            Self::Death | Self::Missing => colour::BAD,
            Self::End => colour::GOLD,
        }
    }

    pub const fn glyph(self) -> Glyph {
        match self {
            Self::Scene => Glyph::Scene,
            Self::Dungeon => Glyph::Map,
            Self::Death => Glyph::Skull,
            Self::End => Glyph::Star,
            Self::Missing => Glyph::Warning,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Scene => tr!("scene"),
            Self::Dungeon => tr!("dungeon"),
            Self::Death => tr!("death"),
            Self::End => tr!("ending"),
            Self::Missing => tr!("missing"),
        }
    }

    pub const fn has_ports(self) -> bool {
        matches!(self, Self::Scene | Self::Dungeon)
    }
}

pub fn rect(middle: Pos2) -> Rect {
    Rect::from_center_size(middle, SIZE)
}

pub fn place(card: Card) -> Pos2 {
    pos2(card.x as f32, card.y as f32)
}

pub fn snapped(place: Pos2) -> Card {
    let snap = |n: f32| ((n / SNAP as f32).round() as i32).saturating_mul(SNAP);
    Card { x: snap(place.x), y: snap(place.y) }
}

pub fn port(middle: Pos2, direction: Direction) -> Pos2 {
    let share = match direction {
        Direction::Up => vec2(0.5, -1.0),
        Direction::Down => vec2(0.5, 1.0),
        Direction::Enter => vec2(1.0, 0.5),
        Direction::Exit => vec2(-1.0, 0.5),
        _ => direction.compass().map_or(Vec2::ZERO, |(x, y)| vec2(x as f32, y as f32)),
    };
    middle + share * SIZE / 2.0 + outwards(direction) * 4.0
}

/// The direction in which a link leaves a port.
pub fn outwards(direction: Direction) -> Vec2 {
    match direction {
        Direction::Up => Vec2::UP,
        Direction::Down => Vec2::DOWN,
        Direction::Enter => Vec2::RIGHT,
        Direction::Exit => Vec2::LEFT,
        _ => direction.compass().map_or(Vec2::ZERO, |(x, y)| vec2(x as f32, y as f32).normalized()),
    }
}

pub fn initials(direction: Direction) -> &'static str {
    let all = tr!("ports|N S E W NE NW SE SW in out up dn");
    all.split(' ').nth(direction.code() as usize - 1).unwrap_or_default()
}
