//! Officers, each of whom changes a rule for the ship that she serves in.

use super::effects::Effects;
use super::numbers::embedded;
use super::refit::Design;
use crate::text::json::is_default;
use crate::text::{Check, Checked, ValidationError, ensure, names};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// No class may carry more kegs than this, or more anchors.
const MOST_STORES: u8 = 8;

pub type Officers = IndexMap<String, Officer>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Officer {
    /// What she does, in one short sentence.
    pub about: String,
    pub effects: Effects,
    /// The officers with whom she makes a way to play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pairs_with: Vec<String>,
    /// The kegs that she brings aboard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kegs: u8,
    /// The anchors that she brings aboard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchors: u8,
}

impl Officer {
    pub const MOST_IN_A_SHIP: usize = 3;

    pub fn shipped() -> &'static Officers {
        static SHIPPED: LazyLock<Officers> =
            LazyLock::new(|| embedded(include_str!("../../resources/officers.json")));
        &SHIPPED
    }
}

impl Design {
    /// The same design with these officers aboard. Her cost stays as it is.
    pub fn with_officers(mut self, names: &[String], known: &Officers) -> Checked<Self> {
        let most = Officer::MOST_IN_A_SHIP;
        ensure!(names.len() <= most, "a ship has at most {most} officers");
        for name in names {
            let unknown = || names::unknown("officer", name, known.keys().map(|known| &**known));
            let officer = known.get(name).ok_or_else(|| ValidationError::new(unknown()))?;
            officer.effects.check().under("effects")?;
            let class = &mut self.class;
            class.effects = Some(class.effects.unwrap_or_default().with(&officer.effects));
            class.kegs = with_more(class.kegs, officer.kegs);
            class.anchors = with_more(class.anchors, officer.anchors);
        }
        self.name = Self::name(&self.name, names);
        Ok(self)
    }
}

fn with_more(stores: Option<u8>, brought: u8) -> Option<u8> {
    Some(stores?.saturating_add(brought).min(MOST_STORES))
}
