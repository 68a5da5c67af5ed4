//! A voyage as it stands between battles.

use super::edition::Edition;
use super::random::{Purpose, random_for, shuffled};
use super::route::{self, BattleOffer};
use super::sea::{DANGERS, Sea};
use super::towns::Towns;
use crate::ai::Level;
use crate::rules::{Design, ShipClass};
use crate::text::json::is_default;
use crate::text::limits::within;
use crate::text::{Check, Checked, Problems, ensure, names};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voyage {
    pub seed: u64,
    pub difficulty: Level,
    #[serde(default, skip_serializing_if = "is_default")]
    pub edition: Edition,
    pub purse: u32,
    /// The first ship leads the fleet.
    pub fleet: Vec<Vessel>,
    /// The ships that have been lost or sold.
    pub gone: Vec<Vessel>,
    /// There is one battle for each stage so far. The last may still be under way.
    pub battles: Vec<ChosenBattle>,
    /// The place of the home port, as the atlas has it.
    pub home: DVec2,
    /// The battles on offer at each stage.
    pub route: Vec<Vec<BattleOffer>>,
    /// The voyage has its own copy of the sea, and so stays the same whatever becomes of the sea's file.
    pub sea: Arc<Sea>,
}

/// One of the player's ships, between battles. Hull, rigging and crew are in whole per cents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vessel {
    pub name: String,
    pub class: String,
    pub hull: u8,
    pub rigging: u8,
    pub crew: u8,
    pub refits: Vec<String>,
    pub history: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChosenBattle {
    /// The battle's index among its stage's offers.
    pub choice: usize,
    /// The number in the name of the battle's record, which lies beside the voyage's file.
    pub record: u32,
    /// The battle's record has the same tag. Battles of simulation 2 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tag: Option<String>,
    pub end: Option<BattleResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleResult {
    pub ending: BattleEnding,
    pub turns: usize,
    /// The hash of the battle's last snapshot.
    pub hash: String,
    /// What came of the battle, in a few sentences.
    pub news: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BattleEnding {
    Won,
    Lost,
    Drawn,
    Retreated,
}

impl Vessel {
    /// `origin` is the first sentence of her history.
    pub(super) fn new(name: String, class: &str, origin: String) -> Self {
        Self {
            name,
            class: class.to_owned(),
            hull: 100,
            rigging: 100,
            crew: 100,
            refits: Vec::new(),
            history: vec![origin],
        }
    }

    /// The name of her class with its refits.
    pub fn design_name(&self) -> String {
        Design::name(&self.class, &self.refits)
    }
}

impl Voyage {
    pub fn new(sea: Sea, seed: u64, difficulty: Level) -> Checked<Self> {
        sea.check()?;
        let towns = Towns::of(&sea)?;
        let mut voyage = Self {
            seed,
            difficulty,
            edition: Edition::NEWEST,
            purse: sea.terms.first_purse,
            fleet: Vec::new(),
            gone: Vec::new(),
            battles: Vec::new(),
            home: towns.home.at,
            route: route::draw(&sea, &towns, seed),
            sea: Arc::new(sea),
        };
        for class in &voyage.sea.terms.first_ships {
            let origin = format!("Sailed from {}.", towns.home.name);
            let ship = Vessel::new(voyage.unused_ship_name(), class, origin);
            voyage.fleet.push(ship);
        }
        voyage.check_fights()?;
        Ok(voyage)
    }

    /// Checks a voyage that has been read from a file.
    pub fn check(&self) -> Checked {
        self.sea.check().under("sea")?;
        ensure!(self.route_fits_sea(), "its route does not fit its sea");
        ensure!(self.battles_fit_route(), "its battles do not fit its route");
        ensure!(!self.fleet.is_empty() || self.result().is_some(), "it has no ships");
        let mut problems = Problems::default();
        for (index, ship) in self.fleet.iter().enumerate() {
            problems.note(self.check_ship(ship).under(index));
        }
        problems.finish().under("fleet")
    }

    fn route_fits_sea(&self) -> bool {
        /// No town is this many degrees from the atlas's origin.
        const OFF_THE_ATLAS: f64 = 400.0;
        let is_sound = |offer: &BattleOffer| {
            offer.danger < DANGERS
                && offer.at.abs().max_element() < OFF_THE_ATLAS
                && self.sea.fights.contains_key(&offer.fight)
        };
        self.route.len() == self.sea.stages.len()
            && self.route.iter().all(|offers| !offers.is_empty() && offers.iter().all(is_sound))
    }

    fn battles_fit_route(&self) -> bool {
        self.battles.iter().enumerate().all(|(stage, battle)| {
            let was_offered =
                self.route.get(stage).is_some_and(|offers| battle.choice < offers.len());
            let is_latest = stage + 1 == self.battles.len();
            was_offered && (battle.end.is_some() || is_latest)
        })
    }

    fn check_ship(&self, ship: &Vessel) -> Checked {
        let mut problems = Problems::default();
        problems.note(self.design(ship));
        problems.note(within("hull", ship.hull.into(), 1.0..=100.0));
        problems.note(within("rigging", ship.rigging.into(), 0.0..=100.0));
        problems.note(within("crew", ship.crew.into(), 0.0..=100.0));
        problems.finish()
    }

    /// The battle that is being fought.
    pub fn under_way(&self) -> Option<&ChosenBattle> {
        self.battles.last().filter(|battle| battle.end.is_none())
    }

    /// How many battles have ended.
    pub fn stage(&self) -> usize {
        self.battles.len() - usize::from(self.under_way().is_some())
    }

    /// Whether the voyage was won, once it is over.
    pub fn result(&self) -> Option<bool> {
        let last = self.battles.last()?.end.as_ref()?;
        let has_arrived = self.stage() == self.route.len();
        if !has_arrived && !self.fleet.is_empty() {
            return None;
        }
        Some(has_arrived && last.ending == BattleEnding::Won)
    }

    /// The indices of a stage's offers that can be reached from the offer `from` of the stage
    /// before. Between two stages of the same size, the fleet moves at most one place sideways.
    pub fn onward(&self, stage: usize, from: Option<usize>) -> Vec<usize> {
        let count = self.route.get(stage).map_or(0, Vec::len);
        let can_reach = |&to: &usize| match from {
            Some(from) if count == self.route[stage - 1].len() => from.abs_diff(to) <= 1,
            _ => true,
        };
        (0..count).filter(can_reach).collect()
    }

    /// The indices of the offers that can be chosen now.
    pub fn choices(&self) -> Vec<usize> {
        if self.under_way().is_some() || self.result().is_some() {
            return Vec::new();
        }
        self.onward(self.stage(), self.battles.last().map(|last| last.choice))
    }

    /// The offer that was chosen at a stage.
    pub fn offer(&self, stage: usize) -> Option<&BattleOffer> {
        Some(&self.route[stage][self.battles.get(stage)?.choice])
    }

    /// The battles that have ended.
    pub fn fought(&self) -> impl Iterator<Item = (&BattleOffer, &BattleResult)> {
        self.route.iter().zip(&self.battles).filter_map(|(offers, battle)| {
            let result = battle.end.as_ref()?;
            Some((&offers[battle.choice], result))
        })
    }

    /// The town that the fleet is at.
    pub fn port(&self) -> &str {
        if let Some(last_stage) = self.stage().checked_sub(1)
            && let Some(offer) = self.offer(last_stage)
        {
            return &offer.town;
        }
        // The home port's name may have its country after a comma.
        self.sea.home.split(',').next().unwrap_or_default()
    }

    /// Whether ships must be sold before the fleet may sail.
    pub fn is_overfull(&self) -> bool {
        self.fleet.len() > self.sea.terms.most_ships
    }

    pub fn class(&self, name: &str) -> Checked<Arc<ShipClass>> {
        self.sea.classes(self.edition)?.find(name).cloned()
    }

    pub fn design(&self, ship: &Vessel) -> Checked<Design> {
        let class = self.class(&ship.class).under("class")?;
        Design::new(&class, &ship.refits, &self.sea.refits).under("refits")
    }

    /// A name that no ship of the player's has had.
    pub(super) fn unused_ship_name(&self) -> String {
        let mut random = random_for(self.seed, Purpose::ShipNames);
        let candidates = shuffled(&self.sea.terms.our_names, &mut random);
        first_unused_name(&candidates, |name| self.has_had_ship(name))
    }

    pub(super) fn has_had_ship(&self, name: &str) -> bool {
        self.fleet.iter().chain(&self.gone).any(|ship| names::same(&ship.name, name))
    }
}

/// Once every candidate is taken, they come round again with a number.
pub(super) fn first_unused_name(candidates: &[&String], is_taken: impl Fn(&str) -> bool) -> String {
    let plain = candidates.iter().map(|&name| name.clone());
    let numbered =
        (2..).flat_map(|round| candidates.iter().map(move |name| format!("{name} {round}")));
    plain.chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}
