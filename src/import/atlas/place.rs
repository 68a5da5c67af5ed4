//! A battle of the atlas as plain data, from which another computer makes the same battle.

use super::battle::{AtlasRequest, battle};
use super::globe::within_world;
use super::suggest::around;
use super::towns::{find_town, towns_within};
use crate::fleets::with_warship_names;
use crate::import::geo::Extent;
use crate::scenario::{Scenario, compile};
use crate::text::{Checked, Diagnostic, Result};
use serde::{Deserialize, Serialize};
use std::num::NonZeroUsize;

/// No frame has a side shorter than so many degrees, which is about a metre.
const LEAST_SIDE: f64 = 1e-5;
/// A frame may have been dragged round the world, but not further than so many degrees.
const FURTHEST: f64 = 36_000.0;

/// Links and invitations store these fields in this order. They mean what an [`AtlasRequest`]'s do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The frame's corners are kept to the last bit, since any rounding would move its shores.
    corners: [[f64; 2]; 2],
    /// The town's name is followed by its area.
    town: Option<String>,
    width: Option<f32>,
    ships: Option<NonZeroUsize>,
}

impl From<AtlasRequest> for Place {
    fn from(AtlasRequest { frame, town, width, ships }: AtlasRequest) -> Self {
        let corners = [frame.min.to_array(), frame.max.to_array()];
        Self { corners, town: town.map(ToString::to_string), width, ships }
    }
}

impl Place {
    /// The harbour of the likeliest town of this name.
    pub fn of_town(name: &str) -> Result<Self> {
        let town = find_town(name)?;
        let frame = around(town.at)
            .ok_or_else(|| Diagnostic::new(format!("there is no water to sail near {town}")))?;
        Ok(AtlasRequest::off(Some(town), frame).into())
    }

    /// The battle, with its ships named as warships are.
    pub fn battle(&self) -> Result<Scenario> {
        let frame =
            self.frame().ok_or_else(|| Diagnostic::new("this frame is not on the globe"))?;
        let town = self.town.as_ref().and_then(|name| {
            towns_within(frame).map(|(town, _)| town).find(|town| town.to_string() == *name)
        });
        let request = AtlasRequest { frame, town, width: self.width, ships: self.ships };
        Ok(with_named_ships(battle(&request)?)?)
    }

    fn frame(&self) -> Option<Extent> {
        let is_near = self.corners.as_flattened().iter().all(|degrees| degrees.abs() <= FURTHEST);
        let [min, max] = self.corners.map(Into::into);
        let frame = within_world(Extent { min, max });
        (is_near && frame.size().min_element() >= LEAST_SIDE).then_some(frame)
    }
}

pub fn with_named_ships(coast: Scenario) -> Checked<Scenario> {
    compile(with_warship_names(coast.map), coast.rules)
}
