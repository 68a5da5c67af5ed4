//! Results go to standard output; warnings, progress and errors to standard error.

use super::flag_advice;
use crate::import::Assets;
use crate::record::Outputs;
use crate::text::{Diagnostic, Result, Warnings};
use indicatif::ProgressBar;
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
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

/// Prints a diagnostic, with advice that names flags and commands.
pub fn report(label: &str, diagnostic: &Diagnostic) {
    let mut problems = diagnostic.each();
    let Some(first) = problems.next() else { return };
    let first = first.worded(flag_advice::word);
    match problems.count() {
        0 => tell(label, first),
        more => tell(label, format!("{first} (and {more} more, which `check` lists)")),
    }
}

/// Prints every problem of an error, one to a line.
pub fn fail(error: &Diagnostic) {
    for problem in error.each() {
        report("error", &problem);
    }
}

/// A program that was started from its icon has no terminal to fail in.
/// On Linux the box is zenity's, where that is installed.
pub fn alert(error: &Diagnostic) {
    if !io::stderr().is_terminal() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Dead Reckoning").set_description(error.to_string()).show();
    }
}

/// Does work that prints nothing, and shows a spinner meanwhile if standard error is a terminal.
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
    for note in &warnings.notes {
        report("note", note);
    }
    for warning in warnings.into_vec() {
        report("warning", &warning);
    }
    result
}

/// Guards the outputs of a command that has `read` these files. Its notices go to standard error.
pub fn outputs(read: &Assets) -> Outputs {
    Outputs::new(read, |notice| tell("note", notice))
}
