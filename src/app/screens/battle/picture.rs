//! What the battle screen draws on the chart, from the quietest layer to the loudest.

use super::foresight::Note;
use super::mode::{Drag, Mode};
use super::view::BattleView;
use crate::app::draw::labels::{Caption, Labels, Topic};
use crate::app::draw::path::{self, Weight};
use crate::app::draw::{Pen, Playing, RenderState, inspector, marks, ship, tags};
use crate::app::keys::Keys;
use crate::app::theme;
use crate::geometry::Vec2;
use crate::map::Pickup;
use crate::predict::{Certainty, Forecast};
use crate::scenario::ShipId;
use crate::sim::{Course, Fire, Tick, Tracks};
use egui::{Align2, Color32, CursorIcon, Pos2, Rect, Ui};

/// What the picture needs besides the battle.
#[derive(Clone, Copy)]
pub struct Overlays<'a> {
    pub keys: &'a Keys,
    /// A place that a lesson points at.
    pub beacon: Option<Vec2>,
    pub inspecting: bool,
}

impl BattleView<'_> {
    /// Gives the place of any advice that a click takes.
    pub fn draw(&self, ui: &Ui, overlays: Overlays<'_>) -> Option<Rect> {
        // In hot seat everyone watches the turn together, so it is drawn from nobody's side.
        let takes_sides = self.player_view.is_planning() || !self.player_view.is_hot_seat();
        let side = takes_sides.then_some(self.planner.team);
        let pointer = self.pointer(ui);
        let moment = self.render_state();
        let pen = Pen::new(ui, self.camera, &moment).siding_with(side);
        moment.draw_waters(&pen);
        let advice = if self.is_planning() {
            self.with_pointer(ui).draw_plan(&pen, overlays, pointer)
        } else {
            self.draw_turn(&pen);
            None
        };
        if overlays.inspecting {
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
        advice
    }

    pub fn colour(&self, id: ShipId) -> Color32 {
        if self.planner.is_guessed(id) {
            theme::GUESS
        } else if id == self.planner.selected() {
            Color32::WHITE
        } else {
            theme::pale(theme::team(
                self.scenario(),
                self.player_view.snapshot().owner(id, self.scenario()),
            ))
        }
    }

    /// The forecast's turns, or as much of the first as is known, if they may be shown.
    fn paths(&self) -> Vec<&Tracks> {
        if !self.player_view.shows_plan() || matches!(self.mode, Mode::Review(_)) {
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
        // Our forecast stays under the ships, which can be seen to keep to it.
        for id in pen.state.fleet(self.planner.team, pen.scenario) {
            path::draw(
                pen,
                self.paths().into_iter().take(1),
                id,
                Weight::Light,
                self.colour(id).gamma_multiply(0.7),
            );
        }
        let moment = self.render_state();
        moment.draw_things(pen);
        moment.draw_tags(pen, self.player_view.shows_plan().then_some(self.planner.selected()));
    }

    fn draw_plan(
        &self,
        pen: &Pen<'_>,
        overlays: Overlays<'_>,
        pointer: Option<Pos2>,
    ) -> Option<Rect> {
        let moment = self.render_state();
        let selected = self.planner.selected();
        let paths = self.paths();
        let studied = if self.is_aiming() { None } else { pointer.and_then(|at| self.ship_at(at)) };
        let studied = studied.or(self.listed);
        let mut labels = Labels::new(pen, &moment);

        self.draw_arcs(pen, studied);
        self.draw_blasts(pen, &mut labels);
        self.draw_ring(pen, &mut labels, pointer);
        self.draw_surprise(pen, studied);
        self.draw_last_orders(pen, studied.unwrap_or(selected));
        for id in moment.ships().filter(|&id| id != selected) {
            path::draw(pen, paths.iter().copied(), id, Weight::of_other(pen, id), self.colour(id));
        }
        self.draw_arrivals(pen, &mut labels);
        for id in self.planner.commanded() {
            ship::selection(pen, moment.ship_view(id), self.colour(selected));
        }
        moment.draw_things(pen);
        self.draw_new_shells(pen, &mut labels);
        self.draw_victims(pen, studied);
        self.draw_orders(pen, &mut labels, pointer);
        let arrows = self.draw_gunfire(pen, &mut labels, studied);
        self.draw_likely_course(pen);
        path::draw(pen, paths.iter().copied(), selected, Weight::Bold, self.colour(selected));
        self.keep_her_way_clear(pen, &mut labels, &paths);
        if !ship::is_plain(pen, &pen.scenario.ship(selected).class) {
            ship::draw(pen, moment.ship_view(selected));
        }
        self.draw_new_kegs(pen, &mut labels);
        self.draw_swings(pen, &mut labels);
        self.draw_fixed_orders(pen, &mut labels, studied.unwrap_or(selected));
        let boardings = self.draw_boardings(pen);
        self.draw_instant(pen);
        let collisions = self.draw_collisions(pen, &mut labels);
        let advice = self.offer_of_guess(pen, overlays.keys);
        if let Some(at) = overlays.beacon {
            marks::beacon(pen, at);
            labels.layout.keep_out(Rect::from_center_size(pen.at(at), egui::Vec2::splat(40.0)));
        }

        for Note { topic, spot, caption } in collisions.into_iter().chain(boardings) {
            labels.note(pen, topic, spot, &caption);
        }
        let advice =
            advice.and_then(|(spot, caption)| labels.note(pen, Topic::Advice, spot, &caption));
        tags::draw(pen, &mut labels, &moment, Some(selected), studied, self.shown_forecast());
        for arrow in &arrows {
            arrow.label(pen, &mut labels);
        }
        // Tags do not make way for the hovered path, or they would dance with the pointer.
        self.draw_hovered(pen);
        if let Some(at) = pointer
            && let Some(caption) = self.caption_at(pen, at)
        {
            labels.note(pen, Topic::Pointer, (at, 12.0), &caption);
        }
        labels.finish(pen);
        moment.draw_numbers(pen);
        advice
    }

    /// Has labels avoid the selected ship's path, and the fan of water where she may be ordered to
    /// sail in the next two turns.
    fn keep_her_way_clear(&self, pen: &Pen<'_>, labels: &mut Labels, paths: &[&Tracks]) {
        let selected = self.planner.selected();
        let class = &pen.scenario.ship(selected).class;
        let mut sailed = Vec::new();
        for pose in paths.iter().flat_map(|tracks| tracks.path(selected).step_by(6)) {
            for along in [-0.4, 0.0, 0.4] {
                sailed.push(pen.at(pose.position + pose.forward * along * class.length));
            }
        }
        labels.layout.avoid(sailed, 60.0);

        let pose = self.render_state().pose(selected);
        let step = class.speed * Tick::LAST.seconds() / 6.0;
        let mut ahead = Vec::new();
        for tens_of_degrees in -5..=5_i8 {
            let way = pose.heading().turned(f32::from(tens_of_degrees) * 10.0).direction();
            for steps in 1..=9_u8 {
                ahead.push(pen.at(pose.position + way * step * f32::from(steps)));
            }
        }
        labels.layout.avoid(ahead, 25.0);
    }

    /// Draws the marks that ships are bound for, and the points that they aim at.
    fn draw_orders(&self, pen: &Pen<'_>, labels: &mut Labels, pointer: Option<Pos2>) {
        let Some(end) = self.shown_forecast().map(|forecast| forecast.end()) else { return };
        let is_known = |&id: &ShipId| self.planner.is_ours(id) || self.planner.is_guessed(id);
        for id in self.render_state().ships().filter(is_known) {
            let state = end.ship(id);
            let is_selected = id == self.planner.selected();
            // The helm ring shows her heading, and other ships' headings wait until they are selected.
            let shows_heading = is_selected && self.ring().is_none();
            if let Some(course) = self.planner.course(id)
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
    fn draw_last_orders(&self, pen: &Pen<'_>, id: ShipId) {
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
    fn draw_surprise(&self, pen: &Pen<'_>, studied: Option<ShipId>) {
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

    /// Draws everything as a ghost, at the instant that is being scrubbed to.
    fn draw_instant(&self, pen: &Pen<'_>) {
        let (Some(forecast), Some(seconds)) = (self.forecast(), self.scrub) else { return };
        let moment = self.render_state();
        let turn = Tick::LAST.seconds();
        let (start, playing) = match forecast.turns() {
            [first, second] if seconds > turn => (&first.end, Playing::of(second, seconds - turn)),
            _ => (moment.start, Playing::of(forecast.first(), seconds.min(turn))),
        };
        let instant = RenderState { start, playing: Some(playing), before: None, ..moment };
        instant.draw_figures(&pen.faded(pen.doubts.overall().choose(0.8, 0.6)));
        for id in instant.ships().filter(|&id| pen.doubts.is_sealed(id.into())) {
            let at = pen.at(instant.pose(id).position);
            pen.shadowed_text(at, Align2::CENTER_CENTER, "?", theme::sans(20.0), Color32::WHITE);
        }
    }

    /// What the pointer is over, or what a click there would do.
    fn caption_at(&self, pen: &Pen<'_>, at: Pos2) -> Option<Caption> {
        if self.is_aiming() {
            return None;
        }
        // A pointer that has been left on the mark does not need telling for ever.
        let is_fresh =
            pen.painter.ctx().input(|input| input.pointer.time_since_last_movement() < 3.0);
        if is_fresh
            && !matches!(self.mode, Mode::Drag(_))
            && let Some(index) = self.stop_at(at)
        {
            let is_mark = index + 1 == self.planner.stops().len();
            let click = if is_mark { "click for a route round land" } else { "click to remove" };
            return Some(Caption::plain(&format!("Drag to move, {click}"), theme::PAPER));
        }
        let outcome = self.outcome_at(at);
        let Some(body) = self.words_for_body_at(pen, at) else { return outcome };
        Some(match outcome {
            Some(outcome) => outcome.next_line().say(body, theme::PAPER),
            None => Caption::plain(body, theme::PAPER),
        })
    }

    /// Says what a pickup or a charge under the pointer does.
    fn words_for_body_at(&self, pen: &Pen<'_>, at: Pos2) -> Option<&'static str> {
        let moment = self.render_state();
        for id in moment.bodies() {
            if pen.at(moment.pose(id).position).distance(at) >= 14.0 {
                continue;
            }
            let body = pen.scenario.body(id);
            match body.pickup {
                Some(Pickup::Repair) => return Some("Timber: it repairs a ship"),
                Some(Pickup::Reload) => return Some("Cartridges: they quicken her reloads"),
                None if body.charge.is_some() => {
                    return Some("Powder: a ship or a shot sets it off");
                }
                None => {}
            }
        }
        None
    }

    fn cursor_icon(&self, at: Pos2) -> CursorIcon {
        let is_on_ring = self.ring().is_some_and(|ring| ring.spoke_at(at).is_some());
        if let Mode::Drag(drag) = self.mode {
            let is_placing = matches!(drag, Drag::Stop { .. });
            if is_placing { CursorIcon::Crosshair } else { CursorIcon::Grabbing }
        } else if self.is_on_helm(at) || self.stop_at(at).is_some() {
            CursorIcon::Grab
        } else if self.ship_at(at).is_some() || self.is_on_advice(at) || is_on_ring {
            CursorIcon::PointingHand
        } else {
            CursorIcon::Crosshair
        }
    }
}
