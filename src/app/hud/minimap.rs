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
/// Points from a ship within which it makes way.
const BERTH: f32 = 70.0;

pub struct Minimap {
    /// It is made when it is first shown.
    picture: Option<Thumbnail>,
    corner: Align2,
    /// Where it is on screen.
    pub rect: Rect,
}

impl Default for Minimap {
    fn default() -> Self {
        Self { picture: None, corner: CORNERS[0], rect: Rect::ZERO }
    }
}

impl Minimap {
    /// Gives the place that was pointed at.
    pub fn show(&mut self, ui: &Ui, moment: &RenderState<'_>, camera: &Camera) -> Option<Vec2> {
        let picture =
            self.picture.get_or_insert_with(|| Thumbnail::new(ui.ctx(), moment.scenario, 280.0));
        let place = |corner: Align2| {
            corner.align_size_within_rect(picture.fitted(ROOM), camera.viewport().shrink(8.0))
        };
        let crowding = |corner: &Align2| {
            let ships = moment
                .start
                .fighting(moment.scenario)
                .map(|(thing, _)| camera.to_screen(moment.pose(thing).position));
            ships.filter(|&at| place(*corner).expand(BERTH).contains(at)).count()
        };
        if !ui.input(|input| input.pointer.latest_pos()).is_some_and(|at| {
            self.rect.expand(BERTH).contains(at) && ui.input(|input| input.pointer.any_down())
        }) {
            self.corner = [self.corner]
                .into_iter()
                .chain(CORNERS)
                .min_by_key(crowding)
                .unwrap_or(self.corner);
        }
        self.rect = place(self.corner);
        let area = Area::new(Id::unique("minimap")).sense(Sense::CLICK).fixed_pos(self.rect.min);
        let shown = area.show(ui.ctx(), |ui| {
            let (room, response) =
                ui.allocate_exact_size(self.rect.size(), Sense::CLICK | Sense::DRAG);
            let inset = picture.paint(ui.painter(), room);
            inset.paint_things(ui.painter(), moment.scenario, moment.start, |thing| {
                moment.pose(thing)
            });
            let view = Rect::from_min_max(inset.at(camera.view().min), inset.at(camera.view().max));
            ui.painter().rect_stroke(
                view.intersect(inset.rect),
                0.0,
                (1.0, theme::BRIGHT_PAPER),
                StrokeKind::Inside,
            );
            ui.painter().rect_stroke(room, 1.0, (2.0, theme::BRASS), StrokeKind::Outside);
            response.interact_pointer_pos().map(|at| inset.to_map(at))
        });
        shown.inner
    }
}
