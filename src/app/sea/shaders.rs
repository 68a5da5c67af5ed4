//! The pipelines that draw the sea, and the uniforms that they share.

use super::mesh::Vertex;
use crate::app::render::gpu::{Gpu, PipelineRecipe};
use bytemuck::{Pod, Zeroable};

macro_rules! chart_shader {
    ($name:literal) => {
        concat!(
            include_str!("../../../resources/shaders/chart.wgsl"),
            include_str!(concat!("../../../resources/shaders/", $name, ".wgsl")),
        )
    };
}

/// These fields match the struct `Chart` in `chart.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Uniforms {
    pub clip_corner: [f32; 2],
    pub clip_per_metre: [f32; 2],
    pub extent: [f32; 2],
    pub downwind: [f32; 2],
    pub rose: [f32; 2],
    pub rose_radius: f32,
    pub pixel: f32,
    pub point: f32,
    pub seconds: f32,
    pub wind_speed: f32,
    pub padding: f32,
}

const _: () = assert!(size_of::<Uniforms>().is_multiple_of(16), "WebGL2 takes no other size");

/// Shaders are slow to build, so one sea hands them on to the next.
pub struct Shaders {
    pub is_high_quality: bool,
    pub water: wgpu::RenderPipeline,
    pub rose: wgpu::RenderPipeline,
    pub land: wgpu::RenderPipeline,
    pub tiles: wgpu::RenderPipeline,
    pub coastline: wgpu::RenderPipeline,
    uniforms: wgpu::Buffer,
    uniforms_binding: wgpu::BindGroup,
}

impl Shaders {
    pub fn new(gpu: &Gpu, is_high_quality: bool) -> Self {
        let layout = uniforms_layout(gpu);
        let uniforms =
            gpu.writable_buffer(wgpu::BufferUsages::UNIFORM, size_of::<Uniforms>() as u64);
        let uniforms_binding = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("chart"),
            layout: &layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() }],
        });
        let blended = |label, code| PipelineRecipe {
            label,
            code,
            vertex_entry: "vs_main",
            vertices: Vertex::LAYOUT,
            uniforms: Some(&layout),
            is_opaque: false,
        };
        let opaque = |label, code| PipelineRecipe { is_opaque: true, ..blended(label, code) };
        let water = format!("const FINE = {is_high_quality};\n{}", chart_shader!("water"));
        Self {
            is_high_quality,
            water: gpu.pipeline(opaque("water", &water)),
            rose: gpu.pipeline(blended("rose", chart_shader!("rose"))),
            land: gpu.pipeline(opaque("land", chart_shader!("land"))),
            tiles: gpu.pipeline(blended("tiles", chart_shader!("tiles"))),
            coastline: gpu.pipeline(PipelineRecipe {
                vertex_entry: "vs_ribbon",
                ..blended("coastline", chart_shader!("coastline"))
            }),
            uniforms,
            uniforms_binding,
        }
    }

    /// There is room for one set of uniforms in each submission to the queue.
    pub fn set_uniforms(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, uniforms: &Uniforms) {
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(uniforms));
        pass.set_bind_group(1, &self.uniforms_binding, &[]);
    }
}

fn uniforms_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("chart"),
        entries: &[wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        }],
    })
}
