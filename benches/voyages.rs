//! How often captains win whole voyages, and whether any battle is won by doing nothing.
//!
//! `cargo bench --bench voyages -- [SEEDS] [easy|normal|hard|idle]... [--from=SEED]
//! [--terms=FILE] [--fights=FILE] [--gift=REFIT]`

use dead_reckoning::internals::voyages::{Changes, Fought, idle_battles, sail};
use rayon::prelude::*;
use std::collections::BTreeMap;

fn main() {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let seeds = words.iter().find_map(|word| word.parse().ok()).unwrap_or(30_u64);
    let value = |flag| words.iter().find_map(|word| word.strip_prefix(flag));
    let file = |flag| value(flag).map(|path| std::fs::read_to_string(path).expect("a file"));
    let first = value("--from=").map_or(0_u64, |seed| seed.parse().expect("a seed"));
    let gift = value("--gift=").map(str::to_owned);
    let changes = &Changes { terms: file("--terms="), fights: file("--fights="), gift };
    let all = ["easy", "normal", "hard", "idle"];
    let asked = all.into_iter().filter(|name| {
        words.iter().any(|word| word == name) || !words.iter().any(|word| all.contains(&&**word))
    });
    for name in asked {
        let each = (first..first + seeds).collect::<Vec<_>>().into_par_iter().with_max_len(1);
        let Ok(level) = name.parse() else {
            println!("with no orders, from where a hard captain has brought the fleet");
            summarise(&each.flat_map(|seed| idle_battles(seed, changes)).collect::<Vec<_>>());
            continue;
        };
        let voyages: Vec<_> = each.map(|seed| sail(seed, level, changes)).collect();
        let won = |sea: Option<u64>| {
            (first..)
                .zip(&voyages)
                .filter(|(seed, voyage)| voyage.0 && sea.is_none_or(|sea| seed % 3 == sea))
                .count()
        };
        let lengths: Vec<_> = voyages.iter().map(|voyage| voyage.1.len()).collect();
        println!(
            "{name} won {} of {seeds} ({:?} by sea), after {lengths:?} battles",
            won(None),
            [0, 1, 2].map(|sea| won(Some(sea)))
        );
        summarise(&voyages.into_iter().flat_map(|voyage| voyage.1).collect::<Vec<_>>());
    }
}

fn summarise(battles: &[Fought]) {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    battles.iter().for_each(|battle| kinds.entry(&battle.fight).or_default().push(battle));
    for (kind, battles) in kinds {
        let mean = |of: fn(&Fought) -> f32| {
            battles.iter().map(|battle| of(battle)).sum::<f32>() / battles.len() as f32
        };
        let won = battles.iter().filter(|battle| battle.won).count();
        let (turns, lost, worth) = (
            mean(|battle| battle.turns as f32),
            mean(|battle| battle.ships_lost as f32),
            mean(|battle| battle.worth),
        );
        println!(
            "  {kind:20} won {won:3} of {:3}, {turns:4.1} turns, {lost:.2} ships lost, by a fleet worth {worth:.1}",
            battles.len()
        );
    }
}
