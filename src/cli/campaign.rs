//! `campaign`: a computer captain makes a voyage.

use super::console;
use crate::ai::Level;
use crate::files;
use crate::record::{SavedVoyage, new_voyage, sea_document};
use crate::text::{Diagnostic, Result, Warnings, printable};
use crate::voyage::{BattleEnding, Commission, Sea, Voyage, autoplay};
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// One seed gives one voyage
    #[arg(long, value_name = "N")]
    seed: u64,
    /// The captain who makes it: easy, normal or hard
    #[arg(long, value_name = "LEVEL")]
    ai: Level,
    /// The most battles to play now [default: to the end]
    #[arg(long, value_name = "N")]
    battles: Option<usize>,
    /// Keep the voyage here, with its battles beside it, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// caribbean, north, middle-sea or a file [default: chosen by the seed]
    #[arg(long, value_name = "SEA")]
    sea: Option<PathBuf>,
    /// How strong the enemy is: easy, normal or hard [default: normal]
    #[arg(long, value_name = "LEVEL")]
    difficulty: Option<Level>,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let count = args.battles.unwrap_or(usize::MAX);
    let voyage = match &args.save {
        Some(path) if files::exists(path) => {
            let saved = console::warning(|warnings| SavedVoyage::open(path, warnings))?;
            if let Some(cause) = ignored_arguments(&args, saved.voyage()) {
                console::tell("warning", Diagnostic::in_file(path.display(), cause));
            }
            sail_saved(saved, args.ai, count)?
        }
        Some(path) => sail_saved(SavedVoyage::begin(begin(&args)?, path)?, args.ai, count)?,
        None => sail(begin(&args)?, args.ai, count)?,
    };
    console::print(|out| {
        if args.json {
            writeln!(out, "{}", json_report(&voyage))
        } else {
            write_summary(out, &voyage)
        }
    })
}

/// A warning of what a saved voyage keeps of its own, where the arguments ask for something else.
fn ignored_arguments(args: &Args, voyage: &Voyage) -> Option<String> {
    let is_its_sea = |name: &PathBuf| {
        let sea =
            sea_document(name).and_then(|sea| Sea::FORMAT.read(&sea, &mut Warnings::default()));
        sea.is_ok_and(|sea: Sea| sea == *voyage.sea)
    };
    let mut own = Vec::new();
    if args.seed != voyage.seed {
        own.push(format!("seed, {}", voyage.seed));
    }
    if args.difficulty.is_some_and(|level| level != voyage.difficulty) {
        own.push(format!("difficulty, {}", voyage.difficulty));
    }
    if args.sea.as_ref().is_some_and(|name| !is_its_sea(name)) {
        own.push(format!("sea, \"{}\" as it was when the voyage began", voyage.sea.name));
    }
    if own.is_empty() {
        return None;
    }
    let own = own.join(", and ");
    Some(format!("it goes on with its own {own}; for a new voyage, give --save another file"))
}

fn begin(args: &Args) -> Result<Voyage> {
    let index = (args.seed % Sea::SHIPPED.len() as u64) as usize;
    let seeds_sea = Sea::SHIPPED[index].0;
    let sea = sea_document(args.sea.as_deref().unwrap_or(seeds_sea.as_ref()))?;
    let difficulty = args.difficulty.unwrap_or_default();
    let commission = Commission { difficulty, ..Commission::of_seed(args.seed) };
    console::warning(|warnings| new_voyage(&sea, &commission, warnings))
}

fn progress_label(voyage: &Voyage) -> String {
    format!("battle {} of {}", voyage.stage() + 1, voyage.route.len())
}

fn sail(mut voyage: Voyage, level: Level, count: usize) -> Result<Voyage> {
    for _ in 0..count.min(voyage.route.len()) {
        voyage = console::busy(progress_label(&voyage), || autoplay::sail(voyage, level, 1))?;
    }
    Ok(voyage)
}

fn sail_saved(mut saved: SavedVoyage, level: Level, count: usize) -> Result<Voyage> {
    for _ in 0..count {
        let mut battle = match console::warning(|warnings| saved.battle_under_way(warnings))? {
            Some(battle) => battle,
            None if saved.voyage().result().is_some() => break,
            None => {
                let choice = saved.change(|voyage| Ok(autoplay::make_ready(voyage)))?;
                saved.engage(choice)?
            }
        };
        let fight = || autoplay::fight(saved.voyage(), &mut battle.game, level);
        console::busy(progress_label(saved.voyage()), fight);
        saved.settle(battle)?;
    }
    Ok(saved.voyage().clone())
}

fn json_report(voyage: &Voyage) -> serde_json::Value {
    let battles = voyage.fought().map(|(offer, end)| {
        let winner = match end.ending {
            BattleEnding::Won => "red",
            BattleEnding::Lost | BattleEnding::Retreated => "blue",
            BattleEnding::Drawn => "draw",
        };
        json!({
            "name": offer.title(),
            "winner": winner,
            "turns": end.turns,
            "hash": end.hash,
            "fight": offer.fight,
            "retreated": end.ending == BattleEnding::Retreated,
        })
    });
    let fleet = voyage.fleet.iter().map(|ship| {
        json!({
            "id": ship.name,
            "class": ship.class,
            "hull": ship.hull,
            "rigging": ship.rigging,
            "crew": ship.crew,
            "refits": ship.refits,
            "officers": ship.officers,
        })
    });
    json!({
        "format": 1,
        "result": voyage.result().map(|won| if won { "won" } else { "lost" }),
        "sea": voyage.sea.name,
        "battles": battles.collect::<Vec<_>>(),
        "fleet": fleet.collect::<Vec<_>>(),
        "purse": voyage.purse,
    })
}

fn write_summary(out: &mut impl Write, voyage: &Voyage) -> io::Result<()> {
    let mut line = |text: String| writeln!(out, "{}", printable(&text));
    line(format!("{}, seed {}, {}", voyage.sea.name, voyage.seed, voyage.difficulty))?;
    for (number, (offer, end)) in (1..).zip(voyage.fought()) {
        line(format!(
            "{number}. {}, to turn {}. {}",
            offer.title(),
            end.turns,
            end.news.join(" ")
        ))?;
    }
    for ship in &voyage.fleet {
        line(format!(
            "{} ({}): hull {}%, crew {}%",
            ship.name,
            ship.design_name(),
            ship.hull,
            ship.crew
        ))?;
    }
    line(match voyage.result() {
        Some(true) => "The voyage is won.".to_owned(),
        Some(false) => "The voyage is lost.".to_owned(),
        None => format!("The fleet is at {}, with {} in the purse.", voyage.port(), voyage.purse),
    })
}
