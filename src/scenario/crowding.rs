//! Limits on the work that a map's bodies would make, which their number alone does not tell.

use super::compiled::Scenario;
use super::things::Thing;
use crate::geometry::{Bounds, Region};
use crate::map::Mobility;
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
