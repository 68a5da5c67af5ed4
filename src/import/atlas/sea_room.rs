//! How far a harbour's map must be enlarged, for a frigate to pass its mouth and fleets to fight.

use crate::fleets::FRIGATE_ROOM;
use crate::geometry::{Coast, Vec2, Waterways};

/// Metres of water on each side that a mouth should give a frigate, with a little to spare.
const MOUTH_ROOM: f32 = FRIGATE_ROOM + 1.0;
/// Water is a harbour if it is so many real kilometres from any shore, and within so many of the town.
const HARBOUR_ROOM: f32 = 0.15;
const HARBOUR_REACH: f32 = 3.5;
/// A map is not enlarged for less than this share of a town's harbours.
const LEAST_GAIN: f32 = 0.03;
/// A fight needs so many square metres of water that are `FIGHTING_ROOM` metres from any shore and
/// within `FIGHT_REACH` metres of the town, as that is before the map is enlarged.
const FIGHT_AREA: f32 = 45_000.0;
const FIGHTING_ROOM: f32 = 30.0;
const FIGHT_REACH: f32 = 500.0;

/// The waters round a town, on a map at its least size.
pub struct HomeWaters {
    waterways: Waterways,
    town: Vec2,
    metres_a_kilometre: f32,
}

impl HomeWaters {
    pub fn new(coast: &Coast, size: Vec2, town: Vec2, kilometres_across: f32) -> Self {
        let waterways = Waterways::fine(coast, size);
        Self { waterways, town, metres_a_kilometre: size.x / kilometres_across }
    }

    /// The index of the least of these enlargements that opens the harbours which any of them would,
    /// and leaves room for a fight. They are in rising order.
    pub fn least_enlargement(&self, factors: &[f32]) -> usize {
        let Some(&most) = factors.last() else { return 0 };
        let wanted = self.harbour_cells(most) as f32 * (1.0 - LEAST_GAIN);
        let opens = |&factor: &f32| self.harbour_cells(factor) as f32 >= wanted;
        let for_mouths = factors.iter().position(opens);
        let for_fight = factors.iter().position(|&factor| self.has_room_to_fight(factor));
        for_mouths.unwrap_or(0).max(for_fight.unwrap_or(factors.len() - 1))
    }

    /// How many cells of harbour a frigate can reach from the town's waters.
    fn harbour_cells(&self, factor: f32) -> usize {
        let is_harbour = |at: &&Vec2| {
            at.distance(self.town) < HARBOUR_REACH * self.metres_a_kilometre
                && self.waterways.clearance(**at) > HARBOUR_ROOM * self.metres_a_kilometre
        };
        self.home_water(MOUTH_ROOM, factor).iter().filter(is_harbour).count()
    }

    /// The cells of the town's own water that would have so many metres of room, once enlarged.
    fn home_water(&self, room: f32, factor: f32) -> Vec<Vec2> {
        self.waterways.basins(room / factor).beside(self.town)
    }

    fn has_room_to_fight(&self, factor: f32) -> bool {
        let water = self.home_water(FIGHTING_ROOM, factor);
        let near = water.iter().filter(|at| at.distance(self.town) < FIGHT_REACH).count();
        near as f32 * (self.waterways.cell() * factor).powi(2) >= FIGHT_AREA
    }
}
