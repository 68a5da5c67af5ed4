//! The forecast in words. What is sure is said as a fact, and a guess says "may".

use super::logbook::name;
use super::words::{self, per_cent};
use crate::predict::{Broadside, Certainty, Fall, FixedTurn, SelfHarm};
use crate::rules::Load;
use crate::scenario::{Scenario, ShipId, Thing};
use crate::sim::{Course, Event, EventKind, Fire, Line, Order, ShipState};

/// Gives a regular verb as in "hits", or as in "may hit".
pub fn verb(stem: &str, certainty: Certainty) -> String {
    certainty.choose(format!("{stem}s"), format!("may {stem}"))
}

/// Writes a loss as in "−12%". A guess has a question mark.
pub fn loss(share: f32, certainty: Certainty) -> String {
    format!("−{}{}", per_cent(share), certainty.choose("", "?"))
}

/// What a ship will do to a thing, as in "runs aground".
pub fn running_into(thing: Thing, certainty: Certainty, scenario: &Scenario) -> String {
    let runs = verb("run", certainty);
    match thing {
        Thing::Land => format!("{runs} aground"),
        _ => format!("{runs} into {}", name(thing, scenario)),
    }
}

pub fn mishap(mishap: SelfHarm, certainty: Certainty, scenario: &Scenario) -> String {
    let ship = |id: ShipId| format!("{:.24}", name(id.into(), scenario));
    let is = certainty.choose("is", "may be");
    let suffers = match mishap {
        SelfHarm::Fouling([_, other]) => format!("{} {}", verb("foul", certainty), ship(other)),
        SelfHarm::Shot(_) => format!("{is} hit by her own side"),
        SelfHarm::Shelled(_) => format!("{is} shelled by her own side"),
        SelfHarm::BlownUp(_) => format!("{is} caught by her own side's keg"),
        SelfHarm::Grounding(_) => running_into(Thing::Land, certainty, scenario),
    };
    format!("{} {suffers}", ship(mishap.victim()))
}

/// What comes of a broadside, as its arrow says it.
pub fn fall(broadside: &Broadside, certainty: Certainty, scenario: &Scenario) -> Option<String> {
    let load = broadside.load;
    match broadside.fall {
        Fall::Hits { share, toll, rakes } => {
            let does = match load {
                Load::Chain if toll > 0.0 => format!("chain {}", verb("cut", certainty)),
                Load::Grape if toll > 0.0 => format!("grape {}", verb("fell", certainty)),
                _ => format!("{} for", verb(if rakes { "rake" } else { "hit" }, certainty)),
            };
            let rest = if broadside.is_still_flying { ", more in the air" } else { "" };
            Some(format!("{does} {}{rest}", words::toll(load, share, toll)))
        }
        Fall::Blocked(thing) => Some(format!(
            "{}blocked by {:.24}",
            certainty.choose("", "may be "),
            name(thing, scenario)
        )),
        Fall::Misses => {
            let misses = certainty.choose("misses", "may miss");
            Some(format!("{:.24} {misses}", name(broadside.by, scenario)))
        }
        Fall::InAir => None,
    }
}

/// A coming event in a few words, with who does it and who suffers it, if it is worth telling.
pub fn event(
    event: &Event,
    certainty: Certainty,
    scenario: &Scenario,
) -> Option<(String, [Thing; 2])> {
    let name = |thing| name(thing, scenario);
    let does = |by: ShipId, stem, victim: ShipId| {
        let [by, victim] = [by, victim].map(Thing::Ship);
        (format!("{} {} {}", name(by), verb(stem, certainty), name(victim)), [by, victim])
    };
    Some(match event.what {
        EventKind::Wrecked { thing, .. } => {
            (format!("{} {} wrecked", name(thing), certainty.choose("is", "may be")), [thing; 2])
        }
        EventKind::Collision { between: [ship @ Thing::Ship(_), other], .. } => {
            (format!("{} {}", name(ship), running_into(other, certainty, scenario)), [other, ship])
        }
        EventKind::Blast { source, target, .. } => {
            let what = if source.ship().is_some() { "shell" } else { "blast" };
            let catches = certainty.choose("catches", "may catch");
            (format!("a {what} {catches} {}", name(target)), [source, target])
        }
        EventKind::Grapple { by, target, line: Line::Fast } => does(by, "grapple", target),
        EventKind::Captured { by, ship, .. } => does(by, "take", ship),
        EventKind::Struck { ship } => {
            (format!("{} {}", name(ship.into()), verb("surrender", certainty)), [ship.into(); 2])
        }
        _ => return None,
    })
}

