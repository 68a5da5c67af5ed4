//! The window itself: opens it, feeds its input to the [`Router`] and paints the result.

mod input_queue;
mod painter;
#[cfg(feature = "internals")]
mod probe;
mod scheduler;
mod showing;
pub mod window;

use crate::app::context::AppContext;
use crate::app::keyboard_layout;
use crate::app::keys::Action;
use crate::app::render::Picture;
use crate::app::router::Router;
use crate::app::sound::Cue;
use crate::app::theme;
use crate::text::Result;
use egui::output::OutputEvent;
use egui::{FullOutput, PlatformOutput, ViewportCommand, ViewportId};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{self, ActiveEventLoop};
use ggez::winit::window::{Fullscreen, WindowId};
use ggez::{Context, GameError, GameResult};
use input_queue::InputQueue;
use painter::WindowPainter;
use scheduler::FrameScheduler;
use showing::{FrameAction, Redraw, Showing, can_draw};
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
    let mut shell = DesktopShell {
        painter: WindowPainter::new(&ggez),
        input: egui_winit::State::new(
            egui.clone(),
            ViewportId::ROOT,
            ggez.gfx.window(),
            None,
            None,
            Some(8192),
        ),
        input_queue: InputQueue::default(),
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
    match shell.failure {
        Some(error) => Err(window::explain(error)),
        None => Ok(()),
    }
}

/// Fields drop in order, and all that lives on the GPU must go before `ggez`.
struct DesktopShell {
    router: Router,
    egui: egui::Context,
    painter: WindowPainter,
    input: egui_winit::State,
    input_queue: InputQueue,
    context: AppContext,
    scheduler: FrameScheduler,
    showing: Showing,
    first_size: window::Size,
    /// The size that the window last had while it was not full screen.
    size: window::Size,
    /// What the window shows. It is forgotten at any event, so that the next frame is painted.
    painted: Option<PaintedFrame>,
    full_screen: bool,
    failure: Option<GameError>,
    ggez: Context,
}

/// A frame that equals the last one need not be painted.
#[derive(Clone, PartialEq)]
struct PaintedFrame {
    shapes: Vec<egui::epaint::ClippedShape>,
    /// The time at which the water was drawn.
    seconds: f32,
}

impl DesktopShell {
    fn step(&mut self, event_loop: &ActiveEventLoop, is_seen: bool) {
        match self.frame(is_seen) {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => event_loop.exit(),
            Err(error) => {
                self.failure = Some(error);
                event_loop.exit();
            }
        }
    }

    /// Runs one frame, and breaks when the player quits. While the window is unseen, the match and
    /// its link go on and nothing is painted.
    fn frame(&mut self, is_seen: bool) -> GameResult<ControlFlow<()>> {
        let is_seen = is_seen && can_draw(self.ggez.gfx.window().inner_size());
        let clock = self.scheduler.begin_frame(&self.context);
        clock.set(&self.egui);
        self.update_weather_sound(is_seen);
        if is_seen {
            self.update_zoom();
        }

        let input = self.take_input();
        let FullOutput {
            platform_output,
            mut textures_delta,
            shapes,
            pixels_per_point,
            viewport_output,
            ..
        } = self.egui.run_ui(input, |ui| {
            let settings = &mut self.context.settings;
            let is_typing = ui.ctx().text_edit_focused();
            if !is_typing && settings.keys.pressed(ui).contains(&Action::FullScreen) {
                settings.full_screen = !settings.full_screen;
            }
            self.context.attend(ui);
            self.router.frame(ui, &mut self.context);
        });

        self.handle_output(platform_output);
        self.update_full_screen();
        let is_asked =
            |command| viewport_output.values().any(|viewport| viewport.commands.contains(&command));
        if is_asked(ViewportCommand::RequestPaste) {
            self.paste();
        }
        for viewport in viewport_output.values() {
            self.scheduler.wake_within(viewport.repaint_delay);
        }
        self.painter.update_textures(&mut textures_delta);

        if is_seen {
            self.paint_if_changed(
                PaintedFrame { shapes, seconds: clock.seconds },
                pixels_per_point,
            )?;
        } else {
            self.painted = None;
            self.scheduler.idle();
        }
        if self.router.go_on(&mut self.context) {
            self.painted = None;
            self.scheduler.note_activity();
        }
        if is_asked(ViewportCommand::Close) {
            return Ok(ControlFlow::Break(()));
        }
        Ok(ControlFlow::Continue(()))
    }

