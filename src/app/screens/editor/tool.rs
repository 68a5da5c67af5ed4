//! What the pointer does on the chart, and what buttons and keys can ask for.

use crate::editor::{Item, Piece};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Select,
    Brush(Makes),
    Plot(Makes),
    Reshape,
    Place(Piece),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Makes {
    Land,
    Water,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Undo,
    Redo,
    Save,
    SaveAsNew,
    Play,
    Weigh,
    Duplicate,
    Delete,
    /// Selects it, and brings it into view.
    Show(Item),
    Leave,
}

impl Tool {
    /// Its name, and how it is used.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Select => {
                ["Select", "Click to select, and drag to move. Right drag moves the chart."]
            }
            Self::Brush(Makes::Land) => ["Draw land", "Drag to draw land."],
            Self::Brush(Makes::Water) => ["Carve", "Drag to carve bays and channels."],
            Self::Plot(Makes::Land) => {
                ["Plot land", "Click each corner, and then the first again."]
            }
            Self::Plot(Makes::Water) => {
                ["Plot water", "Click each corner, and then the first again."]
            }
            Self::Reshape => ["Reshape", "Drag a shore to pull it in or out."],
            Self::Place(piece) => match piece {
                Piece::OurShip => ["Your ship", "Click to place her, or drag the way she heads."],
                Piece::EnemyShip => {
                    ["Enemy ship", "Click to place her, or drag the way she heads."]
                }
                Piece::Fort => ["Fort", "Click to build an enemy fort. It fires all round."],
                Piece::Crate => ["Crate", "Click to place stores, or drag to set them adrift."],
                Piece::Powder => ["Powder", "Click to place a keg, or drag to set it adrift."],
                Piece::Ice => ["Ice", "Click to place a floe, or drag to set it adrift."],
                Piece::Current => ["Current", "Drag along the way it runs."],
                Piece::Shoal => {
                    ["Shoal", "Click, or drag out its size. It slows all but small craft."]
                }
                Piece::Boom => ["Boom", "Drag from one shore to the other."],
                Piece::Buoy => ["Buoy", "Click to moor it, or drag out its rope."],
                Piece::Patrol => ["Patrol", "Drag along its beat."],
                Piece::Label => ["Label", "Click where the words go."],
                Piece::Goal => ["Goal ring", "Click, or drag out the ring to hold or to reach."],
            },
        }
    }
}
