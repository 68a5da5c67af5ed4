//! Orders as they are written, in an orders file and in a record.

use super::choice::Choice;
use super::orders::{Course, Fire, Orders, ShipOrder};
use super::snapshot::Snapshot;
use crate::geometry::{Heading, Vec2};
use crate::rules::{Load, Sail};
use crate::scenario::{Scenario, ShipId, Thing};
use crate::text::json::{Document, Format, is_default};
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
    pub fire: Option<FireEntry>,
    #[serde(skip_serializing_if = "is_default")]
    pub drop_keg: bool,
    #[serde(skip_serializing_if = "is_default")]
    target: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub load: Option<Load>,
    #[serde(skip_serializing_if = "is_default")]
    pub sail: Option<Sail>,
    #[serde(skip_serializing_if = "is_default")]
    pub anchor: Option<bool>,
    #[serde(alias = "board", skip_serializing_if = "is_default")]
    grapple: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub mortar: Option<Vec2>,
}

/// Those of [`Fire`] that can be ordered.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FireEntry {
    Auto,
    Hold,
    At(Vec2),
}

/// The orders for some turns.
pub struct OrdersFile {
    document: Document,
    turns: Vec<OrdersEntry>,
}

impl OrdersFile {
    /// Checks all that does not depend on how the battle goes. Without a scenario that is less.
    pub fn read(
        document: Document,
        scenario: Option<&Scenario>,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let Contents { turns, .. } = FORMAT.read(&document, warnings)?;
        let file = Self { document, turns };
        file.check(scenario).map(|()| file)
    }

    pub fn check(&self, scenario: Option<&Scenario>) -> Result<()> {
        let check = |(index, entry): (usize, &OrdersEntry)| {
            match scenario {
                Some(scenario) => entry.resolve(scenario).map(drop),
                None => entry.each(|_, entry| entry.give_plain(ShipId(0), &mut Orders::default())),
            }
            .under(index)
        };
        limits::at_most(self.turns.len(), limits::TURNS, "turns")
            .and_then(|()| self.turns.iter().enumerate().try_for_each(check))
            .map_err(|error| self.document.locate(&error.under("turns")))
    }

    pub fn turn_count(&self) -> usize {
        self.turns.len()
    }

    /// Every entry, with no regard to how the battle goes.
    #[cfg(any(test, feature = "internals"))]
    pub fn all(document: Document, scenario: &Scenario) -> Result<Vec<Orders>> {
        let file = Self::read(document, Some(scenario), &mut Warnings::default())?;
        Ok(file.turns.iter().map(|entry| entry.resolve(scenario)).collect::<Checked<_>>()?)
    }

    /// One entry, for the turn that starts from `now`. The first was for `then`. Past the last there
    /// are no new orders.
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
        let entry =
            |(id, order)| (scenario.ship(id).id.clone(), ShipOrderEntry::of(order, scenario));
        Self(orders.iter().map(entry).collect())
    }

    pub fn resolve(&self, scenario: &Scenario) -> Checked<Orders> {
        self.resolve_with(scenario, |ship, choice| choice.check(ship, scenario))
    }

    /// Also refuses a choice that is a mistake as things stand `now`. See [`Snapshot::check_choice`].
    pub fn resolve_for(&self, [then, now]: [&Snapshot; 2], scenario: &Scenario) -> Checked<Orders> {
        self.resolve_with(scenario, |ship, choice| now.check_choice(ship, choice, then, scenario))
    }

    fn resolve_with(
        &self,
        scenario: &Scenario,
        check: impl Fn(ShipId, Choice) -> Checked,
    ) -> Checked<Orders> {
        let mut orders = Orders::default();
        self.0.keys().try_for_each(|name| scenario.find_ship(name).under(name).map(drop))?;
        self.each(|name, entry| {
            let ship = scenario.find_ship(name)?;
            entry.give_plain(ship, &mut orders)?;
            entry.choices(scenario)?.try_for_each(|choice| {
                check(ship, choice).under(choice.key()).map(|()| orders.choose(ship, choice))
            })
        })?;
        Ok(orders)
    }

    fn each(&self, mut visit: impl FnMut(&str, &ShipOrderEntry) -> Checked) -> Checked {
        self.0.iter().try_for_each(|(name, entry)| {
            visit(name, entry).of(format!("ship \"{name}\"")).under(name)
        })
    }
}

