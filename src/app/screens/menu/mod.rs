//! The title screen, and the pages that it leads to.

mod attract;
mod browser;
mod duel_map;
mod file_chooser;
mod layers;
mod layout;
mod map_card;
mod missions;
mod replays;
mod settings;
mod setup;
mod skirmish;
mod title;
mod two_players;

pub use attract::Attract;
pub use duel_map::DuelMapPage;
pub use layers::{Layers, LayersPage};
pub use missions::Missions;
pub use replays::Replays;
pub use settings::SettingsPage;
pub use skirmish::Skirmish;
pub use title::Title;
pub use two_players::TwoPlayers;
