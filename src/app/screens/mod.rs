//! Every screen of the game.

mod battle;
mod exchange;
mod menu;
mod replay;

pub use battle::Battle;
pub use menu::{
    Attract, DuelMapPage, Layers, LayersPage, Missions, Replays, SettingsPage, Skirmish, Title,
    TwoPlayers,
};
pub use replay::Replay;
