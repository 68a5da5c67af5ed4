//! The time that is given to seeing a ship lost.

use super::draw::RenderState;
use crate::sim::{Event, EventKind, Tick};
use egui::remap_clamp;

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
    let mut pace: f32 = 1.0;
    for turn in [moment.before, moment.playing].into_iter().flatten() {
        for event in turn.events {
            let is_loss = match event.what {
                EventKind::Wrecked { thing, .. } => moment.scenario.is_armed(thing),
                EventKind::Captured { .. } => true,
                _ => false,
            };
            if is_loss {
                let age = turn.seconds - event.tick.seconds();
                let slowing = remap_clamp(age, SLOWING[0]..=SLOWING[1], 1.0..=SLOWEST);
                let picking_up = remap_clamp(age, PICKING_UP[0]..=PICKING_UP[1], SLOWEST..=1.0);
                pace = pace.min(slowing.max(picking_up));
            }
        }
    }
    pace
}

/// The seconds past a turn's end for which its losses are still to be seen.
pub fn overrun(events: &[Event]) -> f32 {
    let mut end = Tick::LAST.seconds();
    for event in events {
        let lasts = match event.what {
            EventKind::Wrecked { thing, .. } if thing.ship().is_some() => BREAKING_UP,
            EventKind::Captured { .. } | EventKind::Struck { .. } => FLAG_FALLING,
            _ => 0.0,
        };
        end = end.max(event.tick.seconds() + lasts);
    }
    end - Tick::LAST.seconds()
}
