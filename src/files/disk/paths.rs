//! What is at a path.

use crate::files::stamp::Stamp;
use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let Ok(metadata) = path.metadata() else { return Self::NONE };
        match metadata.modified() {
            Ok(written_at) if metadata.is_file() => Self::new(written_at, metadata.len()),
            _ => Self::NONE,
        }
    }
}

pub fn open_file(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Part of a name that no other file has had.
pub fn fresh_stem() -> String {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    format!("{}-{}", now.as_micros(), std::process::id())
}

/// Whether it is an ordinary file, and not a folder, a pipe or a device.
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn is_link(path: &Path) -> bool {
    path.is_symlink()
}

/// On a disk, the file that is opened is the user's own, and never a copy of it.
pub fn is_upload(_path: &Path) -> bool {
    false
}

/// A path that cannot be looked at counts as taken.
pub fn exists(path: &Path) -> bool {
    path.try_exists().unwrap_or(true)
}

/// The paths in a folder, in no order.
pub fn list(folder: &Path) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
    Ok(folder.read_dir()?.flatten().map(|entry| entry.path()))
}

/// The path from the root, with links followed, whether or not its file exists yet.
/// On Windows it is spelled as people write it, without `\\?\`.
pub fn resolve(path: &Path) -> PathBuf {
    if let Ok(resolved) = dunce::canonicalize(path) {
        return resolved;
    }
    // The file is not there yet, but the path may be a link to where it will be.
    let target = match path.read_link() {
        Ok(link) => path.with_file_name(link),
        Err(_) => path.to_owned(),
    };
    let target = std::path::absolute(target).unwrap_or_default();
    let folder = target.parent().and_then(|folder| dunce::canonicalize(folder).ok());
    match (folder, target.file_name()) {
        (Some(folder), Some(name)) => folder.join(name),
        _ => target,
    }
}

/// The file that another in `folder` refers to. It may be written as on Windows: with backslashes,
/// and in the wrong letter case.
pub fn beside(folder: &Path, reference: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for step in Path::new(&reference.trim().replace('\\', "/")) {
        let exact = path.join(step);
        path = if exact.exists() { exact } else { in_any_case(&path, step).unwrap_or(exact) };
    }
    path
}

/// The first path in a folder whose name differs from this one only in letter case.
fn in_any_case(folder: &Path, name: &OsStr) -> Option<PathBuf> {
    let is_alike =
        |path: &PathBuf| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name));
    // An empty path cannot be listed, but stands for the current folder.
    let found = list(&folder.join(".")).ok()?.filter(is_alike).min()?;
    Some(folder.join(found.file_name()?))
}

/// Whether two paths lead to one ordinary file, or will once it is written, however they are spelled.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    if !exists(a) && !exists(b) {
        return resolve(a) == resolve(b);
    }
    is_file(a) && is_file(b) && same_file::is_same_file(a, b).unwrap_or(false)
}
