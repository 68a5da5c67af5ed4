//! The frame on the map of the world, and what the pointer does to the two of them.

use super::world_view::WorldView;
use crate::app::gesture::Gesture;
use crate::app::pointer_kind::PointerKind;
use crate::app::theme;
use crate::app::widgets;
use crate::import::atlas::{self, Extent};
use crate::scenario::Scenario;
use egui::{
    Align2, Color32, CursorIcon, Event, Painter, PointerButton, Pos2, Rect, Response, Shape, Ui,
    vec2,
};
use glam::DVec2;

/// A corner is taken hold of within so many points, and a frame that is smaller is a slip.
const GRIP: f32 = 10.0;
/// A press that moves by no more than so many points is a click.
const CLICK_SLACK: f32 = 4.0;

#[derive(Default)]
pub struct WorldFrame {
    /// The part of the world that is framed.
    pub extent: Option<Extent>,
    /// Whether the next drag draws a new frame.
    pub is_armed: bool,
    /// The drag that is under way, and where it began.
    drag: Option<(WorldDrag, Pos2)>,
}

#[derive(Clone, Copy)]
enum WorldDrag {
    /// The world is being moved, and the pointer was `last` here.
    World { last: Pos2 },
    /// The whole frame is being moved from where it was `before`.
    Frame { before: Extent },
    /// A frame is being drawn or resized, from the corner that stays `fixed`.
    Corner { fixed: DVec2, before: Option<Extent> },
}

pub enum WorldChoice {
    /// A place was clicked.
    Place(DVec2),
    /// The frame was drawn, moved or resized.
    Frame,
}

impl WorldFrame {
    fn is_moving(&self) -> bool {
        matches!(self.drag, Some((WorldDrag::Frame { .. } | WorldDrag::Corner { .. }, _)))
    }

