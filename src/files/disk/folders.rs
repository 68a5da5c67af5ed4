//! Where this user's files are kept.

use std::path::{Path, PathBuf};

fn folders() -> Option<directories::ProjectDirs> {
    directories::ProjectDirs::from("", "", "dead-reckoning")
}

pub fn settings_folder() -> Option<PathBuf> {
    folders().map(|dirs| dirs.config_dir().to_owned())
}

/// The folder for saves, stars and maps.
pub fn user_folder() -> Option<PathBuf> {
    folders().map(|dirs| dirs.data_dir().to_owned())
}

/// Where files that come and go by chat or mail are looked for: Downloads, or else the home folder.
pub fn downloads_folder() -> Option<PathBuf> {
    let user = directories::UserDirs::new()?;
    let downloads = user.download_dir().map_or(user.home_dir().join("Downloads"), Path::to_owned);
    Some(if downloads.is_dir() { downloads } else { user.home_dir().to_owned() })
}

/// If the folder cannot be made, writing into it will say why.
pub fn make_folder(path: &Path) {
    let _ = std::fs::create_dir_all(path);
}

/// A folder with anything in it is left as it is.
pub fn remove_folder_if_empty(path: &Path) {
    let _ = std::fs::remove_dir(path);
}
