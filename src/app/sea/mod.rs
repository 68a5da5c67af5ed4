//! The chart under everything else: water, land and coastline, drawn by shaders.

mod land;
mod relief;
mod rose;
mod tiles;

use crate::geometry::{Bounds, Vec2};
use crate::import::Art;
use crate::map::Wind;
use crate::scenario::Scenario;
use crevice::std140::AsStd140;
use egui::{Pos2, Rect};
use ggez::graphics::{
    Canvas, DrawParam, Image, Mesh, Sampler, Shader, ShaderBuilder, ShaderParams,
    ShaderParamsBuilder,
};
use ggez::mint::Vector2;
use ggez::{Context, GameResult};
use land::MeshChunk;
use std::sync::Arc;

pub use relief::Relief;

macro_rules! shader {
    ($name:literal) => {
        concat!(
            include_str!("../../../resources/shaders/common.wgsl"),
            include_str!("../../../resources/shaders/chart.wgsl"),
            include_str!(concat!("../../../resources/shaders/", $name, ".wgsl")),
        )
    };
}

/// These fields match the struct `Chart` in `chart.wgsl`.
#[derive(AsStd140, Clone, Copy)]
struct Uniforms {
    extent: Vector2<f32>,
    downwind: Vector2<f32>,
    rose: Vector2<f32>,
    rose_radius: f32,
    pixel: f32,
    point: f32,
    seconds: f32,
    wind_speed: f32,
}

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

/// Shaders are slow to build, so one sea hands them on to the next.
struct Shaders {
    fine: bool,
    water: Shader,
    rose: Shader,
    land: Shader,
    coastline: Shader,
}

impl Shaders {
    fn new(ggez: &mut Context, fine: bool) -> GameResult<Self> {
        let water = format!("const FINE = {fine};\n{}", shader!("water"));
        Ok(Self {
            fine,
            water: ShaderBuilder::new().fragment_code(&water).build(ggez)?,
            rose: ShaderBuilder::new().fragment_code(shader!("rose")).build(ggez)?,
            land: ShaderBuilder::new().fragment_code(shader!("land")).build(ggez)?,
            coastline: ShaderBuilder::from_code(shader!("coastline")).build(ggez)?,
        })
    }
}

/// Draws one map, whose meshes and textures it keeps on the GPU.
pub struct SeaRenderer {
    pub wind: Wind,
    scenario: Arc<Scenario>,
    relief: Image,
    water: Mesh,
    rose: Mesh,
    land: Vec<MeshChunk>,
    tiles: Vec<(MeshChunk, Image)>,
    coastlines: Vec<MeshChunk>,
    shaders: Shaders,
    uniforms: Uniforms,
    params: ShaderParams<Uniforms>,
}

impl SeaRenderer {
    pub fn new(
        ggez: &mut Context,
        waters: SeaSource<'_>,
        wind: Wind,
        fine: bool,
        last: Option<Self>,
    ) -> GameResult<Self> {
        let scenario = waters.scenario;
        let shaders = match last {
            Some(last) if last.shaders.fine == fine => last.shaders,
            _ => Shaders::new(ggez, fine)?,
        };
        let (relief, extent) = match waters.relief {
            Some(relief) => relief.texture(ggez),
            None => Relief::of(scenario).texture(ggez),
        };
        let vector = |vector: Vec2| Vector2::from(vector.to_array());
        let (rose, rose_radius) = rose::place(scenario);
        let square =
            |bounds: Bounds| land::filled(ggez, &bounds.corners(), &[0, 1, 2, 0, 2, 3], [1.0; 4]);
        let uniforms = Uniforms {
            rose: vector(rose),
            rose_radius,
            extent: vector(extent),
            downwind: vector(wind.downwind()),
            pixel: 1.0,
            point: 1.0,
            seconds: 0.0,
            wind_speed: wind.speed,
        };
        Ok(Self {
            wind,
            scenario: scenario.clone(),
            relief,
            shaders,
            water: square(scenario.bounds()),
            rose: square(Bounds::around([rose]).grown(rose_radius * 1.2)),
            land: land::chunks(ggez, &scenario.land),
            tiles: waters.art.map(|art| tiles::chunks(ggez, art)).unwrap_or_default(),
            coastlines: land::coastlines(ggez, &scenario.land.coast),
            params: ShaderParamsBuilder::new(&uniforms).build(ggez),
            uniforms,
        })
    }

    pub fn shows(&self, scenario: &Arc<Scenario>, fine: bool) -> bool {
        Arc::ptr_eq(&self.scenario, scenario) && self.shaders.fine == fine
    }

    /// Draws only the pixels `within`.
    pub fn draw(
        &mut self,
        ggez: &mut Context,
        canvas: &mut Canvas,
        view: SeaPlacement,
        within: Rect,
    ) {
        let SeaPlacement { corner, zoom, scale, seconds } = view;
        let map = Rect::from_min_size(corner, (self.scenario.map.size * zoom).to_array().into());
        let within = within.intersect(map);
        let min = within.min.round();
        let size = within.max.round() - min;
        if size.min_elem() < 1.0
            || canvas.set_scissor_rect([min.x, min.y, size.x, size.y].into()).is_err()
        {
            return;
        }
        let to_map = |pixel: Pos2| Vec2::new(pixel.x - corner.x, pixel.y - corner.y) / zoom;
        let seen = Bounds::around([to_map(within.min), to_map(within.max)]);
        let uniforms = Uniforms {
            pixel: 1.0 / zoom,
            point: scale / zoom,
            seconds,
            downwind: Vector2::from(self.wind.downwind().to_array()),
            wind_speed: self.wind.speed,
            ..self.uniforms
        };
        self.params.set_uniforms(ggez, &uniforms);
        let placed = DrawParam::new().dest([corner.x, corner.y]).scale([zoom, zoom]);

        let use_shader = |canvas: &mut Canvas, shader| {
            canvas.set_sampler(Sampler::linear_clamp());
            canvas.set_shader(shader);
            canvas.set_shader_params(&self.params);
        };
        let draw_mesh = |canvas: &mut Canvas, mesh: &Mesh, texture: &Image| {
            canvas.draw_textured_mesh(mesh.clone(), texture.clone(), placed);
        };
        let draw_if_seen = |canvas: &mut Canvas, chunk: &MeshChunk, texture: &Image| {
            if chunk.bounds.overlaps(seen) {
                draw_mesh(canvas, &chunk.mesh, texture);
            }
        };
        use_shader(canvas, &self.shaders.water);
        draw_mesh(canvas, &self.water, &self.relief);
        use_shader(canvas, &self.shaders.rose);
        draw_mesh(canvas, &self.rose, &self.relief);
        use_shader(canvas, &self.shaders.land);
        for chunk in &self.land {
            draw_if_seen(canvas, chunk, &self.relief);
        }
        canvas.set_default_shader();
        canvas.set_sampler(Sampler::nearest_clamp());
        for (chunk, image) in &self.tiles {
            draw_if_seen(canvas, chunk, image);
        }
        use_shader(canvas, &self.shaders.coastline);
        for chunk in &self.coastlines {
            draw_if_seen(canvas, chunk, &self.relief);
        }
    }
}
