//! The strip under the chart: the few keys that matter now, and what the chart's marks mean.

use super::mode::Mode;
use super::view::BattleView;
use crate::app::draw::arrow::{ArrowStyle, HARMLESS};
use crate::app::hud::{self, RequestedActions};
use crate::app::keys::Action;
use crate::app::theme;
use crate::app::widgets::Button;
use crate::predict::{Broadside, Fall, Forecast};
use crate::scenario::Thing;
use crate::sim::Tick;
use egui::{Painter, Pos2, Sense, Shape, Ui, vec2};

/// The most keys that are offered, besides the menu's and the guide's.
const OFFERED: usize = 4;

/// A mark of the chart, in small.
enum Sign {
    Arrow(ArrowStyle),
    Ring,
    Arc,
    Course,
    /// The broken line of a path that is a guess.
    Guess,
}

impl Sign {
    /// A sign takes 34 points to the right of `left`.
    fn paint(self, painter: &Painter, left: Pos2) {
        let at = |x, y| left + vec2(x, y);
        match self {
            Self::Arrow(look) => {
                let tip = if matches!(look.fall, Fall::Hits { .. }) { 34.0 } else { 29.0 };
                look.paint(painter, &[at(4.0, 0.0), at(tip, 0.0)]);
            }
            Self::Ring => {
                for (x, dealt, taken) in [(15.0, 9.0, 2.0), (22.0, 6.0, 5.0), (29.0, 2.0, 8.0)] {
                    painter.line_segment([at(x, -dealt), at(x, 0.0)], (5.5, theme::GAIN));
                    painter.line_segment([at(x, 1.0), at(x, 1.0 + taken)], (5.5, theme::LOSS));
                }
            }
            Self::Course => {
                painter.line_segment([at(8.0, 4.0), at(24.0, -2.0)], (2.0, theme::PAPER));
                painter.circle_stroke(at(28.0, -3.5), 4.0, (1.5, theme::PAPER));
            }
            Self::Guess => {
                let line = [at(8.0, 0.0), at(34.0, 0.0)];
                painter.extend(Shape::dashed_line(&line, (1.8, theme::PAPER), 5.0, 5.0));
            }
            Self::Arc => {
                for (side, colour) in [(-1.0, theme::PAPER), (1.0, theme::LOSS)] {
                    let fan = [(0.0, 0.0), (12.0, -8.0), (14.0, 0.0), (12.0, 8.0)];
                    let fan = fan.map(|(x, y)| at(19.0 + side * x, side * y)).into();
                    let edge = (1.0, colour.gamma_multiply(0.6));
                    painter.add(Shape::convex_polygon(fan, colour.gamma_multiply(0.3), edge));
                }
            }
        }
    }
}

