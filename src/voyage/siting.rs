//! Finding the water on a real coast where a fight fits.

use crate::geometry::{Coast, Heading, Pose, Vec2, Waterways, vec2};
use rand::RngExt;
use rand_pcg::Pcg32;

/// This many sites are tried at random.
const TRIES: usize = 12_000;
/// A ship must start more than this many metres from any shore.
const LEAST_ROOM: f32 = 40.0;
/// A ship must start more than this many metres from the map's edge, so that she has room to turn.
const LEAST_TO_EDGE: f32 = 120.0;
/// More metres than this from the shore make a site no better.
const AMPLE_ROOM: f32 = 70.0;
/// A ship that starts under way has this many metres of open water ahead, which is more than her first forecast.
const OPEN_AHEAD: f32 = 140.0;
/// A clear way has this many metres of water on each side.
const CLEAR_HALF_WIDTH: f32 = 14.0;
/// A fort's place must be within this many metres of a shore.
const FORT_SLACK: f32 = 50.0;
/// Land matters most to a fight when it is this many metres from the middle.
const BEST_SHORE_DISTANCE: f32 = 130.0;

/// What must fit, in a fight's own frame.
pub struct SiteNeeds {
    /// The place of every ship and ring.
    pub afloat: Vec<Vec2>,
    /// The pairs of places that must have open water between them.
    pub ways: Vec<[Vec2; 2]>,
    /// The place and heading of each ship that starts under way.
    pub under_way: Vec<(Vec2, Heading)>,
    /// The places that must be by a shore, for forts to stand on.
    pub ashore: Vec<Vec2>,
}

/// How a fight's own frame lies on the map.
#[derive(Clone, Copy)]
pub struct Site {
    pose: Pose,
    /// This is −1 if port and starboard are swapped, and otherwise 1.
    mirror: f32,
}

impl Site {
    pub fn at(pose: Pose) -> Self {
        Self { pose, mirror: 1.0 }
    }

    /// Where a place in the fight's frame is on the map, to the metre.
    pub fn place(self, Vec2 { x: ahead, y: across }: Vec2) -> Vec2 {
        self.pose.to_map(vec2(across * self.mirror, -ahead)).round()
    }

    /// What a heading in the fight's frame is on the map, to the degree.
    pub fn heading(self, own: Heading) -> Heading {
        let on_map = self.pose.heading().turned(own.degrees() * self.mirror);
        on_map.rounded()
    }

    /// The best of many random sites on a map of this size, if any meets the needs.
    pub fn find(
        needs: &SiteNeeds,
        coast: &Coast,
        size: Vec2,
        wind: Heading,
        random: &mut Pcg32,
    ) -> Option<Self> {
        let waterways = Waterways::new(coast, size);
        let search = SiteSearch { needs, coast, waterways, size, wind };
        let sites = (0..TRIES).map(|_| Self::random(size, random));
        let scored = sites.filter(|&site| search.fits(site)).map(|site| (search.merit(site), site));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, site)| site)
    }

    fn random(size: Vec2, random: &mut Pcg32) -> Self {
        let position = vec2(random.random_range(0.0..1.0), random.random_range(0.0..1.0)) * size;
        let heading = random.random_range(0.0_f32..360.0).round();
        let mirror = if random.random() { 1.0 } else { -1.0 };
        Self { pose: Pose::new(position.round(), heading.into()), mirror }
    }
}

/// All that a site is judged by.
struct SiteSearch<'a> {
    needs: &'a SiteNeeds,
    coast: &'a Coast,
    waterways: Waterways,
    size: Vec2,
    wind: Heading,
}

impl SiteSearch<'_> {
    fn fits(&self, site: Site) -> bool {
        let has_room = |&at: &Vec2| {
            let place = site.place(at);
            self.distance_to_edge(place) > LEAST_TO_EDGE
                && self.waterways.clearance(place) > LEAST_ROOM
        };
        let is_by_a_shore = |&at: &Vec2| {
            let place = site.place(at);
            self.waterways.clearance(place).abs() < FORT_SLACK
                && self.distance_to_shore(place) < FORT_SLACK
        };
        let has_water_ahead = |&(at, heading): &(Vec2, Heading)| {
            let from = site.place(at);
            let to = from + site.heading(heading).direction() * OPEN_AHEAD;
            self.waterways.is_clear(from, to, CLEAR_HALF_WIDTH)
        };
        let is_open = |&[from, to]: &[Vec2; 2]| {
            self.waterways.is_clear(site.place(from), site.place(to), CLEAR_HALF_WIDTH)
        };
        self.needs.afloat.iter().all(has_room)
            && self.needs.ashore.iter().all(is_by_a_shore)
            && self.needs.under_way.iter().all(has_water_ahead)
            && self.needs.ways.iter().all(is_open)
    }

    /// A good site has sea room, lies across the wind, has land near enough to matter, and is away
    /// from the map's edge. Each of the four counts for about 1 at the most.
    fn merit(&self, site: Site) -> f32 {
        let afloat = &self.needs.afloat;
        let count = afloat.len() as f32;
        let middle = site.place(afloat.iter().sum::<Vec2>() / count);
        let room_at = |&at: &Vec2| self.waterways.clearance(site.place(at)).min(AMPLE_ROOM);

        let room = afloat.iter().map(room_at).sum::<f32>() / count / AMPLE_ROOM;
        let across_the_wind = site.pose.forward.perp_dot(self.wind.direction()).abs();
        let shore_error = (self.distance_to_shore(middle) - BEST_SHORE_DISTANCE).abs();
        room + across_the_wind - shore_error.min(400.0) / 300.0
            + self.distance_to_edge(middle).min(300.0) / 300.0
    }

    fn distance_to_edge(&self, at: Vec2) -> f32 {
        at.min(self.size - at).min_element()
    }

    fn distance_to_shore(&self, at: Vec2) -> f32 {
        self.coast.nearest_shore(at).map_or(f32::MAX, |shore| shore.distance(at))
    }
}
