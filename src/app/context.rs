//! What outlasts a screen: the player's settings and stars, the sound, and notices.

use super::settings::{Quality, Settings};
use super::sound::Sound;
use super::widgets;
use crate::duel::modem::Speed;
use crate::files::{settings_folder, user_folder};
use crate::game::Progress;
use crate::record::{PROGRESS, SETTINGS, Stored};
use crate::text::{Diagnostic, printable};
use egui::Ui;

#[derive(Default)]
pub struct AppContext {
    /// A change to the settings is stored by itself.
    pub settings: Settings,
    stored: Stored<Settings>,
    pub progress: Stored<Progress>,
    pub sound: Sound,
    /// How a duel's sound was last sent.
    pub chirp_speed: Speed,
    /// Whether the window is drawn without a graphics card.
    pub software: bool,
    notices: Vec<String>,
}

impl AppContext {
    pub fn open() -> Self {
        let (stored, settings_trouble) = Stored::<Settings>::load(
            settings_folder().map(|at| at.join("settings.json")),
            &SETTINGS,
        );
        let (progress, progress_trouble) =
            Stored::load(user_folder().map(|at| at.join("progress.json")), &PROGRESS);
        Self {
            settings: stored.value.clone(),
            stored,
            progress,
            sound: Sound::open(),
            chirp_speed: Speed::default(),
            software: false,
            notices: [settings_trouble, progress_trouble]
                .iter()
                .flatten()
                .map(Diagnostic::to_string)
                .collect(),
        }
    }

    pub fn is_fine(&self) -> bool {
        match self.settings.quality {
            Quality::Auto => !self.software,
            chosen => chosen == Quality::High,
        }
    }

    /// Shows what went wrong, over any screen, until it is dismissed.
    pub fn tell(&mut self, trouble: impl std::fmt::Display) {
        let text = printable(&trouble.to_string());
        if !self.notices.contains(&text) {
            self.notices.push(text);
        }
    }

    /// Gives the value, or else shows a notice of the error.
    pub fn or_tell<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.tell(error);
                None
            }
        }
    }

    pub fn store_settings(&mut self) {
        let stored = self.stored.update(|stored| *stored = self.settings.clone());
        self.or_tell(stored);
    }

    /// Comes before the screen in each frame, so that a notice has the first claim on keys.
    pub fn attend(&mut self, ui: &Ui) {
        if self.settings != self.stored.value && !ui.input(|input| input.pointer.any_down()) {
            self.store_settings();
        }
        if self.notices.first().is_some_and(|notice| widgets::alert(ui, notice)) {
            self.notices.remove(0);
        }
    }
}
