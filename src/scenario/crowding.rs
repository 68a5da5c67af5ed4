//! Limits on the work that a map's bodies would make, which their number alone does not tell.

use super::compiled::Scenario;
use super::things::Thing;
use crate::geometry::{Bounds, Region};
use crate::map::Mobility;
use crate::text::limits::{self, grouped};
use crate::text::{Checked, ensure};
use rstar::RTree;
use rstar::primitives::Rectangle;

pub fn check(scenario: &Scenario) -> Checked {
    let placed = scenario.things().take(scenario.ships.len() + scenario.placed_bodies);
    let (fixed, loose): (Vec<_>, Vec<_>) =
        placed.partition(|&thing| scenario.mobility(thing) == Mobility::Static);
    check_stacks(scenario, &fixed, &loose)?;
    check_merging(scenario, &fixed)
}

/// Every pair of shapes whose bounds meet is looked at in every tick, unless both are fixed. Two
/// shapes of one body count, since whatever meets the one meets the other.
fn check_stacks(scenario: &Scenario, fixed: &[Thing], loose: &[Thing]) -> Checked {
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
    let (fixed, loose) = (shapes(fixed), shapes(loose));
    let meetings = |others| {
        loose.intersection_candidates_with_other_tree(others).take(limits::COUNTED).count()
    };
    let (among, against) = (meetings(&loose), meetings(&fixed));
    // Each shape meets itself, and each pair comes in both orders.
    let pairs = among.saturating_sub(loose.size()) / 2 + against;
    let [any, each] = limits::STACKED_SHAPES;
    let limit = any + each * (fixed.size() + loose.size());
    ensure!(
        pairs <= limit,
        "{}{} pairs of shapes start on one another, and the limit for so many shapes is {}; spread them out",
        if among.max(against) == limits::COUNTED { "over " } else { "" },
        grouped(pairs),
        grouped(limit)
    );
    Ok(())
}

/// Captains and routes merge the fixed bodies with the land.
fn check_merging(scenario: &Scenario, fixed: &[Thing]) -> Checked {
    let rings = |&thing: &Thing| {
        let pose = scenario.start(thing).pose();
        let solids = scenario.build(thing).parts.iter().filter(|part| part.is_substance());
        let place =
            move |region: Region| region.outline.iter().map(|&at| pose.to_map(at)).collect();
        solids.flat_map(|part| part.form.regions()).map(place)
    };
    let shores = scenario.land.coast.rings().filter(|_| !fixed.is_empty()).map(<[_]>::to_vec);
    limits::check_crossings(fixed.iter().flat_map(rings).chain(shores))
}
