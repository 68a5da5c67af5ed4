//! Input that came faster than frames. egui moves the focus once in a frame, and a new sheet takes
//! two to appear, so on a slow machine quick keys would be lost or land on the wrong page.

use egui::{Event, Key};
use std::collections::VecDeque;

/// Past this many waiting steps, the player is better served by having them all at once.
const LONGEST: usize = 40;

#[derive(Default)]
pub struct InputQueue {
    events: VecDeque<Event>,
    /// Frames to let pass before the next of them.
    pause: u8,
}

impl InputQueue {
    /// Takes the new events, and gives those for this frame.
    pub fn meter(&mut self, new: Vec<Event>) -> Vec<Event> {
        self.events.extend(new);
        if self.events.iter().filter_map(pause_after).count() > LONGEST {
            return self.events.drain(..).collect();
        }
        if let Some(left) = self.pause.checked_sub(1) {
            self.pause = left;
            return Vec::new();
        }
        let stop = self
            .events
            .iter()
            .enumerate()
            .find_map(|(index, event)| Some((index + 1, pause_after(event)?)));
        let (count, pause) = stop.unwrap_or((self.events.len(), 0));
        self.pause = pause;
        self.events.drain(..count).collect()
    }

    pub fn is_busy(&self) -> bool {
        !self.events.is_empty() || self.pause > 0
    }
}

/// It goes by a key's release, so that a held key's repeats never pile up.
fn pause_after(event: &Event) -> Option<u8> {
    let Event::Key { key, pressed: false, .. } = event else { return None };
    match key {
        Key::Enter | Key::Escape => Some(3),
        Key::Tab => Some(1),
        Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight => Some(0),
        _ => None,
    }
}
