//! A body's shapes, and the outlines that they and islands are drawn with.

use crate::geometry::{Form, Region, Vec2, outline};
use crate::rules::Filter;
use crate::text::defect::{Defect, Field};
use crate::text::json::is_default;
use crate::text::limits::{self, field_within};
use crate::text::{Check, Checked, require};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Solid,
    Sensor,
    Fluid,
    Hole,
    Ram,
}

/// A shape as it is written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ShapeEntry {
    #[serde(skip_serializing_if = "is_default")]
    pub circle: Option<Circle>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "Option<Vec<[f32; 2]>>"))]
    pub polygon: Option<Vec<Vec2>>,
    #[serde(skip_serializing_if = "is_default")]
    pub role: Role,
    #[serde(skip_serializing_if = "is_default")]
    pub material: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub filter: Filter,
    /// Metres above which shot clears it.
    #[serde(skip_serializing_if = "is_default")]
    pub height: Option<f32>,
    /// A fluid's flow, in metres a second.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "Option<[f32; 2]>"))]
    pub current: Option<Vec2>,
    /// How fast a fluid slows what is in it, per second.
    #[serde(skip_serializing_if = "is_default")]
    pub drag: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Circle {
    pub radius: f32,
    #[serde(default, alias = "centre", skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "[f32; 2]"))]
    pub center: Vec2,
}

impl ShapeEntry {
    pub fn form(&self) -> Checked<Form> {
        match (self.circle, &self.polygon) {
            (Some(Circle { radius, center }), None) => {
                field_within(Field::CircleRadius, radius, 0.01..=limits::MAP_SIDE)
                    .under("circle")?;
                limits::check_point(center).under("circle")?;
                Ok(Form::Circle { centre: center, radius })
            }
            (None, Some(points)) => {
                check_outline(points).under("polygon")?;
                let region = Region::inside(points);
                require(outline::signed_area(&region.outline) > 1e-3, Defect::PolygonTooThin)?;
                Ok(Form::Area(vec![region]))
            }
            _ => Err(Defect::NotCircleOrPolygon.into()),
        }
    }
}

pub fn check_outline(points: &[Vec2]) -> Checked {
    for (index, &point) in points.iter().enumerate() {
        limits::check_point(point).under(index)?;
    }
    let ring = outline::tidied(points);
    require(ring.len() >= 3, Defect::TooFewCorners)?;
    if let Some(point) = outline::self_crossing(&ring) {
        return Err(Defect::OutlineCrossesItself(point).into());
    }
    require(outline::signed_area(&ring) > 0.0, Defect::OutlineEnclosesNothing)
}
