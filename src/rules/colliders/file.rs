//! Reading a map's own `.set` file over the shipped one.

use super::inheritance::{self, Settled};
use crate::text::{Result, Source, Warnings};

/// The shipped groups, with those of a map's own file laid over them.
pub fn read(own: Option<&Source>, warnings: &mut Warnings) -> Result<Settled> {
    let shipped =
        Source::new("colliders.set", include_str!("../../../resources/set/colliders.set"));
    match own {
        Some(own) => inheritance::settle(&[&shipped, own], warnings),
        None => inheritance::settle(&[&shipped], warnings),
    }
}
