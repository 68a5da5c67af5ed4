//! Where things start: afloat, clear of one another, or inside one another.

use super::compiled::Scenario;
use super::encounter::Encounter;
use super::ship::Ship;
use super::things::Thing;
use crate::geometry::{Bounds, Vec2, outline};
use crate::map::Mobility;
use crate::text::{Check, Checked, ensure, every, limits};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

/// Hulls are tested at this share of their size, so that ships may start just touching.
const LENIENCY: f32 = 0.98;

type Berths<'a> = RTree<GeomWithData<Rectangle<[f32; 2]>, &'a Ship>>;

/// `place` gives a thing's index in the map's list of ships or of bodies.
pub fn check(scenario: &Scenario, place: impl Fn(Thing) -> usize) -> Checked {
    let mut berths = Berths::new();
    let checks = scenario.things().map(|thing| {
        let (list, check) = match thing {
            Thing::Ship(id) => ("ships", check_ship(scenario, scenario.ship(id), &mut berths)),
            _ if scenario.mobility(thing) == Mobility::Dynamic => {
                ("bodies", check_body(scenario, thing))
            }
            _ => return Ok(()),
        };
        check.under("position").under(place(thing)).under(list)
    });
    every(checks).map(drop)
}

/// The pairs in which one thing starts inside another and may leave freely, the inner one first.
pub fn nested(scenario: &Scenario) -> Checked<Vec<[Thing; 2]>> {
    let may_pass = |&thing: &Thing| !scenario.group(thing).tests_every_shape;
    let footprint = |thing: Thing| {
        let pose = scenario.start(thing).pose();
        let ring: Vec<_> =
            scenario.build(thing).footprint.iter().map(|&at| pose.to_map(at)).collect();
        let bounds = (!ring.is_empty()).then(|| Bounds::around(ring.iter().copied()))?;
        Some(GeomWithData::new(Rectangle::from_aabb(bounds.envelope()), (thing, ring)))
    };
    let footprints =
        RTree::bulk_load(scenario.things().filter(may_pass).filter_map(footprint).collect());
    let loose =
        scenario.things().filter(may_pass).filter(|&t| scenario.mobility(t) == Mobility::Dynamic);
    let round = |inner| footprints.locate_all_at_point(scenario.start(inner).position.into());
    let overlaps = loose.clone().map(|inner| round(inner).count()).sum();
    limits::at_most(overlaps, limits::OVERLAPS, "overlaps of bodies at the start")
        .under("bodies")?;
    let mut pairs = Vec::new();
    for inner in loose {
        let at = scenario.start(inner).position;
        for (outer, ring) in round(inner).map(|found| &found.data) {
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

fn check_body(scenario: &Scenario, body: Thing) -> Checked {
    let (id, start) = (scenario.name_of(body), scenario.start(body));
    // Its position need not lie in any of its shapes, but a corner of one does.
    let Some(&corner) = scenario.build(body).footprint.first() else { return Ok(()) };
    let points = [start.position, start.pose().to_map(corner)];
    let at = start.position;
    ensure!(
        points.iter().any(|&p| scenario.bounds().contains(p)),
        "body \"{id}\" at {at} is outside the map"
    );
    ensure!(
        scenario.encounter_of_things(body, Thing::Land) != Encounter::Collide
            || !points.iter().all(|&point| scenario.land.coast.is_land(point)),
        "body \"{id}\" at {at} is on land; move it, or make it static"
    );
    Ok(())
}

fn check_ship<'a>(scenario: &Scenario, ship: &'a Ship, berths: &mut Berths<'a>) -> Checked {
    let (id, at) = (&ship.id, ship.start.position);
    let hull = hull_of(ship);
    let map = scenario.bounds();
    ensure!(
        map.contains(at),
        "ship \"{id}\" at {at} is outside the map, whose size is {}",
        map.max
    );
    ensure!(
        hull.iter().all(|&point| map.contains(point)),
        "ship \"{id}\" at {at} reaches outside the map's edge; she is {} m long",
        ship.class.length
    );
    ensure!(!scenario.land.coast.overlaps(&hull), "ship \"{id}\" at {at} is on land");
    let envelope = Bounds::around(hull.iter().copied()).envelope();
    for other in berths.locate_in_envelope_intersecting(envelope) {
        ensure!(
            !outline::overlap(&hull, &hull_of(other.data)),
            "ship \"{id}\" at {at} overlaps ship \"{}\"",
            other.data.id
        );
    }
    berths.insert(GeomWithData::new(Rectangle::from_aabb(envelope), ship));
    Ok(())
}

fn hull_of(ship: &Ship) -> Vec<Vec2> {
    let pose = ship.start.pose();
    ship.class.hull().into_iter().map(|point| pose.to_map(point * LENIENCY)).collect()
}
