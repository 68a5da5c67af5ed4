//! The pieces that every screen is made of: paper, brass and small charts.

mod button;
mod containers;
pub mod emblem;
mod focus;
mod help;
pub mod icons;
mod lazy_texture;
pub mod paper;
mod text;
pub mod thumbnail;
pub use button::{Button, key_cap};
pub use containers::{alert, card, choice, field, hint, is_bare, is_cramped, notice, sheet};
pub use focus::{offer_focus, type_over};
pub use help::Help;
pub use lazy_texture::LazyTexture;
pub use text::{
    advice, caption, centred, complain, emptiness, gauge, heading, line, note, prose, sentence,
    write,
};
pub use thumbnail::Thumbnail;
