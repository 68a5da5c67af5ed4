//! Errors and warnings that name a file, a place in it and a cause.

use std::fmt::{self, Display};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// An error or a warning. It prints as `file:line:column: cause`, as far as those are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    file: Option<String>,
    place: Option<(usize, usize)>,
    cause: String,
    /// Layers to choose from, if choosing would put it right.
    choices: Vec<String>,
}

impl Diagnostic {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { file: None, place: None, cause: cause.to_string(), choices: Vec::new() }
    }

    pub(crate) fn in_file(file: impl Display, cause: impl Display) -> Self {
        Self { file: Some(file.to_string()), ..Self::new(cause) }
    }

    pub(crate) fn because(self, reason: &str) -> Self {
        Self { cause: format!("{}, and {reason}", self.cause), ..self }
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
        f.write_str(&printable(&self.cause))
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

/// Something wrong in data that has been parsed, with the keys and indices that lead to it.
/// Whoever holds the text turns that into a line and column.
#[derive(Clone, Debug, PartialEq)]
pub struct ValidationError {
    /// Innermost first.
    path: Vec<String>,
    pub cause: String,
}

impl ValidationError {
    pub fn new(cause: impl Display) -> Self {
        Self { path: Vec::new(), cause: cause.to_string() }
    }

    /// The same fault, seen from the object or list that holds the faulty value at `step`.
    pub fn under(mut self, step: impl Display) -> Self {
        self.path.push(step.to_string());
        self
    }

    /// Says whose fault it is: `ship "tern"`, say.
    pub fn of(self, subject: impl Display) -> Self {
        Self { cause: format!("{subject}: {}", self.cause), ..self }
    }

    /// Outermost first.
    pub fn path(&self) -> impl Iterator<Item = &str> {
        self.path.iter().rev().map(String::as_str)
    }
}

impl From<ValidationError> for Diagnostic {
    fn from(error: ValidationError) -> Self {
        Self::new(error.cause)
    }
}

/// Returns a [`ValidationError`] with the formatted cause unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($cause:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::content::ValidationError::new(format!($($cause)+)).into());
        }
    };
}

pub(crate) use ensure;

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
