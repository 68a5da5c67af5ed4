//! Why a file was not written or deleted.

use crate::text::Diagnostic;
use std::fmt::Display;
use std::path::Path;

pub fn unwritable(path: &Path, cause: impl Display) -> Diagnostic {
    Diagnostic::in_file(path.display(), format!("cannot be written: {cause}"))
}

pub fn undeletable(path: &Path, cause: impl Display) -> Diagnostic {
    Diagnostic::in_file(path.display(), format!("cannot be deleted: {cause}"))
}

pub fn changed_elsewhere(path: &Path) -> Diagnostic {
    let cause = "another window or program has written it, so it is left as it is";
    Diagnostic::in_file(path.display(), cause)
}
