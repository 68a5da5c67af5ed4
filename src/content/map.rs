//! The map file, as it is written. [`Scenario`](super::Scenario) is its checked form.

use super::body::BodyEntry;
use super::class::ClassEntry;
use super::diagnostic::{Result, ValidationError, Warnings};
use super::goal::GoalEntry;
use super::joint::JointEntry;
use super::json::{Document, Node, is_default};
use super::limits::{self, within};
use super::material::Material;
use super::mission::Mission;
use super::ship::ShipEntry;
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
    pub goal: Option<GoalEntry>,
    /// After this turn, the fleet that is ahead on points wins.
    #[serde(default = "usual_turn_limit")]
    pub turn_limit: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mission: Option<Mission>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub classes: IndexMap<String, ClassEntry>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub materials: IndexMap<String, Material>,
    /// A `.set` file beside the map.
    #[serde(default, skip_serializing_if = "is_default")]
    pub colliders: Option<String>,
    /// With none, two fleets are placed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ships: Vec<ShipEntry>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub islands: Vec<Island>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bodies: Vec<BodyEntry>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub joints: Vec<JointEntry>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub labels: Vec<Label>,
}

impl MapFile {
    pub const FORMAT: u32 = 1;

    pub fn open_sea(name: String, size: Vec2) -> Self {
        let empty = serde_json::json!({"name": name, "size": [1, 1]});
        Self { size, ..serde_json::from_value(empty).expect("every other key has a default") }
    }

    /// As a file, with one line for each ship, island and body.
    pub fn to_json(&self) -> String {
        let text = serde_json::to_string(self).expect("a map is plain data");
        let entry = |(key, value): (Node<'_>, Node<'_>)| {
            let items: Vec<_> = value
                .items()
                .filter(|item| value.is_list() && item.is_object())
                .map(|item| item.text)
                .collect();
            match &items[..] {
                [] => format!("  {}: {}", key.text, value.text),
                _ => format!("  {}: [\n    {}\n  ]", key.text, items.join(",\n    ")),
            }
        };
        format!(
            "{{\n{}\n}}\n",
            Node::root(&text).entries().map(entry).collect::<Vec<_>>().join(",\n")
        )
    }

    pub fn read(document: &Document, warnings: &mut Warnings) -> Result<Self> {
        document.require_format("map", Self::FORMAT)?;
        document.read(warnings)
    }

    pub(super) fn check_limits(&self) -> Result<(), ValidationError> {
        let size = |cause: String| Err(ValidationError::new(cause).under("size"));
        if self.size.max_element() > limits::MAP_SIDE {
            let limit = limits::MAP_SIDE / 1000.0;
            return size(format!("the size {} is past the limit of {limit} km a side", self.size));
        }
        if self.size.min_element() < 1.0 {
            return size(format!("the size {} must be at least 1 m a side", self.size));
        }
        within("speed", self.wind.speed, 0.0..=100.0).map_err(|f| f.of("wind").under("wind"))?;
        within("turn_limit", self.turn_limit as f32, 1.0..=limits::TURNS as f32)?;
        let mut marks =
            self.mission.iter().flat_map(|mission| &mission.steps).flat_map(|step| step.at);
        marks
            .try_for_each(limits::check_point)
            .map_err(|error| error.under("steps").under("mission"))?;
        for (key, count, limit) in [
            ("ships", self.ships.len(), limits::SHIPS),
            ("bodies", self.bodies.len(), limits::BODIES),
            ("joints", self.joints.len(), limits::JOINTS),
        ] {
            limits::at_most(count, limit, key).map_err(|error| error.under(key))?;
        }
        let shores =
            self.islands.iter().flat_map(|island| island.holes.iter().chain([&island.outline]));
        let polygons =
            self.bodies.iter().flat_map(|body| &body.shapes).flat_map(|shape| &shape.polygon);
        limits::at_most(
            shores.chain(polygons).map(Vec::len).sum(),
            limits::OUTLINE_POINTS,
            "outline points",
        )
        .map_err(|error| error.under("islands"))
    }
}

fn usual_turn_limit() -> u32 {
    60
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub material: Option<String>,
    /// Metres above the water; without it the land stops any shot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: Option<f32>,
}

/// Words written on the chart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub text: String,
    pub position: Vec2,
}
