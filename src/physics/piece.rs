//! One shape of one thing, ready for the engine and for our own measuring.

use super::kinetics::engine_pose;
use super::placed::PlacedShape;
use super::shapes;
use crate::geometry::{Bounds, Pose, Vec2};
use crate::rules::Material;
use crate::scenario::{PartId, Thing};
use rapier2d::prelude::*;

/// A thing's place among the ships, then the bodies, then the land and the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ThingSlot(pub usize);

/// A piece's place in the blueprint's list. It is also its collider's `user_data`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceId(pub(super) usize);

impl PieceId {
    pub(super) fn of(collider: &Collider) -> Self {
        Self(collider.user_data as usize)
    }
}

/// What a piece is there to meet. A thing that is hinged to land meets the shore with twins of its
/// shapes, which are cut away round the pin.
#[derive(Clone, Copy, PartialEq)]
pub enum Against {
    Anything,
    AllButShore,
    Shore,
}

pub struct CollisionPiece {
    pub part: PartId,
    pub slot: ThingSlot,
    pub against: Against,
    /// The collider has no mass, and lies in its thing's frame.
    pub collider: Collider,
    /// Its bounds in its thing's frame.
    pub extent: Bounds,
    /// Metres from the middle of its extent to its furthest point.
    pub radius: f32,
}

impl CollisionPiece {
    pub fn new(part: PartId, slot: ThingSlot, shape: ColliderBuilder, material: Material) -> Self {
        let collider = shape
            .density(0.0)
            // Friction is the product of two roots, so ice is slippery, whatever rubs on it.
            .friction(material.friction.sqrt())
            .friction_combine_rule(CoefficientCombineRule::Multiply)
            .restitution(material.elasticity)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS)
            .build();
        let extent = shapes::bounds(collider.compute_aabb());
        let radius = shapes::radius(PlacedShape::of(&collider), extent);
        Self { part, slot, against: Against::Anything, collider, extent, radius }
    }

    pub fn is_for(&self, other: Thing) -> bool {
        match self.against {
            Against::Anything => true,
            Against::AllButShore => !other.is_shore(),
            Against::Shore => other.is_shore(),
        }
    }

    pub fn at(&self, pose: Pose) -> PlacedShape<'_> {
        PlacedShape {
            shape: self.collider.shape(),
            pose: engine_pose(pose) * self.collider.position(),
        }
    }

    pub fn middle(&self, pose: Pose) -> Vec2 {
        pose.to_map(self.extent.centre())
    }

    pub fn skin(&self) -> f32 {
        self.collider.contact_skin()
    }
}
