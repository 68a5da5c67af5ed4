//! How a body is moving at one tick.

use super::remainder::Remainder;
use super::settings::{SUBSTEP_SECONDS, SUBSTEPS, TICK_SECONDS, TOP_SPEED, TOP_SPIN};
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
}

impl Kinetics {
    /// `centre_of_mass` is in the thing's own frame.
    pub(super) fn new(motion: Motion, centre_of_mass: Vec2) -> Self {
        let Motion { velocity, spin, .. } = motion;
        Self { pose: motion.pose(), centre: motion.pose().to_map(centre_of_mass), velocity, spin }
    }

    pub(super) fn of(body: &RigidBody) -> Self {
        let pose = our_pose(body.position());
        Self { pose, centre: body.center_of_mass(), velocity: body.linvel(), spin: body.angvel() }
    }

    /// Gives the motion after a tick in which nothing acts on the thing. It keeps to the engine's
    /// limits and turns as the engine does, so a path is the same with the engine or without.
    pub(super) fn coasted(&self, centre_of_mass: Vec2, remainder: &mut Remainder) -> Self {
        let velocity = self.velocity.clamp_length_max(TOP_SPEED);
        let spin = self.spin.clamp(-TOP_SPIN, TOP_SPIN);
        let mut pose = self.pose;
        if spin != 0.0 {
            for _ in 0..SUBSTEPS {
                pose.forward = pose.forward.rotate(vec2(1.0, spin * SUBSTEP_SECONDS));
            }
            pose.forward = pose.forward.normalize();
        }
        let centre = remainder.carry(self.centre, velocity * TICK_SECONDS);
        pose.position = centre - pose.turn(centre_of_mass);
        Self { pose, centre, velocity, spin }
    }

    /// Gives back what the engine's rounding took from the tick that has led from `before` to this.
    pub(super) fn corrected(mut self, before: &Self, remainder: &mut Remainder) -> Self {
        remainder.add_engine_loss(before.centre, self.velocity);
        if remainder.is_worth_carrying() {
            let centre = remainder.carry(self.centre, Vec2::ZERO);
            self.pose.position += centre - self.centre;
            self.centre = centre;
        }
        self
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

fn our_pose(pose: &rapier::Pose) -> Pose {
    Pose { position: pose.translation, forward: vec2(pose.rotation.im, -pose.rotation.re) }
}
