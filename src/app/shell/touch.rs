//! From fingers to what the screens already read: a pointer, its button, a pinch and a scroll.
//!
//! A tap is a click, and a finger that slides drags. One that rests is a pointer with no button down,
//! so it shows what hovering shows, and lifting it does nothing. Two fingers pinch and pan.

use egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase};
use std::collections::BTreeMap;

/// A finger that stays put for so many seconds is resting.
const REST: f64 = 0.4;
/// A finger may slip by so many of the system's points, and still have stayed put.
const SLIP: f32 = 10.0;

#[derive(Default)]
pub struct Fingers {
    down: BTreeMap<u64, Pos2>,
    doing: Doing,
    is_hovering: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Doing {
    #[default]
    Nothing,
    /// One finger has come down at this place and time.
    Undecided(Pos2, f64),
    Dragging,
    Resting,
    /// This lasts until every finger is lifted.
    Pinching,
}

/// What one finger has done.
#[derive(Clone, Copy)]
pub struct Touch {
    pub finger: u64,
    pub phase: TouchPhase,
    /// The place is in the interface's points.
    pub at: Pos2,
    /// When it happened, in seconds. A slow frame does not make a tap into a rest.
    pub time: f64,
}

impl Fingers {
    /// `zoom` is the system's points to one of the interface's.
    pub fn follow(&mut self, touch: Touch, zoom: f32) -> Vec<Event> {
        let mut events = self.wait_until(touch.time);
        if let Doing::Undecided(_, since) = self.doing
            && touch.time - since >= REST
        {
            self.doing = Doing::Resting;
        }
        events.extend(match touch.phase {
            TouchPhase::Start => self.land(touch),
            TouchPhase::Move => self.slide(touch, SLIP / zoom),
            TouchPhase::End | TouchPhase::Cancel => self.lift(touch),
        });
        events
    }

    /// Call this in each frame, since a finger that rests sends nothing. It only begins to hover: on a
    /// busy page, word that it was lifted in time may yet come.
    pub fn wait_until(&mut self, time: f64) -> Vec<Event> {
        match self.doing {
            Doing::Undecided(at, since) if time - since >= REST && !self.is_hovering => {
                self.is_hovering = true;
                vec![Event::PointerMoved(at)]
            }
            _ => Vec::new(),
        }
    }

    /// Whether a finger will begin to hover unless it moves or is lifted.
    pub fn may_come_to_rest(&self) -> bool {
        matches!(self.doing, Doing::Undecided(..)) && !self.is_hovering
    }

    fn land(&mut self, Touch { finger, at, time, .. }: Touch) -> Vec<Event> {
        let mut events = Vec::new();
        if let Some(&first) = self.down.values().next() {
            if self.doing == Doing::Dragging {
                events.push(button(first, false));
            }
            self.doing = Doing::Pinching;
        } else {
            self.doing = Doing::Undecided(at, time);
            self.is_hovering = false;
        }
        self.down.insert(finger, at);
        events
    }

    fn slide(&mut self, Touch { finger, at, .. }: Touch, slip: f32) -> Vec<Event> {
        let before = self.middle_and_spread();
        let Some(place) = self.down.get_mut(&finger) else { return Vec::new() };
        *place = at;
        match self.doing {
            Doing::Undecided(from, _) if from.distance(at) > slip => {
                self.doing = Doing::Dragging;
                vec![Event::PointerMoved(from), button(from, true), Event::PointerMoved(at)]
            }
            Doing::Dragging | Doing::Resting => vec![Event::PointerMoved(at)],
            Doing::Pinching => match (before, self.middle_and_spread()) {
                (Some((old_middle, old_spread)), Some((middle, spread))) => vec![
                    Event::PointerMoved(middle),
                    scroll(middle - old_middle),
                    Event::Zoom(spread / old_spread),
                ],
                _ => Vec::new(),
            },
            Doing::Nothing | Doing::Undecided(..) => Vec::new(),
        }
    }

