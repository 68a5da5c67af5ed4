//! The strip under the chart: the few keys that matter now, and what the chart's marks mean.

use super::mode::Mode;
use super::view::BattleView;
use crate::app::draw::arrow::{HARMLESS, Look};
use crate::app::hud::{self, Asked};
use crate::app::keys::Action;
use crate::app::theme;
use crate::app::widgets::Button;
use crate::predict::Fall;
use crate::scenario::Thing;
use egui::{Painter, Pos2, Sense, Shape, Ui, vec2};

/// The most keys that are offered, besides the menu's and the guide's.
const OFFERED: usize = 4;

/// A mark of the chart, in small.
enum Sign {
    Arrow(Look),
    Ring,
    Arc,
    Course,
}

impl Sign {
    /// It takes 34 points to the right of `left`.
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
        asked: &mut Asked<'_>,
        is_framing: bool,
        auto_next: bool,
    ) -> bool {
        let mut pauses = false;
        hud::strip(ui, |ui| {
            pauses = Button::dark("Menu").key("Esc").show(ui);
            asked.offer(ui, Action::Guide, Button::dark("All keys"));
            for (action, is_lit) in self.timely(is_framing, auto_next).take(OFFERED) {
                let is_guess =
                    action == Action::Best && !self.planner.is_ours(self.planner.selected());
                let label = if is_guess { "Guess her likely course" } else { action.about().label };
                asked.offer(ui, action, Button::dark(label).lit(is_lit));
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.show_legend(ui)
            });
        });
        pauses
    }

    /// The actions that are of use now, the most pressing first, and whether each is switched on.
    fn timely(&self, is_framing: bool, auto_next: bool) -> impl Iterator<Item = (Action, bool)> {
        let (session, planner, scenario) = (self.session, self.planner, self.scenario());
        // The keys stay as they are through a turn, so that the strip does not flicker.
        let forecast = planner.preview.forecast().filter(|_| session.shows_plan());
        let is_enemy = !planner.is_ours(planner.selected());
        let has_fleet = session
            .snapshot()
            .fleet(planner.team, scenario)
            .filter(|&id| session.snapshot().ship(id).is_fighting())
            .count()
            > 1;
        let is_quiet = forecast.is_some_and(|forecast| forecast.broadsides.is_empty());
        let strands = forecast.is_some_and(|forecast| {
            forecast.collisions(planner.selected()).any(|(_, thing)| thing == Thing::Land)
        });
        let is_adding = matches!(self.mode, Mode::Waypoint);
        let has_mark = session.shows_plan() && !planner.stops().is_empty();
        let offers = [
            (Action::Follow, !is_framing, false),
            (Action::Waypoint, is_adding, true),
            (Action::Fleet, planner.has_company(), true),
            (Action::Ring, session.tools.ring_is_off, false),
            (Action::NextShip, !session.is_over() && (has_fleet || is_enemy), false),
            (Action::Best, is_enemy, false),
            (
                Action::ClearGuesses,
                session.shows_plan() && scenario.ship_ids().any(|id| planner.is_guessed(id)),
                false,
            ),
            (Action::Route, strands && has_mark, false),
            (Action::PlayOn, session.is_solo() && is_quiet, false),
            (Action::AutoNext, !session.is_over() && has_fleet && !is_enemy, auto_next),
            (Action::Undo, session.shows_plan() && planner.can_undo(), false),
            (Action::Review, session.aftermath.is_some(), matches!(self.mode, Mode::Review(_))),
            (Action::Waypoint, has_mark && is_quiet && !is_adding, false),
        ];
        offers.into_iter().filter(|offer| offer.1).map(|(action, _, is_lit)| (action, is_lit))
    }

    /// From right to left, as far as there is room.
    fn show_legend(&self, ui: &mut Ui) {
        let Some(forecast) = self.forecast() else { return };
        let any = !forecast.broadsides.is_empty();
        let hit = |colour, is_later, rakes| Look {
            colour,
            width: 2.0,
            is_later,
            fall: Fall::Hits { share: 0.0, toll: 0.0, rakes },
        };
        let has = |is_it: fn(Fall) -> bool| {
            forecast.broadsides.iter().any(|broadside| is_it(broadside.fall))
        };
        let harmless = |fall| Look { colour: HARMLESS, width: 1.2, is_later: false, fall };
        let arrows = [
            ("we hit", hit(theme::GAIN, false, false), any),
            ("they hit", hit(theme::LOSS, false, false), any),
            ("fired next turn", hit(theme::PAPER, true, false), any),
            (
                "rakes",
                hit(theme::PAPER, false, true),
                has(|fall| matches!(fall, Fall::Hits { rakes: true, .. })),
            ),
            ("misses", harmless(Fall::Misses), has(|fall| fall == Fall::Misses)),
            (
                "blocked",
                harmless(Fall::Blocked(Thing::Land)),
                has(|fall| matches!(fall, Fall::Blocked(_))),
            ),
        ];
        let arrows = arrows
            .into_iter()
            .filter(|entry| entry.2)
            .map(|(text, look, _)| (text, Sign::Arrow(look)));
        let ring = self.ring().map(|_| ("ring: deals, takes", Sign::Ring));
        let is_untouched = self.session.snapshot().turn == 0 && !self.planner.can_undo();
        let course = is_untouched.then_some(("click the water to steer", Sign::Course));
        let arcs = any.then_some(("arcs of fire", Sign::Arc));
        let entries = course.into_iter().chain(ring).chain(arrows).chain(arcs);
        let mut room = ui.available_width();
        let written = entries.map(|(text, sign)| {
            (ui.painter().layout_no_wrap(text.to_owned(), theme::sans(12.0), theme::PAPER), sign)
        });
        let fitting: Vec<_> = written
            .take_while(|(words, _)| {
                room -= words.size().x + 46.0;
                room > 0.0
            })
            .collect();
        for (words, sign) in fitting.into_iter().rev() {
            let (rect, _) =
                ui.allocate_exact_size(vec2(words.size().x + 44.0, 24.0), Sense::hover());
            sign.paint(ui.painter(), rect.left_center());
            ui.painter().galley(
                rect.left_center() + vec2(38.0, -words.size().y / 2.0),
                words,
                theme::PAPER,
            );
        }
    }
}
