//! What must catch the eye on the chart: what an order changes, and who is about to be lost.

use super::view::BattleView;
use crate::app::draw::labels::{Label, Labels, Topic, footprint};
use crate::app::draw::{Pen, badges};
use crate::app::theme;
use crate::planning::Changes;
use crate::predict::{Certainty, Change, ChangeKind, Forecast, SelfHarm};
use crate::report::foretelling::{self, Mood};
use crate::report::words::per_cent;
use crate::scenario::Thing;
use egui::Color32;

/// Only so many of the greatest changes are shown.
const MOST_CHANGES: usize = 3;
/// A ship is nearly lost if a blow of this share of her hull leaves her with less than as much.
const NEARLY_LOST: f32 = 0.15;
/// A ship that is to lose this share of her hull is told of, whoever is selected.
const MAULED: f32 = 0.4;
/// A ship's glow reaches these many points beyond her hull, and is stronger near her.
const GLOW: [f32; 2] = [11.0, 5.0];
/// Words about how a ship ends have this size.
const FATE_SIZE: f32 = 17.0;

impl BattleView<'_> {
    /// The greatest changes in view.
    pub fn changes(&self, pen: &Pen<'_>) -> Changes {
        let tracker = &self.player_view.tools().change_tracker;
        let mut changes = tracker.changes(self.planner, self.hovered());
        let moment = self.render_state();
        changes.list.retain(|change| pen.sees(moment.pose(change.of).position, 0.0));
        // Beside the fate of a ship of ours, a little more or less harm to an enemy only distracts.
        if changes.list.iter().any(|change| change.kind.is_fateful() && pen.is_ours(change.of)) {
            changes.list.retain(|change| change.kind.is_fateful() || pen.is_ours(change.of));
        }
        // Of the enemies that are only hurt more or less, the one with the greatest change is enough.
        let is_minor = |change: &Change| !pen.is_ours(change.of) && change.kind.is_a_share();
        let greatest = changes.list.iter().copied().find(is_minor);
        changes.list.retain(|change| !is_minor(change) || Some(*change) == greatest);
        changes.list.truncate(MOST_CHANGES);
        changes
    }

    /// Draws a green glow under each ship that an order brings good news of. A red one is only for
    /// a ship of ours that is sure to be lost.
    pub fn draw_glows(&self, pen: &Pen<'_>, changes: &Changes, things: &[Thing]) {
        let Some(forecast) = self.shown_forecast() else { return };
        for &thing in things {
            let is_good =
                |&change: &Change| change.of == thing && is_good_news(pen, change) == Some(true);
            let is_lost = || {
                forecast.fate(thing).is_some()
                    && !pen.doubts.loss(thing, forecast).certainty.is_guess()
            };
            let colour = if changes.list.iter().any(is_good) {
                theme::ADVICE
            } else if pen.is_ours(thing) && is_lost() {
                theme::LOSS
            } else {
                continue;
            };
            let hull = footprint(pen, &self.render_state(), thing);
            for reach in GLOW {
                pen.painter.add(hull.shape(reach, colour.gamma_multiply(0.3)));
            }
        }
    }

    /// Writes how each of our ships ends, and what an order changes. A change to how she ends takes
    /// the place of her fate.
    pub fn tell_news(
        &self,
        pen: &Pen<'_>,
        labels: &mut Labels,
        changes: &Changes,
        things: &[Thing],
    ) {
        let Some(forecast) = self.shown_forecast() else { return };
        let mood = if pen.doubts.overall().is_guess() {
            Mood::Guess
        } else if changes.is_trial {
            Mood::Trial
        } else {
            Mood::Changed
        };
        let write = |labels: &mut Labels, label| {
            if changes.is_trial {
                labels.answer(pen, &label);
            } else {
                labels.tell(pen, label);
            }
        };
        let (foremost, rest): (Vec<Change>, Vec<Change>) = changes
            .list
            .iter()
            .partition(|change| change.kind.is_fateful() && pen.is_ours(change.of));
        for change in foremost {
            write(labels, self.change_label(pen, change, mood));
        }
        for &thing in things.iter().filter(|&&thing| pen.is_ours(thing)) {
            let certainty = pen.doubts.loss(thing, forecast).certainty;
            let Some(mut label) = self.fate_label(pen, forecast, thing, Mood::of(certainty)) else {
                continue;
            };
            // An order for her that is pointed at gets an answer, even if it does not help.
            if mood == Mood::Trial
                && thing == self.planner.selected().into()
                && let Some(fate) = self.hovered().unwrap_or(forecast).fate(thing)
            {
                label.text = foretelling::end(fate.end, true, Mood::Unchanged);
                label.aside = None;
            }
            labels.tell(pen, label);
        }
        for change in rest {
            write(labels, self.change_label(pen, change, mood));
        }
    }

    /// Warns of each ship of ours that is sure to be hurt badly, with any mishap of hers.
    pub fn tell_narrow_escapes(
        &self,
        pen: &Pen<'_>,
        labels: &mut Labels,
        things: &[Thing],
        mishaps: &[(SelfHarm, Certainty)],
    ) {
        let Some(forecast) = self.shown_forecast() else { return };
        if pen.doubts.overall().is_guess() {
            return;
        }
        for &thing in things.iter().filter(|&&thing| pen.is_ours(thing)) {
            let left = forecast.end().condition(thing).map_or(0.0, |condition| condition.hull());
            let is_narrow = left < NEARLY_LOST && forecast.loss(thing).total() >= NEARLY_LOST;
            let survives = forecast.fate(thing).is_none();
            // The figures of the ship in focus stand on her broadsides.
            let is_mauled = forecast.loss(thing).total() >= MAULED && thing != self.focus();
            let words = if forecast.is_overmatched(thing, pen.scenario) {
                "losing to boarders".to_owned()
            } else if is_narrow && survives {
                "barely survives".to_owned()
            } else if is_mauled && survives && !labels.has(Topic::Change(thing)) {
                format!("loses {}", per_cent(forecast.loss(thing).total()))
            } else {
                continue;
            };
            let hers = mishaps.iter().find(|(mishap, _)| thing == mishap.victim().into());
            let untold = hers.filter(|(mishap, _)| !labels.has(Topic::SelfHarm(*mishap)));
            let aside =
                untold.map(|&(mishap, _)| foretelling::nameless_mishap(mishap, Mood::Plain));
            let label = self.label_by(pen, Topic::Fate(thing), thing, &words, theme::LOSS);
            labels.tell(pen, Label { aside, ..label });
        }
    }

    /// Tells of one mishap of each ship that has no graver words by her.
    pub fn tell_mishaps(
        &self,
        pen: &Pen<'_>,
        labels: &mut Labels,
        mishaps: &[(SelfHarm, Certainty)],
    ) {
        for &(mishap, certainty) in mishaps {
            let victim = mishap.victim().into();
            let mut hers = mishaps.iter().filter(|(other, _)| other.victim() == mishap.victim());
            let is_told = hers.any(|&(other, _)| labels.has(Topic::SelfHarm(other)));
            if !is_told && !labels.has(Topic::Fate(victim)) {
                let words = foretelling::nameless_mishap(mishap, Mood::of(certainty));
                let topic = Topic::SelfHarm(mishap);
                labels.tell(pen, self.label_by(pen, topic, victim, &words, pen.harm(victim)));
            }
        }
    }

    /// Makes a label to stand by a ship. Words about an enemy say so, since ships lie close.
    fn label_by(
        &self,
        pen: &Pen<'_>,
        topic: Topic,
        thing: Thing,
        words: &str,
        colour: Color32,
    ) -> Label {
        let text = if pen.is_ours(thing) { words.to_owned() } else { format!("enemy {words}") };
        Label::new(topic, footprint(pen, &self.render_state(), thing), text, colour)
    }

    fn change_label(&self, pen: &Pen<'_>, change: Change, mood: Mood) -> Label {
        let Change { of, kind } = change;
        let is_good = is_good_news(pen, change);
        // A new loss of ours also says when and why.
        if matches!(kind, ChangeKind::Lost(_))
            && pen.is_ours(of)
            && let Some(forecast) = self.hovered().or(self.forecast())
            && let Some(label) = self.fate_label(pen, forecast, of, mood)
        {
            return Label { is_good_news: is_good, ..label };
        }
        let topic = match kind {
            ChangeKind::Suffers(mishap) => Topic::SelfHarm(mishap),
            _ if kind.is_fateful() => Topic::Fate(of),
            _ => Topic::Change(of),
        };
        let words = foretelling::change(kind, of.ship().is_some(), mood);
        let colour = is_good.map_or(Color32::WHITE, badges::verdict_colour);
        let mut label = self.label_by(pen, topic, of, &words, colour);
        label.is_good_news = is_good;
        if kind.is_fateful() && (pen.is_ours(of) || kind.is_for_the_worse()) {
            label.size = FATE_SIZE;
        }
        if pen.is_ours(of) || !kind.is_fateful() {
            label.aside = foretelling::proviso(kind, mood);
        }
        label
    }

    fn fate_label(
        &self,
        pen: &Pen<'_>,
        forecast: &Forecast,
        thing: Thing,
        mood: Mood,
    ) -> Option<Label> {
        let fate = forecast.fate(thing)?;
        let words = foretelling::fate(fate, thing.ship().is_some(), mood);
        let is_friend = |other| pen.is_ours(other) == pen.is_ours(thing);
        Some(Label {
            aside: foretelling::causes(fate.end, &forecast.causes_of_wreck(thing), is_friend),
            size: FATE_SIZE,
            ..self.label_by(pen, Topic::Fate(thing), thing, &words, theme::LOSS)
        })
    }
}

/// A loss that is only put off is neither good news nor bad.
fn is_good_news(pen: &Pen<'_>, change: Change) -> Option<bool> {
    if change.kind == ChangeKind::Reprieved {
        return None;
    }
    Some(change.kind.is_for_the_worse() != pen.is_ours(change.of))
}
