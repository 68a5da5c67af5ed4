//! New maps from a seed. Each is a mirror image about the wind, so its sides are fair.

use crate::fleets::{self, FRIGATE_ROOM};
use crate::geometry::{Bounds, Coast, Heading, Region, Vec2, Waterways, outline, vec2};
use crate::map::{Island, MapFile, Shift, Weather};
use crate::text::limits::SHIPS;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const CLASSES: [&str; 4] = ["sloop", "brig", "frigate", "sloop"];
/// Metres between ships, and between the two fleets' front ranks.
const SPACING: f32 = 62.0;
const GAP: f32 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waters {
    Archipelago,
    Strait,
    Atoll,
}

impl Waters {
    pub const ALL: [Self; 3] = [Self::Archipelago, Self::Strait, Self::Atoll];
}

/// Whether this is the JSON of a generated map that nobody has changed.
pub fn is_generated(text: &str) -> bool {
    let again = || {
        let map: MapFile = serde_json::from_str(text).ok()?;
        let (kind, seed) = map.name.split_once(' ')?;
        let waters = Waters::ALL.into_iter().find(|waters| format!("{waters:?}") == kind)?;
        let ships = Some(map.ships.len() / 2).filter(|each| (1..=SHIPS / 2).contains(each))?;
        Some(generate(seed.parse().ok()?, ships, Some(waters)).to_json())
    };
    again().is_some_and(|again| again == text)
}

/// A map with `ships` a side. Unless `waters` says which kind, the seed does.
pub fn generate(seed: u64, ships: usize, waters: Option<Waters>) -> MapFile {
    let mut random = Pcg32::seed_from_u64(seed);
    let waters = waters.unwrap_or(Waters::ALL[(seed % 3) as usize]);
    let files = ships.min((2 * ships).isqrt().max(6));
    let size = vec2(
        GAP + 480.0 + 2.0 * SPACING * (ships.div_ceil(files) - 1) as f32,
        700.0_f32.max(SPACING * files as f32 + 360.0),
    );
    let berth = |place: usize| {
        let abreast = (place % files) as f32 - (files - 1) as f32 / 2.0;
        size / 2.0 + vec2(-GAP / 2.0 - SPACING * (place / files) as f32, abreast * SPACING)
    };
    let entry = |side: usize, place: usize| {
        let at = if side == 0 { berth(place) } else { mirrored(berth(place), size) };
        fleets::ship(
            side,
            place,
            CLASSES[place % CLASSES.len()],
            at,
            Heading::from_degrees(90.0 + 180.0 * side as f32),
        )
    };
    let mut map = MapFile {
        description: format!("Generated from seed {seed}."),
        wind: weather(&mut random),
        ships: (0..2)
            .flat_map(|side| (0..ships).map(move |place| (side, place)))
            .map(|(side, place)| entry(side, place))
            .collect(),
        ..MapFile::open_sea(format!("{waters:?} {seed}"), size)
    };
    let first_runs = (0..ships).map(berth).flat_map(|at| [at, at + Vec2::X * 20.0]);
    let anchorage = Bounds::around(first_runs).grown(50.0);
    let mut sculptor = Sculptor { random, size, anchorage, land: Vec::new() };
    loop {
        let coast = sculptor.sculpt(waters);
        let waterways = Waterways::fine(&coast, size);
        let basins = waterways.basins(FRIGATE_ROOM * 2.0);
        if map.ships.iter().all(|ship| basins.connect(ship.position, map.ships[0].position)) {
            let material = (waters == Waters::Atoll).then(|| "sand".to_owned());
            let island = |region: &Region| Island {
                outline: region.outline.clone(),
                material: material.clone(),
                ..Island::default()
            };
            map.islands = coast.regions().iter().map(island).collect();
            return map;
        }
    }
}

/// It starts across the line between the fleets, and then favours each in turn.
fn weather(random: &mut Pcg32) -> Weather {
    let from = Heading::from_degrees(180.0 * f32::from(random.random::<bool>()));
    let (veer, first) = (if random.random() { 45.0 } else { -45.0 }, random.random_range(7..=9));
    let shift = |(turn, by)| Shift { turn, from: Some(from.turned(by)), speed: None };
    Weather {
        from,
        speed: random.random_range(7..=10_u8).into(),
        shifts: [(first, veer), (first + 4, -veer), (first + 8, 0.0)].map(shift).into(),
    }
}

fn mirrored(at: Vec2, size: Vec2) -> Vec2 {
    vec2(size.x - at.x, at.y)
}

/// Shapes the western half, and mirrors it.
struct Sculptor {
    random: Pcg32,
    size: Vec2,
    /// Water that is kept clear for the fleet.
    anchorage: Bounds,
    land: Vec<Vec<Vec2>>,
}

