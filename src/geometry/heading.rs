//! Compass headings.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A compass heading in [0, 360) degrees: 0 is north, 90 east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "f32", into = "f32")]
pub struct Heading(f32);

impl Heading {
    pub fn from_degrees(degrees: f32) -> Self {
        let wrapped = degrees.rem_euclid(360.0);
        // A tiny negative angle rounds up to 360, and -0 would print with its sign.
        Self(if wrapped == 360.0 || wrapped == 0.0 { 0.0 } else { wrapped })
    }

    /// The heading along `direction`, which need not have unit length.
    pub fn along(direction: Vec2) -> Self {
        let radians = libm::atan2(f64::from(direction.x), f64::from(-direction.y));
        Self::from_degrees(radians.to_degrees() as f32)
    }

    pub fn degrees(self) -> f32 {
        self.0
    }

    /// The unit vector along this heading, exact at the four cardinal points.
    pub fn direction(self) -> Vec2 {
        let (sin, cos) = libm::sincos(f64::from(self.0).to_radians());
        let clean = |value: f64| if value.abs() < 1e-12 { 0.0 } else { value as f32 };
        vec2(clean(sin), clean(-cos))
    }

    /// This heading after a turn to starboard; a negative angle turns to port.
    pub fn turned(self, degrees: f32) -> Self {
        Self::from_degrees(self.0 + degrees)
    }

    /// The nearest heading in whole degrees.
    pub fn rounded(self) -> Self {
        Self::from_degrees(self.0.round())
    }

    /// The nearest of the eight compass points, in words.
    pub fn compass_point(self) -> &'static str {
        const POINTS: [&str; 8] = [
            "north",
            "north-east",
            "east",
            "south-east",
            "south",
            "south-west",
            "west",
            "north-west",
        ];
        POINTS[(self.0 / 45.0).round() as usize % POINTS.len()]
    }
}

impl From<f32> for Heading {
    fn from(degrees: f32) -> Self {
        Self::from_degrees(degrees)
    }
}

impl From<Heading> for f32 {
    fn from(heading: Heading) -> Self {
        heading.0
    }
}

/// A heading is written with three digits, as on a compass card: `045°`.
impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:03}°", self.0.round() as u32 % 360)
    }
}

/// The cosine of an angle in degrees, which is exactly 0 for a right angle.
pub fn cosine_of(degrees: f32) -> f32 {
    -Heading::from_degrees(degrees).direction().y
}

/// The shorter turn from one direction to another, in radians; positive is to starboard.
pub fn angle_between(from: Vec2, to: Vec2) -> f32 {
    libm::atan2f(from.perp_dot(to), from.dot(to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn north_is_up_and_east_is_right() {
        assert_eq!(Heading::from_degrees(0.0).direction(), vec2(0.0, -1.0));
        assert_eq!(Heading::from_degrees(90.0).direction(), vec2(1.0, 0.0));
        assert_eq!(Heading::along(vec2(-3.0, 0.0)).degrees(), 270.0);
        assert!(angle_between(vec2(0.0, -1.0), vec2(1.0, 0.0)) > 0.0);
    }

    #[test]
    fn a_heading_never_reaches_360() {
        for degrees in [-1e-9, -0.0, 360.0, 720.0] {
            assert_eq!(Heading::from_degrees(degrees).degrees().to_bits(), 0);
        }
        assert_eq!(Heading::from_degrees(359.7).to_string(), "000°");
    }
}
