//! How often captains win whole voyages, and whether any battle is won by doing nothing.
//!
//! `cargo bench --bench voyages -- [SEEDS] [easy|normal|hard|idle]... [--from=SEED]
//! [--terms=FILE] [--fights=FILE] [--gift=REFIT]`

use dead_reckoning::Level;
use dead_reckoning::internals::voyages::{Changes, Fought, Sailed, idle_battles, sail};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;

fn main() {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let count = words.iter().find_map(|word| word.parse().ok()).unwrap_or(30_u64);
    let value = |flag| words.iter().find_map(|word| word.strip_prefix(flag));
    let file = |flag| value(flag).map(|path| std::fs::read_to_string(path).expect("a file"));
    let first = value("--from=").map_or(0_u64, |seed| seed.parse().expect("a seed"));
    let gift = value("--gift=").map(str::to_owned);
    let changes = Changes { terms: file("--terms="), fights: file("--fights="), gift };
    let all = ["easy", "normal", "hard", "idle"];
    let is_named = |name: &str| words.iter().any(|word| word == name);
    let wants_all = !all.into_iter().any(is_named);
    for name in all.into_iter().filter(|name| wants_all || is_named(name)) {
        let seeds = first..first + count;
        match name.parse() {
            Ok(level) => report_voyages(level, seeds, &changes),
            Err(_) => report_idle_battles(seeds, &changes),
        }
    }
}

/// Gives each seed a task of its own, since voyages differ much in length.
fn in_parallel<T: Send>(seeds: Range<u64>, work: impl Fn(u64) -> T + Sync + Send) -> Vec<T> {
    let seeds: Vec<_> = seeds.collect();
    seeds.into_par_iter().with_max_len(1).map(work).collect()
}

fn report_voyages(level: Level, seeds: Range<u64>, changes: &Changes) {
    let voyages: Vec<Sailed> = in_parallel(seeds.clone(), |seed| sail(seed, level, changes));
    // The seeds go round the three seas.
    let mut won_by_sea = [0; 3];
    for (seed, voyage) in seeds.zip(&voyages) {
        won_by_sea[seed as usize % 3] += usize::from(voyage.won);
    }
    let won: usize = won_by_sea.iter().sum();
    let lengths: Vec<_> = voyages.iter().map(|voyage| voyage.battles.len()).collect();
    println!(
        "{level} won {won} of {} ({won_by_sea:?} by sea), after {lengths:?} battles",
        voyages.len()
    );
    summarise(voyages.iter().flat_map(|voyage| &voyage.battles));
}

fn report_idle_battles(seeds: Range<u64>, changes: &Changes) {
    println!("with no orders, from where a hard captain has brought the fleet");
    summarise(in_parallel(seeds, |seed| idle_battles(seed, changes)).iter().flatten());
}

/// Prints a line for each kind of fight.
fn summarise<'a>(battles: impl Iterator<Item = &'a Fought>) {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for battle in battles {
        kinds.entry(&battle.fight).or_default().push(battle);
    }
    for (kind, battles) in kinds {
        let mean = |of: fn(&Fought) -> f32| {
            battles.iter().map(|battle| of(battle)).sum::<f32>() / battles.len() as f32
        };
        let won = battles.iter().filter(|battle| battle.won).count();
        let turns = mean(|battle| battle.turns as f32);
        let lost = mean(|battle| battle.ships_lost as f32);
        let worth = mean(|battle| battle.worth);
        println!(
            "  {kind:20} won {won:3} of {:3}, {turns:4.1} turns, {lost:.2} ships lost, by a fleet worth {worth:.1}",
            battles.len()
        );
    }
}
