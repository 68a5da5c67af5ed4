//! What the battle screen draws on the chart.

use super::Battle;
use super::aim::Drag;
use crate::app::draw::{Pen, body, inspector, marks, path, ship};
use crate::app::theme;
use crate::content::ShipId;
use egui::{Color32, CursorIcon, Pos2, Ui};

impl Battle {
    pub(super) fn draw(&self, ui: &Ui) {
        let camera = &self.navigator.camera;
        let pen = Pen::new(ui, camera, self.game.scenario());
        let pointer = ui
            .input(|input| input.pointer.latest_pos())
            .filter(|&at| camera.viewport().contains(at));
        let moment = self.moment();

        moment.draw_waters(&pen);
        ship::selection(&pen, moment.look(self.selected));
        if self.live.is_some() {
            // The forecast stays under the ships, which can be seen to keep to it.
            self.draw_paths(&pen, 0.55);
        }
        moment.draw_things(&pen, Some(self.selected));
        match &self.live {
            Some(live) => marks::flashes(&pen, live.so_far().events(), live.seconds()),
            None => self.draw_plan(&pen, pointer),
        }
        if self.inspecting {
            let tracks = moment.playing.map(|(tracks, _)| tracks).or(self
                .plan
                .preview
                .whole()
                .map(|(tracks, _)| tracks));
            inspector::draw(
                ui,
                &pen,
                &moment,
                tracks,
                pointer.map(|at| (at, camera.to_map(at))),
                self.selected,
            );
        }
        if let Some(at) = pointer {
            ui.ctx().set_cursor_icon(self.cursor(at));
        }
    }

    fn draw_plan(&self, pen: &Pen<'_>, pointer: Option<Pos2>) {
        let preview = &self.plan.preview;
        self.draw_paths(pen, 1.0);
        if let Some((tracks, _)) = preview.growing() {
            path::draw(pen, tracks, self.selected, theme::GOLD.gamma_multiply(0.5));
        }
        let Some((tracks, events)) = preview.whole().or(preview.growing()) else { return };
        for id in pen.scenario.fleet(self.team) {
            if let Some(course) = self.plan.course(&self.game, id) {
                marks::course(
                    pen,
                    course,
                    tracks.pose(id, tracks.last_tick()).position,
                    self.colour(id),
                );
            }
        }
        let turning = matches!(self.drag, Some(Drag::Heading { .. }));
        marks::helm(pen, self.helm(), turning || pointer.is_some_and(|at| self.is_on_helm(at)));
        marks::events(pen, events, pointer);
    }

    fn draw_paths(&self, pen: &Pen<'_>, opacity: f32) {
        let Some((tracks, _)) = self.plan.preview.whole().or(self.plan.preview.growing()) else {
            return;
        };
        for (id, path) in tracks.body_paths() {
            body::path(pen, id, path, opacity);
        }
        for id in pen.scenario.ship_ids() {
            path::draw(pen, tracks, id, self.colour(id).gamma_multiply(opacity));
        }
    }

    fn colour(&self, id: ShipId) -> Color32 {
        let scenario = self.game.scenario();
        if id == self.selected {
            theme::GOLD
        } else {
            theme::pale(theme::team(scenario, scenario.ship(id).team))
        }
    }

    fn cursor(&self, at: Pos2) -> CursorIcon {
        match self.drag {
            Some(Drag::Heading { .. } | Drag::Helm { .. }) => CursorIcon::Grabbing,
            None if self.is_on_helm(at) => CursorIcon::Grab,
            None if self.ship_at(at).is_some() => CursorIcon::PointingHand,
            _ => CursorIcon::Crosshair,
        }
    }
}
