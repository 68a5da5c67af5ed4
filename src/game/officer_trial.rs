//! A short scene that shows what an officer does, from `resources/trials.json`.

use super::history::Game;
use crate::ai::ComputerPlayers;
use crate::geometry::Heading;
use crate::map::{GoalEntry, GoalKind, MapFile};
use crate::rules::{ClassEntry, Design, Rules, embedded};
use crate::scenario::{ShipId, TeamId, compile};
use crate::sim::Orders;
use crate::text::Checked;
use indexmap::IndexMap;
use serde::Deserialize;
use std::sync::LazyLock;

const TURNS: u32 = 4;
/// The player's ship is the first of every scene.
const OURS: ShipId = ShipId(0);

static SCENES: LazyLock<IndexMap<String, Scene>> =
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
    let own_scene = SCENES.values().find(|scene| scene.officers.contains_key(officer));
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
    let hulk = ClassEntry { from: Some("brig".to_owned()), guns: Some(0), ..ClassEntry::default() };
    map.classes.insert("hulk".to_owned(), hulk);
    map.add_design(design);
    map.ships[OURS.0].class = design.name.clone();
    if let Some(heading) = scene.bow_on_deg
        && design.class.bow_guns > design.class.guns
    {
        map.ships[OURS.0].heading = heading;
    }
    Ok(Game::new(compile(map, Rules::shipped())?).trial_afresh())
}

impl Game {
    /// An officer's trial as it opens, which may be some turns in.
    pub fn trial_afresh(&self) -> Self {
        let mut game = self.restarted();
        let steady = ComputerPlayers { steady: vec![TeamId(1)], ..ComputerPlayers::default() };
        game.keep_open_captains_of(&steady.opened());
        for _ in 1..self.scenario().map.ships[OURS.0].orders.len() {
            game.play_against_computer(game.opening_plan());
        }
        game
    }

    /// The plan that an officer's trial opens with, so that its first forecast shows the trick.
    pub fn opening_plan(&self) -> Orders {
        let written = self.scenario().written_orders(OURS, self.turns_played());
        let mut plan = Orders::default();
        for order in written.unwrap_or_default() {
            if self.snapshot().allows(OURS, &order, self.scenario()) {
                plan.give(OURS, order);
            }
        }
        plan
    }
}
