//! The planning tools: what a click would do, reach, danger and routes.

use super::planner::Planner;
use crate::geometry::{Pose, Vec2};
use crate::predict::{Danger, Job, Latest, Preview, Route, Slice};
use crate::scenario::ShipId;
use crate::sim::{Course, Orders};

#[derive(Default)]
pub struct Tools {
    /// Each of these two is there while it is switched on.
    pub reach: Option<Latest<(ShipId, Orders), Vec<Vec2>>>,
    pub danger: Option<Latest<Orders, Danger>>,
    /// What a click where the pointer is would do.
    pub hover: Option<Preview>,
    /// A ship, her course, and the route that was asked for while she had it.
    routing: Option<(ShipId, Option<Course>, Routing)>,
    /// Enemies that left the last forecast, and where it had put them.
    pub surprises: Vec<(ShipId, Pose)>,
}

pub enum Routing {
    NoMark,
    Seeking(Job<Option<Route>>),
    /// `None` if no route arrives.
    Found(Option<Route>),
}

impl Tools {
    /// The same tools switched on, with nothing worked out.
    pub fn renewed(&self) -> Self {
        Self {
            reach: self.reach.as_ref().map(|_| Latest::default()),
            danger: self.danger.as_ref().map(|_| Latest::default()),
            ..Self::default()
        }
    }

    pub fn toggle_reach(&mut self) {
        self.reach = self.reach.is_none().then(Latest::default);
    }

    pub fn toggle_danger(&mut self) {
        self.danger = self.danger.is_none().then(Latest::default);
    }

    /// Looks for a way round land to the selected ship's mark.
    pub fn find_route(&mut self, planner: &Planner) {
        let ship = planner.selected();
        let seek = |point| {
            Routing::Seeking(planner.outlook().ask(move |outlook| outlook.route(ship, point)))
        };
        self.routing = Some((
            ship,
            planner.course(ship).cloned(),
            planner.stops().pop().map_or(Routing::NoMark, seek),
        ));
    }

    pub fn routing(&self) -> Option<&Routing> {
        self.routing.as_ref().map(|(.., routing)| routing)
    }

    /// The plan's own preview comes first in the slice, and the hover gets what is left.
    pub fn work(&mut self, planner: &mut Planner, hovered: Option<Vec2>, slice: Slice) {
        planner.preview.work(slice);
        self.take_route(planner);
        let (ship, team) = (planner.selected(), planner.team);
        if let Some(reach) = &mut self.reach {
            reach.ask((ship, planner.assumed()), || {
                planner.outlook().ask(move |outlook| outlook.reach(ship))
            });
        }
        if let Some(danger) = &mut self.danger {
            danger.ask(planner.assumed(), || {
                planner.outlook().ask(move |outlook| outlook.danger(team))
            });
        }
        self.hover = hovered.map(|point| {
            let mut hover = self.hover.take().unwrap_or_else(|| planner.preview.twin());
            hover.request(planner.with_course(planner.assumed(), &Course::sail_to(point)));
            if planner.preview.is_complete() && !slice.is_spent() {
                hover.work(slice);
            }
            hover
        });
    }

    pub fn is_busy(&self) -> bool {
        self.reach.as_ref().is_some_and(Latest::is_stale)
            || self.danger.as_ref().is_some_and(Latest::is_stale)
            || self.hover.as_ref().is_some_and(|hover| !hover.is_complete())
            || matches!(self.routing(), Some(Routing::Seeking(_)))
    }

    /// Another course for the ship cancels the search.
    fn take_route(&mut self, planner: &mut Planner) {
        self.routing = match self
            .routing
            .take()
            .filter(|(ship, course, _)| planner.course(*ship) == course.as_ref())
        {
            Some((ship, _, Routing::Seeking(job))) if job.is_done() => {
                let route = job.result();
                route.iter().for_each(|route| {
                    planner.change(|draft| draft.set_course(ship, route.course()))
                });
                planner.settle();
                Some((ship, planner.course(ship).cloned(), Routing::Found(route)))
            }
            unchanged => unchanged,
        };
    }
}
