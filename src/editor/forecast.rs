//! Where things will drift and sail on the map that is being edited.

use crate::geometry::Vec2;
use crate::predict::{Cancel, Predictor, Slice};
use crate::scenario::Scenario;
use crate::sim::{Course, Snapshot, Stage, Tracks};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const TURNS_FORESEEN: usize = 8;

/// Where one ship is sent, just to see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialCourse {
    pub ship: String,
    pub to: Vec2,
    pub via: Vec<Vec2>,
}

/// The first turns, with no shot fired.
#[derive(Serialize, Deserialize)]
pub struct DriftForecast {
    /// The map without whatever has a problem.
    pub scenario: Arc<Scenario>,
    pub start: Snapshot,
    pub turns: Vec<Tracks>,
}

impl DriftForecast {
    pub(super) fn of(scenario: Scenario, trial: Option<TrialCourse>, cancel: &Cancel) -> Self {
        let start = Snapshot::start(&scenario);
        let stage = Stage::new(scenario);
        let mut orders = start.orders_to_hold_fire();
        if let Some(trial) = trial
            && let Ok(ship) = stage.scenario.find_ship(&trial.ship)
        {
            orders.set_course(ship, Course::SailTo { point: trial.to, via: trial.via });
        }
        let mut state = start.clone();
        let mut turns = Vec::new();
        for _ in 0..TURNS_FORESEEN {
            cancel.check();
            // The orders are given in the first turn, and stand after it.
            let orders = std::mem::take(&mut orders);
            let log = Predictor::new(&stage, &state, &orders).complete(Slice::WHOLE_TURN);
            state = log.end;
            turns.push(log.tracks);
        }
        Self { scenario: stage.scenario.clone(), start, turns }
    }
}
