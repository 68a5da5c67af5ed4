//! Files on the desktop.

mod folders;
mod lock;
mod paths;
mod patience;
mod write_claim;

pub use folders::{
    downloads_folder, make_folder, remove_folder_if_empty, settings_folder, user_folder,
};
pub use paths::{
    beside, exists, fresh_stem, is_file, is_folder, is_link, is_same_file, is_upload, list,
    open_file, resolve,
};
pub use write_claim::{StagedWrite, WriteClaim, copies, storing_trouble};
