//! Goals and missions that are sound as soon as they are chosen.

use crate::map::{AimKind, GoalEntry, GoalKind, MapFile, Mission, Opponent, SecondAimEntry};
use crate::text::names;

/// The radius of a new goal's ring, in metres.
pub(super) const RING_RADIUS: f32 = 60.0;

/// Gives the map a goal of this kind, or none. It keeps the ring of the goal that there was.
pub fn choose(map: &mut MapFile, kind: Option<GoalKind>) {
    let old = map.goal.take();
    let [player, _] = map.sides();
    let Some(kind) = kind else { return };
    let zone = old.and_then(|old| old.center.zip(old.radius));
    let (centre, radius) = zone.unwrap_or(((map.size / 2.0).round(), RING_RADIUS));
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

/// Gives the map a second aim of this kind, or none. It keeps the old aim's ship if it can.
pub fn choose_second_aim(map: &mut MapFile, kind: Option<AimKind>) {
    let old_ship = map.second_aim.take().and_then(|aim| aim.ship);
    let Some(kind) = kind else { return };
    let candidates = aim_subjects(map, kind);
    let kept = old_ship.filter(|old| candidates.iter().any(|id| names::same(id, old)));
    let first = candidates.first().filter(|_| kind.needs_ship());
    let ship = kept.or(first.map(|&id| id.to_owned()));
    map.second_aim = Some(SecondAimEntry { kind, ship });
}

/// The ids of the ships and the forts that a second aim of this kind could be about.
pub fn aim_subjects(map: &MapFile, kind: AimKind) -> Vec<&str> {
    let [player, _] = map.sides();
    let takes_forts = matches!(kind, AimKind::Protect | AimKind::Wreck);
    armed(map, takes_forts, |side| names::same(side, &player) == (kind == AimKind::Protect))
}

/// The ids of the ships, and perhaps of the forts, whose sides pass a test.
pub fn armed(map: &MapFile, with_forts: bool, is_wanted: impl Fn(&str) -> bool) -> Vec<&str> {
    let ships = map.ships.iter().map(|ship| (&ship.id, &ship.team));
    let forts = map.bodies.iter().filter_map(|body| Some((&body.id, &body.fort.as_ref()?.team)));
    let all = ships.chain(forts.filter(|_| with_forts));
    all.filter(|(_, side)| is_wanted(side)).map(|(id, _)| id.as_str()).collect()
}

pub fn new_mission() -> Mission {
    Mission {
        id: own_id(),
        briefing: String::new(),
        second_briefing: String::new(),
        hint: String::new(),
        opponent: Opponent::Normal,
        par: 12,
        steps: Vec::new(),
    }
}

/// An id under which no other mission's stars are kept.
pub(super) fn own_id() -> String {
    format!("own-{:08x}", getrandom::u32().unwrap_or_default())
}
