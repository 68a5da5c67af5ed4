//! Maps drawn in Tiled, in its XML or its JSON.
//!
//! Both syntaxes are first read into one tree of [`element::Element`]s, so the rest is written once.

mod art;
mod cells;
mod choice;
mod drawing;
mod element;
mod export;
mod from_json;
mod land;
mod layer;
mod library;
mod object;
mod pieces;
mod read;
mod syntax;
mod tag;
#[cfg(test)]
mod tests;
mod xml;
pub use export::{to_tmj, to_tmx};
pub use read::import;
