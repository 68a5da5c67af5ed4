//! What wins a match, besides being the last fleet afloat.

use crate::geometry::Vec2;
use crate::text::json::is_default;
use serde::{Deserialize, Serialize};

/// A goal as it is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GoalEntry {
    pub kind: GoalKind,
    /// The middle of a zone to hold or to reach.
    #[serde(default, alias = "centre", skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "Option<[f32; 2]>"))]
    pub center: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: Option<f32>,
    /// How many turns a zone must be held for, or a team must survive.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: Option<u32>,
    /// The team whose goal it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Option<String>,
    /// The only ship that can reach the zone, or the one to wreck or to capture.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ship: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum GoalKind {
    Hold,
    Reach,
    Wreck,
    Capture,
    Survive,
}
