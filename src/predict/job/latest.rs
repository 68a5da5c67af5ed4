//! The answer to a question that keeps changing.

#[cfg(not(target_family = "wasm"))]
use super::threads::Job;
#[cfg(target_family = "wasm")]
use super::workers::Job;

/// A new question cancels the work on the old one.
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
    /// Takes in the answer that was being worked on, if it has come.
    pub fn collect(&mut self) {
        if let Some((asked, job)) = self.running.take_if(|(_, job)| job.is_done()) {
            self.answered = Some((asked, job.result()));
        }
    }

    /// `start` is called only if the question is neither answered nor being worked on.
    pub fn ask(&mut self, question: Q, start: impl FnOnce() -> Job<A>) {
        if self.running.as_ref().is_some_and(|(asked, _)| *asked == question) {
            return;
        }
        // Dropping the job of another question cancels it.
        self.running = None;
        let is_answered = self.answered.as_ref().is_some_and(|(asked, _)| *asked == question);
        if !is_answered {
            self.running = Some((question, start()));
        }
    }

    /// Lets the work in hand finish first, so that answers keep coming while the question changes.
    pub fn ask_next(&mut self, question: Q, start: impl FnOnce() -> Job<A>) {
        self.collect();
        if self.running.is_none() {
            self.ask(question, start);
        }
    }

    /// The last question that was answered, and its answer.
    pub fn answer(&self) -> Option<&(Q, A)> {
        self.answered.as_ref()
    }

    /// Whether a newer answer is being worked on.
    pub fn is_stale(&self) -> bool {
        self.running.is_some()
    }

    /// Waits until any answer that is being worked on can be collected.
    #[cfg(test)]
    pub fn wait(&self) {
        if let Some((_, job)) = &self.running {
            job.wait();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc::{self, RecvTimeoutError};
    use std::time::Duration;

    #[test]
    fn a_new_question_stops_the_work_on_the_old_one() {
        let mut latest = Latest::default();
        let (alive, ended) = mpsc::channel::<()>();
        latest.ask("endless", || {
            Job::start(move |cancel| {
                let _alive = alive;
                loop {
                    rayon::join(|| cancel.check(), || ());
                }
            })
        });
        latest.ask("endless", || panic!("it is being worked on already"));
        latest.ask("quick", || Job::start(|_| 42));
        assert_eq!(
            ended.recv_timeout(Duration::from_secs(60)),
            Err(RecvTimeoutError::Disconnected)
        );
        while latest.is_stale() {
            latest.collect();
            latest.ask("quick", || panic!("it is being worked on already"));
        }
        assert_eq!(latest.answer(), Some(&("quick", 42)));
    }
}
