//! The title screen, and the pages that it leads to.

mod attract;
mod browser;
mod chart_room;
mod duel_map;
mod file_chooser;
mod layout;
mod map_card;
mod missions;
mod replays;
mod settings;
mod setup;
mod shelves;
mod shipyard;
mod skirmish;
mod title;
mod tracing;
mod tracing_advice;
mod tracing_picture;
mod two_players;
mod voyage;
mod world_frame;
mod world_view;
mod yard;

pub use attract::Attract;
pub use chart_room::ChartRoom;
pub use duel_map::DuelMapPage;
pub use missions::Missions;
pub use replays::Replays;
pub use settings::SettingsPage;
pub use shelves::Shelves;
pub use skirmish::Skirmish;
pub use title::Title;
pub use tracing::TracingPage;
pub use two_players::TwoPlayers;
pub use voyage::{VoyagePage, VoyageStart};
