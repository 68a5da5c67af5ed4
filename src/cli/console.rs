//! Results go to standard output; warnings, progress and errors to standard error.

use crate::import::Assets;
use crate::record::Outputs;
use crate::text::{Diagnostic, Result, Warnings};
use indicatif::ProgressBar;
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::time::Duration;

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

/// A program that was started from its icon has no terminal to fail in.
pub fn alert(#[cfg_attr(target_os = "linux", expect(unused))] error: &Diagnostic) {
    #[cfg(any(windows, target_os = "macos"))]
    if !io::IsTerminal::is_terminal(&io::stderr()) {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Dead Reckoning").set_description(error.to_string()).show();
    }
}

/// Work that prints nothing, with a sign of life if standard error is a terminal.
pub fn busy<T>(doing: impl Into<Cow<'static, str>>, work: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message(doing);
    spinner.enable_steady_tick(Duration::from_millis(150));
    let done = work();
    spinner.finish_and_clear();
    done
}

/// Reads some files, and prints their warnings whether or not the reading succeeds.
pub fn warning<T>(read: impl FnOnce(&mut Warnings) -> Result<T>) -> Result<T> {
    let mut warnings = Warnings::default();
    let result = busy("reading", || read(&mut warnings));
    warnings.notes.iter().for_each(|note| tell("note", note));
    for warning in warnings.into_vec() {
        tell("warning", warning);
    }
    result
}

/// The outputs of a command that has read this, with any notice going to standard error.
pub fn outputs(read: &Assets) -> Outputs {
    Outputs::new(read, |notice| tell("note", notice))
}
