//! Straight lines through the world, for shot. The engine's own bodies are too slow for it.

use super::World;
use crate::content::{PartId, Thing};
use crate::geometry::{Bounds, Segment};
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::{Aabb, Collider, QueryFilter, Ray};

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
        for (part, collider) in self.parts_near(line, 1) {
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

    /// Whether nothing but `except` can come near a line within so many ticks.
    pub fn is_clear(&self, line: Segment, ticks: u16, except: Thing) -> bool {
        self.parts_near(line, ticks + 1).all(|(part, _)| part.thing == except)
    }

    fn parts_near(&self, line: Segment, ticks: u16) -> impl Iterator<Item = (PartId, &Collider)> {
        let engine = &self.engine;
        let queries = engine.broad_phase.as_query_pipeline(
            engine.narrow_phase.query_dispatcher(),
            &engine.bodies,
            &engine.colliders,
            QueryFilter::new(),
        );
        let near = Bounds::around([line.a, line.b])
            .grown(self.blueprint.longest_stride * f32::from(ticks));
        let near = Aabb::new(near.min, near.max);
        let leaves = queries.bvh.leaves(move |node| node.aabb().intersects(&near));
        let colliders = leaves.filter_map(|leaf| engine.colliders.get_unknown_gen(leaf));
        let parts = colliders.map(|(collider, _)| (self.blueprint.part(collider), collider));
        parts.filter(|(part, _)| !part.thing.is_shore() && self.has(part.thing))
    }
}
