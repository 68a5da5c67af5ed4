//! Where things start: afloat, clear of one another, or inside one another.

use super::compiled::Scenario;
use super::encounter::Encounter;
use super::ship::Ship;
use super::things::Thing;
use crate::geometry::{Bounds, Vec2, outline};
use crate::map::Mobility;
use crate::text::defect::{Defect, Misplacement, ProblemSubject};
use crate::text::{Check, Checked, Problems, ValidationError, limits};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

/// Hulls are tested at this share of their size, so that ships may start just touching.
pub(super) const LENIENCY: f32 = 0.98;

/// The ships that have been found to start in clear water, by the bounds of their hulls.
type PlacedShips<'a> = RTree<GeomWithData<Rectangle<[f32; 2]>, &'a Ship>>;

/// Checks that every ship and drifting body starts afloat. `index_of` gives a thing's index in the
/// map's list of ships or of bodies.
pub fn check(scenario: &Scenario, index_of: impl Fn(Thing) -> usize) -> Checked {
    let mut placed = PlacedShips::new();
    let mut problems = Problems::default();
    for thing in scenario.things().filter(|&thing| scenario.mobility(thing) == Mobility::Dynamic) {
        let outcome = match thing {
            Thing::Ship(id) => place_ship(scenario, scenario.ship(id), &mut placed),
            _ => check_body(scenario, thing),
        };
        let Err(how) = outcome else { continue };
        let id = scenario.name_of(thing).to_owned();
        let (list, subject) = match thing {
            Thing::Ship(_) => ("ships", ProblemSubject::Ship(id)),
            _ => ("bodies", ProblemSubject::Body(id)),
        };
        let defect = Defect::Misplaced { at: scenario.start(thing).position, how };
        let check: Checked = Err(ValidationError::from(defect).about(&subject));
        problems.note(check.under("position").under(index_of(thing)).under(list));
    }
    problems.finish()
}

/// The pairs in which one thing starts inside another and may leave freely, the inner one first.
pub fn nested(scenario: &Scenario) -> Checked<Vec<[Thing; 2]>> {
    let may_pass =
        |&thing: &Thing| !scenario.group(thing).tests_every_shape && !scenario.arrives_late(thing);
    let footprint = |thing: Thing| {
        let pose = scenario.start(thing).pose();
        let ring: Vec<_> =
            scenario.build(thing).footprint.iter().map(|&at| pose.to_map(at)).collect();
        if ring.is_empty() {
            return None;
        }
        let bounds = Bounds::around(ring.iter().copied());
        Some(GeomWithData::new(Rectangle::from_aabb(bounds.envelope()), (thing, ring)))
    };
    let footprints =
        RTree::bulk_load(scenario.things().filter(may_pass).filter_map(footprint).collect());
    let loose =
        scenario.things().filter(may_pass).filter(|&t| scenario.mobility(t) == Mobility::Dynamic);
    let footprints_under =
        |inner| footprints.locate_all_at_point(scenario.start(inner).position.into());
    let overlaps = loose.clone().map(|inner| footprints_under(inner).count()).sum();
    limits::at_most(overlaps, limits::OVERLAPS, "overlaps of bodies at the start")
        .under("bodies")?;
    let mut pairs = Vec::new();
    for inner in loose {
        let at = scenario.start(inner).position;
        for (outer, ring) in footprints_under(inner).map(|found| &found.data) {
            // A ship between the moles of a harbour is not inside them.
            let inside = match inner {
                Thing::Ship(_) => is_in_substance(scenario, *outer, at),
                _ => outline::encloses(outline::edges(ring), at),
            };
            if inner != *outer
                && inside
                && scenario.encounter_of_things(inner, *outer) == Encounter::Collide
            {
                pairs.push([inner, *outer]);
            }
        }
    }
    pairs.sort();
    Ok(pairs)
}

fn is_in_substance(scenario: &Scenario, thing: Thing, point: Vec2) -> bool {
    let local = scenario.start(thing).pose().to_local(point);
    scenario.build(thing).parts.iter().any(|part| part.is_substance() && part.form.contains(local))
}

fn check_body(scenario: &Scenario, body: Thing) -> Result<(), Misplacement> {
    let start = scenario.start(body);
    // Its position need not lie in any of its shapes, but a corner of one does.
    let Some(&corner) = scenario.build(body).footprint.first() else { return Ok(()) };
    let points = [start.position, start.pose().to_map(corner)];
    if !points.iter().any(|&point| scenario.bounds().contains(point)) {
        return Err(Misplacement::BodyOffMap);
    }
    let meets_land = scenario.encounter_of_things(body, Thing::Land) == Encounter::Collide;
    if meets_land && points.iter().all(|&point| scenario.land.coast.is_land(point)) {
        return Err(Misplacement::BodyOnLand);
    }
    Ok(())
}

/// Adds a ship to those that are placed, if she is clear of them and of the shores.
fn place_ship<'a>(
    scenario: &Scenario,
    ship: &'a Ship,
    placed: &mut PlacedShips<'a>,
) -> Result<(), Misplacement> {
    let hull = hull_of(ship);
    let map = scenario.bounds();
    if !map.contains(ship.start.position) {
        return Err(Misplacement::ShipOffMap { map_size: map.max });
    }
    if !hull.iter().all(|&point| map.contains(point)) {
        return Err(Misplacement::ShipOverEdge { length: ship.class.length });
    }
    if scenario.land.coast.overlaps(&hull) {
        return Err(Misplacement::ShipOnLand);
    }
    // A ship that arrives later finds her own room among the others.
    if ship.arrives.is_some() {
        return Ok(());
    }
    let envelope = Bounds::around(hull.iter().copied()).envelope();
    for other in placed.locate_in_envelope_intersecting(envelope) {
        if outline::overlap(&hull, &hull_of(other.data)) {
            return Err(Misplacement::ShipOnShip { other: other.data.id.clone() });
        }
    }
    placed.insert(GeomWithData::new(Rectangle::from_aabb(envelope), ship));
    Ok(())
}

fn hull_of(ship: &Ship) -> Vec<Vec2> {
    let pose = ship.start.pose();
    ship.class.hull().into_iter().map(|point| pose.to_map(point * LENIENCY)).collect()
}
