//! Checks that every ship starts afloat and clear of the others.

use super::scenario::Ship;
use super::{Fault, Scenario, ensure};
use crate::geometry::{Bounds, Vec2, outline};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

/// Hulls are tested at this share of their size, so that ships may start just touching.
const LENIENCY: f32 = 0.98;

type Berths<'a> = RTree<GeomWithData<Rectangle<[f32; 2]>, &'a Ship>>;

pub fn check(scenario: &Scenario) -> Result<(), Fault> {
    let mut berths = Berths::new();
    for (index, ship) in scenario.ships.iter().enumerate() {
        check_ship(scenario, ship, &mut berths)
            .map_err(|fault| fault.under("position").under(index).under("ships"))?;
    }
    Ok(())
}

fn check_ship<'a>(
    scenario: &Scenario,
    ship: &'a Ship,
    berths: &mut Berths<'a>,
) -> Result<(), Fault> {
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
    ensure!(!scenario.coast.overlaps(&hull), "ship \"{id}\" at {at} is on land");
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
