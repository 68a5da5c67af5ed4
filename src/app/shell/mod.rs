//! The window itself: opens it, feeds its input to the [`Router`] and paints the result.

mod backdrop;
mod damage;
mod input_queue;
mod painter;
#[cfg(feature = "internals")]
mod probe;
mod scheduler;

use crate::app::context::AppContext;
use crate::app::keys::Action;
use crate::app::router::Router;
use crate::app::sound::Cue;
use crate::app::theme;
use crate::text::{Diagnostic, Result};
use egui::{FullOutput, ViewportCommand, ViewportId};
use ggez::conf::{WindowMode, WindowSetup};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::LogicalSize;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{self, ActiveEventLoop};
use ggez::winit::window::{Fullscreen, WindowId};
use ggez::{Context, ContextBuilder, GameError, GameResult};
use painter::Painter;
use scheduler::FrameScheduler;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

/// Pixels along a side of the window.
const LARGEST: u32 = 8192 - 2 * backdrop::MARGIN;

pub fn open_window() -> Result<(Context, event_loop::EventLoop<()>)> {
    let mode =
        WindowMode { logical_size: Some(LogicalSize::new(1280.0, 720.0)), ..WindowMode::default() };
    ContextBuilder::new("dead-reckoning", "dead-reckoning")
        .with_conf_file(false)
        .window_setup(WindowSetup::default().title("Dead Reckoning"))
        .window_mode(
            mode.resizable(true)
                .min_dimensions(640.0, 400.0)
                .max_dimensions(LARGEST as f32, LARGEST as f32)
                .resize_on_scale_factor_change(true),
        )
        .build()
        .map_err(explain)
}

pub fn run(router: impl FnOnce(&mut AppContext) -> Router) -> Result<()> {
    let (ggez, event_loop) = open_window()?;
    let egui = egui::Context::default();
    theme::install(&egui);
    egui.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
    #[cfg(feature = "internals")]
    probe::install(&egui);
    let mut context = AppContext::open();
    context.software = ggez.gfx.wgpu().device.adapter_info().device_type == wgpu::DeviceType::Cpu;
    let router = router(&mut context);
    let mut shell = Shell {
        painter: Painter::new(&ggez),
        backdrop: Default::default(),
        input: egui_winit::State::new(
            egui.clone(),
            ViewportId::ROOT,
            ggez.gfx.window(),
            None,
            None,
            Some(8192),
        ),
        input_queue: Default::default(),
        scheduler: FrameScheduler::new(),
        painted: None,
        full_screen: false,
        failure: None,
        ggez,
        egui,
        context,
        router,
    };
    let ran = event_loop.run_app(&mut shell);
    shell.router.leave(&mut shell.context);
    ran.map_err(GameError::EventLoopError).map_err(explain)?;
    shell.failure.map_or(Ok(()), |error| Err(explain(error)))
}

/// A minimised window has no size, and ggez cannot make a frame of none, nor a texture past its limit.
fn can_draw(size: ggez::winit::dpi::PhysicalSize<u32>) -> bool {
    [size.width, size.height].iter().all(|side| (1..=LARGEST).contains(side))
}

fn explain(error: GameError) -> Diagnostic {
    let cause = match error {
        GameError::EventLoopError(_) | GameError::WindowCreationError(_) => {
            "there is no display, or it cannot be reached (see DISPLAY and WAYLAND_DISPLAY)"
                .to_owned()
        }
        GameError::GraphicsInitializationError | GameError::RequestDeviceError(_) => {
            "no graphics driver works here (on Debian, install mesa-vulkan-drivers)".to_owned()
        }
        other => other.to_string(),
    };
    Diagnostic::new(format!(
        "cannot show the window: {cause}. These commands need none: predict, run, replay, check, \
         convert, generate, atlas, campaign, maps and duel"
    ))
}

/// Fields drop in order, and all that lives on the GPU must go before `ggez`.
struct Shell {
    router: Router,
    egui: egui::Context,
    painter: Painter,
    backdrop: backdrop::Backdrop,
    input: egui_winit::State,
    input_queue: input_queue::InputQueue,
    context: AppContext,
    scheduler: FrameScheduler,
    /// What the window shows and when its water was drawn, unless an event has come since.
    painted: Option<(Vec<egui::epaint::ClippedShape>, f32)>,
    full_screen: bool,
    failure: Option<GameError>,
    ggez: Context,
}

