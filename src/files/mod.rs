//! The only module that touches the user's files. They are on the disk, or in a browser's storage,
//! and each of those has the same functions.

#[cfg(target_family = "wasm")]
mod browser;
mod copies;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod read;
mod stamp;
mod unwritable;

#[cfg(target_family = "wasm")]
use browser as store;
#[cfg(not(target_family = "wasm"))]
use disk as store;

pub use read::{decode, open, read, read_bytes, read_up_to};
pub use stamp::Stamp;
pub use store::{
    StagedWrite, WriteClaim, beside, copies, downloads_folder, exists, fresh_stem, is_file,
    is_folder, is_link, is_same_file, is_upload, list, make_folder, remove_folder_if_empty,
    resolve, settings_folder, storing_trouble, user_folder,
};
pub use unwritable::{undeletable, unwritable};

#[cfg(target_family = "wasm")]
pub use store::is_storing;

/// The folder whose maps can be named like shipped ones.
pub fn user_maps_folder() -> Option<std::path::PathBuf> {
    user_folder().map(|data| data.join("maps"))
}
