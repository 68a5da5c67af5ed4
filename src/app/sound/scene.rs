//! What is heard, and from where.

use super::cue::{Cue, Request};
use crate::app::camera::Camera;
use crate::app::chance::luck;
use crate::app::settings::Settings;
use crate::geometry::Vec2;
use crate::rules::Load;
use crate::sim::{Event, EventKind, Line};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

/// The most events that are heard in one frame.
const MOST_AT_ONCE: usize = 8;

#[derive(Default)]
pub struct Sound {
    /// Set in each frame in which the modem needs a quiet room.
    pub hushed: bool,
    speaker: Option<Sender<Request>>,
    connected: Arc<AtomicBool>,
    volume: f32,
    weather: [f32; 2],
}

impl Sound {
    pub fn open() -> Self {
        let silent = Self::default();
        #[cfg(feature = "sound")]
        return Self { speaker: Some(super::speaker::start(silent.connected.clone())), ..silent };
        #[cfg(not(feature = "sound"))]
        silent
    }

    pub fn has_speaker(&self) -> bool {
        self.connected.load(Ordering::Relaxed)
    }

    /// `wind` is in m/s, or `None` where no sea is shown.
    pub fn set_weather(&mut self, wind: Option<f32>, settings: &Settings) {
        // Squared, because the ear hears ratios.
        let gain = |per_cent: u8| (f32::from(per_cent.min(100)) / 100.0).powi(2);
        self.volume = gain(settings.volume);
        let levels = wind.map_or([0.0; 2], |speed| [0.5 + speed / 30.0, speed / 20.0]);
        let weather = levels.map(|level| level.min(1.0) * self.volume * gain(settings.sea_volume));
        if std::mem::replace(&mut self.weather, weather) != weather {
            self.send(Request::Weather(weather));
        }
    }

    pub fn play(&self, cue: Cue) {
        self.send(Request::Play { cue, gains: [self.volume * 0.5; 2], pitch: 1.0, delay: 0.0 });
    }

    /// Sounds the events of these seconds of their turn.
    pub fn hear(&self, events: &[Event], seconds: Range<f32>, camera: &Camera) {
        let due = |event: &&Event| {
            seconds.start < event.tick.seconds() && event.tick.seconds() <= seconds.end
        };
        let voiced = events
            .iter()
            .filter(due)
            .filter_map(|event| Some((event.position, voice(&event.what)?)));
        for (place, (cue, loudness, count)) in voiced.take(MOST_AT_ONCE) {
            let gains = placed(place, camera).map(|gain| gain * loudness * self.volume);
            for index in (0..count).map(f32::from) {
                let chance = luck(place + index);
                self.send(Request::Play {
                    cue,
                    gains,
                    pitch: 0.85 + 0.3 * chance,
                    delay: index * (0.05 + 0.03 * chance),
                });
            }
        }
    }

    fn send(&self, request: Request) {
        // A speaker that has gone is silence.
        let _ = self.speaker.as_ref().map(|speaker| speaker.send(request));
    }
}

/// A cue, how loud, and how many times over.
fn voice(what: &EventKind) -> Option<(Cue, f32, u8)> {
    Some(match *what {
        EventKind::Fire { guns, load: Load::Round, .. } => (Cue::Gun, 0.5, guns.min(5)),
        EventKind::Fire { guns, load: Load::Chain, .. } => (Cue::ChainShot, 0.5, guns.min(3)),
        EventKind::Fire { guns, load: Load::Grape, .. } => (Cue::GrapeShot, 0.5, guns.min(4)),
        EventKind::Lobbed { .. } => (Cue::Mortar, 0.8, 1),
        EventKind::Anchor { line: Line::Fast, .. } => (Cue::Cable, 0.6, 1),
        EventKind::Grapple { line: Line::Fast, .. } => (Cue::Grapnel, 0.6, 3),
        EventKind::Boarding { .. } => (Cue::Steel, 0.4, 3),
        EventKind::Captured { .. } => (Cue::Cheer, 0.8, 1),
        EventKind::Skip { .. } => (Cue::Splash, 0.25, 1),
        EventKind::Sink { .. } => (Cue::Splash, 0.12, 1),
        EventKind::KegDropped { .. } => (Cue::Splash, 0.5, 1),
        EventKind::Hit { damage, .. } => (Cue::Splinter, if damage > 0.0 { 0.5 } else { 0.15 }, 1),
        EventKind::Collision { speed, .. } => (Cue::Crunch, (speed / 10.0).min(0.9), 1),
        EventKind::Parted { .. } | EventKind::Anchor { .. } | EventKind::Grapple { .. } => {
            (Cue::Splinter, 0.4, 1)
        }
        EventKind::Explosion { .. } | EventKind::Burst { .. } => (Cue::Blast, 0.9, 1),
        EventKind::Wrecked { .. } => (Cue::Crunch, 0.8, 3),
        EventKind::Pickup { .. } | EventKind::ZoneHeld { .. } | EventKind::Struck { .. } => {
            (Cue::Bell, 0.4, 1)
        }
        EventKind::Touch { .. } | EventKind::Graze { .. } | EventKind::Blast { .. } => return None,
    })
}

/// Left and right: by the side of the view that a place is on, and fainter beyond its edge.
fn placed(place: Vec2, camera: &Camera) -> [f32; 2] {
    let offset = (place - camera.centre()) / (camera.view().size() / 2.0);
    let (nearness, pan) =
        (1.0 / offset.length().max(1.0).powi(2), offset.x.clamp(-1.0, 1.0) * 0.85);
    [1.0 - pan, 1.0 + pan].map(|side| (side / 2.0).sqrt() * nearness)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::vec2;
    use crate::scenario::Thing;
    use crate::sim::Tick;

    #[test]
    fn an_event_is_heard_once_from_its_own_side_and_fainter_out_of_view() {
        let (speaker, heard) = std::sync::mpsc::channel();
        let sound = Sound { speaker: Some(speaker), volume: 1.0, ..Sound::default() };
        let mut camera = Camera::new(vec2(2000.0, 2000.0), vec2(1000.0, 1000.0), 2.0);
        camera.set_viewport(egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(800.0, 600.0)));
        let splash = |x| Event {
            tick: Tick(60),
            position: vec2(x, 1000.0),
            what: EventKind::Skip { shot: 1, by: Thing::Land },
        };
        let events = [splash(850.0), splash(1150.0), splash(1900.0)];
        [0.0..0.5, 0.5..Tick(60).seconds(), Tick(60).seconds()..3.0]
            .into_iter()
            .for_each(|seconds| sound.hear(&events, seconds, &camera));
        let gains =
            |request| if let Request::Play { gains, .. } = request { Some(gains) } else { None };
        let [west, east, far] = heard.try_iter().filter_map(gains).collect::<Vec<_>>()[..] else {
            panic!()
        };
        assert!(west[0] > 2.0 * west[1] && east[1] > 2.0 * east[0] && far[1] < east[1] / 10.0);
    }
}
