//! The planning tools: what a click would do, the helm ring, an enemy's likely course, routes, and
//! the course of a boarder. They also hold the last answer to the player, and any warning.

use super::approach::courses_to_board;
use super::comparing::ChangeTracker;
use super::notice::Notice;
use super::planner::Planner;
use crate::ai::likely_course;
use crate::geometry::Pose;
use crate::predict::{Detail, Job, Latest, Outlook, Preview, Ring, RingQuestion, Route, Slice};
use crate::scenario::ShipId;
use crate::sim::{Course, Order, Orders, TurnLog};
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub struct Tools {
    /// What a click where the pointer is would do.
    pub hover: Option<Preview>,
    /// Enemies that left the last forecast, and where it had put them.
    pub surprises: Vec<(ShipId, Pose)>,
    pub change_tracker: ChangeTracker,
    pub ring_is_off: bool,
    ring: Latest<RingRequest, Ring>,
    likely: Latest<ShipId, Likely>,
    /// Whether the player has steered by the ring.
    pub has_steered_by_ring: bool,
    /// The courses that go with a boarding that is being pointed at.
    approach: Latest<BoardingRequest, Orders>,
    routing: Option<RouteSearch>,
    /// Whether the player is waiting for a hint.
    pub is_seeking_hint: bool,
    /// What went wrong in the last turn. It stands until the orders change from these.
    setback: Option<(Notice, Orders)>,
    /// The answer to something that the player has asked for, which stands no longer than that.
    answer: Option<(Notice, Orders)>,
    answer_number: u64,
}

/// All that a ring depends on.
#[derive(PartialEq)]
struct RingRequest {
    question: RingQuestion,
    orders: Orders,
    detail: Detail,
}

/// All that the courses for a boarding depend on.
#[derive(Clone, PartialEq)]
struct BoardingRequest {
    boarders: Vec<ShipId>,
    prey: ShipId,
    orders: Orders,
}

impl BoardingRequest {
    fn new(planner: &Planner, prey: ShipId) -> Self {
        let orders = planner.with_order(planner.planned(), &Order::Grapple(Some(prey)));
        Self { boarders: planner.commanded().collect(), prey, orders }
    }

    fn start(self, planner: &Planner) -> Job<Orders> {
        let outlook = Outlook::new(&planner.stage, &planner.seen, self.orders);
        Job::compute((outlook, self.boarders, self.prey), |(outlook, boarders, prey), cancel| {
            courses_to_board(&outlook.within(cancel), &boarders, prey)
        })
    }
}

struct RouteSearch {
    ship: ShipId,
    /// She had this course when the search began.
    course: Option<Course>,
    job: Job<Option<Route>>,
}

/// Where an enemy is likely to go.
#[derive(Serialize, Deserialize)]
pub struct Likely {
    /// She has none if she is likely to stay moored.
    pub course: Option<Course>,
    pub turns: Vec<TurnLog>,
}

impl Tools {
    /// The same tools switched on, with nothing worked out.
    pub fn renewed(&self) -> Self {
        Self { ring_is_off: self.ring_is_off, answer_number: self.answer_number, ..Self::default() }
    }

    /// The selected ship's ring, if her heading makes a difference. It may be a moment out of date.
    pub fn ring(&self, planner: &Planner) -> Option<&Ring> {
        let (request, ring) = self.ring.answer()?;
        let is_shown =
            !self.ring_is_off && request.question.ship == planner.selected() && !ring.is_flat();
        is_shown.then_some(ring)
    }

    /// Where the selected ship is likely to go, if her orders are sealed.
    pub fn likely(&self, planner: &Planner) -> Option<&Likely> {
        self.likely
            .answer()
            .filter(|(ship, _)| *ship == planner.selected())
            .map(|(_, likely)| likely)
    }

    /// Takes the selected enemy's likely course as a guess. It waits for that, if it is not yet known.
    pub fn guess_likely_course(&self, planner: &mut Planner) {
        let ship = planner.selected();
        if !planner.is_sealed(ship) {
            return;
        }
        let course = match self.likely(planner) {
            Some(likely) => likely.course.clone(),
            None => likely_course(&planner.outlook(), ship, &planner.steady),
        };
        if let Some(course) = course {
            planner.give_course(&course);
        }
    }

    /// Orders the commanded ships to board, each on a course that brings her alongside. It waits for
    /// those courses, unless pointing at the prey has found them.
    pub fn board(&self, planner: &mut Planner, prey: ShipId) {
        let request = BoardingRequest::new(planner, prey);
        let courses = match self.approach.answer() {
            Some((asked, courses)) if *asked == request => courses.clone(),
            _ => request.start(planner).result(),
        };
        planner.give(&Order::Grapple(Some(prey)));
        planner.change(|draft| draft.amend(&courses));
    }

    /// Looks for a way round land to the selected ship's mark.
    pub fn find_route(&mut self, planner: &mut Planner) {
        if self.routing.as_ref().is_some_and(|search| search.ship != planner.selected()) {
            self.finish_route(planner);
        }
        let Some(point) = planner.stops().pop() else {
            self.tell(Notice::NoMark, planner);
            return;
        };
        let ship = planner.selected();
        let job =
            Job::compute((planner.outlook(), ship, point), |(outlook, ship, point), cancel| {
                outlook.within(cancel).route(ship, point)
            });
        self.routing = Some(RouteSearch { ship, course: planner.course(ship).cloned(), job });
    }

