//! What things are made of.

use super::Fault;
use super::limits::within;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    /// Kilograms for each square metre of shape, as seen from above.
    pub density: f32,
    /// 0 slides freely; 1 grips as hard as it is pressed.
    pub friction: f32,
    /// The share of the closing speed that a bounce gives back.
    pub elasticity: f32,
}

impl Material {
    pub fn check(&self) -> Result<(), Fault> {
        within("density", self.density, 0.01..=1e6)?;
        within("friction", self.friction, 0.0..=10.0)?;
        within("elasticity", self.elasticity, 0.0..=1.0)
    }
}
