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
    ring: Latest<(RingQuestion, Orders, Detail), Ring>,
    /// Whether the ring's answer is for the plan as it stands.
    ring_is_current: bool,
    likely: Latest<ShipId, Likely>,
    /// The ship that is to take the advised course, as soon as that is known.
    advising: Option<ShipId>,
    /// Whether the player has steered by the ring, or taken a likely course as a guess.
    pub consulted: bool,
    /// A ship, her course, and the search that was begun while she had it.
    routing: Option<(ShipId, Option<Course>, Job<Option<Route>>)>,
    /// It stands until the orders change from these.
    notice: Option<(Notice, Orders)>,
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
        let ((question, ..), ring) = self.ring.answer().filter(|_| !self.ring_is_off)?;
        (question.ship == planner.selected() && !ring.is_flat()).then_some(ring)
    }

    /// Where the selected ship is likely to go, if she is an enemy.
    pub fn likely(&self, planner: &Planner) -> Option<&Likely> {
        self.likely
            .answer()
            .filter(|(ship, _)| *ship == planner.selected())
            .map(|(_, likely)| likely)
    }

    /// The ring's best, unless her present order does as well.
    pub fn better_spoke(&self, planner: &Planner) -> Option<&Spoke> {
        let (ring, forecast) = (self.ring(planner)?, planner.preview.forecast()?);
        let now = forecast.exchange(planner.selected(), &planner.stage.scenario);
        let peril = planner.ordered_heading().map_or(0.0, |heading| ring.nearest(heading).peril());
        Some(ring.best(planner.pose().heading()))
            .filter(|best| best.worth() > now.worth_to_her_side() - peril + WORTH_A_TURN)
    }

    /// A better heading for the selected ship, or an enemy's likely course, as far as it is known.
    pub fn advised(&self, planner: &Planner) -> Option<Course> {
        let best = self.better_spoke(planner).map(|spoke| spoke.heading);
        best.map(Course::Steer).or(self.likely(planner).map(|likely| likely.course.clone()))
    }

    /// Gives the selected ship the advised course, as soon as that is known in full.
    pub fn take_advice(&mut self, planner: &Planner) {
        (self.advising, self.ring_is_off) = (Some(planner.selected()), false);
    }

    /// Whether an order has been asked for and is still being worked out.
    pub fn owes_an_order(&self) -> bool {
        self.advising.is_some()
    }

    /// Looks for a way round land to the selected ship's mark.
    pub fn find_route(&mut self, planner: &Planner) {
        let Some(point) = planner.stops().pop() else { return self.tell(Notice::NoMark, planner) };
        let ship = planner.selected();
        let search = planner.outlook().ask(move |outlook| outlook.route(ship, point));
        self.routing = Some((ship, planner.course(ship).cloned(), search));
    }

    pub fn tell(&mut self, notice: Notice, planner: &Planner) {
        self.notice = Some((notice, planner.assumed()));
    }

    /// The one thing that the player most needs telling.
    pub fn notice(&self, planner: &Planner) -> Option<Notice> {
        let seeking = self.routing.as_ref().map(|_| Notice::SeekingRoute);
        seeking
            .or(self.notice.as_ref().map(|(notice, _)| notice.clone()))
            .or(planner.futile_order())
    }

    /// The plan's own preview comes first in the slice, and that of the `hovered` course gets what
    /// is left. All else is done on other threads.
    pub fn work(&mut self, planner: &mut Planner, hovered: Option<Course>, slice: Slice) {
        self.take_route(planner);
        self.consult(planner);
        self.notice.take_if(|(_, orders)| *orders != planner.assumed());
        self.hover.iter_mut().for_each(|hover| planner.preview.take_over_from(hover));
        planner.preview.work(slice);
        let hovered = hovered.map(|course| planner.with_course(planner.assumed(), &course));
        self.hover = hovered.filter(|orders| *orders != planner.assumed()).map(|orders| {
            let mut hover = self.hover.take().unwrap_or_else(|| planner.preview.twin());
            hover.request(orders);
            if planner.preview.is_complete() && !slice.is_spent() {
                hover.work(slice);
            }
            hover
        });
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
        self.advising.take_if(|asked| *asked != ship);
        if planner.is_ours(ship) && !self.ring_is_off && !planner.preview.is_crowded() {
            self.ask_ring(planner);
        } else {
            (self.ring, self.ring_is_current) = (Latest::default(), false);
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
        if self.advising.take_if(|_| is_known).is_some() {
            match self.advised(planner) {
                Some(course) => planner.order(&course),
                None if self.ring(planner).is_some() => {}
                None => self.tell(Notice::NoBestHeading, planner),
            }
            planner.settle();
            self.consulted = true;
        }
    }

    /// Each stage is asked for as soon as the one before is known.
    fn ask_ring(&mut self, planner: &Planner) {
        let company = planner.commanded().skip(1).collect();
        let question = RingQuestion { ship: planner.selected(), company };
        // The ring sets their courses itself, so giving them another does not outdate it.
        let orders = planner.with_course(planner.assumed(), &Course::Hold);
        self.ring.collect();
        let known = self.ring.answer().filter(|((q, o, _), _)| (q, o) == (&question, &orders));
        let detail = known.map_or(Detail::Coarse, |(_, ring)| ring.detail.finer());
        let spokes = known.map(|(_, ring)| ring.spokes.clone()).unwrap_or_default();
        self.ring_is_current = known.is_some_and(|(_, ring)| ring.detail == Detail::WithReplies);
        self.ring.ask((question.clone(), orders, detail), || {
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
        self.routing.take_if(|(ship, course, _)| planner.course(*ship) != course.as_ref());
        if let Some((ship, _, search)) = self.routing.take_if(|(.., search)| search.is_done()) {
            let route = search.result();
            route
                .iter()
                .for_each(|route| planner.change(|draft| draft.set_course(ship, route.course())));
            planner.settle();
            self.tell(Notice::Route(route), planner);
        }
    }
}

impl Planner {
    /// The selected ship's. She has none while she lies at her mark or at anchor.
    pub fn ordered_heading(&self) -> Option<Heading> {
        let (pose, selected) = (self.pose(), self.selected());
        let is_anchored = self.seen.ship(selected).condition.cable.is_some();
        match (self.course(selected), self.stops().first()) {
            _ if is_anchored && self.has(&Order::Anchor(true)) => None,
            (Some(Course::Steer(heading)), _) => Some(*heading),
            (_, Some(&stop)) => {
                let length = self.stage.scenario.ship(selected).class.length;
                (stop.distance(pose.position) > length / 2.0)
                    .then(|| Heading::along(stop - pose.position))
            }
            _ => Some(pose.heading()),
        }
    }
}
