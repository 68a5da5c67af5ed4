//! What is heard, and from where.

use super::cue::{Cue, SpeakerCommand};
use crate::app::camera::Camera;
use crate::app::chance::random_at;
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
    /// This is set in each frame in which the modem needs a quiet room.
    pub hushed: bool,
    speaker: Option<Sender<SpeakerCommand>>,
    connected: Arc<AtomicBool>,
    volume: f32,
    /// The loudness of the sea and of the wind, as last sent to the speaker.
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
        // The setting is squared, because the ear hears ratios.
        let gain = |per_cent: u8| (f32::from(per_cent.min(100)) / 100.0).powi(2);
        self.volume = gain(settings.volume);
        let levels = wind.map_or([0.0; 2], |speed| [0.5 + speed / 30.0, speed / 20.0]);
        let weather = levels.map(|level| level.min(1.0) * self.volume * gain(settings.sea_volume));
        if self.weather != weather {
            self.weather = weather;
            self.send(SpeakerCommand::Weather(weather));
        }
    }

    pub fn play(&self, cue: Cue) {
        self.send(SpeakerCommand::Play {
            cue,
            gains: [self.volume * 0.5; 2],
            pitch: 1.0,
            delay: 0.0,
        });
    }

    /// Sounds the events of these seconds of their turn.
    pub fn hear(&self, events: &[Event], seconds: Range<f32>, camera: &Camera) {
        let is_due = |event: &&Event| {
            seconds.start < event.tick.seconds() && event.tick.seconds() <= seconds.end
        };
        let due = events.iter().filter(is_due);
        let audible = due.filter_map(|event| Some((event.position, EventSound::of(&event.what)?)));
        for (place, EventSound { cue, loudness, times }) in audible.take(MOST_AT_ONCE) {
            let gains = stereo_gains(place, camera).map(|gain| gain * loudness * self.volume);
            for index in (0..times).map(f32::from) {
                let random = random_at(place + index);
                let pitch = 0.85 + 0.3 * random;
                let delay = index * (0.05 + 0.03 * random);
                self.send(SpeakerCommand::Play { cue, gains, pitch, delay });
            }
        }
    }

    fn send(&self, command: SpeakerCommand) {
        if let Some(speaker) = &self.speaker {
            // If the speaker has gone, there is simply silence.
            let _ = speaker.send(command);
        }
    }
}

struct EventSound {
    cue: Cue,
    loudness: f32,
    /// The cue is played this many times, in quick succession.
    times: u8,
}

impl EventSound {
    fn of(event: &EventKind) -> Option<Self> {
        let repeated = |cue, loudness, times| Some(Self { cue, loudness, times });
        let once = |cue, loudness| repeated(cue, loudness, 1);
        match *event {
            EventKind::Fire { guns, load, .. } => match load {
                Load::Round => repeated(Cue::Gun, 0.5, guns.min(5)),
                Load::Chain => repeated(Cue::ChainShot, 0.5, guns.min(3)),
                Load::Grape => repeated(Cue::GrapeShot, 0.5, guns.min(4)),
            },
            EventKind::Lobbed { .. } => once(Cue::Mortar, 0.8),
            EventKind::Anchor { line: Line::Fast, .. } => once(Cue::Cable, 0.6),
            EventKind::Grapple { line: Line::Fast, .. } => repeated(Cue::Grapnel, 0.6, 3),
            EventKind::Boarding { .. } => repeated(Cue::Steel, 0.4, 3),
            EventKind::Captured { .. } => once(Cue::Cheer, 0.8),
            EventKind::Fouled { .. } => repeated(Cue::Splinter, 0.6, 3),
            EventKind::Skip { .. } => once(Cue::Splash, 0.25),
            EventKind::Sink { .. } => once(Cue::Splash, 0.12),
            EventKind::KegDropped { .. } => once(Cue::Splash, 0.5),
            EventKind::Hit { damage, .. } if damage > 0.0 => once(Cue::Splinter, 0.5),
            EventKind::Hit { .. } => once(Cue::Splinter, 0.15),
            EventKind::Collision { speed, .. } => once(Cue::Crunch, (speed / 10.0).min(0.9)),
            EventKind::Parted { .. } | EventKind::Anchor { .. } | EventKind::Grapple { .. } => {
                once(Cue::Splinter, 0.4)
            }
            EventKind::Explosion { .. } | EventKind::Burst { .. } => once(Cue::Blast, 0.9),
            EventKind::Wrecked { .. } => repeated(Cue::Crunch, 0.8, 3),
            EventKind::Pickup { .. } | EventKind::ZoneHeld { .. } | EventKind::Struck { .. } => {
                once(Cue::Bell, 0.4)
            }
            EventKind::Touch { .. } | EventKind::Graze { .. } | EventKind::Blast { .. } => None,
        }
    }
}

/// Gives the left and right gains for a place. They follow the side of the view that it is on, and
/// fall off beyond the view's edge.
fn stereo_gains(place: Vec2, camera: &Camera) -> [f32; 2] {
    let offset = (place - camera.centre()) / (camera.view().size() / 2.0);
    let nearness = 1.0 / offset.length().max(1.0).powi(2);
    let pan = offset.x.clamp(-1.0, 1.0) * 0.85;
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
        for seconds in [0.0..0.5, 0.5..Tick(60).seconds(), Tick(60).seconds()..3.0] {
            sound.hear(&events, seconds, &camera);
        }
        let gains = heard.try_iter().filter_map(|command| match command {
            SpeakerCommand::Play { gains, .. } => Some(gains),
            SpeakerCommand::Weather(_) => None,
        });
        let gains: Vec<_> = gains.collect();
        let [west, east, far] = gains[..] else { panic!("three splashes were heard as {gains:?}") };
        assert!(west[0] > 2.0 * west[1] && east[1] > 2.0 * east[0] && far[1] < east[1] / 10.0);
    }
}
