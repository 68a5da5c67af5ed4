//! The fuzzer's entry. `scripts/fuzz` builds and runs it.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::sync::LazyLock;

static PARSER: LazyLock<String> =
    LazyLock::new(|| std::env::var("PARSER").expect("PARSER names a parser"));

/// These numbers are put in place of those in the input.
const AWKWARD: [&str; 20] = [
    "0",
    "1",
    "2",
    "-1",
    "0.001",
    "1e-9",
    "1e-40",
    "0.5",
    "7",
    "59",
    "255",
    "399",
    "999",
    "19999",
    "65535",
    "99999",
    "1e9",
    "4294967295",
    "3e38",
    "-3e38",
];

fuzz_target!(|bytes: &[u8]| dead_reckoning::internals::fuzz::feed(&PARSER, bytes));

// Changing bytes at random mostly breaks the syntax, so some changes are to one number.
fuzz_mutator!(|bytes: &mut [u8], size: usize, room: usize, seed: u32| {
    let mut random = rand_pcg::Pcg32::seed_from_u64(seed.into());
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"-.".contains(byte);
    let starts: Vec<_> =
        (1..size).filter(|&at| is_numeric(&bytes[at]) && !is_numeric(&bytes[at - 1])).collect();
    let Some(&start) = starts.choose(&mut random) else { return fuzzer_mutate(bytes, size, room) };
    if !random.random_bool(0.4) {
        return fuzzer_mutate(bytes, size, room);
    }
    let end = start + bytes[start..size].iter().take_while(|byte| is_numeric(byte)).count();
    let changed =
        [&bytes[..start], AWKWARD.choose(&mut random).unwrap().as_bytes(), &bytes[end..size]]
            .concat();
    let size = changed.len().min(room);
    bytes[..size].copy_from_slice(&changed[..size]);
    size
});
