//! What the battle screen draws on the chart, from the quietest layer to the loudest.

use super::mode::{Drag, Mode};
use super::view::BattleView;
use crate::app::draw::labels::Labels;
use crate::app::draw::line_of_fire::LineOfFire;
use crate::app::draw::path::{self, Weight};
use crate::app::draw::{Pen, health, inspector, marks, reloads, ship};
use crate::app::keys::Keys;
use crate::app::theme;
use crate::geometry::Vec2;
use crate::planning::Hint;
use crate::predict::{Certainty, Forecast};
use crate::scenario::{ShipId, Thing};
use crate::sim::{Course, Fire, Tracks};
use egui::{Align2, Color32, CursorIcon, Pos2, Rect, Ui};

/// Labels keep off a path at every so many ticks of it.
const PATH_STEP: usize = 12;

/// What the picture needs besides the battle.
#[derive(Clone, Copy)]
pub struct DrawOptions<'a> {
    pub keys: &'a Keys,
    /// A place that a lesson points at.
    pub beacon: Option<Vec2>,
    pub inspecting: bool,
}

impl BattleView<'_> {
    /// Gives the place of any offer of an enemy's likely course.
    pub fn draw(&self, ui: &Ui, options: DrawOptions<'_>) -> Option<Rect> {
        // In hot seat everyone watches the turn together, so it is drawn from nobody's side.
        let takes_sides = self.player_view.is_planning() || !self.player_view.is_hot_seat();
        let side = takes_sides.then_some(self.planner.team);
        let pointer = self.pointer(ui);
        let moment = self.render_state();
        let pen = Pen::new(ui, self.camera, &moment).siding_with(side);
        let ghosts = self.forecast().zip(self.scrub);
        if ghosts.is_none() {
            moment.draw_waters(&pen);
        }
        let view = self.with_pointer(ui);
        let mut guess_offer = None;
        if moment.playing.is_some() || self.mode.is_watching() {
            self.draw_turn(&pen.without_doubts());
        } else if !self.is_planning() {
            view.draw_waiting(ui, &pen);
        } else if let Some((forecast, seconds)) = ghosts {
            view.draw_ghosts(&pen, forecast, seconds);
        } else {
            guess_offer = view.draw_plan(&pen, options, pointer);
            view.show_card(ui, &pen);
        }
        if options.inspecting {
            let tracks = moment.playing.map(|now| now.tracks).or(self.paths().first().copied());
            let pointed = pointer.map(|at| (at, self.camera.to_map(at)));
            inspector::draw(ui, &pen, &moment, tracks, pointed, self.planner.selected());
        }
        if let Some(at) = pointer {
            if self.cursor.is_some() || self.is_aiming() {
                marks::sight(&pen, at, Color32::WHITE);
            } else {
                ui.ctx().set_cursor_icon(self.cursor_icon(at));
            }
        }
        guess_offer
    }

    /// The colour of a ship's path and of her orders.
    pub fn colour(&self, id: ShipId) -> Color32 {
        if self.planner.is_guessed(id) {
            theme::GUESS
        } else if id == self.planner.selected() {
            Color32::WHITE
        } else {
            self.team_colour(id)
        }
    }

    /// The pale colour of the team that holds a ship.
    pub fn team_colour(&self, id: ShipId) -> Color32 {
        let team = self.player_view.snapshot().owner(id, self.scenario());
        theme::pale(theme::team(self.scenario(), team))
    }

    /// The forecast's turns, or as much of the first as is known, if they may be shown.
    fn paths(&self) -> Vec<&Tracks> {
        if !self.player_view.shows_plan() || self.mode.is_watching() {
            return Vec::new();
        }
        let preview = &self.planner.preview;
        let turns = if self.shows_second_turn() { Forecast::TURNS } else { 1 };
        match preview.forecast() {
            Some(forecast) => forecast.turns().iter().take(turns).map(|log| &log.tracks).collect(),
            None => preview.growing().into_iter().collect(),
        }
    }

    fn draw_turn(&self, pen: &Pen<'_>) {
        let moment = self.render_state();
        if matches!(self.mode, Mode::Encore(_)) {
            // A close-up needs no pointers to what it leaves out.
            moment.draw_figures(pen);
            moment.draw_effects(pen);
        } else {
            moment.draw_things(pen);
        }
        if moment.playing.is_some() {
            health::draw_playing(pen, &moment);
        }
        moment.draw_numbers(pen);
    }

    /// Draws the sea while it waits for another player, or once the battle is over.
    fn draw_waiting(&self, ui: &Ui, pen: &Pen<'_>) {
        let moment = self.render_state();
        self.draw_paths(pen);
        moment.draw_things(pen);
        let mut labels = Labels::new(pen, &moment);
        let things = health::things_in_view(pen, &moment, self.studied);
        health::draw_foreseen(pen, &mut labels, &moment, &things, None);
        labels.finish(pen);
        moment.draw_numbers(pen);
        if self.player_view.shows_plan() || self.player_view.is_over() {
            self.show_card(ui, pen);
        }
    }

    /// Gives the place of any offer of an enemy's likely course.
    fn draw_plan(
        &self,
        pen: &Pen<'_>,
        options: DrawOptions<'_>,
        pointer: Option<Pos2>,
    ) -> Option<Rect> {
        let moment = self.render_state();
        let forecast = self.shown_forecast();
        let changes = self.changes(pen);
        let things = health::things_in_view(pen, &moment, Some(self.focus()));
        let mut labels = Labels::new(pen, &moment);

        self.draw_arcs(pen);
        self.draw_blasts(pen, &mut labels);
        self.draw_ring(pen, &mut labels, pointer);
        self.draw_surprise(pen);
        self.draw_last_orders(pen);
        self.draw_glows(pen, &changes, &things);
        let arrivals = self.draw_arrivals(pen);
        self.draw_paths(pen);
        self.keep_labels_off_paths(pen, &mut labels);
        let mut lines_of_fire = Vec::new();
        if let Some(forecast) = forecast {
            lines_of_fire = self.draw_gunfire(pen, &mut labels, forecast);
        }
        self.draw_ships(pen);
        self.draw_new_shells(pen, &mut labels);
        self.draw_victims(pen);
        self.draw_orders(pen, &mut labels, pointer);
        self.draw_likely_course(pen);
        self.draw_new_kegs(pen, &mut labels);
        self.draw_swings(pen, &mut labels);
        for line in &lines_of_fire {
            line.draw_end(&mut labels);
        }
        let mut mishaps = Vec::new();
        let mut collision = None;
        let mut feats = Vec::new();
        if let Some(forecast) = forecast {
            self.draw_fixed_orders(pen, &mut labels, forecast);
            self.draw_collisions(pen, &mut labels, forecast);
            feats = self.draw_feats(pen, &mut labels, forecast);
            mishaps = self.draw_mishaps(pen, &mut labels, forecast);
            collision = self.collision_label(pen, forecast);
            self.draw_grapnels(pen, &mut labels, forecast);
        }
        if let Some(at) = options.beacon {
            marks::beacon(pen, at);
            labels.layout.keep_out(Rect::from_center_size(pen.at(at), egui::Vec2::splat(40.0)));
        }
        // Labels do not make way for the hovered path, or they would dance with the pointer.
        self.draw_hovered(pen);

        health::draw_foreseen(pen, &mut labels, &moment, &things, forecast);
        // The words come in the order of need, since the last may find no room in the budget.
        for thing in self.player_view.hint().map(Hint::subjects).unwrap_or_default() {
            labels.name(pen, &moment, thing);
        }
        self.tell_news(pen, &mut labels, &changes, &things);
        // While a pointed order would change something, the plan's own figures step back.
        if !changes.is_trial || changes.list.is_empty() {
            self.tell_narrow_escapes(pen, &mut labels, &things, &mishaps);
            self.tell_mishaps(pen, &mut labels, &mishaps);
            let hers = lines_of_fire.iter().filter(|line| line.involves(self.focus()));
            for label in hers.flat_map(LineOfFire::labels).chain(collision).chain(feats) {
                labels.tell(pen, label);
            }
        }
        for label in arrivals {
            labels.tell(pen, label);
        }
        self.name_those_concerned(pen, &mut labels);
        let label = self.offer_of_guess(pen, options.keys);
        let guess_offer = label.and_then(|label| labels.answer(pen, &label));
        if let Some(label) = pointer.and_then(|at| self.pointer_label(pen, at)) {
            labels.answer(pen, &label);
        }
        labels.finish(pen);
        moment.draw_numbers(pen);
        guess_offer
    }

    /// Draws every ship's path, and the selected ship's over the others.
    pub fn draw_paths(&self, pen: &Pen<'_>) {
        let paths = self.paths();
        let selected = self.planner.selected();
        let is_fighting = |&id: &ShipId| pen.state.ship(id).is_fighting();
        for id in self.render_state().ships().filter(|&id| id != selected) {
            let is_studied = self.studied == Some(id.into());
            let weight = if is_studied { Weight::Studied } else { Weight::Light };
            let colour = self.colour(id).gamma_multiply(if is_fighting(&id) { 1.0 } else { 0.3 });
            path::draw(pen, paths.iter().copied(), id, weight, colour);
        }
        path::draw(pen, paths, selected, Weight::Bold, self.colour(selected));
    }

    /// Draws everything as it lies now, with a rim round the commanded ships.
    fn draw_ships(&self, pen: &Pen<'_>) {
        let moment = self.render_state();
        for id in self.planner.commanded() {
            ship::selection(pen, moment.ship_view(id), self.colour(self.planner.selected()));
        }
        moment.draw_things(pen);
        if let Some(Thing::Ship(id)) = self.studied
            && pen.state.ship(id).is_fighting()
        {
            reloads::draw(pen, moment.ship_view(id));
        }
    }

    fn keep_labels_off_paths(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let selected = self.planner.selected();
        let is_in_view = |&id: &ShipId| pen.sees(pen.state.ship(id).motion.position, 0.0);
        for id in self.render_state().ships().filter(is_in_view) {
            let cost = if id == selected { 12.0 } else { 2.0 };
            for tracks in self.paths() {
                let poses = tracks.path(id).step_by(PATH_STEP);
                labels.layout.avoid(poses.map(|pose| pen.at(pose.position)), cost);
            }
        }
    }

    /// While a card is up, names its ship and those that it speaks of.
    fn name_those_concerned(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let Some(subject) = self.card_subject() else { return };
        let entries = self.shown_forecast().map(|it| self.coming(it, Some(subject)));
        let entries = entries.unwrap_or_default();
        let moment = self.render_state();
        for thing in health::things_in_view(pen, &moment, Some(subject)) {
            if thing == subject || entries.iter().any(|entry| entry.involves(thing)) {
                labels.name(pen, &moment, thing);
            }
        }
    }

    /// Draws the marks that ships are bound for, and the points that they aim at.
    fn draw_orders(&self, pen: &Pen<'_>, labels: &mut Labels, pointer: Option<Pos2>) {
        let Some(end) = self.shown_forecast().map(|forecast| forecast.end()) else { return };
        let is_known = |&id: &ShipId| self.planner.is_ours(id) || self.planner.is_guessed(id);
        for id in self.render_state().ships().filter(is_known) {
            let state = end.ship(id);
            let is_selected = id == self.planner.selected();
            // The helm ring shows her heading, and other ships' orders wait until they are pointed at.
            let shows_heading = is_selected && self.ring().is_none();
            let is_in_focus = is_selected || self.focus() == id.into();
            if let Some(course) = self.planner.course(id)
                && is_in_focus
                && (shows_heading || !matches!(course, Course::Steer(_)))
            {
                let colour = self.colour(id).gamma_multiply(if is_selected { 1.0 } else { 0.6 });
                let course_left = state.helm.whole_course();
                marks::course(pen, course, (state.motion.position, course_left.as_ref()), colour);
            }
            if let Fire::At(point) = self.planner.fire(id) {
                marks::sight(pen, pen.at(point), self.colour(id));
            }
        }
        let mut handles = self.planner.stops();
        if self.shows_helm() {
            let is_turning = matches!(self.mode, Mode::Drag(Drag::Heading { .. }));
            let is_lit = is_turning || pointer.is_some_and(|at| self.is_on_helm(at));
            marks::helm(pen, self.helm(), is_lit);
            handles.push(self.helm());
        }
        labels.layout.avoid(handles.into_iter().map(|at| pen.at(at)), 80.0);
    }

    /// In a duel, marks the places in the orders that an enemy has played.
    fn draw_last_orders(&self, pen: &Pen<'_>) {
        let Thing::Ship(id) = self.focus() else { return };
        if !self.planner.sees_played_orders || self.planner.is_ours(id) {
            return;
        }
        let ship = self.player_view.snapshot().ship(id);
        let colour = self.colour(id).gamma_multiply(0.6);
        if let Some(course) = &ship.helm.course {
            let (mut via, heading) = course.stops_and_heading(ship.motion.position);
            let last = via.last().copied().unwrap_or(ship.motion.position);
            if let Some(point) = via.pop() {
                let stops = Course::SailTo { point, via };
                marks::course(pen, &stops, (ship.motion.position, Some(&stops)), colour);
            }
            if let Some(heading) = heading {
                marks::course(pen, &Course::Steer(heading), (last, None), colour);
            }
        }
        let aim = if let Fire::At(point) = ship.fire { Some(point) } else { None };
        for point in aim.into_iter().chain(ship.mortar) {
            marks::sight(pen, pen.at(point), colour);
        }
    }

    /// Outlines where the last forecast had the enemy under the pointer, if she went elsewhere.
    fn draw_surprise(&self, pen: &Pen<'_>) {
        let studied = self.studied.and_then(Thing::ship);
        let faint = Color32::from_white_alpha(170);
        for &(id, pose) in
            self.player_view.tools().surprises.iter().filter(|(id, _)| Some(*id) == studied)
        {
            ship::foretold_ghost(pen, id, pose, faint, Certainty::Guess);
            pen.shadowed_text(
                pen.at(pose.position),
                Align2::CENTER_CENTER,
                "expected",
                theme::sans(11.0),
                faint,
            );
        }
    }

    fn cursor_icon(&self, at: Pos2) -> CursorIcon {
        let is_on_ring = self.ring().is_some_and(|ring| ring.spoke_at(at).is_some());
        if let Mode::Drag(drag) = self.mode {
            let is_placing = matches!(drag, Drag::Stop { .. });
            if is_placing { CursorIcon::Crosshair } else { CursorIcon::Grabbing }
        } else if self.is_on_helm(at) || self.stop_at(at).is_some() {
            CursorIcon::Grab
        } else if self.ship_at(at).is_some() || self.is_on_guess_offer(at) || is_on_ring {
            CursorIcon::PointingHand
        } else if self.path_at(at).is_some() {
            CursorIcon::Grab
        } else {
            CursorIcon::Crosshair
        }
    }
}
