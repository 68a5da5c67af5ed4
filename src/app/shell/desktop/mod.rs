//! The desktop's shell: opens a ggez window, feeds its input to the game and shows the result.

mod fault;
mod graphics_api;
mod painter;
mod showing;
pub mod window;

use super::frames::Frames;
use crate::app::context::AppContext;
use crate::app::router::Router;
use crate::app::theme;
use crate::text::Result;
use egui::ViewportId;
use fault::{FaultWatch, unless_it_panics};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{self, ActiveEventLoop, EventLoop};
use ggez::winit::window::{Fullscreen, WindowId};
use ggez::{Context, GameError, GameResult};
use painter::WindowPainter;
use showing::{FrameAction, Redraw, Showing, can_draw};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

pub fn run(router: impl FnOnce(&mut AppContext) -> Router) -> Result<()> {
    let faults = FaultWatch::start();
    let Some(opened) = unless_it_panics(|| DesktopShell::open(router, faults.clone())) else {
        return Err(faults.explain(None));
    };
    let (mut shell, event_loop) = opened?;
    match unless_it_panics(|| event_loop.run_app(&mut shell)) {
        Some(ran) if !faults.has_lost_graphics() => {
            ran.map_err(GameError::EventLoopError).map_err(window::explain)
        }
        _ => Err(faults.explain(shell.abandon().as_deref())),
    }
}

/// Fields drop in order, and all that lives on the GPU must go before `ggez`.
struct DesktopShell {
    frames: Frames,
    painter: WindowPainter,
    input: egui_winit::State,
    showing: Showing,
    first_size: window::Size,
    /// The size that the window last had while it was not full screen.
    size: window::Size,
    full_screen: bool,
    faults: FaultWatch,
    ggez: Context,
}

impl DesktopShell {
    fn open(
        router: impl FnOnce(&mut AppContext) -> Router,
        faults: FaultWatch,
    ) -> Result<(Self, EventLoop<()>)> {
        let (mut ggez, event_loop) = window::open()?;
        faults.watch_device(&ggez.gfx.wgpu().device);
        let egui = egui::Context::default();
        theme::install(&egui);
        egui.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
        #[cfg(feature = "internals")]
        if std::env::var_os("DEAD_RECKONING_PROBE").is_some() {
            egui.enable_accesskit();
        }
        let mut context = AppContext::open();
        context.software =
            ggez.gfx.wgpu().device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        let first_size = window::show(&mut ggez, context.settings.window);
        let router = router(&mut context);
        let shell = Self {
            painter: WindowPainter::new(&ggez),
            input: egui_winit::State::new(
                egui.clone(),
                ViewportId::ROOT,
                ggez.gfx.window(),
                None,
                None,
                Some(window::LARGEST_TEXTURE as usize),
            ),
            frames: Frames::new(egui, context, router),
            showing: Showing::new(cfg!(target_os = "macos")),
            first_size,
            size: first_size,
            full_screen: false,
            faults,
            ggez,
        };
        Ok((shell, event_loop))
    }

    /// Saves what it can after a fault, and gives the file that holds any match.
    fn abandon(self) -> Option<PathBuf> {
        let Self { mut frames, painter, ggez, .. } = self;
        ggez.gfx.window().set_visible(false);
        // To free what is on a lost device, or half a frame, can panic again.
        std::mem::forget((painter, ggez));
        let saved_in = unless_it_panics(move || {
            frames.router.leave(&mut frames.context);
            frames.router.screen().saved_in()
        });
        saved_in.flatten()
    }

    fn step(&mut self, event_loop: &ActiveEventLoop, is_seen: bool) {
        match self.frame(is_seen) {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => event_loop.exit(),
            Err(error) => self.faults.note_lost_graphics(error),
        }
        if self.faults.has_lost_graphics() {
            event_loop.exit();
        }
    }

    /// Runs one frame, and breaks when the player quits.
    fn frame(&mut self, is_seen: bool) -> GameResult<ControlFlow<()>> {
        let window = self.ggez.gfx.window();
        let pixels = window.inner_size();
        let is_seen = is_seen && can_draw(pixels);
        if is_seen {
            let size = egui::vec2(pixels.width as f32, pixels.height as f32);
            self.frames.fit_to(size / window.scale_factor() as f32);
        }
        let mut output = self.frames.run(self.input.take_egui_input(window), is_seen);
        #[cfg(feature = "internals")]
        if let Some(report) = super::probe::report(&output.platform, &self.frames) {
            println!("{report}");
        }
        self.input.handle_platform_output(window, output.platform);
        self.update_full_screen();
        if output.wants_paste {
            self.paste();
        }
        self.painter.update_textures(&mut output.textures);
        if let Some(drawing) = output.drawing {
            let size = [self.ggez.gfx.frame().width(), self.ggez.gfx.frame().height()];
            self.painter.paint(&mut self.ggez, self.frames.picture(drawing, size))?;
        }
        self.frames.finish();
        Ok(if output.wants_to_close { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn update_full_screen(&mut self) {
        let wanted = self.frames.context.settings.full_screen;
        if self.full_screen != wanted {
            self.full_screen = wanted;
            self.ggez.gfx.window().set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
        }
    }

    /// Gives the clipboard's text to the next frame.
    fn paste(&mut self) {
        let text = self.input.clipboard_text().unwrap_or_default();
        self.input.egui_input_mut().events.push(egui::Event::Paste(text));
        self.frames.note_event();
    }
}

impl ApplicationHandler for DesktopShell {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    /// On macOS, Cmd+Q ends the process from here.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let Frames { router, context, .. } = &mut self.frames;
        router.leave(context);
        if self.size != self.first_size {
            context.settings.window = Some(self.size);
        }
        context.store_changed_settings();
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
                self.frames.forget_picture();
            }
            self.step(event_loop, true);
            return;
        }
        #[cfg(feature = "internals")]
        fault::cause_if_asked(&event, &self.ggez.gfx.wgpu().device);
        match event {
            WindowEvent::RedrawRequested => return,
            WindowEvent::Resized(size) if !can_draw(size) => return,
            WindowEvent::Resized(_) if !self.full_screen => {
                self.size = window::size(self.ggez.gfx.window());
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Focused(focused) => self.frames.scheduler.focused = focused,
            _ => {}
        }
        ggez::event::process_window_event(&mut self.ggez, &mut id, &mut event);
        let _ = self.input.on_window_event(self.ggez.gfx.window(), &event);
        self.frames.note_event();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        let mut wake = self.frames.scheduler.next_frame;
        if !event_loop.exiting() && now >= self.frames.scheduler.next_frame {
            match self.showing.frame_is_due(now) {
                FrameAction::AskUntil(deadline) => {
                    self.ggez.gfx.window().request_redraw();
                    wake = deadline;
                }
                FrameAction::RunUnseen => {
                    self.step(event_loop, false);
                    wake = self.frames.scheduler.next_frame;
                }
            }
        }
        event_loop.set_control_flow(event_loop::ControlFlow::WaitUntil(wake));
    }
}
