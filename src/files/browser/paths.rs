//! What is at a path. A folder is there for as long as it has a file, and there are no links.

use super::storage;
use crate::files::stamp::Stamp;
use std::collections::BTreeSet;
use std::io::{self, Cursor};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;
use web_time::{SystemTime, UNIX_EPOCH};

/// What the player chooses or drops at one time is put into a folder of its own, in this one.
const OPENED: &str = "/opened";

pub fn settings_folder() -> Option<PathBuf> {
    user_folder()
}

pub fn user_folder() -> Option<PathBuf> {
    Some("/".into())
}

/// A file that is written here is not kept, but handed to the browser as a download.
pub fn downloads_folder() -> Option<PathBuf> {
    Some("/downloads".into())
}

pub fn make_folder(_path: &Path) {}

pub fn remove_folder_if_empty(_path: &Path) {}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let key = key(path);
        let Some(milliseconds) = storage::written_at(&key) else { return Self::NONE };
        let written_at = UNIX_EPOCH + Duration::from_millis(milliseconds as u64);
        Self::new(written_at, storage::size(&key).into())
    }
}

pub fn open_file(path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    let missing = || io::Error::new(io::ErrorKind::NotFound, "this browser has no such file");
    storage::read(&key(path)).map(Cursor::new).ok_or_else(missing)
}

/// Part of a name that no other file has had, in this tab or another.
pub fn fresh_stem() -> String {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    format!("{}-{}", now.as_micros(), getrandom::u32().unwrap_or_default())
}

pub fn is_file(path: &Path) -> bool {
    Stamp::of(path).exists()
}

pub fn is_folder(path: &Path) -> bool {
    !files_under(path).is_empty()
}

pub fn is_link(_path: &Path) -> bool {
    false
}

/// Whether it is only the page's copy of a file of the user's. Saving over it would not reach hers.
pub fn is_upload(path: &Path) -> bool {
    resolve(path).starts_with(OPENED)
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

/// The paths in a folder.
pub fn list(folder: &Path) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
    let depth = resolve(folder).iter().count();
    let entry_over = |file: &PathBuf| Some(folder.join(file.iter().nth(depth)?));
    let entries: BTreeSet<_> = files_under(folder).iter().filter_map(entry_over).collect();
    Ok(entries.into_iter())
}

/// The path from the root.
pub fn resolve(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from("/");
    for step in path.components() {
        match step {
            Component::Normal(name) => whole.push(name),
            Component::ParentDir => {
                whole.pop();
            }
            _ => {}
        }
    }
    whole
}

/// The file that another in `folder` refers to. It may be written as on Windows. A browser does not
/// tell where chosen files lay, so among those that came together, one of the right name will do.
pub fn beside(folder: &Path, reference: &str) -> PathBuf {
    let exact = resolve(&folder.join(reference.trim().replace('\\', "/")));
    if exists(&exact) {
        return exact;
    }
    let neighbours = match resolve(folder).strip_prefix(OPENED) {
        Ok(rest) => Path::new(OPENED).join(rest.iter().next().unwrap_or_default()),
        Err(_) => folder.to_owned(),
    };
    let steps_alike = |file: &PathBuf| {
        let from_the_end = file.iter().rev().zip(exact.iter().rev());
        from_the_end.take_while(|(found, wanted)| found.eq_ignore_ascii_case(wanted)).count()
    };
    let nearest = files_under(&neighbours).into_iter().max_by_key(steps_alike);
    nearest.filter(|file| steps_alike(file) > 0).unwrap_or(exact)
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    resolve(a) == resolve(b)
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    storage::paths_under(&key(folder)).into_iter().map(PathBuf::from).collect()
}

/// What the storage calls a path.
pub(super) fn key(path: &Path) -> String {
    resolve(path).to_string_lossy().into_owned()
}
