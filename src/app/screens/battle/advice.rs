//! What helps to choose a course: the helm ring, an enemy's likely course, and what a click would do.

use super::mode::{Drag, Mode};
use super::view::BattleView;
use crate::app::draw::labels::{Label, Labels, Topic};
use crate::app::draw::path::{self, Weight};
use crate::app::draw::{Pen, marks};
use crate::app::keys::{Action, Keys};
use crate::app::theme;
use crate::map::Pickup;
use crate::predict::{Exchange, Forecast, Spoke};
use crate::report::{foretelling, words};
use crate::sim::{Course, End, Tick};
use egui::{Color32, Pos2};

/// A heading earns a warning if it may cost this share of a hull more than the forecast has.
const RISKY: f32 = 0.08;
/// A smaller share of a hull than this is not told apart.
const LEAST_TOLD: f32 = 0.01;
/// A handle is explained for so many seconds after the pointer moves, and not so soon after a click.
const TELLING_SECONDS: f32 = 3.0;
/// The words for the pointer keep this many points from it.
const POINTER_RADIUS: f32 = 14.0;

impl<'a> BattleView<'a> {
    pub fn draw_ring(&self, pen: &Pen<'_>, labels: &mut Labels, pointer: Option<Pos2>) {
        // The ring is about the selected ship, and makes way while another is studied.
        let is_in_focus = self.focus() == self.planner.selected().into();
        let Some(ring) = self.ring().filter(|_| is_in_focus) else { return };
        let lit = self.lit_spoke(pointer);
        ring.draw(pen, lit);
        if lit.is_some() {
            for out in [-10.0, 0.0, 10.0] {
                let spokes = ring.ring.spokes.iter();
                labels.layout.avoid(spokes.map(|spoke| ring.at(spoke.heading, out)), 14.0);
            }
        }
        let is_lost = self.forecast().is_some_and(|forecast| {
            forecast.fate(self.focus()).is_some_and(|fate| fate.end != End::Surrenders)
        });
        if is_lost && !pen.doubts.overall().is_guess() {
            ring.draw_escapes(pen);
        }
        if let Some(heading) = self.planner.ordered_heading() {
            ring.bead(pen, heading);
        }
    }

    /// Draws where a selected enemy is likely to go.
    pub fn draw_likely_course(&self, pen: &Pen<'_>) {
        if let Some(likely) = self.player_view.tools().likely(self.planner) {
            let tracks = likely.turns.iter().map(|log| &log.tracks);
            path::draw(pen, tracks, self.planner.selected(), Weight::Trial, theme::GUESS);
        }
    }

    /// Draws the path that a click would give.
    pub fn draw_hovered(&self, pen: &Pen<'_>) {
        let Some(hovered) = self.hovered() else { return };
        for id in self.planner.commanded() {
            let tracks = hovered.turns().iter().map(|log| &log.tracks);
            path::draw(pen, tracks, id, Weight::Trial, theme::ADVICE);
        }
        let selected = self.planner.selected();
        if let Some((event, _)) = hovered.collisions(selected).next() {
            let certainty = pen.doubts.of_event(event, hovered);
            marks::foretold_burst(
                pen,
                pen.at(event.position),
                9.0,
                pen.harm(selected.into()),
                certainty,
            );
        }
    }

    /// Offers a selected enemy's likely course as a guess.
    pub fn offer_of_guess(&self, pen: &Pen<'_>, keys: &Keys) -> Option<Label> {
        let likely = self.player_view.tools().likely(self.planner)?;
        let selected = self.planner.selected();
        if self.planner.course(selected) == likely.course.as_ref() {
            return None;
        }
        let end = likely.turns.last()?.tracks.pose(selected, Tick::LAST).position;
        let text = "Her likely course".to_owned();
        let aside = Some(if self.pointer_kind.is_finger() {
            "Tap to take it as a guess".to_owned()
        } else {
            format!("Click or [{}] to take it as a guess", keys.name(Action::Guess))
        });
        Some(Label { aside, ..Label::at(Topic::Advice, pen.at(end), 8.0, text, theme::GUESS) })
    }

