//! Going from ship to ship, past any that can do nothing.

use super::state::{Phase, Session};
use crate::planning::{Direction, Refusal};
use crate::scenario::ShipId;
use crate::sim::Event;

/// No helm answers, and no gun is reloaded, within so many seconds of an order.
const TOO_SOON: f32 = 0.5;

impl Session {
    pub(super) fn select_next_of_ours(&mut self, way: Direction) {
        let idle = self.ships_that_can_do_nothing();
        let before = self.planner.selected();
        let had_company = self.planner.has_company();
        self.planner.select_next(way, |planner, id| planner.is_ours(id) && !idle.contains(&id));
        if self.planner.selected() == before && !had_company {
            self.refuse(Refusal::NoOtherShip);
        }
    }

    pub(super) fn select_next_enemy(&mut self, way: Direction) {
        let lost = self.ships_lost_on_screen();
        let before = self.planner.selected();
        self.planner.select_next(way, |planner, id| !planner.is_ours(id) && !lost.contains(&id));
        if self.planner.selected() == before {
            self.refuse(Refusal::NoOtherEnemy);
        }
    }

    /// Selects the next of our ships that has no new course, unless an enemy is selected.
    pub(super) fn select_next_without_course(&mut self) {
        let idle = self.ships_that_can_do_nothing();
        let selected = self.planner.selected();
        if self.planner.is_ours(selected) {
            self.planner.select_next(Direction::Forwards, |planner, id| {
                let is_due = planner.is_ours(id) && !planner.has_new_course(id);
                id == selected || (is_due && !idle.contains(&id))
            });
        }
    }

    fn ships_that_can_do_nothing(&mut self) -> Vec<ShipId> {
        let mut ships = self.ships_lost_on_screen();
        if self.is_planning() && self.planner.is_foreseen() {
            self.planner.complete_forecast();
            ships.extend(self.ships_past_help());
        }
        ships
    }

    /// The plan knows only how its turn began, so it would miss the ships that have been lost since.
    fn ships_lost_on_screen(&self) -> Vec<ShipId> {
        let all = self.contest.game().scenario().ship_ids();
        let mut ships: Vec<_> = all.filter(|&id| !self.seen.ship(id).is_fighting()).collect();
        if let Phase::Playing { log, seconds } = &self.phase {
            ships.extend(lost_within(&log.events, *seconds));
        }
        ships
    }

    /// The ships that are foreseen to be lost before an order could act. A keg or a shell leaves a
    /// ship as the turn begins, so one that has either can still do something.
    fn ships_past_help(&self) -> Vec<ShipId> {
        let Some(forecast) = self.planner.whole_forecast() else { return Vec::new() };
        let scenario = self.contest.game().scenario();
        let has_a_last_blow = |id| {
            let is_loaded = self.seen.ship(id).condition.mortar_reloading == 0;
            self.planner.kegs_left(id) > 0
                || (scenario.ship(id).class.mortar.is_some() && is_loaded)
        };
        lost_within(&forecast.events, TOO_SOON).filter(|&id| !has_a_last_blow(id)).collect()
    }
}

/// The ships that are wrecked, are taken or strike in a turn's first so many seconds.
fn lost_within(events: &[Event], seconds: f32) -> impl Iterator<Item = ShipId> {
    let early = events.iter().filter(move |event| event.tick.seconds() <= seconds);
    early.filter_map(|event| event.what.loss()?.0.ship())
}
