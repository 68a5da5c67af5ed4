//! Paints egui's meshes over the backdrop, where either has changed.
//!
//! egui blends in sRGB, and ggez's canvases only in linear light. So this is a pass of its own, on
//! a layer that is then handed to ggez to show.

use super::backdrop::BackdropImage;
use super::dirty::{ClippedMesh, DirtyRect, DirtyTracker};
use egui::epaint::{ClippedPrimitive, ImageData, ImageDelta, Primitive, Vertex};
use egui::{ColorImage, Rect, TextureId, TexturesDelta};
use ggez::graphics::{Image, ImageFormat, Sampler};
use ggez::{Context, GameResult};
use std::collections::BTreeMap;

pub struct EguiPainter {
    pipeline: wgpu::RenderPipeline,
    /// The pixels are kept because egui updates a part of a texture, and ggez only makes whole
    /// ones.
    textures: BTreeMap<TextureId, (ColorImage, wgpu::BindGroup)>,
    /// Textures that egui let go of in the last frame, and may still have drawn with.
    retired: Vec<TextureId>,
    layer: Option<PaintLayer>,
    /// The buffer holds the vertices, and then the indices.
    buffer: Option<wgpu::Buffer>,
}

/// The picture that is painted into. It is kept from frame to frame.
struct PaintLayer {
    canvas: wgpu::TextureView,
    /// The same bytes, in the window's own format.
    shown: Image,
    dirty: DirtyTracker,
}

impl EguiPainter {
    pub fn new(ggez: &Context) -> Self {
        let device = &ggez.gfx.wgpu().device;
        let module = &device
            .create_shader_module(wgpu::include_wgsl!("../../../resources/shaders/interface.wgsl"));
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
        let buffers = &[wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: Default::default(),
            attributes,
        }];
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = &[Some(wgpu::ColorTargetState {
            blend,
            ..ggez.gfx.surface_format().remove_srgb_suffix().into()
        })];
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets,
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { pipeline, textures: BTreeMap::new(), retired: Vec::new(), layer: None, buffer: None }
    }

    pub fn update_textures(&mut self, ggez: &Context, delta: &mut TexturesDelta) {
        for id in &self.retired {
            self.textures.remove(id);
        }
        self.retired = delta.free.drain().collect();
        for (id, changes) in delta.set.drain() {
            let mut pixels = self.textures.remove(&id).map(|(pixels, _)| pixels);
            for change in &changes {
                pixels = apply_change(pixels, change);
            }
            let Some(pixels) = pixels else { continue };
            let binding = self.bind(ggez, &pixels);
            self.textures.insert(id, (pixels, binding));
            // The same triangles may look different with the new texture.
            if let Some(layer) = &mut self.layer {
                layer.dirty = DirtyTracker::new(layer.size());
            }
        }
    }

    /// `changed_backdrop` is in pixels, and `scale` is pixels to a point.
    pub fn paint(
        &mut self,
        ggez: &mut Context,
        backdrop: &BackdropImage,
        changed_backdrop: Rect,
        shapes: Vec<ClippedPrimitive>,
        scale: f32,
    ) -> GameResult {
        let size = [ggez.gfx.frame().width(), ggez.gfx.frame().height()];
        let mut layer = match self.layer.take() {
            Some(layer) if layer.size() == size => layer,
            _ => PaintLayer::new(ggez, size),
        };
        let meshes: Vec<_> =
            shapes.into_iter().filter_map(|shape| in_pixels(shape, scale)).collect();
        let dirty_rects = layer.dirty.update(&meshes, changed_backdrop);
        let indices_offset = self.upload(ggez, &meshes, &dirty_rects, size);

        let Some(commands) = ggez.gfx.commands() else { return Ok(()) };
        for dirty in &dirty_rects {
            copy(commands, backdrop.image.wgpu(), backdrop.origin, &layer.canvas, dirty.rect);
        }
        self.draw(commands, &layer.canvas, &meshes, &dirty_rects, indices_offset);
        for dirty in &dirty_rects {
            copy(commands, &layer.canvas, [0, 0], layer.shown.wgpu(), dirty.rect);
        }
        let layer = self.layer.insert(layer);
        ggez.gfx.present(&layer.shown)
    }

    fn bind(&self, ggez: &Context, pixels: &ColorImage) -> wgpu::BindGroup {
        let device = &ggez.gfx.wgpu().device;
        let [width, height] = pixels.resolution().map(|side| side as u32);
        let bytes = bytemuck::cast_slice(pixels.pixels());
        let image = Image::from_pixels(ggez, bytes, ImageFormat::Rgba8Unorm, width, height);
        let sampler = device.create_sampler(&Sampler::linear_clamp().into());
        let entries = &[
            wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(image.wgpu()),
            },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
        ];
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries,
        })
    }

    /// Fills the buffer for this frame, and returns the byte at which the indices start.
    fn upload(
        &mut self,
        ggez: &Context,
        meshes: &[ClippedMesh],
        dirty_rects: &[DirtyRect],
        [width, height]: [u32; 2],
    ) -> u64 {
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
        let vertex_bytes: &[u8] = bytemuck::cast_slice(&vertices);
        let index_bytes: &[u8] = bytemuck::cast_slice(&indices);
        let indices_offset = vertex_bytes.len() as u64;

        // Four spare bytes keep the slice of indices from being empty.
        let needed = indices_offset + index_bytes.len() as u64 + 4;
        let gpu = ggez.gfx.wgpu();
        let buffer = match self.buffer.take() {
            Some(buffer) if buffer.size() >= needed => buffer,
            _ => gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: needed.next_power_of_two(),
                usage: wgpu::BufferUsages::VERTEX
                    | wgpu::BufferUsages::INDEX
                    | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
        };
        gpu.queue.write_buffer(&buffer, 0, vertex_bytes);
        gpu.queue.write_buffer(&buffer, indices_offset, index_bytes);
        self.buffer = Some(buffer);
        indices_offset
    }

    fn draw(
        &self,
        commands: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        meshes: &[ClippedMesh],
        dirty_rects: &[DirtyRect],
        indices_offset: u64,
    ) {
        let Some(buffer) = &self.buffer else { return };
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let color_attachments = &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })];
        let mut pass = commands.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments,
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.set_index_buffer(buffer.slice(indices_offset..), wgpu::IndexFormat::Uint32);
        let mut next_index = 0;
        for dirty in dirty_rects {
            for draw in &dirty.draws {
                let indices = next_index..next_index + draw.indices.len() as u32;
                next_index = indices.end;
                let (mesh, clip) = &meshes[draw.mesh];
                let clip = clip.intersect(dirty.rect);
                if clip.is_positive()
                    && let Some((_, binding)) = self.textures.get(&mesh.texture_id)
                {
                    let (x, y) = (clip.min.x as u32, clip.min.y as u32);
                    pass.set_scissor_rect(x, y, clip.width() as u32, clip.height() as u32);
                    pass.set_bind_group(0, binding, &[]);
                    pass.draw_indexed(indices, 0, 0..1);
                }
            }
        }
    }
}

