//! The end of a battle: who won and why, the chart of it, each ship's story, and what to do next.

use super::request::Request;
use super::stories;
use crate::app::context::AppContext;
use crate::app::screen::Destination;
use crate::app::theme;
use crate::app::widgets::{self, Button, Thumbnail, emblem};
use crate::game::Stars;
use crate::map::Mission;
use crate::report::{second_aim, verdict, words};
use crate::scenario::{Scenario, SecondAim, TeamId};
use crate::session::{ComingAccount, Leg, Network, OnVoyage, PlayerView, Session, Summary};
use crate::sim::{AimState, Verdict};
use egui::epaint::CubicBezierShape;
use egui::{Color32, Sense, Ui, vec2};
use std::time::Duration;

const CHART: egui::Vec2 = vec2(580.0, 250.0);
/// At most so many legs of ships' tracks are drawn.
const LEGS: usize = 4000;

pub struct Ending {
    chart: Thumbnail,
    coming: ComingAccount,
}

impl Ending {
    pub fn new(scenario: &Scenario, account: ComingAccount) -> Self {
        Self { chart: Thumbnail::new(scenario, 700.0), coming: account }
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        view: PlayerView<'_>,
        context: &mut AppContext,
    ) -> Option<Request> {
        if !self.coming.poll() {
            ui.ctx().request_repaint_after(Duration::from_millis(50));
        }
        let summary = view.summary()?;
        // A mission that is drawn has been failed.
        let title = if view.mission().is_some() && !summary.has_player_won() {
            "You lose".to_owned()
        } else {
            verdict::title(summary.outcome, summary.player(), view.scenario())
        };
        let mut request = None;
        let is_cramped = widgets::is_cramped(ui);
        widgets::sheet(ui, "ending", CHART.x + 280.0, |ui| {
            widgets::heading(ui, &title, 36.0);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    if is_cramped {
                        self.show_without_chart(ui, view, summary);
                    } else {
                        self.show_history(ui, view.scenario(), summary);
                    }
                });
                ui.add_space(10.0);
                ui.vertical(|ui| {
                    if !is_cramped {
                        self.show_verdict(ui, view, summary);
                        ui.add_space(4.0);
                    }
                    request = match view.voyage() {
                        Some(voyage) => show_voyage_choices(ui, voyage, view.scenario(), summary),
                        None => show_choices(ui, view, summary, context),
                    };
                    if self.coming.account.best_moment.is_some() {
                        ui.add_space(8.0);
                        if Button::small("See the best moment").show(ui) {
                            request = Some(Request::Encore(self.coming.account.clone()));
                        }
                    }
                });
            });
        });
        request
    }

    fn show_history(&self, ui: &mut Ui, scenario: &Scenario, summary: Summary<'_>) {
        ui.set_width(CHART.x);
        self.show_chart(ui, scenario, summary);
        let room = ui.ctx().content_rect().height() - CHART.y - 150.0;
        self.show_stories(ui, scenario, summary, room);
    }

    /// The table has its height, of at most `room`, even before the stories are known.
    fn show_stories(&self, ui: &mut Ui, scenario: &Scenario, summary: Summary<'_>, room: f32) {
        let table = stories::height(scenario).min(room);
        let bottom = ui.cursor().top() + table;
        stories::show(ui, scenario, summary, &self.coming.account.stories, table);
        ui.expand_to_include_y(bottom);
    }

    /// With no room for the chart, the verdict takes its place.
    fn show_without_chart(&self, ui: &mut Ui, view: PlayerView<'_>, summary: Summary<'_>) {
        ui.set_width(ui.available_width() - 220.0);
        self.show_verdict(ui, view, summary);
        let room = ui.ctx().content_rect().height() - ui.min_rect().height() - 110.0;
        self.show_stories(ui, view.scenario(), summary, room.max(60.0));
    }

    /// Each ship's track is a curve through her place and speed at the end of every turn.
    fn show_chart(&self, ui: &mut Ui, scenario: &Scenario, summary: Summary<'_>) {
        let size = vec2(CHART.x, self.chart.fitted(CHART).y);
        let (room, _) = ui.allocate_exact_size(size, Sense::hover());
        let inset = self.chart.paint(ui.painter(), room);
        let painter = ui.painter().with_clip_rect(inset.rect);
        for Leg { team, from, to } in summary.legs().take(LEGS) {
            let points = [
                from.position,
                from.position + from.velocity,
                to.position - to.velocity,
                to.position,
            ]
            .map(|at| inset.at(at));
            let colour = theme::team(scenario, team).lerp_to_gamma(Color32::WHITE, 0.35);
            if points[0].distance(points[3]) > 1.0 {
                let no_fill = Color32::TRANSPARENT;
                painter.add(CubicBezierShape::from_points_stroke(
                    points,
                    false,
                    no_fill,
                    (1.5, colour),
                ));
                emblem::shape(&painter, points[0], 1.8, team, colour, no_fill);
            }
        }
        inset.paint_state(&painter, scenario, summary.end());
    }

    fn show_verdict(&self, ui: &mut Ui, view: PlayerView<'_>, summary: Summary<'_>) {
        let turns = words::counted(summary.turns(), "turn");
        let reason = verdict::reason(summary.outcome, summary.player(), view.scenario());
        let plain = format!("After {turns}, {reason}.");
        let why = self.coming.account.why_defeated.as_ref().unwrap_or(&plain);
        widgets::prose(ui, why, theme::sans(14.5), theme::INK, 6);
        if summary.player() == Some(SecondAim::TEAM)
            && let Some(aim) = second_aim::standing(summary.end(), view.scenario())
        {
            widgets::prose(ui, &format!("{aim}."), theme::sans(14.0), theme::INK, 2);
        }
        match (view.mission(), summary.stars()) {
            (Some(mission), Some(stars)) => {
                let unhinted = summary.stars_without_hint().unwrap_or(stars);
                show_stars(ui, view.scenario(), mission, [stars, unhinted]);
            }
            _ if summary.outcome.by == Verdict::TurnLimit => {
                show_fleets(ui, view.scenario(), summary);
            }
            _ => {}
        }
    }
}

