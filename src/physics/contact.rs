//! What pressed against what during a step.

use super::World;
use crate::content::{Scenario, Thing};
use crate::geometry::Vec2;
use rapier2d::prelude::{Collider, ContactManifold, Pose};

/// One place where two things press on each other, or are about to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub between: [Thing; 2],
    pub point: Vec2,
    /// Unit vector from the first thing towards the second.
    pub normal: Vec2,
    /// How fast they were closing along the normal before the step, in m/s.
    pub speed: f32,
    /// Metres that they overlap; negative while they are apart.
    pub depth: f32,
}

impl Contact {
    pub fn reversed(self) -> Self {
        Self { between: [self.between[1], self.between[0]], normal: -self.normal, ..self }
    }

    /// The contact as each of its two things has it, with that thing first.
    pub fn both_ways(self) -> [Self; 2] {
        [self, self.reversed()]
    }

    /// Whether the first thing's `blocking` makes this a lean.
    pub fn first_leans(&self, scenario: &Scenario) -> bool {
        scenario.group(self.between[0]).blocking.is_some_and(|b| b.covers(self.speed, self.depth))
    }

    /// Whether either thing leans: no bounce, and no harm.
    pub fn is_gentle(&self, scenario: &Scenario) -> bool {
        self.both_ways().iter().any(|contact| contact.first_leans(scenario))
    }
}

impl World {
    /// Each point that the engine is watching, as things lie now, and whether it bore a load in
    /// the last step.
    pub(super) fn contact_points(&self) -> impl Iterator<Item = (Contact, bool)> + '_ {
        self.engine.narrow_phase.contact_pairs().flat_map(move |pair| {
            let watched = pair.manifolds().iter().filter(|m| !m.data.solver_contacts.is_empty());
            watched.flat_map(move |manifold| {
                self.points_of(
                    manifold,
                    [pair.collider1, pair.collider2].map(|c| &self.engine.colliders[c]),
                )
            })
        })
    }

    fn points_of<'a>(
        &'a self,
        manifold: &'a ContactManifold,
        [first, second]: [&'a Collider; 2],
    ) -> impl Iterator<Item = (Contact, bool)> + 'a {
        let between = [first, second].map(|collider| self.blueprint.part(collider).thing);
        let place = |collider: &Collider, piece: Option<&Pose>, local: Vec2| {
            collider.position() * piece.map_or(local, |piece| piece * local)
        };
        manifold.points.iter().map(move |watched| {
            let point = place(first, manifold.subshape_pos1(), watched.local_p1);
            let facing = place(second, manifold.subshape_pos2(), watched.local_p2);
            let normal = manifold.data.normal;
            let depth = (point - facing).dot(normal) + first.contact_skin() + second.contact_skin();
            let [ours, theirs] = between.map(|thing| self.kinetics(thing).velocity_at(point));
            let speed = (ours - theirs).dot(normal).max(0.0);
            (Contact { between, point, normal, speed, depth }, watched.data.impulse > 0.0)
        })
    }
}
