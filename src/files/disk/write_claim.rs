//! Changing a file: whole or not at all, and by one writer at a time.

use super::lock::{Lock, Taken};
use super::paths::{list, resolve};
use super::patience::patiently;
use crate::files::copies::{copy_path, copy_paths};
use crate::files::stamp::Stamp;
use crate::files::unwritable::{changed_elsewhere, undeletable, unwritable};
use crate::text::{Diagnostic, Result};
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use tempfile::TempPath;
use xxhash_rust::xxh3::xxh3_64;

const IN_USE: &str = "another window or command is writing it; close that, or wait until it ends";

/// The right to change one file, until it is dropped. Only `record::guard` takes one.
pub struct WriteClaim {
    /// The path as the user spelled it.
    path: PathBuf,
    /// Where that path leads. A link stays a link, and the file behind it is replaced.
    target: PathBuf,
    /// The file as it was found, or last written here.
    stamp: Stamp,
    lock: Lock,
    /// Whether the file was found empty, or has since been written through this claim.
    has_nothing_to_lose: bool,
}

/// New contents for a file. Until they are committed, whatever is at its path stays as it was.
pub struct StagedWrite<'a> {
    claim: &'a mut WriteClaim,
    /// The hidden file that holds the contents. A device or a pipe has none, and is written to at once.
    file: Option<(TempPath, Lock)>,
}

impl WriteClaim {
    /// Fails only if another writer has the file.
    pub fn take(path: &Path) -> Result<Self> {
        let target = resolve(path);
        let lock = if is_stream(path) { Ok(Lock::default()) } else { Lock::on(&target) };
        let lock = lock.map_err(|Taken| unwritable(path, IN_USE))?;
        let stamp = Stamp::of(path);
        let has_nothing_to_lose = fs::metadata(path).is_ok_and(|found| found.len() == 0);
        let claim = Self { path: path.to_owned(), target, stamp, lock, has_nothing_to_lose };
        claim.clear_old_drafts();
        Ok(claim)
    }

    /// Waits up to a second, for a file that its writers claim only while they write.
    pub fn take_patiently(path: &Path) -> Result<Self> {
        patiently(|| Self::take(path), |_| true)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has_nothing_to_lose(&self) -> bool {
        self.has_nothing_to_lose
    }

    /// Fails as writing would, so that no work is done for nothing. A pipe can be opened only once.
    pub fn check_writable(&mut self) -> Result<()> {
        if !is_stream(&self.path) {
            self.draft(&[])?;
        }
        Ok(())
    }

    pub fn draft(&mut self, contents: &[u8]) -> Result<StagedWrite<'_>> {
        self.require_unchanged()?;
        let file = patiently(|| self.stage(contents), is_open_elsewhere);
        let file = file.map_err(|error| unwritable(&self.path, error))?;
        Ok(StagedWrite { claim: self, file })
    }

