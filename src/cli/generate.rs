//! `generate`: a new map from a seed.

use super::convert::write_map;
use crate::generate::{Waters, generate};
use crate::import::Assets;
use crate::rules::Rules;
use crate::scenario::compile;
use crate::text::{Result, limits, names};
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Its extension chooses the format: .json, .tmx or .tmj
    output: PathBuf,
    /// The same seed gives the same map
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Ships a side
    #[arg(long, value_name = "N", default_value = "3")]
    ships: NonZeroUsize,
    /// archipelago, strait or atoll [default: by the seed]
    #[arg(long, value_parser = parse_kind)]
    kind: Option<Waters>,
}

pub fn run(args: Args) -> Result<()> {
    limits::at_most(args.ships.get().saturating_mul(2), limits::SHIPS, "ships")?;
    let map = generate(args.seed, args.ships.get(), args.kind);
    let scenario = compile(map, Rules::shipped())?;
    write_map(&scenario, &Assets::default(), &args.output)
}

fn parse_kind(text: &str) -> Result<Waters, &'static str> {
    let found = Waters::ALL.into_iter().find(|kind| names::same(&format!("{kind:?}"), text));
    found.ok_or("expected archipelago, strait or atoll")
}
