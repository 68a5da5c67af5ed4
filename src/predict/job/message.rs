//! Values as bytes, on their way between a page and its workers. They are never stored.
//!
//! The bytes are MessagePack, which keeps every float's bits, and allows the keys that our types
//! leave out while they have their defaults.

use super::cancel::Portable;

pub fn pack(value: &impl Portable) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("a job's data can be written")
}

pub fn unpack<T: Portable>(bytes: &[u8]) -> T {
    rmp_serde::from_slice(bytes).expect("a job's data is read as it was written")
}
