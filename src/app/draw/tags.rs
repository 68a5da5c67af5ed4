//! Each ship's tag: her name, her hull with what she will lose cut out of it, her reloads, and who
//! will hurt her.

use super::labels::{CROWD, Labels, Topic, footprint};
use super::layout::Place;
use super::pen::Pen;
use super::reloads::{self, Reload};
use super::render_state::RenderState;
use super::ship;
use crate::app::theme;
use crate::app::widgets::{self, emblem};
use crate::predict::{Forecast, Loss};
use crate::report::{logbook, words};
use crate::scenario::{Scenario, ShipId, TeamId, Thing};
use crate::sim::{Cause, Condition};
use egui::{Align2, Color32, Galley, Painter, Rect, Shape, Stroke, StrokeKind, vec2};
use indexmap::IndexMap;
use std::sync::Arc;

const HEIGHT: f32 = 34.0;
/// Every bar has one length, so that ships can be compared.
const BAR: f32 = 50.0;

/// Points of height of a row that names who will hurt her, and the most names in a tag.
const BLAME_ROW: f32 = 13.0;
const MOST_NAMES: usize = 6;
/// With less of a hull to be left than this, a tag says what is left instead of what is lost.
const NEARLY_WRECKED: f32 = 0.15;
/// The least share of a hull for which a collision is named beside gunfire.
const NOTABLE: f32 = 0.025;
const RELOAD: egui::Vec2 = vec2(12.0, 11.0);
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
    let tags = |wording| -> Vec<_> {
        let tag = |&thing: &Thing| {
            let wording = if wording == Wording::Full && is_selected(thing) {
                Wording::Itemised
            } else {
                wording
            };
            Tag::new(pen, moment, thing, forecast, wording)
        };
        seen.iter().filter_map(tag).collect()
    };
    let requests = |tags: &[Tag<'_>], labels: &Labels| -> Vec<_> {
        let request = |tag: &Tag<'_>| {
            labels.request(Topic::Tag(tag.thing), footprint(pen, moment, tag.thing), tag.size())
        };
        tags.iter().map(request).collect()
    };
    for (wording, tries) in [(Wording::Full, 2), (Wording::Brief, 8)] {
        let tags = tags(wording);
        let requests = requests(&tags, labels);
        let places: Vec<_> = match labels.layout.place_all(&requests, tries) {
            Some(places) => places.into_iter().map(Some).collect(),
            None if wording == Wording::Full => continue,
            None => requests.into_iter().map(|request| labels.layout.place(request)).collect(),
        };
        for (tag, place) in tags.into_iter().zip(places) {
            if let Some(place) = place {
                let is_selected = is_selected(tag.thing);
                tag.draw(labels, place, is_selected);
            }
        }
        return;
    }
}

/// Tags are brief where full ones would not all find room.
#[derive(Clone, Copy, PartialEq)]
enum Wording {
    /// The selected ship's says what each blow costs.
    Itemised,
    Full,
    Brief,
}

struct Tag<'a> {
    pen: &'a Pen<'a>,
    thing: Thing,
    team: TeamId,
    condition: Condition,
    loss: Loss,
    reloads: Vec<Reload>,
    name: Arc<Galley>,
    badge: Option<Badge>,
    blame: Vec<Arc<Galley>>,
}

