//! Finding a file, by walking through folders or by typing its path.

use super::layout::{page, with_foot, within};
use crate::app::screen::Destination;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::files;
use crate::import::is_map_file;
use egui::Ui;
use std::path::{Path, PathBuf};

/// Names that are read from one folder.
const MOST: usize = 20_000;

pub struct FileChooser {
    folder: PathBuf,
    typed: String,
    /// Whether each is a file, its name, and its path. Folders come first.
    listing: Vec<(bool, String, PathBuf)>,
    trouble: Option<String>,
}

impl FileChooser {
    pub fn new() -> Self {
        let mut files = Self {
            folder: PathBuf::new(),
            typed: String::new(),
            listing: Vec::new(),
            trouble: None,
        };
        files.enter(&std::env::current_dir().unwrap_or_default());
        files
    }

    pub fn show(&mut self, ui: &Ui, picked: &mut Option<PathBuf>) -> Option<Destination> {
        let mut wanted = None;
        let choice = page(ui, "Open a file", 600.0, |ui, body| {
            let [list, foot] = with_foot(body, 74.0);
            within(ui, foot, |ui| {
                if widgets::field(ui, &mut self.typed, "Or type a path, and press Enter", true) {
                    wanted = Some(self.typed_path());
                }
                self.trouble.iter().for_each(|trouble| {
                    widgets::prose(ui, trouble, theme::sans(13.0), theme::ALARM, 2)
                });
            });
            within(ui, list, |ui| {
                widgets::prose(
                    ui,
                    &self.folder.to_string_lossy(),
                    theme::serif(16.0),
                    theme::DARK_BRASS,
                    1,
                );
                let area = egui::ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
                area.show_rows(ui, 25.0, self.listing.len(), |ui, rows| {
                    for (is_file, name, path) in &self.listing[rows] {
                        if ui
                            .push_id(path, |ui| Button::small(name).left().lit(*is_file).show(ui))
                            .inner
                        {
                            wanted = Some(path.clone());
                        }
                    }
                });
            });
            None
        });
        match wanted {
            Some(path) if files::is_file(&path) => *picked = Some(path),
            Some(path) => self.enter(&path),
            None => {}
        }
        choice
    }

    /// It may be in quotes, as file managers copy it, and may start at `~`.
    fn typed_path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches(['"', '\'']));
        let from_home = typed.strip_prefix("~").ok().zip(std::env::home_dir());
        from_home.map_or_else(|| self.folder.join(typed), |(rest, home)| home.join(rest))
    }

    fn enter(&mut self, folder: &Path) {
        let entries = match files::list(folder) {
            Ok(entries) => entries.take(MOST),
            Err(error) => {
                return self.trouble =
                    Some(format!("{} cannot be opened: {error}", folder.display()));
            }
        };
        let listed = entries.filter_map(|path| {
            let name = path.file_name()?.to_string_lossy().into_owned();
            match files::is_folder(&path) {
                _ if name.starts_with('.') => None,
                true => Some((false, name + "/", path)),
                false => is_map_file(&path).then_some((true, name, path)),
            }
        });
        self.listing = listed.collect();
        self.listing.sort_by_cached_key(|(is_file, name, _)| (*is_file, name.to_lowercase()));
        self.folder = files::resolve(folder);
        self.listing.splice(
            ..0,
            self.folder.parent().map(|parent| (false, "Up a folder".to_owned(), parent.to_owned())),
        );
        (self.typed, self.trouble) = Default::default();
    }
}
