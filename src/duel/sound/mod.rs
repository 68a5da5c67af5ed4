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

/// What it is doing, for the screen to say.
#[derive(Clone, Debug, Default)]
pub struct SoundState {
    pub sending: bool,
    /// True from before the microphone is opened until after it is closed.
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

/// Dropping it closes both devices.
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
        let ((commands, asked), (tell, heard)) = (mpsc::channel(), mpsc::channel());
        let state = Arc::<Mutex<SoundState>>::default();
        let shared = state.clone();
        std::thread::spawn(move || serve(&asked, &tell, &shared));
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

    fn ask(&self, command: DeviceCommand, foresee: impl FnOnce(&mut SoundState)) {
        let mut state = lock(&self.state);
        state.trouble = None;
        foresee(&mut state);
        let _ = self.commands.send(command);
    }
}

impl Transport for SoundTransport {
    fn send(&mut self, offer: &Offer) {
        if let Some(packet) = offer.packet.as_ref().filter(|_| offer.packet != self.sent) {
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

fn serve(commands: &Receiver<DeviceCommand>, tell: &Sender<Packet>, state: &Mutex<SoundState>) {
    let (mut modem, mut speaker, mut microphone) =
        (Modem::new(), None::<Speaker>, None::<Microphone>);
    let complain = |trouble: String| lock(state).trouble = Some(trouble);
    loop {
        match commands.recv_timeout(Duration::from_millis(20)) {
            Ok(DeviceCommand::Send(packet, speed)) => {
                let signal = modem.chirp(&packet, speed).map_err(|error| error.to_string());
                speaker = signal.and_then(Speaker::play).map_err(complain).ok();
                lock(state).sending = speaker.is_some();
            }
            Ok(DeviceCommand::Listen(on)) => {
                lock(state).listening |= on;
                microphone = microphone
                    .filter(|_| on)
                    .or_else(|| on.then(Microphone::open)?.map_err(complain).ok());
                lock(state).listening = microphone.is_some();
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if speaker.take_if(|speaker| speaker.is_done()).is_some() {
            lock(state).sending = false;
        }
        match microphone.as_mut().map(Microphone::take) {
            Some(Ok(samples)) => {
                modem.hear(&samples).into_iter().for_each(|packet| _ = tell.send(packet));
                let mut state = lock(state);
                state.level = samples
                    .iter()
                    .fold(state.level * 0.9, |peak, sample| peak.max(sample.abs()))
                    .min(1.0);
                state.parts = modem.progress();
            }
            Some(Err(trouble)) => {
                microphone = None;
                complain(trouble);
                lock(state).listening = false;
            }
            None => {}
        }
    }
}
