//! Packets by sound. The microphone can be open only while one of these is on screen.

use crate::app::context::AppContext;
use crate::app::theme;
use crate::app::widgets::{self, Button, complain, note};
use crate::duel::Packet;
use crate::duel::modem::Speed;
use crate::duel::sound::SoundTransport;
use egui::{Sense, Ui, vec2};
use std::time::Duration;

pub struct Aloud {
    radio: SoundTransport,
    /// The last that was played.
    sent: Option<Packet>,
    /// Whether the microphone has been asked for.
    listens: bool,
}

impl Aloud {
    pub fn new() -> Self {
        Self { radio: SoundTransport::new(), sent: None, listens: false }
    }

    /// A new packet is played without being asked for, if `at_once`.
    pub fn show_sending(&mut self, ui: &mut Ui, packet: &Packet, at_once: bool, speed: &mut Speed) {
        let (is_new, is_sending) = (self.sent.as_ref() != Some(packet), self.radio.state().sending);
        let text = match (is_sending, is_new) {
            (true, _) => "Sending…",
            (_, true) => "Play it aloud",
            _ => "Play it again",
        };
        let pressed = Button::brass(text).first().progress(is_sending.then_some(0.0)).show(ui);
        if (pressed && !is_sending) || (is_new && at_once) {
            self.radio.send(packet.clone(), *speed);
            self.sent = Some(packet.clone());
        }
        widgets::choice(
            ui,
            speed,
            &[(Speed::Quick, "Quick"), (Speed::Sturdy, "Slow and sturdy, for a noisy room")],
        );
    }

    /// Comes last, and in every frame. Gives what has been heard.
    pub fn attend(
        &mut self,
        ui: &mut Ui,
        listen: bool,
        context: &mut AppContext,
    ) -> Option<Packet> {
        if std::mem::replace(&mut self.listens, listen) != listen {
            self.radio.listen(listen);
        }
        let state = self.radio.state();
        if state.listening {
            let text = match state.parts {
                Some((have, of)) => {
                    format!("Listening: the microphone is open. {have} of {of} parts heard")
                }
                None => "Listening: the microphone is open".to_owned(),
            };
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
            widgets::gauge(ui.painter(), rect, state.level.sqrt(), theme::health(1.0), &text);
        }
        if let Some(trouble) = &state.trouble {
            complain(ui, trouble);
            note(ui, "Choose “By codes” above to go on without sound.");
        }
        context.sound.hushed = true;
        ui.ctx().request_repaint_after(Duration::from_millis(80));
        self.radio.heard()
    }
}
