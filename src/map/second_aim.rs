//! Something more for the first team to do, which decides no match.

use crate::text::json::is_default;
use serde::{Deserialize, Serialize};

/// A second aim for the first team. In a mission it earns the third star.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SecondAimEntry {
    pub kind: AimKind,
    /// The ship that it is about. Without one, a mishap may befall any enemy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ship: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum AimKind {
    /// One of our ships or forts is still ours, and in the fight, at the end.
    Protect,
    /// An enemy ship is ours, and in the fight, at the end.
    Capture,
    /// An enemy ship or fort is wrecked, or is ours at the end.
    Wreck,
    /// Two enemy ships foul each other.
    Foul,
    /// An enemy ship is harmed by her own side's shot, shell or keg.
    FriendlyFire,
    /// An enemy ship is harmed by running into land or a static body.
    Aground,
}

impl AimKind {
    /// Whether an aim of this kind must name its ship.
    pub fn needs_ship(self) -> bool {
        matches!(self, Self::Protect | Self::Capture | Self::Wreck)
    }
}
