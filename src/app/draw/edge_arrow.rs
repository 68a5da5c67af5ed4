//! Arrows at the edge of the view, which point to what is out of it.

use super::pen::Pen;
use super::render_state::ShipView;
use crate::app::theme;
use crate::app::widgets::emblem;
use crate::geometry::Vec2;
use egui::{Pos2, Rect, Shape, Stroke};

/// An arrow lies so many points inside the room that the panels leave clear.
const INSET: f32 = 12.0;

#[derive(Clone, Copy)]
pub struct EdgeArrow {
    pub at: Pos2,
    /// The way that it points, as a unit vector.
    pub way: egui::Vec2,
}

impl EdgeArrow {
    /// The arrow to a place on the map, if that is out of view.
    pub fn to(pen: &Pen<'_>, place: Vec2) -> Option<Self> {
        if pen.shows(place) { None } else { Some(Self::within(pen.clear_room, pen.at(place))) }
    }

    /// The arrow to a ring on screen, if too little of that is in the clear room to be noticed.
    pub fn to_ring(clear_room: Rect, centre: Pos2, radius: f32) -> Option<Self> {
        let is_hidden = clear_room.distance_to_pos(centre) > 0.7 * radius;
        is_hidden.then(|| Self::within(clear_room, centre))
    }

    fn within(clear_room: Rect, target: Pos2) -> Self {
        let half_room = (clear_room.size() / 2.0 - egui::Vec2::splat(INSET)).max(egui::Vec2::ONE);
        let offset = target - clear_room.center();
        let at = clear_room.center() + offset / (offset.abs() / half_room).max_elem();
        Self { at, way: offset.normalized() }
    }

    /// The middle of the chevrons that point to a ring.
    pub fn middle(self) -> Pos2 {
        self.behind(7.0)
    }

    /// The place so many points behind the arrow.
    pub fn behind(self, points: f32) -> Pos2 {
        self.at - self.way * points
    }
}

/// Draws the arrow to a place that is out of view, and gives the spot behind it for an emblem.
pub fn point_to(pen: &Pen<'_>, place: Vec2) -> Option<Pos2> {
    let arrow = EdgeArrow::to(pen, place)?;
    let wing = arrow.way.rot90() * 4.5;
    let corners = vec![arrow.behind(-6.0), arrow.behind(3.0) - wing, arrow.behind(3.0) + wing];
    pen.painter.add(Shape::convex_polygon(corners, theme::BRIGHT_PAPER, Stroke::NONE));
    Some(arrow.behind(11.0))
}

pub fn point_to_ship(pen: &Pen<'_>, ship: ShipView) {
    if ship.is_fighting()
        && let Some(behind_arrow) = point_to(pen, ship.pose.position)
    {
        emblem::team(&pen.painter, behind_arrow, 5.0, pen.scenario, ship.team);
    }
}
