//! Where an enemy is likely to go.

use super::level::Level;
use super::recent_turns::RecentTurns;
use super::search::{self, Captain};
use crate::map::Opponent;
use crate::predict::Outlook;
use crate::scenario::ShipId;
use crate::sim::{Course, Orders};

/// A guess has a seed of its own, so that it cannot repeat the choices of the match's captain.
const SEED: u64 = 0x6c69_6b65_6c79;

/// What a `normal` captain would order for a ship, seeing only what the outlook sees.
pub fn likely_course(outlook: &Outlook, ship: ShipId) -> Course {
    let scenario = &outlook.stage.scenario;
    if scenario.map.mission.as_ref().is_some_and(|mission| mission.opponent == Opponent::Steady) {
        return Course::Hold;
    }
    let team = outlook.snapshot.owner(ship, scenario);
    let known =
        RecentTurns { stage: outlook.stage.clone(), states: vec![outlook.snapshot.clone()] };
    let captain = Captain { team, level: Level::Normal, seed: SEED, is_open: false };
    let orders = search::orders(&known, captain, &Orders::default(), &outlook.cancel);
    orders.course(ship).cloned().unwrap_or(Course::Hold)
}
