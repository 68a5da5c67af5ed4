//! Straight lines through the world, for shot. The engine's own bodies are too slow for it.

use super::World;
use crate::content::PartId;
use crate::geometry::{Bounds, Segment};
use rapier2d::prelude::{Aabb, QueryFilter, Ray};

/// Given the fractions of a line between which to look, the first at which it is inside a shape.
pub type Entry<'a> = &'a dyn Fn([f32; 2]) -> Option<f32>;

impl World {
    /// Visits each shape of a ship or a body that is near a line. The line is travelled in the last
    /// `seconds`, so it is followed as that moving shape saw it, and a thin one cannot slip past.
    pub fn parts_along(
        &self,
        line: Segment,
        seconds: f32,
        mut visit: impl FnMut(PartId, Entry<'_>),
    ) {
        let engine = &self.engine;
        let queries = engine.broad_phase.as_query_pipeline(
            engine.narrow_phase.query_dispatcher(),
            &engine.bodies,
            &engine.colliders,
            QueryFilter::new(),
        );
        let near = Bounds::around([line.a, line.b]).grown(self.blueprint.longest_stride);
        for (_, collider) in queries.intersect_aabb_conservative(Aabb::new(near.min, near.max)) {
            let part = self.blueprint.part(collider);
            if part.thing.is_shore() || !self.has(part.thing) {
                continue;
            }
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
}
