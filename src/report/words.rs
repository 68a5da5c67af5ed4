//! Events and orders in plain words.

use crate::geometry::Heading;
use crate::map::{Pickup, Wind};
use crate::predict::{Exchange, Route, Tolls};
use crate::rules::{Load, Sail, ShipClass};
use crate::scenario::{Goal, JointId, Scenario, TeamId, Thing};
use crate::sim::{Cause, Course, Event, EventKind, Fire, Line, Outcome, Side, Verdict, Wound};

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
            let ([ours, theirs], [a, b]) = (between.map(|id| name(id.into())), lost.map(per_cent));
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
    let features = [
        (class.guns > 0).then(|| format!("{} a side", counted(class.guns.into(), "gun"))),
        (class.bow_guns > 0).then(|| counted(class.bow_guns.into(), "bow gun")),
        class.mortar.map(|mortar| format!("a mortar that carries {:.0} m", mortar.range)),
        (class.oars > 0.0).then(|| "oars for any wind".to_owned()),
        Some(format!(
            "{:.0} men, strength {:.0}, {:.0} m/s",
            class.crew, class.strength, class.speed
        )),
    ];
    features.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The nearest point of the compass, as "NE".
pub fn initials(heading: Heading) -> String {
    heading.compass_point().split('-').map(|word| word[..1].to_uppercase()).collect()
}

/// To sixteen points, so that a shift from "NNW" to "NNE" shows.
pub fn wind(wind: Wind) -> String {
    const POINTS: &str = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW N";
    let point = POINTS.split(' ').nth((wind.from.degrees() / 22.5).round() as usize).unwrap_or("N");
    match wind.speed > 0.0 {
        true => format!("{:.0} m/s from {point}", wind.speed),
        false => "flat calm".to_owned(),
    }
}

/// What a ship gives, and what she gets.
pub fn exchange(exchange: Exchange) -> [String; 2] {
    let both = |hull, toll: Tolls| {
        let tolls = [(toll.rigging, "rigging"), (toll.crew, "crew")]
            .into_iter()
            .filter(|toll| toll.0 > 0.0);
        tolls.fold(per_cent(hull), |words, (share, of)| {
            format!("{words} + {} {of}", per_cent(share))
        })
    };
    let gives = match exchange.prizes {
        _ if exchange.spoils_the_prize => "wrecks the prize".to_owned(),
        0 => format!("deals {}", both(exchange.dealt, exchange.toll_dealt)),
        prizes => format!("wins {}", counted(prizes.into(), "prize")),
    };
    let gets = match exchange {
        Exchange { wrecked: true, .. } => "ends wrecked".to_owned(),
        Exchange { captured: true, .. } => "is captured".to_owned(),
        _ => format!("takes {}", both(exchange.taken, exchange.toll_taken)),
    };
    match exchange.fouled > 0.0 {
        true => [gives, format!("{gets}, costs a friend {}", per_cent(exchange.fouled))],
        false => [gives, gets],
    }
}

pub fn joint(id: JointId, scenario: &Scenario) -> &'static str {
    if scenario.joint(id).rope.is_some() { "rope" } else { "hinge" }
}

