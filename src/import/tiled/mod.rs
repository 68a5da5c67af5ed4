//! Maps drawn in Tiled, in its XML or its JSON.
//!
//! Both syntaxes are first read into one tree of [`element::Element`]s, so the rest is written once.

#[cfg(test)]
mod advice_tests;
mod art;
mod cells;
mod choice;
#[cfg(test)]
mod choice_tests;
mod drawing;
mod element;
mod export;
#[cfg(test)]
mod folder_tests;
mod from_json;
mod grid;
mod land;
mod layer;
mod library;
mod likeness;
mod look;
mod marks;
mod metadata;
mod nearby;
mod object;
mod overhang;
mod overview;
mod pieces;
mod project;
mod read;
mod survey;
mod syntax;
mod terrain;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod water_tests;
mod xml;
pub use export::{to_tmj, to_tmx};
pub use overview::Overview;
pub use read::import;
pub use {element::Element, xml::parse as parse_xml};
