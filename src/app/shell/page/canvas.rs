//! The page's canvas, drawn on through WebGL2.

use crate::app::render::{Picture, Renderer};
use std::error::Error;
use wgpu::rwh::{DisplayHandle, HandleError, HasDisplayHandle};
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

/// The renderer's bytes are sRGB already, and must reach the canvas as they are.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// wgpu asks what display it is on.
#[derive(Debug)]
struct Browser;

impl HasDisplayHandle for Browser {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::web())
    }
}

pub struct Canvas {
    pub renderer: Renderer,
    surface: wgpu::Surface<'static>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    blitter: TextureBlitter,
    /// The pixels that the surface was last set up for.
    size: [u32; 2],
}

impl Canvas {
    pub async fn open(element: web_sys::HtmlCanvasElement) -> Result<Self, Box<dyn Error>> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle(
            Box::new(Browser),
        ));
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(element))?;
        let wanted = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&wanted).await?;
        let required_limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() })
            .await?;
        Ok(Self {
            renderer: Renderer::new(device.clone(), queue.clone(), FORMAT),
            blitter: TextureBlitterBuilder::new(&device, FORMAT).build(),
            surface,
            device,
            queue,
            size: [0; 2],
        })
    }

    pub fn paint(&mut self, picture: Picture<'_>) {
        let finished = self.renderer.paint(picture);
        let texture = finished.view.texture();
        let [width, height] = [texture.width(), texture.height()];
        if self.size != [width, height] {
            self.size = [width, height];
            let configuration = wgpu::SurfaceConfiguration {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                format: FORMAT,
                width,
                height,
                present_mode: wgpu::PresentMode::Fifo,
                desired_maximum_frame_latency: 2,
                alpha_mode: wgpu::CompositeAlphaMode::Auto,
                view_formats: Vec::new(),
            };
            self.surface.configure(&self.device, &configuration);
        } else if finished.changed.is_empty() {
            return;
        }
        let wgpu::CurrentSurfaceTexture::Success(frame) = self.surface.get_current_texture() else {
            return;
        };
        let mut commands = self.device.create_command_encoder(&Default::default());
        let target = frame.texture.create_view(&Default::default());
        self.blitter.copy(&self.device, &mut commands, finished.view, &target);
        self.queue.submit([commands.finish()]);
        frame.present();
    }
}
