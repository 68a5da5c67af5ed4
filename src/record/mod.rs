//! Stored files: records of matches, settings and stars.

pub mod autosave;
mod decode;
mod encode;
mod file;
mod open;
mod outputs;
mod saver;
mod saves;
mod seal;
mod stored;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod upgrade_tests;

pub use open::FileKind;
pub use open::open;
pub use open::open_document;
pub use open::open_record;
pub use open::open_shipped;
pub use open::open_source;
pub use open::read_source;
pub use outputs::Output;
pub use outputs::Outputs;
pub use saver::Saver;
pub use saves::Saves;
pub use saves::Slot;
pub use stored::PROGRESS;
pub use stored::SETTINGS;
pub use stored::Stored;
