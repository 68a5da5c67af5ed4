//! The frame on the map of the world, and what the pointer does to the two of them.

use super::world_view::WorldView;
use crate::app::gesture::Gesture;
use crate::app::theme;
use crate::app::widgets;
use crate::import::atlas::{self, Extent};
use crate::scenario::Scenario;
use egui::{
    Align2, Color32, CursorIcon, Event, Painter, PointerButton, Pos2, Rect, Response, Shape, Ui,
    vec2,
};
use glam::DVec2;

/// Points within which a corner is taken hold of, and under which a frame is too small to be meant.
const GRIP: f32 = 10.0;

#[derive(Default)]
pub struct WorldFrame {
    pub frame: Option<Extent>,
    /// Whether the next drag draws a new frame.
    pub is_armed: bool,
    /// With where it began.
    drag: Option<(Drag, Pos2)>,
}

#[derive(Clone, Copy)]
enum Drag {
    /// From where the pointer last was.
    World(Pos2),
    /// The frame as it was.
    Whole(Extent),
    /// The corner that stays, and the frame as it was.
    Corner(DVec2, Option<Extent>),
}

pub enum Chosen {
    /// A place was clicked.
    Place(DVec2),
    Frame,
}

impl WorldFrame {
    pub fn is_moving(&self) -> bool {
        matches!(self.drag, Some((Drag::Whole(_) | Drag::Corner(..), _)))
    }

    /// `map` is the response of the view's room.
    pub fn work(&mut self, ui: &Ui, map: &Response, view: &mut WorldView) -> Option<Chosen> {
        let mut chosen = None;
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if view.room.contains(pos) && map.hovered() =>
                {
                    let drag = (button == PointerButton::Primary)
                        .then(|| self.hold_at(view, pos, modifiers.shift));
                    self.drag = Some((drag.unwrap_or(Drag::World(pos)), pos));
                }
                Event::PointerMoved(to) => self.follow(view, to),
                Event::PointerButton { pos, button, pressed: false, .. }
                    if let Some((drag, from)) = self.drag.take() =>
                {
                    let is_a_speck = self
                        .frame
                        .is_none_or(|frame| view.to_screen(frame).size().min_elem() < GRIP);
                    chosen = match drag {
                        Drag::World(_)
                            if from.distance(pos) > 4.0 || button != PointerButton::Primary =>
                        {
                            None
                        }
                        Drag::World(_) => Some(Chosen::Place(view.to_world(pos))),
                        Drag::Corner(_, before) if is_a_speck => {
                            self.frame = before;
                            None
                        }
                        _ => (from != pos).then_some(Chosen::Frame),
                    };
                    self.is_armed &= chosen.is_none();
                }
                _ => match Gesture::of(&event, 1.4).zip(map.hover_pos()) {
                    Some((Gesture::Zoom(factor), at)) => view.zoom_about(at, factor),
                    Some((Gesture::Pan(by), _)) => view.drag(by),
                    None => {}
                },
            }
        }
        if let Some(at) = map.hover_pos() {
            ui.ctx().set_cursor_icon(
                match self.hold_at(view, at, ui.input(|input| input.modifiers.shift)) {
                    Drag::World(_) => CursorIcon::Grab,
                    Drag::Whole(_) => CursorIcon::Move,
                    Drag::Corner(..) => CursorIcon::Crosshair,
                },
            );
        }
        chosen
    }

    /// With the `battle` that it gives, it shows the fleets and how large a ship is.
    pub fn paint(&self, painter: &Painter, view: &WorldView, battle: Option<&Scenario>) {
        let Some(frame) = self.frame.map(|frame| view.nearest(frame)) else { return };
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
        let across = frame.size().x * atlas::kilometres_a_degree(frame.centre());
        let mut words = format!("{across:.0} km across");
        if let Some(battle) = battle.filter(|_| !self.is_moving()) {
            words += &format!(": a chart of {} m, with ships of this size", battle.map.size.x);
            let zoom = rect.width() / battle.map.size.x;
            for ship in &battle.ships {
                let place = |local| {
                    rect.min + egui::Vec2::from((ship.start.pose().to_map(local) * zoom).to_array())
                };
                let hull = ship.class.hull().into_iter().map(place).collect();
                painter.add(Shape::convex_polygon(
                    hull,
                    theme::team(battle, ship.first_team),
                    (0.6, Color32::WHITE),
                ));
            }
        }
        let galley = widgets::line(
            painter,
            &words,
            theme::sans(12.5),
            theme::PAPER,
            view.room.width() - 20.0,
        );
        let tag =
            Align2::CENTER_TOP.anchor_size(rect.center_bottom() + vec2(0.0, 10.0), galley.size());
        painter.rect_filled(tag.expand2(vec2(6.0, 3.0)), 4.0, theme::TABLE.gamma_multiply(0.85));
        painter.galley(tag.min, galley, theme::PAPER);
    }

    fn hold_at(&self, view: &WorldView, at: Pos2, draws: bool) -> Drag {
        let frame = self.frame.map(|frame| view.nearest(frame));
        let shown = frame
            .map(|frame| (frame, view.to_screen(frame)))
            .filter(|(_, rect)| rect.width() > 3.0 * GRIP);
        match shown {
            _ if draws || self.is_armed => Drag::Corner(view.to_world(at), frame),
            Some((_, rect))
                if let Some(corner) =
                    corners(rect).into_iter().find(|corner| corner.distance(at) < GRIP) =>
            {
                Drag::Corner(view.to_world(rect.center() + (rect.center() - corner)), frame)
            }
            Some((frame, rect)) if rect.contains(at) && !rect.contains_rect(view.room) => {
                Drag::Whole(frame)
            }
            _ => Drag::World(at),
        }
    }

    fn follow(&mut self, view: &mut WorldView, to: Pos2) {
        let Some((drag, from)) = &mut self.drag else { return };
        let at = view.to_world(view.room.clamp(to));
        let frame = match drag {
            Drag::World(last) => return view.drag(to - std::mem::replace(last, to)),
            Drag::Whole(frame) => {
                let by = at - view.to_world(*from);
                Extent { min: frame.min + by, max: frame.max + by }
            }
            Drag::Corner(fixed, _) => Extent::around([*fixed, at]),
        };
        self.frame = Some(atlas::within_world(frame))
            .filter(|frame| frame.size().min_element() > 0.0)
            .or(self.frame);
    }
}

fn corners(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}
