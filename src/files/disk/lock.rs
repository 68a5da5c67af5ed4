//! Keeping other writers from a file. Readers are never kept out, and the system lets go of a lock
//! however its program ends.

use std::fs::File;
use std::path::Path;

/// Another writer has the file.
pub struct Taken;

/// A lock holds nothing if the file is not there yet, or its file system has no locks.
#[derive(Default)]
pub struct Lock(Option<File>);

/// The file itself is locked, and a draft is locked before it takes the file's place.
#[cfg(unix)]
impl Lock {
    pub fn on(path: &Path) -> Result<Self, Taken> {
        use same_file::Handle;
        let Ok(file) = File::open(path) else { return Ok(Self(None)) };
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(Taken);
        }
        // Another writer may have replaced the file between its opening and its locking.
        let locked = file.try_clone().and_then(Handle::from_file);
        if locked.ok() != Handle::from_path(path).ok() {
            return Err(Taken);
        }
        Ok(Self(Some(file)))
    }

    pub fn on_draft(draft: &File) -> Self {
        Self(draft.try_clone().ok().filter(|file| file.try_lock().is_ok()))
    }

    /// Takes the lock of the draft that has become the file.
    pub fn pass_to(&mut self, draft: Self) {
        *self = draft;
    }
}

/// Windows' own locks keep readers out too. So a file beside it is held open, which Windows
/// deletes when it is closed.
#[cfg(windows)]
impl Lock {
    pub fn on(path: &Path) -> Result<Self, Taken> {
        use std::os::windows::fs::OpenOptionsExt;
        const HIDDEN: u32 = 0x2;
        const DELETE_ON_CLOSE: u32 = 0x0400_0000;
        const SHARING_VIOLATION: i32 = 32;
        let mut beside = path.as_os_str().to_owned();
        beside.push(".dead-reckoning-lock");
        let mut options = File::options();
        options.append(true).create(true).share_mode(0);
        match options.attributes(HIDDEN).custom_flags(DELETE_ON_CLOSE).open(beside) {
            Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Err(Taken),
            opened => Ok(Self(opened.ok())),
        }
    }

    pub fn on_draft(_draft: &File) -> Self {
        Self(None)
    }

    pub fn pass_to(&mut self, _draft: Self) {}
}

/// Closing is not enough, since a child process that is being started shares the file for a moment.
impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(file) = &self.0 {
            let _ = file.unlock();
        }
    }
}