    /// What the pointer is over, if that needs saying.
    pub fn pointer_label(&self, pen: &Pen<'_>, at: Pos2) -> Option<Label> {
        let say = |text: &str| {
            Label::at(Topic::Pointer, at, POINTER_RADIUS, text.to_owned(), Color32::WHITE)
        };
        if let Some(spoke) = self.lit_spoke(Some(at)) {
            return Some(Label {
                aside: self.risk(spoke).or_else(|| self.stakes(spoke)),
                ..say(&format!("Steer {}", spoke.heading))
            });
        }
        if self.is_aiming() || matches!(self.mode, Mode::Drag(Drag::Stop { .. })) {
            return None;
        }
        // A pointer that has been left on the mark does not need telling for ever.
        let needs_telling = pen.painter.ctx().input(|input| {
            input.pointer.time_since_last_movement() < TELLING_SECONDS
                && input.pointer.time_since_last_click() >= TELLING_SECONDS
        });
        if needs_telling && let Some(index) = self.stop_at(at) {
            let is_mark = index + 1 == self.planner.stops().len();
            let click = if is_mark { "click for a route round land" } else { "click to remove" };
            return Some(Label {
                aside: Some(self.pointer_kind.reworded(click)),
                ..say("Drag to move")
            });
        }
        self.words_for_body_at(pen, at).map(say)
    }

    /// The forecast for the course that a click would give, once it is known.
    pub fn hovered(&self) -> Option<&'a Forecast> {
        let hover = self.player_view.tools().hover.as_ref()?;
        if matches!(self.mode, Mode::Sail) { hover.forecast() } else { None }
    }

    /// What a heading deals to hulls and takes from hers, if anything. The ring counts shot that lands
    /// after the forecast, so that part of her loss is told apart.
    fn stakes(&self, spoke: &Spoke) -> Option<String> {
        let Exchange { dealt, taken, .. } = spoke.exchange;
        let certainty = self.doubts().overall();
        let says = |stem, share| {
            format!("{} {}", foretelling::verb(stem, certainty), words::per_cent(share))
        };
        let her_loss = |forecast: &Forecast| forecast.loss(self.planner.selected().into()).total();
        let is_ordered =
            self.planner.course(self.planner.selected()) == Some(&Course::Steer(spoke.heading));
        let forecast = if is_ordered { self.forecast() } else { self.hovered() };
        let takes = match forecast.map(her_loss) {
            Some(foreseen) if taken > foreseen + LEAST_TOLD => {
                format!(
                    "{}, maybe {} later",
                    says("take", foreseen),
                    words::per_cent(taken - foreseen)
                )
            }
            _ => says("take", taken),
        };
        (dealt + taken > 0.0).then(|| format!("{}, {takes}", says("deal", dealt)))
    }

    /// What she risks on a heading, beyond what the forecast has.
    fn risk(&self, spoke: &Spoke) -> Option<String> {
        if spoke.worst_taken > spoke.exchange.taken + RISKY {
            let hull = self.player_view.snapshot().ship(self.planner.selected()).condition.hull();
            let worst = if spoke.worst_taken > hull - 0.001 {
                "may sink".to_owned()
            } else {
                format!("may lose {}", words::per_cent(spoke.worst_taken))
            };
            return Some(format!("{worst} if the enemy turns"));
        }
        spoke.has_shore_ahead.then(|| "ends with the shore close ahead".to_owned())
    }

    /// Says what a pickup or a charge under the pointer does.
    fn words_for_body_at(&self, pen: &Pen<'_>, at: Pos2) -> Option<&'static str> {
        let moment = self.render_state();
        for id in moment.bodies() {
            if pen.at(moment.pose(id).position).distance(at) >= POINTER_RADIUS {
                continue;
            }
            let body = pen.scenario.body(id);
            match body.pickup {
                Some(Pickup::Repair) => return Some("Timber: it repairs a ship"),
                Some(Pickup::Reload) => return Some("Cartridges: they quicken her reloads"),
                None if body.charge.is_some() => {
                    return Some("Powder: a ship or a shot sets it off");
                }
                None => {}
            }
        }
        None
    }
}
