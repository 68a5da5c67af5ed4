//! The fight as a ship's log has it.

use super::feats::Telling;
use super::gathering::gathered;
use super::naming::{name, wrecked_by};
use super::verdict;
use super::words::{self, per_cent};
use crate::game::is_struck_by_second;
use crate::map::Pickup;
use crate::predict::{Broadside, Fall};
use crate::rules::Load;
use crate::scenario::{Scenario, TeamId, Thing};
use crate::sim::{Event, EventKind, Feat, Line, Snapshot, Tick, TurnLog};
use std::collections::BTreeMap;

/// These words end the entry for two friends that run foul of each other.
const FOULED: &str = "fouled each other";

/// The entries for a turn that began at `before`, in the order in which things happened.
/// `player` is the one team that is spoken to, if there is one.
pub fn entries(
    before: &Snapshot,
    log: &TurnLog,
    player: Option<TeamId>,
    scenario: &Scenario,
) -> Vec<String> {
    let events = &log.events;
    // The sort is stable, so within a tick what a collision sets off follows it, and a wreck follows
    // the blow that made it.
    let mut entries = collisions(before, log, scenario);
    for fired in &Broadside::gather(&before.shots, events) {
        entries.push((fired.lands.unwrap_or(Tick::LAST), broadside(fired, scenario)));
    }
    // The rounds of a boarding make one entry, and so do the seconds of a fire.
    for (event, _) in &gathered(events) {
        if goes_on_for_a_while(event)
            && let Some(text) = happening(event, scenario)
        {
            entries.push((event.tick, text));
        }
    }
    for event in events {
        if let EventKind::ZoneHeld { team } = event.what {
            let fleet = verdict::fleet(team, player, scenario);
            entries.push((event.tick, format!("{fleet} held the ring")));
        } else if has_own_entry(event)
            && let Some(mut text) = happening(event, scenario)
        {
            if mends_something(event, before, log) {
                text += " and made repairs";
            }
            entries.push((event.tick, text));
        }
    }
    entries.sort_by_key(|(tick, _)| *tick);
    // Friends that grind together foul each other again and again.
    entries.dedup_by(|(_, a), (_, b)| a == b && a.ends_with(FOULED));
    entries.into_iter().map(|(_, text)| text).collect()
}

/// Whether an event is a round of a boarding, or a second of a fire.
fn goes_on_for_a_while(event: &Event) -> bool {
    matches!(event.what, EventKind::Boarding { .. } | EventKind::Effect { feat: Feat::Burned, .. })
}

/// A touch is not logged, and these other kinds of event are gathered several to an entry.
fn has_own_entry(event: &Event) -> bool {
    match event.what {
        EventKind::Touch { .. }
        | EventKind::Collision { .. }
        | EventKind::Fire { .. }
        | EventKind::Hit { .. } => false,
        _ => !goes_on_for_a_while(event),
    }
}

/// Whether an event is the picking up of timber by a ship that has a use for it.
fn mends_something(event: &Event, before: &Snapshot, log: &TurnLog) -> bool {
    let EventKind::Pickup { ship, pickup: Pickup::Repair, .. } = event.what else { return false };
    let tick_before = Tick(event.tick.0.saturating_sub(1));
    let harmed = log.tracks.condition(ship.into(), before.ship(ship).condition, tick_before);
    let mut mended = harmed;
    mended.repair(1.0);
    mended != harmed
}

/// The entries for ships' collisions. Two hulls that grind together make one, at their first tick.
fn collisions(before: &Snapshot, log: &TurnLog, scenario: &Scenario) -> Vec<(Tick, String)> {
    let mut totals = BTreeMap::new();
    for event in &log.events {
        if let EventKind::Collision { between: between @ [Thing::Ship(_), _], damage, .. } =
            event.what
        {
            let (_, total) = totals.entry(between).or_insert((event, [0.0; 2]));
            total[0] += damage[0];
            total[1] += damage[1];
        }
    }
    let mut entries = Vec::new();
    for (mut between, (first, mut damage)) in totals {
        if is_struck_by_second(first, before, &log.tracks) {
            between.reverse();
            damage.reverse();
        }
        entries.push((first.tick, collision(between, damage, scenario)));
    }
    entries
}

fn broadside(fired: &Broadside, scenario: &Scenario) -> String {
    let by = name(fired.by, scenario);
    let target = fired.target.map(|target| name(target, scenario));
    match (fired.fall, target) {
        (Fall::Hits { share, toll, rakes }, Some(target)) => {
            let did = match fired.load {
                Load::Chain if toll > 0.0 => "cut up",
                Load::Grape if toll > 0.0 => "swept",
                _ if rakes => "raked",
                _ => "hit",
            };
            format!("{by} {did} {target} for {}", words::toll(fired.load, share, toll))
        }
        (Fall::Blocked(thing), _) if scenario.is_armed(thing) => {
            format!("{by}'s shot struck the hulk of {}", name(thing, scenario))
        }
        (Fall::Blocked(thing), _) => format!("{by}'s shot struck {}", name(thing, scenario)),
        (Fall::InAir, Some(target)) => format!("{by} fired on {target}"),
        (Fall::InAir, None) => format!("{by}'s shot is in the air"),
        (_, Some(target)) => format!("{by} fired wide of {target}"),
        (_, None) => format!("{by}'s shot fell in the sea"),
    }
}

