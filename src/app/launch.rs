//! From a choice in a menu to the screen that plays it.

use super::battle::Battle;
use super::shell::Screen;
use crate::ai::ComputerPlayers;
use crate::duel::Duel;
use crate::import::Shelf;
use crate::record::{self, Saves};
use crate::session::{Session, Station};
use crate::text::{Result, Warnings};
use std::path::Path;

/// A shipped map's name and text. A lesson's or a mission's name is also its id.
pub type Shipped = (&'static str, &'static str);

/// The lessons, then the missions.
pub fn campaign() -> impl Iterator<Item = Shipped> {
    [Shelf::Lessons, Shelf::Missions].into_iter().flat_map(Shelf::maps).copied()
}

pub fn mission_after(id: &str) -> Option<Shipped> {
    campaign().skip_while(|&(name, _)| name != id).nth(1)
}

pub fn mission(map: Shipped) -> Result<Box<dyn Screen>> {
    let game = record::open_shipped(map)?;
    let computer = ComputerPlayers::usual(game.scenario());
    Ok(Box::new(Battle::new(Session::new(game, computer, Saves::fresh()))))
}

/// Plays on with a record, in its own file. It is read afresh, since it may have changed.
pub fn resume(path: &Path) -> Result<Box<dyn Screen>> {
    let saves = Saves::at(path);
    let game = record::open_record(record::read_source(path)?, &mut Warnings::default())?;
    if game.duel.is_some() {
        return Ok(duel(Station::new(Duel::resume(game)?, saves)));
    }
    let computer = game.usual_computer();
    Ok(Box::new(Battle::new(Session::new(game, computer, saves))))
}

pub fn duel(station: Station) -> Box<dyn Screen> {
    Box::new(Battle::at_station(station))
}

/// A seed for one new battle or map.
pub fn fresh_seed() -> u64 {
    getrandom::u32().unwrap_or_default().into()
}
