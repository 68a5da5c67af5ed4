//! Every screen of the game.

mod battle;
mod exchange;
mod menu;
mod replay;

pub use battle::Battle;
pub use menu::Attract;
pub use menu::DuelMapPage;
pub use menu::Layers;
pub use menu::LayersPage;
pub use menu::Missions;
pub use menu::Replays;
pub use menu::SettingsPage;
pub use menu::Skirmish;
pub use menu::Title;
pub use menu::TwoPlayers;
pub use replay::Replay;
