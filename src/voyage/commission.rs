//! What is chosen before a voyage: its seed, its difficulty, the fleet that sets out, and the rank.

use super::tables::{VoyageNumbers, shipped};
use crate::ai::Level;
use crate::rules::embedded;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Commission {
    pub seed: u64,
    pub difficulty: Level,
    /// The name of a [`StartingFleet`]. Without one, the sea's own first ships set out.
    pub fleet: Option<String>,
    /// An index in [`Rank::ladder`].
    pub rank: usize,
    /// The voyage of the day has its date, as in 20270131.
    pub day: Option<u32>,
}

/// Something done on a voyage, which earns a starting fleet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    TwoPrizes,
    ThreeAims,
    PursuerBeaten,
    VoyageWon,
}

/// `resources/voyage/fleets.json` explains each field.
#[derive(Clone, Debug, Deserialize)]
pub struct StartingFleet {
    pub about: String,
    pub earned_by: Deed,
    pub ships: Vec<StartingShip>,
    pub most_ships: usize,
    pub berths: usize,
    pub enemy: f32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct StartingShip {
    pub class: String,
    pub refits: Vec<String>,
    pub officers: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Rank {
    pub name: String,
    /// A rank also has the hardships of those below it. The first has none.
    pub hardship: Option<Hardship>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hardship {
    /// The pursuer starts so many days closer.
    CloserPursuit(u8),
    /// Repairs and men cost so many times as much.
    DearRepairs(u8),
    /// A win offers only so many officers.
    FewOfficers(usize),
    EnemyLevel(Level),
    /// The enemy is so many per cent stronger.
    StrongerEnemy(u8),
    DefeatIsFinal,
}

impl Commission {
    /// The usual fleet sets out at the first rank and the middle difficulty.
    pub fn of_seed(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }
}

impl Deed {
    /// What is to be done, as an order.
    pub fn words(self) -> &'static str {
        match self {
            Self::TwoPrizes => "Take two prizes in one battle.",
            Self::ThreeAims => "Meet the second aim in three battles of a voyage.",
            Self::PursuerBeaten => "Wreck or take the ship that pursues you.",
            Self::VoyageWon => "Beat a flagship.",
        }
    }

    /// What has been done, and the starting fleet that it earns.
    pub fn news(self) -> String {
        let done = match self {
            Self::TwoPrizes => "Two prizes in one battle",
            Self::ThreeAims => "The second aim in three battles",
            Self::PursuerBeaten => "Your pursuer beaten",
            Self::VoyageWon => "A flagship beaten",
        };
        match StartingFleet::shipped().iter().find(|(_, fleet)| fleet.earned_by == self) {
            Some((name, _)) => format!("{done}: a voyage can start as the {name}."),
            None => format!("{done}."),
        }
    }
}

impl StartingFleet {
    pub fn shipped() -> &'static IndexMap<String, Self> {
        static SHIPPED: LazyLock<IndexMap<String, StartingFleet>> =
            LazyLock::new(|| embedded(shipped!("fleets")));
        &SHIPPED
    }

    pub(super) fn apply(&self, numbers: &mut VoyageNumbers) {
        numbers.most_ships = Some(self.most_ships);
        numbers.berths = self.berths;
        numbers.enemy *= self.enemy;
    }
}

impl Rank {
    /// The lowest rank comes first.
    pub fn ladder() -> &'static [Self] {
        #[derive(Deserialize)]
        struct RanksFile {
            ladder: Vec<Rank>,
        }
        static FILE: LazyLock<RanksFile> = LazyLock::new(|| embedded(shipped!("ranks")));
        &FILE.ladder
    }
}

impl Hardship {
    pub fn words(self) -> String {
        match self {
            Self::CloserPursuit(1) => "Your pursuer starts a day closer.".to_owned(),
            Self::CloserPursuit(days) => format!("Your pursuer starts {days} days closer."),
            Self::DearRepairs(2) => "Repairs cost twice as much.".to_owned(),
            Self::DearRepairs(times) => format!("Repairs cost {times} times as much."),
            Self::FewOfficers(count) => format!("A win offers only {count} officers."),
            Self::EnemyLevel(level) => format!("Every enemy captain is {level}."),
            Self::StrongerEnemy(percent) => format!("The enemy is {percent}% stronger."),
            Self::DefeatIsFinal => "Any battle that you do not win ends the voyage.".to_owned(),
        }
    }

    pub(super) fn apply(self, numbers: &mut VoyageNumbers) {
        match self {
            Self::CloserPursuit(days) => {
                if let Some(pursuit) = &mut numbers.pursuit {
                    pursuit.lead = pursuit.lead.saturating_sub(days);
                }
            }
            Self::DearRepairs(times) => numbers.repair *= f32::from(times),
            Self::FewOfficers(count) => numbers.officers_offered = count,
            Self::EnemyLevel(level) => numbers.enemy_level = Some(level),
            Self::StrongerEnemy(percent) => numbers.enemy *= 1.0 + f32::from(percent) / 100.0,
            Self::DefeatIsFinal => numbers.is_defeat_final = true,
        }
    }
}
