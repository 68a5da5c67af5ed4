//! Orders as they are written, in an orders file and in a record.

use super::orders::{Course, Fire, Orders, ShipOrder};
use crate::geometry::{Heading, Vec2};
use crate::scenario::{Scenario, ShipId};
use crate::text::json::{Document, Format, is_default};
use crate::text::{Check, Checked, Result, ValidationError, Warnings, ensure, limits};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { noun: "orders file", migrations: &[] };

#[derive(Deserialize)]
struct OrdersFile {
    #[serde(default, rename = "format")]
    _format: u32,
    turns: Vec<OrdersEntry>,
}

/// One turn's orders, by ship id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OrdersEntry(pub IndexMap<String, ShipOrderEntry>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ShipOrderEntry {
    #[serde(skip_serializing_if = "is_default")]
    sail_to: Option<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    via: Vec<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    steer: Option<Heading>,
    #[serde(skip_serializing_if = "is_default")]
    hold_course: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub fire: Option<Fire>,
    #[serde(skip_serializing_if = "is_default")]
    pub drop_keg: bool,
}

/// Reads an orders file. Without a scenario it is checked as far as it can be, and comes back empty.
pub fn read_orders(
    document: &Document,
    scenario: Option<&Scenario>,
    warnings: &mut Warnings,
) -> Result<Vec<Orders>> {
    let file: OrdersFile = FORMAT.read(document, warnings)?;
    let locate = |error: ValidationError| document.locate(&error.under("turns"));
    limits::at_most(file.turns.len(), limits::TURNS, "turns").map_err(locate)?;
    let turns = file.turns.iter().enumerate().map(|(index, entry)| {
        let orders = match scenario {
            Some(scenario) => entry.resolve(scenario),
            None => entry.resolve_with(|_| Ok(ShipId(0))).map(|_| Orders::default()),
        };
        orders.map_err(|error| locate(error.under(index)))
    });
    turns.collect()
}

impl OrdersEntry {
    pub fn of(orders: &Orders, scenario: &Scenario) -> Self {
        let entry = |(id, order)| (scenario.ship(id).id.clone(), ShipOrderEntry::of(order));
        Self(orders.iter().map(entry).collect())
    }

    pub fn resolve(&self, scenario: &Scenario) -> Checked<Orders> {
        self.resolve_with(|name| scenario.find_ship(name))
    }

    fn resolve_with(&self, find: impl Fn(&str) -> Checked<ShipId>) -> Checked<Orders> {
        let mut orders = Orders::default();
        for (name, entry) in &self.0 {
            let ship = find(name).under(name)?;
            let blame = |error: ValidationError| error.of(format!("ship \"{name}\"")).under(name);
            if let Some(course) = entry.course().map_err(blame)? {
                orders.set_course(ship, course);
            }
            if let Some(Fire::At(point)) = entry.fire {
                limits::check_point(point).map_err(|error| blame(error.under("fire")))?;
            }
            if entry.fire == Some(Fire::Spent) {
                return Err(blame(
                    ValidationError::new("\"fire\" must be \"auto\", \"hold\" or a point")
                        .under("fire"),
                ));
            }
            if let Some(fire) = entry.fire {
                orders.set_fire(ship, fire);
            }
            orders.set_drop_keg(ship, entry.drop_keg);
        }
        Ok(orders)
    }
}

impl ShipOrderEntry {
    fn of(order: &ShipOrder) -> Self {
        let mut entry = Self { fire: order.fire, drop_keg: order.drop_keg, ..Self::default() };
        if let Some(course) = &order.course {
            entry.set_course(course.clone());
        }
        entry
    }

    pub fn set_course(&mut self, course: Course) {
        (self.sail_to, self.via, self.steer, self.hold_course) = match course {
            Course::SailTo { point, via } => (Some(point), via, None, false),
            Course::Steer(heading) => (None, Vec::new(), Some(heading), false),
            Course::Hold => (None, Vec::new(), None, true),
        };
    }

    fn course(&self) -> Checked<Option<Course>> {
        ensure!(self.via.is_empty() || self.sail_to.is_some(), "\"via\" needs a \"sail_to\"");
        ensure!(
            self.steer.is_none_or(|heading| heading.degrees().is_finite()),
            "\"steer\" must be a number of degrees"
        );
        let sail_to = self.sail_to.map(|point| Course::SailTo { point, via: self.via.clone() });
        let given =
            [sail_to, self.steer.map(Course::Steer), self.hold_course.then_some(Course::Hold)];
        let mut given = given.into_iter().flatten();
        let course = given.next();
        ensure!(
            given.next().is_none(),
            "give only one of \"sail_to\", \"steer\" and \"hold_course\": they replace one another"
        );
        course.as_ref().map_or(Ok(()), Course::check)?;
        Ok(course)
    }
}