    /// Answers the player. Any warning stands as it did.
    pub fn tell(&mut self, answer: Notice, planner: &Planner) {
        self.answer = Some((answer, planner.planned()));
        self.answer_number += 1;
    }

    pub fn warn(&mut self, setback: Notice, planner: &Planner) {
        self.setback = Some((setback, planner.planned()));
    }

    pub fn has_refusal(&self) -> bool {
        matches!(self.answer, Some((Notice::Refused(_), _)))
    }

    pub fn forget_refusal(&mut self) {
        if self.has_refusal() {
            self.answer = None;
        }
    }

    /// The last answer to the player, or that one is being looked for.
    pub fn answer(&self) -> Option<Notice> {
        if self.routing.is_some() {
            Some(Notice::SeekingRoute)
        } else if self.is_seeking_hint {
            Some(Notice::SeekingHint)
        } else {
            self.answer.as_ref().map(|(answer, _)| answer.clone())
        }
    }

    /// This rises with each answer, even one in the same words as the last.
    pub fn answer_number(&self) -> u64 {
        self.answer_number
    }

    /// What went wrong in the last turn, or else why an order will do nothing.
    pub fn warning(&self, planner: &Planner) -> Option<Notice> {
        self.setback.as_ref().map(|(setback, _)| setback.clone()).or_else(|| planner.futile_order())
    }

    /// The plan's own preview comes first in the slice, and that of the `hovered` course gets what
    /// is left. All else is done on other threads.
    pub fn work(&mut self, planner: &mut Planner, hovered: Option<Course>, slice: Slice) {
        self.take_route(planner);
        self.try_approach(planner);
        self.consult(planner);
        let assumed = planner.assumed();
        for told in [&mut self.setback, &mut self.answer] {
            told.take_if(|(_, orders)| *orders != planner.planned());
        }
        if let Some(hover) = &mut self.hover {
            planner.preview.take_over_from(hover);
        }
        planner.preview.work(slice);
        self.change_tracker.follow(planner);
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
        self.ring.is_stale()
            || self.likely.is_stale()
            || self.approach.is_stale()
            || self.routing.is_some()
            || self.is_seeking_hint
    }

    /// Waits for the other threads, whose answers the next [`Self::work`] takes in.
    #[cfg(test)]
    pub fn wait_for_jobs(&self) {
        self.ring.wait();
        self.likely.wait();
        self.approach.wait();
        if let Some(search) = &self.routing {
            search.job.wait();
        }
    }

    /// Keeps the selected ship's ring coming, or her likely course.
    fn consult(&mut self, planner: &Planner) {
        let ship = planner.selected();
        if planner.is_ours(ship) && !self.ring_is_off && !planner.preview.is_crowded() {
            self.ask_ring(planner);
        } else {
            self.ring = Latest::default();
        }
        if planner.is_sealed(ship) {
            self.ask_likely(planner);
        } else {
            self.likely = Latest::default();
        }
    }

    /// Has the preview of a boarding that is pointed at show the courses that would go with it.
    fn try_approach(&mut self, planner: &mut Planner) {
        let Some(&Order::Grapple(Some(prey))) = planner.tried.as_ref().map(|tried| &tried.order)
        else {
            self.approach = Latest::default();
            return;
        };
        let request = BoardingRequest::new(planner, prey);
        self.approach.collect();
        self.approach.ask(request.clone(), || request.clone().start(planner));
        if let Some((asked, courses)) = self.approach.answer()
            && *asked == request
            && let Some(tried) = &mut planner.tried
        {
            tried.courses = courses.clone();
            planner.request_preview();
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
        self.ring.ask(RingRequest { question: question.clone(), orders, detail }, || {
            let input = (planner.outlook(), question, spokes, detail);
            Job::compute(input, |(outlook, question, spokes, detail), cancel| {
                outlook.within(cancel).refine(&question, &spokes, detail)
            })
        });
    }

    fn ask_likely(&mut self, planner: &Planner) {
        let ship = planner.selected();
        self.likely.collect();
        self.likely.ask(ship, || {
            let input = (planner.outlook(), ship, planner.steady.clone());
            Job::compute(input, |(outlook, ship, steady), cancel| {
                let outlook = outlook.within(cancel);
                let course = likely_course(&outlook, ship, &steady);
                let turns = course.clone().map(|course| outlook.turns_with(ship, course));
                Likely { turns: turns.unwrap_or_default(), course }
            })
        });
    }

    /// Another course for the ship cancels the search.
    fn take_route(&mut self, planner: &mut Planner) {
        let Some(search) = &self.routing else { return };
        if search.job.is_done() || planner.course(search.ship) != search.course.as_ref() {
            self.finish_route(planner);
        }
    }

    /// Waits for any route that is still wanted, and gives it to its ship.
    pub fn finish_route(&mut self, planner: &mut Planner) {
        let Some(search) = self.routing.take() else { return };
        if planner.course(search.ship) != search.course.as_ref() {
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
