//! The officers, enemy captains, events and ports that a voyage draws on.

use super::events::Event;
use super::random::{Purpose, random_for, shuffled};
use crate::ai::Level;
use crate::map::Tactic;
use crate::rules::{Officer, Officers, embedded};
use crate::text::limits::within;
use crate::text::{Check, Checked, Problems, names};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

macro_rules! shipped {
    ($name:literal) => {
        include_str!(concat!("../../resources/voyage/", $name, ".json"))
    };
}
pub(super) use shipped;

/// So many captains are kept off the route, to take up the pursuit one after another.
const PURSUERS: usize = 3;

/// A voyage keeps its own copy, so that no later release changes one that is under way. What a table
/// lacks, the voyage goes without.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tables {
    pub officers: Officers,
    pub captains: IndexMap<String, EnemyCaptain>,
    pub events: IndexMap<String, Event>,
    pub ports: IndexMap<String, PortKind>,
    /// The home port is of this kind, as is any other that has no kind of its own.
    pub usual_port: PortKind,
    pub numbers: VoyageNumbers,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnemyCaptain {
    pub habit: Tactic,
    pub officer: String,
}

/// `resources/voyage/ports.json` explains each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PortKind {
    pub about: String,
    pub ships: usize,
    #[serde(default)]
    pub also_sells: Vec<String>,
    pub refits: usize,
    pub officers: usize,
    pub repair: f32,
    pub sale: f32,
    pub days: u8,
}

/// `resources/voyage/numbers.json` explains each field. A starting fleet and a rank change them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VoyageNumbers {
    pub berths: usize,
    pub officers_offered: usize,
    pub officer_price: u32,
    pub most_ships: Option<usize>,
    pub bonus: f32,
    pub enemy: f32,
    pub most_odds: Option<f32>,
    pub heavy_class: Option<String>,
    pub repair: f32,
    pub enemy_level: Option<Level>,
    pub is_defeat_final: bool,
    pub pursuit: Option<PursuitNumbers>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PursuitNumbers {
    pub lead: u8,
    pub days: [u8; 3],
    pub days_for_defeat: u8,
    pub days_for_beating: u8,
    pub share: f32,
}

/// The named captains, by the part that each has in one voyage.
pub(super) struct DealtCaptains {
    /// These pursue the fleet, one after another.
    pub pursuers: Vec<String>,
    /// These may lead the enemy in a battle of the route.
    pub on_route: Vec<String>,
}

#[derive(Deserialize)]
struct PortsFile {
    usual: PortKind,
    kinds: IndexMap<String, PortKind>,
}

impl Tables {
    pub fn shipped() -> Self {
        let ports: PortsFile = embedded(shipped!("ports"));
        Self {
            officers: Officer::shipped().clone(),
            captains: embedded(shipped!("captains")),
            events: embedded(shipped!("events")),
            ports: ports.kinds,
            usual_port: ports.usual,
            numbers: embedded(shipped!("numbers")),
        }
    }

    pub(super) fn deal_captains(&self, seed: u64) -> DealtCaptains {
        let random = &mut random_for(seed, Purpose::Captains);
        let mut pursuers = shuffled(self.captains.keys().cloned(), random);
        let on_route = pursuers.split_off(PURSUERS.min(pursuers.len()));
        DealtCaptains { pursuers, on_route }
    }

    /// Checks tables that have been read from a file.
    pub(super) fn check(&self) -> Checked {
        let mut problems = Problems::default();
        for (name, captain) in &self.captains {
            let officer = names::find("officer", &captain.officer, &self.officers);
            problems.note(officer.under("officer").under(name).under("captains"));
        }
        for (name, event) in &self.events {
            problems.note(event.check().under(name).under("events"));
        }
        for (name, port) in &self.ports {
            problems.note(port.check().under(name).under("ports"));
        }
        problems.note(self.usual_port.check().under("usual_port"));
        problems.note(self.numbers.check().under("numbers"));
        problems.finish()
    }
}

impl PortKind {
    fn check(&self) -> Checked {
        within("repair", self.repair, 0.0..=10.0).also(within("sale", self.sale, 0.0..=10.0))
    }
}

impl VoyageNumbers {
    fn check(&self) -> Checked {
        within("berths", self.berths as f32, 0.0..=Officer::MOST_IN_A_SHIP as f32)?;
        within("most_ships", self.most_ships.unwrap_or(1) as f32, 1.0..=8.0)?;
        within("bonus", self.bonus, 0.0..=10.0)?;
        within("enemy", self.enemy, 0.1..=5.0)?;
        within("most_odds", self.most_odds.unwrap_or(1.0), 0.1..=100.0)?;
        within("repair", self.repair, 0.0..=10.0)
    }
}
