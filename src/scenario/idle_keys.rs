//! Keys of a ship that are allowed, but will do nothing.

use super::compiled::Scenario;
use crate::geometry::Vec2;
use crate::map::{Opponent, ShipEntry, ShipOrderEntry};
use crate::text::defect::{Defect, ProblemSubject};
use crate::text::{ValidationError, names};

impl Scenario {
    /// A warning for each such key, with a path that leads into the map.
    pub fn idle_keys(&self) -> Vec<ValidationError> {
        let mut warnings = Vec::new();
        for (place, ship) in self.map.ships.iter().enumerate() {
            let mut warn = |key: &str, defect: Defect| {
                let subject = ProblemSubject::Ship(ship.id.clone());
                let warning = ValidationError::from(defect).about(&subject);
                warnings.push(warning.under(key).under(place).under("ships"));
            };
            if ship.anchored && (ship.under_way || ship.velocity != Vec2::ZERO) {
                warn("anchored", Defect::AnchoredAndMoving);
            }
            if let Some(defect) = self.why_orders_are_idle(ship) {
                warn("orders", defect);
            }
        }
        warnings
    }

    fn why_orders_are_idle(&self, ship: &ShipEntry) -> Option<Defect> {
        if ship.orders.is_empty() {
            return None;
        }
        let opponent = self.map.mission.as_ref().map(|mission| mission.opponent);
        if opponent != Some(Opponent::Steady) || names::same(&ship.team, &self.map.ships[0].team) {
            return Some(Defect::OrdersNeverGiven);
        }
        let arrives = ship.arrives?;
        let mut too_early = ship.orders.iter().take(arrives.saturating_sub(1) as usize);
        let has_any = too_early.any(|entry| *entry != ShipOrderEntry::default());
        has_any.then_some(Defect::OrdersBeforeArrival { arrives })
    }
}
