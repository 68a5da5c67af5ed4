//! Finding a file, by walking through folders or by typing its path.

use super::layout::{page, with_foot, within};
use crate::app::widgets::{self, Button};
use crate::app::{system, theme};
use crate::files;
use crate::import::is_map_file;
use egui::Ui;
use std::path::{Path, PathBuf};

/// Only so many names are read from one folder.
const MOST_NAMES: usize = 20_000;

pub struct FileChooser {
    folder: PathBuf,
    typed: String,
    /// The ways up and to what has been downloaded, then the folders, and then the files that may be maps.
    listing: Vec<ListedPath>,
    /// Why the last path that was asked for could not be opened.
    trouble: Option<String>,
}

struct ListedPath {
    label: String,
    path: PathBuf,
    is_file: bool,
}

pub enum FileAnswer {
    Picked(PathBuf),
    /// The player went back without a file.
    Cancelled,
}

impl FileChooser {
    /// There is none where the system has a chooser of its own, which is opened instead.
    pub fn open() -> Option<Self> {
        (!system::open_own_file_chooser()).then(Self::new)
    }

    pub(super) fn new() -> Self {
        let mut chooser = Self {
            folder: PathBuf::new(),
            typed: String::new(),
            listing: Vec::new(),
            trouble: None,
        };
        chooser.enter(&std::env::current_dir().unwrap_or_default());
        chooser
    }

    pub fn show(&mut self, ui: &Ui) -> Option<FileAnswer> {
        let mut wanted = None;
        let back = page(ui, "Open a file", 600.0, |ui, body| {
            let [list, foot] = with_foot(body, 74.0);
            let typed = within(ui, foot, |ui| self.show_field(ui));
            let clicked = within(ui, list, |ui| self.show_listing(ui));
            wanted = clicked.or(typed);
            None
        });
        if let Some(path) = wanted {
            if files::is_file(&path) {
                return Some(FileAnswer::Picked(path));
            }
            self.enter(&path);
        }
        back.is_some().then_some(FileAnswer::Cancelled)
    }

    /// Gives the path that was typed, once Enter is pressed.
    fn show_field(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let is_entered =
            widgets::field(ui, &mut self.typed, "Or type a path, and press Enter", true);
        if let Some(trouble) = &self.trouble {
            widgets::prose(ui, trouble, theme::sans(13.0), theme::ALARM, 2);
        }
        is_entered.then(|| self.typed_path())
    }

    /// Gives the path that was clicked.
    fn show_listing(&self, ui: &mut Ui) -> Option<PathBuf> {
        widgets::prose(
            ui,
            &self.folder.to_string_lossy(),
            theme::serif(16.0),
            theme::DARK_BRASS,
            1,
        );
        let mut clicked = None;
        let area = egui::ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        area.show_rows(ui, 25.0, self.listing.len(), |ui, rows| {
            for listed in &self.listing[rows] {
                let button = Button::small(&listed.label).left().lit(listed.is_file);
                if ui.push_id(&listed.label, |ui| button.show(ui)).inner {
                    clicked = Some(listed.path.clone());
                }
            }
        });
        clicked
    }

    /// The path may be in quotes, as file managers copy it, and may start at `~`.
    fn typed_path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches(['"', '\'']));
        if let Ok(rest) = typed.strip_prefix("~")
            && let Some(home) = std::env::home_dir()
        {
            return home.join(rest);
        }
        self.folder.join(typed)
    }

    fn enter(&mut self, folder: &Path) {
        let paths = match files::list(folder) {
            Ok(paths) => paths.take(MOST_NAMES),
            Err(error) => {
                self.trouble = Some(format!("{} cannot be opened: {error}", folder.display()));
                return;
            }
        };
        self.listing = paths.filter_map(ListedPath::of).collect();
        self.listing.sort_by_cached_key(|listed| (listed.is_file, listed.label.to_lowercase()));
        self.folder = files::resolve(folder);
        if let Some(path) = files::downloads_folder()
            && files::resolve(&path) != self.folder
        {
            let label = format!("Go to {}", path.display());
            self.listing.insert(0, ListedPath { label, path, is_file: false });
        }
        if let Some(parent) = self.folder.parent() {
            let up = ListedPath {
                label: "Up a folder".to_owned(),
                path: parent.to_owned(),
                is_file: false,
            };
            self.listing.insert(0, up);
        }
        self.typed.clear();
        self.trouble = None;
    }
}

impl ListedPath {
    /// Hidden names are not listed, nor are files that are not named as maps are.
    fn of(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().into_owned();
        if name.starts_with('.') {
            None
        } else if files::is_folder(&path) {
            Some(Self { label: name + "/", path, is_file: false })
        } else {
            is_map_file(&path).then_some(Self { label: name, path, is_file: true })
        }
    }
}
