//! New maps from a seed. Each is a mirror image about the wind, so its sides are fair.

use crate::fleets::{self, FRIGATE_ROOM};
use crate::geometry::{Bounds, Coast, Heading, Pose, Region, Vec2, Waterways, outline, vec2};
use crate::map::{Island, LAND_MARGIN, MapFile, Shift, ShipEntry, Weather};
use crate::text::limits::SHIPS;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

const CLASSES: [&str; 4] = ["sloop", "brig", "frigate", "sloop"];
/// Metres between ships.
const SPACING: f32 = 62.0;
/// Metres between the two fleets' front ranks.
const GAP: f32 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Waters {
    Archipelago,
    Strait,
    Atoll,
}

impl Waters {
    pub const ALL: [Self; 3] = [Self::Archipelago, Self::Strait, Self::Atoll];

    /// The first word of a generated map's name, by which the map is recognised again.
    fn name(self) -> &'static str {
        match self {
            Self::Archipelago => "Archipelago",
            Self::Strait => "Strait",
            Self::Atoll => "Atoll",
        }
    }
}

/// Whether this is the JSON of a generated map that nobody has changed.
pub fn is_generated(text: &str) -> bool {
    generate_again(text).is_some_and(|map| map.to_json() == text)
}

/// The map that is generated from the kind and the seed in a map's name, with as many ships.
fn generate_again(text: &str) -> Option<MapFile> {
    let map: MapFile = serde_json::from_str(text).ok()?;
    let (kind, seed) = map.name.split_once(' ')?;
    let waters = Waters::ALL.into_iter().find(|waters| waters.name() == kind)?;
    let seed = seed.parse().ok()?;
    let ships = map.ships.len() / 2;
    (1..=SHIPS / 2).contains(&ships).then(|| generate(seed, ships, Some(waters)))
}

