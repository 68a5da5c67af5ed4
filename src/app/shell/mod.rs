//! What the game runs in: a ggez window on the desktop, or a canvas in a page. Each feeds its input
//! to the same [`frames::Frames`], and shows the picture that comes of it.

#[cfg(not(target_family = "wasm"))]
pub mod desktop;
mod frames;
mod input_queue;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(any(feature = "internals", target_family = "wasm"))]
mod probe;
mod scheduler;
#[cfg(any(test, target_family = "wasm"))]
mod touch;
