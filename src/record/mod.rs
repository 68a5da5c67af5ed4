//! Stored files: records of matches, voyages, settings and stars.

pub mod autosave;
mod decode;
mod encode;
mod file;
mod guard;
#[cfg(test)]
mod guard_tests;
mod logbook;
#[cfg(test)]
mod logbook_tests;
mod open;
mod outputs;
mod progress;
mod replaceable;
mod saver;
mod saves;
mod seal;
mod seas;
mod settings;
mod stored;
#[cfg(test)]
mod tests;
mod transfer;
#[cfg(test)]
mod upgrade_tests;
mod voyage;
#[cfg(test)]
mod voyage_tests;

#[cfg(feature = "internals")]
pub use file::FixedEntry;
pub use guard::GuardedFile;
pub use logbook::VoyagesFolder;
pub use open::{
    FileKind, is_record, is_voyage, open, open_document, open_foreign, open_record, open_shipped,
    open_source, read_source,
};
pub use outputs::Outputs;
pub use progress::{PROGRESS, Progress};
pub use replaceable::{MARK_BYTES, marked};
pub use saver::Saver;
pub use saves::{Saves, Slot};
pub use seas::{list_seas, new_voyage, sea_document};
pub use settings::SETTINGS;
pub use stored::Stored;
pub use transfer::{adopt_voyage, copy_to_downloads};
pub use voyage::{SavedBattle, SavedVoyage, load_voyage, read_voyage};
