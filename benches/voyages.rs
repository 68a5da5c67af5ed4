//! How often players win whole voyages, with which officers, and whether any battle is won by doing nothing.
//!
//! `cargo bench --bench voyages -- [SEEDS] [follower|easy|normal|hard]... [--idle] [--alone]
//! [--from=SEED] [--rank=N] [--fleet=NAME] [--terms=FILE] [--fights=FILE]`

use dead_reckoning::internals::voyages::{Changes, Fought, Player, Sailed, officers, sail};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::Range;

fn main() {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let count = words.iter().find_map(|word| word.parse().ok()).unwrap_or(30_u64);
    let has = |name: &str| words.iter().any(|word| word == name);
    let value = |flag| words.iter().find_map(|word| word.strip_prefix(flag));
    let file = |flag| value(flag).map(|path| std::fs::read_to_string(path).expect("a file"));
    let first = value("--from=").map_or(0_u64, |seed| seed.parse().expect("a seed"));
    let changes = Changes {
        terms: file("--terms="),
        fights: file("--fights="),
        fleet: value("--fleet=").map(str::to_owned),
        rank: value("--rank=").map_or(0, |rank| rank.parse().expect("a rank")),
        only_officer: None,
        tries_idling: has("--idle"),
    };
    let all = ["follower", "easy", "normal", "hard"];
    let wants_all = !all.into_iter().any(has);
    for name in all.into_iter().filter(|name| wants_all || has(name)) {
        let player = match name {
            "follower" => Player::Follower,
            level => Player::Captain(level.parse().expect("a level")),
        };
        if has("--alone") {
            report_lone_officers(name, player, first..first + count, &changes);
        } else {
            report_voyages(name, player, first..first + count, &changes);
        }
    }
}

/// Gives each seed a task of its own, since voyages differ much in length.
fn in_parallel<T: Send>(seeds: Range<u64>, work: impl Fn(u64) -> T + Sync + Send) -> Vec<T> {
    let seeds: Vec<_> = seeds.collect();
    seeds.into_par_iter().with_max_len(1).map(work).collect()
}

fn report_voyages(name: &str, player: Player, seeds: Range<u64>, changes: &Changes) {
    let voyages: Vec<Sailed> = in_parallel(seeds.clone(), |seed| sail(seed, player, changes));
    // The seeds go round the three seas.
    let mut won_by_sea = [0; 3];
    for (seed, voyage) in seeds.clone().zip(&voyages) {
        won_by_sea[seed as usize % 3] += usize::from(voyage.won);
    }
    let won: usize = won_by_sea.iter().sum();
    let lengths: Vec<_> = voyages.iter().map(|voyage| voyage.battles.len()).collect();
    println!(
        "{name} won {won} of {} ({won_by_sea:?} by sea), after {lengths:?} battles",
        voyages.len()
    );
    let battles: Vec<_> = voyages.iter().flat_map(|voyage| &voyage.battles).collect();
    summarise(&battles, |battle| battle.fight.clone());
    summarise(&battles, |battle| battle.stage + 1);
    report_money(&battles);
    report_officers(&voyages);
    if changes.tries_idling {
        println!("every battle that was offered on the way, played with no orders");
        let idle: Vec<_> = voyages.iter().flat_map(|voyage| &voyage.idle_battles).collect();
        summarise(&idle, |battle| battle.fight.clone());
        for (seed, voyage) in seeds.zip(&voyages) {
            for battle in voyage.idle_battles.iter().filter(|battle| battle.won) {
                println!("  won: {} at stage {} of seed {seed}", battle.fight, battle.stage + 1);
            }
        }
    }
}

fn report_money(battles: &[&Fought]) {
    let mut repairs: Vec<_> = battles.iter().filter_map(|battle| battle.repairs).collect();
    repairs.sort_by(f32::total_cmp);
    let Some(median) = repairs.get(repairs.len() / 2) else { return };
    let cheap = repairs.iter().filter(|&&share| share <= 1.0 / 3.0).count();
    let can_buy = battles.iter().filter(|battle| battle.can_buy == Some(true)).count();
    println!(
        "  of {} wins, repairs took at most a third of the prize in {cheap} (median {median:.2}), \
         and something could then be bought in {can_buy}",
        repairs.len()
    );
}

fn report_officers(voyages: &[Sailed]) {
    let fleets: Vec<_> = voyages.iter().filter(|it| it.won).map(|it| &it.officers).collect();
    let mut counts = BTreeMap::<_, usize>::new();
    for officer in fleets.iter().copied().flatten() {
        *counts.entry(officer).or_default() += 1;
    }
    println!("  officers in the {} winning fleets: {counts:?}", fleets.len());
    let mut different = Vec::new();
    for (first, a) in fleets.iter().enumerate() {
        for (second, b) in fleets[..first].iter().enumerate() {
            for c in &fleets[..second] {
                different.push(a.iter().chain(*b).chain(*c).collect::<BTreeSet<_>>().len());
            }
        }
    }
    if let Some(least) = different.iter().min() {
        println!("  any three of them have at least {least} different officers");
    }
}

/// The seeds go round the officers.
fn report_lone_officers(name: &str, player: Player, seeds: Range<u64>, changes: &Changes) {
    println!("{name}, with one officer from the start and no other");
    let officers = officers();
    let officer_of = |seed: u64| &officers[seed as usize % officers.len()];
    let voyages = in_parallel(seeds.clone(), |seed| {
        let only_officer = Some(officer_of(seed).clone());
        sail(seed, player, &Changes { only_officer, ..changes.clone() })
    });
    let mut by_officer = BTreeMap::<_, Vec<_>>::new();
    for (seed, voyage) in seeds.zip(&voyages) {
        by_officer.entry(officer_of(seed)).or_default().push(voyage);
    }
    for (officer, voyages) in by_officer {
        let won = voyages.iter().filter(|voyage| voyage.won).count();
        let battles = voyages.iter().flat_map(|voyage| &voyage.battles);
        let battles_won = battles.filter(|battle| battle.won).count();
        let count = voyages.len();
        println!("  {officer:14} won {won} of {count} voyages, and {battles_won} battles");
    }
}

/// Prints a line for each kind of battle.
fn summarise<Kind: Ord + Display>(battles: &[&Fought], kind_of: impl Fn(&Fought) -> Kind) {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for &battle in battles {
        kinds.entry(kind_of(battle)).or_default().push(battle);
    }
    for (kind, battles) in kinds {
        let mean = |of: fn(&Fought) -> f32| {
            battles.iter().map(|battle| of(battle)).sum::<f32>() / battles.len() as f32
        };
        let won = battles.iter().filter(|battle| battle.won).count();
        let aims = battles.iter().filter(|battle| battle.met_aim).count();
        let turns = mean(|battle| battle.turns as f32);
        let lost = mean(|battle| battle.ships_lost as f32);
        let ours = mean(|battle| battle.worths[0]);
        let theirs = mean(|battle| battle.worths[1]);
        println!(
            "  {kind:<20} won {won:3} of {:3}, {aims:3} second aims, {turns:4.1} turns, \
             {lost:.2} ships lost, worth {ours:4.1} against {theirs:4.1}",
            battles.len()
        );
    }
}
