//! Refits, and the classes that they make.

use super::class::{ClassEntry, ShipClass};
use super::material::Material;
use super::numbers::embedded;
use crate::text::json::is_default;
use crate::text::{Check, Checked, ValidationError, names};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::LazyLock;

pub type Refits = IndexMap<String, Refit>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refit {
    pub about: String,
    /// As a share of the ship's own.
    pub price: f32,
    /// By the keys of a class.
    #[serde(default, skip_serializing_if = "is_default")]
    pub times: IndexMap<String, f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plus: IndexMap<String, f64>,
    /// What her hull is then made of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub material: Option<Material>,
}

/// A class with its refits, and any material that they bring.
#[derive(Clone, Debug)]
pub struct Design {
    /// `brig, copper, marines`.
    pub name: String,
    pub class: ClassEntry,
    pub materials: IndexMap<String, Material>,
}

impl Design {
    pub fn new(class: &ShipClass, fitted: &[String], known: &Refits) -> Checked<Self> {
        let find = |name: &String| {
            let unknown = || names::unknown("refit", name, known.keys().map(|known| &**known));
            known.get(name).ok_or_else(|| ValidationError::new(unknown()))
        };
        let refits = fitted.iter().map(find).collect::<Checked<Vec<_>>>()?;
        let cost = Refit::cost_with(class, refits.iter().copied());
        let mut design = Self {
            name: Self::name(&class.name, fitted),
            class: ClassEntry::from(&ShipClass { cost, ..class.clone() }),
            materials: IndexMap::new(),
        };
        for (name, refit) in fitted.iter().zip(refits) {
            design.class = refit.apply(name, &design.class)?;
            design.materials.extend(refit.material.map(|material| (name.clone(), material)));
        }
        Ok(design)
    }

    pub fn name(class: &str, fitted: &[String]) -> String {
        fitted.iter().fold(class.to_owned(), |name, refit| format!("{name}, {refit}"))
    }
}

impl Refit {
    /// A duel's invitation names them by their places in this list.
    pub fn shipped() -> &'static Refits {
        static SHIPPED: LazyLock<Refits> =
            LazyLock::new(|| embedded(include_str!("../../resources/refits.json")));
        &SHIPPED
    }

    /// To a tenth of a point.
    pub fn cost_with<'a>(class: &ShipClass, refits: impl Iterator<Item = &'a Self>) -> f32 {
        refits
            .fold(class.cost, |cost, refit| cost + (class.cost * refit.price * 10.0).round() / 10.0)
    }

    fn apply(&self, name: &str, class: &ClassEntry) -> Checked<ClassEntry> {
        let mut json = serde_json::to_value(class).map_err(ValidationError::new)?;
        let times = self.times.iter().map(|(key, &by)| ("times", key, by, 0.0));
        for (list, key, times, plus) in
            times.chain(self.plus.iter().map(|(key, &more)| ("plus", key, 1.0, more)))
        {
            let numbers =
                || json.as_object().into_iter().flatten().filter(|(_, value)| value.is_number());
            let found = numbers().find(|(known, _)| names::same_key(known, key));
            let unknown = || {
                ValidationError::new(names::unknown(
                    "number",
                    key,
                    numbers().map(|(known, _)| &**known),
                ))
            };
            let (known, old) = found.ok_or_else(unknown).under(key).under(list)?;
            let (known, new) = (known.clone(), old.as_f64().unwrap_or_default() * times + plus);
            json[&known] = if old.is_u64() {
                Value::from(new.round() as u8)
            } else {
                Value::from((new * 100.0).round() / 100.0)
            };
        }
        if self.material.is_some() {
            json["material"] = name.into();
        }
        serde_json::from_value(json).map_err(ValidationError::new)
    }
}
