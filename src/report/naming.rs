//! What the window's sentences call a thing, and how they name it as the cause of some harm.

use crate::predict::Certainty;
use crate::scenario::{Scenario, Thing};
use crate::sim::Cause;

/// What a sailor would call a thing: `boom-5` is "the boom".
pub fn name(thing: Thing, scenario: &Scenario) -> String {
    let given = scenario.name_of(thing);
    match thing {
        Thing::Land => "the shore".to_owned(),
        Thing::Edge => "the edge of the chart".to_owned(),
        Thing::Body(id) if scenario.body(id).stowed => "a powder keg".to_owned(),
        Thing::Body(_) if scenario.fort(thing).is_none() => {
            let words = given.replace(['-', '_'], " ");
            match words.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ') {
                "" | "body" => "an obstacle".to_owned(),
                kind => format!("the {}", kind.strip_prefix("the ").unwrap_or(kind)),
            }
        }
        _ => given.to_owned(),
    }
}

/// What a ship will do to a thing, as in "runs aground".
pub fn running_into(thing: Thing, certainty: Certainty, scenario: &Scenario) -> String {
    let runs = certainty.choose("runs", "may run");
    match thing {
        Thing::Land => format!("{runs} aground"),
        _ => format!("{runs} into {}", name(thing, scenario)),
    }
}

/// The cause of a wreck, in words that follow "wrecked".
pub fn wrecked_by(cause: Option<Cause>, scenario: &Scenario) -> String {
    match cause {
        None => String::new(),
        Some(Cause::Shot(by)) => format!(" by {}'s guns", name(by, scenario)),
        Some(Cause::Collision(Thing::Land)) => " on the shore".to_owned(),
        Some(Cause::Collision(other)) => format!(" against {}", name(other, scenario)),
        Some(Cause::Blast(by @ Thing::Ship(_))) => format!(" by {}'s shell", name(by, scenario)),
        Some(Cause::Blast(body)) => format!(" by the blast of {}", name(body, scenario)),
        Some(Cause::Fire(by)) => format!(" by {}'s flames", name(by.into(), scenario)),
        Some(Cause::Magazine(by)) => {
            format!(" by a wreck that {} blew up", name(by.into(), scenario))
        }
    }
}