impl Sculptor {
    fn sculpt(&mut self, waters: Waters) -> Coast {
        self.land.clear();
        let middle = self.size / 2.0;
        match waters {
            Waters::Archipelago => self.scatter(15, 16.0..58.0),
            Waters::Strait => {
                for edge in [0.0, self.size.y] {
                    let depth = middle.y - self.random.random_range(75.0..130.0);
                    self.raise(vec2(middle.x - 12.0, edge), vec2(105.0, depth), 0.0, 0.15, true);
                    self.raise(
                        vec2(middle.x - 120.0, edge),
                        vec2(130.0, depth * 0.4),
                        0.0,
                        0.2,
                        true,
                    );
                }
                self.scatter(3, 14.0..32.0);
            }
            Waters::Atoll => {
                let radius = self.random.random_range(175.0..205.0);
                for bearing in [192.0, 237.0, 303.0, 348.0] {
                    let bearing =
                        Heading::from_degrees(bearing + self.random.random_range(-5.0..5.0));
                    let length = self.random.random_range(42.0..58.0);
                    self.raise(
                        middle + bearing.direction() * radius,
                        vec2(length, 17.0),
                        bearing.degrees(),
                        0.2,
                        true,
                    );
                }
                self.scatter(2, 10.0..20.0);
            }
        }
        let whole = self.land.iter().flat_map(|ring| {
            [ring.clone(), ring.iter().map(|&at| mirrored(at, self.size)).collect()]
        });
        Coast::new(
            &whole.map(|ring| Region::inside(&ring)).collect::<Vec<_>>(),
            Bounds::of_size(self.size).grown(10.0),
        )
    }

    /// So many islands to a map of the least size, where there is room for them.
    fn scatter(&mut self, count: u8, radii: std::ops::Range<f32>) {
        let wanted = self.land.len()
            + (f32::from(count) * (self.size.element_product() / 1e6).max(0.7)) as usize;
        for _ in 0..wanted * 30 {
            let at = self.size
                * vec2(self.random.random_range(0.0..0.5), self.random.random_range(0.0..1.0));
            let (radius, bearing) =
                (self.random.random_range(radii.clone()), self.random.random_range(0.0..180.0));
            let breadth = self.random.random_range(0.5..0.9);
            if self.land.len() < wanted {
                self.raise(at, vec2(radius, radius * breadth), bearing, 0.27, false);
            }
        }
    }

    /// An oval with capes and bays at every scale. Unless it `may_join` other land, it leaves a channel.
    fn raise(&mut self, centre: Vec2, radii: Vec2, bearing: f32, roughness: f32, may_join: bool) {
        const CHANNEL: f32 = 36.0;
        let waves = [2.0, 3.0, 4.0, 5.0, 7.0, 11.0, 17.0, 23.0].map(|count: f32| {
            (
                count,
                roughness * 1.5 / count * self.random.random_range(0.4..1.0),
                self.random.random_range(0.0..360.0),
            )
        });
        let frame = crate::geometry::Pose::new(centre, Heading::from_degrees(bearing));
        let steps = (radii.max_element() * 0.9).clamp(24.0, 120.0) as u8;
        let point = |step: u8| {
            let angle = 360.0 * f32::from(step) / f32::from(steps);
            let swell: f32 = waves
                .iter()
                .map(|&(count, size, phase)| {
                    size * Heading::from_degrees(count * angle + phase).direction().x
                })
                .sum();
            (frame.to_map(Heading::from_degrees(angle).direction() * radii * (1.0 + swell)) * 4.0)
                .round()
                / 4.0
        };
        let ring = outline::tidied(&(0..steps).map(point).collect::<Vec<_>>());
        let room = Bounds::around(ring.iter().copied()).grown(CHANNEL);
        let crowds = self.land.iter().any(|other| other.iter().any(|&at| room.contains(at)))
            || room.max.x > self.size.x / 2.0 + CHANNEL / 2.0;
        if !ring.iter().any(|&at| self.anchorage.contains(at)) && (may_join || !crowds) {
            self.land.push(ring);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;
    use crate::scenario::compile;

    #[test]
    fn every_generated_map_loads_with_land_and_connected_mirrored_fleets() {
        for (seed, ships) in (0..12).map(|seed| (seed, 1 + seed as usize)).chain([(u64::MAX, 150)])
        {
            let scenario = compile(generate(seed, ships, None), Rules::shipped()).unwrap();
            assert_eq!((scenario.ships.len(), scenario.cautions()), (2 * ships, vec![]));
            let (coast, size) = (&scenario.land.coast, scenario.map.size);
            assert!(coast.regions().len() >= 4, "{seed}");
            let samples = (1..900_u16)
                .map(|i| size * vec2(f32::from(i % 30) + 0.37, f32::from(i / 30) + 0.41) / 30.0);
            assert!(
                samples
                    .into_iter()
                    .all(|at| coast.is_land(at) == coast.is_land(mirrored(at, size))),
                "{seed}"
            );
        }
    }

    #[test]
    fn a_seed_gives_the_same_map_on_every_machine() {
        let text = serde_json::to_vec(&[0, 1, 2].map(|seed| generate(seed, 3, None))).unwrap();
        assert_eq!(xxhash_rust::xxh3::xxh3_64(&text), 18_232_332_002_047_051_282);
    }
}
