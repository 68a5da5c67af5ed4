//! Triangles on the map, as they are kept on the GPU.

use crate::app::render::gpu::Gpu;
use crate::geometry::{Bounds, Vec2};
use bytemuck::{Pod, Zeroable};

/// A large mesh is cut into chunks, so that only those in view are drawn. A chunk's side is this
/// many metres.
pub const CHUNK_SIDE: f32 = 1500.0;

/// `position` is in metres. Each shader has its own use for the rest.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 2],
    pub uv: [f32; 2],
    pub colour: [f32; 4],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x4],
    };
}

pub struct MeshChunk {
    bounds: Bounds,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
}

impl MeshChunk {
    pub fn new(gpu: &Gpu, vertices: &[Vertex], indices: &[u32]) -> Self {
        Self {
            bounds: Bounds::around(vertices.iter().map(|vertex| vertex.position.into())),
            vertices: gpu.fixed_buffer(wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(vertices)),
            indices: gpu.fixed_buffer(wgpu::BufferUsages::INDEX, bytemuck::cast_slice(indices)),
            index_count: indices.len() as u32,
        }
    }

    /// Makes triangles whose `uv` is their place on the map.
    pub fn filled(gpu: &Gpu, points: &[Vec2], indices: &[u32], colour: [f32; 4]) -> Self {
        let vertex = |&at: &Vec2| Vertex { position: at.into(), uv: at.into(), colour };
        let vertices: Vec<_> = points.iter().map(vertex).collect();
        Self::new(gpu, &vertices, indices)
    }

    pub fn rectangle(gpu: &Gpu, bounds: Bounds) -> Self {
        Self::filled(gpu, &bounds.corners(), &[0, 1, 2, 0, 2, 3], [1.0; 4])
    }

    pub fn shows_in(&self, seen: Bounds) -> bool {
        self.index_count > 0 && self.bounds.overlaps(seen)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.index_count, 0, 0..1);
    }
}
