//! Playing on: turn after turn with no new orders, for as long as nothing happens.

use super::state::Session;
use crate::planning::{Halt, Notice, first_notable_event};
use crate::sim::TurnLog;

/// The most turns that are played on without asking.
const MOST_TURNS: u8 = 12;
/// Those turns run so many times faster.
const HASTE: f32 = 4.0;

impl Session {
    /// Plays turns, faster, until something happens or an enemy is near.
    pub(super) fn play_on(&mut self) {
        self.tools.finish_route(&mut self.planner);
        self.playing_on = MOST_TURNS;
        self.close_plan();
    }

    /// How many times faster than usual time passes.
    pub(super) fn pace(&self) -> f32 {
        if self.playing_on > 0 { HASTE } else { 1.0 }
    }

    /// Why playing on should stop after the turn that has just been shown, if it should.
    pub(super) fn reason_to_halt(&self, log: &TurnLog) -> Option<Halt> {
        if let Some(event) = first_notable_event(&log.events) {
            return Some(Halt::Happened(event));
        }
        let call = self.contest.game().call_for_orders(self.planner.team);
        if call.is_none() && self.playing_on == 1 {
            return Some(Halt::LongQuiet(MOST_TURNS));
        }
        call
    }

    /// After a turn that was played on, stops for `halt`, or else leaves one turn fewer to play.
    pub(super) fn count_turn_played_on(&mut self, halt: Option<Halt>) {
        if self.playing_on == 0 {
            return;
        }
        match halt {
            Some(why) => self.halt(why),
            None => self.playing_on -= 1,
        }
    }

    /// Playing on stops short of a turn in which something is foreseen.
    pub(super) fn keep_playing_on(&mut self) {
        if !(self.playing_on > 0 && self.is_planning() && self.planner.preview.is_complete()) {
            return;
        }
        let forecast = self.planner.preview.forecast();
        match forecast.and_then(|ahead| first_notable_event(&ahead.first().events)) {
            Some(event) if self.planner.is_foreseen() => self.halt(Halt::Foreseen(event)),
            Some(event) => self.halt(Halt::Expected(event)),
            None => self.close_plan(),
        }
    }

    fn halt(&mut self, why: Halt) {
        self.playing_on = 0;
        self.tools.tell(Notice::Halted(why), &self.planner);
    }
}
