//! What the battle screen draws on the chart.

use super::Battle;
use super::aim::{Click, Drag};
use crate::app::draw::tags::Tags;
use crate::app::draw::{Pen, body, gunfire, inspector, marks, path, ship};
use crate::app::hud::card;
use crate::app::{theme, widgets};
use crate::scenario::ShipId;
use crate::sim::{Fire, Tick, Tracks};
use egui::{Color32, CursorIcon, Pos2, Ui};

impl Battle {
    pub(super) fn draw(&self, ui: &Ui) {
        let camera = &self.camera_controller.camera;
        let pen = Pen::new(ui, camera, self.game().scenario());
        let pointer = self.pointer(ui);
        let moment = self.render_state();

        moment.draw_waters(&pen);
        if self.shows_plan() {
            self.commanded().for_each(|id| ship::selection(&pen, moment.ship_view(id)));
        }
        if self.is_planning() {
            self.draw_arcs(&pen, pointer);
            self.draw_findings(&pen);
        } else if let Some(tracks) = self.forecast().filter(|_| self.shows_plan()) {
            // Our forecast stays under the ships, which can be seen to keep to it.
            for id in pen.scenario.fleet(self.plan.team) {
                path::draw(&pen, tracks, id, self.colour(id).gamma_multiply(0.55));
            }
        }
        let charges = self
            .game()
            .snapshot()
            .present_bodies(pen.scenario)
            .filter(|&id| pen.scenario.body(id).charge.is_some());
        let charges = charges.take(32).map(|id| moment.pose(id).position);
        let later = self.plan.preview.later().iter().map(|log| &log.tracks);
        let turns = self.forecast().into_iter().chain(later).filter(|_| self.is_planning());
        let path: Vec<_> = turns
            .flat_map(|tracks| tracks.path(self.selected).step_by(20))
            .map(|pose| pose.position)
            .chain(charges)
            .collect();
        let mut tags = moment.draw_things(&pen, self.shows_plan().then_some(self.selected), &path);
        if self.is_planning() {
            self.draw_plan(&pen, &mut tags, pointer);
            self.coach
                .step(self.game())
                .and_then(|step| step.at)
                .into_iter()
                .for_each(|at| marks::beacon(&pen, at));
        }
        if self.inspecting {
            let tracks = moment
                .playing
                .map(|now| now.tracks)
                .or(self.forecast().filter(|_| self.shows_plan()));
            inspector::draw(
                ui,
                &pen,
                &moment,
                tracks,
                pointer.map(|at| (at, camera.to_map(at))),
                self.selected,
            );
        } else if let Some((at, id)) = pointer.and_then(|at| Some((at, self.enemy_at(at)?))) {
            widgets::hint(ui, at, |ui| {
                ui.set_width(220.0);
                card::show(
                    ui,
                    pen.scenario,
                    self.ship_view(id),
                    "Click her to sketch a guess",
                    false,
                );
            });
        }
        if let Some(at) = pointer.filter(|_| self.cursor.is_some()) {
            marks::sight(&pen, at, Color32::WHITE);
        } else if let Some(at) = pointer {
            ui.ctx().set_cursor_icon(self.cursor_icon(at));
        }
    }

    fn forecast(&self) -> Option<&Tracks> {
        self.plan.preview.whole().or(self.plan.preview.growing()).map(|(tracks, _)| tracks)
    }

    /// The selected ship's, where she will end the turn, and those of an enemy under the pointer.
    fn draw_arcs(&self, pen: &Pen<'_>, pointer: Option<Pos2>) {
        let Some(tracks) = self
            .forecast()
            .filter(|_| pen.scenario.teams.len() > 1 || self.click == Click::Broadside)
        else {
            return;
        };
        let shown = [Some(self.selected), pointer.and_then(|at| self.enemy_at(at))];
        for look in shown
            .into_iter()
            .flatten()
            .map(|id| self.ship_view(id))
            .filter(|look| look.is_fighting())
        {
            let (id, end) = (look.id, tracks.last_tick());
            // A side that is loaded at any time in the turn can fire in it.
            let reloading =
                look.condition.reloading.map(|ticks| ticks.saturating_sub(Tick::LAST.0));
            gunfire::arcs(
                pen,
                id,
                tracks.pose(id, end),
                crate::sim::Condition { reloading, ..look.condition },
                self.colour(id),
            );
        }
    }

