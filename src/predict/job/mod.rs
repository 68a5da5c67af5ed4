//! Work that is kept out of the frame, and given up when nobody wants it any more.
//!
//! A [`Job`] begins in one of two ways. `Job::compute` is for long work: it takes plain data and a
//! function that captures nothing, and runs on a thread, or in a page's worker. `Job::start` takes any
//! closure, and is for short work and all that writes files: a page runs that at once, and the job is
//! done when the browser has stored what it wrote.

mod cancel;
mod latest;
#[cfg(not(target_family = "wasm"))]
mod threads;
#[cfg(target_family = "wasm")]
mod workers;

pub use cancel::Cancel;
pub use latest::Latest;
#[cfg(not(target_family = "wasm"))]
pub use threads::Job;
#[cfg(target_family = "wasm")]
pub use workers::Job;
