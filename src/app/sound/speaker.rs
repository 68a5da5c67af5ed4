//! The output device, on a thread of its own: opening one can be slow, and it can go at any time.

use super::cue::{Cue, SpeakerCommand};
use super::synth::{self, RATE};
use rodio::buffer::SamplesBuffer;
use rodio::source::ChannelVolume;
use rodio::{MixerDeviceSink, Player, Source, nz};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// How often a missing device is looked for.
const RETRY: Duration = Duration::from_secs(5);

pub fn start(connected: Arc<AtomicBool>) -> Sender<SpeakerCommand> {
    let (sender, commands) = mpsc::channel();
    std::thread::spawn(move || serve(&commands, &connected));
    sender
}

fn serve(commands: &Receiver<SpeakerCommand>, connected: &Arc<AtomicBool>) {
    let mut device = None;
    let mut next_try = Instant::now();
    let mut weather = [0.0; 2];
    loop {
        if !connected.load(Ordering::Relaxed) {
            device = None;
            if Instant::now() >= next_try {
                device = Device::open(connected, weather);
                next_try = Instant::now() + RETRY;
                connected.store(device.is_some(), Ordering::Relaxed);
            }
        }
        let command = match commands.recv_timeout(Duration::from_millis(250)) {
            Ok(command) => command,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if let SpeakerCommand::Weather(levels) = command {
            weather = levels;
        }
        if let Some(device) = &mut device {
            device.perform(command);
        }
    }
}

struct Device {
    sink: MixerDeviceSink,
    /// One player has the sea, and the other the wind.
    weather: [Player; 2],
    cues: BTreeMap<Cue, SamplesBuffer>,
}

impl Device {
    fn open(connected: &Arc<AtomicBool>, [sea_level, wind_level]: [f32; 2]) -> Option<Self> {
        let connected = connected.clone();
        let on_loss = move || connected.store(false, Ordering::Relaxed);
        let sink = crate::duel::sound::devices::open_output(on_loss)?;
        let play_for_ever = |samples, level| {
            let player = Player::connect_new(sink.mixer());
            player.set_volume(level);
            player.append(buffer(samples).repeat_infinite());
            player
        };
        let weather =
            [play_for_ever(synth::sea(), sea_level), play_for_ever(synth::wind(), wind_level)];
        Some(Self { sink, weather, cues: BTreeMap::new() })
    }

    fn perform(&mut self, command: SpeakerCommand) {
        match command {
            SpeakerCommand::Play { cue, gains, pitch, delay } => {
                let samples =
                    self.cues.entry(cue).or_insert_with(|| buffer(synth::cue(cue))).clone();
                let timed = samples.speed(pitch).delay(Duration::from_secs_f32(delay));
                self.sink.mixer().add(ChannelVolume::new(timed, gains.into()));
            }
            SpeakerCommand::Weather(levels) => {
                for (player, level) in self.weather.iter().zip(levels) {
                    player.set_volume(level);
                }
            }
        }
    }
}

fn buffer(samples: Vec<f32>) -> SamplesBuffer {
    SamplesBuffer::new(nz!(1), const { rodio::SampleRate::new(RATE).unwrap() }, samples)
}
