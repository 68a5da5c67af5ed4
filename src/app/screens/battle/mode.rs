//! What the battle screen is doing with its input.

use super::encore::Encore;
use super::sheet::Sheet;
use crate::geometry::Vec2;
use crate::planning::Control;
use crate::scenario::ShipId;
use egui::Pos2;

#[derive(Default)]
pub enum Mode {
    /// A click on the water sails there.
    #[default]
    Sail,
    /// The next click adds to her course.
    Waypoint,
    /// The next click gives her a heading, as one with Shift does.
    Steer,
    /// The next click says where or at whom.
    Aim(Control),
    /// The left button is held.
    Drag(Drag),
    /// The last turn is being shown again, so many seconds in.
    Review(f32),
    /// The turn is over, but a ship that it lost is still going down.
    Linger,
    /// The battle is over, and its best moment is being played again.
    Encore(Encore),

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
    /// Running the ghosts along this ship's path.
    Along(ShipId),
    /// The button went down on the selected ship. Once the pointer has left her, it carries her mark.
    FromShip { pressed_at: Pos2 },
    /// A finger moves the chart.
    Chart,

    /// The button went down on a handle. That is a click, unless the pointer moves.
    Held { pressed_at: Pos2, then: Box<Drag> },
}

/// What moves the ghosts.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum GhostDrive {
    /// Any ghosts stay where they are until the pointer moves.
    #[default]
    Nothing,
    /// Their key or their button has been down since this time.
    Held(f64),
    /// After a tap they run to their end by themselves.
    Tapped,
    Dragged,
}

impl Drag {
    /// A course with waypoints may still be added to.
    pub fn gives_whole_course(&self) -> bool {
        match self {
            Self::Stop { stops, .. } => stops.len() == 1,
            Self::Heading { .. } | Self::Ring => true,
            Self::Along(_) | Self::FromShip { .. } | Self::Chart => false,
            // A click on a path is a click on the water.
            Self::Held { then, .. } => {
                matches!(**then, Self::Along(_) | Self::Chart) || then.gives_whole_course()
            }
        }
    }
}

impl Mode {
    pub fn is_aiming(&self, control: Control) -> bool {
        matches!(self, Self::Aim(aimed) if *aimed == control)
    }

    /// Whether something that has happened is being watched, so that the plan and the panels wait.
    pub fn is_watching(&self) -> bool {
        matches!(self, Self::Review(_) | Self::Linger | Self::Encore(_))
    }

    /// Whether a finger that slides is giving an order, and so must not move the chart.
    pub fn holds_pointer(&self) -> bool {
        match self {
            Self::Drag(Drag::Chart) => false,
            Self::Drag(_) | Self::Aim(_) => true,
            _ => false,
        }
    }

    pub fn is_covered(&self) -> bool {
        matches!(self, Self::Sheet(_))
    }

    /// Behind the curtain of hot seat, the last turn's smoke goes on clearing.
    pub fn stops_time(&self) -> bool {
        self.is_covered() && !matches!(self, Self::Sheet(Sheet::Curtain))
    }
}
