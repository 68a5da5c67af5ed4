//! The colours that the chart and the window share.

use crate::scenario::{Scenario, TeamId};
use crate::text::names;

/// Red, green and blue, from 0 to 255.
pub type Rgb = [u8; 3];

pub const INK: Rgb = [0x2b, 0x24, 0x1c];
pub const LAND: Rgb = [0xe8, 0xd8, 0xa8];

/// The teams' colours are chosen to stay apart under the common kinds of colour blindness.
const TEAMS: [(&str, Rgb); 6] = [
    ("red", [0xe0, 0x4e, 0x26]),
    ("blue", [0x2f, 0x6f, 0xe8]),
    ("yellow", [0xf0, 0xc8, 0x2c]),
    ("green", [0x12, 0xa5, 0x78]),
    ("purple", [0xc4, 0x6c, 0xb4]),
    ("black", [0x3a, 0x3a, 0x42]),
];

/// A team that is named after a colour gets it, and the others share out the rest.
pub fn team_colour(scenario: &Scenario, team: TeamId) -> Rgb {
    if let Some(index) = colour_index(&scenario.teams[team.0]) {
        return TEAMS[index].1;
    }
    let free: Vec<_> = TEAMS.iter().filter(|(name, _)| !scenario.has_team(name)).collect();
    let earlier_teams = scenario.teams.iter().take(team.0.min(64));
    let already_shared_out = earlier_teams.filter(|name| colour_index(name).is_none()).count();
    match free.get(already_shared_out) {
        Some((_, colour)) => *colour,
        None => TEAMS[team.0 % TEAMS.len()].1,
    }
}

/// The colour for a team's name. The team may have nothing on the map yet.
pub fn colour_of(scenario: &Scenario, team: &str) -> Rgb {
    let unplaced = TEAMS[colour_index(team).unwrap_or_default()].1;
    scenario.find_team(team).map_or(unplaced, |id| team_colour(scenario, id))
}

fn colour_index(team: &str) -> Option<usize> {
    TEAMS.iter().position(|(colour, _)| names::same(colour, team))
}
