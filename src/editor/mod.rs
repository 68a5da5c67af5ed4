//! The map editor, without its window: the document, its edits, saving, and what the predictor and
//! the captains make of the map as it stands.

mod analysis;
mod document;
mod drafts;
mod edited_map;
mod evenness;
mod forecast;
pub mod goals;
mod item;
mod keeping;
pub mod land;
mod mirror;
mod opening;
mod placeable;
mod save_target;
#[cfg(test)]
mod saving_tests;
#[cfg(test)]
mod sharing_tests;
#[cfg(test)]
mod staging_tests;
#[cfg(test)]
mod tests;
mod tracing;
mod unread_keys;
mod whole_map;

pub use analysis::{ListedProblem, LiveAnalysis};
pub use document::{MapDocument, Revision};
pub use drafts::MapDraft;
pub use edited_map::EditedMap;
pub use evenness::{Evenness, Fight};
pub use forecast::{DriftForecast, TrialCourse};
pub use item::Item;
pub use keeping::MapKeeper;
pub use mirror::Mirror;
pub use opening::{OpenedForEditing, open};
pub use placeable::{NewItemDefaults, Placeable};
pub use save_target::Objection;
pub use tracing::{Original, Traced, Tracing};
pub use whole_map::WholeMap;
