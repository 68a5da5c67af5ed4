//! Land as meshes, in chunks so that only those in view are drawn.

use super::mesh::{CHUNK_SIDE, MeshChunk, Vertex};
use crate::app::render::gpu::Gpu;
use crate::geometry::{Coast, Region, Vec2};
use crate::scenario::land::Land;
use std::collections::BTreeMap;

/// Land up to this many metres high is drawn flat, so that players can tell that shot may clear it.
const LOW: f32 = 5.0;

pub fn chunks(gpu: &Gpu, land: &Land) -> Vec<MeshChunk> {
    let usual = land.build.parts[0].material;
    let mut chunks = Vec::new();
    for terrain in &land.terrains {
        // Ordinary land is left to the shader. Any other is plain, in its material's colour.
        let [red, green, blue] = terrain.material.colour.0.map(|value| f32::from(value) / 255.0);
        let is_ordinary =
            terrain.material == usual && terrain.height.is_none_or(|height| height > LOW);
        // An alpha of 0 tells the shader that there is no tint.
        let tint = [red, green, blue, if is_ordinary { 0.0 } else { 1.0 }];
        for regions in regions_by_chunk(&terrain.coast) {
            chunks.push(ground(gpu, &regions, tint));
        }
    }
    chunks
}

pub fn coastlines(gpu: &Gpu, coast: &Coast) -> Vec<MeshChunk> {
    regions_by_chunk(coast).map(|regions| coastline(gpu, &regions)).collect()
}

/// An island belongs whole to the chunk that holds its middle.
fn regions_by_chunk(coast: &Coast) -> impl Iterator<Item = Vec<&Region>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for region in coast.regions() {
        let square = (region.bounds().centre() / CHUNK_SIDE).as_ivec2().to_array();
        groups.entry(square).or_default().push(region);
    }
    groups.into_values()
}

fn ground(gpu: &Gpu, regions: &[&Region], tint: [f32; 4]) -> MeshChunk {
    let mut points = Vec::<Vec2>::new();
    let mut indices = Vec::new();
    for region in regions {
        indices.extend(region.triangles().iter().map(|index| index + points.len() as u32));
        points.extend(region.rings().flatten());
    }
    MeshChunk::filled(gpu, &points, &indices, tint)
}

/// Makes a ribbon of no width along each edge, for `coastline.wgsl` to widen. Its ends overlap the
/// next ribbon.
fn coastline(gpu: &Gpu, regions: &[&Region]) -> MeshChunk {
    let rings = regions.iter().flat_map(|region| region.rings());
    let mut vertices = Vec::new();
    let mut indices = Vec::new();
    for edge in rings.flat_map(crate::geometry::outline::edges) {
        let way = (edge.b - edge.a).normalize_or_zero();
        indices.extend([0, 1, 2, 1, 3, 2].map(|index| vertices.len() as u32 + index));
        for (point, outward) in [(edge.a, -way), (edge.b, way)] {
            vertices.extend([1.0, -1.0].map(|side| Vertex {
                position: point.into(),
                uv: (way.perp() * side + outward * 0.2).into(),
                colour: [side, 0.0, 0.0, 1.0],
            }));
        }
    }
    MeshChunk::new(gpu, &vertices, &indices)
}
