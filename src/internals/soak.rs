//! Computer battles in which every turn is checked.

use crate::ai::{ComputerPlayers, Level};
use crate::game::Game;
use crate::generate::generate;
use crate::import::Shelf;
use crate::map::{MapFile, Mobility};
use crate::predict::{Predictor, Slice};
use crate::record;
use crate::rules::{Design, Officer, Refit, Rules};
use crate::scenario::{Encounter, PartId, Scenario, TeamId, Thing, compile};
use crate::sim::Snapshot;
use crate::text::{Checked, Source, Warnings};
use std::num::NonZeroU32;

/// Metres that a hull or a body may be pressed into land.
const GIVE: f32 = 0.5;

/// Odd seeds are fought on the shipped maps, and even ones on generated maps, half of them with
/// officers. In two battles of three, the second team has open orders. Gives the turns played.
pub fn battle(seed: u64) -> Result<usize, String> {
    let mut game = game_for(seed)?;
    let levels =
        [Level::Normal, Level::Easy, Level::Easy].into_iter().cycle().skip(seed as usize % 3);
    let mut computer = ComputerPlayers {
        captains: game.scenario().fleets().zip(levels).collect(),
        seed,
        ..ComputerPlayers::default()
    };
    if !seed.is_multiple_of(3) && computer.commands(TeamId(1)) {
        computer.set_open(TeamId(1));
    }
    game.keep_open_captains_of(&computer);
    while !game.is_over() && game.turns_played() < 60 {
        if let Err(error) = checked_turn(&mut game, &computer, seed) {
            let title = game.scenario().title();
            return Err(format!("seed {seed}, {title}, turn {}: {error}", game.turns_played()));
        }
    }
    Ok(game.turns_played())
}

fn game_for(seed: u64) -> Result<Game, String> {
    let index = (seed / 2) as usize;
    if seed % 2 == 1 {
        let maps: Vec<_> = Shelf::all_maps().collect();
        let (name, text) = maps[index % maps.len()];
        return open(Source::new(name, text));
    }
    let map = generate(seed, 1 + index % 4, None);
    let scenario = compile(map, Rules::shipped()).map_err(|error| error.to_string())?;
    if seed % 4 == 2 {
        let manned = with_officers(&scenario, index).and_then(|map| compile(map, Rules::shipped()));
        return manned.map(Game::new).map_err(|error| error.to_string());
    }
    Ok(Game::new(scenario))
}

/// The scenario's map, with the shipped officers dealt out two to a ship from this place in their list.
fn with_officers(scenario: &Scenario, first: usize) -> Checked<MapFile> {
    let mut map = scenario.map.clone();
    let mut names = Officer::shipped().keys().cycle().skip(first).cloned();
    for id in scenario.ship_ids() {
        let officers: Vec<_> = names.by_ref().take(2).collect();
        let design = Design::new(&scenario.ship(id).class, &[], Refit::shipped())?
            .with_officers(&officers, Officer::shipped())?;
        map.add_design(&design);
        map.ships[id.0].class = design.name;
    }
    Ok(map)
}

/// Plays a turn, and checks it against its preview, the land and its own record.
fn checked_turn(game: &mut Game, computer: &ComputerPlayers, seed: u64) -> Result<(), String> {
    let orders = computer.orders(&game.recent_turns());
    let slice = Slice::Ticks(NonZeroU32::MIN.saturating_add(seed as u32 % 180));
    let preview = Predictor::new(&game.stage, game.snapshot(), &orders).complete(slice);
    let log = game.advance(orders);
    if log != preview || log.end.hash() != preview.end.hash() {
        return Err("the preview was not the turn".to_owned());
    }
    if let Some(thing) = in_land(&log.end, game.scenario()) {
        return Err(format!("{} is in land", game.scenario().name_of(thing)));
    }
    game.fix_open_orders();
    let record = game.to_bytes().map_err(|error| error.to_string())?;
    let reloaded = open(Source::new("record", String::from_utf8_lossy(&record)))?;
    reloaded.verify(game.turns_played() - 1).map_err(|error| error.to_string())
}

fn open(source: Source) -> Result<Game, String> {
    record::open_source(source, &Default::default(), &mut Warnings::default())
        .map_err(|error| error.to_string())
}

/// A ship or dynamic body that land should have stopped, and has not.
fn in_land(snapshot: &Snapshot, scenario: &Scenario) -> Option<Thing> {
    let coast = &scenario.land.coast;
    let is_deep = |at| {
        coast.is_land(at) && coast.nearest_shore(at).is_some_and(|shore| shore.distance(at) > GIVE)
    };
    let is_stopped = |part| {
        scenario.encounter(part, PartId { thing: Thing::Land, index: 0 }) == Encounter::Collide
    };
    for (thing, motion) in snapshot.motions() {
        if scenario.mobility(thing) != Mobility::Dynamic {
            continue;
        }
        for part in scenario.part_ids(thing).filter(|&part| is_stopped(part)) {
            let regions =
                scenario.part(part).form.without(&scenario.room_round_pins(thing)).regions();
            let mut corners = regions.into_iter().flat_map(|region| region.outline);
            if corners.any(|corner| is_deep(motion.pose().to_map(corner))) {
                return Some(thing);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::{FIRST, game, rectangle, ship};

    #[test]
    fn a_sound_battle_passes_and_a_bow_in_the_land_does_not() {
        assert!(battle(0).unwrap() > 5);
        assert!(battle(2).unwrap() > 2);
        let map = |ship| serde_json::json!({"islands": [{"outline": rectangle([0.0, 0.0], [500.0, 100.0])}], "ships": [ship]});
        let game = game(map(ship("tern", "sloop", [200.0, 112.5], 0.0, 0.0)));
        let mut snapshot = game.snapshot().clone();
        assert_eq!(in_land(&snapshot, game.scenario()), None);
        snapshot.ships[0].motion.position.y -= 2.0;
        assert_eq!(in_land(&snapshot, game.scenario()), Some(FIRST.into()));
    }
}
