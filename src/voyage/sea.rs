//! All that a voyage is made from. A sea's file may leave out its fights, refits and terms.

use super::edition::{Classes, Edition};
use super::fight::FightPlan;
use super::tables::shipped;
use crate::ai::Level;
use crate::map::{BodyEntry, Weather};
use crate::rules::{ClassEntry, Refit, Refits, add_classes, embedded};
use crate::text::json::Format;
use crate::text::{Check, Checked};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// The number of degrees of danger that a battle may have.
pub const DANGERS: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sea {
    #[serde(default = "newest_format")]
    format: u32,
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// The town of the atlas that the fleet sails from.
    pub home: String,
    /// Each stage's towns lie in a row across the route, and every row is in the same order.
    pub stages: Vec<Vec<String>>,
    /// Each battle has one of these winds.
    pub winds: Vec<Weather>,
    /// The classes that the enemy has and the yards build. One that is listed twice is twice as common.
    pub ships: Vec<String>,
    /// The names of the enemy's ships.
    pub names: Vec<String>,
    /// The name of the ship that the last fight is about.
    pub flagship: String,
    #[serde(default)]
    pub hazards: Vec<Hazard>,
    #[serde(default = "shipped_fights")]
    pub fights: IndexMap<String, FightPlan>,
    #[serde(default = "shipped_refits")]
    pub refits: Refits,
    #[serde(default = "shipped_terms")]
    pub terms: Terms,
}

/// Copies of a body, strewn about each battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hazard {
    pub count: u8,
    pub body: BodyEntry,
}

/// `resources/voyage/terms.json` explains each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub first_ships: Vec<String>,
    pub first_purse: u32,
    pub most_ships: usize,
    pub most_refits: usize,
    pub our_names: Vec<String>,
    pub prices: Prices,
    pub enemy: [f32; 2],
    #[serde(default = "shipped_odds")]
    pub odds: f32,
    pub reward: [f32; 2],
    pub retreat: f32,
    pub dangers: [DangerFactors; DANGERS],
    pub difficulties: [Difficulty; 3],
    pub classes: IndexMap<String, ClassEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prices {
    pub ship: f32,
    pub sale: f32,
    pub repair: f32,
    pub crew: f32,
    #[serde(default = "one")]
    pub refit: f32,
}

/// What one degree of danger multiplies the enemy's strength and the prize money by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DangerFactors {
    pub enemy: f32,
    pub reward: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difficulty {
    pub enemy: f32,
    pub captains: [Level; 2],
}

impl Sea {
    pub const FORMAT: Format = Format { noun: "sea", migrations: &[] };
    /// Each shipped sea's name on the command line, and its text.
    pub const SHIPPED: [(&str, &str); 3] = [
        ("caribbean", shipped!("caribbean")),
        ("north", shipped!("north")),
        ("middle-sea", shipped!("middle-sea")),
    ];

    #[cfg(any(test, feature = "internals"))]
    pub fn shipped() -> [Self; 3] {
        Self::SHIPPED.map(|(_, text)| embedded(text))
    }

    /// The game's classes and the sea's own.
    pub fn classes(&self, edition: Edition) -> Checked<Classes> {
        let mut classes = edition.classes();
        add_classes(&mut classes, &self.terms.classes).under("terms")?;
        for (name, fight) in &self.fights {
            add_classes(&mut classes, &fight.classes).under(name).under("fights")?;
        }
        Ok(classes)
    }

    /// The sea's own classes, as they are written.
    pub fn own_classes(&self) -> IndexMap<String, ClassEntry> {
        let mut classes = self.terms.classes.clone();
        for fight in self.fights.values() {
            classes.extend(fight.classes.clone());
        }
        classes
    }

    /// The indices in `fights` of the fights that a stage may have.
    pub fn fights_for(&self, stage: usize) -> impl Iterator<Item = usize> {
        let is_last_stage = stage + 1 == self.stages.len();
        (0..self.fights.len()).filter(move |&index| {
            let fight = &self.fights[index];
            if is_last_stage {
                fight.is_last
            } else {
                !fight.is_last && fight.from_stage <= stage + 1
            }
        })
    }

    /// The value at `stage` of a number that grows evenly from the first stage to the last.
    pub fn at_stage(&self, [first, last]: [f32; 2], stage: usize) -> f32 {
        first + (last - first) * stage as f32 / (self.stages.len() - 1).max(1) as f32
    }
}

fn newest_format() -> u32 {
    Sea::FORMAT.version()
}

fn shipped_fights() -> IndexMap<String, FightPlan> {
    embedded(shipped!("fights"))
}

fn shipped_refits() -> Refits {
    Refit::shipped().clone()
}

fn shipped_terms() -> Terms {
    embedded(shipped!("terms"))
}

fn shipped_odds() -> f32 {
    shipped_terms().odds
}

fn one() -> f32 {
    1.0
}
