//! What prize money buys between battles.

use super::random::{Purpose, random_for, shuffled};
use super::state::{Vessel, Voyage};
use crate::text::{Checked, ensure};
use indexmap::IndexSet;

/// One port offers this many classes of ship, and this many refits.
const CLASSES_FOR_SALE: usize = 3;
const REFITS_FOR_SALE: usize = 4;
/// Rigging costs this share as much to repair as a hull does.
const RIGGING_PRICE_SHARE: f32 = 0.25;
/// A ship with no hull left would sell for this share less than a sound one.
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
}

impl Voyage {
    /// The classes that this port has for sale.
    pub fn classes_for_sale(&self) -> Vec<String> {
        let mut random = random_for(self.seed, Purpose::ShipsForSale { stage: self.stage() });
        let distinct: IndexSet<_> = self.sea.ships.iter().cloned().collect();
        let mut classes = shuffled(distinct, &mut random);
        classes.truncate(CLASSES_FOR_SALE);
        classes
    }

    /// The refits that this port can make.
    pub fn refits(&self) -> Vec<String> {
        let mut random = random_for(self.seed, Purpose::RefitsForSale { stage: self.stage() });
        let mut refits = shuffled(self.sea.refits.keys().cloned(), &mut random);
        refits.truncate(REFITS_FOR_SALE);
        refits
    }

    /// The price of the whole deal. A sale's price is negative.
    pub fn price(&self, deal: &Deal) -> i64 {
        let prices = self.sea.terms.prices;
        let cost = |class: &str| self.class(class).map_or(0.0, |class| class.cost);
        let price = match *deal {
            Deal::Repair(index) => {
                let ship = &self.fleet[index];
                let damage = share_lost(ship.hull) + share_lost(ship.rigging) * RIGGING_PRICE_SHARE;
                prices.repair * cost(&ship.class) * damage
            }
            Deal::Recruit(index) => {
                let ship = &self.fleet[index];
                prices.crew * cost(&ship.class) * share_lost(ship.crew)
            }
            Deal::Refit(index, ref name) => {
                let share = self.sea.refits.get(name).map_or(0.0, |refit| refit.price);
                share * prices.ship * cost(&self.fleet[index].class)
            }
            Deal::Buy(ref class) => prices.ship * cost(class),
            Deal::Sell(index) => {
                let ship = &self.fleet[index];
                -prices.sale * cost(&ship.class) * (1.0 - DAMAGE_DISCOUNT * share_lost(ship.hull))
            }
            Deal::MendAll => {
                return self.deals_to_mend_all().iter().map(|deal| self.price(deal)).sum();
            }
            Deal::Strip(..) | Deal::Lead(_) => 0.0,
        };
        price.ceil() as i64
    }

    /// Says why the deal cannot be made, if it cannot.
    pub fn allows(&self, deal: &Deal) -> Checked {
        ensure!(!self.choices().is_empty(), "the fleet is not in port");
        let price = self.price(deal);
        let terms = &self.sea.terms;
        match deal {
            Deal::Repair(_) | Deal::Recruit(_) | Deal::MendAll => {
                ensure!(price > 0, "she needs nothing");
                ensure!(self.purse > 0, "the purse is empty");
                return Ok(());
            }
            Deal::Refit(index, name) => {
                let fitted = &self.fleet[*index].refits;
                ensure!(self.refits().contains(name), "this port cannot make it");
                ensure!(self.is_armed(*index), "she has no guns, and is good only to sell");
                ensure!(!fitted.contains(name), "she has it already");
                ensure!(fitted.len() < terms.most_refits, "she has room for no more refits");
            }
            Deal::Buy(class) => {
                ensure!(self.classes_for_sale().contains(class), "this port has none");
                ensure!(
                    self.fleet.len() < terms.most_ships,
                    "a fleet has at most {} ships",
                    terms.most_ships
                );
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
                sold.history.push(format!("Sold at {}.", self.port()));
                self.gone.push(sold);
            }
            Deal::Lead(index) => self.fleet[..=index].rotate_right(1),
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

    fn is_armed(&self, index: usize) -> bool {
        self.class(&self.fleet[index].class).is_ok_and(|class| class.has_guns())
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
