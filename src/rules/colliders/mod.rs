//! The collision rules of `colliders.set`: how kinds of things meet.

mod declaration;
mod file;
mod group;
mod inheritance;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
pub use file::read;
pub use group::CollisionGroup;
pub use table::{GroupId, GroupRules, GroupTable};
