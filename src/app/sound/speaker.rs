//! The output device, on a thread of its own: opening one can be slow, and it can go at any time.

use super::cue::SpeakerCommand;
use super::mixing::MixingDesk;
use rodio::MixerDeviceSink;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// How often a missing device is looked for.
const RETRY: Duration = Duration::from_secs(5);

pub struct Speaker {
    commands: Sender<SpeakerCommand>,
    connected: Arc<AtomicBool>,
}

impl Speaker {
    pub fn open() -> Self {
        let (commands, received) = mpsc::channel();
        let connected = Arc::<AtomicBool>::default();
        let shared = connected.clone();
        std::thread::spawn(move || serve(&received, &shared));
        Self { commands, connected }
    }

    pub fn is_connected(&self) -> bool {
        self.connected.load(Ordering::Relaxed)
    }

    /// The thread needs nothing of a frame.
    pub fn attend(&mut self) {}

    pub fn send(&self, command: SpeakerCommand) {
        // If the thread has gone, there is simply silence.
        let _ = self.commands.send(command);
    }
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
            device.desk.perform(command);
        }
    }
}

struct Device {
    /// The device plays for as long as this is kept.
    _sink: MixerDeviceSink,
    desk: MixingDesk,
}

impl Device {
    fn open(connected: &Arc<AtomicBool>, weather: [f32; 2]) -> Option<Self> {
        let connected = connected.clone();
        let on_loss = move || connected.store(false, Ordering::Relaxed);
        let sink = crate::duel::sound::devices::open_output(on_loss)?;
        let (desk, output) = MixingDesk::new(weather);
        sink.mixer().add(output);
        Some(Self { _sink: sink, desk })
    }
}
