//! Each ship's tag: her name, her hull with what she will lose cut out of it, her reloads, and who
//! will hurt her.

use super::labels::{CROWD, Labels, Topic, footprint};
use super::pen::Pen;
use super::render_state::RenderState;
use super::ship;
use crate::app::theme;
use crate::app::widgets::{self, emblem};
use crate::predict::{Forecast, Loss};
use crate::report::{logbook, words};
use crate::scenario::{ShipId, Thing};
use crate::sim::{Cause, Condition, Side, Tick};
use egui::{Align2, Color32, Painter, Rect, Shape, Stroke, StrokeKind, vec2};

const HEIGHT: f32 = 32.0;
/// Every bar has one length, so that ships can be compared.
const BAR: f32 = 50.0;
const LEAST_WIDTH: f32 = BAR + 37.0;
/// The least share of a hull for which the one who takes it is named.
const NOTABLE: f32 = 0.025;
const RELOAD: egui::Vec2 = vec2(12.0, 10.0);
const SOUND: Color32 = Color32::from_rgb(0xdc, 0xe8, 0xe2);
const EMPTY: Color32 = Color32::from_rgb(0x46, 0x55, 0x5e);

/// Tags every ship and fort in view, the selected one first.
pub fn draw(
    pen: &Pen<'_>,
    labels: &mut Labels,
    moment: &RenderState<'_>,
    selected: Option<ShipId>,
    forecast: Option<&Forecast>,
) {
    let is_selected = |thing| Some(thing) == selected.map(Thing::Ship);
    let fighting = moment.start.fighting(pen.scenario).map(|(thing, _)| thing);
    let mut seen: Vec<_> =
        fighting.filter(|&thing| pen.sees(moment.pose(thing).position, 0.0)).collect();
    let is_crowded = seen.len() > CROWD;
    let is_tiny = |thing| matches!(thing, Thing::Ship(id) if ship::is_plain(pen, &pen.scenario.ship(id).class));
    seen.retain(|&thing| is_selected(thing) || !(is_crowded || is_tiny(thing)));
    // Those in the thick of it have the fewest places to choose from.
    let middle =
        seen.iter().map(|&thing| moment.pose(thing).position).sum::<crate::geometry::Vec2>()
            / seen.len() as f32;
    seen.sort_by_key(|&thing| {
        (!is_selected(thing), moment.pose(thing).position.distance(middle) as u32)
    });
    for thing in seen {
        let Some(condition) = moment.condition(thing).filter(|state| !state.is_wrecked()) else {
            continue;
        };
        let loss = forecast.map(|forecast| forecast.loss(thing)).unwrap_or_default();
        let harmers = forecast.map(|forecast| forecast.harmers(thing)).unwrap_or_default();
        Tag { pen, thing, condition, loss, harmers, is_selected: is_selected(thing) }
            .draw(labels, moment);
    }
}

struct Tag<'a> {
    pen: &'a Pen<'a>,
    thing: Thing,
    condition: Condition,
    loss: Loss,
    harmers: Vec<(Cause, f32)>,
    is_selected: bool,
}

