//! Why a chosen fleet cannot be had.

use crate::text::{Diagnostic, ValidationError};

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum FleetProblem {
    #[error("it is {0:.1} over the budget; raise that, or give up a ship")]
    OverBudget(f32),
    #[error("a fleet must have from 1 to {most} ships")]
    ShipCount { most: usize },
    #[error("a ship has room for {most} refits")]
    TooManyRefits { most: usize },
}

impl From<FleetProblem> for Diagnostic {
    fn from(problem: FleetProblem) -> Self {
        Self::new(format!("a fleet cannot sail: {problem}"))
    }
}

impl From<FleetProblem> for ValidationError {
    fn from(problem: FleetProblem) -> Self {
        Self::new(problem)
    }
}
