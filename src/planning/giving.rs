//! A planner's orders beyond the helm: what stands, what a ship can be given, and trying one out.

use super::boarding::{BoardingFault, FailedBoarding};
use super::notice::Notice;
use super::planner::{Planner, TriedOrder};
use crate::geometry::Vec2;
use crate::predict::Forecast;
use crate::rules::Load;
use crate::scenario::ShipId;
use crate::sim::{Course, EventKind, Fire, Order, OrderKind, Orders};

/// Metres a second below which a ship has no speed to hold.
const STOPPED: f32 = 0.5;

impl Planner {
    /// The new and the standing orders that a ship will have as the turn begins, as far as this
    /// team knows or guesses them. For her course and her fire, ask [`Self::course`] and [`Self::fire`].
    pub fn orders_in_force(&self, ship: ShipId) -> impl Iterator<Item = Order> {
        let new = self.new_orders(ship);
        let kept = self.standing(ship).filter(|old| new.get(old.kind()).is_none());
        new.iter().cloned().chain(kept)
    }

    pub fn order_in_force(&self, ship: ShipId, kind: OrderKind) -> Option<Order> {
        self.orders_in_force(ship).find(|order| order.kind() == kind)
    }

    /// Whether the selected ship has this order.
    pub fn has(&self, order: &Order) -> bool {
        let ship = self.selected();
        match order {
            // A sealed load is not known until it is guessed.
            Order::Load(_) if self.is_sealed(ship) && !self.sees_played_orders => {
                self.draft.of(ship).contains(order)
            }
            Order::Fire(fire) => self.fire(ship) == *fire,
            _ => self.orders_in_force(ship).any(|had| had == *order),
        }
    }

    /// Whether the selected ship can be given this order.
    pub fn allows(&self, order: &Order) -> bool {
        self.allows_ship(self.selected(), order)
    }

    pub fn kegs_left(&self, ship: ShipId) -> u8 {
        self.seen.kegs_left(ship, &self.stage.scenario)
    }

    /// Gives the order to each commanded ship that can take it.
    pub fn give(&mut self, order: &Order) {
        self.draft = self.with_order(self.draft.clone(), order);
        self.tried = None;
        self.request_preview();
    }

    /// Takes back the commanded ships' new orders of this kind.
    pub fn take_back(&mut self, kind: OrderKind) {
        let ships: Vec<_> = self.commanded().collect();
        for id in ships {
            self.draft.withdraw(id, kind);
        }
        self.request_preview();
    }

    pub fn tried_order(&self) -> Option<&TriedOrder> {
        self.tried.as_ref()
    }

    /// Has the preview show this order as if it were given, unless it has been or cannot be.
    pub fn try_out(&mut self, order: Option<Order>) {
        let order = order.filter(|order| self.allows(order) && !self.has(order));
        if order.as_ref() == self.tried.as_ref().map(|tried| &tried.order) {
            return;
        }
        self.tried = order.map(|order| TriedOrder { order, courses: Orders::default() });
        self.request_preview();
    }

    /// An order of ours that the forecast shows to do nothing. The selected ship's comes first.
    pub fn futile_order(&self) -> Option<Notice> {
        if self.tried.is_some() {
            return None;
        }
        let forecast = self.whole_forecast()?;
        let scenario = &self.stage.scenario;
        if let Some(prize) = scenario.prize_for(self.team)
            && forecast.loss(prize.into()).wrecked
        {
            return Some(self.as_drawn(Notice::SpoilsThePrize(prize)));
        }
        self.commanded()
            .chain(self.seen.fleet(self.team, scenario))
            .filter(|&id| self.is_ours(id) && self.seen.ship(id).is_fighting())
            .find_map(|id| self.futility(id, forecast))
    }

