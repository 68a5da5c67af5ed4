//! Beginning a voyage.

use super::commission::{Commission, Rank, StartingFleet, StartingShip};
use super::edition::Edition;
use super::route;
use super::sea::Sea;
use super::state::{OfficersAshore, Pursuit, Vessel, Voyage};
use super::tables::Tables;
use super::towns::Towns;
use crate::text::{Checked, ensure, names};
use std::collections::BTreeSet;
use std::sync::Arc;

impl Voyage {
    pub fn new(sea: Sea, commission: &Commission) -> Checked<Self> {
        sea.check()?;
        let towns = Towns::of(&sea)?;
        let fleet = match &commission.fleet {
            Some(name) => Some(names::find("fleet", name, StartingFleet::shipped())?),
            None => None,
        };
        let tables = tables_for(fleet, commission.rank)?;
        let first_ships = match fleet {
            Some(fleet) => fleet.ships.clone(),
            None => sea.terms.first_ships.iter().map(|class| plain_ship(class)).collect(),
        };
        let mut voyage = Self {
            seed: commission.seed,
            difficulty: commission.difficulty,
            edition: Edition::NEWEST,
            first_fleet: commission.fleet.clone(),
            rank: commission.rank,
            day: commission.day,
            is_computer_sailed: false,
            purse: sea.terms.first_purse,
            fleet: Vec::new(),
            gone: Vec::new(),
            officers: OfficersAshore::default(),
            event: None,
            past_events: Vec::new(),
            handicaps: Vec::new(),
            pursuit: Pursuit::first(&tables, commission.seed),
            escaped: Vec::new(),
            captains_beaten: Vec::new(),
            names_met: Vec::new(),
            known_strength: None,
            deeds: BTreeSet::new(),
            battles: Vec::new(),
            home: towns.home.at,
            route: route::draw(&sea, &tables, &towns, commission.seed),
            sea: Arc::new(sea),
            tables: Arc::new(tables),
        };
        for StartingShip { class, mut refits, officers } in first_ships {
            // A sea may have other refits than the usual ones.
            refits.retain(|refit| voyage.sea.refits.contains_key(refit));
            let origin = format!("Sailed from {}.", towns.home.name);
            let ship = Vessel::new(voyage.unused_ship_name(), &class, origin);
            voyage.fleet.push(Vessel { refits, officers, ..ship });
        }
        voyage.check_fights()?;
        Ok(voyage)
    }
}

fn plain_ship(class: &str) -> StartingShip {
    StartingShip { class: class.to_owned(), ..StartingShip::default() }
}

fn tables_for(fleet: Option<&StartingFleet>, rank: usize) -> Checked<Tables> {
    let ladder = Rank::ladder();
    ensure!(rank < ladder.len(), "the ranks go from 0 to {}", ladder.len() - 1);
    let mut tables = Tables::shipped();
    if let Some(fleet) = fleet {
        fleet.apply(&mut tables.numbers);
    }
    for hardship in ladder[..=rank].iter().filter_map(|rank| rank.hardship) {
        hardship.apply(&mut tables.numbers);
    }
    Ok(tables)
}
