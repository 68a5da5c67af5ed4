//! One ship's orders for one turn, as they are written in a map, an orders file or a record.

use crate::geometry::{Heading, Vec2};
use crate::rules::{Load, Sail};
use crate::text::json::is_default;
use serde::{Deserialize, Serialize};

/// One ship's new orders for one turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ShipOrderEntry {
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "Option<[f32; 2]>"))]
    pub sail_to: Option<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "Vec<[f32; 2]>"))]
    pub via: Vec<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "Option<f32>"))]
    pub steer: Option<Heading>,
    #[serde(skip_serializing_if = "is_default")]
    pub hold_course: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub fire: Option<FireEntry>,
    #[serde(skip_serializing_if = "is_default")]
    pub drop_keg: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub load: Option<Load>,
    #[serde(skip_serializing_if = "is_default")]
    pub sail: Option<Sail>,
    #[serde(skip_serializing_if = "is_default")]
    pub anchor: Option<bool>,
    #[serde(alias = "board", skip_serializing_if = "is_default")]
    pub grapple: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "Option<[f32; 2]>"))]
    pub mortar: Option<Vec2>,
}

/// What a file may order a ship's guns to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum FireEntry {
    Auto,
    Hold,
    At(#[cfg_attr(test, schemars(with = "[f32; 2]"))] Vec2),
}

impl ShipOrderEntry {
    /// Every place on the map that these orders name.
    pub fn points_mut(&mut self) -> impl Iterator<Item = &mut Vec2> {
        let aim = match &mut self.fire {
            Some(FireEntry::At(point)) => Some(point),
            _ => None,
        };
        self.via.iter_mut().chain(&mut self.sail_to).chain(&mut self.mortar).chain(aim)
    }

    /// Every id that these orders name.
    pub fn ids_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.target.iter_mut().chain(&mut self.grapple)
    }
}
