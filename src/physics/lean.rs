//! `blocking` and `canPush`: in a slow contact, what may not be pushed holds fast.
//!
//! The engine cannot make a contact one-sided. So before each step, whoever may not push loses the
//! speed at which it would, and the engine then finds nothing to resolve.

use super::collision_state::CollisionState;
use super::contact::Contact;
use super::settings::TICK_SECONDS;
use super::world::World;

/// Stalling at one end of a hull swings the other in, so the points are gone over several times.
const PASSES: usize = 6;

/// A leaner stops this many metres short of contact, so that the engine never sees it arrive.
const STANDOFF: f32 = 0.02;

impl World {
    /// Stops each thing that is moving into one that it may not push, and gives those contacts.
    pub(super) fn stop_forbidden_pushes(
        &mut self,
        collision_state: &CollisionState,
    ) -> Vec<Contact> {
        let scenario = &self.blueprint.scenario;
        let is_held = |contact: &Contact| {
            let [pusher, other] = contact.between;
            contact.between.iter().all(|&thing| self.has(thing))
                && contact.first_leans(scenario)
                && !scenario
                    .group(pusher)
                    .can_push(scenario.group(other), collision_state.is_broken(other))
                && !collision_state.pass_through(contact.between)
        };
        let points = self.watched.iter().flat_map(|&contact| self.remeasured(contact).both_ways());
        let mut leans: Vec<_> = points.filter(is_held).map(|contact| (contact, false)).collect();
        for _ in 0..PASSES {
            for (contact, stalled) in &mut leans {
                *stalled |= self.stall(contact);
            }
        }
        leans.into_iter().filter_map(|(contact, stalled)| stalled.then_some(contact)).collect()
    }

    /// Leaves the first thing only the speed to close the gap, or to follow the second away.
    /// Says whether it is held at the contact.
    fn stall(&mut self, contact: &Contact) -> bool {
        let Contact { between: [pusher, other], point, normal, depth, .. } = *contact;
        let ours = *self.kinetics(pusher);
        let retreat = self.kinetics(other).velocity_at(point).dot(normal).max(0.0);
        let speed_to_close_gap = (-depth - STANDOFF).max(0.0) / TICK_SECONDS;
        let excess = ours.velocity_at(point).dot(normal) - retreat - speed_to_close_gap;
        if excess <= 0.0 {
            return false;
        }
        let model = &self.blueprint[self.blueprint.slot(pusher)];
        let inverse_mass = model.mass.inv_mass;
        let inverse_inertia = model.inverse_inertia();
        let arm = (point - ours.centre).perp_dot(normal);
        let impulse = excess / (inverse_mass + arm * arm * inverse_inertia).max(f32::MIN_POSITIVE);
        self.set_velocity(
            pusher,
            ours.velocity - normal * (impulse * inverse_mass),
            ours.spin - arm * impulse * inverse_inertia,
        );
        -depth < 2.0 * STANDOFF
    }
}
