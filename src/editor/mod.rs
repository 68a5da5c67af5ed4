//! The map editor, without its window: the document, its edits, saving, and what the predictor and
//! the captains make of the map as it stands.

mod document;
mod drafts;
mod evenness;
mod extras;
pub mod goals;
mod home;
mod item;
pub mod land;
mod lookout;
mod mirror;
mod opening;
mod piece;
#[cfg(test)]
mod saving_tests;
#[cfg(test)]
mod tests;
mod tracing;
mod workshop;

pub use document::Document;
pub use drafts::Draft;
pub use evenness::Evenness;
pub use home::Objection;
pub use item::Item;
pub use lookout::{Fault, LiveAnalysis, Outlook, TrialCourse};
pub use mirror::Mirror;
pub use opening::{Opened, open};
pub use piece::{Kit, Piece};
pub use tracing::{Original, Traced, Tracing};
pub use workshop::Workshop;
