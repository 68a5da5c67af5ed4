//! Results go to standard output; warnings, progress and errors to standard error.

use crate::import::Assets;
use crate::record::Outputs;
use crate::text::{Diagnostic, Result, Warnings};
use indicatif::ProgressBar;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

pub type Out = BufWriter<StdoutLock<'static>>;

/// Writes to standard output. A reader that has left, as `head` does, is no failure.
pub fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::new(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn tell(label: &str, message: impl Display) {
    // With standard error gone there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{label}: {message}");
}

pub fn fail(error: &Diagnostic) {
    error.each().for_each(|problem| tell("error", problem));
}

/// Reads some files, and prints their warnings whether or not the reading succeeds.
pub fn warning<T>(read: impl FnOnce(&mut Warnings) -> Result<T>) -> Result<T> {
    let mut warnings = Warnings::default();
    let result = read(&mut warnings);
    warnings.notes.iter().for_each(|note| tell("note", note));
    for warning in warnings.into_vec() {
        tell("warning", warning);
    }
    result
}

/// A progress bar, unless the results themselves are scrolling by.
pub fn progress(turns: usize) -> ProgressBar {
    if io::stdout().is_terminal() { ProgressBar::hidden() } else { ProgressBar::new(turns as u64) }
}

/// The outputs of a command that has read this, with any notice going to standard error.
pub fn outputs(read: &Assets) -> Outputs {
    Outputs::new(read, |notice| tell("note", notice))
}
