//! Reading the contacts out of the engine after a step.

use super::contact::Contact;
use super::world::World;
use crate::geometry::Vec2;
use rapier2d::prelude::{Collider, Pose};

impl World {
    /// Goes over the points that the engine is watching. Those that bore a load in the last step
    /// are added to `loaded`, and those that could be a lean are kept for the next.
    pub(super) fn watch(&mut self, loaded: &mut Vec<Contact>) {
        let mut watched = std::mem::take(&mut self.watched);
        watched.clear();
        for pair in self.engine.narrow_phase.contact_pairs() {
            for manifold in pair.manifolds().iter().filter(|m| !m.data.solver_contacts.is_empty()) {
                let (first, second) = (
                    &self.engine.colliders[pair.collider1],
                    &self.engine.colliders[pair.collider2],
                );
                let between = [self.blueprint.part(first).thing, self.blueprint.part(second).thing];
                let afloat = !between[0].is_shore() && !between[1].is_shore();
                for at in manifold.points.iter().filter(|at| afloat || at.data.impulse > 0.0) {
                    let point = place(first, manifold.subshape_pos1(), at.local_p1);
                    let facing = place(second, manifold.subshape_pos2(), at.local_p2);
                    let normal = manifold.data.normal;
                    let depth =
                        (point - facing).dot(normal) + first.contact_skin() + second.contact_skin();
                    let contact = Contact { between, point, normal, speed: 0.0, depth };
                    loaded.extend((at.data.impulse > 0.0).then(|| self.remeasured(contact)));
                    watched.extend(afloat.then_some(contact));
                }
            }
        }
        self.watched = watched;
    }

    /// The contact with the speed at which its things are closing now.
    pub(super) fn remeasured(&self, contact: Contact) -> Contact {
        let velocity = |end: usize| self.kinetics(contact.between[end]).velocity_at(contact.point);
        Contact { speed: (velocity(0) - velocity(1)).dot(contact.normal).max(0.0), ..contact }
    }
}

fn place(collider: &Collider, piece: Option<&Pose>, local: Vec2) -> Vec2 {
    collider.position() * piece.map_or(local, |piece| piece * local)
}
