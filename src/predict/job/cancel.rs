//! What both kinds of job share: the data that they take, and the signals to and from their work.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// What can be handed to a worker, and handed back.
pub trait Portable: Serialize + DeserializeOwned + Send + 'static {}

impl<T: Serialize + DeserializeOwned + Send + 'static> Portable for T {}

/// Tells work that its result is no longer wanted. The default one is never cancelled.
#[derive(Clone, Default)]
pub struct Cancel {
    pub(super) is_cancelled: Arc<AtomicBool>,
    pub(super) on_step: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Cancel {
    /// Ends the job here if it has been cancelled. It unwinds, silently and through rayon too, so
    /// work needs no way to return half a result. A worker cannot unwind, and is stopped from outside.
    pub fn check(&self) {
        if self.is_cancelled.load(Ordering::Relaxed) {
            std::panic::resume_unwind(Box::new("cancelled"));
        }
    }

    /// Adds one to the job's `steps_done`.
    pub fn count_step(&self) {
        if let Some(on_step) = &self.on_step {
            on_step();
        }
    }
}
