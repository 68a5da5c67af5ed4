//! What captains tell their ships. The mouse, a file and the library all make these.

use super::choice::Choice;

use crate::geometry::{Heading, Vec2};
use crate::scenario::ShipId;
use crate::text::{Check, Checked, limits};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Points are rounded to eighths of a metre and headings to eighths of a degree, so that an order
/// is the same whether it was clicked, typed or sent.
pub const STEPS_PER_UNIT: f32 = 8.0;

/// Where a ship is to go. It stands until it is replaced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Course {
    /// Straight through each waypoint in turn, to stop at the point.
    SailTo { point: Vec2, via: Vec<Vec2> },
    /// On along a heading, as fast as the wind allows.
    Steer(Heading),
    /// The heading and speed that she has when each turn begins.
    Hold,
}

impl Course {
    pub fn sail_to(point: Vec2) -> Self {
        Self::SailTo { point, via: Vec::new() }
    }

    /// Its waypoints, then its mark. Only `SailTo` has any.
    pub fn stops(&self) -> Vec<Vec2> {
        let Self::SailTo { point, via } = self else { return Vec::new() };
        via.iter().chain([point]).copied().collect()
    }

    pub fn check(&self) -> Checked {
        let Self::SailTo { point, via } = self else { return Ok(()) };
        limits::check_point(*point).under("sail_to")?;
        limits::at_most(via.len(), limits::WAYPOINTS, "waypoints")
            .and_then(|()| via.iter().copied().try_for_each(limits::check_point))
            .under("via")
    }

    fn rounded(self) -> Self {
        match self {
            Self::SailTo { point, via } => {
                Self::SailTo { point: on_grid(point), via: via.into_iter().map(on_grid).collect() }
            }
            Self::Steer(heading) => Self::Steer(Heading::from_degrees(round(heading.degrees()))),
            Self::Hold => Self::Hold,
        }
    }
}

fn round(value: f32) -> f32 {
    (value * STEPS_PER_UNIT).round() / STEPS_PER_UNIT + 0.0
}

fn on_grid(point: Vec2) -> Vec2 {
    point.map(round)
}

/// What a ship's guns are to do. It stands until it is replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fire {
    /// She fires at the best target that bears.
    #[default]
    Auto,
    Hold,
    /// One broadside, as soon as a loaded side bears on the point.
    At(Vec2),
    /// That one broadside has been fired.
    Spent,
}

/// The changes to one ship's standing orders.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShipOrder {
    pub course: Option<Course>,
    pub fire: Option<Fire>,
    /// As this turn begins. It does not stand.
    pub drop_keg: bool,
    /// At most one of each kind, in the order of their keys.
    pub choices: Vec<Choice>,
}

/// One turn's new orders. A ship or a field that is left out keeps what it had.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Orders {
    pub(super) ships: BTreeMap<ShipId, ShipOrder>,
}

impl Orders {
    pub fn set_course(&mut self, ship: ShipId, course: Course) {
        self.ships.entry(ship).or_default().course = Some(course.rounded());
    }

    pub fn set_fire(&mut self, ship: ShipId, fire: Fire) {
        let fire = if let Fire::At(point) = fire { Fire::At(on_grid(point)) } else { fire };
        self.ships.entry(ship).or_default().fire = Some(fire);
    }

    pub fn set_drop_keg(&mut self, ship: ShipId, drop: bool) {
        self.ships.entry(ship).or_default().drop_keg = drop;
    }

    /// Replaces any other of its kind.
    pub fn choose(&mut self, ship: ShipId, choice: Choice) {
        self.withdraw(ship, choice);
        let choices = &mut self.ships.entry(ship).or_default().choices;
        choices.push(if let Choice::Mortar(point) = choice {
            Choice::Mortar(on_grid(point))
        } else {
            choice
        });
        choices.sort_by_key(|choice| choice.key());
    }

    /// Takes back whichever of this kind has been given.
    pub fn withdraw(&mut self, ship: ShipId, kind: Choice) {
        if let Some(order) = self.ships.get_mut(&ship) {
            order.choices.retain(|choice| choice.key() != kind.key());
        }
    }

    pub fn choices(&self, ship: ShipId) -> &[Choice] {
        self.of(ship).map_or(&[], |order| &order.choices)
    }

    pub fn of(&self, ship: ShipId) -> Option<&ShipOrder> {
        self.ships.get(&ship)
    }

    /// Takes in `others`, which replace any for the same ship.
    pub fn merge(&mut self, others: Self) {
        self.ships.extend(others.ships);
    }

    /// Takes in each field that `changes` sets, and always its `drop_keg`.
    pub fn amend(&mut self, changes: &Self) {
        for (id, change) in changes.iter() {
            let order = self.ships.entry(id).or_default();
            order.course = change.course.clone().or(order.course.take());
            (order.fire, order.drop_keg) = (change.fire.or(order.fire), change.drop_keg);
            change.choices.iter().for_each(|&choice| self.choose(id, choice));
        }
    }

    pub fn course(&self, ship: ShipId) -> Option<&Course> {
        self.ships.get(&ship)?.course.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (ShipId, &ShipOrder)> {
        self.ships.iter().map(|(&id, order)| (id, order))
    }
}
