//! The arguments that say how one packet leaves or arrives: as a code, a file, or aloud.

use crate::cli::console;
use crate::duel::modem::{RATE, RATES, Speed};
use crate::duel::sound::SoundTransport;
use crate::duel::{DuelError, Invitation, Packet, Transport, wav};
use crate::files;
use crate::link::{LinkedInvitation, invitation_in, packet_in};
use crate::record::Outputs;
use crate::text::{Diagnostic, Result};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(30);

#[derive(clap::Args)]
#[group(skip)]
pub struct Outgoing {
    /// Also write it as sound
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Also play it through the speaker
    #[arg(long)]
    aloud: bool,
    /// Make the sound slower, for a noisy room
    #[arg(long)]
    sturdy: bool,
    /// Of the sound file
    #[arg(long, value_name = "HZ", default_value_t = RATE, requires = "wav")]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(*RATES.start())..=i64::from(*RATES.end())))]
    sample_rate: u32,
    /// Give the sound file two channels
    #[arg(long, requires = "wav")]
    stereo: bool,
}

impl Outgoing {
    /// Nothing leaves until `save` has succeeded.
    pub fn send(
        &self,
        packet: &Packet,
        mut outputs: Outputs,
        save: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let speed = if self.sturdy { Speed::Sturdy } else { Speed::Quick };
        let mut wav_file;
        let mut draft = None;
        if let Some(path) = &self.wav {
            let channels = if self.stereo { 2 } else { 1 };
            let sound = wav::write(packet, speed, self.sample_rate, channels)?;
            wav_file = outputs.claim(path, None)?;
            draft = Some(wav_file.draft(&sound)?);
        }
        save()?;
        if let Some(draft) = draft {
            draft.commit()?;
        }
        console::print(|out| writeln!(out, "{packet}"))?;
        if self.aloud {
            play_aloud(packet, speed);
        }
        Ok(())
    }
}

fn play_aloud(packet: &Packet, speed: Speed) {
    let mut sound = SoundTransport::new();
    sound.speed = speed;
    sound.play(packet);
    while sound.state().sending {
        std::thread::sleep(POLL);
    }
    if let Some(trouble) = sound.state().trouble {
        console::tell("warning", format!("{trouble}, so send the code instead"));
    }
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Incoming {
    /// The other player's code or link. Spaces and line breaks in it, and other words round it, do no harm
    #[arg(num_args = 1..)]
    code: Vec<String>,
    /// Hear it in a sound file
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Hear it through the microphone, waiting up to so many seconds
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, default_missing_value = "120")]
    listen: Option<u32>,
}

impl Incoming {
    /// Offers each packet that comes until one is accepted.
    pub fn take<T>(&self, mut accept: impl FnMut(&Packet) -> Result<T, DuelError>) -> Result<T> {
        if let Some(path) = &self.wav {
            return hear_file(path, accept);
        }
        if let Some(seconds) = self.listen {
            return listen(seconds, accept);
        }
        Ok(accept(&packet_in(&self.code.join(" "))?)?)
    }

    /// Takes an invitation, with any map that its link holds.
    pub fn take_invitation(&self) -> Result<LinkedInvitation> {
        if self.code.is_empty() {
            return self.take(Invitation::read).map(LinkedInvitation::from);
        }
        Ok(invitation_in(&self.code.join(" "))?)
    }
}

/// If every packet in the file is refused, the error is the last refusal.
fn hear_file<T>(path: &Path, mut accept: impl FnMut(&Packet) -> Result<T, DuelError>) -> Result<T> {
    let blame = |cause: String| Diagnostic::in_file(path.display(), cause);
    let mut last_refusal = DuelError::Damaged;
    for packet in wav::read(files::open(path)?).map_err(blame)? {
        match accept(&packet) {
            Ok(accepted) => return Ok(accepted),
            Err(refusal) => last_refusal = refusal,
        }
    }
    Err(blame(last_refusal.to_string()))
}

fn listen<T>(seconds: u32, mut accept: impl FnMut(&Packet) -> Result<T, DuelError>) -> Result<T> {
    let mut sound = SoundTransport::new();
    let deadline = Instant::now() + Duration::from_secs(seconds.into());
    console::tell("listening", "the microphone is open");
    sound.listen(true);
    while Instant::now() < deadline {
        if let Some(packet) = sound.receive() {
            match accept(&packet?) {
                Ok(accepted) => return Ok(accepted),
                Err(refusal) => console::tell("warning", Diagnostic::from(refusal)),
            }
        } else {
            std::thread::sleep(POLL);
        }
        if let Some(trouble) = sound.state().trouble {
            return Err(Diagnostic::new(format!("{trouble}; ask for the code instead")));
        }
    }
    Err(Diagnostic::new(format!("nothing was heard in {seconds} s")))
}
