//! A hint in words: what to order, and what comes of it.

use super::naming::{name, running_into, wrecked_by};
use super::notice::AS_DRAWN;
use super::words::{self, per_cent};
use crate::geometry::{Heading, Vec2};
use crate::planning::{Effect, Hint, OrderChange, Stake};
use crate::predict::Certainty;
use crate::scenario::{Scenario, ShipId, Thing};
use crate::sim::{Cause, Course, Fire, Order, OrderKind, Snapshot};

/// `now` is the state for which the hint was found.
pub fn explain(hint: &Hint, now: &Snapshot, scenario: &Scenario) -> String {
    let mut by_ship = Vec::new();
    for changes in hint.changes.chunk_by(|a, b| a.0 == b.0) {
        let ship = changes[0].0;
        let deeds = changes.iter().map(|(_, change)| deed(ship, change, now, scenario));
        by_ship.push(format!("{} {}", name(ship.into(), scenario), listed(deeds.collect())));
    }
    let orders = by_ship.join(", and have ");
    let gains: Vec<_> = hint.gains.iter().map(|gain| effect(gain, scenario)).collect();
    let mut results = gains.join("; ");
    if let Some(price) = &hint.price {
        results += &format!("; but {}", effect(price, scenario));
    }
    if hint.is_guess {
        format!("A guess: have {orders}. {AS_DRAWN}, {results}.")
    } else {
        format!("Have {orders}. With the rest of your plan as it was, {results}.")
    }
}

/// Joins phrases as in "a, b and c".
fn listed(mut phrases: Vec<String>) -> String {
    let last = phrases.pop().unwrap_or_default();
    if phrases.is_empty() { last } else { format!("{} and {last}", phrases.join(", ")) }
}

/// The words follow "have" and the ship's name.
fn deed(ship: ShipId, change: &OrderChange, now: &Snapshot, scenario: &Scenario) -> String {
    let order = match change {
        OrderChange::Give(order) => order,
        OrderChange::TakeBack(kind) => return deed_left_undone(*kind).to_owned(),
    };
    let place = |point: Vec2| {
        let way = point - now.ship(ship).motion.position;
        let bearing = Heading::along(way);
        format!("{:.0} m to the {} ({bearing})", way.length(), bearing.compass_point())
    };
    match *order {
        Order::Course(Course::Steer(heading)) => {
            format!("steer {} ({heading})", heading.compass_point())
        }
        Order::Course(Course::Hold) => "hold her course and speed".to_owned(),
        Order::Course(Course::SailTo { point, .. }) => format!("stop {}", place(point)),
        Order::Fire(Fire::Auto) => "fire at will".to_owned(),
        Order::Fire(Fire::Hold | Fire::Spent) => "hold her fire".to_owned(),
        Order::Fire(Fire::At(point)) => format!("aim a broadside {}", place(point)),
        Order::Keg => "drop a keg".to_owned(),
        Order::Anchor(true) if now.ship(ship).condition.is_anchored() => {
            "stay at anchor".to_owned()
        }
        Order::Anchor(true) => "anchor".to_owned(),
        Order::Anchor(false) if now.ship(ship).condition.moored => "slip her mooring".to_owned(),
        Order::Anchor(false) => "cut her cable".to_owned(),
        Order::Grapple(Some(prey)) => format!("board {}", name(prey.into(), scenario)),
        Order::Grapple(None) => "give up boarding".to_owned(),
        Order::Load(load) => format!("load {}", words::load(load)),
        Order::Mortar(point) => format!("lob a shell {}", place(point)),
        Order::Sail(sail) => format!("set {}", words::sail(sail)),
        Order::Target(Some(target)) => format!("target {}", name(target, scenario)),
        Order::Target(None) => "fire at any enemy".to_owned(),
    }
}

fn deed_left_undone(kind: OrderKind) -> &'static str {
    match kind {
        OrderKind::Course => "keep her old course",
        OrderKind::Fire => "leave her guns as they were",
        OrderKind::Keg => "keep her keg",
        OrderKind::Anchor => "leave her anchor alone",
        OrderKind::Grapple => "drop her new order to board",
        OrderKind::Load => "keep the shot that she has loaded",
        OrderKind::Mortar => "keep her shell",
        OrderKind::Sail => "keep the sail that she has set",
        OrderKind::Target => "drop her new target",
    }
}

fn effect(effect: &Effect, scenario: &Scenario) -> String {
    let Effect { stake, before, after, cause, .. } = *effect;
    let ship = |id: ShipId| name(id.into(), scenario);
    let victim = stake.victim().map(|thing| name(thing, scenario)).unwrap_or_default();
    let grows = after > before;
    let loses = |part: &str| match (per_cent(before), per_cent(after)) {
        (old, _) if after == 0.0 => format!("does not lose {old} of her {part}"),
        (_, new) if before == 0.0 => format!("loses {new} of her {part}"),
        (old, new) => format!("loses {new} of her {part} instead of {old}"),
    };
    match stake {
        Stake::Rigging(_) => format!("{victim} {}", loses("rigging")),
        Stake::Crew(_) => format!("{victim} {}", loses("crew")),
        Stake::Hull(_) => match cause {
            Some(cause) if grows => {
                format!("{} {}", blow(cause, &victim, scenario), loses("hull"))
            }
            _ => format!("{victim} {}", loses("hull")),
        },
        Stake::Fouling([a, b]) if grows => format!("{} runs foul of {}", ship(a), ship(b)),
        Stake::Fouling([a, b]) => format!("{} keeps clear of {}", ship(a), ship(b)),
        Stake::Wreck(_) if grows => format!("{victim} is wrecked{}", wrecked_by(cause, scenario)),
        Stake::Wreck(_) => format!("{victim} is not wrecked"),
        Stake::LosingFight(_) if grows => {
            format!("{victim} is caught in a fight that she is losing")
        }
        Stake::LosingFight(_) => format!("{victim} escapes a losing fight"),
        Stake::Capture(_) if grows => format!("{victim} is taken"),
        Stake::Capture(_) => format!("{victim} is not taken"),
        Stake::DistanceToGoal(id) => {
            let way = if grows { "further from" } else { "nearer" };
            format!("{} ends {:.0} m {way} the goal", ship(id), (after - before).abs())
        }
        Stake::ZoneHeld(_) if grows => "you hold the ring".to_owned(),
        Stake::ZoneHeld(_) => "the enemy is denied the ring".to_owned(),
        Stake::SecondAim if after > 0.0 => "your second aim is met".to_owned(),
        Stake::SecondAim => "your second aim is not lost".to_owned(),
        Stake::Defeat => "the battle is not lost".to_owned(),
        Stake::Victory => "the battle is won".to_owned(),
    }
}

/// What strikes a hull, in words that lead on to what she loses.
fn blow(cause: Cause, victim: &str, scenario: &Scenario) -> String {
    match cause {
        Cause::Shot(by) => format!("{} hits {victim}, who", name(by, scenario)),
        Cause::Collision(other) => {
            format!("{victim} {} and", running_into(other, Certainty::Sure, scenario))
        }
        Cause::Blast(by @ Thing::Ship(_)) => {
            format!("{}'s shell falls on {victim}, who", name(by, scenario))
        }
        Cause::Blast(body) => format!("{} blows up by {victim}, who", name(body, scenario)),
        Cause::Fire(_) => format!("{victim} burns and"),
        Cause::Magazine(_) => format!("a wreck blows up by {victim}, who"),
    }
}
