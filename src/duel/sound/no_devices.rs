//! In a build without the `sound` feature, no device can be opened.

const WHY: &str = "this build has no sound";

pub enum Speaker {}

impl Speaker {
    pub fn play(_: Vec<f32>) -> Result<Self, String> {
        Err(WHY.to_owned())
    }

    pub fn is_done(&self) -> bool {
        match *self {}
    }
}

pub enum Microphone {}

impl Microphone {
    pub fn open() -> Result<Self, String> {
        Err(WHY.to_owned())
    }

    pub fn take(&mut self) -> Result<Vec<f32>, String> {
        match *self {}
    }
}
