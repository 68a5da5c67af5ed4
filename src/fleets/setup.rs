//! What players choose before a battle: its wind, its fleets and their refits.

use super::problem::FleetProblem;
use crate::geometry::Heading;
use crate::map::{MapFile, Shift, Weather};
use crate::rules::{Design, Refit};
use crate::scenario::{Scenario, TeamId, compile};
use crate::text::Checked;
use serde::{Deserialize, Serialize};

/// A shifting wind veers so many times, with so many turns from each shift to the next.
const SHIFTS: u8 = 12;
const TURNS_BETWEEN_SHIFTS: u8 = 4;
/// The speed of a fresh breeze, which a shifting one has too.
const FRESH_SPEED: f32 = 8.0;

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
    pub refits: Vec<Fitting>,
}

/// A refit for all of a team's ships of one class. Each is named by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitting {
    pub team: u8,
    pub class: u8,
    pub refit: u8,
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
    /// A chosen fleet has at most so many ships.
    pub const MOST: usize = 8;
    /// One ship has room for so many refits.
    const MOST_REFITS: usize = 2;

    /// The map with these choices, unless they change nothing.
    pub fn apply(&self, scenario: &Scenario) -> Checked<Option<Scenario>> {
        let mut changed = None;
        let wind = self.weather(&scenario.map.wind);
        if wind != scenario.map.wind {
            let map = MapFile { wind, mission: None, ..scenario.map.clone() };
            changed = Some(compile(map, scenario.rules.clone())?);
        }
        for (team, chosen) in scenario.fleets().zip(&self.fleets) {
            let designs = self.designs(team, scenario)?;
            if chosen.is_empty() && designs.is_empty() {
                continue;
            }
            let ships = if chosen.is_empty() {
                self.charted_ships(team, scenario)
            } else {
                self.chosen_ships(team, scenario)
            };
            let most = Self::MOST.max(scenario.first_fleet(team).count());
            if !(1..=most).contains(&ships.len()) {
                return Err(FleetProblem::ShipCount { most }.into());
            }
            if !designs.is_empty() {
                let mut map = changed.as_ref().unwrap_or(scenario).map.clone();
                for design in &designs {
                    map.add_design(design);
                }
                changed = Some(compile(map, scenario.rules.clone())?);
            }
            let ships: Vec<_> = ships.iter().map(String::as_str).collect();
            changed = Some(changed.as_ref().unwrap_or(scenario).with_fleet(team, &ships)?);
        }
        Ok(changed)
    }

    pub(super) fn check_room_for_refits(
        &self,
        team: TeamId,
        class: usize,
    ) -> Result<(), FleetProblem> {
        if self.fitted(team, class).len() > Self::MOST_REFITS {
            return Err(FleetProblem::TooManyRefits { most: Self::MOST_REFITS });
        }
        Ok(())
    }

    /// The refitted classes of which a team has ships.
    fn designs(&self, team: TeamId, scenario: &Scenario) -> Checked<Vec<Design>> {
        let mut designs = Vec::new();
        let classes = scenario.ship_classes().zip(self.fleet(team, scenario));
        for (place, (class, count)) in classes.enumerate() {
            self.check_room_for_refits(team, place)?;
            let fitted = self.fitted(team, place);
            if count > 0 && !fitted.is_empty() {
                designs.push(Design::new(class, &fitted, Refit::shipped())?);
            }
        }
        Ok(designs)
    }

    /// The name of each chosen ship's design.
    fn chosen_ships(&self, team: TeamId, scenario: &Scenario) -> Vec<String> {
        let mut ships = Vec::new();
        let classes = scenario.ship_classes().zip(self.fleet(team, scenario));
        for (place, (class, count)) in classes.enumerate() {
            let design = Design::name(&class.name, &self.fitted(team, place));
            ships.extend(std::iter::repeat_n(design, count.into()));
        }
        ships
    }

    /// The name of the design of each of the map's own ships, in its order, so that they keep their names and berths.
    fn charted_ships(&self, team: TeamId, scenario: &Scenario) -> Vec<String> {
        let design = |id| {
            let class = &scenario.ship(id).class.name;
            let place = scenario.ship_classes().position(|other| other.name == *class);
            let fitted = place.map(|place| self.fitted(team, place)).unwrap_or_default();
            Design::name(class, &fitted)
        };
        scenario.first_fleet(team).map(design).collect()
    }

    /// How many ships of each class a team has.
    pub fn fleet(&self, team: TeamId, scenario: &Scenario) -> Vec<u8> {
        let chosen = self.fleets.get(team.0).filter(|counts| !counts.is_empty());
        chosen.cloned().unwrap_or_else(|| Self::charted_fleet(team, scenario))
    }

    /// The names of the refits that a team gives a class.
    pub fn fitted(&self, team: TeamId, class: usize) -> Vec<String> {
        let has = |refit| {
            let places = |it: &Fitting| [it.team, it.class, it.refit].map(usize::from);
            self.refits.iter().any(|fitting| places(fitting) == [team.0, class, refit])
        };
        let names = Refit::shipped().keys().enumerate();
        names.filter(|&(refit, _)| has(refit)).map(|(_, name)| name.clone()).collect()
    }

    /// What one ship of each class costs a team.
    pub fn costs(&self, team: TeamId, scenario: &Scenario) -> Vec<f32> {
        let cost = |(place, class)| {
            let fitted = self.fitted(team, place);
            Refit::cost_with(class, fitted.iter().map(|name| &Refit::shipped()[name]))
        };
        scenario.ship_classes().enumerate().map(cost).collect()
    }

    /// What a team's fleet costs, to a tenth of a point.
    pub fn spent(&self, team: TeamId, scenario: &Scenario) -> f32 {
        let each = self.costs(team, scenario).into_iter().zip(self.fleet(team, scenario));
        (each.map(|(cost, count)| cost * f32::from(count)).sum::<f32>() * 10.0).round() / 10.0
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

    /// The chosen weather, in which the map's own shifts turn with its wind.
    pub fn weather(&self, charted: &Weather) -> Weather {
        let from = self
            .wind_from
            .map_or(charted.from, |point| Heading::from_degrees(45.0 * f32::from(point)));
        let steady = |speed| Weather { from, speed, shifts: Vec::new() };
        let turned = |shift: &Shift| Shift {
            from: shift.from.map(|old| old.turned(from.degrees() - charted.from.degrees())),
            ..*shift
        };
        let veer = |step: u8| Shift {
            turn: (1 + TURNS_BETWEEN_SHIFTS * step).into(),
            from: Some(from.turned(45.0 * f32::from(step))),
            speed: None,
        };
        match self.breeze {
            Breeze::Charted => Weather {
                shifts: charted.shifts.iter().map(turned).collect(),
                ..steady(charted.speed)
            },
            Breeze::Light => steady(5.0),
            Breeze::Fresh => steady(FRESH_SPEED),
            Breeze::Strong => steady(12.0),
            Breeze::Shifting => {
                Weather { shifts: (1..=SHIFTS).map(veer).collect(), ..steady(FRESH_SPEED) }
            }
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
    fn a_refit_changes_one_teams_ships_of_one_class_and_what_they_cost() {
        let game = shipped("narrows");
        let fitting = |refit| Fitting { team: 1, class: 1, refit };
        let mut setup = Setup {
            fleets: [vec![1, 1, 0, 0, 0, 0], vec![1, 2, 0, 0, 0, 0]],
            refits: vec![fitting(3), fitting(0), fitting(200)],
            ..Setup::default()
        };
        let new = setup.apply(game.scenario()).unwrap().unwrap();
        let classes: Vec<_> = new.ships.iter().map(|ship| &*ship.class.name).collect();
        let fitted = "brig, carronades, ram bow";
        assert_eq!(classes, ["sloop", "brig", "sloop", fitted, fitted]);
        assert_eq!([0, 1].map(|team| setup.spent(TeamId(team), game.scenario())), [7.0, 13.0]);
        assert_eq!(new.first_worths, [7.0, 13.0]);
        setup.refits.push(fitting(1));
        assert!(setup.apply(game.scenario()).is_err());
    }

    #[test]
    fn a_refit_alone_leaves_each_ship_her_name_and_class() {
        let game = shipped("narrows");
        let setup =
            Setup { refits: vec![Fitting { team: 0, class: 0, refit: 2 }], ..Setup::default() };
        let new = setup.apply(game.scenario()).unwrap().unwrap();
        let class = |name| &*new.ship(new.find_ship(name).unwrap()).class.name;
        assert_eq!(
            ["tern", "albatross", "gannet"].map(class),
            ["sloop, copper", "frigate", "brig"]
        );
    }

    #[test]
    fn it_sets_the_wind_and_one_fleet_and_leaves_the_other() {
        let game = shipped("narrows");
        let setup = Setup {
            wind_from: Some(2),
            breeze: Breeze::Shifting,
            fleets: [vec![0, 1, 0, 2, 0, 0], Vec::new()],
            refits: Vec::new(),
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