    /// Adds an order for each commanded ship that can take it. An order that would change nothing
    /// is left out, and so is any other of its kind.
    pub(super) fn with_order(&self, mut orders: Orders, order: &Order) -> Orders {
        if let Order::Course(course) = order {
            return self.with_course(orders, course);
        }
        for id in self.commanded().filter(|&id| self.allows_ship(id, order)) {
            // An order to stay at anchor is not idle, since it stops a new course cutting the cable.
            let is_idle = self.is_ours(id)
                && order.kind() != OrderKind::Anchor
                && self.standing(id).any(|old| old == *order);
            if is_idle {
                orders.withdraw(id, order.kind());
            } else {
                orders.give(id, order.clone());
            }
        }
        orders
    }

    /// Marks a notice that depends on what the enemy does as a guess, unless that is known.
    fn as_drawn(&self, notice: Notice) -> Notice {
        if self.is_foreseen() { notice } else { Notice::IfAsDrawn(Box::new(notice)) }
    }

    /// The orders that a ship keeps unless she gets others. A new course cuts her cable.
    fn standing(&self, ship: ShipId) -> impl Iterator<Item = Order> {
        let is_leaving = self.new_orders(ship).course().is_some();
        self.seen.ship(ship).standing_orders().map(move |order| match order {
            Order::Anchor(_) if is_leaving => Order::Anchor(false),
            _ => order,
        })
    }

    fn allows_ship(&self, ship: ShipId, order: &Order) -> bool {
        let scenario = &self.stage.scenario;
        match order {
            Order::Mortar(_) if self.seen.ship(ship).condition.mortar_reloading > 0 => false,
            Order::Fire(fire) => *fire == Fire::Auto || scenario.ship(ship).class.has_guns(),
            Order::Keg => self.kegs_left(ship) > 0,
            _ => self.seen.allows(ship, order, scenario),
        }
    }

    fn futility(&self, id: ShipId, forecast: &Forecast) -> Option<Notice> {
        if let Some(failed) = self.failed_boarding(id, forecast) {
            let is_off_course = id == self.selected() && self.prey_off_course().is_some();
            let notice =
                if is_off_course { Notice::BoarderOffCourse } else { Notice::BoardingWillFail };
            return Some(self.as_drawn(notice(failed)));
        }
        if let Fire::At(point) = self.fire(id) {
            let Some(fired_from) = first_broadside(id, forecast) else {
                return Some(Notice::NoGunBears(id));
            };
            if fired_from.distance(point) > self.range(id) {
                return Some(Notice::OutOfRange(id));
            }
        }
        let is_stopped = self.seen.ship(id).motion.velocity.length() < STOPPED;
        if is_stopped && self.draft.course(id) == Some(&Course::Hold) {
            return Some(Notice::NoWay(id));
        }
        None
    }

    /// That a ship is still far from her prey is told only while she is selected, or newly ordered.
    fn failed_boarding(&self, id: ShipId, forecast: &Forecast) -> Option<FailedBoarding> {
        let Some(Order::Grapple(Some(prey))) = self.order_in_force(id, OrderKind::Grapple) else {
            return None;
        };
        let scenario = &self.stage.scenario;
        let failed = FailedBoarding::find([id, prey], &self.seen, forecast.turns(), scenario)?;
        let is_in_mind =
            id == self.selected() || self.draft.of(id).get(OrderKind::Grapple).is_some();
        let is_far = matches!(failed.fault, BoardingFault::TooFar { .. });
        (is_in_mind || !is_far).then_some(failed)
    }

    /// How many metres a ship's guns will carry with the shot that she is to have.
    fn range(&self, id: ShipId) -> f32 {
        let load = match self.order_in_force(id, OrderKind::Load) {
            Some(Order::Load(load)) => load,
            _ => Load::default(),
        };
        let scenario = &self.stage.scenario;
        scenario.rules.choices.range(load, scenario.ship(id).class.range)
    }
}

/// Where a ship fires from first, if she fires in the forecast.
fn first_broadside(id: ShipId, forecast: &Forecast) -> Option<Vec2> {
    let mut events = forecast.events.iter();
    let fired =
        events.find(|event| matches!(event.what, EventKind::Fire { by, .. } if by == id.into()))?;
    Some(fired.position)
}
