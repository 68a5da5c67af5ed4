//! The player's fleet, as a column of wordless tiles.

use super::view::BattleView;
use crate::app::draw::{self, hull_bar};
use crate::app::hud::overlay::{Overlay, plate};
use crate::app::hud::{scoreboard, signs};
use crate::app::theme;
use crate::app::widgets::icons::IconPen;
use crate::predict::Certainty;
use crate::rules::ShipClass;
use crate::scenario::ShipId;
use crate::sim::End;
use crate::text::printable;
use egui::{Color32, CursorIcon, Id, Painter, Rect, Response, Sense, Shape, Ui, WidgetInfo, vec2};

/// The column's width, in points.
const WIDTH: f32 = 68.0;
/// Points between tiles.
const GAP: f32 = 3.0;
/// Points from one tile's top to the next: the most, the least in one column, and the least in two.
const ROOMY_PITCH: f32 = 43.0;
const TIGHT_PITCH: f32 = 30.0;
const LEAST_PITCH: f32 = 23.0;
/// Points that are left free under the scoreboard, and at the foot of the window.
const HEADROOM: f32 = 10.0;
const FOOTROOM: f32 = 48.0;
/// A hull of this many metres fills its tile, unless the fleet has a longer one.
const FULL_LENGTH: f32 = 42.0;

impl BattleView<'_> {
    /// Gives the ship that the pointer is on, and her tile.
    pub(super) fn show_fleet(&self, overlay: Overlay<'_>) -> Option<(ShipId, Response)> {
        let state = self.player_view.snapshot();
        let fleet = state.fleet(self.planner.team, self.scenario());
        let fleet: Vec<_> = fleet.filter(|&id| state.ship(id).is_fighting()).collect();
        if fleet.len() < 2 {
            return None;
        }
        let room = overlay.room.height() - scoreboard::HEIGHT - HEADROOM - FOOTROOM;
        let columns = if fleet.len() as f32 * TIGHT_PITCH <= room { 1 } else { 2 };
        // Of a fleet that is too large to list, the part with the selected ship is listed.
        let mut pages = fleet.chunks(columns * ((room / LEAST_PITCH) as usize).max(1));
        let first = pages.clone().next()?;
        let listed = pages.find(|page| page.contains(&self.planner.selected())).unwrap_or(first);
        let rows = listed.len().div_ceil(columns) as f32;
        let most = if columns == 1 { ROOMY_PITCH } else { TIGHT_PITCH };
        let pitch = vec2((WIDTH + GAP) / columns as f32, (room / rows).min(most)).floor();
        let corner = overlay.room.min + vec2(0.0, scoreboard::HEIGHT + HEADROOM);
        let lengths = fleet.iter().map(|&id| self.scenario().ship(id).class.length);
        let longest = lengths.fold(FULL_LENGTH, f32::max);
        let ordered = self.planner.orders();
        overlay.piece(
            "fleet",
            Rect::from_min_size(corner, vec2(WIDTH, rows * pitch.y - GAP)),
            |ui| {
                let mut pointed = None;
                for (index, &ship) in listed.iter().enumerate() {
                    let cell = vec2((index % columns) as f32, (index / columns) as f32);
                    let rect = Rect::from_min_size(corner + cell * pitch, pitch - vec2(GAP, GAP));
                    let has_orders = ordered.of(ship).iter().next().is_some();
                    let response = self.show_tile(ui, rect, ship, longest, has_orders);
                    if response.contains_pointer() || response.clicked() {
                        pointed = Some((ship, response));
                    }
                }
                pointed
            },
        )
    }

    fn show_tile(
        &self,
        ui: &Ui,
        rect: Rect,
        ship: ShipId,
        longest: f32,
        has_orders: bool,
    ) -> Response {
        // The tile takes the gap round it too, so that the pointer slides from one to the next.
        let response = ui.interact(rect.expand(GAP / 2.0), id(ship), Sense::CLICK);
        let shows_plan = self.player_view.shows_plan();
        let is_selected = shows_plan && self.planner.commanded().any(|id| id == ship);
        let painter = ui.painter();
        let is_bright = is_selected || response.hovered();
        painter.add(plate(rect, if is_bright { theme::BRIGHT_PAPER } else { theme::DARK_PAPER }));
        if is_selected {
            painter.rect_stroke(rect, 7.0, (2.5, Color32::WHITE), egui::StrokeKind::Middle);
        }
        let inner = rect.shrink((rect.height() * 0.16).max(4.0));
        let (top, bar) =
            inner.split_top_bottom_at_y(inner.bottom() - (inner.height() * 0.22).max(3.0));
        let class = &self.scenario().ship(ship).class;
        // Small ships are drawn larger than life, so that their shapes can be told.
        let length = top.width() * (class.length / longest).powf(0.7);
        let colour = theme::team(self.scenario(), self.planner.team);
        paint_hull(painter, top.with_max_y(top.bottom() - 2.0), class, length, colour);

        let hull = self.player_view.snapshot().ship(ship).condition.hull();
        let forecast = self.shown_forecast();
        let loss =
            forecast.map(|forecast| self.doubts().loss(ship.into(), forecast)).unwrap_or_default();
        painter.rect_filled(bar.expand(1.0), 1.5, theme::TABLE);
        hull_bar::paint(painter, bar, hull, theme::BRIGHT_PAPER, loss, theme::LOSS);

        let scale = (rect.height() / 38.0).clamp(0.7, 1.0);
        let corner = rect.right_top() + vec2(-6.0, 7.0) * scale;
        if let Some(fate) = forecast.and_then(|forecast| forecast.fate(ship.into())) {
            draw::badges::fate(painter, corner, 8.0 * scale, fate.end, true, loss.certainty);
        } else if forecast.is_some_and(|it| it.is_overmatched(ship.into(), self.scenario())) {
            // A boarding that outlasts the forecast may yet be upset.
            draw::badges::fate(painter, corner, 8.0 * scale, End::Captured, true, Certainty::Guess);
        }
        if !class.effects.is_empty() {
            draw::badges::chevrons(painter, rect.right_center() - vec2(3.0, 0.0));
        }
        if has_orders && shows_plan {
            let centre = rect.left_top() + vec2(6.0, 6.5) * scale;
            painter.circle_filled(centre, 6.0 * scale, theme::FOCUS);
            signs::tick(&IconPen { painter, centre, ink: Color32::WHITE, scale: 0.85 * scale });
        }
        let name = printable(&self.scenario().ship(ship).id);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &name));
        response.on_hover_cursor(CursorIcon::PointingHand)
    }
}

