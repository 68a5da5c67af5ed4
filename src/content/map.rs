//! The map file, as it is written. [`Scenario`](super::Scenario) is its checked form.

use super::class::ClassEntry;
use super::json::{Document, is_default};
use super::{Result, Warnings};
use crate::geometry::{Heading, Vec2};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapFile {
    #[serde(default = "first_format")]
    pub format: u32,
    #[serde(default)]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    /// Where the map's data came from, and on what terms.
    #[serde(default, skip_serializing_if = "is_default")]
    pub credit: String,
    pub size: Vec2,
    #[serde(default)]
    pub wind: Wind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub classes: IndexMap<String, ClassEntry>,
    pub ships: Vec<ShipEntry>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub islands: Vec<Island>,
}

impl MapFile {
    pub const FORMAT: u32 = 1;

    pub fn read(document: &Document, warnings: &mut Warnings) -> Result<Self> {
        document.require_format("map", Self::FORMAT)?;
        document.read(warnings)
    }
}

fn first_format() -> u32 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wind {
    #[serde(rename = "from_deg")]
    pub from: Heading,
    /// Metres a second.
    pub speed: f32,
}

impl Wind {
    /// The unit vector along which the air moves.
    pub fn downwind(self) -> Vec2 {
        -self.from.direction()
    }
}

impl Default for Wind {
    fn default() -> Self {
        Self { from: Heading::default(), speed: 8.0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Island {
    pub outline: Vec<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub holes: Vec<Vec<Vec2>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShipEntry {
    pub id: String,
    pub team: String,
    pub class: String,
    pub position: Vec2,
    #[serde(default, rename = "heading_deg")]
    pub heading: Heading,
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity: Vec2,
}
