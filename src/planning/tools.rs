//! The planning tools: what a click would do, the helm ring, an enemy's likely course, and routes.

use super::notice::Notice;
use super::planner::Planner;
use crate::ai::likely_course;
use crate::geometry::{Heading, Pose};
use crate::predict::{Detail, Job, Latest, Preview, Ring, RingQuestion, Route, Slice, Spoke};
use crate::scenario::ShipId;
use crate::sim::{Course, Order, Orders, TurnLog};

/// The share of a hull by which a heading must beat her present order to be advised.
const WORTH_A_TURN: f32 = 0.01;

#[derive(Default)]
pub struct Tools {
    /// What a click where the pointer is would do.
    pub hover: Option<Preview>,
    /// Enemies that left the last forecast, and where it had put them.
    pub surprises: Vec<(ShipId, Pose)>,
    pub ring_is_off: bool,
    ring: Latest<RingRequest, Ring>,
    /// Whether the ring's answer is for the plan as it stands.
    ring_is_current: bool,
    likely: Latest<ShipId, Likely>,
    /// The ship that is to take the advised course, as soon as that is known.
    advising: Option<ShipId>,
    /// Whether the player has steered by the ring, or taken a likely course as a guess.
    pub has_followed_advice: bool,
    routing: Option<RouteSearch>,
    /// A notice stands until the orders change from these.
    notice: Option<(Notice, Orders)>,
}

/// All that a ring depends on.
#[derive(PartialEq)]
struct RingRequest {
    question: RingQuestion,
    orders: Orders,
    detail: Detail,
}

struct RouteSearch {
    ship: ShipId,
    /// She had this course when the search began.
    course: Option<Course>,
    job: Job<Option<Route>>,
}

/// Where an enemy is likely to go.
pub struct Likely {
    pub course: Course,
    pub turns: Vec<TurnLog>,
}

impl Tools {
    /// The same tools switched on, with nothing worked out.
    pub fn renewed(&self) -> Self {
        Self { ring_is_off: self.ring_is_off, ..Self::default() }
    }

    /// The selected ship's ring, if her heading makes a difference. It may be a moment out of date.
    pub fn ring(&self, planner: &Planner) -> Option<&Ring> {
        let (request, ring) = self.ring.answer()?;
        let is_shown =
            !self.ring_is_off && request.question.ship == planner.selected() && !ring.is_flat();
        is_shown.then_some(ring)
    }

    /// Where the selected ship is likely to go, if she is an enemy.
    pub fn likely(&self, planner: &Planner) -> Option<&Likely> {
        self.likely
            .answer()
            .filter(|(ship, _)| *ship == planner.selected())
            .map(|(_, likely)| likely)
    }

    /// The ring's best heading, unless her present order does as well.
    pub fn better_spoke(&self, planner: &Planner) -> Option<&Spoke> {
        let ring = self.ring(planner)?;
        let forecast = planner.preview.forecast()?;
        let now = forecast.exchange(planner.selected(), &planner.stage.scenario);
        let peril = planner.ordered_heading().map_or(0.0, |heading| ring.nearest(heading).peril());
        let best = ring.best(planner.pose().heading());
        (best.worth() > now.worth_to_her_side() - peril + WORTH_A_TURN).then_some(best)
    }

    /// A better heading for the selected ship, or an enemy's likely course, as far as it is known.
    pub fn advised(&self, planner: &Planner) -> Option<Course> {
        let best = self.better_spoke(planner).map(|spoke| spoke.heading);
        best.map(Course::Steer).or(self.likely(planner).map(|likely| likely.course.clone()))
    }

    /// Gives the selected ship the advised course, as soon as that is known in full.
    pub fn take_advice(&mut self, planner: &Planner) {
        self.advising = Some(planner.selected());
        self.ring_is_off = false;
    }

    /// Whether an order has been asked for and is still being worked out.
    pub fn owes_an_order(&self) -> bool {
        self.advising.is_some()
    }

    /// Looks for a way round land to the selected ship's mark.
    pub fn find_route(&mut self, planner: &Planner) {
        let Some(point) = planner.stops().pop() else {
            self.tell(Notice::NoMark, planner);
            return;
        };
        let ship = planner.selected();
        let job = planner.outlook().ask(move |outlook| outlook.route(ship, point));
        self.routing = Some(RouteSearch { ship, course: planner.course(ship).cloned(), job });
    }

    pub fn tell(&mut self, notice: Notice, planner: &Planner) {
        self.notice = Some((notice, planner.assumed()));
    }

    /// The one thing that the player most needs telling.
    pub fn notice(&self, planner: &Planner) -> Option<Notice> {
        if self.routing.is_some() {
            Some(Notice::SeekingRoute)
        } else if let Some((notice, _)) = &self.notice {
            Some(notice.clone())
        } else {
            planner.futile_order()
        }
    }

