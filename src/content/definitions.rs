//! What a map's entries can refer to by name: the rules' definitions, then the map's own.

use super::class::add_classes;
use super::colliders::GroupTable;
use super::material::add_materials;
use super::names::Register;
use super::{Fault, MapFile, Material, Rules, Sailing, ShipClass};
use std::sync::Arc;

pub struct Definitions {
    pub classes: Register<Arc<ShipClass>>,
    pub materials: Register<Material>,
    pub groups: GroupTable,
    pub sailing: Sailing,
}

impl Definitions {
    pub fn new(rules: &Rules, map: &MapFile) -> Result<Self, Fault> {
        let mut definitions = Self::of(rules).map_err(|fault| fault.of("the rules"))?;
        add_materials(&mut definitions.materials, &map.materials)?;
        add_classes(&mut definitions.classes, &map.classes)?;
        Ok(definitions)
    }

    fn of(rules: &Rules) -> Result<Self, Fault> {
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