fn collision([ship, other]: [Thing; 2], damage: [f32; 2], scenario: &Scenario) -> String {
    let (ours, theirs) = (name(ship, scenario), name(other, scenario));
    let did_harm = damage[0] + damage[1] > 0.0;
    let did = match other {
        Thing::Land if did_harm => "ran aground".to_owned(),
        Thing::Land => "touched bottom".to_owned(),
        _ if did_harm => format!("ran into {theirs}"),
        _ => format!("brushed {theirs}"),
    };
    match damage.map(|share| (share > 0.0).then(|| per_cent(share))) {
        [Some(a), Some(b)] => format!("{ours} {did} and lost {a}; {theirs} lost {b}"),
        [Some(a), None] => format!("{ours} {did} and lost {a}"),
        [None, Some(b)] => format!("{ours} {did}, who lost {b}"),
        [None, None] => format!("{ours} {did}"),
    }
}

/// One event in words, if it is worth telling.
pub(super) fn happening(event: &Event, scenario: &Scenario) -> Option<String> {
    let name = |thing| name(thing, scenario);
    Some(match event.what {
        EventKind::Collision { between: [ship, other @ Thing::Ship(_)], .. } => {
            format!("{} and {} collided", name(ship), name(other))
        }
        EventKind::Collision { between: between @ [Thing::Ship(_), _], damage, .. } => {
            collision(between, damage, scenario)
        }
        EventKind::Touch { between: [ship, other] } => {
            format!("{} reached {}", name(ship), name(other))
        }
        EventKind::Parted { joint, between: [a, b] } => {
            format!(
                "The {} between {} and {} parted",
                words::joint(joint, scenario),
                name(a),
                name(b)
            )
        }
        EventKind::Fire { by, .. } => format!("{} opened fire", name(by)),
        EventKind::Hit { by, target, .. } => format!("{}'s shot struck {}", name(by), name(target)),
        EventKind::KegDropped { ship } => format!("{} dropped a keg astern", name(ship.into())),
        EventKind::Explosion { body } => format!("{} blew up", name(body.into())),
        EventKind::Effect { .. } => {
            let telling = Telling::of(&event.what, name)?;
            telling.past() + &telling.harm()
        }
        EventKind::Lobbed { by, .. } => format!("{} lobbed a shell", name(by.into())),
        EventKind::Burst { by } => format!("{}'s shell fell", name(by.into())),
        EventKind::Anchor { ship, line } => match line {
            Line::Fast => format!("{} let go her anchor", name(ship.into())),
            Line::CastOff if scenario.ship(ship).anchored => {
                format!("{} slipped her cable", name(ship.into()))
            }
            Line::CastOff => format!("{} cut her cable", name(ship.into())),
            Line::Parted => format!("{}'s cable parted", name(ship.into())),
        },
        EventKind::Grapple { by, target, line } => {
            let (by, target) = (name(by.into()), name(target.into()));
            match line {
                Line::Fast => format!("{by} grappled {target}"),
                // A line that is cast off later in a turn only follows from a capture or a wreck.
                Line::CastOff if event.tick > Tick(1) => return None,
                Line::CastOff => format!("{by} let go of {target}"),
                Line::Parted => format!("{by}'s line to {target} parted"),
            }
        }
        EventKind::Boarding { between, lost } => {
            let men = |side: usize| (scenario.ship(between[side]).class.crew * lost[side]).round();
            let [ours, theirs] = between.map(|id| name(id.into()));
            format!("Hand to hand, {ours} lost {} of her crew and {theirs} {}", men(0), men(1))
        }
        EventKind::Captured { ship, by, .. } => {
            format!("{} took {} as a prize", name(by.into()), name(ship.into()))
        }
        EventKind::Blast { target, damage, .. } => {
            format!("{} lost {} in the blast", name(target), per_cent(damage))
        }
        EventKind::Pickup { ship, pickup: Pickup::Repair, .. } => {
            format!("{} took on timber", name(ship.into()))
        }
        EventKind::Pickup { ship, pickup: Pickup::Reload, .. } => {
            format!("{} took on cartridges", name(ship.into()))
        }
        EventKind::Wrecked { thing, cause } => {
            format!("{} was {}{}", name(thing), words::wrecked(thing), wrecked_by(cause, scenario))
        }
        EventKind::Fouled { between: [first, second], .. } => {
            format!("{} and {} {FOULED}", name(first.into()), name(second.into()))
        }
        EventKind::Struck { ship } => format!("{} struck her colours", name(ship.into())),
        EventKind::ZoneHeld { .. } => "the ring was held".to_owned(),
        EventKind::Collision { .. }
        | EventKind::Skip { .. }
        | EventKind::Sink { .. }
        | EventKind::Graze { .. } => return None,
    })
}
