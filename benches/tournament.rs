//! Computer captains against scripts and each other, with sides swapped.
//!
//! `cargo bench --bench tournament -- [--held-out] [--keep=FOLDER] [MATCHES] [WORD]...` plays the
//! pairings whose names contain any of the words, or all of them, and prints a Markdown table.
//! `--keep` saves each match's record, to be watched.

use dead_reckoning::Level::{Easy, Hard, Normal};
use dead_reckoning::internals::tournament::{Always, Entrant, Played, Player, Script, cost, play};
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
const RULES: [Always; 8] = {
    use Always::*;
    [Chain, Grape, BattleSail, FullSail, Target, Anchor, Board, Plain]
};
const CLASSES: [&str; 6] = ["gunboat", "sloop", "brig", "ketch", "frigate", "two-decker"];
/// The least that a fleet costs, when one class meets another.
const BUDGET: u8 = 10;

fn main() {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let (counts, words): (Vec<_>, Vec<_>) =
        words.into_iter().partition(|word| word.parse::<usize>().is_ok());
    let count = counts.first().and_then(|count| count.parse().ok()).unwrap_or(24);
    let set = usize::from(flags.iter().any(|flag| flag == "--held-out"));
    let keep = flags.iter().find_map(|flag| flag.strip_prefix("--keep="));
    println!(
        "| pairing | matches | won | lost | margin | median turns | quiet turns | stalls | aground | fouled | ms a turn | orders used, in so many matches |"
    );
    println!("|{}", " --- |".repeat(12));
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
            let played: Vec<_> = (0..count).into_par_iter().with_max_len(1).map(one).collect();
            summarise(&name, &played);
            keep.inspect(|folder| save(folder, &name, &played));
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
    let bound = RULES.map(|rule| [Player::Bound(Normal, rule), normal]);
    let classes = CLASSES.iter().enumerate().flat_map(|(place, &first)| {
        CLASSES[place + 1..]
            .iter()
            .map(move |&second| fleets([first, second]).map(|fleet| (normal, Some(fleet))))
    });
    players.chain(bound).map(|pair| pair.map(|player| (player, None))).chain(classes).collect()
}

/// The smallest two fleets of up to eight ships whose costs are as near as can be.
fn fleets(classes: [&'static str; 2]) -> [(&'static str, u8); 2] {
    let costs = classes.map(cost);
    let counts = (1..=8).flat_map(|first| (1..=8).map(move |second| [first, second]));
    let priced = counts.map(|counts| ([0, 1].map(|side| counts[side] * costs[side]), counts));
    let fair = priced.filter(|([first, second], _)| *first.min(second) >= BUDGET);
    let (_, counts) =
        fair.min_by_key(|&([first, second], _)| (first.abs_diff(second), first)).expect("fleets");
    [0, 1].map(|side| (classes[side], counts[side]))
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

fn describe(entrant: Entrant) -> String {
    match entrant {
        (_, Some((class, count))) => format!("{class} ×{count}"),
        (Player::Captain(level), _) => level.to_string(),
        (Player::Bound(_, rule), _) => format!("always {rule:?}"),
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
        "| {name} | {} | {} | {} | {:+.2} | {} | {:.0}% | {} | {:.1}% | {:.1}% | {:.0} | {} |",
        played.len(),
        sum(|played| played.won.into()),
        sum(|played| played.lost.into()),
        played.iter().map(|played| played.margin).sum::<f32>() / played.len() as f32,
        turns[turns.len() / 2],
        100.0 * sum(|played| played.quiet) / sum(|played| played.turns),
        sum(|played| (played.longest_quiet >= 8).into()),
        100.0 * sum(|played| played.aground) / sum(|played| played.ship_turns),
        100.0 * sum(|played| played.fouled) / sum(|played| played.ship_turns),
        sum(|played| played.thinking.as_millis() as usize) / sum(|played| played.turns),
        used.iter().map(|(order, count)| format!("{order} {count}")).collect::<Vec<_>>().join(", "),
    );
}
