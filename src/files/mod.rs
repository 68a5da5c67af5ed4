//! The only module that touches the file system.

mod folders;
mod output;
mod paths;
mod read;
mod stamp;

pub use folders::settings_folder;
pub use folders::user_folder;
pub use folders::user_maps_folder;
pub use output::Output;
pub use paths::beside;
pub use paths::exists;
pub use paths::is_file;
pub use paths::is_folder;
pub use paths::list;
pub use paths::resolve;
pub use read::open;
pub use read::read_up_to;
pub use stamp::Stamp;

pub use read::read;