impl<'a> Tag<'a> {
    fn new(
        pen: &'a Pen<'a>,
        moment: &RenderState<'_>,
        thing: Thing,
        forecast: Option<&Forecast>,
        wording: Wording,
    ) -> Option<Self> {
        let condition = moment.condition(thing).filter(|state| !state.is_wrecked())?;
        let loss = forecast.map(|forecast| forecast.loss(thing)).unwrap_or_default();
        let (painter, harm) = (&pen.painter, pen.harm(thing));
        let blamed = forecast.filter(|_| wording != Wording::Brief && !loss.captured);
        let rows = blamed
            .into_iter()
            .flat_map(|forecast| blame(&forecast.harmers(thing), pen.scenario, wording));
        let write =
            |row: String| widgets::line(painter, &row, theme::sans(11.0), theme::pale(harm), 180.0);
        let crew = thing
            .ship()
            .and_then(|id| crew_and_rigging(pen.scenario.ship(id).class.crew, condition, loss));
        let ink = if loss.toll.in_hulls() > 0.0 { theme::pale(harm) } else { SOUND };
        let crew = crew
            .filter(|_| wording != Wording::Brief)
            .map(|row| widgets::line(painter, &row, theme::sans(11.0), ink, 180.0));
        Some(Self {
            pen,
            thing,
            team: condition.prize_of.or(pen.scenario.first_team(thing))?,
            reloads: reloads::of(thing, condition, pen.scenario),
            condition,
            loss,
            name: widgets::line(
                painter,
                pen.scenario.name_of(thing),
                theme::sans(12.5),
                Color32::WHITE,
                100.0,
            ),
            badge: fate(condition.hull(), loss, wording)
                .map(|text| Badge::new(painter, text, harm)),
            blame: crew.into_iter().chain(rows.map(write)).collect(),
        })
    }

    fn size(&self) -> egui::Vec2 {
        let badge = self.badge.as_ref().map_or(0.0, |badge| badge.width() + 4.0);
        let rows = self.blame.iter().map(|row| row.size().x + 11.0);
        let width = rows
            .fold(24.0 + self.name.size().x + badge, f32::max)
            .max(BAR + 11.0 + (RELOAD.x + 1.0) * self.reloads.len().max(2) as f32);
        vec2(width.ceil(), HEIGHT + BLAME_ROW * self.blame.len() as f32)
    }

    fn draw(self, labels: &mut Labels, place: Place, is_selected: bool) {
        let (pen, painter, tab) = (self.pen, &self.pen.painter, place.rect);
        let (colour, edge) = if is_selected {
            (Color32::WHITE, Stroke::new(2.0, Color32::WHITE))
        } else {
            let colour = theme::pale(theme::team(pen.scenario, self.team));
            (colour, Stroke::new(1.0, colour.gamma_multiply(0.6)))
        };
        labels.join(pen, Topic::Tag(self.thing), place, colour);
        painter.rect(tab, 4.0, theme::TABLE.gamma_multiply(0.9), edge, StrokeKind::Inside);
        emblem::team(painter, tab.min + vec2(10.5, 11.0), 4.3, pen.scenario, self.team);
        if pen.scenario.goal.and_then(|goal| goal.subject()) == Some(self.thing) {
            emblem::star(
                painter,
                tab.min,
                (5, 8.0),
                [theme::GOLD; 2],
                Stroke::new(1.0, theme::TABLE),
            );
        }
        let row = Rect::from_min_size(
            tab.min + vec2(5.0, HEIGHT - 3.0 - RELOAD.y),
            vec2(tab.width() - 9.0, RELOAD.y),
        );
        let bar = row.with_max_x(row.left() + BAR).shrink2(vec2(0.0, 1.5));
        self.reloads(row.with_min_x(bar.right() + 3.0));
        painter.rect_filled(bar, 0.0, EMPTY);
        hull_bar(painter, bar, self.condition.hull(), SOUND, (self.loss, pen.harm(self.thing)));
        painter.galley(tab.min + vec2(19.0, 3.0), self.name, Color32::WHITE);
        if let Some(badge) = self.badge {
            badge.paint(painter, tab.right_top() + vec2(-3.0, 11.0));
        }
        for (index, words) in self.blame.into_iter().enumerate() {
            let at = row.left_bottom() + vec2(0.5, 0.5 + BLAME_ROW * index as f32);
            painter.galley(at, words, Color32::WHITE);
        }
    }

