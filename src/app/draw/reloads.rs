//! How each battery stands, as tags and cards show it.

use crate::rules::Battery;
use crate::scenario::{Scenario, Thing};
use crate::sim::{Condition, Side, Tick};

pub struct Reload {
    pub letter: &'static str,
    pub guns: u8,
    /// The seconds until the battery is loaded.
    pub wait: f32,
    /// The share of its loading that is done.
    pub done: f32,
}

/// Lists the port, starboard and bow guns and the mortar, as far as a ship has them. A fort has one
/// battery, with no letter.
pub fn of(thing: Thing, condition: Condition, scenario: &Scenario) -> Vec<Reload> {
    let slowness = condition.slowness(&scenario.rules.choices);
    let reload = |letter, guns, ticks_left, usual_seconds: f32| {
        let wait = Tick(ticks_left).seconds();
        let done = (1.0 - wait / (usual_seconds * slowness)).clamp(0.0, 1.0);
        Reload { letter, guns, wait, done }
    };
    let of_side = |letter, side, battery: Battery| {
        reload(letter, condition.guns(side, battery), condition.reloading(side), battery.reload)
    };

    let mut reloads = Vec::new();
    if let Thing::Ship(id) = thing {
        let class = &scenario.ship(id).class;
        for side in Side::armed(class) {
            reloads.push(of_side(letter(side), side, side.battery(class)));
        }
        if let Some(mortar) = class.mortar {
            reloads.push(reload("M", 1, condition.mortar_reloading, mortar.reload));
        }
    } else if let Some(battery) = scenario.battery(thing)
        && battery.guns > 0
    {
        reloads.push(of_side("", Side::Port, battery));
    }
    reloads
}

fn letter(side: Side) -> &'static str {
    match side {
        Side::Port => "P",
        Side::Starboard => "S",
        Side::Bow => "B",
    }
}
