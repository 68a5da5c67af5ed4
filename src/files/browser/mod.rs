//! Files in a browser. `web/store.js` holds them all in memory, and stores each change soon after.

mod paths;
mod storage;
mod write_claim;

pub use paths::{
    beside, downloads_folder, exists, fresh_stem, is_file, is_folder, is_link, is_same_file,
    is_upload, list, make_folder, open_file, remove_folder_if_empty, resolve, settings_folder,
    user_folder,
};
pub use storage::is_storing;
pub use write_claim::{StagedWrite, WriteClaim, copies, storing_trouble};