    /// Writes the contents to a hidden file, or straight to whatever is not an ordinary file.
    fn stage(&self, contents: &[u8]) -> io::Result<Option<(TempPath, Lock)>> {
        match fs::metadata(&self.path) {
            Ok(found) if !found.is_file() => {
                fs::write(&self.path, contents)?;
                return Ok(None);
            }
            Ok(found) if found.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            Ok(_) => {
                // A rename would ignore the file's own permissions, so it is opened to try them.
                File::options().append(true).open(&self.path)?;
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            // One such error is a file's name with a slash after it, which `resolve` drops.
            Err(error) => return Err(error),
        }
        self.write_draft(contents).map(Some)
    }

    /// Copies `a.json` to `a.LABEL-1.json`, or to the next such name that is free, and gives that
    /// path.
    pub fn keep_copy(&self, label: &str) -> Result<PathBuf> {
        let original = if self.path.is_symlink() { &self.target } else { &self.path };
        let free = copy_path(original, label, copies(original, label).len() + 1);
        let copy = || -> io::Result<()> {
            let (draft, _lock) = self.write_draft(File::open(original)?)?;
            Ok(draft.persist_noclobber(&free)?)
        };
        match copy() {
            Ok(()) => Ok(free),
            Err(error) => {
                let cause = format!("a copy of what it holds could not be kept: {error}");
                Err(unwritable(&self.path, cause))
            }
        }
    }

    pub fn remove(self) -> Result<()> {
        fs::remove_file(&self.path).map_err(|error| undeletable(&self.path, error))
    }

    /// A lock binds only this game, and cannot be had on a file that is not there yet.
    fn require_unchanged(&self) -> Result<()> {
        let found = Stamp::of(&self.path);
        if found.exists() && found != self.stamp && !is_standard_output(&self.target) {
            return Err(changed_elsewhere(&self.path));
        }
        Ok(())
    }

    fn folder(&self) -> &Path {
        self.target.parent().unwrap_or(&self.target)
    }

    /// How the names of this file's drafts begin. No file of the user's is named so.
    fn draft_prefix(&self) -> String {
        let name = self.target.file_name().unwrap_or_default();
        format!(".dead-reckoning-draft-{:016x}-", xxh3_64(name.as_encoded_bytes()))
    }

    /// Makes a hidden file beside this one, with the same owner and permissions, safely on the disk.
    fn write_draft(&self, mut contents: impl Read) -> io::Result<(TempPath, Lock)> {
        let create = |path: &Path| File::create_new(path);
        let mut draft =
            tempfile::Builder::new().prefix(&self.draft_prefix()).make_in(self.folder(), create)?;
        let lock = Lock::on_draft(draft.as_file());
        if let Ok(old) = fs::metadata(&self.target) {
            // Only root may give a file away, and some file systems have no permissions.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()));
            }
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        io::copy(&mut contents, draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        Ok((draft.into_temp_path(), lock))
    }

    /// A writer that was killed leaves its draft, which may hold a duel's secrets.
    fn clear_old_drafts(&self) {
        let prefix = self.draft_prefix();
        for path in list(self.folder()).into_iter().flatten() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with(&prefix) && path.is_file() && Lock::on(&path).is_ok() {
                let _ = fs::remove_file(&path);
            }
        }
    }
}

impl StagedWrite<'_> {
    pub fn claim(&self) -> &WriteClaim {
        self.claim
    }

    pub fn commit(self) -> Result<()> {
        let Self { claim, file } = self;
        let Some((draft, lock)) = file else { return Ok(()) };
        claim.require_unchanged()?;
        // Windows cannot replace a file that another program has open.
        #[cfg(windows)]
        {
            use std::os::windows::fs::OpenOptionsExt;
            let open_alone = || File::options().read(true).share_mode(0).open(&claim.target);
            let _ = patiently(open_alone, is_open_elsewhere);
        }
        let moved = if claim.stamp.exists() {
            draft.persist(&claim.target)
        } else {
            draft.persist_noclobber(&claim.target)
        };
        moved.map_err(|failure| match failure.error.kind() {
            io::ErrorKind::AlreadyExists => changed_elsewhere(&claim.path),
            _ => unwritable(&claim.path, failure.error),
        })?;
        // This makes the new name outlast a power cut, where a folder can be opened.
        let _ = File::open(claim.folder()).and_then(|folder| folder.sync_all());
        claim.lock.pass_to(lock);
        claim.stamp = Stamp::of(&claim.path);
        claim.has_nothing_to_lose = true;
        Ok(())
    }
}

/// The copies of a file that have been kept under a label, the oldest first.
pub fn copies(path: &Path, label: &str) -> Vec<PathBuf> {
    copy_paths(path, label).take_while(|name| name.symlink_metadata().is_ok()).collect()
}

/// On a disk, a write that has been committed cannot fail later.
pub fn storing_trouble() -> Option<Diagnostic> {
    None
}

/// A command's own report changes such a file, and that is no other writer's doing.
fn is_standard_output(path: &Path) -> bool {
    Handle::stdout().is_ok_and(|output| Handle::from_path(path).is_ok_and(|file| file == output))
}

fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Whether the error is one of Windows' for a file that another program has open.
fn is_open_elsewhere(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows)
        && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}
