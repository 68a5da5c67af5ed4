//! The numbers that rise from a ship when she is hurt, and the words for a mishap.

use super::labels::Caption;
use super::pen::Pen;
use super::render_state::{AFTERMATH, Playing};
use crate::predict::SelfHarm;
use crate::report::words;
use crate::scenario::Thing;
use crate::sim::EventKind;
use egui::{Align2, Rect, vec2};

/// A blow that costs less than this share of a hull gets no number.
const LEAST_SHOWN: f32 = 0.015;
/// A number is shown for this many seconds.
const SHOWN_FOR: f32 = 1.3;

/// Draws one number for each broadside or blow, clear of the others.
pub fn draw(pen: &Pen<'_>, turn: Playing<'_>) {
    let mut taken = Vec::<Rect>::new();
    for (event, _) in words::gathered(turn.events) {
        let mishap = SelfHarm::of(&event, turn.events, pen.state, pen.scenario);
        let is_news = mishap.is_some()
            || matches!(event.what, EventKind::Captured { .. } | EventKind::Struck { .. });
        let duration = if is_news { AFTERMATH } else { SHOWN_FOR };
        let life = (turn.seconds - event.tick.seconds()) / duration;
        if !(0.0..1.0).contains(&life) || !pen.sees(event.position, 0.0) {
            continue;
        }
        let rise = if pen.clock.reduced { 16.0 } else { 16.0 + 24.0 * life };
        let opacity = (4.0 - 4.0 * life).min(1.0);
        // A blast or a collision costs several ships, and each has her own number.
        for (victim, text) in losses_in_words(&event.what, mishap) {
            let caption = Caption::harm(&text, pen.harm(victim));
            let pose = turn.tracks.pose_at(victim, event.tick.seconds());
            let foot = pen.at(pose.map_or(event.position, |pose| pose.position)) - vec2(0.0, rise);
            let mut rect = Align2::CENTER_BOTTOM.anchor_size(foot, caption.size(pen));
            while let Some(other) = taken.iter().find(|other| other.intersects(rect)) {
                rect = rect.translate(vec2(0.0, other.top() - rect.bottom() - 1.0));
            }
            caption.paint(&pen.faded(opacity), rect);
            taken.push(rect);
        }
    }
}

/// Gives each thing that an event hurts, with the words for what it loses.
fn losses_in_words(event: &EventKind, mishap: Option<SelfHarm>) -> Vec<(Thing, String)> {
    if let Some(mishap) = mishap {
        let cry = match mishap {
            SelfHarm::Fouling(_) => "Fouled!",
            SelfHarm::Grounding(_) => "Aground!",
            SelfHarm::Shot(_) | SelfHarm::Shelled(_) | SelfHarm::BlownUp(_) => {
                "Hit by her own side!"
            }
        };
        let text = match event.harms().next() {
            Some((_, share, _)) => format!("{cry} −{}", words::per_cent(share)),
            None => cry.to_owned(),
        };
        return vec![(mishap.victim().into(), text)];
    }
    let mut losses = Vec::new();
    for (victim, share, _) in event.harms() {
        if share >= LEAST_SHOWN {
            losses.push((victim, format!("−{}", words::per_cent(share))));
        }
    }
    for toll in event.tolls() {
        if toll.share >= LEAST_SHOWN {
            let what = if toll.is_crew { "crew" } else { "rigging" };
            losses.push((toll.of, format!("−{} {what}", words::per_cent(toll.share))));
        }
    }
    match *event {
        EventKind::Captured { ship, .. } => {
            losses.push((ship.into(), "Taken as a prize!".to_owned()));
        }
        EventKind::Struck { ship } => losses.push((ship.into(), "Surrenders!".to_owned())),
        _ => {}
    }
    losses
}
