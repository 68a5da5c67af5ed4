//! Problems in data that has been parsed, each with the keys and indices that lead to it.
//! Whoever holds the text turns those into a line and a column.

use super::defect::{Defect, ProblemCause, ProblemSubject};
use super::diagnostic::Diagnostic;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt::{self, Display};

/// One or more problems.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValidationError(Vec<Problem>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    /// The keys and indices that lead to the faulty value, the outermost first.
    pub path: Vec<String>,
    pub cause: ProblemCause,
}

pub type Checked<T = ()> = Result<T, ValidationError>;

impl ValidationError {
    /// The error of whatever fails only because of a problem that is reported elsewhere.
    pub const CONSEQUENCE: Self = Self(Vec::new());

    /// A problem that has only one wording. A map's problems are made from a [`Defect`] instead.
    pub fn new(cause: impl Display) -> Self {
        Defect::Worded(cause.to_string()).into()
    }

    /// The same problems, seen from the object or list that holds the faulty value at `step`.
    pub fn under(mut self, step: impl Display) -> Self {
        for problem in &mut self.0 {
            problem.path.insert(0, step.to_string());
        }
        self
    }

    /// Says in words whose problems they are: `the snapshot of turn 3`, say.
    pub fn of(self, subject: impl Display) -> Self {
        self.about(&ProblemSubject::Worded(subject.to_string()))
    }

    /// Says which part of a map the problems are about.
    pub fn about(mut self, subject: &ProblemSubject) -> Self {
        for problem in &mut self.0 {
            problem.cause.subjects.insert(0, subject.clone());
        }
        self
    }

    pub fn problems_mut(&mut self) -> &mut [Problem] {
        &mut self.0
    }

    pub fn into_problems(self) -> Vec<Problem> {
        self.0
    }

    /// Places each problem in a file of so many bytes. That takes a pass over the file, so a
    /// very large file has fewer listed.
    pub fn locate(&self, bytes: usize, place: impl Fn(&Problem) -> Diagnostic) -> Diagnostic {
        const MOST_BYTES_SCANNED: usize = 200_000_000;
        const ALWAYS_LISTED: usize = 20;
        let problems = self.distinct_problems();
        let most = (MOST_BYTES_SCANNED / (bytes + 1)).max(ALWAYS_LISTED);
        let mut listed: Vec<_> = problems.iter().take(most).map(|problem| place(problem)).collect();
        if problems.len() > most {
            listed.push(Diagnostic::new(format!("and {} more problems", problems.len() - most)));
        }
        Diagnostic::of_all(listed)
    }

    /// A problem may be found more than once, as a class's is by each class that inherits from it.
    fn distinct_problems(&self) -> Vec<&Problem> {
        let mut seen = BTreeSet::new();
        self.0
            .iter()
            .filter(|problem| seen.insert((&problem.path, problem.cause.to_string())))
            .collect()
    }
}

impl From<Defect> for ValidationError {
    fn from(defect: Defect) -> Self {
        let cause = ProblemCause { subjects: Vec::new(), defect };
        Self(vec![Problem { path: Vec::new(), cause }])
    }
}

/// Prints the first problem.
impl Display for ValidationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.first() {
            Some(problem) => problem.cause.fmt(f),
            None => Ok(()),
        }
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
    fn about(self, subject: &ProblemSubject) -> Checked<T>;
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

    fn about(self, subject: &ProblemSubject) -> Self {
        self.map_err(|error| error.about(subject))
    }

    fn also<U>(self, other: Checked<U>) -> Self {
        both(self, other).map(|(value, _)| value)
    }
}

/// Fails with the defect unless the condition holds.
pub fn require(holds: bool, defect: Defect) -> Checked {
    if holds { Ok(()) } else { Err(defect.into()) }
}

/// Both values, or the problems of both.
pub fn both<A, B>(first: Checked<A>, second: Checked<B>) -> Checked<(A, B)> {
    match (first, second) {
        (Ok(first), Ok(second)) => Ok((first, second)),
        (Err(error), Ok(_)) | (Ok(_), Err(error)) => Err(error),
        (Err(mut first), Err(second)) => {
            first.0.extend(second.0);
            Err(first)
        }
    }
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
    /// Gives the check's value, or else keeps its problems.
    pub fn note<T>(&mut self, check: Checked<T>) -> Option<T> {
        match check {
            Ok(value) => Some(value),
            Err(error) => {
                let gathered = self.0.get_or_insert(ValidationError::CONSEQUENCE);
                gathered.0.extend(error.0);
                None
            }
        }
    }

    pub fn finish(self) -> Checked {
        match self.0 {
            Some(error) => Err(error),
            None => Ok(()),
        }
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