impl PaintLayer {
    fn new(ggez: &Context, [width, height]: [u32; 2]) -> Self {
        let format = ggez.gfx.surface_format();
        let canvas = ggez.gfx.wgpu().device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: format.remove_srgb_suffix(),
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                | wgpu::TextureUsages::COPY_SRC
                | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let blank = vec![0; (width * height * format.block_copy_size(None).unwrap_or(4)) as usize];
        let shown = Image::from_pixels(ggez, &blank, format, width, height);
        Self {
            canvas: canvas.create_view(&Default::default()),
            shown,
            dirty: DirtyTracker::new([width, height]),
        }
    }

    fn size(&self) -> [u32; 2] {
        [self.shown.width(), self.shown.height()]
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

/// `origin` is the pixel of `from` that lies at the corner of `to`.
fn copy(
    commands: &mut wgpu::CommandEncoder,
    from: &wgpu::TextureView,
    origin: [u32; 2],
    to: &wgpu::TextureView,
    rect: Rect,
) {
    let at = |[x, y]: [u32; 2]| wgpu::Origin3d {
        x: x + rect.min.x as u32,
        y: y + rect.min.y as u32,
        z: 0,
    };
    commands.copy_texture_to_texture(
        wgpu::TexelCopyTextureInfo { origin: at(origin), ..from.texture().as_image_copy() },
        wgpu::TexelCopyTextureInfo { origin: at([0, 0]), ..to.texture().as_image_copy() },
        wgpu::Extent3d {
            width: rect.width() as u32,
            height: rect.height() as u32,
            depth_or_array_layers: 1,
        },
    );
}

/// A change is either a whole new image, or a patch that needs an old image to go on.
fn apply_change(old: Option<ColorImage>, change: &ImageDelta) -> Option<ColorImage> {
    let ImageData::Color(patch) = &change.image;
    let Some([left, top]) = change.pos else { return Some(ColorImage::clone(patch)) };
    let mut image = old?;
    let width = image.width();
    for (row, pixels) in patch.pixels().chunks(patch.width().max(1)).enumerate() {
        let start = (top + row) * width + left;
        image.pixels_mut()[start..start + pixels.len()].copy_from_slice(pixels);
    }
    Some(image)
}
