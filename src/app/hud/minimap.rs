//! The whole map in small, for a player who has moved the view. A click there moves it again.

use super::medallion;
use super::overlay::{GAP, Overlay, plaque};
use crate::app::camera::Camera;
use crate::app::draw::RenderState;
use crate::app::theme;
use crate::app::widgets::Thumbnail;
use crate::geometry::Vec2;
use egui::{Align2, Id, Rect, Sense, StrokeKind, vec2};

const ROOM: egui::Vec2 = vec2(116.0, 88.0);
/// Points of brass and paper round the picture.
const RIM: f32 = 4.0;

#[derive(Default)]
pub struct Minimap {
    /// The picture is made when it is first shown.
    picture: Option<Thumbnail>,
}

impl Minimap {
    /// Shows it under the buttons at the top right, and gives the place that is clicked or dragged to.
    pub fn show(
        &mut self,
        overlay: Overlay<'_>,
        moment: &RenderState<'_>,
        camera: &Camera,
    ) -> Option<Vec2> {
        let picture = self.picture.get_or_insert_with(|| Thumbnail::new(moment.scenario, 280.0));
        let corner = overlay.room.right_top() + vec2(0.0, medallion::SIZE + GAP);
        let size = picture.fitted(ROOM) + egui::Vec2::splat(2.0 * RIM);
        let rect = Align2::RIGHT_TOP.anchor_size(corner, size);
        overlay.piece("minimap", rect, |ui| {
            let response = ui.interact(rect, id(), Sense::CLICK | Sense::DRAG);
            let painter = ui.painter();
            painter.add(plaque(rect));
            let inset = picture.paint(painter, rect.shrink(RIM));
            inset.paint_things(painter, moment.scenario, moment.start, |thing| moment.pose(thing));
            let view = Rect::from_min_max(inset.at(camera.view().min), inset.at(camera.view().max));
            let view = view.intersect(inset.rect);
            painter.rect_stroke(view, 0.0, (1.0, theme::BRIGHT_PAPER), StrokeKind::Inside);
            response.interact_pointer_pos().map(|at| inset.to_map(at))
        })
    }
}

pub fn id() -> Id {
    Id::unique("whole map")
}
