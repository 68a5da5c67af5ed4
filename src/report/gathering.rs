//! Gathering a turn's many small events into those that are worth telling.

use crate::scenario::{ShipId, Thing};
use crate::sim::{Event, EventKind, Feat};

/// Hits that come within this many ticks of the first belong to one broadside.
const BROADSIDE_TICKS: u16 = 45;

/// A turn's events without the splashes. Each broadside's hits become one event, and so do each
/// boarding's rounds and each fire's seconds. A broadside comes with the number of its hits, and any
/// other event with 1.
pub fn gathered(events: &[Event]) -> Vec<(Event, usize)> {
    let mut gathered = Vec::new();
    for event in events {
        let is_merged = match event.what {
            EventKind::Skip { .. }
            | EventKind::Sink { .. }
            | EventKind::Graze { .. }
            | EventKind::Hit { target: Thing::Edge, .. } => continue,
            EventKind::Hit { .. } => add_to_broadside(&mut gathered, event),
            EventKind::Boarding { between, lost } => add_to_boarding(&mut gathered, between, lost),
            EventKind::Effect { target, feat: Feat::Burned, damage, .. } => {
                add_to_fire(&mut gathered, target, damage)
            }
            _ => false,
        };
        if !is_merged {
            gathered.push((event.clone(), 1));
        }
    }
    gathered
}

/// Adds a hit to a recent one by the same ship on the same target. Gives `false` if there is none.
fn add_to_broadside(gathered: &mut [(Event, usize)], hit: &Event) -> bool {
    let EventKind::Hit { by, target, wound, damage, toll, .. } = hit.what else { return false };
    for (earlier, count) in gathered.iter_mut().rev() {
        if earlier.tick.0 + BROADSIDE_TICKS < hit.tick.0 {
            break;
        }
        if let EventKind::Hit {
            by: earlier_by,
            target: earlier_target,
            wound: worst_wound,
            damage: total_damage,
            toll: total_toll,
            ..
        } = &mut earlier.what
            && *earlier_by == by
            && *earlier_target == target
        {
            *worst_wound = wound.min(*worst_wound);
            *total_damage += damage;
            *total_toll += toll;
            *count += 1;
            return true;
        }
    }
    false
}

/// Adds a round's losses to an earlier round between the same ships. Gives `false` if there is none.
fn add_to_boarding(gathered: &mut [(Event, usize)], ships: [ShipId; 2], lost: [f32; 2]) -> bool {
    for (earlier, _) in gathered {
        if let EventKind::Boarding { between, lost: total } = &mut earlier.what
            && *between == ships
        {
            total[0] += lost[0];
            total[1] += lost[1];
            return true;
        }
    }
    false
}

/// Adds a second's harm to an earlier one in the same hull. Gives `false` if there is none.
fn add_to_fire(gathered: &mut [(Event, usize)], burning: Thing, share: f32) -> bool {
    for (earlier, _) in gathered {
        if let EventKind::Effect { target, feat: Feat::Burned, damage, .. } = &mut earlier.what
            && *target == burning
        {
            *damage += share;
            return true;
        }
    }
    false
}
