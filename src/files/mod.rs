//! The only module that touches the file system.

mod folders;
mod output;
mod paths;
mod read;
mod stamp;

pub use folders::{settings_folder, user_folder, user_maps_folder};
pub use output::Draft;
pub use output::check_writable;
pub use output::keep_copy;
pub use output::make_folder;
pub use output::remove;
pub use output::unwritable;
pub use output::write;
pub use paths::is_same_file;
pub use paths::{beside, exists, is_file, is_folder, list, resolve};
pub use read::{open, read, read_up_to};
pub use stamp::Stamp;
