//! When the next frame is due. A window that is left alone comes to rest.

use crate::app::clock::AnimationClock;
use crate::app::context::AppContext;
use std::time::{Duration, Instant};

/// How often a window at rest looks for news, such as a map that has been saved.
const HEARTBEAT: Duration = Duration::from_millis(250);

pub struct FrameScheduler {
    pub next_frame: Instant,
    pub focused: bool,
    last_frame: Instant,
    last_input: Instant,
    seconds: f32,
}

impl FrameScheduler {
    pub fn new() -> Self {
        let now = Instant::now();
        Self { next_frame: now, focused: true, last_frame: now, last_input: now, seconds: 0.0 }
    }

    /// Something has happened to the window.
    pub fn stir(&mut self) {
        (self.next_frame, self.last_input) = (Instant::now(), Instant::now());
    }

    pub fn begin_frame(&mut self, context: &AppContext) -> AnimationClock {
        // Seconds for which the water goes on moving after any input, and milliseconds to its frames.
        let (patience, frame) = match (self.focused, context.is_fine()) {
            (true, true) => (120, 25),
            (true, false) => (8, 125),
            (false, _) => (3, 125),
        };
        let reduced = context.settings.reduced_motion;
        let since = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        self.rest();
        if !reduced && self.last_input.elapsed().as_secs() < patience {
            // Wrapped, so that the water still moves smoothly after hours.
            self.seconds = (self.seconds + since.min(HEARTBEAT).as_secs_f32()) % 3600.0;
            self.wake_within(Duration::from_millis(frame));
        }
        AnimationClock { seconds: self.seconds, reduced, sparing: !context.is_fine() }
    }

    /// Whether this frame came hard on some input, or the next is wanted at once.
    pub fn is_hurried(&self) -> bool {
        self.next_frame <= self.last_frame || self.last_input.elapsed() < HEARTBEAT
    }

    pub fn rest(&mut self) {
        self.next_frame = self.last_frame + HEARTBEAT;
    }

    pub fn wake_within(&mut self, delay: Duration) {
        self.next_frame = self.next_frame.min(self.last_frame + delay.min(HEARTBEAT));
    }
}
