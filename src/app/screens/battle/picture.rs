//! What the battle screen draws on the chart, from the quietest layer to the loudest.

use super::mode::{Drag, Mode};
use super::view::BattleView;
use crate::app::draw::labels::{Caption, Labels, Topic};
use crate::app::draw::path::{self, Weight};
use crate::app::draw::{Pen, Playing, RenderState, inspector, marks, ship, tags};
use crate::app::keys::Keys;
use crate::app::theme;
use crate::geometry::Vec2;
use crate::map::Pickup;
use crate::report::logbook;
use crate::scenario::ShipId;
use crate::sim::{Course, Fire, Tick, Tracks};
use egui::{Align2, Color32, CursorIcon, Pos2, Rect, Ui};

/// What the picture needs besides the battle.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub keys: &'a Keys,
    /// A place that a lesson points at.
    pub beacon: Option<Vec2>,
    /// A part of the chart that something lies over.
    pub covered: Rect,
    pub inspecting: bool,
}

impl BattleView<'_> {
    /// Gives the place of any advice that a click takes.
    pub fn draw(&self, ui: &Ui, picture: Picture<'_>) -> Option<Rect> {
        let side = Some(self.planner.team)
            .filter(|_| self.session.is_planning() || !self.session.is_hot_seat());
        let (pointer, moment) = (self.pointer(ui), self.render_state());
        let pen = Pen::new(ui, self.camera, &moment).siding_with(side);
        moment.draw_waters(&pen);
        let advice = if self.is_planning() {
            self.draw_plan(&pen, picture, pointer)
        } else {
            self.draw_turn(&pen, picture.covered);
            None
        };
        if picture.inspecting {
            let tracks = moment.playing.map(|now| now.tracks).or(self.paths().first().copied());
            let pointed = pointer.map(|at| (at, self.camera.to_map(at)));
            inspector::draw(ui, &pen, &moment, tracks, pointed, self.planner.selected());
        }
        if let Some(at) = pointer.filter(|_| self.cursor.is_some() || self.is_aiming()) {
            marks::sight(&pen, at, Color32::WHITE);
        } else if let Some(at) = pointer {
            ui.ctx().set_cursor_icon(self.cursor_icon(at));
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
                self.session.snapshot().owner(id, self.scenario()),
            ))
        }
    }

    /// The forecast's turns, or as much of the first as is known, if they may be shown.
    fn paths(&self) -> Vec<&Tracks> {
        let preview = &self.planner.preview;
        match preview.forecast() {
            _ if !self.session.shows_plan() || matches!(self.mode, Mode::Review(_)) => Vec::new(),
            Some(forecast) => forecast.turns().iter().map(|log| &log.tracks).collect(),
            None => preview.growing().into_iter().collect(),
        }
    }

    fn draw_turn(&self, pen: &Pen<'_>, covered: Rect) {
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
        moment.draw_tags(
            pen,
            self.session.shows_plan().then_some(self.planner.selected()),
            covered,
        );
    }

    fn draw_plan(
        &self,
        pen: &Pen<'_>,
        picture: Picture<'_>,
        pointer: Option<Pos2>,
    ) -> Option<Rect> {
        let (moment, selected, paths) =
            (self.render_state(), self.planner.selected(), self.paths());
        let (mut labels, studied) = (
            Labels::new(pen, &moment),
            pointer.and_then(|at| self.ship_at(at)).filter(|_| !self.is_aiming()),
        );
        labels.layout.keep_out(picture.covered);
        let notice = self.notice(pen).inspect(|(_, rect)| labels.layout.keep_out(*rect));

        self.draw_arcs(pen, studied);
        self.draw_blasts(pen, &mut labels);
        self.draw_ring(pen, &mut labels, pointer);
        self.draw_surprise(pen, studied);
        self.draw_last_orders(pen, studied.unwrap_or(selected));
        for id in pen.scenario.ship_ids().filter(|&id| id != selected) {
            path::draw(pen, paths.iter().copied(), id, Weight::Light, self.colour(id));
        }
        self.planner
            .commanded()
            .for_each(|id| ship::selection(pen, moment.ship_view(id), self.colour(selected)));
        moment.draw_things(pen);
        self.draw_new_shells(pen, &mut labels);
        self.draw_victims(pen);
        self.draw_orders(pen, &mut labels, pointer);
        let arrows = self.draw_gunfire(pen, &mut labels, studied);
        self.draw_likely_course(pen);
        path::draw(pen, paths.iter().copied(), selected, Weight::Bold, self.colour(selected));
        let sailed = paths.iter().flat_map(|tracks| tracks.path(selected).step_by(6));
        labels.layout.avoid(
            sailed.flat_map(|pose| {
                [-0.4, 0.0, 0.4].map(|along| {
                    pen.at(pose.position
                        + pose.forward * along * pen.scenario.ship(selected).class.length)
                })
            }),
            60.0,
        );
        labels.layout.avoid(self.water_ahead().map(|at| pen.at(at)), 25.0);
        if !ship::is_plain(pen, &pen.scenario.ship(selected).class) {
            ship::draw(pen, moment.ship_view(selected));
        }
        self.draw_new_kegs(pen, &mut labels);
        self.draw_swings(pen, &mut labels);
        let boardings = self.draw_boardings(pen);
        self.draw_instant(pen);
        let collision = self.draw_collisions(pen, &mut labels);
        let advice = self.draw_advice(pen, &mut labels, picture.keys);
        if let Some(at) = picture.beacon {
            marks::beacon(pen, at);
            labels.layout.keep_out(Rect::from_center_size(pen.at(at), egui::Vec2::splat(40.0)));
        }

        collision
            .iter()
            .for_each(|(spot, caption)| _ = labels.note(pen, Topic::Collision, *spot, caption));
        for (ship, spot, caption) in boardings {
            labels.note(pen, Topic::Boarding(ship), spot, &caption);
        }
        let advice =
            advice.and_then(|(spot, caption)| labels.note(pen, Topic::Advice, spot, &caption));
        tags::draw(pen, &mut labels, &moment, Some(selected), self.forecast());
        arrows.iter().for_each(|arrow| arrow.label(pen, &mut labels));
        // Tags do not make way for it, or they would dance with the pointer.
        self.draw_hovered(pen);
        if let Some((at, caption)) = pointer.and_then(|at| Some((at, self.caption_at(pen, at)?))) {
            labels.note(pen, Topic::Pointer, (at, 12.0), &caption);
        }
        notice.iter().for_each(|(caption, rect)| caption.paint(pen, *rect));
        labels.finish(pen);
        moment.draw_numbers(pen);
        advice
    }

    /// A fan of points where the selected ship may be ordered to sail in the next two turns.
    fn water_ahead(&self) -> impl Iterator<Item = Vec2> {
        let selected = self.planner.selected();
        let (pose, class) =
            (self.render_state().pose(selected), &self.scenario().ship(selected).class);
        let step = class.speed * Tick::LAST.seconds() / 6.0;
        let ways =
            (-5..=5_i8).map(move |way| pose.heading().turned(f32::from(way) * 10.0).direction());
        ways.flat_map(move |way| {
            (1..=9_u8).map(move |far| pose.position + way * step * f32::from(far))
        })
    }

    /// The marks that ships are bound for, and the points that they aim at.
    fn draw_orders(&self, pen: &Pen<'_>, labels: &mut Labels, pointer: Option<Pos2>) {
        let Some(end) = self.forecast().map(|forecast| forecast.end()) else { return };
        for id in pen
            .scenario
            .ship_ids()
            .filter(|&id| self.planner.is_ours(id) || self.planner.is_guessed(id))
        {
            let (state, is_selected) = (end.ship(id), id == self.planner.selected());
            // The helm ring shows her heading, and other ships' headings wait until they are selected.
            let shows_heading = is_selected && self.ring().is_none();
            if let Some(course) = self
                .planner
                .course(id)
                .filter(|course| shows_heading || !matches!(course, Course::Steer(_)))
            {
                let colour = self.colour(id).gamma_multiply(if is_selected { 1.0 } else { 0.6 });
                marks::course(
                    pen,
                    course,
                    (state.motion.position, state.helm.whole_course().as_ref()),
                    colour,
                );
            }
            if let Fire::At(point) = self.planner.fire(id) {
                marks::sight(pen, pen.at(point), self.colour(id));
            }
        }
        labels.layout.avoid(
            self.planner
                .stops()
                .into_iter()
                .chain(self.shows_helm().then(|| self.helm()))
                .map(|at| pen.at(at)),
            80.0,
        );
        if self.shows_helm() {
            let is_turning = matches!(self.mode, Mode::Drag(Drag::Heading { .. }));
            marks::helm(
                pen,
                self.helm(),
                is_turning || pointer.is_some_and(|at| self.is_on_helm(at)),
            );
        }
    }

    /// In a duel, the places in the orders that an enemy has played.
    fn draw_last_orders(&self, pen: &Pen<'_>, id: ShipId) {
        if !self.planner.sees_played_orders || self.planner.is_ours(id) {
            return;
        }
        let (ship, colour) =
            (self.session.snapshot().ship(id), self.colour(id).gamma_multiply(0.6));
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

    /// Where the last forecast had the enemy under the pointer, if she went elsewhere.
    fn draw_surprise(&self, pen: &Pen<'_>, studied: Option<ShipId>) {
        let faint = (1.2, Color32::from_white_alpha(170));
        for &(id, pose) in
            self.session.tools.surprises.iter().filter(|(id, _)| Some(*id) == studied)
        {
            let hull = pen.scenario.ship(id).class.hull();
            pen.dashes(hull.iter().chain(hull.first()).map(|&at| pose.to_map(at)), faint);
            pen.shadowed_text(
                pen.at(pose.position),
                Align2::CENTER_CENTER,
                "expected",
                theme::sans(11.0),
                faint.1,
            );
        }
    }

    /// Everything as a ghost, at the instant that is being scrubbed to.
    fn draw_instant(&self, pen: &Pen<'_>) {
        let Some((forecast, seconds)) = self.forecast().zip(self.scrub) else { return };
        let (moment, turn) = (self.render_state(), Tick::LAST.seconds());
        let (start, playing) = match forecast.turns() {
            [first, second] if seconds > turn => (&first.end, Playing::of(second, seconds - turn)),
            _ => (moment.start, Playing::of(forecast.first(), seconds.min(turn))),
        };
        RenderState { start, playing: Some(playing), before: None, ..moment }
            .draw_figures(&pen.faded(0.8));
    }

    /// What the player must be told, and its place at the top of the chart.
    fn notice(&self, pen: &Pen<'_>) -> Option<(Caption, Rect)> {
        let told = || {
            Some(Caption::on_paper(&logbook::notice(
                &self.session.tools.notice(self.planner)?,
                pen.scenario,
            )))
        };
        let caption = self.explanation().or_else(told)?;
        let rect = Align2::CENTER_TOP
            .align_size_within_rect(caption.size(pen), self.camera.viewport().shrink(6.0));
        Some((caption, rect))
    }

    /// What the pointer is over, or what a click there would do.
    fn caption_at(&self, pen: &Pen<'_>, at: Pos2) -> Option<Caption> {
        if self.is_aiming() {
            return None;
        }
        // A pointer that has been left on the mark does not need telling for ever.
        let is_fresh =
            pen.painter.ctx().input(|input| input.pointer.time_since_last_movement() < 3.0);
        if let Some(index) =
            self.stop_at(at).filter(|_| is_fresh && !matches!(self.mode, Mode::Drag(_)))
        {
            let is_mark = index + 1 == self.planner.stops().len();
            let click = if is_mark { "click for a route round land" } else { "click to remove" };
            return Some(Caption::plain(&format!("Drag to move, {click}"), theme::PAPER));
        }
        let moment = self.render_state();
        let mut under = moment
            .bodies()
            .into_iter()
            .filter(|&id| pen.at(moment.pose(id).position).distance(at) < 14.0);
        let what = under.find_map(|id| {
            match (pen.scenario.body(id).pickup, pen.scenario.body(id).charge) {
                (Some(Pickup::Repair), _) => Some("Timber: it repairs a ship"),
                (Some(Pickup::Reload), _) => Some("Cartridges: they quicken her reloads"),
                (None, charge) => charge.map(|_| "Powder: a ship or a shot sets it off"),
            }
        });
        match (self.outcome_at(at), what) {
            (Some(outcome), Some(what)) => Some(outcome.next_line().say(what, theme::PAPER)),
            (outcome, what) => outcome.or(what.map(|what| Caption::plain(what, theme::PAPER))),
        }
    }

    fn cursor_icon(&self, at: Pos2) -> CursorIcon {
        let is_on_ring = self.ring().is_some_and(|ring| ring.spoke_at(at).is_some());
        match self.mode {
            Mode::Drag(Drag::Heading { .. } | Drag::Held { .. } | Drag::Ring) => {
                CursorIcon::Grabbing
            }
            Mode::Drag(_) => CursorIcon::Crosshair,
            _ if self.is_on_helm(at) || self.stop_at(at).is_some() => CursorIcon::Grab,
            _ if self.ship_at(at).is_some() || self.is_on_advice(at) || is_on_ring => {
                CursorIcon::PointingHand
            }
            _ => CursorIcon::Crosshair,
        }
    }
}
