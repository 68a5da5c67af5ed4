//! What pressed against what during a step.

use crate::content::Thing;
use crate::geometry::Vec2;
use rapier2d::prelude::{Collider, ContactManifold};

/// One place where two things pressed on each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// In [`Thing`]'s order, so a ship comes first.
    pub between: [Thing; 2],
    pub point: Vec2,
    /// Unit vector from the first thing towards the second.
    pub normal: Vec2,
    /// How fast they were closing along the normal before the step, in m/s.
    pub speed: f32,
}

impl Contact {
    /// The contact in a manifold, unless the engine is only watching shapes that are still apart.
    pub(super) fn of(
        manifold: &ContactManifold,
        first: &Collider,
        between: [Thing; 2],
        velocity_at: impl Fn(Thing, Vec2) -> Vec2,
    ) -> Option<Self> {
        if manifold.data.solver_contacts.is_empty() {
            return None;
        }
        let pressed = manifold.points.iter().filter(|point| point.data.impulse > 0.0);
        let local = pressed.max_by(|a, b| a.data.impulse.total_cmp(&b.data.impulse))?.local_p1;
        let point = first.position() * manifold.subshape_pos1().map_or(local, |part| part * local);
        let normal = manifold.data.normal;
        let [a, b] = between;
        let speed = (velocity_at(a, point) - velocity_at(b, point)).dot(normal).max(0.0);
        let (between, normal) = if a <= b { ([a, b], normal) } else { ([b, a], -normal) };
        Some(Self { between, point, normal, speed })
    }
}