    /// `map` is the response of the view's room, and `buttons` lie over it.
    pub fn take_input(
        &mut self,
        ui: &Ui,
        map: &Response,
        buttons: Rect,
        view: &mut WorldView,
    ) -> Option<WorldChoice> {
        let mut chosen = None;
        let grip = PointerKind::of(ui.ctx()).reach(GRIP);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if view.room.contains(pos) && map.hovered() && !buttons.contains(pos) =>
                {
                    let drag = if button == PointerButton::Primary {
                        self.drag_from(view, pos, grip, modifiers.shift)
                    } else {
                        WorldDrag::World { last: pos }
                    };
                    self.drag = Some((drag, pos));
                }
                Event::PointerMoved(to) => self.follow(view, to),
                Event::PointerButton { pos, button, pressed: false, .. } if self.drag.is_some() => {
                    chosen = self.release(view, pos, button);
                    if chosen.is_some() {
                        self.is_armed = false;
                    }
                }
                _ => {
                    let Some(at) = map.hover_pos() else { continue };
                    match Gesture::of(&event, 1.4) {
                        Some(Gesture::Zoom(factor)) => view.zoom_about(at, factor),
                        Some(Gesture::Pan(by)) => view.drag(by),
                        None => {}
                    }
                }
            }
        }
        if let Some(at) = map.hover_pos() {
            let cursor =
                match self.drag_from(view, at, grip, ui.input(|input| input.modifiers.shift)) {
                    WorldDrag::World { .. } => CursorIcon::Grab,
                    WorldDrag::Frame { .. } => CursorIcon::Move,
                    WorldDrag::Corner { .. } => CursorIcon::Crosshair,
                };
            ui.ctx().set_cursor_icon(cursor);
        }
        chosen
    }

    /// Paints the frame. With the `battle` that it gives, it shows the fleets and how large a ship is.
    pub fn paint(&self, painter: &Painter, view: &WorldView, battle: Option<&Scenario>) {
        let Some(frame) = self.extent.map(|frame| view.nearest(frame)) else { return };
        let rect = view.to_screen(frame);
        let rect = Rect::from_center_size(rect.center(), rect.size().max(egui::Vec2::splat(6.0)));
        painter.rect_stroke(rect, 0.0, (4.0, theme::INK), egui::StrokeKind::Middle);
        painter.rect_stroke(rect, 0.0, (2.0, theme::GOLD), egui::StrokeKind::Middle);
        if rect.width() < 6.0 * GRIP {
            return;
        }
        for corner in corners(rect) {
            painter.circle(corner, 5.0, theme::GOLD, (1.2, theme::INK));
        }
        let across = atlas::kilometres_across(frame);
        let decimals = usize::from(across < 3.0);
        let mut words = format!("{across:.decimals$} km across");
        if !self.is_moving()
            && let Some(battle) = battle
        {
            words += ". Ships are shown as large as they will be";
            paint_fleets(painter, rect, battle);
        }
        let widest = view.room.width() - 20.0;
        let galley = widgets::line(painter, &words, theme::sans(12.5), theme::PAPER, widest);
        let label =
            Align2::CENTER_TOP.anchor_size(rect.center_bottom() + vec2(0.0, 10.0), galley.size());
        painter.rect_filled(label.expand2(vec2(6.0, 3.0)), 4.0, theme::TABLE.gamma_multiply(0.85));
        painter.galley(label.min, galley, theme::PAPER);
    }

    /// The drag that a press at a point would begin. A corner is taken from `grip` points away.
    /// With Shift held, it `draws` a new frame.
    fn drag_from(&self, view: &WorldView, at: Pos2, grip: f32, draws: bool) -> WorldDrag {
        let before = self.extent.map(|frame| view.nearest(frame));
        if draws || self.is_armed {
            return WorldDrag::Corner { fixed: view.to_world(at), before };
        }
        if let Some(frame) = before
            && let rect = view.to_screen(frame)
            && rect.width() > 3.0 * grip
        {
            if let Some(corner) =
                corners(rect).into_iter().find(|corner| corner.distance(at) < grip)
            {
                let opposite = rect.center() + (rect.center() - corner);
                return WorldDrag::Corner { fixed: view.to_world(opposite), before };
            }
            if rect.contains(at) && !rect.contains_rect(view.room) {
                return WorldDrag::Frame { before: frame };
            }
        }
        WorldDrag::World { last: at }
    }

    fn follow(&mut self, view: &mut WorldView, to: Pos2) {
        let Some((drag, from)) = &mut self.drag else { return };
        let at = view.to_world(view.room.clamp(to));
        let frame = match drag {
            WorldDrag::World { last } => {
                view.drag(to - *last);
                *last = to;
                return;
            }
            WorldDrag::Frame { before } => {
                let by = at - view.to_world(*from);
                Extent { min: before.min + by, max: before.max + by }
            }
            WorldDrag::Corner { fixed, .. } => Extent::around([*fixed, at]),
        };
        let frame = atlas::within_world(frame);
        if frame.size().min_element() > 0.0 {
            self.extent = Some(frame);
        }
    }

    /// Ends the drag, and says what it chose.
    fn release(
        &mut self,
        view: &WorldView,
        at: Pos2,
        button: PointerButton,
    ) -> Option<WorldChoice> {
        let (drag, from) = self.drag.take()?;
        let is_a_slip =
            self.extent.is_none_or(|frame| view.to_screen(frame).size().min_elem() < GRIP);
        match drag {
            WorldDrag::World { .. } => {
                let is_click = button == PointerButton::Primary && from.distance(at) <= CLICK_SLACK;
                is_click.then(|| WorldChoice::Place(view.to_world(at)))
            }
            WorldDrag::Corner { before, .. } if is_a_slip => {
                self.extent = before;
                None
            }
            WorldDrag::Frame { .. } | WorldDrag::Corner { .. } => {
                (from != at).then_some(WorldChoice::Frame)
            }
        }
    }
}

/// Paints each ship's hull to scale, on a map that fills `rect`.
fn paint_fleets(painter: &Painter, rect: Rect, battle: &Scenario) {
    let zoom = rect.width() / battle.map.size.x;
    for ship in &battle.ships {
        let to_screen = |local| {
            let at = ship.start.pose().to_map(local) * zoom;
            rect.min + vec2(at.x, at.y)
        };
        let hull = ship.class.hull().into_iter().map(to_screen).collect();
        let colour = theme::team(battle, ship.first_team);
        painter.add(Shape::convex_polygon(hull, colour, (0.6, Color32::WHITE)));
    }
}

fn corners(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}
