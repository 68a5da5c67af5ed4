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
    /// The keys that it adds to the JSON report.
    pub fn json(&self, scenario: &Scenario) -> Map<String, Value> {
        let name = |id: &ShipId| scenario.ship(*id).id.clone();
        let point = |at: &Vec2| at.as_dvec2().map(|metres| (metres * 1000.0).round() / 1000.0);
        let points = |points: &[Vec2]| json!(points.iter().map(point).collect::<Vec<_>>());
        let route = |r: &Route| json!({"sail_to": point(&r.point), "via": points(&r.via), "turns": r.turns, "collisions": r.collisions});
        let ring = |ring: &Ring| ring.spokes.iter().map(spoke).collect::<Value>();
        let all = [
            ("ring", self.rings.iter().map(|(id, found)| (name(id), ring(found))).collect()),
            ("reach", self.reach.iter().map(|(id, ends)| (name(id), points(ends))).collect()),
            (
                "routes",
                self.routes
                    .iter()
                    .map(|(id, found)| (name(id), json!(found.as_ref().map(route))))
                    .collect(),
            ),
        ];
        all.into_iter()
            .filter(|(_, value)| *value != json!({}))
            .map(|(key, value)| (key.to_owned(), value))
            .collect()
    }

    pub fn lines(&self, scenario: &Scenario) -> Vec<String> {
        let name = |id: &ShipId| &scenario.ship(*id).id;
        let listed =
            |points: &[Vec2]| points.iter().map(|at| format!(" {at:.0}")).collect::<String>();
        let reach =
            self.reach.iter().map(|(id, ends)| format!("{} can reach{}", name(id), listed(ends)));
        let route = |(id, route): &(ShipId, Option<Route>)| {
            format!(
                "{}: {}{}",
                name(id),
                words::route(route.as_ref()),
                route.as_ref().map(|route| listed(&route.via)).unwrap_or_default()
            )
        };
        let rings = self.rings.iter().flat_map(|(id, ring)| ring_lines(name(id), ring));
        rings.chain(reach).chain(self.routes.iter().map(route)).collect()
    }
}

fn per_cent(share: f32) -> f64 {
    (f64::from(share) * 1e4).round() / 100.0
}

fn spoke(&Spoke { heading, exchange, worst_taken, .. }: &Spoke) -> Value {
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

fn ring_lines(ship: &str, ring: &Ring) -> Vec<String> {
    let row = |&Spoke { heading, exchange, worst_taken, .. }: &Spoke| {
        let [dealt, taken, worst] =
            [exchange.dealt, exchange.taken, worst_taken].map(words::per_cent);
        let fates = [
            (exchange.prizes > 0, "  takes a prize"),
            (exchange.captured, "  captured"),
            (exchange.wrecked, "  wrecked"),
        ];
        let fate: String =
            fates.into_iter().filter_map(|(holds, fate)| holds.then_some(fate)).collect();
        format!("{heading}   {dealt:>5}  {taken:>5}  {worst:>8}{fate}")
    };
    let head = [
        format!("{ship}, over two turns on each heading, and the shot that is then in the air"),
        "(at worst: if each enemy near her turns a side to her)".to_owned(),
        "steer  deals  takes  at worst".to_owned(),
    ];
    head.into_iter().chain(ring.spokes.iter().map(row)).collect()
}
