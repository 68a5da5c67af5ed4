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
    /// The price, as a share of the ship's own cost.
    pub price: f32,
    /// The factors on a class's numbers, by their keys.
    #[serde(default, skip_serializing_if = "is_default")]
    pub times: IndexMap<String, f64>,
    /// What is then added to a class's numbers, by their keys.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plus: IndexMap<String, f64>,
    /// What her hull is then made of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub material: Option<Material>,
}

/// A class with its refits, and any material that they bring.
#[derive(Clone, Debug)]
pub struct Design {
    /// The name lists the class and its refits: `brig, copper, marines`.
    pub name: String,
    pub class: ClassEntry,
    pub materials: IndexMap<String, Material>,
}

impl Design {
    pub fn new(class: &ShipClass, fitted: &[String], known: &Refits) -> Checked<Self> {
        let find = |name: &String| names::find("refit", name, known);
        let refits = fitted.iter().map(find).collect::<Checked<Vec<_>>>()?;
        let cost = Refit::cost_with(class, refits.iter().copied());
        let mut design = Self {
            name: Self::name(&class.name, fitted),
            class: ClassEntry::from(&ShipClass { cost, ..class.clone() }),
            materials: IndexMap::new(),
        };
        for (name, refit) in fitted.iter().zip(refits) {
            design.class = refit.apply(name, &design.class)?;
            if let Some(material) = refit.material {
                design.materials.insert(name.clone(), material);
            }
        }
        Ok(design)
    }

    pub fn name(class: &str, fitted: &[String]) -> String {
        fitted.iter().fold(class.to_owned(), |name, refit| format!("{name}, {refit}"))
    }
}

impl Refit {
    /// A duel's invitation names refits by their places in this list.
    pub fn shipped() -> &'static Refits {
        static SHIPPED: LazyLock<Refits> =
            LazyLock::new(|| embedded(include_str!("../../resources/refits.json")));
        &SHIPPED
    }

    /// A ship's cost with these refits, each priced to a tenth of a point.
    pub fn cost_with<'a>(class: &ShipClass, refits: impl Iterator<Item = &'a Self>) -> f32 {
        let mut cost = class.cost;
        for refit in refits {
            cost += (class.cost * refit.price * 10.0).round() / 10.0;
        }
        cost
    }

    fn apply(&self, name: &str, class: &ClassEntry) -> Checked<ClassEntry> {
        let mut json = serde_json::to_value(class).map_err(ValidationError::new)?;
        for (key, factor) in &self.times {
            // Adding zero turns a negative zero into a plain one.
            change_number(&mut json, key, |old| old * factor + 0.0).under("times")?;
        }
        for (key, addition) in &self.plus {
            change_number(&mut json, key, |old| old + addition).under("plus")?;
        }
        if self.material.is_some() {
            json["material"] = name.into();
        }
        serde_json::from_value(json).map_err(ValidationError::new)
    }
}

/// Changes one number of a class. A count stays whole, and any other is rounded to a hundredth.
fn change_number(class: &mut Value, key: &str, change: impl Fn(f64) -> f64) -> Checked {
    let numbers = || class.as_object().into_iter().flatten().filter(|(_, value)| value.is_number());
    let Some((known_key, old)) = numbers().find(|(known, _)| names::same_key(known, key)) else {
        let cause = names::unknown("number", key, numbers().map(|(known, _)| known.as_str()));
        return Err(ValidationError::new(cause).under(key));
    };
    let new = change(old.as_f64().unwrap_or_default());
    let rounded = if old.is_u64() {
        Value::from(new.round() as u8)
    } else {
        Value::from((new * 100.0).round() / 100.0)
    };
    let known_key = known_key.clone();
    class[&known_key] = rounded;
    Ok(())
}
