//! All that a voyage is made from. A sea's file may leave out its fights, refits and terms.

use super::fight::Fight;
use crate::ai::Level;
use crate::map::{BodyEntry, Weather};
use crate::rules::{ClassEntry, Design, Refit, Refits, Rules, ShipClass, add_classes, embedded};
use crate::text::json::Format;
use crate::text::limits::{self, within};
use crate::text::names::Register;
use crate::text::{Check, Checked, ensure, every};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, LazyLock};

macro_rules! shipped {
    ($name:literal) => {
        include_str!(concat!("../../resources/voyage/", $name, ".json"))
    };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sea {
    #[serde(default = "newest_format")]
    format: u32,
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// Towns of the atlas. Each stage's lie in a row across the route, in the same order.
    pub home: String,
    pub stages: Vec<Vec<String>>,
    /// Each battle has one of these.
    pub winds: Vec<Weather>,
    /// The classes that the enemy has and the yards build. One that is listed twice is twice as common.
    pub ships: Vec<String>,
    /// For the enemy's ships.
    pub names: Vec<String>,
    pub flagship: String,
    #[serde(default)]
    pub hazards: Vec<Hazard>,
    #[serde(default = "shipped_fights")]
    pub fights: IndexMap<String, Fight>,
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

/// `resources/voyage/terms.json` explains each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub first_ships: Vec<String>,
    pub first_purse: u32,
    pub most_ships: usize,
    pub most_refits: usize,
    pub our_names: Vec<String>,
    pub prices: Prices,
    pub enemy: [f32; 2],
    pub reward: [f32; 2],
    pub retreat: f32,
    pub dangers: [Stakes; 3],
    pub difficulties: [Difficulty; 3],
    pub classes: IndexMap<String, ClassEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prices {
    pub ship: f32,
    pub sale: f32,
    pub repair: f32,
    pub crew: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stakes {
    pub enemy: f32,
    pub reward: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difficulty {
    pub enemy: f32,
    pub captains: [Level; 2],
}

pub type Classes = Register<Arc<ShipClass>>;

impl Sea {
    pub const FORMAT: Format = Format { noun: "sea", migrations: &[] };
    /// Each by the name that the command line knows it by.
    pub const SHIPPED: [(&str, &str); 3] = [
        ("caribbean", shipped!("caribbean")),
        ("north", shipped!("north")),
        ("middle-sea", shipped!("middle-sea")),
    ];

    #[cfg(any(test, feature = "internals"))]
    pub fn shipped() -> [Self; 3] {
        Self::SHIPPED.map(|(_, text)| embedded(text))
    }

    /// The game's classes and its own.
    pub fn classes(&self) -> Checked<Classes> {
        static USUAL: LazyLock<Classes> = LazyLock::new(|| {
            let mut classes = Register::new("class");
            add_classes(&mut classes, &Rules::shipped().classes)
                .expect("the shipped classes are sound");
            classes
        });
        let mut classes = USUAL.clone();
        add_classes(&mut classes, &self.terms.classes).under("terms")?;
        Ok(classes)
    }

    /// The places in `fights` of those that a stage may have.
    pub fn fights_for(&self, stage: usize) -> impl Iterator<Item = usize> {
        let is_last = stage + 1 == self.stages.len();
        (0..self.fights.len()).filter(move |&kind| {
            let fight = &self.fights[kind];
            fight.is_last == is_last && (is_last || fight.from_stage <= stage + 1)
        })
    }

    /// All but its towns, which a voyage that has begun no longer needs.
    pub fn check(&self) -> Checked {
        let (classes, terms) = (self.classes()?, &self.terms);
        let class = |name: &str| classes.find(name).map(drop);
        let list = |key: &str, names: &[String]| {
            let each = names.iter().enumerate().map(|(index, name)| class(name).under(index));
            every(each).map(drop).also(some(names.len(), 32, key)).under(key)
        };
        let fights = self
            .fights
            .iter()
            .map(|(name, fight)| fight.check(class).of(format!("\"{name}\"")).under(name));
        let has_fight = |is_last| {
            self.fights
                .values()
                .any(|fight| fight.is_last == is_last && (is_last || fight.from_stage <= 1))
        };
        ensure!(
            has_fight(true) && has_fight(false),
            "it needs a fight with \"is_last\": true, and one for the first stage"
        );
        let sloop = classes.find("sloop")?;
        let refits = self.refits.iter().map(|(name, refit)| {
            Design::new(sloop, std::slice::from_ref(name), &self.refits)
                .also(within("price", refit.price, 0.0..=5.0))
                .under(name)
        });
        let stages = self
            .stages
            .iter()
            .enumerate()
            .map(|(index, towns)| some(towns.len(), 4, "towns").under(index));
        let winds = self.winds.iter().enumerate().map(|(index, wind)| wind.check().under(index));
        let scales = terms
            .dangers
            .iter()
            .map(|danger| danger.enemy)
            .chain(terms.difficulties.iter().map(|level| level.enemy));
        let Prices { ship, sale, repair, crew } = terms.prices;
        let prices = [("ship", ship), ("sale", sale), ("repair", repair), ("crew", crew)];
        let numbers = (list("first_ships", &terms.first_ships))
            .also(some(terms.our_names.len(), 1000, "names").under("our_names"))
            .also(within(
                "most_ships",
                terms.most_ships as f32,
                terms.first_ships.len() as f32..=8.0,
            ))
            .also(
                every(prices.map(|(key, price)| within(key, price, 0.0..=10_000.0)))
                    .under("prices"),
            )
            .also(every(terms.reward.map(|money| within("reward", money, 0.0..=100_000.0))))
            .also(
                every(terms.dangers.map(|it| within("reward", it.reward, 0.0..=100.0)))
                    .under("dangers"),
            )
            .also(within("retreat", terms.retreat, 0.0..=1.0))
            .also(every(terms.enemy.map(|cost| within("enemy", cost, 1.0..=100.0))))
            .also(every(scales.map(|times| within("enemy", times, 0.1..=5.0))));
        (list("ships", &self.ships))
            .also(some(self.names.len(), 1000, "names").under("names"))
            .also(every(winds).also(some(self.winds.len(), 100, "winds")).under("winds"))
            .also(every(stages).also(some(self.stages.len(), 30, "stages")).under("stages"))
            .also(every(fights).under("fights"))
            .also(every(refits).under("refits"))
            .also(numbers.under("terms"))
    }
}

fn some(count: usize, most: usize, what: &str) -> Checked {
    ensure!(count > 0, "the list of {what} is empty");
    limits::at_most(count, most, what)
}

fn newest_format() -> u32 {
    Sea::FORMAT.version()
}

fn shipped_fights() -> IndexMap<String, Fight> {
    embedded(shipped!("fights"))
}

fn shipped_refits() -> Refits {
    Refit::shipped().clone()
}

fn shipped_terms() -> Terms {
    embedded(shipped!("terms"))
}
