//! What a map's entries can refer to by name: the rules' definitions, then the map's own.

use crate::map::MapFile;
use crate::rules::colliders::GroupTable;
use crate::rules::{Material, Rules, Sailing, ShipClass, add_classes, add_materials};
use crate::text::defect::{NameKind, ProblemSubject};
use crate::text::names::Register;
use crate::text::{Check, Checked, Problems};
use std::sync::Arc;

pub struct Definitions {
    pub classes: Register<Arc<ShipClass>>,
    pub materials: Register<Material>,
    pub groups: GroupTable,
    pub sailing: Sailing,
}

impl Definitions {
    pub fn new(rules: &Rules, map: &MapFile, problems: &mut Problems) -> Checked<Self> {
        let mut definitions = Self::of(rules).about(&ProblemSubject::Rules)?;
        problems.note(add_materials(&mut definitions.materials, &map.materials));
        problems.note(add_classes(&mut definitions.classes, &map.classes));
        Ok(definitions)
    }

    fn of(rules: &Rules) -> Checked<Self> {
        rules.sailing.check()?;
        rules.battle.check()?;
        rules.choices.check()?;
        let mut classes = Register::of(NameKind::Class);
        let mut materials = Register::of(NameKind::Material);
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
