//! The output device, on a thread of its own: opening one can be slow, and it can go at any time.

use super::cue::{Cue, Request};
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

pub fn start(connected: Arc<AtomicBool>) -> Sender<Request> {
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || serve(&requests, &connected));
    sender
}

fn serve(requests: &Receiver<Request>, connected: &Arc<AtomicBool>) {
    let (mut device, mut due, mut weather) = (None, Instant::now(), [0.0; 2]);
    loop {
        if !connected.load(Ordering::Relaxed) {
            device = None;
            if Instant::now() >= due {
                (device, due) = (Device::open(connected, weather), Instant::now() + RETRY);
                connected.store(device.is_some(), Ordering::Relaxed);
            }
        }
        let request = match requests.recv_timeout(Duration::from_millis(250)) {
            Ok(request) => request,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if let Request::Weather(levels) = request {
            weather = levels;
        }
        if let Some(device) = &mut device {
            device.perform(request);
        }
    }
}

struct Device {
    sink: MixerDeviceSink,
    /// One plays the sea, and the other the wind.
    weather: [Player; 2],
    cues: BTreeMap<Cue, SamplesBuffer>,
}

impl Device {
    fn open(connected: &Arc<AtomicBool>, levels: [f32; 2]) -> Option<Self> {
        let connected = connected.clone();
        let sink = crate::duel::sound::devices::open_output(move || {
            connected.store(false, Ordering::Relaxed)
        })?;
        let weather = [(synth::sea as fn() -> _, levels[0]), (synth::wind, levels[1])].map(
            |(make, level)| {
                let player = Player::connect_new(sink.mixer());
                player.set_volume(level);
                player.append(buffer(make()).repeat_infinite());
                player
            },
        );
        Some(Self { sink, weather, cues: BTreeMap::new() })
    }

    fn perform(&mut self, request: Request) {
        match request {
            Request::Play { cue, gains, pitch, delay } => {
                let samples =
                    self.cues.entry(cue).or_insert_with(|| buffer(synth::cue(cue))).clone();
                let timed = samples.speed(pitch).delay(Duration::from_secs_f32(delay));
                self.sink.mixer().add(ChannelVolume::new(timed, gains.into()));
            }
            Request::Weather(levels) => {
                self.weather.iter().zip(levels).for_each(|(player, level)| player.set_volume(level))
            }
        }
    }
}

fn buffer(samples: Vec<f32>) -> SamplesBuffer {
    SamplesBuffer::new(nz!(1), const { rodio::SampleRate::new(RATE).unwrap() }, samples)
}
