//! The file that a map is saved to.

use crate::files;
use crate::import::list_maps;
use crate::text::{Diagnostic, Result, names};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SaveTarget {
    pub path: PathBuf,
    /// The hash of its text, as that was last read or written here.
    pub(super) seen: String,
    pub has_comments: bool,
}

/// Why the player is asked before a file is replaced.
#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    ChangedOnDisk,
    DropsComments,
    /// This key, and perhaps others, belonged to something that has been removed or redrawn.
    DropsKey(String),
}

impl SaveTarget {
    pub fn of(path: &Path, text: &str) -> Self {
        Self { path: files::resolve(path), seen: hash(text), has_comments: false }
    }

    /// A file that has gone has nothing to lose.
    pub fn has_changed(&self) -> bool {
        files::exists(&self.path)
            && !files::read(&self.path).is_ok_and(|now| hash(&now.text) == self.seen)
    }

    /// A path in a folder for a map of this name, which no map and no `.set` file has yet.
    pub fn unused_path(folder: Option<&Path>, name: &str) -> Result<PathBuf> {
        let folder = folder.ok_or_else(|| Diagnostic::new("this user has no folder for maps"))?;
        files::make_folder(folder);
        let known = list_maps();
        for stem in file_stems_for(name) {
            let path = folder.join(format!("{stem}.json"));
            let is_taken = known.iter().any(|(name, _)| names::same(name, &stem))
                || files::exists(&path)
                || files::exists(&path.with_extension("set"));
            if !is_taken {
                return Ok(path);
            }
        }
        Err(no_free_name(folder))
    }
}

fn hash(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_string()
}

/// The stems to try for the file of a map with this name: `cove`, then `cove-2`, and so on.
pub(super) fn file_stems_for(name: &str) -> impl Iterator<Item = String> + use<> {
    const MOST_TRIED: usize = 9_999;
    let stem = file_stem_for(name);
    (1..=MOST_TRIED)
        .map(move |number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") })
}

/// The error for a folder in which all of [`file_stems_for`] are taken.
pub(super) fn no_free_name(folder: &Path) -> Diagnostic {
    files::unwritable(folder, "there is no free name for a map in it")
}

/// A stem has only plain letters, digits and hyphens, so that no name can lead out of the folder.
fn file_stem_for(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_ascii_lowercase().replace('\'', "");
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem = format!("{:.48}", words.collect::<Vec<_>>().join("-"));
    let is_a_device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()));
    match stem.trim_end_matches('-') {
        "" => "map".to_owned(),
        // Windows keeps these names for itself.
        stem if is_a_device => format!("{stem}-map"),
        stem => stem.to_owned(),
    }
}
