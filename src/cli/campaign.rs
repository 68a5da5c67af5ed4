//! `campaign`: a computer captain makes a voyage.

use super::console;
use crate::ai::Level;
use crate::files;
use crate::record::{SavedVoyage, new_voyage, sea_document};
use crate::text::{Diagnostic, Result, Warnings, names, printable};
use crate::voyage::{BattleEnding, Commission, Day, Rank, Sea, StartingFleet, Voyage, autoplay};
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// One seed gives one voyage
    #[arg(long, value_name = "N", required_unless_present = "day")]
    seed: Option<u64>,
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
    /// privateer, bomb-squadron, flotilla or lone-frigate [default: the sea's own first ships]
    #[arg(long, value_name = "NAME", value_parser = parse_fleet)]
    fleet: Option<String>,
    /// From 0 to 6. Each rank adds a hardship to those below it [default: 0]
    #[arg(long, value_name = "N", value_parser = parse_rank, allow_negative_numbers = true)]
    rank: Option<usize>,
    /// The voyage of that day, which has its own seed, sea, difficulty, fleet and rank
    #[arg(long, value_name = "YYYY-MM-DD")]
    #[arg(conflicts_with_all = ["sea", "difficulty", "fleet", "rank"])]
    day: Option<Day>,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

/// Gives a starting fleet's own name, for any spelling of it.
fn parse_fleet(typed: &str) -> Result<String, String> {
    let known = || StartingFleet::shipped().keys().map(String::as_str);
    match known().find(|name| names::same_key(name, typed)) {
        Some(name) => Ok(name.to_owned()),
        None => Err(names::unknown("fleet", typed, known())),
    }
}

fn parse_rank(typed: &str) -> Result<usize, String> {
    let ladder = Rank::ladder();
    let top = ladder.len() - 1;
    let rank = typed.parse().ok().filter(|&rank| rank <= top);
    rank.ok_or_else(|| {
        format!("the ranks go from 0 ({}) to {top} ({})", ladder[0].name, ladder[top].name)
    })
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
    if args.day.is_some_and(|day| Some(day) != voyage.date()) {
        own.push(match voyage.date() {
            Some(day) => format!("day, {day}"),
            None => "route, which is no voyage of the day".to_owned(),
        });
    }
    if args.seed.is_some_and(|seed| seed != voyage.seed) {
        own.push(format!("seed, {}", voyage.seed));
    }
    if args.difficulty.is_some_and(|level| level != voyage.difficulty) {
        own.push(format!("difficulty, {}", voyage.difficulty));
    }
    if args.sea.as_ref().is_some_and(|name| !is_its_sea(name)) {
        own.push(format!("sea, \"{}\" as it was when the voyage began", voyage.sea.name));
    }
    if args.fleet.is_some() && args.fleet != voyage.first_fleet {
        let fleet = voyage.first_fleet.as_deref().unwrap_or("the sea's first ships");
        own.push(format!("fleet, {fleet}"));
    }
    if args.rank.is_some_and(|rank| rank != voyage.rank) {
        own.push(format!("rank, {}", voyage.rank));
    }
    if own.is_empty() {
        return None;
    }
    let own = own.join(", and ");
    Some(format!("it goes on with its own {own}; for a new voyage, give --save another file"))
}

fn begin(args: &Args) -> Result<Voyage> {
    if let Some(day) = args.day {
        let seed = day.commission().seed;
        if args.seed.is_some_and(|asked| asked != seed) {
            console::tell("warning", format!("the voyage of {day} has its own seed, {seed}"));
        }
        return Ok(day.voyage()?);
    }
    let seed = args.seed.unwrap_or_default();
    let index = (seed % Sea::SHIPPED.len() as u64) as usize;
    let seeds_sea = Sea::SHIPPED[index].0;
    let sea = sea_document(args.sea.as_deref().unwrap_or(seeds_sea.as_ref()))?;
    let commission = Commission {
        difficulty: args.difficulty.unwrap_or_default(),
        fleet: args.fleet.clone(),
        rank: args.rank.unwrap_or_default(),
        ..Commission::of_seed(seed)
    };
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
        saved.change(|voyage| {
            voyage.is_computer_sailed = true;
            Ok(())
        })?;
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
        "starting_fleet": voyage.first_fleet,
        "rank": voyage.rank,
        "day": voyage.date().map(|day| day.to_string()),
        "battles": battles.collect::<Vec<_>>(),
        "fleet": fleet.collect::<Vec<_>>(),
        "purse": voyage.purse,
    })
}

/// What the voyage set out with. The sea's own first ships and the first rank go without saying.
fn heading(voyage: &Voyage) -> String {
    let mut text = format!("{}, seed {}, {}", voyage.sea.name, voyage.seed, voyage.difficulty);
    if let Some(fleet) = &voyage.first_fleet {
        text += &format!(", {fleet}");
    }
    if voyage.rank > 0 {
        text += &format!(", rank {} ({})", voyage.rank, Rank::ladder()[voyage.rank].name);
    }
    if let Some(day) = voyage.date() {
        text += &format!(", the voyage of {day}");
    }
    text
}

fn write_summary(out: &mut impl Write, voyage: &Voyage) -> io::Result<()> {
    let mut line = |text: String| writeln!(out, "{}", printable(&text));
    line(heading(voyage))?;
    for (number, (offer, end)) in (1..).zip(voyage.fought()) {
        line(format!(
            "{number}. {}, to turn {}. {}",
            offer.title(),
            end.turns,
            end.news.join(" ")
        ))?;
    }
    for ship in &voyage.fleet {
        let design = ship.design_name();
        let mut text =
            format!("{} ({design}): hull {}%, crew {}%", ship.name, ship.hull, ship.crew);
        if !ship.officers.is_empty() {
            text += &format!("; officers: {}", ship.officers.join(", "));
        }
        line(text)?;
    }
    if !voyage.officers.waiting.is_empty() {
        line(format!("Officers with no berth: {}", voyage.officers.waiting.join(", ")))?;
    }
    line(match voyage.result() {
        Some(true) => "The voyage is won.".to_owned(),
        Some(false) => "The voyage is lost.".to_owned(),
        None => format!("The fleet is at {}, with {} in the purse.", voyage.port(), voyage.purse),
    })
}
