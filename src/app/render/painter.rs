//! Paints egui's meshes over the backdrop, where either has changed.

use super::backdrop::BackdropImage;
use super::dirty::{ClippedMesh, DirtyRect, DirtyTracker};
use super::gpu::{self, Gpu, PipelineRecipe};
use super::textures::EguiTextures;
use egui::epaint::{ClippedPrimitive, Primitive, Vertex};
use egui::{Rect, TexturesDelta};

pub struct EguiPainter {
    pipeline: wgpu::RenderPipeline,
    textures: EguiTextures,
    /// This is the picture that is painted into. It is kept from frame to frame.
    canvas: wgpu::TextureView,
    dirty: DirtyTracker,
    vertices: GrowingBuffer,
    indices: GrowingBuffer,
}

/// A buffer that is filled anew for each frame.
struct GrowingBuffer(wgpu::Buffer);

impl EguiPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let attribute = |shader_location, offset: usize, format| wgpu::VertexAttribute {
            format,
            offset: offset as u64,
            shader_location,
        };
        let attributes = &[
            attribute(0, std::mem::offset_of!(Vertex, pos), wgpu::VertexFormat::Float32x2),
            attribute(1, std::mem::offset_of!(Vertex, uv), wgpu::VertexFormat::Float32x2),
            attribute(2, std::mem::offset_of!(Vertex, color), wgpu::VertexFormat::Unorm8x4),
        ];
        let pipeline = gpu.pipeline(PipelineRecipe {
            label: "interface",
            code: include_str!("../../../resources/shaders/interface.wgsl"),
            vertex_entry: "vs_main",
            vertices: wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: Default::default(),
                attributes,
            },
            uniforms: None,
            is_opaque: false,
        });
        Self {
            pipeline,
            textures: EguiTextures::default(),
            canvas: gpu.canvas([1, 1]),
            dirty: DirtyTracker::new([1, 1]),
            vertices: GrowingBuffer::new(gpu, wgpu::BufferUsages::VERTEX),
            indices: GrowingBuffer::new(gpu, wgpu::BufferUsages::INDEX),
        }
    }

    pub fn update_textures(&mut self, gpu: &Gpu, delta: &mut TexturesDelta) {
        // The same triangles may look different with a new texture.
        if !delta.set.is_empty() {
            self.dirty = DirtyTracker::new(gpu::size_of_canvas(&self.canvas));
        }
        self.textures.update(gpu, delta);
    }

    /// Returns the canvas, and the rectangles that were painted again. They and `changed_backdrop`
    /// are in pixels, and `scale` is pixels to a point.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        commands: &mut wgpu::CommandEncoder,
        backdrop: &BackdropImage,
        changed_backdrop: Rect,
        shapes: Vec<ClippedPrimitive>,
        scale: f32,
    ) -> (&wgpu::TextureView, Vec<Rect>) {
        if gpu::size_of_canvas(&self.canvas) != backdrop.window_size {
            self.canvas = gpu.canvas(backdrop.window_size);
            self.dirty = DirtyTracker::new(backdrop.window_size);
        }
        let meshes: Vec<_> =
            shapes.into_iter().filter_map(|shape| in_pixels(shape, scale)).collect();
        let dirty_rects = self.dirty.update(&meshes, changed_backdrop);
        self.upload(gpu, &meshes, &dirty_rects);
        for dirty in &dirty_rects {
            gpu::copy(commands, &backdrop.canvas, backdrop.origin, &self.canvas, dirty.rect);
        }
        self.draw(commands, &meshes, &dirty_rects);
        (&self.canvas, dirty_rects.iter().map(|dirty| dirty.rect).collect())
    }

    /// Fills the buffers for this frame. Indices count from the first mesh's first vertex, since
    /// WebGL2 cannot start a draw at another.
    fn upload(&mut self, gpu: &Gpu, meshes: &[ClippedMesh], dirty_rects: &[DirtyRect]) {
        let [width, height] = gpu::size_of_canvas(&self.canvas);
        let window = egui::vec2(width as f32, height as f32);
        let in_shares_of_window =
            |vertex: &Vertex| Vertex { pos: (vertex.pos.to_vec2() / window).to_pos2(), ..*vertex };
        let mut vertices = Vec::new();
        let mut first_vertex_of_mesh = Vec::new();
        for (mesh, _) in meshes {
            first_vertex_of_mesh.push(vertices.len() as u32);
            vertices.extend(mesh.vertices.iter().map(in_shares_of_window));
        }
        let mut indices = Vec::new();
        for draw in dirty_rects.iter().flat_map(|dirty| &dirty.draws) {
            let first_vertex = first_vertex_of_mesh[draw.mesh];
            indices.extend(draw.indices.iter().map(|index| index + first_vertex));
        }
        self.vertices.fill(gpu, bytemuck::cast_slice(&vertices));
        self.indices.fill(gpu, bytemuck::cast_slice(&indices));
    }

    fn draw(
        &self,
        commands: &mut wgpu::CommandEncoder,
        meshes: &[ClippedMesh],
        dirty_rects: &[DirtyRect],
    ) {
        let mut pass = gpu::begin_pass(commands, &self.canvas, wgpu::LoadOp::Load);
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.vertices.0.slice(..));
        pass.set_index_buffer(self.indices.0.slice(..), wgpu::IndexFormat::Uint32);
        let mut next_index = 0;
        for dirty in dirty_rects {
            for draw in &dirty.draws {
                let indices = next_index..next_index + draw.indices.len() as u32;
                next_index = indices.end;
                let (mesh, clip) = &meshes[draw.mesh];
                let clip = clip.intersect(dirty.rect);
                if clip.is_positive()
                    && let Some(binding) = self.textures.binding(mesh.texture_id)
                {
                    gpu::set_scissor(&mut pass, clip);
                    pass.set_bind_group(0, binding, &[]);
                    pass.draw_indexed(indices, 0, 0..1);
                }
            }
        }
    }
}

impl GrowingBuffer {
    /// The buffer starts with some room, because wgpu cannot bind an empty one.
    fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        Self(gpu.writable_buffer(usage, 1024))
    }

    fn fill(&mut self, gpu: &Gpu, bytes: &[u8]) {
        let needed = bytes.len() as u64;
        if self.0.size() < needed {
            self.0 = gpu.writable_buffer(self.0.usage(), needed.next_power_of_two());
        }
        gpu.queue.write_buffer(&self.0, 0, bytes);
    }
}

fn in_pixels(
    ClippedPrimitive { clip_rect, primitive }: ClippedPrimitive,
    scale: f32,
) -> Option<ClippedMesh> {
    let Primitive::Mesh(mut mesh) = primitive else { return None };
    mesh.transform(egui::emath::TSTransform::from_scaling(scale));
    let clip = Rect::from_min_max((clip_rect.min * scale).round(), (clip_rect.max * scale).round());
    Some((mesh, clip))
}
