//! The map file, with its ships, islands and labels.

use super::body::BodyEntry;
use super::captain::NamedCaptain;
use super::goal::GoalEntry;
use super::joint::JointEntry;
use super::migrations::rename_former_actions;
use super::mission::Mission;
use super::orders::ShipOrderEntry;
use super::second_aim::SecondAimEntry;
use super::wind::Weather;
use crate::geometry::{Bounds, Heading, Region, Vec2, outline};
use crate::rules::{ClassEntry, Design, Filter, Material};
use crate::text::defect::{Defect, Field, ProblemSubject};
use crate::text::json::{Format, Migration, Node, is_default};
use crate::text::limits::{self, field_within};
use crate::text::{Check, Checked, Problems, require};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// Land that is cut to a map runs on for so many metres past its edge.
pub const LAND_MARGIN: f32 = 10.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct MapFile {
    #[serde(default = "newest_format")]
    pub format: u32,
    #[serde(default)]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    /// Where the map's data came from, and on what terms.
    #[serde(default, skip_serializing_if = "is_default")]
    pub credit: String,
    /// Its width and height, in metres.
    #[cfg_attr(test, schemars(with = "[f32; 2]"))]
    pub size: Vec2,
    /// The west, south, east and north edges of a real coast, in degrees, between which the map is
    /// in Mercator's projection.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frame_deg: Option<[f64; 4]>,
    #[serde(default)]
    pub wind: Weather,
    #[serde(default, skip_serializing_if = "is_default")]
    pub goal: Option<GoalEntry>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub second_aim: Option<SecondAimEntry>,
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
    /// The text of that file, for a map that travels alone. No file is then read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub colliders_text: Option<String>,
    /// If there are no ships, two fleets are placed.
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
    /// The editor lists the sides here, the player's first, while one of them has no ships to tell
    /// of it.
    #[serde(default, rename = "_editor_sides", skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(skip))]
    pub listed_sides: Vec<String>,
}

impl MapFile {
    pub const FORMAT: Format = Format {
        noun: "map",
        migrations: &[Migration {
            at: &["mission"],
            apply: rename_former_actions,
            raises_version: false,
        }],
    };

    pub fn open_sea(name: String, size: Vec2) -> Self {
        let empty = serde_json::json!({"name": name, "size": [1, 1]});
        Self { size, ..serde_json::from_value(empty).expect("every other key has a default") }
    }

    /// Lets its ships be of that class.
    pub fn add_design(&mut self, design: &Design) {
        self.classes.insert(design.name.clone(), design.class.clone());
        self.materials.extend(design.materials.clone());
    }

    /// The text of its file, with one line for each ship, island and body.
    pub fn to_json(&self) -> String {
        Self::lay_out(&serde_json::to_string(self).expect("a map is plain data"))
    }

    /// Breaks a map's compact JSON into lines. It may have keys that are no part of the format.
    pub fn lay_out(text: &str) -> String {
        let mut lines = Vec::new();
        for (key, value) in Node::root(text).entries() {
            if value.is_list() && value.items().any(Node::is_object) {
                let items: Vec<_> = value.items().map(|item| item.text).collect();
                lines.push(format!("  {}: [\n    {}\n  ]", key.text, items.join(",\n    ")));
            } else {
                lines.push(format!("  {}: {}", key.text, value.text));
            }
        }
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }

    /// Swaps land and water. The new land is all of the usual material.
    pub fn invert(&mut self) -> Checked {
        self.check_size().under("size")?;
        self.check_counts()?;
        for &point in self.islands.iter().flat_map(Island::rings).flatten() {
            limits::check_point(point).under("islands")?;
        }
        limits::check_crossings(self.islands.iter().flat_map(Island::rings)).under("islands")?;
        let land: Vec<_> = self.islands.iter().flat_map(Island::regions).collect();
        self.islands = Island::default().shaped(Region::outside(&land, Bounds::of_size(self.size)));
        Ok(())
    }

    pub fn check_size(&self) -> Checked {
        require(self.size.max_element() <= limits::MAP_SIDE, Defect::MapTooLarge(self.size))?;
        require(self.size.min_element() >= 1.0, Defect::MapTooSmall(self.size))
    }

    /// Checks the values that refer to nothing else.
    pub fn check_values(&self) -> Checked {
        let mut problems = Problems::default();
        problems.note(self.check_size().under("size"));
        problems.note(self.wind.check().about(&ProblemSubject::Wind).under("wind"));
        let turn_limits = 1.0..=limits::TURNS as f32;
        problems.note(field_within(Field::TurnLimit, self.turn_limit as f32, turn_limits));
        for (index, ship) in self.ships.iter().enumerate() {
            if let Some(turn) = ship.arrives {
                let in_time = 1.0..=self.turn_limit.max(1) as f32;
                let check = field_within(Field::Arrival, turn as f32, in_time);
                let check = check.about(&ProblemSubject::Ship(ship.id.clone()));
                problems.note(check.under(index).under("ships"));
            }
        }
        let steps = self.mission.iter().flat_map(|mission| &mission.steps);
        for (index, step) in steps.enumerate() {
            let check = step.check().about(&ProblemSubject::MissionStep(index));
            problems.note(check.under(index).under("steps").under("mission"));
        }
        problems.finish()
    }

