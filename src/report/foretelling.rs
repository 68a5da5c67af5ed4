//! The forecast in words. What is sure is said as a fact, and a guess says "may".

use super::feats::Telling;
use super::naming::{name, running_into};
use super::words::{self, per_cent};
use crate::predict::{Broadside, Certainty, ChangeKind, Fall, Fate, FixedTurn, SelfHarm};
use crate::rules::Load;
use crate::scenario::{Scenario, ShipId, Thing};
use crate::sim::{Cause, Course, End, Event, EventKind, Fire, Line, Order, ShipState, Tick};

/// Gives a regular verb as in "hits", or as in "may hit".
pub fn verb(stem: &str, certainty: Certainty) -> String {
    certainty.choose(format!("{stem}s"), format!("may {stem}"))
}

/// Writes a loss as in "−12%". A guess has a question mark.
pub fn loss(share: f32, certainty: Certainty) -> String {
    format!("−{}{}", per_cent(share), certainty.choose("", "?"))
}

/// A long name is cut, so that it leaves room on a line for what happens.
fn short_name(thing: Thing, scenario: &Scenario) -> String {
    format!("{:.24}", name(thing, scenario))
}

/// A mishap, with the names of its ships.
pub fn mishap(mishap: SelfHarm, certainty: Certainty, scenario: &Scenario) -> String {
    let ship = |id: ShipId| short_name(id.into(), scenario);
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

/// What comes of a broadside, with the names of both ships.
pub fn broadside(broadside: &Broadside, certainty: Certainty, scenario: &Scenario) -> String {
    let by = short_name(broadside.by, scenario);
    let target = broadside.target.map(|thing| format!(" {}", short_name(thing, scenario)));
    let target = target.unwrap_or_default();
    match broadside.fall {
        Fall::Hits { rakes, .. } => {
            format!("{by} {}{target}", verb(if rakes { "rake" } else { "hit" }, certainty))
        }
        Fall::Blocked(thing) => {
            let is = certainty.choose("is", "may be");
            format!("{by}'s shot {is} stopped by {}", short_name(thing, scenario))
        }
        Fall::Misses => format!("{by} {}{target}", certainty.choose("misses", "may miss")),
        Fall::InAir => format!("{by}'s shot {} still in the air", certainty.choose("is", "may be")),
    }
}

/// What a broadside that hits takes, as the chart writes it on the line of fire.
pub fn figure(broadside: &Broadside, certainty: Certainty) -> Option<String> {
    let Fall::Hits { share, toll, rakes } = broadside.fall else { return None };
    Some(match broadside.load {
        Load::Chain if toll > 0.0 => format!("{} rigging", verb("cut", certainty)),
        Load::Grape if toll > 0.0 => format!("{} men", verb("fell", certainty)),
        _ if rakes => format!("rake {}", loss(share, certainty)),
        _ => loss(share, certainty),
    })
}

/// How and when a ship is lost, as the chart writes it by her hull. A guess names no turn.
pub fn fate(fate: Fate, is_ship: bool, mood: Mood) -> String {
    let ends = end(fate.end, is_ship, mood);
    match mood {
        Mood::Guess => ends,
        _ if fate.tick > Tick::LAST => format!("{ends} next turn"),
        _ => format!("{ends} this turn"),
    }
}

/// What a ship is lost to, in words that follow her [`fate`]. It names at most two kinds of cause.
pub fn causes(end: End, of_wreck: &[Cause], is_friend: impl Fn(Thing) -> bool) -> Option<String> {
    if end == End::Captured {
        return Some("by boarders".to_owned());
    }
    let mut nouns = Vec::new();
    for cause in of_wreck {
        let noun = match *cause {
            Cause::Shot(by) | Cause::Blast(by @ Thing::Ship(_)) if is_friend(by) => "friendly fire",
            Cause::Shot(_) => "gunfire",
            Cause::Collision(Thing::Land) => "grounding",
            Cause::Collision(_) => "collision",
            Cause::Blast(Thing::Ship(_)) => "shellfire",
            Cause::Blast(_) | Cause::Magazine(_) => "powder",
            Cause::Fire(_) => "fire",
        };
        if nouns.len() < 2 && !nouns.contains(&noun) {
            nouns.push(noun);
        }
    }
    (end == End::Wrecked && !nouns.is_empty()).then(|| format!("from {}", nouns.join(" and ")))
}

/// How the chart speaks of what happens to the ship that the words stand by.
#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    /// She "sinks".
    Plain,
    /// She "now sinks", since an order was given.
    Changed,
    /// She "would sink", if the order that is pointed at were given.
    Trial,
    /// She "would still sink", if that order were given.
    Unchanged,
    /// She "may sink".
    Guess,
}

