//! Straight lines through the world, for shot. The engine's own bodies are too slow for it.

use super::shapes::bounds;
use super::world::World;
use crate::geometry::{Bounds, Segment};
use crate::scenario::{PartId, Thing};
use rapier2d::prelude::{Collider, ColliderHandle, QueryFilter, Ray};

/// Given the fractions of a line between which to look, the first at which it is inside a shape.
pub type FirstInside<'a> = &'a dyn Fn([f32; 2]) -> Option<f32>;

/// A shape of a ship or a body that is near a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayCandidate(ColliderHandle);

impl World {
    /// The shapes that are near a line, or can be within so many more ticks.
    pub fn candidates(
        &self,
        line: Segment,
        ticks: u16,
        except: Thing,
    ) -> impl Iterator<Item = RayCandidate> {
        let engine = &self.engine;
        let dispatcher = engine.narrow_phase.query_dispatcher();
        let queries = engine.broad_phase.as_query_pipeline(
            dispatcher,
            &engine.bodies,
            &engine.colliders,
            QueryFilter::new(),
        );
        let near = Bounds::around([line.a, line.b]).grown(self.margin(ticks));
        let leaves = queries.bvh.leaves(move |node| bounds(node.aabb()).overlaps(near));
        leaves.filter_map(move |leaf| {
            let (collider, handle) = engine.colliders.get_unknown_gen(leaf)?;
            let thing = self.blueprint.part(collider).thing;
            (thing != except && !thing.is_shore() && self.is_near(collider, line, ticks))
                .then_some(RayCandidate(handle))
        })
    }

    /// Visits a shape, if it is still near. The line is travelled in the last `seconds`, so it is
    /// followed as that moving shape saw it, and a thin one cannot slip past.
    pub fn follow(
        &self,
        line: Segment,
        seconds: f32,
        candidate: RayCandidate,
        visit: &mut impl FnMut(PartId, FirstInside<'_>),
    ) {
        let collider = &self.engine.colliders[candidate.0];
        let part = self.blueprint.part(collider);
        if self.is_near(collider, line, 0) && self.has(part.thing) {
            visit(part, &|[start, end]| {
                let from = line.a + self.kinetics(part.thing).velocity_at(line.a) * seconds;
                let ray = Ray::new(from.lerp(line.b, start), line.b - from);
                Some(
                    start
                        + collider.shape().cast_ray(
                            collider.position(),
                            &ray,
                            end - start,
                            true,
                        )?,
                )
            });
        }
    }

    /// A hull fills little of its box on the map, and most of its box in its own frame.
    fn is_near(&self, collider: &Collider, line: Segment, ticks: u16) -> bool {
        let [a, b] = [line.a, line.b].map(|end| collider.position().inverse_transform_point(end));
        Segment::new(a, b).meets(self.blueprint.extent(collider).grown(self.margin(ticks) + 0.25))
    }

    fn margin(&self, ticks: u16) -> f32 {
        self.blueprint.longest_stride * f32::from(ticks + 1)
    }
}
