//! Work that is done off the drawing thread.

use std::thread::JoinHandle;

/// A result on its way. Dropping it lets the work finish unheard.
pub struct Job<T>(JoinHandle<T>);

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(std::thread::spawn(work))
    }

    pub fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits, if it is not done.
    pub fn result(self) -> T {
        self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// The answer to a question that keeps changing. One job runs at a time, and the newest question
/// is asked when it ends.
pub struct Latest<Q, A> {
    running: Option<(Q, Job<A>)>,
    answered: Option<(Q, A)>,
}

impl<Q, A> Default for Latest<Q, A> {
    fn default() -> Self {
        Self { running: None, answered: None }
    }
}

impl<Q: PartialEq, A: Send + 'static> Latest<Q, A> {
    /// `prepare` gives the work, and is called only if it is to be done.
    pub fn ask<W: FnOnce() -> A + Send + 'static>(
        &mut self,
        question: Q,
        prepare: impl FnOnce() -> W,
    ) {
        if let Some((asked, job)) = self.running.take_if(|(_, job)| job.is_done()) {
            self.answered = Some((asked, job.result()));
        }
        if self.running.is_none()
            && self.answered.as_ref().is_none_or(|(asked, _)| *asked != question)
        {
            self.running = Some((question, Job::start(prepare())));
        }
    }

    /// The last question that was answered, and its answer.
    pub fn answer(&self) -> Option<&(Q, A)> {
        self.answered.as_ref()
    }

    pub fn is_stale(&self) -> bool {
        self.running.is_some()
    }
}
