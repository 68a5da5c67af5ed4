//! How heavily a player is outnumbered, in return for seeing the enemy's orders.

use crate::ai::Level;
use crate::rules::ShipClass;
use crate::scenario::{Scenario, TeamId};
use crate::text::Checked;
use serde::{Deserialize, Serialize};

/// What each of [`Odds::ALL`] means.
const STEPS: [Step; 4] = [
    Step { name: "Novice", multiple: 1.0, level: Level::Easy },
    Step { name: "Easy", multiple: 1.3, level: Level::Normal },
    Step { name: "Fair", multiple: 1.65, level: Level::Normal },
    Step { name: "Hard", multiple: 2.0, level: Level::Hard },
];

/// The enemy gains ships of these classes, and of the dearest that she has.
const LIGHT_CLASSES: [&str; 2] = ["sloop", "brig"];
/// The enemy gains at most so many ships of each class.
const MOST_OF_A_CLASS: u8 = 8;
/// One ship more or fewer than the multiple asks for is as bad as missing its cost by so many points.
const POINTS_A_SHIP: f32 = 0.3;

struct Step {
    name: &'static str,
    /// The enemy's ships cost so many times what the player's do.
    multiple: f32,
    level: Level,
}

/// The player has the first team, and the second gains ships.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Odds {
    /// The fleets are even, and the captain is `easy`.
    Novice,
    /// A player who only follows the helm ring has a good chance.
    Easy,
    /// An even chance for a player who thinks.
    #[default]
    Fair,
    /// Only ships that work together can win.
    Hard,
}

impl Odds {
    /// The easiest comes first.
    pub const ALL: [Self; 4] = [Self::Novice, Self::Easy, Self::Fair, Self::Hard];
    /// The team that gains ships.
    pub const ENEMY: TeamId = TeamId(1);

    /// What the menu calls these odds.
    pub fn name(self) -> &'static str {
        STEPS[self as usize].name
    }

    /// The level of the enemy's captain.
    pub fn level(self) -> Level {
        STEPS[self as usize].level
    }

    /// What the enemy's ships should cost together, as a multiple of the player's.
    pub fn multiple(self) -> f32 {
        STEPS[self as usize].multiple
    }

    /// The map with those of [`Self::reinforcements`] that find room, unless that is none.
    pub fn apply(self, scenario: &Scenario) -> Checked<Option<Scenario>> {
        scenario.with_ships_added(Self::ENEMY, &self.reinforcements(scenario))
    }

    /// The ships that bring the enemy nearest to these odds, the dearest first. Every fleet but the
    /// player's counts as the enemy's.
    pub fn reinforcements(self, scenario: &Scenario) -> Vec<&ShipClass> {
        let [ours, theirs @ ..] = &scenario.first_worths[..] else { return Vec::new() };
        if theirs.is_empty() {
            return Vec::new();
        }
        let missing_cost = self.multiple() * ours - theirs.iter().sum::<f32>();
        let our_ships = scenario.first_fleet(TeamId(0)).count() as f32;
        let their_ships = scenario.ships.len() as f32 - our_ships;
        let missing_ships = self.multiple() * our_ships - their_ships;
        let misfit = |ships: &[&ShipClass]| {
            let cost: f32 = ships.iter().map(|class| class.cost).sum();
            (cost - missing_cost).abs() + POINTS_A_SHIP * (ships.len() as f32 - missing_ships).abs()
        };
        let squadrons = every_squadron(&classes_to_gain(scenario)).into_iter();
        squadrons.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or_default()
    }
}

/// The dearest class comes first.
fn classes_to_gain(scenario: &Scenario) -> Vec<&ShipClass> {
    let own = scenario.first_fleet(Odds::ENEMY).map(|id| &*scenario.ship(id).class);
    let dearest = own.filter(|class| class.has_guns()).max_by(|a, b| a.cost.total_cmp(&b.cost));
    let is_gained = |class: &&ShipClass| {
        LIGHT_CLASSES.contains(&class.name.as_str())
            || dearest.is_some_and(|dearest| dearest.name == class.name)
    };
    let mut classes: Vec<_> = scenario.ship_classes().filter(is_gained).collect();
    classes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    classes
}

/// Every mixture of these classes, from no ships at all.
fn every_squadron<'a>(classes: &[&'a ShipClass]) -> Vec<Vec<&'a ShipClass>> {
    let mut squadrons = vec![Vec::new()];
    for &class in classes {
        for mut squadron in squadrons.clone() {
            for _ in 0..MOST_OF_A_CLASS {
                squadron.push(class);
                squadrons.push(squadron.clone());
            }
        }
    }
    squadrons
}
