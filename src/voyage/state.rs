//! A voyage as it stands between battles.

use super::commission::{Deed, Rank};
use super::edition::Edition;
use super::events::Handicap;
use super::random::{Purpose, random_for, shuffled};
use super::route::BattleOffer;
use super::sea::Sea;
use super::tables::Tables;
use crate::ai::Level;
use crate::rules::{Design, ShipClass};
use crate::text::json::is_default;
use crate::text::{Check, Checked, ensure, names};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voyage {
    pub seed: u64,
    pub difficulty: Level,
    pub edition: Edition,
    /// The starting fleet, the rank and the day are as the voyage's commission had them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_fleet: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub day: Option<u32>,
    /// Whether a computer captain has fought any of its battles. It then earns the player nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_computer_sailed: bool,
    pub purse: u32,
    /// The first ship leads the fleet.
    pub fleet: Vec<Vessel>,
    /// The ships that have been lost or sold.
    pub gone: Vec<Vessel>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub officers: OfficersAshore,
    /// The title of the event that waits for an answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub event: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub past_events: Vec<String>,
    /// What events have left to weigh on the battles to come.
    #[serde(default, skip_serializing_if = "is_default")]
    pub handicaps: Vec<Handicap>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pursuit: Option<Pursuit>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub escaped: Vec<EscapedCaptain>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub captains_beaten: Vec<String>,
    /// The names of the ships of every battle so far. The oldest is the first to be used again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub names_met: Vec<String>,
    /// The fleet's strength as the last battle ended. The enemy is measured against that, and so
    /// nothing that is bought in port makes the next battle harder.
    #[serde(default, skip_serializing_if = "is_default")]
    pub known_strength: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deeds: BTreeSet<Deed>,
    /// There is one battle for each stage so far. The last may still be under way.
    pub battles: Vec<ChosenBattle>,
    /// The place of the home port, as the atlas has it.
    pub home: DVec2,
    /// The battles on offer at each stage.
    pub route: Vec<Vec<BattleOffer>>,
    /// The voyage has its own copy of the sea, and so stays the same whatever becomes of the sea's file.
    pub sea: Arc<Sea>,
    pub tables: Arc<Tables>,
}

/// What a voyage waits for. After a battle these come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Fighting,
    ChoosingOfficer,
    AnsweringEvent,
    InPort,
    Over,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub officers: Vec<String>,
    pub history: Vec<String>,
}

/// The officers who have to do with the fleet, and are in none of its ships.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OfficersAshore {
    /// One of these must be chosen before the fleet goes on.
    pub offered: Vec<String>,
    /// These have been offered before, and are offered again only when nobody else is left.
    pub passed_over: Vec<String>,
    /// These are the player's, and wait for a berth.
    pub waiting: Vec<String>,
    /// These were lost with a ship in a defeat. The next win frees them.
    pub prisoners: Vec<String>,
    /// These have left the fleet for good.
    pub departed: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pursuit {
    pub captain: String,
    /// The fleet is so many days ahead of her.
    pub lead: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EscapedCaptain {
    pub captain: String,
    /// The class of her ship.
    pub class: String,
    /// She joins whichever battle is chosen at this stage.
    pub stage: usize,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_met_aim: bool,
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
            officers: Vec::new(),
            history: vec![origin],
        }
    }

    /// The name of her class with its refits.
    pub fn design_name(&self) -> String {
        Design::name(&self.class, &self.refits)
    }
}

impl Voyage {
    pub fn step(&self) -> Step {
        if self.under_way().is_some() {
            Step::Fighting
        } else if self.result().is_some() {
            Step::Over
        } else if !self.officers.offered.is_empty() {
            Step::ChoosingOfficer
        } else if self.event.is_some() {
            Step::AnsweringEvent
        } else {
            Step::InPort
        }
    }

    pub(super) fn check_in_port(&self) -> Checked {
        ensure!(self.step() == Step::InPort, "the fleet is not in port");
        Ok(())
    }