/// Lists an open ship's orders for a turn that she begins as `ship`. The coming turn also has those
/// that stand from before.
pub fn fixed_turn(
    turn: &FixedTurn,
    ship: &ShipState,
    is_coming_turn: bool,
    scenario: &Scenario,
) -> String {
    let mut phrases = Vec::new();
    if !turn.changes.iter().any(|order| matches!(order, Order::Course(_))) {
        phrases.extend(course_kept(turn, ship).map(str::to_owned));
    }
    phrases.extend(turn.changes.iter().map(|order| new_order(order, ship, scenario)));
    for order in &turn.kept {
        if is_coming_turn || matches!(order, Order::Mortar(_)) {
            phrases.extend(standing_order(order, ship, scenario));
        }
    }
    phrases.join(", ")
}

/// What she does without a new course. There are no words if she is only now anchoring.
fn course_kept(turn: &FixedTurn, ship: &ShipState) -> Option<&'static str> {
    if turn.changes.contains(&Order::Anchor(true)) {
        None
    } else if turn.kept.contains(&Order::Anchor(true)) {
        Some(if ship.condition.moored { "lies moored" } else { "lies at anchor" })
    } else if ship.helm.course.is_some() {
        Some("sails on")
    } else {
        Some("lies still")
    }
}

fn new_order(order: &Order, ship: &ShipState, scenario: &Scenario) -> String {
    let words = match *order {
        Order::Course(Course::Steer(heading)) => return format!("steers {heading}"),
        Order::Load(load) => return format!("loads {}", words::load(load)),
        Order::Sail(sail) => return format!("sets {}", words::sail(sail)),
        Order::Target(Some(thing)) => return format!("targets {}", name(thing, scenario)),
        Order::Grapple(Some(prey)) => {
            return format!("tries to board {}", name(prey.into(), scenario));
        }
        Order::Course(Course::Hold) => "sails straight on",
        Order::Course(Course::SailTo { .. }) => "makes for a mark",
        Order::Fire(Fire::Auto) => "fires at will",
        Order::Fire(Fire::Hold | Fire::Spent) => "holds her fire",
        Order::Fire(Fire::At(_)) => "aims a broadside",
        Order::Keg => "drops a keg",
        Order::Anchor(true) => "anchors",
        Order::Anchor(false) if ship.condition.moored => "slips her mooring",
        Order::Anchor(false) => "cuts her cable",
        Order::Grapple(None) => "gives up boarding",
        Order::Mortar(_) if ship.condition.mortar_reloading > 0 => "lays her mortar",
        Order::Mortar(_) => "lobs a shell",
        Order::Target(None) => "fires at any ship",
    };
    words.to_owned()
}

/// Only an order that sets her apart from a ship with none is worth telling.
fn standing_order(order: &Order, ship: &ShipState, scenario: &Scenario) -> Option<String> {
    match *order {
        Order::Load(load @ (Load::Chain | Load::Grape)) => {
            Some(format!("has {} loaded", words::load(load)))
        }
        Order::Target(Some(_))
        | Order::Grapple(Some(_))
        | Order::Mortar(_)
        | Order::Fire(Fire::At(_) | Fire::Hold) => Some(new_order(order, ship, scenario)),
        _ => None,
    }
}