impl ShipOrderEntry {
    fn of(order: &ShipOrder, scenario: &Scenario) -> Self {
        let fire = order.fire.and_then(|fire| match fire {
            Fire::Auto => Some(FireEntry::Auto),
            Fire::Hold => Some(FireEntry::Hold),
            Fire::At(point) => Some(FireEntry::At(point)),
            Fire::Spent => None,
        });
        let mut entry = Self { fire, drop_keg: order.drop_keg, ..Self::default() };
        if let Some(course) = &order.course {
            entry.set_course(course.clone());
        }
        for &choice in &order.choices {
            let victim = choice.victim().map(|thing| scenario.name_of(thing));
            match choice {
                Choice::Target(_) => entry.set_target(victim),
                Choice::Load(load) => entry.load = Some(load),
                Choice::Sail(sail) => entry.sail = Some(sail),
                Choice::Anchor(down) => entry.anchor = Some(down),
                Choice::Grapple(_) => entry.set_grapple(victim),
                Choice::Mortar(point) => entry.mortar = Some(point),
            }
        }
        entry
    }

    /// Her course, her fire and her keg, which need no map.
    fn give_plain(&self, ship: ShipId, orders: &mut Orders) -> Checked {
        if let Some(course) = self.course()? {
            orders.set_course(ship, course);
        }
        match self.fire {
            Some(FireEntry::Auto) => orders.set_fire(ship, Fire::Auto),
            Some(FireEntry::Hold) => orders.set_fire(ship, Fire::Hold),
            Some(FireEntry::At(point)) => {
                limits::check_point(point).under("fire")?;
                orders.set_fire(ship, Fire::At(point));
            }
            None => {}
        }
        orders.set_drop_keg(ship, self.drop_keg);
        Ok(())
    }

    fn choices(&self, scenario: &Scenario) -> Checked<impl Iterator<Item = Choice>> {
        let is_id = |name: &&str, keyword: &str| {
            *name != keyword && (!names::same(name, keyword) || scenario.find_thing(name).is_ok())
        };
        let target = self.target.as_deref().map(|name| {
            let id = Some(name).filter(|name| is_id(name, ANY_TARGET));
            id.map(|id| scenario.find_armed(id).map_err(|error| or_keyword(error, ANY_TARGET)))
                .transpose()
                .map(Choice::Target)
        });
        let grapple = self.grapple.as_deref().map(|name| {
            let id = Some(name).filter(|name| is_id(name, NO_GRAPPLE));
            let ship = |id| match scenario.find_armed(id) {
                Ok(Thing::Body(_)) => Err(ValidationError::new(format!(
                    "\"{id}\" is a fort, which cannot be boarded; name a ship"
                ))),
                _ => scenario.find_ship(id).map_err(|error| or_keyword(error, NO_GRAPPLE)),
            };
            id.map(ship).transpose().map(Choice::Grapple)
        });
        let all = [
            target.transpose().under("target")?,
            self.load.map(Choice::Load),
            self.sail.map(Choice::Sail),
            self.anchor.map(Choice::Anchor),
            grapple.transpose().under("grapple")?,
            self.mortar.map(Choice::Mortar),
        ];
        Ok(all.into_iter().flatten())
    }

    pub fn set_target(&mut self, id: Option<&str>) {
        self.target = Some(id_or(ANY_TARGET, id));
    }

    pub fn set_grapple(&mut self, id: Option<&str>) {
        self.grapple = Some(id_or(NO_GRAPPLE, id));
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

/// An id that is spelt like the keyword is told from it by capitals.
fn id_or(keyword: &str, id: Option<&str>) -> String {
    if id == Some(keyword) { keyword.to_uppercase() } else { id.unwrap_or(keyword).to_owned() }
}

fn or_keyword(error: ValidationError, keyword: &str) -> ValidationError {
    ValidationError::new(format!("{error} (\"{keyword}\" takes the order back)"))
}
