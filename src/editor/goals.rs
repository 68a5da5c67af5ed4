//! Goals and missions that are sound as soon as they are chosen.

use crate::map::{GoalEntry, GoalKind, MapFile, Mission, Opponent};
use crate::text::names;

/// Gives the map a goal of this kind, or none. It keeps the ring of the goal that there was.
pub fn choose(map: &mut MapFile, kind: Option<GoalKind>) {
    let old = map.goal.take();
    let [player, _] = map.sides();
    let Some(kind) = kind else { return };
    let zone = old.and_then(|old| old.center.zip(old.radius));
    let (centre, radius) = zone.unwrap_or(((map.size / 2.0).round(), 60.0));
    let quarry = map.ships.iter().find(|ship| !names::same(&ship.team, &player));
    let ship = quarry.map(|ship| ship.id.clone());
    let team = Some(player);
    let bare = GoalEntry { kind, center: None, radius: None, turns: None, team: None, ship: None };
    let zoned = GoalEntry { center: Some(centre), radius: Some(radius), ..bare.clone() };
    map.goal = Some(match kind {
        GoalKind::Hold => GoalEntry { turns: Some(5), ..zoned },
        GoalKind::Reach => GoalEntry { team, ..zoned },
        GoalKind::Wreck | GoalKind::Capture => GoalEntry { team, ship, ..bare },
        GoalKind::Survive => GoalEntry { team, turns: Some(map.turn_limit.min(12)), ..bare },
    });
}

pub fn new_mission() -> Mission {
    Mission {
        id: own_id(),
        briefing: String::new(),
        opponent: Opponent::Normal,
        par: 12,
        steps: Vec::new(),
    }
}

/// An id under which no other mission's stars are kept.
pub(super) fn own_id() -> String {
    format!("own-{:08x}", getrandom::u32().unwrap_or_default())
}
