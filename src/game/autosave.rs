//! Every match played in the window is saved in the user's data folder, each to a file of its own.
//! So a new match never overwrites an old one, sound or damaged.

use crate::files::user_folder;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

fn folder() -> Option<PathBuf> {
    user_folder().map(|data| data.join("saves"))
}

/// A file for a new match. If its folder cannot be made, the first save will say why.
pub fn fresh() -> Option<PathBuf> {
    let folder = folder()?;
    let _ = std::fs::create_dir_all(&folder);
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Some(folder.join(format!("battle-{}-{}.json", now.as_millis(), std::process::id())))
}

/// The saved matches, the last played first.
pub fn all() -> Vec<PathBuf> {
    let entries =
        folder().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let mut saves: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|path| path.extension() == Some("json".as_ref()))
        .collect();
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    saves.sort_by_cached_key(|path| std::cmp::Reverse((modified(path), path.clone())));
    saves
}
