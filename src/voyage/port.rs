//! What prize money buys between battles.

use super::random::{Purpose, random_for, shuffled};
use super::route::BattleOffer;
use super::state::{Vessel, Voyage};
use super::tables::PortKind;
use crate::text::{Checked, ensure};
use indexmap::IndexSet;

/// Rigging costs this share as much to repair as a hull does.
const RIGGING_PRICE_SHARE: f32 = 0.25;
/// A ship with no hull left would sell for this share less than a sound one, at the most.
const DAMAGE_DISCOUNT: f32 = 0.4;

/// A ship is named by her index in the fleet.
#[derive(Clone, Debug, PartialEq)]
pub enum Deal {
    /// Repairs her hull and rigging, as far as the purse goes.
    Repair(usize),
    /// Makes up her crew, as far as the purse goes.
    Recruit(usize),
    /// Repairs and recruits for every ship that has guns.
    MendAll,
    Refit(usize, String),
    /// Takes a refit out again, for nothing.
    Strip(usize, String),
    Buy(String),
    Sell(usize),
    /// Puts her first in the fleet.
    Lead(usize),
    /// Hires an officer, who takes a berth if there is one.
    Hire(String),
    /// Moves an officer to a ship, or with none, to wait for a berth.
    Post(String, Option<usize>),
    /// Two officers change places.
    Swap(String, String),
}

impl Voyage {
    /// What kind of port the town of an offer is.
    pub fn port_of(&self, offer: &BattleOffer) -> &PortKind {
        let kind = offer.port.as_ref().and_then(|kind| self.tables.ports.get(kind));
        kind.unwrap_or(&self.tables.usual_port)
    }

    /// What kind of port the fleet is in.
    pub fn port_kind(&self) -> &PortKind {
        match self.fought().last() {
            Some((offer, _)) => self.port_of(offer),
            None => &self.tables.usual_port,
        }
    }

    /// The classes that this port has for sale.
    pub fn classes_for_sale(&self) -> Vec<String> {
        let mut random = random_for(self.seed, Purpose::ShipsForSale { stage: self.stage() });
        let distinct: IndexSet<_> = self.sea.ships.iter().cloned().collect();
        let mut classes = shuffled(distinct, &mut random);
        classes.truncate(self.port_kind().ships);
        for class in &self.port_kind().also_sells {
            if !classes.contains(class) && self.class(class).is_ok() {
                classes.push(class.clone());
            }
        }
        classes
    }

    /// The refits that this port can make.
    pub fn refits(&self) -> Vec<String> {
        let mut random = random_for(self.seed, Purpose::RefitsForSale { stage: self.stage() });
        let mut refits = shuffled(self.sea.refits.keys().cloned(), &mut random);
        refits.truncate(self.port_kind().refits);
        refits
    }

    /// The price of the whole deal. A sale's price is negative.
    pub fn price(&self, deal: &Deal) -> i64 {
        let prices = self.sea.terms.prices;
        let cost = |class: &str| self.class(class).map_or(0.0, |class| class.cost);
        let port = self.port_kind();
        let upkeep = port.repair * self.tables.numbers.repair;
        let price = match *deal {
            Deal::Repair(index) => {
                let ship = &self.fleet[index];
                let damage = share_lost(ship.hull) + share_lost(ship.rigging) * RIGGING_PRICE_SHARE;
                upkeep * prices.repair * cost(&ship.class) * damage
            }
            Deal::Recruit(index) => {
                let ship = &self.fleet[index];
                upkeep * prices.crew * cost(&ship.class) * share_lost(ship.crew)
            }
            Deal::Refit(index, ref name) => {
                let share = self.sea.refits.get(name).map_or(0.0, |refit| refit.price);
                share * prices.refit * prices.ship * cost(&self.fleet[index].class)
            }
            Deal::Buy(ref class) => prices.ship * cost(class),
            Deal::Sell(index) => {
                let ship = &self.fleet[index];
                let sound = port.sale * prices.sale;
                // Repairing a ship only to sell her gains nothing.
                let discount = (DAMAGE_DISCOUNT * sound).min(upkeep * prices.repair);
                -cost(&ship.class) * (sound - discount * share_lost(ship.hull))
            }
            Deal::MendAll => {
                return self.deals_to_mend_all().iter().map(|deal| self.price(deal)).sum();
            }
            Deal::Hire(_) => self.tables.numbers.officer_price as f32,
            Deal::Strip(..) | Deal::Lead(_) | Deal::Post(..) | Deal::Swap(..) => 0.0,
        };
        price.ceil() as i64
    }

