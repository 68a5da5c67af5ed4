//! Writing files, each whole or not at all.

use super::paths::resolve;
use crate::text::{Diagnostic, Result};
use atomic_write_file::AtomicWriteFile;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// New contents for a file. Until they are committed, whatever is at its path stays as it was. On
/// Linux a draft has no name, so nothing is left behind however the program ends.
pub struct Draft {
    path: PathBuf,
    /// A device or a pipe has none, and is written to at once.
    file: Option<AtomicWriteFile>,
}

impl Draft {
    pub fn new(path: &Path, contents: &[u8]) -> Result<Self> {
        let write = || match fs::metadata(path) {
            Ok(found) if !found.is_file() => fs::write(path, contents).map(|()| None),
            Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
            // Such as a file's name with a slash after it, which `resolve` would drop.
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            found => {
                // A rename would ignore the file's own permissions, so it is opened to try them.
                found.ok().map(|_| File::options().append(true).open(path)).transpose()?;
                // A link stays a link, and the file that it leads to is replaced.
                let mut file = AtomicWriteFile::open(resolve(path))?;
                file.write_all(contents).map(|()| Some(file))
            }
        };
        let file = patiently(write, is_held).map_err(|error| unwritable(path, error))?;
        Ok(Self { file, path: path.to_owned() })
    }

    pub fn commit(self) -> Result<()> {
        // A commit cannot be tried twice, so it waits until nobody else has the old file open.
        #[cfg(windows)]
        if self.file.is_some() {
            use std::os::windows::fs::OpenOptionsExt;
            _ = patiently(|| File::options().read(true).share_mode(0).open(&self.path), is_held);
        }
        self.file
            .map_or(Ok(()), AtomicWriteFile::commit)
            .map_err(|error| unwritable(&self.path, error))
    }
}

/// Windows' errors for a file that another program has open: access denied, sharing and lock violations.
fn is_held(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

/// Tries again, for up to a second, while an error is one that passes.
fn patiently<T>(
    mut attempt: impl FnMut() -> io::Result<T>,
    passes: fn(&io::Error) -> bool,
) -> io::Result<T> {
    for pause in [10, 30, 60, 150, 250, 500] {
        match attempt() {
            Err(error) if passes(&error) => std::thread::sleep(Duration::from_millis(pause)),
            ended => return ended,
        }
    }
    attempt()
}

pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    Draft::new(path, contents)?.commit()
}

/// Fails as writing would, so that no work is done for nothing. A pipe can be opened only once.
pub fn check_writable(path: &Path) -> Result<()> {
    let is_stream = fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
    if is_stream { Ok(()) } else { Draft::new(path, &[]).map(drop) }
}

pub fn unwritable(path: &Path, cause: impl Display) -> Diagnostic {
    Diagnostic::in_file(path.display(), format!("cannot be written: {cause}"))
}

/// If it cannot be made, writing into it will say why.
pub fn make_folder(path: &Path) {
    let _ = fs::create_dir_all(path);
}

pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path)
        .map_err(|error| Diagnostic::in_file(path.display(), format!("cannot be deleted: {error}")))
}

/// Copies `a.json` to `a.LABEL-1.json`, or to the next such name that is free, and gives that path.
pub fn keep_copy(path: &Path, label: &str) -> Result<PathBuf> {
    let mut names = (1..10_000).map(|number| path.with_extension(format!("{label}-{number}.json")));
    let free = names.find(|name| name.symlink_metadata().is_err());
    let free = free.ok_or_else(|| unwritable(path, "there is no free name for a copy of it"))?;
    let copied =
        fs::copy(path, &free).and_then(|_| File::options().append(true).open(&free)?.sync_all());
    copied.map_err(|error| unwritable(&free, error)).map(|()| free)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_error_that_passes_is_tried_again() {
        for (kind, tries) in
            [(io::ErrorKind::ResourceBusy, Some(3)), (io::ErrorKind::NotFound, None)]
        {
            let mut outcomes = [Err(kind.into()), Err(kind.into()), Ok(3)].into_iter();
            let passes = |error: &io::Error| error.kind() == io::ErrorKind::ResourceBusy;
            assert_eq!(patiently(|| outcomes.next().unwrap(), passes).ok(), tries);
        }
    }
}
