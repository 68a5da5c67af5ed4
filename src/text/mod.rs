//! What people write, as text: messages about it, names in it, and the forgiving JSON reader.

pub mod defect;
mod diagnostic;
mod file_wording;
pub mod findings;
pub mod json;
pub mod limits;
pub mod names;
pub mod parcel;
mod source;
mod validation;

pub use diagnostic::{Diagnostic, Result, Warnings, printable};
pub use source::Source;
pub(crate) use validation::ensure;
pub use validation::{Check, Checked, Problem, Problems, ValidationError, both, every, require};
