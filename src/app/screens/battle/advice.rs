//! What helps to choose a course: the helm ring, an enemy's likely course, and what a click would do.

use super::mode::Mode;
use super::view::BattleView;
use crate::app::draw::labels::{Caption, Labels, Spot};
use crate::app::draw::path::{self, Weight};
use crate::app::draw::{Pen, marks};
use crate::app::keys::{Action, Keys};
use crate::app::theme;
use crate::predict::{Exchange, Forecast, Spoke};
use crate::report::{logbook, words};
use crate::sim::{Course, Tick};
use egui::{Color32, Pos2};

impl<'a> BattleView<'a> {
    pub fn draw_ring(&self, pen: &Pen<'_>, labels: &mut Labels, pointer: Option<Pos2>) {
        let Some(ring) = self.ring() else { return };
        ring.draw(pen, labels, [self.better_spoke(), pointer.and_then(|at| ring.spoke_at(at))]);
        self.planner.ordered_heading().into_iter().for_each(|heading| ring.bead(pen, heading));
    }

    /// Where a selected enemy is likely to go.
    pub fn draw_likely_course(&self, pen: &Pen<'_>) {
        let selected = self.planner.selected();
        if let Some(likely) = self.session.tools.likely(self.planner) {
            path::draw(
                pen,
                likely.turns.iter().map(|log| &log.tracks),
                selected,
                Weight::Trial,
                theme::GUESS,
            );
        }
    }

    /// The path that a click would give.
    pub fn draw_hovered(&self, pen: &Pen<'_>) {
        let Some(hovered) = self.hovered() else { return };
        for id in self.planner.commanded() {
            path::draw(
                pen,
                hovered.turns().iter().map(|log| &log.tracks),
                id,
                Weight::Trial,
                theme::ADVICE,
            );
        }
        let selected = self.planner.selected();
        for (event, _) in hovered.collisions(selected).take(1) {
            marks::burst(pen, pen.at(event.position), 9.0, pen.harm(selected.into()));
        }
    }

    /// Points out a better course than the selected ship has. Gives the words for it, and their place.
    pub fn draw_advice(
        &self,
        pen: &Pen<'_>,
        labels: &mut Labels,
        keys: &Keys,
    ) -> Option<(Spot, Caption)> {
        let (selected, key) = (self.planner.selected(), keys.name(Action::Best));
        if let Some(likely) = self.session.tools.likely(self.planner) {
            let end = likely.turns.last()?.tracks.pose(selected, Tick::LAST).position;
            let caption = Caption::plain("Her likely course", theme::GUESS).next_line().sized(11.5);
            let caption =
                caption.say(&format!("Click or [{key}] to take it as a guess"), theme::PAPER);
            return (self.planner.course(selected) != Some(&likely.course))
                .then_some(((pen.at(end), 8.0), caption));
        }
        let (ring, now) = (
            self.ring().filter(|_| !self.is_aiming())?,
            self.forecast()?.exchange(selected, pen.scenario),
        );
        let Some(best) = self.better_spoke() else {
            let (title, spot) = match self.planner.ordered_heading() {
                Some(heading) => (format!("Best: keep to {heading}"), (ring.at(heading, 0.0), 8.0)),
                None => {
                    ("Best: stay here".to_owned(), (pen.at(self.planner.pose().position), 16.0))
                }
            };
            let caption = exchange_caption(Caption::plain(&title, theme::ADVICE).next_line(), now);
            let spoke = self.planner.ordered_heading().map(|heading| ring.ring.nearest(heading));
            let caption = self.with_risk(caption, spoke);
            // Out of the fight, the ring has no view of where she should be going.
            return (now != Exchange::default()).then_some((self.in_view(pen, spot), caption));
        };
        let cuts = pen.state.ship(selected).condition.cable.is_some();
        let title =
            format!("Best: {}steer {}", if cuts { "cut the cable and " } else { "" }, best.heading);
        let caption = Caption::new(theme::ADVICE)
            .sized(13.5)
            .say(&title, theme::ADVICE)
            .sized(11.5)
            .say(&format!("  [{key}]"), theme::PAPER);
        let as_ordered = format!("on her course: {}", words::exchange(now).join(", "));
        let caption = exchange_caption(caption.next_line().sized(12.5), best.exchange);
        let caption = self
            .with_risk(caption, Some(best))
            .next_line()
            .sized(11.0)
            .say(&as_ordered, theme::OLD_PAPER);
        Some((self.in_view(pen, (ring.point_out(pen, labels, best), 12.0)), caption))
    }

