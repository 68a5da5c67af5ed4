//! The arguments that give teams to the computer.

use crate::ai::{ComputerPlayers, Level};
use crate::scenario::Scenario;
use crate::text::{Check, Result, names};
use std::collections::BTreeMap;

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Args {
    /// Give a team to the computer: easy, normal, hard, or steady, who holds course or gives the
    /// orders that the map has for her
    #[arg(long, value_name = "TEAM=LEVEL", value_parser = assignment)]
    // A team with no level is steady.
    ai: Vec<(String, Option<Level>)>,
    /// The same seed gives the same computer orders
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl Args {
    pub fn is_given(&self) -> bool {
        !self.ai.is_empty() || self.seed.is_some()
    }

    /// The captains that the flags name, with their orders sealed.
    pub fn computer(&self, scenario: &Scenario) -> Result<ComputerPlayers> {
        // If a team is named twice, the last level counts.
        let mut captains = BTreeMap::new();
        for (team, level) in &self.ai {
            captains.insert(scenario.find_team(team).of("--ai")?, *level);
        }
        let mut computer = ComputerPlayers { seed: self.seed.unwrap_or(0), ..Default::default() };
        for (team, level) in captains {
            match level {
                Some(level) => computer.captains.push((team, level)),
                None => computer.steady.push(team),
            }
        }
        Ok(computer)
    }
}

fn assignment(text: &str) -> Result<(String, Option<Level>), String> {
    let (team, level) =
        text.rsplit_once('=').ok_or("expected a team and a level, such as blue=hard")?;
    if names::same(level, "steady") {
        return Ok((team.to_owned(), None));
    }
    Ok((team.to_owned(), Some(level.parse::<Level>().map_err(|error| error.to_string())?)))
}