impl Mood {
    pub fn of(certainty: Certainty) -> Self {
        certainty.choose(Self::Plain, Self::Guess)
    }

    /// `does` starts with a regular verb, or with "be", which a fact leaves out.
    fn say(self, does: &str) -> String {
        let fact = match does.split_once(' ') {
            Some(("be", rest)) => rest.to_owned(),
            Some((stem, rest)) => format!("{stem}s {rest}"),
            None => format!("{does}s"),
        };
        match self {
            Self::Plain => fact,
            Self::Changed => format!("now {fact}"),
            Self::Trial => format!("would {does}"),
            Self::Unchanged => format!("would still {does}"),
            Self::Guess => format!("may {does}"),
        }
    }
}

/// How a ship is lost, or a fort, as in "sinks".
pub fn end(end: End, is_ship: bool, mood: Mood) -> String {
    mood.say(match end {
        End::Wrecked if is_ship => "sink",
        End::Wrecked => "fall",
        End::Captured => "be taken",
        End::Surrenders => "surrender",
    })
}

/// What an order changes for the ship that the words stand by.
pub fn change(kind: ChangeKind, is_ship: bool, mood: Mood) -> String {
    let more = if kind.is_for_the_worse() { "more" } else { "less" };
    match kind {
        ChangeKind::Lost(lost) => end(lost, is_ship, mood),
        ChangeKind::Saved(_) => mood.say("survive"),
        ChangeKind::Reprieved => mood.say("last longer"),
        ChangeKind::Suffers(mishap) => nameless_mishap(mishap, mood),
        ChangeKind::Avoids(SelfHarm::Grounding(_)) => mood.say("clear the shore"),
        ChangeKind::Avoids(SelfHarm::Fouling(_)) => mood.say("clear her friend"),
        ChangeKind::Avoids(_) => mood.say("escape friendly fire"),
        ChangeKind::Hull { after: 0.0, .. } => mood.say("lose no hull"),
        ChangeKind::Hull { after, .. } => mood.say(&format!("lose {}", per_cent(after))),
        ChangeKind::Rigging(_) => mood.say(&format!("lose {more} rigging")),
        ChangeKind::Crew(_) => mood.say(&format!("lose {more} crew")),
    }
}

/// What must be added to a [`change`], so that it promises no more than it should.
pub fn proviso(kind: ChangeKind, mood: Mood) -> Option<String> {
    match kind {
        ChangeKind::Saved(hull) if mood != Mood::Guess => {
            Some(format!("with {} hull", per_cent(hull)))
        }
        ChangeKind::Hull { before, after } if before > 0.0 && after > 0.0 => {
            Some(format!("not {}", per_cent(before)))
        }
        ChangeKind::Reprieved => Some("but is losing to boarders".to_owned()),
        _ => None,
    }
}

/// A mishap, as the chart writes it by its ship.
pub fn nameless_mishap(mishap: SelfHarm, mood: Mood) -> String {
    mood.say(match mishap {
        SelfHarm::Fouling(_) => "foul her friend",
        SelfHarm::Shot(_) => "be shot by her own side",
        SelfHarm::Shelled(_) => "be shelled by her own side",
        SelfHarm::BlownUp(_) => "hit her own side's keg",
        SelfHarm::Grounding(_) => "run aground",
    })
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
        EventKind::Wrecked { thing, .. } => (
            format!(
                "{} {}",
                name(thing),
                end(End::Wrecked, thing.ship().is_some(), Mood::of(certainty))
            ),
            [thing; 2],
        ),
        EventKind::Collision { between: [ship @ Thing::Ship(_), other], .. } => {
            (format!("{} {}", name(ship), running_into(other, certainty, scenario)), [other, ship])
        }
        EventKind::Blast { source, target, .. } => {
            let what = if source.ship().is_some() { "shell" } else { "blast" };
            let catches = certainty.choose("catches", "may catch");
            (format!("a {what} {catches} {}", name(target)), [source, target])
        }
        EventKind::Effect { by, target, .. } => {
            let telling = Telling::of(&event.what, name)?;
            (certainty.choose(telling.present(), telling.guess()), [by.into(), target])
        }
        EventKind::Grapple { by, target, line: Line::Fast } => does(by, "grapple", target),
        EventKind::Grapple { by, target, line: Line::Parted } => {
            let words = format!("{}'s line {}", name(by.into()), verb("part", certainty));
            (words, [target.into(), by.into()])
        }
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
