//! Depths and hills, made up from the distance to the shore. They are only a picture. A real
//! coast gets no hills, since nothing says where its own are.

use crate::app::chance::noise;
use crate::app::render::gpu::Gpu;
use crate::geometry::{DistanceField, Vec2, vec2};
use crate::scenario::Scenario;
use half::f16;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// A texel covers at least this many metres.
const FINEST_TEXEL: f32 = 1.5;
/// Every device takes a texture this large, since WebGL2's least limit is 2048.
const MOST_TEXELS_ACROSS: f32 = 1536.0;
/// A real coast is drawn no more than this many metres high, which is below the first contour.
const PLAIN_HEIGHT: f32 = 5.0;

/// The texels of a map's relief. It needs no GPU, so a job may make it.
#[derive(Serialize, Deserialize)]
pub struct Relief {
    /// Each texel is four 16-bit floats: the distance to the shore, the depth, the light and a
    /// spare.
    #[serde(with = "serde_bytes")]
    texels: Vec<u8>,
    columns: u32,
    rows: u32,
    cell: f32,
}

impl Relief {
    /// Gives the texture that `relief` in `chart.wgsl` reads, and the metres that it covers.
    pub(super) fn texture(&self, gpu: &Gpu) -> (wgpu::Texture, Vec2) {
        let texture =
            gpu.texture([self.columns, self.rows], wgpu::TextureFormat::Rgba16Float, &self.texels);
        (texture, vec2(self.columns as f32, self.rows as f32) * self.cell)
    }

    pub fn of(scenario: &Scenario) -> Self {
        Self::with_texels_across(scenario, MOST_TEXELS_ACROSS)
    }

    /// This one is quick to make, and stands in while the other is being made.
    pub(super) fn rough(scenario: &Scenario) -> Self {
        Self::with_texels_across(scenario, MOST_TEXELS_ACROSS / 8.0)
    }

    fn with_texels_across(scenario: &Scenario, most: f32) -> Self {
        let size = scenario.map.size;
        let texel_side = FINEST_TEXEL.max(size.max_element() / most);
        let field = DistanceField::new(scenario.land.coast.rings(), size, texel_side);
        let cells = || (0..field.distances.len()).into_par_iter();
        let height = if scenario.map.frame_deg.is_some() { plain } else { hills };
        let depth_at = |cell: usize| {
            let to_shore = field.distances[cell];
            let at = field.centre_of(cell);
            if to_shore >= 0.0 { depth(to_shore, at) } else { -height(-to_shore, at) }
        };
        let mut depths: Vec<_> = cells().map(depth_at).collect();
        // Blurring along each axis in turn smooths the creases midway between shores.
        for step in [(2, 0), (0, 2), (1, 0), (0, 1)] {
            let beside = |cell, step| depths[field.neighbour(cell, step).unwrap_or(cell)];
            let blur =
                |cell| (beside(cell, step) + depths[cell] + beside(cell, (-step.0, -step.1))) / 3.0;
            depths = cells().map(blur).collect();
        }
        let texel = |cell: usize| {
            let beside = |step| depths[field.neighbour(cell, step).unwrap_or(cell)];
            // Light falls from the north-west, as it does on charts.
            let light = (beside((-1, -1)) - beside((1, 1))) / (2.8 * field.cell);
            let values = [field.distances[cell], depths[cell], light.clamp(-1.0, 1.0), 0.0];
            values.map(|value| f16::from_f32(value).to_le_bytes())
        };
        let texels = cells().map(texel).collect::<Vec<_>>().into_flattened().into_flattened();
        Self { texels, columns: field.columns as u32, rows: field.rows as u32, cell: field.cell }
    }
}

fn depth(to_shore: f32, at: Vec2) -> f32 {
    to_shore.min(150.0) * (0.75 + 0.5 * noise(at / 70.0))
}

fn hills(inland: f32, at: Vec2) -> f32 {
    let roughness = 0.25 + noise(at / 42.0) + 0.35 * noise(at / 15.0);
    roughness * 50.0 * inland / (45.0 + inland)
}

/// A beach, and level ground behind it.
fn plain(inland: f32, at: Vec2) -> f32 {
    let beach_width = 1.5 + 2.5 * noise(at / 42.0);
    let mottling = 0.62 + 0.28 * noise(at / 48.0) + 0.1 * noise(at / 13.0);
    PLAIN_HEIGHT * mottling * inland / (beach_width + inland)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::{game, rectangle, ship, with};
    use serde_json::{Value, json};

    fn highest(changes: Value) -> f32 {
        let map = json!({
            "size": [400, 400],
            "ships": [ship("a", "sloop", [50.0, 50.0], 0.0, 0.0)],
            "islands": [{"outline": rectangle([100.0, 100.0], [380.0, 380.0])}],
        });
        let relief = Relief::of(game(with(map, changes)).scenario());
        let height = |texel: &[u8]| -f16::from_le_bytes([texel[2], texel[3]]).to_f32();
        let heights = relief.texels.chunks(8).map(height);
        heights.fold(0.0, f32::max)
    }

    #[test]
    fn only_a_made_up_coast_is_given_hills() {
        assert!(highest(json!({})) > 20.0);
        assert!(highest(json!({"frame_deg": [4.0, 52.0, 4.1, 52.1]})) <= PLAIN_HEIGHT);
    }
}
