//! The graphics device, and the few kinds of pipeline and texture that the game makes on it.

use egui::Rect;
use wgpu::util::DeviceExt;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Everything is drawn into textures of this format.
    format: wgpu::TextureFormat,
    /// This is the layout of group 0 in `common.wgsl`.
    picture_layout: wgpu::BindGroupLayout,
}

/// What sets one pipeline apart from another.
pub struct PipelineRecipe<'a> {
    pub label: &'a str,
    /// This WGSL is put after `common.wgsl`. Its fragment shader is called `fs_main`.
    pub code: &'a str,
    pub vertex_entry: &'a str,
    pub vertices: wgpu::VertexBufferLayout<'a>,
    /// This is the layout of group 1, if the code has one.
    pub uniforms: Option<&'a wgpu::BindGroupLayout>,
    /// An opaque pipeline skips blending, which is slow without a graphics card. Any other gives
    /// premultiplied colours.
    pub is_opaque: bool,
}

impl Gpu {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let picture_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("picture"),
            entries: &[entry(0, texture), entry(1, sampler)],
        });
        Self { device, queue, format, picture_layout }
    }

    /// A side of a texture may have at most this many pixels. That is 2048 or more.
    pub fn largest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn pipeline(&self, recipe: PipelineRecipe<'_>) -> wgpu::RenderPipeline {
        let label = Some(recipe.label);
        let code = [include_str!("../../../resources/shaders/common.wgsl"), recipe.code].concat();
        let module = &self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label,
            source: wgpu::ShaderSource::Wgsl(code.into()),
        });
        let mut groups = vec![Some(&self.picture_layout)];
        if recipe.uniforms.is_some() {
            groups.push(recipe.uniforms);
        }
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &groups,
            immediate_size: 0,
        });
        let blend = (!recipe.is_opaque).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(recipe.vertex_entry),
                compilation_options: Default::default(),
                buffers: &[recipe.vertices],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("fs_main"),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..self.format.into() })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Makes a texture that can be drawn into, copied and sampled.
    pub fn canvas(&self, size: [u32; 2]) -> wgpu::TextureView {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        self.blank_texture(size, self.format, usage).create_view(&Default::default())
    }

    /// Makes a texture that holds these texels, row by row.
    pub fn texture(
        &self,
        size: [u32; 2],
        format: wgpu::TextureFormat,
        texels: &[u8],
    ) -> wgpu::Texture {
        let texture = self.blank_texture(size, format, wgpu::TextureUsages::empty());
        self.write_texels(&texture, [0, 0], size, texels);
        texture
    }

    /// Overwrites the part of a texture that has this corner and size.
    pub fn write_texels(
        &self,
        texture: &wgpu::Texture,
        [x, y]: [u32; 2],
        [width, height]: [u32; 2],
        texels: &[u8],
    ) {
        let origin = wgpu::Origin3d { x, y, z: 0 };
        let bytes_per_row = texture.format().block_copy_size(None).map(|bytes| bytes * width);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
            texels,
            wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    /// Makes the group through which a shader reads a texture as its `picture`.
    pub fn bind(&self, texture: &wgpu::Texture, filter: wgpu::FilterMode) -> wgpu::BindGroup {
        let view = texture.create_view(&Default::default());
        let sampler = self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        });
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.picture_layout,
            entries: &[
                entry(0, wgpu::BindingResource::TextureView(&view)),
                entry(1, wgpu::BindingResource::Sampler(&sampler)),
            ],
        })
    }

    /// Makes a buffer whose contents never change.
    pub fn fixed_buffer(&self, usage: wgpu::BufferUsages, contents: &[u8]) -> wgpu::Buffer {
        let descriptor = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
        self.device.create_buffer_init(&descriptor)
    }

    /// Makes a buffer of `size` bytes for the queue to write to.
    pub fn writable_buffer(&self, usage: wgpu::BufferUsages, size: u64) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    fn blank_texture(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        extra_usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | extra_usage,
            view_formats: &[],
        })
    }
}

pub fn size_of_canvas(canvas: &wgpu::TextureView) -> [u32; 2] {
    [canvas.texture().width(), canvas.texture().height()]
}

pub fn begin_pass<'a>(
    commands: &'a mut wgpu::CommandEncoder,
    canvas: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    commands.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: canvas,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    })
}

/// `rect` is in whole pixels, and must lie within the canvas.
pub fn set_scissor(pass: &mut wgpu::RenderPass<'_>, rect: Rect) {
    let min = rect.min;
    pass.set_scissor_rect(min.x as u32, min.y as u32, rect.width() as u32, rect.height() as u32);
}

/// Copies the pixels that fill `rect` in `to`. `origin` is the pixel of `from` that lies at the
/// corner of `to`.
pub fn copy(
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
