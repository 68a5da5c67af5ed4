//! Errors and warnings that name a file, a place in it and a cause.

use std::fmt::{self, Display};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// An error or a warning. It prints as `file:line:column: cause`, as far as those are known.
///
/// An error may stand for several problems in one file. It then prints the first and a count,
/// and with `{:#}` all of them, one to a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    file: Option<String>,
    place: Option<(usize, usize)>,
    cause: String,
    /// Layers to choose from, if choosing would put it right.
    choices: Vec<String>,
    /// The other problems that were found with it.
    others: Vec<Self>,
}

impl Diagnostic {
    pub(crate) fn new(cause: impl Display) -> Self {
        let (file, place, choices, others) = Default::default();
        Self { file, place, cause: cause.to_string(), choices, others }
    }

    /// Several problems as one error, in the order of their places.
    pub(crate) fn of_all(mut problems: Vec<Self>) -> Self {
        problems.sort_by_key(|problem| (problem.place.is_none(), problem.place));
        let mut problems = problems.into_iter();
        let first = problems.next().unwrap_or_else(|| Self::new("it is not valid"));
        Self { others: problems.collect(), ..first }
    }

    /// Each problem that it stands for.
    pub(crate) fn each(&self) -> impl Iterator<Item = Self> {
        [Self { others: Vec::new(), ..self.clone() }].into_iter().chain(self.others.clone())
    }

    pub(crate) fn in_file(file: impl Display, cause: impl Display) -> Self {
        Self { file: Some(file.to_string()), ..Self::new(cause) }
    }

    pub(crate) fn because(self, reason: &str) -> Self {
        Self { cause: format!("{}, and {reason}", self.cause), ..self }
    }

    pub(crate) fn advising(self, advice: &str) -> Self {
        Self { cause: format!("{}; {advice}", self.cause), ..self }
    }

    pub(crate) fn offering(self, choices: Vec<String>) -> Self {
        Self { choices, ..self }
    }

    pub(crate) fn choices(&self) -> &[String] {
        &self.choices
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

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.place) {
            (Some(file), Some((line, column))) => {
                write!(f, "{}:{line}:{column}: ", printable(file))?
            }
            (Some(file), None) => write!(f, "{}: ", printable(file))?,
            (None, _) => {}
        }
        f.write_str(&printable(&self.cause))?;
        match self.others.len() {
            0 => Ok(()),
            _ if f.alternate() => self.others.iter().try_for_each(|other| write!(f, "\n{other}")),
            more => write!(f, " (and {more} more, which `check` lists)"),
        }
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
    /// Nothing is wrong, but the user should know what was chosen for them.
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
