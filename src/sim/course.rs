//! Where a ship is told to go, and the grid to which orders are rounded.

use crate::geometry::{Heading, Vec2};
use crate::text::{Check, Checked, limits};
use serde::{Deserialize, Serialize};

/// Points are rounded to eighths of a metre and headings to eighths of a degree, so that an order
/// is the same whether it was clicked, typed or sent.
pub const STEPS_PER_UNIT: f32 = 8.0;

/// Where a ship is to go. It stands until it is replaced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Course {
    /// She sails straight through each waypoint in turn, to stop at the point.
    SailTo { point: Vec2, via: Vec<Vec2> },
    /// She sails on along a heading, as fast as the wind allows.
    Steer(Heading),
    /// She keeps the heading and speed that she has when each turn begins.
    Hold,
}

impl Course {
    pub fn sail_to(point: Vec2) -> Self {
        Self::SailTo { point, via: Vec::new() }
    }

    /// The stops are the waypoints and then the mark. Only `SailTo` has any.
    pub fn stops(&self) -> Vec<Vec2> {
        let Self::SailTo { point, via } = self else { return Vec::new() };
        via.iter().chain([point]).copied().collect()
    }

    pub fn check(&self) -> Checked {
        let Self::SailTo { point, via } = self else { return Ok(()) };
        limits::check_point(*point).under("sail_to")?;
        limits::at_most(via.len(), limits::WAYPOINTS, "waypoints").under("via")?;
        for &waypoint in via {
            limits::check_point(waypoint).under("via")?;
        }
        Ok(())
    }

    pub(super) fn rounded(self) -> Self {
        match self {
            Self::SailTo { point, via } => {
                Self::SailTo { point: on_grid(point), via: via.into_iter().map(on_grid).collect() }
            }
            Self::Steer(heading) => Self::Steer(Heading::from_degrees(round(heading.degrees()))),
            Self::Hold => Self::Hold,
        }
    }
}

/// Adding zero turns -0 into 0, so that equal orders have equal bits.
fn round(value: f32) -> f32 {
    (value * STEPS_PER_UNIT).round() / STEPS_PER_UNIT + 0.0
}

pub(super) fn on_grid(point: Vec2) -> Vec2 {
    point.map(round)
}
