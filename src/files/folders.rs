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

/// The folder whose maps can be named like shipped ones.
pub fn user_maps_folder() -> Option<PathBuf> {
    user_folder().map(|data| data.join("maps"))
}

/// If the folder cannot be made, writing into it will say why.
pub fn make_folder(path: &Path) {
    let _ = std::fs::create_dir_all(path);
}
