//! Why a boarding fails, in a forecast or in a turn that has been played.

use crate::geometry::Segment;
use crate::scenario::{Scenario, ShipId};
use crate::sim::{EventKind, Line, Snapshot, TurnLog, gap_between};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FailedBoarding {
    pub boarder: ShipId,
    pub prey: ShipId,
    pub fault: BoardingFault,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardingFault {
    /// The hulls come no nearer than so many metres. If they are closing, that is at the very end.
    TooFar {
        metres: f32,
        is_closing: bool,
    },
    /// The ships pass so fast that the line parts.
    LineParts,
    LandBetween,
    /// Another line is still being made ready as she passes.
    GrapnelNotReady,
    /// Her crew loses the fight.
    Outfought,
    PreyWrecked,
    BoarderWrecked,
}

impl BoardingFault {
    /// Whether another course might mend it.
    pub fn is_in_her_course(self) -> bool {
        matches!(
            self,
            Self::TooFar { .. } | Self::LineParts | Self::LandBetween | Self::GrapnelNotReady
        )
    }
}

impl FailedBoarding {
    /// Judges a boarding over some turns, of which there must be at least one. It has not failed
    /// if the prey is taken, or is held in a fight that the boarder will win.
    pub fn find(
        [boarder, prey]: [ShipId; 2],
        start: &Snapshot,
        turns: &[TurnLog],
        scenario: &Scenario,
    ) -> Option<Self> {
        let end = &turns.last()?.end;
        let has_changed_sides = |id| end.owner(id, scenario) != start.owner(id, scenario);
        let parted = EventKind::Grapple { by: boarder, target: prey, line: Line::Parted };
        let fault = if has_changed_sides(prey) || end.ship(prey).struck {
            return None;
        } else if has_changed_sides(boarder) {
            BoardingFault::Outfought
        } else if end.ship(prey).condition.is_wrecked() {
            BoardingFault::PreyWrecked
        } else if end.ship(boarder).condition.is_wrecked() {
            BoardingFault::BoarderWrecked
        } else if end.are_bound(boarder, prey) {
            let loses = end.prospects(scenario).iter().any(|fight| fight.loser == boarder);
            loses.then_some(BoardingFault::Outfought)?
        } else if turns.iter().flat_map(|log| &log.events).any(|event| event.what == parted) {
            BoardingFault::LineParts
        } else {
            why_no_line_is_thrown([boarder, prey], start, turns, scenario)
        };
        Some(Self { boarder, prey, fault })
    }

    /// Judges the turn that has just been played. A boarder who is still closing, or still
    /// fighting, has not failed yet.
    pub fn after_turn(
        ships: [ShipId; 2],
        start: &Snapshot,
        turn: &TurnLog,
        scenario: &Scenario,
    ) -> Option<Self> {
        let failed = Self::find(ships, start, std::slice::from_ref(turn), scenario)?;
        let is_undecided = turn.end.are_bound(failed.boarder, failed.prey)
            || matches!(failed.fault, BoardingFault::TooFar { is_closing: true, .. });
        if is_undecided { None } else { Some(failed) }
    }
}

fn why_no_line_is_thrown(
    ships @ [boarder, prey]: [ShipId; 2],
    start: &Snapshot,
    turns: &[TurnLog],
    scenario: &Scenario,
) -> BoardingFault {
    let throw = scenario.throw(boarder);
    let ticks_to_ready = usize::from(start.ship(boarder).condition.grapnel_reloading);
    let poses = turns.iter().flat_map(|log| log.tracks.path(boarder).zip(log.tracks.path(prey)));
    let mut hindrance = None;
    let mut metres = f32::MAX;
    let mut is_closing = false;
    for (tick, (ours, theirs)) in poses.enumerate() {
        let gap = gap_between(ships, [ours, theirs], scenario);
        is_closing = gap < metres;
        metres = metres.min(gap);
        if gap > throw {
            continue;
        }
        if scenario.land.coast.landfall(Segment::new(ours.position, theirs.position)).is_some() {
            hindrance = Some(BoardingFault::LandBetween);
        } else if tick < ticks_to_ready {
            hindrance = Some(BoardingFault::GrapnelNotReady);
        }
    }
    hindrance.unwrap_or(BoardingFault::TooFar { metres, is_closing })
}