    fn update_weather_sound(&mut self, is_seen: bool) {
        let is_silent = !is_seen || std::mem::take(&mut self.context.sound.hushed);
        let scenery = if is_silent { None } else { self.router.backdrop() };
        let wind = scenery.map(|scenery| scenery.wind.speed);
        self.context.sound.set_weather(wind, &self.context.settings);
    }

    fn update_zoom(&self) {
        let window = self.ggez.gfx.window();
        let pixels = window.inner_size();
        let points =
            egui::vec2(pixels.width as f32, pixels.height as f32) / window.scale_factor() as f32;
        let zoom = self.context.settings.zoom(points);
        // The zoom is set directly, since `set_zoom_factor` would guess the window's size for a
        // frame.
        self.egui.options_mut(|options| options.zoom_factor = zoom);
    }

    fn take_input(&mut self) -> egui::RawInput {
        let mut input = self.input.take_egui_input(self.ggez.gfx.window());
        for event in &mut input.events {
            keyboard_layout::adapt(event, &mut self.context.settings.keys);
        }
        input.events = self.input_queue.take_for_frame(input.events, self.egui.text_edit_focused());
        if self.input_queue.is_busy() {
            self.scheduler.note_activity();
        }
        input
    }

    fn handle_output(&mut self, output: PlatformOutput) {
        if output.events.iter().any(|event| matches!(event, OutputEvent::Clicked(_))) {
            self.context.sound.play(Cue::Click);
        }
        #[cfg(feature = "internals")]
        probe::report(&output, self.router.backdrop().map(|scenery| scenery.camera));
        self.input.handle_platform_output(self.ggez.gfx.window(), output);
    }

    fn update_full_screen(&mut self) {
        let wanted = self.context.settings.full_screen;
        if self.full_screen != wanted {
            self.full_screen = wanted;
            self.ggez.gfx.window().set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
        }
    }

    /// Gives the clipboard's text to the next frame.
    fn paste(&mut self) {
        let text = self.input.clipboard_text().unwrap_or_default();
        self.input.egui_input_mut().events.push(egui::Event::Paste(text));
        self.scheduler.note_activity();
    }

    fn paint_if_changed(&mut self, frame: PaintedFrame, scale: f32) -> GameResult {
        if self.scheduler.is_busy() {
            // The next frame will surely differ, so this one is not worth copying.
            self.painted = None;
        } else if self.painted.as_ref() == Some(&frame) {
            return Ok(());
        } else {
            self.painted = Some(frame.clone());
        }
        self.paint(frame, scale)
    }

    /// `scale` is pixels to a point.
    fn paint(&mut self, PaintedFrame { shapes, seconds }: PaintedFrame, scale: f32) -> GameResult {
        let fine = self.context.is_fine();
        let picture = Picture {
            size: [self.ggez.gfx.frame().width(), self.ggez.gfx.frame().height()],
            scale,
            primitives: self.egui.tessellate(shapes, scale),
            scenery: self.router.backdrop(),
            fine,
            seconds,
            may_slide: !fine && self.scheduler.is_busy(),
        };
        self.painter.paint(&mut self.ggez, picture)
    }
}

impl ApplicationHandler for DesktopShell {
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
        if let Some(redraw) = self.showing.note_event(&event)
            && !event_loop.exiting()
        {
            if redraw == Redraw::Exposed {
                self.painted = None;
            }
            self.step(event_loop, true);
            return;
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
        let _ = self.input.on_window_event(self.ggez.gfx.window(), &event);
        self.painted = None;
        self.scheduler.note_activity();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        let mut wake = self.scheduler.next_frame;
        if !event_loop.exiting() && now >= self.scheduler.next_frame {
            match self.showing.frame_is_due(now) {
                FrameAction::AskUntil(deadline) => {
                    self.ggez.gfx.window().request_redraw();
                    wake = deadline;
                }
                FrameAction::RunUnseen => {
                    self.step(event_loop, false);
                    wake = self.scheduler.next_frame;
                }
            }
        }
        event_loop.set_control_flow(event_loop::ControlFlow::WaitUntil(wake));
    }
}
