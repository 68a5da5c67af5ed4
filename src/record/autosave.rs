//! Every match played in the window is saved in the user's data folder, each to a file of its own.
//! So a new match never overwrites an old one, sound or damaged.

use crate::files::{self, Stamp, user_folder};
use std::path::PathBuf;

fn folder() -> Option<PathBuf> {
    user_folder().map(|data| data.join("saves"))
}

/// A file for a new match.
pub fn fresh() -> Option<PathBuf> {
    let folder = folder()?;
    files::make_folder(&folder);
    Some(folder.join(format!("battle-{}.json", files::fresh_stem())))
}

/// The saved matches, the last played first.
pub fn all() -> Vec<PathBuf> {
    let Some(folder) = folder() else { return Vec::new() };
    let Ok(listed) = files::list(&folder) else { return Vec::new() };
    let mut saves: Vec<_> =
        listed.filter(|path| path.extension() == Some("json".as_ref())).collect();
    saves.sort_by_cached_key(|path| std::cmp::Reverse((Stamp::of(path), path.clone())));
    saves
}
