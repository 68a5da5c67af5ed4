//! What things are made of.

use crate::text::defect::ProblemSubject;
use crate::text::limits::within;
use crate::text::names::Register;
use crate::text::{Check, Checked, Problems};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Material {
    /// Kilograms for each square metre of shape, as seen from above.
    pub density: f32,
    /// 0 slides freely; 1 grips as hard as it is pressed.
    pub friction: f32,
    /// The share of the closing speed that a bounce gives back.
    pub elasticity: f32,
    #[serde(default, alias = "color")]
    #[cfg_attr(test, schemars(with = "String"))]
    pub colour: Colour,
}

/// Red, green and blue, written as `"#a9794a"`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl Default for Colour {
    fn default() -> Self {
        Self([0x9a, 0x8f, 0x80])
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.trim().trim_start_matches('#');
        match u32::from_str_radix(digits, 16) {
            Ok(number) if digits.len() == 6 => {
                let [_, rgb @ ..] = number.to_be_bytes();
                Ok(Self(rgb))
            }
            _ => Err("expected a colour such as \"#a9794a\""),
        }
    }
}

/// Checks `entries` and adds them to `materials`, replacing any of the same name.
pub fn add_materials(
    materials: &mut Register<Material>,
    entries: &IndexMap<String, Material>,
) -> Checked {
    let mut problems = Problems::default();
    for (name, material) in entries {
        let check = within("density", material.density, 0.001..=1e6)
            .also(within("friction", material.friction, 0.0..=10.0))
            .also(within("elasticity", material.elasticity, 0.0..=1.0));
        materials.insert(name, check.is_ok().then_some(*material));
        problems.note(check.about(&ProblemSubject::Material(name.clone())).under(name));
    }
    problems.finish().under("materials")
}
