//! A map's layers, out of their groups, and which of them their names mark as walls.

use super::document::{Result, flag, name, optional};
use super::object::Point;
use crate::format::xml::Element;

/// What a name says that a layer is for, from the least like walls to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    #[default]
    Unknown,
    Floor,
    /// The likes of "Wall shadows", which count only if nothing is plainer.
    Trimming,
    Walls,
    /// Walls that are meant to be hidden.
    Collision,
}

impl Role {
    pub fn of(name: &str) -> Self {
        let name = name.to_lowercase();
        let has = |words: &str| words.split(' ').any(|word| name.contains(word));
        let letters: String = name.chars().filter(|it| it.is_alphabetic()).collect();
        let is_of_walls = letters.strip_prefix("wall").is_some_and(|rest| {
            rest.len() > 4 && !["s", "layer", "tile"].iter().any(|it| rest.starts_with(it))
        });
        let is_denied = name.split(|it: char| !it.is_alphabetic()).any(|it| it == "no")
            || letters.starts_with("non")
            || letters.starts_with("nocol");
        let role = if has("collision collide colisi col·lisi obstac obstác solid impassable") {
            Self::Collision
        } else if has("wall muro pared paret") {
            if is_of_walls { Self::Trimming } else { Self::Walls }
        } else if has("block barrier") {
            Self::Trimming
        } else if has("floor ground terrain grass suelo terra") {
            return Self::Floor;
        } else {
            return Self::Unknown;
        };
        match role {
            _ if is_denied => Self::Unknown,
            _ if has("shad sombra ombra deco") => Self::Trimming,
            role => role,
        }
    }
}

/// A layer of tiles or objects, with what its groups pass on to it.
#[derive(Clone, Copy)]
pub struct Layer<'e> {
    pub element: &'e Element<'e>,
    pub is_hidden: bool,
    pub offset: Point,
    pub role: Role,
    pub is_walls: bool,
}

impl Layer<'_> {
    pub fn has_tiles(&self) -> bool {
        self.element.is("layer")
    }
}

/// Every layer, lowest first. The walls are those that are `chosen` by their own name or a group's,
/// or with no choice those that are named as walls.
pub fn of<'e>(map: &'e Element<'e>, chosen: &[String]) -> Result<Vec<Layer<'e>>> {
    let (offset, role) = Default::default();
    let mut layers = Vec::new();
    let top = Layer { element: map, is_hidden: false, offset, role, is_walls: false };
    gather(top, chosen, &mut layers)?;
    let tests: [fn(&Layer) -> bool; 3] = [
        |it| it.role == Role::Collision || (it.role == Role::Walls && !it.is_hidden),
        |it| it.role == Role::Walls,
        |it| it.role == Role::Trimming && it.has_tiles(),
    ];
    if let Some(test) = tests.iter().find(|test| chosen.is_empty() && layers.iter().any(test)) {
        layers.iter_mut().for_each(|layer| layer.is_walls = test(layer));
    }
    Ok(layers)
}

fn gather<'e>(group: Layer<'e>, chosen: &[String], layers: &mut Vec<Layer<'e>>) -> Result<()> {
    let is_layer = |it: &&Element| ["layer", "objectgroup", "group"].iter().any(|tag| it.is(tag));
    for element in group.element.children.iter().filter(is_layer) {
        let shift = |axis| optional::<f64>(element, axis).map(Option::unwrap_or_default);
        let role = match Role::of(name(element)) {
            Role::Unknown => group.role.min(Role::Trimming),
            own => own,
        };
        let layer = Layer {
            element,
            is_hidden: group.is_hidden || flag(element, "visible") == Some(false),
            offset: [group.offset[0] + shift("offsetx")?, group.offset[1] + shift("offsety")?],
            role,
            is_walls: group.is_walls || chosen.iter().any(|it| is_called(element, it)),
        };
        if element.is("group") {
            gather(layer, chosen, layers)?;
        } else {
            layers.push(layer);
        }
    }
    Ok(())
}

pub fn is_called(layer: &Element, wanted: &str) -> bool {
    name(layer).trim().to_lowercase() == wanted.trim().to_lowercase()
}
