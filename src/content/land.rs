//! From the islands of a map file to merged land.

use super::build::Build;
use super::definitions::Definitions;
use super::diagnostic::{ValidationError, ensure};
use super::map::{Island, MapFile};
use super::material::Material;
use super::scenario::each;
use super::{limits, names};
use crate::geometry::{Bounds, Coast, Region, Vec2, outline};
use indexmap::IndexMap;
use std::sync::Arc;

/// Land is kept this many metres past the map's edge, so that the cut is never seen or touched.
const OVERHANG: f32 = 40.0;

#[derive(Debug)]
pub struct Land {
    /// All of it, whatever it is made of.
    pub coast: Arc<Coast>,
    /// In the order of first mention.
    pub terrains: Vec<Terrain>,
    /// The group and default material of the land, and of the map's edge.
    pub build: Build,
}

/// All the land of one material and height.
#[derive(Debug)]
pub struct Terrain {
    pub coast: Arc<Coast>,
    pub material: Material,
    pub height: Option<f32>,
}

impl Land {
    pub fn new(map: &MapFile, definitions: &Definitions) -> Result<Self, ValidationError> {
        let usual = &definitions.sailing.land_material;
        let mut kinds = IndexMap::new();
        each(&map.islands, "islands", |index, island| {
            let blame = |error: ValidationError| error.of(format!("island {}", index + 1));
            check_island(island).map_err(blame)?;
            let name = island.material.as_ref().unwrap_or(usual);
            let material =
                *definitions.materials.find(name).map_err(|f| blame(f.under("material")))?;
            let kind = kinds.entry((names::folded(name), island.height.map(f32::to_bits)));
            let (_, _, regions) = kind.or_insert((material, island.height, Vec::new()));
            regions.extend(Region::inside(&island.outline).without(&island.holes));
            Ok(())
        })?;
        let merged = |regions: &[Region]| {
            Arc::new(Coast::new(regions, Bounds::of_size(map.size).grown(OVERHANG)))
        };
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
        let build =
            Build::shapeless(definitions.groups.find("land")?, *definitions.materials.find(usual)?);
        Ok(Self { coast, terrains, build })
    }
}

fn check_island(island: &Island) -> Result<(), ValidationError> {
    limits::check_height(island.height)?;
    check_outline(&island.outline).map_err(|error| error.under("outline"))?;
    for (index, hole) in island.holes.iter().enumerate() {
        check_outline(hole)
            .map_err(|error| error.of(format!("hole {}", index + 1)).under(index).under("holes"))?;
    }
    Ok(())
}

pub fn check_outline(points: &[Vec2]) -> Result<(), ValidationError> {
    for (index, &point) in points.iter().enumerate() {
        limits::check_point(point).map_err(|error| error.under(index))?;
    }
    let ring = outline::tidied(points);
    ensure!(ring.len() >= 3, "an outline needs at least 3 different points");
    if let Some(point) = outline::self_crossing(&ring) {
        return Err(ValidationError::new(format!("the outline crosses itself at {point:.1}")));
    }
    ensure!(outline::signed_area(&ring) > 0.0, "the outline encloses no area, or crosses itself");
    Ok(())
}
