//! What stands in a ship's way, and whether the fleets can get past it.

use super::compiled::Scenario;
use super::encounter::{Encounter, PartId};
use super::things::{BodyId, Goal, JointId, ShipId, Thing};
use crate::geometry::{Coast, Region, Waterways};
use crate::map::Mobility;
use crate::text::ValidationError;
use std::collections::BTreeSet;

impl Scenario {
    /// Fleets that cannot reach each other, or their goal.
    pub fn cautions(&self) -> Vec<ValidationError> {
        let waterways = Waterways::fine(&self.obstacles(), self.map.size);
        let basins = waterways
            .basins(self.ships.iter().map(|ship| ship.class.beam / 2.0).fold(f32::MAX, f32::min));
        let caution = |id: ShipId| {
            let (ship, from) = (self.ship(id), self.ship(id).start.position);
            let mut enemies =
                self.ships.iter().filter(|other| other.first_team != ship.first_team).peekable();
            let cause = if enemies.peek().is_some()
                && !enemies.any(|enemy| basins.connect(from, enemy.start.position))
            {
                "any enemy"
            } else {
                let is_hers = |goal: &Goal| goal.is_bound_for_zone(id, ship.first_team);
                self.goal
                    .filter(is_hers)?
                    .zone()
                    .filter(|zone| !basins.connect_within(from, zone.centre, zone.radius))?;
                "the goal"
            };
            let cause = format!("ship \"{}\" cannot reach {cause} by water", ship.id);
            Some(ValidationError::new(cause).under(id.0).under("ships"))
        };
        self.ship_ids().filter_map(caution).collect()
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
        let hinges = || self.joints.iter().enumerate().filter(|(_, joint)| joint.rope.is_none());
        let is_gone = |thing: &Thing| matches!(thing, Thing::Body(id) if gone.contains(id));
        let broken = hinges().filter(|(index, joint)| {
            parted.contains(&JointId(*index)) || joint.things().iter().any(is_gone)
        });
        let (mut unseen, mut links): (Vec<_>, _) =
            (broken.flat_map(|(_, joint)| joint.things()).collect(), BTreeSet::new());
        while let Some(link) = unseen.pop() {
            if (is_gone(&link) || self.mobility(link) != Mobility::Static) && links.insert(link) {
                unseen.extend(
                    hinges()
                        .map(|(_, joint)| joint.things())
                        .filter(|ends| ends.contains(&link))
                        .flatten(),
                );
            }
        }
        links
    }

    pub fn obstacles_but(&self, without: &BTreeSet<Thing>) -> Coast {
        Coast::new(&self.obstacle_regions(without), self.bounds().grown(10.0))
    }

    /// The land, and then the fixed bodies, before they are merged.
    pub(super) fn obstacle_regions(&self, without: &BTreeSet<Thing>) -> Vec<Region> {
        let mut obstacles = self.land.coast.regions().to_vec();
        let hinged = self.joints.iter().filter(|joint| joint.rope.is_none());
        let hinged: BTreeSet<_> = hinged.flat_map(|joint| joint.things()).collect();
        let fixed =
            |&body: &Thing| self.mobility(body) == Mobility::Static || hinged.contains(&body);
        for thing in
            self.body_ids().map(Thing::Body).filter(fixed).filter(|body| !without.contains(body))
        {
            let pose = self.start(thing).pose();
            let parts = (0..self.build(thing).parts.len()).map(|index| PartId { thing, index });
            let regions = parts
                .filter(|&part| self.bars_a_ship(part))
                .flat_map(|part| self.part(part).form.regions());
            obstacles.extend(regions.map(|region| {
                Region::inside(
                    &region.outline.iter().map(|&at| pose.to_map(at)).collect::<Vec<_>>(),
                )
            }));
        }
        obstacles
    }

    fn bars_a_ship(&self, part: PartId) -> bool {
        /// Asking the first few is enough to hear from every class in any ordinary fleet.
        const ASKED: usize = 32;
        /// A fluid with this much drag is as good as a wall.
        const MIRE: f32 = 4.0;
        self.ship_ids().take(ASKED).any(|id| {
            match self.encounter(PartId { thing: id.into(), index: 0 }, part) {
                Encounter::Collide => true,
                Encounter::Immerse => self.part(part).flow.drag >= MIRE,
                _ => false,
            }
        })
    }
}
