//! Finding the water on a real coast where a fight's plan fits.

use crate::geometry::{Coast, Heading, Pose, Vec2, Waterways, vec2};
use rand::RngExt;
use rand_pcg::Pcg32;

/// Places that are tried.
const TRIES: usize = 12_000;
/// Metres from any shore: the least for a ship, and as much as is of any use.
const BERTH: f32 = 40.0;
const ROOMY: f32 = 70.0;
/// Metres of open water ahead of a ship that starts under way, and on each side of any clear way.
const OPEN_AHEAD: f32 = 110.0;
const FAIRWAY: f32 = 14.0;
/// Metres by which a fort may be moved to reach a shore.
const FORT_SLACK: f32 = 50.0;

/// What must fit, in a fight's own frame.
pub struct Plan {
    /// Every ship and ring.
    pub afloat: Vec<Vec2>,
    /// Those of them that the player's fleet must have open water to.
    pub in_sight: Vec<Vec2>,
    pub under_way: Vec<(Vec2, Heading)>,
    pub ashore: Vec<Vec2>,
}

/// How a fight's own frame lies on the map.
#[derive(Clone, Copy)]
pub struct Site {
    pose: Pose,
    /// −1 if port and starboard are swapped, and otherwise 1.
    hand: f32,
}

impl Site {
    pub fn at(pose: Pose) -> Self {
        Self { pose, hand: 1.0 }
    }

    pub fn place(self, Vec2 { x: ahead, y: across }: Vec2) -> Vec2 {
        self.pose.to_map(vec2(across * self.hand, -ahead)).round()
    }

    pub fn heading(self, own: Heading) -> Heading {
        Heading::from_degrees(
            self.pose.heading().turned(own.degrees() * self.hand).degrees().round(),
        )
    }

    /// The best of many: across the wind, with sea room, and with land near enough to matter. With
    /// `needs_shore`, every fort has one to stand on.
    pub fn find(
        plan: &Plan,
        coast: &Coast,
        size: Vec2,
        wind: Heading,
        needs_shore: bool,
        random: &mut Pcg32,
    ) -> Option<Self> {
        let waterways = Waterways::new(coast, size);
        let to_shore =
            |at: Vec2| coast.nearest_shore(at).map_or(f32::MAX, |shore| shore.distance(at));
        let merit = |site: Self| {
            let rooms = plan.afloat.iter().map(|&at| waterways.clearance(site.place(at)));
            let room = rooms
                .clone()
                .all(|room| room > BERTH)
                .then(|| rooms.map(|room| room.min(ROOMY)).sum::<f32>())?;
            let is_grounded = |&at: &Vec2| {
                waterways.clearance(site.place(at)).abs() < FORT_SLACK
                    && to_shore(site.place(at)) < FORT_SLACK
            };
            let middle = site.place(plan.afloat.iter().sum::<Vec2>() / plan.afloat.len() as f32);
            let is_open =
                |&at: &Vec2| waterways.is_clear(site.pose.position, site.place(at), FAIRWAY);
            let can_stand_on = |&(at, heading): &(Vec2, Heading)| {
                let (from, run) = (site.place(at), site.heading(heading).direction() * OPEN_AHEAD);
                waterways.is_clear(from, from + run, FAIRWAY)
            };
            (!needs_shore || plan.ashore.iter().all(is_grounded)).then_some(())?;
            plan.under_way.iter().all(can_stand_on).then_some(())?;
            plan.in_sight.iter().all(is_open).then(|| {
                let across = site.pose.forward.perp_dot(wind.direction()).abs();
                let edge = middle.min(size - middle).min_element();
                room / plan.afloat.len() as f32 / ROOMY + across
                    - (to_shore(middle) - 130.0).abs().min(400.0) / 300.0
                    + edge.min(300.0) / 300.0
            })
        };
        let sites = (0..TRIES).map(|_| {
            let at = vec2(random.random_range(0.0..1.0), random.random_range(0.0..1.0)) * size;
            let (heading, hand) = (
                random.random_range(0.0_f32..360.0).round(),
                if random.random() { 1.0 } else { -1.0 },
            );
            Self { pose: Pose::new(at.round(), heading.into()), hand }
        });
        let scored = sites.filter_map(|site| Some((merit(site)?, site)));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, site)| site)
    }
}
