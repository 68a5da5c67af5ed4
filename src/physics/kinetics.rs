//! How a body is moving at one tick.

use super::settings::{SUBSTEPS, TICK_SECONDS, TOP_SPEED, TOP_SPIN};
use crate::geometry::{Motion, Pose, Vec2, vec2};
use rapier2d::prelude::{self as rapier, RigidBody};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kinetics {
    pub pose: Pose,
    /// Its centre of mass, on the map.
    pub centre: Vec2,
    /// The velocity of that centre, in m/s.
    pub velocity: Vec2,
    /// The rate of turn, in radians a second to starboard.
    pub spin: f32,
    /// The metres from `centre` to where it truly is. At 17 km a place is rounded to 2 mm, which is
    /// more than a slow thing goes in a tick. A snapshot does not keep this.
    remainder: Vec2,
}

impl Kinetics {
    /// `centre_of_mass` is in the thing's own frame.
    pub(super) fn new(motion: Motion, centre_of_mass: Vec2) -> Self {
        let Motion { velocity, spin, .. } = motion;
        let pose = motion.pose();
        let (centre, remainder) = sum_and_remainder(pose.position, pose.turn(centre_of_mass));
        Self { pose, centre, velocity, spin, remainder }
    }

    /// The motion of a body in an engine that measures from `origin`.
    pub(super) fn of(body: &RigidBody, origin: Vec2) -> Self {
        let rapier::Pose { translation, rotation, .. } = *body.position();
        let pose =
            Pose { position: origin + translation, forward: vec2(rotation.im, -rotation.re) };
        let (centre, remainder) = sum_and_remainder(origin, body.center_of_mass());
        Self { pose, centre, velocity: body.linvel(), spin: body.angvel(), remainder }
    }

    /// Its pose for an engine that measures from `origin`.
    pub(super) fn pose_from(&self, origin: Vec2, centre_of_mass: Vec2) -> rapier::Pose {
        let centre = (self.centre - origin) + self.remainder;
        engine_pose(Pose { position: centre - self.pose.turn(centre_of_mass), ..self.pose })
    }

    /// Gives the motion after a tick in which nothing acts on the thing. It keeps to the engine's
    /// limits and turns as the engine does, so a path is all but the same with the engine or without.
    pub(super) fn coasted(&self, centre_of_mass: Vec2) -> Self {
        const SUBSTEP: f32 = TICK_SECONDS / SUBSTEPS as f32;
        let velocity = self.velocity.clamp_length_max(TOP_SPEED);
        let spin = self.spin.clamp(-TOP_SPIN, TOP_SPIN);
        let mut pose = self.pose;
        if spin != 0.0 {
            for _ in 0..SUBSTEPS {
                pose.forward = pose.forward.rotate(vec2(1.0, spin * SUBSTEP));
            }
            pose.forward = pose.forward.normalize();
        }
        let travel = velocity * TICK_SECONDS + self.remainder;
        let (centre, remainder) = sum_and_remainder(self.centre, travel);
        pose.position = centre + (remainder - pose.turn(centre_of_mass));
        Self { pose, centre, velocity, spin, remainder }
    }

    /// The most metres that a point within `reach` of its centre can cover in a tick, as it is
    /// going.
    pub(super) fn stride(&self, reach: f32) -> f32 {
        (self.velocity.length() + self.spin.abs() * reach) * TICK_SECONDS
    }

    pub fn motion(&self) -> Motion {
        Motion::new(self.pose.position, self.pose.heading(), self.velocity, self.spin)
    }

    pub fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity + (point - self.centre).perp() * self.spin
    }

    /// The same motion, as seen from water that moves at `current`.
    pub fn through(&self, current: Vec2) -> Self {
        Self { velocity: self.velocity - current, ..*self }
    }
}

pub(super) fn engine_pose(pose: Pose) -> rapier::Pose {
    let rotation = rapier::Rotation::from_cos_sin_unchecked(-pose.forward.y, pose.forward.x);
    rapier::Pose::from_parts(pose.position, rotation)
}

/// Gives the place that is an offset away from another, and what its rounding has left out.
fn sum_and_remainder(place: Vec2, offset: Vec2) -> (Vec2, Vec2) {
    let sum = place + offset;
    (sum, offset - (sum - place))
}
