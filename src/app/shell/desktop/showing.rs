//! Whether the window can be painted. ggez waits for ever for a frame that the system will not
//! give, so it is asked for one only when the system has asked for a picture of a window that is
//! showing.

use ggez::winit::dpi::PhysicalSize;
use ggez::winit::event::WindowEvent;
use std::time::{Duration, Instant};

/// Wayland says nothing when a window is hidden. It only stops asking for pictures.
const REDRAW_TIMEOUT: Duration = Duration::from_millis(250);

pub struct Showing {
    is_covered: bool,
    has_size: bool,
    /// When we asked for a redraw that has not come yet.
    asked: Option<Instant>,
}

/// What to do about a frame that is due.
#[derive(Debug, PartialEq)]
pub enum FrameAction {
    /// Ask the system for a redraw, and look again at this time.
    AskUntil(Instant),
    /// Run the frame, and paint nothing.
    RunUnseen,
}

/// A redraw in which the window may be painted.
#[derive(Debug, PartialEq)]
pub enum Redraw {
    /// The redraw is the one that we asked for.
    Asked,
    /// The system has lost the picture.
    Exposed,
}

impl Showing {
    /// macOS redraws a window before it shows it, and says when it does. The others may never say.
    pub fn new(is_macos: bool) -> Self {
        Self { is_covered: is_macos, has_size: true, asked: None }
    }

    /// Returns a redraw if the window may be painted in answer to this event.
    pub fn note_event(&mut self, event: &WindowEvent) -> Option<Redraw> {
        match *event {
            WindowEvent::Occluded(is_covered) => self.is_covered = is_covered,
            WindowEvent::Resized(size) => self.has_size = can_draw(size),
            WindowEvent::RedrawRequested => {
                let redraw = if self.asked.is_some() { Redraw::Asked } else { Redraw::Exposed };
                self.asked = None;
                return self.may_paint().then_some(redraw);
            }
            _ => {}
        }
        None
    }

    pub fn frame_is_due(&mut self, now: Instant) -> FrameAction {
        if !self.may_paint() {
            return FrameAction::RunUnseen;
        }
        let deadline = *self.asked.get_or_insert(now) + REDRAW_TIMEOUT;
        if now < deadline { FrameAction::AskUntil(deadline) } else { FrameAction::RunUnseen }
    }

    fn may_paint(&self) -> bool {
        self.has_size && !self.is_covered
    }
}

/// A minimised window has no size, and ggez cannot make a frame of none, nor a texture past its
/// limit.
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

    #[derive(Debug, PartialEq)]
    struct Reaction {
        /// Whether the event led to a picture.
        paints: bool,
        /// Whether a frame that was due after the event went unseen.
        next_is_unseen: bool,
    }

    const PAINTS: Reaction = Reaction { paints: true, next_is_unseen: false };
    const ASKS: Reaction = Reaction { paints: false, next_is_unseen: false };
    const UNSEEN: Reaction = Reaction { paints: false, next_is_unseen: true };

    fn follow<const N: usize>(is_macos: bool, events: [WindowEvent; N]) -> [Reaction; N] {
        let mut showing = Showing::new(is_macos);
        let now = Instant::now();
        events.map(|event| {
            let paints = showing.note_event(&event).is_some();
            Reaction { paints, next_is_unseen: showing.frame_is_due(now) == FrameAction::RunUnseen }
        })
    }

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
        let mut showing = Showing::new(false);
        let now = Instant::now();
        assert_eq!(showing.frame_is_due(now), FrameAction::AskUntil(now + REDRAW_TIMEOUT));
        assert_eq!(
            showing.frame_is_due(now + REDRAW_TIMEOUT / 2),
            FrameAction::AskUntil(now + REDRAW_TIMEOUT)
        );
        assert_eq!(showing.frame_is_due(now + REDRAW_TIMEOUT), FrameAction::RunUnseen);
        assert_eq!(showing.frame_is_due(now + REDRAW_TIMEOUT * 99), FrameAction::RunUnseen);
        assert_eq!(showing.note_event(&RedrawRequested), Some(Redraw::Asked));
        assert_eq!(showing.note_event(&RedrawRequested), Some(Redraw::Exposed));
    }
}
