//! Orders, goals and amounts in plain words.

use crate::geometry::Heading;
use crate::map::Wind;
use crate::predict::Route;
use crate::rules::{Load, Sail, ShipClass};
use crate::scenario::{Goal, JointId, Scenario, TeamId, Thing};
use crate::sim::{Course, Fire};
use crate::text::names::capitalised;

pub fn load(load: Load) -> &'static str {
    match load {
        Load::Round => "round shot",
        Load::Chain => "chain",
        Load::Grape => "grape",
    }
}

pub fn sail(sail: Sail) -> &'static str {
    match sail {
        Sail::Battle => "battle sail",
        Sail::Plain => "plain sail",
        Sail::Full => "full sail",
    }
}

/// What a broadside takes, by what its load is meant to harm.
pub fn toll(load: Load, hull: f32, toll: f32) -> String {
    match load {
        Load::Chain if toll > 0.0 => format!("{} of her rigging", per_cent(toll)),
        Load::Grape if toll > 0.0 => format!("{} of her crew", per_cent(toll)),
        _ => per_cent(hull),
    }
}

/// What tells a class from the others.
pub fn class(class: &ShipClass) -> String {
    let mut features = Vec::new();
    if class.guns > 0 {
        features.push(format!("{} a side", counted(class.guns.into(), "gun")));
    }
    if class.bow_guns > 0 {
        features.push(counted(class.bow_guns.into(), "bow gun"));
    }
    if let Some(mortar) = class.mortar {
        features.push(format!("a mortar that carries {:.0} m", mortar.range));
    }
    if class.oars > 0.0 {
        features.push("oars for any wind".to_owned());
    }
    let ShipClass { crew, strength, speed, .. } = class;
    features.push(format!("{crew:.0} men, strength {strength:.0}, {speed:.0} m/s"));
    features.join(", ")
}

/// The nearest point of the compass, as "NE".
pub fn initials(heading: Heading) -> String {
    heading.compass_point().split('-').map(|word| word[..1].to_uppercase()).collect()
}

/// The wind's direction is given to sixteen points, so that a shift from "NNW" to "NNE" shows.
pub fn wind(wind: Wind) -> String {
    const POINTS: [&str; 16] = [
        "N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW",
        "NW", "NNW",
    ];
    let point = POINTS[(wind.from.degrees() / 22.5).round() as usize % POINTS.len()];
    if wind.speed > 0.0 {
        format!("{:.0} m/s from {point}", wind.speed)
    } else {
        "flat calm".to_owned()
    }
}

pub fn joint(id: JointId, scenario: &Scenario) -> &'static str {
    if scenario.joint(id).is_hinge() { "hinge" } else { "rope" }
}

/// Writes a share from 0 to 1 in per cent. Anything more than nothing shows as at least 1%.
pub fn per_cent(share: f32) -> String {
    format!("{:.0}%", if share > 0.0 { (share * 100.0).max(1.0) } else { 0.0 })
}

/// What a team must do to win.
pub fn goal(scenario: &Scenario, team: TeamId) -> String {
    let limit = scenario.map.turn_limit;
    let runner = |ship: Option<_>, otherwise: &str| {
        ship.map_or(otherwise.to_owned(), |id| scenario.ship(id).id.clone())
    };
    match scenario.goal {
        None if scenario.is_free_sailing() => "Free sailing".to_owned(),
        None => "Wreck the enemy fleet".to_owned(),
        Some(Goal::Hold { turns, .. }) => {
            format!("Hold the ring alone for {}", counted(turns as usize, "turn"))
        }
        Some(Goal::Reach { team: Some(theirs), ship, .. }) if theirs != team => {
            format!("Keep {} from the goal until turn {limit}", runner(ship, "the enemy"))
        }
        Some(Goal::Wreck { team: hunter, quarry }) if hunter == team => {
            format!("{} {} by turn {limit}", capitalised(wreck(quarry)), scenario.name_of(quarry))
        }
        Some(Goal::Wreck { quarry, .. }) => {
            format!("Keep {} in the fight until turn {limit}", scenario.name_of(quarry))
        }
        Some(Goal::Capture { team: hunter, quarry }) if hunter == team => {
            format!("Board and take {} by turn {limit}", scenario.ship(quarry).id)
        }
        Some(Goal::Capture { quarry, .. }) => {
            format!("Keep {} from capture until turn {limit}", scenario.ship(quarry).id)
        }
        Some(Goal::Survive { team: hunted, turns }) if hunted == team => {
            format!("Survive until the end of turn {turns}")
        }
        Some(Goal::Survive { team: hunted, turns }) => {
            let whose =
                if scenario.fleets().count() > 2 { &scenario.teams[hunted.0] } else { "enemy" };
            format!("Wreck the {whose} fleet by turn {turns}")
        }
        Some(Goal::Reach { ship, .. }) => {
            format!("Bring {} to the goal by turn {limit}", runner(ship, "a ship"))
        }
    }
}

/// The verb for putting a ship or a fort out of the fight.
pub fn wreck(thing: Thing) -> &'static str {
    if thing.ship().is_some() { "wreck" } else { "silence" }
}

/// What a ship or a fort is once it is out of the fight.
pub fn wrecked(thing: Thing) -> &'static str {
    if thing.ship().is_some() { "wrecked" } else { "silenced" }
}

pub fn fire(fire: Fire) -> &'static str {
    match fire {
        Fire::Auto => "Fire at will",
        Fire::Hold | Fire::Spent => "Hold fire",
        Fire::At(_) => "One broadside",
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

/// A count with its noun, as in `1 ship` and `2 ships`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn route(route: Option<&Route>) -> String {
    let Some(route) = route else { return "No route arrives there.".to_owned() };
    let scrapes = if route.collisions > 0 { ", but she scrapes on the way" } else { "" };
    format!("The route takes {}{scrapes}.", counted(route.turns as usize, "turn"))
}
