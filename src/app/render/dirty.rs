//! Which parts of the window differ from the last frame, and which triangles lie in them.
//!
//! The window is cut into cells, and each cell has a hash of all the triangles that may show in it.
//! A cell whose hash has changed is dirty, and is painted again.

use egui::epaint::{Mesh, Vertex};
use egui::{Pos2, Rect, pos2};
use glam::IVec2;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A cell's side is this many pixels.
const CELL: u32 = 32;

/// A mesh in pixels, and the whole pixels that it is confined to.
pub type ClippedMesh = (Mesh, Rect);

/// A rectangle of whole cells to paint again.
#[derive(Debug, PartialEq)]
pub struct DirtyRect {
    pub rect: Rect,
    pub draws: Vec<MeshDraw>,
}

/// Those triangles of one mesh that may show in a dirty rectangle.
#[derive(Debug, PartialEq)]
pub struct MeshDraw {
    /// The mesh's place in the frame's list.
    pub mesh: usize,
    /// Each triangle has three indices into that mesh's vertices.
    pub indices: Vec<u32>,
}

/// A block of cells, with both corners included. It is empty if `last` comes before `first`.
#[derive(Clone, Copy)]
struct CellBlock {
    first: IVec2,
    last: IVec2,
}

/// Remembers a hash of what was painted in each cell.
pub struct DirtyTracker {
    window: Rect,
    columns: usize,
    hashes: Vec<u64>,
}

impl DirtyTracker {
    /// Every cell is dirty at first.
    pub fn new([width, height]: [u32; 2]) -> Self {
        let [columns, rows] = [width, height].map(|side| side.div_ceil(CELL) as usize);
        let window = Rect::from_min_max(pos2(0.0, 0.0), pos2(width as f32, height as f32));
        Self { window, columns, hashes: vec![u64::MAX; columns * rows] }
    }

    /// Takes a frame's meshes, and the pixels in which the backdrop under them has changed. Returns
    /// what must be painted again.
    pub fn update(&mut self, meshes: &[ClippedMesh], changed_backdrop: Rect) -> Vec<DirtyRect> {
        let (hashes, blocks) = self.hash_triangles(meshes);
        let mut is_dirty: Vec<_> =
            hashes.iter().zip(&self.hashes).map(|(new, old)| new != old).collect();
        self.visit_cells(self.block_under(changed_backdrop), |cell| is_dirty[cell] = true);
        self.hashes = hashes;

        let (mut rects, rect_of_cell) = self.join_dirty_cells(&is_dirty);
        // A triangle may lie in many cells of one rectangle, and must be drawn there only once.
        let mut last_triangle_added = vec![usize::MAX; rects.len()];
        let mut triangle_number = 0;
        for (mesh_index, (mesh, _)) in meshes.iter().enumerate() {
            for triangle in triangles(mesh) {
                self.visit_cells(blocks[triangle_number], |cell| {
                    if let Some(rect) = rect_of_cell[cell]
                        && last_triangle_added[rect] != triangle_number
                    {
                        last_triangle_added[rect] = triangle_number;
                        rects[rect].add_triangle(mesh_index, triangle);
                    }
                });
                triangle_number += 1;
            }
        }
        rects
    }

    /// Gives a hash for each cell, and for each triangle in turn the cells that it may show in.
    fn hash_triangles(&self, meshes: &[ClippedMesh]) -> (Vec<u64>, Vec<CellBlock>) {
        let mut hashes = vec![0_u64; self.hashes.len()];
        let triangle_count = meshes.iter().map(|(mesh, _)| triangles(mesh).len()).sum();
        let mut blocks = Vec::with_capacity(triangle_count);
        for (mesh, clip) in meshes {
            let seed = xxh3_64(format!("{clip:?} {:?}", mesh.texture_id).as_bytes());
            let clip = self.block_under(*clip);
            let digest = |vertex: &Vertex| VertexDigest {
                hash: xxh3_64_with_seed(bytemuck::bytes_of(vertex), seed),
                cell: cell_at(vertex.pos),
            };
            let vertices: Vec<_> = mesh.vertices.iter().map(digest).collect();
            for triangle in triangles(mesh) {
                let [a, b, c] = triangle.map(|index| vertices[index as usize]);
                let block = CellBlock {
                    first: a.cell.min(b.cell).min(c.cell).max(clip.first),
                    last: a.cell.max(b.cell).max(c.cell).min(clip.last),
                };
                let hash = a.hash ^ b.hash.rotate_left(21) ^ c.hash.rotate_left(42);
                self.visit_cells(block, |cell| hashes[cell] = mix(hashes[cell], hash));
                blocks.push(block);
            }
        }
        (hashes, blocks)
    }

