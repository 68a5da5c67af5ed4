//! What officers and other effects will do in the forecast.

use super::view::BattleView;
use crate::app::draw::labels::{CROWD, Label, Labels, Topic};
use crate::app::draw::{Pen, feats, ship};
use crate::app::theme;
use crate::predict::{Fate, Forecast};
use crate::scenario::Thing;
use crate::sim::{Event, EventKind, Feat, Tick};
use std::mem::discriminant;

/// What is done to a ship's guns is not shown if she is lost within so many seconds.
const TOO_SOON_LOST: f32 = 1.0;

impl BattleView<'_> {
    /// Fire, blasts and whatever bends a path are shown for every ship. The rest wait for the focus.
    /// Gives the labels of the signs that need one.
    pub fn draw_feats(
        &self,
        pen: &Pen<'_>,
        labels: &mut Labels,
        forecast: &Forecast,
    ) -> Vec<Label> {
        let mut drawn = Vec::new();
        let mut to_tell = Vec::new();
        for event in forecast.events.iter().filter(|event| pen.sees(event.position, 60.0)) {
            let EventKind::Effect { by, target, feat, .. } = event.what else { continue };
            let is_in_focus = [by.into(), target].contains(&self.focus());
            let words = feats::words(feat);
            if !is_in_focus && (words.is_some() || drawn.len() >= 2 * CROWD) {
                continue;
            }
            let is_soon = |fate: Fate| fate.tick.seconds() < event.tick.seconds() + TOO_SOON_LOST;
            if words.is_some() && forecast.fate(target).is_some_and(is_soon) {
                continue;
            }
            // Hulls that grind together would be a tangle of signs, so a kind is drawn once a turn.
            let sign = (target, discriminant(&feat), event.tick > Tick::LAST);
            if drawn.contains(&sign) {
                continue;
            }
            let is_her_own = target == by.into();
            let colour = if is_her_own { theme::BRIGHT_PAPER } else { pen.harm(target) };
            let certainty = pen.doubts.of_event(event, forecast);
            if let Feat::Spread { .. } = feat
                && let Thing::Ship(id) = target
                && let Some(pose) = forecast.pose(target, event.tick)
            {
                ship::foretold_ghost(pen, id, pose, colour.gamma_multiply(0.7), certainty);
            }
            feats::sign(pen, feat, event.position, theme::pale(colour), certainty);
            labels.layout.avoid([pen.at(event.position)], 30.0);
            drawn.push(sign);
            if let Some(words) = words {
                let text = format!("{words}{}", certainty.choose("", "?"));
                let at = pen.at(event.position) + feats::BESIDE;
                to_tell.push(Label::at(Topic::Guns(target), at, 11.0, text, theme::pale(colour)));
            }
        }
        self.draw_skips(pen, forecast);
        to_tell
    }

    /// Rings the water where skimming shot skips, on its way from the ship in focus or to her.
    fn draw_skips(&self, pen: &Pen<'_>, forecast: &Forecast) {
        for broadside in forecast.broadsides.iter().filter(|it| it.involves(self.focus())) {
            let Thing::Ship(by) = broadside.by else { continue };
            if pen.scenario.ship(by).class.effects.skim == 0.0 || broadside.share() == 0.0 {
                continue;
            }
            let middle_ball = broadside.shots[broadside.shots.len() / 2];
            let is_its_skip = |event: &&Event| matches!(event.what, EventKind::Skip { shot, .. } if shot == middle_ball);
            // The rings grow with the shot's force.
            for (count, skip) in (1_u8..=6).zip(forecast.events.iter().filter(is_its_skip)) {
                let radius = 3.0 + 2.5 * f32::from(count);
                pen.painter.circle_stroke(
                    pen.at(skip.position),
                    radius,
                    (1.5, theme::BRIGHT_PAPER),
                );
            }
        }
    }
}
