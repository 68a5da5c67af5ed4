//! When the next frame is due. A window that is left alone comes to rest.

use crate::app::clock::AnimationClock;
use crate::app::context::AppContext;
use web_time::{Duration, Instant};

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

    /// Notes that something has happened to the window, so that a frame is due at once.
    pub fn note_activity(&mut self) {
        let now = Instant::now();
        self.next_frame = now;
        self.last_input = now;
    }

    pub fn begin_frame(&mut self, context: &AppContext) -> AnimationClock {
        // The water goes on moving for `animate_for` seconds after any input.
        let (animate_for, frame_millis) = if !self.focused {
            (3, 125)
        } else if context.is_high_quality() {
            (120, 25)
        } else {
            (8, 125)
        };
        let reduced = context.settings.reduced_motion;
        let now = Instant::now();
        let elapsed = now - self.last_frame;
        self.last_frame = now;
        self.idle();
        if !reduced && self.last_input.elapsed().as_secs() < animate_for {
            // The seconds wrap round, so that the water still moves smoothly after hours.
            self.seconds = (self.seconds + elapsed.min(HEARTBEAT).as_secs_f32()) % 3600.0;
            self.wake_within(Duration::from_millis(frame_millis));
        }
        AnimationClock { seconds: self.seconds, reduced, low_quality: !context.is_high_quality() }
    }

    /// Whether this frame came soon after some input, or the next is wanted at once.
    pub fn is_busy(&self) -> bool {
        self.next_frame <= self.last_frame || self.last_input.elapsed() < HEARTBEAT
    }

    /// Puts the next frame off for as long as it may be.
    pub fn idle(&mut self) {
        self.next_frame = self.last_frame + HEARTBEAT;
    }

    pub fn wake_within(&mut self, delay: Duration) {
        self.next_frame = self.next_frame.min(self.last_frame + delay.min(HEARTBEAT));
    }
}
