//! Choosing, naming and placing the ships of a fight, in the fight's own frame.

use super::fight::{FightPlan, FightSide, ShipGroup};
use super::random::shuffled;
use super::state::{Vessel, Voyage, first_unused_name};
use crate::geometry::vec2;
use crate::map::ShipEntry;
use crate::text::{Checked, every, names};
use rand_pcg::Pcg32;

/// Ships in line abreast are this many metres apart.
const SPACING: f32 = 52.0;
const MOST_IN_A_GROUP: usize = 4;
/// A class is affordable if the budget that is left covers this share of its cost.
const AFFORDABLE_SHARE: f32 = 0.75;
/// A group gets no further ship if the budget that is left is under this share of her cost.
const LEAST_SHARE: f32 = 0.45;
/// A ship that is damaged to make up a sum has at least this percentage of her hull.
const LEAST_HULL: f32 = 40.0;

pub struct Lineup {
    /// The player's ships come first.
    pub ships: Vec<ShipEntry>,
    /// The id of the ship that the goal is about.
    pub named: Option<String>,
}

impl Voyage {
    /// `strength` is what the enemy's ships cost together in an even action.
    pub(super) fn line_up(
        &self,
        fight: &FightPlan,
        strength: f32,
        random: &mut Pcg32,
    ) -> Checked<Lineup> {
        let our_group =
            ShipGroup { side: FightSide::Ours, heading: fight.heading, ..ShipGroup::default() };
        let mut ships = place_abreast(self.fleet.iter().map(entry_of).collect(), &our_group);
        let mut named = None;
        let usual_names = shuffled(&self.sea.names, random);
        let flagship_name = [&self.sea.flagship];
        for group in &fight.groups {
            let is_flagship = fight.is_last && group.is_named;
            let candidates = if is_flagship { &flagship_name[..] } else { &usual_names[..] };
            for mut ship in self.ships_of_group(group, strength, random)? {
                ship.id = first_unused_name(candidates, |name| {
                    self.has_had_ship(name)
                        || ships.iter().any(|other| names::same(&other.id, name))
                });
                if group.is_named && named.is_none() {
                    named = Some(ship.id.clone());
                }
                ships.push(ship);
            }
        }
        Ok(Lineup { ships, named })
    }

    /// The ships are in their places, but have no names yet.
    fn ships_of_group(
        &self,
        group: &ShipGroup,
        strength: f32,
        random: &mut Pcg32,
    ) -> Checked<Vec<ShipEntry>> {
        let mut ships = match &group.class {
            Some(class) => {
                vec![ShipEntry { class: class.clone(), hull: group.hull, ..ShipEntry::default() }]
            }
            None => self.ships_costing(group.share * strength, random)?,
        };
        for ship in &mut ships {
            ship.rigging = group.rigging;
            ship.crew = group.crew;
        }
        Ok(place_abreast(ships, group))
    }

    /// Chooses ships that cost about `budget` together. The last may be damaged, to make up the sum.
    fn ships_costing(&self, mut budget: f32, random: &mut Pcg32) -> Checked<Vec<ShipEntry>> {
        let classes = every(self.sea.ships.iter().map(|name| self.class(name)))?;
        let mut ships = Vec::new();
        let Some(cheapest) = classes.iter().min_by(|a, b| a.cost.total_cmp(&b.cost)) else {
            return Ok(ships);
        };
        while ships.len() < MOST_IN_A_GROUP {
            // Small craft are passed over where too few could be sent to make up the strength.
            let least_cost = budget / (MOST_IN_A_GROUP - ships.len()) as f32;
            let mut affordable = shuffled(&classes, random);
            affordable.retain(|class| class.cost * AFFORDABLE_SHARE <= budget);
            affordable.sort_by_key(|class| class.cost < least_cost);
            let class = affordable.first().copied().unwrap_or(cheapest);
            if budget < LEAST_SHARE * class.cost && !ships.is_empty() {
                break;
            }
            let hull = if_damaged((100.0 * budget / class.cost).round().max(LEAST_HULL));
            ships.push(ShipEntry { class: class.name.clone(), hull, ..ShipEntry::default() });
            budget -= class.cost;
        }
        Ok(ships)
    }
}

fn entry_of(ship: &Vessel) -> ShipEntry {
    ShipEntry {
        id: ship.name.clone(),
        class: ship.design_name(),
        hull: if_damaged(ship.hull.into()),
        rigging: if_damaged(ship.rigging.into()),
        crew: if_damaged(ship.crew.into()),
        ..ShipEntry::default()
    }
}

/// A map gives a percentage only for what is damaged.
fn if_damaged(percent: f32) -> Option<f32> {
    (percent < 100.0).then_some(percent)
}

fn place_abreast(mut ships: Vec<ShipEntry>, group: &ShipGroup) -> Vec<ShipEntry> {
    // A direction has -y ahead and x to starboard, but a fight's frame has x ahead and y to starboard.
    let direction = group.heading.direction();
    let starboard = vec2(-direction.x, -direction.y);
    let middle = (ships.len() as f32 - 1.0) / 2.0;
    for (index, ship) in ships.iter_mut().enumerate() {
        ship.position = group.at + starboard * SPACING * (index as f32 - middle);
        ship.team = group.side.team();
        ship.heading = group.heading;
        ship.under_way = !group.is_moored;
    }
    ships
}
