//! The card that pointing at a ship or a fort brings up: all that the chart does not say of her.

use super::aboard;
use crate::app::draw::reloads::{self, Reload};
use crate::app::draw::{Pen, RenderState, hull_bar};
use crate::app::theme;
use crate::app::widgets::{self, emblem, paper};
use crate::predict::Loss;
use crate::report::words;
use crate::rules::Sail;
use crate::scenario::Thing;
use crate::sim::Condition;
use egui::{Align2, Area, Color32, Id, Order, Sense, Ui, vec2};

const WIDTH: f32 = 250.0;
/// The card keeps this many points from the window's right edge, or from its left, and from its top.
const RIGHT_MARGIN: f32 = 10.0;
const LEFT_MARGIN: f32 = 88.0;
const TOP_MARGIN: f32 = 60.0;
/// The card goes to the left if its ship is within this many points of the right edge.
const IN_THE_WAY: f32 = WIDTH + 130.0;
const SOUND: Color32 = Color32::from_rgb(0xa9, 0xd8, 0xc8);
const ROW_HEIGHT: f32 = 16.0;
/// A gauge lies between these points of its row.
const GAUGE_SPAN: [f32; 2] = [108.0, 178.0];

pub struct Card {
    pub of: Thing,
    /// What the forecast costs her hull, and how it leaves her.
    pub loss: Loss,
    pub later: Option<Condition>,
    pub sections: Vec<Section>,
}

/// Some sentences under a heading.
pub struct Section {
    pub heading: String,
    pub lines: Vec<(String, Color32)>,
}

impl Card {
    /// Makes a card that says only how she stands.
    pub fn plain(of: Thing) -> Self {
        Self { of, loss: Loss::default(), later: None, sections: Vec::new() }
    }

    /// Shows the card at the side of the window, where it hides none of her fight.
    pub fn show(&self, ui: &Ui, pen: &Pen<'_>, moment: &RenderState<'_>) {
        let Some(condition) = moment.condition(self.of) else { return };
        let window = pen.painter.clip_rect();
        let is_in_the_way = pen.at(moment.pose(self.of).position).x > window.right() - IN_THE_WAY;
        let (pivot, corner) = if is_in_the_way {
            (Align2::LEFT_TOP, window.left_top() + vec2(LEFT_MARGIN, TOP_MARGIN))
        } else {
            (Align2::RIGHT_TOP, window.right_top() + vec2(-RIGHT_MARGIN, TOP_MARGIN))
        };
        let area = Area::new(Id::unique("card")).order(Order::Tooltip).interactable(false);
        area.pivot(pivot).fixed_pos(corner).fade_in(false).show(ui.ctx(), |ui| {
            paper::framed(ui, 14, WIDTH, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                self.show_title(ui, pen, moment, condition);
                self.show_gauges(ui, pen, condition);
                for section in self.sections.iter().filter(|section| !section.lines.is_empty()) {
                    ui.add_space(5.0);
                    widgets::prose(ui, &section.heading, theme::serif(14.0), theme::DARK_BRASS, 2);
                    for (line, ink) in &section.lines {
                        widgets::prose(ui, line, theme::sans(13.0), *ink, 3);
                    }
                }
            });
        });
    }

    fn show_title(
        &self,
        ui: &mut Ui,
        pen: &Pen<'_>,
        moment: &RenderState<'_>,
        condition: Condition,
    ) {
        let scenario = pen.scenario;
        let (row, _) = ui.allocate_exact_size(vec2(WIDTH, 22.0), Sense::hover());
        if let Some(team) = condition.prize_of.or(scenario.first_team(self.of)) {
            emblem::team(ui.painter(), row.left_center() + vec2(6.0, 0.0), 5.5, scenario, team);
        }
        let name = scenario.name_of(self.of);
        let room = row.with_min_x(row.left() + 18.0);
        widgets::write(
            ui.painter(),
            room,
            Align2::LEFT_CENTER,
            name,
            theme::serif(19.0),
            theme::INK,
        );
        if let Thing::Ship(id) = self.of {
            let ship = moment.ship_view(id);
            let state = if condition.is_wrecked() {
                "wrecked".to_owned()
            } else if ship.struck {
                "surrendered".to_owned()
            } else if condition.cable.is_some() {
                "at anchor".to_owned()
            } else if condition.moored {
                "moored".to_owned()
            } else if condition.sail == Sail::Plain {
                format!("{:.0} m/s", ship.speed.abs())
            } else {
                format!("{:.0} m/s under {}", ship.speed.abs(), words::sail(condition.sail))
            };
            let summary = format!("{}, {state}", scenario.ship(id).class.name);
            widgets::prose(ui, &summary, theme::sans(13.0), theme::FADED_INK, 3);
            aboard::show(ui, scenario.ship(id), condition.prize_of);
        } else {
            let summary = if condition.is_wrecked() {
                "fort, silenced"
            } else {
                "fort, silenced once its walls are down"
            };
            widgets::prose(ui, summary, theme::sans(13.0), theme::FADED_INK, 2);
        }
        ui.add_space(3.0);
    }

    fn show_gauges(&self, ui: &mut Ui, pen: &Pen<'_>, condition: Condition) {
        let harm = pen.harm(self.of);
        let mut gauge = |name: &str, share: f32, loss: Loss, figure: &str| {
            let (row, _) = ui.allocate_exact_size(vec2(WIDTH, ROW_HEIGHT), Sense::hover());
            let [left, right] = GAUGE_SPAN.map(|x| row.left() + x);
            let bar = row.with_min_x(left).with_max_x(right).shrink2(vec2(0.0, 4.0));
            let painter = ui.painter();
            painter.rect_filled(bar.expand(1.0), 1.5, theme::TABLE);
            hull_bar::paint(painter, bar, share, SOUND, loss, harm);
            let font = theme::sans(13.0);
            let name_room = row.with_max_x(left - 3.0);
            widgets::write(painter, name_room, Align2::LEFT_CENTER, name, font.clone(), theme::INK);
            let figure_room = row.with_min_x(right + 6.0);
            widgets::write(painter, figure_room, Align2::LEFT_CENTER, figure, font, theme::INK);
        };
        let body = if self.of.ship().is_some() { "Hull" } else { "Walls" };
        gauge(body, condition.hull(), self.loss, &words::per_cent(condition.hull()));
        if let Thing::Ship(id) = self.of {
            let later = self.later.unwrap_or(condition);
            let losing = |share: f32| Loss {
                first: share.max(0.0),
                certainty: pen.doubts.overall(),
                ..Loss::default()
            };
            let rigging = 1.0 - condition.rigging_lost;
            let loss = losing(later.rigging_lost - condition.rigging_lost);
            gauge("Rigging", rigging, loss, &words::per_cent(rigging));
            let men = (pen.scenario.ship(id).class.crew * condition.crew()).round();
            gauge(
                "Crew",
                condition.crew(),
                losing(condition.crew() - later.crew()),
                &format!("{men} men"),
            );
        }
        if self.of.ship().is_none() && condition.is_wrecked() {
            return;
        }
        for Reload { name, wait, done, .. } in reloads::of(self.of, condition, pen.scenario) {
            let state =
                if wait > 0.0 { format!("in {:.0} s", wait.ceil()) } else { "loaded".to_owned() };
            gauge(&name, done, Loss::default(), &state);
        }
    }
}