    /// A cell for each side, which fills as it reloads.
    fn reloads(&self, row: Rect) {
        let (painter, mut left) = (&self.pen.painter, row.left());
        for &Reload { letter, wait, done, .. } in &self.reloads {
            let cell = Rect::from_min_size(egui::pos2(left, row.top()), RELOAD);
            let (fill, ink) = if wait == 0.0 {
                (SOUND, theme::TABLE)
            } else {
                (SOUND.gamma_multiply(0.3), SOUND)
            };
            painter.rect_filled(cell, 0.0, EMPTY);
            painter.rect_filled(cell.with_min_y(cell.bottom() - RELOAD.y * done), 0.0, fill);
            painter.text(cell.center(), Align2::CENTER_CENTER, letter, theme::sans(10.0), ink);
            left = cell.right() + 1.0;
        }
    }
}

/// What the forecast holds for a ship with so much `hull`, if anything.
fn fate(hull: f32, loss: Loss, wording: Wording) -> Option<String> {
    let left = hull - loss.total();
    Some(match (loss.wrecked, wording) {
        (true, Wording::Brief) => "wrecked".to_owned(),
        (true, _) if loss.later > 0.0 => "wrecked next turn".to_owned(),
        (true, _) => "wrecked this turn".to_owned(),
        _ if loss.captured => "taken".to_owned(),
        _ if loss.total() <= 0.0 => return None,
        (_, Wording::Full | Wording::Itemised) if left < NEARLY_WRECKED => {
            format!("only {} left", words::per_cent(left))
        }
        _ => format!("−{}", words::per_cent(loss.total())),
    })
}

/// Her men, if she has lost some or will, and the rigging that chain will cut.
fn crew_and_rigging(men: f32, condition: Condition, loss: Loss) -> Option<String> {
    let [now, lost] =
        [condition.crew(), loss.toll.crew.min(condition.crew())].map(|share| (men * share).round());
    let crew = match lost > 0.0 {
        true => Some(format!("{now} men −{lost}")),
        false => (condition.crew_lost > 0.0).then(|| format!("{now} men")),
    };
    let rigging = (loss.toll.rigging > 0.0)
        .then(|| format!("rigging −{}", words::per_cent(loss.toll.rigging)));
    crew.into_iter().chain(rigging).reduce(|crew, rigging| format!("{crew}, {rigging}"))
}

/// Names those that will hurt her, the worst first.
fn blame(harmers: &[(Cause, f32)], scenario: &Scenario, wording: Wording) -> Vec<String> {
    let mut shares = IndexMap::<String, f32>::new();
    for &(cause, share) in harmers {
        let name = match cause {
            Cause::Collision(_) if share < NOTABLE && !shares.is_empty() => continue,
            Cause::Collision(Thing::Land) => "grounding".to_owned(),
            Cause::Collision(_) => "collision".to_owned(),
            Cause::Shot(by) => logbook::name(by, scenario),
            Cause::Blast(Thing::Ship(_)) => "shell".to_owned(),
            Cause::Blast(_) => "blast".to_owned(),
        };
        *shares.entry(name).or_default() += share;
    }
    let is_itemised = wording == Wording::Itemised && shares.len() > 1;
    let write = |(name, share)| {
        if is_itemised { format!("{name} {}", words::per_cent(share)) } else { name }
    };
    let mut named: Vec<_> = shares.into_iter().map(write).collect();
    if named.len() > MOST_NAMES {
        let others = named.drain(MOST_NAMES - 1..).count();
        named.push(format!("{others} more"));
    }
    let rows = named.chunks(if is_itemised { 2 } else { 3 }).zip(["by", "and", "and"]);
    rows.map(|(names, word)| format!("{word} {}", names.join(", "))).collect()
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
    words: Arc<Galley>,
    harm: Color32,
}

impl Badge {
    fn new(painter: &Painter, text: String, harm: Color32) -> Self {
        let ink = if harm == theme::LOSS { theme::TABLE } else { harm };
        Self { words: painter.layout_no_wrap(text, theme::sans(12.5), ink), harm }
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
