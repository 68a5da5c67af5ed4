//! Where a thing is, and how it moves.

use super::heading::Heading;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A position and a direction. In a pose's own frame the bow points along -y and starboard is +x.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: Vec2,
    /// Unit vector towards the bow.
    pub forward: Vec2,
}

impl Pose {
    pub fn new(position: Vec2, heading: Heading) -> Self {
        Self { position, forward: heading.direction() }
    }

    pub fn heading(self) -> Heading {
        Heading::along(self.forward)
    }

    pub fn starboard(self) -> Vec2 {
        self.forward.perp()
    }

    /// Where a point of this pose's own frame lies on the map.
    pub fn to_map(self, local: Vec2) -> Vec2 {
        self.position + self.turn(local)
    }

    pub fn to_local(self, point: Vec2) -> Vec2 {
        let offset = point - self.position;
        Vec2::new(offset.dot(self.starboard()), -offset.dot(self.forward))
    }

    /// A direction or a velocity of this pose's own frame, on the map.
    pub fn turn(self, local: Vec2) -> Vec2 {
        self.starboard() * local.x - self.forward * local.y
    }

    /// A blend of two poses that are close together.
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, fraction),
            forward: self.forward.lerp(other.forward, fraction).normalize_or(other.forward),
        }
    }
}

/// A pose and its rate of change, as a snapshot stores them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    pub position: Vec2,
    #[serde(rename = "heading_deg")]
    pub heading: Heading,
    /// The velocity of the centre of mass, in m/s.
    pub velocity: Vec2,
    /// The rate of turn, in radians a second to starboard.
    pub spin: f32,
}

impl Motion {
    /// Adding zero turns -0 into 0, which is what a record's copy of the map will say.
    pub fn new(position: Vec2, heading: Heading, velocity: Vec2, spin: f32) -> Self {
        Self { position, heading, velocity: velocity + 0.0, spin: spin + 0.0 }
    }

    pub fn pose(&self) -> Pose {
        Pose::new(self.position, self.heading)
    }
}
