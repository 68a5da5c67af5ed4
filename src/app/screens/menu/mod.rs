//! The title screen, and the pages that it leads to.

mod battle_preview;
mod browser;
mod chart_room;
mod duel_map;
mod file_chooser;
mod layout;
mod line_up;
mod linked_battle;
mod map_card;
mod maps_to_edit;
mod missions;
mod opponent;
mod own_maps;
mod replays;
mod settings;
mod setup;
mod shipyard;
mod skirmish;
mod title;
mod title_battle;
mod tracing;
mod tracing_advice;
mod tracing_panes;
mod tracing_picture;
mod tracing_step;
#[cfg(test)]
mod tracing_tests;
mod two_players;
mod voyage;
mod world_frame;
mod world_view;
mod yard;

pub use chart_room::ChartRoom;
pub use duel_map::DuelMapPage;
pub use linked_battle::LinkedBattle;
pub use maps_to_edit::MapsToEdit;
pub use missions::Missions;
pub use replays::Replays;
pub use settings::SettingsPage;
pub use skirmish::Skirmish;
pub use title::Title;
pub use title_battle::TitleBattle;
pub use tracing::TracingPage;
pub use two_players::TwoPlayers;
pub use voyage::{VoyagePage, VoyageStart};
