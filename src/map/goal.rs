//! What wins a match, besides being the last fleet afloat.

use crate::geometry::Vec2;
use crate::text::json::is_default;
use serde::{Deserialize, Serialize};

/// A goal as it is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoalEntry {
    pub kind: GoalKind,
    #[serde(alias = "centre")]
    pub center: Vec2,
    pub radius: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ship: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoalKind {
    Hold,
    Reach,
}
