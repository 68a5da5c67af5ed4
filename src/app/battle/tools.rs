//! The planning tools: hover, reach, danger, routes, and where the enemy left the forecast.

use super::Battle;
use crate::app::draw::{Pen, path, ship};
use crate::app::hud::{self, struck};
use crate::app::theme;
use crate::content::ShipId;
use crate::geometry::{Pose, Vec2, outline};
use crate::predict::{Danger, Job, Latest, Route, Slice};
use crate::report::words;
use crate::sim::{Course, Orders, Snapshot, Tick};
use egui::{Align2, Color32, Key, RichText, Ui};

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
        self.switches.reach ^= struck(ui, Key::V);
        self.switches.danger ^= struck(ui, Key::T);
        self.findings.hovering = false;
        if !self.is_planning() {
            return;
        }
        self.plan.preview.work(slice);
        self.take_route();
        let (game, plan, found) = (self.session.game(), &self.plan, &mut self.findings);
        if self.switches.reach {
            let outlook = plan.outlook(game);
            found
                .reach
                .ask((self.selected, outlook.orders.clone()), move |(ship, _)| outlook.reach(ship));
        }
        if self.switches.danger {
            let (outlook, team) = (plan.outlook(game), plan.team);
            found.danger.ask(outlook.orders.clone(), move |_| outlook.danger(team));
        }
        let pointer =
            ui.input(|input| input.pointer.latest_pos().filter(|_| input.modifiers.is_none()));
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

    pub(super) fn find_route(&mut self, point: Vec2) {
        let (outlook, ship) = (self.plan.outlook(self.game()), self.selected);
        let course = self.plan.course(self.game(), ship).cloned();
        self.findings.routing =
            Some((ship, course, Job::start(move || outlook.route(ship, point))));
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
            .filter(|&(id, pose)| pose.position.distance(end.ship(id).motion.position) > 6.0)
            .collect()
    }

    pub(super) fn draw_findings(&self, pen: &Pen<'_>) {
        let faint = Color32::from_white_alpha(110);
        for &(id, pose) in &self.findings.surprises {
            let hull = pen.scenario.ship(id).class.hull();
            pen.dashes(hull.iter().chain(hull.first()).map(|&at| pose.to_map(at)), (1.0, faint));
            pen.dashes([pose.position, self.look(id).pose.position], (1.0, faint));
            pen.shadowed_text(
                pen.at(pose.position),
                Align2::CENTER_CENTER,
                "expected",
                theme::sans(10.0),
                faint,
            );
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

    pub(super) fn show_tools(&mut self, ui: &mut Ui) {
        if let Some((_, danger)) =
            self.findings.danger.answer().filter(|_| self.switches.danger && self.is_planning())
        {
            let colour =
                if self.findings.danger.is_stale() { theme::FADED_INK } else { theme::INK };
            ui.label(
                RichText::new(crate::content::printable(&words::danger(
                    danger,
                    self.game().scenario(),
                )))
                .small()
                .color(colour),
            );
        }
        if let Some(note) = &self.findings.route_note {
            ui.small(note);
        }
        ui.columns_const(|[first, second]| {
            self.switches.reach ^= hud::toggle(
                first,
                "Reach (V)",
                self.switches.reach,
                "Where the selected ship, ours or theirs, can get to this turn.",
            );
            self.switches.danger ^= hud::toggle(
                second,
                "Danger (T)",
                self.switches.danger,
                "Try this plan against a spread of the enemy's possible orders.",
            );
        });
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
