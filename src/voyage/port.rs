//! What prize money buys between battles.

use super::route::{chance, shuffled};
use super::state::{Vessel, Voyage};
use crate::text::{Checked, ValidationError, ensure};
use indexmap::IndexSet;

/// What one port has to offer.
const HULLS: usize = 3;
const REFITS: usize = 4;

/// A ship is named by her place in the fleet.
#[derive(Clone, Debug, PartialEq)]
pub enum Deal {
    /// Her hull and rigging, as far as the purse goes.
    Repair(usize),
    /// Likewise her crew.
    Recruit(usize),
    /// Both of those, for every ship that has guns.
    MendAll,
    Refit(usize, String),
    /// Takes a refit out again, for nothing.
    Strip(usize, String),
    Buy(String),
    Sell(usize),
    /// Puts her first.
    Lead(usize),
}

impl Voyage {
    /// The classes that this port has for sale.
    pub fn hulls(&self) -> Vec<String> {
        let known: IndexSet<_> = self.sea.ships.iter().cloned().collect();
        shuffled(known, &mut chance(self.seed, [3, self.stage(), 0]))
            .into_iter()
            .take(HULLS)
            .collect()
    }

    /// The refits that this port can make.
    pub fn refits(&self) -> Vec<String> {
        shuffled(self.sea.refits.keys().cloned(), &mut chance(self.seed, [3, self.stage(), 1]))
            .into_iter()
            .take(REFITS)
            .collect()
    }

    /// What the whole of it costs. A sale's is less than nothing.
    pub fn price(&self, deal: &Deal) -> i64 {
        let (prices, cost) = (self.sea.terms.prices, |class: &str| {
            self.class(class).map_or(0.0, |class| class.cost)
        });
        let lost = |percent: u8| 1.0 - f32::from(percent) / 100.0;
        let price = match deal {
            &Deal::Repair(ship) => {
                let ship = &self.fleet[ship];
                prices.repair * cost(&ship.class) * (lost(ship.hull) + lost(ship.rigging) / 4.0)
            }
            &Deal::Recruit(ship) => {
                prices.crew * cost(&self.fleet[ship].class) * lost(self.fleet[ship].crew)
            }
            Deal::Refit(ship, name) => {
                self.sea.refits.get(name).map_or(0.0, |refit| refit.price)
                    * prices.ship
                    * cost(&self.fleet[*ship].class)
            }
            Deal::Buy(class) => prices.ship * cost(class),
            &Deal::Sell(ship) => {
                -prices.sale
                    * cost(&self.fleet[ship].class)
                    * (1.0 - 0.4 * lost(self.fleet[ship].hull))
            }
            Deal::MendAll => return self.mendings().map(|deal| self.price(&deal)).sum(),
            Deal::Strip(..) | Deal::Lead(_) => 0.0,
        };
        price.ceil() as i64
    }

    /// Says why it cannot be made, if it cannot.
    pub fn allows(&self, deal: &Deal) -> Checked {
        ensure!(!self.choices().is_empty(), "the fleet is not in port");
        let (price, terms) = (self.price(deal), &self.sea.terms);
        match deal {
            Deal::Repair(_) | Deal::Recruit(_) | Deal::MendAll => {
                ensure!(price > 0, "she needs nothing");
                ensure!(self.purse > 0, "the purse is empty");
                return Ok(());
            }
            Deal::Refit(ship, name) => {
                ensure!(self.refits().contains(name), "this port cannot make it");
                ensure!(self.is_armed(*ship), "she has no guns, and is good only to sell");
                ensure!(!self.fleet[*ship].refits.contains(name), "she has it already");
                ensure!(
                    self.fleet[*ship].refits.len() < terms.most_refits,
                    "she has room for no more refits"
                );
            }
            Deal::Buy(class) => {
                ensure!(self.hulls().contains(class), "this port has none");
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
        (price <= self.purse.into()).then_some(()).ok_or_else(|| {
            ValidationError::new(format!("you need {} more", price - i64::from(self.purse)))
        })
    }

    /// The ship that a refit or a purchase would give, whether or not it can be afforded.
    pub fn outcome_of(&self, deal: &Deal) -> Option<Vessel> {
        match deal {
            Deal::Refit(ship, name) if !self.fleet[*ship].refits.contains(name) => {
                let mut ship = self.fleet[*ship].clone();
                ship.refits.push(name.clone());
                Some(ship)
            }
            Deal::Buy(class) => {
                Some(Vessel::new(self.fresh_name(), class, format!("Bought at {}.", self.port())))
            }
            _ => None,
        }
    }

    fn is_armed(&self, ship: usize) -> bool {
        self.class(&self.fleet[ship].class).is_ok_and(|class| class.has_guns())
    }

    /// Hulls before crews.
    fn mendings(&self) -> impl Iterator<Item = Deal> + use<> {
        let armed: Vec<_> = (0..self.fleet.len()).filter(|&ship| self.is_armed(ship)).collect();
        armed.clone().into_iter().map(Deal::Repair).chain(armed.into_iter().map(Deal::Recruit))
    }

    pub fn deal(&mut self, deal: &Deal) -> Checked {
        self.allows(deal)?;
        let (price, port) = (self.price(deal), self.port().to_owned());
        let paid = price.min(self.purse.into());
        let mend = |percent: &mut u8| *percent += (i64::from(100 - *percent) * paid / price) as u8;
        match deal {
            &Deal::Repair(ship) => {
                mend(&mut self.fleet[ship].hull);
                mend(&mut self.fleet[ship].rigging);
            }
            Deal::MendAll => {
                self.mendings().for_each(|deal| _ = self.deal(&deal));
                return Ok(());
            }
            &Deal::Recruit(ship) => mend(&mut self.fleet[ship].crew),
            Deal::Refit(ship, name) => self.fleet[*ship].refits.push(name.clone()),
            Deal::Strip(ship, name) => self.fleet[*ship].refits.retain(|refit| refit != name),
            Deal::Buy(_) => self.fleet.extend(self.outcome_of(deal)),
            &Deal::Sell(ship) => {
                let mut sold = self.fleet.remove(ship);
                sold.history.push(format!("Sold at {port}."));
                self.gone.push(sold);
            }
            &Deal::Lead(ship) => self.fleet[..=ship].rotate_right(1),
        }
        self.purse = u32::try_from(i64::from(self.purse) - paid).unwrap_or(u32::MAX);
        Ok(())
    }
}
