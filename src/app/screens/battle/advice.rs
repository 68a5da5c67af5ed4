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

/// A heading earns a warning if it may cost this share of a hull more than the forecast has.
const RISKY: f32 = 0.08;

impl<'a> BattleView<'a> {
    pub fn draw_ring(&self, pen: &Pen<'_>, labels: &mut Labels, pointer: Option<Pos2>) {
        let Some(ring) = self.ring() else { return };
        ring.draw(pen, labels, pointer.and_then(|at| ring.spoke_at(at)));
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

    /// Offers a selected enemy's likely course as a guess. Gives the words for it, and their place.
    pub fn offer_of_guess(&self, pen: &Pen<'_>, keys: &Keys) -> Option<(Spot, Caption)> {
        let likely = self.player_view.tools().likely(self.planner)?;
        let key = keys.name(Action::Guess);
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
        caption = self.with_exchange(caption, outcome);
        if let Some((_, thing)) = collision {
            caption = caption.next_line().say(&logbook::running_into(thing, scenario), theme::LOSS);
        }
        Some(self.with_risk(caption, self.ring().and_then(|ring| ring.spoke_at(at))))
    }

    /// Adds what the selected ship gives and gets, which is a guess if some enemy's orders are sealed.
    pub fn with_exchange(&self, mut caption: Caption, exchange: Exchange) -> Caption {
        if !self.planner.is_foreseen() {
            caption = caption.say("a guess: ", theme::GUESS);
        }
        let [gives, gets] = words::exchange(exchange);
        if self.planner.is_ours(self.planner.selected()) {
            let loss = theme::pale(theme::LOSS).lerp_to_gamma(theme::LOSS, 0.6);
            caption.say(&format!("{gives}, "), theme::GAIN).say(&gets, loss)
        } else {
            caption.say(&format!("she {gives}, "), theme::LOSS).say(&gets, theme::GAIN)
        }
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
}
