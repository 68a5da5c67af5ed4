//! What wins a match, besides being the last fleet afloat.

use crate::geometry::Vec2;
use crate::text::json::is_default;
use serde::{Deserialize, Serialize};

/// A goal as it is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GoalEntry {
    pub kind: GoalKind,
    #[serde(alias = "centre")]
    #[cfg_attr(test, schemars(with = "[f32; 2]"))]
    pub center: Vec2,
    pub radius: f32,
    /// How many turns it must be held for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: Option<u32>,
    /// The only team that can reach it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Option<String>,
    /// The only ship that can reach it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ship: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum GoalKind {
    Hold,
    Reach,
}
