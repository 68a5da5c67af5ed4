//! What a map's entries can refer to by name: the rules' definitions, then the map's own.

use super::class::{ShipClass, add_classes};
use super::colliders::GroupTable;
use super::diagnostic::ValidationError;
use super::map::MapFile;
use super::material::{Material, add_materials};
use super::names::Register;
use super::rules::{Rules, Sailing};
use std::sync::Arc;

pub struct Definitions {
    pub classes: Register<Arc<ShipClass>>,
    pub materials: Register<Material>,
    pub groups: GroupTable,
    pub sailing: Sailing,
}

impl Definitions {
    pub fn new(rules: &Rules, map: &MapFile) -> Result<Self, ValidationError> {
        let mut definitions = Self::of(rules).map_err(|error| error.of("the rules"))?;
        add_materials(&mut definitions.materials, &map.materials)?;
        add_classes(&mut definitions.classes, &map.classes)?;
        Ok(definitions)
    }

    fn of(rules: &Rules) -> Result<Self, ValidationError> {
        rules.sailing.check()?;
        rules.battle.check()?;
        let (mut classes, mut materials) = (Register::new("class"), Register::new("material"));
        add_materials(&mut materials, &rules.materials)?;
        add_classes(&mut classes, &rules.classes)?;
        Ok(Self {
            classes,
            materials,
            groups: GroupTable::new(&rules.colliders)?,
            sailing: rules.sailing.clone(),
        })
    }
}
