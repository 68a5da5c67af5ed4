//! Orders as they are written, in an orders file and in a record.

use super::course::Course;
use super::order::{Fire, Order};
use super::orders::{Orders, ShipOrders};
use super::snapshot::Snapshot;
use crate::map::{FireEntry, ShipOrderEntry};
use crate::scenario::{Scenario, ShipId, Thing};
use crate::text::json::{Document, Format};
use crate::text::{Check, Checked, Result, ValidationError, Warnings, ensure, limits, names};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

const ANY_TARGET: &str = "any";
const NO_GRAPPLE: &str = "none";
const FORMAT: Format = Format { noun: "orders file", migrations: &[] };

#[derive(Deserialize)]
struct Contents {
    #[serde(default, rename = "format")]
    _format: u32,
    turns: Vec<OrdersEntry>,
}

/// One turn's orders, by ship id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OrdersEntry(pub IndexMap<String, ShipOrderEntry>);

/// The orders for some turns.
pub struct OrdersFile {
    document: Document,
    turns: Vec<OrdersEntry>,
}

impl OrdersFile {
    /// Checks all that does not depend on how the battle goes. Without a scenario it can check less.
    pub fn read(
        document: Document,
        scenario: Option<&Scenario>,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let Contents { turns, .. } = FORMAT.read(&document, warnings)?;
        let file = Self { document, turns };
        file.check(scenario)?;
        Ok(file)
    }

    pub fn check(&self, scenario: Option<&Scenario>) -> Result<()> {
        self.check_turns(scenario).map_err(|error| self.document.locate(&error.under("turns")))
    }

    fn check_turns(&self, scenario: Option<&Scenario>) -> Checked {
        limits::at_most(self.turns.len(), limits::TURNS, "turns")?;
        for (index, entry) in self.turns.iter().enumerate() {
            match scenario {
                Some(scenario) => {
                    entry.resolve(scenario).under(index)?;
                }
                None => entry.check_without_map().under(index)?,
            }
        }
        Ok(())
    }

    pub fn turn_count(&self) -> usize {
        self.turns.len()
    }

    /// Resolves every entry, with no regard to how the battle goes.
    #[cfg(any(test, feature = "internals"))]
    pub fn all(document: Document, scenario: &Scenario) -> Result<Vec<Orders>> {
        let file = Self::read(document, Some(scenario), &mut Warnings::default())?;
        Ok(file.turns.iter().map(|entry| entry.resolve(scenario)).collect::<Checked<_>>()?)
    }

    /// Resolves one entry, for the turn that starts from `now`. The file's first entry was for the
    /// turn that started from `then`. Past the last entry there are no new orders.
    pub fn turn(
        &self,
        index: usize,
        [then, now]: [&Snapshot; 2],
        scenario: &Scenario,
    ) -> Result<Orders> {
        let Some(entry) = self.turns.get(index) else { return Ok(Orders::default()) };
        let orders = entry.resolve_for([then, now], scenario);
        orders.map_err(|error| self.document.locate(&error.under(index).under("turns")))
    }
}

impl OrdersEntry {
    pub fn of(orders: &Orders, scenario: &Scenario) -> Self {
        let mut entries = IndexMap::new();
        for (id, orders) in orders.iter() {
            entries.insert(scenario.ship(id).id.clone(), ShipOrderEntry::of(orders, scenario));
        }
        Self(entries)
    }

    pub fn resolve(&self, scenario: &Scenario) -> Checked<Orders> {
        self.resolve_with(scenario, |ship, order| order.check(ship, scenario))
    }

    /// Also refuses an order that is a mistake as things stand `now`. See [`Snapshot::check_order`].
    pub fn resolve_for(&self, [then, now]: [&Snapshot; 2], scenario: &Scenario) -> Checked<Orders> {
        self.resolve_with(scenario, |ship, order| now.check_order(ship, order, then, scenario))
    }

    fn resolve_with(
        &self,
        scenario: &Scenario,
        check: impl Fn(ShipId, &Order) -> Checked,
    ) -> Checked<Orders> {
        for name in self.0.keys() {
            scenario.find_ship(name).under(name)?;
        }
        let mut orders = Orders::default();
        for (name, entry) in &self.0 {
            let ship = scenario.find_ship(name)?;
            let given = about_ship(name, entry.orders(scenario))?;
            for order in &given {
                about_ship(name, check(ship, order).under(order.key()))?;
            }
            orders.give_all(ship, given);
        }
        Ok(orders)
    }

    fn check_without_map(&self) -> Checked {
        for (name, entry) in &self.0 {
            about_ship(name, entry.orders_without_names())?;
        }
        Ok(())
    }
}

