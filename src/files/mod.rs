//! The only module that touches the file system.

mod folders;
mod lock;
mod paths;
mod patience;
mod read;
mod stamp;
mod write_claim;

pub use folders::{
    downloads_folder, make_folder, remove_folder_if_empty, settings_folder, user_folder,
    user_maps_folder,
};
pub use paths::{
    beside, exists, fresh_stem, is_file, is_folder, is_link, is_same_file, list, resolve,
};
pub use read::{decode, open, read, read_bytes, read_up_to};
pub use stamp::Stamp;
pub use write_claim::{StagedWrite, WriteClaim, copies, unwritable};
