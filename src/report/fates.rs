//! What each ship did in a battle, and what became of her. What a ship did is read from the fates
//! of the others, so that the two cannot disagree.

use super::naming::{name, wrecked_by};
use crate::game::{Deed, Highlight, Story};
use crate::scenario::{Scenario, ShipId, Thing};
use crate::sim::Snapshot;

/// A ship's victims are counted if she has more than this many of one kind.
const MOST_NAMED: usize = 2;

/// `end` is the battle's last state.
pub fn fate(id: ShipId, story: &Story, end: &Snapshot, scenario: &Scenario) -> String {
    let state = end.ship(id);
    let has_changed_sides = end.owner(id, scenario) != scenario.ship(id).first_team;
    match (story.end, story.captured) {
        (Some((turn, _)), Some(_)) if has_changed_sides => {
            format!("captured, then wrecked in turn {turn}")
        }
        (Some((turn, cause)), _) => {
            format!("wrecked{} in turn {turn}", wrecked_by(cause, scenario))
        }
        (None, Some((turn, by))) if has_changed_sides => {
            format!("captured by {} in turn {turn}", name(by.into(), scenario))
        }
        _ if state.to_come => "never arrived".to_owned(),
        _ if state.condition.is_wrecked() => "wrecked".to_owned(),
        _ if state.struck => "surrendered".to_owned(),
        _ => "afloat".to_owned(),
    }
}

/// What became of a fort, as in "silenced by tern in turn 4".
pub fn of_fort(fort: Thing, stories: &[Story], end: &Snapshot, scenario: &Scenario) -> String {
    for (ship, story) in scenario.ships.iter().zip(stories) {
        if let Some((_, turn)) = story.silenced.iter().find(|&&(silenced, _)| silenced == fort) {
            return format!("silenced by {} in turn {turn}", ship.id);
        }
    }
    let fate = if end.is_lost(fort) { "silenced" } else { "stands" };
    fate.to_owned()
}

/// What a ship did for the side that she began on, as in "sank kite, captured skua".
pub fn deeds(id: ShipId, stories: &[Story], scenario: &Scenario) -> String {
    let team = scenario.ship(id).first_team;
    let mut wrecked = Vec::new();
    let mut captured = Vec::new();
    let mut freed = Vec::new();
    let mut has_done_most_harm = stories[id.0].dealt > 0.0;
    for (other, (ship, story)) in scenario.ships.iter().zip(stories).enumerate() {
        let is_friend = ship.first_team == team;
        let cause = story.end.and_then(|(_, cause)| cause);
        if !is_friend && cause.and_then(|cause| scenario.ship_behind(cause.agent())) == Some(id) {
            wrecked.push(ship.id.as_str());
        }
        if story.captured.is_some_and(|(_, by)| by == id) {
            let list = if is_friend { &mut freed } else { &mut captured };
            list.push(ship.id.as_str());
        }
        if is_friend && other != id.0 && story.dealt >= stories[id.0].dealt {
            has_done_most_harm = false;
        }
    }
    let forts = stories[id.0].silenced.iter().map(|&(fort, _)| scenario.name_of(fort));
    let phrases = [
        deed("sank", &wrecked, "ships"),
        deed("captured", &captured, "ships"),
        deed("freed", &freed, "ships"),
        deed("silenced", &forts.collect::<Vec<_>>(), "forts"),
    ];
    let phrases: Vec<_> = phrases.into_iter().flatten().collect();
    if phrases.is_empty() && has_done_most_harm && scenario.first_fleet(team).count() > 1 {
        return "did the most harm".to_owned();
    }
    phrases.join(", ")
}

/// The enemies that a fort sank, as in "sank kite".
pub fn deeds_of_fort(fort: Thing, stories: &[Story], scenario: &Scenario) -> String {
    let mut wrecked = Vec::new();
    for (ship, story) in scenario.ships.iter().zip(stories) {
        let agent = story.end.and_then(|(_, cause)| cause).map(|cause| cause.agent());
        if agent == Some(fort) && scenario.first_team(fort) != Some(ship.first_team) {
            wrecked.push(ship.id.as_str());
        }
    }
    deed("sank", &wrecked, "ships").unwrap_or_default()
}

/// Names a few victims, and counts many.
fn deed(verb: &str, victims: &[&str], plural: &str) -> Option<String> {
    match victims.len() {
        0 => None,
        1..=MOST_NAMED => Some(format!("{verb} {}", victims.join(" and "))),
        count => Some(format!("{verb} {count} {plural}")),
    }
}

/// A highlight in one short line, as in "Turn 6: tern rakes osprey".
pub fn caption(turn: u32, highlight: &Highlight, scenario: &Scenario) -> String {
    let by = name(highlight.by, scenario);
    let victim = name(highlight.victim, scenario);
    let has_doer = scenario.is_armed(highlight.by) && highlight.by != highlight.victim;
    let what = match highlight.deed {
        Deed::Wreck if highlight.victim.ship().is_none() => format!("{victim} falls silent"),
        Deed::Wreck if has_doer => format!("{by} sinks {victim}"),
        Deed::Wreck if highlight.by == Thing::Land => format!("{victim} is wrecked on the shore"),
        Deed::Wreck => format!("{victim} goes down"),
        Deed::Capture => format!("{by} captures {victim}"),
        Deed::Rake => format!("{by} rakes {victim}"),
        Deed::Broadside => format!("{by} pounds {victim}"),
        Deed::Blast if has_doer => format!("{by} shells {victim}"),
        Deed::Blast => format!("a blast catches {victim}"),
        Deed::Collision if has_doer => format!("{by} rams {victim}"),
        Deed::Collision if highlight.by == Thing::Land => format!("{victim} runs aground"),
        Deed::Collision => format!("{victim} strikes {by}"),
        Deed::Boarding => format!("{by} boards {victim}"),
        Deed::Fouling => format!("{by} fouls {victim}"),
    };
    format!("Turn {turn}: {what}")
}