impl Shell {
    /// Breaks when the player quits.
    fn frame(&mut self) -> GameResult<ControlFlow<()>> {
        let window = self.ggez.gfx.window();
        let size = window.inner_size();
        let clock = self.scheduler.begin_frame(&self.context);
        let wind = self.router.backdrop().map(|scenery| scenery.wind.speed);
        let unseen = self.scheduler.hidden || !can_draw(size);
        let hushed = unseen || std::mem::take(&mut self.context.sound.hushed);
        self.context.sound.set_weather(wind.filter(|_| !hushed), &self.context.settings);
        if unseen {
            self.scheduler.rest();
            return Ok(ControlFlow::Continue(()));
        }
        clock.set(&self.egui);
        let points =
            egui::vec2(size.width as f32, size.height as f32) / window.scale_factor() as f32;
        // Set directly: `set_zoom_factor` would guess at the window's size for a frame.
        self.egui.options_mut(|options| options.zoom_factor = self.context.settings.zoom(points));

        let mut input = self.input.take_egui_input(window);
        input.events = self.input_queue.meter(input.events);
        if self.input_queue.is_busy() {
            self.scheduler.stir();
        }

        let FullOutput {
            platform_output,
            mut textures_delta,
            shapes,
            pixels_per_point,
            viewport_output,
            ..
        } = self.egui.run_ui(input, |ui| {
            self.context.settings.full_screen ^= !ui.ctx().text_edit_focused()
                && self.context.settings.keys.pressed(ui).contains(&Action::FullScreen);
            self.context.attend(ui);
            self.router.frame(ui, &mut self.context);
        });
        if platform_output
            .events
            .iter()
            .any(|event| matches!(event, egui::output::OutputEvent::Clicked(_)))
        {
            self.context.sound.play(Cue::Click);
        }
        #[cfg(feature = "internals")]
        probe::tell(&platform_output, self.router.backdrop().map(|scenery| scenery.camera));
        self.input.handle_platform_output(window, platform_output);
        if std::mem::replace(&mut self.full_screen, self.context.settings.full_screen)
            != self.full_screen
        {
            window.set_fullscreen(self.full_screen.then_some(Fullscreen::Borderless(None)));
        }
        let is_asked =
            |command| viewport_output.values().any(|asked| asked.commands.contains(&command));
        if is_asked(ViewportCommand::RequestPaste) {
            let text = self.input.clipboard_text().unwrap_or_default();
            self.input.egui_input_mut().events.push(egui::Event::Paste(text));
            self.scheduler.stir();
        }
        viewport_output.values().for_each(|asked| self.scheduler.wake_within(asked.repaint_delay));
        self.painter.update_textures(&self.ggez, &mut textures_delta);

        let picture = (!self.scheduler.is_hurried()).then(|| (shapes.clone(), clock.seconds));
        if picture.is_none() || self.painted != picture {
            self.painted = picture;
            self.paint(
                self.egui.tessellate(shapes, pixels_per_point),
                pixels_per_point,
                clock.seconds,
            )?;
        }
        if self.router.go_on(&mut self.context) {
            self.painted = None;
            self.scheduler.stir();
        }
        Ok(if is_asked(ViewportCommand::Close) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    }

    /// `scale` is pixels to a point.
    fn paint(
        &mut self,
        parts: Vec<egui::ClippedPrimitive>,
        scale: f32,
        seconds: f32,
    ) -> GameResult {
        let (scenery, fine) = (self.router.backdrop(), self.context.is_fine());
        let camera = scenery.map(|scenery| scenery.camera);
        self.backdrop.prepare(&mut self.ggez, scenery, fine)?;
        self.ggez.time.tick();
        self.ggez.gfx.begin_frame()?;
        let backdrop = self.backdrop.print(
            &mut self.ggez,
            camera,
            scale,
            seconds,
            !fine && self.scheduler.is_hurried(),
        )?;
        self.painter.paint(&mut self.ggez, backdrop, parts, scale)?;
        self.ggez.gfx.end_frame()
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        mut id: WindowId,
        mut event: WindowEvent,
    ) {
        if !matches!(event, WindowEvent::Resized(size) if !can_draw(size)) {
            ggez::event::process_window_event(&mut self.ggez, &mut id, &mut event);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Occluded(hidden) => self.scheduler.hidden = hidden,
            WindowEvent::Focused(focused) => self.scheduler.focused = focused,
            _ => {}
        }
        _ = self.input.on_window_event(self.ggez.gfx.window(), &event);
        self.painted = None;
        self.scheduler.stir();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !event_loop.exiting() && Instant::now() >= self.scheduler.next_frame {
            match self.frame() {
                Ok(ControlFlow::Continue(())) => {}
                ended => {
                    self.failure = ended.err();
                    event_loop.exit();
                }
            }
        }
        event_loop.set_control_flow(event_loop::ControlFlow::WaitUntil(self.scheduler.next_frame));
    }
}
