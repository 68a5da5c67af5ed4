//! What ships are called when the game names them.

use crate::map::MapFile;
use crate::scenario::{Scenario, TeamId};
use crate::text::names;

/// The ids of the first ships of each side on a map that a command writes, or that has no ships of
/// its own. People's orders files name them, so they must not change.
const FIRST_IDS: [[&str; 6]; 2] = [
    ["tern", "gannet", "petrel", "albatross", "skua", "fulmar"],
    ["kite", "harrier", "shrike", "condor", "merlin", "osprey"],
];

/// Names that sailing warships bore: British ones for the first side, and French for the second.
const WARSHIPS: [&str; 2] = [
    "Speedy Surprise Lively Phoebe Amazon Pallas Sirius Active Diana Niger Triton Success \
     Shannon Leander Naiad Galatea Minerva Apollo Cruizer Weazle Pickle Racoon Scout Zebra Fox \
     Hermes Juno Thetis Venus Doris Druid Dryad Boreas Mercury Pegasus Ariel Fury Alert Rattler \
     Swift",
    "Mutine Hirondelle Furet Railleur Badine Hermione Pomone Concorde Vestale Sibylle Volage \
     Curieux Lutine Topaze Clorinde Gloire Sensible Fauvette Atalante Belette Bellone Forte \
     Prudente Hortense Rhin Manche Ariane Alceste Armide Didon Junon Calypso Abeille Palinure \
     Voltigeur Colombe Coquille Engageante Nymphe Utile",
];

/// The id of the ship at this place in the red (0) or the blue (1) fleet of a map's file.
pub fn ship_id(side: usize, place: usize) -> String {
    match FIRST_IDS[side].get(place) {
        Some(&id) => id.to_owned(),
        None => warship(side, place - FIRST_IDS[side].len()).to_lowercase(),
    }
}

/// A warship's name for the first (0) or the second (1) side. Once every name of a side is taken,
/// they come round again with a number.
pub fn warship(side: usize, place: usize) -> String {
    let all: Vec<_> = WARSHIPS[side].split(' ').collect();
    let name = all[place % all.len()];
    let round = place / all.len();
    if round == 0 { name.to_owned() } else { format!("{name}-{}", round + 1) }
}

/// Gives every ship a warship's name. The map must have two teams, and mention no ship elsewhere.
pub fn with_warship_names(mut map: MapFile) -> MapFile {
    let [first_team, _] = map.sides();
    let mut named = [0, 0];
    for ship in &mut map.ships {
        let side = usize::from(!names::same(&ship.team, &first_team));
        ship.id = warship(side, named[side]);
        named[side] += 1;
    }
    map
}

impl Scenario {
    /// Names for ships that join a team. They have capitals unless its first ship has none.
    pub(super) fn spare_names(&self, team: TeamId) -> impl Iterator<Item = String> {
        let first = self.first_fleet(team).next();
        let is_lower_case =
            first.is_some_and(|id| self.ship(id).id.starts_with(char::is_lowercase));
        let all = (0..).map(move |place| warship(team.0 % 2, place));
        let unused = all.filter(|name| self.find_thing(name).is_err());
        unused.map(move |name| if is_lower_case { name.to_lowercase() } else { name })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::generate;
    use std::collections::BTreeSet;

    #[test]
    fn forty_ships_a_side_have_short_names_of_their_own_with_no_number() {
        let as_written = generate(1, 40, None);
        for map in [with_warship_names(as_written.clone()), as_written] {
            let ids: BTreeSet<_> = map.ships.iter().map(|ship| names::folded(&ship.id)).collect();
            assert_eq!(ids.len(), 80);
            for id in ids {
                assert!(id.len() <= 10 && id.chars().all(|it| it.is_ascii_lowercase()), "{id}");
            }
        }
    }

    #[test]
    fn each_side_has_the_names_of_its_own_navy() {
        let map = with_warship_names(generate(1, 2, None));
        let ids: Vec<_> = map.ships.iter().map(|ship| ship.id.as_str()).collect();
        assert_eq!(ids, ["Speedy", "Surprise", "Mutine", "Hirondelle"]);
    }
}