/// A turn's events without the splashes, and with each broadside's hits and each boarding's rounds
/// as one, with their number.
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
            EventKind::Hit { by, target, wound, damage, toll, .. } => {
                let recent = news
                    .iter_mut()
                    .rev()
                    .take_while(|(earlier, _)| earlier.tick.0 + VOLLEY >= event.tick.0);
                let mut volley = recent.filter(|(e, _)| matches!(e.what, EventKind::Hit { by: b, target: t, .. } if (b, t) == (by, target)));
                match volley.next() {
                    Some((
                        Event {
                            what: EventKind::Hit { wound: worst, damage: total, toll: tolls, .. },
                            ..
                        },
                        count,
                    )) => {
                        (*worst, *total, *count) = (wound.min(*worst), *total + damage, *count + 1);
                        *tolls += toll;
                    }
                    _ => news.push((event.clone(), 1)),
                }
            }
            EventKind::Boarding { between, lost } => {
                let earlier = news.iter_mut().find_map(|(earlier, _)| match &mut earlier.what {
                    EventKind::Boarding { between: same, lost } if *same == between => Some(lost),
                    _ => None,
                });
                match earlier {
                    Some(total) => *total = [total[0] + lost[0], total[1] + lost[1]],
                    None => news.push((event.clone(), 1)),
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
    let (by, name) = (scenario.name_of(by), scenario.name_of(target));
    let did = match wound {
        _ if target == Thing::Edge => return format!("{by}'s shot leaves the map"),
        _ if damage == 0.0 => return format!("{name} stops {} from {by}", counted(count, "shot")),
        _ if shot != Load::Round => format!("hits {name} with {}", load(shot)),
        Wound::SternRake => format!("rakes {name} from astern"),
        Wound::BowRake => format!("rakes {name} from ahead"),
        Wound::Guns => format!("hits {name} among her guns"),
        Wound::Rigging => format!("hits {name} in hull and rigging"),
        Wound::Aloft => format!("hits {name} aloft"),
        Wound::Plain => format!("hits {name}"),
    };
    format!("{by} {did}: {} for {}", counted(count, "shot"), toll(shot, damage, share))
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
    let resignation;
    let why = match (outcome.by, outcome.winner.is_some()) {
        (Verdict::LastAfloat, true) => "the last fleet afloat",
        (Verdict::LastAfloat, false) => "no fleet is left afloat",
        (Verdict::Surrender, _) => "the losers have struck their colours",
        (Verdict::Resigned, _) => {
            let loser = scenario.fleets().find(|&team| Some(team) != outcome.winner);
            resignation =
                format!("{} has resigned", loser.map_or("", |team| &scenario.teams[team.0]));
            &resignation
        }
        (Verdict::ZoneHeld, _) => "the zone was held",
        (Verdict::GoalReached, _) => "the goal was reached",
        (Verdict::GoalDenied, _) => match scenario.goal {
            Some(Goal::Wreck { .. }) => "the hunted ship is still in the fight",
            Some(Goal::Capture { .. }) => "the prize was not taken",
            Some(Goal::Survive { .. }) => "the hunted fleet did not last",
            _ => "the goal was not reached",
        },
        (Verdict::QuarryWrecked, _) => "the quarry was wrecked",
        (Verdict::QuarryTaken, _) => "the prize was taken",
        (Verdict::Survived, _) => "the hunted fleet has lasted",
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
    match scenario.goal {
        None if scenario.is_free_sailing() => "Free sailing".to_owned(),
        None => "Wreck the enemy fleet".to_owned(),
        Some(Goal::Hold { turns, .. }) => {
            format!("Hold the ring alone for {}", counted(turns as usize, "turn"))
        }
        Some(Goal::Reach { team: Some(theirs), ship, .. }) if theirs != team => {
            format!("Keep {} from the goal until turn {limit}", runner(ship, "the enemy"))
        }
        Some(Goal::Wreck { team: hunter, quarry }) => match scenario.name_of(quarry) {
            name if hunter == team => format!("Wreck {name} by turn {limit}"),
            name => format!("Keep {name} in the fight until turn {limit}"),
        },
        Some(Goal::Capture { team: hunter, quarry }) => match &scenario.ship(quarry).id {
            name if hunter == team => format!("Board and take {name} by turn {limit}"),
            name => format!("Keep {name} from capture until turn {limit}"),
        },
        Some(Goal::Survive { team: hunted, turns }) if hunted == team => {
            format!("Survive until the end of turn {turns}")
        }
        Some(Goal::Survive { team: hunted, turns }) => {
            format!("Wreck the {} fleet by turn {turns}", scenario.teams[hunted.0])
        }
        Some(Goal::Reach { ship, .. }) => {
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

pub fn route(route: Option<&Route>) -> String {
    let Some(route) = route else { return "No route arrives there.".to_owned() };
    let scrapes = if route.collisions > 0 { ", but she scrapes on the way" } else { "" };
    format!("The route takes {}{scrapes}.", counted(route.turns as usize, "turn"))
}
