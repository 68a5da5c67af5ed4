//! How fast a turn is shown, and the time that is given to seeing a ship or a fort lost.

use super::draw::RenderState;
use super::easing::stage;
use crate::sim::{End, Event, Tick};

/// The most seconds that one frame counts for. After a stall the turn goes on from where it was.
pub const LONGEST_FRAME: f32 = 0.5;
/// The share of its true speed at which time runs as a ship is lost.
const SLOWEST: f32 = 0.35;
/// Time slows down over these seconds about a loss, and picks up again over these.
const SLOWING: [f32; 2] = [-0.25, -0.05];
const PICKING_UP: [f32; 2] = [0.4, 1.1];
/// A wreck takes so many seconds to break up, and a flag to come down.
const BREAKING_UP: f32 = 2.5;
const FLAG_FALLING: f32 = 1.6;

/// How fast time runs at an instant, as a share of its true speed.
pub fn pace(moment: &RenderState<'_>) -> f32 {
    let mut slowness: f32 = 0.0;
    for turn in moment.turns() {
        for event in turn.events {
            // Colours are struck only as a turn ends, when there is nothing left to slow.
            if let Some((_, End::Wrecked | End::Captured)) = event.what.loss() {
                let age = turn.seconds - event.tick.seconds();
                let slowed = stage(age, SLOWING[0], SLOWING[1]);
                let picked_up = stage(age, PICKING_UP[0], PICKING_UP[1]);
                slowness = slowness.max(slowed - picked_up);
            }
        }
    }
    egui::lerp(1.0..=SLOWEST, slowness)
}

/// The seconds past a turn's end for which its losses are still to be seen.
pub fn overrun(events: &[Event]) -> f32 {
    let mut end = Tick::LAST.seconds();
    for event in events {
        let lasts = match event.what.loss() {
            Some((_, End::Wrecked)) => BREAKING_UP,
            Some((_, End::Captured | End::Surrenders)) => FLAG_FALLING,
            None => 0.0,
        };
        end = end.max(event.tick.seconds() + lasts);
    }
    end - Tick::LAST.seconds()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{BodyId, ShipId, Thing};
    use crate::sim::EventKind;

    #[test]
    fn a_fort_that_falls_as_a_turn_ends_is_waited_for_as_long_as_a_ship_that_sinks() {
        for thing in [Thing::Ship(ShipId(0)), Thing::Body(BodyId(0))] {
            let what = EventKind::Wrecked { thing, cause: None };
            let event = Event { tick: Tick::LAST, position: Default::default(), what };
            assert_eq!(overrun(&[event]), BREAKING_UP);
        }
    }
}
