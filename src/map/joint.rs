//! Hinges and ropes: the links of a boom, or a buoy's mooring.

use crate::geometry::Vec2;
use crate::text::json::is_default;
use serde::{Deserialize, Serialize};

/// A joint as it is written. Its points are on the map, as things lie at the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct JointEntry {
    pub kind: JointKind,
    /// Two ids. Either may be `land`.
    pub between: [String; 2],
    /// A hinge's pin, or a rope's end on the first thing.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "Option<[f32; 2]>"))]
    pub at: Option<Vec2>,
    /// A rope's end on the second thing.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "Option<[f32; 2]>"))]
    pub to: Option<Vec2>,
    /// Metres of rope.
    #[serde(default, skip_serializing_if = "is_default")]
    pub length: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum JointKind {
    Hinge,
    Rope,
}
