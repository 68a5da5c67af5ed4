//! The numbers of the game. They ship in `resources/`, and every record holds its own copy.

use super::battle::BattleRules;
use super::choices::ChoiceRules;
use super::class::ClassEntry;
use super::colliders::{self, CollisionGroup};
use super::material::Material;
use crate::text::json::Document;
use crate::text::limits::within;
use crate::text::{Checked, Result, Source, Warnings};
use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub classes: IndexMap<String, ClassEntry>,
    pub materials: IndexMap<String, Material>,
    pub sailing: Sailing,
    pub battle: BattleRules,
    /// A record from before there were choices has none of its own.
    #[serde(default = "shipped_choices")]
    pub choices: ChoiceRules,
    /// The shipped groups and the map's own, settled.
    pub colliders: IndexMap<String, CollisionGroup>,
}

/// What holds for everything afloat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sailing {
    /// The wind, in m/s, in which a class makes its listed speed.
    pub standard_wind: f32,
    /// The share of that speed which she makes in a flat calm, on any heading.
    pub calm_share: f32,
    /// The most that a stronger wind gives.
    pub gale_share: f32,
    /// The share of her listed speed at which the rudder has its full bite.
    pub steerage_share: f32,
    /// The seconds that she takes to go from a straight course to her full rate of turn.
    pub rudder_seconds: f32,
    /// How fast a ship with no sail set loses way, per second.
    pub drag: f32,
    /// What land is made of unless the map says otherwise, and the map's edge.
    pub land_material: String,
    /// What a shape is made of unless it says otherwise.
    pub body_material: String,
    /// How fast a drifting body slows, per second.
    pub body_drag: f32,
    /// The drag of a fluid that names neither a drag nor a current.
    pub fluid_drag: f32,
    /// How fast a body takes up a current, per second.
    pub current_grip: f32,
}

impl Rules {
    /// The one shipped class that does not sail.
    pub const FORT: &str = "fort";

    /// The shipped rules, with the groups of a map's own `.set` file if it has one.
    pub fn with_colliders(own: Option<&Source>, warnings: &mut Warnings) -> Result<Self> {
        let mut rules = Self::shipped();
        if own.is_some() {
            rules.colliders = colliders::read(own, warnings)?.groups;
        }
        Ok(rules)
    }

    pub fn shipped() -> Self {
        Self {
            classes: embedded(include_str!("../../resources/classes.json")),
            materials: embedded(include_str!("../../resources/materials.json")),
            colliders: colliders::read(None, &mut Warnings::default())
                .expect("the shipped rules are valid")
                .groups,
            battle: embedded(include_str!("../../resources/battle.json")),
            choices: shipped_choices(),
            sailing: embedded(include_str!("../../resources/sailing.json")),
        }
    }
}

impl Sailing {
    pub fn check(&self) -> Checked {
        within("standard_wind", self.standard_wind, 0.1..=100.0)?;
        within("calm_share", self.calm_share, 0.05..=1.0)?;
        within("gale_share", self.gale_share, 1.0..=3.0)?;
        within("steerage_share", self.steerage_share, 0.05..=1.0)?;
        within("rudder_seconds", self.rudder_seconds, 0.05..=10.0)?;
        within("current_grip", self.current_grip, 0.0..=60.0)?;
        within("drag", self.drag, 0.01..=10.0)
    }
}

fn shipped_choices() -> ChoiceRules {
    embedded(include_str!("../../resources/choices.json"))
}

pub fn embedded<T: DeserializeOwned>(text: &str) -> T {
    let mut warnings = Warnings::default();
    let value = Document::parse(Source::new("resources", text))
        .and_then(|document| document.read(&mut warnings))
        .expect("the shipped resources are valid");
    debug_assert_eq!(warnings.into_vec(), []);
    value
}
