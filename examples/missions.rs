//! Finds winning orders again for each mission whose stored ones no longer earn three stars.
//! `scripts/missions` runs it.

use dead_reckoning::internals::missions;
use std::process::ExitCode;

const ROUNDS: u64 = 300;

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let (flags, wanted): (Vec<_>, Vec<_>) =
        words.iter().partition(|word| *word == "--fresh" || *word == "--reader");
    let is_fresh = flags.iter().any(|flag| *flag == "--fresh");
    let is_reader_alone = flags.iter().any(|flag| *flag == "--reader");
    if let Some(unknown) = wanted.iter().find(|word| missions::names().all(|name| name != **word)) {
        eprintln!("there is no mission called {unknown}");
        return ExitCode::FAILURE;
    }
    let mut status = ExitCode::SUCCESS;
    let is_wanted = |name: &&str| wanted.is_empty() || wanted.iter().any(|word| word == name);
    for name in missions::names().filter(is_wanted) {
        if is_reader_alone {
            let (stars, turns) = missions::play_as_reader(name).expect("a mission comes to an end");
            println!("{name}: the reader earns {stars} of 3 stars, in {turns} turns");
            continue;
        }
        let path = format!("tests/missions/{name}.json");
        let stored = if is_fresh { None } else { std::fs::read_to_string(&path).ok() };
        match missions::solve(name, stored.as_deref(), ROUNDS) {
            Some((_, 0)) => println!("{name}: its orders still win"),
            Some((orders, rounds)) => {
                std::fs::write(&path, orders).expect("the folder of orders can be written");
                println!("{name}: new orders, found in round {rounds}");
            }
            None => {
                println!(
                    "{name}: no win with three stars in {ROUNDS} rounds; is its par too tight?"
                );
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
