//! The captains' numbers, from `resources/captains.json`, which says what each means.

use super::habit::Habit;
use super::level::Level;
use crate::rules::embedded;
use serde::Deserialize;
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub static TUNING: LazyLock<Tuning> =
    LazyLock::new(|| embedded(include_str!("../../resources/captains.json")));

/// How a captain stands to the secrecy of orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// Her orders are sealed, and so are some of the enemy's.
    Guessing,
    /// She fixes her own orders two turns ahead.
    Open,
    /// Her orders are sealed, and all the enemy's are open.
    Reading,
}

impl Stance {
    pub fn weights(self) -> &'static Weights {
        static GUESSING: LazyLock<Weights> = LazyLock::new(|| TUNING.weights_with(&Map::new()));
        static OPEN: LazyLock<Weights> = LazyLock::new(|| TUNING.weights_with(&TUNING.open));
        static READING: LazyLock<Weights> = LazyLock::new(|| TUNING.weights_with(&TUNING.reading));
        match self {
            Self::Guessing => &GUESSING,
            Self::Open => &OPEN,
            Self::Reading => &READING,
        }
    }
}

#[derive(Deserialize)]
pub struct Tuning {
    weights: Map<String, Value>,
    /// These replace some of the weights, for a captain with that stance.
    open: Map<String, Value>,
    reading: Map<String, Value>,
    pub named: Named,
    pub sight: Sight,
    pub learning: Learning,
    pub habits: BTreeMap<Habit, f32>,
    easy: LevelTuning,
    normal: LevelTuning,
    hard: LevelTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    pub caution: f32,
    pub pessimism: f32,
    pub hurt: f32,
    pub kill: f32,
    pub prize: f32,
    pub rigging: f32,
    pub crew: f32,
    pub fort: f32,
    pub key_ship: f32,
    pub victory: f32,
    pub grounding: f32,
    pub fouling: f32,
    pub pickup: f32,
    pub anchor: f32,
    pub keg: f32,
    pub keg_afloat: f32,
    pub trouble: f32,
    pub promise: f32,
    pub menace: f32,
    pub boarding: f32,
    pub crowding: f32,
    pub patience: f32,
    pub closing: f32,
    pub errand: f32,
    pub in_zone: f32,
    pub way: f32,
    pub idling: f32,
    pub fighting_range: f32,
    pub stand_off: f32,
    pub exposure: f32,
    pub surrounding: f32,
    pub under_the_mortar: f32,
    pub impatience: f32,
    pub shore: [f32; 4],
}

/// The numbers of named captains' tactics.
#[derive(Deserialize)]
pub struct Named {
    pub hunt: f32,
    pub charge_within: f32,
    pub astern: f32,
    pub raking_room: f32,
    pub raking_range: f32,
    pub hunting_range: f32,
    pub long_range: f32,
    pub crowded: f32,
}

#[derive(Deserialize)]
pub struct Sight {
    pub enemies: usize,
    pub wrecks: usize,
}

#[derive(Deserialize)]
pub struct Learning {
    pub tolerance: f32,
    pub surprise: f32,
    pub fading: f32,
}

/// What a level spends its simulations on.
#[derive(Clone, Deserialize)]
pub struct LevelTuning {
    pub turns: Vec<[f32; 2]>,
    /// Guesses at the enemy's orders that each plan is tried against.
    pub replies: usize,
    /// With open orders, she also tries each plan against enemies who turn by each of these degrees.
    pub swerves: Vec<f32>,
    /// Past turns from which she learns. With none, she expects everyone to hold course.
    pub memory: usize,
    pub reads_the_ring: bool,
    /// Each ship's best courses that are tried again with each order beyond the helm.
    pub variations: usize,
    /// Each ship's next best plans that are tried again among her consorts' best.
    pub second_thoughts: usize,
    /// She has so many more variations and second thoughts where both sides' orders are sealed.
    pub more_if_sealed: usize,
    /// Rounds in which she improves the whole fleet's plan, if she can read the enemy's orders.
    pub teamwork: usize,
    /// The most by which she misjudges a plan, for each unit of her ship's cost. It also mixes
    /// plans that are nearly as good as each other.
    pub error: f32,
    /// The chance that she leaves a ship on her course without a thought.
    pub lapses: f64,
}

impl LevelTuning {
    pub fn in_stance(&self, stance: Stance) -> Self {
        let more = if stance == Stance::Guessing { self.more_if_sealed } else { 0 };
        Self {
            variations: self.variations + more,
            second_thoughts: self.second_thoughts + more,
            ..self.clone()
        }
    }
}

impl Tuning {
    fn weights_with(&self, changes: &Map<String, Value>) -> Weights {
        let mut weights = self.weights.clone();
        weights.extend(changes.clone());
        serde_json::from_value(weights.into()).expect("the shipped weights are valid")
    }

    pub fn of_level(&self, level: Level) -> &LevelTuning {
        match level {
            Level::Easy => &self.easy,
            Level::Normal => &self.normal,
            Level::Hard => &self.hard,
        }
    }
}
