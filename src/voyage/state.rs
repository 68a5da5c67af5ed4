//! A voyage as it stands between battles.

use super::route::{self, Offer, chance, shuffled};
use super::sea::Sea;
use super::towns::Towns;
use crate::ai::Level;
use crate::rules::{Design, ShipClass};
use crate::text::limits::within;
use crate::text::{Check, Checked, ensure, every, names};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voyage {
    pub seed: u64,
    pub difficulty: Level,
    pub purse: u32,
    /// The first leads.
    pub fleet: Vec<Vessel>,
    /// The ships that have been lost or sold.
    pub gone: Vec<Vessel>,
    /// One for each stage so far. The last may still be being fought.
    pub battles: Vec<Engagement>,
    pub home: DVec2,
    pub route: Vec<Vec<Offer>>,
    /// Its own copy, so that it stays the same voyage whatever becomes of the file.
    pub sea: Arc<Sea>,
}

/// Hull, rigging and crew are in whole per cents.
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
pub struct Engagement {
    /// Its place among its stage's offers.
    pub choice: usize,
    /// The number in the name of its record, which lies beside the voyage's file.
    pub record: u32,
    /// Its record has the same tag. Battles of simulation 2 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tag: Option<String>,
    pub end: Option<Aftermath>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aftermath {
    pub ending: Ending,
    pub turns: usize,
    /// Of its last turn.
    pub hash: String,
    /// What came of it, in a few sentences.
    pub news: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Won,
    Lost,
    Drawn,
    Retreated,
}

impl Vessel {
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

    pub fn rating(&self) -> String {
        Design::name(&self.class, &self.refits)
    }
}

impl Voyage {
    pub fn new(sea: Sea, seed: u64, difficulty: Level) -> Checked<Self> {
        sea.check()?;
        let towns = Towns::of(&sea)?;
        let (home, route) = (towns.home, route::draw(&sea, &towns, seed));
        let (fleet, gone, battles) = Default::default();
        let mut voyage = Self {
            seed,
            difficulty,
            purse: sea.terms.first_purse,
            fleet,
            gone,
            battles,
            home: home.at,
            route,
            sea: Arc::new(sea),
        };
        for class in &voyage.sea.clone().terms.first_ships {
            voyage.fleet.push(Vessel::new(
                voyage.fresh_name(),
                class,
                format!("Sailed from {}.", home.name),
            ));
        }
        voyage.check_fights()?;
        Ok(voyage)
    }

    /// For one that has been read from a file.
    pub fn check(&self) -> Checked {
        self.sea.check().under("sea")?;
        let is_sound = |offer: &Offer| {
            offer.danger < 3
                && offer.at.abs().max_element() < 400.0
                && self.sea.fights.contains_key(&offer.fight)
        };
        let has_offers = |stage: &Vec<Offer>| !stage.is_empty() && stage.iter().all(is_sound);
        ensure!(
            self.route.len() == self.sea.stages.len() && self.route.iter().all(has_offers),
            "its route does not fit its sea"
        );
        let fits = |(stage, battle): (usize, &Engagement)| {
            self.route.get(stage).is_some_and(|offers| battle.choice < offers.len())
                && (battle.end.is_some() || stage + 1 == self.battles.len())
        };
        ensure!(self.battles.iter().enumerate().all(fits), "its battles do not fit its route");
        ensure!(!self.fleet.is_empty() || self.result().is_some(), "it has no ships");
        let vessel = |(index, ship): (usize, &Vessel)| {
            let shares = [
                ("hull", ship.hull, 1.0),
                ("rigging", ship.rigging, 0.0),
                ("crew", ship.crew, 0.0),
            ];
            self.design(ship)
                .also(every(
                    shares.map(|(key, share, least)| within(key, share.into(), least..=100.0)),
                ))
                .under(index)
        };
        every(self.fleet.iter().enumerate().map(vessel)).map(drop).under("fleet")
    }

    /// The battle that is being fought.
    pub fn under_way(&self) -> Option<&Engagement> {
        self.battles.last().filter(|battle| battle.end.is_none())
    }

    /// How many battles have ended.
    pub fn stage(&self) -> usize {
        self.battles.len() - usize::from(self.under_way().is_some())
    }

    /// Whether it was won, once it is over.
    pub fn result(&self) -> Option<bool> {
        let last = self.battles.last()?.end.as_ref()?;
        let has_arrived = self.stage() == self.route.len();
        (has_arrived || self.fleet.is_empty()).then_some(has_arrived && last.ending == Ending::Won)
    }

    /// The places among a stage's offers that can be reached from one of the stage before.
    pub fn onward(&self, stage: usize, from: Option<usize>) -> Vec<usize> {
        let count = self.route.get(stage).map_or(0, Vec::len);
        let is_near = |&to: &usize| {
            from.is_none_or(|from| count != self.route[stage - 1].len() || from.abs_diff(to) <= 1)
        };
        (0..count).filter(is_near).collect()
    }

    /// Those that can be chosen now.
    pub fn choices(&self) -> Vec<usize> {
        let is_free = self.under_way().is_none() && self.result().is_none();
        if is_free {
            self.onward(self.stage(), self.battles.last().map(|last| last.choice))
        } else {
            Vec::new()
        }
    }

    /// What was chosen at a stage.
    pub fn offer(&self, stage: usize) -> Option<&Offer> {
        Some(&self.route[stage][self.battles.get(stage)?.choice])
    }

    /// The battles that have ended.
    pub fn fought(&self) -> impl Iterator<Item = (&Offer, &Aftermath)> {
        self.route
            .iter()
            .zip(&self.battles)
            .filter_map(|(offers, battle)| Some((&offers[battle.choice], battle.end.as_ref()?)))
    }

    /// The town that the fleet is at.
    pub fn port(&self) -> &str {
        let last = self.stage().checked_sub(1).and_then(|stage| self.offer(stage));
        last.map_or(self.sea.home.split(',').next().unwrap_or_default(), |offer| &offer.town)
    }

    /// Whether ships must be sold before the fleet may sail.
    pub fn is_overfull(&self) -> bool {
        self.fleet.len() > self.sea.terms.most_ships
    }

    pub fn class(&self, name: &str) -> Checked<Arc<ShipClass>> {
        self.sea.classes()?.find(name).cloned()
    }

    pub fn design(&self, ship: &Vessel) -> Checked<Design> {
        let class = self.class(&ship.class).under("class")?;
        Design::new(&class, &ship.refits, &self.sea.refits).under("refits")
    }

    /// One that no ship of ours has had.
    pub(super) fn fresh_name(&self) -> String {
        let list = shuffled(&self.sea.terms.our_names, &mut chance(self.seed, [1, 0, 0]));
        unused(&list, |name| self.has_had(name))
    }

    pub(super) fn has_had(&self, name: &str) -> bool {
        self.fleet.iter().chain(&self.gone).any(|ship| names::same(&ship.name, name))
    }
}

/// The first of some names that is not taken. Once all are, they come round again with a number.
pub(super) fn unused(list: &[&String], is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).flat_map(|round| list.iter().map(move |name| format!("{name} {round}")));
    list.iter()
        .map(|&name| name.clone())
        .chain(numbered)
        .find(|name| !is_taken(name))
        .unwrap_or_default()
}
