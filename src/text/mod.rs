//! What people write, as text: messages about it, names in it, and the forgiving JSON reader.

mod diagnostic;
pub mod json;
pub mod limits;
pub mod names;
mod source;
mod validation;

pub use diagnostic::Diagnostic;
pub use diagnostic::{Result, Warnings, printable};
pub use source::Source;
pub use validation::Check;
pub use validation::Checked;
pub use validation::Problem;
pub use validation::Problems;
pub use validation::ValidationError;
pub use validation::both;
pub(crate) use validation::ensure;
pub use validation::every;