/// Has a check's problems name the ship, and point into her entry.
fn about_ship<T>(name: &str, check: Checked<T>) -> Checked<T> {
    check.of(format!("ship \"{name}\"")).under(name)
}

impl ShipOrderEntry {
    fn of(orders: &ShipOrders, scenario: &Scenario) -> Self {
        let mut entry = Self::default();
        for order in orders.iter() {
            let victim = order.victim().map(|thing| scenario.name_of(thing));
            match *order {
                Order::Course(ref course) => entry.set_course(course.clone()),
                Order::Fire(Fire::Auto) => entry.fire = Some(FireEntry::Auto),
                Order::Fire(Fire::Hold) => entry.fire = Some(FireEntry::Hold),
                Order::Fire(Fire::At(point)) => entry.fire = Some(FireEntry::At(point)),
                Order::Fire(Fire::Spent) => {}
                Order::Keg => entry.drop_keg = true,
                Order::Anchor(down) => entry.anchor = Some(down),
                Order::Grapple(_) => entry.set_grapple(victim),
                Order::Load(load) => entry.load = Some(load),
                Order::Mortar(point) => entry.mortar = Some(point),
                Order::Sail(sail) => entry.sail = Some(sail),
                Order::Target(_) => entry.set_target(victim),
            }
        }
        entry
    }

    pub(super) fn orders(&self, scenario: &Scenario) -> Checked<Vec<Order>> {
        let mut orders = self.orders_without_names()?;
        if let Some(name) = &self.target {
            orders.push(Order::Target(find_target(name, scenario).under("target")?));
        }
        if let Some(name) = &self.grapple {
            orders.push(Order::Grapple(find_ship_to_board(name, scenario).under("grapple")?));
        }
        Ok(orders)
    }

    /// The orders that name no ship or fort, which can be read and checked without a map.
    fn orders_without_names(&self) -> Checked<Vec<Order>> {
        let fire = self.fire.map(|fire| match fire {
            FireEntry::Auto => Fire::Auto,
            FireEntry::Hold => Fire::Hold,
            FireEntry::At(point) => Fire::At(point),
        });
        let written = [
            self.course()?.map(Order::Course),
            fire.map(Order::Fire),
            self.drop_keg.then_some(Order::Keg),
            self.load.map(Order::Load),
            self.sail.map(Order::Sail),
            self.anchor.map(Order::Anchor),
            self.mortar.map(Order::Mortar),
        ];
        let orders: Vec<Order> = written.into_iter().flatten().collect();
        for order in &orders {
            order.check_points()?;
        }
        Ok(orders)
    }

    pub fn set_target(&mut self, id: Option<&str>) {
        self.target = Some(id_or(ANY_TARGET, id));
    }

    pub fn set_grapple(&mut self, id: Option<&str>) {
        self.grapple = Some(id_or(NO_GRAPPLE, id));
    }

    pub fn set_course(&mut self, course: Course) {
        self.sail_to = None;
        self.via.clear();
        self.steer = None;
        self.hold_course = false;
        match course {
            Course::SailTo { point, via } => {
                self.sail_to = Some(point);
                self.via = via;
            }
            Course::Steer(heading) => self.steer = Some(heading),
            Course::Hold => self.hold_course = true,
        }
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
        Ok(course)
    }
}

fn find_target(name: &str, scenario: &Scenario) -> Checked<Option<Thing>> {
    if is_keyword(name, ANY_TARGET, scenario) {
        return Ok(None);
    }
    let target = scenario.find_armed(name).map_err(|error| or_keyword(error, ANY_TARGET))?;
    Ok(Some(target))
}

fn find_ship_to_board(name: &str, scenario: &Scenario) -> Checked<Option<ShipId>> {
    if is_keyword(name, NO_GRAPPLE, scenario) {
        return Ok(None);
    }
    let is_fort = matches!(scenario.find_armed(name), Ok(Thing::Body(_)));
    ensure!(!is_fort, "\"{name}\" is a fort, which cannot be boarded; name a ship");
    let ship = scenario.find_ship(name).map_err(|error| or_keyword(error, NO_GRAPPLE))?;
    Ok(Some(ship))
}

/// The keyword in other capitals is the keyword too, unless the map has a thing of that name.
fn is_keyword(name: &str, keyword: &str, scenario: &Scenario) -> bool {
    name == keyword || (names::same(name, keyword) && scenario.find_thing(name).is_err())
}

/// An id that is spelt like the keyword is told from it by capitals.
fn id_or(keyword: &str, id: Option<&str>) -> String {
    if id == Some(keyword) { keyword.to_uppercase() } else { id.unwrap_or(keyword).to_owned() }
}

fn or_keyword(error: ValidationError, keyword: &str) -> ValidationError {
    ValidationError::new(format!("{error} (\"{keyword}\" takes the order back)"))
}