fn show_voyage_choices(
    ui: &mut Ui,
    voyage: &OnVoyage,
    scenario: &Scenario,
    summary: Summary<'_>,
) -> Option<Request> {
    if summary.has_player_won() {
        widgets::caption(ui, &format!("{} in prize money", voyage.reward));
        if voyage.bonus > 0 && summary.end().second_aim(scenario) == Some(AimState::Met) {
            widgets::caption(ui, &format!("and {} for the second aim", voyage.bonus));
        }
    }
    let mut request = None;
    if Button::brass("Go on").first().show(ui) {
        request = Some(Request::Go(Destination::Voyage(voyage.path.clone())));
    }
    if Button::paper("Stay and look round").show(ui) {
        request = Some(Request::Close);
    }
    request
}

fn show_choices(
    ui: &mut Ui,
    view: PlayerView<'_>,
    summary: Summary<'_>,
    context: &mut AppContext,
) -> Option<Request> {
    let mut request = None;
    if let Some(duel) = view.duel()
        && matches!(duel.network(), Network::Closed)
        && duel.final_turn_unconfirmed()
    {
        widgets::note(ui, "The other player needs one more code from you.");
        if Button::paper("Show the last code").show(ui) {
            request = Some(Request::Signals);
        }
    }
    let next_mission = summary.next_mission();
    if let Some(map) = next_mission
        && Button::brass("Sail on").first().show(ui)
    {
        request = context.or_tell(Session::mission(map)).map(|next| Request::Go(next.into()));
    }
    let again = if view.mission().is_some() { "Try again" } else { "Rematch" };
    let again =
        if next_mission.is_some() { Button::paper(again) } else { Button::brass(again).first() };
    if again.show(ui) {
        let is_duel = view.duel().is_some();
        request =
            Some(if is_duel { Request::Go(Destination::TwoPlayers) } else { Request::Rematch });
    }
    if Button::paper("Watch the replay").show(ui) {
        request = Some(Request::Go(Destination::Watch(Box::new(summary.finished_game()))));
    }
    if Button::paper("Stay and look round").show(ui) {
        request = Some(Request::Close);
    }
    if Button::paper("Leave").show(ui) {
        request = Some(Request::Leave);
    }
    request
}

/// `unhinted` is what the mission would have earned with no hint.
fn show_stars(ui: &mut Ui, scenario: &Scenario, mission: &Mission, [stars, unhinted]: [Stars; 2]) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 52.0), Sense::hover());
    emblem::stars(ui.painter(), rect.center(), 23.0, stars);
    let advice = match stars.0 {
        0 => format!("{} to win.", words::goal(scenario, TeamId(0))),
        _ if stars < unhinted => "The hint cost you a star.".to_owned(),
        1 => format!("Win in {} for a second star.", words::counted(mission.par as usize, "turn")),
        2 if mission.advises_undoing_a_turn() => {
            format!("For the third, {}.", second_aim::for_third_star(scenario))
        }
        2 => format!("For the third, {} and undo no turn.", second_aim::for_third_star(scenario)),
        _ => "Handsomely done.".to_owned(),
    };
    widgets::prose(ui, &advice, theme::sans(13.5), theme::FADED_INK, 3);
}

/// Shows what is left of each of the first four fleets, which decides a battle that runs out of turns.
fn show_fleets(ui: &mut Ui, scenario: &Scenario, summary: Summary<'_>) {
    for (team, share) in scenario.fleets().zip(summary.end().points(scenario)).take(4) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
        let text = verdict::fleet(team, summary.player(), scenario);
        emblem::team(ui.painter(), rect.left_center() + vec2(8.0, 0.0), 6.0, scenario, team);
        let colour = theme::pale(theme::team(scenario, team));
        widgets::gauge(ui.painter(), rect.with_min_x(rect.left() + 20.0), share, colour, &text);
    }
}
