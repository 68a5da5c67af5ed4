//! The fleets that a page's choices will put on its map. They are placed in the background.

use crate::app::theme;
use crate::app::widgets;
use crate::fleets::Opposition;
use crate::game::Game;
use crate::predict::{Job, Latest};
use crate::report::words::counted;
use crate::scenario::{Ship, TeamId};
use crate::session::{Matchup, PreparedBattle};
use crate::sim::Stage;
use crate::text::Checked;
use egui::Ui;
use std::sync::Arc;
use std::time::Duration;

#[derive(Default)]
pub struct BattlePreview(Latest<Request, Checked<PreparedBattle>>);

struct Request {
    map: Arc<Stage>,
    matchup: Matchup,
}

impl PartialEq for Request {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.map, &other.map) && self.matchup == other.matchup
    }
}

impl BattlePreview {
    /// Call this in each frame. The last battle stays in view until the next is ready, unless it was
    /// on another map.
    pub fn follow(&mut self, ui: &Ui, charted: Option<&Game>, matchup: &Matchup) {
        let Some(charted) = charted else {
            *self = Self::default();
            return;
        };
        self.0.collect();
        if self.0.answer().is_some_and(|(asked, _)| !Arc::ptr_eq(&asked.map, &charted.stage)) {
            *self = Self::default();
        }
        self.0.ask(Request { map: charted.stage.clone(), matchup: matchup.clone() }, || {
            Job::compute((charted.clone(), matchup.clone()), |(charted, matchup), _| {
                matchup.suited_to(charted.scenario()).prepare(&charted)
            })
        });
        if self.0.is_stale() {
            ui.ctx().request_repaint_after(Duration::from_millis(30));
        }
    }

    fn battle(&self) -> Option<&PreparedBattle> {
        self.0.answer()?.1.as_ref().ok()
    }

    pub fn game(&self) -> Option<&Game> {
        self.battle().map(|battle| &battle.game)
    }

    /// The ships that the odds give the enemy.
    pub fn gained_ships(&self) -> &[Ship] {
        self.battle().map_or(&[], PreparedBattle::gained_ships)
    }

    /// Says how many ships will fight, or why they cannot.
    pub fn show_outcome(&self, ui: &mut Ui) {
        let (text, colour) = match self.0.answer() {
            Some((asked, Ok(battle))) => (outcome(&asked.matchup, battle), theme::DARK_BRASS),
            Some((_, Err(error))) => (error.to_string(), theme::ALARM),
            None => (" ".to_owned(), theme::INK),
        };
        widgets::prose(ui, &text, theme::serif(17.0), colour, 2);
    }
}

fn outcome(matchup: &Matchup, battle: &PreparedBattle) -> String {
    let scenario = battle.game.scenario();
    let ours = scenario.first_fleet(TeamId(0)).count();
    let theirs = scenario.ships.len() - ours;
    let ours = counted(ours, "ship");
    if battle.left_out > 0 {
        format!("Your {ours} against {theirs}, with no room for {} more", battle.left_out)
    } else if matches!(matchup.opposition, Opposition::Open(_)) && matchup.has_picked_enemy() {
        format!("Your {ours} against the {theirs} you picked")
    } else {
        format!("Your {ours} against {theirs}")
    }
}
