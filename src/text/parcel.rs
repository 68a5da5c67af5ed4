//! Values as bytes, on their way between a page and its workers. They are never stored.
//!
//! The bytes are CBOR, which keeps every float exactly, infinite ones too, and allows the keys that
//! our types leave out while they have their defaults.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn pack(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("a job's data can be written");
    bytes
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> T {
    ciborium::from_reader(bytes).expect("a job's data is read as it was written")
}
