//! What a ship's station is worth: where she lies among her consorts, and beyond an enemy's mortar.

use super::rule_of_thumb::nearest_enemy;
use super::scorer::Scorer;
use super::view::{CLOSING, TeamView};
use crate::geometry::{Heading, Vec2, angle_between};
use crate::scenario::ShipId;

/// The degrees between neighbours round an enemy, and the most that all of them span.
const SPACING: f32 = 55.0;
const WIDEST: f32 = 150.0;
/// A ship's distance from a mortar is taken so many metres ahead of her, so that turning away counts.
const AHEAD: f32 = 50.0;

impl TeamView<'_> {
    /// Her nearest enemy, and the side of her from which she should come. The ships that share that
    /// enemy fan out in the order in which they lie, so that none has to cross another's bow.
    fn station(&self, id: ShipId) -> Option<(ShipId, Heading)> {
        let nearest = |ship| nearest_enemy(&self.now, self.scenario(), ship);
        let enemy = nearest(id)?;
        let place = |ship| self.now.ship(ship).motion.position;
        let side = |ship| (place(ship) - place(enemy)).normalize_or_zero();
        let pack: Vec<_> =
            self.fleet.iter().copied().filter(|&ship| nearest(ship) == Some(enemy)).collect();
        if pack.len() < 2 {
            return None;
        }
        let middle: Vec2 = pack.iter().map(|&ship| side(ship)).sum();
        let angle = |ship| angle_between(middle, side(ship));
        let rank = pack.iter().filter(|&&ship| angle(ship) < angle(id)).count() as f32;
        let gaps = (pack.len() - 1) as f32;
        let degrees = (rank - gaps / 2.0) * SPACING.min(WIDEST / gaps);
        Some((enemy, Heading::along(middle).turned(degrees)))
    }
}

impl Scorer<'_> {
    /// An enemy can turn away from ships that all come from one side. This is the charge for being off
    /// her station, for each radian round that enemy.
    pub fn off_station(&self, id: ShipId) -> f32 {
        if self.weights.surrounding == 0.0 {
            return 0.0;
        }
        let Some((enemy, side)) = self.view.station(id) else { return 0.0 };
        let offset = self.next_place(id) - self.next_place(enemy);
        // Close in, her guns matter more than her station.
        let range = self.scenario.ship(id).class.range;
        let share = (offset.length() / range).min(2.0);
        self.weights.surrounding * share * angle_between(offset, side.direction()).abs()
    }

    /// The charge for lying within the throw of a mortar that she cannot get at.
    pub fn shelling(&self, id: ShipId) -> f32 {
        if !self.view.cut_off.contains(&id) {
            return 0.0;
        }
        let mut deepest = 0.0_f32;
        for enemy in self.view.enemies() {
            if let Some(mortar) = self.scenario.ship(enemy).class.mortar {
                let safe = mortar.range + mortar.radius + CLOSING;
                let ahead =
                    self.next_place(id) + self.end.ship(id).motion.heading.direction() * AHEAD;
                let distance = self.next_place(enemy).distance(ahead);
                deepest = deepest.max(1.0 - distance / safe);
            }
        }
        self.weights.under_the_mortar * deepest
    }
}
