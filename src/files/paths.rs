//! What is at a path.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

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
    dunce::canonicalize(path).unwrap_or_else(|_| {
        let linked = path.read_link().map(|link| path.with_file_name(link));
        let path = std::path::absolute(linked.as_deref().unwrap_or(path)).unwrap_or_default();
        let folder = path.parent().and_then(|folder| dunce::canonicalize(folder).ok());
        folder.zip(path.file_name()).map_or(path.clone(), |(folder, name)| folder.join(name))
    })
}

/// The file that another in `folder` refers to. It may be written as on Windows: with backslashes,
/// and in the wrong letter case.
pub fn beside(folder: &Path, reference: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for step in Path::new(&reference.trim().replace('\\', "/")) {
        let exact = path.join(step);
        let similar = || {
            let is_it = |other: &PathBuf| {
                other.file_name().is_some_and(|name| name.eq_ignore_ascii_case(step))
            };
            Some(path.join(list(&path.join(".")).ok()?.filter(is_it).min()?.file_name()?))
        };
        path = if exact.exists() { exact } else { similar().unwrap_or(exact) };
    }
    path
}

/// Whether two paths lead to one ordinary file, or will once it is written, however they are spelled.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    match (exists(a), exists(b)) {
        (false, false) => resolve(a) == resolve(b),
        _ => is_file(a) && is_file(b) && same_file::is_same_file(a, b).unwrap_or(false),
    }
}
