//! Computer captains against scripts and each other, with sides swapped.
//!
//! `cargo bench --bench tournament -- [--held-out] [--keep=FOLDER] [MATCHES] [WORD]...` plays the
//! pairings whose names contain any of the words, or all of them, and prints a Markdown table.
//! `--keep` saves each match's record, to be watched.
//!
//! A quiet turn has no fire, hit or boarding, and a stall is a match with eight of those running.
//! *Aground* and *fouled* (by a friend) are shares of the first side's ship-turns. A *mishap* is harm
//! that the second side takes from itself or the shore, counted for each match. A match with no goal is
//! *decided* once a fleet has fallen below a quarter of the other's worth.

use dead_reckoning::Level::{Easy, Hard, Normal};
use dead_reckoning::internals::tournament::{
    Always, Commander, Entrant, Fleet, Odds, Played, Script, cost, play,
};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Where the captains play, and whom they meet. A number is a generated map's seed.
struct Field {
    maps: [&'static str; 6],
    scripts: &'static [Script],
}

/// The captains' numbers were chosen on this field alone.
const USUAL: Field = Field {
    maps: ["narrows", "cyclades", "1", "harbour", "hebrides", "3"],
    scripts: &[
        Script::Circling,
        Script::Weaving,
        Script::Sitting,
        Script::Kiting,
        Script::Ramming,
        Script::FleeingWithKegs,
        Script::RushingToBoard,
        Script::Brawling,
    ],
};
const HELD_OUT: Field = Field {
    maps: ["visayas", "11", "ice-gate", "12", "anchorage", "13"],
    scripts: &[Script::Circling, Script::Wandering, Script::Raking, Script::Anchoring],
};
const RULES: [Always; 8] = [
    Always::Chain,
    Always::Grape,
    Always::BattleSail,
    Always::FullSail,
    Always::Target,
    Always::Anchor,
    Always::Board,
    Always::Plain,
];
const CLASSES: [&str; 6] = ["gunboat", "sloop", "brig", "ketch", "frigate", "two-decker"];
/// The least that a fleet costs, when one class meets another.
const BUDGET: u8 = 10;
/// A match has stalled if it has this many quiet turns in a row.
const STALL: usize = 8;

fn main() {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let (counts, words): (Vec<_>, Vec<_>) =
        words.into_iter().partition(|word| word.parse::<usize>().is_ok());
    let count = counts.first().and_then(|count| count.parse().ok()).unwrap_or(24);
    let field = if flags.iter().any(|flag| flag == "--held-out") { HELD_OUT } else { USUAL };
    let keep = flags.iter().find_map(|flag| flag.strip_prefix("--keep="));
    println!(
        "| pairing | matches | won | lost | margin | median turns | quiet turns | stalls | aground | fouled | enemy's mishaps | most turns once decided | ms a turn | orders used, in so many matches |"
    );
    println!("|{}", " --- |".repeat(14));
    for entrants in pairings(field.scripts) {
        let name = entrants.each_ref().map(describe).join(" against ");
        if !words.is_empty() && !words.iter().any(|word| name.contains(word)) {
            continue;
        }
        // Each map is played twice running, the second time with sides swapped.
        let play_match = |number: usize| {
            let map = field.maps[number / 2 % field.maps.len()];
            play(map, &entrants, number % 2 == 1, number as u64)
        };
        let played: Vec<_> = (0..count).into_par_iter().with_max_len(1).map(play_match).collect();
        summarise(&name, &played);
        if let Some(folder) = keep {
            save(folder, &name, &played);
        }
    }
}

fn pairings(scripts: &[Script]) -> Vec<[Entrant; 2]> {
    let [easy, normal, hard] = [Easy, Normal, Hard].map(Commander::Captain);
    let ring = Commander::Script(Script::TrustingTheRing);
    let mut commanders = Vec::new();
    for captain in [normal, hard] {
        for &script in scripts {
            commanders.push([captain, Commander::Script(script)]);
        }
    }
    commanders.extend([
        [hard, ring],
        [ring, easy],
        [normal, easy],
        [hard, normal],
        [normal, normal],
    ]);
    for rule in RULES {
        commanders.push([Commander::Bound(Normal, rule), normal]);
    }
    let charted = |commander| Entrant { commander, fleet: Fleet::Charted };
    let mut pairings: Vec<_> = commanders.into_iter().map(|pair| pair.map(charted)).collect();
    for (index, &first) in CLASSES.iter().enumerate() {
        for &second in &CLASSES[index + 1..] {
            let fleets = even_fleets([first, second]).map(|ships| Fleet::Chosen(vec![ships]));
            pairings.push(fleets.map(|fleet| Entrant { commander: normal, fleet }));
        }
    }
    for odds in Odds::ALL {
        let enemy =
            Entrant { commander: Commander::Open(odds.level()), fleet: Fleet::Reinforced(odds) };
        for commander in [ring, Commander::Script(Script::Kiting), normal, hard] {
            pairings.push([charted(commander), enemy.clone()]);
        }
    }
    for commander in [ring, hard] {
        let three = Fleet::Chosen(vec![("sloop", 2), ("brig", 1)]);
        let five = Fleet::Chosen(vec![("sloop", 3), ("brig", 2)]);
        pairings.push([
            Entrant { commander, fleet: three },
            Entrant { commander: Commander::Open(Hard), fleet: five },
        ]);
    }
    pairings
}

/// The smallest two fleets of up to eight ships whose costs are as near as can be.
fn even_fleets(classes: [&'static str; 2]) -> [(&'static str, u8); 2] {
    let ship_costs = classes.map(cost);
    let fleet_costs = |counts: [u8; 2]| [counts[0] * ship_costs[0], counts[1] * ship_costs[1]];
    let all_counts = (1..=8).flat_map(|first| (1..=8).map(move |second| [first, second]));
    let large_enough =
        all_counts.filter(|&counts| fleet_costs(counts).iter().all(|&cost| cost >= BUDGET));
    let best = large_enough.min_by_key(|&counts| {
        let [first, second] = fleet_costs(counts);
        (first.abs_diff(second), first)
    });
    let counts = best.expect("two fleets within the budget");
    [(classes[0], counts[0]), (classes[1], counts[1])]
}

fn save(folder: &str, name: &str, played: &[Played]) {
    for (number, played) in played.iter().enumerate() {
        let result = if played.won {
            "won"
        } else if played.lost {
            "lost"
        } else {
            "drawn"
        };
        let file = format!("{folder}/{}-{number}-{result}.json", name.replace(' ', "-"));
        std::fs::write(file, &played.record).expect("a folder that can be written to");
    }
}

fn describe(entrant: &Entrant) -> String {
    let commander = match entrant.commander {
        Commander::Captain(level) => level.to_string(),
        Commander::Open(level) => format!("open {level}"),
        Commander::Bound(_, rule) => format!("always {rule:?}"),
        Commander::Script(script) => format!("{script:?}"),
    };
    match &entrant.fleet {
        Fleet::Charted => commander,
        Fleet::Reinforced(odds) => format!("{} odds", odds.name()),
        Fleet::Chosen(ships) => match ships[..] {
            [(class, count)] => format!("{class} ×{count}"),
            _ => format!("{commander} with {}", ships.iter().map(|(_, count)| count).sum::<u8>()),
        },
    }
}

/// Prints one row of the table.
fn summarise(name: &str, played: &[Played]) {
    let sum = |value: fn(&Played) -> usize| played.iter().map(value).sum::<usize>() as f64;
    let matches = played.len();
    let won = played.iter().filter(|played| played.won).count();
    let lost = played.iter().filter(|played| played.lost).count();
    let margin = played.iter().map(|played| played.margin).sum::<f32>() / matches as f32;
    let mut lengths: Vec<_> = played.iter().map(|played| played.turns).collect();
    lengths.sort_unstable();
    let median = lengths[matches / 2];
    let turns = sum(|played| played.turns);
    let quiet = 100.0 * sum(|played| played.quiet) / turns;
    let stalls = played.iter().filter(|played| played.longest_quiet >= STALL).count();
    let ship_turns = sum(|played| played.ship_turns);
    let aground = 100.0 * sum(|played| played.aground) / ship_turns;
    let fouled = 100.0 * sum(|played| played.fouled) / ship_turns;
    let thinking = sum(|played| played.thinking.as_millis() as usize) / turns;
    let mishaps = sum(|played| played.enemy_mishaps) / matches as f64;
    let late = played.iter().map(|played| played.turns_when_decided).max().unwrap_or(0);
    let used = orders_used(played);
    println!(
        "| {name} | {matches} | {won} | {lost} | {margin:+.2} | {median} | {quiet:.0}% | {stalls} | {aground:.1}% | {fouled:.1}% | {mishaps:.1} | {late} | {thinking:.0} | {used} |"
    );
}

/// Each order that was used, with the number of matches that it was used in.
fn orders_used(played: &[Played]) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    for order in played.iter().flat_map(|played| &played.orders_used) {
        *counts.entry(order).or_default() += 1;
    }
    let entries: Vec<_> = counts.iter().map(|(order, count)| format!("{order} {count}")).collect();
    entries.join(", ")
}
