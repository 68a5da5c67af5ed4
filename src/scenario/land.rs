//! From the islands of a map file to merged land.

use super::build::Build;
use super::definitions::Definitions;
use crate::geometry::{Bounds, Coast, Region, Vec2};
use crate::map::{Island, MapFile, check_outline};
use crate::rules::Material;
use crate::text::{Check, Checked, Problems, every, limits, names};
use indexmap::IndexMap;
use std::sync::Arc;

/// Land is kept this many metres past the map's edge, so that the cut is never seen or touched.
const OVERHANG: f32 = 40.0;

#[derive(Clone, Debug)]
pub struct Land {
    /// All of it, whatever it is made of.
    pub coast: Arc<Coast>,
    /// The kinds of land, in the order of their first mention.
    pub terrains: Vec<Terrain>,
    /// The group and default material of the land, and of the map's edge.
    pub build: Build,
}

/// All the land of one material and height.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub coast: Arc<Coast>,
    pub material: Material,
    pub height: Option<f32>,
}

impl Land {
    /// An island whose shores have a problem is left out.
    pub fn new(map: &MapFile, definitions: &Definitions, problems: &mut Problems) -> Checked<Self> {
        let rings = map.islands.iter().flat_map(Island::rings);
        let is_in_reach =
            |ring: &&Vec<Vec2>| ring.iter().all(|&at| limits::check_point(at).is_ok());
        limits::check_crossings(rings.filter(is_in_reach)).under("islands")?;
        let usual = &definitions.sailing.land_material;
        let mut kinds = IndexMap::new();
        for (index, island) in map.islands.iter().enumerate() {
            let name = island.material.as_ref().unwrap_or(usual);
            let mut check = |checked: Checked| {
                problems
                    .note(checked.of(format!("island {}", index + 1)).under(index).under("islands"))
            };
            let material = definitions.materials.find(name).copied();
            check(limits::check_height(island.height).also(material.clone().under("material")));
            if check(check_shores(island)).is_none() {
                continue;
            }
            let material = material.unwrap_or_default();
            let kind = kinds.entry((names::folded(name), island.height.map(f32::to_bits)));
            let (_, _, regions) = kind.or_insert((material, island.height, Vec::new()));
            regions.extend(island.regions());
        }
        let bounds = Bounds::of_size(map.size.clamp(Vec2::ONE, Vec2::splat(limits::MAP_SIDE)));
        let merged = |regions: &[Region]| Arc::new(Coast::new(regions, bounds.grown(OVERHANG)));
        let terrain = |(material, height, regions): (_, _, Vec<_>)| Terrain {
            coast: merged(&regions),
            material,
            height,
        };
        let terrains: Vec<_> = kinds.into_values().map(terrain).collect();
        let coast = match &terrains[..] {
            [only] => only.coast.clone(),
            _ => merged(
                &terrains.iter().flat_map(|t| t.coast.regions()).cloned().collect::<Vec<_>>(),
            ),
        };
        let material =
            problems.note(definitions.materials.find(usual).copied()).unwrap_or_default();
        let build = Build::shapeless(definitions.groups.find("land")?, material);
        Ok(Self { coast, terrains, build })
    }
}

fn check_shores(island: &Island) -> Checked {
    let hole = |(index, hole): (usize, &Vec<Vec2>)| {
        check_outline(hole).of(format!("hole {}", index + 1)).under(index)
    };
    check_outline(&island.outline)
        .under("outline")
        .also(every(island.holes.iter().enumerate().map(hole)).under("holes"))
}