    /// Makes a rectangle of each run of dirty cells in a row, or joins the run to a rectangle of
    /// the same width just above it. Also gives the index of each cell's rectangle.
    fn join_dirty_cells(&self, is_dirty: &[bool]) -> (Vec<DirtyRect>, Vec<Option<usize>>) {
        let mut rects = Vec::<DirtyRect>::new();
        let mut rect_of_cell = Vec::<Option<usize>>::with_capacity(is_dirty.len());
        for (row, cells) in is_dirty.chunks(self.columns).enumerate() {
            for run in cells.chunk_by(|a, b| a == b) {
                let first = rect_of_cell.len();
                let end = first + run.len();
                if !run[0] {
                    rect_of_cell.resize(end, None);
                    continue;
                }
                let corner = pos2((first % self.columns) as f32, row as f32);
                let in_cells = Rect::from_min_size(corner, egui::vec2(run.len() as f32, 1.0));
                let rect = (in_cells * CELL as f32).intersect(self.window);
                if row > 0
                    && let Some(above) = rect_of_cell[first - self.columns]
                    && rects[above].rect.x_range() == rect.x_range()
                {
                    rects[above].rect.max = rect.max;
                    rect_of_cell.resize(end, Some(above));
                } else {
                    rect_of_cell.resize(end, Some(rects.len()));
                    rects.push(DirtyRect { rect, draws: Vec::new() });
                }
            }
        }
        (rects, rect_of_cell)
    }

    fn block_under(&self, rect: Rect) -> CellBlock {
        let rect = rect.intersect(self.window);
        if rect.is_positive() {
            CellBlock { first: cell_at(rect.min), last: cell_at(rect.max - egui::Vec2::splat(0.5)) }
        } else {
            CellBlock { first: IVec2::ONE, last: IVec2::ZERO }
        }
    }

    fn visit_cells(&self, CellBlock { first, last }: CellBlock, mut visit: impl FnMut(usize)) {
        for row in first.y..last.y.saturating_add(1) {
            for column in first.x..last.x.saturating_add(1) {
                visit(row as usize * self.columns + column as usize);
            }
        }
    }
}

impl DirtyRect {
    fn add_triangle(&mut self, mesh: usize, triangle: &[u32; 3]) {
        match self.draws.last_mut() {
            Some(draw) if draw.mesh == mesh => draw.indices.extend_from_slice(triangle),
            _ => self.draws.push(MeshDraw { mesh, indices: triangle.to_vec() }),
        }
    }
}

#[derive(Clone, Copy)]
struct VertexDigest {
    hash: u64,
    cell: IVec2,
}

fn triangles(mesh: &Mesh) -> &[[u32; 3]] {
    mesh.indices.as_chunks().0
}

/// Adds a triangle's hash to a cell's, in such a way that the order of the triangles counts.
fn mix(cell: u64, triangle: u64) -> u64 {
    (cell.rotate_left(5) ^ triangle).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// For a pixel above or to the left of the window, the cell is negative or in the first row or
/// column.
fn cell_at(pixel: Pos2) -> IVec2 {
    IVec2::new((pixel.x / CELL as f32) as i32, (pixel.y / CELL as f32) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::Color32;

    fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
        Rect::from_min_size(pos2(x, y), egui::vec2(width, height))
    }

    #[test]
    fn only_where_something_has_moved_is_painted_again_with_all_that_lies_there() {
        let scene = |x| {
            let mut mesh = Mesh::default();
            mesh.add_colored_rect(rect(0.0, 0.0, 100.0, 70.0), Color32::RED);
            mesh.add_colored_rect(rect(x, 20.0, 5.0, 20.0), Color32::RED);
            mesh.add_colored_rect(rect(2.0, 2.0, 5.0, 5.0), Color32::RED);
            [(mesh, Rect::EVERYTHING)]
        };
        let mut tracker = DirtyTracker::new([100, 70]);
        // This gives each dirty rectangle, and how many of the scene's rectangles are drawn in it.
        let mut paint = |x, changed_backdrop| {
            let rects = tracker.update(&scene(x), changed_backdrop).into_iter();
            rects.map(|dirty| (dirty.rect, dirty.draws[0].indices.len() / 6)).collect::<Vec<_>>()
        };
        assert_eq!(paint(40.0, Rect::NOTHING), [(rect(0.0, 0.0, 100.0, 70.0), 3)]);
        assert_eq!(paint(40.0, Rect::NOTHING), []);
        assert_eq!(paint(70.0, Rect::NOTHING), [(rect(32.0, 0.0, 64.0, 64.0), 2)]);
        assert_eq!(paint(70.0, rect(97.0, 65.0, 50.0, 50.0)), [(rect(96.0, 64.0, 4.0, 6.0), 1)]);
    }
}
