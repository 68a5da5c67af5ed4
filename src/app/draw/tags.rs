//! Names and figures beside ships, each put where it covers no hull and no other.

use super::pen::Pen;
use super::render_state::{RenderState, ShipView};
use super::ship;
use crate::app::{theme, widgets};
use crate::geometry::Vec2;
use crate::scenario::{ShipId, Thing};
use egui::{Align2, Color32, Pos2, Rect, vec2};

/// With more ships in view than this, only the selected one is named.
const CROWD: usize = 40;

/// The places on screen that are taken.
pub struct Tags(Vec<Rect>);

impl Tags {
    /// Names every ship and fort that there is room for, off the points of `path`.
    pub fn name_all(
        pen: &Pen<'_>,
        moment: &RenderState<'_>,
        selected: Option<ShipId>,
        path: &[Vec2],
    ) -> Self {
        let looks = pen.scenario.ship_ids().map(|id| moment.ship_view(id));
        let mut seen: Vec<_> = looks.filter(|look| pen.sees(look.pose.position, 0.0)).collect();
        let is_crowded = seen.len() > CROWD;
        seen.retain(|look| !is_crowded || Some(look.id) == selected);
        seen.sort_by_key(|look| Some(look.id) != selected);
        let mut tags = Self(seen.iter().flat_map(|&look| footprint(pen, look)).collect());
        tags.0.extend(path.iter().map(|&at| Rect::from_center_size(pen.at(at), vec2(14.0, 14.0))));
        for look in seen.into_iter().filter(ShipView::is_fighting) {
            let (class, is_selected) =
                (&pen.scenario.ship(look.id).class, Some(look.id) == selected);
            if is_selected || !ship::is_plain(pen, class) {
                tags.name(pen, moment, look.id.into(), ship::halo(pen, class), is_selected);
            }
        }
        let forts = moment.start.forts.iter().map(|&(id, _)| Thing::from(id));
        for fort in forts.filter(|&fort| pen.sees(moment.pose(fort).position, 0.0)).take(CROWD) {
            tags.name(pen, moment, fort, 18.0 * pen.zoom, false);
        }
        tags
    }

    /// A few words about whatever is at a place, if there is room.
    pub fn note(&mut self, pen: &Pen<'_>, about: Vec2, text: &str, colour: Color32) {
        let (size, about) = (vec2(12.0 + 6.5 * text.len() as f32, 18.0), pen.at(about));
        let place = self.claim(pen, about, 10.0 + 4.0 * pen.zoom, -1.0, size);
        place
            .iter()
            .for_each(|place| _ = pen.label(place.center(), Align2::CENTER_CENTER, text, colour));
    }

    fn name(
        &mut self,
        pen: &Pen<'_>,
        moment: &RenderState<'_>,
        thing: Thing,
        gap: f32,
        selected: bool,
    ) {
        let condition = moment.condition(thing).filter(|condition| !condition.is_wrecked());
        let Some((team, condition)) = pen.scenario.team_of(thing).zip(condition) else { return };
        let (pose, colour) =
            (moment.pose(thing), if selected { theme::GOLD } else { theme::BRIGHT_PAPER });
        let words = widgets::line(
            &pen.painter,
            pen.scenario.name_of(thing),
            theme::sans(12.0),
            colour,
            110.0,
        );
        // By choice, on the side away from her path.
        let side = if pose.forward.y > 0.3 { -1.0 } else { 1.0 };
        let Some(tab) =
            self.claim(pen, pen.at(pose.position), gap, side, vec2(words.size().x + 23.0, 20.0))
        else {
            return;
        };
        pen.painter.rect_filled(tab, 3.0, theme::TABLE.gamma_multiply(0.66));
        widgets::emblem::team(&pen.painter, tab.min + vec2(9.5, 9.0), 4.3, pen.scenario, team);
        pen.painter.galley(tab.min + vec2(18.0, 1.5), words, colour);
        let bar = tab
            .with_min_y(tab.bottom() - 3.0)
            .with_max_x(tab.lerp_inside([condition.hull(), 0.0]).x);
        pen.painter.rect_filled(bar, 1.0, theme::health(condition.hull()));
    }

    /// The first free place round a point: below it if `side` is 1, above if -1, and then elsewhere.
    fn claim(
        &mut self,
        pen: &Pen<'_>,
        about: Pos2,
        gap: f32,
        side: f32,
        size: egui::Vec2,
    ) -> Option<Rect> {
        let ways = [
            [0.0, side],
            [0.0, -side],
            [1.0, 0.0],
            [-1.0, 0.0],
            [0.8, side * 0.8],
            [-0.8, side * 0.8],
            [0.8, side * -0.8],
            [-0.8, side * -0.8],
        ];
        let place = |way: [f32; 2], gap| {
            Rect::from_center_size(
                about + egui::Vec2::from(way) * (size / 2.0 + egui::Vec2::splat(gap)),
                size,
            )
        };
        let mut places =
            [gap, gap + size.y].into_iter().flat_map(|gap| ways.map(|way| place(way, gap)));
        let free = places.find(|place| {
            pen.painter.clip_rect().contains_rect(*place)
                && !self.0.iter().any(|taken| taken.intersects(*place))
        })?;
        self.0.push(free);
        Some(free)
    }
}

/// Squares along her keel.
fn footprint(pen: &Pen<'_>, look: ShipView) -> [Rect; 3] {
    let class = &pen.scenario.ship(look.id).class;
    let square = |along: f32| {
        let centre = pen.at(look.pose.position + look.pose.forward * class.length * along);
        Rect::from_center_size(centre, egui::Vec2::splat(class.length * pen.zoom * 0.4))
    };
    [-0.33, 0.0, 0.33].map(square)
}
