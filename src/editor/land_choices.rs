//! What a player has said of the land in files of other formats, which are never written to.

use crate::files;
use crate::geometry::{Bounds, Vec2};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The choices of so many files are remembered.
const MOST_FILES: usize = 50;

/// What has been said of one file. Places are in shares of its width and height.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LandChoices {
    /// The places that are water.
    pub marks: Vec<Vec2>,
    pub is_swapped: bool,
    /// The part that is kept.
    pub crop: Option<Bounds>,
    /// The Tiled layers that are land.
    pub layers: Vec<String>,
}

impl LandChoices {
    /// Whether all its places lie on the file. Stored ones may have been edited by hand.
    fn is_on_the_file(&self) -> bool {
        let whole = Bounds::of_size(Vec2::ONE);
        let is_sound = |part: Bounds| {
            whole.contains(part.min) && whole.contains(part.max) && part.size().min_element() > 0.0
        };
        self.crop.is_none_or(is_sound) && self.marks.iter().all(|&mark| whole.contains(mark))
    }
}

/// Each file's path and its choices, with the latest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SettledLand(Vec<(String, LandChoices)>);

impl SettledLand {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, path: &Path) -> Option<&LandChoices> {
        let key = key_of(path);
        let (_, choices) = self.0.iter().find(|(known, _)| *known == key)?;
        choices.is_on_the_file().then_some(choices)
    }

    pub fn set(&mut self, path: &Path, choices: Option<LandChoices>) {
        let key = key_of(path);
        self.0.retain(|(known, _)| *known != key);
        if let Some(choices) = choices {
            self.0.insert(0, (key, choices));
            self.0.truncate(MOST_FILES);
        }
    }
}

fn key_of(path: &Path) -> String {
    files::resolve(path).to_string_lossy().into_owned()
}
