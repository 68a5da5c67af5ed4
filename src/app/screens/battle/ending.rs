//! The end of a battle: who won and why, the chart of it, each ship's story, and what to do next.

use super::request::Request;
use super::stories;
use crate::app::context::AppContext;
use crate::app::screen::Destination;
use crate::app::theme;
use crate::app::widgets::{self, Button, Thumbnail, emblem};
use crate::game::{Game, Story};
use crate::predict::{Job, Latest};
use crate::report::{defeat, words};
use crate::scenario::TeamId;
use crate::session::Session;
use egui::epaint::CubicBezierShape;
use egui::{Color32, Sense, Ui, vec2};

const CHART: egui::Vec2 = vec2(580.0, 250.0);
/// Legs of ships' tracks that are drawn, at the most.
const LEGS: usize = 4000;

pub struct Ending {
    chart: Thumbnail,
    stories: Latest<(), Vec<Story>>,
}

impl Ending {
    pub fn new(ui: &Ui, game: &Game) -> Self {
        Self { chart: Thumbnail::new(ui.ctx(), game.scenario(), 700.0), stories: Latest::default() }
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        session: &Session,
        final_turn_unconfirmed: bool,
        context: &mut AppContext,
    ) -> Option<Request> {
        let game = session.game();
        self.stories.collect();
        self.stories.ask((), || {
            let game = game.clone();
            Job::start(move |cancel| game.stories(cancel))
        });
        if self.stories.is_stale() {
            ui.ctx().request_repaint_after(std::time::Duration::from_millis(50));
        }
        let stories = self.stories.answer().map_or(&[][..], |(_, stories)| stories);
        let player =
            game.players().next().filter(|_| game.players().count() == 1 && !stories.is_empty());
        let why = player.and_then(|team| defeat::explain(game, team, stories));
        let table = (18.0 * (game.scenario().ships.len() + 1) as f32)
            .min(ui.ctx().content_rect().height() - CHART.y - 150.0);
        let title = match (game.outcome()?.winner, &game.players().collect::<Vec<_>>()[..]) {
            (Some(winner), &[player]) if winner == player => "Victory",
            (Some(_), [_]) => "Defeat",
            (None, _) if game.mission().is_some() => "Defeat",
            _ => "The battle is over",
        };
        widgets::sheet(ui, "ending", CHART.x + 280.0, |ui| {
            widgets::heading(ui, title, 36.0);
            let row = ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(CHART.x);
                    show_chart(ui, &self.chart, game);
                    let bottom = ui.cursor().top() + table;
                    stories::show(ui, game.scenario(), game.snapshot(), stories, table);
                    ui.expand_to_include_y(bottom);
                });
                ui.add_space(10.0);
                let column = ui.vertical(|ui| {
                    show_verdict(ui, game, why.as_deref());
                    ui.add_space(4.0);
                    match &session.voyage {
                        Some(voyage) => {
                            if title == "Victory" {
                                widgets::caption(ui, &format!("{} in prize money", voyage.reward));
                            }
                            let on = Button::brass("Sail on")
                                .first()
                                .show(ui)
                                .then(|| Request::Go(Destination::Voyage(voyage.path.clone())));
                            on.or(Button::paper("Back to the chart")
                                .show(ui)
                                .then_some(Request::Close))
                        }
                        None if final_turn_unconfirmed => {
                            widgets::note(ui, "The other player needs one more code from you.");
                            let sends = Button::paper("Show the last code").show(ui);
                            let other = show_choices(ui, game, context);
                            sends.then_some(Request::Signals).or(other)
                        }
                        None => show_choices(ui, game, context),
                    }
                });
                column.inner
            });
            row.inner
        })
    }
}

fn show_choices(ui: &mut Ui, game: &Game, context: &mut AppContext) -> Option<Request> {
    let following = game.mission_after();
    let sails_on = following.filter(|_| Button::brass("Sail on").first().show(ui));
    let again = if game.mission().is_some() { "Try again" } else { "Rematch" };
    let again =
        if following.is_some() { Button::paper(again) } else { Button::brass(again).first() };
    let rematch =
        if game.duel.is_some() { Request::Go(Destination::TwoPlayers) } else { Request::Rematch };
    let requests = [
        sails_on
            .and_then(|map| context.or_tell(Session::mission(map)))
            .map(|next| Request::Go(next.into())),
        again.show(ui).then_some(rematch),
        Button::paper("Watch the replay")
            .show(ui)
            .then(|| Request::Go(Destination::Replay(Box::new(game.clone())))),
        Button::paper("Back to the chart").show(ui).then_some(Request::Close),
        Button::paper("Leave").show(ui).then_some(Request::Go(Destination::Title)),
    ];
    requests.into_iter().flatten().next()
}

/// `why` explains a defeat.
fn show_verdict(ui: &mut Ui, game: &Game, why: Option<&str>) {
    let (scenario, end) = (game.scenario(), game.snapshot());
    let turns = words::counted(game.turns_played(), "turn");
    let verdict = match game.resigned {
        Some(team) if game.players().eq([team]) => "you have resigned".to_owned(),
        _ => game.outcome().map(|outcome| words::outcome(outcome, scenario)).unwrap_or_default(),
    };
    widgets::prose(ui, &format!("After {turns}, {verdict}."), theme::sans(14.5), theme::INK, 3);
    why.into_iter().for_each(|why| widgets::prose(ui, why, theme::sans(14.0), theme::ALARM, 5));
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
        let afloat = end.fleet(team, scenario).filter(|&id| end.ship(id).is_fighting()).count();
        let text = format!(
            "{:.24}: {afloat} of {} fit to fight",
            scenario.teams[team.0],
            end.fleet(team, scenario).count()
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
        let team = game.after(turn).snapshot.owner(id, scenario);
        let colour = theme::team(scenario, team).lerp_to_gamma(Color32::WHITE, 0.35);
        if points[0].distance(points[3]) > 1.0 {
            painter.add(CubicBezierShape::from_points_stroke(
                points,
                false,
                Color32::TRANSPARENT,
                (1.5, colour),
            ));
            widgets::emblem::shape(&painter, points[0], 1.8, team, colour, Color32::TRANSPARENT);
        }
    }
    inset.paint_state(&painter, scenario, game.snapshot());
}