impl BattleView<'_> {
    /// Says whether the menu was asked for.
    pub fn show_strip(
        &self,
        ui: &mut Ui,
        asked: &mut RequestedActions<'_>,
        is_framing: bool,
        auto_next: bool,
    ) -> bool {
        let mut pauses = false;
        hud::strip(ui, |ui| {
            pauses = Button::dark("Menu").key("Esc").show(ui);
            asked.offer(ui, Action::Guide, Button::dark("All keys"));
            for action in self.timely(is_framing).take(OFFERED) {
                let button = Button::dark(action.about().label);
                asked.offer(ui, action, button.lit(self.is_switched_on(action, auto_next)));
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.with_pointer(ui).show_legend(ui);
            });
        });
        pauses
    }

    /// The actions that are of use now, the most pressing first.
    fn timely(&self, is_framing: bool) -> impl Iterator<Item = Action> {
        let player_view = self.player_view;
        let planner = self.planner;
        let state = player_view.snapshot();
        // The keys stay as they are through a turn, so that the strip does not flicker.
        let forecast = if player_view.shows_plan() { planner.preview.forecast() } else { None };
        let is_enemy = !planner.is_ours(planner.selected());
        let ours = state.fleet(planner.team, self.scenario());
        let has_fleet = ours.filter(|&id| state.ship(id).is_fighting()).count() > 1;
        let is_quiet = forecast.is_some_and(|forecast| forecast.broadsides.is_empty());
        let runs_aground = forecast.is_some_and(|forecast| {
            forecast.collisions(planner.selected()).any(|(_, thing)| thing == Thing::Land)
        });
        let is_adding = matches!(self.mode, Mode::Waypoint);
        let has_mark = player_view.shows_plan() && !planner.stops().is_empty();
        let has_guesses = self.scenario().ship_ids().any(|id| planner.is_guessed(id));
        let candidates = [
            (Action::Follow, !is_framing),
            (Action::Waypoint, is_adding),
            (Action::Fleet, planner.has_company()),
            (Action::Ring, player_view.tools().ring_is_off),
            (Action::NextShip, !player_view.is_over() && (has_fleet || is_enemy)),
            (Action::Guess, player_view.tools().likely(planner).is_some()),
            (Action::ClearGuesses, player_view.shows_plan() && has_guesses),
            (Action::Route, runs_aground && has_mark),
            (Action::PlayOn, player_view.is_solo() && is_quiet),
            (Action::AutoNext, !player_view.is_over() && has_fleet && !is_enemy),
            (Action::Undo, player_view.shows_plan() && planner.can_undo()),
            (Action::Review, player_view.last_turn().is_some()),
            (Action::Hint, player_view.has_hint_left() && !is_quiet),
            (Action::Waypoint, has_mark && is_quiet && !is_adding),
        ];
        candidates.into_iter().filter_map(|(action, is_of_use)| is_of_use.then_some(action))
    }

    fn is_switched_on(&self, action: Action, auto_next: bool) -> bool {
        match action {
            Action::Waypoint => matches!(self.mode, Mode::Waypoint),
            Action::Review => matches!(self.mode, Mode::Review(_)),
            Action::Fleet => self.planner.has_company(),
            Action::AutoNext => auto_next,
            _ => false,
        }
    }

    /// Lays the legend out from right to left, as far as there is room.
    fn show_legend(&self, ui: &mut Ui) {
        let Some(forecast) = self.shown_forecast() else { return };
        let mut room = ui.available_width();
        let mut fitting = Vec::new();
        for (text, sign) in self.legend(forecast) {
            let words =
                ui.painter().layout_no_wrap(text.to_owned(), theme::sans(12.0), theme::PAPER);
            room -= words.size().x + 46.0;
            if room <= 0.0 {
                break;
            }
            fitting.push((words, sign));
        }
        for (words, sign) in fitting.into_iter().rev() {
            let (rect, _) =
                ui.allocate_exact_size(vec2(words.size().x + 44.0, 24.0), Sense::hover());
            sign.paint(ui.painter(), rect.left_center());
            let corner = rect.left_center() + vec2(38.0, -words.size().y / 2.0);
            ui.painter().galley(corner, words, theme::PAPER);
        }
    }

    /// Lists the marks that are on the chart now, the most needed first.
    fn legend(&self, forecast: &Forecast) -> Vec<(&'static str, Sign)> {
        let certainty = self.doubts().overall();
        let hit = |colour, is_later, rakes| {
            let fall = Fall::Hits { share: 0.0, toll: 0.0, rakes };
            Sign::Arrow(ArrowStyle { colour, width: 2.0, is_later, fall, certainty })
        };
        let harmless = |fall| {
            Sign::Arrow(ArrowStyle {
                colour: HARMLESS,
                width: 1.2,
                is_later: false,
                fall,
                certainty,
            })
        };
        let mut legend = Vec::new();
        if self.player_view.snapshot().turn == 0 && !self.planner.can_undo() {
            legend.push(("click the water to steer", Sign::Course));
        }
        if certainty.is_guess() {
            legend.push(("a guess", Sign::Guess));
        }
        if self.ring().is_some() {
            legend
                .push((certainty.choose("ring: deals, takes", "ring: may deal, take"), Sign::Ring));
        }
        if forecast.broadsides.is_empty() {
            return legend;
        }
        let has = |test: fn(&Broadside) -> bool| forecast.broadsides.iter().any(test);
        legend.push((certainty.choose("we hit", "we may hit"), hit(theme::GAIN, false, false)));
        legend.push((certainty.choose("they hit", "they may hit"), hit(theme::LOSS, false, false)));
        if has(|broadside| broadside.tick() > Tick::LAST) {
            legend.push(("next turn", hit(theme::PAPER, true, false)));
        }
        if has(|broadside| broadside.fall == Fall::InAir) {
            legend.push(("still in the air", harmless(Fall::InAir)));
        }
        if has(|broadside| matches!(broadside.fall, Fall::Hits { rakes: true, .. })) {
            legend.push(("a rake", hit(theme::PAPER, false, true)));
        }
        if has(|broadside| broadside.fall == Fall::Misses) {
            legend.push(("a miss", harmless(Fall::Misses)));
        }
        if has(|broadside| matches!(broadside.fall, Fall::Blocked(_))) {
            legend.push(("blocked", harmless(Fall::Blocked(Thing::Land))));
        }
        legend.push(("arcs of fire", Sign::Arc));
        legend
    }
}
