//! What stands in a ship's way, and whether the fleets can get past it.

use super::compiled::Scenario;
use super::encounter::{Encounter, PartId};
use super::things::{BodyId, Joint, JointId, ShipId, Thing, Zone};
use crate::geometry::{Coast, Region, Waterways};
use crate::map::{LAND_MARGIN, Mobility};
use crate::text::ValidationError;
use crate::text::defect::{Defect, ProblemSubject};
use std::collections::BTreeSet;

impl Scenario {
    /// A warning for each ship that cannot reach any enemy, or her goal, and for each fort that no
    /// ship can reach.
    pub fn cautions(&self) -> Vec<ValidationError> {
        let waterways = Waterways::fine(&self.obstacles(), self.map.size);
        let half_beams = self.ships.iter().map(|ship| ship.class.beam / 2.0);
        let basins = waterways.basins(half_beams.fold(f32::MAX, f32::min));
        let mut cautions = Vec::new();
        for id in self.ship_ids() {
            let ship = self.ship(id);
            let from = ship.start.position;
            let enemies = || self.ships.iter().filter(|other| other.first_team != ship.first_team);
            let defect = if enemies().next().is_some()
                && !enemies().any(|enemy| basins.connect(from, enemy.start.position))
            {
                Defect::CutOffFromEnemies
            } else if let Some(zone) = self.zone_for(id)
                && !basins.connect_within(from, zone.centre, zone.radius)
            {
                Defect::CutOffFromGoal
            } else {
                continue;
            };
            let caution =
                ValidationError::from(defect).about(&ProblemSubject::Ship(ship.id.clone()));
            cautions.push(caution.under(id.0).under("ships"));
        }
        for id in self.body_ids().filter(|&id| self.is_fort_far_inland(id.into())) {
            let subject = ProblemSubject::Body(self.name_of(id.into()).to_owned());
            let caution = ValidationError::from(Defect::FortFarInland).about(&subject);
            cautions.push(caution.under(id.0).under("bodies"));
        }
        cautions
    }

    /// Whether a thing is a fort with armed enemies, all of whose guns fall short from the shore.
    fn is_fort_far_inland(&self, thing: Thing) -> bool {
        let Some(fort) = self.fort(thing) else { return false };
        let place = self.start(thing).position;
        let enemies = self.ships.iter().filter(|ship| ship.first_team != fort.team);
        let armed = enemies.map(|ship| &ship.class).filter(|class| class.battery().guns > 0);
        let reach = armed.map(|class| class.battery().range - class.length).reduce(f32::max);
        let coast = &self.land.coast;
        let inland = coast.nearest_shore(place).map(|shore| shore.distance(place));
        coast.is_land(place) && reach.zip(inland).is_some_and(|(reach, inland)| inland > reach)
    }

    /// The zone that a ship is bound for at the start.
    fn zone_for(&self, id: ShipId) -> Option<Zone> {
        let goal = self.goal?;
        if goal.is_bound_for_zone(id, self.ship(id).first_team) { goal.zone() } else { None }
    }

    /// What every ship on the map must keep clear of: land, fixed bodies and booms.
    pub fn obstacles(&self) -> Coast {
        self.obstacles_but(&BTreeSet::new())
    }

    /// Every link of each row of hinged bodies that has lost a link or a hinge.
    pub fn broken_booms(
        &self,
        gone: &BTreeSet<BodyId>,
        parted: &BTreeSet<JointId>,
    ) -> BTreeSet<Thing> {
        let is_gone = |thing: &Thing| matches!(thing, Thing::Body(id) if gone.contains(id));
        let mut unseen = Vec::new();
        for (index, joint) in self.joints.iter().enumerate() {
            let is_broken = parted.contains(&JointId(index)) || joint.things().iter().any(is_gone);
            if joint.is_hinge() && is_broken {
                unseen.extend(joint.things());
            }
        }
        let mut links = BTreeSet::new();
        while let Some(thing) = unseen.pop() {
            let is_link = is_gone(&thing) || self.mobility(thing) != Mobility::Static;
            if is_link && links.insert(thing) {
                let neighbours =
                    self.hinges().map(Joint::things).filter(|ends| ends.contains(&thing));
                unseen.extend(neighbours.flatten());
            }
        }
        links
    }

    /// The obstacles that are left without these bodies.
    pub fn obstacles_but(&self, without: &BTreeSet<Thing>) -> Coast {
        Coast::new(&self.obstacle_regions(without), self.bounds().grown(LAND_MARGIN))
    }

    /// The land, and then the fixed bodies, before they are merged.
    pub(super) fn obstacle_regions(&self, without: &BTreeSet<Thing>) -> Vec<Region> {
        let mut obstacles = self.land.coast.regions().to_vec();
        let hinged: BTreeSet<_> = self.hinges().flat_map(Joint::things).collect();
        for thing in self.body_ids().map(Thing::Body) {
            let is_fixed = self.mobility(thing) == Mobility::Static || hinged.contains(&thing);
            if !is_fixed || without.contains(&thing) {
                continue;
            }
            let pose = self.start(thing).pose();
            for (index, part) in self.build(thing).parts.iter().enumerate() {
                if !self.bars_a_ship(PartId { thing, index }) {
                    continue;
                }
                for region in part.form.regions() {
                    let on_map: Vec<_> = region.outline.iter().map(|&at| pose.to_map(at)).collect();
                    obstacles.push(Region::inside(&on_map));
                }
            }
        }
        obstacles
    }

    fn bars_a_ship(&self, part: PartId) -> bool {
        /// Asking the first few is enough to hear from every class in any ordinary fleet.
        const SHIPS_ASKED: usize = 32;
        /// A fluid with this much drag is as good as a wall.
        const IMPASSABLE_DRAG: f32 = 4.0;
        self.ship_ids().take(SHIPS_ASKED).any(|id| match self.encounter(PartId::hull(id), part) {
            Encounter::Collide => true,
            Encounter::Immerse => self.part(part).flow.drag >= IMPASSABLE_DRAG,
            _ => false,
        })
    }
}
