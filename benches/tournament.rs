//! Computer captains against scripts and each other, with sides swapped.
//!
//! `cargo bench --bench tournament -- [--held-out] [MATCHES] [WORD]...` plays the pairings whose
//! names contain any of the words, or all of them, and prints a Markdown table.

use dead_reckoning::Level::{Easy, Hard, Normal};
use dead_reckoning::internals::tournament::{Entrant, Played, Player, Script, play};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// A number is a generated map's seed. The captains' numbers were chosen on the first list alone.
const MAPS: [[&str; 6]; 2] = [
    ["narrows", "cyclades", "1", "harbour", "hebrides", "3"],
    ["visayas", "11", "ice-gate", "12", "anchorage", "13"],
];
const SCRIPTS: [&[Script]; 2] = {
    use Script::*;
    [
        &[Circling, Weaving, Sitting, Kiting, Ramming, FleeingWithKegs, RushingToBoard, Brawling],
        &[Circling, Wandering, Raking, Anchoring],
    ]
};
/// Pairs of fleets that cost the same.
const FLEETS: [[(&str, u8); 2]; 8] = [
    [("sloop", 4), ("brig", 3)],
    [("brig", 3), ("frigate", 2)],
    [("frigate", 2), ("sloop", 4)],
    [("gunboat", 6), ("brig", 3)],
    [("gunboat", 6), ("frigate", 2)],
    [("ketch", 3), ("brig", 3)],
    [("two-decker", 2), ("brig", 5)],
    [("two-decker", 1), ("gunboat", 5)],
];

fn main() {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let (counts, words): (Vec<_>, Vec<_>) =
        words.into_iter().partition(|word| word.parse::<usize>().is_ok());
    let count = counts.first().and_then(|count| count.parse().ok()).unwrap_or(24);
    let set = usize::from(flags.iter().any(|flag| flag == "--held-out"));
    println!(
        "| pairing | matches | won | lost | median turns | quiet turns | stalls | aground | fouled | ms a turn | orders used, in so many matches |"
    );
    println!("|{}", " --- |".repeat(11));
    for entrants in pairings(SCRIPTS[set]) {
        let name = entrants.map(describe).join(" against ");
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            let one = |number: usize| {
                play(
                    MAPS[set][number / 2 % MAPS[set].len()],
                    entrants,
                    number % 2 == 1,
                    number as u64,
                )
            };
            summarise(
                &name,
                &(0..count).into_par_iter().with_max_len(1).map(one).collect::<Vec<_>>(),
            );
        }
    }
}

fn pairings(scripts: &[Script]) -> Vec<[Entrant; 2]> {
    let [easy, normal, hard] = [Easy, Normal, Hard].map(Player::Captain);
    let ring = Player::Script(Script::TrustingTheRing);
    let scripted = [normal, hard]
        .into_iter()
        .flat_map(|captain| scripts.iter().map(move |&script| [captain, Player::Script(script)]));
    let players = scripted.chain([
        [hard, ring],
        [ring, easy],
        [normal, easy],
        [hard, normal],
        [normal, normal],
    ]);
    let fleets = FLEETS.map(|fleets| fleets.map(|fleet| (normal, Some(fleet))));
    players.map(|pair| pair.map(|player| (player, None))).chain(fleets).collect()
}

fn describe(entrant: Entrant) -> String {
    match entrant {
        (_, Some((class, count))) => format!("{class} ×{count}"),
        (Player::Captain(level), _) => level.to_string(),
        (Player::Script(script), _) => format!("{script:?}"),
    }
}

fn summarise(name: &str, played: &[Played]) {
    let sum = |value: fn(&Played) -> usize| played.iter().map(value).sum::<usize>() as f64;
    let mut turns: Vec<_> = played.iter().map(|played| played.turns).collect();
    turns.sort_unstable();
    let mut used = BTreeMap::<_, usize>::new();
    played
        .iter()
        .flat_map(|played| &played.orders_used)
        .for_each(|order| *used.entry(order).or_default() += 1);
    println!(
        "| {name} | {} | {} | {} | {} | {:.0}% | {} | {:.1}% | {:.1}% | {:.0} | {} |",
        played.len(),
        sum(|played| played.won.into()),
        sum(|played| played.lost.into()),
        turns[turns.len() / 2],
        100.0 * sum(|played| played.quiet) / sum(|played| played.turns),
        sum(|played| (played.longest_quiet >= 8).into()),
        100.0 * sum(|played| played.aground) / sum(|played| played.ship_turns),
        100.0 * sum(|played| played.fouled) / sum(|played| played.ship_turns),
        sum(|played| played.thinking.as_millis() as usize) / sum(|played| played.turns),
        used.iter().map(|(order, count)| format!("{order} {count}")).collect::<Vec<_>>().join(", "),
    );
}
