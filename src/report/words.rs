//! Events and orders in plain words.

use crate::geometry::Heading;
use crate::map::{Pickup, Wind};
use crate::predict::{Exchange, Route, Tolls};
use crate::rules::{Load, Sail, ShipClass};
use crate::scenario::{Goal, JointId, Scenario, ShipId, TeamId, Thing};
use crate::sim::{Cause, Course, Event, EventKind, Fire, Line, Outcome, Side, Verdict, Wound};

/// Hits that come within this many ticks of the first belong to one broadside.
const BROADSIDE_TICKS: u16 = 45;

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
    const POINTS: &str = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW N";
    let point = POINTS.split(' ').nth((wind.from.degrees() / 22.5).round() as usize).unwrap_or("N");
    if wind.speed > 0.0 {
        format!("{:.0} m/s from {point}", wind.speed)
    } else {
        "flat calm".to_owned()
    }
}

/// What a ship gives, and what she gets.
pub fn exchange(exchange: Exchange) -> [String; 2] {
    let gives = if exchange.spoils_the_prize {
        "wrecks the prize".to_owned()
    } else if exchange.prizes > 0 {
        format!("wins {}", counted(exchange.prizes.into(), "prize"))
    } else {
        format!("deals {}", harm(exchange.dealt, exchange.toll_dealt))
    };
    let mut gets = if exchange.wrecked {
        "ends wrecked".to_owned()
    } else if exchange.captured {
        "is captured".to_owned()
    } else {
        format!("takes {}", harm(exchange.taken, exchange.toll_taken))
    };
    if exchange.fouled > 0.0 {
        gets += &format!(", costs a friend {}", per_cent(exchange.fouled));
    }
    [gives, gets]
}

/// Harm to a hull, and to rigging and crew if there is any, as in "12% + 45% rigging".
fn harm(hull: f32, tolls: Tolls) -> String {
    let mut words = per_cent(hull);
    for (share, part) in [(tolls.rigging, "rigging"), (tolls.crew, "crew")] {
        if share > 0.0 {
            words += &format!(" + {} {part}", per_cent(share));
        }
    }
    words
}

pub fn joint(id: JointId, scenario: &Scenario) -> &'static str {
    if scenario.joint(id).rope.is_some() { "rope" } else { "hinge" }
}

/// A turn's events without the splashes. Each broadside's hits become one event, and so do each
/// boarding's rounds. A broadside comes with the number of its hits, and any other event with 1.
pub fn gathered(events: &[Event]) -> Vec<(Event, usize)> {
    let mut gathered = Vec::new();
    for event in events {
        let is_merged = match event.what {
            EventKind::Skip { .. }
            | EventKind::Sink { .. }
            | EventKind::Graze { .. }
            | EventKind::Hit { target: Thing::Edge, .. } => continue,
            EventKind::Hit { .. } => add_to_broadside(&mut gathered, event),
            EventKind::Boarding { between, lost } => add_to_boarding(&mut gathered, between, lost),
            _ => false,
        };
        if !is_merged {
            gathered.push((event.clone(), 1));
        }
    }
    gathered
}

/// Adds a hit to a recent one by the same ship on the same target. Gives `false` if there is none.
fn add_to_broadside(gathered: &mut [(Event, usize)], hit: &Event) -> bool {
    let EventKind::Hit { by, target, wound, damage, toll, .. } = hit.what else { return false };
    for (earlier, count) in gathered.iter_mut().rev() {
        if earlier.tick.0 + BROADSIDE_TICKS < hit.tick.0 {
            break;
        }
        if let EventKind::Hit {
            by: earlier_by,
            target: earlier_target,
            wound: worst_wound,
            damage: total_damage,
            toll: total_toll,
            ..
        } = &mut earlier.what
            && *earlier_by == by
            && *earlier_target == target
        {
            *worst_wound = wound.min(*worst_wound);
            *total_damage += damage;
            *total_toll += toll;
            *count += 1;
            return true;
        }
    }
    false
}

/// Adds a round's losses to an earlier round between the same ships. Gives `false` if there is none.
fn add_to_boarding(gathered: &mut [(Event, usize)], ships: [ShipId; 2], lost: [f32; 2]) -> bool {
    for (earlier, _) in gathered {
        if let EventKind::Boarding { between, lost: total } = &mut earlier.what
            && *between == ships
        {
            total[0] += lost[0];
            total[1] += lost[1];
            return true;
        }
    }
    false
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

/// Writes a share from 0 to 1 in per cent. Anything more than nothing shows as at least 1%.
pub fn per_cent(share: f32) -> String {
    format!("{:.0}%", if share > 0.0 { (share * 100.0).max(1.0) } else { 0.0 })
}

/// What the report gives as `winner`.
pub fn winner(outcome: Outcome, scenario: &Scenario) -> &str {
    outcome.winner.map_or("draw", |team| &scenario.teams[team.0])
}

pub fn outcome(outcome: Outcome, scenario: &Scenario) -> String {
    let why = reason_for(outcome, scenario);
    match outcome.winner {
        Some(team) => format!("{} wins: {why}", scenario.teams[team.0]),
        None if scenario.fleets().count() == 1 => why,
        None => format!("it is a draw: {why}"),
    }
}

fn reason_for(outcome: Outcome, scenario: &Scenario) -> String {
    let is_won = outcome.winner.is_some();
    let why = match outcome.by {
        Verdict::LastAfloat if is_won => "the last fleet afloat",
        Verdict::LastAfloat => "no fleet is left afloat",
        Verdict::Surrender => "the losers have struck their colours",
        Verdict::Resigned => {
            let loser = scenario.fleets().find(|&team| Some(team) != outcome.winner);
            return format!("{} has resigned", loser.map_or("", |team| &scenario.teams[team.0]));
        }
        Verdict::ZoneHeld => "the zone was held",
        Verdict::GoalReached => "the goal was reached",
        Verdict::GoalDenied => match scenario.goal {
            Some(Goal::Wreck { .. }) => "the hunted ship is still in the fight",
            Some(Goal::Capture { .. }) => "the prize was not taken",
            Some(Goal::Survive { .. }) => "the hunted fleet did not last",
            _ => "the goal was not reached",
        },
        Verdict::QuarryWrecked => "the quarry was wrecked",
        Verdict::QuarryTaken => "the prize was taken",
        Verdict::Survived => "the hunted fleet has lasted",
        Verdict::TurnLimit if is_won => "ahead on points after the last turn",
        Verdict::TurnLimit => "nobody is ahead after the last turn",
    };
    why.to_owned()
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
            format!("Wreck {} by turn {limit}", scenario.name_of(quarry))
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

/// A count with its noun, as in `1 ship` and `2 ships`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn route(route: Option<&Route>) -> String {
    let Some(route) = route else { return "No route arrives there.".to_owned() };
    let scrapes = if route.collisions > 0 { ", but she scrapes on the way" } else { "" };
    format!("The route takes {}{scrapes}.", counted(route.turns as usize, "turn"))
}
