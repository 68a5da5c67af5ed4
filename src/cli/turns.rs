//! The arguments that `predict` and `run` share: a map, and the orders for some turns.

use super::{console, opening};
use crate::files;
use crate::game::Game;
use crate::record::{FileKind, Outputs};
use crate::scenario::Scenario;
use crate::sim::{Orders, read_orders};
use crate::text::json::Document;
use crate::text::{Result, limits};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A map file, a map's name, or a record to continue
    pub map: PathBuf,
    /// Orders for each turn, starting with the next unplayed one
    #[arg(long, value_name = "FILE")]
    orders: Option<PathBuf>,
    /// How many turns [default: as many as the orders file has, or 1]
    #[arg(long, value_name = "N")]
    turns: Option<usize>,
    #[command(flatten)]
    import: opening::Args,
}

impl Args {
    /// The game, and one entry of orders for each turn to play.
    pub fn load(&self) -> Result<(Game, Vec<Orders>)> {
        limits::at_most(self.turns.unwrap_or(0), limits::TURNS, "turns")?;
        let game = self.import.open(&self.map)?;
        let mut orders =
            self.orders.as_ref().map_or(Ok(Vec::new()), |path| read(path, game.scenario()))?;
        orders.resize(self.turns.unwrap_or(orders.len().max(1)), Orders::default());
        Ok((game, orders))
    }

    pub fn outputs(&self, game: &Game) -> Outputs {
        console::outputs(&game.assets).besides(self.orders.as_deref())
    }
}

/// Each turn's entry of an orders file.
pub fn read(path: &Path, scenario: &Scenario) -> Result<Vec<Orders>> {
    let document = Document::parse(files::read(path)?)?;
    if document.has("size") || document.has("turns") {
        FileKind::Orders.require(&document)?;
    }
    console::warning(|warnings| read_orders(&document, Some(scenario), warnings))
}
