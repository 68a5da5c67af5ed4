//! Handing a player what she is sending to a friend: a link to copy, or a map's file.

use super::copy_button::show_copy_button;
use super::widgets::{self, Button};
use super::{system, theme};
use crate::editor::WholeMap;
use egui::Ui;
use std::path::{Path, PathBuf};

pub enum Sent {
    /// A link to a map has that map with it, which may be sent as a file instead.
    Link {
        text: String,
        map: Option<Box<WholeMap>>,
    },
    File {
        path: PathBuf,
        is_too_large_for_link: bool,
    },
}

pub enum SentAnswer {
    Done,
    MakeFile,
}

impl Sent {
    pub fn show(&self, ui: &Ui) -> Option<SentAnswer> {
        let mut wants_file = false;
        let done = match self {
            Self::Link { .. } => Button::paper("Done"),
            Self::File { .. } => Button::brass("Done"),
        };
        let is_done = widgets::notice(ui, "Ready to send", done, |ui| match self {
            Self::Link { text, map } => {
                show_link(ui, text);
                wants_file = map.is_some() && Button::paper("Make a file instead").show(ui);
            }
            Self::File { path, is_too_large_for_link } => {
                show_file(ui, path, *is_too_large_for_link);
            }
        });
        if wants_file { Some(SentAnswer::MakeFile) } else { is_done.then_some(SentAnswer::Done) }
    }
}

fn show_link(ui: &mut Ui, link: &str) {
    let words = if link.starts_with('#') {
        "It is all in this link. It has no web address, so your friend pastes it on the game's \
         title screen."
    } else {
        "It is all in this link. Your friend opens it in a browser, with nothing to install."
    };
    widgets::prose(ui, words, theme::sans(14.0), theme::INK, 3);
    widgets::prose(ui, link, theme::sans(13.0), theme::DARK_BRASS, 1);
    ui.add_space(4.0);
    show_copy_button(ui, link, "Copy the link", true);
}

fn show_file(ui: &mut Ui, file: &Path, is_too_large_for_link: bool) {
    let path = if system::HAS_PATHS {
        file.display().to_string()
    } else {
        format!("Downloaded as {}", file.file_name().unwrap_or_default().display())
    };
    let words = if is_too_large_for_link {
        "The map is too large for a link, so it is in this one file. Attach it to any chat or mail."
    } else {
        "The whole map is in this one file. Attach it to any chat or mail."
    };
    widgets::prose(ui, words, theme::sans(14.0), theme::INK, 2);
    widgets::prose(ui, &path, theme::serif(17.0), theme::DARK_BRASS, 3);
    widgets::note(ui, "Your friend chooses Skirmish, then Open a file. It is then in her list.");
    ui.add_space(4.0);
    let help = "It can be pasted where a chat or a mail asks which file to attach.";
    if system::HAS_PATHS && Button::small("Copy its path").without_focus().help(help).show(ui) {
        ui.ctx().copy_text(path);
    }
}
