//! Input that came faster than frames, as it does while the helm ring takes the processor. A screen
//! reads a frame's clicks before its keys, egui moves the focus once in a frame, and a new sheet
//! takes two to appear. So each press gets a frame of its own, or it would be lost or misread.

use egui::{Event, Key};
use std::collections::VecDeque;

/// When more than this many releases of Enter, Escape, Tab and the arrows are waiting, the player is
/// better served by having every event at once. Other keys and clicks are not counted.
const MOST_WAITING: usize = 40;

/// A new sheet has the keyboard after so many frames.
const FRAMES_TO_OPEN: u8 = 3;

#[derive(Default)]
pub struct InputQueue {
    events: VecDeque<Event>,
    /// This many frames must pass before the next event is given out.
    pause: u8,
}

impl InputQueue {
    /// Takes the new events, and gives those for this frame. Typing is not held up.
    pub fn take_for_frame(&mut self, new: Vec<Event>, is_typing: bool) -> Vec<Event> {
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
            if !is_typing && events.iter().any(|earlier| must_follow(&event, earlier)) {
                if matches!(event, Event::Key { key: Key::Enter, .. }) {
                    self.pause = FRAMES_TO_OPEN;
                }
                self.events.push_front(event);
                break;
            }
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

/// Whether an event must wait for the frame after that of an earlier one. A held key's repeats need
/// not, so they never pile up. A key is read with the modifiers that its frame ends with.
fn must_follow(event: &Event, earlier: &Event) -> bool {
    let is_press = |event: &Event| {
        matches!(
            event,
            Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. }
        )
    };
    match (earlier, event) {
        (Event::Key { key: first, .. }, Event::Key { key, .. }) if first == key => false,
        (_, Event::ModifiersChanged(_)) => is_press(earlier),
        _ => is_press(earlier) && is_press(event),
    }
}

/// Gives the frames to skip after an event that must be the last of its frame. The pause follows a
/// key's release, so that a held key's repeats never pile up.
fn pause_after(event: &Event) -> Option<u8> {
    let Event::Key { key, pressed: false, .. } = event else { return None };
    match key {
        Key::Enter | Key::Escape => Some(FRAMES_TO_OPEN),
        Key::Tab => Some(1),
        Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight => Some(0),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::{Modifiers, PointerButton, Pos2};

    fn key(key: Key, pressed: bool) -> Event {
        Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
    }

    fn tap(which: Key) -> Vec<Event> {
        vec![key(which, true), key(which, false)]
    }

    fn click() -> Vec<Event> {
        let button = PointerButton::Primary;
        let event = |pressed| Event::PointerButton {
            pos: Pos2::ZERO,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        vec![event(true), event(false)]
    }

    /// The frames over which events that came all at once are given out.
    fn frames(events: Vec<Event>, is_typing: bool) -> Vec<Vec<Event>> {
        let mut queue = InputQueue::default();
        let mut frames = vec![queue.take_for_frame(events, is_typing)];
        while !queue.events.is_empty() {
            frames.push(queue.take_for_frame(Vec::new(), is_typing));
        }
        frames
    }

    #[test]
    fn keys_and_clicks_that_come_in_one_slow_frame_are_read_in_their_order() {
        let steps = vec![tap(Key::B), click(), click(), tap(Key::P), tap(Key::Escape)];
        assert_eq!(frames(steps.concat(), false), steps);
    }

    #[test]
    fn shift_is_still_down_in_the_frame_of_the_key_that_it_went_with() {
        let shifted = [vec![Event::ModifiersChanged(Modifiers::SHIFT)], tap(Key::Z)].concat();
        let steps = vec![shifted, vec![Event::ModifiersChanged(Modifiers::NONE)]];
        assert_eq!(frames(steps.concat(), false), steps);
    }

    #[test]
    fn enter_waits_for_the_sheet_that_the_key_before_it_may_have_opened() {
        let given = frames([tap(Key::J), tap(Key::Enter)].concat(), false);
        assert_eq!(given, [tap(Key::J), vec![], vec![], vec![], tap(Key::Enter)]);
    }

    #[test]
    fn neither_a_held_key_nor_typing_is_held_up() {
        assert_eq!(frames(vec![key(Key::Q, true); 5], false).len(), 1);
        assert_eq!(frames([tap(Key::A), tap(Key::B)].concat(), true).len(), 1);
    }
}
