//! Reach, danger and routes, as the report gives them.

use super::words;
use crate::geometry::Vec2;
use crate::predict::{Danger, Route};
use crate::scenario::{Scenario, ShipId};
use serde_json::{Map, Value, json};

/// What was asked about the first turn of a prediction.
#[derive(Default)]
pub struct Advice {
    pub reach: Vec<(ShipId, Vec<Vec2>)>,
    pub danger: Option<Danger>,
    pub routes: Vec<(ShipId, Option<Route>)>,
}

impl Advice {
    /// The keys that it adds to the JSON report.
    pub fn json(&self, scenario: &Scenario) -> Map<String, Value> {
        let name = |id: &ShipId| scenario.ship(*id).id.clone();
        let point = |at: &Vec2| at.as_dvec2().map(|metres| (metres * 1000.0).round() / 1000.0);
        let points = |points: &[Vec2]| json!(points.iter().map(point).collect::<Vec<_>>());
        let route = |r: &Route| json!({"sail_to": point(&r.point), "via": points(&r.via), "turns": r.turns, "collisions": r.collisions});
        let danger = |d: Danger| {
            let worst = d.worst.map(|(id, lost)| json!({"ship": name(&id), "damage": (f64::from(lost) * 1e4).round() / 100.0}));
            json!({"estimate": true, "futures": d.futures, "hit_us": d.hit_us, "we_hit": d.we_hit, "worst": worst})
        };
        let all = [
            ("reach", self.reach.iter().map(|(id, ends)| (name(id), points(ends))).collect()),
            ("danger", self.danger.map_or(json!({}), danger)),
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
        reach
            .chain(self.danger.map(|danger| words::danger(&danger, scenario)))
            .chain(self.routes.iter().map(route))
            .collect()
    }
}
