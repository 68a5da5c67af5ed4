//! Jobs on the desktop, each on a thread of its own.

use super::cancel::{Cancel, Portable};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::JoinHandle;

/// A result on its way. Dropping it cancels the work.
pub struct Job<T> {
    thread: JoinHandle<T>,
    steps_done: Arc<AtomicUsize>,
    _cancel_on_drop: CancelOnDrop,
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl<T: Portable> Job<T> {
    pub fn compute<I: Portable>(input: I, work: fn(I, &Cancel) -> T) -> Self {
        let input = as_a_worker_gets_it(input);
        Self::start(move |cancel| as_a_worker_gets_it(work(input, cancel)))
    }
}

/// Under test, data takes the way that it takes in a browser. So any test that uses a job also shows
/// that nothing is lost on that way.
fn as_a_worker_gets_it<T: Portable>(value: T) -> T {
    #[cfg(test)]
    let value = crate::text::parcel::unpack(&crate::text::parcel::pack(&value));
    value
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Cancel) -> T + Send + 'static) -> Self {
        let steps_done = Arc::new(AtomicUsize::new(0));
        let counter = steps_done.clone();
        let on_step = move || {
            counter.fetch_add(1, Ordering::Relaxed);
        };
        let cancel = Cancel { is_cancelled: Arc::default(), on_step: Some(Arc::new(on_step)) };
        Self {
            steps_done,
            _cancel_on_drop: CancelOnDrop(cancel.is_cancelled.clone()),
            thread: std::thread::spawn(move || work(&cancel)),
        }
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn steps_done(&self) -> usize {
        self.steps_done.load(Ordering::Relaxed)
    }

    /// Waits until the work is done, and leaves the result to be taken in the usual way.
    #[cfg(test)]
    pub fn wait(&self) {
        while !self.is_done() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }

    /// Gives the result if it is worth holding up a frame for, and otherwise gives the job back. With
    /// threads and a desktop's speed, what a screen opens with is always worth that.
    pub fn result_if_prompt(self) -> Result<T, Self> {
        Ok(self.result())
    }

    /// Waits for the result, if the work is not done.
    pub fn result(self) -> T {
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
