//! A short scene that shows what an officer does, from `resources/trials.json`.

use super::history::Game;
use crate::ai::ComputerPlayers;
use crate::geometry::Heading;
use crate::map::{GoalEntry, GoalKind, MapFile};
use crate::rules::{Design, Rules, embedded};
use crate::scenario::{ShipId, TeamId, compile};
use crate::sim::Orders;
use crate::text::Checked;
use indexmap::IndexMap;
use serde::Deserialize;
use std::sync::LazyLock;

const TURNS: u32 = 4;
/// The player's ship is the first of every scene.
const OURS: ShipId = ShipId(0);

static SCENES: LazyLock<Vec<Scene>> =
    LazyLock::new(|| embedded(include_str!("../../resources/trials.json")));

#[derive(Deserialize)]
struct Scene {
    /// The officers who are tried here, each with a line that says what to watch.
    officers: IndexMap<String, String>,
    /// The player's heading, if her ship fights bow on and the scene is laid out for a broadside.
    bow_on_deg: Option<Heading>,
    map: MapFile,
}

/// A trial of an officer who is aboard `design`, against a steady enemy whose orders are open. The
/// map's description says what to watch.
pub fn officer_trial(officer: &str, design: &Design) -> Checked<Game> {
    let own_scene = SCENES.iter().find(|scene| scene.officers.contains_key(officer));
    let scene = own_scene.unwrap_or(&SCENES[0]);
    let mut map = scene.map.clone();
    map.name = format!("{officer} on trial");
    map.description = scene.officers.get(officer).cloned().unwrap_or_default();
    map.turn_limit = TURNS;
    // With this goal, an unarmed enemy does not give up.
    map.goal = Some(GoalEntry {
        kind: GoalKind::Survive,
        team: Some(map.ships[OURS.0].team.clone()),
        turns: Some(TURNS),
        center: None,
        radius: None,
        ship: None,
    });
    map.add_design(design);
    map.ships[OURS.0].class = design.name.clone();
    if let Some(heading) = scene.bow_on_deg
        && design.class.bow_guns > design.class.guns
    {
        map.ships[OURS.0].heading = heading;
    }
    let mut game = Game::new(compile(map, Rules::shipped())?);
    let steady = ComputerPlayers { steady: vec![TeamId(1)], ..ComputerPlayers::default() };
    game.keep_open_captains_of(&steady.opened());
    Ok(game)
}

impl Game {
    /// The plan that an officer's trial opens with, so that its first forecast shows the trick.
    pub fn opening_plan(&self) -> Orders {
        let mut plan = Orders::default();
        for order in self.scenario().written_orders(OURS, 0).unwrap_or_default() {
            if self.start.snapshot.allows(OURS, &order, self.scenario()) {
                plan.give(OURS, order);
            }
        }
        plan
    }
}
