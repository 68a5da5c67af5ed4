//! Land as meshes, in sheets so that only those in view are drawn.

use crate::geometry::{Bounds, Coast, Region, Vec2};
use ggez::Context;
use ggez::graphics::{Mesh, MeshData, Vertex};
use std::collections::BTreeMap;

/// Metres along a sheet's side. An island belongs whole to the sheet that holds its middle.
const SHEET: f32 = 1500.0;

pub struct Sheet {
    pub bounds: Bounds,
    pub land: Mesh,
    pub coastline: Mesh,
}

pub fn sheets(ggez: &Context, coast: &Coast) -> Vec<Sheet> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for region in coast.regions() {
        let square = (region.bounds().centre() / SHEET).as_ivec2().to_array();
        groups.entry(square).or_default().push(region);
    }
    groups.values().filter_map(|regions| sheet(ggez, regions)).collect()
}

/// Triangles whose `uv` is their place on the map.
pub fn filled(ggez: &Context, points: impl Iterator<Item = Vec2>, indices: &[u32]) -> Mesh {
    let vertex = |at: Vec2| Vertex { position: at.into(), uv: at.into(), color: [1.0; 4] };
    Mesh::from_data(ggez, MeshData { vertices: &points.map(vertex).collect::<Vec<_>>(), indices })
}

fn sheet(ggez: &Context, regions: &[&Region]) -> Option<Sheet> {
    let (mut points, mut indices) = (Vec::<Vec2>::new(), Vec::new());
    for region in regions {
        indices.extend(region.triangles().iter().map(|index| index + points.len() as u32));
        points.extend(region.rings().flatten());
    }
    (!indices.is_empty()).then(|| Sheet {
        bounds: Bounds::around(points.iter().copied()),
        land: filled(ggez, points.into_iter(), &indices),
        coastline: coastline(ggez, regions.iter().flat_map(|region| region.rings())),
    })
}

/// A ribbon of no width along each ring, for `coastline.wgsl` to widen.
fn coastline<'a>(ggez: &Context, rings: impl Iterator<Item = &'a [Vec2]>) -> Mesh {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for ring in rings {
        let (first, count) = (vertices.len(), ring.len());
        for (index, &point) in ring.iter().enumerate() {
            let before = (point - ring[(index + count - 1) % count]).normalize_or_zero().perp();
            let after = (ring[(index + 1) % count] - point).normalize_or_zero().perp();
            let mitre = (before + after) / (1.0 + before.dot(after)).max(0.5);
            vertices.extend([1.0, -1.0].map(|side| Vertex {
                position: point.into(),
                uv: (mitre * side).into(),
                color: [side, 0.0, 0.0, 1.0],
            }));
            let [here, next] = [index, (index + 1) % count].map(|at| (first + 2 * at) as u32);
            indices.extend([here, here + 1, next, here + 1, next + 1, next]);
        }
    }
    Mesh::from_data(ggez, MeshData { vertices: &vertices, indices: &indices })
}
