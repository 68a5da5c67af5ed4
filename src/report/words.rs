//! Events and orders in plain words.

use crate::content::{Scenario, Thing};
use crate::sim::{Course, Event, Happening};

pub fn event(event: &Event, scenario: &Scenario) -> String {
    let name = |thing| scenario.name_of(thing);
    match event.what {
        Happening::Collision { between: [first, second], speed } => {
            let did = match second {
                Thing::Land => "runs aground".to_owned(),
                Thing::Edge => "hits the map's edge".to_owned(),
                other => format!("collides with {}", name(other)),
            };
            format!("{} {did} at {speed:.1} m/s", name(first))
        }
        Happening::Touch { between: [first, second] } => {
            format!("{} touches {}", name(first), name(second))
        }
    }
}

pub fn course(course: Option<&Course>) -> String {
    match course {
        None => "No sail set".to_owned(),
        Some(Course::Hold) => "Holding course".to_owned(),
        Some(Course::Steer(heading)) => format!("Steering {heading}"),
        Some(Course::SailTo { via, .. }) if via.is_empty() => "Sailing to the mark".to_owned(),
        Some(Course::SailTo { via, .. }) => {
            format!("Sailing by {}", counted(via.len(), "waypoint"))
        }
    }
}

/// `1 ship`, `2 ships`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
