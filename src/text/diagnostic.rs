//! Errors and warnings that name a file, a place in it and a cause.

use super::findings::ImportFinding;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// An error or a warning. It prints as `file:line:column: cause`, as far as those are known.
///
/// An error may stand for several problems in one file. It then prints the first and a count,
/// and with `{:#}` all of them, one to a line. An importer's advice names no command-line flag.
///
/// It implements `Serialize` and `Deserialize` only so that background work can carry it. The
/// serialised form is private, and may change in any release.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    file: Option<String>,
    /// The line and the column, each counted from 1.
    place: Option<(usize, usize)>,
    cause: String,
    /// The cause as data, if it is one that the command line or a page words in its own way.
    finding: Option<Box<ImportFinding>>,
    /// The other problems that were found with this one.
    others: Vec<Self>,
}

impl Diagnostic {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self {
            file: None,
            place: None,
            cause: cause.to_string(),
            finding: None,
            others: Vec::new(),
        }
    }

    /// Several problems as one error, in the order of their places.
    pub(crate) fn of_all(mut problems: Vec<Self>) -> Self {
        problems.sort_by_key(|problem| (problem.place.is_none(), problem.place));
        let mut problems = problems.into_iter();
        let first = problems.next().unwrap_or_else(|| Self::new("it is not valid"));
        Self { others: problems.collect(), ..first }
    }

    /// Each problem that this error stands for.
    pub(crate) fn each(&self) -> impl Iterator<Item = Self> {
        let first = Self { others: Vec::new(), ..self.clone() };
        [first].into_iter().chain(self.others.clone())
    }

    pub(crate) fn in_file(file: impl Display, cause: impl Display) -> Self {
        Self { file: Some(file.to_string()), ..Self::new(cause) }
    }

    /// What an importer found in a file.
    pub(crate) fn found_in(file: impl Display, finding: ImportFinding) -> Self {
        Self { file: Some(file.to_string()), ..finding.into() }
    }

    /// The same file and place, with a finding as the cause.
    pub(crate) fn with_finding(self, finding: ImportFinding) -> Self {
        Self { cause: finding.to_string(), finding: Some(Box::new(finding)), ..self }
    }

    /// The same file and place, with a cause in other words. Those words are final, so any finding goes.
    pub(crate) fn with_cause(self, cause: String) -> Self {
        Self { cause, finding: None, ..self }
    }

    pub(crate) fn because(self, reason: &str) -> Self {
        let cause = format!("{}, and {reason}", self.cause);
        self.with_cause(cause)
    }

    pub(crate) fn advising(self, advice: &str) -> Self {
        let cause = format!("{}; {advice}", self.cause);
        self.with_cause(cause)
    }

    /// With its finding, if it has one, in the words of the place that shows it.
    pub(crate) fn worded(&self, word: impl FnOnce(&ImportFinding) -> String) -> Self {
        match self.finding() {
            Some(finding) => self.clone().with_cause(word(finding)),
            None => self.clone(),
        }
    }

    pub(crate) fn finding(&self) -> Option<&ImportFinding> {
        self.finding.as_deref()
    }

    /// The Tiled layers that might be land, if the problem is that nothing says which are.
    pub(crate) fn unclear_layers(&self) -> Option<&[String]> {
        match self.finding() {
            Some(ImportFinding::UnclearLayers(layers)) => Some(layers),
            _ => None,
        }
    }

    /// Whether the problem is that a file needs someone to say what in it is land.
    pub(crate) fn leaves_land_unclear(&self) -> bool {
        matches!(
            self.finding(),
            Some(ImportFinding::UnclearLayers(_) | ImportFinding::UnclearPicture)
        )
    }

    pub(crate) fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    pub(crate) fn at(self, line: usize, column: usize) -> Self {
        Self { place: Some((line, column)), ..self }
    }
}

impl From<ImportFinding> for Diagnostic {
    fn from(finding: ImportFinding) -> Self {
        Self::new("").with_finding(finding)
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            f.write_str(&printable(file))?;
            if let Some((line, column)) = self.place {
                write!(f, ":{line}:{column}")?;
            }
            f.write_str(": ")?;
        }
        f.write_str(&printable(&self.cause))?;
        if f.alternate() {
            for other in &self.others {
                write!(f, "\n{other}")?;
            }
        } else if !self.others.is_empty() {
            write!(f, " (and {} more)", self.others.len())?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

/// The text with everything spelled out that could steer a terminal or break an XML file.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders || matches!(c, '\u{fffe}' | '\u{ffff}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The warnings from reading some files. Only the first few dozen are kept.
#[derive(Clone, Debug, Default)]
pub struct Warnings {
    kept: Vec<Diagnostic>,
    dropped: usize,
    /// A note reports no fault. It tells the user what was chosen for them.
    pub notes: Vec<Diagnostic>,
}

impl Warnings {
    const KEPT: usize = 40;

    /// Takes a closure because finding a warning's line means a pass over its file.
    pub fn add(&mut self, warning: impl FnOnce() -> Diagnostic) {
        if self.kept.len() < Self::KEPT {
            self.kept.push(warning());
        } else {
            self.dropped += 1;
        }
    }

    pub fn note(&mut self, note: Diagnostic) {
        self.notes.push(note);
    }

    pub fn into_vec(mut self) -> Vec<Diagnostic> {
        if self.dropped > 0 {
            self.kept.push(Diagnostic::new(format!("and {} more warnings", self.dropped)));
        }
        self.kept
    }
}
