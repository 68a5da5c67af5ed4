//! The planning tools: hover, reach, danger, routes, and where the enemy left the forecast.

use super::Battle;
use crate::app::draw::{Pen, path, ship};
use crate::app::{theme, widgets};
use crate::geometry::{Pose, Vec2, outline};
use crate::predict::{Danger, Job, Latest, Route, Slice};
use crate::report::words;
use crate::scenario::ShipId;
use crate::sim::{Course, Orders, Snapshot, Tick};
use egui::{Color32, Ui};

/// What the tools have worked out for this turn's plan.
#[derive(Default)]
pub struct Findings {
    reach: Latest<(ShipId, Orders), Vec<Vec2>>,
    danger: Latest<Orders, Danger>,
    /// A ship, the course that she had when it was asked for, and her route.
    routing: Option<(ShipId, Option<Course>, Job<Option<Route>>)>,
    /// What became of the last route.
    pub route_note: Option<String>,
    hovering: bool,
    /// Enemies that left the last forecast, and where it had put them.
    pub surprises: Vec<(ShipId, Pose)>,
}

/// Which tools are switched on. They stay so from turn to turn.
#[derive(Clone, Copy, Default)]
pub struct Switches {
    pub reach: bool,
    pub danger: bool,
}

impl Battle {
    /// The plan's own preview comes first in the slice, and the hover gets what is left.
    pub(super) fn run_tools(&mut self, ui: &Ui, slice: Slice) {
        self.findings.hovering = false;
        if !self.is_planning() {
            return;
        }
        self.plan.preview.work(slice);
        self.take_route();
        let (game, plan, found) = (self.session.game(), &self.plan, &mut self.findings);
        if self.switches.reach {
            found.reach.ask((self.selected, plan.assumed(game)), || {
                let (outlook, ship) = (plan.outlook(game), self.selected);
                outlook.ask(move |outlook| outlook.reach(ship))
            });
        }
        if self.switches.danger {
            found.danger.ask(plan.assumed(game), || {
                let (outlook, team) = (plan.outlook(game), plan.team);
                outlook.ask(move |outlook| outlook.danger(team))
            });
        }
        let pointer = self.pointer(ui).filter(|_| ui.input(|input| input.modifiers.is_none()));
        if let Some(point) = pointer
            .and_then(|at| self.open_water_at(at))
            .filter(|_| self.drag.is_none() && self.scrub.is_none())
        {
            let mut orders = self.plan.assumed(self.game());
            self.give(&Course::sail_to(point), &mut orders);
            self.plan.hover.request(orders);
            if self.plan.preview.is_complete() && !slice.is_spent() {
                self.plan.hover.work(slice);
            }
            self.findings.hovering = true;
        }
    }

    pub(super) fn tools_are_busy(&self) -> bool {
        let found = &self.findings;
        let asking = (self.switches.reach && found.reach.is_stale())
            || (self.switches.danger && found.danger.is_stale());
        let previewing =
            !self.plan.preview.is_complete() || (found.hovering && !self.plan.hover.is_complete());
        self.is_planning() && (asking || previewing || found.routing.is_some())
    }

    pub(super) fn find_route(&mut self, mark: Option<Vec2>) {
        let Some(point) = mark else {
            return self.findings.route_note = Some("First click where she is to go.".to_owned());
        };
        let (outlook, ship) = (self.plan.outlook(self.game()), self.selected);
        let course = self.plan.course(self.game(), ship).cloned();
        self.findings.routing =
            Some((ship, course, outlook.ask(move |outlook| outlook.route(ship, point))));
        self.findings.route_note = Some("Finding a route...".to_owned());
    }

    /// The enemies that ended the turn some way from where the plan's preview had them.
    pub(super) fn surprises(&self, end: &Snapshot) -> Vec<(ShipId, Pose)> {
        let Some((tracks, _)) = self.plan.preview.whole().filter(|_| !self.session.is_hot_seat())
        else {
            return Vec::new();
        };
        let enemies = self
            .game()
            .scenario()
            .ship_ids()
            .filter(|&id| !self.plan.is_ours(self.game(), id) && end.ship(id).is_fighting());
        let foreseen = enemies.map(|id| (id, tracks.pose(id, Tick::LAST)));
        foreseen
            .filter(|&(id, pose)| pose.position.distance(end.ship(id).motion.position) > 10.0)
            .collect()
    }

    pub(super) fn draw_findings(&self, pen: &Pen<'_>) {
        let faint = Color32::from_white_alpha(110);
        for &(id, pose) in &self.findings.surprises {
            let hull = pen.scenario.ship(id).class.hull();
            pen.dashes(hull.iter().chain(hull.first()).map(|&at| pose.to_map(at)), (1.0, faint));
            pen.dashes([pose.position, self.ship_view(id).pose.position], (1.0, faint));
        }
        if let Some(((id, _), ends)) = self.findings.reach.answer().filter(|_| self.switches.reach)
        {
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
        if let Some((tracks, events)) = self.plan.hover.whole().filter(|_| self.findings.hovering) {
            let later = self.plan.hover.later();
            for id in self.commanded() {
                later.iter().for_each(|log| path::faint(pen, &log.tracks, id, faint));
                path::faint(pen, tracks, id, faint);
                ship::ghost(pen, id, tracks.pose(id, Tick::LAST), faint);
            }
            path::collisions(
                pen,
                events.iter().chain(later.iter().flat_map(|log| &log.events)),
                self.selected,
            );
        }
    }

    pub(super) fn show_findings(&self, ui: &mut Ui) {
        let found = &self.findings;
        if let Some((_, danger)) =
            found.danger.answer().filter(|_| self.switches.danger && self.is_planning())
        {
            let colour = if found.danger.is_stale() { theme::FADED_INK } else { theme::INK };
            widgets::prose(
                ui,
                &words::danger(danger, self.game().scenario()),
                theme::sans(12.0),
                colour,
                4,
            );
        }
        if let Some(note) = found.route_note.as_ref().filter(|_| self.is_planning()) {
            ui.small(note);
        }
    }

    /// A route that comes after the player has given her another order is dropped.
    fn take_route(&mut self) {
        let Some((ship, course, job)) = self.findings.routing.take_if(|(.., job)| job.is_done())
        else {
            return;
        };
        let still_wanted = self.plan.course(self.game(), ship) == course.as_ref();
        let route = job.result();
        if let Some(route) = route.as_ref().filter(|_| still_wanted) {
            self.plan.change(self.session.game(), |orders| orders.set_course(ship, route.course()));
        }
        self.findings.route_note = still_wanted.then(|| words::route(route.as_ref()));
    }
}
