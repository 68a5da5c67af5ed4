//! The arguments that give teams to the computer.

use crate::ai::{ComputerPlayers, Level};
use crate::scenario::Scenario;
use crate::text::{Check, Result};
use std::collections::BTreeMap;

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Args {
    /// Give a team to the computer: easy, normal or hard
    #[arg(long, value_name = "TEAM=LEVEL", value_parser = assignment)]
    ai: Vec<(String, Level)>,
    /// The same seed gives the same computer orders
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl Args {
    /// The captains that the flags name, with their orders sealed.
    pub fn computer(&self, scenario: &Scenario) -> Result<ComputerPlayers> {
        // If a team is named twice, the last level counts.
        let mut captains = BTreeMap::new();
        for (team, level) in &self.ai {
            captains.insert(scenario.find_team(team).of("--ai")?, *level);
        }
        Ok(ComputerPlayers {
            captains: captains.into_iter().collect(),
            seed: self.seed.unwrap_or(0),
            ..ComputerPlayers::default()
        })
    }
}

fn assignment(text: &str) -> Result<(String, Level), String> {
    let (team, level) =
        text.rsplit_once('=').ok_or("expected a team and a level, such as blue=hard")?;
    Ok((team.to_owned(), level.parse::<Level>().map_err(|error| error.to_string())?))
}
