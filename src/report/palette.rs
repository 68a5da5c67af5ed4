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
    colour_of(scenario, &scenario.teams[team.0])
}

/// The colour for a team's name. The team may have nothing on the map yet.
pub fn colour_of(scenario: &Scenario, team: &str) -> Rgb {
    /// Teams beyond so many are not searched, since their colours have long since come round again.
    const MOST_SEARCHED: usize = 64;
    if let Some(index) = colour_index(team) {
        return TEAMS[index].1;
    }
    let listed = &scenario.map.listed_sides;
    let sides = if listed.is_empty() { &scenario.teams } else { listed };
    let sides = &sides[..sides.len().min(MOST_SEARCHED)];
    let is_free = |colour: &str| !sides.iter().any(|side| names::same(side, colour));
    let earlier_sides = sides.iter().take_while(|side| !names::same(side, team));
    let already_shared_out = earlier_sides.filter(|side| colour_index(side).is_none()).count();
    match TEAMS.iter().filter(|(colour, _)| is_free(colour)).nth(already_shared_out) {
        Some((_, colour)) => *colour,
        None => TEAMS[scenario.find_team(team).map_or(0, |id| id.0) % TEAMS.len()].1,
    }
}

fn colour_index(team: &str) -> Option<usize> {
    TEAMS.iter().position(|(colour, _)| names::same(colour, team))
}
