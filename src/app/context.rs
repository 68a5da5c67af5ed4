//! What outlasts a screen: the player's settings and progress, the sound, and notices.

use super::sent_notice::{Sent, SentAnswer};
use super::settings::{Quality, Settings};
use super::sound::Sound;
use super::widgets;
use crate::duel::modem::Speed;
use crate::editor::{MapKeeper, WholeMap};
use crate::files::{downloads_folder, settings_folder, user_folder, user_maps_folder};
use crate::link::Link;
use crate::record::{PROGRESS, Progress, SETTINGS, Stored};
use crate::text::{Diagnostic, printable};
use crate::voyage::Voyage;
use egui::Ui;
use std::path::PathBuf;
use std::time::Duration;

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
    pub map_keeper: MapKeeper,
    /// The address of the web page that opens links, with no `#`, if there is such a page.
    pub page: Option<String>,
    /// What has just been made for a friend, until the player is done with it.
    sent: Option<Sent>,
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
            map_keeper: MapKeeper::new(user_maps_folder()),
            page: option_env!("DEAD_RECKONING_PAGE")
                .filter(|page| !page.is_empty())
                .map(Into::into),
            sent: None,
            notices: [settings_trouble, progress_trouble]
                .iter()
                .flatten()
                .map(Diagnostic::to_string)
                .collect(),
        }
    }

    pub fn is_high_quality(&self) -> bool {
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

    /// Offers a link to a map for a friend. A map that is too large for one is made into a file.
    pub fn send(&mut self, map: WholeMap) {
        match Link::Map(map.map().into()).write(self.page.as_deref()) {
            Some(text) => self.sent = Some(Sent::Link { text, map: Some(Box::new(map)) }),
            None => {
                let path = self.make_file(&map);
                self.sent = path.map(|path| Sent::File { path, is_too_large_for_link: true });
            }
        }
    }

    /// Makes a file of a map for a friend, and says where that is.
    pub fn send_file(&mut self, map: &WholeMap) {
        let path = self.make_file(map);
        self.sent = path.map(|path| Sent::File { path, is_too_large_for_link: false });
    }

    /// Offers a link that holds no map, and so is never too long.
    pub fn send_link(&mut self, link: &Link) {
        self.sent = link.write(self.page.as_deref()).map(|text| Sent::Link { text, map: None });
    }

    fn make_file(&mut self, map: &WholeMap) -> Option<PathBuf> {
        let folder =
            downloads_folder().ok_or_else(|| Diagnostic::new("this user has no home folder"));
        self.or_tell(folder.and_then(|folder| map.send_to(&folder)))
    }

    /// Stores what these voyages have earned, and takes in what other windows have stored.
    pub fn credit<'a>(&mut self, voyages: impl IntoIterator<Item = &'a Voyage>) {
        let stored = self.progress.update(|progress| {
            for voyage in voyages {
                progress.credit(voyage);
            }
        });
        self.or_tell(stored);
    }

    pub fn store_changed_settings(&mut self) {
        if self.settings != self.stored.value {
            let stored = self.stored.update(|stored| *stored = self.settings.clone());
            self.or_tell(stored);
        }
    }

    /// Comes before the screen in each frame, so that a notice has the first claim on keys.
    pub fn attend(&mut self, ui: &Ui) {
        if !ui.input(|input| input.pointer.any_down()) {
            self.store_changed_settings();
        }
        if let Err(trouble) = self.map_keeper.poll() {
            self.tell(format!("The map could not be kept among your own: {trouble}"));
        }
        if self.map_keeper.is_busy() {
            ui.ctx().request_repaint_after(Duration::from_millis(60));
        }
        if let Some(notice) = self.notices.first() {
            if widgets::alert(ui, notice) {
                self.notices.remove(0);
            }
        } else if let Some(answer) = self.sent.as_ref().and_then(|sent| sent.show(ui)) {
            let sent = self.sent.take();
            if let (SentAnswer::MakeFile, Some(Sent::Link { map: Some(map), .. })) = (answer, sent)
            {
                self.send_file(&map);
            }
        }
    }
}
