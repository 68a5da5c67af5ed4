//! Input that came faster than frames. egui moves the focus once in a frame, and a new sheet takes
//! two to appear, so on a slow machine quick keys would be lost or land on the wrong page.

use egui::{Event, Key};
use std::collections::VecDeque;

/// Past this many waiting steps, the player is better served by having them all at once.
const MOST_WAITING: usize = 40;

#[derive(Default)]
pub struct InputQueue {
    events: VecDeque<Event>,
    /// This many frames must pass before the next event is given out.
    pause: u8,
}

impl InputQueue {
    /// Takes the new events, and gives those for this frame.
    pub fn take_for_frame(&mut self, new: Vec<Event>) -> Vec<Event> {
        self.events.extend(new);
        if self.events.iter().filter_map(pause_after).count() > MOST_WAITING {
            return self.events.drain(..).collect();
        }
        if self.pause > 0 {
            self.pause -= 1;
            return Vec::new();
        }
        let mut events = Vec::new();
        while let Some(event) = self.events.pop_front() {
            let pause = pause_after(&event);
            events.push(event);
            if let Some(frames) = pause {
                self.pause = frames;
                break;
            }
        }
        events
    }

    pub fn is_busy(&self) -> bool {
        !self.events.is_empty() || self.pause > 0
    }
}

/// Gives the frames to skip after an event that must be the last of its frame. The pause follows a
/// key's release, so that a held key's repeats never pile up.
fn pause_after(event: &Event) -> Option<u8> {
    let Event::Key { key, pressed: false, .. } = event else { return None };
    match key {
        Key::Enter | Key::Escape => Some(3),
        Key::Tab => Some(1),
        Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight => Some(0),
        _ => None,
    }
}
