//! The harm that a fleet does to itself. Each case of it is a mishap.

use crate::scenario::{Scenario, ShipId, TeamId, Thing};
use crate::sim::{Event, EventKind, Snapshot};

/// The most telling kinds come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SelfHarm {
    Fouling([ShipId; 2]),
    /// She is hit by her own side's broadside.
    Shot(ShipId),
    /// She is caught by her own side's shell.
    Shelled(ShipId),
    /// She is caught by her own side's keg.
    BlownUp(ShipId),
    Grounding(ShipId),
}

impl SelfHarm {
    /// A mishap ranks with a hit that costs this share of a hull.
    pub const WEIGHT: f32 = 0.5;

    /// Gives each mishap in a run of events once, with its first event. `state` may be that of
    /// before the events or of after them.
    pub fn all<'a>(
        events: &'a [Event],
        state: &Snapshot,
        scenario: &Scenario,
    ) -> Vec<(Self, &'a Event)> {
        let mut mishaps = Vec::new();
        for event in events {
            if let Some(mishap) = Self::of(event, events, state, scenario)
                && !mishaps.iter().any(|(known, _)| *known == mishap)
            {
                mishaps.push((mishap, event));
            }
        }
        mishaps
    }

    /// The mishap that an event is, if any. Of the `events` round it, only the captures matter.
    pub fn of(
        event: &Event,
        events: &[Event],
        state: &Snapshot,
        scenario: &Scenario,
    ) -> Option<Self> {
        let team = |thing: Thing| match scenario.ship_behind(thing) {
            Some(id) => Some(team_at(event, id, events).unwrap_or(state.owner(id, scenario))),
            None => state.team_of(thing, scenario),
        };
        let (by, victim, mishap) = match event.what {
            EventKind::Fouled { between, .. } => return Some(Self::Fouling(between)),
            EventKind::Collision { between: [Thing::Ship(id), Thing::Land], damage, .. } => {
                return (damage[0] > 0.0).then_some(Self::Grounding(id));
            }
            EventKind::Hit { by, target: Thing::Ship(id), .. } => (by, id, Self::Shot(id)),
            EventKind::Blast { source: by @ Thing::Ship(_), target: Thing::Ship(id), .. } => {
                (by, id, Self::Shelled(id))
            }
            EventKind::Blast { source: by, target: Thing::Ship(id), .. } => {
                (by, id, Self::BlownUp(id))
            }
            _ => return None,
        };
        let does_harm = event.what.harms().next().is_some();
        (does_harm && team(by) == team(victim.into())).then_some(mishap)
    }

    /// The ship that suffers, or the first of the two.
    pub fn victim(self) -> ShipId {
        match self {
            Self::Fouling([id, _])
            | Self::Shot(id)
            | Self::Shelled(id)
            | Self::BlownUp(id)
            | Self::Grounding(id) => id,
        }
    }
}

/// The team that a ship has at one of the `events`, if she changes sides in them.
fn team_at(moment: &Event, id: ShipId, events: &[Event]) -> Option<TeamId> {
    let mut latest = None;
    for event in events {
        if let EventKind::Captured { ship, from, team, .. } = event.what
            && ship == id
        {
            if event.tick >= moment.tick {
                return Some(from);
            }
            latest = Some(team);
        }
    }
    latest
}
