//! Who ran into whom. A collision's event names its two things in no telling order.

use crate::geometry::Vec2;
use crate::scenario::Thing;
use crate::sim::{Event, EventKind, Snapshot, Tick, Tracks};

/// Whether the second thing of a collision came on harder than the first. `start` and `tracks` are
/// those of the event's turn.
pub fn is_struck_by_second(event: &Event, start: &Snapshot, tracks: &Tracks) -> bool {
    let EventKind::Collision { between: [first, second], .. } = event.what else { return false };
    let approach = |thing| approach_speed(thing, event, start, tracks).unwrap_or(0.0);
    approach(second) > approach(first).max(0.0)
}

/// How fast a thing was making for the place of an event just before it, in m/s.
fn approach_speed(thing: Thing, event: &Event, start: &Snapshot, tracks: &Tracks) -> Option<f32> {
    let place_before = |ticks: u16| -> Option<Vec2> {
        let tick = Tick(event.tick.0.checked_sub(ticks)?);
        Some(tracks.pose_at(thing, tick.seconds())?.position)
    };
    let place = place_before(1)?;
    let velocity = match place_before(2) {
        Some(earlier) => (place - earlier) / Tick(1).seconds(),
        None => start.ship(thing.ship()?).motion.velocity,
    };
    Some(velocity.dot((event.position - place).normalize_or_zero()))
}
