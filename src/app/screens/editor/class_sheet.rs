//! The sheet on which a class of ship is designed, beside a picture of her.

use super::{form, labels};
use crate::app::camera::Camera;
use crate::app::draw::{Pen, RenderState};
use crate::app::keys::pressed;
use crate::app::theme;
use crate::app::widgets::{self, Button, thumbnail};
use crate::editor::classes::{self, ClassDesign, Comparison};
use crate::geometry::vec2;
use crate::rules::{ClassEntry, ShipClass};
use crate::scenario::Scenario;
use crate::sim::Snapshot;
use crate::text::names;
use egui::emath::Numeric;
use egui::{Align2, Key, Sense, Ui};
use std::ops::RangeInclusive;

const WIDTH: f32 = 680.0;
const PICTURE_HEIGHT: f32 = 270.0;

pub struct ClassSheet {
    pub design: ClassDesign,
    /// Whether the selected ships are to be of the class.
    pub is_for_selection: bool,
    /// The side in whose colours the class is drawn.
    pub side: String,
    /// A new class's name is chosen when the sheet is first shown, so that typing replaces it.
    was_shown: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ClassAnswer {
    Apply,
    Delete,
    Cancel,
}

impl ClassSheet {
    pub fn new(design: ClassDesign, is_for_selection: bool, side: String) -> Self {
        Self { was_shown: design.original.is_some(), design, is_for_selection, side }
    }

    /// `was_typing` says that Escape belongs to a field or a list.
    pub fn show(&mut self, ui: &Ui, scenario: &Scenario, was_typing: bool) -> Option<ClassAnswer> {
        let is_cancelled = pressed(ui, Key::Escape) && !was_typing;
        let is_for_forts = classes::is_for_forts(&scenario.map, self.design.parent());
        let before = self.design.compare(&scenario.map, &scenario.rules);
        let answer = widgets::sheet(ui, "class", WIDTH, |ui| {
            widgets::heading(ui, "A class of your own", 24.0);
            ui.columns_const(|[left, right]| {
                self.show_name_and_parent(right, scenario);
                show_numbers(right, &mut self.design.entry, &before.model, is_for_forts);
                show_picture(left, &before, is_for_forts, &self.side, scenario);
                if !is_for_forts {
                    show_cost(left, &mut self.design.entry, &before);
                }
            });
            if let Err(error) = &before.design {
                widgets::complain(ui, error);
            }
            ui.add_space(6.0);
            self.show_answers(ui, scenario)
        });
        self.keep_proportions(&before, scenario);
        answer.or(is_cancelled.then_some(ClassAnswer::Cancel))
    }

    fn show_name_and_parent(&mut self, ui: &mut Ui, scenario: &Scenario) {
        let response = form::text(ui, labels::NAME, &mut self.design.name);
        if !ui.is_sizing_pass() && !self.was_shown {
            self.was_shown = true;
            widgets::type_over(ui, &response, &self.design.name);
        }
        let mut parent = self.design.parent().to_owned();
        let is_for_forts = classes::is_for_forts(&scenario.map, &parent);
        let shipped = scenario.rules.classes.keys().map(String::as_str);
        let alike =
            shipped.filter(|name| classes::is_for_forts(&scenario.map, name) == is_for_forts);
        if form::name(ui, "Based on", &mut parent, alike) {
            self.design.entry.from = Some(parent);
        }
    }

    fn show_answers(&self, ui: &mut Ui, scenario: &Scenario) -> Option<ClassAnswer> {
        let has_good_name = self.design.has_good_name(scenario);
        let mut answer = None;
        ui.columns_const(|[first, second, third]| {
            if let Some(original) = &self.design.original {
                let ships = scenario.map.ships.iter().filter(|it| names::same(&it.class, original));
                let help = match ships.count() {
                    0 => "No ship is of this class".to_owned(),
                    _ => format!("Each of its ships becomes a {:.40}", self.design.heir(scenario)),
                };
                if Button::paper("Delete the class").help(&help).show(first) {
                    answer = Some(ClassAnswer::Delete);
                }
            }
            if Button::paper("Cancel").show(second) {
                answer = Some(ClassAnswer::Cancel);
            }
            if !has_good_name {
                widgets::complain(third, &"give it a name that no other class has");
            } else if Button::paper("Done").lit(true).show(third) {
                answer = Some(ClassAnswer::Apply);
            }
        });
        answer
    }