    /// The battle that is being fought.
    pub fn under_way(&self) -> Option<&ChosenBattle> {
        self.battles.last().filter(|battle| battle.end.is_none())
    }

    /// How many battles have ended.
    pub fn stage(&self) -> usize {
        self.battles.len() - usize::from(self.under_way().is_some())
    }

    /// Whether no stage comes after this one, which is so of the flagship's.
    pub fn is_last_stage(&self, stage: usize) -> bool {
        stage + 1 >= self.route.len()
    }

    /// Whether the voyage was won, once it is over.
    pub fn result(&self) -> Option<bool> {
        let last = self.battles.last()?.end.as_ref()?;
        let has_arrived = self.stage() == self.route.len();
        let has_won = last.ending == BattleEnding::Won;
        let may_go_on = has_won || !self.tables.numbers.is_defeat_final;
        if !has_arrived && !self.fleet.is_empty() && may_go_on {
            return None;
        }
        Some(has_arrived && has_won)
    }

    /// Whether the voyage can go on if this stage's battle is given up.
    pub fn may_retreat(&self) -> bool {
        !self.is_last_stage(self.stage()) && !self.tables.numbers.is_defeat_final
    }

    /// The rank above the one that was sailed, which a win earns unless the difficulty was easy.
    pub fn rank_earned(&self) -> Option<usize> {
        let is_earned = self.result() == Some(true) && self.difficulty != Level::Easy;
        Some(self.rank + 1).filter(|&above| is_earned && above < Rank::ladder().len())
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

    /// The indices of the offers that the next battle is chosen from.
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

    /// Adds a sentence to the news of the last battle.
    pub(super) fn add_news(&mut self, sentence: String) {
        if let Some(end) = self.battles.last_mut().and_then(|battle| battle.end.as_mut()) {
            end.news.push(sentence);
        }
    }

    pub fn most_ships(&self) -> usize {
        self.tables.numbers.most_ships.unwrap_or(self.sea.terms.most_ships)
    }

    /// Says why the fleet may not have so many ships, if it may not.
    pub(super) fn check_room_for(&self, ships: usize) -> Checked {
        let most = self.most_ships();
        ensure!(ships <= most, "a fleet has at most {most} ships; sell one first");
        Ok(())
    }

    /// Whether the fleet has no room for another ship.
    pub fn is_full(&self) -> bool {
        self.fleet.len() >= self.most_ships()
    }

    /// Whether the fleet is full, and selling one ship would make room for another.
    pub fn is_exactly_full(&self) -> bool {
        self.fleet.len() == self.most_ships()
    }

    /// Whether ships must be sold before the fleet may sail.
    pub fn is_overfull(&self) -> bool {
        self.fleet.len() > self.most_ships()
    }

    pub fn class(&self, name: &str) -> Checked<Arc<ShipClass>> {
        self.sea.classes(self.edition)?.find(name).cloned()
    }

    pub fn design(&self, ship: &Vessel) -> Checked<Design> {
        let class = self.class(&ship.class).under("class")?;
        let design = Design::new(&class, &ship.refits, &self.sea.refits).under("refits")?;
        design.with_officers(&ship.officers, &self.tables.officers).under("officers")
    }

    /// The class of an enemy's ship, whose design is named after her class and then her officers.
    pub(super) fn class_without_officers<'a>(&self, mut design: &'a str) -> &'a str {
        while let Some((rest, last)) = design.rsplit_once(", ")
            && self.tables.officers.contains_key(last)
        {
            design = rest;
        }
        design
    }

    pub fn is_armed(&self, ship: usize) -> bool {
        self.class(&self.fleet[ship].class).is_ok_and(|class| class.has_guns())
    }

    pub(super) fn check_armed(&self, ship: usize) -> Checked {
        ensure!(self.is_armed(ship), "she has no guns, and is good only to sell");
        Ok(())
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
