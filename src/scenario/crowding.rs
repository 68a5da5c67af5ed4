//! Limits on the work that a map's bodies would make, which their number alone does not tell.

use super::compiled::Scenario;
use super::things::Thing;
use crate::geometry::{Bounds, Region, Segment, outline};
use crate::map::{BodyEntry, MapFile, Mobility, Role};
use crate::text::defect::Defect;
use crate::text::{Check, Checked, ValidationError, limits, require};
use rstar::RTree;
use rstar::primitives::Rectangle;

pub fn check(scenario: &Scenario) -> Checked {
    check_stacks(scenario)?;
    // Captains and routes merge the fixed bodies with the land, which has been checked by itself.
    let obstacles = scenario.obstacle_regions(&Default::default());
    let has_fixed_bodies = obstacles.len() > scenario.land.coast.regions().len();
    if has_fixed_bodies {
        limits::check_crossings(obstacles.iter().flat_map(Region::rings)).under("bodies")?;
    }
    Ok(())
}

/// All of a body's holes are cut from each of its solid shapes in turn, as the map is compiled.
pub fn check_holes(map: &MapFile) -> Checked {
    let mut work = 0_usize;
    for (index, body) in map.bodies.iter().enumerate() {
        work += hole_cutting_work(body);
        if work > limits::HOLE_CUTTING {
            let error = ValidationError::from(Defect::TooManyHoles { body: body.id.clone() });
            return Err(error.under(index).under("bodies"));
        }
    }
    Ok(())
}

/// The points and crossings that are gone through to cut one body's holes.
fn hole_cutting_work(body: &BodyEntry) -> usize {
    /// Holes that need more comparisons than this are heaped on one another.
    const COMPARISONS_PER_EDGE: usize = 100;
    let count_of = |role| body.shapes.iter().filter(|shape| shape.role == role).count();
    // A body with too many shapes is refused for that.
    if count_of(Role::Hole) == 0 || body.shapes.len() > limits::SHAPES_IN_A_BODY {
        return 0;
    }
    let mut edges = edges_of(body, Role::Hole);
    let hole_edges = edges.len();
    edges.extend(edges_of(body, Role::Solid));
    let solid_edges = edges.len() - hole_edges;
    let most_comparisons = COMPARISONS_PER_EDGE * edges.len();
    let crossings = outline::crossings(edges, most_comparisons).unwrap_or(limits::HOLE_CUTTING);
    solid_edges + count_of(Role::Solid).max(1) * (hole_edges + crossings)
}

/// The edges of those of a body's sound shapes that have a role.
fn edges_of(body: &BodyEntry, role: Role) -> Vec<Segment> {
    let shapes = body.shapes.iter().filter(|shape| shape.role == role);
    let mut edges = Vec::new();
    for form in shapes.filter_map(|shape| shape.form().ok()) {
        for region in form.regions() {
            edges.extend(outline::edges(&region.outline));
        }
    }
    edges
}

/// Every pair of shapes whose bounds meet is looked at in every tick, unless both are fixed. Two
/// shapes of one body count, since whatever meets the one meets the other.
pub fn check_stacks(scenario: &Scenario) -> Checked {
    let (fixed, loose): (Vec<_>, Vec<_>) =
        scenario.things().partition(|&thing| scenario.mobility(thing) == Mobility::Static);
    let fixed = shape_bounds(scenario, &fixed);
    let loose = shape_bounds(scenario, &loose);

    // Within one tree, each shape meets itself, and each pair comes in both orders.
    let most_fixed = 2 * limits::STACKED_STATIC_SHAPES + fixed.size();
    let is_heaped = fixed.intersection_candidates_with_other_tree(&fixed).nth(most_fixed).is_some();
    require(!is_heaped, Defect::StaticShapesHeaped).under("bodies")?;

    let meetings_with = |others| {
        loose.intersection_candidates_with_other_tree(others).take(limits::COUNTED).count()
    };
    let among_loose = meetings_with(&loose);
    let against_fixed = meetings_with(&fixed);
    let pairs = among_loose.saturating_sub(loose.size()) / 2 + against_fixed;
    let limit = limits::STACKED_SHAPES + limits::STACKED_PER_SHAPE * (fixed.size() + loose.size());
    let is_count_cut_short = among_loose.max(against_fixed) == limits::COUNTED;
    require(pairs <= limit, Defect::ShapesHeaped { pairs, limit, is_count_cut_short })
        .under("bodies")
}

/// The bounds of these things' written shapes, as they lie at the start.
fn shape_bounds(scenario: &Scenario, things: &[Thing]) -> RTree<Rectangle<[f32; 2]>> {
    let mut rectangles = Vec::new();
    for &thing in things {
        let pose = scenario.start(thing).pose();
        for part in scenario.build(thing).parts.iter().filter(|part| !part.stand_in) {
            let corners = part.form.bounds().corners().map(|at| pose.to_map(at));
            rectangles.push(Rectangle::from_aabb(Bounds::around(corners).envelope()));
        }
    }
    RTree::bulk_load(rectangles)
}
