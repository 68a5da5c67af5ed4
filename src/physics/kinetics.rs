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
    /// limits and rounds a place as the engine does, so a path is the same with the engine or
    /// without.
    ///
    /// That rounding is to 32 bits, in each of a tick's four substeps. It bends slow paths far from
    /// the origin: at 17 km, a speed of 0.2 m/s is lost whole.
    pub(super) fn coasted(&self, centre_of_mass: Vec2) -> Self {
        const SUBSTEP: f32 = TICK_SECONDS / SUBSTEPS as f32;
        let velocity = self.velocity.clamp_length_max(TOP_SPEED);
        let spin = self.spin.clamp(-TOP_SPIN, TOP_SPIN);
        let mut pose = engine_pose(self.pose).prepend_translation(centre_of_mass);
        let mut turned = vec2(pose.rotation.re, pose.rotation.im);
        let turn = vec2(1.0, spin * SUBSTEP);
        for _ in 0..SUBSTEPS {
            turned = turned.rotate(turn);
            pose.translation += velocity * SUBSTEP;
        }
        pose.rotation = rapier::Rotation::from_cos_sin_unchecked(turned.x, turned.y).normalize();
        let pose = pose.prepend_translation(-centre_of_mass);
        Self { pose: our_pose(&pose), centre: pose * centre_of_mass, velocity, spin }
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
