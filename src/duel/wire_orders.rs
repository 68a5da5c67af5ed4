//! Orders in as few bytes as they can be: a `sail_to` takes eight at the most.

use super::error::DuelError;
use crate::geometry::{Heading, Vec2};
use crate::rules::{Load, Sail};
use crate::scenario::{BodyId, Scenario, ShipId, TeamId, Thing};
use crate::sim::{Course, Fire, Order, Orders, STEPS_PER_UNIT, Snapshot};
use crate::text::ValidationError;
use serde::{Deserialize, Serialize};

/// A point is sent in steps of the grid that orders are rounded to, so nothing is lost.
type Point = [i32; 2];

/// Each order comes with its ship's place in the map's list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WireOrders(pub(super) Vec<(u16, WireOrder)>);

/// A variant is sent as its place here, so a new one goes at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum WireOrder {
    SailTo(Point),
    SailVia(Vec<Point>, Point),
    Steer(u16),
    HoldCourse,
    FireAtWill,
    HoldFire,
    FireAt(Point),
    DropKeg,
    TargetAny,
    TargetShip(u16),
    TargetFort(u16),
    Load(Load),
    Sail(Sail),
    Anchor(bool),
    Grapple(Option<u16>),
    Mortar(Point),
}

impl WireOrder {
    fn of(order: &Order) -> Self {
        let steps = |point: &Vec2| (point * STEPS_PER_UNIT).as_ivec2().to_array();
        match order {
            Order::Course(Course::SailTo { point, via }) if via.is_empty() => {
                Self::SailTo(steps(point))
            }
            Order::Course(Course::SailTo { point, via }) => {
                Self::SailVia(via.iter().map(steps).collect(), steps(point))
            }
            Order::Course(Course::Steer(heading)) => {
                Self::Steer((heading.degrees() * STEPS_PER_UNIT) as u16)
            }
            Order::Course(Course::Hold) => Self::HoldCourse,
            Order::Fire(Fire::Auto) => Self::FireAtWill,
            Order::Fire(Fire::Hold | Fire::Spent) => Self::HoldFire,
            Order::Fire(Fire::At(point)) => Self::FireAt(steps(point)),
            Order::Keg => Self::DropKeg,
            Order::Anchor(down) => Self::Anchor(*down),
            Order::Grapple(ship) => Self::Grapple(ship.map(|id| id.0 as u16)),
            Order::Load(load) => Self::Load(*load),
            Order::Mortar(point) => Self::Mortar(steps(point)),
            Order::Sail(sail) => Self::Sail(*sail),
            Order::Target(Some(Thing::Ship(id))) => Self::TargetShip(id.0 as u16),
            Order::Target(Some(Thing::Body(id))) => Self::TargetFort(id.0 as u16),
            Order::Target(_) => Self::TargetAny,
        }
    }

    fn to_order(&self) -> Order {
        let point = |steps: &Point| Vec2::from(steps.map(|step| step as f32 / STEPS_PER_UNIT));
        match self {
            Self::SailTo(to) => Order::Course(Course::sail_to(point(to))),
            Self::SailVia(via, to) => {
                let via = via.iter().map(point).collect();
                Order::Course(Course::SailTo { point: point(to), via })
            }
            Self::Steer(steps) => {
                let heading = Heading::from_degrees(f32::from(*steps) / STEPS_PER_UNIT);
                Order::Course(Course::Steer(heading))
            }
            Self::HoldCourse => Order::Course(Course::Hold),
            Self::FireAtWill => Order::Fire(Fire::Auto),
            Self::HoldFire => Order::Fire(Fire::Hold),
            Self::FireAt(at) => Order::Fire(Fire::At(point(at))),
            Self::DropKeg => Order::Keg,
            Self::TargetAny => Order::Target(None),
            Self::TargetShip(place) => Order::Target(Some(ShipId((*place).into()).into())),
            Self::TargetFort(place) => Order::Target(Some(BodyId((*place).into()).into())),
            Self::Load(load) => Order::Load(*load),
            Self::Sail(sail) => Order::Sail(*sail),
            Self::Anchor(down) => Order::Anchor(*down),
            Self::Grapple(place) => Order::Grapple(place.map(|place| ShipId(place.into()))),
            Self::Mortar(at) => Order::Mortar(point(at)),
        }
    }
}

impl WireOrders {
    pub fn of(orders: &Orders) -> Self {
        Self(orders.flattened().map(|(id, order)| (id.0 as u16, WireOrder::of(order))).collect())
    }

    /// Checks the orders as any are checked, and that they are all for this team.
    pub fn resolve(
        &self,
        team: TeamId,
        now: &Snapshot,
        scenario: &Scenario,
    ) -> Result<Orders, DuelError> {
        let refusal = |error: ValidationError| DuelError::BadOrders(error.to_string());
        let mut orders = Orders::default();
        for (place, sent) in &self.0 {
            let id = ShipId((*place).into());
            let Some(ship) = scenario.ships.get(id.0) else {
                return Err(DuelError::BadOrders(format!("there is no ship {place}")));
            };
            if now.owner(id, scenario) != team {
                return Err(DuelError::NotTheirShip(ship.id.clone()));
            }
            let order = sent.to_order();
            order.check(id, scenario).map_err(refusal)?;
            order.check_points().map_err(refusal)?;
            orders.give(id, order);
        }
        Ok(orders)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("orders are plain data")
    }
}
