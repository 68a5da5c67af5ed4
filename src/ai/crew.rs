//! All the computer's teams in one match.

use super::Level;
use crate::content::TeamId;
use crate::predict::Job;
use crate::sim::{Orders, Snapshot, Stage};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Crew {
    pub captains: Vec<(TeamId, Level)>,
    pub seed: u64,
}

impl Crew {
    pub fn commands(&self, team: TeamId) -> bool {
        self.captains.iter().any(|&(commanded, _)| commanded == team)
    }

    pub fn orders(&self, stage: &Arc<Stage>, snapshot: &Snapshot) -> Orders {
        let mut orders = Orders::default();
        for &(team, level) in &self.captains {
            orders.merge(super::orders(stage, snapshot, team, level, self.seed));
        }
        orders
    }

    /// Starts on the orders in the background.
    pub fn think(&self, stage: &Arc<Stage>, snapshot: &Snapshot) -> Job<Orders> {
        let (crew, stage, snapshot) = (self.clone(), stage.clone(), snapshot.clone());
        Job::start(move || crew.orders(&stage, &snapshot))
    }
}
