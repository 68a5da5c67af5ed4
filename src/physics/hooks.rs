//! Our collision rules, as the engine asks for them during a step.

use super::blueprint::Blueprint;
use super::bodies::Bodies;
use super::closeness::{Closeness, NEARLY};
use super::collision_state::CollisionState;
use super::convex::Convex;
use super::false_contacts::{ForeseenContact, may_do_harm};
use super::neighbourhood::Neighbourhood;
use super::piece::PieceId;
use super::placed::PlacedShape;
use crate::geometry::{Bounds, Vec2};
use crate::scenario::Encounter;
use rapier2d::prelude::*;

/// Whatever is in the shore's skin is eased out as if it were only this many metres in. Otherwise
/// there would be a step where a quay joins the shore.
const EASE: f32 = 0.006;

pub struct Hooks<'a> {
    pub blueprint: &'a Blueprint,
    pub bodies: &'a Bodies,
    pub neighbourhood: &'a Neighbourhood,
    pub closeness: &'a Closeness,
    pub collision_state: &'a CollisionState,
    /// The place on the map from which the engine measures.
    pub engine_origin: Vec2,
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let pieces = [pair.collider1, pair.collider2].map(|c| PieceId::of(&pair.colliders[c]));
        let collide =
            self.blueprint.encounter(pieces) == Encounter::Collide && !self.pass_through(pieces);
        collide.then(SolverFlags::default)
    }

    /// Corrects the normal, drops false contacts, and takes the bounce out of a lean.
    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext<'_>) {
        let colliders = [pair.collider1, pair.collider2].map(|c| &pair.colliders[c]);
        let Some(found) = pair.rigid_mut() else { return };
        if found.solver_contacts.is_empty() {
            return;
        }
        let pieces = colliders.map(PieceId::of);
        let closing = |at: &SolverContact, normal| {
            self.relative_velocity(pieces, self.engine_origin + at.anchor1).dot(normal)
        };
        let skins = colliders[0].contact_skin() + colliders[1].contact_skin();

        let reported = *found.normal;
        let may_harm = |at: &SolverContact| may_do_harm(at.dist, closing(at, reported));
        if found.solver_contacts.iter().any(may_harm) {
            self.drop_false_contacts(colliders, found);
        }

        for contact in found.solver_contacts.iter_mut() {
            contact.dist = contact.dist.max(-EASE).min(contact.dist + skins);
        }

        let blocking =
            |&id: &PieceId| self.blueprint.scenario.group(self.blueprint[id].part.thing).blocking;
        let is_lean = |at: &SolverContact| {
            let closing = closing(at, *found.normal);
            pieces.iter().filter_map(blocking).any(|limits| limits.covers(closing, -at.dist))
        };
        if nearest(found.solver_contacts).is_some_and(is_lean) {
            *found.restitution = 0.0;
        }
    }
}

impl Hooks<'_> {
    /// Also corrects the normal of the contacts that are left.
    fn drop_false_contacts(&self, colliders: [&Collider; 2], found: &mut ModifiableManifold<'_>) {
        let pieces = colliders.map(PieceId::of);
        let parts = [found.manifold.subshape1, found.manifold.subshape2];
        let skins = colliders[0].contact_skin() + colliders[1].contact_skin();
        let origin = self.engine_origin + found.solver_contacts[0].anchor1;
        let [rider, obstacle] = &[0, 1].map(|end| {
            Convex::of(PlacedShape::of(colliders[end]), [parts[end]], origin - self.engine_origin)
        });
        let foreseen = |contact: &SolverContact, normal| ForeseenContact {
            rider,
            obstacle,
            origin,
            point: self.engine_origin + contact.anchor2,
            normal,
            velocity: self.relative_velocity(pieces, self.engine_origin + contact.anchor1),
            gap: contact.dist,
            skins,
        };
        let true_normal =
            nearest(found.solver_contacts).and_then(|at| foreseen(at, *found.normal).true_normal());
        let Some(normal) = true_normal else {
            found.solver_contacts.clear();
            return;
        };
        *found.normal = normal;
        found.solver_contacts.retain(|contact| {
            let ours = foreseen(contact, normal);
            let theirs = ForeseenContact {
                rider: obstacle,
                obstacle: rider,
                point: self.engine_origin + contact.anchor1,
                normal: -normal,
                velocity: -ours.velocity,
                ..ours
            };
            let is_false = ours.would_be_stopped()
                && (ours.clears_a_corner()
                    || self.crosses_a_seam(&ours, pieces)
                    || self.crosses_a_seam(&theirs, [pieces[1], pieces[0]]));
            !is_false
        });
    }

    /// How the first piece moves at a point of the map, as the second sees it.
    fn relative_velocity(&self, [first, second]: [PieceId; 2], point: Vec2) -> Vec2 {
        let velocity =
            |id: PieceId| self.bodies[self.blueprint[id].slot].kinetics.velocity_at(point);
        velocity(first) - velocity(second)
    }

    fn pass_through(&self, pieces: [PieceId; 2]) -> bool {
        self.collision_state.pass_through(pieces.map(|id| self.blueprint[id].part.thing))
    }

    fn crosses_a_seam(
        &self,
        foreseen: &ForeseenContact<'_>,
        [rider, obstacle]: [PieceId; 2],
    ) -> bool {
        let is_seam = |floor: PieceId| {
            let piece = &self.blueprint[floor];
            let middle = piece.middle(self.bodies[piece.slot].kinetics.pose);
            floor != obstacle
                && middle.distance(foreseen.point) < piece.radius + NEARLY
                && self.closeness.are_close([rider, floor])
                && !self.pass_through([rider, floor])
                && foreseen.crosses_a_seam(self.bodies.placed(self.blueprint, floor))
        };
        // A whole fleet may be close to the land, and little of it near this point.
        if self.blueprint[rider].part.thing.is_shore() {
            self.neighbourhood.within(Bounds::around([foreseen.point])).any(is_seam)
        } else {
            self.closeness.close_to(rider).any(is_seam)
        }
    }
}

fn nearest(contacts: &[SolverContact]) -> Option<&SolverContact> {
    contacts.iter().min_by(|a, b| a.dist.total_cmp(&b.dist))
}
