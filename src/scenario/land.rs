//! From the islands of a map file to merged land.

use super::build::Build;
use super::definitions::Definitions;
use crate::geometry::{Bounds, Coast, Region, Vec2};
use crate::map::{Island, MapFile, check_outline};
use crate::rules::Material;
use crate::text::defect::ProblemSubject;
use crate::text::{Check, Checked, Problems, limits, names};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Land is kept this many metres past the map's edge, so that the cut is never seen or touched.
const OVERHANG: f32 = 40.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Land {
    /// The coast of all the land, whatever it is made of.
    pub coast: Arc<Coast>,
    /// The kinds of land, in the order of their first mention.
    pub terrains: Vec<Terrain>,
    /// The group and default material of the land, and of the map's edge.
    pub build: Build,
}

/// All the land of one material and height.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terrain {
    pub coast: Arc<Coast>,
    pub material: Material,
    pub height: Option<f32>,
}

/// The islands of one material and height, before they are merged.
struct UnmergedTerrain {
    regions: Vec<Region>,
    material: Material,
    height: Option<f32>,
}

impl Land {
    /// An island whose shores have a problem is left out.
    pub fn new(map: &MapFile, definitions: &Definitions, problems: &mut Problems) -> Checked<Self> {
        let rings = map.islands.iter().flat_map(Island::rings);
        let is_in_reach =
            |ring: &&Vec<Vec2>| ring.iter().all(|&at| limits::check_point(at).is_ok());
        limits::check_crossings(rings.filter(is_in_reach)).under("islands")?;

        let bounds = Bounds::of_size(map.size.clamp(Vec2::ONE, Vec2::splat(limits::MAP_SIDE)));
        let merged = |regions: &[Region]| Arc::new(Coast::new(regions, bounds.grown(OVERHANG)));
        let mut terrains = Vec::new();
        for UnmergedTerrain { regions, material, height } in
            sort_islands(map, definitions, problems)
        {
            terrains.push(Terrain { coast: merged(&regions), material, height });
        }
        let coast = if let [only] = &terrains[..] {
            only.coast.clone()
        } else {
            let regions = terrains.iter().flat_map(|terrain| terrain.coast.regions());
            merged(&regions.cloned().collect::<Vec<_>>())
        };

        let usual = definitions.materials.find(&definitions.sailing.land_material).copied();
        let material = problems.note(usual).unwrap_or_default();
        let build = Build::shapeless(definitions.groups.find("land")?, material);
        Ok(Self { coast, terrains, build })
    }
}

/// Checks the islands, and sorts them by material and height, in the order of first mention.
fn sort_islands(
    map: &MapFile,
    definitions: &Definitions,
    problems: &mut Problems,
) -> Vec<UnmergedTerrain> {
    let mut terrains = IndexMap::new();
    for (index, island) in map.islands.iter().enumerate() {
        let name = island.material.as_ref().unwrap_or(&definitions.sailing.land_material);
        let material = definitions.materials.find(name).copied();
        let shores = check_shores(island);
        let has_sound_shores = shores.is_ok();
        let check = limits::check_height(island.height)
            .also(material.clone().under("material"))
            .also(shores);
        problems.note(check.about(&ProblemSubject::Island(index)).under(index).under("islands"));
        if has_sound_shores {
            let kind = (names::folded(name), island.height.map(f32::to_bits));
            let terrain = terrains.entry(kind).or_insert(UnmergedTerrain {
                regions: Vec::new(),
                material: material.unwrap_or_default(),
                height: island.height,
            });
            terrain.regions.extend(island.regions());
        }
    }
    terrains.into_values().collect()
}

fn check_shores(island: &Island) -> Checked {
    let mut problems = Problems::default();
    problems.note(check_outline(&island.outline).under("outline"));
    for (index, hole) in island.holes.iter().enumerate() {
        let check = check_outline(hole).about(&ProblemSubject::Hole(index));
        problems.note(check.under(index).under("holes"));
    }
    problems.finish()
}
