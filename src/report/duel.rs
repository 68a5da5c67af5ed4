//! What a duellist is told: her briefing, and the orders that the other player has played.

use super::words;
use crate::geometry::Vec2;
use crate::rules::Load;
use crate::scenario::{Scenario, TeamId};
use crate::sim::{Fire, ShipState};

/// Whether a map has more to say than that the enemy is to be wrecked.
pub fn has_briefing(scenario: &Scenario) -> bool {
    scenario.goal.is_some() || story(scenario).is_some()
}

/// A mission's briefing speaks to the first fleet, so the second is told whose it is.
pub fn briefing(scenario: &Scenario, team: TeamId) -> String {
    match story(scenario) {
        Some(story) if team == TeamId(0) => story.to_owned(),
        Some(story) => format!("The enemy has been told: “{story}”"),
        None => scenario.map.description.clone(),
    }
}

/// Tells a duellist which fleet is hers, and what its goal is.
pub fn task(scenario: &Scenario, team: TeamId) -> String {
    format!("You command {}. {}.", scenario.teams[team.0], words::goal(scenario, team))
}

fn story(scenario: &Scenario) -> Option<&str> {
    let briefing = scenario.map.mission.as_ref().map(|mission| mission.briefing.as_str());
    briefing.filter(|text| !text.is_empty())
}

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
