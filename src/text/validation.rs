//! Problems in data that has been parsed, each with the keys and indices that lead to it.
//! Whoever holds the text turns those into a line and a column.

use super::diagnostic::Diagnostic;
use indexmap::IndexSet;
use std::fmt::{self, Display};

/// One or more problems.
#[derive(Clone, Debug, PartialEq)]
pub struct ValidationError(Vec<Problem>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    /// Outermost first.
    pub path: Vec<String>,
    pub cause: String,
}

pub type Checked<T = ()> = Result<T, ValidationError>;

impl ValidationError {
    /// For whatever fails only because of a problem that is reported elsewhere.
    pub const CONSEQUENCE: Self = Self(Vec::new());

    pub fn new(cause: impl Display) -> Self {
        Self(vec![Problem { path: Vec::new(), cause: cause.to_string() }])
    }

    /// The same problems, seen from the object or list that holds the faulty value at `step`.
    pub fn under(mut self, step: impl Display) -> Self {
        self.0.iter_mut().for_each(|problem| problem.path.insert(0, step.to_string()));
        self
    }

    /// Says whose problems they are: `ship "tern"`, say.
    pub fn of(mut self, subject: impl Display) -> Self {
        self.0.iter_mut().for_each(|problem| problem.cause.insert_str(0, &format!("{subject}: ")));
        self
    }

    pub fn into_problems(self) -> Vec<Problem> {
        self.0
    }

    /// Places each problem in a file of so many bytes. That takes a pass over the file, so a
    /// very large file has fewer listed.
    pub fn locate(&self, bytes: usize, place: impl Fn(&Problem) -> Diagnostic) -> Diagnostic {
        let problems: IndexSet<_> = self.0.iter().collect();
        let most = (200_000_000 / (bytes + 1)).max(20);
        let mut listed: Vec<_> = problems.iter().take(most).map(|problem| place(problem)).collect();
        if problems.len() > most {
            listed.push(Diagnostic::new(format!("and {} more problems", problems.len() - most)));
        }
        Diagnostic::of_all(listed)
    }
}

/// Prints the first problem.
impl Display for ValidationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.first().map_or("", |problem| &problem.cause))
    }
}

impl From<ValidationError> for Diagnostic {
    fn from(error: ValidationError) -> Self {
        Self::new(error)
    }
}

/// What can be done with the result of a check.
pub trait Check<T> {
    fn under(self, step: impl Display) -> Checked<T>;
    fn of(self, subject: impl Display) -> Checked<T>;
    /// This value if both checks pass, and otherwise the problems of both.
    fn also<U>(self, other: Checked<U>) -> Checked<T>;
}

impl<T> Check<T> for Checked<T> {
    fn under(self, step: impl Display) -> Self {
        self.map_err(|error| error.under(step))
    }

    fn of(self, subject: impl Display) -> Self {
        self.map_err(|error| error.of(subject))
    }

    fn also<U>(self, other: Checked<U>) -> Self {
        both(self, other).map(|(value, _)| value)
    }
}

/// Both values, or the problems of both.
pub fn both<A, B>(first: Checked<A>, second: Checked<B>) -> Checked<(A, B)> {
    let mut problems = Problems::default();
    let values = problems.note(first).zip(problems.note(second));
    problems.finish().and(values.ok_or(ValidationError::CONSEQUENCE))
}

/// Every value, or the problems of them all.
pub fn every<T>(checks: impl IntoIterator<Item = Checked<T>>) -> Checked<Vec<T>> {
    let mut problems = Problems::default();
    let values = checks.into_iter().filter_map(|check| problems.note(check)).collect();
    problems.finish().map(|()| values)
}

/// Gathers problems, so that checking can go on past each.
#[derive(Default)]
pub struct Problems(Option<ValidationError>);

impl Problems {
    pub fn note<T>(&mut self, check: Checked<T>) -> Option<T> {
        check
            .map_err(|error| self.0.get_or_insert(ValidationError::CONSEQUENCE).0.extend(error.0))
            .ok()
    }

    pub fn finish(self) -> Checked {
        self.0.map_or(Ok(()), Err)
    }
}

/// Returns a [`ValidationError`] with the formatted cause unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($cause:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::text::ValidationError::new(format!($($cause)+)).into());
        }
    };
}
pub(crate) use ensure;
