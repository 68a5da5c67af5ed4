//! Codes to copy, and a place to paste them.

use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::duel::{CodeTransport, Packet};
use egui::{Event, Id, Ui, ViewportCommand};

/// Shows a code, with a button that copies it. Ctrl+C copies it too.
pub fn show_code(ui: &mut Ui, code: &str, noun: &str, is_first: bool) {
    let code = code.to_owned();
    let id = Id::unique("copied");
    egui::Frame::new()
        .fill(theme::BRIGHT_PAPER)
        .stroke((1.0, theme::OLD_PAPER))
        .inner_margin(8)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            widgets::prose(ui, &code.replace('-', "  "), theme::sans(14.0), theme::INK, 3);
        });
    let is_copied = ui.data(|data| data.get_temp::<String>(id)).as_ref() == Some(&code);
    let text = if is_copied {
        "Copied: paste it into a chat".to_owned()
    } else {
        format!("Copy the {noun}")
    };
    let button =
        if is_first && !is_copied { Button::brass(&text).first() } else { Button::paper(&text) };
    let keyed =
        !ui.ctx().text_edit_focused() && ui.input(|input| input.events.contains(&Event::Copy));
    if button.show(ui) || keyed {
        ui.data_mut(|data| {
            data.insert_temp(id, code.clone());
        });
        ui.ctx().copy_text(code);
    }
}

#[derive(Default)]
pub struct Inbox {
    typed: String,
    pub transport: CodeTransport,
}

impl Inbox {
    /// Hands the transport what was pasted, or typed and entered. A paste need not be aimed at the field.
    pub fn show(&mut self, ui: &mut Ui, noun: &str) {
        let is_paste = |event: &mut Event| matches!(event, Event::Paste(_));
        let mut given = match ui.input_mut(|input| input.events.extract_if(.., is_paste).last()) {
            Some(Event::Paste(text)) => Some(text),
            _ => None,
        };
        ui.columns_const(|[left, right]| {
            if Button::paper(&format!("Paste the {noun}")).help("Or press Ctrl+V.").show(left) {
                left.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            right.add_space(3.0);
            if widgets::field(right, &mut self.typed, "Or type it, and press Enter", false) {
                given = Some(self.typed.clone());
            }
        });
        if given.as_ref().is_some_and(|code| code.parse::<Packet>().is_ok()) {
            self.typed.clear();
        }
        self.transport.incoming = given;
    }
}