/// A map with `ships` a side, of which there must be at least one. Unless `waters` says which kind, the seed does.
pub fn generate(seed: u64, ships: usize, waters: Option<Waters>) -> MapFile {
    let mut random = Pcg32::seed_from_u64(seed);
    let waters = waters.unwrap_or(Waters::ALL[(seed % 3) as usize]);
    let abreast = ships.min((2 * ships).isqrt().max(6));
    let ranks = ships.div_ceil(abreast);
    let size = vec2(
        GAP + 480.0 + 2.0 * SPACING * (ranks - 1) as f32,
        700.0_f32.max(SPACING * abreast as f32 + 360.0),
    );
    let western_berth = |place: usize| {
        let from_middle = (place % abreast) as f32 - (abreast - 1) as f32 / 2.0;
        let rank = (place / abreast) as f32;
        size / 2.0 + vec2(-GAP / 2.0 - SPACING * rank, from_middle * SPACING)
    };
    let berths: Vec<_> = (0..ships).map(western_berth).collect();
    let mut map = MapFile {
        description: format!("Generated from seed {seed}."),
        wind: weather(&mut random),
        ships: facing_fleets(&berths, size),
        ..MapFile::open_sea(format!("{} {seed}", waters.name()), size)
    };
    let first_runs = berths.iter().flat_map(|&at| [at, at + Vec2::X * 20.0]);
    let anchorage = Bounds::around(first_runs).grown(50.0);
    let mut builder = LandBuilder { random, size, anchorage, land: Vec::new() };
    // Land is made afresh until every ship can reach every other.
    loop {
        let coast = builder.build(waters);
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

/// The red fleet at these berths heading east, and the blue as its mirror image.
fn facing_fleets(berths: &[Vec2], size: Vec2) -> Vec<ShipEntry> {
    let mut ships = Vec::new();
    for (side, heading) in [90.0, 270.0].map(Heading::from_degrees).into_iter().enumerate() {
        for (place, &berth) in berths.iter().enumerate() {
            let at = if side == 0 { berth } else { mirrored(berth, size) };
            ships.push(fleets::ship(side, place, CLASSES[place % CLASSES.len()], at, heading));
        }
    }
    ships
}

/// The wind starts across the line between the fleets, and then favours each in turn.
fn weather(random: &mut Pcg32) -> Weather {
    let from = Heading::from_degrees(180.0 * f32::from(random.random::<bool>()));
    let veer = if random.random() { 45.0 } else { -45.0 };
    let first = random.random_range(7..=9);
    let shift = |turn, by| Shift { turn, from: Some(from.turned(by)), speed: None };
    Weather {
        from,
        speed: random.random_range(7..=10_u8).into(),
        shifts: vec![shift(first, veer), shift(first + 4, -veer), shift(first + 8, 0.0)],
    }
}

fn mirrored(at: Vec2, size: Vec2) -> Vec2 {
    vec2(size.x - at.x, at.y)
}

/// Shapes the western half of the land, and mirrors it.
struct LandBuilder {
    random: Pcg32,
    size: Vec2,
    /// Water that is kept clear for the fleet.
    anchorage: Bounds,
    /// The outlines of the western half.
    land: Vec<Vec<Vec2>>,
}

/// The plan of an island.
struct Oval {
    centre: Vec2,
    radii: Vec2,
    /// The degrees by which the oval is turned.
    bearing: f32,
    /// How far its capes and bays go, as a share of its radii.
    roughness: f32,
}

/// One scale of capes and bays round an island.
struct ShoreWave {
    /// How many capes it makes.
    count: f32,
    /// Their height, as a share of the island's radii.
    height: f32,
    /// The degrees by which the wave is shifted.
    phase: f32,
}

impl LandBuilder {
    fn build(&mut self, waters: Waters) -> Coast {
        self.land.clear();
        match waters {
            Waters::Archipelago => self.scatter(15, 16.0..58.0),
            Waters::Strait => {
                self.add_headlands();
                self.scatter(3, 14.0..32.0);
            }
            Waters::Atoll => {
                self.add_reef();
                self.scatter(2, 10.0..20.0);
            }
        }
        let mut regions = Vec::new();
        for ring in &self.land {
            let image: Vec<_> = ring.iter().map(|&at| mirrored(at, self.size)).collect();
            regions.extend([Region::inside(ring), Region::inside(&image)]);
        }
        Coast::new(&regions, Bounds::of_size(self.size).grown(LAND_MARGIN))
    }

    /// Adds a headland and its lower shoulder to the northern edge, and to the southern.
    fn add_headlands(&mut self) {
        let middle = self.size / 2.0;
        for edge in [0.0, self.size.y] {
            let depth = middle.y - self.random.random_range(75.0..130.0);
            self.add_joining(&Oval {
                centre: vec2(middle.x - 12.0, edge),
                radii: vec2(105.0, depth),
                bearing: 0.0,
                roughness: 0.15,
            });
            self.add_joining(&Oval {
                centre: vec2(middle.x - 120.0, edge),
                radii: vec2(130.0, depth * 0.4),
                bearing: 0.0,
                roughness: 0.2,
            });
        }
    }

    /// Adds four long islets on a circle round the middle of the map.
    fn add_reef(&mut self) {
        let radius = self.random.random_range(175.0..205.0);
        for bearing in [192.0, 237.0, 303.0, 348.0] {
            let bearing = Heading::from_degrees(bearing + self.random.random_range(-5.0..5.0));
            let length = self.random.random_range(42.0..58.0);
            self.add_joining(&Oval {
                centre: self.size / 2.0 + bearing.direction() * radius,
                radii: vec2(length, 17.0),
                bearing: bearing.degrees(),
                roughness: 0.2,
            });
        }
    }

    /// Adds islands where there is room for them, `count` to a square kilometre. A map counts as at
    /// least 0.7 of one.
    fn scatter(&mut self, count: u8, radii: std::ops::Range<f32>) {
        const TRIES_AN_ISLAND: usize = 30;
        let square_kilometres = (self.size.element_product() / 1e6).max(0.7);
        let wanted = self.land.len() + (f32::from(count) * square_kilometres) as usize;
        for _ in 0..wanted * TRIES_AN_ISLAND {
            let share =
                vec2(self.random.random_range(0.0..0.5), self.random.random_range(0.0..1.0));
            let radius = self.random.random_range(radii.clone());
            let bearing = self.random.random_range(0.0..180.0);
            let breadth = self.random.random_range(0.5..0.9);
            if self.land.len() < wanted {
                let radii = vec2(radius, radius * breadth);
                self.add_apart(&Oval {
                    centre: self.size * share,
                    radii,
                    bearing,
                    roughness: 0.27,
                });
            }
        }
    }

    /// Adds an island that may run into other land, unless it is in the fleet's way.
    fn add_joining(&mut self, oval: &Oval) {
        let shore = self.shore_of(oval);
        if self.spares_anchorage(&shore) {
            self.land.push(shore);
        }
    }

    /// Adds an island only if it leaves a channel to other land, and to its own mirror image.
    fn add_apart(&mut self, oval: &Oval) {
        const CHANNEL: f32 = 36.0;
        let shore = self.shore_of(oval);
        let room = Bounds::around(shore.iter().copied()).grown(CHANNEL);
        let crowds_land = self.land.iter().flatten().any(|&at| room.contains(at));
        let crowds_image = room.max.x > self.size.x / 2.0 + CHANNEL / 2.0;
        if self.spares_anchorage(&shore) && !crowds_land && !crowds_image {
            self.land.push(shore);
        }
    }

    fn spares_anchorage(&self, shore: &[Vec2]) -> bool {
        !shore.iter().any(|&at| self.anchorage.contains(at))
    }

    /// An oval's outline with capes and bays at every scale, to the nearest quarter of a metre.
    fn shore_of(&mut self, oval: &Oval) -> Vec<Vec2> {
        let waves = [2.0, 3.0, 4.0, 5.0, 7.0, 11.0, 17.0, 23.0].map(|count: f32| ShoreWave {
            count,
            height: oval.roughness * 1.5 / count * self.random.random_range(0.4..1.0),
            phase: self.random.random_range(0.0..360.0),
        });
        let pose = Pose::new(oval.centre, Heading::from_degrees(oval.bearing));
        let steps = (oval.radii.max_element() * 0.9).clamp(24.0, 120.0) as u8;
        let point = |step: u8| {
            let angle = 360.0 * f32::from(step) / f32::from(steps);
            let bulge_of = |wave: &ShoreWave| {
                wave.height * Heading::from_degrees(wave.count * angle + wave.phase).direction().x
            };
            let bulge: f32 = waves.iter().map(bulge_of).sum();
            let local = Heading::from_degrees(angle).direction() * oval.radii * (1.0 + bulge);
            (pose.to_map(local) * 4.0).round() / 4.0
        };
        outline::tidied(&(0..steps).map(point).collect::<Vec<_>>())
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
            let coast = &scenario.land.coast;
            let size = scenario.map.size;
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
