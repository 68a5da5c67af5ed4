//! A ship's sea trial and her arcs of fire, beside those that a refit or a new ship would give.

use crate::app::theme;
use crate::app::widgets::{self, thumbnail};
use crate::game::SeaTrial;
use crate::geometry::{Pose, Vec2};
use crate::rules::{Design, Material, ShipClass};
use crate::sim::{Side, Tick};
use egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, vec2};
use indexmap::IndexMap;
use std::collections::BTreeMap;

/// The picture covers this many metres from top to bottom.
const METRES_SHOWN: f32 = 380.0;

/// One number by which designs are compared.
struct Statistic {
    name: &'static str,
    unit: &'static str,
    of: fn(&ShipClass) -> f32,
    more_is_better: bool,
    /// Whether it is left out for a ship with no guns.
    needs_guns: bool,
}

const STATISTICS: [Statistic; 8] = [
    Statistic::new("Speed", " m/s", |class| class.speed),
    Statistic::new("Turning", "°/s", |class| class.turn_deg),
    Statistic::new("Strength", "", |class| class.strength),
    Statistic::new("Men", "", |class| class.crew),
    Statistic::new("Broadside", "", broadside_damage),
    Statistic { needs_guns: true, ..Statistic::new("Range", " m", |class| class.range) },
    Statistic {
        needs_guns: true,
        more_is_better: false,
        ..Statistic::new("Reload", " s", |class| class.reload)
    },
    Statistic::new("Anchors", "", |class| class.anchors.into()),
];

fn broadside_damage(class: &ShipClass) -> f32 {
    class.damage * f32::from(class.guns.max(class.bow_guns))
}

impl Statistic {
    const fn new(name: &'static str, unit: &'static str, of: fn(&ShipClass) -> f32) -> Self {
        Self { name, unit, of, more_is_better: true, needs_guns: false }
    }

    /// The words for the tried class's number, and their ink. They say if it is better or worse.
    fn words(&self, present: &ShipClass, tried: &ShipClass) -> (String, Color32) {
        let Self { name, unit, of, more_is_better, .. } = *self;
        let rounded = |number: f32| {
            if number < 20.0 { (number * 10.0).round() / 10.0 } else { number.round() }
        };
        let (before, after) = (rounded(of(present)), rounded(of(tried)));
        if before == after {
            (format!("{name}: {after}{unit}"), theme::FADED_INK)
        } else if (after > before) == more_is_better {
            (format!("{name}: {after}{unit}, better than {before}"), theme::FOCUS)
        } else {
            (format!("{name}: {after}{unit}, worse than {before}"), theme::ALARM)
        }
    }
}

#[derive(Default)]
pub struct DesignComparison {
    /// Each design's trial is kept by the design's name. It is `None` if the trial failed.
    trials: BTreeMap<String, Option<SeaTrial>>,
}

impl DesignComparison {
    /// `materials` are those of the map that the classes are from.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        design: &Design,
        tried: Option<&Design>,
        materials: &IndexMap<String, Material>,
    ) {
        for design in [design].into_iter().chain(tried) {
            self.trials
                .entry(design.name.clone())
                .or_insert_with(|| SeaTrial::of(design, materials).ok());
        }
        let Some(present) = &self.trials[&design.name] else { return };
        let tried = tried.and_then(|design| self.trials[&design.name].as_ref());
        let height = (ui.clip_rect().height() - 260.0).clamp(180.0, 330.0);
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let painter = ui.painter().with_clip_rect(rect);
        painter.rect_filled(rect, 3.0, thumbnail::DEEP);
        paint_trial(&painter, rect, present, Color32::WHITE, tried.is_some());
        if let Some(tried) = tried {
            paint_trial(&painter, rect, tried, theme::GOLD, false);
        }
        let legend = match tried {
            Some(_) => "Arcs and turning: gold is the new, and broken white the old",
            None => "Her arcs, and four turns with the helm hard over",
        };
        let room = rect.shrink(6.0);
        widgets::write(&painter, room, Align2::RIGHT_TOP, legend, theme::sans(11.5), theme::PAPER);
        ui.columns(2, |columns| {
            for (ui, statistics) in columns.iter_mut().zip(STATISTICS.chunks(4)) {
                for statistic in statistics {
                    if statistic.needs_guns && broadside_damage(&present.class) == 0.0 {
                        continue;
                    }
                    let (words, ink) =
                        statistic.words(&present.class, &tried.unwrap_or(present).class);
                    widgets::prose(ui, &words, theme::sans(13.0), ink, 1);
                }
            }
        });
    }
}

/// A trial that another is compared with `is_broken` into dashes.
fn paint_trial(painter: &Painter, rect: Rect, trial: &SeaTrial, colour: Color32, is_broken: bool) {
    let paint_line = |points: Vec<Pos2>, stroke: (f32, Color32)| {
        if is_broken {
            painter.extend(Shape::dashed_line(&points, stroke, 5.0, 4.0));
        } else {
            painter.line(points, stroke);
        }
    };
    let class = &*trial.class;
    let zoom = rect.height() / METRES_SHOWN;
    let (start, end) = (trial.path[0], trial.path[trial.path.len() - 1]);
    let at =
        |point: Vec2| -> Pos2 { rect.lerp_inside([0.42, 0.66]) + vec2(point.x, point.y) * zoom };
    for side in Side::armed(class).filter(|&side| side != Side::Starboard) {
        let middle = Pose { forward: side.outward(start), ..start }.heading();
        let mut fan = vec![at(Vec2::ZERO)];
        for step in -8..=8_i8 {
            let bearing = middle.turned(class.arc_deg * f32::from(step) / 8.0);
            fan.push(at(bearing.direction() * class.range));
        }
        painter.add(Shape::convex_polygon(fan.clone(), colour.gamma_multiply(0.1), Stroke::NONE));
        fan.push(fan[0]);
        paint_line(fan, (1.0, colour.gamma_multiply(0.7)));
    }
    let path = trial.path.iter().step_by(10).map(|pose| at(pose.position)).collect();
    paint_line(path, (2.0, colour));
    // A dot marks the start of each turn.
    for pose in trial.path.iter().step_by(Tick::LAST.index() + 1) {
        painter.circle_filled(at(pose.position), 2.5, colour);
    }
    for (pose, fill) in [(start, colour), (end, Color32::TRANSPARENT)] {
        let hull = class.hull().into_iter().map(|point| at(pose.to_map(point))).collect();
        painter.add(Shape::convex_polygon(hull, fill, Stroke::new(1.2, colour)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::{FIRST, shipped};

    #[test]
    fn a_refits_gains_and_losses_are_told_in_words_and_not_only_by_colour() {
        let game = shipped("cyclades");
        let present =
            ShipClass { range: 170.0, reload: 5.0, ..(*game.scenario().ship(FIRST).class).clone() };
        let tried = ShipClass { range: 210.0, reload: 6.0, ..present.clone() };
        let words = STATISTICS.map(|statistic| statistic.words(&present, &tried).0);
        let changes: Vec<_> = words.iter().filter(|words| words.contains("than")).collect();
        assert_eq!(changes, ["Range: 210 m, better than 170", "Reload: 6 s, worse than 5"]);
    }
}
