//! Each ship's tag: her name, her hull with what she will lose cut out of it, and her reloads.
//! The ships that the player is thinking about also have who will hurt them.

use super::labels::{CROWD, Labels, Topic, dashed_edge, footprint};
use super::layout::{LabelPlace, LabelRequest};
use super::pen::Pen;
use super::reloads::{self, Reload};
use super::render_state::RenderState;
use super::tag_words::{self, Wording};
use super::{hull_bar, ship};
use crate::app::theme;
use crate::app::widgets::{self, emblem};
use crate::geometry::Vec2;
use crate::predict::{Certainty, Forecast, Loss};
use crate::scenario::{ShipId, TeamId, Thing};
use crate::sim::Condition;
use egui::{Align2, Color32, Galley, Painter, Rect, Shape, Stroke, StrokeKind, vec2};
use std::sync::Arc;

/// A tag is this many points high without any rows of words, and each row adds to that.
const HEIGHT: f32 = 34.0;
const ROW_HEIGHT: f32 = 13.0;
/// Every hull bar has one length, so that ships can be compared.
const BAR_LENGTH: f32 = 50.0;
const RELOAD_CELL: egui::Vec2 = vec2(12.0, 11.0);
const SOUND: Color32 = Color32::from_rgb(0xdc, 0xe8, 0xe2);
const EMPTY: Color32 = Color32::from_rgb(0x46, 0x55, 0x5e);

/// Tags every ship and fort in view, the selected one first. Full tags are used if all of them find
/// room, and brief ones otherwise.
pub fn draw(
    pen: &Pen<'_>,
    labels: &mut Labels,
    moment: &RenderState<'_>,
    selected: Option<ShipId>,
    studied: Option<ShipId>,
    forecast: Option<&Forecast>,
) {
    let selected = selected.map(Thing::Ship);
    let studied = studied.map(Thing::Ship);
    let things = things_to_tag(pen, moment, selected);
    let make_tags = |wording: Wording| {
        let mut tags = Vec::new();
        for &thing in &things {
            let is_itemised =
                wording == Wording::Full && [selected, studied].contains(&Some(thing));
            let wording = if is_itemised { Wording::Itemised } else { wording };
            if let Some(tag) = ShipTag::new(pen, moment, thing, forecast, wording) {
                tags.push(tag);
            }
        }
        tags
    };

    for (wording, tries) in [(Wording::Full, 2), (Wording::Brief, 8)] {
        let tags = make_tags(wording);
        let requests: Vec<_> = tags.iter().map(|tag| tag.request(labels, moment)).collect();
        if let Some(places) = labels.layout.place_all(&requests, tries) {
            for (tag, place) in tags.into_iter().zip(places) {
                tag.draw(labels, place, selected);
            }
            return;
        }
    }
    // Not even brief tags all fit, so those that find no room are left out.
    for tag in make_tags(Wording::Brief) {
        let request = tag.request(labels, moment);
        if let Some(place) = labels.layout.place(request) {
            tag.draw(labels, place, selected);
        }
    }
}

/// Lists the ships and forts that get a tag, in the order in which they choose their places.
fn things_to_tag(pen: &Pen<'_>, moment: &RenderState<'_>, selected: Option<Thing>) -> Vec<Thing> {
    let position = |thing: Thing| moment.pose(thing).position;
    let is_selected = |thing: Thing| Some(thing) == selected;
    let is_tiny = |thing: Thing| {
        thing.ship().is_some_and(|id| ship::is_plain(pen, &pen.scenario.ship(id).class))
    };
    let fighting = moment.start.fighting(pen.scenario).map(|(thing, _)| thing);
    let mut things: Vec<_> = fighting.filter(|&thing| pen.sees(position(thing), 0.0)).collect();
    let is_crowded = things.len() > CROWD;
    things.retain(|&thing| is_selected(thing) || (!is_crowded && !is_tiny(thing)));
    // Ships in the thick of the fight have the fewest places to choose from.
    let middle = things.iter().map(|&thing| position(thing)).sum::<Vec2>() / things.len() as f32;
    things.sort_by_key(|&thing| (!is_selected(thing), position(thing).distance(middle) as u32));
    things
}

