//! The pieces that every screen is made of: paper, brass and small charts.

mod button;
mod containers;
pub mod emblem;
mod focus;
pub mod paper;
mod text;
mod thumbnail;
pub use button::{Button, key_cap};
pub use containers::alert;
pub use containers::choice;
pub use containers::field;
pub use containers::hint;
pub use containers::is_bare;
pub use containers::sheet;
pub use containers::slip;
pub use focus::offer_focus;
pub use focus::show_focus;
pub use text::caption;
pub use text::complain;
pub use text::gauge;
pub use text::heading;
pub use text::line;
pub use text::note;
pub use text::prose;
pub use text::write;
pub use thumbnail::Thumbnail;
