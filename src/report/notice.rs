//! What the player is told while planning.

use super::logbook::happening;
use super::naming::{name, running_into};
use super::words::{counted, route};
use super::{news, refusal, setback};
use crate::planning::{Halt, Lack, Notice};
use crate::predict::Certainty;
use crate::scenario::{Scenario, Thing};
use crate::sim::{Event, EventKind};

/// These words go before whatever depends on an enemy's sealed orders.
pub const AS_DRAWN: &str = "If the enemy sails as drawn";

pub fn words(notice: &Notice, scenario: &Scenario) -> String {
    let ship = |id| name(Thing::Ship(id), scenario);
    match *notice {
        Notice::NoGunBears(id) => format!(
            "{} will not fire at all: no loaded gun comes to bear on her aim. Turn her, or aim abeam.",
            ship(id)
        ),
        Notice::OutOfRange(id) => {
            format!("{}'s aim is out of range, so her shot will fall short.", ship(id))
        }
        Notice::NoWay(id) => {
            format!("{} has no way on, so holding course keeps her stopped.", ship(id))
        }
        Notice::Lacks(id, lack) => {
            let what = lacking(lack);
            format!("{} has no {what}.", ship(id))
        }
        Notice::NotOurs => "Select one of your own ships, and then mark her target.".to_owned(),
        Notice::BoardingWillFail(failed) => setback::boarding_will_fail(failed, scenario),
        Notice::BoarderOffCourse(failed) => {
            setback::boarding_will_fail(failed, scenario) + " Press Board for a new course."
        }
        Notice::BoardingFailed(failed) => setback::boarding_failed(failed, scenario),
        Notice::SpoilsThePrize(id) => {
            format!("{} will be wrecked, and you must take her whole.", ship(id))
        }
        Notice::IfAsDrawn(ref drawn) => format!("{AS_DRAWN}, {}", words(drawn, scenario)),
        Notice::Upset(upset) => setback::upset(upset, scenario),
        Notice::SeekingHint => "Looking for a good idea…".to_owned(),
        Notice::NoBetterPlan => {
            "No clearly better plan was found, though there may be one. The hint is not spent."
                .to_owned()
        }
        Notice::HintIsSpent => "You have had this battle's hint.".to_owned(),
        Notice::NoMark => "First click where she is to go.".to_owned(),
        Notice::SeekingRoute => "Finding a route…".to_owned(),
        Notice::Route(ref found) => route(found.as_ref()),
        Notice::Refused(why) => refusal::words(why, scenario),
        Notice::Halted(ref why) => format!("Stopped: {}.", halt(why, scenario)),
    }
}

/// The words follow "has no".
fn lacking(lack: Lack) -> &'static str {
    match lack {
        Lack::Guns => "guns",
        Lack::Enemy => "enemy",
        Lack::EnemyToBoard => "enemy to board",
        Lack::Anchor => "anchor left",
        Lack::Mortar => "mortar",
        Lack::LoadedShell => "shell loaded yet",
        Lack::Keg => "keg to drop",
    }
}

fn halt(why: &Halt, scenario: &Scenario) -> String {
    let name = |thing| name(thing, scenario);
    match *why {
        Halt::Happened(ref event) => happening(event, scenario).unwrap_or_default(),
        Halt::Foreseen(ref event) => coming(event, scenario),
        Halt::Expected(ref event) => {
            format!("{}, {}", AS_DRAWN.to_lowercase(), coming(event, scenario))
        }
        Halt::Arrived(id) => format!("{} has reached her mark", name(id.into())),
        Halt::Joined(id) => format!("{} has joined the battle", name(id.into())),
        Halt::EnemyNear { ours, theirs } => {
            format!("{} is nearly in range of {}", name(theirs), name(ours.into()))
        }
        Halt::LongQuiet(turns) => format!("{} went by in quiet", counted(turns.into(), "turn")),
    }
}

/// Tells of an event in the forecast's first turn.
fn coming(event: &Event, scenario: &Scenario) -> String {
    let name = |thing| name(thing, scenario);
    match event.what {
        EventKind::Collision { between: [ship, other @ Thing::Ship(_)], .. } => {
            format!("{} and {} collide in this turn", name(ship), name(other))
        }
        EventKind::Collision { between: [ship, other], .. } => {
            format!(
                "{} {} in this turn",
                name(ship),
                running_into(other, Certainty::Sure, scenario)
            )
        }
        EventKind::ZoneHeld { .. } => "the ring is held in this turn".to_owned(),
        EventKind::Touch { between: [ship, other] } => {
            format!("{} reaches {} in this turn", name(ship), name(other))
        }
        EventKind::Fire { by, .. } => format!("{} opens fire in this turn", name(by)),
        _ => format!("in this turn {}", news::event(event, scenario)),
    }
}
