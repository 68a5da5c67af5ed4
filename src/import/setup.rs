//! What players choose before a battle: its wind and its fleets.

use crate::geometry::Heading;
use crate::map::{MapFile, Shift, Weather};
use crate::scenario::{Scenario, TeamId, compile};
use crate::text::{Checked, ensure};
use serde::{Deserialize, Serialize};

/// The default leaves a map as it is. Its fields' order is part of a duel's invitation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// Eighths of the compass from north, for a wind other than the map's.
    pub wind_from: Option<u8>,
    pub breeze: Breeze,
    /// How many ships the first two teams have of each of [`Scenario::ship_classes`]. An empty list
    /// is the map's own fleet.
    pub fleets: [Vec<u8>; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Breeze {
    #[default]
    Charted,
    Light,
    Fresh,
    Strong,
    /// It veers an eighth of the compass every few turns.
    Shifting,
}

impl Breeze {
    pub const ALL: [Self; 5] =
        [Self::Charted, Self::Light, Self::Fresh, Self::Strong, Self::Shifting];
}

impl Setup {
    /// Ships a side.
    pub const MOST: usize = 8;
    /// What each fleet may cost, until the player says otherwise.
    pub const USUAL_BUDGET: u16 = 16;

    /// The map with these choices, unless they change nothing.
    pub fn apply(&self, scenario: &Scenario) -> Checked<Option<Scenario>> {
        let (wind, mut changed) = (self.weather(&scenario.map.wind), None);
        if wind != scenario.map.wind {
            changed = Some(compile(
                MapFile { wind, mission: None, ..scenario.map.clone() },
                scenario.rules.clone(),
            )?);
        }
        for (team, counts) in
            scenario.fleets().zip(&self.fleets).filter(|(_, counts)| !counts.is_empty())
        {
            let ships = scenario
                .ship_classes()
                .zip(counts)
                .flat_map(|(class, &count)| std::iter::repeat_n(&*class.name, count.into()));
            let ships: Vec<_> = ships.collect();
            let most = Self::MOST.max(scenario.first_fleet(team).count());
            ensure!((1..=most).contains(&ships.len()), "a fleet must have from 1 to {most} ships");
            changed = Some(changed.as_ref().unwrap_or(scenario).refitted(team, &ships)?);
        }
        Ok(changed)
    }

    /// How many ships of each class the map gives a team.
    pub fn charted_fleet(team: TeamId, scenario: &Scenario) -> Vec<u8> {
        let count = |name: &str| {
            scenario.first_fleet(team).filter(|&id| scenario.ship(id).class.name == name).count()
        };
        scenario
            .ship_classes()
            .map(|class| u8::try_from(count(&class.name)).unwrap_or(u8::MAX))
            .collect()
    }

    /// The map's own shifts turn with its wind.
    pub fn weather(&self, charted: &Weather) -> Weather {
        /// Turns from one shift to the next, and how many there are.
        const EVERY: u8 = 4;
        const SHIFTS: u8 = 12;
        let from = self
            .wind_from
            .map_or(charted.from, |point| Heading::from_degrees(45.0 * f32::from(point)));
        let steady = |speed| Weather { from, speed, shifts: Vec::new() };
        let turned = |shift: &Shift| Shift {
            from: shift.from.map(|old| old.turned(from.degrees() - charted.from.degrees())),
            ..*shift
        };
        let veer = |step: u8| Shift {
            turn: (1 + EVERY * step).into(),
            from: Some(from.turned(45.0 * f32::from(step))),
            speed: None,
        };
        match self.breeze {
            Breeze::Charted => Weather {
                shifts: charted.shifts.iter().map(turned).collect(),
                ..steady(charted.speed)
            },
            Breeze::Light => steady(5.0),
            Breeze::Fresh => steady(8.0),
            Breeze::Strong => steady(12.0),
            Breeze::Shifting => Weather { shifts: (1..=SHIFTS).map(veer).collect(), ..steady(8.0) },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::Shelf;
    use crate::scenes::shipped;

    #[test]
    fn the_default_changes_no_map() {
        for (name, _) in Shelf::Skirmishes.maps() {
            assert!(Setup::default().apply(shipped(name).scenario()).unwrap().is_none(), "{name}");
        }
    }

    #[test]
    fn it_sets_the_wind_and_one_fleet_and_leaves_the_other() {
        let game = shipped("narrows");
        let setup = Setup {
            wind_from: Some(2),
            breeze: Breeze::Shifting,
            fleets: [vec![0, 1, 0, 2, 0, 0], Vec::new()],
        };
        let (old, new) = (game.scenario(), setup.apply(game.scenario()).unwrap().unwrap());
        assert_eq!(
            [4, 5, 9].map(|turn| new.map.wind.in_turn(turn).from.degrees()),
            [90.0, 135.0, 180.0]
        );
        assert_eq!(Setup::charted_fleet(TeamId(0), &new), setup.fleets[0]);
        assert_eq!(Setup::charted_fleet(TeamId(1), &new), Setup::charted_fleet(TeamId(1), old));
        for fleet in [vec![0], vec![9], vec![255; 6]] {
            assert!(Setup { fleets: [fleet, Vec::new()], ..Setup::default() }.apply(old).is_err());
        }
    }
}
