//! A body's shapes, and the outlines that they and islands are drawn with.

use crate::geometry::{Form, Region, Vec2, outline};
use crate::rules::Filter;
use crate::text::json::is_default;
use crate::text::limits::{self, within};
use crate::text::{Check, Checked, ValidationError, ensure};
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
                within("radius", radius, 0.01..=limits::MAP_SIDE)
                    .and(limits::check_point(center))
                    .map(|()| Form::Circle { centre: center, radius })
                    .under("circle")
            }
            (None, Some(points)) => {
                check_outline(points).under("polygon")?;
                let region = Region::inside(points);
                ensure!(
                    outline::signed_area(&region.outline) > 1e-3,
                    "the polygon is too thin to have a mass"
                );
                Ok(Form::Area(vec![region]))
            }
            _ => Err(ValidationError::new("a shape needs either a \"circle\" or a \"polygon\"")),
        }
    }
}

pub fn check_outline(points: &[Vec2]) -> Checked {
    for (index, &point) in points.iter().enumerate() {
        limits::check_point(point).under(index)?;
    }
    let ring = outline::tidied(points);
    ensure!(ring.len() >= 3, "an outline needs at least 3 different points");
    if let Some(point) = outline::self_crossing(&ring) {
        return Err(ValidationError::new(format!("the outline crosses itself at {point:.1}")));
    }
    ensure!(outline::signed_area(&ring) > 0.0, "the outline encloses no area, or crosses itself");
    Ok(())
}
