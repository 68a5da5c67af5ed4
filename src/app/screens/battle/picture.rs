//! What the battle screen draws on the chart.

use super::mode::{Drag, Mode};
use super::view::BattleView;
use crate::app::draw::tags::Tags;
use crate::app::draw::{Pen, Playing, RenderState, body, gunfire, inspector, marks, path, ship};
use crate::app::hud::card;
use crate::app::{theme, widgets};
use crate::geometry::{Pose, Vec2, outline};
use crate::predict::Latest;
use crate::scenario::ShipId;
use crate::sim::{Fire, Tick, Tracks};
use egui::{Color32, CursorIcon, Pos2, Ui};

impl BattleView<'_> {
    /// `beacon` is a place that a lesson points at.
    pub fn draw(&self, ui: &Ui, beacon: Option<Vec2>, inspecting: bool) {
        let camera = self.camera;
        let pen = Pen::new(ui, camera, self.scenario());
        let pointer = self.pointer(ui);
        let moment = self.render_state();

        moment.draw_waters(&pen);
        if self.session.shows_plan() {
            self.planner.commanded().for_each(|id| ship::selection(&pen, moment.ship_view(id)));
        }
        if self.session.is_planning() {
            self.draw_arcs(&pen, pointer);
            self.draw_findings(&pen);
        } else if let Some(tracks) = self.forecast().filter(|_| self.session.shows_plan()) {
            // Our forecast stays under the ships, which can be seen to keep to it.
            for id in pen.scenario.fleet(self.planner.team) {
                path::draw(&pen, tracks, id, self.colour(id).gamma_multiply(0.55));
            }
        }
        let charges = self
            .session
            .snapshot()
            .present_bodies(pen.scenario)
            .filter(|&id| pen.scenario.body(id).charge.is_some());
        let charges = charges.take(32).map(|id| moment.pose(id).position);
        let later = self.planner.preview.later().iter().map(|log| &log.tracks);
        let turns = self.forecast().into_iter().chain(later).filter(|_| self.session.is_planning());
        let path: Vec<_> = turns
            .flat_map(|tracks| tracks.path(self.planner.selected()).step_by(20))
            .map(|pose| pose.position)
            .chain(charges)
            .collect();
        let mut tags = moment.draw_things(
            &pen,
            self.session.shows_plan().then_some(self.planner.selected()),
            &path,
        );
        if self.session.is_planning() {
            self.draw_plan(&pen, &mut tags, pointer);
            beacon.into_iter().for_each(|at| marks::beacon(&pen, at));
        }
        if inspecting {
            let tracks = moment
                .playing
                .map(|now| now.tracks)
                .or(self.forecast().filter(|_| self.session.shows_plan()));
            inspector::draw(
                ui,
                &pen,
                &moment,
                tracks,
                pointer.map(|at| (at, camera.to_map(at))),
                self.planner.selected(),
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
        self.planner.preview.whole().or(self.planner.preview.growing()).map(|(tracks, _)| tracks)
    }

    /// Draws the arcs of the selected ship, and of an enemy under the pointer, where each ends the turn.
    fn draw_arcs(&self, pen: &Pen<'_>, pointer: Option<Pos2>) {
        let Some(tracks) =
            self.forecast().filter(|_| pen.scenario.teams.len() > 1 || self.is_aiming())
        else {
            return;
        };
        let shown = [Some(self.planner.selected()), pointer.and_then(|at| self.enemy_at(at))];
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
        let preview = &self.planner.preview;
        let Some((tracks, events)) = preview.whole().or(preview.growing()) else { return };
        tracks.body_paths().for_each(|(id, path)| body::path(pen, id, path));
        tracks.shots.iter().for_each(|track| gunfire::trail(pen, track));
        pen.scenario.ship_ids().for_each(|id| path::draw(pen, tracks, id, self.colour(id)));
        if let Some((tracks, _)) = preview.growing() {
            path::draw(pen, tracks, self.planner.selected(), theme::GOLD.gamma_multiply(0.5));
        }
        for id in pen
            .scenario
            .ship_ids()
            .filter(|&id| self.planner.is_ours(id) || self.planner.is_guessed(id))
        {
            let mut end = tracks.pose(id, tracks.last_tick()).position;
            if self.planner.is_guessed(id) {
                tags.note(pen, end, "guess", theme::GUESS);
            }
            let mut left = self.planner.course(id);
            for (log, opacity) in preview.later().iter().zip([0.55, 0.3]) {
                path::draw(pen, &log.tracks, id, self.colour(id).gamma_multiply(opacity));
                path::collisions(pen, log.events.iter(), id);
                (end, left) =
                    (log.end.ship(id).motion.position, log.end.ship(id).helm.course.as_ref());
            }
            if let Some(course) = self.planner.course(id) {
                marks::course(pen, course, (end, left), self.colour(id));
            }
            if let Fire::At(point) = self.planner.fire(id) {
                marks::sight(pen, pen.at(point), self.colour(id));
            }
        }
        if self.session.takes_orders() {
            let turning = matches!(self.mode, Mode::Drag(Drag::Heading { .. }));
            marks::helm(pen, self.helm(), turning || pointer.is_some_and(|at| self.is_on_helm(at)));
        }
        self.draw_instant(pen);
        // A pointer that has been left on the mark does not need telling for ever.
        let is_fresh =
            pen.painter.ctx().input(|input| input.pointer.time_since_last_movement() < 3.0);
        if let Some((at, index)) = pointer
            .filter(|_| is_fresh && !matches!(self.mode, Mode::Drag(_)))
            .and_then(|at| Some((at, self.stop_at(at)?)))
        {
            let click = if index + 1 == self.planner.stops().len() {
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
        marks::harms(pen, tags, tracks, events, self.session.snapshot());
        for (_, pose) in &self.session.tools.surprises {
            tags.note(pen, pose.position, "expected", Color32::from_white_alpha(150));
        }
        marks::events(pen, events, pointer);
        if let Some(at) = pointer.filter(|_| self.is_aiming()) {
            marks::sight(pen, at, Color32::WHITE);
        }
    }

    pub fn colour(&self, id: ShipId) -> Color32 {
        let scenario = self.scenario();
        if !self.planner.is_ours(id)
            && (id == self.planner.selected() || self.planner.is_guessed(id))
        {
            theme::GUESS
        } else if id == self.planner.selected() {
            theme::GOLD
        } else {
            theme::pale(theme::team(scenario, scenario.ship(id).team))
        }
    }

    fn draw_findings(&self, pen: &Pen<'_>) {
        let faint = Color32::from_white_alpha(110);
        for &(id, pose) in &self.session.tools.surprises {
            let hull = pen.scenario.ship(id).class.hull();
            pen.dashes(hull.iter().chain(hull.first()).map(|&at| pose.to_map(at)), (1.0, faint));
            pen.dashes([pose.position, self.ship_view(id).pose.position], (1.0, faint));
        }
        if let Some(((id, _), ends)) = self.session.tools.reach.as_ref().and_then(Latest::answer) {
            let water = Pose { position: Vec2::ZERO, forward: Vec2::NEG_Y };
            pen.shape(
                water,
                outline::convex_hull(ends.clone()),
                Color32::from_white_alpha(30),
                (1.2, self.colour(*id)),
            );
            ends.iter()
                .for_each(|&end| _ = pen.painter.circle_filled(pen.at(end), 1.8, self.colour(*id)));
        }
        if let Some(hover) = &self.session.tools.hover
            && let Some((tracks, events)) = hover.whole()
        {
            let later = hover.later();
            for id in self.planner.commanded() {
                later.iter().for_each(|log| path::faint(pen, &log.tracks, id, faint));
                path::faint(pen, tracks, id, faint);
                ship::ghost(pen, id, tracks.pose(id, Tick::LAST), faint);
            }
            path::collisions(
                pen,
                events.iter().chain(later.iter().flat_map(|log| &log.events)),
                self.planner.selected(),
            );
        }
    }

    /// Everything as a ghost, at the instant that is being scrubbed to.
    fn draw_instant(&self, pen: &Pen<'_>) {
        let Some(((tracks, events), seconds)) = self.planner.preview.whole().zip(self.scrub) else {
            return;
        };
        RenderState { playing: Some(Playing { tracks, events, seconds }), ..self.render_state() }
            .draw_figures(&pen.faded(0.7));
    }

    fn cursor_icon(&self, at: Pos2) -> CursorIcon {
        match self.mode {
            Mode::Drag(Drag::Heading { .. } | Drag::Held { .. }) => CursorIcon::Grabbing,
            Mode::Drag(_) => CursorIcon::Crosshair,
            _ if self.is_on_helm(at) || self.stop_at(at).is_some() => CursorIcon::Grab,
            _ if self.ship_at(at).is_some() => CursorIcon::PointingHand,
            _ => CursorIcon::Crosshair,
        }
    }
}