    /// The plan's own preview comes first in the slice, and that of the `hovered` course gets what
    /// is left. All else is done on other threads.
    pub fn work(&mut self, planner: &mut Planner, hovered: Option<Course>, slice: Slice) {
        self.take_route(planner);
        self.consult(planner);
        let assumed = planner.assumed();
        if self.notice.as_ref().is_some_and(|(_, orders)| *orders != assumed) {
            self.notice = None;
        }
        if let Some(hover) = &mut self.hover {
            planner.preview.take_over_from(hover);
        }
        planner.preview.work(slice);
        let hovered = hovered.map(|course| planner.with_course(assumed.clone(), &course));
        let Some(orders) = hovered.filter(|orders| *orders != assumed) else {
            self.hover = None;
            return;
        };
        let hover = self.hover.get_or_insert_with(|| planner.preview.twin());
        hover.request(orders);
        if planner.preview.is_complete() && !slice.is_spent() {
            hover.work(slice);
        }
    }

    /// Whether there is work for the next frame.
    pub fn is_busy(&self) -> bool {
        self.hover.as_ref().is_some_and(|hover| !hover.is_complete())
    }

    /// Whether another thread is working on something that will be shown.
    pub fn is_waiting(&self) -> bool {
        self.ring.is_stale() || self.likely.is_stale() || self.routing.is_some()
    }

    /// Keeps the advice for the selected ship coming, and acts on it if that was asked for.
    fn consult(&mut self, planner: &mut Planner) {
        let ship = planner.selected();
        if self.advising != Some(ship) {
            self.advising = None;
        }
        if planner.is_ours(ship) && !self.ring_is_off && !planner.preview.is_crowded() {
            self.ask_ring(planner);
        } else {
            self.ring = Latest::default();
            self.ring_is_current = false;
        }
        if planner.is_ours(ship) {
            self.likely = Latest::default();
        } else {
            self.ask_likely(planner);
        }
        let is_known = if planner.is_ours(ship) {
            (self.ring_is_current || !self.ring.is_stale()) && planner.preview.is_complete()
        } else {
            !self.likely.is_stale()
        };
        if is_known && self.advising.is_some() {
            self.advising = None;
            match self.advised(planner) {
                Some(course) => planner.give_course(&course),
                None if self.ring(planner).is_some() => {}
                None => self.tell(Notice::NoBestHeading, planner),
            }
            planner.settle();
            self.has_followed_advice = true;
        }
    }

    /// Each stage is asked for as soon as the one before is known.
    fn ask_ring(&mut self, planner: &Planner) {
        let company = planner.commanded().skip(1).collect();
        let question = RingQuestion { ship: planner.selected(), company };
        // The ring sets their courses itself, so giving them another does not outdate it.
        let orders = planner.with_course(planner.assumed(), &Course::Hold);
        self.ring.collect();
        let known = match self.ring.answer() {
            Some((asked, ring)) if asked.question == question && asked.orders == orders => {
                Some(ring)
            }
            _ => None,
        };
        let detail = known.map_or(Detail::Coarse, |ring| ring.detail.finer());
        let spokes = known.map(|ring| ring.spokes.clone()).unwrap_or_default();
        self.ring_is_current = known.is_some_and(|ring| ring.detail == Detail::WithReplies);
        self.ring.ask(RingRequest { question: question.clone(), orders, detail }, || {
            planner.outlook().ask(move |outlook| outlook.refine(&question, &spokes, detail))
        });
    }

    fn ask_likely(&mut self, planner: &Planner) {
        let ship = planner.selected();
        self.likely.collect();
        self.likely.ask(ship, || {
            planner.outlook().ask(move |outlook| {
                let course = likely_course(outlook, ship);
                Likely { turns: outlook.turns_with(ship, course.clone()), course }
            })
        });
    }

    /// Another course for the ship cancels the search.
    fn take_route(&mut self, planner: &mut Planner) {
        let Some(search) = self.routing.take() else { return };
        if planner.course(search.ship) != search.course.as_ref() {
            return;
        }
        if !search.job.is_done() {
            self.routing = Some(search);
            return;
        }
        let route = search.job.result();
        if let Some(route) = &route {
            planner.change(|draft| draft.set_course(search.ship, route.course()));
        }
        planner.settle();
        self.tell(Notice::Route(route), planner);
    }
}

impl Planner {
    /// The heading that the selected ship is to steer. She has none while she lies at her mark or at anchor.
    pub fn ordered_heading(&self) -> Option<Heading> {
        if self.is_at_anchor() && self.has(&Order::Anchor(true)) {
            return None;
        }
        if let Some(Course::Steer(heading)) = self.course(self.selected()) {
            return Some(*heading);
        }
        let pose = self.pose();
        let Some(&stop) = self.stops().first() else { return Some(pose.heading()) };
        let length = self.stage.scenario.ship(self.selected()).class.length;
        let is_there = stop.distance(pose.position) <= length / 2.0;
        if is_there { None } else { Some(Heading::along(stop - pose.position)) }
    }
}
