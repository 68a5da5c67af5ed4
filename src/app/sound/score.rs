//! The sounds that a turn's events make, and when.

use super::cue::Cue;
use crate::app::chance::random_at;
use crate::app::draw::blasts::BREAKING_BLASTS;
use crate::app::draw::ripple::Ripples;
use crate::app::draw::silhouette;
use crate::geometry::Vec2;
use crate::rules::Load;
use crate::scenario::{Scenario, Thing};
use crate::sim::{Event, EventKind, Feat, Line, Tracks, Wound};

/// One playing of a cue.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub cue: Cue,
    /// The second of the turn at which it begins, which may be past the turn's end.
    pub seconds: f32,
    pub place: Vec2,
    pub loudness: f32,
}

impl Note {
    /// Each note has a pitch of its own, so that no two guns sound alike.
    pub fn pitch(&self) -> f32 {
        let range = if matches!(self.cue, Cue::BreakUp | Cue::MastFall) { 0.06 } else { 0.3 };
        1.0 + range * (random_at(self.place + self.seconds) - 0.5)
    }

    /// The seconds within which another note of the same cue is heard as one with this.
    pub fn merges_within(&self) -> f32 {
        match self.cue {
            Cue::Gun | Cue::ChainShot | Cue::GrapeShot => 0.024,
            Cue::Splash | Cue::Tear | Cue::Patter => 0.1,
            Cue::Cheer | Cue::Bell => 0.5,
            _ => 0.045,
        }
    }
}

/// The notes of a turn's events.
pub fn notes(events: &[Event]) -> Vec<Note> {
    let ripples = Ripples::new(events);
    let mut notes = Vec::new();
    for event in events {
        let mut add = |cue, loudness, late: f32| {
            let seconds = event.tick.seconds() + late;
            notes.push(Note { cue, seconds, place: event.position, loudness });
        };
        match event.what {
            EventKind::Fire { load, .. } => {
                let Some(ripple) = ripples.of(event) else { continue };
                for gun in &ripple.guns {
                    add(cue_of_gun(load), 0.4, gun.fires - ripple.fired);
                }
            }
            EventKind::Boarding { .. } => {
                // The blows and the shouts of one round last until the next.
                add(Cue::Shouts, 0.55, 0.0);
                for blow in (0..4_u8).map(f32::from) {
                    add(Cue::Steel, 0.7, 0.125 * (blow + random_at(event.position + blow)));
                }
            }
            EventKind::Wrecked { .. } => {
                add(Cue::BreakUp, 0.9, 0.0);
                for (late, _, radius) in BREAKING_BLASTS {
                    add(Cue::Blast, 1.6 * radius, late);
                }
            }
            EventKind::Grapple { line: Line::Fast, .. } => {
                for late in [0.0, 0.07, 0.16] {
                    add(Cue::Grapnel, 0.6, late);
                }
            }
            EventKind::Fouled { .. } => {
                add(Cue::Tear, 0.7, 0.0);
                add(Cue::Splinter, 0.6, 0.15);
            }
            other => {
                if let Some((cue, loudness)) = sole_sound(other) {
                    // Balls that strike together are heard one after another, as a crash.
                    let place_in_crash = other.spent_shot().map_or(0, |shot| shot % 4);
                    add(cue, loudness, 0.05 * place_in_crash as f32);
                }
            }
        }
    }
    notes
}

/// A note for each mast that goes over the side in a turn.
pub fn falling_masts(tracks: &Tracks, scenario: &Scenario) -> Vec<Note> {
    let mut notes = Vec::new();
    for id in scenario.ship_ids() {
        for mast in silhouette::masts(&scenario.ship(id).class) {
            if let Some(tick) = tracks.rigging_loss_passes(id, mast.falls_at) {
                let place = tracks.pose(id, tick).position;
                notes.push(Note {
                    cue: Cue::MastFall,
                    seconds: tick.seconds(),
                    place,
                    loudness: 0.8,
                });
            }
        }
    }
    notes
}

fn cue_of_gun(load: Load) -> Cue {
    match load {
        Load::Round => Cue::Gun,
        Load::Chain => Cue::ChainShot,
        Load::Grape => Cue::GrapeShot,
    }
}

/// The cue and the loudness of an event that makes just one sound.
fn sole_sound(event: EventKind) -> Option<(Cue, f32)> {
    Some(match event {
        EventKind::Hit { target: Thing::Edge, .. } => return None,
        EventKind::Hit { target: Thing::Land, .. } => (Cue::Patter, 0.15),
        EventKind::Hit { load: Load::Chain, .. } | EventKind::Hit { wound: Wound::Aloft, .. } => {
            (Cue::Tear, 0.35)
        }
        EventKind::Hit { load: Load::Grape, .. } => (Cue::Patter, 0.35),
        EventKind::Hit { wound, .. } if wound.is_rake() => (Cue::Splinter, 0.7),
        EventKind::Hit { damage, .. } => (Cue::Splinter, if damage > 0.0 { 0.45 } else { 0.15 }),
        EventKind::Lobbed { .. } => (Cue::Mortar, 0.8),
        EventKind::Anchor { line: Line::Fast, .. } => (Cue::Cable, 0.6),
        EventKind::Captured { .. } | EventKind::Struck { .. } => (Cue::Cheer, 0.8),
        EventKind::Skip { .. } => (Cue::Splash, 0.2),
        EventKind::Sink { .. } => (Cue::Splash, 0.1),
        EventKind::KegDropped { .. } => (Cue::Splash, 0.5),
        EventKind::Collision { between, speed, .. } => {
            let cue = if between.contains(&Thing::Land) { Cue::Scrape } else { Cue::Crunch };
            (cue, (speed / 10.0).min(0.9))
        }
        EventKind::Parted { .. } | EventKind::Anchor { .. } | EventKind::Grapple { .. } => {
            (Cue::Splinter, 0.4)
        }
        EventKind::Explosion { .. } | EventKind::Burst { .. } => (Cue::Blast, 0.9),
        EventKind::Effect { feat: Feat::BlownUp { .. }, .. } => (Cue::Blast, 1.0),
        EventKind::Pickup { .. } | EventKind::ZoneHeld { .. } => (Cue::Bell, 0.4),
        _ => return None,
    })
}
