//! A desktop build without the `sound` feature is silent.

use super::cue::SpeakerCommand;

pub struct Speaker;

impl Speaker {
    pub fn open() -> Self {
        Self
    }

    pub fn is_connected(&self) -> bool {
        false
    }

    pub fn attend(&mut self) {}

    pub fn send(&self, _command: SpeakerCommand) {}
}
