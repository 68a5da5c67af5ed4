//! Our collision rules, as the engine asks for them during a step.

use super::blueprint::Blueprint;
use super::settings::TICK_SECONDS;
use crate::geometry::Vec2;
use crate::map::Mobility;
use crate::scenario::{Encounter, Thing};
use rapier2d::parry::query::{ShapeCastOptions, cast_shapes};
use rapier2d::prelude::*;
use std::collections::BTreeSet;

pub struct Hooks<'a> {
    pub blueprint: &'a Blueprint,
    pub collision_state: &'a CollisionState,
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let scenario = &self.blueprint.scenario;
        let [a, b] =
            [pair.collider1, pair.collider2].map(|c| self.blueprint.part(&pair.colliders[c]));
        let collides = scenario.encounter(a, b) == Encounter::Collide
            && [a, b].iter().any(|part| scenario.mobility(part.thing) == Mobility::Dynamic)
            && !self.collision_state.pass_through([a.thing, b.thing]);
        collides.then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext<'_>) {
        if pair.rigid().is_none_or(|manifold| manifold.solver_contacts.is_empty()) {
            return;
        }
        let colliders = [pair.collider1, pair.collider2].map(|c| &pair.colliders[c]);
        let things = colliders.map(|collider| self.blueprint.part(collider).thing);
        let (Some(first), Some(second)) = (pair.rigid_body1, pair.rigid_body2) else { return };
        let (first, second) = (&pair.bodies[first], &pair.bodies[second]);
        let Some(manifold) = pair.rigid_mut() else { return };
        let Some(nearest) =
            manifold.solver_contacts.iter().min_by(|a, b| a.dist.total_cmp(&b.dist))
        else {
            return;
        };
        let relative =
            first.velocity_at_point(nearest.anchor1) - second.velocity_at_point(nearest.anchor1);
        let (closing, gap) = (relative.dot(*manifold.normal), nearest.dist);

        let mut limits =
            things.iter().filter_map(|&thing| self.blueprint.scenario.group(thing).blocking);
        if limits.any(|blocking| blocking.covers(closing, -gap)) {
            *manifold.restitution = 0.0;
        }
        // The engine foresees a corner as a whole wall, which would stop a fast body that clears it.
        let is_fast = relative.length() * TICK_SECONDS > 0.5;
        if is_fast && gap > 0.05 && !meet_within_a_tick(colliders, relative) {
            manifold.solver_contacts.clear();
        }
    }
}

/// Whether the first shape, moving at `velocity` relative to the second, reaches it in one tick.
pub fn meet_within_a_tick([first, second]: [&Collider; 2], velocity: Vec2) -> bool {
    let options = ShapeCastOptions {
        target_distance: first.contact_skin() + second.contact_skin(),
        ..ShapeCastOptions::with_max_time_of_impact(TICK_SECONDS)
    };
    let hit = cast_shapes(
        first.position(),
        velocity,
        first.shape(),
        second.position(),
        Vec2::ZERO,
        second.shape(),
        options,
    );
    !matches!(hit, Ok(None))
}

/// What the collision rules need to know about the state of the match.
#[derive(Debug, Default)]
pub struct CollisionState {
    /// Pairs that pass through each other for now, in either order.
    pub passing: BTreeSet<[Thing; 2]>,
    pub broken: BTreeSet<Thing>,
}

impl CollisionState {
    pub(super) fn pass_through(&self, [a, b]: [Thing; 2]) -> bool {
        self.passing.contains(&[a, b]) || self.passing.contains(&[b, a])
    }

    pub(super) fn is_broken(&self, thing: Thing) -> bool {
        self.broken.contains(&thing)
    }
}
