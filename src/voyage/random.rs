//! A voyage's random numbers. Each purpose has a generator of its own, so that no draw depends on
//! what the player did before it.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

#[derive(Clone, Copy)]
pub enum Purpose {
    Route,
    ShipNames,
    Battle { stage: usize, choice: usize },
    ShipsForSale { stage: usize },
    RefitsForSale { stage: usize },
    OfficersForHire { stage: usize },
    OfficersOffered { stage: usize },
    Captains,
    Event { stage: usize },
    EventsOfficer { stage: usize },
    EventsRefit { stage: usize },
}

/// A generator that depends only on the voyage's seed and on the purpose.
pub fn random_for(seed: u64, purpose: Purpose) -> Pcg32 {
    // A change to these numbers would change every saved voyage.
    let parts = match purpose {
        Purpose::Route => [0, 0, 0],
        Purpose::ShipNames => [1, 0, 0],
        Purpose::Battle { stage, choice } => [2, stage, choice],
        Purpose::ShipsForSale { stage } => [3, stage, 0],
        Purpose::RefitsForSale { stage } => [3, stage, 1],
        Purpose::OfficersForHire { stage } => [3, stage, 2],
        Purpose::OfficersOffered { stage } => [4, stage, 0],
        Purpose::Captains => [5, 0, 0],
        Purpose::Event { stage } => [6, stage, 0],
        Purpose::EventsOfficer { stage } => [6, stage, 1],
        Purpose::EventsRefit { stage } => [6, stage, 2],
    };
    let mut mixed = seed;
    for part in parts {
        mixed = (mixed ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }
    Pcg32::seed_from_u64(mixed)
}

pub fn shuffled<T>(things: impl IntoIterator<Item = T>, random: &mut Pcg32) -> Vec<T> {
    let mut things: Vec<_> = things.into_iter().collect();
    things.shuffle(random);
    things
}
