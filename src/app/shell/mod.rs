//! The window itself: opens it, feeds its input to the [`Router`] and paints the result.

mod backdrop;
mod damage;
mod input_queue;
mod painter;
#[cfg(feature = "internals")]
mod probe;
mod scheduler;
mod showing;
pub mod window;

use crate::app::context::AppContext;
use crate::app::keys::Action;
use crate::app::layout;
use crate::app::router::Router;
use crate::app::sound::Cue;
use crate::app::theme;
use crate::text::Result;
use egui::{FullOutput, ViewportCommand, ViewportId};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{self, ActiveEventLoop};
use ggez::winit::window::{Fullscreen, WindowId};
use ggez::{Context, GameError, GameResult};
use painter::Painter;
use scheduler::FrameScheduler;
use showing::{Duty, Redraw, Showing, can_draw};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

pub fn run(router: impl FnOnce(&mut AppContext) -> Router) -> Result<()> {
    let (mut ggez, event_loop) = window::open()?;
    let egui = egui::Context::default();
    theme::install(&egui);
    egui.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
    #[cfg(feature = "internals")]
    probe::install(&egui);
    let mut context = AppContext::open();
    context.software = ggez.gfx.wgpu().device.adapter_info().device_type == wgpu::DeviceType::Cpu;
    let first_size = window::show(&mut ggez, context.settings.window);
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
        showing: Showing::new(cfg!(target_os = "macos")),
        first_size,
        size: first_size,
        painted: None,
        full_screen: false,
        failure: None,
        ggez,
        egui,
        context,
        router,
    };
    let ran = event_loop.run_app(&mut shell);
    ran.map_err(GameError::EventLoopError).map_err(window::explain)?;
    shell.failure.map_or(Ok(()), |error| Err(window::explain(error)))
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
    showing: Showing,
    first_size: window::Size,
    /// The last that it had while it was not full screen.
    size: window::Size,
    /// What the window shows and when its water was drawn, unless an event has come since.
    painted: Option<(Vec<egui::epaint::ClippedShape>, f32)>,
    full_screen: bool,
    failure: Option<GameError>,
    ggez: Context,
}

impl Shell {
    fn step(&mut self, event_loop: &ActiveEventLoop, is_seen: bool) {
        match self.frame(is_seen) {
            Ok(ControlFlow::Continue(())) => {}
            ended => {
                self.failure = ended.err();
                event_loop.exit();
            }
        }
    }

    /// Breaks when the player quits. Unseen, the match and its link go on and nothing is painted.
    fn frame(&mut self, is_seen: bool) -> GameResult<ControlFlow<()>> {
        let window = self.ggez.gfx.window();
        let size = window.inner_size();
        let clock = self.scheduler.begin_frame(&self.context);
        let wind = self.router.backdrop().map(|scenery| scenery.wind.speed);
        let is_seen = is_seen && can_draw(size);
        let hushed = !is_seen || std::mem::take(&mut self.context.sound.hushed);
        self.context.sound.set_weather(wind.filter(|_| !hushed), &self.context.settings);
        clock.set(&self.egui);
        if is_seen {
            let points =
                egui::vec2(size.width as f32, size.height as f32) / window.scale_factor() as f32;
            // Set directly: `set_zoom_factor` would guess at the window's size for a frame.
            let zoom = self.context.settings.zoom(points);
            self.egui.options_mut(|options| options.zoom_factor = zoom);
        }

        let mut input = self.input.take_egui_input(window);
        input.events.iter_mut().for_each(|key| layout::adapt(key, &mut self.context.settings.keys));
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
        if !is_seen {
            self.painted = None;
            self.scheduler.rest();
        } else if picture.is_none() || self.painted != picture {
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

    /// On macOS, Cmd+Q ends the process from here.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.router.leave(&mut self.context);
        if self.size != self.first_size {
            self.context.settings.window = Some(self.size);
            self.context.store_settings();
        }
    }

    fn window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        mut id: WindowId,
        mut event: WindowEvent,
    ) {
        if let Some(redraw) = self.showing.hear(&event).filter(|_| !event_loop.exiting()) {
            self.painted.take_if(|_| redraw == Redraw::Exposed);
            return self.step(event_loop, true);
        }
        match event {
            WindowEvent::RedrawRequested => return,
            WindowEvent::Resized(size) if !can_draw(size) => return,
            WindowEvent::Resized(_) if !self.full_screen => {
                self.size = window::size(self.ggez.gfx.window());
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Focused(focused) => self.scheduler.focused = focused,
            _ => {}
        }
        ggez::event::process_window_event(&mut self.ggez, &mut id, &mut event);
        _ = self.input.on_window_event(self.ggez.gfx.window(), &event);
        self.painted = None;
        self.scheduler.stir();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        let is_due = !event_loop.exiting() && now >= self.scheduler.next_frame;
        let wake = match is_due.then(|| self.showing.frame_is_due(now)) {
            Some(Duty::AskUntil(deadline)) => {
                self.ggez.gfx.window().request_redraw();
                deadline
            }
            Some(Duty::GoOnUnseen) => {
                self.step(event_loop, false);
                self.scheduler.next_frame
            }
            None => self.scheduler.next_frame,
        };
        event_loop.set_control_flow(event_loop::ControlFlow::WaitUntil(wake));
    }
}
