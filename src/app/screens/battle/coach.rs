//! A lesson's steps: each stays up until the player has done what it asks, or sailed on.

use super::mode::Mode;
use super::view::BattleView;
use crate::app::keys::Keys;
use crate::app::widgets::{self, Button};
use crate::app::{hud, theme};
use crate::game::Game;
use crate::map::{LessonTrigger, Step};
use crate::session::Session;
use crate::sim::{Course, Fire, Order};
use egui::{Align, Layout, Ui};

/// Turns after which a step that has been ignored gives way to the next.
const PATIENCE: usize = 2;

#[derive(Clone, Copy)]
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

    pub fn step(self, session: &Session) -> Option<&Step> {
        session.game().mission()?.steps.get(self.place).filter(|_| !session.is_over())
    }

    /// Gives the coach of the next frame.
    pub fn show(self, ui: &mut Ui, view: BattleView<'_>, keys: &Keys) -> Self {
        let (Some(step), turns) = (self.step(view.session), view.session.turns_shown()) else {
            return self;
        };
        let count = view.session.game().mission().map_or(0, |mission| mission.steps.len());
        let is_last = self.place + 1 == count;
        let skipped = hud::banner(ui, "coach", |ui| {
            let row = ui.horizontal_top(|ui| {
                let words = egui::vec2(ui.available_width() - 84.0, 0.0);
                ui.allocate_ui_with_layout(words, Layout::top_down(Align::Min), |ui| {
                    ui.set_min_size(egui::vec2(words.x, 42.0));
                    widgets::prose(ui, &keys.spell(&step.text), theme::sans(15.0), theme::INK, 5);
                });
                let column = ui.with_layout(Layout::top_down(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    let skipped =
                        Button::small(if is_last { "Hide" } else { "Skip" }).key("").show(ui);
                    ui.small(if count > 1 {
                        format!("{} of {count}", self.place + 1)
                    } else {
                        String::new()
                    });
                    skipped
                });
                column.inner
            });
            row.inner
        });
        let is_stale = turns >= self.since + PATIENCE;
        let is_over = |trigger| {
            use LessonTrigger::*;
            let is_the_point =
                matches!(trigger, Hit | Target | Load | Sail | Anchor | Grapple | Mortar);
            self.has_done(trigger, view) || (is_stale && !is_the_point && !is_last)
        };
        if view.mode.is_covered() {
            return self;
        }
        if skipped || (!matches!(view.mode, Mode::Drag(_)) && step.until.map_or(is_stale, is_over))
        {
            ui.ctx().request_repaint();
            return Self { place: self.place + 1, since: turns };
        }
        self
    }

    fn has_done(self, trigger: LessonTrigger, view: BattleView<'_>) -> bool {
        let BattleView { session, planner, .. } = view;
        let (orders, mut ours) =
            (planner.orders(), session.snapshot().fleet(planner.team, view.scenario()));
        let mut courses = orders.iter().filter_map(|(_, order)| order.course());
        let mut choices = orders.each().map(|(_, order)| order);
        let mut theirs = view.scenario().ship_ids().filter(|&id| !planner.is_ours(id));
        match trigger {
            LessonTrigger::Order => session.is_planning() && courses.next().is_some(),
            LessonTrigger::Waypoint => courses
                .any(|course| matches!(course, Course::SailTo { via, .. } if !via.is_empty())),
            LessonTrigger::Steer => courses.any(|course| matches!(course, Course::Steer(_))),
            LessonTrigger::Aim => ours.any(|id| matches!(planner.fire(id), Fire::At(_))),
            LessonTrigger::Turn => session.turns_shown() > self.since,
            LessonTrigger::Hit => {
                theirs.any(|id| session.snapshot().ship(id).condition.hull_lost > 0.0)
            }
            LessonTrigger::Study => !planner.is_ours(planner.selected()),
            LessonTrigger::Guess => theirs.any(|id| planner.is_guessed(id)),
            LessonTrigger::Ring | LessonTrigger::Reach | LessonTrigger::Danger => {
                session.tools.consulted
            }
            LessonTrigger::Timeline => view.scrub.is_some(),
            LessonTrigger::Fleet => planner.has_company(),
            LessonTrigger::Target => choices.any(|it| matches!(it, Order::Target(Some(_)))),
            LessonTrigger::Load => choices.any(|it| matches!(it, Order::Load(_))),
            LessonTrigger::Sail => choices.any(|it| matches!(it, Order::Sail(_))),
            LessonTrigger::Anchor => choices.any(|it| matches!(it, Order::Anchor(_))),
            LessonTrigger::Grapple => choices.any(|it| matches!(it, Order::Grapple(Some(_)))),
            LessonTrigger::Mortar => choices.any(|it| matches!(it, Order::Mortar(_))),
        }
    }
}
