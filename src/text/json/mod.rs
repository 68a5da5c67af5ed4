//! Reading JSON that people wrote.
//!
//! `serde_json` does the parsing. On top of it, keys and choices match in any letter case, an
//! unknown key is a warning with a suggestion, comments and trailing commas are allowed, and every
//! message has a line and column.

mod document;
mod format;
mod node;
mod reader;
mod relax;
mod sequence;
#[cfg(test)]
mod tests;
pub use document::{Document, is_default};
pub use format::{Format, Migration, child_mut};
pub use node::Node;
pub use sequence::Sequence;
