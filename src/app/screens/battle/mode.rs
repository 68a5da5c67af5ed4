//! What the battle screen is doing with its input.

use super::sheet::Sheet;
use crate::geometry::Vec2;
use crate::planning::Control;
use egui::Pos2;

#[derive(Default)]
pub enum Mode {
    /// A click on the water sails there.
    #[default]
    Sail,
    /// The next click adds to her course.
    Waypoint,
    /// The next click says where or at whom.
    Aim(Control),
    /// The left button is held.
    Drag(Drag),
    /// The last turn is being shown again, so many seconds in.
    Review(f32),

    /// A sheet lies over the chart, and time stands still.
    Sheet(Sheet),
}

/// What the left button is doing while it is held.
#[derive(Clone, Debug)]
pub enum Drag {
    /// Moving one of these stops, the last of which is her mark.
    Stop { stops: Vec<Vec2>, index: usize },
    /// Choosing a heading, as seen from this place.
    Heading { about: Vec2 },
    /// Choosing a spoke of the helm ring.
    Ring,

    /// Pressed on a handle. It is a click unless the pointer moves.
    Held { pressed_at: Pos2, then: Box<Drag> },
}

/// What is to follow from the player's last action, when the time comes.
#[derive(Clone, Copy, PartialEq)]
pub enum DeferredAction {
    /// The next ship is selected at this time, which leaves room for a double click.
    NextShip(f64),
    /// The turn is played once the advice that was taken is known.
    Play,
}

impl Mode {
    pub fn is_aiming(&self, control: Control) -> bool {
        matches!(self, Self::Aim(aimed) if *aimed == control)
    }

    pub fn is_covered(&self) -> bool {
        matches!(self, Self::Sheet(_))
    }
}
