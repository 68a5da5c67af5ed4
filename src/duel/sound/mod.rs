//! The modem on a real speaker and microphone, in a thread of its own.

#[cfg(feature = "sound")]
pub mod devices;
#[cfg(not(feature = "sound"))]
#[path = "no_devices.rs"]
mod devices;

use crate::duel::modem::{Modem, Speed};
use crate::duel::packet::Packet;
use crate::duel::transport::{Offer, Transport};
use crate::text::Result;
use devices::{Microphone, Speaker};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// What the devices are doing, for the screen to say.
#[derive(Clone, Debug, Default)]
pub struct SoundState {
    pub sending: bool,
    /// This is true from before the microphone is opened until after it is closed.
    pub listening: bool,
    /// The microphone's recent peak, from 0 to 1.
    pub level: f32,
    /// The parts of a long packet that have been heard, and how many there are.
    pub parts: Option<(usize, usize)>,
    pub trouble: Option<String>,
}

enum DeviceCommand {
    Send(Packet, Speed),
    Listen(bool),
}

/// Dropping the transport closes both devices.
pub struct SoundTransport {
    commands: Sender<DeviceCommand>,
    heard: Receiver<Packet>,
    state: Arc<Mutex<SoundState>>,
    pub speed: Speed,
    /// The packet that was played last.
    pub sent: Option<Packet>,
}

impl SoundTransport {
    /// No device is opened until it is needed.
    pub fn new() -> Self {
        let (commands, command_receiver) = mpsc::channel();
        let (packet_sender, heard) = mpsc::channel();
        let state = Arc::<Mutex<SoundState>>::default();
        let shared = state.clone();
        std::thread::spawn(move || DeviceThread::new(packet_sender, shared).run(&command_receiver));
        Self { commands, heard, state, speed: Speed::default(), sent: None }
    }

    pub fn play(&mut self, packet: &Packet) {
        self.sent = Some(packet.clone());
        self.ask(DeviceCommand::Send(packet.clone(), self.speed), |state| state.sending = true);
    }

    pub fn listen(&self, on: bool) {
        self.ask(DeviceCommand::Listen(on), |state| state.listening |= on);
    }

    pub fn state(&self) -> SoundState {
        lock(&self.state).clone()
    }

    /// `update` shows the command in the state at once, before the thread has taken it up.
    fn ask(&self, command: DeviceCommand, update: impl FnOnce(&mut SoundState)) {
        let mut state = lock(&self.state);
        state.trouble = None;
        update(&mut state);
        let _ = self.commands.send(command);
    }
}

impl Transport for SoundTransport {
    fn send(&mut self, offer: &Offer) {
        if offer.packet != self.sent
            && let Some(packet) = &offer.packet
        {
            self.play(packet);
        }
    }

    fn receive(&mut self) -> Option<Result<Packet>> {
        self.heard.try_recv().ok().map(Ok)
    }
}

fn lock(state: &Mutex<SoundState>) -> MutexGuard<'_, SoundState> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The thread that owns the modem and both devices.
struct DeviceThread {
    modem: Modem,
    speaker: Option<Speaker>,
    microphone: Option<Microphone>,
    heard: Sender<Packet>,
    state: Arc<Mutex<SoundState>>,
}

impl DeviceThread {
    fn new(heard: Sender<Packet>, state: Arc<Mutex<SoundState>>) -> Self {
        Self { modem: Modem::new(), speaker: None, microphone: None, heard, state }
    }

    /// Runs until the transport is dropped.
    fn run(mut self, commands: &Receiver<DeviceCommand>) {
        loop {
            match commands.recv_timeout(Duration::from_millis(20)) {
                Ok(DeviceCommand::Send(packet, speed)) => self.play(&packet, speed),
                Ok(DeviceCommand::Listen(true)) => self.open_microphone(),
                Ok(DeviceCommand::Listen(false)) => self.close_microphone(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if self.speaker.as_ref().is_some_and(Speaker::is_done) {
                self.close_speaker();
            }
            self.read_microphone();
        }
    }

    fn play(&mut self, packet: &Packet, speed: Speed) {
        let signal = self.modem.chirp(packet, speed).map_err(|error| error.to_string());
        match signal.and_then(Speaker::play) {
            Ok(speaker) => {
                self.speaker = Some(speaker);
                lock(&self.state).sending = true;
            }
            Err(trouble) => {
                lock(&self.state).trouble = Some(trouble);
                self.close_speaker();
            }
        }
    }

    fn close_speaker(&mut self) {
        self.speaker = None;
        lock(&self.state).sending = false;
    }

    fn open_microphone(&mut self) {
        lock(&self.state).listening = true;
        if self.microphone.is_some() {
            return;
        }
        match Microphone::open() {
            Ok(microphone) => self.microphone = Some(microphone),
            Err(trouble) => self.give_up_listening(trouble),
        }
    }

    fn close_microphone(&mut self) {
        self.microphone = None;
        lock(&self.state).listening = false;
    }

    fn give_up_listening(&mut self, trouble: String) {
        self.close_microphone();
        lock(&self.state).trouble = Some(trouble);
    }

    fn read_microphone(&mut self) {
        let Some(microphone) = &mut self.microphone else { return };
        match microphone.take() {
            Ok(samples) => self.hear(&samples),
            Err(trouble) => self.give_up_listening(trouble),
        }
    }

    fn hear(&mut self, samples: &[f32]) {
        for packet in self.modem.hear(samples) {
            let _ = self.heard.send(packet);
        }
        let mut state = lock(&self.state);
        let faded = state.level * 0.9;
        state.level = samples.iter().fold(faded, |peak, sample| peak.max(sample.abs())).min(1.0);
        state.parts = self.modem.progress();
    }
}
