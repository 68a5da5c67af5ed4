//! What the editor's buttons and keys can ask for.

use crate::editor::{Item, Pace};
use crate::fleets::Odds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditorCommand {
    Undo,
    Redo,
    Save,
    SaveAsNew,
    Play,
    TestEvenness,
    EndTrial,
    /// Replays the trial's fight that has this index.
    WatchFight(usize),
    SetPace(Pace),
    Send,
    Duplicate,
    Delete,
    /// Selects the item, and brings it into view.
    Show(Item),
    /// Selects the ships of the side at this place among the map's.
    SelectFleet(usize),
    NewClass,
    /// Opens the class at this place among the map's own.
    ChangeClass(usize),
    GiveOdds(Odds),
    Leave,
}