/// Paints a hull from above, `length` points long, with her bow to the right and a sail on each mast.
fn paint_hull(painter: &Painter, room: Rect, class: &ShipClass, length: f32, colour: Color32) {
    let along = length / class.length;
    let across = along.min(room.height() * 0.75 / class.beam);
    let outline =
        class.hull().into_iter().map(|at| room.center() + vec2(-at.y * along, at.x * across));
    painter.add(Shape::convex_polygon(outline.collect(), colour, (1.0, theme::INK)));
    let yard = (class.beam * across * 0.7).min(room.height() / 2.0);
    for mast in 1..=class.masts {
        let share = f32::from(mast) / f32::from(class.masts + 1) - 0.53;
        let step = room.center() + vec2(share * length * 0.9, 0.0);
        let belly = [(0.0, -1.0), (0.35, -0.5), (0.45, 0.0), (0.35, 0.5), (0.0, 1.0)];
        let sail = belly.map(|(x, y)| step + vec2(x, y) * yard);
        painter.add(Shape::convex_polygon(sail.into(), Color32::WHITE, (0.8, theme::INK)));
    }
    if class.mortar.is_some() {
        painter.circle_filled(room.center() + vec2(0.3 * length, 0.0), 0.3 * yard, theme::INK);
    }
}

pub fn id(ship: ShipId) -> Id {
    Id::unique(("tile", ship.0))
}
