//! A planner's orders beyond the helm: what stands, what a ship can be given, and trying one out.

use super::notice::Notice;
use super::order::{Order, Trial};
use super::planner::Planner;
use crate::predict::Forecast;
use crate::scenario::ShipId;
use crate::sim::{Choice, Course, EventKind, Fire, Orders};

impl Planner {
    /// One of each kind that she will have as the turn begins, as far as this team knows or guesses.
    pub fn choices(&self, ship: ShipId) -> impl Iterator<Item = Choice> {
        let new = self.draft.choices(ship);
        let kept = self.standing(ship).filter(|old| new.iter().all(|new| new.key() != old.key()));
        new.iter().copied().chain(kept)
    }

    /// Whether the selected ship has this order.
    pub fn has(&self, order: Order) -> bool {
        let ship = self.selected();
        match order {
            // An enemy's load is not known until it is guessed.
            Order::Choice(load @ Choice::Load(_))
                if !self.is_ours(ship) && !self.sees_played_orders =>
            {
                self.draft.choices(ship).contains(&load)
            }
            Order::Choice(choice) => self.choices(ship).any(|had| had == choice),
            Order::Fire(fire) => self.fire(ship) == fire,
            Order::Keg => self.draft.of(ship).is_some_and(|order| order.drop_keg),
        }
    }

    /// Whether the selected ship can be given this order.
    pub fn allows(&self, order: Order) -> bool {
        self.allows_ship(self.selected(), order)
    }

    pub fn kegs_left(&self, ship: ShipId) -> u8 {
        self.seen.kegs_left(ship, &self.stage.scenario)
    }

    /// Gives it to each commanded ship that can take it.
    pub fn give(&mut self, order: Order) {
        let mut orders = self.draft.clone();
        self.add(order, &mut orders);
        self.trial = None;
        self.change(|draft| *draft = orders);
    }

    /// Takes back a keg, or a new choice of this kind.
    pub fn take_back(&mut self, order: Order) {
        let ships: Vec<_> = self.commanded().collect();
        self.change(|draft| {
            for id in ships {
                match order {
                    Order::Choice(kind) => draft.withdraw(id, kind),
                    Order::Fire(_) => draft.set_fire(id, Fire::Auto),
                    Order::Keg => draft.set_drop_keg(id, false),
                }
            }
        });
    }

    pub fn trial(&self) -> Option<Trial> {
        self.trial
    }

    /// Has the preview show this order as if it were given, unless it has been or cannot be.
    pub fn try_out(&mut self, order: Option<Order>) {
        let order = order.filter(|&order| self.allows(order) && !self.has(order));
        let known = self.preview.forecast().filter(|_| self.preview.is_complete());
        let now = || known.map(|forecast| forecast.exchange(self.selected(), &self.stage.scenario));
        let trial = order.map(|order| Trial {
            order,
            without: self.trial.map_or_else(now, |trial| trial.without),
        });
        if std::mem::replace(&mut self.trial, trial).map(|old| old.order) != order {
            self.preview.request(self.assumed());
        }
    }

    /// An order of ours that the forecast shows to do nothing. The selected ship's comes first.
    pub fn futile_order(&self) -> Option<Notice> {
        let forecast = self
            .preview
            .forecast()
            .filter(|_| self.preview.is_complete() && self.trial.is_none())?;
        let ships = self.commanded().chain(self.seen.fleet(self.team, &self.stage.scenario));
        let mut ships = ships.filter(|&id| self.is_ours(id) && self.seen.ship(id).is_fighting());
        let prize =
            self.stage.scenario.prize_for(self.team).filter(|&id| forecast.loss(id.into()).wrecked);
        prize
            .map(Notice::SpoilsThePrize)
            .or_else(|| ships.find_map(|id| self.futility(id, forecast)))
    }

    /// A choice that changes nothing is left out of the orders.
    pub(super) fn add(&self, order: Order, orders: &mut Orders) {
        for id in self.commanded().filter(|&id| self.allows_ship(id, order)) {
            let is_idle = |choice| {
                self.is_ours(id)
                    && self.standing(id).any(|old| old == choice)
                    && !matches!(choice, Choice::Anchor(_))
            };
            match order {
                Order::Choice(choice) if is_idle(choice) => orders.withdraw(id, choice),
                Order::Choice(choice) => orders.choose(id, choice),
                Order::Fire(fire) => orders.set_fire(id, fire),
                Order::Keg => orders.set_drop_keg(id, true),
            }
        }
    }

    /// Those that she keeps without a new choice. A new course cuts her cable.
    fn standing(&self, ship: ShipId) -> impl Iterator<Item = Choice> {
        let is_leaving = self.draft.course(ship).is_some();
        self.seen.ship(ship).choices().map(move |choice| match choice {
            Choice::Anchor(_) if is_leaving => Choice::Anchor(false),
            _ => choice,
        })
    }

    fn allows_ship(&self, ship: ShipId, order: Order) -> bool {
        let scenario = &self.stage.scenario;
        match order {
            Order::Choice(Choice::Mortar(_))
                if self.seen.ship(ship).condition.mortar_reloading > 0 =>
            {
                false
            }
            Order::Choice(choice) => self.seen.allows(ship, choice, scenario),
            Order::Fire(fire) => fire == Fire::Auto || scenario.ship(ship).class.has_guns(),
            Order::Keg => self.kegs_left(ship) > 0,
        }
    }

    fn futility(&self, id: ShipId, forecast: &Forecast) -> Option<Notice> {
        let fired = forecast
            .events
            .iter()
            .find(|event| matches!(event.what, EventKind::Fire { by, .. } if by == id.into()));
        let scenario = &self.stage.scenario;
        let load = self
            .choices(id)
            .find_map(|choice| if let Choice::Load(load) = choice { Some(load) } else { None });
        let range =
            scenario.rules.choices.range(load.unwrap_or_default(), scenario.ship(id).class.range);
        let is_stopped = self.seen.ship(id).motion.velocity.length() < 0.5;
        let boards =
            self.draft.choices(id).iter().find_map(|choice| {
                if let Choice::Grapple(target) = choice { *target } else { None }
            });
        match (self.fire(id), fired) {
            _ if let Some(target) = boards.filter(|_| !forecast.grapples(id)) => {
                Some(Notice::OutOfReach(id, target))
            }
            (Fire::At(_), None) => Some(Notice::NoGunBears(id)),
            (Fire::At(point), Some(fired)) if fired.position.distance(point) > range => {
                Some(Notice::OutOfRange(id))
            }
            _ => (self.draft.course(id) == Some(&Course::Hold) && is_stopped)
                .then_some(Notice::NoWay(id)),
        }
    }
}