    fn lift(&mut self, Touch { finger, at, phase, .. }: Touch) -> Vec<Event> {
        if self.down.remove(&finger).is_none() || !self.down.is_empty() {
            return Vec::new();
        }
        let mut events = match std::mem::take(&mut self.doing) {
            Doing::Undecided(from, _) if phase == TouchPhase::End => {
                vec![Event::PointerMoved(from), button(from, true), button(from, false)]
            }
            Doing::Dragging => vec![button(at, false)],
            _ => Vec::new(),
        };
        events.push(Event::PointerGone);
        events
    }

    /// The place between the first two fingers, and how far apart they are.
    fn middle_and_spread(&self) -> Option<(Pos2, f32)> {
        let mut places = self.down.values();
        let (&first, &second) = (places.next()?, places.next()?);
        Some((first.lerp(second, 0.5), first.distance(second).max(1.0)))
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

fn scroll(delta: egui::Vec2) -> Event {
    Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta,
        phase: TouchPhase::Move,
        source: MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use TouchPhase::{Cancel, End, Move, Start};
    use egui::{pos2, vec2};

    /// Each step is a finger, what it does, how far east it is, and the time.
    fn events_of(steps: &[(u64, TouchPhase, f32, f64)]) -> Vec<Event> {
        let mut fingers = Fingers::default();
        let mut events = Vec::new();
        for &(finger, phase, east, time) in steps {
            events.extend(fingers.follow(Touch { finger, phase, at: at(east), time }, 1.0));
        }
        assert!(!fingers.may_come_to_rest());
        events
    }

    fn at(east: f32) -> Pos2 {
        pos2(east, 0.0)
    }

    fn moved(east: f32) -> Event {
        Event::PointerMoved(at(east))
    }

    #[test]
    fn a_tap_that_slips_a_little_is_a_click_where_it_began() {
        let events = events_of(&[(1, Start, 0.0, 0.0), (1, Move, 6.0, 0.1), (1, End, 6.0, 0.2)]);
        let click = [button(at(0.0), true), button(at(0.0), false)];
        assert_eq!(events, [&[moved(0.0)][..], &click, &[Event::PointerGone]].concat());
    }

    #[test]
    fn a_drag_begins_where_the_finger_came_down() {
        let events = events_of(&[(1, Start, 0.0, 0.0), (1, Move, 30.0, 0.1), (1, End, 30.0, 2.0)]);
        let drag = [moved(0.0), button(at(0.0), true), moved(30.0), button(at(30.0), false)];
        assert_eq!(events[..4], drag);
    }

    #[test]
    fn a_finger_that_rests_only_hovers_wherever_it_then_goes() {
        let events = events_of(&[(1, Start, 0.0, 0.0), (1, Move, 90.0, 0.6), (1, End, 90.0, 0.7)]);
        assert_eq!(events, [moved(0.0), moved(90.0), Event::PointerGone]);
    }

    #[test]
    fn a_tap_whose_end_is_told_late_is_still_a_click() {
        let mut fingers = Fingers::default();
        let touch = |phase, time| Touch { finger: 1, phase, at: at(0.0), time };
        fingers.follow(touch(Start, 0.0), 1.0);
        assert_eq!(fingers.wait_until(0.7), [moved(0.0)]);
        assert!(fingers.follow(touch(End, 0.1), 1.0).contains(&button(at(0.0), true)));
    }

    #[test]
    fn a_touch_that_the_browser_takes_away_is_no_click() {
        assert_eq!(events_of(&[(1, Start, 0.0, 0.0), (1, Cancel, 0.0, 0.1)]), [Event::PointerGone]);
    }

    #[test]
    fn two_fingers_pinch_and_pan_and_the_last_to_be_lifted_clicks_nothing() {
        let events = events_of(&[
            (1, Start, 0.0, 0.0),
            (2, Start, 100.0, 0.05),
            (2, Move, 200.0, 0.1),
            (2, End, 200.0, 0.2),
            (1, Move, 50.0, 0.25),
            (1, End, 50.0, 0.3),
        ]);
        let pinch = [moved(100.0), scroll(vec2(50.0, 0.0)), Event::Zoom(2.0), Event::PointerGone];
        assert_eq!(events, pinch);
    }
}
