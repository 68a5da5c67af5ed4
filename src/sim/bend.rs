//! Leads a replayed turn to its stored end, which an earlier simulation may have reached.

use super::condition::Condition;
use super::events::{Event, EventKind};
use super::feat::Feat;
use super::log::TurnLog;
use super::snapshot::Snapshot;
use super::tick::Tick;
use crate::scenario::{ShipId, Thing};

impl TurnLog {
    /// Paths drift towards `end` through the turn, and events that it rules out are dropped. A wreck
    /// or a surrender that the replay missed is added at the last tick.
    pub fn bent_to(mut self, start: &Snapshot, end: &Snapshot) -> Self {
        self.end.open = end.open.clone();
        if self.end == *end {
            return self;
        }
        let is_wrecked =
            |state: &Snapshot, thing| state.condition(thing).is_some_and(Condition::is_wrecked);
        self.events.retain(|event| match event.what {
            EventKind::Wrecked { thing, .. } => is_wrecked(end, thing),
            EventKind::Effect { target, feat: Feat::BlownUp { .. }, .. } => is_wrecked(end, target),
            EventKind::Struck { ship } => end.ship(ship).struck,
            EventKind::Parted { joint, .. } => end.parted.contains(&joint),
            EventKind::ZoneHeld { team } => end.tally.held(team) > start.tally.held(team),
            EventKind::Pickup { body, .. }
            | EventKind::Explosion { body }
            | EventKind::Blast { source: Thing::Body(body), .. } => end.gone.contains(&body),
            _ => true,
        });
        for (index, ship) in end.ships.iter().enumerate() {
            let id = ShipId(index);
            let replayed = self.end.ship(id);
            let at_the_end =
                |what| Event { tick: Tick::LAST, position: ship.motion.position, what };
            if ship.condition.is_wrecked() && !replayed.condition.is_wrecked() {
                self.events.push(at_the_end(EventKind::Wrecked { thing: id.into(), cause: None }));
            }
            if ship.struck && !replayed.struck {
                self.events.push(at_the_end(EventKind::Struck { ship: id }));
            }
        }
        self.tracks.bend_to(end);
        Self { end: end.clone(), ..self }
    }
}
