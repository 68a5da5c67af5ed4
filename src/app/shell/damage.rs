//! Which parts of the window differ from the last frame, and which triangles lie in them.

use egui::epaint::{Mesh, Vertex};
use egui::{Pos2, Rect, pos2};
use glam::IVec2;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Pixels along the side of a cell.
const CELL: u32 = 32;

/// A mesh in pixels, and the whole pixels that it is confined to.
pub type ClippedMesh = (Mesh, Rect);

/// A rectangle of whole cells to paint again.
#[derive(Debug, PartialEq)]
pub struct Patch {
    pub rect: Rect,
    /// A part, and the vertex indices of those of its triangles that may show here.
    pub draws: Vec<(usize, Vec<u32>)>,
}

/// The first and the last of a block of cells.
#[derive(Clone, Copy)]
struct Span(IVec2, IVec2);

/// A hash of what was painted in each cell.
pub struct Damage {
    window: Rect,
    across: usize,
    cells: Vec<u64>,
}

impl Damage {
    pub fn new([width, height]: [u32; 2]) -> Self {
        let [across, down] = [width, height].map(|side| side.div_ceil(CELL) as usize);
        let window = Rect::from_min_max(pos2(0.0, 0.0), pos2(width as f32, height as f32));
        Self { window, across, cells: vec![u64::MAX; across * down] }
    }

    /// What lies under the parts has changed in `spoiled`.
    pub fn patches(&mut self, parts: &[ClippedMesh], spoiled: Rect) -> Vec<Patch> {
        let mut cells = vec![0_u64; self.cells.len()];
        let mut spans =
            Vec::with_capacity(parts.iter().map(|(mesh, _)| mesh.indices.len() / 3).sum());
        for (mesh, clip) in parts {
            let seed = xxh3_64(format!("{clip:?} {:?}", mesh.texture_id).as_bytes());
            let Span(least, most) = self.span(*clip);
            let digest = |vertex: &Vertex| {
                (xxh3_64_with_seed(bytemuck::bytes_of(vertex), seed), cell_at(vertex.pos))
            };
            let vertices: Vec<_> = mesh.vertices.iter().map(digest).collect();
            for triangle in mesh.indices.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|index| vertices[index as usize]);
                let span = Span(a.1.min(b.1).min(c.1).max(least), a.1.max(b.1).max(c.1).min(most));
                let hash = a.0 ^ b.0.rotate_left(21) ^ c.0.rotate_left(42);
                self.each(span, |cell| {
                    cells[cell] =
                        (cells[cell].rotate_left(5) ^ hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
                });
                spans.push(span);
            }
        }
        let mut stale: Vec<_> =
            cells.iter().zip(&self.cells).map(|(new, old)| new != old).collect();
        self.each(self.span(spoiled), |cell| stale[cell] = true);
        self.cells = cells;

        let (mut patches, owners) = self.gather(&stale);
        let (mut spans, mut last_taken) =
            (spans.into_iter().enumerate(), vec![usize::MAX; patches.len()]);
        for (part, (mesh, _)) in parts.iter().enumerate() {
            for (triangle, (number, span)) in mesh.indices.as_chunks::<3>().0.iter().zip(&mut spans)
            {
                self.each(span, |cell| {
                    let Some(owner) = owners[cell].filter(|&owner| last_taken[owner] != number)
                    else {
                        return;
                    };
                    last_taken[owner] = number;
                    match patches[owner].draws.last_mut().filter(|draw| draw.0 == part) {
                        Some((_, indices)) => indices.extend_from_slice(triangle),
                        None => patches[owner].draws.push((part, triangle.to_vec())),
                    }
                });
            }
        }
        patches
    }

    /// Runs of stale cells, each joined to one of the same width above it; and each cell's patch.
    fn gather(&self, stale: &[bool]) -> (Vec<Patch>, Vec<Option<usize>>) {
        let (mut patches, mut owners) = (Vec::<Patch>::new(), Vec::with_capacity(stale.len()));
        for run in stale.chunks(self.across).flat_map(|row| row.chunk_by(|a, b| a == b)) {
            let first = owners.len();
            let corner = pos2((first % self.across) as f32, (first / self.across) as f32);
            let rect = (Rect::from_min_size(corner, egui::vec2(run.len() as f32, 1.0))
                * CELL as f32)
                .intersect(self.window);
            let above: Option<usize> = first.checked_sub(self.across).and_then(|cell| owners[cell]);
            let owner = run[0].then(|| {
                let owner = above
                    .filter(|&above| patches[above].rect.x_range() == rect.x_range())
                    .unwrap_or(patches.len());
                patches
                    .extend((owner == patches.len()).then_some(Patch { rect, draws: Vec::new() }));
                patches[owner].rect.max = rect.max;
                owner
            });
            owners.resize(first + run.len(), owner);
        }
        (patches, owners)
    }

    fn span(&self, rect: Rect) -> Span {
        let rect = rect.intersect(self.window);
        if rect.is_positive() {
            Span(cell_at(rect.min), cell_at(rect.max - egui::Vec2::splat(0.5)))
        } else {
            Span(IVec2::ONE, IVec2::ZERO)
        }
    }

    fn each(&self, Span(first, last): Span, mut visit: impl FnMut(usize)) {
        for row in first.y..last.y.saturating_add(1) {
            (first.x..last.x.saturating_add(1))
                .for_each(|column| visit(row as usize * self.across + column as usize));
        }
    }
}

/// Above or to the left of the window, it is negative or in the first row or column.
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
            [rect(0.0, 0.0, 100.0, 70.0), rect(x, 20.0, 5.0, 20.0), rect(2.0, 2.0, 5.0, 5.0)]
                .into_iter()
                .for_each(|rect| mesh.add_colored_rect(rect, Color32::RED));
            [(mesh, Rect::EVERYTHING)]
        };
        let mut damage = Damage::new([100, 70]);
        let mut paint = |x, spoiled| {
            let patches = damage.patches(&scene(x), spoiled).into_iter();
            patches.map(|patch| (patch.rect, patch.draws[0].1.len() / 6)).collect::<Vec<_>>()
        };
        assert_eq!(paint(40.0, Rect::NOTHING), [(rect(0.0, 0.0, 100.0, 70.0), 3)]);
        assert_eq!(paint(40.0, Rect::NOTHING), []);
        assert_eq!(paint(70.0, Rect::NOTHING), [(rect(32.0, 0.0, 64.0, 64.0), 2)]);
        assert_eq!(paint(70.0, rect(97.0, 65.0, 50.0, 50.0)), [(rect(96.0, 64.0, 4.0, 6.0), 1)]);
    }
}
