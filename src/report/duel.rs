//! What a duellist is told of the orders that the other player has played.

use super::words;
use crate::geometry::Vec2;
use crate::rules::Load;
use crate::scenario::Scenario;
use crate::sim::{Fire, ShipState};

/// Every order that stands for a ship and that her looks do not show. The course is left for last,
/// since the chart shows it.
pub fn standing_orders(ship: &ShipState, scenario: &Scenario) -> String {
    let place = |point: Vec2| format!("({:.0}, {:.0})", point.x, point.y);
    let mut orders = Vec::new();
    if ship.load != Load::Round {
        orders.push(format!("loaded with {}", words::load(ship.load)));
    }
    if let Some(target) = ship.target {
        orders.push(format!("guns on {}", scenario.name_of(target)));
    }
    if let Some(prey) = ship.grapple {
        orders.push(format!("to board {}", scenario.ship(prey).id));
    }
    match ship.fire {
        Fire::Hold => orders.push("holding fire".to_owned()),
        Fire::At(point) => orders.push(format!("aiming at {}", place(point))),
        Fire::Spent => orders.push("has fired her aimed broadside".to_owned()),
        Fire::Auto => {}
    }
    if let Some(point) = ship.mortar {
        orders.push(format!("a shell for {}", place(point)));
    }
    let course = ship.helm.course.as_ref();
    let (stops, heading) =
        course.map(|course| course.stops_and_heading(ship.motion.position)).unwrap_or_default();
    let mut legs: Vec<_> =
        stops.into_iter().map(|stop| format!("making for {}", place(stop))).collect();
    if let Some(heading) = heading {
        legs.push(format!("steering {heading}"));
    }
    if legs.is_empty() {
        legs.push(words::course(course).to_lowercase());
    }
    orders.push(legs.join(", then "));
    orders.join(", ")
}
