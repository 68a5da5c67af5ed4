//! Choosing, naming and placing the ships of a fight, in the fight's own frame.

use super::events::{Handicap, Part};
use super::fight::{FightPlan, FightSide, ShipGroup};
use super::opposition::EnemyForce;
use super::random::shuffled;
use super::state::{Vessel, Voyage, first_unused_name};
use crate::geometry::vec2;
use crate::map::ShipEntry;
use crate::rules::{Design, ShipClass};
use crate::text::{Checked, every, names};
use rand_pcg::Pcg32;
use std::sync::Arc;

/// Ships in line abreast are this many metres apart.
const SPACING: f32 = 52.0;
const MOST_IN_A_GROUP: usize = 4;
/// A class is affordable if the budget that is left covers this share of its cost.
const AFFORDABLE_SHARE: f32 = 0.75;
/// A group gets no further ship if the budget that is left is under this share of her cost.
const LEAST_SHARE: f32 = 0.45;
/// A ship that is damaged to make up a sum has at least this percentage of her hull.
const LEAST_HULL: f32 = 40.0;
/// A handicap takes at most so many per cent.
const MOST_HANDICAP: u8 = 90;

pub struct Lineup {
    /// The player's ships come first.
    pub ships: Vec<ShipEntry>,
    /// The designs of the ships that have refits or officers.
    pub designs: Vec<Design>,
    /// The id of the ship that the goal is about.
    pub named: Option<String>,
}

impl Voyage {
    pub(super) fn line_up(
        &self,
        fight: &FightPlan,
        opposition: EnemyForce<'_>,
        random: &mut Pcg32,
    ) -> Checked<Lineup> {
        let mut lineup = self.line_up_our_fleet(fight)?;
        let mut groups: Vec<_> = fight.groups.iter().map(|group| (group.clone(), None)).collect();
        if let Some(leader) = opposition.leader
            && let Some((squadron, _)) = groups.iter_mut().find(|(group, _)| group.is_squadron())
        {
            *squadron = self.led_by(leader, squadron.clone());
        }
        for (group, turn) in opposition.latecomers {
            groups.push((group, Some(turn)));
        }

        let mut usual_names = shuffled(&self.sea.names, random);
        usual_names.sort_by_key(|name| self.names_met.iter().rposition(|met| met == *name));
        let flagship_name = [&self.sea.flagship];
        for (group, arrives) in groups {
            let is_flagship = fight.is_last && group.is_named;
            let candidates = if is_flagship { &flagship_name[..] } else { &usual_names[..] };
            let mut ships = self.ships_of_group(&group, opposition.strength, random)?;
            if let Some(first) = ships.first_mut() {
                first.captain = group.captain.clone();
                lineup.designs.extend(self.put_aboard(&group.officers, first)?);
            }
            for mut ship in ships {
                ship.id = first_unused_name(candidates, |name| {
                    self.has_had_ship(name)
                        || lineup.ships.iter().any(|other| names::same(&other.id, name))
                });
                ship.arrives = arrives.map(|turn| turn.min(fight.turn_limit));
                if group.side == FightSide::Enemy {
                    self.apply_handicaps(&mut ship, FightSide::Enemy, is_flagship);
                }
                if group.is_named && lineup.named.is_none() {
                    lineup.named = Some(ship.id.clone());
                }
                lineup.ships.push(ship);
            }
        }
        Ok(lineup)
    }

    fn line_up_our_fleet(&self, fight: &FightPlan) -> Checked<Lineup> {
        let mut ships = Vec::new();
        let mut designs = Vec::new();
        for vessel in &self.fleet {
            let mut ship = entry_of(vessel);
            if !vessel.refits.is_empty() || !vessel.officers.is_empty() {
                let design = self.design(vessel)?;
                ship.class = design.name.clone();
                designs.push(design);
            }
            self.apply_handicaps(&mut ship, FightSide::Ours, false);
            ships.push(ship);
        }
        let group =
            ShipGroup { side: FightSide::Ours, heading: fight.heading, ..ShipGroup::default() };
        Ok(Lineup { ships: place_abreast(ships, &group), designs, named: None })
    }

    /// Gives a ship the design that her officers make, if she has any.
    fn put_aboard(&self, officers: &[String], ship: &mut ShipEntry) -> Checked<Option<Design>> {
        if officers.is_empty() {
            return Ok(None);
        }
        let plain = Vessel::new(String::new(), &ship.class, String::new());
        let design = self.design(&Vessel { officers: officers.to_vec(), ..plain })?;
        ship.class = design.name.clone();
        Ok(Some(design))
    }

    fn apply_handicaps(&self, ship: &mut ShipEntry, side: FightSide, is_flagship: bool) {
        for &handicap in &self.handicaps {
            let (part, percent) = match handicap {
                Handicap::Ours(part, percent) if side == FightSide::Ours => (part, percent),
                Handicap::Theirs(part, percent) if side == FightSide::Enemy => (part, percent),
                Handicap::Flagship(percent) if is_flagship => (Part::Hull, percent),
                _ => continue,
            };
            let left = match part {
                Part::Hull => &mut ship.hull,
                Part::Rigging => &mut ship.rigging,
                Part::Crew => &mut ship.crew,
            };
            let percent = f32::from(percent.min(MOST_HANDICAP));
            let before = left.unwrap_or(100.0);
            *left = if_damaged(before - (before * percent / 100.0).floor());
        }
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
        if group.captain.is_some() {
            // The captain takes the first ship, so that is the strongest.
            let cost = |ship: &ShipEntry| self.class(&ship.class).map_or(0.0, |class| class.cost);
            ships.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
        }
        for ship in &mut ships {
            ship.rigging = group.rigging;
            ship.crew = group.crew;
        }
        Ok(place_abreast(ships, group))
    }

    pub(super) fn heavy_class(&self) -> Checked<Option<Arc<ShipClass>>> {
        self.tables.numbers.heavy_class.as_ref().map(|name| self.class(name)).transpose()
    }

    /// Chooses ships that cost about `budget` together. The last may be damaged, to make up the sum.
    fn ships_costing(&self, mut budget: f32, random: &mut Pcg32) -> Checked<Vec<ShipEntry>> {
        let classes = every(self.sea.ships.iter().map(|name| self.class(name)))?;
        let heavy = self.heavy_class()?;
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
            let mut class = affordable.first().copied().unwrap_or(cheapest);
            if let Some(heavy) = &heavy
                && class.cost < least_cost
                && AFFORDABLE_SHARE * heavy.cost <= budget
            {
                class = heavy;
            }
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
        class: ship.class.clone(),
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
