//! A ship's sea trial and her arcs of fire, beside those that a refit or a new ship would give.

use crate::app::theme;
use crate::app::widgets::{self, Button, thumbnail};
use crate::game::SeaTrial;
use crate::geometry::{Pose, Vec2};
use crate::rules::{Design, Material, ShipClass};
use crate::sim::{Side, Tick};
use crate::text::Checked;
use egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, vec2};
use indexmap::IndexMap;
use std::collections::BTreeMap;

/// Metres from the top of the picture to the bottom.
const SEEN: f32 = 380.0;

type Figure = (&'static str, fn(&ShipClass) -> f32, &'static str);

const FIGURES: [Figure; 8] = [
    ("Speed", |class| class.speed, " m/s"),
    ("Turning", |class| class.turn_deg, "°/s"),
    ("Strength", |class| class.strength, ""),
    ("Men", |class| class.crew, ""),
    ("Broadside", |class| class.damage * f32::from(class.guns.max(class.bow_guns)), ""),
    ("Range", |class| class.range, " m"),
    ("Reload", |class| class.reload, " s"),
    ("Anchors", |class| class.anchors.into(), ""),
];

#[derive(Default)]
pub struct Yard {
    /// By a design's name.
    trials: BTreeMap<String, Option<SeaTrial>>,
}

impl Yard {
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
        let [Some(now), new] =
            [Some(design), tried].map(|design| self.trials[&design?.name].as_ref())
        else {
            return;
        };
        let height = (ui.clip_rect().height() - 260.0).clamp(180.0, 330.0);
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let painter = ui.painter().with_clip_rect(rect);
        painter.rect_filled(rect, 3.0, thumbnail::DEEP);
        paint(&painter, rect, now, Color32::WHITE);
        new.inspect(|new| paint(&painter, rect, new, theme::GOLD));
        let legend = "Her arcs, and four turns with the helm hard over";
        widgets::write(
            &painter,
            rect.shrink(6.0),
            Align2::RIGHT_TOP,
            legend,
            theme::sans(11.5),
            theme::PAPER,
        );
        ui.columns(2, |columns| {
            for (place, (name, figure, unit)) in FIGURES.into_iter().enumerate() {
                let [was, is] = [now, new.unwrap_or(now)].map(|trial| figure(&trial.class));
                let shown = |number: f32| {
                    if number < 20.0 { (number * 10.0).round() / 10.0 } else { number.round() }
                };
                let (words, ink) = match was == is {
                    true => (format!("{name}: {}{unit}", shown(was)), theme::FADED_INK),
                    false => (
                        format!("{name}: {} › {}{unit}", shown(was), shown(is)),
                        if (is > was) != (name == "Reload") { theme::FOCUS } else { theme::ALARM },
                    ),
                };
                widgets::prose(&mut columns[place / 4], &words, theme::sans(13.0), ink, 1);
            }
        });
    }
}

/// Something for sale, which is faded if it cannot be had. Says whether it was clicked.
pub fn show_ware(ui: &mut Ui, [name, price]: [&str; 2], is_chosen: bool, can_be_had: bool) -> bool {
    let (rect, response) = widgets::card(ui, vec2(ui.available_width(), 30.0), is_chosen, name);
    let ink = if can_be_had { theme::INK } else { theme::FADED_INK.gamma_multiply(0.7) };
    for (words, align) in [(name, Align2::LEFT_CENTER), (price, Align2::RIGHT_CENTER)] {
        widgets::write(
            ui.painter(),
            rect.shrink2(vec2(10.0, 0.0)),
            align,
            words,
            theme::sans(14.0),
            ink,
        );
    }
    response.clicked()
}

/// The button that closes a bargain, or else why it cannot be closed.
pub fn show_bargain(ui: &mut Ui, words: &str, allowed: Checked) -> bool {
    let button = Button::paper(words).lit(allowed.is_ok());
    let is_pressed = ui.add_enabled_ui(allowed.is_ok(), |ui| button.show(ui)).inner;
    allowed.err().iter().for_each(|refusal| widgets::complain(ui, refusal));
    is_pressed
}

fn paint(painter: &Painter, rect: Rect, trial: &SeaTrial, colour: Color32) {
    let (class, zoom, start) = (&*trial.class, rect.height() / SEEN, trial.path[0]);
    let at =
        |point: Vec2| -> Pos2 { rect.lerp_inside([0.42, 0.66]) + vec2(point.x, point.y) * zoom };
    for side in Side::armed(class).filter(|&side| side != Side::Starboard) {
        let middle = Pose { forward: side.outward(start), ..start }.heading();
        let rim = (-8..=8_i8).map(|step| {
            at(middle.turned(class.arc_deg * f32::from(step) / 8.0).direction() * class.range)
        });
        let fan = [at(Vec2::ZERO)].into_iter().chain(rim).collect();
        painter.add(Shape::convex_polygon(
            fan,
            colour.gamma_multiply(0.1),
            (1.0, colour.gamma_multiply(0.7)),
        ));
    }
    painter
        .line(trial.path.iter().step_by(10).map(|pose| at(pose.position)).collect(), (2.0, colour));
    for pose in trial.path.iter().step_by(Tick::LAST.index() + 1) {
        painter.circle_filled(at(pose.position), 2.5, colour);
    }
    for (pose, fill) in [(start, colour), (trial.path[trial.path.len() - 1], Color32::TRANSPARENT)]
    {
        let hull = class.hull().into_iter().map(|point| at(pose.to_map(point))).collect();
        painter.add(Shape::convex_polygon(hull, fill, Stroke::new(1.2, colour)));
    }
}
