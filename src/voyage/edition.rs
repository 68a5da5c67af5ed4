//! The rules that a voyage was begun under, which it keeps to its end.

use crate::rules::{BattleRules, ChoiceRules, ClassEntry, Rules, ShipClass, add_classes, embedded};
use crate::text::names::Register;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, LazyLock};

pub type Classes = Register<Arc<ShipClass>>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edition {
    SealedOrders,
    OpenOrders,
}

/// The parts of the rules in which the editions differ.
#[derive(Deserialize)]
struct SealedRules {
    classes: IndexMap<String, ClassEntry>,
    battle: BattleRules,
    choices: ChoiceRules,
}

impl Edition {
    /// Every voyage begins under this one.
    pub const NEWEST: Self = Self::OpenOrders;

    pub fn rules(self) -> Rules {
        match self {
            Self::SealedOrders => {
                let SealedRules { classes, battle, choices } =
                    embedded(include_str!("../../resources/voyage/sealed-rules.json"));
                Rules { classes, battle, choices, ..Rules::shipped() }
            }
            Self::OpenOrders => Rules::shipped(),
        }
    }

    /// The game's own classes.
    pub fn classes(self) -> Classes {
        static CLASSES: LazyLock<[Classes; 2]> = LazyLock::new(|| {
            [Edition::SealedOrders, Edition::OpenOrders].map(|edition| {
                let mut classes = Register::new("class");
                add_classes(&mut classes, &edition.rules().classes)
                    .expect("the shipped classes are sound");
                classes
            })
        });
        CLASSES[self as usize].clone()
    }
}
