//! What must catch the eye on the chart: what an order changes, and who is about to be lost.

use super::view::BattleView;
use crate::app::draw::labels::{Label, Labels, Topic, footprint};
use crate::app::draw::{Pen, signs};
use crate::app::theme;
use crate::planning::Changes;
use crate::predict::{Change, ChangeKind, Forecast};
use crate::report::foretelling::{self, Mood};
use crate::scenario::Thing;

/// Only so many of the greatest changes are shown.
const MOST_CHANGES: usize = 3;
/// A ship is nearly lost if a blow of this share of her hull leaves her with less than as much.
const NEARLY_LOST: f32 = 0.15;
/// A ship's glow reaches these many points beyond her hull, and is stronger near her.
const GLOW: [f32; 3] = [16.0, 10.0, 5.0];

impl BattleView<'_> {
    /// The greatest changes in view.
    pub fn changes(&self, pen: &Pen<'_>) -> Changes {
        let tracker = &self.player_view.tools().change_tracker;
        let mut changes = tracker.changes(self.planner, self.hovered());
        let moment = self.render_state();
        changes.list.retain(|change| pen.sees(moment.pose(change.of).position, 0.0));
        changes.list.truncate(MOST_CHANGES);
        changes
    }

    /// Draws a glow under each ship whose future changes, and each of ours that is sure to be lost.
    pub fn draw_glows(&self, pen: &Pen<'_>, changes: &Changes, things: &[Thing]) {
        let Some(forecast) = self.shown_forecast() else { return };
        for &thing in things {
            let is_lost = || {
                forecast.fate(thing).is_some()
                    && !pen.doubts.loss(thing, forecast).certainty.is_guess()
            };
            let colour = match changes.list.iter().find(|change| change.of == thing) {
                Some(&change) => signs::verdict_colour(is_good_news(pen, change)),
                None if pen.is_ours(thing) && is_lost() => theme::LOSS,
                None => continue,
            };
            let hull = footprint(pen, &self.render_state(), thing);
            for reach in GLOW {
                pen.painter.add(hull.shape(reach, colour.gamma_multiply(0.24)));
            }
        }
    }

    /// Writes the changes, and then the fates of our own ships.
    pub fn tell_news(
        &self,
        pen: &Pen<'_>,
        labels: &mut Labels,
        changes: &Changes,
        things: &[Thing],
    ) {
        let mood = match (pen.doubts.overall().is_guess(), changes.is_trial) {
            (true, _) => Mood::Guess,
            (false, true) => Mood::Trial,
            (false, false) => Mood::Changed,
        };
        for &change in &changes.list {
            let label = self.change_label(pen, change, mood);
            if changes.is_trial {
                labels.answer(pen, &label);
            } else {
                labels.tell(pen, label);
            }
        }
        self.tell_fates(pen, labels, things.iter().copied().filter(|&thing| pen.is_ours(thing)));
    }

    /// Says when and why each of these is lost, unless that has been told as a change.
    pub fn tell_fates(
        &self,
        pen: &Pen<'_>,
        labels: &mut Labels,
        things: impl Iterator<Item = Thing>,
    ) {
        let Some(forecast) = self.shown_forecast() else { return };
        for thing in things {
            if let Some(label) = self.fate_label(pen, forecast, thing) {
                labels.tell(pen, label);
            }
        }
    }

    /// Warns of each ship of ours that is sure to be left all but a wreck.
    pub fn tell_narrow_escapes(&self, pen: &Pen<'_>, labels: &mut Labels, things: &[Thing]) {
        let Some(forecast) = self.shown_forecast() else { return };
        for &thing in things.iter().filter(|&&thing| pen.is_ours(thing)) {
            let left = forecast.end().condition(thing).map_or(0.0, |condition| condition.hull());
            let is_narrow = left < NEARLY_LOST && forecast.loss(thing).total() >= NEARLY_LOST;
            if is_narrow && forecast.fate(thing).is_none() && !pen.doubts.overall().is_guess() {
                let hull = footprint(pen, &self.render_state(), thing);
                let text = "barely survives".to_owned();
                labels.tell(pen, Label::new(Topic::Change(thing), hull, text, theme::LOSS));
            }
        }
    }

    fn change_label(&self, pen: &Pen<'_>, change: Change, mood: Mood) -> Label {
        let is_good = is_good_news(pen, change);
        let is_fateful = matches!(change.kind, ChangeKind::Lost(_) | ChangeKind::Saved);
        let topic = match change.kind {
            ChangeKind::Lost(_) => Topic::Fate(change.of),
            ChangeKind::Suffers(mishap) => Topic::SelfHarm(mishap),
            _ => Topic::Change(change.of),
        };
        let hull = footprint(pen, &self.render_state(), change.of);
        let text = foretelling::change(change.kind, change.of.ship().is_some(), mood);
        Label {
            size: if is_fateful { 18.0 } else { 15.0 },
            is_good_news: Some(is_good),
            ..Label::new(topic, hull, text, signs::verdict_colour(is_good))
        }
    }

    fn fate_label(&self, pen: &Pen<'_>, forecast: &Forecast, thing: Thing) -> Option<Label> {
        let fate = forecast.fate(thing)?;
        let certainty = pen.doubts.loss(thing, forecast).certainty;
        let text = foretelling::fate(fate, thing.ship().is_some(), certainty);
        let hull = footprint(pen, &self.render_state(), thing);
        let mut label = Label::new(Topic::Fate(thing), hull, text, pen.harm(thing));
        if pen.is_ours(thing) {
            let worst_harm = forecast.harmers(thing).first().map(|&(cause, _)| cause);
            label.aside = foretelling::cause(fate.end, worst_harm).map(str::to_owned);
            label.size = 16.0;
        }
        Some(label)
    }
}

fn is_good_news(pen: &Pen<'_>, change: Change) -> bool {
    change.kind.is_for_the_worse() != pen.is_ours(change.of)
}
