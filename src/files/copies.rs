//! The names of the copies that are kept of a file: `a.json` is kept as `a.LABEL-1.json`.

use std::path::{Path, PathBuf};

/// Every name that a copy may have, in the order in which they are taken.
pub fn copy_paths<'a>(path: &'a Path, label: &'a str) -> impl Iterator<Item = PathBuf> + 'a {
    (1..).map(move |number| copy_path(path, label, number))
}

pub fn copy_path(path: &Path, label: &str, number: usize) -> PathBuf {
    let mut copy = path.with_extension(format!("{label}-{number}"));
    copy.add_extension(path.extension().unwrap_or_default());
    copy
}