    /// Says why the deal cannot be made, if it cannot.
    pub fn allows(&self, deal: &Deal) -> Checked {
        self.check_in_port()?;
        let price = self.price(deal);
        let is_ours = |officer: &String| self.our_officers().any(|ours| ours == officer);
        match deal {
            Deal::Repair(_) | Deal::Recruit(_) | Deal::MendAll => {
                ensure!(price > 0, "she needs nothing");
                ensure!(self.purse > 0, "the purse is empty");
                return Ok(());
            }
            Deal::Refit(index, name) => {
                ensure!(self.refits().contains(name), "this port cannot make it");
                self.check_refit(*index, name)?;
            }
            Deal::Buy(class) => {
                ensure!(self.classes_for_sale().contains(class), "this port has none");
                self.check_room_for(self.fleet.len() + 1)?;
            }
            Deal::Hire(officer) => {
                ensure!(self.officers_for_hire().contains(officer), "that officer is not here");
            }
            Deal::Post(officer, ship) => {
                ensure!(is_ours(officer), "that officer is not yours");
                if let Some(ship) = *ship {
                    self.check_berth(ship)?;
                }
            }
            Deal::Swap(one, other) => {
                ensure!(is_ours(one) && is_ours(other), "that officer is not yours");
            }
            Deal::Sell(_) => {
                ensure!(self.fleet.len() > 1, "she is your last ship");
            }
            Deal::Strip(..) | Deal::Lead(_) => {}
        }
        let purse = i64::from(self.purse);
        ensure!(price <= purse, "you need {} more", price - purse);
        Ok(())
    }

    /// Says why a ship cannot take a refit, if she cannot.
    pub(super) fn check_refit(&self, ship: usize, refit: &String) -> Checked {
        let fitted = &self.fleet[ship].refits;
        self.check_armed(ship)?;
        ensure!(!fitted.contains(refit), "she has it already");
        ensure!(fitted.len() < self.sea.terms.most_refits, "she has room for no more refits");
        Ok(())
    }

    /// The ship that a refit or a purchase would give, whether or not it can be afforded.
    pub fn outcome_of(&self, deal: &Deal) -> Option<Vessel> {
        match deal {
            Deal::Refit(index, name) if !self.fleet[*index].refits.contains(name) => {
                let mut ship = self.fleet[*index].clone();
                ship.refits.push(name.clone());
                Some(ship)
            }
            Deal::Buy(class) => Some(self.bought_ship(class)),
            _ => None,
        }
    }

    pub fn deal(&mut self, deal: &Deal) -> Checked {
        self.allows(deal)?;
        let price = self.price(deal);
        let paid = price.min(self.purse.into());
        // To pay a share of the price makes good that share of what is missing.
        let mend = |percent: &mut u8| *percent += (i64::from(100 - *percent) * paid / price) as u8;
        match *deal {
            Deal::Repair(index) => {
                mend(&mut self.fleet[index].hull);
                mend(&mut self.fleet[index].rigging);
            }
            Deal::Recruit(index) => mend(&mut self.fleet[index].crew),
            Deal::MendAll => {
                for part in self.deals_to_mend_all() {
                    self.deal_if_allowed(&part);
                }
                return Ok(());
            }
            Deal::Refit(index, ref name) => self.fleet[index].refits.push(name.clone()),
            Deal::Strip(index, ref name) => self.fleet[index].refits.retain(|refit| refit != name),
            Deal::Buy(ref class) => self.fleet.push(self.bought_ship(class)),
            Deal::Sell(index) => {
                let mut sold = self.fleet.remove(index);
                self.officers.waiting.append(&mut sold.officers);
                sold.history.push(format!("Sold at {}.", self.port()));
                self.gone.push(sold);
            }
            Deal::Lead(index) => self.fleet[..=index].rotate_right(1),
            Deal::Hire(ref officer) => self.post(officer, self.berth_for(officer)),
            Deal::Post(ref officer, ship) => self.post(officer, ship),
            Deal::Swap(ref one, ref other) => self.swap_officers(one, other),
        }
        self.purse = u32::try_from(i64::from(self.purse) - paid).unwrap_or(u32::MAX);
        Ok(())
    }

    /// Says whether the deal was made.
    pub(super) fn deal_if_allowed(&mut self, deal: &Deal) -> bool {
        self.deal(deal).is_ok()
    }

    fn bought_ship(&self, class: &str) -> Vessel {
        Vessel::new(self.unused_ship_name(), class, format!("Bought at {}.", self.port()))
    }

    /// Every hull comes before any crew.
    fn deals_to_mend_all(&self) -> Vec<Deal> {
        let armed = (0..self.fleet.len()).filter(|&index| self.is_armed(index));
        let repairs = armed.clone().map(Deal::Repair);
        repairs.chain(armed.map(Deal::Recruit)).collect()
    }
}

fn share_lost(percent_left: u8) -> f32 {
    1.0 - f32::from(percent_left) / 100.0
}
