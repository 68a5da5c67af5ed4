//! All that is seen and heard, in a window or a page. It turns input into orders and draws snapshots and
//! events, and decides nothing about the game.

mod camera;
mod camera_controller;
mod chance;
mod clock;
mod context;
mod copy_button;
mod direction;
mod draw;
mod easing;
#[cfg(feature = "internals")]
pub mod frame_rate;
mod framing;
mod gesture;
mod glide;
mod hud;
mod key_groups;
mod keyboard_layout;
mod keys;
mod order_table;
mod pace;
mod playback;
mod pointer_kind;
mod render;
mod router;
mod screen;
mod screens;
mod sea;
mod sent_notice;
mod settings;
mod shell;
mod sound;
mod system;
mod theme;
mod widgets;

pub use screen::Destination;

/// Opens the window, and returns when it is closed.
#[cfg(not(target_family = "wasm"))]
pub fn open(destination: Destination) -> crate::text::Result<()> {
    shell::desktop::run(|context| router::Router::at(destination, context))
}
