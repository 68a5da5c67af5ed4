//! A copy of a map that the game has made, to be sent or kept. It is an ordinary map with one more
//! key, which shows whether anyone has changed it since.

use crate::files;
use crate::map::MapFile;
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::{Path, PathBuf};

/// A copy begins so, and its label fills the rest of that line.
const OPENING: &str = "{\n  \"_copy\": ";

#[derive(Serialize, Deserialize)]
struct CopyLabel {
    /// The hash of the whole text, as it is with this left empty.
    hash: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    original: Option<String>,
}

/// A copy that is still as the game wrote it.
#[derive(Clone, Debug)]
pub struct MapCopy {
    pub path: PathBuf,
    /// Someone may still be working on this file, so it is used in the copy's place while it is there.
    pub original: Option<PathBuf>,
}

impl MapCopy {
    /// The text of a copy. An original whose path is not Unicode cannot be named in it.
    pub fn text(map: &MapFile, original: Option<&Path>) -> String {
        let keys = map.to_json();
        let labelled = |hash: String| {
            let label =
                CopyLabel { hash, original: original.and_then(Path::to_str).map(str::to_owned) };
            let label = serde_json::to_string(&label).expect("a label is plain data");
            format!("{OPENING}{label},{}", keys.trim_start_matches('{'))
        };
        labelled(hash(&labelled(String::new())))
    }

    /// Any other file costs only the reading of its first bytes.
    pub fn at(path: &Path) -> Option<Self> {
        if !files::is_file(path) {
            return None;
        }
        let mut head = [0; OPENING.len()];
        files::open(path).ok()?.read_exact(&mut head).ok()?;
        if head != OPENING.as_bytes() {
            return None;
        }
        let text = files::read(path).ok()?.text;
        let line = text.strip_prefix(OPENING)?.lines().next()?;
        let label: CopyLabel = serde_json::from_str(line.strip_suffix(',')?).ok()?;
        let is_unchanged = hash(&text.replacen(&label.hash, "", 1)) == label.hash;
        let original = label.original.map(PathBuf::from);
        is_unchanged.then(|| Self { path: path.to_owned(), original })
    }

    pub fn all_in(folder: &Path) -> Vec<Self> {
        files::list(folder).into_iter().flatten().filter_map(|path| Self::at(&path)).collect()
    }

    /// The file that lists of maps show for it.
    pub fn listed(&self) -> &Path {
        self.original.as_deref().filter(|original| files::is_file(original)).unwrap_or(&self.path)
    }

    /// The file that lists show for any file in the user's folder of maps.
    pub fn listed_for(path: PathBuf) -> PathBuf {
        Self::at(&path).map_or(path, |copy| copy.listed().to_owned())
    }
}

fn hash(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}
