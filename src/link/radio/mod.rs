//! The modem on a real speaker and microphone, in a thread of its own.

#[cfg(feature = "sound")]
pub mod devices;
#[cfg(not(feature = "sound"))]
#[path = "no_devices.rs"]
mod devices;

use super::Packet;
use super::modem::{Modem, Speed};
use devices::{Microphone, Speaker};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// What it is doing, for the screen to say.
#[derive(Clone, Debug, Default)]
pub struct State {
    pub sending: bool,
    /// True from before the microphone is opened until after it is closed.
    pub listening: bool,
    /// The microphone's recent peak, from 0 to 1.
    pub level: f32,
    /// Of a long packet: those heard, and how many there are.
    pub parts: Option<(usize, usize)>,
    pub trouble: Option<String>,
}

enum Command {
    Send(Packet, Speed),
    Listen(bool),
}

/// Dropping it closes both devices.
pub struct Radio {
    commands: Sender<Command>,
    heard: Receiver<Packet>,
    state: Arc<Mutex<State>>,
}

impl Radio {
    /// No device is opened until it is needed.
    pub fn new() -> Self {
        let ((commands, asked), (tell, heard)) = (mpsc::channel(), mpsc::channel());
        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        std::thread::spawn(move || serve(&asked, &tell, &shared));
        Self { commands, heard, state }
    }

    pub fn send(&self, packet: Packet, speed: Speed) {
        self.ask(Command::Send(packet, speed), |state| state.sending = true);
    }

    pub fn listen(&self, on: bool) {
        self.ask(Command::Listen(on), |state| state.listening |= on);
    }

    pub fn heard(&self) -> Option<Packet> {
        self.heard.try_recv().ok()
    }

    pub fn state(&self) -> State {
        lock(&self.state).clone()
    }

    fn ask(&self, command: Command, foresee: impl FnOnce(&mut State)) {
        let mut state = lock(&self.state);
        state.trouble = None;
        foresee(&mut state);
        let _ = self.commands.send(command);
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

fn serve(commands: &Receiver<Command>, tell: &Sender<Packet>, state: &Mutex<State>) {
    let (mut modem, mut speaker, mut microphone) =
        (Modem::new(), None::<Speaker>, None::<Microphone>);
    let complain = |trouble: String| lock(state).trouble = Some(trouble);
    loop {
        match commands.recv_timeout(Duration::from_millis(20)) {
            Ok(Command::Send(packet, speed)) => {
                let signal = modem.chirp(&packet, speed).map_err(|refusal| refusal.to_string());
                speaker = signal.and_then(Speaker::play).map_err(complain).ok();
                lock(state).sending = speaker.is_some();
            }
            Ok(Command::Listen(on)) => {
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
