//! The chart under everything else: water, land and coastline, drawn by shaders.

mod land;
mod mesh;
mod relief;
mod rose;
mod shaders;
mod tiles;

use crate::app::render::gpu::{self, Gpu};
use crate::geometry::{Bounds, Vec2};
use crate::import::Art;
use crate::map::Wind;
use crate::predict::Job;
use crate::scenario::Scenario;
use egui::{Pos2, Rect};
use mesh::MeshChunk;
use shaders::{Shaders, Uniforms};
use std::sync::Arc;
use tiles::TileChunk;

pub use relief::Relief;

/// How the map lies on a canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeaPlacement {
    /// The pixel at the map's north-west corner.
    pub corner: Pos2,
    /// The pixels to a metre.
    pub zoom: f32,
    /// The pixels to a point.
    pub scale: f32,
    /// The time by which the water moves.
    pub seconds: f32,
}

/// What a sea is made from.
#[derive(Clone, Copy)]
pub struct SeaSource<'a> {
    pub scenario: &'a Arc<Scenario>,
    pub art: Option<&'a Art>,
    /// The relief is given if it has been worked out already.
    pub relief: Option<&'a Relief>,
}

/// Draws one map, whose meshes and textures it keeps on the GPU.
pub struct SeaRenderer {
    pub wind: Wind,
    scenario: Arc<Scenario>,
    relief: wgpu::BindGroup,
    /// The relief covers this many metres.
    relief_extent: Vec2,
    /// A rough relief is shown while this makes the true one.
    coming_relief: Option<Job<Relief>>,
    rose_centre: Vec2,
    rose_radius: f32,
    water: MeshChunk,
    rose: MeshChunk,
    land: Vec<MeshChunk>,
    tiles: Vec<TileChunk>,
    coastlines: Vec<MeshChunk>,
    shaders: Shaders,
}

impl SeaRenderer {
    pub fn new(
        gpu: &Gpu,
        waters: SeaSource<'_>,
        wind: Wind,
        is_high_quality: bool,
        last: Option<Self>,
    ) -> Self {
        let scenario = waters.scenario;
        let shaders = match last {
            Some(last) if last.shaders.is_high_quality == is_high_quality => last.shaders,
            _ => Shaders::new(gpu, is_high_quality),
        };
        let mut coming_relief = None;
        let start = || Job::compute(scenario.clone(), |scenario, _| Relief::of(&scenario));
        let (relief, relief_extent) = match waters.relief {
            Some(relief) => relief.texture(gpu),
            None => match start().result_if_prompt() {
                Ok(relief) => relief.texture(gpu),
                Err(job) => {
                    coming_relief = Some(job);
                    Relief::rough(scenario).texture(gpu)
                }
            },
        };
        let (rose_centre, rose_radius) = rose::place(scenario);
        Self {
            wind,
            scenario: scenario.clone(),
            relief: gpu.bind(&relief, wgpu::FilterMode::Linear),
            relief_extent,
            coming_relief,
            rose_centre,
            rose_radius,
            water: MeshChunk::rectangle(gpu, scenario.bounds()),
            rose: MeshChunk::rectangle(gpu, Bounds::around([rose_centre]).grown(rose_radius * 1.2)),
            land: land::chunks(gpu, &scenario.land),
            tiles: waters.art.map(|art| tiles::chunks(gpu, art)).unwrap_or_default(),
            coastlines: land::coastlines(gpu, &scenario.land.coast),
            shaders,
        }
    }

    #[cfg(target_family = "wasm")]
    pub fn has_relief_waiting(&self) -> bool {
        self.coming_relief.as_ref().is_some_and(Job::is_done)
    }

    /// Takes up the true relief if that has come, and says whether it has.
    pub fn take_relief(&mut self, gpu: &Gpu) -> bool {
        let Some(job) = self.coming_relief.take_if(|job| job.is_done()) else { return false };
        let (relief, extent) = job.result().texture(gpu);
        self.relief = gpu.bind(&relief, wgpu::FilterMode::Linear);
        self.relief_extent = extent;
        true
    }

    pub fn shows(&self, scenario: &Arc<Scenario>, is_high_quality: bool) -> bool {
        Arc::ptr_eq(&self.scenario, scenario) && self.shaders.is_high_quality == is_high_quality
    }

    /// Draws only the pixels `within`. `canvas_size` is that of the pass's canvas, in pixels.
    pub fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        canvas_size: [u32; 2],
        placement: SeaPlacement,
        within: Rect,
    ) {
        let SeaPlacement { corner, zoom, .. } = placement;
        let canvas_size = egui::Vec2::from(canvas_size.map(|side| side as f32));
        let map = Rect::from_min_size(corner, (self.scenario.map.size * zoom).to_array().into());
        let within = within.intersect(map).intersect(Rect::from_min_size(Pos2::ZERO, canvas_size));
        let scissor = Rect::from_min_max(within.min.round(), within.max.round());
        if !scissor.is_positive() {
            return;
        }
        gpu::set_scissor(pass, scissor);
        self.shaders.set_uniforms(gpu, pass, &self.uniforms(placement, canvas_size));
        let to_map = |pixel: Pos2| Vec2::new(pixel.x - corner.x, pixel.y - corner.y) / zoom;
        let seen = Bounds::around([to_map(within.min), to_map(within.max)]);

        pass.set_bind_group(0, &self.relief, &[]);
        draw_layer(pass, &self.shaders.water, [&self.water], seen);
        draw_layer(pass, &self.shaders.rose, [&self.rose], seen);
        draw_layer(pass, &self.shaders.land, &self.land, seen);
        for chunk in self.tiles.iter().filter(|chunk| chunk.mesh.shows_in(seen)) {
            pass.set_pipeline(&self.shaders.tiles);
            pass.set_bind_group(0, &chunk.picture, &[]);
            chunk.mesh.draw(pass);
        }
        draw_layer(pass, &self.shaders.coastline, &self.coastlines, seen);
    }

    fn uniforms(&self, placement: SeaPlacement, canvas_size: egui::Vec2) -> Uniforms {
        let SeaPlacement { corner, zoom, scale, seconds } = placement;
        // Clip space runs from -1 to 1, and its y points up.
        let clip_per_pixel = egui::vec2(2.0, -2.0) / canvas_size;
        Uniforms {
            clip_corner: (corner.to_vec2() * clip_per_pixel + egui::vec2(-1.0, 1.0)).into(),
            clip_per_metre: (clip_per_pixel * zoom).into(),
            extent: self.relief_extent.into(),
            downwind: self.wind.downwind().into(),
            rose: self.rose_centre.into(),
            rose_radius: self.rose_radius,
            pixel: 1.0 / zoom,
            point: scale / zoom,
            seconds,
            wind_speed: self.wind.speed,
            padding: 0.0,
        }
    }
}

/// Draws those chunks that show in the part of the map that is `seen`.
fn draw_layer<'a>(
    pass: &mut wgpu::RenderPass<'_>,
    pipeline: &wgpu::RenderPipeline,
    chunks: impl IntoIterator<Item = &'a MeshChunk>,
    seen: Bounds,
) {
    pass.set_pipeline(pipeline);
    for chunk in chunks {
        if chunk.shows_in(seen) {
            chunk.draw(pass);
        }
    }
}
