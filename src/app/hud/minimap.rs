//! The whole map in a corner of the chart. A click there moves the view.

use super::Asked;
use crate::app::camera_controller::CameraController;
use crate::app::draw::RenderState;
use crate::app::keys::Action;
use crate::app::theme;
use crate::app::widgets::{Button, Thumbnail, paper};
use crate::geometry::Vec2;
use egui::{Align2, Area, Id, Rect, Sense, StrokeKind, Ui, vec2};

const ROOM: egui::Vec2 = vec2(140.0, 104.0);

/// Its picture is made when it is first shown.
#[derive(Default)]
pub struct Minimap(std::cell::OnceCell<Thumbnail>);

impl Minimap {
    /// Gives the place that was pointed at.
    pub fn show(
        &self,
        ui: &Ui,
        moment: &RenderState<'_>,
        camera_controller: &CameraController,
        asked: &mut Asked<'_>,
    ) -> Option<Vec2> {
        let thumbnail = self.0.get_or_init(|| Thumbnail::new(ui.ctx(), moment.scenario, 280.0));
        let (camera, mut pointed) = (&camera_controller.camera, None);
        let area = Area::new(Id::unique("minimap")).pivot(Align2::LEFT_BOTTOM).sense(Sense::CLICK);
        area.fixed_pos(camera.viewport().left_bottom() + vec2(8.0, -8.0)).show(ui.ctx(), |ui| {
            paper::framed(ui, 8, ROOM.x, |ui| {
                let (room, response) = ui.allocate_exact_size(
                    vec2(ROOM.x, thumbnail.fitted(ROOM).y),
                    Sense::CLICK | Sense::DRAG,
                );
                let inset = thumbnail.paint(ui.painter(), room);
                inset.paint_things(ui.painter(), moment.scenario, moment.start, |thing| {
                    moment.pose(thing)
                });
                let view =
                    Rect::from_min_max(inset.at(camera.view().min), inset.at(camera.view().max));
                ui.painter().rect_stroke(
                    view.intersect(inset.rect),
                    0.0,
                    (1.0, theme::BRIGHT_PAPER),
                    StrokeKind::Inside,
                );
                pointed = response.interact_pointer_pos().map(|at| inset.to_map(at));
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    for (action, sign) in [(Action::ZoomOut, "−"), (Action::ZoomIn, "+")] {
                        if Button::small(sign).fit().key("").help(action.about().label).show(ui) {
                            asked.actions.push(action);
                        }
                    }
                    asked.offer(
                        ui,
                        Action::Follow,
                        Button::small("Follow").lit(camera_controller.following),
                    );
                });
            });
        });
        pointed
    }
}