    fn draw_plan(&self, pen: &Pen<'_>, tags: &mut Tags, pointer: Option<Pos2>) {
        let preview = &self.plan.preview;
        let Some((tracks, events)) = preview.whole().or(preview.growing()) else { return };
        tracks.body_paths().for_each(|(id, path)| body::path(pen, id, path));
        tracks.shots.iter().for_each(|track| gunfire::trail(pen, track));
        pen.scenario.ship_ids().for_each(|id| path::draw(pen, tracks, id, self.colour(id)));
        if let Some((tracks, _)) = preview.growing() {
            path::draw(pen, tracks, self.selected, theme::GOLD.gamma_multiply(0.5));
        }
        for id in pen.scenario.ship_ids().filter(|&id| {
            self.plan.is_ours(self.game(), id) || self.plan.is_guessed(self.game(), id)
        }) {
            let mut end = tracks.pose(id, tracks.last_tick()).position;
            if self.plan.is_guessed(self.game(), id) {
                tags.note(pen, end, "guess", theme::GUESS);
            }
            let mut left = self.plan.course(self.game(), id);
            for (log, opacity) in preview.later().iter().zip([0.55, 0.3]) {
                path::draw(pen, &log.tracks, id, self.colour(id).gamma_multiply(opacity));
                path::collisions(pen, log.events.iter(), id);
                (end, left) =
                    (log.end.ship(id).motion.position, log.end.ship(id).helm.course.as_ref());
            }
            if let Some(course) = self.plan.course(self.game(), id) {
                marks::course(pen, course, (end, left), self.colour(id));
            }
            if let Fire::At(point) = self.plan.fire(self.game(), id) {
                marks::sight(pen, pen.at(point), self.colour(id));
            }
        }
        if self.takes_orders() {
            let turning = matches!(self.drag, Some(Drag::Heading { .. }));
            marks::helm(pen, self.helm(), turning || pointer.is_some_and(|at| self.is_on_helm(at)));
        }
        self.draw_instant(pen);
        // A pointer that has been left on the mark does not need telling for ever.
        let is_fresh =
            pen.painter.ctx().input(|input| input.pointer.time_since_last_movement() < 3.0);
        if let Some((at, index)) = pointer
            .filter(|_| is_fresh && self.drag.is_none())
            .and_then(|at| Some((at, self.stop_at(at)?)))
        {
            let click = if index + 1 == self.stops().len() {
                "click for a route round land"
            } else {
                "click to remove"
            };
            pen.label(
                (at + egui::vec2(14.0, 14.0))
                    .min(pen.painter.clip_rect().max - egui::vec2(236.0, 22.0)),
                egui::Align2::LEFT_TOP,
                &format!("Drag to move, {click}"),
                theme::BRIGHT_PAPER,
            );
        }
        marks::harms(pen, tags, tracks, events, self.game().snapshot());
        for (_, pose) in &self.findings.surprises {
            tags.note(pen, pose.position, "expected", Color32::from_white_alpha(150));
        }
        marks::events(pen, events, pointer);
        if let Some(at) = pointer.filter(|_| self.click == Click::Broadside) {
            marks::sight(pen, at, Color32::WHITE);
        }
    }

    pub(super) fn colour(&self, id: ShipId) -> Color32 {
        let scenario = self.game().scenario();
        if !self.plan.is_ours(self.game(), id)
            && (id == self.selected || self.plan.is_guessed(self.game(), id))
        {
            theme::GUESS
        } else if id == self.selected {
            theme::GOLD
        } else {
            theme::pale(theme::team(scenario, scenario.ship(id).team))
        }
    }

    fn cursor_icon(&self, at: Pos2) -> CursorIcon {
        match self.drag {
            Some(Drag::Heading { .. } | Drag::Held { .. }) => CursorIcon::Grabbing,
            None if self.is_on_helm(at) || self.stop_at(at).is_some() => CursorIcon::Grab,
            None if self.ship_at(at).is_some() => CursorIcon::PointingHand,
            _ => CursorIcon::Crosshair,
        }
    }
}
