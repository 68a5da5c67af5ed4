//! A browser's speaker. It mixes for itself, in `web/speaker.js`, and is taught each sound once.

use super::cue::{Cue, SpeakerCommand};
use super::synth::{self, RATE};
use crate::predict::Job;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = ["host", "speaker"])]
extern "C" {
    /// Whether the player has clicked or pressed a key yet.
    #[wasm_bindgen(js_name = isOpen)]
    fn is_open() -> bool;
    fn learn(name: &str, samples: &[f32], rate: u32);
    fn play(name: &str, left: f32, right: f32, pitch: f32, delay: f32);
    #[wasm_bindgen(js_name = setLoop)]
    fn set_loop(name: &str, level: f32);
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Recording {
    Cue(Cue),
    Sea,
    Wind,
}

impl Recording {
    fn name(self) -> String {
        format!("{self:?}")
    }

    fn samples(self) -> Vec<f32> {
        match self {
            Self::Cue(cue) => synth::cue(cue),
            Self::Sea => synth::sea(),
            Self::Wind => synth::wind(),
        }
    }
}

pub struct Speaker {
    /// The sounds that are still to be made, with the next one last.
    unmade: Vec<Recording>,
    making: Option<(Recording, Job<Vec<f32>>)>,
}

impl Speaker {
    pub fn open() -> Self {
        let cues = Cue::ALL.into_iter().rev().map(Recording::Cue);
        Self {
            unmade: [Recording::Wind, Recording::Sea].into_iter().chain(cues).collect(),
            making: None,
        }
    }

    pub fn is_connected(&self) -> bool {
        is_open()
    }

    /// Makes the sounds one after another, so that they never take more than one worker.
    pub fn attend(&mut self) {
        if let Some((recording, job)) = self.making.take_if(|(_, job)| job.is_done()) {
            learn(&recording.name(), &job.result(), RATE);
        }
        if self.making.is_none()
            && is_open()
            && let Some(next) = self.unmade.pop()
        {
            self.making = Some((next, Job::compute(next, |recording, _| recording.samples())));
        }
    }

    pub fn send(&self, command: SpeakerCommand) {
        match command {
            SpeakerCommand::Play { cue, gains: [left, right], pitch, delay } => {
                play(&Recording::Cue(cue).name(), left, right, pitch, delay);
            }
            SpeakerCommand::Weather([sea, wind]) => {
                set_loop(&Recording::Sea.name(), sea);
                set_loop(&Recording::Wind.name(), wind);
            }
        }
    }
}
