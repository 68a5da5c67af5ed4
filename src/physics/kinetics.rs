//! How a body is moving at one tick.

use crate::geometry::{Motion, Pose, Vec2, vec2};
use rapier2d::prelude::{self as rapier, RigidBody};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kinetics {
    pub pose: Pose,
    /// Its centre of mass, on the map.
    pub centre: Vec2,
    /// The velocity of that centre, in m/s.
    pub velocity: Vec2,
    /// Radians a second, to starboard.
    pub spin: f32,
}

impl Kinetics {
    /// This stands for a keg that is still aboard.
    pub(super) const NOWHERE: Self = Self {
        pose: Pose { position: Vec2::ZERO, forward: Vec2::NEG_Y },
        centre: Vec2::ZERO,
        velocity: Vec2::ZERO,
        spin: 0.0,
    };

    pub(super) fn of(body: &RigidBody) -> Self {
        let rotation = body.rotation();
        let pose = Pose { position: body.translation(), forward: vec2(rotation.im, -rotation.re) };
        Self { pose, centre: body.center_of_mass(), velocity: body.linvel(), spin: body.angvel() }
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
