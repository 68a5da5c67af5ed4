//! Every screen of the game.

mod battle;
mod editor;
mod exchange;
mod menu;
mod replay;
mod seats;

pub use battle::Battle;
pub use editor::{Editor, TryOut};
pub use menu::{
    AtlasWait, ChartRoom, DuelMapPage, ImportWait, LinkedBattle, MapsToEdit, Missions, Replays,
    SettingsPage, Skirmish, Title, TitleBattle, TracingPage, TwoPlayers, VoyagePage, VoyageStart,
};
pub use replay::Replay;