struct ShipTag<'a> {
    pen: &'a Pen<'a>,
    thing: Thing,
    team: TeamId,
    condition: Condition,
    loss: Loss,
    reloads: Vec<Reload>,
    name: Arc<Galley>,
    badge: Option<Badge>,
    /// The rows of words under the bar: her crew and rigging, and who will hurt her.
    rows: Vec<Arc<Galley>>,
}

impl<'a> ShipTag<'a> {
    /// A wreck has no tag.
    fn new(
        pen: &'a Pen<'a>,
        moment: &RenderState<'_>,
        thing: Thing,
        forecast: Option<&Forecast>,
        wording: Wording,
    ) -> Option<Self> {
        let Pen { painter, scenario, .. } = pen;
        let condition = moment.condition(thing)?;
        if condition.is_wrecked() {
            return None;
        }
        let loss = forecast.map(|forecast| pen.doubts.loss(thing, forecast)).unwrap_or_default();
        let harm = pen.harm(thing);

        let mut rows = Vec::new();
        if wording != Wording::Brief {
            let row = |text: &str, ink| widgets::line(painter, text, theme::sans(11.0), ink, 180.0);
            if let Thing::Ship(id) = thing {
                let full_crew = scenario.ship(id).class.crew;
                if let Some(text) = tag_words::crew_and_rigging(full_crew, condition, loss) {
                    let ink = if loss.toll.in_hulls() > 0.0 { theme::pale(harm) } else { SOUND };
                    rows.push(row(&text, ink));
                }
            }
            if let Some(forecast) = forecast
                && wording == Wording::Itemised
                && !loss.captured
            {
                for text in tag_words::blame(&forecast.harmers(thing), scenario, loss.certainty) {
                    rows.push(row(&text, theme::pale(harm)));
                }
            }
        }
        let name = scenario.name_of(thing);
        let fate = tag_words::fate(condition.hull(), loss, wording, pen.doubts.overall());
        Some(Self {
            pen,
            thing,
            team: condition.prize_of.or(scenario.first_team(thing))?,
            reloads: reloads::of(thing, condition, scenario),
            condition,
            loss,
            name: widgets::line(painter, name, theme::sans(12.5), Color32::WHITE, 100.0),
            badge: fate.map(|text| Badge::new(painter, text, harm, loss.certainty)),
            rows,
        })
    }

    fn request(&self, labels: &Labels, moment: &RenderState<'_>) -> LabelRequest {
        let hull = footprint(self.pen, moment, self.thing);
        labels.request(Topic::Tag(self.thing), hull, self.size())
    }

    fn size(&self) -> egui::Vec2 {
        let badge_width = self.badge.as_ref().map_or(0.0, |badge| badge.width() + 4.0);
        let title_width = 24.0 + self.name.size().x + badge_width;
        let cells = self.reloads.len().max(2) as f32;
        let gauges_width = BAR_LENGTH + 11.0 + (RELOAD_CELL.x + 1.0) * cells;
        let row_widths = self.rows.iter().map(|row| row.size().x + 11.0);
        let width = row_widths.fold(title_width.max(gauges_width), f32::max);
        vec2(width.ceil(), HEIGHT + ROW_HEIGHT * self.rows.len() as f32)
    }

