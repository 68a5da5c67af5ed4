//! Land as meshes, in chunks so that only those in view are drawn.

use crate::geometry::{Bounds, Coast, Region, Vec2};
use crate::scenario::land::Land;
use ggez::Context;
use ggez::graphics::{Mesh, MeshData, Vertex};
use std::collections::BTreeMap;

/// A chunk's side is this many metres. An island belongs whole to the chunk that holds its middle.
pub const CHUNK_SIDE: f32 = 1500.0;

/// Land up to this many metres high is drawn flat, so that players can tell that shot may clear it.
const LOW: f32 = 5.0;

/// The mesh of one square of the map.
pub struct MeshChunk {
    pub bounds: Bounds,
    pub mesh: Mesh,
}

pub fn chunks(ggez: &Context, land: &Land) -> Vec<MeshChunk> {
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
            if let Some(chunk) = ground(ggez, &regions, tint) {
                chunks.push(chunk);
            }
        }
    }
    chunks
}

pub fn coastlines(ggez: &Context, coast: &Coast) -> Vec<MeshChunk> {
    let chunk = |regions: Vec<&Region>| MeshChunk {
        bounds: Bounds::around(regions.iter().flat_map(|region| region.bounds().corners())),
        mesh: coastline(ggez, regions.iter().flat_map(|region| region.rings())),
    };
    regions_by_chunk(coast).map(chunk).collect()
}

/// Makes triangles whose `uv` is their place on the map.
pub fn filled(ggez: &Context, points: &[Vec2], indices: &[u32], color: [f32; 4]) -> Mesh {
    let vertex = |&at: &Vec2| Vertex { position: at.into(), uv: at.into(), color };
    let vertices: Vec<_> = points.iter().map(vertex).collect();
    Mesh::from_data(ggez, MeshData { vertices: &vertices, indices })
}

fn regions_by_chunk(coast: &Coast) -> impl Iterator<Item = Vec<&Region>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for region in coast.regions() {
        let square = (region.bounds().centre() / CHUNK_SIDE).as_ivec2().to_array();
        groups.entry(square).or_default().push(region);
    }
    groups.into_values()
}

fn ground(ggez: &Context, regions: &[&Region], tint: [f32; 4]) -> Option<MeshChunk> {
    let mut points = Vec::<Vec2>::new();
    let mut indices = Vec::new();
    for region in regions {
        indices.extend(region.triangles().iter().map(|index| index + points.len() as u32));
        points.extend(region.rings().flatten());
    }
    let bounds = Bounds::around(points.iter().copied());
    (!indices.is_empty()).then(|| MeshChunk { bounds, mesh: filled(ggez, &points, &indices, tint) })
}

/// Makes a ribbon of no width along each edge, for `coastline.wgsl` to widen. Its ends overlap the
/// next ribbon.
fn coastline<'a>(ggez: &Context, rings: impl Iterator<Item = &'a [Vec2]>) -> Mesh {
    let mut vertices = Vec::new();
    let mut indices = Vec::new();
    for edge in rings.flat_map(crate::geometry::outline::edges) {
        let way = (edge.b - edge.a).normalize_or_zero();
        indices.extend([0, 1, 2, 1, 3, 2].map(|index| vertices.len() as u32 + index));
        for (point, outward) in [(edge.a, -way), (edge.b, way)] {
            vertices.extend([1.0, -1.0].map(|side| Vertex {
                position: point.into(),
                uv: (way.perp() * side + outward * 0.2).into(),
                color: [side, 0.0, 0.0, 1.0],
            }));
        }
    }
    Mesh::from_data(ggez, MeshData { vertices: &vertices, indices: &indices })
}