    /// Her beam follows her length, and her cost follows all the rest, unless either has been set apart.
    fn keep_proportions(&mut self, before: &Comparison, scenario: &Scenario) {
        let after = self.design.compare(&scenario.map, &scenario.rules);
        let (Ok(was), Ok(now)) = (&before.design, &after.design) else { return };
        if was == now {
            return;
        }
        let usual_beam = |class: &ShipClass, model: &ShipClass| {
            ((model.beam * class.length / model.length * 10.0).round() / 10.0).clamp(1.0, 100.0)
        };
        let entry = &mut self.design.entry;
        if entry.beam.is_none() || was.beam == usual_beam(was, &before.model) {
            entry.beam = Some(usual_beam(now, &after.model)).filter(|&it| it != after.model.beam);
        }
        let was_cost_set = entry.cost.is_some() && was.cost != now.cost;
        let was_fair = entry.cost.is_none() || was.cost == classes::fair_cost(was, &before.model);
        if was_fair && !was_cost_set {
            let fair = classes::fair_cost(now, &after.model);
            entry.cost = Some(fair).filter(|&cost| cost != after.model.cost);
        }
    }
}

fn show_numbers(ui: &mut Ui, entry: &mut ClassEntry, model: &ShipClass, is_for_forts: bool) {
    if !is_for_forts {
        number(ui, "Length", &mut entry.length, model.length, 4.0..=200.0, " m");
        number(ui, "Speed", &mut entry.speed, model.speed, 0.5..=60.0, " m/s");
        number(ui, "Turning", &mut entry.turn_deg, model.turn_deg, 1.0..=180.0, "°/s");
        number(ui, "Men", &mut entry.crew, model.crew, 1.0..=50_000.0, "");
    }
    number(ui, "Strength", &mut entry.strength, model.strength, 1.0..=100_000.0, "");
    if model.guns == 0 && model.bow_guns > 0 {
        number(ui, "Bow guns", &mut entry.bow_guns, model.bow_guns, 0..=60, "");
    }
    let guns = if is_for_forts { "Guns" } else { "Guns a side" };
    number(ui, guns, &mut entry.guns, model.guns, 0..=60, "");
    number(ui, "Harm a ball", &mut entry.damage, model.damage, 0.0..=80.0, "");
    number(ui, "Range", &mut entry.range, model.range, 20.0..=1000.0, " m");
    number(ui, "Reload", &mut entry.reload, model.reload, 0.5..=60.0, " s");
}

fn show_cost(ui: &mut Ui, entry: &mut ClassEntry, comparison: &Comparison) {
    number(ui, "Cost", &mut entry.cost, comparison.model.cost, 0.1..=90.0, "");
    let Ok(design) = &comparison.design else { return };
    let fair = classes::fair_cost(design, &comparison.model);
    if fair == design.cost {
        widgets::note(ui, "An estimate of her points, for the odds and the score.");
    } else {
        widgets::note(ui, &format!("Her numbers suggest about {fair}."));
    }
}

/// Shows a number that is `inherited` until it is set, and then has that one beside it. Its slider
/// runs from a third of the inherited number to three times it.
fn number<N: Numeric + std::fmt::Display>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<N>,
    inherited: N,
    range: RangeInclusive<N>,
    unit: &str,
) {
    const REACH: f64 = 3.0;
    const SLIDER_WIDTH: f32 = 92.0;
    form::row(ui, label, |ui| {
        let mut shown = value.unwrap_or(inherited);
        let [least, most] = [range.start(), range.end()].map(|end| end.to_f64());
        let usual = inherited.to_f64().max(1.0);
        let mut slid = shown.to_f64();
        let slider = egui::Slider::new(&mut slid, usual / REACH..=usual * REACH)
            .logarithmic(true)
            .clamping(egui::SliderClamping::Edits)
            .show_value(false);
        let mut is_changed = form::figure(ui, &mut shown, range, unit).changed();
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        if ui.add(slider).changed() {
            let steps = if N::INTEGRAL || slid >= 20.0 { 1.0 } else { 10.0 };
            shown = N::from_f64(((slid * steps).round() / steps).clamp(least, most));
            is_changed = true;
        }
        if is_changed {
            *value = Some(shown);
        }
        if shown != inherited {
            widgets::note(ui, &format!("from {inherited}"));
        }
    });
}

/// Shows her as the game draws her, above the class that she is based on.
fn show_picture(
    ui: &mut Ui,
    comparison: &Comparison,
    is_for_forts: bool,
    side: &str,
    like: &Scenario,
) {
    let size = egui::vec2(ui.available_width() - 10.0, PICTURE_HEIGHT);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(rect, 3.0, thumbnail::DEEP);
    let pair = [comparison.design.as_deref().unwrap_or(&comparison.model), &comparison.model];
    let shape = vec2(size.x, size.y);
    let Some(scenario) = classes::showroom(pair, is_for_forts, side, shape, like) else { return };
    let start = Snapshot::start(&scenario);
    let moment = RenderState::still(&scenario, &start);
    let mut camera = Camera::whole(scenario.map.size);
    camera.set_viewport(rect);
    let pen = Pen::new(ui, &camera, &moment);
    if is_for_forts {
        moment.draw_figures(&pen);
        return;
    }
    for (id, opacity) in scenario.ship_ids().zip([1.0, 0.55]) {
        moment.draw_ship(&pen.faded(opacity), id);
    }
    let words = format!("A {:.40}, for scale", comparison.model.name);
    let font = theme::sans(11.5);
    widgets::write(ui.painter(), rect.shrink(6.0), Align2::LEFT_BOTTOM, &words, font, theme::PAPER);
}
