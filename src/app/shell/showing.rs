//! Whether the window can be painted. ggez waits for ever for a frame that the system will not give,
//! so it is asked for one only when the system has asked for a picture of a window that is showing.

use ggez::winit::dpi::PhysicalSize;
use ggez::winit::event::WindowEvent;
use std::time::{Duration, Instant};

/// Wayland says nothing when a window is hidden. It only stops asking for pictures.
const PATIENCE: Duration = Duration::from_millis(250);

pub struct Showing {
    is_covered: bool,
    has_size: bool,
    /// When we asked for a redraw that has not come yet.
    asked: Option<Instant>,
}

/// What to do about a frame that is due.
#[derive(Debug, PartialEq)]
pub enum Duty {
    /// Ask the system for a redraw, and look again at this time.
    AskUntil(Instant),
    /// Run the frame, and paint nothing.
    GoOnUnseen,
}

/// A redraw in which the window may be painted.
#[derive(Debug, PartialEq)]
pub enum Redraw {
    Asked,
    /// The system has lost the picture.
    Exposed,
}

impl Showing {
    /// macOS redraws a window before it shows it, and says when it does. The others may never say.
    pub fn new(is_macos: bool) -> Self {
        Self { is_covered: is_macos, has_size: true, asked: None }
    }

    pub fn hear(&mut self, event: &WindowEvent) -> Option<Redraw> {
        match *event {
            WindowEvent::Occluded(is_covered) => self.is_covered = is_covered,
            WindowEvent::Resized(size) => self.has_size = can_draw(size),
            WindowEvent::RedrawRequested => {
                let redraw = self.asked.take().map_or(Redraw::Exposed, |_| Redraw::Asked);
                return self.may_paint().then_some(redraw);
            }
            _ => {}
        }
        None
    }

    pub fn frame_is_due(&mut self, now: Instant) -> Duty {
        let deadline = self.may_paint().then(|| *self.asked.get_or_insert(now) + PATIENCE);
        deadline.filter(|&deadline| now < deadline).map_or(Duty::GoOnUnseen, Duty::AskUntil)
    }

    fn may_paint(&self) -> bool {
        self.has_size && !self.is_covered
    }
}

/// A minimised window has no size, and ggez cannot make a frame of none, nor a texture past its limit.
pub fn can_draw(size: PhysicalSize<u32>) -> bool {
    [size.width, size.height].iter().all(|side| (1..=super::window::LARGEST).contains(side))
}

#[cfg(test)]
mod tests {
    use super::*;
    use WindowEvent::{Occluded, RedrawRequested};

    fn resized(side: u32) -> WindowEvent {
        WindowEvent::Resized(PhysicalSize::new(side, side))
    }

    /// Whether each event led to a picture, and whether a frame that was due after it went unseen.
    fn follow<const N: usize>(is_macos: bool, events: [WindowEvent; N]) -> [(bool, bool); N] {
        let (mut showing, now) = (Showing::new(is_macos), Instant::now());
        events.map(|event| {
            (showing.hear(&event).is_some(), showing.frame_is_due(now) == Duty::GoOnUnseen)
        })
    }

    const PAINTS: (bool, bool) = (true, false);
    const ASKS: (bool, bool) = (false, false);
    const UNSEEN: (bool, bool) = (false, true);

    #[test]
    fn macos_is_painted_only_once_it_has_shown_the_window() {
        let shown = [resized(800), RedrawRequested, Occluded(false), RedrawRequested];
        assert_eq!(follow(true, shown), [UNSEEN, UNSEEN, ASKS, PAINTS]);
        let hidden = [Occluded(false), Occluded(true), RedrawRequested, Occluded(false)];
        assert_eq!(follow(true, hidden), [ASKS, UNSEEN, UNSEEN, ASKS]);
    }

    #[test]
    fn windows_minimises_by_taking_the_size_away() {
        let events = [RedrawRequested, resized(0), RedrawRequested, resized(800), RedrawRequested];
        assert_eq!(follow(false, events), [PAINTS, UNSEEN, UNSEEN, ASKS, PAINTS]);
    }

    #[test]
    fn x11_need_never_say_that_a_window_shows() {
        let events = [RedrawRequested, Occluded(true), RedrawRequested, Occluded(false)];
        assert_eq!(follow(false, events), [PAINTS, UNSEEN, UNSEEN, ASKS]);
    }

    #[test]
    fn wayland_hides_a_window_by_not_answering() {
        let (mut showing, now) = (Showing::new(false), Instant::now());
        assert_eq!(showing.frame_is_due(now), Duty::AskUntil(now + PATIENCE));
        assert_eq!(showing.frame_is_due(now + PATIENCE / 2), Duty::AskUntil(now + PATIENCE));
        assert_eq!(showing.frame_is_due(now + PATIENCE), Duty::GoOnUnseen);
        assert_eq!(showing.frame_is_due(now + PATIENCE * 99), Duty::GoOnUnseen);
        assert_eq!(showing.hear(&RedrawRequested), Some(Redraw::Asked));
        assert_eq!(showing.hear(&RedrawRequested), Some(Redraw::Exposed));
    }
}