    fn draw(self, labels: &mut Labels, place: LabelPlace, selected: Option<Thing>) {
        let pen = self.pen;
        let painter = &pen.painter;
        let tab = place.rect;
        let (colour, edge) = if Some(self.thing) == selected {
            (Color32::WHITE, Stroke::new(2.0, Color32::WHITE))
        } else {
            let colour = theme::pale(theme::team(pen.scenario, self.team));
            (colour, Stroke::new(1.0, colour.gamma_multiply(0.6)))
        };
        labels.join(pen, Topic::Tag(self.thing), place, colour);
        painter.rect(tab, 4.0, theme::TABLE.gamma_multiply(0.9), edge, StrokeKind::Inside);
        emblem::team(painter, tab.min + vec2(10.5, 11.0), 4.3, pen.scenario, self.team);
        if pen.scenario.goal.and_then(|goal| goal.subject()) == Some(self.thing) {
            let edge = Stroke::new(1.0, theme::TABLE);
            emblem::star(painter, tab.min, (5, 8.0), [theme::GOLD; 2], edge);
        }

        let gauges = Rect::from_min_size(
            tab.min + vec2(5.0, HEIGHT - 3.0 - RELOAD_CELL.y),
            vec2(tab.width() - 9.0, RELOAD_CELL.y),
        );
        let bar = gauges.with_max_x(gauges.left() + BAR_LENGTH).shrink2(vec2(0.0, 1.5));
        self.draw_reloads(gauges.with_min_x(bar.right() + 3.0));
        painter.rect_filled(bar, 0.0, EMPTY);
        let harm = pen.harm(self.thing);
        hull_bar::paint(painter, bar, self.condition.hull(), SOUND, self.loss, harm);

        painter.galley(tab.min + vec2(19.0, 3.0), self.name, Color32::WHITE);
        if let Some(badge) = self.badge {
            badge.paint(painter, tab.right_top() + vec2(-3.0, 11.0));
        }
        for (index, words) in self.rows.into_iter().enumerate() {
            let at = gauges.left_bottom() + vec2(0.5, 0.5 + ROW_HEIGHT * index as f32);
            painter.galley(at, words, Color32::WHITE);
        }
    }

    /// Draws a cell for each battery, which fills as it reloads.
    fn draw_reloads(&self, row: Rect) {
        let painter = &self.pen.painter;
        let mut left = row.left();
        for &Reload { letter, wait, done, .. } in &self.reloads {
            let cell = Rect::from_min_size(egui::pos2(left, row.top()), RELOAD_CELL);
            let is_loaded = wait == 0.0;
            let fill = if is_loaded { SOUND } else { SOUND.gamma_multiply(0.3) };
            let ink = if is_loaded { theme::TABLE } else { SOUND };
            painter.rect_filled(cell, 0.0, EMPTY);
            painter.rect_filled(cell.with_min_y(cell.bottom() - RELOAD_CELL.y * done), 0.0, fill);
            painter.text(cell.center(), Align2::CENTER_CENTER, letter, theme::sans(10.0), ink);
            left = cell.right() + 1.0;
        }
    }
}

/// The words for what a ship will lose. Our ship's loss is a filled tab with a falling sign, and an
/// enemy's has a burst. A guess has a broken edge, and its sign is hollow.
struct Badge {
    words: Arc<Galley>,
    harm: Color32,
    certainty: Certainty,
}

impl Badge {
    fn new(painter: &Painter, text: String, harm: Color32, certainty: Certainty) -> Self {
        let ink = certainty
            .choose(if harm == theme::LOSS { theme::TABLE } else { harm }, theme::pale(harm));
        Self { words: painter.layout_no_wrap(text, theme::sans(12.5), ink), harm, certainty }
    }

    fn width(&self) -> f32 {
        self.words.size().x + 17.0
    }

    /// Paints the badge with the middle of its right edge at `right`.
    fn paint(self, painter: &Painter, right: egui::Pos2) {
        let rect = Align2::RIGHT_CENTER.anchor_size(right, vec2(self.width(), 14.0));
        let sign = rect.left_center() + vec2(7.5, 0.0);
        let is_ours = self.harm == theme::LOSS;
        let (fill, edge) = if self.certainty.is_guess() {
            dashed_edge(painter, rect.expand2(vec2(0.0, 1.0)), Stroke::new(1.0, self.harm));
            (Color32::TRANSPARENT, Stroke::new(1.0, self.harm))
        } else if is_ours {
            painter.rect_filled(rect, 3.0, self.harm);
            (theme::TABLE, Stroke::NONE)
        } else {
            (self.harm, Stroke::NONE)
        };
        if is_ours {
            let corners = [vec2(-4.0, -3.0), vec2(4.0, -3.0), vec2(0.0, 4.0)];
            painter.add(Shape::convex_polygon(corners.map(|to| sign + to).into(), fill, edge));
        } else {
            emblem::star(painter, sign, (7, self.certainty.choose(6.0, 5.0)), [fill; 2], edge);
        }
        painter.galley(sign + vec2(6.5, -self.words.size().y / 2.0), self.words, self.harm);
    }
}
