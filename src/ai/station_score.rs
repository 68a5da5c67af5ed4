//! What a ship's station is worth: where she lies among her consorts, and beyond an enemy's mortar.

use super::rule_of_thumb::nearest_enemy;
use super::scorer::Scorer;
use super::view::CLOSING;
use crate::geometry::angle_between;
use crate::scenario::ShipId;
use std::f32::consts::FRAC_PI_2;

impl Scorer<'_> {
    /// An enemy who is outnumbered can turn away from ships that all lie on one side of her. The whole
    /// weight is for being a right angle or more round her from every consort that is near.
    pub fn surrounding(&self, id: ShipId) -> f32 {
        let view = self.view;
        if view.fleet.len() <= view.enemies().count() {
            return 0.0;
        }
        let Some(enemy) = nearest_enemy(self.end, self.scenario, id) else { return 0.0 };
        let offset = |ship| self.next_place(ship) - self.next_place(enemy);
        let is_near = |ship| offset(ship).length() < self.scenario.ship(ship).class.range + CLOSING;
        let consorts = view.fleet.iter().copied().filter(|&other| other != id && is_near(other));
        let least_angle =
            consorts.map(|other| angle_between(offset(id), offset(other)).abs()).reduce(f32::min);
        match least_angle {
            Some(angle) if is_near(id) => self.weights.surrounding * (angle / FRAC_PI_2).min(1.0),
            _ => 0.0,
        }
    }

    /// The charge for lying within the throw of a mortar that she cannot get at.
    pub fn shelling(&self, id: ShipId) -> f32 {
        if !self.view.cut_off.contains(&id) {
            return 0.0;
        }
        let mut deepest = 0.0_f32;
        for enemy in self.view.enemies() {
            if let Some(mortar) = self.scenario.ship(enemy).class.mortar {
                let safe = mortar.range + mortar.radius + CLOSING / 2.0;
                let distance = self.next_place(enemy).distance(self.next_place(id));
                deepest = deepest.max(1.0 - distance / safe);
            }
        }
        self.weights.under_the_mortar * deepest
    }
}
