//! Orders in as few bytes as they can be: a `sail_to` takes eight at the most.

use super::error::DuelError;
use crate::geometry::{Heading, Vec2};
use crate::rules::{Load, Sail};
use crate::scenario::{BodyId, Scenario, ShipId, TeamId, Thing};
use crate::sim::{Choice, Course, Fire, Orders, STEPS_PER_UNIT, Snapshot};
use crate::text::{ValidationError, limits};
use serde::{Deserialize, Serialize};

/// In steps of the grid that orders are rounded to, so nothing is lost.
type Point = [i32; 2];

/// Each order comes with its ship's place in the map's list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WireOrders(pub(super) Vec<(u16, Order)>);

/// A variant is sent as its place here, so a new one goes at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Order {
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

impl WireOrders {
    pub fn of(orders: &Orders) -> Self {
        let steps = |point: Vec2| (point * STEPS_PER_UNIT).as_ivec2().to_array();
        let mut packed = Vec::new();
        for (id, order) in orders.iter() {
            let course = order.course.as_ref().map(|course| match course {
                Course::SailTo { point, via } if via.is_empty() => Order::SailTo(steps(*point)),
                Course::SailTo { point, via } => {
                    Order::SailVia(via.iter().copied().map(steps).collect(), steps(*point))
                }
                Course::Steer(heading) => Order::Steer((heading.degrees() * STEPS_PER_UNIT) as u16),
                Course::Hold => Order::HoldCourse,
            });
            let fire = order.fire.map(|fire| match fire {
                Fire::Auto => Order::FireAtWill,
                Fire::Hold | Fire::Spent => Order::HoldFire,
                Fire::At(point) => Order::FireAt(steps(point)),
            });
            let all = [course, fire, order.drop_keg.then_some(Order::DropKeg)];
            let choices = order.choices.iter().map(|&choice| match choice {
                Choice::Target(Some(Thing::Ship(id))) => Order::TargetShip(id.0 as u16),
                Choice::Target(Some(Thing::Body(id))) => Order::TargetFort(id.0 as u16),
                Choice::Target(_) => Order::TargetAny,
                Choice::Load(load) => Order::Load(load),
                Choice::Sail(sail) => Order::Sail(sail),
                Choice::Anchor(down) => Order::Anchor(down),
                Choice::Grapple(ship) => Order::Grapple(ship.map(|id| id.0 as u16)),
                Choice::Mortar(point) => Order::Mortar(steps(point)),
            });
            packed
                .extend(all.into_iter().flatten().chain(choices).map(|order| (id.0 as u16, order)));
        }
        Self(packed)
    }

    /// Checks them as any orders are checked, and that they are all for this team.
    pub fn resolve(
        &self,
        team: TeamId,
        now: &Snapshot,
        scenario: &Scenario,
    ) -> Result<Orders, DuelError> {
        let point = |steps: &Point| Vec2::from(steps.map(|step| step as f32 / STEPS_PER_UNIT));
        let bad = |error: ValidationError| DuelError::BadOrders(error.to_string());
        let mut orders = Orders::default();
        for (place, order) in &self.0 {
            let id = ShipId((*place).into());
            let ship = scenario
                .ships
                .get(id.0)
                .ok_or(DuelError::BadOrders(format!("there is no ship {place}")))?;
            if now.owner(id, scenario) != team {
                return Err(DuelError::NotTheirShip(ship.id.clone()));
            }
            match order {
                Order::SailTo(to) => orders.set_course(id, Course::sail_to(point(to))),
                Order::SailVia(via, to) => orders.set_course(
                    id,
                    Course::SailTo { point: point(to), via: via.iter().map(point).collect() },
                ),
                Order::Steer(steps) => orders.set_course(
                    id,
                    Course::Steer(Heading::from_degrees(f32::from(*steps) / STEPS_PER_UNIT)),
                ),
                Order::HoldCourse => orders.set_course(id, Course::Hold),
                Order::FireAtWill => orders.set_fire(id, Fire::Auto),
                Order::HoldFire => orders.set_fire(id, Fire::Hold),
                Order::FireAt(at) => limits::check_point(point(at))
                    .map(|()| orders.set_fire(id, Fire::At(point(at))))
                    .map_err(bad)?,

                Order::DropKeg => orders.set_drop_keg(id, true),
                Order::TargetAny => orders.choose(id, Choice::Target(None)),
                Order::TargetShip(place) => {
                    orders.choose(id, Choice::Target(Some(ShipId((*place).into()).into())))
                }
                Order::TargetFort(place) => {
                    orders.choose(id, Choice::Target(Some(BodyId((*place).into()).into())))
                }
                Order::Load(load) => orders.choose(id, Choice::Load(*load)),
                Order::Sail(sail) => orders.choose(id, Choice::Sail(*sail)),
                Order::Anchor(down) => orders.choose(id, Choice::Anchor(*down)),
                Order::Grapple(place) => {
                    orders.choose(id, Choice::Grapple(place.map(|place| ShipId(place.into()))))
                }
                Order::Mortar(at) => orders.choose(id, Choice::Mortar(point(at))),
            }
            orders
                .choices(id)
                .iter()
                .try_for_each(|choice| choice.check(id, scenario))
                .map_err(bad)?;
            orders.course(id).map_or(Ok(()), Course::check).map_err(bad)?;
        }
        Ok(orders)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("orders are plain data")
    }
}