    /// While the ship is on screen, so is her advice, though that part of her ring is not.
    fn in_view(&self, pen: &Pen<'_>, (at, radius): Spot) -> Spot {
        let screen = self.camera.viewport();
        let is_seen = screen.contains(pen.at(self.planner.pose().position));
        (if is_seen { screen.shrink(1.0).clamp(at) } else { at }, radius)
    }

    /// What comes of a click here, once that is known.
    pub fn outcome_at(&self, at: Pos2) -> Option<Caption> {
        let course = self.course_at(at).filter(|_| !self.is_on_advice(at))?;
        let (hovered, selected, scenario) =
            (self.hovered()?, self.planner.selected(), self.scenario());
        let (outcome, collision) =
            (hovered.exchange(selected, scenario), hovered.collisions(selected).next());
        let mut caption = Caption::new(Color32::WHITE);
        if let Course::Steer(heading) = course {
            caption = caption.say(&format!("Steer {heading}"), Color32::WHITE).next_line();
        } else if outcome == Exchange::default() && collision.is_none() && self.ring().is_none() {
            return None;
        }
        caption = match self.planner.is_ours(selected) {
            true => exchange_caption(caption, outcome),
            false => {
                let [gives, gets] = words::exchange(outcome);
                caption.say(&format!("She {gives}, "), theme::LOSS).say(&gets, theme::GAIN)
            }
        };
        if let Some((_, thing)) = collision {
            caption = caption.next_line().say(&logbook::running_into(thing, scenario), theme::LOSS);
        }
        Some(self.with_risk(caption, self.ring().and_then(|ring| ring.spoke_at(at))))
    }

    /// Adds what she risks on a heading, if that is much more than the forecast has.
    fn with_risk(&self, caption: Caption, spoke: Option<&Spoke>) -> Caption {
        /// The share of a hull more that is worth a warning.
        const RISKY: f32 = 0.08;
        let caption = match spoke.is_some_and(|spoke| spoke.is_embayed) {
            true => caption
                .next_line()
                .sized(11.0)
                .say("ends with the shore close ahead", theme::pale(theme::LOSS)),
            false => caption,
        };
        let Some(spoke) = spoke.filter(|spoke| spoke.worst_taken > spoke.exchange.taken + RISKY)
        else {
            return caption;
        };
        let hull = self.session.snapshot().ship(self.planner.selected()).condition.hull();
        let worst = match spoke.worst_taken > hull - 0.001 {
            true => "may be wrecked".to_owned(),
            false => format!("may take {}", words::per_cent(spoke.worst_taken)),
        };
        let warning = format!("{worst} if the enemy turns");
        caption.next_line().sized(11.0).say(&warning, theme::pale(theme::LOSS))
    }

    fn hovered(&self) -> Option<&'a Forecast> {
        self.session.tools.hover.as_ref()?.forecast().filter(|_| matches!(self.mode, Mode::Sail))
    }

    fn better_spoke(&self) -> Option<&'a Spoke> {
        self.ring().and(self.session.tools.better_spoke(self.planner))
    }
}

pub fn exchange_caption(caption: Caption, exchange: Exchange) -> Caption {
    let [gives, gets] = words::exchange(exchange);
    caption
        .say(&format!("{gives}, "), theme::GAIN)
        .say(&gets, theme::pale(theme::LOSS).lerp_to_gamma(theme::LOSS, 0.6))
}
