//! How like land an object or a layer sounds.

use super::layer::Layer;
use super::metadata::{LAND, Likeness, Metadata, NEVER};
use super::object::{Object, ObjectFigure};
use super::pieces;
use crate::text::names::{is_among, words};

impl Object {
    /// An object may be called "North Light" and still be land, so its name only counts against it
    /// when that is beyond doubt.
    pub fn likeness(&self) -> Likeness {
        let unnamed = Metadata { name: String::new(), ..self.metadata.clone() }.likeness();
        let says =
            |list: &[&str]| words(&self.metadata.name).iter().any(|word| is_among(word, list));
        match unnamed {
            _ if pieces::is_piece(self)
                || matches!(self.figure, ObjectFigure::Point | ObjectFigure::Text(_)) =>
            {
                Likeness::NotLand
            }
            Likeness::Scenery => Likeness::NotLand,
            Likeness::Unclear if says(&NEVER) && !says(&LAND) => Likeness::NotLand,
            likeness => likeness,
        }
    }
}

impl Layer {
    /// Its own, or else that of the nearest group that has one.
    pub fn likeness(&self) -> Likeness {
        self.lineage
            .iter()
            .rev()
            .map(Metadata::likeness)
            .find(|&likeness| likeness != Likeness::Unclear)
            .unwrap_or(Likeness::Unclear)
    }
}
