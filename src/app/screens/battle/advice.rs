//! What helps to choose a course: the helm ring, an enemy's likely course, and what a click would do.

use super::mode::Mode;
use super::view::BattleView;
use crate::app::draw::labels::{Caption, Labels, Spot};
use crate::app::draw::path::{self, Weight};
use crate::app::draw::ring::RingView;
use crate::app::draw::{Pen, marks};
use crate::app::keys::{Action, Keys};
use crate::app::theme;
use crate::planning::Likely;
use crate::predict::{Exchange, Forecast, Spoke};
use crate::report::{logbook, words};
use crate::sim::{Course, Tick};
use egui::{Color32, Pos2};

/// A heading earns a warning if it may cost this share of a hull more than the forecast has.
const RISKY: f32 = 0.08;

impl<'a> BattleView<'a> {
    pub fn draw_ring(&self, pen: &Pen<'_>, labels: &mut Labels, pointer: Option<Pos2>) {
        let Some(ring) = self.ring() else { return };
        ring.draw(pen, labels, [self.better_spoke(), pointer.and_then(|at| ring.spoke_at(at))]);
        if let Some(heading) = self.planner.ordered_heading() {
            ring.bead(pen, heading);
        }
    }

    /// Draws where a selected enemy is likely to go.
    pub fn draw_likely_course(&self, pen: &Pen<'_>) {
        let selected = self.planner.selected();
        if let Some(likely) = self.player_view.tools().likely(self.planner) {
            path::draw(
                pen,
                likely.turns.iter().map(|log| &log.tracks),
                selected,
                Weight::Trial,
                theme::GUESS,
            );
        }
    }

    /// Draws the path that a click would give.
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
        if let Some((event, _)) = hovered.collisions(selected).next() {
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
        let key = keys.name(Action::Best);
        if let Some(likely) = self.player_view.tools().likely(self.planner) {
            return self.offer_likely_course(pen, likely, key);
        }
        if self.is_aiming() {
            return None;
        }
        let selected = self.planner.selected();
        let ring = self.ring()?;
        let now = self.forecast()?.exchange(selected, pen.scenario);
        let Some(best) = self.better_spoke() else {
            return self.approve_her_course(pen, &ring, now);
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

    fn offer_likely_course(
        &self,
        pen: &Pen<'_>,
        likely: &Likely,
        key: &str,
    ) -> Option<(Spot, Caption)> {
        let selected = self.planner.selected();
        if self.planner.course(selected) == Some(&likely.course) {
            return None;
        }
        let end = likely.turns.last()?.tracks.pose(selected, Tick::LAST).position;
        let caption = Caption::plain("Her likely course", theme::GUESS)
            .next_line()
            .sized(11.5)
            .say(&format!("Click or [{key}] to take it as a guess"), theme::PAPER);
        Some(((pen.at(end), 8.0), caption))
    }

    /// Says that no heading is better than her present order, which comes to `now`.
    fn approve_her_course(
        &self,
        pen: &Pen<'_>,
        ring: &RingView<'_>,
        now: Exchange,
    ) -> Option<(Spot, Caption)> {
        // Out of the fight, the ring has no view of where she should be going.
        if now == Exchange::default() {
            return None;
        }
        let heading = self.planner.ordered_heading();
        let (title, spot) = match heading {
            Some(heading) => (format!("Best: keep to {heading}"), (ring.at(heading, 0.0), 8.0)),
            None => ("Best: stay here".to_owned(), (pen.at(self.planner.pose().position), 16.0)),
        };
        let caption = exchange_caption(Caption::plain(&title, theme::ADVICE).next_line(), now);
        let spoke = heading.map(|heading| ring.ring.nearest(heading));
        Some((self.in_view(pen, spot), self.with_risk(caption, spoke)))
    }

    /// While the ship is on screen, so is her advice, though that part of her ring is not.
    fn in_view(&self, pen: &Pen<'_>, (at, radius): Spot) -> Spot {
        let screen = self.camera.viewport();
        let is_seen = screen.contains(pen.at(self.planner.pose().position));
        (if is_seen { screen.shrink(1.0).clamp(at) } else { at }, radius)
    }

    /// What comes of a click here, once that is known.
    pub fn outcome_at(&self, at: Pos2) -> Option<Caption> {
        if self.is_on_advice(at) {
            return None;
        }
        let course = self.course_at(at)?;
        let hovered = self.hovered()?;
        let selected = self.planner.selected();
        let scenario = self.scenario();
        let outcome = hovered.exchange(selected, scenario);
        let collision = hovered.collisions(selected).next();
        let mut caption = Caption::new(Color32::WHITE);
        if let Course::Steer(heading) = course {
            caption = caption.say(&format!("Steer {heading}"), Color32::WHITE).next_line();
        } else if outcome == Exchange::default() && collision.is_none() && self.ring().is_none() {
            return None;
        }
        if self.planner.is_ours(selected) {
            caption = exchange_caption(caption, outcome);
        } else {
            let [gives, gets] = words::exchange(outcome);
            caption = caption.say(&format!("She {gives}, "), theme::LOSS).say(&gets, theme::GAIN);
        }
        if let Some((_, thing)) = collision {
            caption = caption.next_line().say(&logbook::running_into(thing, scenario), theme::LOSS);
        }
        Some(self.with_risk(caption, self.ring().and_then(|ring| ring.spoke_at(at))))
    }

    /// Adds what she risks on a heading, if that is much more than the forecast has.
    fn with_risk(&self, mut caption: Caption, spoke: Option<&Spoke>) -> Caption {
        let Some(spoke) = spoke else { return caption };
        let warn = |caption: Caption, text: &str| {
            caption.next_line().sized(11.0).say(text, theme::pale(theme::LOSS))
        };
        if spoke.has_shore_ahead {
            caption = warn(caption, "ends with the shore close ahead");
        }
        if spoke.worst_taken > spoke.exchange.taken + RISKY {
            let hull = self.player_view.snapshot().ship(self.planner.selected()).condition.hull();
            let worst = if spoke.worst_taken > hull - 0.001 {
                "may be wrecked".to_owned()
            } else {
                format!("may take {}", words::per_cent(spoke.worst_taken))
            };
            caption = warn(caption, &format!("{worst} if the enemy turns"));
        }
        caption
    }

    fn hovered(&self) -> Option<&'a Forecast> {
        let hover = self.player_view.tools().hover.as_ref()?;
        if matches!(self.mode, Mode::Sail) { hover.forecast() } else { None }
    }

    fn better_spoke(&self) -> Option<&'a Spoke> {
        self.ring().and(self.player_view.tools().better_spoke(self.planner))
    }
}

pub fn exchange_caption(caption: Caption, exchange: Exchange) -> Caption {
    let [gives, gets] = words::exchange(exchange);
    caption
        .say(&format!("{gives}, "), theme::GAIN)
        .say(&gets, theme::pale(theme::LOSS).lerp_to_gamma(theme::LOSS, 0.6))
}
