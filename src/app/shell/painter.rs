//! Paints egui's meshes over the backdrop, where either has changed.
//!
//! egui blends in sRGB, and ggez's canvases only in linear light. So this is a pass of its own, on
//! a layer that is then handed to ggez to show.

use super::backdrop::Print;
use super::damage::{ClippedMesh, Damage, Patch};
use egui::epaint::{ClippedPrimitive, ImageData, ImageDelta, Primitive, Vertex};
use egui::{ColorImage, Rect, TextureId, TexturesDelta};
use ggez::graphics::{Image, ImageFormat, Sampler};
use ggez::{Context, GameResult};
use std::collections::BTreeMap;

pub struct Painter {
    pipeline: wgpu::RenderPipeline,
    /// The pixels are kept because egui updates a part of a texture, and ggez only makes whole ones.
    textures: BTreeMap<TextureId, (ColorImage, wgpu::BindGroup)>,
    /// Textures that egui let go of in the last frame, and may still have drawn with.
    retired: Vec<TextureId>,
    layer: Option<Surface>,
    /// Vertices, and then indices.
    buffer: Option<wgpu::Buffer>,
}

/// It is kept from frame to frame.
struct Surface {
    canvas: wgpu::TextureView,
    /// The same bytes, in the window's own format.
    shown: Image,
    damage: Damage,
}

impl Painter {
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
        for id in std::mem::replace(&mut self.retired, delta.free.drain().collect()) {
            self.textures.remove(&id);
        }
        for (id, changes) in delta.set.drain() {
            let old = self.textures.remove(&id).map(|(pixels, _)| pixels);
            let Some(pixels) = changes.iter().fold(old, patched) else { continue };
            let binding = self.bind(ggez, &pixels);
            self.textures.insert(id, (pixels, binding));
            // The same triangles may now look different.
            self.layer.iter_mut().for_each(|layer| {
                layer.damage = Damage::new([layer.shown.width(), layer.shown.height()])
            });
        }
    }

    /// The backdrop has changed in `spoiled`. `scale` is pixels to a point.
    pub fn paint(
        &mut self,
        ggez: &mut Context,
        (backdrop, spoiled): (&Print, Rect),
        shapes: Vec<ClippedPrimitive>,
        scale: f32,
    ) -> GameResult {
        let size = [ggez.gfx.frame().width(), ggez.gfx.frame().height()];
        let kept =
            self.layer.take().filter(|layer| [layer.shown.width(), layer.shown.height()] == size);
        let mut layer = kept.unwrap_or_else(|| Surface::new(ggez, size));
        let parts: Vec<_> =
            shapes.into_iter().filter_map(|shape| in_pixels(shape, scale)).collect();
        let patches = layer.damage.patches(&parts, spoiled);
        let first_index = self.upload(ggez, &parts, &patches, size);

        let Some(commands) = ggez.gfx.commands() else { return Ok(()) };
        patches.iter().for_each(|patch| {
            copy(commands, backdrop.image.wgpu(), backdrop.origin, &layer.canvas, patch.rect)
        });
        self.draw(commands, &layer.canvas, &parts, &patches, first_index);
        patches.iter().for_each(|patch| {
            copy(commands, &layer.canvas, [0, 0], layer.shown.wgpu(), patch.rect)
        });
        ggez.gfx.present(&self.layer.insert(layer).shown)
    }

    fn bind(&self, ggez: &Context, pixels: &ColorImage) -> wgpu::BindGroup {
        let ([width, height], device) =
            (pixels.resolution().map(|side| side as u32), &ggez.gfx.wgpu().device);
        let image = Image::from_pixels(
            ggez,
            bytemuck::cast_slice(pixels.pixels()),
            ImageFormat::Rgba8Unorm,
            width,
            height,
        );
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

    /// Gives the byte at which the indices start.
    fn upload(
        &mut self,
        ggez: &Context,
        parts: &[ClippedMesh],
        patches: &[Patch],
        size: [u32; 2],
    ) -> u64 {
        let (mut vertices, mut starts, window) =
            (Vec::new(), Vec::new(), egui::Vec2::from(size.map(|side| side as f32)));
        for (mesh, _) in parts {
            starts.push(vertices.len() as u32);
            vertices.extend(mesh.vertices.iter().map(|vertex| Vertex {
                pos: (vertex.pos.to_vec2() / window).to_pos2(),
                ..*vertex
            }));
        }
        let draws = patches.iter().flat_map(|patch| &patch.draws);
        let indices: Vec<_> = draws
            .flat_map(|(part, indices)| indices.iter().map(|index| index + starts[*part]))
            .collect();
        let [vertices, indices]: [&[u8]; 2] =
            [bytemuck::cast_slice(&vertices), bytemuck::cast_slice(&indices)];

        let (wgpu, needed) = (ggez.gfx.wgpu(), (vertices.len() + indices.len() + 4) as u64);
        let buffer =
            self.buffer.take().filter(|buffer| buffer.size() >= needed).unwrap_or_else(|| {
                let usage = wgpu::BufferUsages::VERTEX
                    | wgpu::BufferUsages::INDEX
                    | wgpu::BufferUsages::COPY_DST;
                wgpu.device.create_buffer(&wgpu::BufferDescriptor {
                    label: None,
                    size: needed.next_power_of_two(),
                    usage,
                    mapped_at_creation: false,
                })
            });
        wgpu.queue.write_buffer(&buffer, 0, vertices);
        wgpu.queue.write_buffer(self.buffer.insert(buffer), vertices.len() as u64, indices);
        vertices.len() as u64
    }

    fn draw(
        &self,
        commands: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        parts: &[ClippedMesh],
        patches: &[Patch],
        first_index: u64,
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
        pass.set_index_buffer(buffer.slice(first_index..), wgpu::IndexFormat::Uint32);
        let mut range = 0..0;
        for (patch, (part, indices)) in
            patches.iter().flat_map(|patch| patch.draws.iter().map(move |draw| (patch, draw)))
        {
            let (mesh, clip) = &parts[*part];
            let clip = clip.intersect(patch.rect);
            range = range.end..range.end + indices.len() as u32;
            if let Some((_, binding)) =
                self.textures.get(&mesh.texture_id).filter(|_| clip.is_positive())
            {
                pass.set_scissor_rect(
                    clip.min.x as u32,
                    clip.min.y as u32,
                    clip.width() as u32,
                    clip.height() as u32,
                );
                pass.set_bind_group(0, binding, &[]);
                pass.draw_indexed(range.clone(), 0, 0..1);
            }
        }
    }
}

impl Surface {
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
            damage: Damage::new([width, height]),
        }
    }
}

fn in_pixels(
    ClippedPrimitive { clip_rect, primitive }: ClippedPrimitive,
    scale: f32,
) -> Option<ClippedMesh> {
    let Primitive::Mesh(mut mesh) = primitive else { return None };
    mesh.transform(egui::emath::TSTransform::from_scaling(scale));
    Some((
        mesh,
        Rect::from_min_max((clip_rect.min * scale).round(), (clip_rect.max * scale).round()),
    ))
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

fn patched(old: Option<ColorImage>, change: &ImageDelta) -> Option<ColorImage> {
    let ImageData::Color(patch) = &change.image;
    let Some([left, top]) = change.pos else { return Some(ColorImage::clone(patch)) };
    let mut image = old?;
    let width = image.width();
    for (row, pixels) in patch.pixels().chunks(patch.width().max(1)).enumerate() {
        image.pixels_mut()[(top + row) * width + left..][..pixels.len()].copy_from_slice(pixels);
    }
    Some(image)
}
