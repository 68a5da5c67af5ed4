//! Computer battles with every turn checked: `cargo bench --bench soak -- [BATTLES]`.

use dead_reckoning::internals::soak;
use rayon::prelude::*;
use std::process::ExitCode;

fn main() -> ExitCode {
    let count = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(500_u64);
    let battle = |seed| soak::battle(seed).inspect_err(|fault| eprintln!("{fault}")).ok();
    let passed: Vec<_> = (0..count).into_par_iter().filter_map(battle).collect();
    println!(
        "{} of {count} battles passed, with {} turns",
        passed.len(),
        passed.iter().sum::<usize>()
    );
    if passed.len() as u64 == count { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
