//! The arguments that `predict` and `run` share: a map, and the orders for some turns.

use super::{console, opening};
use crate::files;
use crate::game::Game;
use crate::record::{FileKind, Outputs};
use crate::scenario::Scenario;
use crate::sim::{Orders, OrdersFile, Snapshot};
use crate::text::json::Document;
use crate::text::{Result, limits, printable};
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

/// The orders for the turns that a command is to play.
pub struct Turns {
    pub count: usize,
    file: Option<OrdersFile>,
    /// The state that the first of these turns starts from.
    start: Snapshot,
}

impl Turns {
    pub fn read(path: Option<&Path>, start: &Snapshot, scenario: &Scenario) -> Result<Self> {
        let file = path.map(|path| read_file(path, scenario)).transpose()?;
        Ok(Self {
            count: file.as_ref().map_or(0, OrdersFile::turn_count),
            file,
            start: start.clone(),
        })
    }

    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    /// The orders for the turn that starts from `now`.
    pub fn orders(&self, now: &Snapshot, scenario: &Scenario) -> Result<Orders> {
        let Some(file) = &self.file else { return Ok(Orders::default()) };
        let index = (now.turn - self.start.turn) as usize;
        file.turn(index, [&self.start, now], scenario)
    }
}

/// Warns of each ship whose orders will be passed over, since she cannot take any in this turn.
pub fn warn_of_unheeded(orders: &Orders, now: &Snapshot, scenario: &Scenario) {
    for (id, _) in orders.iter() {
        let why = if !now.is_at_sea(id) {
            "she has not arrived"
        } else if now.has_open_orders(id, scenario) && now.ship(id).is_fighting() {
            "her captain has fixed others"
        } else {
            continue;
        };
        let ship = printable(&scenario.ship(id).id);
        let turn = now.turn + 1;
        console::tell(
            "warning",
            format!("turn {turn}: the orders for \"{ship}\" are passed over, since {why}"),
        );
    }
}

impl Args {
    pub fn load(&self) -> Result<(Game, Turns)> {
        limits::at_most(self.turns.unwrap_or(0), limits::TURNS, "turns")?;
        let game = self.import.open(&self.map)?;
        let mut turns = Turns::read(self.orders.as_deref(), game.snapshot(), game.scenario())?;
        turns.count = self.turns.unwrap_or(turns.count.max(1));
        Ok((game, turns))
    }

    pub fn outputs(&self, game: &Game) -> Outputs {
        console::outputs(&game.assets).also_read(self.orders.as_deref())
    }
}

fn read_file(path: &Path, scenario: &Scenario) -> Result<OrdersFile> {
    let document = Document::parse(files::read(path)?)?;
    if document.has("size") || document.has("turns") {
        FileKind::Orders.require(&document)?;
    }
    console::warning(|warnings| OrdersFile::read(document, Some(scenario), warnings))
}
