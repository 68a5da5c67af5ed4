//! Choosing a battle's second aim.

use super::fight::FightSide;
use super::random::shuffled;
use crate::map::{AimKind, MapFile, SecondAimEntry, ShipEntry};
use rand_pcg::Pcg32;

/// If a named captain is there, the aim is to beat her. Any other is drawn from those that the map allows.
pub fn choose(map: &MapFile, random: &mut Pcg32) -> Option<SecondAimEntry> {
    let aim = |kind, ship: Option<&ShipEntry>| SecondAimEntry {
        kind,
        ship: ship.map(|ship| ship.id.clone()),
    };
    let goals_ship = map.goal.as_ref().and_then(|goal| goal.ship.as_ref());
    let is_other_enemy =
        |ship: &&ShipEntry| ship.team == FightSide::Enemy.team() && Some(&ship.id) != goals_ship;
    let enemies: Vec<_> = map.ships.iter().filter(is_other_enemy).collect();
    if let Some(&led) = enemies.iter().find(|ship| ship.captain.is_some()) {
        return Some(aim(AimKind::Wreck, Some(led)));
    }

    let mut aims = vec![aim(AimKind::Capture, Some(enemies.first()?))];
    if enemies.len() > 1 {
        aims.push(aim(AimKind::FriendlyFire, None));
    }
    if enemies.len() > 2 {
        aims.push(aim(AimKind::Foul, None));
    }
    shuffled(aims, random).pop()
}
