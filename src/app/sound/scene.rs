//! What is heard, and from where.

use super::cue::{Cue, SpeakerCommand};
use super::score::{self, Note};
use super::speaker::Speaker;
use crate::app::camera::Camera;
use crate::app::draw::{Playing, RenderState};
use crate::app::settings::Settings;
use crate::geometry::Vec2;
use crate::scenario::Scenario;
use std::ops::Range;

#[derive(Default)]
pub struct Sound {
    /// This is set in each frame in which the modem needs a quiet room.
    pub hushed: bool,
    speaker: Option<Speaker>,
    volume: f32,
    /// The loudness of the sea and of the wind, as last sent to the speaker.
    weather: [f32; 2],
}

impl Sound {
    pub fn open() -> Self {
        Self { speaker: Some(Speaker::open()), ..Self::default() }
    }

    pub fn has_speaker(&self) -> bool {
        self.speaker.as_ref().is_some_and(Speaker::is_connected)
    }

    /// Call this in each frame. `wind` is in m/s, or `None` where no sea is shown.
    pub fn set_weather(&mut self, wind: Option<f32>, settings: &Settings) {
        if let Some(speaker) = &mut self.speaker {
            speaker.attend();
        }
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

    /// Sounds the last so many seconds up to an instant.
    pub fn hear_last(&self, seconds: f32, moment: &RenderState<'_>, camera: &Camera) {
        for turn in moment.turns() {
            self.hear(turn, moment.scenario, turn.seconds - seconds..turn.seconds, camera);
        }
    }

    /// Sounds what happens in these seconds of a turn.
    pub fn hear(
        &self,
        turn: Playing<'_>,
        scenario: &Scenario,
        seconds: Range<f32>,
        camera: &Camera,
    ) {
        let mut notes = score::notes(turn.events);
        notes.extend(score::falling_masts(turn.tracks, scenario));
        for command in commands(notes, seconds, camera, self.volume) {
            self.send(command);
        }
    }

    fn send(&self, command: SpeakerCommand) {
        if let Some(speaker) = &self.speaker {
            speaker.send(command);
        }
    }
}

/// What the speaker must play for the notes that begin in these seconds of their turn. Notes that
/// the ear could not part are played as one louder note, so a great battle needs few voices.
pub(super) fn commands(
    mut notes: Vec<Note>,
    seconds: Range<f32>,
    camera: &Camera,
    volume: f32,
) -> Vec<SpeakerCommand> {
    notes.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let mut voices = Vec::<(Note, [f32; 2])>::new();
    for note in notes {
        let gains = stereo_gains(note.place, camera).map(|gain| gain * note.loudness);
        match voices.iter_mut().rfind(|(earlier, _)| earlier.cue == note.cue) {
            Some((earlier, sum)) if note.seconds - earlier.seconds < note.merges_within() => {
                *sum = [0, 1].map(|side| sum[side].hypot(gains[side]).min(1.0));
            }
            _ => voices.push((note, gains)),
        }
    }
    voices.retain(|(note, _)| seconds.start < note.seconds && note.seconds <= seconds.end);
    let play = |(note, gains): (Note, [f32; 2])| SpeakerCommand::Play {
        cue: note.cue,
        gains: gains.map(|gain| gain * volume),
        pitch: note.pitch(),
        delay: note.seconds - seconds.start,
    };
    voices.into_iter().map(play).collect()
}

/// Gives the left and right gains for a place. They follow the side of the view that it is on, and
/// fall off beyond the view's edge.
fn stereo_gains(place: Vec2, camera: &Camera) -> [f32; 2] {
    let offset = (place - camera.centre()) / (camera.view().size() / 2.0);
    let nearness = 1.0 / offset.length().max(1.0).powi(2);
    let pan = offset.x.clamp(-1.0, 1.0) * 0.85;
    [1.0 - pan, 1.0 + pan].map(|side| (side / 2.0).sqrt() * nearness)
}
