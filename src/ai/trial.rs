//! Playing plans out in a world of their own.

use crate::predict::Cancel;
use crate::sim::{Event, EventKind, Orders, Snapshot, Stage, Tick, Turn};
use std::sync::Arc;

/// Two turns, and the fall of the shot that is then in the air.
pub struct Trial {
    pub events: Vec<Event>,
    pub end: Snapshot,
}

impl Trial {
    /// `then` gives the second turn's orders, from the state after the first.
    pub fn play(
        stage: &Arc<Stage>,
        start: &Snapshot,
        orders: &Orders,
        then: impl FnOnce(&Snapshot) -> Orders,
        cancel: &Cancel,
    ) -> Self {
        cancel.check();
        let (mut end, mut events) = Turn::begin(stage, start, orders).finish();
        if end.outcome().is_none() {
            let later;
            (end, later) = Turn::begin(stage, &end, &then(&end)).finish();
            events.extend(later);
        }
        if end.outcome().is_none() && !(end.shots.is_empty() && end.shells.is_empty()) {
            let mut tail = Turn::begin(stage, &end, &end.ceasing_fire());
            while tail.has_shot_in_the_air() && tail.now() < Tick::LAST {
                tail.tick();
            }
            events.extend(
                tail.events()
                    .iter()
                    .filter(|event| matches!(event.what, EventKind::Hit { .. }))
                    .cloned(),
            );
        }
        Self { events, end }
    }
}
