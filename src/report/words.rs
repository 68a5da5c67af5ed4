//! Events and orders in plain words.

use crate::map::Pickup;
use crate::predict::{Danger, Route};
use crate::scenario::{JointId, Scenario, Task, TeamId, Thing};
use crate::sim::{Cause, Course, Event, EventKind, Fire, Outcome, Side, Verdict, Wound};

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
        EventKind::Touch { between: [first, second] } => {
            format!("{} touches {}", name(first), name(second))
        }
        EventKind::Fire { by: by @ Thing::Ship(_), side, guns, .. } => {
            let side = if side == Side::Port { "port" } else { "starboard" };
            format!("{} fires {} to {side}", name(by), counted(guns.into(), "gun"))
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
        EventKind::Hit { by, target, wound, damage, .. } => {
            hits(scenario, by, target, wound, damage, 1)
        }
        EventKind::KegDropped { ship } => format!("{} drops a powder keg", name(ship.into())),
        EventKind::Explosion { body } => format!("{} explodes", name(body.into())),
        EventKind::Blast { body, target, damage } => {
            format!(
                "the blast of {} costs {} {}",
                name(body.into()),
                name(target),
                per_cent(damage)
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
                Cause::Blast(body) => format!("the blast of {}", name(body.into())),
            };
            format!("{} is wrecked by {cause}", name(thing))
        }
        EventKind::Struck { ship } => format!("{} strikes her colours", name(ship.into())),
        EventKind::ZoneHeld { team } => format!("{} holds the zone", scenario.teams[team.0]),
    }
}

pub fn joint(id: JointId, scenario: &Scenario) -> &'static str {
    if scenario.joint(id).rope.is_some() { "rope" } else { "hinge" }
}

/// A turn's events without the splashes, and with each broadside's hits as one, with their number.
pub fn gathered(events: &[Event]) -> Vec<(Event, usize)> {
    /// Ticks within which hits belong to one broadside.
    const VOLLEY: u16 = 45;
    let mut news: Vec<(Event, usize)> = Vec::new();
    for event in events {
        match event.what {
            EventKind::Skip { .. }
            | EventKind::Sink { .. }
            | EventKind::Graze { .. }
            | EventKind::Hit { target: Thing::Edge, .. } => {}
            EventKind::Hit { by, target, wound, damage, .. } => {
                let recent = news
                    .iter_mut()
                    .rev()
                    .take_while(|(earlier, _)| earlier.tick.0 + VOLLEY >= event.tick.0);
                let mut volley = recent.filter(|(e, _)| matches!(e.what, EventKind::Hit { by: b, target: t, .. } if (b, t) == (by, target)));
                match volley.next() {
                    Some((
                        Event { what: EventKind::Hit { wound: worst, damage: total, .. }, .. },
                        count,
                    )) => {
                        (*worst, *total, *count) = (wound.min(*worst), *total + damage, *count + 1);
                    }
                    _ => news.push((event.clone(), 1)),
                }
            }
            _ => news.push((event.clone(), 1)),
        }
    }
    news
}

/// The [`gathered`] events, in words.
pub fn news(events: &[Event], scenario: &Scenario) -> Vec<(Event, String)> {
    let worded = gathered(events).into_iter().map(|(summary, count)| {
        let text = match summary.what {
            EventKind::Hit { by, target, wound, damage, .. } => {
                hits(scenario, by, target, wound, damage, count)
            }
            _ => event(&summary, scenario),
        };
        (summary, text)
    });
    worded.collect()
}

fn hits(
    scenario: &Scenario,
    by: Thing,
    target: Thing,
    wound: Wound,
    damage: f32,
    count: usize,
) -> String {
    let (by, name) = (scenario.name_of(by), scenario.name_of(target));
    let did = match wound {
        _ if target == Thing::Edge => return format!("{by}'s shot leaves the map"),
        _ if damage == 0.0 => return format!("{name} stops {} from {by}", counted(count, "shot")),
        Wound::SternRake => format!("rakes {name} from astern"),
        Wound::BowRake => format!("rakes {name} from ahead"),
        Wound::Guns => format!("hits {name} among her guns"),
        Wound::Rigging => format!("hits {name} in hull and rigging"),
        Wound::Aloft => format!("hits {name} aloft"),
        Wound::Plain => format!("hits {name}"),
    };
    format!("{by} {did}: {} for {}", counted(count, "shot"), per_cent(damage))
}

/// A share from 0 to 1. Anything more than nothing shows as at least 1%.
pub fn per_cent(share: f32) -> String {
    format!("{:.0}%", if share > 0.0 { (share * 100.0).max(1.0) } else { 0.0 })
}

/// What the report gives as `winner`.
pub fn winner(outcome: Outcome, scenario: &Scenario) -> &str {
    outcome.winner.map_or("draw", |team| &scenario.teams[team.0])
}

pub fn outcome(outcome: Outcome, scenario: &Scenario) -> String {
    let why = match (outcome.by, outcome.winner.is_some()) {
        (Verdict::LastAfloat, true) => "the last fleet afloat",
        (Verdict::LastAfloat, false) => "no fleet is left afloat",
        (Verdict::Surrender, _) => "the losers have struck their colours",
        (Verdict::ZoneHeld, _) => "the zone was held",
        (Verdict::GoalReached, _) => "the goal was reached",
        (Verdict::GoalDenied, _) => "the goal was not reached",
        (Verdict::TurnLimit, true) => "ahead on points after the last turn",
        (Verdict::TurnLimit, false) => "nobody is ahead after the last turn",
    };
    match outcome.winner {
        Some(team) => format!("{} wins: {why}", scenario.teams[team.0]),
        None if scenario.fleets().count() == 1 => why.to_owned(),
        None => format!("it is a draw: {why}"),
    }
}

/// What a team must do to win.
pub fn goal(scenario: &Scenario, team: TeamId) -> String {
    let limit = scenario.map.turn_limit;
    let runner = |ship: Option<_>, otherwise: &str| {
        ship.map_or(otherwise.to_owned(), |id| scenario.ship(id).id.clone())
    };
    match scenario.goal.map(|goal| goal.task) {
        None if scenario.is_free_sailing() => "Free sailing".to_owned(),
        None => "Wreck the enemy fleet".to_owned(),
        Some(Task::Hold { turns }) => {
            format!("Hold the ring alone for {}", counted(turns as usize, "turn"))
        }
        Some(Task::Reach { team: Some(theirs), ship }) if theirs != team => {
            format!("Keep {} from the goal until turn {limit}", runner(ship, "the enemy"))
        }
        Some(Task::Reach { ship, .. }) => {
            format!("Bring {} to the goal by turn {limit}", runner(ship, "a ship"))
        }
    }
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

/// `1 ship`, `2 ships`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn danger(danger: &Danger, scenario: &Scenario) -> String {
    let Danger { futures, hit_us, we_hit, worst } = *danger;
    let worst = worst
        .map(|(id, lost)| format!(" At worst {} loses {}.", scenario.ship(id).id, per_cent(lost)));
    format!(
        "An estimate, from {futures} futures of this turn: we are hit in {hit_us}, and hit them in {we_hit}.{}",
        worst.unwrap_or_default()
    )
}

pub fn route(route: Option<&Route>) -> String {
    let Some(route) = route else { return "No route arrives there.".to_owned() };
    let scrapes = if route.collisions > 0 { ", but she scrapes on the way" } else { "" };
    format!("The route takes {}{scrapes}.", counted(route.turns as usize, "turn"))
}