impl Tag<'_> {
    fn draw(&self, labels: &mut Labels, moment: &RenderState<'_>) -> Option<()> {
        let (pen, painter) = (self.pen, &self.pen.painter);
        let team = pen.scenario.team_of(self.thing)?;
        let name = widgets::line(
            painter,
            pen.scenario.name_of(self.thing),
            theme::sans(12.5),
            Color32::WHITE,
            100.0,
        );
        let badge = Badge::of(painter, self.loss, pen.harm(self.thing));
        let width =
            (24.0 + name.size().x + badge.as_ref().map_or(0.0, |badge| badge.width() + 4.0)).ceil();
        let blame = self.blame().map(|text| {
            widgets::line(
                painter,
                &text,
                theme::sans(11.0),
                theme::pale(pen.harm(self.thing)),
                170.0,
            )
        });
        let extra = blame
            .as_ref()
            .map_or(egui::Vec2::ZERO, |blame| vec2(blame.size().x.ceil() + 11.0, 13.0));
        let colour = if self.is_selected {
            Color32::WHITE
        } else {
            theme::pale(theme::team(pen.scenario, team))
        };
        let about = footprint(pen, moment, self.thing);
        let tab = labels.join(
            pen,
            Topic::Tag(self.thing),
            about,
            vec2(width.max(LEAST_WIDTH).max(extra.x), HEIGHT + extra.y),
            colour,
        )?;
        let edge = if self.is_selected {
            Stroke::new(2.0, colour)
        } else {
            Stroke::new(1.0, colour.gamma_multiply(0.6))
        };
        painter.rect(tab, 4.0, theme::TABLE.gamma_multiply(0.9), edge, StrokeKind::Inside);
        emblem::team(painter, tab.min + vec2(10.5, 10.0), 4.3, pen.scenario, team);
        painter.galley(tab.min + vec2(19.0, 2.0), name, Color32::WHITE);
        badge
            .into_iter()
            .for_each(|badge| badge.paint(painter, tab.right_top() + vec2(-3.0, 10.0)));
        let row = Rect::from_min_size(
            tab.min + vec2(5.0, HEIGHT - 3.0 - RELOAD.y),
            vec2(tab.width() - 9.0, RELOAD.y),
        );
        let bar = row.with_max_x(row.left() + BAR).shrink2(vec2(0.0, 1.5));
        self.reloads(row.with_min_x(bar.right() + 3.0));
        blame.into_iter().for_each(|blame| {
            painter.galley(row.left_bottom() + vec2(0.5, 0.5), blame, Color32::WHITE)
        });
        painter.rect_filled(bar, 0.0, EMPTY);
        hull_bar(painter, bar, self.condition.hull(), SOUND, (self.loss, pen.harm(self.thing)));
        Some(())
    }

    /// Those that will hurt her most.
    fn blame(&self) -> Option<String> {
        let notable = self.harmers.iter().filter(|(_, share)| *share >= NOTABLE);
        let names = notable.map(|&(cause, _)| match cause {
            Cause::Shot(by) => logbook::name(by, self.pen.scenario),
            Cause::Collision(Thing::Land) => "grounding".to_owned(),
            Cause::Collision(_) => "collision".to_owned(),
            Cause::Blast(_) => "blast".to_owned(),
        });
        let mut named = Vec::new();
        names.for_each(|name| named.extend((!named.contains(&name)).then_some(name)));
        let more = if named.len() > 3 { format!(" +{}", named.len() - 3) } else { String::new() };
        named.truncate(3);
        (!named.is_empty()).then(|| format!("by {}{more}", named.join(", ")))
    }

    /// A cell for each side, which fills as it reloads.
    fn reloads(&self, row: Rect) {
        let (painter, mut left) = (&self.pen.painter, row.left());
        let Some(battery) =
            self.pen.scenario.battery(self.thing).filter(|battery| battery.guns > 0)
        else {
            return;
        };
        let sides: &[_] = match self.thing {
            Thing::Ship(_) => &[(Side::Port, "P"), (Side::Starboard, "S")],
            _ => &[(Side::Port, "")],
        };
        for &(side, letter) in sides {
            let cell = Rect::from_min_size(egui::pos2(left, row.top()), RELOAD);
            let done =
                1.0 - Tick(self.condition.reloading[side as usize]).seconds() / battery.reload;
            let (fill, ink) = if self.condition.is_loaded(side) {
                (SOUND, theme::TABLE)
            } else {
                (SOUND.gamma_multiply(0.3), SOUND)
            };
            painter.rect_filled(cell, 0.0, EMPTY);
            painter.rect_filled(
                cell.with_min_y(cell.bottom() - RELOAD.y * done.clamp(0.0, 1.0)),
                0.0,
                fill,
            );
            painter.text(cell.center(), Align2::CENTER_CENTER, letter, theme::sans(9.0), ink);
            left = cell.right() + 1.0;
        }
    }
}

/// What will be left is `sound`. The loss of the first turn is solid, and that of the second paler.
pub fn hull_bar(
    painter: &Painter,
    bar: Rect,
    hull: f32,
    sound: Color32,
    (loss, harm): (Loss, Color32),
) {
    let x = |share: f32| bar.lerp_inside([share.clamp(0.0, 1.0), 0.0]).x;
    let cuts = [0.0, hull - loss.total(), hull - loss.first, hull].map(x);
    for (ends, colour) in cuts.windows(2).zip([sound, harm.gamma_multiply(0.7), harm]) {
        if ends[1] > ends[0] {
            painter.rect_filled(
                Rect::from_x_y_ranges(ends[0]..=ends[1], bar.y_range()),
                0.0,
                colour,
            );
        }
    }
}

/// What a ship will lose. Ours is a filled tab with a falling sign, and an enemy's a burst.
struct Badge {
    words: std::sync::Arc<egui::Galley>,
    harm: Color32,
}

impl Badge {
    fn of(painter: &Painter, loss: Loss, harm: Color32) -> Option<Self> {
        let text = if loss.wrecked {
            "will be wrecked".to_owned()
        } else {
            format!("−{}", words::per_cent(loss.total()))
        };
        let ink = if harm == theme::LOSS { theme::TABLE } else { harm };
        (loss.wrecked || loss.total() > 0.0)
            .then(|| Self { words: painter.layout_no_wrap(text, theme::sans(12.5), ink), harm })
    }

    fn width(&self) -> f32 {
        self.words.size().x + 17.0
    }

    /// It ends at `right`.
    fn paint(self, painter: &Painter, right: egui::Pos2) {
        let rect = Align2::RIGHT_CENTER.anchor_size(right, vec2(self.width(), 14.0));
        let sign = rect.left_center() + vec2(7.5, 0.0);
        if self.harm == theme::LOSS {
            painter.rect_filled(rect, 3.0, self.harm);
            let corners = [vec2(-4.0, -3.0), vec2(4.0, -3.0), vec2(0.0, 4.0)];
            painter.add(Shape::convex_polygon(
                corners.map(|to| sign + to).into(),
                theme::TABLE,
                Stroke::NONE,
            ));
        } else {
            emblem::star(painter, sign, (7, 6.0), [self.harm; 2], Stroke::NONE);
        }
        painter.galley(sign + vec2(6.5, -self.words.size().y / 2.0), self.words, self.harm);
    }
}
