//! Goals and missions that are sound as soon as they are chosen.

use crate::map::{GoalEntry, GoalKind, MapFile, Mission, Opponent};
use crate::text::names;

/// Keeps what it can of the goal that there was.
pub fn choose(map: &mut MapFile, kind: Option<GoalKind>) {
    let (old, [player, _]) = (map.goal.take(), map.sides());
    let Some(kind) = kind else { return };
    let zone = old.and_then(|old| old.center.zip(old.radius));
    let (centre, radius) = zone.unwrap_or(((map.size / 2.0).round(), 60.0));
    let quarry = map.ships.iter().find(|ship| !names::same(&ship.team, &player));
    let (team, ship) = (Some(player.clone()), quarry.map(|ship| ship.id.clone()));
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
    let (briefing, steps) = Default::default();
    Mission { id: own_id(), briefing, opponent: Opponent::Normal, par: 12, steps }
}

/// An id under which no other mission's stars are kept.
pub(super) fn own_id() -> String {
    format!("own-{:08x}", getrandom::u32().unwrap_or_default())
}
