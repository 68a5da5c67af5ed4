//! The whole map in a corner of the chart that the ships leave free. A click there moves the view.

use crate::app::camera::Camera;
use crate::app::draw::RenderState;
use crate::app::theme;
use crate::app::widgets::Thumbnail;
use crate::geometry::Vec2;
use egui::{Align2, Area, Id, Rect, Sense, StrokeKind, Ui, vec2};

const ROOM: egui::Vec2 = vec2(116.0, 88.0);
const CORNERS: [Align2; 4] =
    [Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM, Align2::LEFT_TOP, Align2::RIGHT_TOP];
/// The minimap moves to another corner when a ship comes within this many points of it.
const CLEARANCE: f32 = 70.0;

pub struct Minimap {
    /// The picture is made when it is first shown.
    picture: Option<Thumbnail>,
    corner: Align2,
    /// Where the minimap is on screen.
    pub rect: Rect,
}

impl Default for Minimap {
    fn default() -> Self {
        Self { picture: None, corner: CORNERS[0], rect: Rect::ZERO }
    }
}

impl Minimap {
    /// Returns the place on the map that is being clicked or dragged to.
    pub fn show(&mut self, ui: &Ui, moment: &RenderState<'_>, camera: &Camera) -> Option<Vec2> {
        let picture =
            self.picture.get_or_insert_with(|| Thumbnail::new(ui.ctx(), moment.scenario, 280.0));
        let place = |corner: Align2| {
            corner.align_size_within_rect(picture.fitted(ROOM), camera.viewport().shrink(8.0))
        };
        let ships_near = |corner: &Align2| {
            let surroundings = place(*corner).expand(CLEARANCE);
            let ships = moment.start.fighting(moment.scenario);
            let positions = ships.map(|(thing, _)| camera.to_screen(moment.pose(thing).position));
            positions.filter(|&at| surroundings.contains(at)).count()
        };
        let surroundings = self.rect.expand(CLEARANCE);
        let is_in_use = ui.input(|input| {
            let pointer = &input.pointer;
            pointer.any_down() && pointer.latest_pos().is_some_and(|at| surroundings.contains(at))
        });
        if !is_in_use {
            // The present corner comes first, so that it wins a tie.
            let corners = std::iter::once(self.corner).chain(CORNERS);
            self.corner = corners.min_by_key(ships_near).unwrap_or(self.corner);
        }
        self.rect = place(self.corner);
        let area = Area::new(Id::unique("minimap")).sense(Sense::CLICK).fixed_pos(self.rect.min);
        let shown = area.show(ui.ctx(), |ui| {
            let (room, response) =
                ui.allocate_exact_size(self.rect.size(), Sense::CLICK | Sense::DRAG);
            let painter = ui.painter();
            let inset = picture.paint(painter, room);
            inset.paint_things(painter, moment.scenario, moment.start, |thing| moment.pose(thing));
            let view = Rect::from_min_max(inset.at(camera.view().min), inset.at(camera.view().max));
            let view = view.intersect(inset.rect);
            painter.rect_stroke(view, 0.0, (1.0, theme::BRIGHT_PAPER), StrokeKind::Inside);
            painter.rect_stroke(room, 1.0, (2.0, theme::BRASS), StrokeKind::Outside);
            response.interact_pointer_pos().map(|at| inset.to_map(at))
        });
        shown.inner
    }
}
