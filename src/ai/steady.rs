//! The opponent who does not think.

use super::recent_turns::RecentTurns;
use crate::scenario::TeamId;
use crate::sim::{Course, Orders};

/// A steady team's orders, for the first turn that it has not fixed. Each ship holds her course, unless
/// she is moored.
pub fn orders(known: &RecentTurns, team: TeamId) -> Orders {
    let now = known.now();
    let mut orders = Orders::default();
    for id in now.fleet(team, &known.stage.scenario) {
        if !now.ship(id).condition.moored {
            orders.set_course(id, Course::Hold);
        }
    }
    orders
}
