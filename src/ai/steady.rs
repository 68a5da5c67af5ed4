//! The opponent who does not think.

use super::recent_turns::RecentTurns;
use crate::scenario::TeamId;
use crate::sim::{Course, Orders};

/// A steady team's orders, for the first turn that it has not fixed. A ship for which the map has
/// written orders gets only those, unless she is a prize. Any other holds her course or stays moored.
pub fn orders(known: &RecentTurns, team: TeamId) -> Orders {
    let now = known.now();
    let scenario = &known.stage.scenario;
    let turns_before = now.turn as usize + now.open.turns(team).len();
    let mut orders = Orders::default();
    // A ship that is still to come may have arrived by that turn.
    for id in scenario.ship_ids().filter(|&id| now.owner(id, scenario) == team) {
        let condition = now.ship(id).condition;
        if condition.prize_of.is_none()
            && let Some(written) = scenario.written_orders(id, turns_before)
        {
            for order in written {
                orders.give(id, order);
            }
        } else if !condition.moored {
            orders.set_course(id, Course::Hold);
        }
    }
    orders
}
