//! The end of a battle: who won, the chart of it, and what to do next.

use super::Battle;
use super::overlay::Overlay;
use crate::app::context::AppContext;
use crate::app::menu::Menu;
use crate::app::replay::Replay;
use crate::app::shell::Next;
use crate::app::widgets::{self, Button, Thumbnail, emblem};
use crate::app::{launch, theme};
use crate::game::{Game, Stars};
use crate::report::words;
use crate::scenario::TeamId;
use egui::epaint::CubicBezierShape;
use egui::{Color32, Sense, Ui, vec2};

const CHART: egui::Vec2 = vec2(470.0, 360.0);
/// Legs of ships' tracks that are drawn, at the most.
const LEGS: usize = 4000;

pub struct Ending {
    chart: Thumbnail,
}

impl Battle {
    pub(super) fn ending(&self, ui: &Ui) -> Overlay {
        Overlay::End(Box::new(Ending {
            chart: Thumbnail::new(ui.ctx(), self.game().scenario(), 700.0),
        }))
    }

    /// Once the smoke of the last turn has had a moment.
    pub(super) fn show_result_when_due(&mut self, ui: &Ui) {
        if self.session.is_over()
            && !self.judged
            && self.overlay.is_none()
            && self.aftermath.1 > 1.2
        {
            (self.overlay, self.judged) = (Some(self.ending(ui)), true);
        }
    }

    /// Says whether it stays up.
    pub(super) fn show_ending(
        &mut self,
        ui: &Ui,
        ending: &Ending,
        context: &mut AppContext,
        next: &mut Next,
    ) -> bool {
        let Some(outcome) = self.game().snapshot().outcome() else { return false };
        let title = match (outcome.winner, &self.game().players().collect::<Vec<_>>()[..]) {
            (Some(winner), &[player]) if winner == player => "Victory",
            (Some(_), [_]) => "Defeat",
            (None, _) if self.game().mission().is_some() => "Defeat",
            _ => "The battle is over",
        };
        widgets::sheet(ui, "ending", CHART.x + 290.0, |ui| {
            widgets::heading(ui, title, 36.0);
            let row = ui.horizontal_top(|ui| {
                show_chart(ui, &ending.chart, self.game());
                ui.add_space(10.0);
                let column = ui.vertical(|ui| {
                    show_verdict(ui, self.game());
                    ui.add_space(4.0);
                    self.show_choices(ui, context, next)
                });
                column.inner
            });
            row.inner
        })
    }

    fn show_choices(&mut self, ui: &mut Ui, context: &mut AppContext, next: &mut Next) -> bool {
        let won = self.game().mission().filter(|_| self.game().stars() > Some(Stars(0)));
        let following = won.and_then(|mission| launch::mission_after(&mission.id));
        if let Some(map) = following.filter(|_| Button::brass("Sail on").first().show(ui)) {
            *next = context.or_tell(launch::mission(map));
        }
        let again = if self.game().mission().is_some() { "Try again" } else { "Rematch" };
        if if following.is_some() { Button::paper(again) } else { Button::brass(again).first() }
            .show(ui)
        {
            *next = Some(if self.link.is_some() {
                Box::new(Menu::two_players())
            } else {
                Box::new(self.rematch())
            });
        }
        if Button::paper("Watch the replay").show(ui) {
            *next = Some(Box::new(Replay::new(self.game().clone())));
        }
        let stays = !Button::paper("Back to the chart").show(ui);
        if Button::paper("Leave").show(ui) {
            *next = Some(Box::new(Menu::title()));
        }
        stays
    }
}

fn show_verdict(ui: &mut Ui, game: &Game) {
    let (scenario, end) = (game.scenario(), game.snapshot());
    let turns = words::counted(game.turns_played(), "turn");
    let verdict =
        end.outcome().map(|outcome| words::outcome(outcome, scenario)).unwrap_or_default();
    widgets::prose(ui, &format!("After {turns}, {verdict}."), theme::sans(14.5), theme::INK, 3);
    if let Some((mission, stars)) = game.mission().zip(game.stars()) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 52.0), Sense::hover());
        emblem::stars(ui.painter(), rect.center(), 23.0, stars);
        let advice = match stars.0 {
            0 => words::goal(scenario, TeamId(0)) + " for a star.",
            1 => format!(
                "Win in {} for a second star.",
                words::counted(mission.par as usize, "turn")
            ),
            2 => "Lose no ship and undo no turn for the third.".to_owned(),
            _ => "Handsomely done.".to_owned(),
        };
        return widgets::prose(ui, &advice, theme::sans(13.5), theme::FADED_INK, 2);
    }
    for (team, share) in scenario.fleets().zip(end.points(scenario)).take(4) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
        let afloat = scenario.fleet(team).filter(|&id| end.ship(id).is_fighting()).count();
        let text = format!(
            "{afloat} of {} fit to fight: {}",
            scenario.fleet(team).count(),
            scenario.teams[team.0]
        );
        emblem::team(ui.painter(), rect.left_center() + vec2(8.0, 0.0), 6.0, scenario, team);
        widgets::gauge(
            ui.painter(),
            rect.with_min_x(rect.left() + 20.0),
            share,
            theme::pale(theme::team(scenario, team)),
            &text,
        );
    }
}

/// Each ship's track, as a curve through her place and speed at the end of every turn.
fn show_chart(ui: &mut Ui, chart: &Thumbnail, game: &Game) {
    let (room, _) = ui.allocate_exact_size(vec2(CHART.x, chart.fitted(CHART).y), Sense::hover());
    let (inset, scenario) = (chart.paint(ui.painter(), room), game.scenario());
    let painter = ui.painter().with_clip_rect(inset.rect);
    let legs =
        scenario.ship_ids().flat_map(|id| (0..game.turns_played()).map(move |turn| (id, turn)));
    for (id, turn) in legs.take(LEGS) {
        let [from, to] = [turn, turn + 1].map(|turns| game.after(turns).snapshot.ship(id).motion);
        let points =
            [from.position, from.position + from.velocity, to.position - to.velocity, to.position]
                .map(|at| inset.at(at));
        let colour =
            theme::team(scenario, scenario.ship(id).team).lerp_to_gamma(Color32::WHITE, 0.35);
        if points[0].distance(points[3]) > 1.0 {
            painter.add(CubicBezierShape::from_points_stroke(
                points,
                false,
                Color32::TRANSPARENT,
                (1.5, colour),
            ));
            widgets::emblem::shape(
                &painter,
                points[0],
                1.8,
                scenario.ship(id).team,
                colour,
                Color32::TRANSPARENT,
            );
        }
    }
    inset.paint_state(&painter, scenario, game.snapshot());
}
