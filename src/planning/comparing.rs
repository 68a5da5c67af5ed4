//! What the last order changed in the forecast, and what one that is pointed at would change.

use super::planner::Planner;
use crate::predict::{Change, Forecast, Fortunes};
use crate::sim::Orders;

#[derive(Default)]
pub struct ChangeTracker {
    /// The orders that were last settled and forecast, and what comes of them.
    settled: Option<(Orders, Fortunes)>,
    /// What those orders changed. It is told until the next order, or until it is dismissed.
    last_changes: Vec<Change>,
}

/// Differences in the forecast, the greatest first.
#[derive(Default)]
pub struct Changes {
    pub list: Vec<Change>,
    /// Whether they come of an order that is only pointed at.
    pub is_trial: bool,
}

impl ChangeTracker {
    /// Takes note of the plan, once it is settled and its forecast is whole.
    pub fn follow(&mut self, planner: &Planner) {
        let is_settled = planner.tried.is_none() && !planner.has_unsettled_changes();
        let Some(forecast) = planner.whole_forecast() else { return };
        let orders = planner.planned();
        let is_known = self.settled.as_ref().is_some_and(|(known, _)| *known == orders);
        if !is_settled || is_known || planner.preview.is_crowded() {
            return;
        }
        let fortunes = fortunes(forecast, planner);
        if let Some((_, before)) = &self.settled {
            self.last_changes = fortunes.changes_from(before);
        }
        self.settled = Some((orders, fortunes));
    }

    /// Stops telling what the last order changed, since the player has turned to another ship.
    pub fn dismiss(&mut self) {
        self.last_changes.clear();
    }

    /// `hovered` is the forecast for a course that is pointed at.
    pub fn changes(&self, planner: &Planner, hovered: Option<&Forecast>) -> Changes {
        let (Some((orders, settled)), Some(shown)) = (&self.settled, planner.preview.forecast())
        else {
            return Changes::default();
        };
        let against_settled = |forecast| fortunes(forecast, planner).changes_from(settled);
        if let Some(hovered) = hovered {
            Changes { list: against_settled(hovered), is_trial: true }
        } else if planner.tried.is_some() || *orders != planner.planned() {
            Changes { list: against_settled(shown), is_trial: planner.tried.is_some() }
        } else {
            Changes { list: self.last_changes.clone(), is_trial: false }
        }
    }
}

fn fortunes(forecast: &Forecast, planner: &Planner) -> Fortunes {
    Fortunes::of(forecast, &planner.seen, &planner.stage.scenario)
}
