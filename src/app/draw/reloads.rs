//! How each battery stands, and the marks along a ship's sides that show it.

use super::pen::{Pen, casing};
use super::render_state::ShipView;
use super::ship;
use crate::app::theme;
use crate::geometry::vec2;
use crate::rules::Battery;
use crate::scenario::{Scenario, Thing};
use crate::sim::{Condition, Side, Tick};

/// A side's mark lies this many points off her hull.
const MARK_GAP: f32 = 10.0;

pub struct Reload {
    /// A fort's guns and a mortar have no side.
    side: Option<Side>,
    pub name: String,
    /// The seconds until the battery is loaded.
    pub wait: f32,
    /// The share of its loading that is done.
    pub done: f32,
}

/// Lists the port, starboard and bow guns and the mortar, as far as a ship has them. A fort has one
/// battery.
pub fn of(thing: Thing, condition: Condition, scenario: &Scenario) -> Vec<Reload> {
    let slowness = condition.slowness(&scenario.rules.choices);
    let reload = |name, ticks_left, usual_seconds: f32| {
        let wait = Tick(ticks_left).seconds();
        let done = (1.0 - wait / (usual_seconds * slowness)).clamp(0.0, 1.0);
        Reload { side: None, name, wait, done }
    };
    let guns = |noun: &str, side, battery: Battery| {
        let count = condition.guns(side, battery);
        let name = format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        reload(name, condition.reloading(side), battery.reload)
    };

    let mut reloads = Vec::new();
    if let Thing::Ship(id) = thing {
        let class = &scenario.ship(id).class;
        for side in Side::armed(class) {
            let noun = match side {
                Side::Port => "port gun",
                Side::Starboard => "starboard gun",
                Side::Bow => "bow gun",
            };
            reloads.push(Reload { side: Some(side), ..guns(noun, side, side.battery(class)) });
        }
        if let Some(mortar) = class.mortar {
            reloads.push(reload("Mortar".to_owned(), condition.mortar_reloading, mortar.reload));
        }
    } else if let Some(battery) = scenario.battery(thing)
        && battery.guns > 0
    {
        reloads.push(guns("gun", Side::Port, battery));
    }
    reloads
}

/// Draws a stroke by each of a ship's batteries, which fills as it reloads.
pub fn draw(pen: &Pen<'_>, ship: ShipView) {
    let size = ship::drawn_size(pen, &pen.scenario.ship(ship.id).class);
    let out = size / 2.0 + MARK_GAP / pen.zoom;
    for Reload { side, done, .. } in of(ship.id.into(), ship.condition, pen.scenario) {
        let ends = match side {
            Some(Side::Port) => [0.22, -0.22].map(|along| vec2(-out.x, along * size.y)),
            Some(Side::Starboard) => [0.22, -0.22].map(|along| vec2(out.x, along * size.y)),
            Some(Side::Bow) => [-0.6, 0.6].map(|across| vec2(across * size.x, -out.y)),
            None => continue,
        };
        let [from, to] = ends.map(|end| ship.pose.to_map(end));
        let colour = if done < 1.0 { theme::LOADING } else { theme::BRIGHT_PAPER };
        pen.line([from, to], (4.0, casing(colour)));
        pen.line([from, from.lerp(to, done)], (2.2, colour));
    }
}
