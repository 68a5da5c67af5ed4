//! Codes to copy, and a place to paste them.

use crate::app::copy_button::show_copy_button;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::duel::Packet;
use crate::link::packet_in;
use egui::{Event, Ui, ViewportCommand};

/// Shows a code, with a button that copies its link if it has one, and otherwise the code itself.
pub fn show_code(ui: &mut Ui, packet: &Packet, link: Option<&str>, noun: &str, is_first: bool) {
    let code = packet.to_string();
    egui::Frame::new()
        .fill(theme::BRIGHT_PAPER)
        .stroke((1.0, theme::OLD_PAPER))
        .inner_margin(8)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            widgets::prose(ui, &code.replace('-', "  "), theme::sans(14.0), theme::INK, 4);
        });
    match link {
        Some(link) => show_copy_button(ui, link, &format!("Copy the {noun} as a link"), is_first),
        None => show_copy_button(ui, &code, &format!("Copy the {noun}"), is_first),
    }
}

#[derive(Default)]
pub struct Inbox {
    typed: String,
}

impl Inbox {
    /// Gives what was pasted, or typed and entered. A paste need not be aimed at the field.
    pub fn show(&mut self, ui: &mut Ui, noun: &str) -> Option<String> {
        let mut given = take_paste(ui);
        ui.columns_const(|[left, right]| {
            if Button::paper(&format!("Paste the {noun}")).help("Or press Ctrl+V.").show(left) {
                left.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            right.add_space(3.0);
            if widgets::field(right, &mut self.typed, "Or type it, and press Enter", false) {
                given = Some(self.typed.clone());
            }
        });
        if given.as_ref().is_some_and(|text| packet_in(text).is_ok()) {
            self.typed.clear();
        }
        given
    }
}

/// Takes what was pasted in this frame, so that no field gets it.
pub fn take_paste(ui: &Ui) -> Option<String> {
    let is_paste = |event: &mut Event| matches!(event, Event::Paste(_));
    match ui.input_mut(|input| input.events.extract_if(.., is_paste).last()) {
        Some(Event::Paste(text)) => Some(text),
        _ => None,
    }
}
