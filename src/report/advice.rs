//! Rings, reach and routes, as the report gives them.

use super::words;
use crate::geometry::Vec2;
use crate::predict::{Ring, Route, Spoke};
use crate::scenario::{Scenario, ShipId};
use serde_json::{Map, Value, json};

/// What was asked about the first turn of a prediction.
#[derive(Default)]
pub struct Advice {
    pub rings: Vec<(ShipId, Ring)>,
    pub reach: Vec<(ShipId, Vec<Vec2>)>,
    pub routes: Vec<(ShipId, Option<Route>)>,
}

impl Advice {
    /// The keys that the advice adds to the JSON report. A question that was not asked has none.
    pub fn json(&self, scenario: &Scenario) -> Map<String, Value> {
        let mut keys = Map::new();
        let mut add = |key: &str, ship: ShipId, answer: Value| {
            let by_ship = keys.entry(key).or_insert_with(|| json!({}));
            by_ship[scenario.ship(ship).id.as_str()] = answer;
        };
        for (ship, ring) in &self.rings {
            add("ring", *ship, ring.spokes.iter().map(spoke_json).collect());
        }
        for (ship, ends) in &self.reach {
            add("reach", *ship, points_json(ends));
        }
        for (ship, route) in &self.routes {
            add("routes", *ship, route.as_ref().map_or(Value::Null, route_json));
        }
        keys
    }

    /// The lines that the advice adds to the table.
    pub fn lines(&self, scenario: &Scenario) -> Vec<String> {
        let name = |id: &ShipId| &scenario.ship(*id).id;
        let mut lines = Vec::new();
        for (ship, ring) in &self.rings {
            lines.extend([
                format!(
                    "{}, over two turns on each heading, and the shot that is then in the air",
                    name(ship)
                ),
                "(at worst: if each enemy near her turns a side to her)".to_owned(),
                "steer  deals  takes  at worst".to_owned(),
            ]);
            lines.extend(ring.spokes.iter().map(spoke_line));
        }
        for (ship, ends) in &self.reach {
            lines.push(format!("{} can reach{}", name(ship), points_text(ends)));
        }
        for (ship, route) in &self.routes {
            let via = route.as_ref().map(|route| points_text(&route.via)).unwrap_or_default();
            lines.push(format!("{}: {}{via}", name(ship), words::route(route.as_ref())));
        }
        lines
    }
}

/// A share as per cent, to two decimal places.
fn per_cent(share: f32) -> f64 {
    (f64::from(share) * 1e4).round() / 100.0
}

/// A point, to the nearest millimetre.
fn point_json(point: &Vec2) -> Value {
    json!(point.as_dvec2().map(|metres| (metres * 1000.0).round() / 1000.0))
}

fn points_json(points: &[Vec2]) -> Value {
    points.iter().map(point_json).collect()
}

fn route_json(route: &Route) -> Value {
    json!({
        "sail_to": point_json(&route.point),
        "via": points_json(&route.via),
        "turns": route.turns,
        "collisions": route.collisions,
    })
}

fn spoke_json(&Spoke { heading, exchange, worst_taken, .. }: &Spoke) -> Value {
    json!({
        "heading_deg": heading.degrees() as u16,
        "dealt": per_cent(exchange.dealt),
        "taken": per_cent(exchange.taken),
        "worst_taken": per_cent(worst_taken),
        "wrecked": exchange.wrecked,
        "prizes": exchange.prizes,
        "captured": exchange.captured,
    })
}

/// The points in whole metres, each after a space.
fn points_text(points: &[Vec2]) -> String {
    points.iter().map(|point| format!(" {point:.0}")).collect()
}

fn spoke_line(&Spoke { heading, exchange, worst_taken, .. }: &Spoke) -> String {
    let [dealt, taken, worst] = [exchange.dealt, exchange.taken, worst_taken].map(words::per_cent);
    let mut line = format!("{heading}   {dealt:>5}  {taken:>5}  {worst:>8}");
    if exchange.prizes > 0 {
        line += "  takes a prize";
    }
    if exchange.captured {
        line += "  captured";
    }
    if exchange.wrecked {
        line += "  wrecked";
    }
    line
}
