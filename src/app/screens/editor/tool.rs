//! What the pointer does on the chart.

use crate::editor::Placeable;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Select,
    Brush(Surface),
    Plot(Surface),
    Reshape,
    Place(Placeable),
}

/// What a brush or a plot makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    Land,
    Water,
    Shoal,
}

impl Tool {
    /// Its name, and how it is used.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Select => [
                "Select",
                "Click a thing, or drag a box round several. Shift adds more. Right drag moves the chart.",
            ],
            Self::Brush(Surface::Land) => ["Draw land", "Drag to draw land."],
            Self::Brush(Surface::Water) => {
                ["Carve", "Drag to carve bays and channels, in land or in shoals."]
            }
            Self::Brush(Surface::Shoal) => {
                ["Shoal", "Drag to paint a bank, which slows all but small craft."]
            }
            Self::Plot(surface) => [
                if surface == Surface::Land { "Plot land" } else { "Plot water" },
                "Click each corner, and then the first again.",
            ],
            Self::Reshape => ["Reshape", "Drag a shore to pull it in or out."],
            Self::Place(placeable) => match placeable {
                Placeable::OurShip => {
                    ["Your ship", "Click to place her, or drag the way she heads."]
                }
                Placeable::EnemyShip => {
                    ["Enemy ship", "Click to place her, or drag the way she heads."]
                }
                Placeable::Fort => ["Fort", "Click to build an enemy fort. It fires all round."],
                Placeable::Crate => ["Crate", "Click to place stores, or drag to set them adrift."],
                Placeable::Powder => ["Powder", "Click to place a keg, or drag to set it adrift."],
                Placeable::Ice => ["Ice", "Click to place a floe, or drag to set it adrift."],
                Placeable::Current => ["Current", "Drag along the way it runs."],
                Placeable::Boom => ["Boom", "Drag from one shore to the other."],
                Placeable::Buoy => ["Buoy", "Click to moor it, or drag out its rope."],
                Placeable::Patrol => ["Patrol", "Drag along its beat."],
                Placeable::Label => ["Label", "Click where the words go."],
                Placeable::Goal => {
                    ["Goal ring", "Click, or drag out the ring to hold or to reach."]
                }
            },
        }
    }
}
