//! What the players can see. In the dark that is only what is near a hero, with no wall between.
//! No rule depends on it.

use super::{CELL, Point, World};
use crate::model::{Light, Pos};

/// How far heroes see in this light, if there is a limit.
pub fn sight(light: Light) -> Option<i32> {
    (light < Light::DAY).then(|| {
        if light == Light::DARK { 5 * CELL / 2 } else { (4 + i32::from(light.0) * 3 / 2) * CELL }
    })
}

impl World {
    /// Whether this light lets some hero see into `pos`, wherever the camera is.
    pub fn is_seen(&self, pos: Pos, light: Light) -> bool {
        sight(light).is_none_or(|range| self.heroes().any(|hero| self.sees(hero.at, pos, range)))
    }

    pub fn sees(&self, eye: Point, pos: Pos, range: i32) -> bool {
        let centre = Point::centre_of(pos);
        if eye.distance_squared(centre) > (range + CELL).pow(2) {
            return false;
        }
        // Aiming just short of the cell's nearest point lights a wall's face even along a glancing line.
        let half = Point::new(1, 1) * (CELL / 2 + 1);
        let offset = eye.greatest(centre - half).least(centre + half) - eye;
        let steps = offset.gap(Point::default()) / (CELL / 4) + 1;
        let between = (1..steps).map(|step| {
            (eye + Point::new(offset.x * step / steps, offset.y * step / steps)).cell()
        });
        between.filter(|&cell| cell != pos).all(|cell| !self.terrain.cell(cell).is_wall())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::{Entry, Remains};
    use crate::model::{Map, at};

    #[test]
    fn a_lamp_lights_further_but_not_through_walls() {
        let world =
            World::enter(&Remains::fresh(Map::drawn("@...... ####### .......")), Entry::default());
        assert!(world.is_seen(at(1, 0), Light::DARK));
        assert!(!world.is_seen(at(6, 0), Light::DARK));
        assert!(world.is_seen(at(6, 0), Light::LAMP));
        assert!(world.is_seen(at(3, 1), Light::LAMP), "the wall itself is lit");
        assert!(!world.is_seen(at(1, 2), Light::LAMP));
        assert!(world.is_seen(at(1, 2), Light::DAY));
    }
}
