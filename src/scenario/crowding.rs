//! Limits on the work that a map's bodies would make, which their number alone does not tell.

use super::compiled::Scenario;
use super::things::Thing;
use crate::geometry::{Bounds, Region, outline};
use crate::map::{MapFile, Mobility, Role};
use crate::text::limits::{self, grouped};
use crate::text::{Check, Checked, ValidationError};
use rstar::RTree;
use rstar::primitives::Rectangle;

pub fn check(scenario: &Scenario) -> Checked {
    check_stacks(scenario)?;
    // Captains and routes merge the fixed bodies with the land, which has been checked by itself.
    let obstacles = scenario.obstacle_regions(&Default::default());
    let has_bodies = obstacles.len() > scenario.land.coast.regions().len();
    limits::check_crossings(obstacles.iter().filter(|_| has_bodies).flat_map(Region::rings))
        .under("bodies")
}

/// All of a body's holes are cut from each of its solid shapes in turn, as the map is compiled.
pub fn check_holes(map: &MapFile) -> Checked {
    /// Comparisons for each edge. Holes that need more are heaped on one another.
    const PATIENCE: usize = 100;
    let mut work = 0_usize;
    for (index, body) in map.bodies.iter().enumerate() {
        let shapes = |role| body.shapes.iter().filter(move |shape| shape.role == role);
        let edges = |role| {
            let regions = shapes(role).flat_map(|shape| shape.form()).flat_map(|it| it.regions());
            regions.flat_map(|region| Vec::from_iter(outline::edges(&region.outline)))
        };
        if shapes(Role::Hole).next().is_none() || body.shapes.len() > limits::SHAPES_IN_A_BODY {
            continue;
        }
        let mut all: Vec<_> = edges(Role::Hole).collect();
        let of_holes = all.len();
        all.extend(edges(Role::Solid));
        let (of_solids, patience) = (all.len() - of_holes, PATIENCE * all.len());
        let crossings = outline::crossings(all, patience).unwrap_or(limits::PIERCING);
        work += of_solids + shapes(Role::Solid).count().max(1) * (of_holes + crossings);
        if work > limits::PIERCING {
            let cause = format!(
                "cutting the holes out of the bodies up to \"{}\" takes over the limit of {} points; use fewer holes, or fewer solid shapes in each body that has them",
                body.id,
                grouped(limits::PIERCING)
            );
            return Err(ValidationError::new(cause).under(index).under("bodies"));
        }
    }
    Ok(())
}

/// Every pair of shapes whose bounds meet is looked at in every tick, unless both are fixed. Two
/// shapes of one body count, since whatever meets the one meets the other.
pub fn check_stacks(scenario: &Scenario) -> Checked {
    let (fixed, loose): (Vec<_>, Vec<_>) =
        scenario.things().partition(|&thing| scenario.mobility(thing) == Mobility::Static);
    let shapes = |things: &[Thing]| {
        let of = |&thing: &Thing| {
            let pose = scenario.start(thing).pose();
            scenario.build(thing).parts.iter().filter(|part| !part.stand_in).map(move |part| {
                let corners = part.form.bounds().corners().map(|at| pose.to_map(at));
                Rectangle::from_aabb(Bounds::around(corners).envelope())
            })
        };
        RTree::bulk_load(things.iter().flat_map(of).collect())
    };
    let (fixed, loose) = (shapes(&fixed), shapes(&loose));
    let most = 2 * limits::STACKED_STATIC_SHAPES + fixed.size();
    if fixed.intersection_candidates_with_other_tree(&fixed).nth(most).is_some() {
        let cause = format!(
            "more than the limit of {} pairs of static shapes lie on one another; remove some, or spread them out",
            grouped(limits::STACKED_STATIC_SHAPES)
        );
        return Err(ValidationError::new(cause).under("bodies"));
    }
    let meetings = |others| {
        loose.intersection_candidates_with_other_tree(others).take(limits::COUNTED).count()
    };
    let (among, against) = (meetings(&loose), meetings(&fixed));
    // Each shape meets itself, and each pair comes in both orders.
    let pairs = among.saturating_sub(loose.size()) / 2 + against;
    let [any, each] = limits::STACKED_SHAPES;
    let limit = any + each * (fixed.size() + loose.size());
    let over = if among.max(against) == limits::COUNTED { "over " } else { "" };
    let refusal = || {
        ValidationError::new(format!(
            "{over}{} pairs of shapes start on one another, and the limit for so many shapes is {}; spread them out",
            grouped(pairs),
            grouped(limit)
        ))
    };
    (pairs <= limit).then_some(()).ok_or_else(refusal).under("bodies")
}