    /// Refuses a map that is too large to look at any further.
    pub fn check_counts(&self) -> Checked {
        for (key, count, limit) in [
            ("ships", self.ships.len(), limits::SHIPS),
            ("bodies", self.bodies.len(), limits::BODIES),
            ("joints", self.joints.len(), limits::JOINTS),
        ] {
            limits::at_most(count, limit, key).under(key)?;
        }
        let shores = self.islands.iter().flat_map(Island::rings);
        let polygons =
            self.bodies.iter().flat_map(|body| &body.shapes).flat_map(|shape| &shape.polygon);
        let is_large_and_concave = |ring: &&Vec<Vec2>| {
            ring.len() > limits::SMALL_POLYGON_POINTS && !outline::is_convex(&outline::tidied(ring))
        };
        let concave_points = polygons.clone().filter(is_large_and_concave).map(Vec::len).sum();
        let what = "points in bodies' large concave polygons";
        limits::at_most(concave_points, limits::CONCAVE_POINTS, what).under("bodies")?;
        let all_points = shores.chain(polygons).map(Vec::len).sum();
        limits::at_most(all_points, limits::OUTLINE_POINTS, "outline points").under("islands")
    }
}

fn usual_turn_limit() -> u32 {
    60
}

fn newest_format() -> u32 {
    MapFile::FORMAT.version()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Island {
    #[cfg_attr(test, schemars(with = "Vec<[f32; 2]>"))]
    pub outline: Vec<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "Vec<Vec<[f32; 2]>>"))]
    pub holes: Vec<Vec<Vec2>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub material: Option<String>,
    /// Metres above the water; without it the land stops any shot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: Option<f32>,
}

impl Island {
    /// The outline, then the holes.
    pub fn rings(&self) -> impl Iterator<Item = &Vec<Vec2>> {
        std::iter::once(&self.outline).chain(&self.holes)
    }

    pub fn rings_mut(&mut self) -> impl Iterator<Item = &mut Vec<Vec2>> {
        std::iter::once(&mut self.outline).chain(&mut self.holes)
    }

    pub fn regions(&self) -> Vec<Region> {
        Region::inside(&self.outline).without(&self.holes)
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.bounds().contains(point)
            && outline::encloses(self.rings().flat_map(|ring| outline::edges(ring)), point)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.outline.iter().copied())
    }

    /// Islands of this one's material and height.
    pub fn shaped(&self, regions: Vec<Region>) -> Vec<Self> {
        let island = |Region { outline, holes }| Self { outline, holes, ..self.clone() };
        regions.into_iter().map(island).collect()
    }
}

/// Words written on the chart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Label {
    pub text: String,
    /// Metres east and south of the map's north-west corner.
    #[cfg_attr(test, schemars(with = "[f32; 2]"))]
    pub position: Vec2,
    /// Houses are drawn on the land within so many metres. They have no effect on the battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub town_radius: f32,
}

impl Label {
    /// Words alone, with no town.
    pub fn new(text: String, position: Vec2) -> Self {
        Self { text, position, town_radius: 0.0 }
    }
}

/// A ship as she is written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ShipEntry {
    pub id: String,
    /// Teams are in the order of their first mention.
    pub team: String,
    /// `gunboat`, `sloop`, `ketch`, `brig`, `frigate`, `two-decker`, or one of the map's own classes.
    pub class: String,
    /// Metres east and south of the map's north-west corner.
    #[cfg_attr(test, schemars(with = "[f32; 2]"))]
    pub position: Vec2,
    /// A compass heading: 0 is north, and 90 east.
    #[serde(default, rename = "heading_deg")]
    #[cfg_attr(test, schemars(with = "f32"))]
    pub heading: Heading,
    /// Metres a second, east and south.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "[f32; 2]"))]
    pub velocity: Vec2,
    /// She starts with an order to steer her heading, and at the speed that the wind gives her
    /// unless she has a `velocity`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub under_way: bool,
    /// She starts moored, and keeps her place and heading until she is given a course.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchored: bool,
    /// She enters as this turn begins, at the nearest clear water to her position.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives: Option<u32>,
    /// The per cent of her hull that she starts with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hull: Option<f32>,
    /// The per cent of her rigging that she starts with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rigging: Option<f32>,
    /// The per cent of her crew that she starts with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub crew: Option<f32>,
    /// Her group in the collision rules, in place of her class's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub collider: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub filter: Option<Filter>,
    /// What a `steady` opponent orders her to do in each turn, from turn 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub orders: Vec<ShipOrderEntry>,
    /// The computer sails her by this captain's habit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub captain: Option<NamedCaptain>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn laying_out_keeps_every_item_of_a_mixed_list() {
        let laid_out = MapFile::lay_out(r#"{"_notes":["a",{"b":1},2],"size":[1,1]}"#);
        let expected =
            "{\n  \"_notes\": [\n    \"a\",\n    {\"b\":1},\n    2\n  ],\n  \"size\": [1,1]\n}\n";
        assert_eq!(laid_out, expected);
    }
}
