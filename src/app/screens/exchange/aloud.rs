//! Packets by sound. The microphone can be open only while these controls are on screen.

use crate::app::context::AppContext;
use crate::app::theme;
use crate::app::widgets::{self, Button, complain, note};
use crate::duel::Packet;
use crate::duel::modem::Speed;
use crate::duel::sound::SoundTransport;
use egui::{Sense, Ui, vec2};
use std::time::Duration;

pub struct SoundControls {
    pub transport: SoundTransport,
    /// Whether the microphone has been asked for.
    listens: bool,
}

impl SoundControls {
    pub fn new(context: &AppContext) -> Self {
        let mut transport = SoundTransport::new();
        transport.speed = context.chirp_speed;
        Self { transport, listens: false }
    }

    pub fn show_sending(&mut self, ui: &mut Ui, packet: &Packet) {
        let is_sending = self.transport.state().sending;
        let text = if is_sending {
            "Sending…"
        } else if self.transport.sent.as_ref() == Some(packet) {
            "Play it again"
        } else {
            "Play it aloud"
        };
        let pressed = Button::brass(text).first().progress(is_sending.then_some(0.0)).show(ui);
        if pressed && !is_sending {
            self.transport.play(packet);
        }
        widgets::choice(
            ui,
            &mut self.transport.speed,
            &[(Speed::Quick, "Quick"), (Speed::Sturdy, "Slow and sturdy, for a noisy room")],
        );
    }

    /// Opens or closes the microphone, and shows its level and any trouble. Call this last, and in every frame.
    pub fn show_listening(&mut self, ui: &mut Ui, listen: bool, context: &mut AppContext) {
        if self.listens != listen {
            self.listens = listen;
            self.transport.listen(listen);
        }
        let state = self.transport.state();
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
        context.chirp_speed = self.transport.speed;
        ui.ctx().request_repaint_after(Duration::from_millis(80));
    }
}
