//! How each battery stands, as tags and cards show it.

use crate::rules::Battery;
use crate::scenario::{Scenario, Thing};
use crate::sim::{Condition, Side, Tick};

pub struct Reload {
    pub letter: &'static str,
    pub guns: u8,
    /// Seconds until it is loaded.
    pub wait: f32,
    /// The share of its loading that is done.
    pub done: f32,
}

/// Port, starboard, bow and mortar, as far as a ship has them. A fort has one, with no letter.
pub fn of(thing: Thing, condition: Condition, scenario: &Scenario) -> Vec<Reload> {
    let reload = |letter, guns, ticks, whole: f32| {
        let wait = Tick(ticks).seconds();
        Reload {
            letter,
            guns,
            wait,
            done: (1.0 - wait / (whole * condition.slowness(&scenario.rules.choices)))
                .clamp(0.0, 1.0),
        }
    };
    let of_side = |letter, side, battery: Battery| {
        reload(letter, condition.guns(side, battery), condition.reloading(side), battery.reload)
    };
    let Thing::Ship(id) = thing else {
        let battery = scenario.battery(thing).filter(|battery| battery.guns > 0);
        return battery.map(|battery| of_side("", Side::Port, battery)).into_iter().collect();
    };
    let class = &scenario.ship(id).class;
    let sides = Side::armed(class)
        .map(|side| of_side(["P", "S", "B"][side as usize], side, side.battery(class)));
    sides
        .chain(class.mortar.map(|mortar| reload("M", 1, condition.mortar_reloading, mortar.reload)))
        .collect()
}
