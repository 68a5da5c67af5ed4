//! The only module that touches the file system.

mod folders;
mod output;
mod paths;
mod read;
mod stamp;

pub use folders::{settings_folder, user_folder, user_maps_folder};
pub use output::{Draft, check_writable, keep_copy, make_folder, remove, unwritable, write};
pub use paths::{beside, exists, fresh_stem, is_file, is_folder, is_same_file, list, resolve};
pub use read::{open, read, read_up_to};
pub use stamp::Stamp;
