//! Events as the command line's reports tell them.

use super::feats::Telling;
use super::gathering::gathered;
use super::words::{counted, joint, load, per_cent, toll};
use crate::map::Pickup;
use crate::rules::Load;
use crate::scenario::{Scenario, Thing};
use crate::sim::{Cause, Event, EventKind, Line, Side, Wound};

pub fn event(event: &Event, scenario: &Scenario) -> String {
    let name = |thing| scenario.name_of(thing);
    match event.what {
        EventKind::Collision { between: [first, second], speed, .. } => {
            let did = match second {
                Thing::Land => "runs aground".to_owned(),
                Thing::Edge => "hits the map's edge".to_owned(),
                other => format!("collides with {}", name(other)),
            };
            let costs = event
                .what
                .harms()
                .map(|(thing, damage, _)| format!("; {} loses {}", name(thing), per_cent(damage)));
            format!("{} {did} at {speed:.1} m/s{}", name(first), costs.collect::<String>())
        }
        EventKind::Fouled { between: [first, second], .. } => format!(
            "{} and {} foul each other: their rigging tears, and their guns fall silent",
            name(first.into()),
            name(second.into())
        ),
        EventKind::Touch { between: [first, second] } => {
            format!("{} touches {}", name(first), name(second))
        }
        EventKind::Fire { by: by @ Thing::Ship(_), side, guns, load: shot, .. } => {
            let side = match side {
                Side::Port => "to port",
                Side::Starboard => "to starboard",
                Side::Bow => "ahead",
            };
            let with =
                if shot == Load::Round { String::new() } else { format!(" with {}", load(shot)) };
            format!("{} fires {} {side}{with}", name(by), counted(guns.into(), "gun"))
        }
        EventKind::Fire { by, guns, .. } => {
            format!("{} fires {}", name(by), counted(guns.into(), "gun"))
        }
        EventKind::Parted { joint: id, between: [a, b] } => {
            format!("the {} between {} and {} parts", joint(id, scenario), name(a), name(b))
        }
        EventKind::Skip { by, .. } => format!("{}'s shot skips", name(by)),
        EventKind::Sink { by, .. } => format!("{}'s shot misses and sinks", name(by)),
        EventKind::Graze { by, thing, .. } => {
            format!("{}'s shot passes through {}", name(by), name(thing))
        }
        EventKind::Hit { .. } => hits(event, 1, scenario),
        EventKind::KegDropped { ship } => format!("{} drops a powder keg", name(ship.into())),
        EventKind::Explosion { body } => format!("{} explodes", name(body.into())),
        EventKind::Blast { source, target, damage } => {
            format!("{} costs {} {}", blast(source, scenario), name(target), per_cent(damage))
        }
        EventKind::Effect { .. } => {
            let telling = Telling::of(&event.what, |thing| name(thing).to_owned());
            telling.map(|telling| telling.present() + &telling.harm()).unwrap_or_default()
        }
        EventKind::Lobbed { by, point } => {
            format!("{} lobs a shell at {point:.0}", name(by.into()))
        }
        EventKind::Burst { by } => format!("{}'s shell bursts", name(by.into())),
        EventKind::Anchor { ship, line } => match line {
            Line::Fast => format!("{} lets go her anchor", name(ship.into())),
            Line::CastOff => format!("{} cuts her cable", name(ship.into())),
            Line::Parted => format!("{}'s cable parts", name(ship.into())),
        },
        EventKind::Grapple { by, target, line } => {
            let (by, target) = (name(by.into()), name(target.into()));
            match line {
                Line::Fast => format!("{by} grapples {target}"),
                Line::CastOff => format!("{by} casts off from {target}"),
                Line::Parted => format!("{by}'s line to {target} parts"),
            }
        }
        EventKind::Boarding { between, lost } => {
            let [ours, theirs] = between.map(|id| name(id.into()));
            let [a, b] = lost.map(per_cent);
            format!("{ours} boards {theirs}, and loses {a} of her crew to {theirs}'s {b}")
        }
        EventKind::Captured { ship, by, team, .. } => {
            format!(
                "{} takes {} for {}",
                name(by.into()),
                name(ship.into()),
                scenario.teams[team.0]
            )
        }
        EventKind::Pickup { ship, pickup: Pickup::Repair, .. } => {
            format!("{} picks up timber and makes repairs", name(ship.into()))
        }
        EventKind::Pickup { ship, pickup: Pickup::Reload, .. } => {
            format!("{} picks up cartridges and reloads faster", name(ship.into()))
        }
        EventKind::Wrecked { thing, cause: None } => format!("{} is wrecked", name(thing)),
        EventKind::Wrecked { thing, cause: Some(cause) } => {
            let cause = match cause {
                Cause::Shot(by) => format!("{}'s guns", name(by)),
                Cause::Collision(Thing::Land) => "running aground".to_owned(),
                Cause::Collision(other) => format!("a collision with {}", name(other)),
                Cause::Blast(source) => blast(source, scenario),
                Cause::Fire(by) => format!("the fire that {} set", name(by.into())),
                Cause::Magazine(by) => format!("a wreck that {} blew up", name(by.into())),
            };
            format!("{} is wrecked by {cause}", name(thing))
        }
        EventKind::Struck { ship } => format!("{} strikes her colours", name(ship.into())),
        EventKind::ZoneHeld { team } => format!("{} holds the zone", scenario.teams[team.0]),
    }
}

fn blast(source: Thing, scenario: &Scenario) -> String {
    match source {
        Thing::Ship(id) => format!("{}'s shell", scenario.ship(id).id),
        _ => format!("the blast of {}", scenario.name_of(source)),
    }
}

/// The [`gathered`] events, in words.
pub fn of_turn(events: &[Event], scenario: &Scenario) -> Vec<(Event, String)> {
    let worded = gathered(events).into_iter().map(|(summary, count)| {
        let text = match summary.what {
            EventKind::Hit { .. } => hits(&summary, count, scenario),
            _ => event(&summary, scenario),
        };
        (summary, text)
    });
    worded.collect()
}

fn hits(hit: &Event, count: usize, scenario: &Scenario) -> String {
    let EventKind::Hit { by, target, wound, damage, load: shot, toll: share, .. } = hit.what else {
        return event(hit, scenario);
    };
    let by = scenario.name_of(by);
    let name = scenario.name_of(target);
    if target == Thing::Edge {
        return format!("{by}'s shot leaves the map");
    }
    let shots = counted(count, "shot");
    if damage == 0.0 {
        return format!("{name} stops {shots} from {by}");
    }
    let did = if shot == Load::Round {
        round_shot_hit(wound, name)
    } else {
        format!("hits {name} with {}", load(shot))
    };
    format!("{by} {did}: {shots} for {}", toll(shot, damage, share))
}

fn round_shot_hit(wound: Wound, name: &str) -> String {
    match wound {
        Wound::SternRake => format!("rakes {name} from astern"),
        Wound::BowRake => format!("rakes {name} from ahead"),
        Wound::Guns => format!("hits {name} among her guns"),
        Wound::Rigging => format!("hits {name} in hull and rigging"),
        Wound::Aloft => format!("hits {name} aloft"),
        Wound::Plain => format!("hits {name}"),
    }
}
