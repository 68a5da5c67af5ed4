//! A lesson's steps: each stays up until the player has done what it asks, or sailed on.

use super::Battle;
use crate::app::keys::Keys;
use crate::app::{theme, widgets};
use crate::game::Game;
use crate::map::{LessonTrigger, Step};
use crate::sim::{Course, Fire};
use egui::Ui;

/// Turns after which a step that has been ignored gives way to the next.
const PATIENCE: usize = 2;

pub struct Coach {
    place: usize,
    /// Turns that had been played when the step came up.
    since: usize,
}

impl Coach {
    /// A lesson that is continued goes on from its last step.
    pub fn new(game: &Game) -> Self {
        let last = game.mission().map_or(0, |mission| mission.steps.len().saturating_sub(1));
        Self { place: if game.turns_played() == 0 { 0 } else { last }, since: game.turns_played() }
    }

    pub fn step<'a>(&self, game: &'a Game) -> Option<&'a Step> {
        game.mission()?.steps.get(self.place).filter(|_| !game.is_over())
    }
}

impl Battle {
    pub(super) fn show_coach(&mut self, ui: &Ui, keys: &Keys) {
        let Some(step) = self.coach.step(self.game()) else { return };
        let count = self.game().mission().map_or(0, |mission| mission.steps.len());
        let skipped = widgets::slip(ui, "coach", self.camera_controller.camera.viewport(), |ui| {
            widgets::prose(ui, &keys.spell(&step.text), theme::sans(15.5), theme::INK, 5);
            let row = ui.horizontal(|ui| {
                ui.weak(if count > 1 {
                    format!("Step {} of {count}", self.coach.place + 1)
                } else {
                    String::new()
                });
                let skip = widgets::Button::small(if self.coach.place + 1 < count {
                    "Skip"
                } else {
                    "Hide"
                })
                .fit()
                .key("");
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| skip.show(ui))
                    .inner
            });
            row.inner
        });
        let is_stale = self.game().turns_played() >= self.coach.since + PATIENCE;
        let may_lapse = |deed| deed != LessonTrigger::Hit && self.coach.place + 1 < count;
        let is_over = |deed| self.has_done(deed) || (is_stale && may_lapse(deed));
        if skipped || (self.drag.is_none() && step.until.map_or(is_stale, is_over)) {
            self.coach = Coach { place: self.coach.place + 1, since: self.game().turns_played() };
            ui.ctx().request_repaint();
        }
    }

    fn has_done(&self, deed: LessonTrigger) -> bool {
        let (game, plan) = (self.game(), &self.plan);
        let ours = || game.scenario().fleet(plan.team);
        let mut courses = ours().filter_map(|id| plan.draft().course(id));
        let mut theirs = game.scenario().ship_ids().filter(|&id| !plan.is_ours(game, id));
        match deed {
            LessonTrigger::Order => self.is_planning() && courses.next().is_some(),
            LessonTrigger::Waypoint => courses
                .any(|course| matches!(course, Course::SailTo { via, .. } if !via.is_empty())),
            LessonTrigger::Steer => courses.any(|course| matches!(course, Course::Steer(_))),
            LessonTrigger::Aim => ours().any(|id| matches!(plan.fire(game, id), Fire::At(_))),
            LessonTrigger::Turn => game.turns_played() > self.coach.since,
            LessonTrigger::Hit => {
                theirs.any(|id| game.snapshot().ship(id).condition.hull_lost > 0.0)
            }
            LessonTrigger::Study => !plan.is_ours(game, self.selected),
            LessonTrigger::Guess => theirs.any(|id| plan.is_guessed(game, id)),
            LessonTrigger::Reach => self.switches.reach,
            LessonTrigger::Danger => self.switches.danger,
            LessonTrigger::Timeline => self.scrub.is_some(),
        }
    }
}
